//! Files of games, in any format that we read.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use plyworks::BadInput;
use plyworks::archive::{Format, Letters, Reader, Stored};

use crate::files::{self, Lines, Part, Parts, at_line};

const MAX_LINE_BYTES: usize = 32 << 20;

type NumberedLine = (usize, Result<String, BadInput>);

/// The format that a file's first lines show, or else its name, and all the lines again.
pub(crate) fn sniff(
    path: &Path,
    mut lines: Lines,
) -> (Option<Format>, impl Iterator<Item = NumberedLine> + Send + use<>) {
    let (mut format, mut first) = (None, Vec::new());
    while format.is_none()
        && first.len() < Format::LINES_SNIFFED
        && let Some(line) = lines.next()
    {
        format = Format::of_lines(line.1.as_deref());
        first.push(line);
    }
    let by_name = Some(Format::of_name(path)).filter(|&format| format != Format::Records);
    (format.or(by_name), first.into_iter().chain(lines))
}

/// The games of a file, read as a stream. A bad one is an error that names its file and line.
pub struct Games {
    /// The file that is being read, which may be one in a zip.
    path: Arc<Path>,
    reader: Option<Reader>,
    later: Parts,
    letters: Letters,
}

impl Games {
    /// Opens a file, or standard input for `-`. What it holds tells its format; bare moves are PGN.
    pub fn open(path: &Path) -> Result<Self, BadInput> {
        Self::open_counting(path, Arc::default())
    }

    pub(crate) fn open_counting(path: &Path, bytes_read: Arc<AtomicU64>) -> Result<Self, BadInput> {
        let later = files::parts(path, bytes_read)?;
        Ok(Self { path: path.into(), reader: None, later, letters: Letters::default() })
    }

    /// Reads PGN whose pieces have the letters of another language than English.
    #[must_use]
    pub fn letters(self, letters: Letters) -> Self {
        Self { reader: self.reader.map(|reader| reader.letters(letters)), letters, ..self }
    }

    pub(crate) fn of_part(part: Part, format: Format) -> Self {
        Self::new(&part.path.clone(), part.lines(MAX_LINE_BYTES), format)
    }

    pub(crate) fn new(
        path: &Path,
        lines: impl Iterator<Item = NumberedLine> + Send + 'static,
        format: Format,
    ) -> Self {
        let reader = Some(Reader::new(lines.map(|(_, text)| text), format));
        let later = Box::new(std::iter::empty());
        Self { path: path.into(), reader, later, letters: Letters::default() }
    }

    fn begin(&mut self, part: Part) {
        self.path = part.path.as_path().into();
        let (format, lines) = sniff(&self.path, part.lines(MAX_LINE_BYTES));
        let format = format.unwrap_or(Format::Pgn);
        self.reader = Some(Reader::new(lines.map(|(_, text)| text), format).letters(self.letters));
    }

    /// The file of the last game given.
    pub(crate) fn path(&self) -> &Arc<Path> {
        &self.path
    }

    /// An error of the game that begins on `line`, with that place in front.
    pub fn blame(&self, line: usize, error: BadInput) -> BadInput {
        at_line(&self.path, line, error)
    }

    /// If the file ended in the middle of the last game given, the line on which that began.
    pub fn cut_at(&self) -> Option<usize> {
        self.reader.as_ref()?.cut_at()
    }
}

impl Iterator for Games {
    type Item = Result<Stored, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(game) = self.reader.as_mut().and_then(Reader::next) {
                let in_file = |error| BadInput::new(format!("{}, {error}", self.path.display()));
                return Some(game.map_err(in_file));
            }
            match self.later.next()? {
                Ok(part) => self.begin(part),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
