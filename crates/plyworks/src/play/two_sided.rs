//! What a game in progress can do because it is a [`Game`](crate::Game): two sides, without chance or secrets.

use super::InProgress;
use super::family::{Family, Question};
use super::index::Indexed;
use super::think::{Answer, think};
use crate::eval::{Evaluation, Sampler, Shareable};
use crate::{FeatureSet, FitSample, Fittable, Flaw, Nature, Network, Notation};
use crate::{Options, Seat, Term, TwoSides, Weights, outlined};

impl<G: Notation, E: Shareable<G>> Family for Evaluation<G, E> {
    type Rules = TwoSides<G>;
    const PLAYS_PAST_DRAWS: bool = G::PLAYS_PAST_DRAWS;

    fn think(game: &TwoSides<G>, keys: &[u64], mut question: Question<G::Move>) -> Answer<G::Move> {
        let (recall, name) = (question.guide.probe, question.name);
        let probe = |game: &G| recall?(&Indexed::<Self>(TwoSides(game.clone()), name));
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

    fn in_danger(&self, game: &TwoSides<G>) -> bool {
        self.evaluator.in_danger(&game.0)
    }

    fn is_noisy(&self, game: &TwoSides<G>, mv: G::Move) -> bool {
        self.evaluator.is_noisy(&game.0, mv)
    }

    fn null_move(&self, game: &TwoSides<G>) -> Option<TwoSides<G>> {
        self.evaluator.null_move(&game.0).map(TwoSides)
    }

    fn fittable(game: &InProgress<Self>) -> Option<&dyn Fittable> {
        Some(game)
    }

    fn has_evaluator(&self) -> bool {
        self.has_evaluator
    }

    const HAS_FACTS: bool = G::FACTS > 0;

    fn own_facts() -> Option<FeatureSet> {
        (G::FACTS > 0).then(FeatureSet::of_game::<G>)
    }

    fn sampler<'a>(
        &'a self,
        features: &'a FeatureSet,
        opening: &TwoSides<G>,
    ) -> impl Sampler<TwoSides<G>> {
        self.sampler(features, opening)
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
