//! Monte Carlo tree search (MCTS): a tree that grows towards the moves that do best in simulations.
//! See Coulom, "Efficient selectivity and backup operators in Monte-Carlo tree search" (2006).
//!
//! `tree` stores the nodes, `simulation` visits them, `expansion` adds to them, `final_move` reads the
//! result, and `quickest_end` shortens a proof. Each thread grows a tree of its own, and the trees
//! are merged at the root (root parallelisation), so threads share nothing.
//!
//! It plays any game. Each seat seeks its own reward; `chance` and `information_sets` add what dice
//! and hidden cards need; and `simulated` and `judge` make the two traits of rules look alike.

mod chance;
mod expansion;
mod final_move;
mod information_sets;
mod judge;
mod quickest_end;
mod rave;
mod selection;
mod simulated;
mod simulation;
mod tree;

use alloc::vec::Vec;
use core::time::Duration;

use self::judge::Judge;
use self::simulated::Simulated;
use self::simulation::Simulator;
use self::tree::Tree;
use crate::eval::rollouts::noise_of;
use crate::machine::{Cpu, in_parallel};
use crate::{
    Blind, Budget, Candidate, Estimator, Evaluator, Game, InfoSet, Meter, Player, Position,
};
use crate::{Report, Request, Rng, Rules};

/// How often a listener is told of the best move so far.
const REPORT_PERIOD: Duration = Duration::from_millis(100);
/// The simulations between looks at the clock's target, the depth and the listener.
const BATCH: usize = 64;

/// How [`Mcts`] judges a new leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaf {
    /// By games of random moves.
    RandomRollouts,
    /// By games of the evaluator's [`rollout_move`](Evaluator::rollout_move)s.
    GuidedRollouts,
    /// By the evaluation.
    Evaluation,
}

/// The settings of [`Mcts`]. Guided rollouts, priors, RAVE and widening are for a [`Game`] alone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MctsOptions {
    /// The weight, `c`, of trying what is little known against what looks best. Rewards run from
    /// 0 to 1, and the default is √2.
    pub exploration: f32,
    /// How a new leaf is judged.
    pub leaf: Leaf,
    /// The games played from each new leaf.
    pub rollouts: u32,
    /// Whether the evaluator's [`priors`](Evaluator::priors) steer exploration (PUCT) instead of UCT.
    #[doc(alias("PUCT", "policy"))]
    pub priors: bool,
    /// RAVE: the visits at which a move's own results count as much as its results when played
    /// later in a simulation; 0 for no RAVE. It needs [`Game::move_index`].
    pub rave: u32,
    /// Progressive widening: a new node is given only this many moves, those with the highest
    /// priors, and twice as many whenever its visits reach a quarter of their square; 0 for all.
    pub widening: u32,
    /// The most that the trees may take, in bytes. Simulations go on in a full tree.
    pub memory: usize,
    /// Whether to keep the part of the last tree that the game has entered.
    pub reuse: bool,
}

impl Default for MctsOptions {
    fn default() -> Self {
        Self {
            exploration: core::f32::consts::SQRT_2,
            leaf: Leaf::RandomRollouts,
            rollouts: 1,
            priors: false,
            rave: 0,
            widening: 0,
            memory: 256 << 20,
            reuse: true,
        }
    }
}

impl MctsOptions {
    /// The most that the standard error of one leaf's reward can be.
    fn noise<G: Simulated>(&self, evaluator: &impl Judge<G>) -> f32 {
        if self.leaf == Leaf::Evaluation {
            evaluator.error()
        } else {
            noise_of(self.rollouts as f32)
        }
    }
}

/// Monte Carlo tree search with proven wins and losses. It needs nothing but the rules.
///
/// It plays a [`Game`], or an [`InfoSet`] under any [`Rules`]; where something is hidden, it is
/// information-set MCTS. Its scores are the expected reward, scaled to run from −1,000 to 1,000.
#[doc(alias("UCT", "PUCT", "ISMCTS"))]
pub struct Mcts<G: Position, E = Blind> {
    evaluator: E,
    options: MctsOptions,
    trees: Vec<Tree<G>>,
}

impl<G: Position> Mcts<G> {
    /// Plain UCT with random rollouts.
    pub fn new() -> Self {
        Self::with_options(Blind, MctsOptions::default())
    }
}

impl<G: Position> Default for Mcts<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Position, E> Mcts<G, E> {
    /// A player with the given options, which say what it asks of `evaluator`.
    pub fn with_options(evaluator: E, options: MctsOptions) -> Self {
        Self { evaluator, options, trees: Vec::new() }
    }

    /// The number of nodes in its trees.
    pub fn tree_nodes(&self) -> usize {
        self.trees.iter().map(|tree| tree.nodes.len()).sum()
    }
}

