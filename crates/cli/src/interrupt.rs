//! Ctrl-C, for commands that must close a database or finish a file before they end.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use plyworks::Limits;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::Failure;

const POLL_PERIOD: Duration = Duration::from_millis(50);
/// `timeout` sends its signal twice, so one that follows this soon is not a second Ctrl-C.
const ECHO: Duration = Duration::from_millis(500);
/// A command that is stuck, as behind another writer, is ended after this many polls.
const PATIENCE: u32 = 200;

/// Does `work` with a "stop now?" check added to `limits`, which Ctrl-C and SIGTERM raise.
/// Once the work has returned, such a signal ends the program as it would have at once.
pub(crate) fn stoppable<T>(limits: Limits, work: impl FnOnce(Limits) -> T) -> Result<T, Failure> {
    let (first, latest) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
    for signal in [SIGINT, SIGTERM] {
        for flag in [&first, &latest] {
            signal_hook::flag::register_usize(signal, flag.clone(), signal as usize)
                .map_err(|error| Failure::Other(format!("cannot listen for Ctrl-C: {error}")))?;
        }
    }
    let (watched, raised) = (first.clone(), first.clone());
    std::thread::spawn(move || end_if_stuck(&watched, &latest));
    let done = work(limits.abandon_when(move || raised.load(Relaxed) != 0));
    obey(&first);
    Ok(done)
}

fn end_if_stuck(first: &AtomicUsize, latest: &AtomicUsize) {
    while first.load(Relaxed) == 0 {
        std::thread::sleep(POLL_PERIOD);
    }
    std::thread::sleep(ECHO);
    latest.store(0, Relaxed);
    for _ in 0..PATIENCE {
        obey(latest);
        std::thread::sleep(POLL_PERIOD);
    }
    obey(first);
}

fn obey(signal: &AtomicUsize) {
    if let signal @ 1.. = signal.load(Relaxed) {
        _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}
