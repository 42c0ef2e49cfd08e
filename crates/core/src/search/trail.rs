//! What a depth-first search remembers of its path: keys, principal variations, and a sketch of the tree.

use alloc::vec::Vec;

use super::repetitions::Repetitions;
use crate::{Bound, Branch, Game, Request, Score, Side};

/// The longest line that a search follows, quiescence included. It bounds the stack.
pub(crate) const MAX_PLY: usize = 128;

pub(crate) struct Trail<M> {
    pub(crate) repetitions: Repetitions,
    /// The triangular PV table: for each ply, the best line found from there, last move first.
    lines: Vec<Vec<M>>,
    /// For each ply that is drawn, the moves searched there.
    sketch: Vec<Vec<Branch<M>>>,
    /// The root's moves in the earlier passes of this iteration.
    earlier: Vec<Branch<M>>,
    root_side: Side,
}

impl<M: Copy + Eq> Trail<M> {
    pub(crate) fn new<G: Game<Move = M>>(request: &Request<G>, tree_depth: usize) -> Self {
        Self {
            repetitions: Repetitions::new(request, MAX_PLY),
            lines: alloc::vec![Vec::new(); MAX_PLY + 2],
            sketch: alloc::vec![Vec::new(); tree_depth.min(MAX_PLY)],
            earlier: Vec::new(),
            root_side: request.game().turn(),
        }
    }

    /// Starts on a position.
    #[inline(always)]
    pub(crate) fn enter(&mut self, ply: usize) {
        self.lines[ply].clear();
        if let Some(branches) = self.sketch.get_mut(ply) {
            branches.clear();
        }
    }

    /// `mv`, just searched, is the best so far at `ply`.
    #[inline]
    pub(crate) fn extend_line(&mut self, ply: usize, mv: M) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(mv);
    }

    /// The line that begins with `mv`, just searched at the root.
    pub(crate) fn root_line(&self, mv: M) -> Vec<M> {
        core::iter::once(mv).chain(self.lines[1].iter().rev().copied()).collect()
    }

    /// Adds `mv`, just searched, to the sketch if that reaches this deep.
    #[inline(always)]
    pub(crate) fn sketch<G: Game<Move = M>>(
        &mut self,
        game: &G,
        ply: usize,
        mv: M,
        score: Score,
        bound: Bound,
    ) {
        if ply < self.sketch.len() {
            self.add_branch(game, ply, mv, score, bound);
        }
    }

    #[cold]
    fn add_branch<G: Game<Move = M>>(
        &mut self,
        game: &G,
        ply: usize,
        mv: M,
        score: Score,
        bound: Bound,
    ) {
        let replies = self.sketch.get_mut(ply + 1).map(core::mem::take).unwrap_or_default();
        let skipped = match replies.len() {
            0 => 0,
            tried => game.after(mv).move_count().saturating_sub(tried),
        };
        let (score, bound) =
            if game.turn() == self.root_side { (score, bound) } else { (-score, -bound) };
        self.sketch[ply].push(Branch { mv, score, bound, visits: None, skipped, replies });
    }

    /// Keeps the sketch of a pass that must be repeated.
    pub(crate) fn set_aside(&mut self) {
        self.sketch.iter_mut().take(1).for_each(|root| self.earlier.append(root));
    }

    /// The root's branches in the latest pass. A move for which the table answered gets its replies
    /// from the earlier pass that searched it.
    pub(crate) fn take_sketch(&mut self) -> Vec<Branch<M>> {
        let mut root = self.sketch.first_mut().map(core::mem::take).unwrap_or_default();
        for earlier in self.earlier.drain(..).rev() {
            if let Some(bare) =
                root.iter_mut().find(|it| it.mv == earlier.mv && it.replies.is_empty())
            {
                (bare.replies, bare.skipped) = (earlier.replies, earlier.skipped);
            }
        }
        root
    }
}
