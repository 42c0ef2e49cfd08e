//! The one way to open an output. It refuses whatever would destroy a user's work.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use plyworks::BadInput;
use plyworks::archive::Format;

use super::{Appender, Draft, Kind, input, specs};
use crate::Error;

const HEAD_BYTES: usize = 4096;

/// The files of one command. Name its inputs, and then open each output before the work begins.
///
/// ```
/// use plyworks_lab::files::{Kind, Outputs};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.pgn");
/// Outputs::new(false).open(&path, Kind::Games)?.write("1. e4 *")?;
/// assert!(Outputs::new(false).open(&path, Kind::Games)?.write("1. d4 *").is_err());
/// assert!(Outputs::new(false).open(&path, Kind::Plot).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outputs {
    force: bool,
    inputs: Vec<PathBuf>,
    opened: Vec<PathBuf>,
}

impl Outputs {
    /// With `force`, a file that would be refused is replaced, unless it is in use.
    pub fn new(force: bool) -> Self {
        Self { force, inputs: Vec::new(), opened: Vec::new() }
    }

    /// Names files that the command reads.
    #[must_use]
    pub fn reading(mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        self.inputs.extend(paths.into_iter().map(|path| resolved(path.as_ref(), "/dev/stdin")));
        self
    }

    /// Names the specs of its games and players, whose options may name files.
    #[must_use]
    pub fn reading_specs(self, specs: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.reading(specs.into_iter().flat_map(|spec| specs::files(spec.as_ref())).map(|it| it.1))
    }

    /// Checks that a file may be written, and leaves it as it is for now. `-` is standard output.
    pub fn open(&mut self, path: &Path, kind: Kind) -> Result<Output, BadInput> {
        let target = resolved(path, "/dev/stdout");
        let is_target = |other: &PathBuf| is_same_file(other, &target);
        let is_input = target.is_file() && self.inputs.iter().any(is_target);
        let output = Output { path: path.into(), kind, force: self.force, is_input };
        if !output.is_stream() && self.opened.iter().any(is_target) {
            return Err(output.error("it is named for two purposes; give each a file of its own"));
        }
        output.check()?;
        self.opened.push(target);
        Ok(output)
    }

    /// The same for an output that need not be asked for.
    pub fn open_some(
        &mut self,
        path: &Option<PathBuf>,
        kind: Kind,
    ) -> Result<Option<Output>, BadInput> {
        path.as_deref().map(|path| self.open(path, kind)).transpose()
    }
}

/// A file that may be written.
#[derive(Clone, Debug)]
pub struct Output {
    pub(super) path: PathBuf,
    pub(super) kind: Kind,
    pub(super) force: bool,
    is_input: bool,
}

impl Output {
    /// Its name, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the command reads it too, which takes `force`.
    pub fn is_input(&self) -> bool {
        self.is_input
    }

    /// Whether whatever it holds may be replaced.
    pub fn is_forced(&self) -> bool {
        self.force
    }

