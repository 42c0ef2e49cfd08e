//! The error for text that cannot be used.

use std::fmt::Display;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// Quoted text is cut after this many characters, so that a stray file cannot flood the screen.
const MAX_QUOTED: usize = 60;

/// What is wrong with some text that a user gave: where, why, and how to mend it.
///
/// ```
/// # use plyworks_core::BadInput;
/// let error = BadInput::unknown("player", "mtcs", ["mcts", "pvs"]).within("line 3");
/// assert_eq!(error.to_string(), "line 3: unknown player `mtcs`; did you mean `mcts`? The choices are mcts, pvs");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(String);

impl BadInput {
    /// An error with this cause.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// The error for a move, or a request for one, after the end of the game.
    pub fn game_over() -> Self {
        Self::new("the game is already over")
    }

    /// The error for a `name` that is not among the `known` ones of its `kind`.
    pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let quoted = Self::quote(name);
        let name: String = name.chars().take(MAX_QUOTED).flat_map(char::to_lowercase).collect();
        let likeness = |other: &str| {
            let other = other.to_lowercase();
            strsim::jaro_winkler(&name, &other)
                .max(strsim::normalized_damerau_levenshtein(&name, &other))
        };
        let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Self(match nearest {
            None => format!("unknown {kind} {quoted}; there are none to choose from"),
            Some(near) if likeness(near) >= 0.7 => {
                format!(
                    "unknown {kind} {quoted}; did you mean `{near}`? The choices are {}",
                    known.join(", ")
                )
            }
            Some(_) => format!("unknown {kind} {quoted}; the choices are {}", known.join(", ")),
        })
    }

    /// The same error, with the place where it arose in front.
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    /// A user's text made fit for a message: in backticks, shortened, and without control characters.
    pub fn quote(text: &str) -> String {
        let safe =
            |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
        let shown: String = text.chars().take(MAX_QUOTED).map(safe).collect();
        format!("`{shown}{}`", if text.chars().nth(MAX_QUOTED).is_some() { "…" } else { "" })
    }
}
