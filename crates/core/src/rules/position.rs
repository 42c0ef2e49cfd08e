//! What a player is handed: a whole position of a [`Game`], or what its seat sees under any [`Rules`].

use alloc::vec::Vec;

use super::outlined;
use crate::base::hash::fingerprint;
use crate::{Game, Outcome, Rng, Rules, Seat, Turn};

/// Something in which a [`Player`](crate::Player) chooses a move: any [`Game`], or an [`InfoSet`].
pub trait Position: Clone {
    /// A move.
    type Move: Copy + Eq;

    /// The moves to choose from.
    fn choices(&self) -> Vec<Self::Move>;

    /// Whether the game has ended.
    fn is_over(&self) -> bool;

    /// Whether a move is sure to win at once.
    fn wins_with(&self, mv: Self::Move) -> bool;

    /// A hash of what the player knows, from which its random choices follow.
    fn digest(&self) -> u64;
}

impl<G: Game> Position for G {
    type Move = G::Move;

    fn choices(&self) -> Vec<G::Move> {
        self.legal_moves()
    }

    fn is_over(&self) -> bool {
        outlined::outcome(self).is_some()
    }

    fn wins_with(&self, mv: G::Move) -> bool {
        outlined::outcome(&outlined::after(self, mv)) == Some(Outcome::Win(self.turn()))
    }

    fn digest(&self) -> u64 {
        outlined::key(self)
    }
}

/// An information set: all that the seat to move knows. It holds nothing else, so no player can cheat.
#[derive(Clone, Debug)]
pub struct InfoSet<R> {
    /// In a simulation, a position that has been dealt from it, and played on.
    pub(crate) view: R,
    pub(crate) seat: Seat,
}

impl<R: Rules> InfoSet<R> {
    /// What the seat to move knows of a game; `None` if chance is to move or the game is over.
    pub fn of(game: &R) -> Option<Self> {
        game.turn().seat().map(|seat| Self { view: game.view(seat), seat })
    }

    /// The seat to move.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What it sees.
    pub fn view(&self) -> &R {
        &self.view
    }

    /// A determinisation: one of the positions that it might be in.
    #[inline]
    pub fn sample(&self, rng: &mut Rng) -> R {
        let mut game = self.view.clone();
        game.redeal(self.seat, rng);
        game
    }
}

impl<R: Rules> Position for InfoSet<R> {
    type Move = R::Move;

    fn choices(&self) -> Vec<R::Move> {
        self.view.legal_moves()
    }

    fn is_over(&self) -> bool {
        false
    }

    fn wins_with(&self, mv: R::Move) -> bool {
        let is_won = |end: R| {
            let is_beaten = |seat| end.team(seat) == end.team(self.seat) || end.reward(seat) < 1.0;
            end.turn() == Turn::Over
                && end.reward(self.seat) >= 1.0
                && Seat::all(end.seats()).all(is_beaten)
        };
        !R::HIDDEN && is_won(self.view.after(mv))
    }

    fn digest(&self) -> u64 {
        fingerprint(&self.view)
    }
}
