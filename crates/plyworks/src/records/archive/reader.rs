//! Reading games from lines of text.

use std::iter::Peekable;
use std::sync::{Arc, OnceLock};

use super::{Format, Letters, Lines, Stored, convert};
#[cfg(feature = "blokus")]
use crate::games::blokus::sgf;
#[cfg(feature = "chess")]
use crate::games::chess::pgn;
use crate::{BadInput, Record, Transcript};

type Line = Result<String, BadInput>;
type Stream<T> = Box<dyn Iterator<Item = T> + Send>;

/// The games in some lines, read as a stream. A bad one is an error that names its line.
pub struct Reader {
    source: Source,
    cut_at: Option<usize>,
    /// If the very last line could not be read: why. That may hide any number of games.
    failure: Arc<OnceLock<BadInput>>,
    is_failure_named: bool,
}

#[allow(clippy::large_enum_variant, reason = "there is one for a whole file")]
enum Source {
    Records(Peekable<Stream<(Line, usize)>>),
    #[cfg(feature = "chess")]
    Pgn(pgn::Reader<Stream<Line>>),
    #[cfg(feature = "blokus")]
    Sgf(sgf::Reader<Stream<Line>>),
    /// Games with their first lines, in a format to which nothing is appended.
    #[allow(dead_code, reason = "the features of its games may be off")]
    Whole(Stream<(usize, Result<Transcript, BadInput>)>),
}

impl Reader {
    /// Reads lines, which have no line endings. One that could not be read spoils only its game.
    pub fn new(lines: impl Iterator<Item = Line> + Send + 'static, format: Format) -> Self {
        let failure = Arc::new(OnceLock::new());
        let (failed, mut lines) = (failure.clone(), lines.zip(1_usize..).peekable());
        let lines = std::iter::from_fn(move || {
            let (line, number) = lines.next()?;
            if let Err(error) = &line
                && lines.peek().is_none()
            {
                _ = failed.set(error.clone().within(format!("line {number}")));
            }
            Some(line.and_then(|line| refuse_other_format(line, format)))
        });
        let source = match format {
            #[cfg(feature = "chess")]
            Format::Pgn => Source::Pgn(pgn::Reader::new(Box::new(lines))),
            #[cfg(feature = "blokus")]
            Format::Sgf => Source::Sgf(sgf::Reader::new(Box::new(lines))),
            #[cfg(feature = "backgammon")]
            Format::Mat => Source::Whole(Box::new(crate::games::backgammon::mat::read(lines))),
            #[cfg(feature = "hearts")]
            Format::Pbn => Source::Whole(Box::new(crate::games::hearts::pbn::read(lines))),
            Format::Records => {
                let apart = filled(lines).flat_map(|(line, number)| {
                    let records = line.map_or_else(|error| vec![Err(error)], split_records);
                    records.into_iter().map(move |record| (record, number))
                });
                Source::Records((Box::new(apart) as Stream<_>).peekable())
            }
            #[allow(unreachable_patterns, reason = "a game's feature may be off")]
            _ => {
                let refusal =
                    filled(lines).take(1).map(move |(_, at)| (Err(format.left_out()), at));
                Source::Records((Box::new(refusal) as Stream<_>).peekable())
            }
        };
        Self { source, cut_at: None, failure, is_failure_named: false }
    }

    /// Reads PGN whose pieces have the letters of another language than English.
    #[must_use]
    pub fn letters(self, letters: Letters) -> Self {
        match (self.source, letters) {
            #[cfg(feature = "chess")]
            (Source::Pgn(reader), letters) => {
                Self { source: Source::Pgn(reader.letters(letters)), ..self }
            }
            (source, _) => Self { source, ..self },
        }
    }

    /// Reads a text in the format that it shows; bare moves are PGN.
    pub fn of_text(text: &str) -> Self {
        let lines: Vec<_> = Lines::new(text.as_bytes(), text.len()).collect();
        let format = Format::of_lines(lines.iter().flatten().map(String::as_str));
        Self::new(lines.into_iter(), format.unwrap_or(Format::Pgn))
    }

