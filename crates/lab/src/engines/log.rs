//! The record of what was said to and by outside engines.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::files::{Appender, Kind, Output, Outputs};
use crate::{Error, lock};

/// A file that gets every line of every engine's dialogue, with its time.
#[derive(Clone, Debug)]
pub struct Log {
    output: Output,
    /// It is opened for the first line, so that a command that fails before then leaves no file.
    file: Arc<Mutex<Option<Appender>>>,
    start: Instant,
}

impl Log {
    /// Adds to the log of this name, or makes it. A file of another kind is refused.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(Self::new(Outputs::new(false).open(path, Kind::Log)?))
    }

    /// The same for one of a command's outputs.
    pub fn new(output: Output) -> Self {
        Self { output, file: Arc::default(), start: Instant::now() }
    }

    /// Adds lines. A log that cannot be written must not end a match, so errors are dropped.
    pub(super) fn write<'a>(
        &self,
        engine: &str,
        mark: char,
        lines: impl IntoIterator<Item = &'a str>,
    ) {
        let prefix = format!("{:10.3} {engine} {mark} ", self.start.elapsed().as_secs_f64());
        let text: String = lines.into_iter().flat_map(|line| [&prefix, line, "\n"]).collect();
        let mut file = lock(&self.file);
        *file = file.take().or_else(|| self.output.appender().ok());
        let _ = file.as_mut().map(|file| file.add(&text));
    }
}
