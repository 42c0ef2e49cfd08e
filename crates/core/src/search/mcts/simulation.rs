//! One simulation: select a leaf, expand it, evaluate it, and back the result up.

use alloc::vec::Vec;

use super::judge::Judge;
use super::playouts::Playouts;
use super::selection::ExplorationRates;
use super::simulated::Simulated;
use super::tree::{Extra, Node, ROOT, Tree, has_extras};
use super::{Leaf, MctsOptions};
use crate::search::player::Oracle;
use crate::search::repetitions::Repetitions;
use crate::{Cpu, Forced, Meter, Request, Rng, Seat, Turn};

/// Added to every mean, so that only a proven loss has a Q of 0.
const BASE_Q: f32 = 1.0;
/// Under UCT each move is tried once before any is tried twice.
pub(super) const UNTRIED_Q: f32 = 4096.0;

/// It leaves room for the simulations that other threads have under way.
const MAX_VISITS: u32 = u32::MAX - (1 << 16);

/// Who plays a move.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    /// The seat whose results the move's node keeps. For chance, it is the seat that moved last.
    pub(super) seat: Seat,
    pub(super) is_chance: bool,
}

pub(super) struct Simulator<'a, G: Simulated, E> {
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
    /// The moves of the node being expanded, and their ids, and their priors with their places.
    pub(super) moves: Vec<G::Move>,
    pub(super) ids: Vec<u32>,
    pub(super) ranked: Vec<u64>,
    pub(super) rates: ExplorationRates,
    pub(super) playouts: Playouts<G>,
    is_elaborate: bool,
    #[cfg(feature = "std")]
    pub(super) share: Option<super::sharing::Share<'a, G>>,
}

impl<'a, G: Simulated, E: Judge<G>> Simulator<'a, G, E> {
    pub(super) fn new(
        request: &Request<'a, G>,
        tree: Tree<G>,
        mut playouts: Playouts<G>,
        evaluator: E,
        options: MctsOptions,
        rng: Rng,
    ) -> Self {
        let root = request.game();
        if options.shared {
            playouts.ids = super::move_ids::MoveIds::new();
        }
        playouts.begin_search(root, &options);
        Self {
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
            ids: Vec::new(),
            ranked: Vec::new(),
            rates: ExplorationRates::new(&options),
            playouts,
            is_elaborate: options.is_elaborate(),
            #[cfg(feature = "std")]
            share: None,
        }
    }

    /// Gives the tree the request's position as its root, keeping what it can.
    pub(super) fn plant(&mut self, request: &Request<G>) {
        let (root, options) = (self.root, self.options);
        if options.transpositions {
            self.tree.transpositions.begin_search();
        }
        let restricted = request.moves().len() < root.choices().len();
        if restricted || !(options.reuse && !G::HIDDEN && self.tree.reuse(request)) {
            self.tree.clear();
            self.tree.nodes.push(Node::new(self.root_moves[0]));
            self.tree.q_and_u.add(ROOT..ROOT + 1, 0.0);
            self.tree.extras.extend(has_extras(&options).then(Extra::default));
            self.expand(ROOT, root);
            if G::HIDDEN {
                self.tree.availability.resize(self.tree.nodes.len(), Default::default());
            }
        }
        (self.tree.position, self.tree.restricted) = (Some(root.clone()), restricted);
        self.tree.history = request.history().to_vec();
    }

    /// Runs `count` simulations, and says whether more may follow.
    #[inline(always)]
    pub(super) fn simulate_many(&mut self, count: usize, meter: &mut Meter) -> bool {
        #[cfg(feature = "std")]
        if self.options.shared {
            return (0..count).step_by(self.batch()).all(|_| self.simulate_shared(meter));
        }
        for _ in 0..count {
            if !self.may_simulate(meter) {
                return false;
            }
            let (leaf, mut payoff) = self.descend(meter);
            if payoff.is_none() {
                payoff = self.evaluate_leaf(&leaf, || meter.is_late());
            }
            self.ascend();
            self.back_up(&leaf, payoff);
        }
        true
    }

