//! Three games that need [`plyworks::Rules`]: one with dice, one with hidden cards, and one for a single seat.

pub mod oh_hell;
pub mod pegs;
pub mod pig;

use plyworks::{Registry, RulesKit};

/// The three games, with nothing but their rules and notation.
pub fn registry() -> Registry {
    Registry::default()
        .with(RulesKit::<pig::Pig>::new())
        .with(RulesKit::<oh_hell::OhHell>::new())
        .with(RulesKit::<pegs::Pegs>::new())
}
