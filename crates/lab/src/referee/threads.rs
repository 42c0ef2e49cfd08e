//! Numbered games, shared among threads.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks::machine::in_parallel;

use crate::Error;

/// Runs `work` on each thread, with the numbers that no other has taken. An error ends them for all.
pub(crate) fn share_among_threads(
    numbers: Range<u64>,
    threads: usize,
    work: impl Fn(&mut dyn Iterator<Item = u64>) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let (next, failure) = (AtomicU64::new(numbers.start), OnceLock::new());
    let take = |number: u64| (number < numbers.end).then(|| number + 1);
    in_parallel(&mut vec![(); threads.max(1)], |_, ()| {
        let mut own = std::iter::from_fn(|| next.fetch_update(Relaxed, Relaxed, take).ok());
        if let Err(error) = work(&mut own) {
            _ = failure.set(error);
            next.store(numbers.end, Relaxed);
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}
