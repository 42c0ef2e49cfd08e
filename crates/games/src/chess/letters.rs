//! Reading moves in other languages' letters.

use std::borrow::Cow;

use cozy_chess::Piece;
use plyworks_core::BadInput;

use crate::letters::{LANGUAGES, Letters};

/// The king comes first, since in Russian its name begins with the knight's.
const PIECES: [(Piece, char); 5] = [
    (Piece::King, '♔'),
    (Piece::Queen, '♕'),
    (Piece::Rook, '♖'),
    (Piece::Bishop, '♗'),
    (Piece::Knight, '♘'),
];

impl Letters {
    /// Every language, the most usual first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    /// The language's name in a sentence.
    pub(super) fn language(self) -> String {
        let (first, rest) = LANGUAGES[self.0].0.split_at(1);
        first.to_uppercase() + rest
    }

    /// The piece that a text begins with, its figurine, and the rest of the text.
    pub(super) fn strip_piece(self, text: &str) -> Option<(Piece, char, &str)> {
        LANGUAGES[self.0].1.split(' ').zip(PIECES).find_map(|(names, (piece, figurine))| {
            Some((piece, figurine, names.split('/').find_map(|name| text.strip_prefix(name))?))
        })
    }

    /// A move as the reader of English understands it: with figurines for another language's letters.
    pub(super) fn translate(self, text: &str) -> Result<Cow<'_, str>, BadInput> {
        let is_coordinates =
            matches!(text.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..]);
        if self == Self::default() || text.starts_with(['O', 'o', '0']) {
            return Ok(text.into());
        }
        let figurine = |text: &str| match self.strip_piece(text) {
            Some((_, figurine, rest)) => Ok(format!("{figurine}{rest}")),
            None => Err(BadInput::new(format!("it names no piece in {}", self.language()))),
        };
        let is_long = text.contains('-') && text.starts_with(char::is_lowercase);
        let mut text = match text.chars().next() {
            _ if is_coordinates || is_long => text.into(),
            Some('a'..='h') => format!("♙{text}"),
            Some(letter) if letter.is_alphabetic() => figurine(text)?,
            _ => text.into(),
        };
        let end = text.rfind(|c: char| c.is_ascii_digit()).unwrap_or(0);
        let promotion = text[end..].find(char::is_alphabetic).map(|at| end + at);
        // UCI's promotions are small English letters everywhere.
        let is_uci = |at: usize| is_coordinates && text[at..].starts_with(char::is_lowercase);
        if let Some(at) = promotion.filter(|&at| text[end..].starts_with(['1', '8']) && !is_uci(at))
        {
            text = format!("{}{}", &text[..at], figurine(&text[at..].to_uppercase())?);
        }
        Ok(text.into())
    }
}
