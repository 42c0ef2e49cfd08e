//! `plyworks serve`

use std::path::PathBuf;

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Limits, Played, Registry};
use plyworks_lab::Database;
use plyworks_web::{Engine, Host, Store};
use serde_json::json;

use crate::args::all_cores;
use crate::failure::Failure;
use crate::output::Output;
use crate::server;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port on 127.0.0.1; 0 for any [default: 7597, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Show this database in the explorer, and add finished games to it
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

struct Games {
    path: PathBuf,
    database: Database,
    registry: Registry,
}

impl Store for Games {
    fn explore(&self, game: &dyn AnyGame) -> Result<(u64, Vec<Played>), BadInput> {
        self.database.explore(game).map(|found| (found.games, found.moves)).map_err(BadInput::new)
    }

    fn add(&self, game: Stored) -> Result<(), BadInput> {
        Database::add(&self.path, [game], &self.registry).map_err(BadInput::new)
    }
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let unbound = |error| Failure::Other(format!("{error}; give another with --port"));
    let (listener, address) = server::listen(args.port).map_err(unbound)?;

    let mut host = Host::server(all_cores());
    if let Some(path) = args.db.clone() {
        if !path.exists() {
            Database::add(&path, [], registry)?;
        }
        let database = Database::open_for(&path, registry)?;
        host.store = Some(Box::new(Games { path, database, registry: registry.clone() }));
    }
    let text = || format!("Plyworks is at {address} (Ctrl-C ends it)");
    out.result(|| json!({"address": address}), text)?;
    if !args.no_open {
        // Without a browser to open, the address is still there to be copied.
        let _ = open::that_detached(&address);
    }
    server::run(listener, Engine::new(registry, host), &Limits::new())
        .map_err(|error| Failure::Other(format!("the server failed: {error}")))
}
