//! Monte Carlo tree search (MCTS): a tree that grows towards the moves that do best in simulations.
//! See Coulom, "Efficient selectivity and backup operators in Monte-Carlo tree search" (2006).
//!
//! `tree` stores the nodes, `simulation` visits them, `expansion` adds to them, `final_move` reads the
//! result, and `quickest_end` shortens a proof. Each thread grows a tree of its own, and the trees
//! are merged at the root (root parallelisation), unless they are `sharing` one.
//!
//! `rave`, `playouts` and `transpositions` are what general game playing has added to the textbook.
//!
//! It plays any game. Each seat seeks its own reward; `chance` and `information_sets` add what dice
//! and hidden cards need; and `simulated`, `judge` and `first_sight` make the two traits of rules look alike.

mod chance;
mod expansion;
mod final_move;
mod first_sight;
mod information_sets;
mod judge;
mod move_ids;
mod playouts;
mod quickest_end;
mod rave;
mod selection;
#[cfg(feature = "std")]
mod sharing;
mod simulated;
mod simulation;
mod transpositions;
mod tree;

use alloc::vec::Vec;
use core::time::Duration;

use self::judge::Judge;
use self::playouts::Playouts;
use self::simulated::Simulated;
use self::simulation::Simulator;
use self::tree::Tree;
use crate::eval::rollouts::noise_of;
use crate::machine::{Cpu, in_parallel};
use crate::{Blind, Budget, Candidate, Estimator, Evaluator, Game, InfoSet, Meter, Player};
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

/// The settings of [`Mcts`]. Guided rollouts and widening are for a [`Game`] alone, and priors,
/// RAVE and transpositions for a game that hides nothing.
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
    /// An [`Estimator`] that judges the leaves gives them by judging each new move.
    #[doc(alias("PUCT", "policy"))]
    pub priors: bool,
    /// Each of the evaluator's priors is raised to the power of 1 over this, so above 1 they are more even.
    pub temperature: f32,
    /// First-play urgency: under those priors, an untried move is taken to be this much worse than its position.
    pub fpu: f32,
    /// RAVE: the visits at which a move's own results count as much as its results when played
    /// later in a simulation; 0 for no RAVE.
    pub rave: u32,
    /// GRAVE: until a node has so many visits, it uses the RAVE results of the nearest node above it that has.
    pub grave: u32,
    /// MAST: the share of a rollout's moves that are not random, but have done best in earlier simulations.
    pub mast: f32,
    /// NST: whether MAST also counts how a move has done after the one before it.
    pub nst: bool,
    /// Whether a rollout looks for a move that wins at once.
    pub decisive: bool,
    /// Whether it then also looks for a way to have stopped that move.
    pub anti_decisive: bool,
    /// The share of a rollout's reward that comes from its lead in points.
    pub margin: f32,
    /// The plies after which a rollout is judged by its points; 0 plays to the end.
    pub cutoff: u32,
    /// Whether different ways to a position share the results below it. It has no effect with widening.
    pub transpositions: bool,
    /// Whether threads grow one tree together, rather than one each.
    pub shared: bool,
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
            temperature: 1.0,
            fpu: 0.1,
            rave: 0,
            grave: 30,
            mast: 0.0,
            nst: false,
            decisive: false,
            anti_decisive: false,
            margin: 0.0,
            cutoff: 0,
            transpositions: false,
            shared: false,
            widening: 0,
            memory: 256 << 20,
            reuse: true,
        }
    }
}

impl MctsOptions {
    /// Whether it keeps results by the move, wherever that was played.
    fn numbers_moves(&self) -> bool {
        self.rave > 0 || self.mast > 0.0
    }

    /// Whether a simulation needs more than the textbook's, which is the fastest.
    fn is_elaborate(&self) -> bool {
        self.has_elaborate_rollouts() || self.transpositions || self.shared
    }

    fn has_elaborate_rollouts(&self) -> bool {
        self.numbers_moves() || self.decisive || self.margin > 0.0 || self.cutoff > 0
    }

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
pub struct Mcts<G: Simulated, E = Blind> {
    evaluator: E,
    options: MctsOptions,
    trees: Vec<Tree<G>>,
    /// One for each thread.
    playouts: Vec<Playouts<G>>,
}

impl<G: Simulated> Mcts<G> {
    /// Plain UCT with random rollouts.
    pub fn new() -> Self {
        Self::with_options(Blind, MctsOptions::default())
    }
}

impl<G: Simulated> Default for Mcts<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Simulated, E> Mcts<G, E> {
    /// A player with the given options, which say what it asks of `evaluator`.
    pub fn with_options(evaluator: E, options: MctsOptions) -> Self {
        Self { evaluator, options, trees: Vec::new(), playouts: Vec::new() }
    }

