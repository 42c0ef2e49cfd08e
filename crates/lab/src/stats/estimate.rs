//! The Elo difference between two players.

use super::{Counts, ELO_PER_LOGIT, Moments, Z95};

/// The error when the results rule out nothing.
const MAX_ERROR: f64 = 1200.0;

/// How much stronger a player is than its opponent. Errors are half a 95% interval.
///
/// ```
/// # use plyworks_lab::{Counts, Estimate};
/// let estimate = Estimate::of(Counts::Games([400, 0, 600])).unwrap();
/// assert_eq!((estimate.elo.round(), estimate.elo_error.round()), (70.0, 22.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The share of the points, from 0 to 1.
    pub score: f64,
    /// Its error.
    pub score_error: f64,
    /// The Elo difference. A clean sweep counts as if one game had been drawn, to keep it finite.
    pub elo: f64,
    /// Its error.
    pub elo_error: f64,
    /// The normalised Elo difference: the lead in units of the results' spread, so that the games
    /// needed to show it do not depend on how often they are drawn.
    pub nelo: f64,
    /// Its error.
    pub nelo_error: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Estimate {
    /// What some results say; `None` if there are none.
    pub fn of(counts: Counts) -> Option<Self> {
        let Moments { count, mean, variance } = counts.moments()?;
        let (games, deviation) = (count * counts.games_per_sample(), (variance / count).sqrt());
        let finite = mean.clamp(0.5 / games, 1.0 - 0.5 / games);
        let middle = elo(finite)?;
        let reach = |side: f64| Some((elo(finite + side * Z95 * deviation)? - middle).abs());
        let elo_error = match (reach(-1.0), reach(1.0)) {
            (Some(down), Some(up)) => (down + up) / 2.0,
            (down, up) => down.or(up).unwrap_or(MAX_ERROR),
        };
        let nelo_per_deviation = 2.0 * ELO_PER_LOGIT / games.sqrt();
        let lead = (mean - 0.5) / deviation;
        Some(Self {
            score: mean,
            score_error: Z95 * deviation,
            elo: middle,
            elo_error: elo_error.min(MAX_ERROR),
            nelo: lead * nelo_per_deviation,
            nelo_error: Z95 * nelo_per_deviation,
            los: libm::erfc(-lead / std::f64::consts::SQRT_2) / 2.0,
        })
    }
}

fn elo(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| ELO_PER_LOGIT * libm::log(score / (1.0 - score)))
}
