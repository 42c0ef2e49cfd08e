//! Bringing an older database up to date, before it is written to. Readers take it as it is.

use rusqlite::{Connection, params};

use super::entry::Entry;
use super::file::VERSION;
use super::{Trouble, rows};

/// Version 2 knows each game's match, and leaves comments out of a game's digest.
pub(super) fn migrate(connection: &Connection) -> Result<(), Trouble> {
    let is_current = || {
        connection
            .pragma_query_value(None, "user_version", |row| Ok(row.get::<_, i32>(0)? == VERSION))
    };
    if is_current()? {
        return Ok(());
    }
    connection.execute_batch("BEGIN IMMEDIATE")?;
    // Another writer may have done it while this one waited.
    if !is_current()? {
        connection.execute_batch(&format!(
            "ALTER TABLE games ADD COLUMN match_id TEXT;
             CREATE INDEX matches ON games (match_id) WHERE match_id IS NOT NULL;
             PRAGMA user_version = {VERSION};"
        ))?;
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
    let mut games =
        connection.prepare(&format!("SELECT {} FROM games ORDER BY id", rows::COLUMNS))?;
    let mut games = games.query([])?;
    while let Some(row) = games.next()? {
        let entry = Entry::of(rows::read(row)?);
        let (digest, id) = (entry.digest(&entry.moves()), row.get::<_, i64>("id")?);
        update.execute(params![digest, entry.fixture.map(|(id, _)| id), id])?;
    }
    Ok(())
}
