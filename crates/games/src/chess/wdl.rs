//! What a score means in wins, draws and losses.

use cozy_chess::Piece;
use plyworks_core::Score;

use super::Chess;

/// What pawns, knights, bishops, rooks and queens count for, and their sum at the start.
const WORTH: [u32; 5] = [1, 3, 3, 5, 9];
const FULL_MATERIAL: u32 = 78;

/// A win has the logistic chance of (score − `margin`) / `spread`, and a loss that of the opposite score.
/// Each of the two is given for an empty board and a full one, and is blended by the material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WdlModel {
    /// The score that wins half of the games.
    pub margin: [f32; 2],
    /// The gain in score that multiplies the odds of a win by e.
    pub spread: [f32; 2],
}

impl WdlModel {
    /// The example `chess_wdl` fitted it to games of `strong` against itself.
    pub const FITTED: Self = Self { margin: [334.0, 82.0], spread: [100.0, 117.0] };

    /// The chances of a win, a draw and a loss for the side to move, which has this score.
    pub fn chances(&self, game: &Chess, score: Score) -> [f32; 3] {
        let worth = |(piece, worth): (Piece, u32)| worth * game.board.pieces(piece).len();
        let material: u32 = Piece::ALL.into_iter().zip(WORTH).map(worth).sum();
        let share = material.min(FULL_MATERIAL) as f32 / FULL_MATERIAL as f32;
        let [margin, spread] =
            [self.margin, self.spread].map(|[empty, full]| empty + share * (full - empty));
        let chance =
            |score: Score| 1.0 / (1.0 + libm::expf((margin - score.value() as f32) / spread));
        let [win, loss] = [score, -score].map(chance);
        [win, (1.0 - win - loss).max(0.0), loss]
    }
}
