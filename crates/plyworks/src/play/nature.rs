//! What kind of game some rules make.

use crate::{ByPoints, Rng, RulesNotation, Seat, Turn, USUAL_INACCURACY};

/// The random plies in which a game is watched for chance and for its rewards.
const PLIES: usize = 5000;

/// What kind of game it is, with its options. Chance and rewards are judged by some random games.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nature {
    /// Each seat's team. They are numbered from 0, in the order of their first seats.
    pub teams: Vec<usize>,
    /// Whether chance ever moves.
    pub has_chance: bool,
    /// Whether anything is hidden from a seat.
    pub is_hidden: bool,
    /// Whether there is just one team, or two whose rewards add up to 1.
    pub is_zero_sum: bool,
    /// Whether fewer points are better.
    pub fewer_points_win: bool,
    /// The least loss that a review calls an error.
    pub inaccuracy: f32,
    /// The points of a reward of 0 and of 1, if [a reward stands for points](RulesNotation::stakes).
    pub stakes: Option<[f32; 2]>,
    pub(crate) by_points: Option<ByPoints>,
}

impl Nature {
    pub(crate) fn two_sided() -> Self {
        Self {
            teams: vec![0, 1],
            has_chance: false,
            is_hidden: false,
            is_zero_sum: true,
            fewer_points_win: false,
            inaccuracy: USUAL_INACCURACY,
            stakes: None,
            by_points: None,
        }
    }

    pub(super) fn of<R: RulesNotation>(opening: &R) -> Self {
        let mut names: Vec<usize> = Vec::new();
        let number = |seat| {
            let name = opening.team(seat);
            names.extend((!names.contains(&name)).then_some(name));
            names.iter().take_while(|&&other| other != name).count()
        };
        let teams: Vec<_> = Seat::all(opening.seats()).map(number).collect();
        let rival = teams.iter().position(|&team| team == 1);
        let (mut has_chance, mut is_zero_sum) = (false, names.len() <= 2);
        let (mut game, mut rng) = (opening.clone(), Rng::new(0));
        for _ in 0..if R::SLOW { PLIES / 4 } else { PLIES } {
            has_chance |= game.turn() == Turn::Chance;
            if game.turn() == Turn::Over {
                let rewards = std::mem::replace(&mut game, opening.clone()).rewards();
                is_zero_sum &= rival.is_none_or(|at| (rewards[0] + rewards[at] - 1.0).abs() < 1e-4);
            } else if let Some(mv) = game.random_move(&mut rng) {
                game.play(mv);
            }
        }
        Self {
            teams,
            has_chance,
            is_hidden: R::HIDDEN,
            is_zero_sum,
            fewer_points_win: opening.fewer_points_win(),
            inaccuracy: opening.inaccuracy(),
            stakes: opening.stakes(),
            by_points: ByPoints::fit(opening),
        }
    }

    /// The points that a reward stands for, as text, if the game has [`stakes`](Self::stakes).
    pub fn in_points(&self, reward: f32) -> Option<String> {
        let [worst, best] = self.stakes?;
        let (points, places) = (worst + reward * (best - worst), places(best - worst));
        Some(match worst.min(best) < 0.0 {
            true => format!("{points:+.places$}"),
            false => format!("{points:.places$}"),
        })
    }

    /// The same for a difference between two rewards. It keeps its sign even if fewer points are better.
    pub fn difference_in_points(&self, difference: f32) -> Option<String> {
        let range = self.stakes.map(|[worst, best]| (best - worst).abs())?;
        Some(format!("{:.1$}", difference * range, places(range)))
    }

    /// Whether the moves alone decide, with no dice and nothing hidden, so that a win can be proven.
    pub(crate) fn is_certain(&self) -> bool {
        !self.has_chance && !self.is_hidden
    }

    /// The number of teams, counting a seat that plays for itself as one.
    pub fn team_count(&self) -> usize {
        self.teams.iter().max().map_or(0, |last| last + 1)
    }
}

/// The decimal places that show a range of points in 100 to 1,000 steps.
fn places(range: f32) -> usize {
    [10.0, 100.0].into_iter().filter(|&limit| range.abs() < limit).count()
}
