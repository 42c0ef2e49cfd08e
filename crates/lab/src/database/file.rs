//! Making and opening the file. One that is not ours is never written to.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use plyworks::BadInput;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};

use super::{Trouble, stamp};
use crate::files::{Kind, Outputs, folder_of, log_of};

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"PlyW");
pub(super) const VERSION: i32 = 2;
/// A writer waits this long for another, which may be indexing a large import.
const PATIENCE: Duration = Duration::from_secs(3600);

/// Makes an empty database, unless the file holds something. It appears whole or not at all.
pub(super) fn create(path: &Path) -> Result<(), Trouble> {
    Outputs::new(false).open(path, Kind::Database)?;
    let is_made = || path.metadata().is_ok_and(|file| file.len() > 0);
    if is_made() {
        return Ok(());
    }
    // Programs that make it at once take turns, so that none removes the logs of another.
    let empty = File::options().append(true).create(true).open(path)?;
    _ = empty.lock();
    if is_made() {
        return Ok(());
    }
    let path = &path.canonicalize()?;
    // Those of a deleted database would be replayed into this one.
    for log in ["wal", "shm", "journal"].map(|suffix| log_of(path, suffix)) {
        if log.exists() {
            std::fs::remove_file(log)?;
        }
    }
    let folder = tempfile::Builder::new().prefix(".plyworks").tempdir_in(folder_of(path))?;
    let draft = folder.path().join("draft");
    let connection = Connection::open(&draft)?;
    connection.execute_batch(&format!(
        "PRAGMA page_size = 8192; BEGIN; PRAGMA application_id = {APPLICATION_ID};
         PRAGMA user_version = {VERSION}; {} COMMIT; PRAGMA journal_mode = WAL;",
        include_str!("schema.sql")
    ))?;
    connection.close().map_err(|(_, error)| error)?;
    Ok(std::fs::rename(&draft, path)?)
}

pub(super) fn open(path: &Path) -> Result<Connection, Trouble> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Trouble::Input(BadInput::new(format!("cannot open {}: {cause}", path.display())))
    };
    let foreign = || refuse(&"it is not a database of Plyworks");
    // An absolute path is never taken for a URI or for `:memory:`.
    let path = &path.canonicalize().map_err(|error| refuse(&error))?;
    if !path.is_file() {
        return Err(foreign());
    }
    stamp::discard_foreign_log(path).map_err(|error| {
        refuse(&format!(
            "the -wal file beside it is another database's, and cannot be removed: {error}"
        ))
    })?;
    let has_log = ["wal", "journal"].into_iter().any(|suffix| log_of(path, suffix).exists());
    let mut connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    // Where SQLite cannot keep its logs and tidy them away, it must be told to do without.
    let is_sealed =
        connection.is_readonly(MAIN_DB)? || tempfile::tempfile_in(folder_of(path)).is_err();
    if is_sealed && !has_log {
        connection = open_without_log(path)?;
    }
    let identify = |connection: &Connection| {
        let read = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        Ok::<_, rusqlite::Error>((read("application_id")?, read("user_version")?))
    };
    // A connection that may write would finish the journal that a stranger's file has beside it.
    let identity = match has_log {
        true => identify(&connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?),
        false => identify(&connection),
    };
    match identity {
        Ok((APPLICATION_ID, 1..=VERSION)) => Ok(connection),
        Ok((APPLICATION_ID, version)) => Err(refuse(&format!(
            "it is a database of version {version}, and this Plyworks reads up to version {VERSION}"
        ))),
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        _ => Err(foreign()),
    }
}

/// Opens the file for reading, without locks and as if it had no log.
pub(super) fn open_without_log(path: &Path) -> rusqlite::Result<Connection> {
    let escape = |byte: &u8| format!("%{byte:02x}");
    let name: String = path.as_os_str().as_encoded_bytes().iter().map(escape).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    connect(format!("file:{name}?immutable=1").as_ref(), flags)
}

fn connect(name: &Path, access: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(name, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(PATIENCE).map(|()| connection)
}
