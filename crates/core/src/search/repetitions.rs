//! The positions of the game and of a search's path, and which of them repeat.

use alloc::vec::Vec;

use crate::base::hash::fingerprint;
use crate::{Game, Position, Request};

pub(crate) struct Repetitions {
    /// The keys of the game so far, and after them those of the search's path.
    keys: Vec<u64>,
    /// The place of the root's key.
    root: usize,
}

impl Repetitions {
    /// With room for a path of so many plies.
    pub(crate) fn new<G: Position>(request: &Request<G>, plies: usize) -> Self {
        let mut keys = request.history().to_vec();
        let root = keys.len();
        keys.resize(root + 1 + plies, request.game().digest());
        Self { keys, root }
    }

    /// Notes the position at `ply`, and says whether a depth-first search scores it as a draw: it
    /// stood once since the root, and so can be repeated again, or twice before the root.
    #[inline(always)]
    pub(crate) fn repeats<G: Game>(&mut self, game: &G, ply: usize) -> bool {
        let (index, key) = (self.root + ply, game.key());
        self.keys[index] = key;
        let from = index.saturating_sub(game.repetition_window());
        ply > 0 && self.keys[from..index].contains(&key) && {
            let weight = |at| if at >= self.root { 2 } else { 1 };
            (from..index).filter(|&at| self.keys[at] == key).map(weight).sum::<u32>() >= 2
        }
    }

    /// The key that was last noted at `ply`.
    #[inline]
    pub(crate) fn key(&self, ply: usize) -> u64 {
        self.keys[self.root + ply]
    }

    /// Makes these the keys of the path below the root.
    pub(crate) fn retrace(&mut self, path: impl Iterator<Item = u64>) {
        self.keys.truncate(self.root + 1);
        self.keys.extend(path);
    }

    /// Whether a position that follows the path stands for the third time, which ends the game.
    pub(crate) fn is_third(&self, key: u64, window: usize) -> bool {
        self.keys.iter().rev().take(window).filter(|&&other| other == key).count() >= 2
    }

    /// A key of the set of positions that have stood twice within `window` plies; 0 for none.
    ///
    /// The quickest win never comes to a position twice, so only these can spoil one: a win that was
    /// proven after one history holds after any other with the same set.
    pub(crate) fn key_of_twofolds(&self, window: usize) -> u64 {
        let mut keys = self.keys[self.root.saturating_sub(window)..=self.root].to_vec();
        keys.sort_unstable();
        let twofolds = keys.chunk_by(u64::eq).filter(|same| same.len() > 1);
        twofolds.fold(0, |all, same| all ^ fingerprint(&same[0]))
    }
}
