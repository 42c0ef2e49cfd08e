//! Files of games, in any format that we read: our own records, and PGN.

mod convert;

use std::iter::Peekable;
use std::path::{Path, PathBuf};

use plyworks::games::chess::pgn;
use plyworks::{AnyGame, BadInput, Record, Registry, Transcript};

pub(crate) use self::convert::MATCH_EVENT;
use crate::files::{Lines, at_line};

const MAX_LINE_BYTES: usize = 32 << 20;
/// A file's format is told from this many lines at its start.
const LINES_SNIFFED: usize = 50;

type Stream<T> = Box<dyn Iterator<Item = T> + Send>;
type NumberedLine = (usize, Result<String, BadInput>);

/// A format in which games are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A [`Record`] on each line, for any game.
    Records,
    /// Portable Game Notation, for chess.
    Pgn,
}

impl Format {
    /// The format that a file's name asks for: PGN if it ends in `.pgn`.
    pub fn of_name(path: &Path) -> Self {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
            Self::Pgn
        } else {
            Self::Records
        }
    }

    /// The format that a file's first lines show, if they show one, and all the lines again.
    pub(crate) fn sniff(
        mut lines: Lines,
    ) -> (Option<Self>, impl Iterator<Item = NumberedLine> + Send) {
        let of_line = |line: &str| match line.trim_start().split_at_checked(1)? {
            ("{", rest) if rest.trim_start().starts_with('"') => Some(Self::Records),
            ("[", rest) if rest.contains(['"', '“']) => Some(Self::Pgn),
            _ => None,
        };
        let (mut format, mut first) = (None, Vec::new());
        while format.is_none()
            && first.len() < LINES_SNIFFED
            && let Some(line) = lines.next()
        {
            format = line.1.as_deref().ok().and_then(of_line);
            first.push(line);
        }
        (format, first.into_iter().chain(lines))
    }

    /// A game as it stands in a file, with its line ending. It fails if the format cannot hold it.
    pub fn write(self, record: &Record) -> Result<String, BadInput> {
        match self {
            Self::Records => Ok(record.to_json() + "\n"),
            Self::Pgn => pgn::write(&convert::transcript(record)),
        }
    }
}

/// A game from a file.
#[derive(Clone, Debug)]
pub struct Stored {
    /// The line on which it begins.
    pub line: usize,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Record(Record),
    Transcript(Transcript),
}

impl Stored {
    /// The game with its tags, comments and variations.
    pub fn into_transcript(self) -> Transcript {
        match self.content {
            Content::Record(record) => convert::transcript(&record),
            Content::Transcript(transcript) => transcript,
        }
    }

    /// The main line, with what the players reported; `None` if it is unfinished or has a null move.
    pub fn into_record(self) -> Option<Record> {
        match self.content {
            Content::Record(record) => Some(record),
            Content::Transcript(transcript) => convert::record(transcript),
        }
    }
}

/// A game of `registry` with a record's moves played.
pub fn replay(record: &Record, registry: &Registry) -> Result<Box<dyn AnyGame>, BadInput> {
    let mut game = registry.game(&record.game)?;
    record.start.iter().try_for_each(|start| game.set_position(start))?;
    for (mv, ply) in record.moves.iter().zip(1..) {
        game.replay(&mv.mv).map_err(|error| error.within(format!("ply {ply}")))?;
    }
    Ok(game)
}

/// The games of a file, read as a stream. A bad one is an error that names its file and line.
pub struct Games {
    path: PathBuf,
    source: Source,
    cut_at: Option<usize>,
}

enum Source {
    Records(Peekable<Stream<NumberedLine>>),
    Pgn(pgn::Reader<Stream<Result<String, BadInput>>>),
}

impl Games {
    /// Opens a file, or standard input for `-`. What it holds tells its format; bare moves are PGN.
    pub fn open(path: &Path) -> Result<Self, BadInput> {
        let (format, lines) = Format::sniff(Lines::open(path, MAX_LINE_BYTES)?);
        Ok(Self::new(path, lines, format.unwrap_or(Format::Pgn)))
    }

    pub(crate) fn of_file(path: &Path, file: std::fs::File, format: Format) -> Self {
        Self::new(path, Lines::new(file, MAX_LINE_BYTES), format)
    }

    pub(crate) fn new(
        path: &Path,
        lines: impl Iterator<Item = NumberedLine> + Send + 'static,
        format: Format,
    ) -> Self {
        let source = match format {
            Format::Pgn => Source::Pgn(pgn::Reader::new(Box::new(lines.map(|(_, text)| text)))),
            Format::Records => {
                let filled = lines
                    .filter(|(_, text)| !text.as_ref().is_ok_and(|text| text.trim().is_empty()));
                Source::Records((Box::new(filled) as Stream<_>).peekable())
            }
        };
        Self { path: path.into(), source, cut_at: None }
    }

    /// An error of the game that begins on `line`, with that place in front.
    pub fn blame(&self, line: usize, error: BadInput) -> BadInput {
        at_line(&self.path, line, error)
    }

    /// If the file ended in the middle of the last game given, the line on which that began.
    pub(crate) fn cut_at(&self) -> Option<usize> {
        self.cut_at
    }
}

impl Iterator for Games {
    type Item = Result<Stored, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match &mut self.source {
            Source::Records(lines) => {
                let (line, text) = lines.next()?;
                self.cut_at = (lines.peek().is_none() && text.as_deref().is_ok_and(is_cut_short))
                    .then_some(line);
                let record = text
                    .and_then(|text| Record::from_json(&text))
                    .map_err(|error| self.blame(line, error));
                record.map(|record| Stored { line, content: Content::Record(record) })
            }
            Source::Pgn(reader) => {
                let (game, line) = (reader.next()?, reader.first_line());
                self.cut_at = reader.is_cut_short().then_some(line);
                let game = game
                    .map_err(|error| BadInput::new(format!("{}, {error}", self.path.display())));
                game.map(|game| Stored { line, content: Content::Transcript(game) })
            }
        })
    }
}

fn is_cut_short(line: &str) -> bool {
    let begun = line.starts_with(Record::PREFIX) || Record::PREFIX.starts_with(line);
    begun && serde_json::from_str::<serde_json::Value>(line).is_err_and(|error| error.is_eof())
}
