//! The generalised sequential probability ratio test (SPRT; Wald, 1945), as Michel Van den Bergh applied it to matches.

use plyworks::{BadInput, Options};

use super::{Counts, ELO_PER_LOGIT, Moments, expected_score};

/// A result that has not come yet counts as this much of one, so that every hypothesis can be fitted.
const UNSEEN: f64 = 0.001;

/// The unit of a test's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EloModel {
    /// Normalised Elo: a test's length depends on its bounds alone.
    Normalised,
    /// Ordinary Elo.
    Logistic,
}

/// How a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The lower bound is accepted: the gain is less than the upper one.
    H0,
    /// The upper bound is accepted: the gain is more than the lower one.
    H1,
}

/// A test that plays only as many games as it takes to choose between two Elo differences.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprt {
    /// The difference under H0.
    pub elo0: f64,
    /// The difference under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub beta: f64,
    /// The unit of the differences.
    pub model: EloModel,
}

/// Normalised Elo cannot go much beyond this when results come in pairs.
const MAX_BOUND: f64 = 200.0;

impl Sprt {
    /// Reads `ELO0,ELO1`.
    pub fn parse_bounds(text: &str) -> Result<(f64, f64), BadInput> {
        let wrong = || BadInput::new("write two Elo differences, the lower first, as in 0,5");
        let (low, high) = text.split_once(',').ok_or_else(wrong)?;
        let [low, high] =
            [low, high].map(|bound| Options::parse_number(bound, -MAX_BOUND..=MAX_BOUND));
        Some((low?, high?)).filter(|(low, high)| low < high).ok_or_else(wrong)
    }

    /// A test in normalised Elo, with both error rates at 5%.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05, model: EloModel::Normalised }
    }

    /// The log-likelihood ratios at which it accepts H0 and H1.
    pub fn bounds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(libm::log)
    }

    /// What a log-likelihood ratio decides, if anything.
    pub fn decide(&self, llr: f64) -> Option<Decision> {
        let [lower, upper] = self.bounds();
        if llr >= upper { Some(Decision::H1) } else { (llr <= lower).then_some(Decision::H0) }
    }

    /// The log-likelihood ratio of H1 to H0, each with the distribution that fits the results best.
    pub fn llr(&self, counts: Counts) -> f64 {
        let Some(moments) = counts.moments() else { return 0.0 };
        if let Counts::Deals(_) = counts {
            return self.normal_llr(moments, counts.games_per_sample());
        }
        let seen: Vec<_> =
            counts.samples().map(|(score, count)| (score, count.max(UNSEEN))).collect();
        let [fit0, fit1] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => fit(&seen, |score| score - expected_score(elo)),
            EloModel::Normalised => {
                fit_lead(&seen, elo / (2.0 * ELO_PER_LOGIT) * counts.games_per_sample().sqrt())
            }
        });
        let ratios = fit0.into_iter().zip(fit1).map(|((_, p0), (_, p1))| p1 / p0);
        seen.iter().zip(ratios).map(|((_, count), ratio)| count * libm::log(ratio)).sum()
    }

    /// The same for results that can take any value, by the normal distributions that fit them best.
    fn normal_llr(&self, Moments { count, mean, variance }: Moments, games: f64) -> f64 {
        let [misfit0, misfit1] = [self.elo0, self.elo1].map(|elo| {
            let lead = match self.model {
                EloModel::Logistic => (expected_score(elo) - 0.5) / variance.sqrt(),
                EloModel::Normalised => elo / (2.0 * ELO_PER_LOGIT) * games.sqrt(),
            };
            1.0 + ((mean - 0.5) / variance.sqrt() - lead).powi(2)
        });
        count / 2.0 * libm::log(misfit0 / misfit1)
    }
}

/// The likeliest weights whose mean lies `lead` standard deviations above ½. That condition is not
/// linear, so it is linearised round the last fit until the fit settles.
fn fit_lead(seen: &[(f64, f64)], lead: f64) -> Vec<(f64, f64)> {
    let mut weights: Vec<_> = seen.iter().map(|&(score, _)| (score, 1.0)).collect();
    for _ in 0..10 {
        let Moments { mean, variance, .. } = Moments::of(weights.iter().copied());
        weights = fit(seen, |score| {
            score - 0.5 - lead * variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0
        });
    }
    weights
}

/// The likeliest weights under which `excess` averages zero: count / (1 + λ × excess), with the
/// Lagrange multiplier λ found by bisection.
fn fit(seen: &[(f64, f64)], excess: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let terms: Vec<_> = seen.iter().map(|&(score, count)| (excess(score), count)).collect();
    let extreme =
        |pick: fn(f64, f64) -> f64, start| terms.iter().map(|term| term.0).fold(start, pick);
    let (mut low, mut high) = (-1.0 / extreme(f64::max, 1e-9), -1.0 / extreme(f64::min, -1e-9));
    for _ in 0..48 {
        let middle = (low + high) / 2.0;
        let mean_excess: f64 =
            terms.iter().map(|(excess, count)| count * excess / (1.0 + middle * excess)).sum();
        *(if mean_excess > 0.0 { &mut low } else { &mut high }) = middle;
    }
    let weights = terms.iter().map(|(excess, count)| count / (1.0 + (low + high) / 2.0 * excess));
    seen.iter().map(|&(score, _)| score).zip(weights).collect()
}
