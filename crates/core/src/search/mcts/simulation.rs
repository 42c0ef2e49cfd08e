//! One simulation: select a leaf, expand it, evaluate it, and back the result up.

use alloc::vec::Vec;

use super::judge::Judge;
use super::rave::Amaf;
use super::selection::ExplorationRates;
use super::simulated::Simulated;
use super::tree::{Extra, Node, ROOT, Tree, has_extras};
use super::{Leaf, MctsOptions};
use crate::search::player::Oracle;
use crate::search::repetitions::Repetitions;
use crate::{Forced, Meter, Position, Request, Rng, Seat, Turn};

/// Added to every mean, so that only a proven loss has a Q of 0.
const BASE_Q: f32 = 1.0;
/// Under UCT each move is tried once before any is tried twice.
pub(super) const UNTRIED_Q: f32 = 4096.0;

/// Who plays a move.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    /// The seat whose results the move's node keeps. For chance, it is the seat that moved last.
    pub(super) seat: Seat,
    pub(super) is_chance: bool,
}

pub(super) struct Simulator<'a, G: Position, E> {
    pub(super) tree: Tree<G>,
    pub(super) root: &'a G,
    pub(super) repetitions: Repetitions,
    oracle: Oracle<'a, G>,
    pub(super) root_moves: Vec<G::Move>,
    pub(super) evaluator: E,
    pub(super) options: MctsOptions,
    pub(super) rng: Rng,
    /// Where this search's draws at chance nodes start.
    pub(super) salt: u64,
    /// The nodes of this simulation below the root, each with who played its move.
    pub(super) path: Vec<(usize, Mover)>,
    /// The moves of the node being expanded, and the same with their priors and places.
    pub(super) moves: Vec<G::Move>,
    pub(super) ranked: Vec<u64>,
    pub(super) rates: ExplorationRates,
    amaf: Amaf,
}

