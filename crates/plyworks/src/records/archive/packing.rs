//! The packings that a file's name can ask for.

use std::path::{Path, PathBuf};

/// A way to compress a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Packing {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
    Zip,
}

impl Packing {
    /// The packing that a name asks for, and the name of what is packed: `a.pgn` for `a.pgn.gz`.
    pub fn of_name(path: &Path) -> (Option<Self>, PathBuf) {
        let packing = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gz" | "svgz") => Self::Gzip,
            Some("bz2") => Self::Bzip2,
            Some("xz") => Self::Xz,
            Some("zst") => Self::Zstd,
            Some("zip") => Self::Zip,
            _ => return (None, path.into()),
        };
        (Some(packing), path.with_extension(""))
    }
}
