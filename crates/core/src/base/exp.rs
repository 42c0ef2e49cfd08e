//! Quick exponentials, for the priors of hundreds of moves.

/// What 1 in a float's exponent adds to its bits.
const ONE: u32 = 1 << (f32::MANTISSA_DIGITS - 1);

/// eˣ to within 0.4%, for x from −80 to 80. It writes x / ln 2 into a float's exponent, and bends
/// what spills over by a parabola.
#[doc(hidden)]
#[inline(always)]
pub fn rough_exp(x: f32) -> f32 {
    let exponent = x.clamp(-80.0, 80.0) * core::f32::consts::LOG2_E + 127.0;
    let bits = (exponent * ONE as f32) as u32;
    let fraction = (bits % ONE) as f32 / ONE as f32;
    f32::from_bits(bits - bits % ONE) * (1.0 + fraction * (0.6565 + 0.3435 * fraction))
}

/// A power of a positive number, to within 7% for a power up to 1. A float's bits are nearly its logarithm.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(crate) fn rough_power(x: f32, power: f32) -> f32 {
    let doublings = x.to_bits() as f32 / ONE as f32 - 127.0;
    rough_exp(doublings * power * core::f32::consts::LN_2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_is_close_to_the_true_exponential() {
        for x in (-80_000..=80_000).map(|thousandths| thousandths as f32 / 1000.0) {
            assert!((super::rough_exp(x) / libm::expf(x) - 1.0).abs() < 0.004, "{x}");
            let root = super::rough_power(libm::expf(x), 0.7);
            assert!((root / libm::expf(0.7 * x) - 1.0).abs() < 0.07, "{x}");
        }
    }
}
