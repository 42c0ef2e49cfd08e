//! Tricks: each seat is dealt a hand from a pack of 32 cards. Follow suit if you can. The highest card
//! of the suit that was led takes the trick, and leads next. Take as many tricks as you can.

use plyworks::{BadInput, Board, Options, Piece, Registry, Rng, Rules, RulesKit, RulesNotation};
use plyworks::{Seat, Setting, Turn, deal};

const TRICKS: u8 = 7;

/// 8 × its suit + its rank.
type Card = u8;
/// A bit for each card.
type Cards = u32;

fn suit(card: Card) -> Cards {
    0xff << (card / 8 * 8)
}

fn each(cards: Cards) -> impl Iterator<Item = Card> {
    (0..32).filter(move |card| cards >> card & 1 == 1)
}

fn name(card: Card) -> String {
    let (rank, suit) = (usize::from(card % 8), usize::from(card / 8));
    format!("{}{}", &"789TJQKA"[rank..=rank], &"CDSH"[suit..=suit])
}

/// The rules are written as if all cards lay open. `hide` then says what a seat cannot see.
#[derive(Clone, Default, Hash)]
struct Tricks {
    seats: usize,
    hands: [Cards; 4],
    /// Everyone knows how many cards each hand has, and which suits a seat has failed to follow.
    sizes: [u8; 4],
    voids: [Cards; 4],
    dealt: usize,
    played: Cards,
    /// The trick in the order of play. It stays in sight until the next lead.
    trick: [Option<Card>; 4],
    taken: [u8; 4],
    /// The seat that is dealt to or plays next.
    next: Seat,
}

impl Tricks {
    fn new(seats: usize) -> Self {
        Self { seats, ..Self::default() }
    }

    fn is_dealing(&self) -> bool {
        self.dealt < self.seats * usize::from(TRICKS)
    }

    fn unseen(&self) -> Cards {
        self.hands.iter().fold(!self.played, |cards, hand| cards & !hand)
    }

    /// The card that leads a trick which is not yet taken.
    fn led(&self) -> Option<Card> {
        self.trick[0].filter(|_| self.trick[self.seats - 1].is_none())
    }

    fn play_card(&mut self, seat: Seat, card: Card) {
        if self.led().is_none() {
            self.trick = [None; 4];
        }
        let (place, led) = (self.trick.iter().flatten().count(), suit(self.led().unwrap_or(card)));
        self.trick[place] = Some(card);
        self.voids[seat] |= led & !suit(card);
        self.hands[seat] ^= 1 << card;
        self.sizes[seat] -= 1;
        self.played |= 1 << card;
        if place + 1 == self.seats {
            let power = |&place: &usize| self.trick[place].filter(|&card| suit(card) == led);
            let best = (0..self.seats).max_by_key(power).unwrap_or(0);
            self.next = Seat::ALL[(self.next.index() + best) % self.seats];
            self.taken[self.next] += 1;
        }
    }
}

impl Rules for Tricks {
    type Move = Card;

    fn seats(&self) -> usize {
        self.seats
    }

    fn turn(&self) -> Turn {
        match self.taken.iter().sum() {
            TRICKS => Turn::Over,
            _ if self.is_dealing() => Turn::Chance,
            _ => Turn::Seat(self.next),
        }
    }

    /// Chance deals, one card a move.
    fn moves(&self, emit: impl FnMut(Card)) {
        let hand = if self.is_dealing() { self.unseen() } else { self.hands[self.next] };
        let following = hand & self.led().map_or(0, suit);
        each(if following == 0 { hand } else { following }).for_each(emit);
    }

    fn play(&mut self, card: Card) {
        let seat = self.next;
        self.next = seat.next(self.seats);
        if self.is_dealing() {
            self.hands[seat] |= 1 << card;
            self.sizes[seat] += 1;
            self.dealt += 1;
        } else {
            self.play_card(seat, card);
        }
    }

    /// From 0 to 1, once the game is over.
    fn reward(&self, seat: Seat) -> f32 {
        f32::from(self.taken[seat]) / f32::from(TRICKS)
    }

    fn points(&self, seat: Seat) -> Option<i32> {
        Some(self.taken[seat].into())
    }

    const HIDDEN: bool = true;

    fn sees(&self, seat: Seat, _: Card) -> bool {
        !self.is_dealing() || seat == self.next
    }

    /// What is left is the seat's view, which is all that its player is given.
    fn hide(&mut self, seat: Seat) {
        Seat::all(self.seats)
            .filter(|&other| other != seat)
            .for_each(|other| self.hands[other] = 0);
    }

    /// Fills a view in at random. The piles are the other hands, and then the cards that were not dealt.
    fn redeal(&mut self, seat: Seat, rng: &mut Rng) {
        let (unseen, voids, stock) = (self.unseen(), self.voids, self.seats);
        let size = |other| if other == seat { 0 } else { usize::from(self.sizes[other]) };
        let mut sizes: Vec<_> = Seat::all(self.seats).map(size).collect();
        sizes.push(unseen.count_ones() as usize - sizes.iter().sum::<usize>());
        let may_hold = |pile: usize, card: Card| pile == stock || voids[pile] >> card & 1 == 0;
        deal(each(unseen), &sizes, may_hold, rng, |pile, card| {
            if pile != stock {
                self.hands[pile] |= 1 << card;
            }
        });
    }
}

impl RulesNotation for Tricks {
    const NAME: &str = "my-game";
    const ABOUT: &str = "Follow suit if you can; the highest card of the suit led takes the trick";
    const SETTINGS: &[Setting] = &[Setting::new("seats", "4", "the players, from 2 to 4")];

    fn start(options: &Options) -> Result<Self, BadInput> {
        Ok(Self::new(options.number("seats", 2..=4)?.unwrap_or(4)))
    }

    fn write_move(&self, card: Card) -> String {
        name(card)
    }

    /// This is also asked of a view. A card that has a name is played by picking it.
    fn board(&self) -> Option<Board> {
        let (mut board, face) = (Board::default(), |card| Piece::card(name(card)));
        let label =
            if self.led().is_none() && self.played != 0 { "The last trick" } else { "The trick" };
        board.tray(label, self.trick.into_iter().flatten().map(|card| ("", face(card))));
        for seat in Seat::all(self.seats) {
            let mut hand =
                Vec::from_iter(each(self.hands[seat]).map(|card| (name(card), face(card))));
            hand.resize(self.sizes[seat].into(), (String::new(), Piece::face_down()));
            board.tray(format!("{seat}, who has taken {}", self.taken[seat]), hand);
        }
        Some(board)
    }
}

fn main() -> std::process::ExitCode {
    plyworks_cli::run(&Registry::default().with(RulesKit::<Tricks>::new()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_games_show_no_mistake_and_no_leak() {
        for seats in 2..=4 {
            plyworks::check_rules_notation(&Tricks::new(seats), 300).unwrap();
        }
    }

    #[test]
    fn the_highest_card_of_the_suit_led_takes_the_trick() {
        let mut game = Tricks::new(2);
        let deal = "7C 8C 7D AH 8D KH 9D QH TD JH JD TH QD 9H";
        let moves = game.read_moves(&format!("{deal} 7C 8C AH 7D")).unwrap();
        moves.into_iter().for_each(|card| game.play(card));
        assert_eq!((game.taken, game.turn()), ([0, 2, 0, 0], Turn::Seat(Seat::Second)));
    }
}
