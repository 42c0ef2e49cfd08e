//! The board, drawn and in plain text. The first seat's home is at the bottom right, and the points
//! have the numbers of the side that is on roll.

use plyworks_core::{Board, Ground, Piece, Rules, RulesNotation, Seat, Side, Turn};

use super::Backgammon;
use super::men::{BAR, OFF, opposite};
use super::move_text::point_name;

const SIDES: [Side; 2] = [Side::First, Side::Second];
const GLYPHS: [char; 2] = ['X', 'O'];
const BAR_COLUMN: u8 = 6;
const OFF_COLUMN: u8 = 13;
/// The most men of a stack that a diagram shows. The last of those gives their number.
const STACK_SHOWN: u8 = 5;

/// What a side's point is called on the board, whoever is on roll.
pub(super) fn place_name(side: Side, point: u8) -> String {
    match (point, side) {
        (OFF | BAR, _) => format!("{}'s {}", name(side), point_name(point)),
        (_, Side::First) => format!("{}'s {point}", name(Side::First)),
        (_, Side::Second) => place_name(Side::First, opposite(point)),
    }
}

fn name(side: Side) -> &'static str {
    Backgammon::SIDES[side.index()]
}

/// A side, and its number for what lies in a column of the bottom or the top half.
fn point_at(column: u8, is_top: bool) -> (Side, u8) {
    let from_left = column - u8::from(column > BAR_COLUMN);
    match column {
        BAR_COLUMN => (SIDES[usize::from(!is_top)], BAR),
        OFF_COLUMN => (SIDES[usize::from(is_top)], OFF),
        _ => (Side::First, if is_top { 13 + from_left } else { 12 - from_left }),
    }
}

impl Backgammon {
    /// Whose men are there, and how many.
    fn stack(&self, (side, point): (Side, u8)) -> (Side, u8) {
        match self.of(side).on(point) {
            0 if point != OFF && point != BAR => (!side, self.of(!side).on(opposite(point))),
            count => (side, count),
        }
    }

    fn label(&self, (_, point): (Side, u8)) -> String {
        match (point, self.on_roll) {
            (OFF | BAR, _) | (_, Side::First) => point_name(point),
            _ => point_name(opposite(point)),
        }
    }

    fn caption(&self, dice: &[u8]) -> String {
        let state = match self.turn() {
            Turn::Over => return "The game is over".into(),
            Turn::Chance => "is to roll",
            _ if dice.is_empty() => "has used the dice",
            _ => "is to play",
        };
        format!("{} {state}", name(self.on_roll))
    }

    fn pip_counts(&self) -> String {
        SIDES.map(|side| format!("{} {}", name(side), self.pips(Seat::from(side)))).join(", ")
    }

    /// The board, with the dice that are left to play.
    pub(super) fn draw(&self, dice: &[u8]) -> Board {
        let mut board = Board::default().on(Ground::Backgammon);
        for (row, is_top) in [(0.0, false), (1.0, true)] {
            for column in 0..=OFF_COLUMN {
                let (place, at) = (point_at(column, is_top), [column.into(), row]);
                let (side, count) = self.stack(place);
                board.place(
                    place_name(place.0, place.1),
                    at,
                    vec![Piece::stone(side); count.into()],
                );
                board.labels.push((self.label(place).into(), at));
            }
        }
        let label = format!("{}. Pips: {}", self.caption(dice), self.pip_counts());
        board.tray(label, dice.iter().map(|&die| ("", Piece::die(die))));
        board
    }

    /// The same in plain text.
    pub(super) fn print(&self, dice: &[u8]) -> String {
        let row = |is_top: bool, cell: &dyn Fn((Side, u8)) -> String| {
            let cell = |column| match (column, cell(point_at(column, is_top))) {
                (BAR_COLUMN, text) => format!(" |{text:^3}|"),
                (OFF_COLUMN, text) => format!(" |{text:^3}"),
                (_, text) => format!("{text:>3}"),
            };
            String::from_iter((0..=OFF_COLUMN).map(cell)).trim_end().to_string()
        };
        let man = |height: u8, place: (Side, u8)| match self.stack(place) {
            (_, count) if height == STACK_SHOWN && count > height => count.to_string(),
            (side, count) if count >= height => GLYPHS[side.index()].into(),
            _ if height == 1 && ![OFF, BAR].contains(&place.1) => ".".into(),
            _ => String::new(),
        };
        let half = |is_top| {
            let men = (1..=STACK_SHOWN).map(move |height| row(is_top, &|place| man(height, place)));
            std::iter::once(row(is_top, &|place| self.label(place))).chain(men)
        };
        let dice_text = String::from_iter(dice.iter().map(|die| format!(" {die}")));
        let legend =
            SIDES.map(|side| format!("{} is {}", name(side), GLYPHS[side.index()])).join(", ");
        let stakes = if self.counts_gammons { " Gammons count." } else { "" };
        let below = [
            format!("{legend}.{stakes} Pips: {}", self.pip_counts()),
            self.caption(dice) + &dice_text,
        ];
        let middle = row(true, &|_| String::new());
        Vec::from_iter(half(true).chain([middle]).chain(half(false).rev()).chain(below)).join("\n")
    }
}
