//! `plyworks solve`

use std::path::PathBuf;
use std::sync::mpsc;

use plyworks::games::connect4::{Column, Connect4, Solver, book_move};
use plyworks::{BadInput, Notation, Options, Registry, units};
use plyworks_lab::files::Lines;
use serde_json::json;

use super::solve_input::{Position, positions};
use crate::failure::{Failure, complain};
use crate::output::{Output, progress};

const MAX_LINE_BYTES: usize = 64 * 1024;
/// Threads share out the lines that are waiting, up to this many each.
const LINES_PER_THREAD: usize = 32;

#[derive(clap::Args)]
#[command(after_help = "\
Each line holds a position as its columns (`-` for the empty board); a second column is ignored.
In a table, a header names the column `moves` or `position`.
The score is for the side to move: 0 for a draw, else 22 less the winner's stones, negative for a loss.")]
pub(crate) struct Args {
    /// The game: connect4
    game: String,
    /// The positions, one a line [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// Solve positions that the opening book holds, too
    #[arg(long)]
    no_book: bool,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = units::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// The most that the table grows to [default: 512MiB]
    #[arg(long, value_name = "SIZE", value_parser = Options::parse_memory)]
    memory: Option<usize>,
    /// Add a best move after the score
    #[arg(long)]
    best: bool,
    /// Add the score of each column, or `-` for a full one
    #[arg(long)]
    columns: bool,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &mut Output) -> Result<(), Failure> {
    let name = registry.game(&args.game)?.info().name;
    if name != Connect4::NAME {
        return Err(BadInput::new(format!(
            "only connect4 has a solver; `plyworks best {name}` searches"
        ))
        .into());
    }
    let source = if args.file.as_os_str() == "-" {
        "standard input".into()
    } else {
        args.file.display().to_string()
    };
    let threads =
        args.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let mut solver =
        Solver::with_memory(args.memory.unwrap_or(Solver::DEFAULT_MEMORY)).threads(threads);

    // A thread of its own reads ahead, so that a file is solved in batches and a typed line at once.
    let batch_size = if threads == 1 { 1 } else { threads * LINES_PER_THREAD };
    let (sender, receiver) = mpsc::sync_channel(batch_size);
    let lines = Lines::open(&args.file, MAX_LINE_BYTES)?;
    std::thread::spawn(move || positions(lines).try_for_each(|position| sender.send(position)));

    let typed = args.file.as_os_str() == "-" && std::io::IsTerminal::is_terminal(&std::io::stdin());
    let bar = if typed {
        indicatif::ProgressBar::hidden()
    } else {
        progress(None, "{spinner} {human_pos} solved in {elapsed}")
    };
    let mut bad_lines = 0;
    while let Ok(first) = receiver.recv() {
        let mut batch = Vec::new();
        for (number, position) in std::iter::once(first).chain(receiver.try_iter()).take(batch_size)
        {
            match position {
                Ok(position) => batch.push(position),
                Err(error) => {
                    bad_lines += 1;
                    bar.suspend(|| {
                        complain(format_args!("error: {source}, line {number}: {error}"))
                    });
                }
            }
        }
        for (position, answer) in batch.iter().zip(answers(&mut solver, &batch, args.no_book)) {
            let columns = args.columns.then(|| solver.column_scores(&position.game));
            bar.suspend(|| write(out, position, answer, args.best, columns))?;
            bar.inc(1);
        }
    }
    match bad_lines {
        0 => Ok(()),
        1 => Err(BadInput::new("1 line was not solved").into()),
        _ => Err(BadInput::new(format!("{bad_lines} lines were not solved")).into()),
    }
}

fn answers(solver: &mut Solver, batch: &[Position], no_book: bool) -> Vec<(Column, i32)> {
    let known = |position: &Position| if no_book { None } else { book_move(&position.game) };
    let unknown: Vec<_> = batch
        .iter()
        .filter(|position| known(position).is_none())
        .map(|position| position.game)
        .collect();
    let mut solved = solver.best_moves(&unknown).into_iter().flatten();
    batch.iter().filter_map(|position| known(position).or_else(|| solved.next())).collect()
}

fn write(
    out: &mut Output,
    position: &Position,
    (best, score): (Column, i32),
    with_best: bool,
    columns: Option<[Option<i32>; 7]>,
) -> Result<(), Failure> {
    out.result(
        || {
            let mut json =
                json!({"position": position.text, "score": score, "move": best.to_string()});
            if let Some(columns) = columns {
                json["columns"] = json!(columns);
            }
            json
        },
        || {
            let moves = if position.text.is_empty() { "-" } else { &position.text };
            let columns = columns
                .into_iter()
                .flatten()
                .map(|score| score.map_or("-".into(), |score| score.to_string()));
            let fields = [moves.into(), score.to_string()]
                .into_iter()
                .chain(with_best.then(|| best.to_string()))
                .chain(columns);
            fields.collect::<Vec<String>>().join(" ")
        },
    )
}
