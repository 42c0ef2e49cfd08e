//! PVS beside the `minimax` crate, on our Connect Four with our evaluation, without unsound pruning.

use anyhow::{Result, ensure};
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use plyworks::games::connect4::{Column, Connect4, Threats};
use plyworks::{Evaluator, Game, Limits, Outcome, Pvs, PvsOptions, Think};

use crate::measure::{Trial, medians, timed};

const DEPTH: u8 = 16;

/// Our rules and evaluation, as the `minimax` crate wants them.
struct Adapter;

impl minimax::Game for Adapter {
    type S = Connect4;
    type M = Column;

    fn generate_moves(game: &Connect4, moves: &mut Vec<Column>) -> Option<Winner> {
        Self::get_winner(game).or_else(|| {
            game.moves(|column| moves.push(column));
            None
        })
    }

    fn apply(game: &mut Connect4, column: Column) -> Option<Connect4> {
        Some(game.after(column))
    }

    fn get_winner(game: &Connect4) -> Option<Winner> {
        game.outcome().map(|outcome| {
            if outcome == Outcome::Draw { Winner::Draw } else { Winner::PlayerJustMoved }
        })
    }

    /// It takes its index from the low bits and its check from the high, so both must be mixed.
    fn zobrist_hash(game: &Connect4) -> u64 {
        let product = u128::from(game.key() + 1) * 0x9e37_79b9_7f4a_7c15;
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes()
    }

    fn table_index(column: Column) -> u16 {
        column.number().into()
    }

    fn max_table_index() -> u16 {
        7
    }
}

impl minimax::Evaluator for Adapter {
    type G = Self;

    fn evaluate(&self, game: &Connect4) -> i16 {
        Threats.evaluate(game) as i16
    }
}

fn ours(evaluator: impl Evaluator<Connect4> + Clone + Send) -> Result<i32> {
    let report = Pvs::with_options(evaluator, PvsOptions::exact())
        .best(&Connect4::default(), &Limits::new().depth(DEPTH.into()))?;
    Ok(report.score.value())
}

fn theirs(options: IterativeOptions) -> Result<i32> {
    let mut search =
        IterativeSearch::new(Adapter, options.with_table_byte_size(PvsOptions::default().memory));
    search.set_max_depth(DEPTH);
    search.choose_move(&Connect4::default());
    Ok(search.root_value().into())
}

pub fn run() -> Result<()> {
    let default = IterativeOptions::new();
    let searches: [(&str, &dyn Fn() -> Result<i32>); 7] = [
        ("Plyworks", &|| ours(Threats)),
        ("Plyworks, without the evaluator's move ordering", &|| {
            ours(|game: &Connect4| Threats.evaluate(game))
        }),
        ("`minimax` 0.6, default", &|| theirs(default)),
        ("`minimax`, double steps", &|| theirs(default.with_double_step_increment())),
        ("`minimax`, double steps, aspiration", &|| {
            theirs(default.with_double_step_increment().with_aspiration_window(10))
        }),
        ("`minimax`, double steps, countermoves", &|| {
            theirs(default.with_double_step_increment().with_countermoves())
        }),
        ("`minimax`, double steps, MTD(f)", &|| {
            theirs(default.with_double_step_increment().with_mtdf())
        }),
    ];
    let value = ours(Threats)?;
    let trials = searches.map(|(name, search)| -> Trial {
        Box::new(move || {
            let (found, seconds) = timed(search);
            ensure!(found? == value, "{name} found another value than {value}");
            Ok(seconds)
        })
    });
    let seconds = medians(9, &mut { trials })?;
    println!("| depth {DEPTH} from the empty board | time | ours takes |\n|---|---|---|");
    for ((name, _), time) in searches.iter().zip(&seconds) {
        println!("| {name} | {time:.3} s | {:.2} of it |", seconds[0] / time);
    }
    println!("\nAll find the value {value}.");
    Ok(())
}
