//! What a network's trainer sees of a game: its positions as sets of facts.

use super::{Evaluation, Shareable, is_quiet, with_rivals};
use crate::nnue::{BoardInputs, move_of_cells};
use crate::{BadInput, Board, Evaluator, Facts, Game, Handicap, Network, Notation, Rng, Rules};
use crate::{Plane, RulesNotation, Seat, Side, TwoSides, named_places};

/// A policy that only gives priors learns from one ply in so many, which spares most of its cost.
const PLIES_PER_CHOICE: usize = 3;

/// A game, as far as training a network needs it.
pub trait Trainable: Sync {
    /// Whether it has an evaluator for a network to correct.
    fn has_evaluator(&self) -> bool;

    /// Its own network.
    fn network(&self) -> Result<Option<Network>, BadInput>;

    /// Reads a network's file, unless it is for another game.
    fn read_network(&self, file: &[u8]) -> Result<Network, BadInput>;

    /// What its levels stand for, unless a network has its own.
    fn levels(&self) -> [Handicap; 10];

    /// What a network can learn of the game: the facts that it lists, or else these `inputs`, or else
    /// those that its board shows in random games.
    #[cfg(not(target_family = "wasm"))]
    fn feature_set(&self, inputs: Option<BoardInputs>) -> FeatureSet;

    /// Plays some moves, each [a place among the legal ones](crate::ByPlace), from a position or else
    /// the opening one, and gives `learn` their samples. Then it gives the last position's
    /// [encoding](Notation::encode), or `None` if a place was past the last.
    #[cfg(not(target_family = "wasm"))]
    fn samples(
        &self,
        features: &FeatureSet,
        start: Option<&str>,
        places: &[u32],
        learn: &mut dyn FnMut(Sample),
    ) -> Result<Option<Vec<u8>>, BadInput>;
}

/// The inputs that a game offers a network.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FeatureSet {
    /// The [facts](Game::FACTS) of a side.
    pub facts: usize,
    /// The [facts of a move](Game::MOVE_FACTS), or with planes its [sorts](Game::MOVE_SORTS).
    pub move_facts: usize,
    /// Its [planes](Game::PLANES).
    pub planes: usize,
    /// For each symmetry, what each fact becomes. The first changes nothing.
    pub symmetries: Vec<Vec<usize>>,
    /// What the facts are, if they are read from the board.
    pub inputs: Option<BoardInputs>,
}

impl FeatureSet {
    pub(crate) fn of_game<G: Game>() -> Self {
        let mut symmetries = vec![Vec::from_iter(0..G::FACTS); G::SYMMETRIES.max(1)];
        for (symmetry, facts) in symmetries.iter_mut().enumerate().skip(1) {
            facts.iter_mut().for_each(|fact| *fact = G::symmetric_fact(symmetry, *fact));
        }
        let move_facts = if G::PLANES == 0 { G::MOVE_FACTS } else { G::MOVE_SORTS };
        Self { facts: G::FACTS, move_facts, planes: G::PLANES, symmetries, inputs: None }
    }

    fn room(&self) -> Vec<u64> {
        vec![0; 2 * self.facts.div_ceil(64)]
    }
}

/// A position in which no one was in danger and a quiet move was played, as a network's input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sample<'a> {
    /// How many moves had been played.
    pub ply: usize,
    /// The seat for which it is judged. In a game for two sides, that is the one to move.
    pub seat: Seat,
    /// What the evaluator says for that seat, in log-odds.
    pub evaluation: f32,
    /// A bit for each fact of that seat's side, and from the next whole word for each of the other.
    pub facts: &'a [u64],
    /// If moves have facts: those of the one that was played, and of some rivals drawn by their priors.
    pub moves: &'a [Vec<usize>],
    /// The game's planes, if it has any.
    pub planes: &'a [Plane],
}

/// Is given a ply, its position, and the move that was played out of so many; and gives their samples.
pub(crate) trait Sampler<R: Rules>:
    FnMut(usize, &R, (R::Move, usize), &mut dyn FnMut(Sample))
{
}
impl<R: Rules, F: FnMut(usize, &R, (R::Move, usize), &mut dyn FnMut(Sample))> Sampler<R> for F {}

