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
}

impl Format {
    /// A format is told from this many lines at the start.
    pub const LINES_SNIFFED: usize = 50;

    /// The format that a file's name asks for: `.pgn`, `.blksgf` or `.sgf`, and otherwise records.
    /// The ending of a [`Packing`] may follow.
    pub fn of_name(path: &Path) -> Self {
        match Packing::of_name(path).1.extension().unwrap_or_default().to_ascii_lowercase().to_str()
        {
            Some("pgn") => Self::Pgn,
            Some("blksgf" | "sgf") => Self::Sgf,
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
        lines.into_iter().take(Self::LINES_SNIFFED).find_map(of_line)
    }

    /// How the name of a file in this format ends, after the dot.
    pub fn extension(self) -> &'static str {
        ["jsonl", "pgn", "blksgf"][self as usize]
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
            #[cfg(not(all(feature = "chess", feature = "blokus")))]
            _ => Err(self.left_out()),
        }
    }

    /// The error for a format whose game's Cargo feature is off.
    #[cfg(not(all(feature = "chess", feature = "blokus")))]
    pub(super) fn left_out(self) -> BadInput {
        let (end, game) = (self.extension(), if self == Self::Pgn { "chess" } else { "blokus" });
        BadInput::new(format!(
            "this program keeps games as records (.jsonl); it was built without {game}, which .{end} is for"
        ))
    }

    /// The format that other programs use for a game, if it has one.
    pub fn of_game(name: &str) -> Option<Self> {
        let formats = [("chess", Self::Pgn), ("blokus", Self::Sgf)];
        formats.into_iter().find(|(game, _)| *game == name).map(|(_, format)| format)
    }

    /// Whether it can hold any game of this spec.
    pub fn holds(self, game: &str) -> bool {
        let own = || Self::of_game(game.parse::<Spec>().ok()?.name());
        self == Self::Records
            || own() == Some(self)
            || (self == Self::Pgn && convert::is_inverse(game))
    }

    /// How each game that a match writes begins.
    pub fn match_prefix(self) -> String {
        match self {
            Self::Records => String::new(),
            Self::Pgn => format!("[Event \"{}\"]", convert::MATCH_EVENT),
            Self::Sgf => "(\n;GM[Blokus Duo]CA[UTF-8]".into(),
        }
    }
}
