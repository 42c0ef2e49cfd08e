//! What SGF needs of a position, for two seats or for four. Pieces are given as their cells' names.

use std::fmt::Display;

use plyworks_core::{BadInput, Game, Notation, Rewards};

use crate::blokus::rules::SIDES;
use crate::blokus::{Blokus, Move};

pub(in crate::blokus) const PASS: &str = "pass";

pub(in crate::blokus) trait Position: Copy + Eq + Display {
    /// A position under the same rules, from its text or from the moves that lead to it.
    fn read(self, text: &str) -> Result<Self, BadInput>;
    fn seat(&self) -> usize;
    fn turned(self, seat: usize) -> Self;
    fn pieces_of(&self, seat: usize) -> Vec<String>;
    /// The position with a piece set up, or with one taken away.
    fn with(self, seat: usize, piece: &str) -> Result<Self, BadInput>;
    fn without(self, piece: &str) -> Result<Self, BadInput>;
    /// A move of a stored game as we write it, and the position after it.
    fn played(self, mv: &str) -> Result<(String, Self), BadInput>;
    fn must_pass(&self) -> bool;
    /// The points of each team, and the rewards if the game is over.
    fn standing(&self) -> (Vec<i32>, Option<Rewards>);
}

pub(in crate::blokus) fn absent() -> BadInput {
    BadInput::new("no such piece is on the board")
}

impl Position for Blokus {
    fn read(self, text: &str) -> Result<Self, BadInput> {
        self.read_any(text)
    }

    fn seat(&self) -> usize {
        self.turn.index()
    }

    fn turned(self, seat: usize) -> Self {
        self.with_turn(SIDES[seat])
    }

    fn pieces_of(&self, seat: usize) -> Vec<String> {
        self.placed[seat].groups().map(|cells| cells.write()).collect()
    }

    fn with(mut self, seat: usize, piece: &str) -> Result<Self, BadInput> {
        let mv = piece.parse()?;
        self.turned(seat).check_set_up(mv)?;
        self.put(SIDES[seat], mv);
        Ok(self)
    }

    fn without(mut self, piece: &str) -> Result<Self, BadInput> {
        let mv: Move = piece.parse()?;
        let owner = self.placed.iter().position(|cells| cells.groups().any(|it| it == mv.cells()));
        let (seat, shape) = owner.zip(mv.shape()).ok_or_else(absent)?;
        self.placed[seat] = self.placed[seat] - mv.cells();
        self.hands[seat].toggle(shape.piece);
        self.single_last[seat] = false;
        Ok(self)
    }

    fn played(self, mv: &str) -> Result<(String, Self), BadInput> {
        self.read_recorded_move(mv).map(|mv| (mv.to_string(), self.after(mv)))
    }

    fn must_pass(&self) -> bool {
        !self.can_place(self.turn) && self.outcome().is_none()
    }

    fn standing(&self) -> (Vec<i32>, Option<Rewards>) {
        (SIDES.map(|side| self.score(side)).into(), self.outcome().map(Into::into))
    }
}
