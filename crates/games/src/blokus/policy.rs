//! The policy: a logit for each move, by the kinds of cell that it covers and the corners that it makes.
//!
//! Each cell's worth in either role is worked out once for a position. A move then only adds up
//! those of its own cells and corners.

use std::ops::Range;

use super::Blokus;
use super::cells::{Cell, Cells, ROW, SIZE};
use super::pieces::{Move, PIECES, Piece, Shape, Shapes};
use super::reach::{LAYERS, PLENTY, Reach};
use crate::fast;

/// A logit this much higher makes a move e times as likely to be best.
pub(super) const UNIT: i32 = 32;
/// The numbers of pieces placed at which the next set of weights takes over.
const PHASES: [usize; 4] = [4, 10, 16, 23];
/// An empty cell's kind is its layer for the side to move and for the opponent. These follow them.
const OWN_PIECE: usize = LAYERS * LAYERS;
const OTHER_PIECE: usize = OWN_PIECE + 1;
const BORDER: usize = OWN_PIECE + 2;
const KINDS: usize = OWN_PIECE + LAYERS;
const RINGS: usize = 8;

/// By kind: a cell that is covered.
const COVERED: Range<usize> = 0..KINDS;
/// By kind: each neighbour of such a cell.
const BESIDE: Range<usize> = COVERED.end..COVERED.end + KINDS;
/// By kind: a new corner that is free.
const CORNER: Range<usize> = BESIDE.end..BESIDE.end + KINDS;
/// By kind: each neighbour of such a corner.
const BEYOND: Range<usize> = CORNER.end..CORNER.end + KINDS;
/// By distance from the middle: a cell that is covered, and then a corner.
const RING: Range<usize> = BEYOND.end..BEYOND.end + 2 * RINGS;
/// The piece, and then its size with how much choice it has.
const PIECE: Range<usize> = RING.end..RING.end + PIECES + 5 * (PLENTY + 1);

const ROWS: [(&str, Range<usize>); 6] = [
    ("move covers", COVERED),
    ("move beside", BESIDE),
    ("move corner", CORNER),
    ("move beyond", BEYOND),
    ("move ring", RING),
    ("move piece", PIECE),
];
const NEIGHBOURS: [u8; 4] = [1, u8::MAX, ROW as u8, (ROW as u8).wrapping_neg()];
/// A shape's cells and corners, padded to as many as any shape has.
const MAX_STEPS: usize = 13;

pub(super) fn rows() -> impl Iterator<Item = (&'static str, usize)> {
    ROWS.into_iter().map(|(name, row)| (name, (PHASES.len() + 1) * row.len()))
}

/// Where one of a phase's weights lies among the rows.
fn place(phase: usize, weight: usize) -> usize {
    let row = ROWS.iter().map(|(_, row)| row).find(|row| row.contains(&weight)).unwrap_or(&PIECE);
    (PHASES.len() + 1) * row.start + phase * row.len() + weight - row.start
}

/// A position as the side to move sees it.
struct Survey {
    phase: usize,
    kinds: [u8; 256],
    free: Cells,
    choice: [u8; PIECES],
}

impl Survey {
    #[inline(always)]
    fn new(game: &Blokus) -> Self {
        let (own, other) = (Reach::new(game, game.turn), Reach::new(game, !game.turn));
        let mut kinds = [BORDER as u8; 256];
        for layer in 0..LAYERS {
            own.layers[layer].each(|cell| kinds[usize::from(cell.0)] = (layer * LAYERS) as u8);
        }
        for layer in 1..LAYERS {
            other.layers[layer].each(|cell| kinds[usize::from(cell.0)] += layer as u8);
        }
        for (side, kind) in [(game.turn, OWN_PIECE), (!game.turn, OTHER_PIECE)] {
            game.placed[side.index()].each(|cell| kinds[usize::from(cell.0)] = kind as u8);
        }
        Self {
            phase: PHASES.partition_point(|&first| first <= game.pieces_placed()),
            kinds,
            free: game.room(game.turn).free,
            choice: own.choice,
        }
    }

