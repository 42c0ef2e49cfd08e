//! `plyworks serve`

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Played, Registry};
use plyworks_lab::Database;
use plyworks_web::{Engine, Host, Store};
use serde_json::json;

use crate::args::all_cores;
use crate::failure::Failure;
use crate::output::Output;
use crate::server;

/// A browser keeps games by address, so the port stays the same where it can.
const USUAL_PORT: u16 = 7597;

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
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = args.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    let unbound = |error| {
        let port = args.port.unwrap_or(USUAL_PORT);
        Failure::Other(format!("cannot listen on port {port}: {error}; give another with --port"))
    };
    let listener = listener.map_err(unbound)?;
    let address = format!("http://{}/", listener.local_addr().map_err(unbound)?);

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
    server::run(listener, Engine::new(registry, host))
        .map_err(|error| Failure::Other(format!("the server failed: {error}")))
}
