//! Adjudication by chess's endgame tablebases.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Mutex;

use plyworks::{AnyGame, BadInput, Outcome};

use crate::lock;

type Judge = dyn Fn(&dyn AnyGame) -> Result<Option<Outcome>, BadInput> + Send + Sync;

/// Syzygy tablebases, which end a game of chess as soon as they know its result.
pub struct Tablebases {
    judge: Box<Judge>,
    faults: Mutex<BTreeSet<String>>,
}

impl Tablebases {
    /// Opens those in some folders, which are joined as in `PATH`, for a match of `game`.
    pub fn open(folders: &str, game: &dyn AnyGame) -> Result<Self, BadInput> {
        match game.info().name {
            #[cfg(feature = "chess")]
            "chess" => {
                let tables = plyworks::games::chess::Syzygy::open(folders, &crate::files::Disk)?;
                let faults = Mutex::new(tables.faults().iter().map(BadInput::to_string).collect());
                let judge = move |game: &dyn AnyGame| tables.outcome(&game.position().parse()?);
                Ok(Self { judge: Box::new(judge), faults })
            }
            name => {
                let cause = format!("Syzygy tablebases are for chess, not {name}");
                Err(BadInput::new(cause).within(folders))
            }
        }
    }

    /// The tables that have been found damaged or missing so far. Games went on without them.
    pub fn faults(&self) -> BTreeSet<String> {
        lock(&self.faults).clone()
    }

    pub(crate) fn verdict(&self, game: &dyn AnyGame) -> Option<Outcome> {
        (self.judge)(game).map_err(|fault| lock(&self.faults).insert(fault.to_string())).ok()?
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebases").finish_non_exhaustive()
    }
}
