//! A network's inputs for a game that lists no facts: whatever its board shows.
//!
//! `keys` names what is on a board, and `survey` finds the keys that a game has, with its `symmetry`.
//! `reader` gives them to a [`Game`](crate::Game)'s evaluator. `estimator` serves any other rules, also
//! with facts that are `listed`.

mod estimator;
mod keys;
mod listed;
mod reader;
mod survey;
mod symmetry;

pub use self::estimator::LearnedRewards;
pub use self::reader::BoardReader;
pub use self::survey::named_places;
