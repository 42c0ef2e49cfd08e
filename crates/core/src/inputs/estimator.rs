//! A network as the estimator of a game with any rules.

use std::vec::Vec;

use crate::nnue::accumulator::AccumulatorStack;
use crate::nnue::{BoardInputs, Network, Views, logistic};
use crate::{Cpu, Estimator, Rewards, Rng, RulesNotation, Seat, Turn};

/// Estimates that reach a seat's best reward are squeezed into this much room below it.
const HEADROOM: f32 = 0.001;

/// Judges each seat's reward by a [`Network`] that was trained on the game's board or its facts.
#[derive(Clone, Debug)]
pub struct LearnedRewards {
    network: Network,
    /// One for each seat, whose last view is likely to be near its next.
    stacks: Vec<AccumulatorStack>,
}

impl LearnedRewards {
    /// An estimator of a network from [`Network::read_for_rules`].
    pub fn new(network: Network) -> Self {
        Self { network, stacks: Vec::new() }
    }

    /// `None` if the game lists no facts here.
    fn judge<R: RulesNotation>(
        &mut self,
        game: &R,
        wanted: &dyn Fn(Seat) -> bool,
    ) -> Option<Rewards> {
        let (seats, Self { network, stacks }) = (game.seats(), self);
        let inputs = network.file().inputs.as_ref()?;
        stacks.resize_with(seats, || AccumulatorStack::new(network.clone(), Cpu::detect()));
        let mut judge = |seat: Seat| {
            let fill = &mut |words: &mut _| inputs.fill(game, seat, words);
            stacks[seat.index()].log_odds_of_words(fill).map(logistic)
        };
        let cap = |seat, reward| capped(reward, game.best_reward(seat));
        let team = |seat| Seat::all(seats).filter(move |&it| game.team(it) == game.team(seat));
        if inputs.views != Views::EachSeat {
            let viewer = inputs.mover(game);
            let mut reward = cap(viewer, judge(viewer)?);
            let is_ours = |seat| game.team(seat) == game.team(viewer);
            if let Some(rival) = Seat::all(seats).find(|&seat| !is_ours(seat)) {
                reward += (1.0 - reward) - cap(rival, 1.0 - reward);
            }
            return Some(Rewards::new(seats, |it| if is_ours(it) { reward } else { 1.0 - reward }));
        }
        // Partners who see the same expect the same, even of a network that learnt without teams.
        let sharers = |seat| team(seat).filter(move |&it| it == seat || !R::HIDDEN);
        let mut own = [0.5; Seat::MAX];
        for seat in Seat::all(seats).filter(|&seat| sharers(seat).any(wanted)) {
            own[seat.index()] = cap(seat, judge(seat)?);
        }
        Some(Rewards::new(seats, |seat| {
            sharers(seat).map(|it| own[it.index()]).sum::<f32>() / sharers(seat).count() as f32
        }))
    }

    /// Judges a position by those after its moves.
    #[inline(never)]
    fn look_ahead<R: RulesNotation>(&mut self, game: &R) -> Rewards {
        let even = Rewards::even(game.seats());
        let (mut result, mut best, mut weights) = (even * 0.0, f32::NEG_INFINITY, 0.0);
        for mv in game.legal_moves() {
            let next = game.after(mv);
            let rewards = match next.turn() {
                Turn::Over => next.rewards(),
                _ => self.judge(&next, &|_| true).unwrap_or(even),
            };
            match game.turn().seat() {
                Some(mover) if rewards[mover] <= best => {}
                Some(mover) => (result, best, weights) = (rewards, rewards[mover], 1.0),
                None => {
                    result = result + rewards * game.weight(mv);
                    weights += game.weight(mv);
                }
            }
        }
        if weights > 0.0 { result * (1.0 / weights) } else { even }
    }
}

/// Keeps an estimate below the best reward, and keeps the order of those that it lowers.
#[inline]
fn capped(reward: f32, best: f32) -> f32 {
    let knee = (best - HEADROOM).max(0.0);
    if best < 1.0 && reward > knee { knee + (best - knee) * (reward - knee) } else { reward }
}

impl<R: RulesNotation> Estimator<R> for LearnedRewards {
    fn estimate(&mut self, game: &R, rng: &mut Rng, stop: impl FnMut() -> bool) -> Option<Rewards> {
        self.estimate_some(game, &|_| true, rng, stop)
    }

    fn estimate_some(
        &mut self,
        game: &R,
        wanted: &dyn Fn(Seat) -> bool,
        _: &mut Rng,
        _: impl FnMut() -> bool,
    ) -> Option<Rewards> {
        Some(self.judge(game, wanted).unwrap_or_else(|| self.look_ahead(game)))
    }

    fn judges_before_chance(&self) -> bool {
        self.network.file().inputs.as_ref().is_some_and(BoardInputs::are_listed)
    }
}
