//! Finding mistakes in a game with chance, hidden information or any number of seats.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;

use super::check::{
    Further, MAX_GAME_PLIES, MAX_MOVES, POSITIONS, catch_panic, check_fact_count, require,
};
use super::check_hidden::{check_redeal, check_sight, check_view};
use crate::base::hash::fingerprint;
use crate::{Flaw, Mistake, Rng, Rules, Seat, Turn};

/// The draws by which `random_move` is compared with the weights.
const DRAWS: usize = 400;
/// The standard deviations by which a move's count may stray.
const MAX_DEVIATIONS: f32 = 6.0;
/// The checks that take many samples are made at one position in so many.
const POSITIONS_PER_SAMPLING: usize = 64;

/// Plays random games from `start`, and names the first thing that would mislead a search or let a
/// player cheat. Call it from a test of every new game.
pub fn check_rules<R: Rules<Move: Debug>>(start: &R) -> Result<(), Flaw> {
    check_rules_with(start, POSITIONS, &|_, mv| format!("{mv:?}"), &mut |_, _, _| Ok(()))
}

pub(crate) fn check_rules_with<'a, R: Rules>(
    start: &R,
    positions: usize,
    name: &'a dyn Fn(&R, R::Move) -> String,
    further: Further<'a, R, R::Move>,
) -> Result<(), Flaw> {
    let mut checker = Checker { name, further, rng: Rng::new(0), line: Vec::new() };
    let result = catch_panic(|| checker.play_games(start, positions));
    result.map_err(|mistake| Flaw { mistake, moves: checker.line })
}

struct Checker<'a, R: Rules> {
    name: &'a dyn Fn(&R, R::Move) -> String,
    further: Further<'a, R, R::Move>,
    rng: Rng,
    /// The moves of the present game.
    line: Vec<String>,
}

impl<R: Rules> Checker<'_, R> {
    fn play_games(&mut self, start: &R, enough: usize) -> Result<(), Mistake> {
        require((1..=Seat::MAX).contains(&start.seats()), || Mistake::WrongSeats(start.seats()))?;
        require(start.turn() != Turn::Over, || Mistake::OverAtStart)?;
        let mut positions = 0;
        while positions < enough {
            let mut game = start.clone();
            self.line.clear();
            while game.turn() != Turn::Over {
                require(self.line.len() < MAX_GAME_PLIES, || Mistake::NeverEnds)?;
                let is_same_team = |seat| game.team(seat) == start.team(seat);
                let is_same_table =
                    game.seats() == start.seats() && Seat::all(start.seats()).all(is_same_team);
                require(is_same_table, || Mistake::UnsteadyTable)?;
                game = self.check_position(&game)?;
            }
            check_rewards(&game)?;
            positions += self.line.len();
        }
        Ok(())
    }

    /// Checks a position and a random move from it, and gives the next.
    fn check_position(&mut self, game: &R) -> Result<R, Mistake> {
        let (moves, seats) = (self.check_moves(game)?, Seat::all(game.seats()));
        let takes_samples = self.rng.below(POSITIONS_PER_SAMPLING) == 0;
        if game.turn() == Turn::Chance {
            self.check_weights(game, &moves)?;
            if takes_samples {
                self.check_draws(game, &moves)?;
            }
        }
        seats.clone().try_for_each(|seat| check_view(game, seat, &mut self.rng))?;
        for seat in seats.clone().filter(|_| R::FACTS > 0) {
            check_fact_count(R::FACTS, |facts| game.view(seat).facts(seat, facts))?;
        }
        let mv = game.random_move(&mut self.rng).filter(|mv| moves.contains(mv));
        let mv = mv.ok_or(Mistake::WrongRandomMove)?;
        (self.further)(game, &moves, mv)?;
        let (next, other) = (self.check_play(game, mv)?, moves[self.rng.below(moves.len())]);
        seats.clone().try_for_each(|seat| check_sight(game, seat, [mv, other]))?;
        if R::HIDDEN && takes_samples {
            let seat = Seat::ALL[self.rng.below(game.seats())];
            check_redeal(game, seat, mv, self.name, &mut self.rng)?;
        }
        Ok(next)
    }

    fn check_moves(&self, game: &R) -> Result<Vec<R::Move>, Mistake> {
        if let Turn::Seat(seat) = game.turn() {
            require(seat.index() < game.seats(), || Mistake::NoSuchSeat(seat))?;
        }
        let moves = game.legal_moves();
        require(!moves.is_empty(), || Mistake::NoMoves)?;
        require(moves.len() <= MAX_MOVES, || Mistake::TooManyMoves)?;
        require(moves == game.legal_moves(), || Mistake::UnsteadyMoves)?;
        for (place, &mv) in moves.iter().enumerate() {
            require(!moves[..place].contains(&mv), || {
                Mistake::RepeatedMove((self.name)(game, mv))
            })?;
        }
        Ok(moves)
    }

    fn check_weights(&self, game: &R, moves: &[R::Move]) -> Result<(), Mistake> {
        let mut total = 0.0;
        moves.iter().try_for_each(|&mv| {
            total += game.weight(mv);
            require(game.weight(mv) > 0.0 && total.is_finite(), || {
                Mistake::WrongWeight((self.name)(game, mv), format!("{}", game.weight(mv)))
            })
        })
    }

    fn check_draws(&mut self, game: &R, moves: &[R::Move]) -> Result<(), Mistake> {
        let drawn: Vec<_> = (0..DRAWS).map(|_| game.random_move(&mut self.rng)).collect();
        let total: f32 = moves.iter().map(|&mv| game.weight(mv)).sum();
        moves.iter().try_for_each(|&mv| {
            let expected = DRAWS as f32 * game.weight(mv) / total;
            let count = drawn.iter().filter(|&&each| each == Some(mv)).count() as f32;
            let is_fair =
                (count - expected).abs() <= MAX_DEVIATIONS * (libm::sqrtf(expected) + 1.0);
            require(is_fair, || Mistake::UnfairRandomMove((self.name)(game, mv)))
        })
    }

    fn check_play(&mut self, game: &R, mv: R::Move) -> Result<R, Mistake> {
        let (name, before) = ((self.name)(game, mv), fingerprint(game));
        self.line.push(name.clone());
        let next = game.after(mv);
        require(fingerprint(game) == before, || Mistake::SharedState(name.clone()))?;
        require(fingerprint(&game.after(mv)) == fingerprint(&next), || {
            Mistake::UnsteadyPlay(name)
        })?;
        Ok(next)
    }
}

fn check_rewards(game: &impl Rules) -> Result<(), Mistake> {
    Seat::all(game.seats()).try_for_each(|seat| {
        let reward = game.reward(seat);
        require((0.0..=1.0).contains(&reward), || Mistake::WrongReward(seat, format!("{reward}")))?;
        let is_fair = |other| game.team(other) != game.team(seat) || game.reward(other) == reward;
        require(Seat::all(game.seats()).all(is_fair), || Mistake::UnequalPartners(seat))
    })
}
