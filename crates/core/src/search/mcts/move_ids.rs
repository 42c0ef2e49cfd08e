//! A number for each seat's each move, by which RAVE and the rollouts keep its results.

use alloc::vec::Vec;

use super::simulated::Simulated;
use crate::Seat;
use crate::rules::move_list::MoveList;

/// A game's own [`move_index`](crate::Game::move_index), or else the order in which moves were met.
#[derive(Clone)]
pub(super) struct MoveIds<M> {
    by_seat: Vec<MoveList<M>>,
}

impl<M: Copy + Eq> MoveIds<M> {
    pub(super) const fn new() -> Self {
        Self { by_seat: Vec::new() }
    }

    /// Gets ready for a game, unless it is.
    pub(super) fn seat(&mut self, game: &impl Simulated) {
        self.by_seat.resize_with(game.seat_count(), MoveList::default);
    }

    /// A bound on the numbers so far.
    #[inline]
    pub(super) fn bound<G: Simulated>(&self) -> usize {
        let longest = self.by_seat.iter().map(|list| list.moves().len()).max().unwrap_or(0);
        if G::MOVE_IDS > 0 { G::MOVE_IDS } else { (longest + 1) * self.by_seat.len() }
    }

    pub(super) fn of<G: Simulated<Move = M>>(&mut self, game: &G, seat: Seat, mv: M) -> u32 {
        if const { G::MOVE_IDS > 0 } {
            return game.own_id(mv) as u32;
        }
        (self.by_seat[seat.index()].find_or_add(mv, 0) * self.by_seat.len() + seat.index()) as u32
    }

    /// The same for all of a position's moves, which is quickest in the game's order.
    #[inline]
    pub(super) fn of_all<G: Simulated<Move = M>>(
        &mut self,
        game: &G,
        seat: Seat,
        moves: &[M],
        ids: &mut Vec<u32>,
    ) {
        ids.clear();
        if const { G::MOVE_IDS > 0 } {
            return ids.extend(moves.iter().map(|&mv| game.own_id(mv) as u32));
        }
        let (seats, list, mut before) = (self.by_seat.len(), &mut self.by_seat[seat.index()], 0);
        ids.extend(moves.iter().map(|&mv| {
            before = list.number(mv, before);
            (before * seats + seat.index()) as u32
        }));
    }

    /// Agrees with a shared tree's numbers. `common` has each seat's count of moves when they last did.
    #[cfg(feature = "std")]
    pub(super) fn unite(&mut self, shared: &mut Self, common: &mut [usize; Seat::MAX]) {
        shared.by_seat.resize_with(self.by_seat.len(), MoveList::default);
        for ((own, shared), common) in self.by_seat.iter_mut().zip(&mut shared.by_seat).zip(common)
        {
            own.unite(shared, *common);
            *common = own.moves().len();
        }
    }
}

/// The mean reward of the simulations in which a move was played.
#[derive(Clone, Copy)]
pub(super) struct Mean {
    pub(super) reward: f32,
    pub(super) count: f32,
}

impl Mean {
    /// One even game, so that the first real one does not decide.
    pub(super) const UNKNOWN: Self = Self { reward: 0.5, count: 1.0 };

    #[inline]
    pub(super) fn add(&mut self, reward: f32) {
        self.count += 1.0;
        self.reward += (reward - self.reward) / self.count;
    }

    /// The same mean, which counts for at most so many games.
    #[inline]
    pub(super) fn faded(self, most: f32) -> Self {
        Self { count: self.count.min(most), ..self }
    }
}
