//! Choosing the processor's fast instructions at run time.
#![allow(unsafe_code)]

/// Proof of what the processor can do: on x86-64, whether it has POPCNT, BMI2 and AVX2, and AVX-512.
///
/// ```
/// # use plyworks_core::Cpu;
/// let count = |cpu: Cpu| cpu.run(#[inline(always)] || 0xf0f0_u64.count_ones());
/// assert_eq!(count(Cpu::detect()), count(Cpu::PORTABLE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    pub(super) fast: bool,
    pub(crate) wide: bool,
}

impl Cpu {
    /// Uses only what the compiler's target has.
    pub const PORTABLE: Self = Self { fast: false, wide: false };

    /// Asks the processor, where the standard library allows. If the environment has
    /// `PLYWORKS_PORTABLE=1`, it is [`PORTABLE`](Self::PORTABLE).
    #[inline]
    pub fn detect() -> Self {
        #[cfg(all(feature = "std", not(target_family = "wasm")))]
        {
            static FOUND: std::sync::LazyLock<Cpu> = std::sync::LazyLock::new(|| {
                let is_portable = std::env::var_os("PLYWORKS_PORTABLE").is_some_and(|on| on == "1");
                if is_portable { Cpu::PORTABLE } else { Cpu::ask() }
            });
            *FOUND
        }
        #[cfg(not(all(feature = "std", not(target_family = "wasm"))))]
        Self::ask()
    }

    #[inline]
    fn ask() -> Self {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        {
            use std::is_x86_feature_detected as has;
            let fast =
                has!("popcnt") && has!("lzcnt") && has!("bmi1") && has!("bmi2") && has!("avx2");
            // Processors from before VBMI2 slow all their work down while they use AVX-512.
            Self { fast, wide: fast && has!("avx512f") && has!("avx512bw") && has!("avx512vbmi2") }
        }
        #[cfg(not(all(feature = "std", target_arch = "x86_64")))]
        Self { fast: cfg!(any(target_feature = "neon", target_feature = "simd128")), wide: false }
    }

    /// Runs `work`, which is compiled twice: with the fast instructions and without.
    ///
    /// Only inlined code gains, so mark the closure `#[inline(always)]` and its callees `#[inline]`.
    /// A recursive function calls `run` at each level.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.fast {
            #[inline(never)]
            #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
            fn fast<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: only `detect` sets `fast`, having found each of these features.
            return unsafe { fast(work) };
        }
        portable(work)
    }

    /// [`run`](Self::run) for work on long vectors, which is compiled a third time, for AVX-512.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn run_wide<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.wide {
            #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,avx512f,avx512bw")]
            fn wide<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: only `detect` sets `wide`, having found each of these features.
            return unsafe { wide(work) };
        }
        self.run(work)
    }
}

/// Out of line, so that the work is compiled once, and callers hold only the choice between two calls.
#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}
