//! What became of each move in each position, packed into blocks in the order of the keys.
//!
//! With a row for each position, SQLite takes twice as long as all the rest of an import.

use std::io;

use plyworks::Played;

/// The places of a tally's numbers. The first four count games by how they ended for the mover.
pub(super) const WON: usize = 0;
pub(super) const DRAWN: usize = 1;
pub(super) const LOST: usize = 2;
pub(super) const UNFINISHED: usize = 3;
/// The games that had already played another move there.
pub(super) const REVISITS: usize = 4;
/// One more than the plies to the end, or 0 for no such game.
pub(super) const QUICKEST_WIN: usize = 5;
pub(super) const SLOWEST_LOSS: usize = 6;

/// One move's games. Its key is its kind's id and its position.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tally {
    pub(super) key: Vec<u8>,
    pub(super) mv: Vec<u8>,
    pub(super) numbers: [u32; 7],
}

pub(super) fn kind_prefix(kind: i64) -> [u8; 2] {
    (kind as u16).to_be_bytes()
}

impl Tally {
    pub(super) fn name(&self) -> (&[u8], &[u8]) {
        (&self.key, &self.mv)
    }

    pub(super) fn set(&mut self, key: &[u8], mv: &[u8], numbers: [u32; 7]) {
        key.clone_into(&mut self.key);
        mv.clone_into(&mut self.mv);
        self.numbers = numbers;
    }

    /// The numbers of one visit. A game is counted only the first time that it plays a move there.
    #[inline]
    pub(super) fn of_visit(ending: usize, plies_left: u32, is_counted: bool) -> [u32; 7] {
        let mut numbers = [0; _];
        numbers[ending] = is_counted.into();
        match ending {
            WON => numbers[QUICKEST_WIN] = plies_left + 1,
            LOST => numbers[SLOWEST_LOSS] = plies_left + 1,
            _ => {}
        }
        numbers
    }

    pub(super) fn played(&self) -> Played {
        let mut played = Played::default();
        played.mv = String::from_utf8_lossy(&self.mv).into();
        [played.wins, played.draws, played.losses, played.unfinished, ..] =
            self.numbers.map(u64::from);
        [.., played.quickest_win, played.slowest_loss] =
            self.numbers.map(|plies| plies.checked_sub(1));
        played
    }

    pub(super) fn add(&mut self, others: [u32; 7]) {
        for (place, (number, other)) in self.numbers.iter_mut().zip(others).enumerate() {
            *number = match place {
                QUICKEST_WIN if *number > 0 && other > 0 => other.min(*number),
                QUICKEST_WIN | SLOWEST_LOSS => other.max(*number),
                _ => other.saturating_add(*number),
            };
        }
    }

    /// Becomes the next tally of a block, of which it was the last one read.
    fn read(&mut self, block: &mut &[u8]) -> Option<()> {
        self.key.truncate(read_number(block)? as usize);
        self.key.extend_from_slice(read_bytes(block)?);
        read_bytes(block)?.clone_into(&mut self.mv);
        let present = read_number(block)?;
        for (place, number) in self.numbers.iter_mut().enumerate() {
            *number = if present >> place & 1 == 1 { read_number(block)? } else { 0 };
        }
        Some(())
    }
}

/// A block as it is written. One after another, two blocks are a block too.
#[derive(Default)]
pub(super) struct Block {
    pub(super) bytes: Vec<u8>,
    pub(super) last_key: Vec<u8>,
}

impl Block {
    pub(super) fn push(&mut self, Tally { key, mv, numbers }: &Tally) {
        let shared = key.iter().zip(&self.last_key).take_while(|(new, old)| new == old).count();
        write_number(shared as u32, &mut self.bytes);
        for text in [&key[shared..], mv] {
            write_number(text.len() as u32, &mut self.bytes);
            self.bytes.extend_from_slice(text);
        }
        self.bytes
            .push(numbers.iter().rfold(0, |present, &number| present << 1 | u8::from(number > 0)));
        numbers
            .iter()
            .filter(|&&number| number > 0)
            .for_each(|&number| write_number(number, &mut self.bytes));
        key.clone_into(&mut self.last_key);
    }
}

/// A block as it is read.
#[derive(Default)]
pub(super) struct Cursor {
    pub(super) tally: Tally,
    bytes: Vec<u8>,
    read: usize,
}

impl Cursor {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }

    /// Goes to the next tally, and says whether there was one.
    pub(super) fn advance(&mut self) -> io::Result<bool> {
        let mut rest = &self.bytes[self.read..];
        if rest.is_empty() {
            return Ok(false);
        }
        let damaged =
            || io::Error::new(io::ErrorKind::InvalidData, "a block of moves is malformed");
        self.tally.read(&mut rest).ok_or_else(damaged)?;
        self.read = self.bytes.len() - rest.len();
        Ok(true)
    }
}

/// LEB128: seven bits a byte, the lowest first.
fn write_number(mut number: u32, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn read_number(bytes: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    for shift in (0..32).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

fn read_bytes<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = read_number(bytes)? as usize;
    bytes.split_off(..length)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored databases hold these bytes, so they never change.
    #[test]
    fn the_bytes_are_as_documented() {
        let tally =
            |key: &[u8], mv: &[u8], numbers| Tally { key: key.into(), mv: mv.into(), numbers };
        let tallies = [
            tally(b"abc", b"4", [300, 0, 0, 0, 0, 9, 0]),
            tally(b"abd", b"", [0, 1, 0, 0, 0, 0, 0]),
        ];
        let mut block = Block::default();
        tallies.iter().for_each(|tally| block.push(tally));
        assert_eq!(block.bytes, b"\0\x03abc\x014\x21\xac\x02\x09\x02\x01d\0\x02\x01");
        assert!(Cursor::new(block.bytes[..9].into()).advance().is_err());
        let mut cursor = Cursor::new(block.bytes);
        let read = std::iter::from_fn(|| cursor.advance().unwrap().then(|| cursor.tally.clone()));
        assert!(read.eq(tallies));
    }
}