impl<'a, G: Simulated, E: Judge<G>> Simulator<'a, G, E> {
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
            salt: rng.clone().bits(),
            rng,
            path: Vec::new(),
            root_moves: request.moves().to_vec(),
            moves: Vec::new(),
            ranked: Vec::new(),
            rates: ExplorationRates::new(&options),
            amaf: Amaf::new(if options.rave > 0 { G::AMAF_INDICES } else { 0 }),
        };
        let restricted = request.moves().len() < root.choices().len();
        if restricted || !(options.reuse && !G::HIDDEN && this.tree.reuse(request)) {
            this.tree.clear();
            this.tree.nodes.push(Node::new(this.root_moves[0]));
            this.tree.q_and_u.add(ROOT..ROOT + 1, 0.0);
            this.tree.extras.extend(has_extras(&options).then(Extra::default));
            this.expand(ROOT, root);
            if G::HIDDEN {
                this.tree.availability.resize(this.tree.nodes.len(), Default::default());
            }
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
        let mut game = self.root.determinize(&mut self.rng);
        self.path.clear();
        self.amaf.restart();
        let mut at = ROOT;
        let known = loop {
            let mover = self.mover(&game);
            let Some((next, mv)) = self.step(at, &game) else { break None };
            at = next;
            self.path.push((at, mover));
            self.amaf.note(&game, mv, self.path.len());
            let child = game.child(mv);
            self.evaluator.descend(&game, mv, &child);
            game = child;

            // A leaf gets children on its second visit, since most never get one.
            let node = &self.tree.nodes[at];
            let is_ripe = node.children().is_empty() && node.visits > 0 && node.proof().is_none();
            if is_ripe && !G::HIDDEN && game.mover() != Turn::Over {
                self.expand(at, &game);
                // That may have taken hundreds of moves. If time is up, the next simulation is refused.
                meter.is_late();
            }
            let node = &self.tree.nodes[at];
            let is_leaf = if G::HIDDEN { node.visits == 0 } else { node.children().is_empty() };
            if let Some(proof) = node.proof() {
                break Some(game.payoff(mover.seat, proof.outcome.reward()));
            } else if let Some(score) = self.oracle.score(&game, self.path.len()) {
                break Some(game.payoff(self.mover(&game).seat, self.evaluator.promise(score)));
            } else if is_leaf {
                break None;
            }
        };
        let payoff = match known {
            None => self.evaluate_leaf(&game, || meter.is_late()),
            known => known,
        };
        // A leaf that time cuts short counts as a draw, as a rollout without end does.
        self.back_up(payoff.unwrap_or_else(|| game.payoff(Seat::First, 0.5)));
    }

    /// Who moves at the end of the path.
    #[inline(always)]
    pub(super) fn mover(&self, game: &G) -> Mover {
        match game.mover() {
            Turn::Seat(seat) => Mover { seat, is_chance: false },
            _ => Mover { is_chance: true, ..self.path[self.path.len() - 1].1 },
        }
    }

    /// The child to visit, and its move.
    #[inline(always)]
    fn step(&mut self, parent: usize, game: &G) -> Option<(usize, G::Move)> {
        if G::HIDDEN {
            return self.select_available(parent, game);
        } else if self.tree.is_narrow(parent)
            && self.tree.nodes[parent].visits >= self.tree.extras[parent].widen_at
        {
            self.expand(parent, game);
        }
        let node = &self.tree.nodes[parent];
        self.tree.q_and_u.prefetch(node.children().start);
        let child = match game.mover() {
            Turn::Chance => self.outcome_to_visit(parent, game),
            _ => node.children().start + usize::from(node.next),
        };
        Some((child, self.tree.nodes[child].mv))
    }

    /// Chooses the child that the next simulation through `parent` will visit.
    #[inline(always)]
    pub(super) fn select(&mut self, parent: usize) {
        let node = &mut self.tree.nodes[parent];
        node.next = self.tree.q_and_u.best(node.children(), self.rates.get(node.visits)) as u16;
    }

    /// The payoff to expect at a leaf, by as many rollouts as end before `stop` says so.
    #[inline(always)]
    fn evaluate_leaf(&mut self, game: &G, mut stop: impl FnMut() -> bool) -> Option<G::Payoff> {
        if self.options.leaf == Leaf::Evaluation {
            return self.evaluator.judge(game, &mut self.rng, stop);
        }
        let (guided, rollouts) =
            (self.options.leaf == Leaf::GuidedRollouts, self.options.rollouts.max(1));
        // A local generator stays in registers.
        let mut rng = self.rng.clone();
        let (mut total, mut games) = (None, 0);
        while games < rollouts && (games == 0 || !stop()) {
            let policy = (guided || self.amaf.is_on()).then_some(
                #[inline(always)]
                |game: &G, rng: &mut Rng| {
                    let mv = if guided {
                        self.evaluator.guided_move(game, rng)
                    } else {
                        game.draw(rng)
                    }?;
                    self.amaf.note(game, mv, usize::MAX);
                    Some(mv)
                },
            );
            let Some(payoff) = game.roll_out(&mut stop, &mut rng, policy) else { break };
            (total, games) = (Some(total.map_or(payoff, |total| total + payoff)), games + 1);
        }
        self.rng = rng;
        total.map(|total| G::mean(total, games))
    }

    #[inline(always)]
    fn back_up(&mut self, payoff: G::Payoff) {
        self.tree.nodes[ROOT].visits += 1;
        for step in 0..self.path.len() {
            let (index, mover) = self.path[step];
            let node = &mut self.tree.nodes[index];
            node.visits += 1;
            node.rewards += f64::from(G::reward(payoff, mover.seat));
            if !G::HIDDEN {
                self.refresh(index);
            }
            self.evaluator.ascend();
        }
        if self.amaf.is_on() {
            self.update_amaf(payoff);
        }
        // Where moves depend on the deal, the next child cannot be chosen ahead.
        let mut parent = ROOT;
        for step in 0..if G::HIDDEN { 0 } else { self.path.len() } {
            self.select(parent);
            parent = self.path[step].0;
        }
    }

    /// RAVE: credits each move beside the path that its side went on to play later.
    fn update_amaf(&mut self, payoff: G::Payoff) {
        let (mut game, mut parent) = (self.root.clone(), ROOT);
        for step in 0..self.path.len() {
            let (index, mover) = self.path[step];
            for sibling in self.tree.nodes[parent].children() {
                if self.amaf.is_after(&game, self.tree.nodes[sibling].mv, step) {
                    let extra = &mut self.tree.extras[sibling];
                    extra.amaf_visits += 1;
                    extra.amaf_mean += (G::reward(payoff, mover.seat) - extra.amaf_mean)
                        / extra.amaf_visits as f32;
                    self.refresh(sibling);
                }
            }
            game = game.child(self.tree.nodes[index].mv);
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
pub(super) fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    libm::sqrtf(value)
}
