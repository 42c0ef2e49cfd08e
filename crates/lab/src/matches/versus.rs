//! One player's results against another.

use std::cmp::Ordering;

use crate::Estimate;
use crate::stats::{Duel, Leads, Tally};

/// One player's results against another. It wins a game in which its seats earn more, on average.
///
/// A pair is all the games of one deal, however many rotations that has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Versus {
    /// Its wins.
    pub wins: u64,
    /// The draws.
    pub draws: u64,
    /// Its losses.
    pub losses: u64,
    /// The finished pairs in which it scored 0, ½, 1, 1½ and 2 points of 2, or nearest to that.
    pub pairs: [u64; 5],
    /// The same, with each pair counted once however often it was repeated. Only these are evidence.
    pub distinct_pairs: [u64; 5],
    distinct: Tally,
    /// Those of the distinct pairs in which the opponent forfeited no game.
    earned: Tally,
    leads: Leads,
}

impl Versus {
    /// The games played.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The points: 1 for a win and ½ for a draw.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The finished pairs that only repeated another.
    pub fn repeated_pairs(&self) -> u64 {
        self.pairs.iter().sum::<u64>() - self.distinct_pairs.iter().sum::<u64>()
    }

    /// How much stronger it is, by the distinct pairs; `None` before the first.
    pub fn estimate(&self) -> Option<Estimate> {
        Estimate::of(self.distinct.counts())
    }

    /// The same without the pairs in which the opponent forfeited a game.
    pub fn earned_estimate(&self) -> Option<Estimate> {
        Estimate::of(self.earned.counts())
    }

    /// Whether its score is a share of rewards that wins, draws and losses do not add up to.
    pub fn is_graded(&self) -> bool {
        self.distinct.is_graded
    }

    /// In a game with points: its mean lead a seat, above zero if it does better, and the 95% error of that.
    pub fn lead(&self) -> Option<(f64, f64)> {
        self.leads.estimate()
    }

    pub(super) fn add_game(&mut self, result: Ordering) {
        *match result {
            Ordering::Less => &mut self.losses,
            Ordering::Equal => &mut self.draws,
            Ordering::Greater => &mut self.wins,
        } += 1;
    }

    pub(super) fn add_repeat(&mut self, duel: &Duel) {
        self.pairs[duel.quarters()] += 1;
    }

    pub(super) fn add_distinct(&mut self, duel: &Duel, lead: Option<f64>, is_earned: bool) {
        self.add_repeat(duel);
        self.distinct_pairs[duel.quarters()] += 1;
        self.distinct.add(duel);
        if is_earned {
            self.earned.add(duel);
        }
        lead.into_iter().for_each(|lead| self.leads.add(lead));
    }
}
