//! The transposition table. Dice bring a search to the same position by many roads.
//!
//! An entry serves only the search and the depth that stored it, so it never changes a value.

use alloc::vec::Vec;

use crate::base::hash::GOLDEN;

const SIZE: usize = 1 << 17;

/// What is known of a position's value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) lower: f32,
    pub(super) upper: f32,
    /// The place of its best move.
    pub(super) best: u16,
    /// Whether every line below it reached the game's end.
    pub(super) is_exhaustive: bool,
}

impl Entry {
    pub(super) const UNKNOWN: Self =
        Self { lower: f32::NEG_INFINITY, upper: f32::INFINITY, best: 0, is_exhaustive: true };
}

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// Each entry with its key and the search that stored it.
    slots: Vec<(u64, u32, Entry)>,
    search: u32,
}

impl Table {
    pub(super) fn clear(&mut self) {
        self.slots.resize(SIZE, (0, 0, Entry::UNKNOWN));
        self.search = self.search.wrapping_add(1);
    }

    fn locate(key: u64, depth: usize) -> (usize, u64) {
        let key = key.wrapping_add(GOLDEN.wrapping_mul(depth as u64));
        (key as usize % SIZE, key)
    }

    #[inline]
    pub(super) fn probe(&self, key: u64, depth: usize) -> Option<Entry> {
        let (slot, key) = Self::locate(key, depth);
        let (stored, search, entry) = self.slots[slot];
        ((stored, search) == (key, self.search)).then_some(entry)
    }

    #[inline]
    pub(super) fn store(&mut self, key: u64, depth: usize, entry: Entry) {
        let (slot, key) = Self::locate(key, depth);
        self.slots[slot] = (key, self.search, entry);
    }
}
