//! Bringing an older database up to date, before it is written to. Readers take it as it is.

use rusqlite::{Connection, params};

use super::entry::Entry;
use super::file::VERSION;
use super::{Trouble, rows, stamp};

/// Version 2 knows each game's match, and leaves comments out of a game's digest.
pub(super) fn migrate(connection: &Connection) -> Result<(), Trouble> {
    let version =
        || connection.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0));
    if version()? == VERSION {
        return Ok(());
    }
    connection.execute_batch("BEGIN IMMEDIATE")?;
    // Another writer may have done it while this one waited.
    if version()? != VERSION {
        connection.execute_batch(&format!(
            "ALTER TABLE games ADD COLUMN match_id TEXT;
             CREATE INDEX matches ON games (match_id) WHERE match_id IS NOT NULL;
             PRAGMA user_version = {VERSION};"
        ))?;
        stamp::renew(connection)?;
        identify_games(connection)?;
    }
    Ok(connection.execute_batch("COMMIT")?)
}

/// A game that version 1 stored twice stays so: its second copy keeps its old digest.
fn identify_games(connection: &Connection) -> Result<(), Trouble> {
    let mut update = connection.prepare(
        "UPDATE OR IGNORE games SET digest = ?1, match_id = ?2
         WHERE id = ?3 AND (digest != ?1 OR ?2 IS NOT NULL)",
    )?;
    let mut games = connection.prepare(&format!("{} ORDER BY id", rows::SELECT))?;
    for stored in games.query_and_then([], rows::read)? {
        let stored = stored?;
        let (id, entry) = (stored.line as i64, Entry::of(stored));
        let digest = entry.digest(&entry.moves());
        update.execute(params![digest, entry.fixture.map(|(id, _)| id), id])?;
    }
    Ok(())
}
