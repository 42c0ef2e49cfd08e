//! Telling whether a write-ahead log belongs to the file beside it. SQLite does not ask, so after a
//! kill it would replay the log into any database that is copied over the file.
//!
//! Each transaction gives the database a random stamp, and stores the previous one beside it. The
//! database's own log therefore names the stamp in the file, however much of it has been merged.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use memchr::memmem;
use rusqlite::{Connection, ErrorCode};

use super::file;
use crate::files::log_of;

/// Each stamp begins so, by which it is found in the log's pages.
const PREFIX: &str = "plyworks-stamp-";

/// The layout of the log is described at <https://sqlite.org/fileformat.html#the_write_ahead_log>.
type Header = [u8; 32];
const FRAME_HEADER_BYTES: usize = 24;

/// The stamp of a file that has never been given one. It is as long as any other, so that it is
/// overwritten in place and leaves no trace.
fn blank() -> String {
    format!("{PREFIX}{:032}", 0)
}

/// Gives a database its first stamp, unless it has one.
pub(super) fn introduce(connection: &Connection) -> rusqlite::Result<()> {
    if !connection.table_exists(None, "stamp")? {
        connection.execute_batch(&format!(
            "BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS stamp AS SELECT '{0}' AS latest, '{0}' AS previous",
            blank()
        ))?;
        renew(connection)?;
        // Until the file has it, the log would fit any file without a stamp.
        connection.execute_batch("COMMIT; PRAGMA wal_checkpoint(PASSIVE)")?;
    }
    Ok(())
}

/// Stamps the transaction that is under way.
pub(super) fn renew(connection: &Connection) -> rusqlite::Result<()> {
    let update = "UPDATE stamp SET previous = latest, latest = ? || hex(randomblob(16))";
    connection.prepare_cached(update)?.execute([PREFIX]).map(drop)
}

/// Removes the log beside a file, if it is that of a database which the file has replaced.
pub(super) fn discard_foreign_log(path: &Path) -> io::Result<()> {
    let Some(found) = foreign_log(path) else { return Ok(()) };
    let log = log_of(path, "wal");
    // Programs take turns, so that none removes the new log of another.
    let _turn = File::open(&log).inspect(|log| _ = log.lock());
    // A writer that restarts its log while it is read makes it look foreign, but not twice alike.
    if foreign_log(path) == Some(found) {
        _ = std::fs::remove_file(log_of(path, "shm"));
        std::fs::remove_file(log)?;
    }
    Ok(())
}

/// The log's header and the file's stamp, if the log names stamps but not that one.
fn foreign_log(path: &Path) -> Option<(Header, String)> {
    let mut log = BufReader::new(File::open(log_of(path, "wal")).ok()?);
    let mut header = Header::default();
    log.read_exact(&mut header).ok()?;
    let stamp = in_file(path).ok()?;

    let page_bytes = u32::from_be_bytes(*header[8..].first_chunk()?).min(1 << 16);
    let (mut frame, mut is_stamped) = (vec![0; FRAME_HEADER_BYTES + page_bytes as usize], false);
    // Frames with other salts than the header's are left from before the log was restarted.
    while log.read_exact(&mut frame).is_ok() && frame[8..16] == header[16..24] {
        for at in memmem::find_iter(&frame, PREFIX) {
            if frame[at..].starts_with(stamp.as_bytes()) {
                return None;
            }
            is_stamped = true;
        }
    }
    is_stamped.then_some((header, stamp))
}

/// The stamp in the file itself, whatever its log says.
fn in_file(path: &Path) -> rusqlite::Result<String> {
    let connection = file::open_without_log(path)?;
    match connection.table_exists(None, "stamp") {
        Ok(true) => connection.query_row("SELECT latest FROM stamp", [], |row| row.get(0)),
        // A file that is half merged with its log seems damaged, and needs that log.
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => Err(error),
        _ => Ok(blank()),
    }
}
