//! Playing the move after which the position looks best, and checking it by greedy rollouts.
//! See Tesauro and Galperin, "On-line policy improvement using Monte-Carlo search" (1996).
//!
//! In a rollout each seat chooses by its own estimate. A network judges a seat by its view, so no
//! seat then plays as if it saw the deal.

use alloc::vec::Vec;

use crate::eval::estimator::reward_for;
use crate::eval::rollouts::{MAX_ROLLOUT_PLIES, reward_of, thousandths};
use crate::{Bound, Candidate, Estimator, InfoSet, Meter, Player, Report, Request, Rng, Rules};
use crate::{Score, Seat, Source, Stopped, Turn, sort_descending};

/// So many of the moves that look best get rollouts.
const CANDIDATES: usize = 8;
/// After each of these numbers of rollouts, the worse half of them is dropped.
const HALVINGS: [u32; 3] = [32, 128, 512];
/// A move's first estimate counts as so many rollouts; as less than one, if they would all be alike.
const PRIOR: f32 = 4.0;
const PRIOR_WITHOUT_CHANCE: f32 = 0.5;
/// The rollouts of a move where there is no choice, or no limit but a depth.
const FEW_ROLLOUTS: u32 = 64;

/// Looks one move ahead. With `turns`, it plays on from the best few moves in the same way for all
/// the seats, until its own has moved so many more times. Each round has new dice and a new deal.
#[derive(Clone, Debug)]
pub struct Greedy<E> {
    estimator: E,
    turns: u32,
}

impl<E> Greedy<E> {
    /// A player whose positions `estimator` judges. With no `turns` it makes no rollouts.
    pub fn new(estimator: E, turns: u32) -> Self {
        Self { estimator, turns }
    }
}

/// A move of the root, with its first estimate and the sums of its rollouts.
struct Tally<M> {
    mv: M,
    first: f32,
    rollouts: f32,
    sum: f32,
    squares: f32,
}

impl<M> Tally<M> {
    fn mean(&self, prior: f32) -> f32 {
        (prior * self.first + self.sum) / (prior + self.rollouts)
    }

    fn standard_error(&self) -> f32 {
        let count = self.rollouts.max(1.0);
        libm::sqrtf((self.squares - self.sum * self.sum / count).max(0.0)) / count
    }
}

struct Search<'a, R: Rules, E> {
    estimator: &'a mut E,
    meter: Meter<'a>,
    seat: Seat,
    moves: Vec<R::Move>,
    /// Whether two rollouts of a move can differ.
    is_random: bool,
}

impl<R: Rules, E: Estimator<R>> Player<InfoSet<R>> for Greedy<E> {
    fn think(&mut self, request: &Request<InfoSet<R>>) -> Report<R::Move> {
        let (known, limits, budget) = (request.game(), request.limits(), request.budget());
        let (mut rng, noise) = (request.rng(), self.estimator.error());
        let mut search = Search {
            estimator: &mut self.estimator,
            meter: budget.meter(1),
            seat: known.seat(),
            moves: Vec::new(),
            is_random: R::HIDDEN || noise > 0.0,
        };
        let mut tallies = search.look_once(&known.sample(&mut rng), request.moves(), &mut rng);
        let is_complete = tallies.len() == request.moves().len();
        let turns = if is_complete { self.turns.min(limits.max_depth() as u32 - 1) } else { 0 };
        let lines = limits.lines.unwrap_or(1).max(2);
        let (mut kept, mut rounds) = (tallies.len().min(CANDIDATES.max(lines)), 0);
        let most = if limits.is_depth_only() || kept == 1 { FEW_ROLLOUTS } else { u32::MAX };
        let report = |tallies: &[Tally<_>], search: &Search<R, E>, rounds: u32| {
            let depth = u32::from(is_complete) + if rounds > 0 { turns } else { 0 };
            let report = report(tallies, search.prior(), noise)
                .unwrap_or_else(|| Report::unscored(Source::Search, request.moves()[0]));
            Report { depth, nodes: search.meter.nodes(), elapsed: budget.elapsed(), ..report }
        };
        while turns > 0 && search.round(known, &mut tallies[..kept], turns, &mut rng).is_ok() {
            rounds += 1;
            if !search.is_random || rounds == most || budget.has_used(100, search.meter.now()) {
                break;
            } else if HALVINGS.contains(&rounds) {
                kept = kept.min(lines.max(kept / 2));
            }
            if rounds.is_power_of_two() {
                request.tell(|| report(&tallies, &search, rounds));
            }
        }
        report(&tallies, &search, rounds)
    }
}

