//! How positions and moves are judged, apart from a game's rules.

pub(crate) mod evaluator;
pub(crate) mod pruning;
pub(crate) mod rollouts;
