//! `plyworks check`

use plyworks::{Registry, units};
use serde_json::json;

use crate::failure::Failure;
use crate::output::{Output, count};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// Play until this many positions have been seen
    #[arg(long, value_name = "N", default_value = "20000", value_parser = units::nodes)]
    positions: u64,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let (game, positions) = (registry.game(&args.game)?, args.positions);
    let name = game.info().name;
    game.check(positions as usize).map_err(|flaw| Failure::Other(format!("{name}, {flaw}")))?;
    out.result(
        || json!({"positions": positions}),
        || format!("{name} shows no mistake in {} positions", count(positions)),
    )
}
