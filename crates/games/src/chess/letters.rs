//! The letters by which languages name the pieces.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use cozy_chess::Piece;
use plyworks_core::BadInput;

/// The king comes first, since in Russian its name begins with the knight's.
const PIECES: [(Piece, char); 5] = [
    (Piece::King, '♔'),
    (Piece::Queen, '♕'),
    (Piece::Rook, '♖'),
    (Piece::Bishop, '♗'),
    (Piece::Knight, '♘'),
];

/// Each language's letters for [`PIECES`], with `/` between the ways to type one.
const LANGUAGES: [(&str, &str); 17] = [
    ("english", "K Q R B N"),
    ("german", "K D T L S"),
    ("dutch", "K D T L P"),
    ("french", "R D T F C"),
    ("spanish", "R D T A C"),
    ("italian", "R D T A C"),
    ("portuguese", "R D T B C"),
    ("swedish", "K D T L S"),
    ("danish", "K D T L S"),
    ("norwegian", "K D T L S"),
    ("polish", "K H W G S"),
    ("czech", "K D V S J"),
    ("hungarian", "K V B F H"),
    ("romanian", "R D T N C"),
    ("finnish", "K D T L R"),
    ("turkish", "Ş V K F A"),
    ("russian", "Кр/Kp/Кp Ф Л С/C К/K"),
];

/// The language whose letters name the pieces in a file. It parses from its English name, and the
/// default is English. Figurines are read in every language.
///
/// ```
/// use plyworks_games::chess::pgn;
///
/// let lines = ["1. e4 e5 2. Re2 Cf6 *"].map(|line| Ok(line.into()));
/// let mut games = pgn::Reader::new(lines.into_iter()).letters("french".parse()?);
/// assert_eq!(games.next().expect("there is a game")?.steps[2].mv, "e1e2");
/// # Ok::<(), plyworks_core::BadInput>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Letters(usize);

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
        let mut text = match text.chars().next() {
            _ if is_coordinates || text.contains('-') && text.starts_with(char::is_lowercase) => {
                text.into()
            }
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

impl FromStr for Letters {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let place = LANGUAGES.iter().position(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let unknown = || BadInput::unknown("language", text, LANGUAGES.map(|(name, _)| name));
        place.map(Self).ok_or_else(unknown)
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(LANGUAGES[self.0].0)
    }
}
