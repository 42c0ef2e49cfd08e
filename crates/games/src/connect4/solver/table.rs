//! The solver's table: a lower and an upper bound for each position.
//!
//! An entry is one word, so threads need no lock. Keys are scrambled reversibly, and an entry holds
//! all the bits that its place does not tell, so two positions are never confused.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use plyworks_core::machine::{CacheLine, CacheLines, in_parallel};
use plyworks_core::{Budget, Stopped};

use crate::connect4::bitboard::mirror;

const WAYS: usize = 4;
const BUCKET_BYTES: usize = 8 * WAYS;
/// An entry's low bits: the bounds in a byte each, and the logarithm of the work that they took.
const DATA_BITS: u32 = 20;
/// The bits of a 56-bit hash that an entry has no room for.
const MIN_INDEX_BITS: u32 = 56 - (64 - DATA_BITS);
const MIN_BYTES: usize = BUCKET_BYTES << MIN_INDEX_BITS;

/// A position's key, the same as its mirror image's, scrambled into the top 56 bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Hash(pub(super) u64);

impl Hash {
    #[inline(always)]
    pub(super) fn of(key: u64) -> Self {
        Self(key.min(mirror(key)).wrapping_mul(0x9e37_79b9_7f4a_7c15 << 8))
    }

    #[inline]
    fn tag(self) -> u64 {
        self.0 << MIN_INDEX_BITS
    }
}

/// The least and the most that a position can score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::connect4) struct Bounds {
    pub(in crate::connect4) lower: i32,
    pub(in crate::connect4) upper: i32,
}

impl Bounds {
    pub(super) const UNKNOWN: Self = Self { lower: -32, upper: 32 };

    /// A bound that shows on which side of `target` the score lies, if there is one.
    #[inline]
    pub(super) fn decide(self, target: i32) -> Option<i32> {
        if self.lower >= target {
            Some(self.lower)
        } else {
            (self.upper < target).then_some(self.upper)
        }
    }

    /// Takes in the result of a test against `target`.
    #[inline]
    pub(super) fn learn(&mut self, target: i32, result: i32) {
        if result >= target {
            self.lower = self.lower.max(result);
        } else {
            self.upper = self.upper.min(result);
        }
    }
}

/// Positions with this many stones are late.
pub(super) const LATE_STONES: i32 = 22;

/// Most nodes are late in the game, where searching again is cheaper than waiting for main memory
/// or for another core. So each thread keeps those in a table of its own, which fits in its cache.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    pub(super) early: &'a Table,
    pub(super) late: &'a Table,
}

impl<'a> Tables<'a> {
    #[inline]
    pub(super) fn for_stones(self, stones: i32) -> &'a Table {
        if stones < LATE_STONES { self.early } else { self.late }
    }

    /// Stores bounds that took `nodes` to find. Late entries all count alike, or old ones would stay.
    #[inline(always)]
    pub(super) fn put(self, stones: i32, hash: Hash, bounds: Bounds, nodes: u64) {
        self.for_stones(stones).put(hash, bounds, if stones < LATE_STONES { nodes } else { 0 });
    }
}

pub(super) struct Table {
    lines: CacheLines,
    index_bits: u32,
}

impl Table {
    /// A table of the largest power of two that fits in `bytes`, and of at least [`MIN_BYTES`].
    pub(super) fn new(bytes: usize) -> Self {
        let lines = CacheLines::new((1 << bytes.max(MIN_BYTES).ilog2()) / size_of::<CacheLine>());
        let index_bits = (size_of_val(&*lines) / BUCKET_BYTES).ilog2();
        assert!(index_bits >= MIN_INDEX_BITS, "out of memory");
        Self { lines, index_bits }
    }

    pub(super) fn bytes(&self) -> usize {
        BUCKET_BYTES << self.index_bits
    }

    /// A larger table with the same entries, unless the budget runs out first.
    pub(super) fn grown(
        &self,
        bytes: usize,
        budget: &Budget,
        threads: usize,
    ) -> Result<Self, Stopped> {
        // Enough that threads do not wait for each other's page faults.
        const CHUNK: usize = 1 << 14;
        let (larger, buckets, next) = (Self::new(bytes), 1 << self.index_bits, AtomicUsize::new(0));
        in_parallel(&mut vec![(); threads], |_, ()| {
            let starts = std::iter::repeat_with(|| next.fetch_add(CHUNK, Relaxed));
            for start in starts.take_while(|&start| start < buckets && !budget.is_spent()) {
                (start..buckets.min(start + CHUNK))
                    .for_each(|bucket| self.copy_bucket(bucket, &larger));
            }
        });
        if budget.is_spent() { Err(Stopped) } else { Ok(larger) }
    }

    fn copy_bucket(&self, bucket: usize, target: &Self) {
        let (line, first) = self.bucket_at(bucket);
        let place = (bucket as u64) << (64 - self.index_bits);
        for entry in (first..first + WAYS).map(|word| line.get(word)).filter(|&entry| entry != 0) {
            target.write(Hash(place | (entry >> DATA_BITS << DATA_BITS) >> MIN_INDEX_BITS), entry);
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: Hash) {
        self.bucket(hash).0.prefetch();
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: Hash) -> Bounds {
        let (line, first) = self.bucket(hash);
        // Only the position's own entry loses all its high bits. An empty one says nothing.
        let nearest =
            (0..WAYS).map(|way| line.get(first + way) ^ hash.tag()).fold(u64::MAX, u64::min);
        let [lower, upper, ..] =
            (if nearest >> DATA_BITS == 0 { nearest } else { 0 }).to_le_bytes();
        Bounds {
            lower: Bounds::UNKNOWN.lower + i32::from(lower),
            upper: Bounds::UNKNOWN.upper - i32::from(upper),
        }
    }

    #[inline(always)]
    fn put(&self, hash: Hash, bounds: Bounds, nodes: u64) {
        let lower = (bounds.lower - Bounds::UNKNOWN.lower) as u64;
        let upper = (Bounds::UNKNOWN.upper - bounds.upper) as u64;
        let work = u64::from((nodes | 1).ilog2() / 2 + 1).min(15);
        self.write(hash, hash.tag() | work << 16 | upper << 8 | lower);
    }

    /// Replaces the position's own entry, or else the one that took least work.
    #[inline(always)]
    fn write(&self, hash: Hash, entry: u64) {
        let (line, first) = self.bucket(hash);
        let tie_break = (hash.0 >> 32) as usize % WAYS;
        let cost = |way: usize| {
            let old = line.get(first + way) ^ hash.tag();
            let work = if old >> DATA_BITS == 0 { 0 } else { (old >> 16 & 15) as usize + 1 };
            work * WAYS + (way ^ tie_break)
        };
        let way = ((0..WAYS).map(cost).fold(usize::MAX, usize::min) % WAYS) ^ tie_break;
        line.set(first + way, entry);
    }

    #[inline]
    fn bucket(&self, hash: Hash) -> (&CacheLine, usize) {
        self.bucket_at((hash.0 >> (64 - self.index_bits)) as usize)
    }

    /// A bucket's line, and its first word there.
    #[inline]
    fn bucket_at(&self, bucket: usize) -> (&CacheLine, usize) {
        (&self.lines[bucket / 2], bucket % 2 * WAYS)
    }
}
