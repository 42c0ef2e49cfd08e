//! A sequential test under way.

use std::collections::BTreeMap;

use super::{Counts, Decision, Seen, Sprt};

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
    /// The hash and the half points of each pair that came before its turn.
    waiting: BTreeMap<u64, (u64, usize)>,
    seen: Seen,
    distinct: [u64; 5],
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
            distinct: [0; 5],
            repeats_in_a_row: 0,
        }
    }

    pub(crate) fn add(&mut self, number: u64, hash: u64, half_points: usize) {
        self.waiting.insert(number, (hash, half_points));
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
        let Some((number, (hash, half_points))) = self.waiting.pop_first() else { return };
        self.next = self.next.max(number + 1);
        if self.is_over() {
            // The verdict stands, whatever the games that were under way bring.
        } else if self.seen.insert(hash) {
            self.distinct[half_points] += 1;
            (self.llr, self.repeats_in_a_row) = (self.sprt.llr(Counts::Pairs(self.distinct)), 0);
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
