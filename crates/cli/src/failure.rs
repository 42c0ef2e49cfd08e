//! How a command fails.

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
pub(crate) struct Skipped(usize);

impl Skipped {
    pub(crate) fn note<T>(&mut self, item: Result<T, BadInput>) -> Option<T> {
        item.inspect_err(|error| {
            complain(format_args!("error: {error}"));
            self.0 += 1;
        })
        .ok()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Commits games that were copied without these. Such a copy replaces no file, and none is empty.
    pub(crate) fn commit(&self, draft: Draft, copied: u64) -> Result<(), Failure> {
        match self.0 {
            1.. if copied == 0 => {}
            1.. if draft.replaces() => complain("note: the output is left as it was"),
            _ => draft.commit()?,
        }
        Ok(())
    }

    /// Fails if there were any.
    pub(crate) fn finish(self, noun: &str) -> Result<(), Failure> {
        match self.0 {
            0 => Ok(()),
            1 => Err(Failure::input(format!("1 bad {noun} was left out"))),
            count => Err(Failure::input(format!("{count} bad {noun}s were left out"))),
        }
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
