//! What a network's trainer sees of a game: its positions as sets of facts.

use super::{Evaluation, Shareable, is_quiet, with_rivals};
use crate::{BadInput, Evaluator, Facts, Network, Notation, Side, outlined};

/// A game, as far as training a network needs it.
pub trait Trainable: Sync {
    /// What a network can learn of the game.
    fn feature_set(&self) -> FeatureSet;

    /// Plays some moves, each [a place among the legal ones](crate::ByPlace), from a position or else
    /// the opening one, and gives `learn` their samples. Then it gives the last position's
    /// [encoding](Notation::encode), or `None` if a place was past the last.
    fn samples(
        &self,
        start: Option<&str>,
        places: &[u32],
        learn: &mut dyn FnMut(Sample),
    ) -> Result<Option<Vec<u8>>, BadInput>;
}

/// The inputs that a game offers a network, and what judges its positions now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FeatureSet {
    /// The [facts](crate::Game::FACTS) of a side.
    pub facts: usize,
    /// The [facts of a move](crate::Game::MOVE_FACTS).
    pub move_facts: usize,
    /// For each symmetry, what each fact becomes. The first changes nothing.
    pub symmetries: Vec<Vec<usize>>,
    /// Whether the game has an evaluator.
    pub has_evaluator: bool,
    /// The game's own network.
    pub network: Option<Network>,
}

/// A position in which no one was in danger and a quiet move was played, as a network's input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sample<'a> {
    /// How many moves had been played.
    pub ply: usize,
    /// Who moves.
    pub turn: Side,
    /// What the evaluator says for that side, in log-odds.
    pub evaluation: f32,
    /// A bit for each fact of that side, and from the next whole word for each of the other.
    pub facts: &'a [u64],
    /// If moves have facts: those of the one that was played, and of some rivals drawn by their priors.
    pub moves: &'a [Vec<usize>],
}

impl<G: Notation, E: Shareable<G>> Evaluation<G, E> {
    pub(crate) fn feature_set(&self, network: Option<Network>) -> FeatureSet {
        let mut symmetries = vec![Vec::from_iter(0..G::FACTS); G::SYMMETRIES.max(1)];
        for (symmetry, facts) in symmetries.iter_mut().enumerate().skip(1) {
            facts.iter_mut().for_each(|fact| *fact = G::symmetric_fact(symmetry, *fact));
        }
        let (facts, move_facts, has_evaluator) = (G::FACTS, G::MOVE_FACTS, self.has_evaluator);
        FeatureSet { facts, move_facts, symmetries, has_evaluator, network }
    }

    /// [`Trainable::samples`], which gives the last position itself.
    pub(crate) fn samples(
        &self,
        mut game: G,
        places: &[u32],
        learn: &mut dyn FnMut(Sample),
    ) -> Option<G> {
        let (mut evaluator, words) = (self.learned(None, None), G::FACTS.div_ceil(64));
        let mut facts = vec![0; 2 * words];
        for (ply, &place) in places.iter().enumerate() {
            let (legal, turn) = (game.legal_moves(), game.turn());
            let mv = *legal.get(place as usize)?;
            let (own, other) = facts.split_at_mut(words);
            evaluator.start(&game, 0);
            if list(&game, turn, own) > 0 && is_quiet(&evaluator, &game, mv) {
                list(&game, !turn, other);
                let evaluation = evaluator.evaluate(&game) as f32 / evaluator.scale();
                let mut moves = Vec::new();
                if const { G::MOVE_FACTS > 0 } && legal.len() > 1 {
                    let rivals = with_rivals(&evaluator, &game, mv);
                    moves.extend(rivals.into_iter().map(|mv| move_facts(&game, mv)));
                }
                learn(Sample { ply, turn, evaluation, facts: &facts, moves: &moves });
            }
            game = outlined::after(&game, mv);
        }
        Some(game)
    }
}

/// Lists a side's facts, and counts them.
#[inline(never)]
fn list<G: Notation>(game: &G, side: Side, words: &mut [u64]) -> usize {
    let mut facts = Facts::new(words);
    game.facts(side, &mut facts);
    facts.count()
}

fn move_facts<G: Notation>(game: &G, mv: G::Move) -> Vec<usize> {
    let mut facts = Vec::new();
    game.move_facts(mv, |fact| facts.extend((fact < G::MOVE_FACTS).then_some(fact)));
    facts
}
