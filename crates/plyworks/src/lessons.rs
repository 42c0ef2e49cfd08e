//! What a trainer needs of a game whose type it does not know. This is not part of the public API.
#![allow(missing_docs)]

use crate::{Evaluator, Facts, Game, Learned, Network, Rng, Side};

/// The moves that a played one is told from.
const RIVALS: usize = 11;

/// What a game has to teach.
#[derive(Clone, Debug)]
pub struct Syllabus {
    pub facts: usize,
    pub move_facts: usize,
    /// For each symmetry, what each fact becomes. The first changes nothing.
    pub symmetries: Vec<Vec<usize>>,
    pub has_evaluator: bool,
    pub network: Option<Network>,
}

impl Syllabus {
    pub(crate) fn of<G: Game>(has_evaluator: bool, network: Option<Network>) -> Self {
        let images = |symmetry| {
            let image = |fact| if symmetry == 0 { fact } else { G::symmetric_fact(symmetry, fact) };
            (0..G::FACTS).map(image).collect()
        };
        let symmetries = (0..G::SYMMETRIES.max(1)).map(images).collect();
        Self { facts: G::FACTS, move_facts: G::MOVE_FACTS, symmetries, has_evaluator, network }
    }
}

/// A position in which no one was in danger, and a quiet move was played.
#[derive(Clone, Copy, Debug)]
pub struct Lesson<'a> {
    pub ply: usize,
    pub turn: Side,
    /// What the evaluator says for that side, in log-odds.
    pub evaluation: f32,
    /// A bit for each fact of that side, and from the next whole word for each of the other.
    pub facts: &'a [u64],
    /// If moves have facts: those of the one that was played, and of some rivals drawn by their priors.
    pub moves: &'a [Vec<usize>],
}

/// Plays moves, given by their places among the legal ones. Gives the last position, if all were there.
pub(crate) fn teach<G: Game>(
    mut evaluator: Learned<impl Evaluator<G>>,
    mut game: G,
    places: &[u32],
    learn: &mut dyn FnMut(Lesson),
) -> Option<G> {
    let words = G::FACTS.div_ceil(64);
    let mut facts = vec![0; 2 * words];
    for (ply, &place) in places.iter().enumerate() {
        let (legal, turn) = (game.legal_moves(), game.turn());
        let mv = *legal.get(place as usize)?;
        let (own, other) = facts.split_at_mut(words);
        let (mut own, mut other) = (Facts::new(own), Facts::new(other));
        game.facts(turn, &mut own);
        game.facts(!turn, &mut other);
        evaluator.start(&game, 0);
        if own.count() > 0 && !evaluator.in_danger(&game) && !evaluator.is_noisy(&game, mv) {
            let evaluation = evaluator.evaluate(&game) as f32 / evaluator.scale();
            let moves = rivals(&evaluator, &game, mv, &legal);
            learn(Lesson { ply, turn, evaluation, facts: &facts, moves: &moves });
        }
        game.play(mv);
    }
    Some(game)
}

fn rivals<G: Game>(
    evaluator: &impl Evaluator<G>,
    game: &G,
    played: G::Move,
    legal: &[G::Move],
) -> Vec<Vec<usize>> {
    if G::MOVE_FACTS == 0 || legal.len() == 1 {
        return Vec::new();
    }
    let facts = |mv| {
        let mut facts = Vec::new();
        game.move_facts(mv, |fact| facts.extend((fact < G::MOVE_FACTS).then_some(fact)));
        facts
    };
    with_rivals(evaluator, game, played, legal).into_iter().map(facts).collect()
}

/// A move, and then some of the legal ones, drawn by their priors.
pub(crate) fn with_rivals<G: Game>(
    evaluator: &impl Evaluator<G>,
    game: &G,
    played: G::Move,
    legal: &[G::Move],
) -> Vec<G::Move> {
    let (prior, mut rng) = (evaluator.priors(game), Rng::new(game.key()));
    let priors: Vec<_> = legal.iter().map(|&mv| prior(mv)).collect();
    let drawn = (0..RIVALS).map(|_| legal[rng.weighted(priors.iter().copied())]);
    std::iter::once(played).chain(drawn).collect()
}
