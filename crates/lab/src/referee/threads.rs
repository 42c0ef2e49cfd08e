//! Numbered games, shared among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks::machine::in_parallel;

use crate::Error;

/// Runs `work` on each thread, with the numbers that no other has taken. An error ends them for all.
pub(crate) fn share_among_threads(
    numbers: Range<u64>,
    threads: usize,
    work: impl Fn(&mut dyn Iterator<Item = u64>) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let next = AtomicU64::new(numbers.start);
    let take = |number: u64| (number < numbers.end).then(|| number + 1);
    let mut results: Vec<_> = (0..threads.max(1)).map(|_| Ok(())).collect();
    in_parallel(&mut results, |_, result| {
        *result = work(&mut std::iter::from_fn(|| next.fetch_update(Relaxed, Relaxed, take).ok()))
            .inspect_err(|_| next.store(numbers.end, Relaxed));
    });
    results.into_iter().collect()
}
