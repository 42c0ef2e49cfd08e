//! The languages in which chess's pieces are named. Readers of files take one even without chess.

use std::fmt;
use std::str::FromStr;

use plyworks_core::BadInput;

/// Each language's letters for the king, queen, rook, bishop and knight, with `/` between
/// the ways to type one.
pub(crate) const LANGUAGES: [(&str, &str); 17] = [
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
pub struct Letters(pub(crate) usize);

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
