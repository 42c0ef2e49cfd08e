//! Sorting more entries than fit in memory. A B-tree takes keys in order many times faster.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::PathBuf;

/// Entries are sorted and moved to a file when they take this much.
pub(super) const RUN_BYTES: usize = 96 << 20;
const BUFFER_BYTES: usize = 128 << 10;

/// Pairs of a key and a value, which come back by key, and with equal keys as they were added.
pub(super) struct Sorter {
    folder: PathBuf,
    run_bytes: usize,
    /// For each entry: the lengths of its key and value, the key, and the value.
    bytes: Vec<u8>,
    /// For each entry, the start of its key, which spares most comparisons a cache miss, and its place.
    places: Vec<([u64; 2], usize)>,
    runs: Vec<File>,
}

impl Sorter {
    pub(super) fn new(folder: PathBuf, run_bytes: usize) -> Self {
        Self { folder, run_bytes, bytes: Vec::new(), places: Vec::new(), runs: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.places.clear();
        self.runs.clear();
    }

    pub(super) fn add(&mut self, key: &[u8], value: &[u8]) -> io::Result<()> {
        let (mut start, shown) = ([0; 16], key.len().min(16));
        start[..shown].copy_from_slice(&key[..shown]);
        let start = u128::from_be_bytes(start);
        self.places.push(([(start >> 64) as u64, start as u64], self.bytes.len()));
        self.bytes.extend(((key.len() as u64) << 32 | value.len() as u64).to_le_bytes());
        self.bytes.extend_from_slice(key);
        self.bytes.extend_from_slice(value);
        if self.bytes.len() >= self.run_bytes { self.spill() } else { Ok(()) }
    }

    fn sort(&mut self) {
        let key = |place| entry(&self.bytes, place).0;
        self.places.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| (key(a.1), a.1).cmp(&(key(b.1), b.1)))
        });
    }

    fn spill(&mut self) -> io::Result<()> {
        self.sort();
        let mut file = BufWriter::with_capacity(BUFFER_BYTES, tempfile::tempfile_in(&self.folder)?);
        for (_, place) in self.places.drain(..) {
            let (key, value) = entry(&self.bytes, place);
            file.write_all(&self.bytes[place..place + 8 + key.len() + value.len()])?;
        }
        self.bytes.clear();
        self.runs.push(file.into_inner()?);
        Ok(())
    }

    /// Gives `take` every entry in order, and forgets them.
    pub(super) fn drain(
        &mut self,
        mut take: impl FnMut(&[u8], &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.runs.is_empty() {
            self.sort();
            for (_, place) in self.places.drain(..) {
                let (key, value) = entry(&self.bytes, place);
                take(key, value)?;
            }
            self.bytes.clear();
            return Ok(());
        }
        self.spill()?;
        let (mut runs, mut heads) = (Vec::new(), BinaryHeap::new());
        for (run, mut file) in self.runs.drain(..).enumerate() {
            file.rewind()?;
            runs.push(BufReader::with_capacity(BUFFER_BYTES, file));
            let mut head = Head { run, ..Head::default() };
            if head.advance(&mut runs[run])? {
                heads.push(Reverse(head));
            }
        }
        while let Some(mut least) = heads.peek_mut() {
            let head = &mut least.0;
            take(&head.key, &head.value)?;
            if !head.advance(&mut runs[head.run])? {
                PeekMut::pop(least);
            }
        }
        Ok(())
    }
}

fn lengths(header: [u8; 8]) -> (usize, usize) {
    let both = u64::from_le_bytes(header);
    ((both >> 32) as usize, both as u32 as usize)
}

fn entry(bytes: &[u8], place: usize) -> (&[u8], &[u8]) {
    let (&header, rest) = bytes[place..].split_first_chunk().expect("an entry has a header");
    let (key, value) = lengths(header);
    rest[..key + value].split_at(key)
}

/// The next entry of a run.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Head {
    key: Vec<u8>,
    run: usize,
    value: Vec<u8>,
}

impl Head {
    fn advance(&mut self, run: &mut BufReader<File>) -> io::Result<bool> {
        if run.fill_buf()?.is_empty() {
            return Ok(false);
        }
        let mut header = [0; 8];
        run.read_exact(&mut header)?;
        let (key, value) = lengths(header);
        self.key.resize(key, 0);
        self.value.resize(value, 0);
        run.read_exact(&mut self.key)?;
        run.read_exact(&mut self.value).map(|()| true)
    }
}

#[cfg(test)]
mod tests {
    use plyworks::Rng;

    use super::*;

    #[test]
    fn any_size_of_run_gives_a_stable_sort() {
        let mut rng = Rng::new(1);
        let mut key =
            || (0..rng.below(20)).map(|place| u8::from(place > 14 && rng.below(2) == 0)).collect();
        let entries: Vec<(Vec<u8>, Vec<u8>)> =
            (0..2000_u32).map(|number| (key(), number.to_le_bytes().into())).collect();
        let mut expected = entries.clone();
        expected.sort_by_key(|(key, _)| key.clone());
        for run_bytes in [500, 20_000, RUN_BYTES] {
            let (mut sorter, mut sorted) =
                (Sorter::new(std::env::temp_dir(), run_bytes), Vec::new());
            entries.iter().for_each(|(key, value)| sorter.add(key, value).unwrap());
            let keep = |key: &[u8], value: &[u8]| {
                sorted.push((key.to_vec(), value.to_vec()));
                Ok(())
            };
            sorter.drain(keep).unwrap();
            assert_eq!(sorted, expected);
        }
    }
}
