//! Oh Hell: bid how many tricks you will take, and take just that many.

use plyworks::{
    BadInput, Board, Options, Piece, Rng, Rules, RulesNotation, Seat, Setting, Turn, deal,
};

/// A card is 13 × its suit + its rank, and a set of cards has a bit for each.
type Cards = u64;

fn suit(card: u8) -> Cards {
    0x1fff << (card / 13 * 13)
}

fn each(mut cards: Cards) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let card = (cards != 0).then(|| cards.trailing_zeros() as u8)?;
        cards ^= 1 << card;
        Some(card)
    })
}

fn name(card: u8) -> String {
    let (rank, suit) = (usize::from(card % 13), usize::from(card / 13));
    format!("{}{}", &"23456789TJQKA"[rank..=rank], &"CDSH"[suit..=suit])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A card that is dealt, turned up or played.
    Card(u8),
    Bid(u8),
}

#[derive(Clone, Hash, Default)]
pub struct OhHell {
    seats: u8,
    tricks: u8,
    hands: [Cards; 7],
    /// The cards that have been turned up or played.
    shown: Cards,
    /// For each seat, the suits that it has failed to follow.
    pub voids: [Cards; 7],
    dealt: u8,
    trump: Option<u8>,
    bids: [Option<u8>; 7],
    table: [Option<u8>; 7],
    led: Option<u8>,
    /// The cards on the table in the order played. They stay in sight until the next lead.
    trick: [Option<u8>; 7],
    taken: [u8; 7],
    /// The seat that is dealt to, bids or plays next.
    next: usize,
}

impl OhHell {
    fn is_dealing(&self) -> bool {
        self.dealt < self.seats * self.tricks
    }

    fn hand_size(&self, seat: usize) -> usize {
        let dealt = (self.dealt + self.seats - 1 - seat as u8) / self.seats;
        (dealt - self.taken.iter().sum::<u8>() - u8::from(self.table[seat].is_some())).into()
    }

    fn unseen(&self) -> Cards {
        self.hands.iter().fold((1 << 52) - 1 - self.shown, |cards, hand| cards & !hand)
    }

    fn play_card(&mut self, seat: usize, card: u8) {
        let played = self.table.iter().flatten().count();
        self.trick = if played == 0 { [None; 7] } else { self.trick };
        self.trick[played] = Some(card);
        let led = suit(*self.led.get_or_insert(card));
        self.voids[seat] |= led & !suit(card);
        self.hands[seat] ^= 1 << card;
        (self.table[seat], self.shown) = (Some(card), self.shown | 1 << card);
        if self.table[self.next].is_some() {
            let trumps = self.trump.map_or(0, suit);
            let power = |card: u8| (trumps == suit(card), led == suit(card), card);
            self.next = (0..7).max_by_key(|&seat| self.table[seat].map(power)).unwrap_or(0);
            self.taken[self.next] += 1;
            (self.table, self.led) = Default::default();
        }
    }
}

