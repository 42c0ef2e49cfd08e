//! Finding all the places where a shape may lie, at once.

use super::bitboard::{Bitboard, DUO};
use super::pieces::{Hand, Move, Piece, SHAPES, SPAN, Shape, Shapes};
use crate::fast;

/// A set of cells for each place in a shape's box. The spare ones save a bounds check.
type ByPlace<const WORDS: usize = DUO> = [Bitboard<WORDS>; 32];

/// Where one side may play.
#[derive(Clone, Copy)]
pub(super) struct Room<const WORDS: usize = DUO> {
    /// The empty cells that share no edge with its pieces.
    pub(super) free: Bitboard<WORDS>,
    /// Those of them that a new piece must cover one of.
    pub(super) corners: Bitboard<WORDS>,
}

impl<const WORDS: usize> Room<WORDS> {
    #[inline(always)]
    pub(super) fn admits(self, cells: Bitboard<WORDS>) -> bool {
        !(cells - self.free).any() && (cells & self.corners).any()
    }

    /// Whether any piece of a hand has a legal placement.
    #[inline(always)]
    pub(super) fn can_take(self, hand: Hand) -> bool {
        self.corners.any() && (hand.has(Piece::SINGLE) || self.takes_any(hand))
    }

    fn takes_any(self, hand: Hand) -> bool {
        fast!({
            let (shapes, fitter) = (Shapes::get(), Fitter::new(self));
            for piece in hand.rev() {
                if fitter.fits(shapes, piece) {
                    return true;
                }
            }
            false
        })
    }
}

/// All the legal placements of a hand, largest piece first.
pub(super) struct Placements<const WORDS: usize = DUO> {
    /// The shapes that have any, and their origins.
    numbers: [u8; SHAPES],
    origins: [Bitboard<WORDS>; SHAPES],
    shapes: usize,
    pub(super) count: usize,
}

impl<const WORDS: usize> Placements<WORDS> {
    #[inline(always)]
    pub(super) fn new(room: Room<WORDS>, hand: Hand) -> Self {
        let (shapes, fitter) = (Shapes::get(), Fitter::new(room));
        let mut all =
            Self { numbers: [0; SHAPES], origins: [Bitboard::NONE; SHAPES], shapes: 0, count: 0 };
        for piece in hand {
            for (number, shape) in shapes.of(piece) {
                let origins = fitter.origins(shape);
                (all.numbers[all.shapes], all.origins[all.shapes]) = (number as u8, origins);
                all.shapes += usize::from(origins.any());
                all.count += origins.count() as usize;
            }
        }
        all
    }

    /// Each shape's number, with its origins.
    #[inline(always)]
    pub(super) fn by_shape(&self) -> impl Iterator<Item = (usize, Bitboard<WORDS>)> {
        let shapes = self.numbers.iter().zip(&self.origins[..self.shapes]);
        shapes.map(|(&number, &origins)| (number.into(), origins))
    }

    /// The shape of the placement that comes after `place` others, its origins, and its place among those.
    #[inline(always)]
    pub(super) fn find(&self, mut place: usize) -> Option<(usize, Bitboard<WORDS>, usize)> {
        for (number, origins) in self.by_shape() {
            match place.checked_sub(origins.count() as usize) {
                Some(later) => place = later,
                None => return Some((number, origins, place)),
            }
        }
        None
    }
}

impl Placements {
    #[inline(always)]
    pub(super) fn each(&self, mut emit: impl FnMut(Move)) {
        for (number, origins) in self.by_shape() {
            origins.each(
                #[inline(always)]
                |origin| emit(Move::new(number, origin)),
            );
        }
    }

    /// The placement after `place` others; past the last, a pass.
    #[inline(always)]
    pub(super) fn nth(&self, place: usize) -> Move {
        match self.find(place) {
            Some((number, origins, place)) => Move::new(number, origins.nth(place)),
            None => Move::PASS,
        }
    }
}

/// A room, shifted so that each place in a shape's box lies on the origin. A shape that would wrap
/// round to another row crosses the border, which is never free.
pub(super) struct Fitter<const WORDS: usize = DUO> {
    free: ByPlace<WORDS>,
    corners: ByPlace<WORDS>,
}

impl<const WORDS: usize> Fitter<WORDS> {
    #[inline(always)]
    pub(super) fn new(Room { mut free, mut corners }: Room<WORDS>) -> Self {
        let mut fitter = Self { free: [Bitboard::NONE; 32], corners: [Bitboard::NONE; 32] };
        for row in 0..SPAN {
            for column in 0..SPAN {
                fitter.free[row * SPAN + column] = free.left(column);
                fitter.corners[row * SPAN + column] = corners.left(column);
            }
            (free, corners) = (free.down(), corners.down());
        }
        fitter
    }

    /// The origins of a shape's legal placements.
    #[inline(always)]
    pub(super) fn origins(&self, shape: &Shape) -> Bitboard<WORDS> {
        let (mut fits, mut touches) = (Bitboard::BOARD, Bitboard::NONE);
        for place in shape.places {
            fits = fits & self.free[usize::from(place % 32)];
            touches |= self.corners[usize::from(place % 32)];
        }
        fits & touches
    }

    #[inline(always)]
    pub(super) fn fits(&self, shapes: &Shapes, piece: Piece) -> bool {
        for (_, shape) in shapes.of(piece) {
            if self.origins(shape).any() {
                return true;
            }
        }
        false
    }
}

/// The cells that some placements cover.
pub(super) struct Cover<const WORDS: usize = DUO>(ByPlace<WORDS>);

impl<const WORDS: usize> Cover<WORDS> {
    #[inline]
    pub(super) fn new() -> Self {
        Self([Bitboard::NONE; 32])
    }

    /// Adds a piece's placements, and gives their origins.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        fitter: &Fitter<WORDS>,
        shapes: &Shapes,
        piece: Piece,
    ) -> Bitboard<WORDS> {
        let mut all = Bitboard::NONE;
        for (_, shape) in shapes.of(piece) {
            let origins = fitter.origins(shape);
            for place in shape.places {
                self.0[usize::from(place % 32)] |= origins;
            }
            all |= origins;
        }
        all
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> Bitboard<WORDS> {
        let mut cells = Bitboard::NONE;
        for row in (0..SPAN).rev() {
            cells = cells.up();
            for column in 0..SPAN {
                cells |= self.0[row * SPAN + column].right(column);
            }
        }
        cells
    }
}