impl<G: Game, E> Mcts<G, E> {
    /// The bytes that the nodes in its trees take.
    pub fn tree_bytes(&self) -> usize {
        self.tree_nodes() * Tree::<G>::bytes_per_node(&self.options)
    }
}

impl<G, E> Player<G> for Mcts<G, E>
where
    G: Game<Move: Send + Sync> + Send + Sync,
    E: Evaluator<G> + Clone + Send,
{
    fn think(&mut self, request: &Request<G>) -> Report<G::Move> {
        search(self, request, quickest_end::find)
    }

    fn forget(&mut self) {
        self.trees.iter_mut().for_each(Tree::clear);
    }
}

impl<R, E> Player<InfoSet<R>> for Mcts<InfoSet<R>, E>
where
    R: Rules<Move: Send + Sync> + Send + Sync,
    E: Estimator<R> + Clone + Send,
{
    fn think(&mut self, request: &Request<InfoSet<R>>) -> Report<R::Move> {
        let Self { options, .. } = self;
        (options.priors, options.rave, options.widening) = (false, 0, 0);
        search(self, request, |_, _, _| {})
    }

    fn forget(&mut self) {
        self.trees.iter_mut().for_each(Tree::clear);
    }
}

/// `improve` may better the candidates, with what is left of the budget after so many simulations.
fn search<G, E>(
    mcts: &mut Mcts<G, E>,
    request: &Request<G>,
    improve: impl Fn(&mut [Candidate<G::Move>], &Request<G>, u64),
) -> Report<G::Move>
where
    G: Simulated<Move: Send + Sync> + Send + Sync,
    E: Judge<G> + Clone + Send,
{
    let (game, budget, options) = (request.game(), request.budget(), mcts.options);
    let threads = request.limits().thread_count();
    if mcts.trees.len() != threads {
        mcts.trees.clear();
        mcts.trees.resize_with(threads, || Tree::new(&options, options.memory / threads));
    }
    let terms = mcts.evaluator.begin(game, request.seed());

    let seed = request.rng().bits();
    let mut workers: Vec<_> =
        mcts.trees.iter_mut().map(|tree| (tree, mcts.evaluator.clone(), None)).collect();
    in_parallel(&mut workers, |thread, (home, evaluator, simulations)| {
        // Neighbours in a vector share cache lines, so each thread takes its tree onto its own stack.
        let tree = core::mem::replace(*home, Tree::new(&options, 0));
        let rng = Rng::stream(seed, thread as u64);
        let mut simulator = Simulator::new(request, tree, evaluator.clone(), options, rng);
        let mut meter = budget.meter(threads);
        grow(&mut simulator, &mut meter, request, &budget, thread);
        if simulator.tree.is_solved() {
            budget.halt();
        }
        (**home, *simulations) = (simulator.tree, Some(meter.nodes()));
    });

    let simulations = workers.iter().filter_map(|worker| worker.2).sum();
    let grown: Vec<_> =
        workers.iter().filter(|worker| worker.2.is_some()).map(|worker| &*worker.0).collect();
    let mut candidates = final_move::candidates(&grown);
    improve(&mut candidates, request, simulations);
    Report {
        terms,
        nodes: simulations,
        elapsed: budget.elapsed(),
        tree: final_move::sketch(grown[0], game, request.limits().tree_depth),
        ..final_move::report(candidates, request.moves(), options.noise(&mcts.evaluator), G::HIDDEN)
    }
}

/// Simulates until a limit is reached or the root is solved.
fn grow<G: Simulated, E: Judge<G>>(
    simulator: &mut Simulator<G, E>,
    meter: &mut Meter,
    request: &Request<G>,
    budget: &Budget,
    thread: usize,
) {
    let cpu = Cpu::detect();
    let patience = if request.moves().len() == 1 { 0 } else { 100 };
    let (mut next_report, noise) = (REPORT_PERIOD, simulator.options.noise(&simulator.evaluator));
    while cpu.run(
        #[inline(always)]
        || simulator.simulate_many(BATCH, meter),
    ) {
        let tree = &simulator.tree;
        let deep_enough = |depth| tree.reaches(depth as usize);
        if budget.has_used(patience, meter.now()) || request.limits().depth.is_some_and(deep_enough)
        {
            break;
        }
        if thread == 0 && meter.now() >= next_report {
            next_report = meter.now() + REPORT_PERIOD;
            let (nodes, elapsed) = (meter.shared_nodes(), meter.now());
            request.tell(|| Report {
                nodes,
                elapsed,
                ..final_move::report(
                    final_move::candidates(&[tree]),
                    request.moves(),
                    noise,
                    G::HIDDEN,
                )
            });
        }
    }
}
