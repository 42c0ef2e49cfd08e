//! The searches. `negamax` is the one to read first.

pub(crate) mod negamax;

#[cfg(feature = "alloc")]
pub(crate) mod handicap;
#[cfg(feature = "alloc")]
pub(crate) mod mcts;
#[cfg(feature = "alloc")]
pub(crate) mod plain;
#[cfg(feature = "alloc")]
pub(crate) mod pvs;
#[cfg(feature = "alloc")]
pub(crate) mod random;
#[cfg(feature = "alloc")]
mod repetitions;
#[cfg(feature = "alloc")]
mod trail;
