//! The error of all work that may write files.

/// Why some work could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings or a file are wrong.
    #[error(transparent)]
    Input(#[from] plyworks::BadInput),
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: std::path::PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A database could not be read or written.
    #[error("cannot use {}: {cause}", path.display())]
    Database {
        /// The file.
        path: std::path::PathBuf,
        /// What SQLite or the system said.
        cause: String,
    },
}

impl Error {
    pub(crate) fn writing(path: &std::path::Path) -> impl Fn(std::io::Error) -> Self {
        |cause| Self::Write { path: path.into(), cause }
    }
}
