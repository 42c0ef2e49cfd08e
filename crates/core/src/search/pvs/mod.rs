//! Principal variation search (PVS): alpha-beta that asks of each move after the first only whether
//! it is better. See Marsland and Campbell, "Parallel search of strongly ordered game trees" (1982).
//!
//! `deepening` drives the root, `node` searches below it and `quiescence` past the horizon.
//! `selectivity` and `cutoffs` hold all that departs from minimax. `movepick` orders the moves, by what `history`
//! has learned. Threads share only the `transposition` table (Lazy SMP).

mod cutoffs;
mod deepening;
mod history;
mod movepick;
mod node;
mod quiescence;
mod selectivity;
mod transposition;

use alloc::vec::Vec;

use self::deepening::Deepening;
use self::history::History;
use self::node::Search;
use self::transposition::Table;
use crate::machine::in_parallel;
use crate::{Evaluator, Game, Player, Pruning, Report, Request, Term};

/// The settings of [`Pvs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PvsOptions {
    /// The size of the transposition table, in bytes.
    pub memory: usize,
    /// The pruning to use instead of the evaluator's own.
    pub pruning: Option<Pruning>,
    /// Whether to follow the evaluator's noisy moves past the horizon.
    pub quiescence: bool,
    /// Half the width of the first window round the last iteration's score; 0 for a full window.
    pub aspiration: i32,
    /// Whether to order moves by how well they have answered earlier ones (continuation history).
    pub continuations: bool,
}

impl PvsOptions {
    /// The settings under which the search returns exactly minimax's value.
    pub fn exact() -> Self {
        Self { pruning: Some(Pruning::NONE), quiescence: false, ..Self::default() }
    }
}

impl Default for PvsOptions {
    fn default() -> Self {
        Self {
            memory: 16 << 20,
            pruning: None,
            quiescence: true,
            aspiration: 10,
            continuations: true,
        }
    }
}

/// Alpha-beta with iterative deepening, null windows, a transposition table, move ordering,
/// quiescence and the pruning that the evaluator asks for. It uses threads.
#[doc(alias("negascout", "principal variation search"))]
pub struct Pvs<G: Game, E> {
    evaluator: E,
    options: PvsOptions,
    table: Table,
    /// What each thread keeps from one search to the next.
    threads: Vec<(E, History<G::Move>)>,
}

impl<G: Game, E: Evaluator<G>> Pvs<G, E> {
    /// A player with the default options.
    pub fn new(evaluator: E) -> Self {
        Self::with_options(evaluator, PvsOptions::default())
    }

    /// A player with the given options.
    pub fn with_options(evaluator: E, options: PvsOptions) -> Self {
        Self { evaluator, options, table: Table::new(options.memory), threads: Vec::new() }
    }
}

impl<G, E> Player<G> for Pvs<G, E>
where
    G: Game<Move: Send + Sync> + Sync,
    E: Evaluator<G> + Clone + Send,
{
    fn think(&mut self, request: &Request<G>) -> Report<G::Move> {
        let budget = request.budget();
        let threads = request.limits().thread_count();
        self.table.age();
        let fresh =
            || (self.evaluator.clone(), History::new(&self.evaluator, self.options.continuations));
        self.threads.resize_with(threads, fresh);
        self.threads
            .iter_mut()
            .for_each(|(evaluator, _)| evaluator.start(request.game(), request.seed()));
        let terms = Term::list(&mut self.threads[0].0, request.game());

        let (table, options) = (&self.table, self.options);
        let mut workers: Vec<_> = self.threads.iter_mut().map(|kept| (kept, None)).collect();
        in_parallel(&mut workers, |thread, ((evaluator, history), result)| {
            let meter = budget.meter(threads);
            let search = Search::new(request, evaluator, table, history, meter, options, thread);
            *result = Some(Deepening::new(search, request, &budget, thread).run());
            if thread == 0 {
                budget.halt();
            }
        });

        let mut best = workers[0].1.take().expect("the first worker always runs");
        let mut nodes = best.nodes;
        for helper in workers.iter_mut().filter_map(|(_, report)| report.as_mut()) {
            nodes += helper.nodes;
            if helper.depth > best.depth && best.proven.is_none() && best.tree.is_empty() {
                core::mem::swap(&mut best, helper);
            }
        }
        (best.terms, best.nodes, best.elapsed) = (terms, nodes, budget.elapsed());
        best
    }

    fn forget(&mut self) {
        self.table.clear();
        self.threads.clear();
    }
}
