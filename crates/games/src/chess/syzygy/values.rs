//! A table's values, by index.
//!
//! They are packed in two steps. Frequent pairs of symbols become new symbols (Re-Pair; see Larsson and
//! Moffat, "Off-line dictionary-based compression", 2000), and those get a canonical Huffman code.
//! The bits are cut into blocks, and a sparse index says which block holds every so-manyth value.

use super::cursor::{Cursor, array, u16_at};

const IS_CONSTANT: u8 = 128;
/// In place of a symbol's second half, this makes its first half a value.
const LEAF: usize = 0xfff;
const MAX_SYMBOL_VALUES: u16 = 256;
const MAX_CODE_BITS: usize = 32;
const INDEX_ENTRY_BYTES: usize = 6;

#[derive(Default)]
pub(super) struct Values {
    pub(super) flags: u8,
    /// The one value of all positions, if it is so.
    constant: Option<usize>,
    block_bytes: usize,
    /// The values from one entry of the index to the next.
    span: u64,
    shortest_code: usize,
    /// For each length from the shortest: the least code, at the top of a word, and its symbol.
    codes: Vec<(u64, usize)>,
    /// Where the symbols' halves are, and how many values each symbol stands for.
    halves: usize,
    lengths: Vec<u16>,
    /// The sizes of the index, of the blocks' lengths and of the blocks; and where each begins.
    pub(super) sizes: [usize; 3],
    pub(super) starts: [usize; 3],
}

impl Values {
    /// Reads the header of so many values. Their index and blocks come later in the file.
    pub(super) fn read(file: &mut Cursor, positions: u64) -> Option<Self> {
        let [flags, first] = file.take()?;
        if flags & IS_CONSTANT != 0 {
            return Some(Self { flags, constant: Some(first.into()), ..Self::default() });
        }
        let [span, padding] = file.take()?;
        let (block_bytes, span) =
            (1_usize.checked_shl(first.into())?, 1_u32.checked_shl(span.into())?);
        let blocks = u32::from_le_bytes(file.take()?) as usize;
        let sizes = [
            usize::try_from(positions.div_ceil(span.into()))
                .ok()?
                .checked_mul(INDEX_ENTRY_BYTES)?,
            blocks.checked_add(padding.into())?.checked_mul(2)?,
            blocks.checked_mul(block_bytes)?,
        ];
        let [longest, shortest_code] = file.take()?.map(usize::from);
        let codes = read_codes(file, shortest_code, longest)?;
        let symbols = file.u16()?;
        let (halves, lengths) = (file.skip(3 * symbols + symbols % 2)?, vec![0; symbols]);
        let (span, rest) = (span.into(), Self::default());
        let mut values =
            Self { flags, block_bytes, span, shortest_code, codes, halves, lengths, sizes, ..rest };
        (0..symbols).try_for_each(|symbol| values.measure(file.bytes, symbol, 0).map(drop))?;
        Some(values)
    }

    /// Works out a symbol's length, unless the symbol contains itself.
    fn measure(&mut self, bytes: &[u8], symbol: usize, depth: u16) -> Option<u16> {
        if *self.lengths.get(symbol).filter(|_| depth <= MAX_SYMBOL_VALUES)? == 0 {
            self.lengths[symbol] = match self.halves_of(bytes, symbol)? {
                [_, LEAF] => 1,
                [left, right] => {
                    self.measure(bytes, left, depth + 1)? + self.measure(bytes, right, depth + 1)?
                }
            };
        }
        Some(self.lengths[symbol]).filter(|&length| length <= MAX_SYMBOL_VALUES)
    }

    fn halves_of(&self, bytes: &[u8], symbol: usize) -> Option<[usize; 2]> {
        let [low, middle, high] = array(bytes, self.halves + 3 * symbol)?.map(usize::from);
        Some([low | (middle & 15) << 8, middle >> 4 | high << 4])
    }

    pub(super) fn get(&self, bytes: &[u8], index: u64) -> Option<usize> {
        if self.constant.is_some() {
            return self.constant;
        }
        let (block, mut offset) = self.locate(bytes, index)?;
        let start = self.starts[2].checked_add(block.checked_mul(self.block_bytes)?)?;
        let (block, mut bit) = (bytes.get(start..)?, 0);
        let mut symbol = loop {
            let word = u64::from_be_bytes(array(block, bit / 8)?) << (bit % 8);
            let longer = self.codes.iter().position(|&(least, _)| word >= least)?;
            let ((least, first), bits) = (self.codes[longer], self.shortest_code + longer);
            let symbol = first.checked_add(((word - least) >> (64 - bits)) as usize)?;
            match offset.checked_sub((*self.lengths.get(symbol)?).into()) {
                Some(later) => (offset, bit) = (later, bit + bits),
                None => break symbol,
            }
        };
        loop {
            (symbol, offset) = match self.halves_of(bytes, symbol)? {
                [value, LEAF] => return Some(value),
                [left, right] => match offset.checked_sub((*self.lengths.get(left)?).into()) {
                    Some(later) => (right, later),
                    None => (left, offset),
                },
            };
        }
    }

    /// The block that holds a value, and the value's place in it.
    fn locate(&self, bytes: &[u8], index: u64) -> Option<(usize, usize)> {
        let [entries, lengths] =
            [0, 1].map(|at| bytes.get(self.starts[at]..self.starts[at] + self.sizes[at]));
        let entry = usize::try_from(index / self.span).ok()?.checked_mul(INDEX_ENTRY_BYTES)?;
        let mut block = u32::from_le_bytes(array(entries?, entry)?) as usize;
        // An entry gives the value in the middle of its span.
        let mut offset =
            u16_at(entries?, entry + 4)? as i64 + (index % self.span) as i64 - self.span as i64 / 2;
        let length = |block: usize| Some(u16_at(lengths?, block.checked_mul(2)?)? as i64 + 1);
        while offset < 0 {
            block = block.checked_sub(1)?;
            offset += length(block)?;
        }
        while offset >= length(block)? {
            offset -= length(block)?;
            block += 1;
        }
        Some((block, offset as usize))
    }
}

/// Longer codes are smaller numbers, and stand for the earlier symbols.
fn read_codes(file: &mut Cursor, shortest: usize, longest: usize) -> Option<Vec<(u64, usize)>> {
    if shortest == 0 || longest > MAX_CODE_BITS {
        return None;
    }
    let mut codes =
        (shortest..=longest).map(|_| Some((0, file.u16()?))).collect::<Option<Vec<_>>>()?;
    for at in (1..codes.len()).rev() {
        let (least, first) = codes[at];
        codes[at - 1].0 = (least + codes[at - 1].1.checked_sub(first)? as u64) / 2;
    }
    codes.iter_mut().zip(shortest..).for_each(|((least, _), bits)| *least <<= 64 - bits);
    Some(codes)
}
