//! How a command fails.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use plyworks::{BadInput, ThinkError};
use plyworks_lab::Error;
use plyworks_lab::files::Draft;

pub(crate) enum Failure {
    /// The user can mend it.
    Input(BadInput),
    Other(String),
    /// Whoever reads our output has seen enough.
    PipeClosed,
}

impl Failure {
    pub(crate) fn input(cause: impl Display) -> Self {
        Self::Input(BadInput::new(cause))
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Input(error) => (error.to_string(), 2),
            Self::Other(message) => (message, 1),
            Self::PipeClosed => return ExitCode::SUCCESS,
        };
        complain(format_args!("error: {message}"));
        ExitCode::from(status)
    }
}

/// Bad items in a file, which are named as they are met and do not stop the rest.
#[derive(Default)]
pub(crate) struct Skipped {
    named: usize,
    /// For each cause that is named only once, at the end: how many items it cost.
    alike: BTreeMap<String, usize>,
}

impl Skipped {
    pub(crate) fn note<T>(&mut self, item: Result<T, BadInput>) -> Option<T> {
        item.inspect_err(|error| {
            complain(format_args!("error: {error}"));
            self.named += 1;
        })
        .ok()
    }

    /// Counts an item that has no fault of its own, such as a game that a format cannot hold.
    pub(crate) fn note_alike(&mut self, cause: &BadInput) {
        *self.alike.entry(cause.to_string()).or_default() += 1;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.named == 0 && self.alike.is_empty()
    }

    /// Commits games that were copied without these. Such a copy replaces no file, and none is empty.
    pub(crate) fn commit(&self, draft: Draft, copied: u64) -> Result<(), Failure> {
        match self.is_empty() {
            false if copied == 0 => {}
            false if draft.replaces() => complain("note: the output is left as it was"),
            _ => draft.commit()?,
        }
        Ok(())
    }

    /// Fails if there were any.
    pub(crate) fn finish(self, noun: &str) -> Result<(), Failure> {
        let left_out = |count, noun: &str| match count {
            1 => format!("1 {noun} was left out"),
            _ => format!("{count} {noun}s were left out"),
        };
        let alike = |(cause, count)| format!("{cause}, so {}", left_out(count, noun));
        let mut losses: Vec<_> = self.alike.into_iter().map(alike).collect();
        losses.extend((self.named > 0).then(|| left_out(self.named, &format!("bad {noun}"))));
        if losses.is_empty() { Ok(()) } else { Err(Failure::input(losses.join("; "))) }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

impl From<BadInput> for Failure {
    fn from(error: BadInput) -> Self {
        Self::Input(error)
    }
}

impl From<ThinkError> for Failure {
    fn from(error: ThinkError) -> Self {
        match error {
            ThinkError::GameOver => Self::input(format!("{error}, so there is no move to choose")),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(error) => Self::Input(error),
            Error::Write { cause, .. } if cause.kind() == ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Other(error.to_string()),
        }
    }
}
