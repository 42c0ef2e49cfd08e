//! The transposition table: what earlier searches of a position found.
//!
//! An entry is two words: its data, and its key XOR its data. If two threads write one entry at
//! once, the words no longer agree and it reads as absent, so no lock is needed.

use crate::hash::GOLDEN;
use crate::machine::{CacheLine, CacheLines};
use crate::{Bound, Score};

const ENTRIES_PER_LINE: usize = 4;
/// When an entry must go, being one search older counts as much as being this much shallower.
const PLIES_PER_GENERATION: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    /// The best move's place in the game's list of moves. A wrong one is still a legal one.
    pub(super) best: Option<u16>,
    /// No estimate lies behind the score, so it holds at every greater depth.
    pub(super) exhaustive: bool,
}

pub(super) struct Table {
    lines: CacheLines,
    /// The number of searches since it was cleared, wrapping round but never 0 again.
    generation: u8,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        Self { lines: CacheLines::new(bytes / size_of::<CacheLine>()), generation: 0 }
    }

    /// A new search begins.
    pub(super) fn age(&mut self) {
        self.generation = self.generation.checked_add(1).unwrap_or(1);
    }

    pub(super) fn clear(&mut self) {
        if core::mem::take(&mut self.generation) != 0 {
            self.lines.clear();
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        self.line(key).prefetch();
    }

    /// The entry of a position that lies `ply` plies from the root.
    #[inline(always)]
    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let line = self.line(key);
        let (_, data) = (0..ENTRIES_PER_LINE)
            .map(|slot| read(line, slot))
            .find(|&(stored, _)| stored == key)?;
        let entry = unpack(data)?;
        Some(Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    /// Stores an entry. Wins are counted from the position, since it may be met at another ply.
    #[inline(always)]
    pub(super) fn put(&self, key: u64, ply: usize, entry: Entry) {
        let line = self.line(key);
        let worth = |slot| match read(line, slot) {
            (stored, _) if stored == key => i32::MIN,
            (_, data) => {
                let [.., depth, generation] = data.to_le_bytes();
                i32::from(depth)
                    - PLIES_PER_GENERATION * i32::from(self.generation.wrapping_sub(generation))
            }
        };
        let slot = (0..ENTRIES_PER_LINE).min_by_key(|&slot| worth(slot)).unwrap_or(0);
        let data =
            pack(Entry { score: entry.score.delayed(-(ply as i32)), ..entry }, self.generation);
        line.set(2 * slot, key ^ data);
        line.set(2 * slot + 1, data);
    }

    #[inline(always)]
    fn line(&self, key: u64) -> &CacheLine {
        let index = (u128::from(key.wrapping_mul(GOLDEN)) * self.lines.len() as u128) >> 64;
        &self.lines[index as usize]
    }
}

/// A slot's key and data.
#[inline(always)]
fn read(line: &CacheLine, slot: usize) -> (u64, u64) {
    let data = line.get(2 * slot + 1);
    (line.get(2 * slot) ^ data, data)
}

#[inline(always)]
fn pack(entry: Entry, generation: u8) -> u64 {
    let [score0, score1] = (entry.score.0 as i16).to_le_bytes();
    let [best0, best1] = entry.best.unwrap_or(u16::MAX).to_le_bytes();
    let bound = match entry.bound {
        Bound::Exact => 1,
        Bound::Lower => 2,
        Bound::Upper => 3,
    };
    let (exhaustive, depth) = (u8::from(entry.exhaustive), entry.depth as u8);
    u64::from_le_bytes([score0, score1, best0, best1, bound, exhaustive, depth, generation])
}

#[inline(always)]
fn unpack(data: u64) -> Option<Entry> {
    let [score0, score1, best0, best1, bound, exhaustive, depth, _] = data.to_le_bytes();
    Some(Entry {
        bound: *[Bound::Exact, Bound::Lower, Bound::Upper]
            .get(usize::from(bound).wrapping_sub(1))?,
        score: Score(i16::from_le_bytes([score0, score1]).into()),
        depth: depth.into(),
        best: Some(u16::from_le_bytes([best0, best1])).filter(|&best| best != u16::MAX),
        exhaustive: exhaustive != 0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIN: Entry = Entry {
        score: Score(29_993),
        bound: Bound::Lower,
        depth: 9,
        best: Some(900),
        exhaustive: true,
    };

    #[test]
    fn a_win_is_counted_from_the_position() {
        let table = Table::new(64);
        assert_eq!(table.get(0, 0), None);
        table.put(0, 4, Entry { score: Score::win_in(7), ..WIN });
        assert_eq!(table.get(0, 2), Some(Entry { score: Score::win_in(5), ..WIN }));
    }

    #[test]
    fn the_shallowest_entry_gives_way() {
        let table = Table::new(64);
        for (key, depth) in [(1, 5), (2, 1), (3, 7), (4, 6), (5, 2)] {
            table.put(key, 0, Entry { depth, ..WIN });
        }
        assert_eq!(
            [1, 2, 3, 4, 5].map(|key| table.get(key, 0).is_some()),
            [true, false, true, true, true]
        );
    }
}
