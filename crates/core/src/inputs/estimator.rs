//! A network as the estimator of a game with any rules.

use std::vec::Vec;

use crate::nnue::accumulator::AccumulatorStack;
use crate::nnue::{BoardInputs, Network, Views, logistic, side_of};
use crate::{Cpu, Estimator, Rewards, Rng, RulesNotation, Seat};

/// Judges each seat's reward by a [`Network`] that was trained on the game's board.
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
        let (seats, Self { network, stacks }) = (game.seats(), self);
        let Some(inputs) = &network.file().inputs else { return Some(Rewards::even(seats)) };
        stacks.resize_with(seats, || AccumulatorStack::new(network.clone(), Cpu::detect()));
        let mut judge = |seat: Seat| {
            let list = &mut |inputs: &BoardInputs, words: &mut _| inputs.list(game, seat, words);
            logistic(stacks[seat.index()].log_odds_of_board(side_of(seat), list))
        };
        if inputs.views == Views::EachSeat {
            return Some(Rewards::new(seats, |seat| if wanted(seat) { judge(seat) } else { 0.5 }));
        }
        let viewer = game.turn().seat().unwrap_or(Seat::First);
        let reward = judge(viewer);
        Some(Rewards::new(seats, |seat| {
            if game.team(seat) == game.team(viewer) { reward } else { 1.0 - reward }
        }))
    }
}