    /// Counts a simulation, unless the root is solved or a limit has been reached.
    #[inline(always)]
    pub(super) fn may_simulate(&self, meter: &mut Meter) -> bool {
        !self.tree.is_solved() && self.tree.nodes[ROOT].visits < MAX_VISITS && meter.tick().is_ok()
    }

    /// Selects a path to a leaf. Gives the position there, and its payoff if that is known.
    #[inline(always)]
    pub(super) fn descend(&mut self, meter: &mut Meter) -> (G, Option<G::Payoff>) {
        let mut game = self.root.determinize(&mut self.rng);
        self.path.clear();
        let (mut at, mut may_expand) = (ROOT, true);
        let known = loop {
            let mover = self.mover(&game);
            let Some((next, mv)) = self.step(at, &game) else { break None };
            at = next;
            self.path.push((at, mover));
            if self.is_elaborate && self.options.numbers_moves() {
                self.playouts.descend(&game, mover.seat, mv);
            }
            let child = game.child(mv);
            self.evaluator.descend(&game, mv, &child);
            game = child;
            if G::SLOW {
                self.prove_end(at, &game, mover);
            }

            // A leaf gets children on its second visit, since most never get one.
            let node = &self.tree.nodes[at];
            let is_ripe = node.children().is_empty() && node.visits > 0 && node.proof().is_none();
            if is_ripe && may_expand && !G::HIDDEN && game.mover() != Turn::Over {
                self.expand(at, &game);
                if self.judges_new_moves() {
                    // Those moves are ripe at once, and each has cost as much as a simulation.
                    may_expand = false;
                    _ = self.tree.nodes[at].children().try_for_each(|_| meter.tick());
                }
                // That may have taken hundreds of moves. If time is up, the next simulation is refused.
                meter.is_late();
            }
            let node = &self.tree.nodes[at];
            let is_leaf = if G::HIDDEN { node.visits == 0 } else { node.children().is_empty() };
            if let Some(proof) = node.proof() {
                if self.options.transpositions {
                    // It may have been proven by way of another parent.
                    self.propagate_proof(self.path.len() - 1, mover);
                }
                break Some(game.payoff(mover.seat, proof.outcome.reward()));
            } else if let Some(score) = self.oracle.score(&game, self.path.len()) {
                break Some(game.payoff(self.mover(&game).seat, self.evaluator.promise(score)));
            } else if is_leaf {
                break None;
            }
        };
        (game, known)
    }

