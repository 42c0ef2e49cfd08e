//! The table `moves`: finding a position's tallies in its blocks, and merging new ones into them.

use std::io;
use std::sync::mpsc;

use rusqlite::{Connection, OptionalExtension, params};

use super::Trouble;
use super::block::{Block, Cursor, Tally};
use super::sorter::Sorter;

/// A block ends after the position that takes it to this size. A last one of under half of that
/// joins the one before, so that adding a game at a time leaves no crumbs.
const BLOCK_BYTES: usize = 1000;
/// What is handed from the thread that sorts to the one that writes.
const BATCH_BYTES: usize = 256 << 10;

/// Is told how many more moves have been indexed. Its error ends the work.
pub(super) type Progress<'a> = &'a mut dyn FnMut(u64) -> Result<(), Trouble>;

/// The block in which a key is or belongs, unless it comes after them all.
fn block_of(connection: &Connection, key: &[u8]) -> rusqlite::Result<Option<(Vec<u8>, Cursor)>> {
    let query = "SELECT last_key, block FROM moves WHERE last_key >= ? ORDER BY last_key LIMIT 1";
    let mut blocks = connection.prepare_cached(query)?;
    blocks.query_row([key], |row| Ok((row.get(0)?, Cursor::new(row.get(1)?)))).optional()
}

pub(super) fn look_up(connection: &Connection, key: &[u8]) -> Result<Vec<Tally>, Trouble> {
    let (mut cursor, mut found) = (block_of(connection, key)?.unwrap_or_default().1, Vec::new());
    while cursor.advance()? && *cursor.tally.key <= *key {
        found.extend((cursor.tally.key == key).then(|| cursor.tally.clone()));
    }
    Ok(found)
}

pub(super) fn count_positions(connection: &Connection) -> Result<u64, Trouble> {
    let (mut blocks, mut count) = (connection.prepare("SELECT block FROM moves")?, 0);
    for block in blocks.query_map([], |row| row.get(0))? {
        let (mut cursor, mut last_key) = (Cursor::new(block?), Vec::new());
        while cursor.advance()? {
            count += u64::from(cursor.tally.key != last_key);
            last_key.clone_from(&cursor.tally.key);
        }
    }
    Ok(count)
}

/// Takes out the tallies whose keys begin so.
pub(super) fn forget(connection: &Connection, prefix: &[u8]) -> Result<(), Trouble> {
    while let Some((last_key, _)) = block_of(connection, prefix)? {
        let mut rewrite = Rewrite::begin(connection, prefix)?;
        while let Some(old) = rewrite.old.take() {
            if !old.tally.key.starts_with(prefix) {
                rewrite.push(&old.tally)?;
            }
            rewrite.go_on_in(old)?;
        }
        rewrite.finish()?;
        if !last_key.starts_with(prefix) {
            break;
        }
    }
    Ok(())
}

/// Adds the sorter's tallies to the table, telling `progress` of each batch's number.
pub(super) fn merge(
    connection: &Connection,
    sorter: &mut Sorter,
    progress: Progress,
) -> Result<(), Trouble> {
    std::thread::scope(|scope| {
        let (sender, batches) = mpsc::sync_channel(8);
        let sorting = scope.spawn(move || {
            let mut batch = Block::default();
            let send = |batch: Block| {
                sender.send(batch.bytes).map_err(|_| io::Error::other("the merge has failed"))
            };
            sorter.drain(|tally| {
                batch.push(tally);
                let is_full = batch.bytes.len() >= BATCH_BYTES;
                if is_full { send(std::mem::take(&mut batch)) } else { Ok(()) }
            })?;
            send(batch)
        });
        let mut rewrite = None::<Rewrite>;
        for mut batch in batches.into_iter().map(Cursor::new) {
            let mut count = 0;
            while batch.advance()? {
                let key = &batch.tally.key;
                rewrite.take_if(|rewrite| !rewrite.covers(key)).map_or(Ok(()), Rewrite::finish)?;
                match &mut rewrite {
                    Some(rewrite) => rewrite,
                    None => rewrite.insert(Rewrite::begin(connection, key)?),
                }
                .add(&batch.tally)?;
                count += 1;
            }
            progress(count)?;
        }
        rewrite.map_or(Ok(()), Rewrite::finish)?;
        Ok(sorting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })
}

/// One stored block, or the room after the last, as it becomes new blocks.
struct Rewrite<'a> {
    connection: &'a Connection,
    /// The old block's last key.
    end: Option<Vec<u8>>,
    /// Its next tally, while it has one.
    old: Option<Cursor>,
    full: Block,
    filling: Block,
}

impl<'a> Rewrite<'a> {
    fn begin(connection: &'a Connection, key: &[u8]) -> Result<Self, Trouble> {
        let (end, old) = block_of(connection, key)?.unzip();
        connection.prepare_cached("DELETE FROM moves WHERE last_key = ?")?.execute([&end])?;
        let mut rewrite =
            Self { connection, end, old: None, full: Block::default(), filling: Block::default() };
        old.map_or(Ok(()), |old| rewrite.go_on_in(old))?;
        Ok(rewrite)
    }

    fn covers(&self, key: &[u8]) -> bool {
        self.end.as_deref().is_none_or(|end| key <= end)
    }

    fn go_on_in(&mut self, mut old: Cursor) -> io::Result<()> {
        self.old = old.advance()?.then_some(old);
        Ok(())
    }

    fn add(&mut self, new: &Tally) -> Result<(), Trouble> {
        while let Some(mut old) = self.old.take_if(|old| old.tally.name() <= new.name()) {
            let is_same = old.tally.name() == new.name();
            old.tally.add(if is_same { new.numbers } else { [0; _] });
            self.push(&old.tally)?;
            self.go_on_in(old)?;
            if is_same {
                return Ok(());
            }
        }
        self.push(new)
    }

    fn push(&mut self, tally: &Tally) -> Result<(), Trouble> {
        if self.filling.bytes.len() >= BLOCK_BYTES && self.filling.last_key != tally.key {
            self.store(&self.full)?;
            self.full = std::mem::take(&mut self.filling);
        }
        self.filling.push(tally);
        Ok(())
    }

    fn finish(mut self) -> Result<(), Trouble> {
        while let Some(old) = self.old.take() {
            self.push(&old.tally)?;
            self.go_on_in(old)?;
        }
        if self.filling.bytes.len() < BLOCK_BYTES / 2 {
            self.filling.bytes.splice(..0, self.full.bytes.drain(..));
        }
        self.store(&self.full)?;
        self.store(&self.filling)
    }

    fn store(&self, Block { bytes, last_key }: &Block) -> Result<(), Trouble> {
        if !bytes.is_empty() {
            let insert = "INSERT INTO moves (last_key, block) VALUES (?, ?)";
            self.connection.prepare_cached(insert)?.execute(params![last_key, bytes])?;
        }
        Ok(())
    }
}
