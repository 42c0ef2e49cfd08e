//! `plyworks serial`: the board's side of the Blokus contest's protocol.

use std::time::Duration;

use plyworks::Registry;

use crate::args::LimitArgs;
use crate::failure::Failure;

/// The contest allows a second, from which the wire and the system take their part.
const DEFAULT_TIME: Duration = Duration::from_millis(900);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The serial port to the host [default: standard input and output]
    #[arg(long)]
    port: Option<String>,
    /// The player that chooses the moves; without a limit it takes 900ms
    #[arg(long, default_value = "strong")]
    player: String,
    #[command(flatten, next_help_heading = "Limits (900 ms a move if none is given)")]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry) -> Result<(), Failure> {
    let limits = args.limits.or(|limits| limits.time(DEFAULT_TIME));
    Ok(plyworks_lab::play_as_board(registry, &args.player, &limits, args.port.as_deref())?)
}