    /// The weights that count for a free cell that is covered (role 0) or becomes a corner (1).
    #[inline(always)]
    fn of_cell(&self, cell: Cell, role: usize) -> [usize; 6] {
        let kind = |step| usize::from(self.kinds[usize::from(cell.0.wrapping_add(step))]);
        let (itself, neighbour) =
            [(COVERED.start, BESIDE.start), (CORNER.start, BEYOND.start)][role];
        let (beside, ring) =
            (|way: usize| neighbour + kind(NEIGHBOURS[way]), RING.start + role * RINGS);
        [itself + kind(0), beside(0), beside(1), beside(2), beside(3), ring + cell.ring()]
    }

    #[inline]
    fn of_piece(&self, piece: Piece) -> [usize; 2] {
        let cramp = usize::from(self.choice[piece.index()]) * 5 + piece.size() as usize - 1;
        [PIECE.start + piece.index(), PIECE.start + PIECES + cramp]
    }
}

/// Gives the weights that count for each of some moves, by their places among the rows.
pub(super) fn features(game: &Blokus, moves: &[Move], mut emit: impl FnMut(usize, usize)) {
    let survey = Survey::new(game);
    for (number, mv) in moves.iter().enumerate() {
        let Some(shape) = mv.shape() else { continue };
        let mut weights = survey.of_piece(shape.piece).to_vec();
        for (role, steps) in [&shape.steps, &shape.corner_steps].into_iter().enumerate() {
            let cells = steps.iter().map(|&step| Cell(mv.origin().0.wrapping_add(step)));
            weights.extend(
                cells
                    .filter(|&cell| survey.free.has(cell))
                    .flat_map(|cell| survey.of_cell(cell, role)),
            );
        }
        weights.into_iter().for_each(|weight| emit(number, place(survey.phase, weight)));
    }
}

/// The weights for each phase, and where each shape looks in a position's worths.
#[derive(Debug)]
pub(super) struct Policy {
    weights: Vec<[i32; PIECE.end]>,
    looks: Vec<(Piece, [u16; MAX_STEPS])>,
}

/// A position's worths: 256 for covering, 256 for corners, and zeros for a shape's padding.
const WORTHS: usize = 1024;

impl Policy {
    pub(super) fn new(weights: &[i32]) -> Self {
        let of_phase = |phase| std::array::from_fn(|weight| weights[place(phase, weight)]);
        let looks = |shape: &Shape| {
            let corners = shape.corner_steps.iter().map(|&step| {
                // The steps of corners that lie before the origin have wrapped round.
                if step < (SIZE * ROW) as u8 { 256 + u16::from(step) } else { step.into() }
            });
            let mut steps = shape.steps.iter().map(|&step| step.into()).chain(corners);
            (shape.piece, std::array::from_fn(|_| steps.next().unwrap_or(512)))
        };
        Self {
            weights: (0..=PHASES.len()).map(of_phase).collect(),
            looks: Shapes::get().all.iter().map(looks).collect(),
        }
    }

    /// The worths of a position's cells and pieces.
    fn worths(&self, game: &Blokus) -> ([i32; WORTHS], [i32; PIECES]) {
        fast!({
            let survey = Survey::new(game);
            let weights = &self.weights[survey.phase];
            let (mut cells, mut pieces) = ([0; WORTHS], [0; PIECES]);
            survey.free.each(
                #[inline(always)]
                |cell| {
                    for role in 0..2 {
                        for weight in survey.of_cell(cell, role) {
                            cells[256 * role + usize::from(cell.0)] += weights[weight];
                        }
                    }
                },
            );
            for piece in game.hand(game.turn) {
                let [itself, choice] = survey.of_piece(piece);
                pieces[piece.index()] = weights[itself] + weights[choice];
            }
            (cells, pieces)
        })
    }

    /// A function that gives the logit of each move of a position.
    #[inline(always)]
    pub(super) fn of(&self, game: &Blokus) -> impl Fn(Move) -> i32 + use<'_> {
        let (cells, pieces) = self.worths(game);
        #[inline(always)]
        move |mv| {
            let Some((piece, looks)) = self.looks.get(mv.shape_number()) else { return -8 * UNIT };
            let (from_origin, mut sum) =
                (&cells[usize::from(mv.origin().0)..], pieces[piece.index()]);
            for &look in looks {
                sum += from_origin[usize::from(look).min(512)];
            }
            sum
        }
    }
}
