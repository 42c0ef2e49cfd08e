//! Positions that are set up: as text, and in SGF.

use std::fmt;

use plyworks_core::{BadInput, Rewards, Rules, RulesNotation, Seat, Turn};

use super::BlokusClassic;
use super::rules::{Cells, SEATS};
use super::text::{GLYPHS, read_piece};
use crate::blokus::pieces::Hand;
use crate::blokus::rows;
use crate::blokus::sgf::position::{Position, absent};

impl fmt::Display for BlokusClassic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", rows::write(&self.placed, &GLYPHS), self.seat() + 1)?;
        (0..SEATS)
            .filter(|&seat| self.single_last[seat])
            .try_for_each(|seat| write!(f, " {}+5", seat + 1))
    }
}

impl BlokusClassic {
    pub(super) fn read_rows(&self, text: &str) -> Result<Self, BadInput> {
        let (mut fields, mut game) = (text.split_whitespace(), Self::opening(self.has_teams));
        let placed: [Cells; SEATS] = rows::read(fields.next().unwrap_or_default(), GLYPHS)?;
        for (seat, cells) in placed.into_iter().enumerate() {
            for piece in cells.groups() {
                let place = || format!("the piece of {} at {}", GLYPHS[seat], piece.names()[0]);
                game = game.with(seat, &piece.write()).map_err(|error| error.within(place()))?;
            }
        }
        let read_seat = |text: &str| ["1", "2", "3", "4"].iter().position(|it| *it == text);
        let seat = fields.next().and_then(read_seat);
        game = game.turned(
            seat.ok_or_else(|| BadInput::new("the seat to move, 1 to 4, must follow the rows"))?,
        );
        for field in fields {
            let seat = field.strip_suffix("+5").and_then(read_seat);
            let seat = seat.filter(|&seat| game.hands[seat] == Hand::EMPTY).ok_or_else(|| {
                let quoted = BadInput::quote(field);
                BadInput::new(format!("{quoted} cannot follow here: 1+5 to 4+5 are for a seat that has placed everything"))
            })?;
            game.single_last[seat] = true;
        }
        Ok(game)
    }
}

impl Position for BlokusClassic {
    fn read(self, text: &str) -> Result<Self, BadInput> {
        self.read_position(text).unwrap_or_else(|| {
            Ok(self.read_moves(text)?.into_iter().fold(self, |game, mv| game.after(mv)))
        })
    }

    fn seat(&self) -> usize {
        self.next.index()
    }

    fn turned(mut self, seat: usize) -> Self {
        self.next = Seat::ALL[seat];
        self
    }

    fn pieces_of(&self, seat: usize) -> Vec<String> {
        self.placed[seat].groups().map(Cells::write).collect()
    }

    fn with(mut self, seat: usize, piece: &str) -> Result<Self, BadInput> {
        let (mv, piece) = read_piece(piece)?;
        mv.cells().check(piece, self.hands[seat], [self.placed[seat], self.filled()])?;
        self.placed[seat] |= mv.cells();
        self.hands[seat].toggle(piece);
        Ok(self.rearranged())
    }

    fn without(mut self, piece: &str) -> Result<Self, BadInput> {
        let (mv, piece) = read_piece(piece)?;
        let owner = self.placed.iter().position(|cells| cells.groups().any(|it| it == mv.cells()));
        let seat = owner.ok_or_else(absent)?;
        (self.placed[seat], self.single_last[seat]) = (self.placed[seat] - mv.cells(), false);
        self.hands[seat].toggle(piece);
        Ok(self.rearranged())
    }

    fn played(self, mv: &str) -> Result<(String, Self), BadInput> {
        self.read_move(mv).map(|mv| (self.write_move(mv), self.after(mv)))
    }

    fn must_pass(&self) -> bool {
        self.is_blocked() && self.turn() != Turn::Over
    }

    fn standing(&self) -> (Vec<i32>, Option<Rewards>) {
        let teams = Seat::all(if self.has_teams { 2 } else { SEATS });
        (
            teams.map(|seat| self.team_score(seat)).collect(),
            (self.turn() == Turn::Over).then(|| self.rewards()),
        )
    }
}
