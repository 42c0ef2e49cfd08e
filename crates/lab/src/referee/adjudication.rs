//! Adjudication: ending a game once its result is plain.

use plyworks::{BadInput, Options, Outcome, Side};

use super::Ply;

/// A run of moves on whose scores both players agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agreement {
    /// The score that each must reach, or stay within.
    pub score: i32,
    /// For how many moves of each side.
    pub moves: u32,
    /// The ply before which the rule does not apply.
    pub from_ply: u32,
}

impl Agreement {
    /// A rule that applies from the first ply.
    pub fn new(score: i32, moves: u32) -> Self {
        Self { score, moves, from_ply: 0 }
    }

    /// Reads `SCORE,MOVES[,FROM_PLY]`, with a score of at least `least_score`.
    pub fn parse(text: &str, least_score: i32) -> Result<Self, BadInput> {
        let (score, moves, from_ply) = match text.split(',').collect::<Vec<_>>()[..] {
            [score, moves] => (score, moves, "0"),
            [score, moves, from_ply] => (score, moves, from_ply),
            _ => return Err(BadInput::new("write a score and a number of moves, as in 600,3")),
        };
        Ok(Self {
            score: Options::parse_number(score, least_score..=Adjudication::MAX_SCORE)?,
            moves: Options::parse_number(moves, 1..=Adjudication::MAX_PLIES)?,
            from_ply: Options::parse_number(from_ply, 0..=Adjudication::MAX_PLIES)?,
        })
    }
}

/// When the referee ends a game before the rules do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjudication {
    /// A win, when both players put the same side ahead by at least the score.
    pub resign: Option<Agreement>,
    /// A draw, when both players stay within the score of even.
    pub draw: Option<Agreement>,
    /// A draw, after this many plies.
    pub max_plies: u32,
}

impl Default for Adjudication {
    fn default() -> Self {
        Self { resign: None, draw: None, max_plies: 10_000 }
    }
}

impl Adjudication {
    /// The most plies that a rule may name.
    pub const MAX_PLIES: u32 = 100_000;
    /// The highest score that one may.
    pub const MAX_SCORE: i32 = 30_000;

    pub(crate) fn verdict(&self, moves: &[Ply]) -> Option<Outcome> {
        // `holds` is given the rule's score, and a move's score for the first side.
        let agreed = |rule: Option<Agreement>, holds: fn(i32, i32) -> bool| {
            let Some(rule) = rule.filter(|rule| moves.len() >= rule.from_ply as usize) else {
                return false;
            };
            [(Side::First, 1), (Side::Second, -1)].into_iter().all(|(side, sign)| {
                let is_own = |mv: &&Ply| mv.choice.is_some_and(|choice| choice.seat == side.into());
                let latest = moves.iter().rev().filter(is_own).take(rule.moves as usize);
                let agrees = |score: &i32| holds(rule.score, sign * score);
                latest.filter_map(Ply::score).filter(agrees).count() == rule.moves as usize
            })
        };
        if agreed(self.resign, |limit, score| score >= limit) {
            Some(Outcome::Win(Side::First))
        } else if agreed(self.resign, |limit, score| score <= -limit) {
            Some(Outcome::Win(Side::Second))
        } else {
            let is_dead = agreed(self.draw, |limit, score| score.abs() <= limit);
            (is_dead || moves.len() >= self.max_plies as usize).then_some(Outcome::Draw)
        }
    }
}
