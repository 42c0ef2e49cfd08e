//! Running a search on several threads, where there are threads.

/// Calls `work(index, worker)` for each worker at once, the first on the calling thread, and waits
/// for all. Where no thread can be started, as in a browser, only the first worker runs.
/// A worker's panic becomes the caller's.
#[cfg(feature = "std")]
pub fn in_parallel<W: Send>(workers: &mut [W], work: impl Fn(usize, &mut W) + Sync) {
    let Some((first, helpers)) = workers.split_first_mut() else { return };
    if helpers.is_empty() {
        return work(0, first);
    }
    std::thread::scope(|scope| {
        let work = &work;
        let start = |(index, helper)| {
            std::thread::Builder::new().spawn_scoped(scope, move || work(index, helper)).ok()
        };
        let threads: std::vec::Vec<_> = (1..).zip(helpers).map_while(start).collect();
        work(0, first);
        for thread in threads {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Without `std` there are no threads: only the first worker runs.
#[cfg(not(feature = "std"))]
pub fn in_parallel<W>(workers: &mut [W], work: impl Fn(usize, &mut W)) {
    if let Some(first) = workers.first_mut() {
        work(0, first);
    }
}
