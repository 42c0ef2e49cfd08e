//! Levels for a champion: its ladder of handicaps, with the rungs moved so that the steps are even.

use std::time::{Duration, Instant};

use plyworks::{Handicap, Limits, Spec};

use super::Stage;
use super::contest::{Contest, MIN_GAMES};
use super::course::{Course, Held};
use crate::Error;

const GAMES: u64 = 100;
/// A step's result is mixed with the usual step, which counts as so many games.
const PRIOR_GAMES: f64 = 30.0;
/// A higher level is stronger, whatever a few games say.
const LEAST_ELO: f64 = 20.0;

impl Course<'_> {
    /// Plays each level against the one below, from the quickest up, while the time lasts.
    pub(super) fn measure_levels(
        &self,
        champion: &Held,
        time: Duration,
    ) -> Result<Option<[Handicap; 10]>, Error> {
        let (end, mut steps) = (Instant::now() + time, Vec::new());
        for level in 2..=10 {
            (self.progress)(Stage::Levelling { level });
            let player = |level: usize| {
                Spec::new("level").with("level", &level.to_string()).with("net", &champion.name)
            };
            let mut contest = Contest::new(self, end.saturating_duration_since(Instant::now()) / 3);
            (contest.limits, contest.games) = (Limits::new(), contest.games.min(GAMES));
            let result = contest.hold(&[player(level), player(level - 1)], (level as u64) << 32)?;
            let Some(estimate) = result.estimate().filter(|_| result.games() >= MIN_GAMES) else {
                break;
            };
            steps.push((estimate.elo, result.games() as f64));
        }
        let ladder = champion.file.levels.unwrap_or_else(|| self.game.trainable().levels());
        Ok((steps.len() >= 2).then(|| evened(&ladder, &steps)))
    }
}

/// The ladder with even steps, given the Elo and the games of its first few. The rest count as usual.
fn evened(ladder: &[Handicap; 10], measured: &[(f64, f64)]) -> [Handicap; 10] {
    let mut elos: Vec<_> = measured.iter().map(|step| step.0).collect();
    elos.sort_by(f64::total_cmp);
    let usual = elos[(elos.len() - 1) / 2];
    let steps: [f64; 9] = std::array::from_fn(|at| {
        let (elo, games) = measured.get(at).copied().unwrap_or_default();
        ((games * elo + PRIOR_GAMES * usual) / (games + PRIOR_GAMES)).max(LEAST_ELO)
    });
    let even = steps.iter().sum::<f64>() / 9.0;
    std::array::from_fn(|level| {
        let (mut rung, mut left) = (0, even * level as f64);
        while rung < 8 && left >= steps[rung] {
            (rung, left) = (rung + 1, left - steps[rung]);
        }
        let share = (left / steps[rung]) as f32;
        if level == 9 { ladder[9] } else { ladder[rung].towards(ladder[rung + 1], share) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rungs_move_to_where_the_elo_is_even() {
        // Elo is 100 for each doubling of the nodes, but the first step has ten of those.
        let doublings = [0, 10, 11, 12, 13, 14, 15, 16, 17, 18];
        let ladder = doublings.map(|it| Handicap::new(1 << it, 1, 0.0));
        let steps = [(1000.0, 1e9), (100.0, 1e9), (100.0, 1e9)];
        for (level, rung) in evened(&ladder, &steps).iter().enumerate() {
            assert!(((rung.nodes as f64).log2() - 2.0 * level as f64).abs() < 0.01, "{rung:?}");
        }
    }
}
