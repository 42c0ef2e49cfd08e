//! Running a search on several threads, where there are threads.

/// Calls `work(index, worker)` for each worker at once, the first on the calling thread, and waits
/// for all. Where no thread can be started, as in a browser, only the first worker runs.
/// A worker's panic becomes the caller's.
#[cfg(feature = "std")]
pub fn in_parallel<W: Send>(workers: &mut [W], work: impl Fn(usize, &mut W) + Sync) {
    let workers: std::vec::Vec<_> = workers.iter_mut().map(std::sync::Mutex::new).collect();
    on_threads(workers.len(), &|index| {
        work(index, &mut workers[index].lock().expect("each is locked once"));
    });
}

/// Not generic, so that starting threads is compiled once.
#[cfg(feature = "std")]
fn on_threads(count: usize, work: &(dyn Fn(usize) + Sync)) {
    if count <= 1 {
        return (0..count).for_each(work);
    }
    std::thread::scope(|scope| {
        let start = |index| std::thread::Builder::new().spawn_scoped(scope, move || work(index));
        let threads: std::vec::Vec<_> = (1..count).map_while(|index| start(index).ok()).collect();
        work(0);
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