pub(crate) fn sampler_of_rules<R: RulesNotation>(features: &FeatureSet) -> impl Sampler<R> {
    let (mut facts, mut last_mover, mut rng) = (features.room(), None, Rng::new(0));
    move |ply, game: &R, (_, choices), learn: &mut dyn FnMut(Sample)| {
        let (Some(inputs), mover) = (&features.inputs, game.turn().seat()) else { return };
        // A search judges no position before the first move, and mostly for the seat that moved last.
        // The views of one game share their results, so more of them would teach little more.
        let viewers = inputs.viewers(game).count();
        for seat in inputs.viewers(game).filter(|_| last_mover.is_some()) {
            rng = Rng::stream(rng.bits(), choices as u64);
            let is_wanted = viewers == 1 || Some(seat) == last_mover || rng.below(2 * viewers) == 0;
            if is_wanted && list_inputs(inputs, game, seat, &mut facts) {
                learn(Sample {
                    ply,
                    seat,
                    evaluation: 0.0,
                    facts: &facts,
                    moves: &[],
                    planes: &[],
                });
            }
        }
        last_mover = mover.or(last_mover);
    }
}

impl<G: Notation, E: Shareable<G>> Evaluation<G, E> {
    pub(crate) fn sampler<'a>(
        &self,
        features: &'a FeatureSet,
        opening: &TwoSides<G>,
    ) -> impl Sampler<TwoSides<G>> + use<'a, G, E> {
        let (mut evaluator, mut facts) = (self.learned(None, None), features.room());
        let board = if const { G::FACTS == 0 } { named_places(opening) } else { Board::default() };
        move |ply, both: &TwoSides<G>, (mv, choices), learn: &mut dyn FnMut(Sample)| {
            let (game, seat) = (&both.0, Seat::from(both.0.turn()));
            evaluator.start(game, 0);
            if !is_quiet(&evaluator, game, mv) {
                return;
            }
            let inputs = if const { G::FACTS == 0 } { features.inputs.as_ref() } else { None };
            match inputs {
                Some(inputs) => _ = list_inputs(inputs, both, seat, &mut facts),
                None if list(game, &mut facts) => {}
                None => return,
            }
            let evaluation = evaluator.evaluate(game) as f32 / evaluator.scale();
            let mut moves = Vec::new();
            if const { G::FACTS == 0 || G::MOVE_FACTS > 0 || G::MOVE_SORTS > 0 }
                && features.move_facts > 0
                && choices > 1
                && (G::POLICY_ORDERS || ply.is_multiple_of(PLIES_PER_CHOICE))
            {
                moves.extend(with_rivals(&evaluator, game, mv, G::PLANES > 0).into_iter().map(
                    |(mv, chance)| match inputs {
                        _ if G::PLANES > 0 => move_of_cells(game, mv, chance),
                        Some(inputs) => inputs.facts_of_move(both, &board, seat, mv).collect(),
                        None => move_facts(game, mv),
                    },
                ));
            }
            let planes = &mut [Plane::default(); Network::MAX_PLANES][..G::PLANES];
            game.planes(planes);
            learn(Sample { ply, seat, evaluation, facts: &facts, moves: &moves, planes });
        }
    }
}

/// Lists the facts of the side as which a seat is judged, and then the other's. Says whether there are any.
fn list_inputs<R: RulesNotation>(
    inputs: &BoardInputs,
    game: &R,
    seat: Seat,
    words: &mut [u64],
) -> bool {
    words.fill(0);
    let side = inputs.fill(game, seat, words);
    words.rotate_left(if side == Some(Side::Second) { words.len() / 2 } else { 0 });
    side.is_some()
}

/// Lists both sides' facts, the mover's first, and says whether there are any.
#[inline(never)]
fn list<G: Notation>(game: &G, words: &mut [u64]) -> bool {
    let (own, other) = words.split_at_mut(words.len() / 2);
    let (own, other) = (&mut Facts::new(own), &mut Facts::new(other));
    match game.turn() {
        Side::First => game.facts_of_both(own, other),
        Side::Second => game.facts_of_both(other, own),
    }
    own.count() + other.count() > 0
}

fn move_facts<G: Notation>(game: &G, mv: G::Move) -> Vec<usize> {
    let mut facts = Vec::new();
    game.move_facts(mv, |fact| facts.extend((fact < G::MOVE_FACTS).then_some(fact)));
    facts
}
