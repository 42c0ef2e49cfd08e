//! Reading text files as people save them, and replacing files atomically.
//!
//! This is shared with the command line, and is not part of the public API.

mod lists;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use atomic_write_file::AtomicWriteFile;
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use plyworks::{BadInput, Loader};

pub use self::lists::*;
use crate::Error;

/// The lines of a file in UTF-8, UTF-16 or Latin-1, with any line ending, each with its number.
pub struct Lines {
    reader: Box<dyn BufRead + Send>,
    max_bytes: usize,
    number: usize,
    after_carriage_return: bool,
    broken: bool,
}

impl Lines {
    /// Opens a file, or standard input for `-`, which gzip or zstd may have packed.
    /// A line of over `max_bytes` is given as an error.
    pub fn open(path: &Path, max_bytes: usize) -> Result<Self, BadInput> {
        Self::open_counting(path, max_bytes, Arc::default())
    }

    /// The same, adding the bytes that are read to `count`.
    pub(crate) fn open_counting(
        path: &Path,
        max_bytes: usize,
        count: Arc<AtomicU64>,
    ) -> Result<Self, BadInput> {
        let source: Box<dyn Read + Send> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(open(path)?) };
        let mut source = BufReader::new(Counting { source, count });
        let failed = |error| unreadable(path, error);
        Ok(match source.fill_buf().map_err(failed)? {
            [0x1f, 0x8b, ..] => Self::new(flate2::bufread::MultiGzDecoder::new(source), max_bytes),
            // The second is a frame to skip, with which the parallel zstd begins.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Self::new(zstd::Decoder::with_buffer(source).map_err(failed)?, max_bytes)
            }
            _ => Self::new(source, max_bytes),
        })
    }

    pub(crate) fn new(source: impl Read + Send + 'static, max_bytes: usize) -> Self {
        let mut source = BufReader::new(source);
        let unmarked = match source.fill_buf() {
            Ok([1..=0x7f, 0, ..]) => Some(UTF_16LE),
            Ok([0, 1..=0x7f, ..]) => Some(UTF_16BE),
            _ => None,
        };
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(unmarked)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Self {
            reader: Box::new(BufReader::new(decoded)),
            max_bytes,
            number: 0,
            after_carriage_return: false,
            broken: false,
        }
    }

    /// The next line, cut one byte past the limit.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            let Some(&first) = buffer.first() else {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let length =
                buffer.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            line.extend_from_slice(&buffer[..length.min(self.max_bytes + 1 - line.len())]);
            self.reader.consume(length + usize::from(ending.is_some()));
            if let Some(ending) = ending {
                self.after_carriage_return = ending == b'\r';
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = (usize, Result<String, BadInput>);

    fn next(&mut self) -> Option<Self::Item> {
        let read = if self.broken { None } else { self.read().transpose() }?;
        self.number += 1;
        self.broken = read.is_err();
        let line = match read {
            Err(error) => Err(BadInput::new(format!("cannot read it: {error}"))),
            Ok(bytes) if bytes.len() > self.max_bytes => {
                Err(BadInput::new(format!("it is longer than {} bytes", self.max_bytes)))
            }
            // Files that were joined have byte-order marks in the middle, and old ones end in Ctrl-Z.
            Ok(bytes) => Ok(decode(bytes).trim_matches(['\u{feff}', '\u{1a}']).into()),
        };
        Some((self.number, line))
    }
}

struct Counting<R> {
    source: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&length| _ = self.count.fetch_add(length as u64, Relaxed))
    }
}

/// A line that is not UTF-8 is taken for Windows's Latin-1.
fn decode(mut bytes: Vec<u8>) -> String {
    // UTF-16 that has no mark, or was added to a file of UTF-8, has a zero beside each plain letter.
    if bytes.contains(&0) {
        let unmarked =
            bytes.strip_prefix(b"\xff\xfe").or(bytes.strip_prefix(b"\xfe\xff")).unwrap_or(&bytes);
        bytes = unmarked.iter().copied().filter(|&byte| byte != 0).collect();
    }
    String::from_utf8(bytes)
        .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned())
}

