//! What a game's tags say: who played, who won, and from where.

use plyworks_core::{BadInput, Notation, Transcript};

use super::lexer::{Lexeme, Token};
use super::{at, words};
use crate::chess::{Chess, Epd, fen};

/// Names of chess by its usual rules, in small letters and without the word `chess`. The numbers
/// are those of the chess servers' set-ups.
const STANDARD: &str = "standard normal classical classic orthodox regular none fromposition \
    position setup custom thematic odds handicap shuffle 324 rapid blitz bullet lightning untimed \
    wild2 wild3 wild4 wild5 wild8 wild8a";
/// Parts of the names of Chess960.
const CHESS960: &str = "960 fischer frc freestyle 9lx wildfr";
/// Parts of the names of other games, some of which are played from Chess960's starts.
const OTHERS: &str = "atomic house anti suicide giveaway losers check hill horde racing duck capa";

#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Unstated,
    Standard,
    Chess960,
}

pub(super) struct Header {
    /// The game without its start and its moves.
    pub(super) transcript: Transcript,
    pub(super) start: Chess,
    /// The start as one of Chess960, if nothing but the moves can show that it is.
    pub(super) as_chess960: Option<Chess>,
}

impl Header {
    pub(super) fn read(lexemes: impl Iterator<Item = Lexeme>) -> Result<Self, BadInput> {
        let mut transcript = Transcript::new(Chess::NAME);
        let (mut position, mut variant) = (None, Variant::Unstated);
        for Lexeme { token, line, .. } in lexemes {
            match token {
                Token::Tag(name, value) => match &*name.to_lowercase() {
                    "white" | "black" if value == "?" => {}
                    "white" => transcript.players[0] = value,
                    "black" => transcript.players[1] = value,
                    "result" => transcript.result = words::tagged_result(&value).map(Into::into),
                    "fen" if matches!(value.trim(), "" | "?") => {}
                    "fen" => position = Some((line, value)),
                    "setup" => {}
                    other => {
                        if other == "variant" && variant != Variant::Chess960 {
                            variant = Variant::named(&value).map_err(at(line))?;
                        }
                        transcript.tags.push((name, value));
                    }
                },
                Token::Comment(text) if !text.is_empty() => transcript.comments.push(text),
                _ => {}
            }
        }
        let (start, as_chess960) = match position {
            Some((line, text)) => {
                starts(&text, variant).map_err(|error| at(line)(error.within("the FEN tag")))?
            }
            None => (Chess::new(Default::default(), variant == Variant::Chess960), None),
        };
        Ok(Self { transcript, start, as_chess960 })
    }
}

/// Rights that standard chess cannot have are more often stale than Chess960's.
fn starts(text: &str, variant: Variant) -> Result<(Chess, Option<Chess>), BadInput> {
    let start = Epd::with_usable_rights(text, variant == Variant::Chess960)?.position().clone();
    let as_chess960 = fen::read(text, false).ok().filter(Chess::is_chess960);
    Ok(match as_chess960.filter(|_| !start.is_chess960()) {
        Some(start) if variant == Variant::Unstated && has_a_starts_rights(&start) => (start, None),
        as_chess960 => (start, as_chess960),
    })
}

/// Whether both sides may castle both ways, with rooks on the same files.
fn has_a_starts_rights(game: &Chess) -> bool {
    let [white, black] = cozy_chess::Color::ALL
        .map(|side| (game.board.king(side).file(), game.board.castle_rights(side)));
    white == black && white.1.short.and(white.1.long).is_some()
}

impl Variant {
    fn named(variant: &str) -> Result<Self, BadInput> {
        let name: String = variant.to_lowercase().matches(char::is_alphanumeric).collect();
        let has_any = |parts: &str| parts.split(' ').any(|part| name.contains(part));
        let bare = name.replace("chess", "").replace("game", "");
        let is_standard = bare.is_empty() || STANDARD.split(' ').any(|standard| standard == bare);
        if name.is_empty() {
            Ok(Self::Unstated)
        } else if is_standard || name.contains("odds") {
            Ok(if has_any(CHESS960) { Self::Chess960 } else { Self::Standard })
        } else if has_any(CHESS960) && !has_any(OTHERS) {
            Ok(Self::Chess960)
        } else {
            let quoted = BadInput::quote(variant);
            Err(BadInput::new(format!("the variant {quoted} is neither chess nor Chess960")))
        }
    }
}
