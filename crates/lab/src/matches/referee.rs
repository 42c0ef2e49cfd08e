//! One game: the clocks, forfeits and adjudication.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use plyworks::{
    AnyGame, AnyPlayer, BadInput, Fault, Limits, Options, Outcome, Reason, Record, RecordedMove,
    Rng, Side, Source, ThinkError,
};

use super::starts::Opening;
use crate::engine::crash;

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
    #[doc(hidden)]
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

    fn verdict(&self, moves: &[RecordedMove]) -> Option<Outcome> {
        // `holds` is given the rule's score, and a move's score for the first side.
        let agreed = |rule: Option<Agreement>, holds: fn(i32, i32) -> bool| {
            let Some(rule) = rule.filter(|rule| moves.len() >= rule.from_ply as usize) else {
                return false;
            };
            [(Side::First, 1), (Side::Second, -1)].into_iter().all(|(side, sign)| {
                let latest =
                    moves.iter().rev().filter(|mv| mv.side == Some(side)).take(rule.moves as usize);
                latest
                    .filter(|mv| mv.score.is_some_and(|score| holds(rule.score, sign * score)))
                    .count()
                    == rule.moves as usize
            })
        };
        if agreed(self.resign, |limit, score| score >= limit) {
            Some(Outcome::Win(Side::First))
        } else if agreed(self.resign, |limit, score| score <= -limit) {
            Some(Outcome::Win(Side::Second))
        } else {
            (agreed(self.draw, |limit, score| score.abs() <= limit)
                || moves.len() >= self.max_plies as usize)
                .then_some(Outcome::Draw)
        }
    }
}

/// A player in a game, with its own seed and clock.
pub(super) struct Seat<'a> {
    spec: &'a str,
    /// `None` until it is first needed, and after it has forfeited.
    player: &'a mut Option<AnyPlayer>,
    limits: Limits,
    /// How many of its next moves are drawn for it.
    pub(super) random_moves: u32,
}

/// Plays a game from `opening` to its end. `game` is at its opening position.
pub(super) fn play(
    game: &dyn AnyGame,
    opening: &Opening,
    mut seats: [Seat; 2],
    adjudication: &Adjudication,
) -> Result<Record, BadInput> {
    let mut game = opening.apply(game)?;
    let mut record =
        Record::new(game.spec().to_string(), seats.each_ref().map(|seat| seat.spec.into()));
    record.start = opening.position.clone();
    record.moves = opening.moves.iter().cloned().map(RecordedMove::new).collect();
    (record.result, record.reason) =
        match play_out(&mut *game, &mut seats, adjudication, &mut record.moves) {
            Ok(end) => end,
            Err((side, fault)) => {
                if fault.reason.is_forfeit() {
                    *seats[side.index()].player = None;
                    record.detail = Some(fault.detail);
                }
                let is_flag = fault.reason == Reason::Time && side == game.turn();
                (if is_flag { game.outcome_on_time() } else { Outcome::Win(!side) }, fault.reason)
            }
        };
    Ok(record)
}

fn play_out(
    game: &mut dyn AnyGame,
    seats: &mut [Seat; 2],
    adjudication: &Adjudication,
    moves: &mut Vec<RecordedMove>,
) -> Result<(Outcome, Reason), (Side, Fault)> {
    for side in [Side::First, Side::Second] {
        seats[side.index()].sit_down(game).map_err(|fault| (side, fault))?;
    }
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok((outcome, Reason::Rules));
        } else if let Some(outcome) = adjudication.verdict(moves) {
            return Ok((outcome, Reason::Adjudication));
        }
        let side = game.turn();
        if seats[side.index()].limits.stop_raised() {
            return Err((side, crash("the match was stopped")));
        }
        moves.push(seats[side.index()].make_move(game).map_err(|fault| (side, fault))?);
    }
}

impl<'a> Seat<'a> {
    pub(super) fn new(
        spec: &'a str,
        player: &'a mut Option<AnyPlayer>,
        limits: &Limits,
        seeds: &mut Rng,
    ) -> Self {
        Self { spec, player, limits: limits.clone().seed(seeds.bits()).lines(1), random_moves: 0 }
    }

    fn sit_down(&mut self, game: &dyn AnyGame) -> Result<(), Fault> {
        let player =
            self.player.take().map_or_else(|| game.player(self.spec), Ok).map_err(crash)?;
        self.player.insert(player).new_game(game)
    }

    fn draw_move(&mut self, game: &mut dyn AnyGame) -> Result<RecordedMove, Fault> {
        self.random_moves -= 1;
        let mut rng = Rng::stream(self.limits.seed.unwrap_or(0), self.random_moves.into());
        let mut moves = game.legal_moves();
        let mv = moves.swap_remove(rng.below(moves.len()));
        game.play(&mv).map(|()| RecordedMove::new(mv)).map_err(crash)
    }

    fn make_move(&mut self, game: &mut dyn AnyGame) -> Result<RecordedMove, Fault> {
        if self.random_moves > 0 {
            return self.draw_move(game);
        }
        let player = self.player.as_mut().ok_or_else(|| crash("it was never started"))?;
        let start = Instant::now();
        let report = match catch_unwind(AssertUnwindSafe(|| game.think(player, &self.limits))) {
            Ok(Ok(report)) => report,
            Ok(Err(ThinkError::Fault(fault))) => return Err(fault),
            Ok(Err(error)) => return Err(crash(error)),
            Err(panic) if panic.is::<&str>() || panic.is::<String>() => {
                return Err(crash("it panicked"));
            }
            // Anything but a message is meant for a caller, as an exception in Python is.
            Err(other) => resume_unwind(other),
        };
        let keeps_time = player.outside().is_some_and(|player| player.keeps_time());
        let taken = if keeps_time { report.elapsed } else { start.elapsed() };
        if let Some(clock) = &mut self.limits.clock {
            let late = || {
                Fault::new(
                    Reason::Time,
                    format!("it took {taken:.1?} with {:.1?} on its clock", clock.remaining),
                )
            };
            clock.remaining = clock
                .remaining
                .checked_sub(taken)
                .ok_or_else(late)?
                .saturating_add(clock.increment);
        }
        let side = game.turn();
        game.play(&report.mv).map_err(|error| Fault::new(Reason::Illegal, error.to_string()))?;

        let has_opinion = report.source != Source::Random && !report.candidates.is_empty();
        let mut mv = RecordedMove::new(report.mv);
        (mv.side, mv.score, mv.nodes) =
            (Some(side), has_opinion.then(|| report.score.value()), Some(report.nodes));
        mv.seconds = Some((taken + Duration::from_nanos(500)).as_micros() as f64 / 1e6);
        Ok(mv)
    }
}
