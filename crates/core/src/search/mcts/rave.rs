//! RAVE: a move shares in the results of simulations that play it later, "all moves as first" (AMAF).
//! See Gelly and Silver, "Monte-Carlo tree search and rapid action value estimation in computer Go" (2011).

use alloc::vec::Vec;

use super::simulated::Simulated;

/// When each side last played each move in the present simulation.
pub(super) struct Amaf {
    /// By side and move index, the simulation and the ply; empty without RAVE.
    stamps: Vec<(u64, usize)>,
    simulation: u64,
}

impl Amaf {
    pub(super) fn new(indices: usize) -> Self {
        Self { stamps: alloc::vec![(0, 0); indices], simulation: 0 }
    }

    #[inline]
    pub(super) fn is_on(&self) -> bool {
        !self.stamps.is_empty()
    }

    #[inline]
    pub(super) fn restart(&mut self) {
        self.simulation += 1;
    }

    #[inline]
    pub(super) fn note<G: Simulated>(&mut self, game: &G, mv: G::Move, ply: usize) {
        if let Some(stamp) = self.stamps.get_mut(game.amaf_index(mv)) {
            *stamp = (self.simulation, ply);
        }
    }

    pub(super) fn is_after<G: Simulated>(&self, game: &G, mv: G::Move, ply: usize) -> bool {
        self.stamps.get(game.amaf_index(mv)).is_some_and(|&stamp| stamp > (self.simulation, ply))
    }
}
