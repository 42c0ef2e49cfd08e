//! Briscola: take tricks with three cards in hand, and draw after each. Over 60 points win.

use plyworks::{BadInput, Board, Options, Piece, Rng, Rules, RulesNotation, Seat, Turn, deal};

/// What each rank is worth, from the weakest up. A card is 10 × its suit + its rank.
const WORTH: [i32; 10] = [0, 0, 0, 0, 0, 2, 3, 4, 10, 11];

#[derive(Clone, Hash, Default)]
pub struct Briscola {
    /// A card that is hidden is `None`.
    hands: [Vec<Option<u8>>; 2],
    /// The card that names the trumps. It is drawn last.
    trump: Option<u8>,
    played: Vec<u8>,
    points: [i32; 2],
    leader: Seat,
}

impl Briscola {
    fn led(&self) -> Option<u8> {
        self.played.last().copied().filter(|_| self.played.len() % 2 == 1)
    }

    fn stock(&self) -> usize {
        40 - self.played.len() - self.hands[0].len() - self.hands[1].len()
    }

    fn drawer(&self) -> Option<Seat> {
        let mut seats = [self.leader, self.leader.next(2)].into_iter();
        seats.find(|&seat| self.hands[seat].len() < 3 && self.led().is_none() && self.stock() > 0)
    }

    fn unseen(&self) -> impl Iterator<Item = u8> {
        let is_held = |card| self.hands.iter().any(|hand| hand.contains(&Some(card)));
        (0..40).filter(move |&card| {
            Some(card) != self.trump && !self.played.contains(&card) && !is_held(card)
        })
    }
}

impl Rules for Briscola {
    type Move = u8;
    fn seats(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.played.len() {
            40 => Turn::Over,
            _ if self.trump.is_none() || self.drawer().is_some() => Turn::Chance,
            played => Turn::Seat(if played % 2 == 0 { self.leader } else { self.leader.next(2) }),
        }
    }
    fn moves(&self, emit: impl FnMut(u8)) {
        match self.turn() {
            Turn::Seat(seat) => self.hands[seat].iter().flatten().copied().for_each(emit),
            _ if self.stock() == 1 => self.trump.into_iter().for_each(emit),
            _ => self.unseen().for_each(emit),
        }
    }
    fn play(&mut self, card: u8) {
        let Some(trump) = self.trump else {
            self.trump = Some(card);
            return;
        };
        if let Some(seat) = self.drawer() {
            self.hands[seat].push(Some(card));
            return self.hands[seat].sort();
        }
        self.hands.iter_mut().for_each(|hand| hand.retain(|&held| held != Some(card)));
        if let Some(led) = self.led() {
            let wins = if card / 10 == led / 10 { card > led } else { card / 10 == trump / 10 };
            self.leader = if wins { self.leader.next(2) } else { self.leader };
            self.points[self.leader] +=
                WORTH[usize::from(card % 10)] + WORTH[usize::from(led % 10)];
        }
        self.played.push(card);
    }
    fn points(&self, seat: Seat) -> Option<i32> {
        Some(self.points[seat])
    }
    fn reward(&self, seat: Seat) -> f32 {
        0.5 + 0.5 * (self.points[seat] - 60).signum() as f32
    }

    const HIDDEN: bool = true;
    fn sees(&self, seat: Seat, card: u8) -> bool {
        self.trump.is_none_or(|trump| trump == card) || self.drawer().is_none_or(|it| it == seat)
    }
    fn hide(&mut self, seat: Seat) {
        let hand = &mut self.hands[seat.next(2)];
        hand.iter_mut().for_each(|card| *card = card.filter(|&card| Some(card) == self.trump));
        hand.sort();
    }
    fn redeal(&mut self, seat: Seat, rng: &mut Rng) {
        let (unseen, hand) = (Vec::from_iter(self.unseen()), &mut self.hands[seat.next(2)]);
        let hidden = hand.extract_if(.., |card| card.is_none()).count();
        let sizes = [hidden, unseen.len() - hidden];
        deal(
            unseen,
            &sizes,
            |_, _| true,
            rng,
            |pile, card| hand.extend((pile == 0).then_some(Some(card))),
        );
        hand.sort();
    }
}

fn name(card: u8) -> String {
    let (rank, suit) = (usize::from(card % 10), usize::from(card / 10));
    format!("{}{}", &"24567JQK3A"[rank..=rank], &"CDSH"[suit..=suit])
}

impl RulesNotation for Briscola {
    const NAME: &str = "briscola";
    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self::default())
    }
    fn write_move(&self, card: u8) -> String {
        name(card)
    }
    fn board(&self) -> Option<Board> {
        let (mut board, face) = (Board::default(), |card| ("", Piece::card(name(card))));
        board.tray("Trump", self.trump.map(face));
        board.tray("Stock", [("", Piece::text(self.stock()))]);
        board.tray("Led", self.led().map(face));
        for seat in Seat::all(2) {
            let held = |card: &Option<u8>| match *card {
                Some(card) => (name(card), face(card).1),
                None => (String::new(), Piece::face_down()),
            };
            board.tray(seat.to_string(), self.hands[seat].iter().map(held));
        }
        Some(board)
    }
}
