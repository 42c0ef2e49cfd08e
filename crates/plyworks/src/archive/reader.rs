//! Reading games from lines of text.

use std::iter::Peekable;

use super::{Format, Stored, convert};
use crate::games::blokus::sgf;
use crate::games::chess::pgn;
use crate::{BadInput, Record};

type Line = Result<String, BadInput>;
type Stream<T> = Box<dyn Iterator<Item = T> + Send>;

/// The games in some lines, read as a stream. A bad one is an error that names its line.
pub struct Reader {
    source: Source,
    cut_at: Option<usize>,
}

enum Source {
    Records(Peekable<Stream<(Line, usize)>>),
    Pgn(pgn::Reader<Stream<Line>>),
    Sgf(sgf::Reader<Stream<Line>>),
}

impl Reader {
    /// Reads lines, which have no line endings. One that could not be read spoils only its game.
    pub fn new(lines: impl Iterator<Item = Line> + Send + 'static, format: Format) -> Self {
        let source = match format {
            Format::Pgn => Source::Pgn(pgn::Reader::new(Box::new(lines))),
            Format::Sgf => Source::Sgf(sgf::Reader::new(Box::new(lines))),
            Format::Records => {
                let is_blank = |line: &Line| line.as_ref().is_ok_and(|text| text.trim().is_empty());
                let filled = lines.zip(1_usize..).filter(move |(line, _)| !is_blank(line));
                Source::Records((Box::new(filled) as Stream<_>).peekable())
            }
        };
        Self { source, cut_at: None }
    }

    /// Reads a text in the format that it shows; bare moves are PGN.
    pub fn of_text(text: &str) -> Self {
        let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<_> = text.lines().map(|line| Ok(line.into())).collect();
        Self::new(lines.into_iter(), Format::of_lines(text.lines()).unwrap_or(Format::Pgn))
    }

    /// If the lines ended in the middle of the last game given, the line on which that began.
    #[doc(hidden)]
    pub fn cut_at(&self) -> Option<usize> {
        self.cut_at
    }
}

impl Iterator for Reader {
    type Item = Result<Stored, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        let (game, line, is_cut) = match &mut self.source {
            Source::Records(lines) => {
                let (text, line) = lines.next()?;
                let is_cut = lines.peek().is_none() && text.as_deref().is_ok_and(is_cut_short);
                let game = text.and_then(|text| read_record(line, &text));
                self.cut_at = is_cut.then_some(line);
                return Some(game.map_err(|error| error.within(format!("line {line}"))));
            }
            Source::Pgn(reader) => (reader.next()?, reader.first_line(), reader.is_cut_short()),
            Source::Sgf(reader) => (reader.next()?, reader.first_line(), reader.is_cut_short()),
        };
        self.cut_at = is_cut.then_some(line);
        Some(game.map(|transcript| Stored::of_transcript(line, transcript)))
    }
}

fn read_record(line: usize, text: &str) -> Result<Stored, BadInput> {
    Record::from_json(text).map(|record| Stored::of_record(line, record)).or_else(|error| {
        Ok(Stored::of_transcript(line, convert::unfinished_record(text).ok_or(error)??))
    })
}

fn is_cut_short(line: &str) -> bool {
    let begun = line.starts_with(Record::PREFIX) || Record::PREFIX.starts_with(line);
    begun && serde_json::from_str::<serde_json::Value>(line).is_err_and(|error| error.is_eof())
}
