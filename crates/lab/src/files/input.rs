//! Opening inputs: a file, standard input, or the files in a zip.

use std::fs::{DirEntry, File};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use filebuffer::FileBuffer;
use plyworks::archive::{self, Format, Packing};
use plyworks::{BadInput, Loader, Mapped};
use self_cell::{MutBorrow, self_cell};
use zip::ZipArchive;

use super::packing::{self, Source};

const BUFFER_BYTES: usize = 64 << 10;

/// A file's unpacked contents, or those of one file in a zip.
pub(crate) struct Part {
    /// As errors name it: `games.zip/a.pgn`.
    pub(crate) path: PathBuf,
    source: Source,
}

pub(crate) type Parts = Box<dyn Iterator<Item = Result<Part, BadInput>> + Send>;

impl Part {
    pub(super) fn new(path: PathBuf, source: Source) -> Result<Self, BadInput> {
        let source = packing::unpack(source).map_err(|error| unreadable(&path, error))?;
        Ok(Self { path, source })
    }

    pub(crate) fn lines(self, max_bytes: usize) -> Lines {
        Lines::of(archive::Lines::new(self.source, max_bytes))
    }
}

/// Opens a file, or standard input for `-`, and adds the bytes that are read of it to `count`.
pub(crate) fn parts(path: &Path, count: Arc<AtomicU64>) -> Result<Parts, BadInput> {
    let failed = |error| unreadable(path, error);
    let file = (path != Path::new("-")).then(|| open(path)).transpose()?.map(Arc::new);
    let source: Box<dyn Read + Send> = match file.clone() {
        Some(file) => Box::new(file),
        None => Box::new(io::stdin()),
    };
    let counting = Counting { source, count: count.clone() };
    let mut source = BufReader::with_capacity(BUFFER_BYTES, counting);
    if packing::of_bytes(source.fill_buf().map_err(failed)?) != Some(Packing::Zip) {
        return Ok(Box::new([Ok(Part::new(path.into(), Box::new(source))?)].into_iter()));
    }
    // A zip lists its files at its end, so one from a pipe is first put aside.
    let file = match file.filter(|_| path.is_file()) {
        Some(file) => file,
        None => {
            let mut copy = tempfile::tempfile().map_err(failed)?;
            io::copy(&mut source, &mut copy).map_err(failed)?;
            Arc::new(copy)
        }
    };
    members(path.into(), Counting { source: file, count }).map_err(|error| unreadable(path, error))
}

/// Whether a name is that of a file of games, packed or not.
pub(crate) fn holds_games(path: &Path) -> bool {
    let (packing, inner) = Packing::of_name(path);
    let is_records = inner.extension().is_some_and(|end| end.eq_ignore_ascii_case("jsonl"));
    Format::of_name(path) != Format::Records || is_records || packing == Some(Packing::Zip)
}

type Zipped = Counting<Arc<File>>;
type Entry<'a> = zip::read::ZipFile<'a, Zipped>;

self_cell!(
    /// A file in a zip, with the zip that it borrows.
    struct Member {
        owner: MutBorrow<ZipArchive<Zipped>>,
        #[not_covariant]
        dependent: Entry,
    }
);

impl Read for Member {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, entry| entry.read(buffer))
    }
}

/// A zip's files of games or positions; if no name says so, all but its notices.
fn members(path: PathBuf, file: Zipped) -> zip::result::ZipResult<Parts> {
    let zip = ZipArchive::new(file)?;
    let mut names = Vec::new();
    for (place, name) in zip.file_names().enumerate() {
        let name = name?.into_owned();
        let base = name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        // Folders have no base. macOS adds a hidden twin of each file.
        if !base.is_empty() && !base.starts_with('.') {
            names.push((place, name, base));
        }
    }
    let is_wanted = |base: &str| holds_games(base.as_ref()) || base.ends_with(".epd");
    if names.iter().any(|(.., base)| is_wanted(base)) {
        names.retain(|(.., base)| is_wanted(base));
    } else {
        names.retain(|(.., base)| !["readme", "licen"].iter().any(|it| base.starts_with(it)));
    }
    Ok(Box::new(names.into_iter().map(move |(place, name, _)| {
        let path = PathBuf::from(format!("{}/{}", path.display(), name.escape_debug()));
        let member =
            Member::try_new(MutBorrow::new(zip.clone()), |zip| zip.borrow_mut().by_index(place));
        let member = member.map_err(|error| unreadable(&path, error))?;
        Part::new(path, Box::new(BufReader::with_capacity(BUFFER_BYTES, member)))
    })))
}

