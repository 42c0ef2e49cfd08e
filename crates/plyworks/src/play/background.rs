//! Thinking on another thread, so that a game loop keeps running.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use super::think::Answer;
use crate::{Limits, Report, ThinkError};

/// How far a [`Thinking`] player has got.
#[derive(Clone, Debug, PartialEq)]
pub enum Status<M> {
    /// It is still thinking; this is its best move so far, if it has told of one.
    Busy(Option<Report<M>>),
    /// It has answered.
    Done(Result<Report<M>, ThinkError>),
}

/// A player that is thinking on another thread. Dropping the handle stops it.
///
/// ```
/// use plyworks::games::connect4::Connect4;
/// use plyworks::{Limits, Mcts, Status, Think};
///
/// let thinking = Mcts::new().best_in_background(&Connect4::default(), &Limits::infinite());
/// while let Status::Busy(so_far) = thinking.poll() {
///     // Draw a frame here.
///     if so_far.is_some() {
///         thinking.stop();
///     }
/// }
/// let (_player, report) = thinking.finish();
/// assert!(report?.nodes > 0);
/// # Ok::<(), plyworks::ThinkError>(())
/// ```
pub struct Thinking<P, M> {
    status: Arc<Mutex<Status<M>>>,
    stop: StopOnDrop,
    thread: JoinHandle<(P, Answer<M>)>,
}

struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<P: Send + 'static, M: Clone + Send + 'static> Thinking<P, M> {
    pub(super) fn start(
        mut player: P,
        limits: &Limits,
        think: impl FnOnce(&mut P, &Limits, &(dyn Fn(Report<M>) + Sync)) -> Answer<M> + Send + 'static,
    ) -> Self {
        let (status, stop) =
            (Arc::new(Mutex::new(Status::Busy(None))), Arc::new(AtomicBool::new(false)));
        let (shared_status, shared_stop) = (status.clone(), stop.clone());
        let limits = limits.clone().stop_when(move || shared_stop.load(Relaxed));
        let thread = std::thread::spawn(move || {
            let publish =
                |status| *shared_status.lock().unwrap_or_else(PoisonError::into_inner) = status;
            let answer = think(&mut player, &limits, &|report| publish(Status::Busy(Some(report))));
            publish(Status::Done(answer.clone()));
            (player, answer)
        });
        Self { status, stop: StopOnDrop(stop), thread }
    }

    /// How far it has got. This never waits for the search.
    ///
    /// # Panics
    /// If the game's rules or the player panicked.
    pub fn poll(&self) -> Status<M> {
        let ended = self.thread.is_finished();
        let status = self.status.lock().unwrap_or_else(PoisonError::into_inner).clone();
        assert!(!ended || matches!(status, Status::Done(_)), "the thinking thread panicked");
        status
    }

    /// Tells it to answer now, with the best move that it has.
    pub fn stop(&self) {
        self.stop.0.store(true, Relaxed);
    }

    /// Waits for the answer, and hands back the player for its next move.
    pub fn finish(self) -> (P, Result<Report<M>, ThinkError>) {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