    /// If the lines ended in the middle of the last game given, the line on which that began.
    pub fn cut_at(&self) -> Option<usize> {
        self.cut_at.filter(|_| self.failure.get().is_none())
    }

    fn read(&mut self) -> Option<Result<Stored, BadInput>> {
        let (game, line, is_cut) = match &mut self.source {
            Source::Records(lines) => {
                let (text, line) = lines.next()?;
                let is_cut = lines.peek().is_none() && text.as_deref().is_ok_and(is_cut_short);
                let game = text.and_then(|text| read_record(line, &text));
                (game.map_err(|error| error.within(format!("line {line}"))), line, is_cut)
            }
            Source::Whole(games) => {
                let (line, game) = games.next()?;
                (game.map(|game| Stored::of_transcript(line, game)), line, false)
            }
            #[cfg(feature = "chess")]
            Source::Pgn(reader) => {
                let (game, line) = (reader.next()?, reader.first_line());
                (game.map(|game| Stored::of_transcript(line, game)), line, reader.is_cut_short())
            }
            #[cfg(feature = "blokus")]
            Source::Sgf(reader) => {
                let (game, line) = (reader.next()?, reader.first_line());
                (game.map(|game| Stored::of_transcript(line, game)), line, reader.is_cut_short())
            }
        };
        self.cut_at = is_cut.then_some(line);
        Some(game)
    }
}

impl Iterator for Reader {
    type Item = Result<Stored, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        // An earlier fault in the last game may stand in its place.
        let failure =
            |reader: &Self| reader.failure.get().filter(|_| !reader.is_failure_named).cloned();
        let game = self.read().or_else(|| failure(self).map(Err))?;
        self.is_failure_named |=
            game.as_ref().is_err_and(|error| Some(error) == self.failure.get());
        Some(game)
    }
}

/// The lines that are not blank, each with its number.
fn filled(lines: impl Iterator<Item = Line>) -> impl Iterator<Item = (Line, usize)> {
    lines.zip(1..).filter(|(line, _)| !line.as_ref().is_ok_and(|text| text.trim().is_empty()))
}

/// The readers of PGN and SGF pass over other text, but must not over games that were joined to theirs.
fn refuse_other_format(line: String, format: Format) -> Line {
    let other = match line.as_bytes().first() {
        Some(b'{') if line.starts_with(Record::PREFIX) => Format::Records,
        Some(b'[') if format == Format::Pbn => format,
        Some(b'[') if line.starts_with("[Event \"") && line.ends_with("\"]") => Format::Pgn,
        // A tag of `.mat` may hold any text.
        Some(b';') if line.starts_with("; [") => format,
        Some(b'(' | b';') if line.contains(";GM[Blokus") => Format::Sgf,
        _ => format,
    };
    if other == format {
        return Ok(line);
    }
    let [other, own] = [other, format].map(Format::extension);
    Err(BadInput::new(format!(
        "a game as .{other} begins among games as .{own}; give it a file of its own"
    )))
}

/// A record that was cut short has no line ending, so the first of a joined file follows on its line.
fn split_records(mut line: String) -> Vec<Line> {
    let starts: Vec<_> = line.match_indices(Record::PREFIX).map(|(at, _)| at).collect();
    let later = starts.into_iter().skip(1).rev();
    let mut records: Vec<_> = later.map(|start| Ok(line.split_off(start))).collect();
    records.push(Ok(line));
    records.reverse();
    records
}

fn read_record(line: usize, text: &str) -> Result<Stored, BadInput> {
    let record = Record::from_json(text);
    // Nearly all are plain records, which are then parsed only once.
    let may_be_more = record.is_err() || text.contains(r#""notes""#);
    match may_be_more.then(|| convert::read_whole_record(text)).flatten() {
        Some(game) => Ok(Stored::of_transcript(line, game?)),
        None => Ok(Stored::of_record(line, record?)),
    }
}

fn is_cut_short(line: &str) -> bool {
    let begun = line.starts_with(Record::PREFIX) || Record::PREFIX.starts_with(line);
    begun && serde_json::from_str::<serde_json::Value>(line).is_err_and(|error| error.is_eof())
}
