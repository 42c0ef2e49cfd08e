//! The transposition table: what earlier searches of a position found.
//!
//! An entry is two words: its data, and its key XOR its data. If two threads write one entry at
//! once, the words no longer agree and it reads as absent, so no lock is needed. See Hyatt and Mann,
//! "A lockless transposition-table implementation for parallel search" (2002).

use crate::base::hash::GOLDEN;
use crate::machine::{CacheLine, CacheLines};
use crate::{Bound, Game, Score};

const ENTRIES_PER_LINE: usize = 4;
/// When an entry must go, being one search older counts as much as being this much shallower.
const PLIES_PER_GENERATION: i32 = 8;
const GENERATIONS: u8 = 32;
/// A position keeps its entry against a new one that is shallower by more than this.
const DEPTH_KEPT: i32 = 3;
/// A table up to this size mostly stays in the processor's cache.
const CACHED_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) best: Option<MoveCode>,
    /// The static evaluation, if it was asked for.
    pub(super) evaluation: Option<Score>,
    /// No estimate lies behind the score, so it holds at every greater depth.
    pub(super) exhaustive: bool,
}

/// A move in 16 bits: its index, or failing that its place in the game's list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MoveCode(u16);

impl MoveCode {
    const fn is_index<G: Game>() -> bool {
        G::MOVE_INDICES > 0 && G::MOVE_INDICES <= u16::MAX as usize
    }

    #[inline(always)]
    pub(super) fn of<G: Game>(game: &G, mv: G::Move) -> Self {
        if Self::is_index::<G>() {
            return Self(game.move_index(mv) as u16);
        }
        let (mut place, mut found) = (0_u16, false);
        game.moves(|other| {
            found |= other == mv;
            place = place.wrapping_add(u16::from(!found));
        });
        Self(place)
    }

    /// The move. If keys have collided it may be another, but it is legal.
    #[inline(always)]
    pub(super) fn legal_move<G: Game>(self, game: &G) -> Option<G::Move> {
        let code = usize::from(self.0);
        if Self::is_index::<G>() {
            return if code < G::MOVE_INDICES { game.move_with_index(code) } else { None };
        }
        let (mut place, mut found) = (0, None);
        game.moves(|mv| {
            found = found.or((place == code).then_some(mv));
            place += 1;
        });
        found
    }
}

pub(super) struct Table {
    lines: CacheLines,
    /// The number of searches since it was cleared, wrapping round.
    generation: u8,
    /// Whether every line is zero and has been touched, so that no search waits for the system to find its page.
    is_clean: bool,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            lines: CacheLines::new(bytes / size_of::<CacheLine>()),
            generation: 0,
            is_clean: false,
        }
    }

    /// A new search begins.
    pub(super) fn age(&mut self) {
        (self.generation, self.is_clean) = ((self.generation + 1) % GENERATIONS, false);
    }

    pub(super) fn clear(&mut self) {
        self.generation = 0;
        if !core::mem::replace(&mut self.is_clean, true) {
            self.lines.clear();
        }
    }

    /// Whether there is time for other work between a prefetch and a probe.
    pub(super) fn is_slow(&self) -> bool {
        cfg!(target_arch = "x86_64") && size_of_val(&self.lines[..]) > CACHED_BYTES
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        self.line(key).prefetch();
    }

    /// The entry of a position that lies `ply` plies from the root.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let line = self.line(key);
        let (_, data) = (0..ENTRIES_PER_LINE)
            .map(|slot| read(line, slot))
            .find(|&(stored, _)| stored == key)?;
        let entry = unpack(data)?;
        Some(Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    /// Stores an entry. Wins are counted from the position, since it may be met at another ply.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, entry: Entry) {
        let line = self.line(key);
        let (mut slot, mut least) = (0, i32::MAX);
        for other in 0..ENTRIES_PER_LINE {
            let (stored, data) = read(line, other);
            let [.., depth, flags] = data.to_le_bytes();
            let age = self.generation.wrapping_sub(flags) % GENERATIONS;
            let worth = i32::from(depth) - PLIES_PER_GENERATION * i32::from(age);
            if stored == key {
                // A glance at a position does not displace a bound that took long to find.
                if entry.bound != Bound::Exact && worth > entry.depth + DEPTH_KEPT {
                    return;
                }
                slot = other;
                break;
            } else if worth < least {
                (slot, least) = (other, worth);
            }
        }
        let data =
            pack(Entry { score: entry.score.delayed(-(ply as i32)), ..entry }, self.generation);
        line.set(2 * slot, key ^ data);
        line.set(2 * slot + 1, data);
    }

    #[inline]
    fn line(&self, key: u64) -> &CacheLine {
        let index = (u128::from(key.wrapping_mul(GOLDEN)) * self.lines.len() as u128) >> 64;
        &self.lines[index as usize]
    }
}

/// A slot's key and data.
#[inline]
fn read(line: &CacheLine, slot: usize) -> (u64, u64) {
    let data = line.get(2 * slot + 1);
    (line.get(2 * slot) ^ data, data)
}

/// From the low end: score, move and evaluation (16 bits each), depth (8), generation (5),
/// exhaustive (1) and bound (2; never 0, so that an empty slot is no entry).
#[inline(always)]
fn pack(entry: Entry, generation: u8) -> u64 {
    let bound = match entry.bound {
        Bound::Exact => 1,
        Bound::Lower => 2,
        Bound::Upper => 3,
    };
    let evaluation = entry.evaluation.map_or(i16::MIN, |evaluation| evaluation.0 as i16);
    u64::from(entry.score.0 as u16)
        | u64::from(entry.best.map_or(u16::MAX, |best| best.0)) << 16
        | u64::from(evaluation as u16) << 32
        | u64::from(entry.depth as u8) << 48
        | u64::from(generation) << 56
        | u64::from(entry.exhaustive) << 61
        | bound << 62
}

#[inline(always)]
fn unpack(data: u64) -> Option<Entry> {
    let (best, evaluation) = ((data >> 16) as u16, (data >> 32) as i16);
    Some(Entry {
        bound: *[Bound::Exact, Bound::Lower, Bound::Upper]
            .get(((data >> 62) as usize).wrapping_sub(1))?,
        score: Score((data as i16).into()),
        best: (best != u16::MAX).then_some(MoveCode(best)),
        evaluation: (evaluation != i16::MIN).then_some(Score(evaluation.into())),
        depth: ((data >> 48) as u8).into(),
        exhaustive: data >> 61 & 1 != 0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIN: Entry = Entry {
        score: Score(29_993),
        bound: Bound::Lower,
        depth: 9,
        best: Some(MoveCode(900)),
        evaluation: Some(Score(-20_000)),
        exhaustive: true,
    };

    #[test]
    fn a_win_is_counted_from_the_position() {
        let table = Table::new(64);
        assert_eq!(table.probe(0, 0), None);
        table.store(0, 4, Entry { score: Score::win_in(7), ..WIN });
        assert_eq!(table.probe(0, 2), Some(Entry { score: Score::win_in(5), ..WIN }));
    }

    #[test]
    fn the_shallowest_entry_gives_way() {
        let table = Table::new(64);
        for (key, depth) in [(1, 5), (2, 1), (3, 7), (4, 6), (5, 2)] {
            table.store(key, 0, Entry { depth, ..WIN });
        }
        assert_eq!(
            [1, 2, 3, 4, 5].map(|key| table.probe(key, 0).is_some()),
            [true, false, true, true, true]
        );
    }
}
