//! Expansion: giving a node its children, and carrying proofs up from those that end the game.
//! See Winands, Björnsson and Saito, "Monte-Carlo tree search solver" (2008).

use super::judge::Judge;
use super::simulated::Simulated;
use super::simulation::{Mover, Simulator, UNTRIED_Q};
use super::tree::{Extra, Node, ROOT, has_extras};
use crate::base::exp::rough_power;
use crate::{Cpu, Forced, Proof, Seat};

impl<G: Simulated, E: Judge<G>> Simulator<'_, G, E> {
    /// Gives the node at the end of the path its children, or under widening more of them.
    pub(super) fn expand(&mut self, index: usize, game: &G) {
        if self.options.transpositions && self.tree.transpose(index, game, self.path.len()) {
            self.propagate_proof(self.path.len(), self.mover(game));
        } else if !self.tree.is_full() {
            Cpu::detect().run(
                #[inline(always)]
                || self.list_and_add(index, game),
            );
        }
    }

    #[inline(always)]
    fn list_and_add(&mut self, index: usize, game: &G) {
        self.moves.clear();
        if index == ROOT {
            self.moves.extend(&self.root_moves);
        } else {
            game.list(
                #[inline(always)]
                |mv| self.moves.push(mv),
            );
        }
        // A new root gets its children however little room there is.
        let has_room = self.tree.nodes.len() == 1 || self.tree.make_room(self.width(index));
        if has_room && self.add_children(index, game) {
            self.propagate_proof(self.path.len(), self.mover(game));
        }
    }

    /// How many of `self.moves` a node is to have.
    #[inline]
    fn width(&self, parent: usize) -> usize {
        match (self.options.widening as usize, self.tree.nodes[parent].children().len()) {
            (0, _) => self.moves.len(),
            (first, held) => first.max(2 * held).min(self.moves.len()),
        }
    }

    /// Gives `parent` children from `self.moves`, and says whether any ends the game.
    #[inline(always)]
    fn add_children(&mut self, parent: usize, game: &G) -> bool {
        let first = self.tree.nodes.len();
        if self.options.rave > 0 {
            self.number_moves(game);
        }
        if self.options.widening == 0 {
            self.rng.shuffle(&mut self.moves);
        }
        let first_new = if self.judges_new_moves()
            && let Some(seat) = game.mover().seat()
        {
            self.add_judged(game, seat);
            first
        } else if has_extras(&self.options) {
            self.add_by_priors(parent, game)
        } else {
            self.tree.nodes.extend(self.moves.iter().map(|&mv| Node::new(mv)));
            first
        };
        let new = first_new..self.tree.nodes.len();
        self.tree.q_and_u.add(new.clone(), UNTRIED_Q);
        self.tree.adopt(parent, first..new.end);
        let (mut any_end, mut is_traced) = (false, false);
        let seat = self.mover(game).seat;
        let looks_ahead = game.has_proofs() && (!G::SLOW || parent == ROOT);
        for index in if looks_ahead { new.clone() } else { 0..0 } {
            let child = game.child(self.tree.nodes[index].mv);
            let is_third = child.window_of_repetition() > 0 && {
                if !core::mem::replace(&mut is_traced, true) {
                    self.trace_path();
                }
                self.repetitions.is_third(child.digest(), child.window_of_repetition())
            };
            if let Some(outcome) = child.ending(seat).or(is_third.then_some(Forced::Draw)) {
                self.tree.prove(index, Proof { outcome, plies: 1 });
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

    /// Proves a leaf that ends the game. Where the rules are slow, expansion has not looked for those.
    pub(super) fn prove_end(&mut self, leaf: usize, game: &G, mover: Mover) {
        let node = &self.tree.nodes[leaf];
        let is_open = node.children().is_empty() && node.proof().is_none() && game.has_proofs();
        if let Some(outcome) = is_open.then(|| game.ending(mover.seat)).flatten() {
            self.tree.prove(leaf, Proof { outcome, plies: 1 });
            self.propagate_proof(self.path.len() - 1, mover);
        }
    }

    /// Finds the ids of `self.moves` while they are in the game's order, and shuffles them as the moves will be.
    #[inline(never)]
    fn number_moves(&mut self, game: &G) {
        self.ids.clear();
        if let Some(seat) = game.mover().seat() {
            self.playouts.ids.of_all(game, seat, &self.moves, &mut self.ids);
        }
        if self.options.widening == 0 {
            self.rng.clone().shuffle(&mut self.ids);
        }
    }

    /// Plays the path again for its keys, which spares a game without repetitions from finding any.
    fn trace_path(&mut self) {
        let mut game = self.root.clone();
        self.repetitions.retrace(self.path.iter().map(|&(index, _)| {
            game = game.child(self.tree.nodes[index].mv);
            game.digest()
        }));
    }

    /// Adds the likeliest moves after those that `parent` has, with priors that add up to one over
    /// all its moves. Gives the place of the first.
    #[inline(always)]
    fn add_by_priors(&mut self, parent: usize, game: &G) -> usize {
        let (held, width) = (self.tree.nodes[parent].children(), self.width(parent));
        let asks = self.options.priors || self.options.widening > 0;
        let (prior, mut total) = (if asks { Some(self.evaluator.policy(game)) } else { None }, 0.0);
        let power = 1.0 / self.options.temperature;
        self.ranked.clear();
        for (place, &mv) in self.moves.iter().enumerate() {
            let prior = if let Some(prior) = &prior { prior(mv).max(1e-9) } else { 1.0 };
            let prior = if power == 1.0 { prior } else { rough_power(prior, power) };
            total += prior;
            // Positive floats order as their bits do.
            self.ranked.push(u64::from(!prior.to_bits()) << 32 | place as u64);
        }
        if self.options.widening > 0 {
            sort_first(&mut self.ranked, width);
            let is_narrow = width < self.moves.len();
            self.tree.extras[parent].widen_at =
                if is_narrow { (width * width / 4).max(1) as u32 } else { 0 };
        }

        let urgency = self.first_play_urgency(parent, self.mover(game).seat);
        self.tree.move_to_end(held.clone());
        let first_new = self.tree.nodes.len();
        for &rank in &self.ranked[held.len()..width] {
            let prior = f32::from_bits(!(rank >> 32) as u32) / total;
            let place = rank as u32 as usize;
            let id = self.ids.get(place).copied().unwrap_or(0);
            self.tree.nodes.push(Node::new(self.moves[place]));
            self.tree.extras.push(Extra { prior, urgency, id, ..Extra::default() });
        }
        first_new
    }

    /// What a move of `turn` that has not been tried is expected to earn.
    #[inline(always)]
    fn first_play_urgency(&self, parent: usize, turn: Seat) -> f32 {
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
            (None, Some((_, mover))) if self.root.are_partners(mover.seat, turn) => mean(parent),
            (None, Some(_)) => 1.0 - mean(parent),
            (None, None) => 1.0,
        };
        (expected - self.options.fpu).max(0.0)
    }

    /// Proves as much of the path as follows from the node at `depth`, where `turn` is to move.
    pub(super) fn propagate_proof(&mut self, depth: usize, mut turn: Mover) {
        for step in (0..depth).rev() {
            let (index, mover) = self.path[step];
            if !self.settle(index, mover.seat, turn) {
                return;
            }
            turn = mover;
        }
        self.settle(ROOT, turn.seat, turn);
    }

    /// Proves a node if a child wins or all its moves are proven; under chance, if they all end
    /// alike. Its results are `owner`'s, and `turn` plays next.
    fn settle(&mut self, index: usize, owner: Seat, turn: Mover) -> bool {
        let children = &self.tree.nodes[self.tree.nodes[index].children()];
        let proofs = children.iter().filter_map(Node::proof);
        let all_proven = children.iter().all(|child| child.proof().is_some());
        let best = if turn.is_chance {
            let is_sure = |one: &Proof| proofs.clone().all(|other| other.outcome == one.outcome);
            proofs.clone().max_by_key(|proof| proof.plies).filter(|it| all_proven && is_sure(it))
        } else {
            let best = proofs.max_by_key(|proof| proof.score());
            best.filter(|best| best.outcome == Forced::Win || all_proven)
        };
        let Some(best) = best else { return false };
        if best.outcome != Forced::Win && self.tree.is_narrow(index) {
            self.tree.extras[index].widen_at = 1;
            return false;
        }
        let is_own = self.root.are_partners(owner, turn.seat);
        let forced = if is_own { best.outcome } else { !best.outcome };
        self.tree.prove(index, Proof { outcome: forced, plies: best.plies + 1 });
        true
    }
}

/// Brings the lowest `count` to the front, in order.
fn sort_first(ranks: &mut [u64], count: usize) {
    ranks.select_nth_unstable(count - 1);
    ranks[..count].sort_unstable();
}
