//! Running an evolution by the system's clock.

use web_time::Instant;

use crate::{Evolution, Problem, Solution, Until};

/// The usual ways to run an [`Evolution`].
pub trait Evolve<P: Problem> {
    /// Breeds until a limit is reached, and gives the best solution. A later call goes on from there.
    fn run(&mut self, until: &Until) -> Solution<P::Gene> {
        self.run_and_watch(until, |_| {})
    }

    /// The same, calling `watch` after each generation.
    fn run_and_watch(
        &mut self,
        until: &Until,
        watch: impl FnMut(&Evolution<P>),
    ) -> Solution<P::Gene>;
}

impl<P: Problem> Evolve<P> for Evolution<P> {
    fn run_and_watch(&mut self, until: &Until, watch: impl FnMut(&Self)) -> Solution<P::Gene> {
        let start = Instant::now();
        self.run_by(until, &|| start.elapsed(), watch)
    }
}