#[derive(Clone)]
struct Counting<R> {
    source: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&length| _ = self.count.fetch_add(length as u64, Relaxed))
    }
}

impl<R: Seek> Seek for Counting<R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }
}

/// The lines of a file in any encoding and packing, each with its number.
pub struct Lines(Box<dyn Iterator<Item = (usize, Result<String, BadInput>)> + Send>);

impl Lines {
    /// Opens a file, or standard input for `-`. A line of over `max_bytes` is given as an error.
    pub fn open(path: &Path, max_bytes: usize) -> Result<Self, BadInput> {
        let lines = move |part: Result<Part, BadInput>| match part {
            Ok(part) => part.lines(max_bytes),
            Err(error) => Self::of([Err(error)].into_iter()),
        };
        Ok(Self(Box::new(parts(path, Arc::default())?.flat_map(lines))))
    }

    /// What a person or a program types on standard input.
    pub fn typed(max_bytes: usize) -> Self {
        Self::of(archive::Lines::new(BufReader::new(io::stdin()), max_bytes).interactive())
    }

    fn of(lines: impl Iterator<Item = Result<String, BadInput>> + Send + 'static) -> Self {
        Self(Box::new((1..).zip(lines)))
    }
}

impl Iterator for Lines {
    type Item = (usize, Result<String, BadInput>);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// Gets the files that players' options name from the disk.
pub struct Disk;

impl Loader for Disk {
    fn bytes(&self, name: &str, max_bytes: usize) -> Result<Vec<u8>, BadInput> {
        read_bytes(&never_standard_input(name), max_bytes)
    }

    fn text(&self, name: &str, max_bytes: usize) -> Result<String, BadInput> {
        read_text(&never_standard_input(name), max_bytes)
    }

    fn mapped(&self, name: &str) -> Result<Mapped, BadInput> {
        Ok(Box::new(FileBuffer::open(name).map_err(|error| unreadable(name.as_ref(), error))?))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, BadInput> {
        let name = |entry: io::Result<DirEntry>| Ok(entry?.path().to_string_lossy().into());
        let names = std::fs::read_dir(folder).and_then(|entries| entries.map(name).collect());
        names.map_err(|error| unreadable(folder.as_ref(), error))
    }
}

fn never_standard_input(name: &str) -> PathBuf {
    (if name == "-" { "./-" } else { name }).into()
}

/// A text file, or standard input for `-`, in any encoding and packing.
pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, BadInput> {
    let bytes = read_bytes(path, max_bytes)?;
    let text = archive::Lines::new(&bytes[..], 3 * bytes.len()).text();
    text.map_err(|error| BadInput::new(format!("{}, {error}", path.display())))
}

fn read_bytes(path: &Path, max_bytes: usize) -> Result<Vec<u8>, BadInput> {
    let too_large = || unreadable(path, format!("it is larger than {max_bytes} bytes"));
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > max_bytes as u64) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    read_start(path, max_bytes + 1, &mut bytes)?;
    if bytes.len() > max_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Adds at most so many of a file's unpacked bytes to `bytes`; after an error, those before it.
pub(super) fn read_start(path: &Path, most: usize, bytes: &mut Vec<u8>) -> Result<(), BadInput> {
    let mut parts = parts(path, Arc::default())?;
    let (Some(part), None) = (parts.next(), parts.next()) else {
        return Err(unreadable(path, "a zip must hold just one file for this"));
    };
    let read = part?.source.take(most as u64).read_to_end(bytes);
    read.map(drop).map_err(|error| unreadable(path, error))
}

pub(crate) fn open(path: &Path) -> Result<File, BadInput> {
    if path.is_dir() {
        return Err(unreadable(path, "it is a folder"));
    }
    File::open(path).map_err(|error| unreadable(path, error))
}

pub(crate) fn unreadable(path: &Path, cause: impl std::fmt::Display) -> BadInput {
    BadInput::new(format!("cannot read {}: {cause}", path.display()))
}
