//! Sorting and adding up more visits than fit in memory: runs of them go to a file, and are merged.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::thread::JoinHandle;

use super::block::{Block, Cursor, REVISITS, Tally, kind_prefix};
use super::visits::Visit;

/// Visits are sorted and moved to the file when they take this much.
pub(super) const RUN_BYTES: usize = 12 << 20;
/// The merge holds this much of each run.
const BLOCK_BYTES: usize = 32 << 10;

/// A visit, whose key and then move are in the batch's bytes.
struct Entry {
    /// The start of the key, which spares most comparisons a cache miss.
    start: [u64; 2],
    bounds: [u32; 3],
    game: u32,
    plies_left: u32,
    ending: u8,
}

/// The visits in memory.
#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    entries: Vec<Entry>,
}

/// The visits in the file.
struct Runs {
    file: File,
    /// Where each run's blocks are.
    places: Vec<Vec<Range<u64>>>,
}

pub(super) struct Sorter {
    folder: PathBuf,
    run_bytes: usize,
    batch: Batch,
    /// Sorts the last batch into the file while the next one fills, and hands both back.
    spilling: Option<JoinHandle<io::Result<(Runs, Batch)>>>,
}

impl Sorter {
    pub(super) fn new(folder: PathBuf, run_bytes: usize) -> Self {
        Self { folder, run_bytes, batch: Batch::default(), spilling: None }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.folder.clone(), self.run_bytes);
    }

    pub(super) fn add_game<'a>(
        &mut self,
        kind: i64,
        visits: impl Iterator<Item = Visit<'a>>,
    ) -> io::Result<()> {
        self.batch.add_game(kind, visits);
        if self.batch.bytes.len() + size_of_val(&self.batch.entries[..]) < self.run_bytes {
            return Ok(());
        }
        let (mut runs, empty) = match self.spilled()? {
            Some(both) => both,
            None => (
                Runs { file: tempfile::tempfile_in(&self.folder)?, places: Vec::new() },
                Batch::default(),
            ),
        };
        let mut full = std::mem::replace(&mut self.batch, empty);
        self.spilling =
            Some(std::thread::spawn(move || runs.add(&mut full).map(|()| (runs, full))));
        Ok(())
    }

    fn spilled(&mut self) -> io::Result<Option<(Runs, Batch)>> {
        let join =
            |thread: JoinHandle<_>| thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        self.spilling.take().map(join).transpose()
    }

    /// Gives `take` each move's tally, in order, and forgets them all.
    pub(super) fn drain(&mut self, take: impl FnMut(&Tally) -> io::Result<()>) -> io::Result<()> {
        let Some((mut runs, _)) = self.spilled()? else { return self.batch.add_up(take) };
        runs.add(&mut self.batch)?;
        runs.merge(take)
    }
}

impl Batch {
    fn add_game<'a>(&mut self, kind: i64, visits: impl Iterator<Item = Visit<'a>>) {
        let game = self.entries.len() as u32;
        for Visit { position, mv, ending, plies_left } in visits {
            let key_at = self.bytes.len();
            self.bytes.extend(kind_prefix(kind));
            self.bytes.extend_from_slice(position);
            let (mut start, move_at) = ([0; 16], self.bytes.len());
            let shown = start.len().min(move_at - key_at);
            start[..shown].copy_from_slice(&self.bytes[key_at..][..shown]);
            self.bytes.extend_from_slice(mv);
            let start = u128::from_be_bytes(start);
            self.entries.push(Entry {
                start: [(start >> 64) as u64, start as u64],
                bounds: [key_at, move_at, self.bytes.len()].map(|at| at as u32),
                game,
                plies_left,
                ending: ending as u8,
            });
        }
    }

    /// Gives `take` the tallies of the visits in memory, in order, and forgets those.
    fn add_up(&mut self, mut take: impl FnMut(&Tally) -> io::Result<()>) -> io::Result<()> {
        let part = |entry: &Entry, part: usize| {
            &self.bytes[entry.bounds[part] as usize..entry.bounds[part + 1] as usize]
        };
        let (key, mv) = (|entry: &Entry| part(entry, 0), |entry: &Entry| part(entry, 1));
        self.entries.sort_unstable_by(|a, b| {
            let by_the_rest = || (key(a), a.game, mv(a)).cmp(&(key(b), b.game, mv(b)));
            a.start.cmp(&b.start).then_with(by_the_rest)
        });
        let (mut tally, mut counted) = (Tally::default(), Vec::new());
        for visits in self.entries.chunk_by(|a, b| a.start == b.start && key(a) == key(b)) {
            counted.clear();
            for (place, entry) in visits.iter().enumerate() {
                // A game that repeats a position counts once for each move that it plays there.
                let earlier = visits[..place].last().filter(|earlier| earlier.game == entry.game);
                let is_new = earlier.is_none_or(|earlier| mv(earlier) != mv(entry));
                counted.push((mv(entry), entry.numbers(is_new, earlier.is_some())));
            }
            counted.sort_unstable_by_key(|&(mv, _)| mv);
            for same_move in counted.chunk_by(|a, b| a.0 == b.0) {
                tally.set(key(&visits[0]), same_move[0].0, same_move[0].1);
                same_move[1..].iter().for_each(|&(_, numbers)| tally.add(numbers));
                take(&tally)?;
            }
        }
        self.entries.clear();
        self.bytes.clear();
        Ok(())
    }
}

