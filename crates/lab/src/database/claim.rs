//! Keeping a second run of a match out of a database. Under a clock it would play other moves, so
//! its games would not be known as duplicates.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use plyworks::BadInput;

use crate::Error;
use crate::files::log_of;

/// A lock on an empty file beside the database. The system lifts it if the program is killed.
pub(crate) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    /// Claims the games that `name` stands for, unless another run has.
    pub(crate) fn new(database: &Path, name: &str) -> Result<Self, Error> {
        let path = log_of(database, &format!("match-{name}"));
        let file = File::create(&path).map_err(Error::writing(&path))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let cause = "this match is already being played into it; for other games, give another `--seed` or `--shard`";
            return Err(BadInput::new(format!("cannot use {}: {cause}", database.display())).into());
        }
        Ok(Self { path, _lock: file })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.path);
    }
}
