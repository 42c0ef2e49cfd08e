//! What results say about strength.

mod estimate;
mod ratings;
mod repeats;
mod shares;
mod sprt;
mod trial;

pub use estimate::Estimate;
pub use ratings::Rating;
pub(crate) use ratings::{Ranks, ratings};
pub(crate) use repeats::Seen;
pub use shares::Shares;
pub(crate) use shares::{Duel, Leads, Tally, UNIT};
pub use sprt::{Decision, EloModel, Sprt};
pub(crate) use trial::Trial;

/// The standard deviations on each side of a 95% interval.
const Z95: f64 = 1.959_963_984_540_054;
/// Elo for each unit of log-odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// A player's results against one opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counts {
    /// Its losses, draws and wins, in games that are independent.
    Games([u64; 3]),
    /// The pairs of games from one start in which it scored 0, ½, 1, 1½ and 2 points.
    /// The two games of a pair are not independent, so these give the true error.
    Pairs([u64; 5]),
    /// Its rewards beside the opponent's, where those are graded or the seats are not two.
    Deals(Shares),
}

impl Counts {
    /// Each possible score of a sample, from 0 to 1, with how often it came.
    fn samples(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        let counts: &[u64] = match self {
            Self::Games(counts) => counts,
            Self::Pairs(counts) => counts,
            Self::Deals(_) => &[],
        };
        let best = counts.len() as f64 - 1.0;
        counts.iter().enumerate().map(move |(index, &count)| (index as f64 / best, count as f64))
    }

    fn games_per_sample(&self) -> f64 {
        match self {
            Self::Games(_) => 1.0,
            Self::Pairs(_) => 2.0,
            Self::Deals(shares) => shares.games_per_deal(),
        }
    }

    /// The moments of the results; `None` if there are none.
    fn moments(&self) -> Option<Moments> {
        let moments = match self {
            Self::Deals(shares) => shares.moments(),
            _ => Moments::of(self.samples()),
        };
        let variance = moments.variance.max(least_variance(moments.count));
        (moments.count > 0.0).then_some(Moments { variance, ..moments })
    }
}

/// A few like results have no spread, which would claim certainty. So a variance is at least what it
/// would be if the outcomes not yet seen were as common as they plausibly can be: 3 in n.
fn least_variance(count: f64) -> f64 {
    ((3.0 * 0.5 / Z95).powi(2) / count).min(0.25)
}

#[derive(Clone, Copy)]
struct Moments {
    count: f64,
    mean: f64,
    variance: f64,
}

impl Moments {
    /// Of some values with their weights.
    fn of(samples: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let count: f64 = samples.clone().map(|(_, weight)| weight).sum();
        let mean = samples.clone().map(|(value, weight)| value * weight).sum::<f64>() / count;
        let variance =
            samples.map(|(value, weight)| (value - mean).powi(2) * weight).sum::<f64>() / count;
        Self { count, mean, variance }
    }
}

/// The score that an Elo difference predicts.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-elo / ELO_PER_LOGIT))
}
