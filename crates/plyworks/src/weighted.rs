//! Any evaluator with weights that can be fitted and loaded.

use std::collections::BTreeMap;

use crate::lessons::with_rivals;
use crate::{BadInput, Evaluator, Game, Notation, Options, Pruning, Rng, Side, Spec, Weights};

/// The positions of random games in which an evaluator is asked for the names of its terms.
const POSITIONS_ASKED: usize = 1000;

/// A quiet position as `plyworks fit` sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Sample {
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

/// An evaluator as it is, or, if it has no weights of its own, with a percentage for each term.
#[derive(Clone)]
pub(crate) struct Weighted<E> {
    inner: E,
    percentages: Vec<(&'static str, i32)>,
}

impl<E: Clone> Weighted<E> {
    pub(crate) fn new(inner: E) -> Self {
        Self { inner, percentages: Vec::new() }
    }

    /// The same evaluator, with weights if it has either weights or terms.
    pub(crate) fn tunable<G: Notation>(&self) -> Self
    where
        E: Evaluator<G>,
    {
        let mut tunable = self.clone();
        if Weights::of(self).values().is_empty() {
            tunable.percentages =
                term_names(&mut tunable.inner).into_iter().map(|name| (name, 100)).collect();
        }
        tunable
    }

    /// The same evaluator with the weights of the file that the option `weights` names, if it is given.
    pub(crate) fn as_given<G: Notation>(&self, options: &Options) -> Result<Self, BadInput>
    where
        E: Evaluator<G>,
    {
        let loaded = options.file("weights", |loader, name| {
            let (mut tunable, text) = (self.tunable(), loader.text(name, Weights::MAX_FILE)?);
            tunable.set_weights(
                Weights::of(&tunable).read(&text).map_err(|error| error.within(name))?.values(),
            );
            Ok(tunable)
        })?;
        Ok(loaded.unwrap_or_else(|| self.clone()))
    }
}

fn term_names<G: Notation>(evaluator: &mut impl Evaluator<G>) -> Vec<&'static str> {
    let opening =
        Options::new(&Spec::new(G::NAME), G::SETTINGS).and_then(|options| G::start(&options));
    let (Ok(opening), mut names, mut rng) = (opening, Vec::new(), Rng::new(0)) else {
        return Vec::new();
    };
    let next = |game: &G| {
        let next = game.after(game.random_move(&mut rng)?);
        Some(if next.outcome().is_none() { next } else { opening.clone() })
    };
    for game in std::iter::successors(Some(opening.clone()), next).take(POSITIONS_ASKED) {
        evaluator.start(&game, 0);
        evaluator.terms(&game, |name, _| names.extend((!names.contains(&name)).then_some(name)));
    }
    names
}

impl<E: Clone> Weighted<E> {
    pub(crate) fn samples<G: Notation>(
        &self,
        weights: &Weights,
        line: &[(G, G::Move)],
    ) -> Vec<Sample>
    where
        E: Evaluator<G>,
    {
        let mut evaluator = self.clone();
        if Weights::of(self).values().is_empty() {
            evaluator.percentages = weights.names().map(|name| (name, 100)).collect();
        }
        evaluator.set_weights(weights.values());
        let mut samples = Vec::new();
        for (ply, (game, mv)) in line.iter().enumerate() {
            evaluator.start(game, 0);
            if game.outcome().is_none()
                && !evaluator.in_danger(game)
                && !evaluator.is_noisy(game, *mv)
            {
                let mut features = Vec::new();
                evaluator.features(game, |place, amount| features.push((place, amount)));
                samples.push(Sample {
                    ply,
                    turn: game.turn(),
                    evaluation: evaluator.evaluate(game),
                    features,
                    moves: rivals(&evaluator, game, *mv),
                });
            }
        }
        samples
    }
}

