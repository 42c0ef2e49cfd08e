//! Giving a node its children, and carrying proofs up from those that end the game.

use super::simulation::{Simulator, UNTRIED_APPEAL};
use super::tree::{Extra, Node, ROOT, has_extras};
use crate::{Evaluator, Forced, Game, Outcome, Proof, Side};

/// A move that has not been tried is taken to be this much worse than its position.
const FIRST_PLAY_DOUBT: f32 = 0.1;

impl<G: Game, E: Evaluator<G>> Simulator<'_, G, E> {
    /// Gives the node at the end of the path its children, or under widening more of them.
    #[inline(always)]
    pub(super) fn expand(&mut self, index: usize, game: &G) {
        if self.tree.is_full() {
            return;
        }
        self.moves.clear();
        if index == ROOT {
            self.moves.extend(&self.root_moves);
        } else {
            game.moves(
                #[inline(always)]
                |mv| self.moves.push(mv),
            );
        }
        if self.tree.make_room(self.width(index)) && self.add_children(index, game) {
            self.propagate_proof(game.turn());
        }
    }

    /// How many of `self.moves` a node is to have.
    #[inline(always)]
    fn width(&self, parent: usize) -> usize {
        match (self.options.widening as usize, self.tree.nodes[parent].children().len()) {
            (0, _) => self.moves.len(),
            (first, held) => first.max(2 * held).min(self.moves.len()),
        }
    }

    /// Gives `parent` children from `self.moves`, and says whether any ends the game.
    #[inline(always)]
    pub(super) fn add_children(&mut self, parent: usize, game: &G) -> bool {
        let first = self.tree.nodes.len();
        if self.options.widening == 0 {
            self.rng.shuffle(&mut self.moves);
        }
        let first_new = if has_extras(&self.options) {
            self.add_by_priors(parent, game)
        } else {
            self.tree.nodes.extend(self.moves.iter().map(|&mv| Node::new(mv)));
            first
        };
        let new = first_new..self.tree.nodes.len();
        self.tree.merits.add(new.clone(), UNTRIED_APPEAL);
        self.tree.adopt(parent, first);
        let (mut any_end, mut is_traced) = (false, false);
        for index in new.clone() {
            let child = game.after(self.tree.nodes[index].mv);
            let is_third = child.repetition_window() > 0 && {
                if !core::mem::replace(&mut is_traced, true) {
                    self.trace_path();
                }
                self.repetitions.is_third(&child)
            };
            if let Some(outcome) = child.outcome().or(is_third.then_some(Outcome::Draw)) {
                let forced = match outcome {
                    Outcome::Draw => Forced::Draw,
                    Outcome::Win(side) if side == game.turn() => Forced::Win,
                    Outcome::Win(_) => Forced::Loss,
                };
                self.tree.prove(index, Proof { outcome: forced, plies: 1 });
                any_end = true;
            }
        }
        if has_extras(&self.options) {
            new.for_each(|index| self.refresh(index));
        }
        if any_end || has_extras(&self.options) {
            self.select(parent);
        }
        any_end
    }

    /// Plays the path again for its keys, which spares a game without repetitions from finding any.
    fn trace_path(&mut self) {
        let mut game = self.root.clone();
        self.repetitions.retrace(self.path.iter().map(|&(index, _)| {
            game.play(self.tree.nodes[index].mv);
            game.key()
        }));
    }

    /// Adds the likeliest moves after those that `parent` has, with priors that add up to one over
    /// all its moves. Gives the place of the first.
    #[inline(always)]
    fn add_by_priors(&mut self, parent: usize, game: &G) -> usize {
        let (held, width) = (self.tree.nodes[parent].children(), self.width(parent));
        let (prior, mut total) = (self.evaluator.priors(game), 0.0);
        self.ranked.clear();
        for (place, &mv) in self.moves.iter().enumerate() {
            let prior = prior(mv).max(1e-9);
            total += prior;
            // Positive floats order as their bits do.
            self.ranked.push(u64::from(!prior.to_bits()) << 32 | place as u64);
        }
        if self.options.widening > 0 {
            self.ranked.select_nth_unstable(width - 1);
            self.ranked[..width].sort_unstable();
            let is_narrow = width < self.moves.len();
            self.tree.extras[parent].widen_at =
                if is_narrow { (width * width / 4).max(1) as u32 } else { 0 };
        }

        let later_mean = self.first_play_value(parent, game.turn());
        self.tree.move_to_end(held.clone());
        let first_new = self.tree.nodes.len();
        for &rank in &self.ranked[held.len()..width] {
            let prior = f32::from_bits(!(rank >> 32) as u32) / total;
            self.tree.nodes.push(Node::new(self.moves[rank as u32 as usize]));
            self.tree.extras.push(Extra { prior, later_mean, ..Extra::default() });
        }
        first_new
    }

    /// What a move of `turn` that has not been tried is expected to earn.
    #[inline(always)]
    fn first_play_value(&self, parent: usize, turn: Side) -> f32 {
        let mean = |index: usize| {
            self.tree.nodes[index].rewards as f32 / self.tree.nodes[index].visits as f32
        };
        let favourite =
            self.tree.nodes[parent].children().max_by_key(|&child| self.tree.nodes[child].visits);
        let expected = match (
            favourite.filter(|&child| self.tree.nodes[child].visits > 0),
            self.path.last(),
        ) {
            (Some(child), _) => mean(child),
            (None, Some(&(_, mover))) if mover == turn => mean(parent),
            (None, Some(_)) => 1.0 - mean(parent),
            (None, None) => 1.0,
        };
        (expected - FIRST_PLAY_DOUBT).max(0.0)
    }

    /// Proves as much of the path as follows from its end, where `turn` is to move.
    fn propagate_proof(&mut self, mut turn: Side) {
        for step in (0..self.path.len()).rev() {
            let (index, mover) = self.path[step];
            if !self.settle(index, mover, turn) {
                return;
            }
            turn = mover;
        }
        self.settle(ROOT, turn, turn);
    }

    /// Proves a node if a child wins or all its moves are proven. `mover` played its move, and
    /// `turn` plays next.
    pub(super) fn settle(&mut self, index: usize, mover: Side, turn: Side) -> bool {
        let children = &self.tree.nodes[self.tree.nodes[index].children()];
        let best = children.iter().filter_map(Node::proof).max_by_key(|proof| proof.score());
        let all_proven = children.iter().all(|child| child.proof().is_some());
        let Some(best) = best.filter(|best| best.outcome == Forced::Win || all_proven) else {
            return false;
        };
        if best.outcome != Forced::Win && self.tree.is_narrow(index) {
            self.tree.extras[index].widen_at = 1;
            return false;
        }
        let forced = if mover == turn { best.outcome } else { !best.outcome };
        self.tree.prove(index, Proof { outcome: forced, plies: best.plies + 1 });
        true
    }
}
