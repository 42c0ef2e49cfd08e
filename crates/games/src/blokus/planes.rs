//! What a network's convolution is told of each cell: how soon each side can cover it, and whether
//! with a large piece.

use plyworks_core::{Plane, Side};

use super::Blokus;
use super::cells::Cells;
use super::reach::Reach;
use crate::fast;

/// A cell's nearness to a side is 0 in that side's last layer, and 7 in its first. The planes come in
/// pairs, the mover's first: three binary digits of that, the highest first, and the cells of large pieces.
pub(super) const COUNT: usize = 8;

pub(super) fn list(game: &Blokus, planes: &mut [Plane]) {
    fast!(for (who, side) in [game.turn, !game.turn].into_iter().enumerate() {
        let reach = Reach::new(game, side);
        let [a, b, c, d, e, f, g, _] = reach.layers;
        let sets = [a | b | c | d, a | b | e | f, a | c | e | g, for_large_pieces(&reach)];
        for (pair, cells) in sets.into_iter().enumerate() {
            planes[2 * pair + who] = cells.plane(game.turn == Side::Second);
        }
    });
}

/// The cells that a large piece can cover now, and roughly those that it could later. Where that would
/// be nearly all of a layer or none of it, it is the layer's nearer part.
#[inline(always)]
fn for_large_pieces(Reach { layers, free, covered, by_large, .. }: &Reach) -> Cells {
    let roomy = roomy(*free);
    let step = |cells: Cells| (cells | cells.beside()) & roomy;
    let piece_from = |corners: Cells| step(step(step(corners & roomy)));
    let next = piece_from(covered.diagonal());
    let after_next = piece_from(next.around()) & layers[6];
    let at_full_stretch = layers[3] - layers[2].beside();
    (*by_large - at_full_stretch) | ((next | after_next) - *covered)
}

/// The free cells that are joined by their edges to at least three more.
#[inline(always)]
fn roomy(free: Cells) -> Cells {
    let [left, right, up, down] = [free.left(1), free.right(1), free.up(), free.down()];
    let (across, along) = (left & right, up & down);
    let two_neighbours = free & (across | along | ((left | right) & (up | down)));
    let three_neighbours = free & ((across & (up | down)) | (along & (left | right)));
    let cores = (two_neighbours & two_neighbours.beside()) | three_neighbours;
    (cores | cores.beside()) & free
}