    /// Takes the evaluator back to the root.
    #[inline(always)]
    pub(super) fn ascend(&mut self) {
        self.path.iter().for_each(|_| self.evaluator.ascend());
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
            _ if self.is_elaborate => self.select_now(parent),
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

    /// The child to visit, where other simulations may have changed its results since the last one here.
    #[inline(always)]
    fn select_now(&mut self, parent: usize) -> usize {
        if self.options.rave > 0 {
            return self.select_by_amaf(parent);
        }
        self.select(parent);
        self.tree.nodes[parent].children().start + usize::from(self.tree.nodes[parent].next)
    }

    /// The payoff to expect at a leaf, by as many rollouts as end before `stop` says so.
    #[inline(always)]
    pub(super) fn evaluate_leaf(
        &mut self,
        game: &G,
        mut stop: impl FnMut() -> bool,
    ) -> Option<G::Payoff> {
        if self.options.leaf == Leaf::Evaluation {
            let has_moved = |seat| self.path.iter().any(|(_, mover)| mover.seat == seat);
            return self.evaluator.judge(game, &has_moved, &mut self.rng, stop);
        } else if self.is_elaborate && (!G::SLOW || self.options.has_elaborate_rollouts()) {
            return self.roll_out_and_learn(game, &mut stop);
        }
        let (guided, rollouts) =
            (self.options.leaf == Leaf::GuidedRollouts, self.options.rollouts.max(1));
        // A local generator stays in registers.
        let mut rng = self.rng.clone();
        let (mut total, mut games) = (None, 0);
        while games < rollouts && (games == 0 || !stop()) {
            let policy = guided.then_some(
                #[inline(always)]
                |game: &G, rng: &mut Rng| self.evaluator.guided_move(game, rng),
            );
            let Some(payoff) = game.roll_out(&mut stop, &mut rng, policy) else { break };
            (total, games) = (Some(total.map_or(payoff, |total| total + payoff)), games + 1);
        }
        self.rng = rng;
        total.map(|total| G::mean(total, games))
    }

    /// The same by [`Playouts`]. A thread that must wait for the tree makes more rollouts meanwhile.
    #[inline(never)]
    fn roll_out_and_learn(
        &mut self,
        game: &G,
        stop: &mut dyn FnMut() -> bool,
    ) -> Option<G::Payoff> {
        let (mut total, mut games) = (None, 0);
        while games == 0 || ((games < self.options.rollouts || self.must_wait()) && !stop()) {
            let Self { playouts, options, rng, evaluator, .. } = self;
            let fallback = &mut |game: &G, rng: &mut Rng| match options.leaf {
                Leaf::GuidedRollouts => evaluator.guided_move(game, rng),
                _ => Cpu::detect().run(
                    #[inline(always)]
                    || game.draw(rng),
                ),
            };
            let Some(payoff) = playouts.roll_out(game, options, rng, stop, fallback) else { break };
            (total, games) = (Some(total.map_or(payoff, |total| total + payoff)), games + 1);
        }
        total.map(|total| G::mean(total, games))
    }

    #[inline(always)]
    pub(super) fn back_up(&mut self, leaf: &G, payoff: Option<G::Payoff>) {
        // A leaf that time cuts short counts as a draw, as a rollout without end does.
        let payoff = payoff.unwrap_or_else(|| leaf.payoff(Seat::First, 0.5));
        self.tree.nodes[ROOT].visits += 1;
        for step in 0..self.path.len() {
            let (index, mover) = self.path[step];
            let node = &mut self.tree.nodes[index];
            node.visits += 1;
            node.rewards += f64::from(G::reward(payoff, mover.seat));
            self.refresh(index);
        }
        if self.is_elaborate {
            self.playouts.learn(payoff, &self.options);
            if self.options.rave > 0 {
                self.update_amaf();
            }
            self.playouts.played.clear();
        } else if !G::HIDDEN {
            let mut parent = ROOT;
            for step in 0..self.path.len() {
                self.select(parent);
                parent = self.path[step].0;
            }
        }
    }

    /// Works out a node's Q and u from its results. Where moves depend on the deal, they are not kept.
    #[inline(always)]
    pub(super) fn refresh(&mut self, index: usize) {
        let node = &self.tree.nodes[index];
        if G::HIDDEN || node.proof().is_some_and(|proof| proof.outcome == Forced::Loss) {
            return;
        }
        let visits = node.visits as f32;
        let share = 1.0 / visits.max(1.0);
        let mean = node.rewards as f32 * share;
        let (mut q, mut u) = (BASE_Q + mean, sqrt(share));
        if let Some(extra) = self.tree.extras.get_mut(index) {
            if self.options.rave > 0 {
                let rave = self.options.rave as f32;
                extra.amaf_weight = sqrt(rave / (3.0 * visits + rave));
                q -= extra.amaf_weight * mean;
            } else if node.visits == 0 {
                q += extra.urgency;
                q += if self.options.priors { 0.0 } else { UNTRIED_Q };
            }
            if self.options.priors {
                u = extra.prior / (1.0 + visits);
            }
        }
        self.tree.q_and_u.set(index, q, u);
    }
}

/// Without threads, no tree is shared.
#[cfg(not(feature = "std"))]
impl<G: Simulated, E> Simulator<'_, G, E> {
    pub(super) fn leave_tree(&mut self) {}

    fn must_wait(&mut self) -> bool {
        false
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
