//! What one side can reach: the facts from which positions and moves are judged.

use plyworks_core::Side;

use super::Blokus;
use super::cells::Cells;
use super::pieces::{PIECES, Shapes};
use super::placements::{Cover, Fitter};
use crate::fast;

/// The kinds of empty cell, for one side:
///
/// | layer | holds the cells that |
/// |---|---|
/// | 0 | are live corners |
/// | 1, 2, 3 | its next move can cover, one step from a corner, two steps, or further |
/// | 4, 5 | lie near those, or a little further, for the move after |
/// | 6 | are free but far |
/// | 7 | share an edge with its pieces |
pub(super) const LAYERS: usize = 8;
/// A piece has no place to go (0), a few (1, 2) or plenty (3).
pub(super) const PLENTY: usize = 3;
/// A large piece has at least so many squares.
const LARGE: i32 = 4;

pub(super) struct Reach {
    pub(super) layers: [Cells; LAYERS],
    /// The empty cells that share no edge with its pieces.
    pub(super) free: Cells,
    /// The cells that its next move can cover.
    pub(super) covered: Cells,
    /// Those of them that it can cover with a large piece.
    pub(super) by_large: Cells,
    /// For each piece in hand, how many places it has, up to [`PLENTY`].
    pub(super) choice: [u8; PIECES],
}

impl Reach {
    pub(super) fn new(game: &Blokus, side: Side) -> Self {
        fast!(Self::find(game, side))
    }

    #[inline(always)]
    fn find(game: &Blokus, side: Side) -> Self {
        let (room, shapes) = (game.room(side), Shapes::get());
        let (fitter, mut cover, mut choice) = (Fitter::new(room), Cover::new(), [0; PIECES]);
        let mut by_large = None;
        for piece in game.hand(side) {
            // The largest come first.
            if by_large.is_none() && piece.size() < LARGE {
                by_large = Some(cover.cells());
            }
            let places = cover.add(&fitter, shapes, piece);
            choice[piece.index()] = [0, 1, 1, 2, 2, 2, 3][places.count().min(6) as usize];
        }
        let covered = cover.cells();
        let corners = room.corners & covered;
        let one_step = (corners | corners.beside()) & covered;
        let two_steps = (one_step | one_step.beside()) & covered;
        let near = covered.around() & room.free;
        let further = (near.around() & room.free).around() & room.free;
        let empty = Cells::BOARD - game.filled();
        let layers = [
            corners,
            one_step - corners,
            two_steps - one_step,
            covered - two_steps,
            near - covered,
            further - near,
            room.free - further,
            empty - room.free,
        ];
        Self { layers, free: room.free, covered, by_large: by_large.unwrap_or(covered), choice }
    }
}
