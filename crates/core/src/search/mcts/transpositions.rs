//! Transpositions: nodes that stand for the same position share their children, and so their results.
//! See Childs, Brodeur and Kocsis, "Transpositions and move groups in Monte Carlo tree search" (2008).

use alloc::vec::Vec;

use super::simulated::Simulated;
use super::tree::Tree;
use crate::base::hash::fingerprint;

const SLOTS: usize = 1 << 14;

/// Which node was last expanded for a position, in the present search.
#[derive(Default)]
pub(super) struct Transpositions {
    slots: Vec<(u64, usize)>,
    /// Part of each key, since nodes move between searches.
    search: u64,
}

impl Transpositions {
    pub(super) fn begin_search(&mut self) {
        self.slots.resize(SLOTS, (0, 0));
        self.search += 1;
    }

    /// Which keys share a slot depends on the count of searches, so a new game starts that again.
    pub(super) fn forget(&mut self) {
        self.slots.clear();
        self.search = 0;
    }

    pub(super) fn is_on(&self) -> bool {
        !self.slots.is_empty()
    }
}

impl<G: Simulated> Tree<G> {
    /// Gives a node the children of another for the same position, and says whether there was one.
    ///
    /// Both must be at the same depth, so that no path leads in a circle. A position that may yet be
    /// repeated is left alone, since its proofs rest on the way to it.
    #[inline(never)]
    pub(super) fn transpose(&mut self, index: usize, game: &G, depth: usize) -> bool {
        let key = fingerprint(&(self.transpositions.search, depth, game.identity()));
        let slot = &mut self.transpositions.slots[key as usize % SLOTS];
        if slot.0 != key || game.window_of_repetition() > 0 {
            *slot = (key, index);
            return false;
        }
        let family = self.nodes[slot.1].children();
        self.adopt(index, family.clone());
        !family.is_empty()
    }
}
