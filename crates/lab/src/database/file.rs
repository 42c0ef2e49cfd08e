//! Making and opening the file. One that is not ours is never written to.

use std::path::Path;
use std::time::Duration;

use plyworks::BadInput;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::Trouble;
use crate::files::check_writable;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"PlyW");
const VERSION: i32 = 1;
/// A writer waits this long for another, which may be indexing a large import.
const PATIENCE: Duration = Duration::from_secs(3600);

/// Makes an empty database, unless the file holds something. It appears whole or not at all.
pub(super) fn create(path: &Path) -> Result<(), Trouble> {
    check_writable(path)?;
    let length = path.metadata().ok().map(|metadata| (metadata.is_file(), metadata.len()));
    if length.is_some_and(|length| length != (true, 0)) {
        return Ok(());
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
    // Unlike renaming, linking does not replace a database that another program has just made.
    if std::fs::hard_link(&draft, path).is_err() && !path.metadata().is_ok_and(|now| now.len() > 0)
    {
        std::fs::rename(&draft, path)?;
    }
    Ok(())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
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
    // A connection that may write would finish the journal that a stranger's file has beside it.
    let beside = |suffix| Path::new(&format!("{}-{suffix}", path.display())).exists();
    let access = match beside("wal") || beside("journal") {
        true => OpenFlags::SQLITE_OPEN_READ_ONLY,
        false => OpenFlags::SQLITE_OPEN_READ_WRITE,
    };
    let connect = |access| {
        let connection =
            Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.busy_timeout(PATIENCE).map(|()| connection)
    };
    let identity = connect(access).and_then(|connection| {
        let read = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        Ok((read("application_id")?, read("user_version")?))
    });
    match identity {
        Ok((APPLICATION_ID, VERSION)) => Ok(connect(OpenFlags::SQLITE_OPEN_READ_WRITE)?),
        Ok((APPLICATION_ID, version)) => Err(refuse(&format!(
            "it is a database of version {version}, and this Plyworks reads version {VERSION}"
        ))),
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        _ => Err(foreign()),
    }
}