impl Runs {
    fn add(&mut self, batch: &mut Batch) -> io::Result<()> {
        let file = &mut self.file;
        let (mut block, mut run, mut end) = (Block::default(), Vec::new(), file.stream_position()?);
        let mut write = |Block { bytes, .. }| {
            run.push(end..end + bytes.len() as u64);
            end += bytes.len() as u64;
            file.write_all(&bytes)
        };
        batch.add_up(|tally| {
            block.push(tally);
            let is_full = block.bytes.len() >= BLOCK_BYTES;
            if is_full { write(std::mem::take(&mut block)) } else { Ok(()) }
        })?;
        write(block)?;
        self.places.push(run);
        Ok(())
    }

    fn merge(self, mut take: impl FnMut(&Tally) -> io::Result<()>) -> io::Result<()> {
        let Self { mut file, places } = self;
        let mut heads = BinaryHeap::new();
        for run in places {
            let mut head = Box::new(Head { cursor: Cursor::default(), blocks: run.into_iter() });
            heads.extend(head.advance(&mut file)?.then_some(head));
        }
        let mut sum = Tally::default();
        while let Some(Tally { key, mv, .. }) = heads.peek().map(|head| &head.cursor.tally) {
            sum.set(key, mv, [0; _]);
            while let Some(mut head) =
                heads.peek_mut().filter(|head| head.cursor.tally.name() == sum.name())
            {
                sum.add(head.cursor.tally.numbers);
                if !head.advance(&mut file)? {
                    PeekMut::pop(head);
                }
            }
            take(&sum)?;
        }
        Ok(())
    }
}

impl Entry {
    fn numbers(&self, is_counted: bool, is_revisit: bool) -> [u32; 7] {
        let mut numbers = Tally::of_visit(self.ending.into(), self.plies_left, is_counted);
        numbers[REVISITS] = (is_counted && is_revisit).into();
        numbers
    }
}

/// A run at its next tally. The least is the greatest, so that it tops a heap.
struct Head {
    cursor: Cursor,
    blocks: std::vec::IntoIter<Range<u64>>,
}

impl Head {
    fn advance(&mut self, file: &mut File) -> io::Result<bool> {
        while !self.cursor.advance()? {
            let Some(place) = self.blocks.next() else { return Ok(false) };
            let mut bytes = vec![0; (place.end - place.start) as usize];
            file.seek(SeekFrom::Start(place.start))?;
            file.read_exact(&mut bytes)?;
            self.cursor = Cursor::new(bytes);
        }
        Ok(true)
    }
}

impl Ord for Head {
    fn cmp(&self, other: &Self) -> Ordering {
        other.cursor.tally.name().cmp(&self.cursor.tally.name())
    }
}

impl PartialOrd for Head {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Head {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Head {}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use plyworks::Rng;

    use super::*;
    use crate::database::block::WON;

    #[test]
    fn any_size_of_run_gives_the_tallies_of_a_plain_count() {
        let mut rng = Rng::new(1);
        let mut visit = || {
            let position =
                (0..rng.below(20)).map(|place| u8::from(place > 14 && rng.below(2) == 0));
            (position.collect::<Vec<_>>(), vec![rng.below(3) as u8])
        };
        let games: Vec<Vec<_>> = (0..300).map(|_| (0..10).map(|_| visit()).collect()).collect();
        let mut expected = BTreeMap::new();
        for visit in games.iter().flat_map(|game| game.iter().collect::<BTreeSet<_>>()) {
            *expected.entry(visit.clone()).or_insert(0) += 1;
        }
        for run_bytes in [500, 20_000, RUN_BYTES] {
            let (mut sorter, mut found) =
                (Sorter::new(std::env::temp_dir(), run_bytes), Vec::new());
            for game in &games {
                let won = |position, mv| Visit { position, mv, ending: WON, plies_left: 0 };
                sorter.add_game(1, game.iter().map(|(position, mv)| won(position, mv))).unwrap();
            }
            let keep = |tally: &Tally| {
                found.push(((tally.key[2..].to_vec(), tally.mv.clone()), tally.numbers[WON]));
                Ok(())
            };
            sorter.drain(keep).unwrap();
            assert!(found.into_iter().eq(expected.clone()));
        }
    }
}
