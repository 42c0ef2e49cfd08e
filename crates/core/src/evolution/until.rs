//! When an evolution stops.

use core::time::Duration;

use crate::Limits;

/// An evolution stops at the first of these that it reaches. With none, it runs for a second.
/// Generations and evaluations count from its very start, and time from the start of each run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Until {
    /// The time.
    pub time: Option<Duration>,
    /// The generations, the first, random one included.
    pub generations: Option<u64>,
    /// The solutions judged, whether or not the cache knew them.
    pub evaluations: Option<u64>,
    /// A fitness that is good enough.
    pub target: Option<f64>,
    /// The generations without a new best.
    pub stagnation: Option<u64>,
    /// The threads to use; by default, one for each core. The result does not depend on it.
    pub threads: Option<usize>,
    stop: Limits,
}

impl Until {
    /// No limit yet.
    pub fn new() -> Self {
        Self::default()
    }

    crate::search::limits::setters!(time: Duration, generations: u64, evaluations: u64, target: f64, stagnation: u64, threads: usize);

    /// Adds a "stop now?" check, which is asked before each evaluation.
    #[must_use]
    pub fn stop_when(self, check: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: self.stop.stop_when(check), ..self }
    }

    pub(super) fn is_late(&self, elapsed: Duration) -> bool {
        let bounded = self.generations.or(self.evaluations).or(self.stagnation).is_some()
            || self.target.is_some();
        let time = self.time.or((!bounded).then_some(Duration::from_secs(1)));
        time.is_some_and(|time| elapsed >= time) || self.stop.stop_raised()
    }
}
