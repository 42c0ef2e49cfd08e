//! Telling a new pair of games from a repeat, in bounded memory.

use std::collections::BTreeSet;

/// A short match is not worth the filter's memory.
const MAX_LISTED: usize = 1024;
/// 16 MiB. It is unlikely to err even once in two million pairs, and errs on 1 in 500 after ten million.
const FILTER_BITS: u64 = 1 << 27;
const PROBES: u64 = 12;

/// The hashes that have been met: the first ones in a list, and the rest in a Bloom filter.
/// That can only take a new one for a repeat, which wastes evidence but never invents any.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Seen {
    listed: BTreeSet<u64>,
    filter: Vec<u64>,
}

impl Seen {
    /// Notes a hash, and says whether it is new.
    pub(crate) fn insert(&mut self, hash: u64) -> bool {
        if self.listed.len() < MAX_LISTED {
            return self.listed.insert(hash);
        } else if self.listed.contains(&hash) {
            return false;
        }
        self.filter.resize((FILTER_BITS / 64) as usize, 0);
        let (stride, mut is_new) = (hash >> 32 | 1, false);
        for probe in 0..PROBES {
            let bit = hash.wrapping_add(probe * stride) % FILTER_BITS;
            let (word, mask) = (&mut self.filter[(bit / 64) as usize], 1 << (bit % 64));
            is_new |= *word & mask == 0;
            *word |= mask;
        }
        is_new
    }
}

impl std::fmt::Debug for Seen {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Seen").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use plyworks::Rng;

    use super::*;

    #[test]
    fn a_million_hashes_are_each_new_once() {
        let mut seen = Seen::default();
        for is_first_time in [true, false] {
            let mut rng = Rng::new(1);
            assert!((0..1_000_000).all(|_| seen.insert(rng.bits()) == is_first_time));
        }
    }
}