/// Gets the files that players' options name from the disk.
pub(crate) struct Disk;

impl Loader for Disk {
    fn bytes(&self, name: &str, max_bytes: usize) -> Result<Vec<u8>, BadInput> {
        let (path, file) = (Path::new(name), open(Path::new(name))?);
        if file.metadata().is_ok_and(|metadata| metadata.len() > max_bytes as u64) {
            return Err(too_large(path, max_bytes));
        }
        read_at_most(file, path, max_bytes)
    }

    fn text(&self, name: &str, max_bytes: usize) -> Result<String, BadInput> {
        decoded(self.bytes(name, max_bytes)?)
    }
}

fn decoded(bytes: Vec<u8>) -> Result<String, BadInput> {
    let longest = 3 * bytes.len();
    Lines::new(io::Cursor::new(bytes), longest).map(|(_, line)| Ok(line? + "\n")).collect()
}

/// A text file, or standard input for `-`, in whatever encoding it was saved.
pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, BadInput> {
    if path == Path::new("-") {
        return decoded(read_at_most(io::stdin(), path, max_bytes)?);
    }
    Disk.text(&path.to_string_lossy(), max_bytes)
}

fn read_at_most(source: impl Read, path: &Path, max_bytes: usize) -> Result<Vec<u8>, BadInput> {
    let mut bytes = Vec::new();
    source
        .take(max_bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(path, error))?;
    if bytes.len() > max_bytes { Err(too_large(path, max_bytes)) } else { Ok(bytes) }
}

fn too_large(path: &Path, max_bytes: usize) -> BadInput {
    unreadable(path, format!("it is larger than {max_bytes} bytes"))
}

pub(crate) fn open(path: &Path) -> Result<File, BadInput> {
    if path.is_dir() {
        return Err(unreadable(path, "it is a folder"));
    }
    File::open(path).map_err(|error| unreadable(path, error))
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> BadInput {
    BadInput::new(format!("cannot read {}: {cause}", path.display()))
}

/// An error with its file and line in front.
pub fn at_line(path: &Path, line: usize, error: BadInput) -> BadInput {
    error.within(format!("{}, line {line}", path.display()))
}

/// Replaces a file, so that a reader finds either all of the old contents or all of the new.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), Error> {
    replace_with(path, |file| file.write_all(contents).map_err(Error::writing(path)))
}

/// The same, with contents that `write` gives bit by bit. If that fails, the old ones stay.
pub fn replace_with<E: From<Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let fill = |file: &mut dyn Write| {
        let mut file = io::BufWriter::new(file);
        write(&mut file)?;
        Ok::<_, E>(file.flush().map_err(Error::writing(path))?)
    };
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        // A device or a pipe must not be replaced.
        return fill(&mut File::create(path).map_err(Error::writing(path))?);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let mut file = AtomicWriteFile::open(target).map_err(Error::writing(path))?;
    fill(&mut file)?;
    Ok(file.commit().map_err(Error::writing(path))?)
}

/// Refuses to write one file for two purposes, or over one that is read.
pub fn check_distinct(written: &[&PathBuf], read: &[PathBuf]) -> Result<(), BadInput> {
    let identity = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    for (place, &path) in written.iter().enumerate() {
        if written[..place]
            .iter()
            .copied()
            .chain(read)
            .any(|other| identity(other) == identity(path))
        {
            return Err(BadInput::new(format!(
                "{} is named for two purposes; give each a file of its own",
                path.display()
            )));
        }
    }
    Ok(())
}

/// Refuses a path that cannot be written, before work is spent on its contents.
pub fn check_writable(path: &Path) -> Result<(), BadInput> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    match folder {
        _ if path.is_dir() => {
            Err(BadInput::new(format!("cannot write {}: it is a folder", path.display())))
        }
        Some(folder) if !folder.is_dir() => Err(BadInput::new(format!(
            "cannot write {}: there is no folder {}",
            path.display(),
            folder.display()
        ))),
        _ => Ok(()),
    }
}