fn rivals<G: Game>(
    evaluator: &impl Evaluator<G>,
    game: &G,
    played: G::Move,
) -> Vec<Vec<(usize, f32)>> {
    let mut has_features = false;
    evaluator.move_features(game, &[played], |_, _, _| has_features = true);
    if !has_features {
        return Vec::new();
    }
    let moves = with_rivals(evaluator, game, played, &game.legal_moves());
    let mut features = vec![BTreeMap::new(); moves.len()];
    evaluator.move_features(game, &moves, |mv, place, amount| {
        *features[mv].entry(place).or_insert(0.0) += amount
    });
    features.into_iter().map(Vec::from_iter).collect()
}

// A hook that was not passed on would silently fall back to its default.
#[warn(clippy::missing_trait_methods)]
impl<G: Game, E: Evaluator<G>> Evaluator<G> for Weighted<E> {
    #[inline(always)]
    fn evaluate(&mut self, game: &G) -> i32 {
        self.evaluate_until(game, || false).unwrap_or(0)
    }

    #[inline(always)]
    fn evaluate_until(&mut self, game: &G, stop: impl FnMut() -> bool) -> Option<i32> {
        #[inline(never)]
        fn sum_of_terms<G: Game>(evaluator: &mut impl Evaluator<G>, game: &G) -> i32 {
            let mut sum = 0_i32;
            evaluator.terms(game, |_, value| sum = sum.saturating_add(value));
            sum
        }
        if self.percentages.is_empty() {
            self.inner.evaluate_until(game, stop)
        } else {
            Some(sum_of_terms(self, game))
        }
    }

    fn terms(&mut self, game: &G, mut emit: impl FnMut(&'static str, i32)) {
        self.inner.terms(game, |name, value| {
            let term = self.percentages.iter().find(|term| term.0 == name);
            emit(
                name,
                term.map_or(value, |&(_, percentage)| value.saturating_mul(percentage) / 100),
            );
        });
    }

    fn weights(&self, mut emit: impl FnMut(&'static str, &[i32])) {
        self.percentages.iter().for_each(|&(name, percentage)| emit(name, &[percentage]));
        self.inner.weights(emit);
    }

    fn set_weights(&mut self, weights: &[i32]) {
        if self.percentages.is_empty() {
            self.inner.set_weights(weights);
        }
        self.percentages.iter_mut().zip(weights).for_each(|(term, &weight)| term.1 = weight);
    }

    fn features(&mut self, game: &G, mut emit: impl FnMut(usize, f32)) {
        if self.percentages.is_empty() {
            return self.inner.features(game, emit);
        }
        self.inner.terms(game, |name, value| {
            if let Some(place) = self.percentages.iter().position(|term| term.0 == name) {
                emit(place, value as f32 / 100.0);
            }
        });
    }

    const MOVE_CLASSES: usize = E::MOVE_CLASSES;

    delegate::delegate! {
        #[inline(always)]
        to self.inner {
            fn expected_reward(&self, evaluation: i32) -> f32;
            fn noise(&self) -> f32;
            fn move_features(&self, game: &G, moves: &[G::Move], emit: impl FnMut(usize, usize, f32));
            fn noisy_moves(&self, game: &G, emit: impl FnMut(G::Move));
            fn forcing_moves(&self, game: &G, emit: impl FnMut(G::Move));
            fn is_noisy(&self, game: &G, mv: G::Move) -> bool;
            fn gains(&self, game: &G, mv: G::Move, threshold: i32) -> bool;
            fn move_class(&self, game: &G, mv: G::Move) -> usize;
            fn structures(&self, game: &G, emit: impl FnMut(u64));
            fn order(&self, game: &G) -> impl Fn(G::Move) -> i32;
            fn in_danger(&self, game: &G) -> bool;
            fn null_move(&self, game: &G) -> Option<G>;
            fn pruning(&self) -> Pruning;
            fn priors(&self, game: &G) -> impl Fn(G::Move) -> f32;
            fn rollout_move(&self, game: &G, rng: &mut Rng) -> Option<G::Move>;
            fn start(&mut self, root: &G, seed: u64);
            fn push(&mut self, before: &G, mv: Option<G::Move>, after: &G);
            fn pop(&mut self);
        }
    }
}
