//! What fast searches need of the machine. All of the crate's `unsafe` code is in here.

mod cpu;
#[cfg(feature = "alloc")]
mod memory;
#[cfg(feature = "std")]
pub(crate) mod simd;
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
