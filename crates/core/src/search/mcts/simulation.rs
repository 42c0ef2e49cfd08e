//! One simulation: select a leaf, expand it, evaluate it, and back the result up.

use alloc::vec::Vec;

use super::rave::Amaf;
use super::selection::ExplorationRates;
use super::tree::{Extra, Node, ROOT, Tree, has_extras};
use super::{Leaf, MctsOptions};
use crate::eval::rollouts::roll_out;
use crate::search::player::Oracle;
use crate::search::repetitions::Repetitions;
use crate::{Evaluator, Forced, Game, Meter, Request, Rng, Side, outlined};

/// Added to every mean, so that only a proven loss has a Q of 0.
const BASE_Q: f32 = 1.0;
/// Under UCT each move is tried once before any is tried twice.
pub(super) const UNTRIED_Q: f32 = 4096.0;

pub(super) struct Simulator<'a, G: Game, E> {
    pub(super) tree: Tree<G>,
    pub(super) root: &'a G,
    pub(super) repetitions: Repetitions,
    oracle: Oracle<'a, G>,
    pub(super) root_moves: Vec<G::Move>,
    pub(super) evaluator: E,
    pub(super) options: MctsOptions,
    pub(super) rng: Rng,
    /// The nodes of this simulation below the root, each with the side that played its move.
    pub(super) path: Vec<(usize, Side)>,
    /// The moves of the node being expanded, and the same with their priors and places.
    pub(super) moves: Vec<G::Move>,
    pub(super) ranked: Vec<u64>,
    rates: ExplorationRates,
    amaf: Amaf,
}

impl<'a, G: Game, E: Evaluator<G>> Simulator<'a, G, E> {
    pub(super) fn new(
        request: &Request<'a, G>,
        tree: Tree<G>,
        evaluator: E,
        options: MctsOptions,
        rng: Rng,
    ) -> Self {
        let root = request.game();
        let mut this = Self {
            tree,
            root,
            repetitions: Repetitions::new(request, 0),
            oracle: request.oracle(),
            evaluator,
            options,
            rng,
            path: Vec::new(),
            root_moves: request.moves().to_vec(),
            moves: Vec::new(),
            ranked: Vec::new(),
            rates: ExplorationRates::new(&options),
            amaf: Amaf::new(if options.rave > 0 { G::MOVE_INDICES } else { 0 }),
        };
        let restricted = request.moves().len() < outlined::move_count(root);
        if restricted || !(options.reuse && this.tree.reuse(request)) {
            this.tree.clear();
            this.tree.nodes.push(Node::new(this.root_moves[0]));
            this.tree.q_and_u.add(ROOT..ROOT + 1, 0.0);
            this.tree.extras.extend(has_extras(&options).then(Extra::default));
            this.expand(ROOT, root);
        }
        (this.tree.position, this.tree.restricted) = (Some(root.clone()), restricted);
        this.tree.history = request.history().to_vec();
        this
    }

    /// Runs `count` simulations, and says whether more may follow.
    #[inline(always)]
    pub(super) fn simulate_many(&mut self, count: usize, meter: &mut Meter) -> bool {
        for _ in 0..count {
            if self.tree.is_solved()
                || self.tree.nodes[ROOT].visits == u32::MAX
                || meter.tick().is_err()
            {
                return false;
            }
            self.simulate(meter);
        }
        true
    }

    #[inline(always)]
    fn simulate(&mut self, meter: &mut Meter) {
        let mut game = self.root.clone();
        self.path.clear();
        self.amaf.restart();
        let mut at = ROOT;
        let first_reward = loop {
            if self.tree.is_narrow(at)
                && self.tree.nodes[at].visits >= self.tree.extras[at].widen_at
            {
                self.expand(at, &game);
            }
            let (mover, parent) = (game.turn(), &self.tree.nodes[at]);
            self.tree.q_and_u.prefetch(parent.children().start);
            at = parent.children().start + usize::from(parent.next);
            self.path.push((at, mover));
            let node = &self.tree.nodes[at];
            self.amaf.note(&game, node.mv, self.path.len());
            let child = game.after(node.mv);
            self.evaluator.push(&game, Some(node.mv), &child);
            game = child;

            // A leaf gets children on its second visit, since most never get one.
            if node.children().is_empty() && node.visits > 0 && node.proof().is_none() {
                self.expand(at, &game);
                // That may have taken hundreds of moves. If time is up, the next simulation is refused.
                meter.is_late();
            }
            let node = &self.tree.nodes[at];
            if let Some(proof) = node.proof() {
                break reward_of(mover, proof.outcome as u8 as f32 / 2.0);
            } else if let Some(known) = self.oracle.score(&game, self.path.len()) {
                let reward = self.evaluator.expected_reward(known.value());
                break reward_of(game.turn(), reward.clamp(0.0, 1.0));
            } else if node.children().is_empty() {
                // A leaf that time cuts short counts as a draw, as a rollout without end does.
                break self.evaluate_leaf(&game, || meter.is_late()).unwrap_or(0.5);
            }
        };
        self.back_up(first_reward);
    }

