//! Files of game records: reading them, and adding to one so that a kill loses nothing.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use plyworks::{BadInput, Record};

use super::Standings;
use crate::Error;
use crate::files::{Lines, check_writable};

pub(super) const MAX_RECORD_BYTES: usize = 16 << 20;

/// Gives each record of a file to `take`, and says whether the file ends in one that was cut short.
pub(super) fn read(
    path: &Path,
    lines: Lines,
    mut take: impl FnMut(Record) -> Result<(), BadInput>,
) -> Result<bool, BadInput> {
    let mut lines = lines
        .filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()))
        .peekable();
    while let Some((number, line)) = lines.next() {
        if lines.peek().is_none() && line.as_deref().is_ok_and(is_cut_short) {
            return Ok(true);
        }
        let result = line.and_then(|line| Record::from_json(&line)).and_then(&mut take);
        result.map_err(|error| error.within(format!("{}, line {number}", path.display())))?;
    }
    Ok(false)
}

fn is_cut_short(line: &str) -> bool {
    let begun = line.starts_with(Record::PREFIX) || Record::PREFIX.starts_with(line);
    begun && serde_json::from_str::<serde_json::Value>(line).is_err_and(|error| error.is_eof())
}

/// The file of a match in progress. Each game is one write, so a kill can cut only the last line.
pub(super) struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens or makes the file, and adds its games to `standings`. One that holds anything else is
    /// refused and left as it is.
    pub(super) fn open(path: &Path, standings: &mut Standings) -> Result<Self, Error> {
        check_writable(path)?;
        let refuse =
            |cause: &str| BadInput::new(format!("cannot add games to {}: {cause}", path.display()));
        if path == Path::new("-") {
            return Err(refuse("the games need a file of their own").into());
        } else if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            // A pipe or a device has nothing to resume from.
            return Ok(Self {
                file: File::create(path).map_err(Error::writing(path))?,
                path: path.into(),
            });
        }
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(Error::writing(path))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refuse("another match is writing to it").into());
        }
        let mut mark = [0; 2];
        if file.read_exact(&mut mark).is_ok() && matches!(mark, [0xff, 0xfe] | [0xfe, 0xff]) {
            return Err(refuse("it is in UTF-16; save it as UTF-8").into());
        }
        let lines = file.rewind().and_then(|()| file.try_clone()).map_err(Error::writing(path))?;
        let cut_short =
            read(path, Lines::new(lines, MAX_RECORD_BYTES), |record| standings.add(&record))
                .map_err(|error| {
                    BadInput::new(format!(
                        "{error}. The file is untouched; name another for a new match"
                    ))
                })?;
        end_with_whole_line(&mut file, cut_short).map_err(Error::writing(path))?;
        Ok(Self { file, path: path.into() })
    }

    pub(super) fn append(&mut self, record: &Record) -> Result<(), Error> {
        self.file
            .write_all((record.to_json() + "\n").as_bytes())
            .map_err(Error::writing(&self.path))
    }
}

/// Drops a last line that was cut short, or ends a whole one that lacks its line ending.
fn end_with_whole_line(file: &mut File, cut_short: bool) -> io::Result<()> {
    let length = file.metadata()?.len();
    let start = file.seek(SeekFrom::Start(length.saturating_sub(if cut_short {
        MAX_RECORD_BYTES as u64
    } else {
        1
    })))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    if cut_short {
        let kept = tail
            .trim_ascii_end()
            .iter()
            .rposition(|byte| b"\r\n".contains(byte))
            .map_or(0, |end| end + 1);
        file.set_len(start + kept as u64)?;
        file.seek(SeekFrom::End(0)).map(drop)
    } else if tail.last().is_some_and(|&last| last != b'\n') {
        file.write_all(b"\n")
    } else {
        Ok(())
    }
}
