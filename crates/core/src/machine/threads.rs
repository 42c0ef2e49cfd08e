//! Running a search on several threads, where there are threads.

/// Calls `work(index, worker)` for each worker at once, the first on the calling thread, and waits
/// for all. Where no thread can be started, as in a browser, only the first worker runs.
#[cfg(feature = "std")]
pub fn in_parallel<W: Send>(workers: &mut [W], work: impl Fn(usize, &mut W) + Sync) {
    let Some((first, helpers)) = workers.split_first_mut() else { return };
    if helpers.is_empty() {
        return work(0, first);
    }
    std::thread::scope(|scope| {
        let work = &work;
        for (index, helper) in (1..).zip(helpers) {
            let thread = std::thread::Builder::new();
            if thread.spawn_scoped(scope, move || work(index, helper)).is_err() {
                break;
            }
        }
        work(0, first);
    });
}

/// Without `std` there are no threads: only the first worker runs.
#[cfg(not(feature = "std"))]
pub fn in_parallel<W>(workers: &mut [W], work: impl Fn(usize, &mut W)) {
    if let Some(first) = workers.first_mut() {
        work(0, first);
    }
}
