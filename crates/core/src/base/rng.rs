//! The one source of randomness.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// A seeded generator (xoshiro256++) that gives the same numbers on every platform.
///
/// ```
/// # use plyworks_core::Rng;
/// let die = Rng::new(7).below(6) + 1;
/// assert_eq!(die, Rng::new(7).below(6) + 1);
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many unrelated generators that a seed gives: one for each position, thread or game.
    #[inline]
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::new(crate::base::hash::fingerprint(&(seed, stream)))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, `bound`; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The place of one of some weights, each as likely as its share of their sum; 0 if there are none.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f32> + Clone) -> usize {
        let mut left = self.fraction() * weights.clone().map(f64::from).sum::<f64>();
        let mut chosen = 0;
        for (place, weight) in weights.enumerate() {
            (chosen, left) = (place, left - f64::from(weight));
            if left < 0.0 {
                break;
            }
        }
        chosen
    }

    /// Puts `items` in a random order.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
