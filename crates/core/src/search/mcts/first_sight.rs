//! Priors for an [`Estimator`](crate::Estimator), which has no policy: each new move is judged once.
//!
//! That reward counts as the move's first visit, and the priors are the softmax of those rewards. So a
//! search spends its visits on the few moves that look good, however many there are.

use super::judge::Judge;
use super::simulated::Simulated;
use super::simulation::Simulator;
use super::tree::{Extra, Node};
use crate::Seat;

/// A move whose reward looks so much lower has 1/e of the prior.
const TEMPERATURE: f32 = 0.05;
/// This share of the priors is spread evenly, or a move that was misjudged would never be tried again.
const EVEN_SHARE: f32 = 0.2;

impl<G: Simulated, E: Judge<G>> Simulator<'_, G, E> {
    #[inline(always)]
    pub(super) fn judges_new_moves(&self) -> bool {
        !E::HAS_POLICY && self.options.priors
    }

    /// Adds a node for each of `self.moves`, which are a seat's.
    #[inline(never)]
    pub(super) fn add_judged(&mut self, game: &G, seat: Seat) {
        let (first, mut total) = (self.tree.nodes.len(), 0.0);
        for (place, &mv) in self.moves.iter().enumerate() {
            let (child, mut node) = (game.child(mv), Node::new(mv));
            let payoff = self.evaluator.judge(&child, &|it| it == seat, &mut self.rng, || false);
            let reward = payoff.map_or(0.5, |payoff| G::reward(payoff, seat));
            let prior = libm::expf((reward - 0.5) / TEMPERATURE);
            (node.visits, node.rewards, total) = (1, reward.into(), total + prior);
            let id = self.ids.get(place).copied().unwrap_or(0);
            self.tree.nodes.push(node);
            self.tree.extras.push(Extra { prior, id, ..Extra::default() });
        }
        let floor = EVEN_SHARE / self.moves.len() as f32;
        for extra in &mut self.tree.extras[first..] {
            extra.prior = (1.0 - EVEN_SHARE) * extra.prior / total + floor;
        }
    }
}
