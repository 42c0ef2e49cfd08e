//! Results on standard output, as text or as JSON, and progress on a terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Failure;

pub(crate) struct Output {
    json: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Writes one result in the form that was asked for.
    pub(crate) fn result<J: Display, T: Display>(
        &mut self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> T,
    ) -> Result<(), Failure> {
        let text = if self.json { json().to_string() } else { text().to_string() };
        writeln!(io::stdout(), "{}", text.trim_end()).map_err(unwritten)
    }

    /// Writes a part of the text while the work goes on. JSON has it all at the end.
    pub(crate) fn aside(&mut self, text: impl FnOnce() -> String) -> Result<(), Failure> {
        if self.json { Ok(()) } else { self.result(String::new, text) }
    }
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
    bar.set_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// Lines up rows of cells. `alignment` has `<` or `>` for each column.
pub(crate) fn table(indent: &str, alignment: &str, rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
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

/// A count with commas between the thousands.
pub(crate) fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Text that may come from a file or an engine, without the characters that command a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
