//! Chance nodes: a simulation takes each outcome as often as its weight says.

use super::judge::Judge;
use super::simulated::Simulated;
use super::simulation::Simulator;
use crate::base::hash::{GOLDEN, fingerprint};

impl<G: Simulated, E: Judge<G>> Simulator<'_, G, E> {
    /// The child of a chance node to visit. Each visit is a fair draw, yet together they spread more
    /// evenly than independent ones: they step round a circle by the golden ratio, from a random start.
    #[inline(always)]
    pub(super) fn outcome_to_visit(&self, parent: usize, game: &G) -> usize {
        let node = &self.tree.nodes[parent];
        let steps = GOLDEN.wrapping_mul(node.visits.into());
        let turn = fingerprint(&(self.salt, parent)).wrapping_add(steps);
        let weights = self.tree.nodes[node.children()].iter().map(|child| game.weight_of(child.mv));
        let wanted = (turn >> 40) as f32 / (1 << 24) as f32 * weights.clone().sum::<f32>();
        let (mut passed, mut place) = (0.0, 0);
        for weight in weights.take(node.children().len() - 1) {
            passed += weight;
            place += usize::from(passed <= wanted);
        }
        node.children().start + place
    }
}