    /// Replaces the file, so that a reader finds either all of the old contents or all of the new.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let mut draft = self.draft()?;
        draft.add(contents)?;
        draft.commit()
    }

    /// Begins new contents that come bit by bit. The old ones stay until the draft is committed.
    pub fn draft(&self) -> Result<Draft<'_>, Error> {
        // Hours may have passed since it was opened.
        self.check()?;
        Draft::new(self)
    }

    /// Locks the file, which is made if need be, for adding to its end.
    pub fn appender(&self) -> Result<Appender, Error> {
        Appender::new(self.clone())
    }

    /// The error that `force` overrules.
    pub fn refusal(&self, cause: impl Display) -> BadInput {
        self.error(format_args!("{cause}. Name another file, or replace this one with --force"))
    }

    pub(super) fn error(&self, cause: impl Display) -> BadInput {
        BadInput::new(format!("cannot write {}: {cause}", self.path.display()))
    }

    /// The file that its name leads to, through any link, and which need not exist.
    pub(super) fn target(&self) -> PathBuf {
        let unmade = || Some(folder_of(&self.path).join(self.path.read_link().ok()?));
        self.path.canonicalize().ok().or_else(unmade).unwrap_or_else(|| self.path.clone())
    }

    pub(super) fn in_use(&self) -> BadInput {
        self.error("another command is writing to it")
    }

    fn is_standard_output(&self) -> bool {
        self.path == Path::new("-") || is_same_file(&self.path, "/dev/stdout".as_ref())
    }

    /// Whether it is a pipe, a device or a file that the shell has opened. Those are only added to.
    pub(super) fn is_stream(&self) -> bool {
        let descriptors = ["/dev/stderr", "/dev/fd", "/proc/self/fd"];
        self.is_standard_output()
            || descriptors.iter().any(|folder| self.path.starts_with(folder))
            || self.path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
    }

    pub(super) fn stream(&self) -> io::Result<Box<dyn Write + Send>> {
        Ok(match self.is_standard_output() {
            true => Box::new(io::stdout()),
            false => Box::new(File::options().append(true).open(&self.path)?),
        })
    }

    /// The start of what the file holds, unpacked, as far as that can be read.
    pub(super) fn head(&self) -> Vec<u8> {
        let mut head = Vec::new();
        _ = input::read_start(&self.path, HEAD_BYTES, &mut head);
        head
    }

    /// Says what the file holds, for a refusal.
    pub(super) fn contents(&self) -> String {
        let head = self.head();
        if infer::archive::is_sqlite(&head) {
            "it is a database".into()
        } else if Format::of_lines(String::from_utf8_lossy(&head).lines()).is_some() {
            "it holds games, which would be lost".into()
        } else {
            format!("it holds something other than {} that Plyworks wrote", self.kind.name())
        }
    }

    fn check(&self) -> Result<(), BadInput> {
        let target = self.target();
        let folder = folder_of(&target);
        if self.is_stream() {
            return match self.kind {
                Kind::Database | Kind::Checkpoint => {
                    Err(self.error(format_args!("{} needs a file", self.kind.name())))
                }
                _ if self.is_input => Err(self.error("the command reads the same file")),
                _ => Ok(()),
            };
        } else if self.path.is_dir() {
            return Err(self.error("it is a folder"));
        } else if !folder.is_dir() {
            return Err(self.error(format_args!("there is no folder {}", folder.display())));
        }
        match self.path.metadata() {
            Ok(file) => self.check_old(&file),
            Err(_) => self.check_new(folder),
        }
    }

    fn check_new(&self, folder: &Path) -> Result<(), BadInput> {
        if let Some(ending) = self.kind.misleading_ending(&self.path).filter(|_| !self.force) {
            let kind = self.kind.name();
            return Err(self.error(format_args!("it would hold {kind}, not a .{ending} file")));
        }
        tempfile::tempfile_in(folder).map(drop).map_err(|error| self.error(error))
    }

    fn check_old(&self, metadata: &std::fs::Metadata) -> Result<(), BadInput> {
        if self.kind == Kind::Database {
            // SQLite checks it. Closing the file here would drop this program's locks on it.
            let is_read_only = metadata.permissions().readonly();
            return if is_read_only { Err(self.error("it is read-only")) } else { Ok(()) };
        } else if log_of(&self.path, "wal").exists() {
            return Err(self.error("it is a database, which is in use or was not closed"));
        }
        let is_locked =
            |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        if File::open(&self.path).is_ok_and(is_locked) {
            Err(self.in_use())
        } else if self.force {
            Ok(())
        } else if self.is_input {
            Err(self.refusal("the command reads it"))
        } else if metadata.permissions().readonly() {
            Err(self.refusal("it is read-only"))
        } else if metadata.len() > 0 && !self.holds_own_kind() {
            Err(self.refusal(self.contents()))
        } else {
            Ok(())
        }
    }

    pub(super) fn holds_own_kind(&self) -> bool {
        let head = self.head();
        !infer::archive::is_sqlite(&head) && self.kind.begins(&String::from_utf8_lossy(&head))
    }
}

fn resolved(path: &Path, standard: &str) -> PathBuf {
    if path == Path::new("-") { standard.into() } else { path.into() }
}

/// One of the files that SQLite keeps beside a database.
pub(crate) fn log_of(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.canonicalize().unwrap_or_else(|_| path.into()).into_os_string();
    name.push(format!("-{suffix}"));
    name.into()
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether two names lead to one file, which need not exist. It opens neither.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(a), Ok(b)) = (a.metadata(), b.metadata()) {
        use std::os::unix::fs::MetadataExt;
        return (a.dev(), a.ino()) == (b.dev(), b.ino());
    }
    let whole = |path: &Path| {
        let unmade = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(unmade)
    };
    whole(a).is_some_and(|a| Some(a) == whole(b))
}
