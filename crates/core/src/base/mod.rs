//! The small tools that every other part uses.

#[cfg(feature = "std")]
pub(crate) mod error;
pub(crate) mod exp;
pub(crate) mod hash;
pub(crate) mod rng;
#[cfg(feature = "alloc")]
pub(crate) mod sort;
