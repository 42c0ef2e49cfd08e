//! How long a player may think.

use alloc::sync::Arc;
use core::fmt;
use core::time::Duration;

/// A side's time for the rest of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time on the clock now.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before the clock is refilled, if it ever is.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock that is never refilled but for its increment.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }
}

/// When a player must answer, and what it may use. It stops at the first limit that it reaches,
/// and always has a legal move. With no time, clock, depth or nodes, it gets one second.
///
/// ```
/// # use plyworks_core::Limits;
/// # use std::time::Duration;
/// let limits = Limits::new().time(Duration::from_millis(250)).depth(12).threads(2);
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The time for this move.
    pub time: Option<Duration>,
    /// The clock, from which the player takes what it sees fit.
    pub clock: Option<Clock>,
    /// The plies to look ahead; for `mcts`, the length of its main line.
    pub depth: Option<u32>,
    /// The positions to visit; for `mcts`, the simulations.
    pub nodes: Option<u64>,
    /// The threads to use; one by default.
    pub threads: Option<usize>,
    /// The seed of every random choice; 0 by default.
    pub seed: Option<u64>,
    /// How many of the best moves need an exact score and a line, if it costs time to give them.
    #[doc(alias = "MultiPV")]
    pub lines: Option<usize>,
    /// How many plies of the search to keep in [`Report::tree`](crate::Report::tree).
    pub tree_depth: usize,
    stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    /// Whether a search that is stopped must have a good move by then.
    answers_stop: bool,
}

macro_rules! setters {
    ($($field:ident: $type:ty),*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}
#[cfg(feature = "std")]
pub(crate) use setters;

impl Limits {
    /// The deepest that any player looks.
    pub const MAX_DEPTH: u32 = 100;

    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// No limit: the player thinks until it is stopped or has nothing more to learn.
    pub fn infinite() -> Self {
        Self::new().time(Duration::MAX)
    }

    setters!(time: Duration, clock: Clock, depth: u32, nodes: u64, threads: usize, seed: u64);
    setters!(lines: usize, tree_depth: usize);

    /// Adds a "stop now?" check, which is asked several times a millisecond.
    #[must_use]
    pub fn stop_when(self, check: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { answers_stop: true, ..self.abandon_when(check) }
    }

    /// The same for a caller that has no use for the move of a search that it stops. Until then,
    /// the search is exactly what it would be without the check.
    #[must_use]
    pub fn abandon_when(mut self, check: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.stop.take();
        self.stop = Some(Arc::new(move || check() || earlier.as_ref().is_some_and(|stop| stop())));
        self
    }

    /// Whether a check given to [`stop_when`](Self::stop_when) says to stop.
    pub fn stop_raised(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop())
    }

    /// The fixed time for a move: the one that is set, or one second if nothing else limits it.
    pub fn move_time(&self) -> Option<Duration> {
        let bounded = self.clock.is_some() || self.depth.is_some() || self.nodes.is_some();
        self.time.or((!bounded).then_some(Duration::from_secs(1)))
    }

    /// Whether nothing but a depth can end the search.
    pub(crate) fn is_depth_only(&self) -> bool {
        let others = self.time.is_some() || self.clock.is_some() || self.nodes.is_some();
        self.depth.is_some() && !others && !self.answers_stop
    }

    pub(crate) fn max_depth(&self) -> usize {
        self.depth.unwrap_or(Self::MAX_DEPTH).clamp(1, Self::MAX_DEPTH) as usize
    }

    /// The threads that can really run.
    pub(crate) fn thread_count(&self) -> usize {
        if cfg!(feature = "std") { self.threads.unwrap_or(1).max(1) } else { 1 }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { time, clock, depth, nodes, threads, seed, lines, tree_depth, .. } = self;
        f.debug_struct("Limits")
            .field("time", time)
            .field("clock", clock)
            .field("depth", depth)
            .field("nodes", nodes)
            .field("threads", threads)
            .field("seed", seed)
            .field("lines", lines)
            .field("tree_depth", tree_depth)
            .finish_non_exhaustive()
    }
}
