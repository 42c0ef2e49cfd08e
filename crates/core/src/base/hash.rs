//! A hash that is the same on every platform, unlike the standard library's.

use core::hash::{Hash, Hasher};

/// 2⁶⁴ divided by the golden ratio: multiplying by it spreads any number over the high bits.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Hashes the whole of a value. The result may change between releases, so it is never stored.
#[inline]
pub(crate) fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = Mixer(GOLDEN);
    value.hash(&mut hasher);
    hasher.finish()
}

/// FNV-1a, which never changes and so may be stored.
#[cfg(feature = "std")]
pub(crate) fn stable_hash(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

#[derive(Default)]
pub(crate) struct Mixer(u64);

/// Integers of every width are hashed as 64 bits, so that the size of `usize` does not show.
macro_rules! widen {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $type) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for Mixer {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let mut mixed = self.0.wrapping_add(GOLDEN) ^ word;
        for _ in 0..2 {
            mixed = (mixed ^ (mixed >> 32)).wrapping_mul(GOLDEN);
        }
        self.0 = mixed ^ (mixed >> 29);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    widen!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize, write_isize: isize);

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