/// A move that was dropped is given no more than those before it.
fn report<M: Copy>(tallies: &[Tally<M>], prior: f32, noise: f32) -> Option<Report<M>> {
    let mut candidates = tallies.iter().scan(1.0, |most: &mut f32, tally| {
        *most = most.min(tally.mean(prior));
        Some(Candidate::new(tally.mv, Score::estimate(thousandths(*most)), Bound::Exact))
    });
    let report = Report::new(Source::Search, candidates.next()?, candidates);
    let noise = if tallies[0].rollouts > 1.0 { tallies[0].standard_error() } else { noise };
    Some(report.rated(&reward_of, noise))
}

fn sort<M>(tallies: &mut [Tally<M>], prior: f32) {
    // Floats that are not negative order as their bits do.
    sort_descending(tallies, |tally| tally.mean(prior).max(0.0).to_bits().into());
}

impl<R: Rules, E: Estimator<R>> Search<'_, R, E> {
    fn prior(&self) -> f32 {
        if self.is_random { PRIOR } else { PRIOR_WITHOUT_CHANCE }
    }

    /// Judges the moves until a limit is reached, and sorts them.
    fn look_once(&mut self, game: &R, moves: &[R::Move], rng: &mut Rng) -> Vec<Tally<R::Move>> {
        let tally = |&mv: &R::Move| {
            let first = self.judge(&game.after(mv), self.seat, rng).ok()?;
            Some(Tally { mv, first, rollouts: 0.0, sum: 0.0, squares: 0.0 })
        };
        let mut tallies: Vec<_> = moves.iter().map_while(tally).collect();
        sort(&mut tallies, PRIOR);
        tallies
    }

    /// Gives each move a rollout, all with the same deal and the same dice.
    fn round(
        &mut self,
        known: &InfoSet<R>,
        tallies: &mut [Tally<R::Move>],
        turns: u32,
        rng: &mut Rng,
    ) -> Result<(), Stopped> {
        let (game, seed) = (known.sample(rng), rng.bits());
        let roll_out = |it: &Tally<_>| self.roll_out(game.after(it.mv), turns, &mut Rng::new(seed));
        let rewards = tallies.iter().map(roll_out).collect::<Result<Vec<_>, _>>()?;
        for (tally, reward) in tallies.iter_mut().zip(rewards) {
            tally.rollouts += 1.0;
            tally.sum += reward;
            tally.squares += reward * reward;
        }
        sort(tallies, self.prior());
        Ok(())
    }

    fn roll_out(&mut self, mut game: R, mut turns: u32, rng: &mut Rng) -> Result<f32, Stopped> {
        for _ in 0..MAX_ROLLOUT_PLIES {
            let mv = match game.turn() {
                _ if turns == 0 => None,
                Turn::Seat(mover) => {
                    turns -= u32::from(mover == self.seat);
                    self.choose(&game, mover, rng)?
                }
                // New cards would say little of the move, and a new deal nothing.
                Turn::Chance if !R::HIDDEN => {
                    self.is_random = true;
                    game.random_move(rng)
                }
                _ => None,
            };
            let Some(mv) = mv else { break };
            game.play(mv);
        }
        self.judge(&game, self.seat, rng)
    }

    fn choose(&mut self, game: &R, mover: Seat, rng: &mut Rng) -> Result<Option<R::Move>, Stopped> {
        self.moves.clear();
        game.moves(|mv| self.moves.push(mv));
        let mut best = (f32::NEG_INFINITY, self.moves.first().copied());
        for place in if self.moves.len() > 1 { 0..self.moves.len() } else { 0..0 } {
            let mv = self.moves[place];
            let reward = self.judge(&game.after(mv), mover, rng)?;
            best = if reward > best.0 { (reward, Some(mv)) } else { best };
        }
        Ok(best.1)
    }

    fn judge(&mut self, game: &R, seat: Seat, rng: &mut Rng) -> Result<f32, Stopped> {
        self.meter.tick()?;
        let stop = || self.meter.is_late();
        reward_for(self.estimator, game, seat, rng, stop).ok_or(Stopped)
    }
}
