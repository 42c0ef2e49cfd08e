//! The trainer's arithmetic on vectors of floats, written so that the compiler can use SIMD.

/// The numbers that are summed in registers at once. A pair of hidden vectors is a multiple of it.
pub(super) const BLOCK: usize = 32;

/// Over the length of the shorter.
#[inline(always)]
pub(super) fn add_times(sums: &mut [f32], values: &[f32], times: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += times * value;
    }
}

/// Over the length of the shorter, in separate lanes, since the compiler may not reorder a sum of floats.
#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; BLOCK];
    for (a, b) in a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks::<BLOCK>().0) {
        for lane in 0..BLOCK {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let eights: [f32; 8] =
        std::array::from_fn(|at| (lanes[at] + lanes[at + 8]) + (lanes[at + 16] + lanes[at + 24]));
    (0..4).map(|at| eights[at] + eights[at + 4]).sum()
}
