//! Tables that stay in an AVR's flash. Any other static is copied into its RAM at start.
#![allow(unsafe_code)]

/// Bytes in flash. Only [`in_flash`] may make one.
pub(crate) struct Flash<const N: usize>([u8; N]);

impl<const N: usize> Flash<N> {
    /// # Safety
    /// On an AVR it must lie in the section `.progmem.data`, which begins in the first 64 KiB.
    pub(crate) const unsafe fn new(bytes: [u8; N]) -> Self {
        Self(bytes)
    }

    #[inline(always)]
    pub(crate) fn at(&'static self, index: usize) -> u8 {
        let place = &raw const self.0[index];
        #[cfg(target_arch = "avr")]
        // SAFETY: the index was checked, and the address is one in flash, as `new` demands.
        unsafe {
            let byte;
            core::arch::asm!("lpm {}, Z", out(reg) byte, in("Z") place, options(pure, nomem, nostack, preserves_flags));
            byte
        }
        #[cfg(not(target_arch = "avr"))]
        // SAFETY: the index was checked.
        unsafe {
            *place
        }
    }
}

macro_rules! in_flash {
    ($(static $name:ident: [u8; $len:expr] = $bytes:expr;)*) => {$(
        #[allow(unsafe_code)]
        #[cfg_attr(target_arch = "avr", unsafe(link_section = ".progmem.data"))]
        static $name: $crate::flash::Flash<{ $len }> = {
            let bytes = $bytes;
            // SAFETY: the attribute above puts it in that section.
            unsafe { $crate::flash::Flash::new(bytes) }
        };
    )*};
}
pub(crate) use in_flash;
