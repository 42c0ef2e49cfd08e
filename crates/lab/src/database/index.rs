//! The table `moves`: each game's visits to positions, sorted, added up and merged into it.

use std::io;
use std::ops::Range;
use std::sync::mpsc;

use plyworks::{AnyGame, BadInput, Outcome, Transcript};
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, Statement};

use super::Trouble;
use super::sorter::Sorter;

/// One statement for many rows halves SQLite's time.
const ROWS_A_STATEMENT: usize = 64;
const ROWS_A_BATCH: usize = 64 * ROWS_A_STATEMENT;
const COLUMNS: usize = 10;
const WON: u8 = 0;
const DRAWN: u8 = 1;
const LOST: u8 = 2;
const UNFINISHED: u8 = 3;

/// The positions of one game, checked and encoded.
#[derive(Default)]
pub(super) struct Visits {
    keys: Vec<u8>,
    /// For each ply: where its key is, and how the game ended for the side to move.
    plies: Vec<(Range<usize>, u8)>,
}

impl Visits {
    pub(super) fn of(game: &dyn AnyGame, transcript: &Transcript) -> Result<Self, BadInput> {
        let plies = transcript.steps.len() + 1;
        let mut visits =
            Self { keys: Vec::with_capacity(32 * plies), plies: Vec::with_capacity(plies) };
        game.walk(transcript, &mut |key, side, _| {
            let ending = match transcript.result {
                Some(Outcome::Win(winner)) if winner == side => WON,
                Some(Outcome::Win(_)) => LOST,
                Some(Outcome::Draw) => DRAWN,
                None => UNFINISHED,
            };
            let start = visits.keys.len();
            visits.keys.extend_from_slice(key);
            visits.plies.push((start..visits.keys.len(), ending));
        })?;
        Ok(visits)
    }

    /// An entry's key is the kind and the position; its value the game, the plies left, the ending and the move.
    pub(super) fn sort_into(
        &self,
        sorter: &mut Sorter,
        kind: i64,
        id: i64,
        transcript: &Transcript,
    ) -> io::Result<()> {
        let (mut key, mut value) =
            ((kind as u16).to_be_bytes().to_vec(), (id as u32).to_le_bytes().to_vec());
        for (ply, (place, ending)) in self.plies.iter().enumerate() {
            let played = transcript.steps.get(ply).filter(|step| step.leap.is_none());
            key.truncate(2);
            key.extend_from_slice(&self.keys[place.clone()]);
            value.truncate(4);
            value.extend(((transcript.steps.len() - ply) as u32).to_le_bytes());
            value.push(*ending);
            value.extend_from_slice(played.map_or("", |step| step.mv.trim()).as_bytes());
            sorter.add(&key, &value)?;
        }
        Ok(())
    }
}

/// A row of `moves`, whose key and move are in its batch's bytes.
struct Tally {
    key: Range<usize>,
    mv: Range<usize>,
    endings: [u32; 4],
    revisits: u32,
    quickest_win: Option<u32>,
    slowest_loss: Option<u32>,
    last_game: Option<u32>,
}

#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    rows: Vec<Tally>,
    /// The first row of the latest position, and the last game to visit that.
    position: usize,
    last_game: Option<u32>,
}

impl Batch {
    fn is_at(&self, key: &[u8]) -> bool {
        self.rows.last().is_some_and(|row| self.bytes[row.key.clone()] == *key)
    }

    fn keep(&mut self, bytes: &[u8]) -> Range<usize> {
        self.bytes.extend_from_slice(bytes);
        self.bytes.len() - bytes.len()..self.bytes.len()
    }

