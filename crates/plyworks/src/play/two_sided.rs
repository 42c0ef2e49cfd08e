//! What a game in progress can do because it is a [`Game`](crate::Game): two sides, without chance or secrets.

use super::InProgress;
use super::family::{Family, Question};
use super::index::Indexed;
use super::think::{Answer, think};
use crate::eval::{Evaluation, Shareable};
use crate::{
    BadInput, FeatureSet, FitSample, Fittable, Flaw, Indexable, Nature, Network, Notation,
};
use crate::{Options, Sample, Seat, Term, Trainable, TwoSides, Weights, outlined};

impl<G: Notation, E: Shareable<G>> Family for Evaluation<G, E> {
    type Rules = TwoSides<G>;
    const PLAYS_PAST_DRAWS: bool = G::PLAYS_PAST_DRAWS;

    fn think(game: &TwoSides<G>, keys: &[u64], mut question: Question<G::Move>) -> Answer<G::Move> {
        let recall = question.guide.probe;
        let probe = |game: &G| recall?(&Indexed::<Self>(TwoSides(game.clone())));
        think(&game.0, question.limits, &mut |request| {
            let request = request.with_history(keys);
            question.put(if recall.is_some() { request.with_probe(&probe) } else { request })
        })
    }

    fn nature(_: &TwoSides<G>) -> Nature {
        Nature::two_sided()
    }

    fn check(opening: &TwoSides<G>, positions: usize) -> Result<(), Flaw> {
        crate::check_notation(&opening.0, positions)
    }

    fn key(game: &TwoSides<G>) -> u64 {
        outlined::key(&game.0)
    }

    fn perft(game: &TwoSides<G>, depth: u32) -> u64 {
        crate::perft(&game.0, depth)
    }

    fn mover(game: &TwoSides<G>) -> Option<Seat> {
        Some(game.0.turn().into())
    }

    fn repetition_window(game: &TwoSides<G>) -> usize {
        game.0.repetition_window()
    }

    fn can_win(game: &TwoSides<G>, seat: Seat) -> bool {
        game.0.can_win(seat.side())
    }

    fn deal(opening: &TwoSides<G>, options: &Options, seed: u64) -> Option<TwoSides<G>> {
        opening.0.deal(options, seed).map(TwoSides)
    }

    fn swapped(game: &TwoSides<G>) -> Option<TwoSides<G>> {
        game.0.swapped().map(TwoSides)
    }

    fn terms(&self, game: &TwoSides<G>, network: Option<Network>) -> Vec<Term> {
        self.terms(&game.0, network)
    }

    fn learnable(game: &InProgress<Self>) -> Option<(&dyn Trainable, &dyn Fittable)> {
        Some((game, game))
    }
}

impl<G: Notation, E: Shareable<G>> Trainable for InProgress<Evaluation<G, E>> {
    fn feature_set(&self) -> FeatureSet {
        self.family.feature_set(self.origin.network.get().unwrap_or_default())
    }

    fn samples(
        &self,
        start: Option<&str>,
        places: &[u32],
        learn: &mut dyn FnMut(Sample),
    ) -> Result<Option<Vec<u8>>, BadInput> {
        let last = self.family.samples(self.at(start.unwrap_or(""))?.game.0, places, learn);
        Ok(last.map(|last| Indexed::<Evaluation<G, E>>(TwoSides(last)).encode()))
    }
}

impl<G: Notation, E: Shareable<G>> Fittable for InProgress<Evaluation<G, E>> {
    fn weights(&self) -> Option<Weights> {
        let weights = self.family.has_evaluator.then(|| self.family.weights());
        weights.filter(|weights| !weights.values().is_empty())
    }

    fn expected_reward(&self, evaluation: i32) -> Option<f32> {
        let Evaluation { evaluator, is_blind, .. } = &*self.family;
        (!is_blind).then(|| evaluator.expected_reward(evaluation))
    }

    fn samples(&self, weights: &Weights) -> Vec<FitSample> {
        self.family.fit_samples(weights, &self.past[self.fixed..])
    }
}
