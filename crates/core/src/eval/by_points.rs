//! Judging a position by its points, on a scale that random games give.

use alloc::vec::Vec;

use super::estimator::play_out;
use super::rollouts::{MAX_ROLLOUT_PLIES, SLOWNESS};
use crate::{Estimator, Rewards, Rng, Rules, Seat, Turn};

/// The positions that the scale is fitted to, and the games played on from each.
const POSITIONS: usize = 128;
const FEWEST_POSITIONS: usize = 8;
const ROLLOUTS: usize = 6;
/// Points tell enough if they leave at most this much more unexplained than knowing the whole
/// position does, and at most this share of what knowing nothing does.
const MAX_EXCESS: f32 = 1.15;
const MAX_UNEXPLAINED: f32 = 0.9;

/// An estimator for any game that has [points](Rules::points): a logistic curve of each seat's lead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByPoints {
    intercept: f32,
    slope: f32,
    is_telling: bool,
    share_explained: f32,
}

/// A seat's lead in some position, and its rewards in random games from there.
type Sample = (f32, [f32; ROLLOUTS]);

impl ByPoints {
    /// Fits the curve to random games from `start`; `None` if the game has no points.
    pub fn fit<R: Rules>(start: &R) -> Option<Self> {
        Self::fit_to(start, if R::SLOW { POSITIONS / SLOWNESS } else { POSITIONS })
    }

    /// The same from about so many games, if that is fewer.
    pub(super) fn fit_within<R: Rules>(start: &R, games: usize) -> Option<Self> {
        Self::fit_to(start, (games / (1 + ROLLOUTS)).clamp(FEWEST_POSITIONS, POSITIONS))
    }

    fn fit_to<R: Rules>(start: &R, positions: usize) -> Option<Self> {
        start.points(Seat::First)?;
        let (mut rng, mut samples) = (Rng::new(0), Vec::new());
        for _ in 0..positions {
            let game = random_position(start, &mut rng);
            let ends = [(); ROLLOUTS].map(|()| play_out(game.clone(), &mut rng, &mut || false));
            let rewards = |seat| ends.map(|end| end.map_or(0.0, |end| end[seat]));
            samples.extend(Seat::all(game.seats()).map(|seat| (lead(&game, seat), rewards(seat))));
        }
        Some(Self::of_samples(&samples))
    }

    /// Whether points foretell the result of a random game about as well as the whole position does.
    pub fn is_telling(&self) -> bool {
        self.is_telling
    }

    /// How much points say of a random game's result: 0 for nothing, and 1 for all that the position says.
    pub fn share_explained(&self) -> f32 {
        self.share_explained
    }

    /// What each point of a lead adds to the log-odds of winning.
    pub fn slope(&self) -> f32 {
        self.slope
    }

    /// Logistic regression, by Newton's method.
    fn of_samples(samples: &[Sample]) -> Self {
        let centre = mean(samples.iter().map(|sample| sample.0));
        let mut curve =
            Self { intercept: 0.0, slope: 0.0, is_telling: false, share_explained: 0.0 };
        for _ in 0..8 {
            // The first terms keep the steps finite where the leads never vary, or decide everything.
            let ([mut a, mut b, mut c], mut gradient) = ([1.0, 0.0, 1.0], [0.0; 2]);
            for (lead, rewards) in samples {
                let (x, expected) = (lead - centre, curve.reward(*lead));
                let (error, weight) =
                    (mean(rewards.iter().copied()) - expected, expected * (1.0 - expected));
                gradient = [gradient[0] + error, gradient[1] + error * x];
                [a, b, c] = [a + weight, b + weight * x, c + weight * x * x];
            }
            let step = (a * gradient[1] - b * gradient[0]) / (a * c - b * b);
            curve.intercept += (gradient[0] - b * step) / a - step * centre;
            curve.slope += step;
        }
        let error = |guess: &dyn Fn(&Sample) -> f32| {
            let square = |sample: &Sample| sample.1.map(|it| it - guess(sample)).map(|it| it * it);
            mean(samples.iter().flat_map(square))
        };
        let overall = mean(samples.iter().flat_map(|sample| sample.1));
        let bessel = ROLLOUTS as f32 / (ROLLOUTS - 1) as f32;
        let least = bessel * error(&|sample| mean(sample.1.into_iter()));
        let (all, left) = (error(&|_| overall), error(&|sample| curve.reward(sample.0)));
        let is_telling = left < (MAX_EXCESS * least).min(MAX_UNEXPLAINED * all);
        // Where hardly anything can be foretold, a small share of all that varies is too little.
        let share_explained = (all - left) / (all - least).max(0.1 * all).max(1e-6);
        Self { is_telling, share_explained, ..curve }
    }

    #[inline]
    fn reward(&self, lead: f32) -> f32 {
        1.0 / (1.0 + libm::expf(-self.intercept - self.slope * lead))
    }
}

impl<R: Rules> Estimator<R> for ByPoints {
    #[inline]
    fn estimate(&mut self, game: &R, _: &mut Rng, _: impl FnMut() -> bool) -> Option<Rewards> {
        Some(Rewards::new(game.seats(), |seat| self.reward(lead(game, seat))))
    }
}

/// The mean points of a seat's team, less those of the other seats.
#[inline]
pub(crate) fn lead(game: &impl Rules, seat: Seat) -> f32 {
    let points = |is_own: bool| {
        let seats =
            Seat::all(game.seats()).filter(|&it| (game.team(it) == game.team(seat)) == is_own);
        mean(seats.map(|it| game.points(it).unwrap_or(0) as f32))
    };
    points(true) - points(false)
}

/// Any unfinished position of a random game.
fn random_position<R: Rules>(start: &R, rng: &mut Rng) -> R {
    let (mut game, mut chosen) = (start.clone(), start.clone());
    for ply in 1..=MAX_ROLLOUT_PLIES {
        let Some(mv) = (game.turn() != Turn::Over).then(|| game.random_move(rng)).flatten() else {
            break;
        };
        if rng.below(ply) == 0 {
            chosen = game.clone();
        }
        game.play(mv);
    }
    chosen
}

#[inline]
fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}
