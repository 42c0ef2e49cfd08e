//! The forms of the game, as Pentobi's files and protocol name them.

use plyworks_core::{BadInput, Spec};

/// A form of Blokus.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// Its name in SGF's `GM` and in GTP's `set_game`.
    pub name: &'static str,
    /// Our spec for it.
    pub spec: &'static str,
    /// For each seat: the colour that is written for it, and then the others that are read.
    pub colours: &'static [&'static [&'static str]],
}

#[cfg(feature = "blokus-classic")]
const FOUR_COLOURS: &[&[&str]] =
    &[&["1", "BLUE"], &["2", "YELLOW"], &["3", "RED"], &["4", "GREEN"]];

impl Variant {
    /// Duo comes first. Blue and green are its colours in Pentobi's first files.
    pub const ALL: &[Self] = &[
        Self {
            name: "Blokus Duo",
            spec: "blokus",
            colours: &[&["B", "BLACK", "BLUE", "1"], &["W", "WHITE", "GREEN", "2"]],
        },
        #[cfg(feature = "blokus-classic")]
        Self { name: "Blokus", spec: "blokus-classic", colours: FOUR_COLOURS },
        #[cfg(feature = "blokus-classic")]
        Self { name: "Blokus Two-Player", spec: "blokus-classic:teams=on", colours: FOUR_COLOURS },
    ];

    /// The variant of this name, in any letter case.
    pub fn named(name: &str) -> Result<&'static Self, BadInput> {
        let name = Vec::from_iter(name.split_whitespace()).join(" ");
        Self::ALL.iter().find(|it| it.name.eq_ignore_ascii_case(&name)).ok_or_else(|| {
            let known = Vec::from_iter(Self::ALL.iter().map(|it| it.name)).join(", ");
            let quoted = BadInput::quote(&name);
            BadInput::new(format!(
                "this is a game of {quoted}, and only these are played here: {known}"
            ))
        })
    }

    /// The variant that a game's spec plays, if it is Blokus.
    pub fn of(spec: &Spec) -> Option<&'static Self> {
        let teams = spec.get("teams").map(plyworks_core::Options::parse_switch);
        let own =
            format!("{}{}", spec.name(), if teams == Some(Ok(true)) { ":teams=on" } else { "" });
        Self::ALL.iter().find(|it| it.spec == own)
    }

    /// The number of the seat that a colour names, in any letter case.
    pub fn seat(&self, colour: &str) -> Option<usize> {
        let names = |names: &&[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(colour.trim()));
        self.colours.iter().position(names)
    }

    /// The colour that is written for a seat.
    pub fn colour(&self, seat: usize) -> &'static str {
        self.colours[seat][0]
    }

    /// The colours that are written, as in `B or W`.
    pub fn choices(&self) -> String {
        Vec::from_iter(self.colours.iter().map(|names| names[0])).join(" or ")
    }
}