    /// The number of nodes in its trees.
    pub fn tree_nodes(&self) -> usize {
        self.trees.iter().map(|tree| tree.nodes.len()).sum()
    }

    fn clear(&mut self) {
        for tree in &mut self.trees {
            tree.clear();
            tree.transpositions.forget();
        }
        self.playouts.fill_with(Playouts::new);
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
        self.clear();
    }
}

impl<R, E> Player<InfoSet<R>> for Mcts<InfoSet<R>, E>
where
    R: Rules<Move: Send + Sync> + Send + Sync,
    E: Estimator<R> + Clone + Send,
{
    fn think(&mut self, request: &Request<InfoSet<R>>) -> Report<R::Move> {
        let Self { options, .. } = self;
        options.widening = 0;
        options.priors &= options.leaf == Leaf::Evaluation;
        if R::HIDDEN {
            (options.priors, options.rave, options.transpositions) = (false, 0, false);
        }
        search(self, request, |_, _, _| {})
    }

    fn forget(&mut self) {
        self.clear();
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
    let (game, budget, mut options) = (request.game(), request.budget(), mcts.options);
    let threads = request.limits().thread_count();
    options.shared &= threads > 1;
    options.transpositions &= options.widening == 0;
    if mcts.playouts.len() != threads {
        let trees = if options.shared { 1 } else { threads };
        mcts.trees.clear();
        mcts.trees.resize_with(trees, || Tree::new(&options, options.memory / trees));
        mcts.playouts = (0..threads).map(|_| Playouts::new()).collect();
    }
    let terms = mcts.evaluator.begin(game, request.seed());
    #[cfg(feature = "std")]
    let shared = options.shared.then(|| {
        let (tree, ids) = (mcts.trees.remove(0), mcts.playouts[0].ids.clone());
        std::sync::Mutex::new(sharing::Shared { tree, ids, is_planted: false })
    });

    let (seed, mut trees) = (request.rng().bits(), core::mem::take(&mut mcts.trees).into_iter());
    let worker = |playouts| (Some((trees.next(), playouts)), mcts.evaluator.clone(), 0);
    let mut workers: Vec<_> = mcts.playouts.drain(..).map(worker).collect();
    in_parallel(&mut workers, |thread, (home, evaluator, simulations)| {
        // Neighbours in a vector share cache lines, so each thread takes its tree onto its own stack.
        let Some((tree, playouts)) = home.take() else { return };
        let (tree, rng) =
            (tree.unwrap_or_else(|| Tree::new(&options, 0)), Rng::stream(seed, thread as u64));
        let mut simulator =
            Simulator::new(request, tree, playouts, evaluator.clone(), options, rng);
        #[cfg(feature = "std")]
        if shared.as_ref().is_some_and(|it| !simulator.join(it, |own| own.plant(request))) {
            return;
        }
        if !options.shared {
            simulator.plant(request);
        }
        let mut meter = budget.meter(threads);
        grow(&mut simulator, &mut meter, request, &budget, thread);
        if simulator.tree.is_solved() {
            budget.halt();
        }
        simulator.leave_tree();
        let tree = (!options.shared).then_some(simulator.tree);
        (*home, *simulations) = (Some((tree, simulator.playouts)), meter.nodes());
    });

    let simulations = workers.iter().map(|worker| worker.2).sum();
    for (tree, playouts) in workers.into_iter().filter_map(|worker| worker.0) {
        mcts.trees.extend(tree);
        mcts.playouts.push(playouts);
    }
    #[cfg(feature = "std")]
    if let Some(shared) = shared.and_then(|shared| shared.into_inner().ok()) {
        mcts.trees.push(shared.tree);
        mcts.playouts[0].ids = shared.ids;
    }
    // A thread that could not be started has grown nothing.
    let grown: Vec<_> = mcts.trees.iter().filter(|tree| tree.position.is_some()).collect();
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
