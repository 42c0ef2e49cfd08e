//! The searches, with what they are asked and what they answer. Read `negamax` first.

#[cfg(feature = "alloc")]
pub(crate) mod budget;
#[cfg(feature = "alloc")]
pub(crate) mod expectimax;
#[cfg(feature = "alloc")]
pub(crate) mod greedy;
#[cfg(feature = "alloc")]
pub(crate) mod handicap;
#[cfg(feature = "alloc")]
pub(crate) mod limits;
#[cfg(feature = "alloc")]
pub(crate) mod mcts;
pub(crate) mod negamax;
#[cfg(feature = "alloc")]
pub(crate) mod plain;
#[cfg(feature = "alloc")]
pub(crate) mod player;
#[cfg(feature = "alloc")]
pub(crate) mod pvs;
#[cfg(feature = "alloc")]
pub(crate) mod random;
#[cfg(feature = "alloc")]
mod repetitions;
#[cfg(feature = "alloc")]
pub(crate) mod report;
pub(crate) mod score;
#[cfg(feature = "alloc")]
mod trail;
