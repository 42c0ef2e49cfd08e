//! Adding to the end of a file, one write at a time, so that a kill loses nothing that was added.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

use plyworks::archive::{Format, Packing};

use super::{Kind, Output, Part, packing};
use crate::{Error, Games};

/// An output that is being added to. If it made a file for games and adds none, it leaves none.
pub struct Appender {
    output: Output,
    packing: Option<Packing>,
    head: String,
    /// The length to cut a packed file to before it grows, if its last game was cut short.
    torn_at: Option<u64>,
    end: End,
}

impl std::fmt::Debug for Appender {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.output.fmt(f)
    }
}

enum End {
    Stream(Box<dyn Write + Send>),
    File(File, State),
}

#[derive(PartialEq)]
enum State {
    Made,
    Found,
    /// What it holds goes when the first text is added.
    Doomed,
    Growing,
}

impl Appender {
    pub(super) fn new(output: Output) -> Result<Self, Error> {
        let packing = Packing::of_name(&output.path).0;
        if packing == Some(Packing::Zip) {
            let cause = "a zip cannot be added to; end the name in .gz, .bz2, .xz or .zst";
            return Err(output.error(cause).into());
        }
        if output.is_stream() {
            let end = End::Stream(output.stream().map_err(Error::writing(&output.path))?);
            return Ok(Self { output, packing, head: String::new(), torn_at: None, end });
        }
        let state = if output.path.exists() { State::Found } else { State::Made };
        let (head, obstacle) = (output.head(), obstacle(&output, packing));
        let mut file = lock(&output)?;
        let torn_at = packing.map(|packing| packing::length_before_torn_end(&mut file, packing));
        let torn_at = torn_at.transpose().map_err(Error::writing(&output.path))?.flatten();
        let (head, end) = (String::from_utf8_lossy(&head).into(), End::File(file, state));
        let mut appender = Self { output, packing, head, torn_at, end };
        obstacle.into_iter().try_for_each(|cause| appender.start_afresh(cause))?;
        Ok(appender)
    }

    /// Whether the file held nothing when it was opened.
    pub fn is_empty(&self) -> bool {
        self.head.trim().is_empty()
    }

    /// How the file began when it was opened.
    pub(crate) fn head(&self) -> &str {
        &self.head
    }

    /// The games that the file holds, unless it is new or will be replaced.
    pub fn games(&self, format: Format) -> Result<Option<Games>, Error> {
        let End::File(file, State::Found) = &self.end else { return Ok(None) };
        // Where locks are enforced, only their holder can read the file.
        let from_start = file.try_clone().and_then(|mut file| file.rewind().map(|()| file));
        let file = from_start.map_err(Error::writing(&self.output.path))?;
        let whole = Box::new(BufReader::new(file.take(self.torn_at.unwrap_or(u64::MAX))));
        Ok(Some(Games::of_part(Part::new(self.output.path.clone(), whole)?, format)))
    }

    /// Gives up what the file holds if that is forced, and otherwise refuses it for this cause.
    pub fn start_afresh(&mut self, cause: impl std::fmt::Display) -> Result<(), Error> {
        match &mut self.end {
            _ if !self.output.force => return Err(self.output.refusal(cause).into()),
            End::File(_, state @ State::Found) => *state = State::Doomed,
            _ => {}
        }
        Ok(())
    }

    /// Drops the text from some line on, if `may_go` allows that text. It says whether it did.
    pub fn cut(&mut self, line: usize, may_go: impl FnOnce(&str) -> bool) -> Result<bool, Error> {
        let (End::File(file, _), None) = (&self.end, self.packing) else { return Ok(false) };
        let cut = || {
            let (mut reader, mut rest) = (BufReader::new(file), Vec::new());
            reader.rewind()?;
            let kept = (1..line).map(|_| reader.skip_until(b'\n')).sum::<io::Result<usize>>()?;
            reader.read_to_end(&mut rest)?;
            let goes = !rest.is_empty() && may_go(&String::from_utf8_lossy(&rest));
            if goes { file.set_len(kept as u64).map(|()| true) } else { Ok(false) }
        };
        cut().map_err(Error::writing(&self.output.path))
    }

    /// Adds whole lines, packed as the file's name asks.
    pub fn add(&mut self, text: &str) -> Result<(), Error> {
        if let End::File(_, State::Doomed) = self.end {
            std::fs::remove_file(self.output.target())
                .map_err(Error::writing(&self.output.path))?;
            self.end = End::File(lock(&self.output)?, State::Made);
        }
        self.write(text).map_err(Error::writing(&self.output.path))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let mut bytes = Vec::new();
        packing::pack(self.packing, text.as_bytes(), &mut bytes)?;
        let (file, state) = match &mut self.end {
            End::Stream(stream) => return stream.write_all(&bytes).and_then(|()| stream.flush()),
            End::File(file, state) => (file, std::mem::replace(state, State::Growing)),
        };
        if state == State::Found && self.packing.is_none() && !ends_a_line(file)? {
            bytes.insert(0, b'\n');
        }
        if let Some(length) = self.torn_at.take().filter(|_| state == State::Found) {
            file.set_len(length)?;
        }
        file.seek(SeekFrom::End(0))?;
        let written = file.write(&bytes)?;
        // A disk that fills up must not leave half of the text.
        file.write_all(&bytes[written..]).inspect_err(|_| {
            _ = file.metadata().and_then(|now| file.set_len(now.len() - written as u64));
        })
    }
}

fn ends_a_line(file: &mut File) -> io::Result<bool> {
    let mut last = [b'\n'];
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(1)))?;
    Ok(file.read(&mut last)? == 0 || last == [b'\n'])
}

/// Why our text cannot follow what a file holds.
fn obstacle(output: &Output, packing: Option<Packing>) -> Option<String> {
    let mut file = BufReader::new(File::open(&output.path).ok()?);
    let start = file.fill_buf().ok().filter(|start| !start.is_empty())?;
    if output.is_input() || !output.holds_own_kind() {
        Some(output.contents())
    } else if packing::of_bytes(start) != packing {
        Some("it is not packed as its name says".into())
    } else if str::from_utf8(&output.head()).is_err_and(|error| error.error_len().is_some()) {
        Some("it is not text in UTF-8".into())
    } else {
        None
    }
}

fn lock(output: &Output) -> Result<File, Error> {
    // Several commands may share a log.
    let (is_log, mut options) = (output.kind == Kind::Log, File::options());
    let file = options.read(true).write(true).append(is_log).create(true).open(&output.path);
    let file = file.map_err(Error::writing(&output.path))?;
    match if is_log { Ok(()) } else { file.try_lock() } {
        Err(TryLockError::WouldBlock) => Err(output.in_use().into()),
        _ => Ok(file),
    }
}

impl Drop for Appender {
    fn drop(&mut self) {
        if let End::File(file, State::Made) = &self.end
            && self.output.kind != Kind::Log
            && file.metadata().is_ok_and(|file| file.len() == 0)
        {
            _ = std::fs::remove_file(self.output.target());
        }
    }
}
