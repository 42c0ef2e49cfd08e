//! A network's arithmetic on vectors of 16-bit numbers. The compiler vectorises the adding of rows by
//! itself, but not their total, which is written for each kind of SIMD. All of it wraps, so that all agree.
#![allow(unsafe_code)]

use std::vec::Vec;

use super::Cpu;

pub(crate) const LANES: usize = 32;
/// A clipped accumulator value of this much stands for 1.
pub(crate) const ONE: i16 = 255;
/// Accumulators keep so many bits more than that, so that the rounding of many rows does not add up.
pub(crate) const SPARE_BITS: u32 = 2;
/// The largest weight of a clipped sum whose product with it fits in 16 bits.
pub(crate) const MAX_OUTPUT: i16 = 127;

/// One cache line, and one register of AVX-512.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Block([i16; LANES]);

impl Block {
    pub(crate) const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
    }

    #[inline(always)]
    pub(crate) fn clipped(mut self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = clipped(self.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn dot(&self, other: &Self) -> i32 {
        let mut sum = 0_i32;
        for lane in 0..LANES {
            sum = sum.wrapping_add(i32::from(self.0[lane]) * i32::from(other.0[lane]));
        }
        sum
    }

    /// The product of its numbers, read as unsigned, and a matrix; less so many low bits.
    #[inline(always)]
    pub(crate) fn times(self, rows: &[[i32; LANES]; LANES], bits: u32) -> Self {
        let (mut sums, mut product) = ([1_i32 << (bits - 1); LANES], Self::ZERO);
        for (amount, row) in self.0.into_iter().zip(rows) {
            for lane in 0..LANES {
                sums[lane] =
                    sums[lane].wrapping_add(row[lane].wrapping_mul((amount as u16).into()));
            }
            keep_lanes();
        }
        for (number, sum) in product.0.iter_mut().zip(&sums) {
            *number = (sum >> bits) as i16;
        }
        product
    }
}

/// Some numbers, with zeros to fill the last block.
pub(crate) fn blocks(values: &[i16]) -> Vec<Block> {
    let block =
        |chunk: &[i16]| Block(std::array::from_fn(|at| chunk.get(at).copied().unwrap_or(0)));
    values.chunks(LANES).map(block).collect()
}

#[inline(always)]
pub(crate) fn get(blocks: &[Block], place: usize) -> i16 {
    blocks[place / LANES].0[place % LANES]
}

#[inline(always)]
pub(crate) fn set(blocks: &mut [Block], place: usize, value: i16) {
    blocks[place / LANES].0[place % LANES] = value;
}

/// Without a branch, which would be mispredicted half of the time.
#[inline(always)]
pub(crate) fn add_or_subtract<const N: usize>(
    accumulator: &mut [Block; N],
    row: &[Block],
    subtracts: bool,
) {
    let sign = std::hint::black_box(1 - 2 * i16::from(subtracts));
    for block in 0..N {
        for lane in 0..LANES {
            let sum = &mut accumulator[block].0[lane];
            *sum = sum.wrapping_add(row[block].0[lane].wrapping_mul(sign));
        }
    }
}

/// Adds `share` / 65,536 of a row.
#[inline(always)]
pub(crate) fn add_share(accumulator: &mut [Block], row: &[Block], share: i16) {
    let part = |weight| ((i32::from(weight) * i32::from(share)) >> 16) as i16;
    for (accumulator, &row) in accumulator.iter_mut().zip(row) {
        let mut block = *accumulator;
        for lane in 0..LANES {
            block.0[lane] = block.0[lane].wrapping_add(part(row.0[lane]));
        }
        *accumulator = block;
        keep_lanes();
    }
}

/// Stops the compiler from vectorising across the rows of a loop, by gathering one lane of each.
#[inline(always)]
fn keep_lanes() {
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
}

#[inline(always)]
fn clipped(sum: i16) -> i16 {
    (sum >> SPARE_BITS).clamp(0, ONE)
}

/// The squared clipped ReLU (SCReLU), halved, which fits in 16 bits.
#[inline(always)]
pub(crate) fn activation(sum: i16) -> i16 {
    (i32::from(clipped(sum)).pow(2) / 2) as i16
}

/// The weighted total of the accumulator's clipped squares (SCReLU).
#[inline(always)]
pub(crate) fn total(cpu: Cpu, accumulator: &[Block], weights: &[Block]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if cpu.wide {
        // SAFETY: only `Cpu::detect` sets `wide`, having found AVX-512.
        return unsafe { x86::total_avx512(accumulator, weights) };
    }
    match cpu.fast {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: only `Cpu::detect` sets `fast`, having found AVX2.
        true => unsafe { x86::total_avx2(accumulator, weights) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: only `Cpu::detect` sets `fast`, if the target has NEON.
        true => unsafe { arm::total_neon(accumulator, weights) },
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        true => wasm::total_simd128(accumulator, weights),
        _ => total_portable(accumulator, weights),
    }
}

#[inline(always)]
fn total_portable(accumulator: &[Block], weights: &[Block]) -> i32 {
    let mut total = 0_i32;
    for (accumulator, weights) in accumulator.iter().zip(weights) {
        for lane in 0..LANES {
            // In this order both factors have 16 bits, which one instruction multiplies and adds.
            let value = clipped(accumulator.0[lane]);
            let weighted = value.wrapping_mul(weights.0[lane]);
            total = total.wrapping_add(i32::from(weighted) * i32::from(value));
        }
    }
    total
}

/// Defines [`total_portable`] for one kind of register, from a step that adds part of an accumulator to the totals.
#[allow(unused_macros, reason = "some targets have no SIMD")]
macro_rules! total_in_registers {
    ($name:ident, $feature:literal, $register:ty, |$totals:ident, $accumulator:ident, $weights:ident| $step:expr) => {
        #[inline]
        #[target_feature(enable = $feature)]
        pub(super) fn $name(accumulator: &[Block], weights: &[Block]) -> i32 {
            use std::mem::transmute;
            const BYTES: usize = size_of::<$register>();
            // SAFETY: blocks, registers and arrays of integers are plain bits, and the sizes agree.
            let (registers, mut $totals) = unsafe {
                (
                    |block: &Block| transmute::<Block, [$register; 64 / BYTES]>(*block),
                    std::mem::zeroed(),
                )
            };
            for (accumulator, weights) in accumulator.iter().zip(weights) {
                for ($accumulator, $weights) in
                    registers(accumulator).into_iter().zip(registers(weights))
                {
                    $totals = $step;
                }
            }
            // SAFETY: as above.
            let totals: [i32; BYTES / 4] = unsafe { std::mem::transmute_copy(&$totals) };
            totals.into_iter().fold(0, i32::wrapping_add)
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Block, ONE, SPARE_BITS};

    total_in_registers!(total_avx2, "avx2", __m256i, |totals, accumulator, weights| {
        let values = _mm256_srai_epi16::<{ SPARE_BITS as i32 }>(accumulator);
        let values = _mm256_min_epi16(
            _mm256_max_epi16(values, _mm256_set1_epi16(0)),
            _mm256_set1_epi16(ONE),
        );
        _mm256_add_epi32(totals, _mm256_madd_epi16(_mm256_mullo_epi16(values, weights), values))
    });

    total_in_registers!(
        total_avx512,
        "avx512f,avx512bw",
        __m512i,
        |totals, accumulator, weights| {
            let values = _mm512_srai_epi16::<SPARE_BITS>(accumulator);
            let values = _mm512_min_epi16(
                _mm512_max_epi16(values, _mm512_set1_epi16(0)),
                _mm512_set1_epi16(ONE),
            );
            _mm512_add_epi32(totals, _mm512_madd_epi16(_mm512_mullo_epi16(values, weights), values))
        }
    );
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use super::{Block, ONE, SPARE_BITS};

    total_in_registers!(total_neon, "neon", int16x8_t, |totals, accumulator, weights| {
        let values = vshrq_n_s16::<{ SPARE_BITS as i32 }>(accumulator);
        let values = vminq_s16(vmaxq_s16(values, vdupq_n_s16(0)), vdupq_n_s16(ONE));
        let weighted = vmulq_s16(values, weights);
        vmlal_high_s16(
            vmlal_s16(totals, vget_low_s16(weighted), vget_low_s16(values)),
            weighted,
            values,
        )
    });
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;

    use super::{Block, ONE, SPARE_BITS};

    total_in_registers!(total_simd128, "simd128", v128, |totals, accumulator, weights| {
        let values = i16x8_min(
            i16x8_max(i16x8_shr(accumulator, SPARE_BITS), i16x8_splat(0)),
            i16x8_splat(ONE),
        );
        i32x4_add(totals, i32x4_dot_i16x8(i16x8_mul(values, weights), values))
    });
}
