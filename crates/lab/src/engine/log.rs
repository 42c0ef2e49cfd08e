//! The record of what was said to and by outside engines.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::Error;
use crate::files::check_writable;

/// A file that gets every line of every engine's dialogue, with its time.
#[derive(Clone, Debug)]
pub struct Log {
    file: Arc<Mutex<File>>,
    start: Instant,
}

impl Log {
    /// Opens a file to add to, or makes it.
    pub fn open(path: &Path) -> Result<Self, Error> {
        check_writable(path)?;
        let file =
            File::options().append(true).create(true).open(path).map_err(Error::writing(path))?;
        Ok(Self { file: Arc::new(Mutex::new(file)), start: Instant::now() })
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
        let _ = self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(text.as_bytes());
    }
}
