//! Files of games, in any format that we read.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use plyworks::BadInput;
use plyworks::archive::{Format, Reader, Stored};

use crate::files::{Lines, at_line};

const MAX_LINE_BYTES: usize = 32 << 20;

type NumberedLine = (usize, Result<String, BadInput>);

/// The format that a file's first lines show, if they show one, and all the lines again.
pub(crate) fn sniff(
    mut lines: Lines,
) -> (Option<Format>, impl Iterator<Item = NumberedLine> + Send) {
    let (mut format, mut first) = (None, Vec::new());
    while format.is_none()
        && first.len() < Format::LINES_SNIFFED
        && let Some(line) = lines.next()
    {
        format = Format::of_lines(line.1.as_deref());
        first.push(line);
    }
    (format, first.into_iter().chain(lines))
}

/// The games of a file, read as a stream. A bad one is an error that names its file and line.
pub struct Games {
    path: PathBuf,
    reader: Reader,
}

impl Games {
    /// Opens a file, or standard input for `-`. What it holds tells its format; bare moves are PGN.
    pub fn open(path: &Path) -> Result<Self, BadInput> {
        Self::open_counting(path, Arc::default())
    }

    pub(crate) fn open_counting(path: &Path, bytes_read: Arc<AtomicU64>) -> Result<Self, BadInput> {
        let (format, lines) = sniff(Lines::open_counting(path, MAX_LINE_BYTES, bytes_read)?);
        let by_name = Some(Format::of_name(path)).filter(|&format| format != Format::Records);
        Ok(Self::new(path, lines, format.or(by_name).unwrap_or(Format::Pgn)))
    }

    pub(crate) fn of_file(path: &Path, file: std::fs::File, format: Format) -> Self {
        Self::new(path, Lines::new(file, MAX_LINE_BYTES), format)
    }

    pub(crate) fn new(
        path: &Path,
        lines: impl Iterator<Item = NumberedLine> + Send + 'static,
        format: Format,
    ) -> Self {
        Self { path: path.into(), reader: Reader::new(lines.map(|(_, text)| text), format) }
    }

    /// An error of the game that begins on `line`, with that place in front.
    pub fn blame(&self, line: usize, error: BadInput) -> BadInput {
        at_line(&self.path, line, error)
    }

    /// If the file ended in the middle of the last game given, the line on which that began.
    pub(crate) fn cut_at(&self) -> Option<usize> {
        self.reader.cut_at()
    }
}

impl Iterator for Games {
    type Item = Result<Stored, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        let in_file = |error| BadInput::new(format!("{}, {error}", self.path.display()));
        Some(self.reader.next()?.map_err(in_file))
    }
}
