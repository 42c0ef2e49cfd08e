//! The table, drawn and in plain text. The seat whose view it is sits at the bottom.

use plyworks_core::{Board, Ground, Piece, RulesNotation, Seat};

use super::Hearts;
use super::cards::{Card, each};
use super::rules::{PASSED, Phase, SEATS};

/// From the bottom, clockwise: where a seat's card lies, and where its name stands.
const PLACES: [[[f32; 2]; 2]; SEATS] = [
    [[0.0, -0.68], [0.0, -1.6]],
    [[-0.98, 0.0], [-2.3, 0.18]],
    [[0.0, 0.68], [0.0, 1.95]],
    [[0.98, 0.0], [2.3, 0.18]],
];
const LINE: f32 = 0.36;
/// The middle of the cards that lie aside.
const ASIDE: [f32; 2] = [3.2, 1.3];

fn face(card: Card) -> Piece {
    Piece::card(card.to_string())
}

fn words(cards: impl IntoIterator<Item = Card>) -> String {
    String::from_iter(cards.into_iter().map(|card| format!(" {card}")))
}

impl Hearts {
    pub(super) fn draw(&self) -> Board {
        let mut board = Board::default().on(Ground::Felt);
        let seats = Seat::all(SEATS).cycle().skip(self.viewer.unwrap_or(Seat::First).index());
        for (seat, [card, [x, y]]) in seats.zip(PLACES) {
            board.place("", card, self.trick.cards[seat].map(face));
            board.labels.push((Self::SIDES[seat].into(), [x, y]));
            board.labels.push((self.score(seat).into(), [x, y - LINE]));
        }
        let ((label, cards), [x, y]) = (self.aside(), ASIDE);
        board.labels.push((label.into(), [x, y + 0.9]));
        for place in 0..SEATS {
            board.place(
                "",
                [x + 0.5 * (place as f32 - 1.5), y],
                cards.get(place).copied().map(face),
            );
        }
        for seat in self.shown_hands() {
            let hand = each(self.hands[seat]).map(|card| (card.to_string(), face(card)));
            board.tray(format!("{}'s hand{}", Self::SIDES[seat], self.task(seat)), hand);
        }
        board
    }

    pub(super) fn print(&self) -> String {
        let seat = |seat: Seat| {
            let card = words(self.trick.cards[seat]);
            format!("{:6}{card:3}  {}", Self::SIDES[seat], self.score(seat))
        };
        let hand = |seat: Seat| {
            format!(
                "{}'s hand{}:{}",
                Self::SIDES[seat],
                self.task(seat),
                words(each(self.hands[seat]))
            )
        };
        let (label, cards) = self.aside();
        let aside = (!cards.is_empty()).then(|| format!("{label}:{}", words(cards)));
        let lines = Seat::all(SEATS).map(seat).chain([String::new()]).chain(aside);
        Vec::from_iter(lines.chain(self.shown_hands().map(hand))).join("\n")
    }

    fn shown_hands(&self) -> impl Iterator<Item = Seat> {
        let is_shown = |&seat: &Seat| self.viewer.is_none_or(|viewer| viewer == seat);
        Seat::all(SEATS).filter(is_shown).filter(|_| self.phase != Phase::Over)
    }

    fn task(&self, seat: Seat) -> String {
        match PASSED - self.passing(seat) {
            left @ 1.. if self.phase == Phase::Passing => {
                format!(" ({left} to pass to {})", Self::SIDES[self.receiver(seat)])
            }
            _ => String::new(),
        }
    }

    /// This deal's points, and then the total if there are more deals.
    fn score(&self, seat: Seat) -> String {
        let points = |count: u16| format!("{count} point{}", if count == 1 { "" } else { "s" });
        match self.phase {
            Phase::Over => points(self.totals[seat]),
            _ if self.limit == 0 => points(self.taken[seat].into()),
            _ => format!("{} + {}", self.totals[seat], self.taken[seat]),
        }
    }

    /// The cards that are being passed, or have just been, or else the last trick.
    fn aside(&self) -> (String, Vec<Card>) {
        let seat = self.viewer.unwrap_or(self.next);
        let giver = Seat::all(SEATS).find(|&giver| self.receiver(giver) == seat).unwrap_or(seat);
        let (label, other, cards) = match self.phase {
            Phase::Passing => ("Passed to", self.receiver(seat), each(self.passed[seat]).collect()),
            Phase::Playing if self.is_first_trick() && self.has_pass() => {
                ("Passed by", giver, each(self.passed[giver]).collect())
            }
            _ if self.last_trick.led().is_none() => return ("No trick yet".into(), Vec::new()),
            _ => {
                let seats =
                    Seat::all(SEATS).cycle().skip(self.last_trick.leader.index()).take(SEATS);
                let cards = seats.filter_map(|seat| self.last_trick.cards[seat]);
                ("Taken by", self.last_trick.winner(), cards.collect())
            }
        };
        (format!("{label} {}", Self::SIDES[other]), cards)
    }
}
