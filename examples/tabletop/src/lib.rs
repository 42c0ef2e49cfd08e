//! Games that are no plain grids: one with dice, one with hidden cards, one for a single seat, one
//! on hexagons and one on points with lines.

pub mod alquerque;
pub mod havannah;
pub mod oh_hell;
pub mod pegs;
pub mod pig;

use plyworks::{Kit, Registry, RulesKit};

/// All the games.
pub fn registry() -> Registry {
    Registry::default()
        .with(RulesKit::<pig::Pig>::new())
        .with(RulesKit::<oh_hell::OhHell>::new())
        .with(RulesKit::<pegs::Pegs>::new())
        .with(Kit::<havannah::Havannah>::new())
        .with(Kit::new().evaluator(alquerque::evaluate))
}
