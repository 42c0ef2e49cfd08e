//! What fitting sees of a game: its evaluator as a sum of weights.

use std::collections::BTreeMap;

use super::{Evaluation, Shareable, is_quiet, with_rivals};
use crate::{
    Evaluator, Game, Notation, Options, Rng, Side, Spec, Term, TwoSides, Weights, outlined,
};

/// The positions of random games in which an evaluator is asked for the names of its terms.
const POSITIONS_ASKED: usize = 1000;

/// A game, as far as fitting its evaluator's weights needs it.
pub trait Fittable {
    /// The evaluator's weights; for one that has none, a percentage for each of its terms.
    fn weights(&self) -> Option<Weights>;

    /// The reward, from 0 to 1, that the evaluator expects from an evaluation, if there is an evaluator.
    fn expected_reward(&self, evaluation: i32) -> Option<f32>;

    /// The quiet positions of the game so far, as the evaluator sees them with these weights.
    fn samples(&self, weights: &Weights) -> Vec<FitSample>;
}

/// A position in which no one was in danger and a quiet move was played, as a sum of weights.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FitSample {
    /// How many moves had been [played](crate::AnyGame::played).
    pub ply: usize,
    /// Who moves.
    pub turn: Side,
    /// The evaluation for that side.
    pub evaluation: i32,
    /// The place of each weight that counts, and by how much a unit of it moves the evaluation.
    pub features: Vec<(usize, f32)>,
    /// If the evaluator has weights for moves: the features of the move that was played, and then
    /// those of some rivals, drawn by their priors.
    pub moves: Vec<Vec<(usize, f32)>>,
}

impl<G: Notation, E: Shareable<G>> Evaluation<G, E> {
    pub(super) fn has_own_weights(&self) -> bool {
        !Weights::of(&self.evaluator).values().is_empty()
    }

    /// Its own weights, or else a percentage for each term that random games show.
    pub(crate) fn weights(&self) -> Weights {
        let opening =
            Options::new(&Spec::new(G::NAME), G::SETTINGS).and_then(|options| G::start(&options));
        let Some(opening) = opening.ok().filter(|_| !self.has_own_weights()) else {
            return Weights::of(&self.evaluator);
        };
        let (mut evaluator, mut game) = (self.learned(None, None), opening.clone());
        let (mut names, mut rng) = (Vec::new(), Rng::new(0));
        for _ in 0..POSITIONS_ASKED {
            evaluator.start(&game, 0);
            add_names(&mut names, Term::list(&mut evaluator, &game));
            let Some(mv) = outlined::random_move(&game, &mut rng) else { break };
            let next = outlined::after(&game, mv);
            game = if outlined::outcome(&next).is_none() { next } else { opening.clone() };
        }
        Weights::of_terms(G::NAME, &names)
    }

    pub(crate) fn fit_samples(
        &self,
        weights: &Weights,
        line: &[(TwoSides<G>, G::Move)],
    ) -> Vec<FitSample> {
        let (mut evaluator, mut samples) = (self.learned(Some(weights), None), Vec::new());
        let mut unscaled = (!self.has_own_weights()).then(|| self.learned(None, None));
        for (ply, (TwoSides(game), mv)) in line.iter().enumerate().filter(|_| self.has_evaluator) {
            evaluator.start(game, 0);
            if outlined::outcome(game).is_some() || !is_quiet(&evaluator, game, *mv) {
                continue;
            }
            let mut features = Vec::new();
            if let Some(unscaled) = &mut unscaled {
                unscaled.start(game, 0);
                features = term_features(weights, Term::list(unscaled, game));
            } else {
                evaluator.features(game, |place, amount| features.push((place, amount)));
            }
            let (evaluation, moves) =
                (evaluator.evaluate(game), move_features(&evaluator, game, *mv));
            samples.push(FitSample { ply, turn: game.turn(), evaluation, features, moves });
        }
        samples
    }
}

fn add_names(names: &mut Vec<&'static str>, terms: Vec<Term>) {
    for term in terms {
        names.extend((!names.contains(&term.name)).then_some(term.name));
    }
}

fn term_features(percentages: &Weights, terms: Vec<Term>) -> Vec<(usize, f32)> {
    let place = |term: &Term| percentages.names().position(|name| name == term.name);
    terms.iter().filter_map(|term| Some((place(term)?, term.value as f32 / 100.0))).collect()
}

fn move_features<G: Game>(
    evaluator: &impl Evaluator<G>,
    game: &G,
    played: G::Move,
) -> Vec<Vec<(usize, f32)>> {
    let list = |moves: &[G::Move]| {
        let mut features = Vec::new();
        evaluator
            .move_features(game, moves, |mv, place, amount| features.push((mv, place, amount)));
        features
    };
    if list(&[played]).is_empty() {
        return Vec::new();
    }
    let moves = Vec::from_iter(with_rivals(evaluator, game, played, false).iter().map(|it| it.0));
    by_move(moves.len(), list(&moves))
}

fn by_move(moves: usize, features: Vec<(usize, usize, f32)>) -> Vec<Vec<(usize, f32)>> {
    let mut sums = vec![BTreeMap::new(); moves];
    for (mv, place, amount) in features {
        *sums[mv].entry(place).or_insert(0.0) += amount;
    }
    sums.into_iter().map(Vec::from_iter).collect()
}
