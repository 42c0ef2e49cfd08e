//! The one game loop, for matches, tuning and self-play: dice, clocks, forfeits and adjudication.
//!
//! It takes a move as its place among the legal ones, and makes text only for whoever wants a record.

mod adjudication;
mod dealer;
mod luck;
mod seated;
mod starts;
mod tablebases;
mod threads;

use std::time::Duration;

use plyworks::{
    AnyGame, Decision, Dice, Fault, Outcome, Record, RecordedMove, Rewards, Rng, Termination,
};
use plyworks::{Seat, ThinkError, Turn};

pub use self::adjudication::{Adjudication, Agreement};
pub(crate) use self::dealer::Dealer;
pub(crate) use self::seated::SeatedPlayer;
pub use self::starts::{Opening, Starts};
pub use self::tablebases::Tablebases;
pub(crate) use self::threads::share_among_threads;

/// What the referee notes of a move. One of the opening, or one that it drew itself, has no choice.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ply {
    pub(crate) choice: Option<Choice>,
    /// Whether a random move was played instead of the one chosen.
    pub(crate) is_exploration: bool,
    is_roll: bool,
    /// For a roll that was weighed: the first seat's chances before it.
    pub(crate) expected: Option<f32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) seat: Seat,
    /// Its time is the one that the referee charged.
    pub(crate) decision: Decision,
}

impl Ply {
    fn score(&self) -> Option<i32> {
        Some(self.choice?.decision.score?.value())
    }
}

type Adjudicator<'a> = dyn Fn(&dyn AnyGame, &[Ply]) -> Option<Outcome> + 'a;

pub(crate) struct Referee<'a, 's> {
    /// The players in the order of the seats. One alone plays them all.
    pub(crate) seats: &'a mut [SeatedPlayer<'s>],
    pub(crate) dice: &'a Dice,
    /// Gives the result, if the game is to end before the rules end it. Only a game for two is given a winner.
    pub(crate) adjudicate: &'a Adjudicator<'a>,
    /// ε-greedy exploration: one move in so many is random, by a generator that also seeds each search.
    pub(crate) exploration: Option<(usize, Rng)>,
    /// Whether the first player judges every outcome before each roll.
    pub(crate) weighs_luck: bool,
}

/// A game that has ended.
pub(crate) struct Finished {
    pub(crate) game: Box<dyn AnyGame>,
    /// One for each move that the game has played.
    pub(crate) plies: Vec<Ply>,
    pub(crate) result: Rewards,
    pub(crate) reason: Termination,
    /// What happened, for a forfeit.
    pub(crate) detail: Option<String>,
}

impl<'s> Referee<'_, 's> {
    pub(crate) fn play(mut self, mut game: Box<dyn AnyGame>) -> Finished {
        let (mut plies, mut detail) = (vec![Ply::default(); game.places().len()], None);
        let (result, reason) =
            self.play_out(&mut *game, &mut plies).unwrap_or_else(|(seat, fault)| {
                if fault.reason.is_forfeit() {
                    *self.at(seat).player = None;
                    detail = Some(fault.detail);
                }
                (self.result_of_fault(&*game, seat, fault.reason), fault.reason)
            });
        Finished { game, plies, result, reason, detail }
    }

    fn at(&mut self, seat: Seat) -> &mut SeatedPlayer<'s> {
        &mut self.seats[seat.index() % self.seats.len()]
    }

    fn result_of_fault(&mut self, game: &dyn AnyGame, seat: Seat, reason: Termination) -> Rewards {
        if reason == Termination::Time && game.mover() == Some(seat) && game.is_drawn_on_time() {
            return Outcome::Draw.into();
        }
        let entrant = self.at(seat).entrant;
        let losers = Seat::all(game.seats()).filter(|&other| self.at(other).entrant == entrant);
        game.rewards_without(&Vec::from_iter(losers))
    }

    fn play_out(
        &mut self,
        game: &mut dyn AnyGame,
        plies: &mut Vec<Ply>,
    ) -> Result<(Rewards, Termination), (Seat, Fault)> {
        for (player, seat) in self.seats.iter_mut().zip(Seat::ALL) {
            player.sit_down(game).map_err(|fault| (seat, fault))?;
        }
        loop {
            if let Some(rewards) = game.rewards() {
                return Ok((rewards, Termination::Rules));
            } else if let Some(outcome) = (self.adjudicate)(game, plies) {
                let is_for_two = game.seats() == 2;
                let rewards = if is_for_two { outcome.into() } else { Rewards::even(game.seats()) };
                return Ok((rewards, Termination::Adjudication));
            }
            plies.push(match game.mover() {
                Some(seat) => self.make_move(game, seat).map_err(|fault| (seat, fault))?,
                None => self.roll(game).map_err(|fault| (Seat::First, fault))?,
            });
        }
    }

    fn roll(&mut self, game: &mut dyn AnyGame) -> Result<Ply, Fault> {
        let expected = if self.weighs_luck { self.seats[0].expect(game)? } else { None };
        Ok(Ply { is_roll: self.dice.roll(game), expected, ..Ply::default() })
    }

    fn make_move(&mut self, game: &mut dyn AnyGame, seat: Seat) -> Result<Ply, Fault> {
        let (player, mut ply) = (&mut self.seats[seat.index() % self.seats.len()], Ply::default());
        let mut place;
        if player.limits.stop_raised() {
            return Err(Fault::crash("the match was stopped"));
        } else if player.random_moves > 0 {
            player.random_moves -= 1;
            let mut rng = Rng::stream(player.limits.seed.unwrap_or(0), player.random_moves.into());
            place = rng.below(game.move_count());
        } else {
            self.exploration.iter_mut().for_each(|(_, rng)| player.limits.seed = Some(rng.bits()));
            let decision = player.decide(game)?;
            (place, ply.choice) = (decision.place, Some(Choice { seat, decision }));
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
    pub(crate) fn into_record(self, players: Vec<String>) -> Record {
        let recorded = |(mv, ply): (String, Ply)| {
            let mut mv = RecordedMove::new(mv);
            mv.side = ply.is_roll.then_some(Turn::Chance);
            if let Some(Choice { seat, decision }) = ply.choice {
                (mv.side, mv.score, mv.nodes) =
                    (Some(Turn::Seat(seat)), ply.score(), Some(decision.nodes));
                let rounded = decision.elapsed + Duration::from_nanos(500);
                mv.seconds = Some(rounded.as_micros() as f64 / 1e6);
            }
            mv
        };
        let mut record = Record::new(self.game.spec().to_string(), players);
        record.moves = self.game.played().into_iter().zip(self.plies).map(recorded).collect();
        (record.start, record.detail) = (self.game.start(), self.detail);
        (record.result, record.reason) = (self.result, self.reason);
        record.points = self.game.points().filter(|_| self.reason == Termination::Rules);
        record
    }
}
