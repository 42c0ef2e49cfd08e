//! Fitting the policy: making the move that was played the likeliest among some rivals.
//!
//! The rivals are drawn by the old priors. That cancels those priors out of the odds, which then
//! depend on the changes to the weights alone (McFadden's sampling of alternatives).

use super::descent::{Features, descend};

/// Holds each weight to its old value, so that a rare one does not stray.
const PULL: f32 = 0.005;

/// The move that was played, and then its rivals.
pub(super) struct Choice(Box<[Features]>);

impl Choice {
    pub(super) fn new(moves: &[Vec<(usize, f32)>], size: usize) -> Self {
        Self(moves.iter().map(|features| Features::new(features, size)).collect())
    }

    fn chances(&self, changes: &[f32]) -> Vec<f32> {
        let mut odds: Vec<_> = self.0.iter().map(|features| features.times(changes)).collect();
        let most = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|odds| *odds = libm::expf(*odds - most));
        let total: f32 = odds.iter().sum();
        odds.iter_mut().for_each(|odds| *odds /= total);
        odds
    }
}

pub(super) fn fit(choices: &mut [Choice], size: usize, progress: impl FnMut(f32)) -> Vec<f32> {
    let slope = |choice: &Choice, changes: &[f32], gradient: &mut [f32]| {
        for (place, (features, chance)) in choice.0.iter().zip(choice.chances(changes)).enumerate()
        {
            features.add_to(gradient, chance - f32::from(place == 0));
        }
    };
    descend(choices, size, PULL, slope, progress)
}

/// The mean of −ln(the chance of the move that was played).
pub(super) fn cross_entropy(choices: &[Choice], changes: &[f32]) -> f32 {
    let each =
        choices.iter().map(|choice| -f64::from(libm::logf(choice.chances(changes)[0].max(1e-9))));
    (each.sum::<f64>() / choices.len() as f64) as f32
}
