//! Results on standard output, as text or as JSON, and progress on a terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use plyworks::{AnyGame, Candidate, Rewards, Seat};

use crate::failure::Failure;

pub(crate) struct Output {
    pub(crate) json: bool,
}

impl Output {
    /// Writes one result in the form that was asked for.
    pub(crate) fn result<J: Display, T: Display>(
        &self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> T,
    ) -> Result<(), Failure> {
        let text = if self.json { json().to_string() } else { text().to_string() };
        writeln!(io::stdout(), "{}", text.trim_end()).map_err(unwritten)
    }

    /// Writes a part of the text while the work goes on. JSON has it all at the end.
    pub(crate) fn aside(&self, text: impl FnOnce() -> String) -> Result<(), Failure> {
        if self.json { Ok(()) } else { self.result(String::new, text) }
    }
}

/// Writes some lines of a dialogue.
pub(crate) fn say(text: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{}", printable(text.trim_end())).map_err(unwritten)
}

pub(crate) fn unwritten(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Failure::Other(format!("cannot write the results: {error}")),
    }
}

/// A progress line on standard error, which shows only on a terminal and is wiped when dropped.
pub(crate) fn progress(length: Option<u64>, template: &str) -> ProgressBar {
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// Lines up rows of cells. `alignment` has `<` or `>` for each column.
pub(crate) fn table(indent: &str, alignment: &str, rows: Vec<Vec<String>>) -> String {
    let width = |column: usize| {
        let widths = rows.iter().filter_map(|row| Some(row.get(column)?.chars().count()));
        widths.max().unwrap_or(0)
    };
    let columns: Vec<_> =
        alignment.chars().enumerate().map(|(column, side)| (side, width(column))).collect();
    let line = |row: &Vec<String>| {
        let used = row.iter().zip(&columns).filter(|(_, (_, width))| *width > 0);
        let cells = used.map(|(cell, &(side, width))| {
            if side == '>' { format!("{cell:>width$}") } else { format!("{cell:<width$}") }
        });
        format!("{indent}{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// A row of a table.
pub(crate) fn cells(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

/// A move as people like to read it; nothing if it is illegal.
pub(crate) fn show_move(game: &dyn AnyGame, mv: &str) -> String {
    game.show_line(&[mv.into()]).concat()
}

/// Each seat's points, as in `12 to 7` or `12, 7, 9`.
pub(crate) fn points(points: &[i32]) -> String {
    let each: Vec<_> = points.iter().map(i32::to_string).collect();
    each.join(if each.len() == 2 { " to " } else { ", " })
}

/// How a game has ended, with its seats as `name` calls them.
pub(crate) fn ending(rewards: Rewards, name: impl Fn(Seat) -> String) -> String {
    let winners: Vec<_> = rewards.winners().map(name).collect();
    match &winners[..] {
        _ if rewards.len() == 1 => format!("a reward of {}", reward(rewards[0])),
        _ if rewards.winner().is_none() => "a draw".into(),
        [winner] => format!("{winner} wins"),
        _ => format!("{} win", listed(&winners)),
    }
}

/// Names as in `a, b and c`.
pub(crate) fn listed(names: &[String]) -> String {
    match names {
        [earlier @ .., last] if names.len() > 1 => format!("{} and {last}", earlier.join(", ")),
        _ => names.concat(),
    }
}

/// A reward to three places, without needless zeros.
pub(crate) fn reward(reward: f32) -> String {
    ((reward * 1e3).round() / 1e3).to_string()
}

/// A candidate's proof, points or score, after the sign of its bound.
pub(crate) fn worth(game: &dyn AnyGame, candidate: &Candidate<String>) -> String {
    let (nature, bound) = (game.nature(), candidate.bound);
    let wants_fewer = nature.stakes.is_some_and(|[worst, best]| best < worst);
    let (bound, worth) = match (candidate.proven, nature.in_points(candidate.chances)) {
        (Some(proof), _) => (bound, proof.to_string()),
        (None, Some(points)) => (if wants_fewer { -bound } else { bound }, points),
        (None, None) => (bound, candidate.score.to_string()),
    };
    format!("{}{worth}", bound.sign())
}

/// A number of nodes, in words.
pub(crate) fn nodes(number: u64) -> String {
    format!("{} node{}", count(number), if number == 1 { "" } else { "s" })
}

/// A count with commas between the thousands.
pub(crate) fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Text that may come from a file or an engine, without the characters that command a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
