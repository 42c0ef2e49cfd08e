//! Finding placements by growing polyominoes from each corner.
//!
//! There are 414 ways in which a piece can cover a given cell, and each is a smaller one and one cell
//! more. That makes a tree, in which a single blocked cell rules out a whole branch.

use core::ops::ControlFlow;

use crate::flash::in_flash;
use crate::pieces::{MOST_CELLS, Move, ORIENTATIONS, PIECES, ROW, shapes};
use crate::rows::{INSIDE, Rows};

const NODES: usize = 414;
/// The cells that can border a piece as it grows, and its own.
const MOST_SEEN: usize = 1 + 4 + 3 * (MOST_CELLS - 1);

/// The tree in preorder, a table for each field, since flash is read a byte at a time.
struct Tree {
    /// What the node's new cell adds to the corner.
    step: [u8; NODES],
    size: [u8; NODES],
    /// The nodes in its branch, itself included. The root's is never read.
    branch: [u8; NODES],
    /// Its move, with the corner at cell 0.
    shape: [u8; NODES],
    centre: [u8; NODES],
    len: usize,
}

impl Tree {
    const fn new() -> Self {
        let blank = [0; NODES];
        let mut tree =
            Self { step: blank, size: blank, branch: blank, shape: blank, centre: blank, len: 0 };
        let (shapes, mut outlines, mut at) = (shapes(), [(0, 0); PIECES * ORIENTATIONS], 0);
        while at < shapes.len() {
            outlines[at] = outline(shapes[at].steps.split_at(shapes[at].size as usize).0);
            at += 1;
        }
        tree.add(&outlines, [0; MOST_CELLS], 0, [0; MOST_SEEN], 0, 1);
        assert!(tree.len == NODES);
        tree
    }

    /// Redelmeier's algorithm: adds the cell `seen[next]` to a piece, and then each that was seen
    /// after it, so that no set of cells is reached twice.
    const fn add(
        &mut self,
        outlines: &[(u128, u8)],
        mut cells: [u8; MOST_CELLS],
        size: usize,
        mut seen: [u8; MOST_SEEN],
        next: usize,
        mut seen_count: usize,
    ) {
        let node = self.len;
        self.len += 1;
        cells[size] = seen[next];
        (self.step[node], self.size[node]) = (seen[next], size as u8 + 1);
        (self.shape[node], self.centre[node]) = name(outlines, cells.split_at(size + 1).0);

        let (directions, mut side) = ([1, ROW, 1_u8.wrapping_neg(), ROW.wrapping_neg()], 0);
        while side < directions.len() {
            let neighbour = cells[size].wrapping_add(directions[side]);
            if !contains(seen.split_at(seen_count).0, neighbour) {
                seen[seen_count] = neighbour;
                seen_count += 1;
            }
            side += 1;
        }
        let mut later = next + 1;
        while size + 1 < MOST_CELLS && later < seen_count {
            self.add(outlines, cells, size + 1, seen, later, seen_count);
            later += 1;
        }
        assert!(node == 0 || self.len - node <= u8::MAX as usize);
        self.branch[node] = (self.len - node) as u8;
    }
}

const fn contains(cells: &[u8], wanted: u8) -> bool {
    match cells {
        [] => false,
        [first, rest @ ..] => *first == wanted || contains(rest, wanted),
    }
}

/// The first shape that covers just these cells, and where its `@` then lies.
const fn name(outlines: &[(u128, u8)], cells: &[u8]) -> (u8, u8) {
    let ((wanted, first), mut number) = (outline(cells), 0);
    while outlines[number].0 != wanted {
        number += 1;
    }
    (number as u8, first.wrapping_sub(outlines[number].1))
}

/// A number that is the same wherever these cells are moved to, and the first of them.
const fn outline(cells: &[u8]) -> (u128, u8) {
    let (mut first, mut bits, mut at) = (i8::MAX, 0_u128, 0);
    while at < cells.len() {
        first = if (cells[at] as i8) < first { cells[at] as i8 } else { first };
        at += 1;
    }
    while at > 0 {
        at -= 1;
        bits |= 1 << cells[at].wrapping_sub(first as u8);
    }
    (bits, first as u8)
}

const TREE: Tree = Tree::new();

in_flash! {
    static STEP: [u8; NODES] = TREE.step;
    static SIZE: [u8; NODES] = TREE.size;
    static BRANCH: [u8; NODES] = TREE.branch;
    static SHAPE: [u8; NODES] = TREE.shape;
    static CENTRE: [u8; NODES] = TREE.centre;
}

/// What each cell is worth to a piece that covers it, from 1 to [`Worths::MOST`], or 0 if none may.
pub(crate) struct Worths(pub(crate) [u8; 256]);

impl Worths {
    /// So that a piece's sum fits in a byte.
    pub(crate) const MOST: u8 = u8::MAX / MOST_CELLS as u8;

    /// Gives `visit` each placement of a piece in `hand` that covers a corner, once, with the sum of
    /// its cells' worths. It blocks the corners as it goes.
    #[inline(always)]
    pub(crate) fn each_placement(
        &mut self,
        corners: &Rows,
        mut hand: u32,
        mut visit: impl FnMut(Move, u8) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut held = [false; PIECES.next_power_of_two()];
        for piece in &mut held[..PIECES] {
            (*piece, hand) = (hand & 1 != 0, hand >> 1);
        }
        for y in INSIDE {
            let (mut row, mut corner) = (corners.0[y], y as u8 * ROW);
            while row != 0 {
                if row & 1 != 0 {
                    self.grow(corner, &held, &mut visit)?;
                    self.0[usize::from(corner)] = 0;
                }
                (row, corner) = (row >> 1, corner + 1);
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn grow(
        &self,
        corner: u8,
        held: &[bool; PIECES.next_power_of_two()],
        visit: &mut impl FnMut(Move, u8) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut node, mut sums) = (0, [0_u8; MOST_CELLS + 1]);
        while node < NODES {
            let worth = self.0[usize::from(corner.wrapping_add(STEP.at(node)))];
            if worth == 0 {
                node += usize::from(BRANCH.at(node));
                continue;
            }
            let size = usize::from(SIZE.at(node));
            sums[size] = sums[size - 1] + worth;
            let mv = Move { centre: corner, shape: SHAPE.at(node) };
            if held[usize::from(mv.piece())] {
                visit(Move { centre: corner.wrapping_add(CENTRE.at(node)), ..mv }, sums[size])?;
            }
            node += 1;
        }
        ControlFlow::Continue(())
    }
}
