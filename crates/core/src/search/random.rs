//! The weakest player.

use crate::{Bound, Candidate, Game, Player, Report, Request, Score, Source};

/// Plays any legal move, chosen by the seed and the position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl<G: Game> Player<G> for Random {
    fn think(&mut self, request: &Request<G>) -> Report<G::Move> {
        let moves = request.moves();
        let mv = moves[request.rng().below(moves.len())];
        Report::new(Source::Random, Candidate::new(mv, Score::ZERO, Bound::Exact), [])
    }
}
