//! The one game loop, for matches, tuning and self-play: clocks, forfeits and adjudication.
//!
//! It takes a move as its place among the legal ones, and makes text only for whoever wants a record.

mod adjudication;
mod dealer;
mod starts;
mod threads;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use plyworks::{
    AnyGame, AnyPlayer, Decision, Fault, Limits, Outcome, Reason, Record, RecordedMove, Rng, Side,
    ThinkError,
};

pub use self::adjudication::{Adjudication, Agreement};
pub(crate) use self::dealer::Dealer;
pub use self::starts::{Opening, Starts};
pub(crate) use self::threads::share_among_threads;

/// What the referee notes of a move. One of the opening, or one that it drew itself, has no choice.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ply {
    pub(crate) choice: Option<Choice>,
    /// Whether a random move was played instead of the one chosen.
    pub(crate) is_exploration: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) side: Side,
    /// Its time is the one that the referee charged.
    pub(crate) decision: Decision,
}

impl Ply {
    fn score(&self) -> Option<i32> {
        Some(self.choice?.decision.score?.value())
    }
}

pub(crate) struct Referee<'a, 's> {
    /// The players in the order of the sides. One alone plays both.
    pub(crate) seats: &'a mut [Seat<'s>],
    /// Gives the result, if the game is to end before the rules end it.
    pub(crate) adjudicate: &'a dyn Fn(&[Ply]) -> Option<Outcome>,
    /// ε-greedy exploration: one move in so many is random, by a generator that also seeds each search.
    pub(crate) exploration: Option<(usize, Rng)>,
}

/// A game that has ended.
pub(crate) struct Finished {
    pub(crate) game: Box<dyn AnyGame>,
    /// One for each move that the game has played.
    pub(crate) plies: Vec<Ply>,
    pub(crate) result: Outcome,
    pub(crate) reason: Reason,
    /// What happened, for a forfeit.
    pub(crate) detail: Option<String>,
}

impl Referee<'_, '_> {
    pub(crate) fn play(mut self, mut game: Box<dyn AnyGame>) -> Finished {
        let (mut plies, mut detail) = (vec![Ply::default(); game.places().len()], None);
        let (result, reason) =
            self.play_out(&mut *game, &mut plies).unwrap_or_else(|(side, fault)| {
                if fault.reason.is_forfeit() {
                    *self.seats[side.index() % self.seats.len()].player = None;
                    detail = Some(fault.detail);
                }
                let is_flag = fault.reason == Reason::Time && side == game.turn();
                (if is_flag { game.outcome_on_time() } else { Outcome::Win(!side) }, fault.reason)
            });
        Finished { game, plies, result, reason, detail }
    }

    fn play_out(
        &mut self,
        game: &mut dyn AnyGame,
        plies: &mut Vec<Ply>,
    ) -> Result<(Outcome, Reason), (Side, Fault)> {
        for (seat, side) in self.seats.iter_mut().zip([Side::First, Side::Second]) {
            seat.sit_down(game).map_err(|fault| (side, fault))?;
        }
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok((outcome, Reason::Rules));
            } else if let Some(outcome) = (self.adjudicate)(plies) {
                return Ok((outcome, Reason::Adjudication));
            }
            let side = game.turn();
            plies.push(self.make_move(game, side).map_err(|fault| (side, fault))?);
        }
    }

    fn make_move(&mut self, game: &mut dyn AnyGame, side: Side) -> Result<Ply, Fault> {
        let (seat, mut ply) = (&mut self.seats[side.index() % self.seats.len()], Ply::default());
        let mut place;
        if seat.limits.stop_raised() {
            return Err(Fault::crash("the match was stopped"));
        } else if seat.random_moves > 0 {
            seat.random_moves -= 1;
            let mut rng = Rng::stream(seat.limits.seed.unwrap_or(0), seat.random_moves.into());
            place = rng.below(game.move_count());
        } else {
            self.exploration.iter_mut().for_each(|(_, rng)| seat.limits.seed = Some(rng.bits()));
            let decision = seat.decide(game)?;
            (place, ply.choice) = (decision.place, Some(Choice { side, decision }));
            if let Some((one_in, rng)) = &mut self.exploration
                && rng.below(*one_in) == 0
            {
                (place, ply.is_exploration) = (rng.below(game.move_count()), true);
            }
        }
        game.play_place(place).then_some(ply).ok_or_else(|| Fault::crash(ThinkError::NoMoves))
    }
}

impl Finished {
    pub(crate) fn into_record(self, players: [&str; 2]) -> Record {
        let recorded = |(mv, ply): (String, Ply)| {
            let mut mv = RecordedMove::new(mv);
            if let Some(Choice { side, decision }) = ply.choice {
                (mv.side, mv.score, mv.nodes) = (Some(side), ply.score(), Some(decision.nodes));
                let rounded = decision.elapsed + Duration::from_nanos(500);
                mv.seconds = Some(rounded.as_micros() as f64 / 1e6);
            }
            mv
        };
        let mut record = Record::new(self.game.spec().to_string(), players.map(String::from));
        record.moves = self.game.played().into_iter().zip(self.plies).map(recorded).collect();
        (record.start, record.detail) = (self.game.start(), self.detail);
        (record.result, record.reason) = (self.result, self.reason);
        record
    }
}

/// A player in a game, with its own seed and clock.
pub(crate) struct Seat<'a> {
    spec: &'a str,
    /// `None` until it is first needed, and after it has forfeited.
    player: &'a mut Option<AnyPlayer>,
    limits: Limits,
    /// How many of its next moves are drawn for it.
    pub(crate) random_moves: u32,
}

impl<'a> Seat<'a> {
    pub(crate) fn new(
        spec: &'a str,
        player: &'a mut Option<AnyPlayer>,
        limits: &Limits,
        seed: u64,
    ) -> Self {
        Self { spec, player, limits: limits.clone().seed(seed).lines(1), random_moves: 0 }
    }

    fn sit_down(&mut self, game: &dyn AnyGame) -> Result<(), Fault> {
        let player = self.player.take().map_or_else(|| game.player(self.spec), Ok);
        self.player.insert(player.map_err(Fault::crash)?).new_game(game)
    }

    /// Asks for its move, and runs its clock.
    fn decide(&mut self, game: &dyn AnyGame) -> Result<Decision, Fault> {
        let player = self.player.as_mut().ok_or_else(|| Fault::crash("it was never started"))?;
        let start = Instant::now();
        let answer = catch_unwind(AssertUnwindSafe(|| game.decide(player, &self.limits)));
        let mut decision = match answer {
            Ok(Ok(decision)) => decision,
            Ok(Err(ThinkError::Fault(fault))) => return Err(fault),
            Ok(Err(error)) => return Err(Fault::crash(error)),
            Err(panic) if panic.is::<&str>() || panic.is::<String>() => {
                return Err(Fault::crash("it panicked"));
            }
            // Anything but a message is meant for a caller, as an exception in Python is.
            Err(other) => resume_unwind(other),
        };
        if !player.outside().is_some_and(|player| player.keeps_time()) {
            decision.elapsed = start.elapsed();
        }
        if let Some(clock) = &mut self.limits.clock {
            let (taken, had) = (decision.elapsed, clock.remaining);
            let late = || {
                Fault::new(Reason::Time, format!("it took {taken:.1?} with {had:.1?} on its clock"))
            };
            clock.remaining =
                had.checked_sub(taken).ok_or_else(late)?.saturating_add(clock.increment);
        }
        Ok(decision)
    }
}
