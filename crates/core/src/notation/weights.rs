//! An evaluator's weights, and their file format.

use std::vec::Vec;
use std::{fmt, format, vec};

use super::{Notation, Options};
use crate::{BadInput, Evaluator};

const FORMAT: &str = "plyworks-weights";
const VERSION: &str = "1";
/// A long row is written in lines of this many, which suits a board.
const LINE_LENGTH: usize = 8;

/// The numbers that `plyworks fit` tunes, in named rows. They print as their file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    game: &'static str,
    /// Each row's name and length.
    rows: Vec<(&'static str, usize)>,
    values: Vec<i32>,
}

impl Weights {
    /// No weight is further from zero than this.
    pub const LIMIT: i32 = 20_000;
    /// The size of the largest file that is read, in bytes.
    pub const MAX_FILE: usize = 16 << 20;

    /// The weights that an evaluator has now.
    pub fn of<G: Notation>(evaluator: &impl Evaluator<G>) -> Self {
        let mut weights = Self { game: G::NAME, rows: Vec::new(), values: Vec::new() };
        evaluator.weights(|name, values| {
            weights.rows.push((name, values.len()));
            weights.values.extend(values);
        });
        weights
    }

    /// A row of 100 for each of a game's terms: the weights of an evaluator that has none of its own.
    pub fn of_terms(game: &'static str, terms: &[&'static str]) -> Self {
        let rows = terms.iter().map(|&name| (name, 1)).collect();
        Self { game, rows, values: vec![100; terms.len()] }
    }

    /// The rows' names.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.rows.iter().map(|row| row.0)
    }

    /// Each row's name and values.
    pub fn rows(&self) -> impl Iterator<Item = (&'static str, &[i32])> {
        let mut rest = &self.values[..];
        let mut take = move |length| rest.split_off(..length).unwrap_or_default();
        self.rows.iter().map(move |&(name, length)| (name, take(length)))
    }

    /// The rows, joined end to end.
    pub fn values(&self) -> &[i32] {
        &self.values
    }

    /// The same rows with other values, each held within the limit.
    #[must_use]
    pub fn with_values(mut self, values: impl IntoIterator<Item = i32>) -> Self {
        for (old, new) in self.values.iter_mut().zip(values) {
            *old = new.clamp(-Self::LIMIT, Self::LIMIT);
        }
        self
    }

    /// Reads a file for the same evaluator. A row that the file leaves out stays as it is.
    pub fn read(mut self, text: &str) -> Result<Self, BadInput> {
        let uncommented = text.lines().map(|line| line.split('#').next().unwrap_or(line));
        let mut lines = (1..).zip(uncommented).filter(|(_, line)| fields(line).next().is_some());
        let header = lines.by_ref().take(10).find(|(_, line)| line.to_lowercase().contains(FORMAT));
        self.check_header(header.map_or("", |(_, line)| line))?;

        // For each row that is given: its line, and its values.
        let mut given: Vec<Option<(usize, Vec<i32>)>> = vec![None; self.rows.len()];
        let mut row = None;
        for (number, line) in lines {
            let place = |error: BadInput| error.within(format!("line {number}"));
            let (name, values) =
                line.split_once(':').map_or((None, line), |(name, values)| (Some(name), values));
            if let Some(name) = name {
                let found = self.find_row(name).map_err(place)?;
                if given[found].replace((number, Vec::new())).is_some() {
                    let name = self.rows[found].0;
                    return Err(place(BadInput::new(format!("row `{name}` is given twice"))));
                }
                row = Some(found);
            }
            let unnamed = || place(BadInput::new("a row begins with its name and a colon"));
            let (_, row) = row.and_then(|row| given[row].as_mut()).ok_or_else(unnamed)?;
            for value in fields(values) {
                row.push(Options::parse_number(value, -Self::LIMIT..=Self::LIMIT).map_err(place)?);
            }
        }
        let mut start = 0;
        for (&(name, length), given) in self.rows.iter().zip(given) {
            if let Some((number, values)) = given {
                let count = values.len();
                if count != length {
                    let cause = format!("row `{name}` has {count} numbers, not {length}");
                    return Err(BadInput::new(cause).within(format!("line {number}")));
                }
                self.values[start..][..length].copy_from_slice(&values);
            }
            start += length;
        }
        Ok(self)
    }

    fn check_header(&self, line: &str) -> Result<(), BadInput> {
        Err(BadInput::new(match fields(line).collect::<Vec<_>>()[..] {
            [_, VERSION, game] if game.eq_ignore_ascii_case(self.game) => return Ok(()),
            [_, VERSION, game] => {
                format!("these weights are for {}, not for {}", BadInput::quote(game), self.game)
            }
            [_, version, _] => format!(
                "the weights are of version {}, and this Plyworks reads version {VERSION}",
                BadInput::quote(version)
            ),
            _ => format!("it does not begin with `{FORMAT} {VERSION} {}`", self.game),
        }))
    }

    fn find_row(&self, name: &str) -> Result<usize, BadInput> {
        let words = |name| fields(name).map(str::to_lowercase);
        self.names()
            .position(|other| words(other).eq(words(name)))
            .ok_or_else(|| BadInput::unknown("row", name.trim(), self.names()))
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"`".contains(c))
        .filter(|field| !field.is_empty())
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{FORMAT} {VERSION} {}", self.game)?;
        for (name, row) in self.rows() {
            write!(f, "{name}:")?;
            if row.len() <= LINE_LENGTH {
                row.iter().try_for_each(|value| write!(f, " {value}"))?;
            } else {
                for line in row.chunks(LINE_LENGTH) {
                    writeln!(f)?;
                    line.iter().try_for_each(|value| write!(f, " {value:4}"))?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
