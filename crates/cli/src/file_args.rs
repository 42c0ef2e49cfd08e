//! The arguments that concern files, which several commands share.

use std::path::{Path, PathBuf};

use plyworks::archive::Letters;
use plyworks::{BadInput, Registry};
use plyworks_lab::files::{Kind, Outputs};
use plyworks_lab::{Games, Log, with_engines};

use crate::failure::complain;

#[derive(clap::Args)]
pub(crate) struct ForceArgs {
    /// Replace a file that would be refused: games, a database, an input, or one of another kind
    #[arg(long, help_heading = None::<&str>)]
    pub(crate) force: bool,
}

impl ForceArgs {
    pub(crate) fn outputs(&self) -> Outputs {
        Outputs::new(self.force)
    }
}

#[derive(clap::Args)]
pub(crate) struct LettersArgs {
    /// The language of the pieces' letters in PGN, such as german
    #[arg(long, value_name = "LANGUAGE", default_value_t, help_heading = None::<&str>)]
    pub(crate) letters: Letters,
}

impl LettersArgs {
    pub(crate) fn games(&self, path: &Path) -> Result<Games, BadInput> {
        Ok(Games::open(path)?.letters(self.letters))
    }
}

#[derive(clap::Args)]
pub(crate) struct LogArgs {
    /// Add all that outside engines are told and say to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl LogArgs {
    pub(crate) fn with_engines(
        &self,
        registry: &Registry,
        outputs: &mut Outputs,
    ) -> Result<Registry, BadInput> {
        Ok(with_engines(registry.clone(), outputs.open_some(&self.log, Kind::Log)?.map(Log::new)))
    }
}

/// Says so if a file's games have no digests to check, as those of the first release do not.
pub(crate) fn note_unchecked(path: &Path, what: &str) {
    let first = path.is_file().then(|| Games::open(path).ok()?.next()?.ok()?.into_record());
    if first.flatten().is_some_and(|record| record.inputs.is_empty()) {
        let path = path.display();
        complain(format_args!(
            "note: {path} does not record {what}; if those have changed, name another file"
        ));
    }
}
