//! A sequential test under way.

use std::collections::BTreeMap;

use super::{Decision, Duel, Seen, Sprt, Tally};

/// After this many repeats in a row, the players are taken to have no other games in them.
const MAX_REPEATS: u32 = 100;
/// With this many pairs waiting for an earlier one, it goes on without that one.
const MAX_WAITING: usize = 500_000;

/// It takes the pairs by their numbers, not as they end, so that its verdict is the same however
/// a match is threaded, resumed or cut into shards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trial {
    pub(crate) sprt: Sprt,
    /// The latest log-likelihood ratio, or the one at which it ended.
    pub(crate) llr: f64,
    /// The number of the pair whose turn it is.
    next: u64,
    /// The hash and the result of each pair that came before its turn.
    waiting: BTreeMap<u64, (u64, Duel)>,
    seen: Seen,
    distinct: Tally,
    repeats_in_a_row: u32,
}

impl Trial {
    pub(crate) fn new(sprt: Sprt) -> Self {
        Self {
            sprt,
            llr: 0.0,
            next: 0,
            waiting: BTreeMap::new(),
            seen: Seen::default(),
            distinct: Tally::default(),
            repeats_in_a_row: 0,
        }
    }

    pub(crate) fn add(&mut self, number: u64, hash: u64, duel: Duel) {
        self.waiting.insert(number, (hash, duel));
        while self.waiting.len() > MAX_WAITING
            || self.waiting.first_key_value().is_some_and(|(&first, _)| first <= self.next)
        {
            self.take_first();
        }
    }

    /// Takes the pairs that wait for one that will never come.
    pub(crate) fn finish(&mut self) {
        while !self.waiting.is_empty() {
            self.take_first();
        }
    }

    fn take_first(&mut self) {
        let Some((number, (hash, duel))) = self.waiting.pop_first() else { return };
        self.next = self.next.max(number + 1);
        if self.is_over() {
            // The verdict stands, whatever the games that were under way bring.
        } else if self.seen.insert(hash) {
            self.distinct.add(&duel);
            (self.llr, self.repeats_in_a_row) = (self.sprt.llr(self.distinct.counts()), 0);
        } else {
            self.repeats_in_a_row += 1;
        }
    }

    pub(crate) fn decision(&self) -> Option<Decision> {
        self.sprt.decide(self.llr)
    }

    pub(crate) fn has_stalled(&self) -> bool {
        self.repeats_in_a_row >= MAX_REPEATS
    }

    pub(crate) fn is_over(&self) -> bool {
        self.has_stalled() || self.decision().is_some()
    }
}

#[cfg(test)]
mod tests {
    use plyworks::Rng;

    use super::*;
    use crate::stats::UNIT;
    use crate::{EloModel, Estimate};

    /// Three games with graded rewards, whose sum varies from deal to deal. The first player earns
    /// `odds` times as much, on average.
    fn duel(odds: f64, rng: &mut Rng) -> Duel {
        let luck = 0.2 + rng.fraction();
        let rewards =
            [odds, 1.0].map(|skill| (skill * luck * rng.fraction().powi(2) * UNIT) as u64);
        Duel { rewards, games: 3, is_plain: false }
    }

    /// How many of 400 tests between 0 and 40 accept H1.
    fn accepted(model: EloModel, odds: f64) -> usize {
        let mut rng = Rng::new(1);
        let accepts = |_: &u32| {
            let mut trial = Trial::new(Sprt { model, ..Sprt::new(0.0, 40.0) });
            while !trial.is_over() {
                trial.add(trial.next, rng.bits(), duel(odds, &mut rng));
            }
            trial.decision() == Some(Decision::H1)
        };
        (0..400).filter(accepts).count()
    }

    #[test]
    fn a_test_of_graded_rewards_errs_as_seldom_as_it_says() {
        let strong = 10_f64.powf(40.0 / 400.0);
        let errors = [
            accepted(EloModel::Normalised, 1.0),
            accepted(EloModel::Logistic, 1.0),
            400 - accepted(EloModel::Logistic, strong),
        ];
        assert!(errors.iter().all(|errors| (6..=32).contains(errors)), "{errors:?} of 400");
    }

    #[test]
    fn the_error_of_a_share_covers_the_truth() {
        let mut rng = Rng::new(2);
        let covers = |_: &u32| {
            let mut tally = Tally::default();
            (0..200).for_each(|_| tally.add(&duel(1.5, &mut rng)));
            Estimate::of(tally.counts()).is_some_and(|it| (it.score - 0.6).abs() < it.score_error)
        };
        let covered = (0..10_000).filter(covers).count();
        assert!((9350..9600).contains(&covered), "{covered} of 10,000");
    }
}
