//! `plyworks solve`

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc;

use indicatif::ProgressBar;
use plyworks::games::connect4::{Column, Connect4, Solver, book_move};
use plyworks::{Notation, Options, Registry, units};
use plyworks_lab::files::Lines;
use serde_json::json;

use super::solve_input::{Position, positions};
use crate::args::all_cores;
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

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let name = registry.game(&args.game)?.info().name;
    if name != Connect4::NAME {
        let cause = format!("only connect4 has a solver; `plyworks best {name}` searches");
        return Err(Failure::input(cause));
    }
    let is_stdin = args.file.as_os_str() == "-";
    let source = if is_stdin { "standard input".into() } else { args.file.to_string_lossy() };
    let threads = args.threads.unwrap_or_else(all_cores);
    let mut solver =
        Solver::with_memory(args.memory.unwrap_or(Solver::DEFAULT_MEMORY)).threads(threads);

    // A thread of its own reads ahead, so that a file is solved in batches and a typed line at once.
    let batch_size = if threads == 1 { 1 } else { threads * LINES_PER_THREAD };
    let (sender, receiver) = mpsc::sync_channel(batch_size);
    let lines = Lines::open(&args.file, MAX_LINE_BYTES)?;
    std::thread::spawn(move || positions(lines).try_for_each(|position| sender.send(position)));

    let bar = match is_stdin && std::io::stdin().is_terminal() {
        true => ProgressBar::hidden(),
        false => progress(None, "{spinner} {human_pos} solved in {elapsed}"),
    };
    let mut bad_lines = 0;
    while let Ok(first) = receiver.recv() {
        let mut batch = Vec::new();
        let waiting = std::iter::once(first).chain(receiver.try_iter());
        for (number, position) in waiting.take(batch_size) {
            match position {
                Ok(position) => batch.push(position),
                Err(error) => {
                    bad_lines += 1;
                    bar.suspend(|| complain(format!("error: {source}, line {number}: {error}")));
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
        1 => Err(Failure::input("1 line was not solved")),
        _ => Err(Failure::input(format!("{bad_lines} lines were not solved"))),
    }
}

fn answers(solver: &mut Solver, batch: &[Position], no_book: bool) -> Vec<(Column, i32)> {
    let known = |position: &Position| if no_book { None } else { book_move(&position.game) };
    let unknown = batch.iter().filter(|position| known(position).is_none());
    let unknown: Vec<_> = unknown.map(|position| position.game).collect();
    let mut solved = solver.best_moves(&unknown).into_iter().flatten();
    batch.iter().filter_map(|position| known(position).or_else(|| solved.next())).collect()
}

fn write(
    out: &Output,
    position: &Position,
    (best, score): (Column, i32),
    with_best: bool,
    columns: Option<[Option<i32>; 7]>,
) -> Result<(), Failure> {
    let json = || {
        let mut json = json!({"position": position.text, "score": score, "move": best.to_string()});
        if let Some(columns) = columns {
            json["columns"] = json!(columns);
        }
        json
    };
    let text = || {
        let moves = if position.text.is_empty() { "-" } else { &position.text };
        let mut fields = vec![moves.into(), score.to_string()];
        fields.extend(with_best.then(|| best.to_string()));
        let shown = |score: Option<i32>| score.map_or("-".into(), |score| score.to_string());
        fields.extend(columns.into_iter().flatten().map(shown));
        fields.join(" ")
    };
    out.result(json, text)
}