    fn add(&mut self, key: &[u8], value: &[u8]) {
        let number = |at: usize| {
            u32::from_le_bytes([value[at], value[at + 1], value[at + 2], value[at + 3]])
        };
        let (game, plies, ending, mv) = (Some(number(0)), number(4), value[8], &value[9..]);
        if !self.is_at(key) {
            (self.position, self.last_game) = (self.rows.len(), None);
        }
        let same_move = |place: &usize| self.bytes[self.rows[*place].mv.clone()] == *mv;
        let place = (self.position..self.rows.len()).find(same_move).unwrap_or_else(|| {
            let (key, mv) = (self.keep(key), self.keep(mv));
            self.rows.push(Tally {
                key,
                mv,
                endings: [0; 4],
                revisits: 0,
                quickest_win: None,
                slowest_loss: None,
                last_game: None,
            });
            self.rows.len() - 1
        });
        let row = &mut self.rows[place];
        // A game that repeats a position counts once for each move that it plays there.
        if std::mem::replace(&mut row.last_game, game) != game {
            row.endings[usize::from(ending)] += 1;
            row.revisits += u32::from(self.last_game == game);
        }
        self.last_game = game;
        match ending {
            WON => {
                row.quickest_win = Some(row.quickest_win.map_or(plies, |least| least.min(plies)))
            }
            LOST => row.slowest_loss = row.slowest_loss.max(Some(plies)),
            _ => {}
        }
    }

    fn bind(&self, rows: &[Tally], statement: &mut Statement) -> rusqlite::Result<()> {
        for (place, row) in rows.iter().enumerate() {
            let key = &self.bytes[row.key.clone()];
            let count = |count: u32| ValueRef::Integer(count.into());
            let plies = |plies: Option<u32>| plies.map_or(ValueRef::Null, count);
            let values: [_; COLUMNS] = [
                count(u16::from_be_bytes([key[0], key[1]]).into()),
                ValueRef::Blob(&key[2..]),
                ValueRef::Text(&self.bytes[row.mv.clone()]),
                count(row.endings[0]),
                count(row.endings[1]),
                count(row.endings[2]),
                count(row.endings[3]),
                count(row.revisits),
                plies(row.quickest_win),
                plies(row.slowest_loss),
            ];
            for (column, value) in values.into_iter().enumerate() {
                statement.raw_bind_parameter(
                    place * COLUMNS + column + 1,
                    ToSqlOutput::Borrowed(value),
                )?;
            }
        }
        statement.raw_execute().map(drop)
    }
}

fn upsert(rows: usize) -> String {
    format!(
        "INSERT OR FAIL INTO moves VALUES {} ON CONFLICT DO UPDATE SET
         wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses,
         unfinished = unfinished + excluded.unfinished, revisits = revisits + excluded.revisits,
         quickest_win = coalesce(min(quickest_win, excluded.quickest_win), quickest_win, excluded.quickest_win),
         slowest_loss = coalesce(max(slowest_loss, excluded.slowest_loss), slowest_loss, excluded.slowest_loss)",
        vec!["(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"; rows].join(", ")
    )
}

/// Adds the sorter's visits to `moves`, telling `progress` of each batch's number of rows.
pub(super) fn merge(
    connection: &Connection,
    sorter: &mut Sorter,
    progress: &mut dyn FnMut(u64),
) -> Result<(), Trouble> {
    let mut many = connection.prepare_cached(&upsert(ROWS_A_STATEMENT))?;
    let mut one = connection.prepare_cached(&upsert(1))?;
    std::thread::scope(|scope| {
        let (sender, batches) = mpsc::sync_channel(8);
        let adding_up = scope.spawn(move || {
            let mut batch = Batch::default();
            let send =
                |batch| sender.send(batch).map_err(|_| io::Error::other("the merge has failed"));
            sorter.drain(|key, value| {
                if batch.rows.len() >= ROWS_A_BATCH && !batch.is_at(key) {
                    send(std::mem::take(&mut batch))?;
                }
                batch.add(key, value);
                Ok(())
            })?;
            send(batch)
        });
        for batch in batches {
            let (whole, rest) = batch.rows.as_chunks::<ROWS_A_STATEMENT>();
            whole.iter().try_for_each(|rows| batch.bind(rows, &mut many))?;
            rest.chunks(1).try_for_each(|row| batch.bind(row, &mut one))?;
            progress(batch.rows.len() as u64);
        }
        Ok(adding_up.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })
}
