//! A game that is only defined when the program runs.

use std::string::String;
use std::vec::Vec;

/// The names and the opening position of a game whose type does not say which game it is, such as
/// one that is written in Python.
#[derive(Clone, Debug)]
pub struct Definition<G> {
    /// The name that users type, of a-z, 0-9, `-` and `_`.
    pub name: &'static str,
    /// What the game is, in a line.
    pub about: &'static str,
    /// What the seats are called, as far as they have names.
    pub sides: Vec<&'static str>,
    /// An option that its spec must have, with the value. It tells apart the openings of one game.
    pub variant: Option<(&'static str, String)>,
    /// The opening position.
    pub opening: G,
}

impl<G> Definition<G> {
    /// The same with its opening position as another type.
    pub fn map<H>(self, change: impl FnOnce(G) -> H) -> Definition<H> {
        let Self { name, about, sides, variant, opening } = self;
        Definition { name, about, sides, variant, opening: change(opening) }
    }
}
