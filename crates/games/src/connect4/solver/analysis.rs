//! Solving problems within a budget, on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use plyworks_core::machine::in_parallel;
use plyworks_core::{Budget, Game, Meter, Stopped};

use super::search::{Search, Unwind};
use super::table::{Bounds, Tables};
use super::{Problem, Solver};
use crate::connect4::{Column, Connect4};

/// Starting threads costs more than an easy task does, so each begins with this many nodes alone.
const NODES_ALONE: u64 = 2000;

/// A thread's meter and latest result, on cache lines of their own.
#[repr(align(128))]
struct Worker<'a> {
    meter: Meter<'a>,
    result: Result<(), Unwind>,
}

/// A solver at work under a budget.
pub(in crate::connect4) struct Analysis<'a> {
    solver: &'a mut Solver,
    budget: &'a Budget<'a>,
    workers: Vec<Worker<'a>>,
}

impl<'a> Analysis<'a> {
    pub(in crate::connect4) fn new(
        solver: &'a mut Solver,
        budget: &'a Budget<'a>,
        threads: usize,
    ) -> Self {
        let worker = |_| Worker { meter: budget.meter(threads), result: Ok(()) };
        Self { solver, budget, workers: (0..threads.max(1)).map(worker).collect() }
    }

    pub(in crate::connect4) fn nodes(&self) -> u64 {
        self.workers.iter().map(|worker| worker.meter.nodes()).sum()
    }

    /// Narrows the bounds until each problem's best score is exact. It asks first whether the game
    /// is won, then whether it is drawn, so that what matters most is known first.
    pub(in crate::connect4) fn narrow(&mut self, problems: &mut [Problem]) -> Result<(), Stopped> {
        self.run(problems, |search, problem| {
            loop {
                let (_, Bounds { lower, upper }) = problem.best();
                if lower == upper {
                    return Ok(());
                }
                problem.reach(search, 1.clamp(lower + 1, upper))?;
            }
        })
    }

    /// Best play from `column`, whose exact score is known, as far as the budget allows.
    pub(in crate::connect4) fn line(
        &mut self,
        game: &Connect4,
        column: Column,
        mut score: i32,
    ) -> Vec<Column> {
        let (mut game, mut line) = (game.after(column), vec![column]);
        while game.outcome().is_none() {
            score = -score;
            let mut problem = [Problem::new(&game, &game.legal_moves())];
            if self.run(&mut problem, |search, problem| problem.reach(search, score)).is_err() {
                break;
            }
            let (column, _) = problem[0].best();
            line.push(column);
            game.play(column);
        }
        line
    }

    /// Does `task` on each problem, growing the table when it is crowded. A task may be repeated.
    fn run(
        &mut self,
        problems: &mut [Problem],
        task: impl Fn(&mut Search, &mut Problem) -> Result<(), Unwind> + Sync,
    ) -> Result<(), Stopped> {
        let mut threads = 1;
        loop {
            let room = self.solver.room() / threads as u64;
            let room = if threads < self.workers.len() { room.min(NODES_ALONE) } else { room };
            match self.share_out(problems, &task, threads, room) {
                Ok(()) => return Ok(()),
                Err(Unwind::Crowded) => self.solver.grow(self.budget, threads)?,
                Err(_) => return Err(Stopped),
            }
            threads = self.workers.len();
        }
    }

    /// Each thread takes a problem of its own while there are any, and then helps with the rest.
    fn share_out(
        &mut self,
        problems: &mut [Problem],
        task: impl Fn(&mut Search, &mut Problem) -> Result<(), Unwind> + Sync,
        threads: usize,
        room: u64,
    ) -> Result<(), Unwind> {
        self.solver.prepare_for(threads);
        let (solver, nodes_before) = (&*self.solver, self.nodes());
        let (shared, next): (Vec<_>, _) =
            (problems.iter_mut().map(Mutex::new).collect(), AtomicUsize::new(0));
        in_parallel(&mut self.workers[..threads], |thread, worker| {
            let tables = Tables { early: &solver.early, late: &solver.late[thread] };
            let claims = (threads > 1).then_some(&solver.claims);
            let mut search = Search::new(tables, claims, &mut worker.meter, room, solver.cpu);
            let own = std::iter::from_fn(|| shared.get(next.fetch_add(1, Relaxed)));
            worker.result = own.chain(&shared).try_for_each(|problem| {
                let lock = || problem.lock().unwrap_or_else(PoisonError::into_inner);
                let mut copy = lock().clone();
                let result = task(&mut search, &mut copy);
                lock().merge(&copy);
                result
            });
        });
        self.solver.nodes += self.nodes() - nodes_before;
        self.workers[0].result
    }
}
