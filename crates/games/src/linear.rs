//! An evaluation that is a weighted sum of counted facts.

/// Each row of facts: its name, the term that it counts towards, and its length.
pub(crate) type Rows = [(&'static str, &'static str, usize)];

/// A fact of this much counts its weight once, so that facts can be fractions.
pub(crate) const ONE: i32 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Linear<const FACTS: usize> {
    rows: &'static Rows,
    weights: [i32; FACTS],
}

impl<const FACTS: usize> Linear<FACTS> {
    pub(crate) fn new(rows: &'static Rows) -> Self {
        debug_assert_eq!(rows.iter().map(|row| row.2).sum::<usize>(), FACTS);
        Self { rows, weights: [0; FACTS] }
    }

    #[inline(always)]
    pub(crate) fn evaluate(&self, facts: &[i32; FACTS]) -> i32 {
        let mut sum = 0_i32;
        for (fact, &weight) in facts.iter().zip(&self.weights) {
            sum = sum.wrapping_add(fact.wrapping_mul(weight));
        }
        sum / ONE
    }

    /// The rows of one term must follow each other. Rounding is carried from term to term.
    pub(crate) fn terms(&self, facts: &[i32; FACTS], mut emit: impl FnMut(&'static str, i32)) {
        let (mut counted, mut end, mut before) = ([0; FACTS], 0, 0);
        for rows in self.rows.chunk_by(|a, b| a.1 == b.1) {
            end += rows.iter().map(|row| row.2).sum::<usize>();
            counted[..end].copy_from_slice(&facts[..end]);
            let total = self.evaluate(&counted);
            emit(rows[0].1, total - std::mem::replace(&mut before, total));
        }
    }

    pub(crate) fn weights(&self, mut emit: impl FnMut(&'static str, &[i32])) {
        let mut rest = &self.weights[..];
        for &(name, _, length) in self.rows {
            emit(name, &rest[..length]);
            rest = &rest[length..];
        }
    }

    pub(crate) fn set_weights(&mut self, weights: &[i32]) {
        self.weights.iter_mut().zip(weights).for_each(|(old, new)| *old = *new);
    }
}

pub(crate) fn features(facts: &[i32], mut emit: impl FnMut(usize, f32)) {
    for (place, &fact) in facts.iter().enumerate().filter(|&(_, &fact)| fact != 0) {
        emit(place, fact as f32 / ONE as f32);
    }
}

/// The hooks of an evaluator of `$game` whose first field is a [`Linear`] over `$facts`.
macro_rules! linear_hooks {
    ($game:ty, $facts:path) => {
        fn evaluate(&mut self, game: &$game) -> i32 {
            crate::fast!(self.0.evaluate(&$facts(game)))
        }

        fn terms(&mut self, game: &$game, emit: impl FnMut(&'static str, i32)) {
            self.0.terms(&Self::counted(game), emit);
        }

        fn weights(&self, emit: impl FnMut(&'static str, &[i32])) {
            self.0.weights(emit);
        }

        fn set_weights(&mut self, weights: &[i32]) {
            self.0.set_weights(weights);
        }

        fn features(&mut self, game: &$game, emit: impl FnMut(usize, f32)) {
            crate::linear::features(&Self::counted(game), emit);
        }
    };
}
pub(crate) use linear_hooks;
