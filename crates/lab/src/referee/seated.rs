//! A player in its seat.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

use plyworks::{
    AnyGame, AnyPlayer, Clock, Decision, Dice, Fault, Limits, Rng, Seat, Termination, ThinkError,
};

/// A player in a game, with its own seed and clock.
pub(crate) struct SeatedPlayer<'a> {
    spec: &'a str,
    /// `None` until it is first needed, and after it has forfeited.
    pub(super) player: &'a mut Option<AnyPlayer>,
    /// A number that the seats of one player share. They forfeit together.
    pub(crate) entrant: usize,
    pub(super) limits: Limits,
    /// Its clock at the start of the game.
    control: Option<Clock>,
    /// How many of its next moves are drawn for it.
    pub(crate) random_moves: u32,
}

impl<'a> SeatedPlayer<'a> {
    pub(crate) fn new(
        spec: &'a str,
        player: &'a mut Option<AnyPlayer>,
        limits: &Limits,
        seed: u64,
    ) -> Self {
        let limits = limits.clone().seed(seed).lines(1);
        Self { spec, player, entrant: 0, limits, control: None, random_moves: 0 }
    }

    /// A player for each seat of game `number`, with a seed that follows from that of `limits`.
    pub(crate) fn table(
        game: &dyn AnyGame,
        specs: &'a [String],
        players: &'a mut [Option<AnyPlayer>],
        limits: &Limits,
        number: u64,
    ) -> Vec<Self> {
        let seed = limits.seed.unwrap_or(0);
        let mut seeds = Rng::stream(seed, number);
        let seat = |(entrant, (spec, player)): (usize, (&'a String, _))| {
            // Where there may be dice, a player's seed must not give away the match's.
            let own = match game.info().is_two_sided {
                true => seeds.bits(),
                false => {
                    Dice::new(seed).seed_for_player(number * Seat::MAX as u64 + entrant as u64)
                }
            };
            Self { entrant, ..Self::new(spec, player, limits, own) }
        };
        specs.iter().zip(players).enumerate().map(seat).collect()
    }

    pub(super) fn sit_down(&mut self, game: &dyn AnyGame) -> Result<(), Fault> {
        // A program that lived on would remember this deal's cards and dice from another seat.
        self.player.take_if(|player| player.outside().is_some() && game.nature().has_chance);
        let player = self.player.take().map_or_else(|| game.player(self.spec), Ok);
        let player = self.player.insert(player.map_err(Fault::crash)?);
        self.control = player.limits(&self.limits).clock;
        self.limits.clock = self.control;
        player.new_game(game)
    }

    /// Asks for its move, and runs its clock.
    pub(super) fn decide(&mut self, game: &dyn AnyGame) -> Result<Decision, Fault> {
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
        if let Some((clock, control)) = self.limits.clock.as_mut().zip(self.control) {
            let (taken, had) = (decision.elapsed, clock.remaining);
            let late = || {
                Fault::new(
                    Termination::Time,
                    format!("it took {taken:.1?} with {had:.1?} on its clock"),
                )
            };
            clock.remaining =
                had.checked_sub(taken).ok_or_else(late)?.saturating_add(clock.increment);
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves.saturating_sub(1));
            if clock.moves_to_go == Some(0) {
                clock.remaining = clock.remaining.saturating_add(control.remaining);
                clock.moves_to_go = control.moves_to_go;
            }
        }
        Ok(decision)
    }
}
