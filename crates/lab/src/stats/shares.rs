//! Two players' shares of the rewards, deal by deal, in a game with any rewards and seats.
//!
//! The sums are whole numbers, so that they do not depend on the order of the games.

use super::{Counts, Moments};

/// Rewards, ranks and leads are counted in this many parts.
pub(crate) const UNIT: f64 = 720_720.0;

/// How two players did in all the rotations of one deal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Duel {
    /// The rewards of all of each one's seats.
    pub(crate) rewards: [u64; 2],
    pub(crate) games: u64,
    /// Whether it is a pair of games for two, each won, drawn or lost.
    pub(crate) is_plain: bool,
}

impl Duel {
    /// The first player's share, to the nearest quarter.
    pub(crate) fn quarters(&self) -> usize {
        let [own, other] = self.rewards;
        (9 * own + other).checked_div(2 * (own + other)).unwrap_or(2) as usize
    }
}

/// A player's rewards beside an opponent's, in deals that are independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shares {
    deals: u64,
    games: u64,
    sums: [u64; 2],
    /// The sums of own × own, own × other and other × other.
    products: [u128; 3],
}

impl Shares {
    fn add(&mut self, &Duel { rewards, games, .. }: &Duel) {
        (self.deals, self.games) = (self.deals + 1, self.games + games);
        self.sums = [0, 1].map(|player| self.sums[player] + rewards[player]);
        for (sum, [one, other]) in self.products.iter_mut().zip([[0, 0], [0, 1], [1, 1]]) {
            *sum += u128::from(rewards[one]) * u128::from(rewards[other]);
        }
    }

    pub(super) fn games_per_deal(&self) -> f64 {
        self.games as f64 / self.deals as f64
    }

    /// The mean is the player's share of all the rewards. That is a ratio, so its variance is by the delta method.
    pub(super) fn moments(&self) -> Moments {
        let (count, total) = (self.deals as f64, (self.sums[0] + self.sums[1]) as f64);
        if total == 0.0 {
            return Moments { count, mean: 0.5, variance: 0.0 };
        }
        let (mean, [own, mixed, other]) =
            (self.sums[0] as f64 / total, self.products.map(|sum| sum as f64));
        let squares =
            (1.0 - mean).powi(2) * own - 2.0 * mean * (1.0 - mean) * mixed + mean.powi(2) * other;
        Moments { count, mean, variance: squares * count / (total * total) }
    }
}

/// Some duels, counted as pairs for as long as they are all plain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pairs: [u64; 5],
    shares: Shares,
    pub(crate) is_graded: bool,
}

impl Tally {
    pub(crate) fn add(&mut self, duel: &Duel) {
        self.pairs[duel.quarters()] += 1;
        self.shares.add(duel);
        self.is_graded |= !duel.is_plain;
    }

    pub(crate) fn counts(&self) -> Counts {
        if self.is_graded { Counts::Deals(self.shares) } else { Counts::Pairs(self.pairs) }
    }
}

/// A player's lead in points over an opponent, deal by deal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Leads {
    deals: u64,
    sum: i128,
    squares: i128,
}

impl Leads {
    pub(crate) fn add(&mut self, lead: f64) {
        let lead = (lead * UNIT).round() as i128;
        (self.deals, self.sum) = (self.deals + 1, self.sum + lead);
        self.squares = self.squares.saturating_add(lead * lead);
    }

    /// The mean, and half its 95% interval, which is infinite after one deal.
    pub(crate) fn estimate(&self) -> Option<(f64, f64)> {
        let count = (self.deals > 0).then_some(self.deals as f64)?;
        let mean = self.sum as f64 / count;
        let spread = (self.squares as f64 / count - mean * mean).max(0.0);
        let deviation = if count > 1.0 { (spread / (count - 1.0)).sqrt() } else { f64::INFINITY };
        Some((mean / UNIT, student(count - 1.0) * deviation / UNIT))
    }
}

/// Student's t for a 95% interval, by Fisher's expansion, or exactly for the fewest degrees of freedom.
fn student(degrees: f64) -> f64 {
    match degrees {
        ..1.5 => 12.71,
        ..2.5 => 4.30,
        _ => super::Z95 + 2.372 / degrees + 2.823 / degrees.powi(2) + 2.556 / degrees.powi(3),
    }
}
