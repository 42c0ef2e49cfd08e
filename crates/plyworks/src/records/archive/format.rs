//! The formats, and writing them.

use std::path::Path;

use super::{Packing, convert};
use crate::{BadInput, Record, Spec, Transcript};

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
    /// The match files of backgammon. They hold no variations.
    Mat,
    /// Portable Bridge Notation, for the deals of Hearts. It holds no comments or variations.
    Pbn,
}

impl Format {
    /// A format is told from this many lines at the start.
    pub const LINES_SNIFFED: usize = 50;

    /// The format that a file's name asks for: `.pgn`, `.blksgf`, `.sgf`, `.mat` or `.pbn`, and otherwise records.
    /// The ending of a [`Packing`] may follow.
    pub fn of_name(path: &Path) -> Self {
        match Packing::of_name(path).1.extension().unwrap_or_default().to_ascii_lowercase().to_str()
        {
            Some("pgn") => Self::Pgn,
            Some("blksgf" | "sgf") => Self::Sgf,
            Some("mat") => Self::Mat,
            Some("pbn") => Self::Pbn,
            _ => Self::Records,
        }
    }

    /// The format that a text's first lines show, if they show one.
    pub fn of_lines<'a>(lines: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let of_line = |line: &str| match line.trim_start().split_at_checked(1)? {
            ("{", rest) if rest.trim_start().starts_with('"') => Some(Self::Records),
            ("[", rest) if rest.contains(['"', '“']) => Some(Self::Pgn),
            ("(" | ";", _) if line.to_ascii_uppercase().contains("GM[") => Some(Self::Sgf),
            ("(", rest) if rest.trim_start().starts_with(';') => Some(Self::Sgf),
            _ => None,
        };
        let lines = Vec::from_iter(lines.into_iter().take(Self::LINES_SNIFFED));
        // Headings come first, as a tag's value may hold any text.
        let first =
            lines.iter().find_map(|line| Self::of_heading(line).or_else(|| of_line(line)))?;
        // PBN begins with the same tags as PGN.
        let is_pbn = |line: &&str| Self::of_heading(line) == Some(Self::Pbn);
        Some(if first == Self::Pgn && lines.iter().any(is_pbn) { Self::Pbn } else { first })
    }

    #[allow(unused_variables, reason = "it serves only games whose features are on")]
    fn of_heading(line: &str) -> Option<Self> {
        #[cfg(feature = "backgammon")]
        if crate::games::backgammon::mat::is_heading(line) {
            return Some(Self::Mat);
        }
        #[cfg(feature = "hearts")]
        if crate::games::hearts::pbn::is_heading(line) {
            return Some(Self::Pbn);
        }
        None
    }

    /// How the name of a file in this format ends, after the dot.
    pub fn extension(self) -> &'static str {
        ["jsonl", "pgn", "blksgf", "mat", "pbn"][self as usize]
    }

    /// A game as it stands in a file, with its line ending. It fails if the format cannot hold it.
    /// PGN holds inverse chess as the chess that it implies.
    pub fn write(self, record: &Record) -> Result<String, BadInput> {
        match self {
            Self::Records => Ok(record.to_json() + "\n"),
            _ => self.write_transcript(&convert::transcript(record)),
        }
    }

    /// The same for a game that may be unfinished, and may have variations.
    pub fn write_transcript(self, transcript: &Transcript) -> Result<String, BadInput> {
        match self {
            Self::Records => Ok(convert::whole_record(transcript.clone()) + "\n"),
            #[cfg(feature = "inverse")]
            Self::Pgn if convert::is_inverse(&transcript.game) => {
                self.write_transcript(&crate::games::inverse::forward(transcript)?)
            }
            #[cfg(feature = "chess")]
            Self::Pgn => crate::games::chess::pgn::write(transcript),
            #[cfg(feature = "blokus")]
            Self::Sgf => crate::games::blokus::sgf::write(transcript),
            #[cfg(feature = "backgammon")]
            Self::Mat => crate::games::backgammon::mat::write(transcript),
            #[cfg(feature = "hearts")]
            Self::Pbn => crate::games::hearts::pbn::write(transcript),
            #[allow(unreachable_patterns, reason = "a game's feature may be off")]
            _ => Err(self.left_out()),
        }
    }

    /// The error for a format whose game's Cargo feature is off.
    pub(super) fn left_out(self) -> BadInput {
        let (end, game) = (self.extension(), self.games()[0]);
        BadInput::new(format!(
            "this program keeps games as records (.jsonl); it was built without {game}, which .{end} is for"
        ))
    }

    /// The games that it is for; none for records, which are for any.
    fn games(self) -> &'static [&'static str] {
        match self {
            Self::Records => &[],
            Self::Pgn => &["chess", "inverse"],
            Self::Sgf => &["blokus", "blokus-classic"],
            Self::Mat => &["backgammon"],
            Self::Pbn => &["hearts"],
        }
    }

    /// The format that other programs use for a game, if it has one that holds all that a record does.
    pub fn of_game(name: &str) -> Option<Self> {
        let formats = [("chess", Self::Pgn), ("blokus", Self::Sgf)];
        formats.into_iter().find(|(game, _)| *game == name).map(|(_, format)| format)
    }

    /// Whether it can hold any game of this spec.
    pub fn holds(self, game: &str) -> bool {
        self == Self::Records
            || game.parse::<Spec>().is_ok_and(|it| self.games().contains(&it.name()))
    }

    /// How each game that a match writes begins; `None` if a match cannot be resumed from this format.
    pub fn match_prefix(self, game: &str) -> Option<String> {
        match self {
            Self::Records => Some(String::new()),
            Self::Pgn => Some(format!("[Event \"{}\"]", convert::MATCH_EVENT)),
            Self::Sgf => {
                let empty = self.write_transcript(&Transcript::new(game)).unwrap_or_default();
                Some(empty.split_inclusive("CA[UTF-8]").take(1).collect())
            }
            Self::Mat | Self::Pbn => None,
        }
    }
}
