//! The exact solver.
//!
//! `problem` turns a score into yes-or-no tests, `analysis` shares them among threads, `search`
//! answers them, `position` knows the shortcuts, and `table` remembers.

mod analysis;
mod position;
mod problem;
mod search;
mod table;

use std::time::Duration;

use plyworks_core::{Budget, Cpu, Game, Limits, Stopped};

pub(super) use self::analysis::Analysis;
use self::position::Position;
pub(super) use self::problem::Problem;
use self::search::Claims;
pub(super) use self::table::Bounds;
use self::table::Table;
use super::bitboard::WIDTH;
use super::{Column, Connect4};

/// The table starts this small and grows with the work, so that an easy position is answered at once.
const FIRST_TABLE_BYTES: usize = 1 << 20;
const LATE_TABLE_BYTES: usize = 2 << 20;
const GROWTH: usize = 4;
/// It grows when it has less than this for each node searched. Few nodes leave an entry there.
const BYTES_PER_NODE: u64 = 1;

/// Finds the exact score of any position, and keeps what it learns for the next.
///
/// A score is for the side to move: 0 for a draw, or else 22 less the winner's stones at the end,
/// positive for a win and negative for a loss. It uses no book.
pub struct Solver {
    early: Table,
    late: Vec<Table>,
    claims: Claims,
    max_bytes: usize,
    threads: usize,
    nodes: u64,
    cpu: Cpu,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The most that the table takes by default.
    pub const DEFAULT_MEMORY: usize = 512 << 20;

    /// A solver on one thread.
    pub fn new() -> Self {
        Self::with_memory(Self::DEFAULT_MEMORY)
    }

    /// A solver whose table grows to at most `bytes`, beside a cache of at most 2 MiB a thread.
    /// Neither is ever smaller than 128 KiB.
    pub fn with_memory(bytes: usize) -> Self {
        Self {
            early: Table::new(bytes.min(FIRST_TABLE_BYTES)),
            late: Vec::new(),
            claims: Claims::new(),
            max_bytes: bytes,
            threads: 1,
            nodes: 0,
            cpu: Cpu::detect(),
        }
    }

    /// Sets the number of threads. It changes no result.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The score of a position.
    pub fn score(&mut self, game: &Connect4) -> i32 {
        match self.best_move(game) {
            Some((_, score)) => score,
            None => Position::new(game).err().unwrap_or(0),
        }
    }

    /// A move that keeps the score, and the score; `None` if the game is over.
    pub fn best_move(&mut self, game: &Connect4) -> Option<(Column, i32)> {
        self.best_moves(&[*game])[0]
    }

    /// [`best_move`](Self::best_move) for each of several positions, which threads share out better.
    pub fn best_moves(&mut self, games: &[Connect4]) -> Vec<Option<(Column, i32)>> {
        let open = |game: &&Connect4| game.outcome().is_none();
        let problem = |game: &Connect4| Problem::new(game, &game.legal_moves());
        let mut answers = self.solve(games.iter().filter(open).map(problem).collect());
        games.iter().map(|game| open(&game).then(|| answers.next())?).collect()
    }

    /// The score of each column from left to right; `None` for one that cannot be played.
    pub fn column_scores(&mut self, game: &Connect4) -> [Option<i32>; WIDTH] {
        let mut scores = [None; WIDTH];
        let problems = game.legal_moves().into_iter().map(|column| Problem::new(game, &[column]));
        for (column, score) in self.solve(problems.collect()) {
            scores[column.index()] = Some(score);
        }
        scores
    }

    /// The positions that it has searched since it was made.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn solve(&mut self, mut problems: Vec<Problem>) -> impl Iterator<Item = (Column, i32)> + use<> {
        let (limits, threads) = (Limits::infinite(), self.threads);
        let budget = Budget::new(&limits, &|| Duration::ZERO);
        Analysis::new(self, &budget, threads).narrow(&mut problems).expect("nothing limits it");
        let answers = problems.into_iter().map(|problem| problem.best());
        answers.map(|(column, bounds)| (column, bounds.lower))
    }

    /// Gives each thread its table of late positions.
    fn prepare_for(&mut self, threads: usize) {
        let bytes = self.max_bytes.min(LATE_TABLE_BYTES);
        self.late.resize_with(threads.max(self.late.len()), || Table::new(bytes));
    }

    /// Forgets all that it has learned.
    pub(super) fn reset(&mut self) {
        if self.nodes > 0 {
            *self = Self::with_memory(self.max_bytes).threads(self.threads);
        }
    }

    /// The nodes that may be searched before the table should grow.
    fn room(&self) -> u64 {
        let bytes = self.early.bytes();
        if bytes <= self.max_bytes / 2 {
            (bytes as u64 / BYTES_PER_NODE).saturating_sub(self.nodes)
        } else {
            u64::MAX
        }
    }

    /// Makes the table larger if it is nearly crowded.
    fn grow(&mut self, budget: &Budget, threads: usize) -> Result<(), Stopped> {
        if self.room() <= self.nodes / 8 {
            let bytes = self.early.bytes();
            let wanted = self.max_bytes.min(bytes.saturating_mul(GROWTH));
            match self.early.grown(wanted, budget, threads)? {
                larger if larger.bytes() > bytes => self.early = larger,
                _ => self.max_bytes = bytes, // The machine has no more to give.
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_path_searches_the_same_tree() {
        let search = |cpu| {
            let mut solver = Solver { cpu, ..Solver::new() };
            (solver.column_scores(&"4453443366".parse().unwrap()), solver.nodes())
        };
        assert_eq!(search(Cpu::PORTABLE), search(Cpu::detect()));
    }
}
