//! What fast searches need of the machine. All of the crate's `unsafe` code is in here.
//!
//! Our other crates share it. Only [`Cpu`] is part of the public API.

mod cpu;
#[cfg(feature = "std")]
pub(crate) mod lanes;
#[cfg(feature = "alloc")]
mod memory;
#[cfg(feature = "alloc")]
mod threads;

pub use cpu::Cpu;
#[cfg(feature = "std")]
pub(crate) use memory::installed_memory;
#[cfg(feature = "alloc")]
pub(crate) use memory::{prefetch, reserve_huge};
#[cfg(feature = "alloc")]
pub use {
    memory::{CacheLine, CacheLines},
    threads::in_parallel,
};
