//! Files of games, in any format that we read: our own records, PGN and SGF.

mod convert;

use std::iter::Peekable;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use plyworks::games::blokus::sgf;
use plyworks::games::chess::pgn;
use plyworks::games::inverse;
use plyworks::{AnyGame, BadInput, Record, Registry, Transcript};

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
    /// Pentobi's Smart Game Format, for Blokus.
    Sgf,
}

impl Format {
    /// The format that a file's name asks for: `.pgn`, `.blksgf` or `.sgf`, and otherwise records.
    pub fn of_name(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("pgn") => Self::Pgn,
            Some("blksgf" | "sgf") => Self::Sgf,
            _ => Self::Records,
        }
    }

    /// The format that a file's first lines show, if they show one, and all the lines again.
    pub(crate) fn sniff(
        mut lines: Lines,
    ) -> (Option<Self>, impl Iterator<Item = NumberedLine> + Send) {
        let of_line = |line: &str| match line.trim_start().split_at_checked(1)? {
            ("{", rest) if rest.trim_start().starts_with('"') => Some(Self::Records),
            ("[", rest) if rest.contains(['"', '“']) => Some(Self::Pgn),
            ("(" | ";", _) if line.to_ascii_uppercase().contains("GM[") => Some(Self::Sgf),
            ("(", rest) if rest.trim_start().starts_with(';') => Some(Self::Sgf),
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
    /// PGN holds inverse chess as the chess that it implies.
    pub fn write(self, record: &Record) -> Result<String, BadInput> {
        match self {
            Self::Records => Ok(record.to_json() + "\n"),
            _ => self.write_transcript(&convert::transcript(record)),
        }
    }

    /// The same for a game with its tags, comments and variations, which records cannot hold.
    pub fn write_transcript(self, transcript: &Transcript) -> Result<String, BadInput> {
        match self {
            Self::Records => Err(BadInput::new(
                "records hold no comments; use .pgn for chess, or .blksgf for blokus",
            )),
            Self::Pgn if convert::is_inverse(&transcript.game) => {
                pgn::write(&inverse::forward(transcript)?)
            }
            Self::Pgn => pgn::write(transcript),
            Self::Sgf => sgf::write(transcript),
        }
    }

    /// The format that holds a game with comments and variations, if it has one.
    pub fn of_game(name: &str) -> Option<Self> {
        [("chess", Self::Pgn), ("blokus", Self::Sgf)]
            .into_iter()
            .find(|(game, _)| *game == name)
            .map(|(_, format)| format)
    }

    /// How each game that a match writes begins.
    pub(crate) fn match_prefix(self) -> String {
        match self {
            Self::Records => String::new(),
            Self::Pgn => format!("[Event \"{}\"]", convert::MATCH_EVENT),
            Self::Sgf => "(\n;GM[Blokus Duo]CA[UTF-8]".into(),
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
    pub(crate) fn of_record(line: usize, record: Record) -> Self {
        Self { line, content: Content::Record(record) }
    }

    pub(crate) fn of_transcript(line: usize, transcript: Transcript) -> Self {
        Self { line, content: Content::Transcript(transcript) }
    }

    /// The game as it was played, and its record if that is all there is to it.
    pub(crate) fn into_parts(self) -> (Transcript, Option<Record>) {
        let record = match self.content {
            Content::Record(record) => record,
            Content::Transcript(transcript) => match convert::inverse_record(&transcript) {
                Some(record) => record,
                None => return (transcript, None),
            },
        };
        (convert::transcript(&record), Some(record))
    }

    /// The game as it stands in a file of some format. It fails if the format cannot hold it.
    pub fn write(self, format: Format) -> Result<String, BadInput> {
        if format != Format::Records {
            return format.write_transcript(&self.into_transcript());
        }
        let unfit = || BadInput::new("records hold only finished games of legal moves");
        format.write(&self.into_record().ok_or_else(unfit)?)
    }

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
    Sgf(sgf::Reader<Stream<Result<String, BadInput>>>),
}

impl Games {
    /// Opens a file, or standard input for `-`. What it holds tells its format; bare moves are PGN.
    pub fn open(path: &Path) -> Result<Self, BadInput> {
        Self::open_counting(path, Arc::default())
    }

    pub(crate) fn open_counting(path: &Path, bytes_read: Arc<AtomicU64>) -> Result<Self, BadInput> {
        let (format, lines) =
            Format::sniff(Lines::open_counting(path, MAX_LINE_BYTES, bytes_read)?);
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
        let source = match format {
            Format::Pgn => Source::Pgn(pgn::Reader::new(Box::new(lines.map(|(_, text)| text)))),
            Format::Sgf => Source::Sgf(sgf::Reader::new(Box::new(lines.map(|(_, text)| text)))),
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
        let (game, line, is_cut) = match &mut self.source {
            Source::Records(lines) => {
                let (line, text) = lines.next()?;
                let is_cut = lines.peek().is_none() && text.as_deref().is_ok_and(is_cut_short);
                let record = text.and_then(|text| Record::from_json(&text));
                (
                    record
                        .map(Content::Record)
                        .map_err(|error| error.within(format!("line {line}"))),
                    line,
                    is_cut,
                )
            }
            Source::Pgn(reader) => (
                reader.next()?.map(Content::Transcript),
                reader.first_line(),
                reader.is_cut_short(),
            ),
            Source::Sgf(reader) => (
                reader.next()?.map(Content::Transcript),
                reader.first_line(),
                reader.is_cut_short(),
            ),
        };
        self.cut_at = is_cut.then_some(line);
        let in_file = |error| BadInput::new(format!("{}, {error}", self.path.display()));
        Some(game.map(|content| Stored { line, content }).map_err(in_file))
    }
}

fn is_cut_short(line: &str) -> bool {
    let begun = line.starts_with(Record::PREFIX) || Record::PREFIX.starts_with(line);
    begun && serde_json::from_str::<serde_json::Value>(line).is_err_and(|error| error.is_eof())
}