impl Rules for OhHell {
    type Move = Move;
    fn seats(&self) -> usize {
        self.seats.into()
    }
    fn turn(&self) -> Turn {
        match self.trump {
            None => Turn::Chance,
            _ if self.taken.iter().sum::<u8>() == self.tricks => Turn::Over,
            _ => Turn::Seat(Seat::ALL[self.next]),
        }
    }
    #[inline]
    fn moves(&self, emit: impl FnMut(Move)) {
        let hand = self.hands[self.next];
        if self.trump.is_none() {
            each(self.unseen()).map(Move::Card).for_each(emit);
        } else if self.bids[self.next].is_none() {
            // The last seat may not bid so that everyone could succeed.
            let (total, is_last) =
                (self.bids.iter().flatten().sum::<u8>(), self.next + 1 == self.seats());
            let bids = (0..=self.tricks).filter(|bid| !is_last || total + bid != self.tricks);
            bids.map(Move::Bid).for_each(emit);
        } else {
            let following = hand & self.led.map_or(0, suit);
            each(if following == 0 { hand } else { following }).map(Move::Card).for_each(emit);
        }
    }
    fn play(&mut self, mv: Move) {
        let seat = self.next;
        self.next = (seat + 1) % self.seats();
        match mv {
            Move::Card(card) if self.is_dealing() => {
                self.hands[seat] |= 1 << card;
                self.dealt += 1;
            }
            Move::Card(card) if self.trump.is_none() => {
                (self.trump, self.shown, self.next) = (Some(card), 1 << card, 0);
            }
            Move::Card(card) => self.play_card(seat, card),
            Move::Bid(tricks) => self.bids[seat] = Some(tricks),
        }
    }
    fn points(&self, seat: Seat) -> Option<i32> {
        let is_made = self.turn() == Turn::Over && self.bids[seat] == Some(self.taken[seat]);
        Some(i32::from(self.taken[seat]) + if is_made { 10 } else { 0 })
    }
    fn reward(&self, seat: Seat) -> f32 {
        self.points(seat).unwrap_or(0) as f32 / f32::from(10 + self.tricks)
    }

    const HIDDEN: bool = true;
    fn sees(&self, seat: Seat, _: Move) -> bool {
        !self.is_dealing() || seat.index() == self.next
    }
    fn hide(&mut self, seat: Seat) {
        self.hands = std::array::from_fn(|at| if at == seat.index() { self.hands[at] } else { 0 });
    }
    fn redeal(&mut self, seat: Seat, rng: &mut Rng) {
        // The piles are the other seats' hands, and then the stock.
        let (unseen, voids, stock) = (self.unseen(), self.voids, self.seats());
        let size = |other| if other == seat.index() { 0 } else { self.hand_size(other) };
        let mut sizes: Vec<_> = (0..stock).map(size).collect();
        sizes.push(unseen.count_ones() as usize - sizes.iter().sum::<usize>());
        let may_hold = |pile: usize, card: u8| pile == stock || voids[pile] >> card & 1 == 0;
        deal(each(unseen), &sizes, may_hold, rng, |pile, card| {
            if pile != stock {
                self.hands[pile] |= 1 << card;
            }
        });
    }
}

impl RulesNotation for OhHell {
    const NAME: &str = "oh-hell";
    const ABOUT: &str = "Bid a number of tricks. Follow suit if you can; trumps beat other suits. A trick scores 1, and an exact bid 10";
    const SETTINGS: &[Setting] = &[
        Setting::new("seats", "4", "the players, from 3 to 7"),
        Setting::new("tricks", "7", "the cards in a hand"),
    ];
    fn start(options: &Options) -> Result<Self, BadInput> {
        let seats = options.number("seats", 3..=7)?.unwrap_or(4);
        let tricks = options.number("tricks", 1..=51 / seats)?.unwrap_or(7);
        Ok(Self { seats, tricks, ..Self::default() })
    }
    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Card(card) => name(card),
            Move::Bid(tricks) => tricks.to_string(),
        }
    }
    fn board(&self) -> Option<Board> {
        let (mut board, face) = (Board::default(), |card| ("", Piece::card(name(card))));
        board.tray("Trump", self.trump.map(face));
        let is_taken = self.led.is_none() && self.trick[0].is_some();
        let played = self.trick.into_iter().flatten().map(face);
        board.tray(if is_taken { "The last trick" } else { "The trick" }, played);
        for seat in Seat::all(self.seats()) {
            let mut hand =
                Vec::from_iter(each(self.hands[seat]).map(|card| (name(card), face(card).1)));
            hand.resize(self.hand_size(seat.index()), (String::new(), Piece::face_down()));
            let bid = self.bids[seat].map_or("no bid".into(), |bid| format!("bid {bid}"));
            board.tray(format!("{seat} ({bid}, took {})", self.taken[seat]), hand);
        }
        Some(board)
    }
    fn end_reason(&self) -> Option<String> {
        Some("all tricks are played, so the points decide".into())
    }
}
