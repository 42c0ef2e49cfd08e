//! The weakest players.

use crate::{Bound, Candidate, Evaluator, Game, Player, Position, Report, Request, Score, Source};

/// Plays any legal move, chosen by the seed and the position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl<G: Position> Player<G> for Random {
    fn think(&mut self, request: &Request<G>) -> Report<G::Move> {
        let moves = request.moves();
        let mv = moves[request.rng().below(moves.len())];
        Report::new(Source::Random, Candidate::new(mv, Score::ZERO, Bound::Exact), [])
    }
}

/// Plays each move as often as the evaluator's [priors](Evaluator::priors) say that it is best.
#[derive(Clone, Copy, Debug, Default)]
pub struct ByPriors<E>(pub E);

impl<G: Game, E: Evaluator<G>> Player<G> for ByPriors<E> {
    fn think(&mut self, request: &Request<G>) -> Report<G::Move> {
        self.0.start(request.game(), request.seed());
        let (moves, prior) = (request.moves(), self.0.priors(request.game()));
        let mv = moves[request.rng().weighted(moves.iter().map(|&mv| prior(mv)))];
        Report::new(Source::Random, Candidate::new(mv, Score::ZERO, Bound::Exact), [])
    }
}
