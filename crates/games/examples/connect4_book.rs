//! Writes Connect Four's opening book to standard output. `cargo xtask book` puts it in place.
//!
//! It walks every game that `strong` can play from the empty board, as either side, for as long as
//! positions are hard to solve. The result depends on node counts alone, not on the machine.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

use plyworks_core::machine::in_parallel;
use plyworks_core::{Game, Limits, Player, Request};
use plyworks_games::connect4::{Column, Connect4, Solver, Strong};

/// A position is stored if a fresh solver needs more nodes than this: well under a tenth of a second.
const STORED_NODES: u64 = 500_000;
/// Its replies are walked if it needs more than this, since a reply may be harder than its parent.
const WALKED_NODES: u64 = 100_000;

#[derive(Clone)]
struct Line {
    moves: String,
    game: Connect4,
}

impl Line {
    fn after(&self, column: Column) -> Self {
        Self { moves: format!("{}{column}", self.moves), game: self.game.after(column) }
    }

    fn replies(&self) -> Vec<Self> {
        self.game.legal_moves().into_iter().map(|column| self.after(column)).collect()
    }
}

fn main() {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut solver = Solver::with_memory(4 << 30).threads(threads);
    let start = Line { moves: String::new(), game: Connect4::default() };
    let mut level = [vec![start.clone()], start.replies()].concat();
    let mut seen = HashSet::new();
    println!("plyworks-connect4-book 1");
    while !level.is_empty() {
        level.retain(|line| !seen.contains(&line.game.mirrored()) && seen.insert(line.game));
        let nodes = nodes_to_solve(&level, threads);
        let hard: Vec<_> =
            level.into_iter().zip(nodes).filter(|&(_, nodes)| nodes > WALKED_NODES).collect();
        eprintln!("solving {} positions", hard.len());
        let answers =
            solver.best_moves(&hard.iter().map(|(line, _)| line.game).collect::<Vec<_>>());
        level = Vec::new();
        for ((line, nodes), (column, score)) in hard.iter().zip(answers.into_iter().flatten()) {
            if *nodes > STORED_NODES {
                println!(
                    "{} {column} {score}",
                    if line.moves.is_empty() { "-" } else { &line.moves }
                );
            }
            level.extend(line.after(column).replies());
        }
    }
}

/// What each position costs a fresh solver, up to a little over [`STORED_NODES`].
fn nodes_to_solve(lines: &[Line], threads: usize) -> Vec<u64> {
    let limits = Limits::new().nodes(STORED_NODES * 5 / 4).lines(1);
    let mut nodes = vec![0; lines.len()];
    let queue = Mutex::new(lines.iter().zip(&mut nodes));
    in_parallel(&mut vec![(); threads], |_, ()| {
        let next = || queue.lock().expect("no thread panics").next();
        while let Some((line, nodes)) = next() {
            let request = Request::new(&line.game, &limits, &|| Duration::ZERO);
            *nodes =
                request.map_or(0, |request| Strong::new().without_book().think(&request).nodes);
        }
    });
    nodes
}
