//! The files that specs name, and digests of what they hold.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::{Path, PathBuf};

use plyworks::{BadInput, Options, Registry, Spec};
use sha2::{Digest, Sha256};

use super::input::{open, unreadable};
use super::is_same_file;

/// For each option that names a file, as in `weights=w.txt`, a digest of the file's contents.
pub type Digests = BTreeMap<String, String>;

/// The options of a spec that name a file which exists, each as `KEY=VALUE` and with its file.
pub(super) fn files(spec: &str) -> Vec<(String, PathBuf)> {
    let Ok(spec) = spec.parse::<Spec>() else { return Vec::new() };
    let file = |(key, value): (&str, &str)| {
        let key = key.to_lowercase();
        let is_plain = value.parse::<f64>().is_ok() || Options::parse_switch(value).is_ok();
        let path = match &*key {
            "cmd" => which::which(value).ok()?,
            "name" => return None,
            _ if is_plain => return None,
            // An engine's argument may be `--weights=FILE`.
            "arg" if value.starts_with('-') => value.split_once('=')?.1.into(),
            _ => PathBuf::from(value),
        };
        path.is_file().then(|| (format!("{key}={value}"), path))
    };
    spec.options().filter_map(file).collect()
}

/// The digests of the files that decide how some specs play. `growing` is a database that is left
/// out, since the games themselves are added to it.
pub fn digests(
    specs: impl IntoIterator<Item: AsRef<str>>,
    growing: Option<&Path>,
    registry: &Registry,
) -> Result<Digests, BadInput> {
    let mut digests = Digests::new();
    for (option, path) in deciding(specs, growing) {
        let digest = match option.strip_prefix("db=") {
            // A database's bytes change while its games do not.
            Some(name) => registry.experience(name)?.digest()?,
            None => of_file(&path)?,
        };
        digests.insert(option, digest);
    }
    Ok(digests)
}

/// Whether there would be any such digests.
pub fn are_named(specs: impl IntoIterator<Item: AsRef<str>>, growing: Option<&Path>) -> bool {
    !deciding(specs, growing).is_empty()
}

fn deciding(
    specs: impl IntoIterator<Item: AsRef<str>>,
    growing: Option<&Path>,
) -> BTreeMap<String, PathBuf> {
    let is_growing = |path: &Path| growing.is_some_and(|growing| is_same_file(growing, path));
    let files = specs.into_iter().flat_map(|spec| files(spec.as_ref()));
    files.filter(|(option, path)| !is_growing(path) && !is_log(option)).collect()
}

/// Whether an engine writes the file rather than reads it, as with `option.Debug Log File`.
fn is_log(option: &str) -> bool {
    let is_engines = option.starts_with("option.") || option.starts_with("arg=");
    let is_log = |word: &str| ["log", "logs", "logfile"].contains(&word);
    is_engines && option.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_log)
}

/// The first 64 bits of a digest, in hexadecimal.
pub(crate) fn short_digest(hasher: Sha256) -> String {
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn of_file(path: &Path) -> Result<String, BadInput> {
    let (mut file, mut hasher) = (std::io::BufReader::new(open(path)?), Sha256::new());
    loop {
        let bytes = file.fill_buf().map_err(|error| unreadable(path, error))?;
        let length = bytes.len();
        if length == 0 {
            return Ok(short_digest(hasher));
        }
        hasher.update(bytes);
        file.consume(length);
    }
}
