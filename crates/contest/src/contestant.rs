//! The player that runs on the chip.

use plyworks_core::{Game, Side};

use crate::{Board, BoardPlayer, Move, Square, greedy, search};

/// How a [`Contestant`] chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Alpha-beta over the most promising moves, judged by corners and territory.
    Search,
    /// Large pieces near the middle, ignoring the opponent.
    Greedy,
}

/// A player with a board of its own. Whenever it is stopped, it has a legal move.
#[derive(Clone, Debug)]
pub struct Contestant {
    style: Style,
    board: Board,
}

impl Contestant {
    /// A player that waits for a game to begin.
    #[inline]
    pub fn new(style: Style) -> Self {
        Self { style, board: Board::new(Square::Five) }
    }
}

impl BoardPlayer for Contestant {
    fn begin(&mut self, side: Side, square: Square) {
        self.board = Board::new(if side == Side::First { square } else { !square });
    }

    fn hear(&mut self, mv: Move) {
        self.board.play(if self.board.is_legal(mv) { mv } else { Move::PASS });
    }

    fn reply(&mut self, stop: impl FnMut() -> bool) -> Move {
        let mv = match self.style {
            Style::Search => search::choose(&self.board, stop),
            Style::Greedy => greedy::choose(&self.board, stop),
        };
        self.board.play(mv);
        mv
    }
}
