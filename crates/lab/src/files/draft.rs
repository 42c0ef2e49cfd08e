//! New contents for a file, which take the place of the old only when they are complete.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;
use plyworks::archive::{Format, Packing};
use zip::ZipWriter;
use zip::write::{SimpleFileOptions, StreamWriter};

use super::{Kind, Output, packing};
use crate::Error;

/// So much is packed and written at a time.
const CHUNK_BYTES: usize = 4 << 20;

/// An output in the making. Dropping it leaves the file as it was.
pub struct Draft<'a> {
    output: &'a Output,
    packing: Option<Packing>,
    chunk: Vec<u8>,
    packer: Packer,
    /// The old file's length and time, which show if it is written meanwhile.
    stamp: Option<(u64, SystemTime)>,
}

enum Packer {
    Chunks(Sink),
    Zip(Box<ZipWriter<StreamWriter<Sink>>>),
}

enum Sink {
    Stream(Box<dyn Write + Send>),
    /// With the rest of the old contents, if the new ones must begin with them.
    File(AtomicWriteFile, Option<BufReader<File>>),
}

fn stamp(output: &Output) -> Option<(u64, SystemTime)> {
    let file = output.path.metadata().ok().filter(|file| file.len() > 0 && !output.is_stream())?;
    Some((file.len(), file.modified().ok()?))
}

impl<'a> Draft<'a> {
    pub(super) fn new(output: &'a Output) -> Result<Self, Error> {
        let (stamp, (packing, inner)) = (stamp(output), Packing::of_name(&output.path));
        let keeps_old = output.kind == Kind::Games && !output.force && stamp.is_some();
        let open = || {
            let sink = if output.is_stream() {
                Sink::Stream(output.stream()?)
            } else {
                let old = keeps_old.then(|| File::open(&output.path)).transpose()?;
                Sink::File(AtomicWriteFile::open(output.target())?, old.map(BufReader::new))
            };
            if packing != Some(Packing::Zip) {
                return Ok(Packer::Chunks(sink));
            }
            let is_bare = output.kind == Kind::Games && inner.extension().is_none();
            let name =
                if is_bare { inner.with_extension(Format::Records.extension()) } else { inner };
            let (mut zip, options) = (ZipWriter::new_stream(sink), SimpleFileOptions::default());
            let name = name.file_name().unwrap_or_default().to_string_lossy();
            zip.start_file(name, options.large_file(true))?;
            Ok(Packer::Zip(Box::new(zip)))
        };
        let packer = open().map_err(Error::writing(&output.path))?;
        Ok(Self { output, packing, chunk: Vec::new(), packer, stamp })
    }

    /// Whether there is an old file that it would replace.
    pub fn replaces(&self) -> bool {
        self.stamp.is_some()
    }

    /// Adds to the new contents.
    pub fn add(&mut self, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        self.chunk.extend_from_slice(contents.as_ref());
        let is_full = self.chunk.len() >= CHUNK_BYTES;
        if is_full { self.write_chunk() } else { Ok(()) }
    }

    fn write_chunk(&mut self) -> Result<(), Error> {
        let written = match &mut self.packer {
            Packer::Chunks(sink) => packing::pack(self.packing, &self.chunk, sink),
            Packer::Zip(zip) => zip.write_all(&self.chunk),
        };
        self.chunk.clear();
        written.map_err(|error| failure(self.output, error))
    }

    /// Puts the new contents in the place of the old.
    pub fn commit(mut self) -> Result<(), Error> {
        self.write_chunk()?;
        let Self { output, packer, stamp: before, .. } = self;
        if stamp(output) != before && !output.force {
            return Err(output.refusal("another program has written it meanwhile").into());
        }
        let finish = || match packer {
            Packer::Chunks(sink) => sink.finish(),
            Packer::Zip(zip) => zip.finish()?.into_inner().finish(),
        };
        finish().map_err(|error| failure(output, error))
    }
}

/// What a [`Sink`] fails with when the old contents would be lost.
const LOSS: io::ErrorKind = io::ErrorKind::AlreadyExists;

fn failure(output: &Output, error: io::Error) -> Error {
    match error.kind() {
        LOSS => output.refusal(output.contents()).into(),
        _ => Error::writing(&output.path)(error),
    }
}

impl Sink {
    fn finish(self) -> io::Result<()> {
        match self {
            Self::Stream(mut stream) => stream.flush(),
            Self::File(file, Some(mut old)) => match old.fill_buf()? {
                [] => file.commit(),
                _ => Err(LOSS.into()),
            },
            Self::File(file, None) => file.commit(),
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (file, old) = match self {
            Self::Stream(stream) => return stream.write(bytes),
            Self::File(file, None) => return file.write(bytes),
            Self::File(file, Some(old)) => (file, old),
        };
        let expected = old.fill_buf()?;
        if expected.is_empty() {
            return file.write(bytes);
        }
        let length = expected.len().min(bytes.len());
        if expected[..length] != bytes[..length] {
            return Err(LOSS.into());
        }
        file.write(&bytes[..length]).inspect(|&length| old.consume(length))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
