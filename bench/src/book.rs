//! Connect Four's `strong` at one second a move, with a solver without limits judging every move.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use plyworks::games::connect4::{Column, Connect4, Solver, Strong};
use plyworks::{Game, Limits, Rng, Side, Source, Think};

const GAMES: u64 = 200;
/// How often, in percent, the opponents play at random rather than keep their result.
const ERROR_RATES: [usize; 5] = [0, 10, 25, 50, 100];

struct Judge {
    solver: Solver,
    scores: HashMap<Connect4, i32>,
}

impl Judge {
    /// Whether a move keeps the win, draw or loss that the position has.
    fn keeps_result(&mut self, game: &Connect4, column: Column) -> bool {
        let mut result = |game: Connect4| {
            self.scores.entry(game).or_insert_with(|| self.solver.score(&game)).signum()
        };
        result(*game) == -result(game.after(column))
    }
}

pub fn run() -> Result<()> {
    let threads = std::thread::available_parallelism()?.get();
    let mut judge =
        Judge { solver: Solver::with_memory(2 << 30).threads(threads), scores: HashMap::new() };
    let limits = Limits::new().time(Duration::from_secs(1)).lines(1);
    let (mut moves, mut from_book, mut searched, mut given_away, mut slowest) =
        (0, 0, 0, 0, Duration::ZERO);
    for number in 0..GAMES {
        let (mut game, mut rng, mut strong) =
            (Connect4::default(), Rng::new(number), Strong::new());
        let our_side = if number % 2 == 0 { Side::First } else { Side::Second };
        while game.outcome().is_none() {
            let column = if game.turn() == our_side {
                let report = strong.best(&game, &limits)?;
                moves += 1;
                from_book += u32::from(report.source == Source::Book);
                searched += u32::from(report.source == Source::Search);
                given_away += u32::from(!judge.keeps_result(&game, report.mv));
                slowest = slowest.max(report.elapsed);
                report.mv
            } else {
                let mut columns = game.legal_moves();
                rng.shuffle(&mut columns);
                let errs = rng.below(100) < ERROR_RATES[number as usize % ERROR_RATES.len()];
                columns
                    .iter()
                    .copied()
                    .find(|&column| errs || judge.keeps_result(&game, column))
                    .unwrap_or(columns[0])
            };
            game.play(column);
        }
    }
    println!(
        "| games | moves of `strong` | from the book | not proven | giving away a result | slowest |\n|---|---|---|---|---|---|"
    );
    println!(
        "| {GAMES} | {moves} | {from_book} | {searched} | {given_away} | {:.2} s |",
        slowest.as_secs_f64()
    );
    ensure!(given_away == 0, "`strong` gave away a result");
    Ok(())
}
