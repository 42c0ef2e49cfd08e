//! Memory for large tables: zeroed lazily, aligned to cache lines, and on huge pages.
#![allow(unsafe_code)]

use alloc::alloc::{Layout, alloc_zeroed, dealloc, handle_alloc_error};
use alloc::vec::Vec;
use core::ops::Deref;
use core::ptr::NonNull;

#[cfg(feature = "std")]
use core::sync::atomic::{AtomicU64 as Word, Ordering::Relaxed};
#[cfg(not(feature = "std"))]
type Word = core::cell::Cell<u64>;

/// Eight words in one line of the cache. With `std`, threads may share them: each word is read and
/// written whole, in no particular order.
#[derive(Debug)]
#[repr(align(64))]
pub struct CacheLine([Word; 8]);

impl CacheLine {
    /// Reads word 0 to 7.
    #[inline(always)]
    pub fn get(&self, word: usize) -> u64 {
        #[cfg(feature = "std")]
        return self.0[word].load(Relaxed);
        #[cfg(not(feature = "std"))]
        self.0[word].get()
    }

    /// Writes word 0 to 7.
    #[inline(always)]
    pub fn set(&self, word: usize, value: u64) {
        #[cfg(feature = "std")]
        self.0[word].store(value, Relaxed);
        #[cfg(not(feature = "std"))]
        self.0[word].set(value);
    }

    /// Starts to fetch the line, so that a later read need not wait.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self);
    }
}

/// Starts to fetch the cache line at any address.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}

/// A slice of zeroed [`CacheLine`]s that costs nothing until it is touched.
///
/// ```
/// # use plyworks_core::machine::CacheLines;
/// let table = CacheLines::new(1024);
/// table[5].set(7, 42);
/// assert_eq!((table[5].get(6), table[5].get(7)), (0, 42));
/// ```
#[derive(Debug)]
pub struct CacheLines {
    allocation: NonNull<u8>,
    layout: Layout,
    lines: NonNull<[CacheLine]>,
}

// SAFETY: it owns its lines, as a `Box` would.
unsafe impl Send for CacheLines {}
// SAFETY: with `std` the lines hold only atomics.
#[cfg(feature = "std")]
unsafe impl Sync for CacheLines {}

impl CacheLines {
    /// `count` lines, at least one. If memory is short, the count is halved until it fits.
    pub fn new(count: usize) -> Self {
        let mut count = count.max(1);
        while count > 0 {
            if let Some(lines) = Self::allocate(count) {
                return lines;
            }
            count /= 2;
        }
        handle_alloc_error(Layout::new::<CacheLine>())
    }

    /// Zeroes every line.
    pub fn clear(&mut self) {
        // SAFETY: the lines are ours alone while borrowed, and valid when zeroed.
        unsafe { self.lines.cast::<CacheLine>().write_bytes(0, self.lines.len()) }
    }

    fn allocate(count: usize) -> Option<Self> {
        // Asked for a wide alignment, the allocator would zero every page now; so we align by hand.
        let bytes = count.checked_add(1)?.checked_mul(size_of::<CacheLine>())?;
        let layout = Layout::array::<u8>(bytes).ok()?;
        // SAFETY: the layout is not empty.
        let allocation = NonNull::new(unsafe { alloc_zeroed(layout) })?;
        advise_huge_pages(allocation.as_ptr(), bytes);
        let padding = allocation.addr().get().wrapping_neg() % align_of::<CacheLine>();
        // SAFETY: the padding is less than the spare line.
        let first = unsafe { allocation.add(padding) }.cast();
        Some(Self { allocation, layout, lines: NonNull::slice_from_raw_parts(first, count) })
    }
}

impl Deref for CacheLines {
    type Target = [CacheLine];

    #[inline(always)]
    fn deref(&self) -> &[CacheLine] {
        // SAFETY: the lines are aligned, inside our allocation, and valid when zeroed.
        unsafe { self.lines.as_ref() }
    }
}

impl Drop for CacheLines {
    fn drop(&mut self) {
        // SAFETY: this is the pointer and the layout of `allocate`.
        unsafe { dealloc(self.allocation.as_ptr(), self.layout) }
    }
}

/// An empty vector with room for `count` items, or for fewer if memory is short.
pub(crate) fn reserve_huge<T>(mut count: usize) -> Vec<T> {
    let mut items = Vec::<T>::new();
    while items.try_reserve_exact(count).is_err() {
        count /= 2;
    }
    advise_huge_pages(items.as_mut_ptr().cast(), count * size_of::<T>());
    items
}

/// The bytes of memory that the machine has and lets this process use, where that can be told.
#[cfg(feature = "std")]
pub(crate) fn installed_memory() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        // SAFETY: `sysconf` only reads, and gives -1 for what it does not know.
        let [pages, size] =
            [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
        let caps = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
            let mut limit = libc::rlimit64 { rlim_cur: u64::MAX, rlim_max: u64::MAX };
            // SAFETY: it writes only to `limit`, and not at all if it fails.
            unsafe { libc::getrlimit64(resource, &mut limit) };
            limit.rlim_cur
        });
        Some(
            caps.into_iter()
                .fold(u64::try_from(pages).ok()?.checked_mul(size.try_into().ok()?)?, u64::min),
        )
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// A table is read at random, so with small pages most reads would also miss the TLB.
#[cfg(all(feature = "std", target_os = "linux"))]
fn advise_huge_pages(start: *mut u8, bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let padding = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = bytes.saturating_sub(padding) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: this advice never changes what memory holds. If it is refused, we lose only speed.
        unsafe { libc::madvise(start.wrapping_add(padding).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(feature = "std", target_os = "linux")))]
fn advise_huge_pages(_: *mut u8, _: usize) {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn behaves_like_a_zeroed_vector() {
        let mut rng = Rng::new(1);
        for count in [1, 3, 100_000] {
            let (mut lines, mut twin) = (CacheLines::new(count), alloc::vec![[0; 8]; count]);
            assert_eq!((lines.len(), lines.as_ptr().addr() % 64), (count, 0));
            for _ in 0..1000 {
                let (line, word, value) = (rng.below(count), rng.below(8), rng.bits());
                lines[line].prefetch();
                lines[line].set(word, value);
                twin[line][word] = value;
            }
            assert!(lines.iter().map(|line| core::array::from_fn(|word| line.get(word))).eq(twin));
            lines.clear();
            assert!(lines.iter().all(|line| (0..8).all(|word| line.get(word) == 0)));
        }
    }

    #[test]
    fn takes_less_when_memory_is_short() {
        assert!((1..usize::MAX / 64).contains(&CacheLines::new(usize::MAX).len()));
    }
}
