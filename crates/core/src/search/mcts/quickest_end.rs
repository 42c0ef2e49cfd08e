//! In a position proven won or lost, alpha-beta looks for quicker ends than the trees happened to
//! find. This makes the winner hurry and the loser hold out.

use alloc::vec::Vec;

use crate::search::negamax::{Negamax, Observer};
use crate::search::repetitions::Repetitions;
use crate::search::score::Window;
use crate::search::trail::MAX_PLY;
use crate::{Blind, Bound, Candidate, Game, Halt, Limits, Meter, Request, Score};

/// The most positions that the search visits.
const MAX_POSITIONS: u64 = 1 << 22;
/// It may spend the simulations left over, at this many positions each.
const POSITIONS_PER_SIMULATION: u64 = 64;

/// Improves the candidates' proofs, with what is left of the budget after so many simulations.
pub(super) fn find<G: Game>(
    candidates: &mut [Candidate<G::Move>],
    request: &Request<G>,
    simulations: u64,
) {
    let (game, budget) = (request.game(), request.budget().unmetered());
    let spare = request.limits().nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(simulations));
    let mut prover = Prover {
        meter: budget.meter(1),
        allowance: spare.saturating_mul(POSITIONS_PER_SIMULATION).min(MAX_POSITIONS),
        repetitions: Repetitions::new(request, MAX_PLY),
        top: 0,
        best: None,
    };
    let mut room = alloc::vec![request.moves()[0]; 256];

    for plies in 2..Limits::MAX_DEPTH {
        let best = candidates.iter().map(|candidate| candidate.score).max().and_then(Score::proof);
        if best.is_none_or(|best| best.plies <= plies) {
            return;
        }
        for candidate in candidates
            .iter_mut()
            .filter(|candidate| candidate.proven.is_none_or(|proof| proof.plies > plies))
        {
            let mut position = game.after(candidate.mv);
            let Some(score) = prover.search(&position, 1, plies, &mut room) else { return };
            let score = if position.turn() == game.turn() { score } else { -score };
            let Some(proof) = score.proof() else { continue };
            (candidate.score, candidate.proven) = (score, Some(proof));
            candidate.line.truncate(1);
            for ply in 1..proof.plies as usize {
                let searched = prover.search(&position, ply, proof.plies, &mut room);
                let Some(mv) = searched.and(prover.best) else { break };
                candidate.line.push(mv);
                position.play(mv);
            }
        }
    }
}

struct Prover<'a, M> {
    meter: Meter<'a>,
    allowance: u64,
    repetitions: Repetitions,
    /// The ply at which the present search began, and the best move there.
    top: usize,
    best: Option<M>,
}

impl<M: Copy> Prover<'_, M> {
    /// The score of the position at `ply`, looking to `depth` plies from the root.
    fn search<G: Game<Move = M>>(
        &mut self,
        game: &G,
        ply: usize,
        depth: u32,
        room: &mut Vec<M>,
    ) -> Option<Score> {
        (self.top, self.best) = (ply, None);
        loop {
            match Negamax::new(&mut Blind, self, depth as usize).alphabeta(
                game,
                ply,
                Window::FULL,
                room,
            ) {
                Err(Halt::OutOfRoom) => room.resize(room.len() * 2, room[0]),
                result => return result.ok(),
            }
        }
    }
}

impl<G: Game> Observer<G> for Prover<'_, G::Move> {
    #[inline]
    fn enter(&mut self, game: &G, ply: usize) -> Result<Option<Score>, Halt> {
        if self.meter.tick().is_err() || self.meter.nodes() > self.allowance {
            return Err(Halt::Stopped);
        }
        Ok(self.repetitions.repeats(game, ply).then_some(Score::ZERO))
    }

    #[inline]
    fn is_late(&mut self) -> bool {
        self.meter.is_late()
    }

    #[inline]
    fn scored(&mut self, _: &G, ply: usize, mv: G::Move, _: Score, bound: Bound) {
        if ply == self.top && bound == Bound::Exact {
            self.best = Some(mv);
        }
    }
}
