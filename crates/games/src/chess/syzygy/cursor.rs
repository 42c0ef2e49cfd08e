//! Reading a table's bytes. A read past the end gives `None`, so that damage cannot cause a panic.

pub(super) fn array<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

pub(super) fn u16_at(bytes: &[u8], at: usize) -> Option<usize> {
    array(bytes, at).map(|word| u16::from_le_bytes(word).into())
}

pub(super) struct Cursor<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) at: usize,
}

impl Cursor<'_> {
    /// Passes over some bytes, and gives where they begin.
    pub(super) fn skip(&mut self, count: usize) -> Option<usize> {
        let end = self.at.checked_add(count).filter(|&end| end <= self.bytes.len())?;
        Some(std::mem::replace(&mut self.at, end))
    }

    pub(super) fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        array(self.bytes, self.skip(N)?)
    }

    pub(super) fn u16(&mut self) -> Option<usize> {
        u16_at(self.bytes, self.skip(2)?)
    }

    pub(super) fn align(&mut self, multiple: usize) {
        self.at = self.at.next_multiple_of(multiple);
    }
}
