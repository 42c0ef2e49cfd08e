//! How positions and moves are judged, apart from a game's rules.

#[cfg(feature = "alloc")]
pub(crate) mod by_points;
pub(crate) mod estimator;
pub(crate) mod evaluator;
#[cfg(feature = "alloc")]
pub(crate) mod profile;
pub(crate) mod pruning;
pub(crate) mod rollouts;
