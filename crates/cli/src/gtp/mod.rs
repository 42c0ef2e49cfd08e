//! Plyworks as a Blokus engine, in Pentobi's dialect of the Go Text Protocol.

mod commands;

use std::io::Write;

use plyworks::{BadInput, Registry};
use plyworks_lab::files::Lines;

use self::commands::Engine;
use crate::args::LimitArgs;
use crate::failure::Failure;
use crate::file_args::ForceArgs;
use crate::output::printable;

const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game until `set_game` names another: blokus, blokus-classic or blokus-classic:teams=on
    #[arg(long, default_value = "blokus")]
    game: String,
    /// The player that chooses the moves
    #[arg(long, default_value = "strong")]
    player: String,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry) -> Result<(), Failure> {
    let outputs = args.force.outputs().reading_specs([&args.player]);
    let mut engine =
        Engine::new(registry, &args.game, &args.player, args.limits.limits(), outputs)?;
    for (_, line) in Lines::typed(MAX_LINE_BYTES) {
        let mut words = match line.and_then(|line| words(&line)) {
            Ok(words) if words.is_empty() => continue,
            Ok(words) => words,
            Err(error) => {
                answer("", Err(error))?;
                continue;
            }
        };
        let has_number = !words[0].is_empty() && words[0].bytes().all(|byte| byte.is_ascii_digit());
        let number = if has_number { words.remove(0) } else { String::new() };
        let command = words.first().map_or(String::new(), |command| command.to_lowercase());
        let arguments: Vec<_> = words.iter().skip(1).map(String::as_str).collect();
        answer(&number, engine.obey(&command, &arguments))?;
        if command == "quit" {
            break;
        }
    }
    Ok(())
}

/// A line's words up to any comment. Double quotes hold a word together.
fn words(line: &str) -> Result<Vec<String>, BadInput> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    let ends_word = |c: char| c.is_whitespace() || c == '#';
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = match rest.strip_prefix('"') {
            Some(quoted) => {
                quoted.split_once('"').ok_or_else(|| BadInput::new("a quote is not closed"))?
            }
            None => rest.split_at(rest.find(ends_word).unwrap_or(rest.len())),
        };
        words.push(word.into());
        rest = after.trim_start();
    }
    Ok(words)
}

fn answer(number: &str, result: Result<String, BadInput>) -> Result<(), Failure> {
    let (mark, text) = result.map_or_else(|error| ('?', error.to_string()), |text| ('=', text));
    // An empty line ends an answer.
    let text = printable(text.trim_end()).replace("\n\n", "\n \n");
    let mut out = std::io::stdout();
    writeln!(out, "{mark}{number} {text}\n").and_then(|()| out.flush()).or(Err(Failure::PipeClosed))
}