    /// Chooses the child that the next simulation through `parent` will visit.
    #[inline(always)]
    pub(super) fn select(&mut self, parent: usize) {
        let node = &mut self.tree.nodes[parent];
        node.next = self.tree.q_and_u.best(node.children(), self.rates.get(node.visits)) as u16;
    }

    /// The first side's expected reward at a leaf, by as many rollouts as end before `stop` says so.
    #[inline(always)]
    fn evaluate_leaf(&mut self, game: &G, mut stop: impl FnMut() -> bool) -> Option<f32> {
        if self.options.leaf == Leaf::Evaluation {
            let evaluation = self.evaluator.evaluate_until(game, stop)?;
            let reward = self.evaluator.expected_reward(evaluation).clamp(0.0, 1.0);
            return Some(reward_of(game.turn(), reward));
        }
        let (guided, rollouts) =
            (self.options.leaf == Leaf::GuidedRollouts, self.options.rollouts.max(1));
        // A local generator stays in registers.
        let mut rng = self.rng.clone();
        let (mut total, mut games) = (0.0, 0);
        while games < rollouts && (games == 0 || !stop()) {
            let outcome = if guided || self.amaf.is_on() {
                roll_out(
                    game.clone(),
                    &mut stop,
                    #[inline(always)]
                    |game| {
                        let mv = if guided {
                            self.evaluator.rollout_move(game, &mut rng)
                        } else {
                            game.random_move(&mut rng)
                        }?;
                        self.amaf.note(game, mv, usize::MAX);
                        Some(mv)
                    },
                )
            } else {
                roll_out(
                    game.clone(),
                    &mut stop,
                    #[inline(always)]
                    |game| game.random_move(&mut rng),
                )
            };
            let Some(outcome) = outcome else { break };
            (total, games) = (total + outcome.reward(Side::First), games + 1);
        }
        self.rng = rng;
        (games > 0).then(|| total / games as f32)
    }

    #[inline(always)]
    fn back_up(&mut self, first_reward: f32) {
        self.tree.nodes[ROOT].visits += 1;
        for step in 0..self.path.len() {
            let (index, mover) = self.path[step];
            let node = &mut self.tree.nodes[index];
            node.visits += 1;
            node.rewards += f64::from(reward_of(mover, first_reward));
            self.refresh(index);
            self.evaluator.pop();
        }
        if self.amaf.is_on() {
            self.update_amaf(first_reward);
        }
        let mut parent = ROOT;
        for step in 0..self.path.len() {
            self.select(parent);
            parent = self.path[step].0;
        }
    }

    /// RAVE: credits each move beside the path that its side went on to play later.
    fn update_amaf(&mut self, first_reward: f32) {
        let (mut game, mut parent) = (self.root.clone(), ROOT);
        for step in 0..self.path.len() {
            let (index, mover) = self.path[step];
            for sibling in self.tree.nodes[parent].children() {
                if self.amaf.is_after(&game, self.tree.nodes[sibling].mv, step) {
                    let extra = &mut self.tree.extras[sibling];
                    extra.amaf_visits += 1;
                    extra.amaf_mean += (reward_of(mover, first_reward) - extra.amaf_mean)
                        / extra.amaf_visits as f32;
                    self.refresh(sibling);
                }
            }
            game.play(self.tree.nodes[index].mv);
            parent = index;
        }
    }

    /// Works out a node's Q and u from its results.
    #[inline(always)]
    pub(super) fn refresh(&mut self, index: usize) {
        let node = &self.tree.nodes[index];
        if node.proof().is_some_and(|proof| proof.outcome == Forced::Loss) {
            return;
        }
        let visits = node.visits as f32;
        let share = 1.0 / visits.max(1.0);
        let mean = node.rewards as f32 * share;
        let (mut q, mut u) = (BASE_Q + mean, sqrt(share));
        if let Some(extra) = self.tree.extras.get(index) {
            let rave = self.options.rave as f32;
            let weight = if node.visits == 0 { 1.0 } else { sqrt(rave / (3.0 * visits + rave)) };
            q += weight * (extra.amaf_mean - mean);
            if self.options.priors {
                u = extra.prior / (1.0 + visits);
            } else if node.visits == 0 {
                q += UNTRIED_Q;
            }
        }
        self.tree.q_and_u.set(index, q, u);
    }
}

/// Both versions round exactly, so they agree. `libm`'s is SSE code that stalls among AVX code.
#[inline]
fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    libm::sqrtf(value)
}

/// Turns the first side's reward into `side`'s, or back.
#[inline]
fn reward_of(side: Side, reward: f32) -> f32 {
    (side.index() as f32 - reward).abs()
}
