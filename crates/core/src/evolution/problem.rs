//! What a genetic algorithm needs to know of a problem.

use alloc::string::String;
use alloc::vec::Vec;

use crate::Rng;

/// A value that fits 64 bits, by which it is compared, cached and stored.
pub trait Gene: Clone + Send + Sync {
    /// The gene as a number. Checkpoints hold it, so it should never change.
    fn to_word(&self) -> u64;

    /// The gene that gives this number, if any does.
    fn from_word(word: u64) -> Option<Self>;
}

macro_rules! genes {
    ($($type:ty),*: |$gene:ident| $to:expr, |$word:ident| $from:expr) => {$(
        impl Gene for $type {
            fn to_word(&self) -> u64 {
                let $gene = *self;
                $to
            }

            fn from_word($word: u64) -> Option<Self> {
                $from
            }
        }
    )*};
}
genes!(u8, u16, u32, usize: |gene| gene as u64, |word| word.try_into().ok());
genes!(i8, i16, i32: |gene| gene as u64, |word| (word as i64).try_into().ok());
genes!(u64: |gene| gene, |word| Some(word));
genes!(i64: |gene| gene as u64, |word| Some(word as i64));
genes!(bool: |gene| gene.into(), |word| (word < 2).then_some(word == 1));
genes!(char: |gene| gene.into(), |word| char::from_u32(word.try_into().ok()?));
genes!(f32: |gene| gene.to_bits().into(), |word| word.try_into().ok().map(f32::from_bits));
genes!(f64: |gene| gene.to_bits(), |word| Some(f64::from_bits(word)));

/// Something to optimise, whose solutions are lists of genes. [`Evolution`](crate::Evolution) has
/// an example.
pub trait Problem: Sync {
    /// A part of a solution.
    type Gene: Gene;

    /// The number of genes in a random solution.
    fn length(&self) -> usize;

    /// A random gene for a place in a solution.
    fn random_gene(&self, place: usize, rng: &mut Rng) -> Self::Gene;

    /// How good a solution is: higher is better, and NaN is worst. A noisy problem takes its
    /// chance from `seed`, which all solutions of a generation share.
    fn fitness(&self, genes: &[Self::Gene], seed: u64) -> f64;

    /// Whether fitness depends on the seed. If not, it is cached.
    fn is_noisy(&self) -> bool {
        false
    }

    /// Tells this problem from others, so that their checkpoints are refused.
    fn name(&self) -> String {
        core::any::type_name::<Self>().into()
    }

    /// A digest of each file or program that the fitness rests on, as `NAME DIGEST`. A checkpoint
    /// that was made with another digest is refused.
    fn inputs(&self) -> Vec<String> {
        Vec::new()
    }

    /// A random solution.
    fn random(&self, rng: &mut Rng) -> Vec<Self::Gene> {
        (0..self.length()).map(|place| self.random_gene(place, rng)).collect()
    }

    /// The problem's own crossover, for [`Crossover::Own`](crate::Crossover::Own). The default is uniform.
    fn cross(
        &self,
        mother: &[Self::Gene],
        father: &[Self::Gene],
        rng: &mut Rng,
    ) -> Vec<Self::Gene> {
        super::breeding::mix(mother, father, |_| rng.below(2) == 0)
    }

    /// The problem's own mutation, for [`Mutations::own`](crate::Mutations::own). The default
    /// replaces one gene.
    fn mutate(&self, genes: &mut Vec<Self::Gene>, rng: &mut Rng) {
        super::breeding::replace_one(self, genes, rng);
    }
}
