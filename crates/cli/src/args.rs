//! The arguments that several commands share.

use std::time::Duration;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use plyworks::{AnyGame, BadInput, Limits, Registry, Seat, units};

#[derive(Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct PositionArgs {
    /// The position to start from, instead of the opening one
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<String>,
    /// The moves to play from there, as in "4 4 5 3"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
}

impl PositionArgs {
    pub(crate) fn is_given(&self) -> bool {
        self.from.is_some() || self.moves.is_some()
    }

    pub(crate) fn set_up(
        &self,
        registry: &Registry,
        game: &str,
    ) -> Result<Box<dyn AnyGame>, BadInput> {
        let mut game = registry.game(game)?;
        if let Some(position) = &self.from {
            game.set_position(position).map_err(|error| error.within("--from"))?;
        }
        if let Some(moves) = &self.moves {
            game.play_moves(moves)
                .map_err(|error| error.within(format!("--moves {}", BadInput::quote(moves))))?;
        }
        Ok(game)
    }
}

// Heads the limits in the help, unless a command with another default has done so.
struct LimitsHeading;

impl Args for LimitsHeading {
    fn augment_args(command: Command) -> Command {
        if command.get_next_help_heading().is_some_and(|heading| heading.starts_with("Limits")) {
            return command;
        }
        command.next_help_heading(
            "Limits (one second a move if none is given; a player's own override these)",
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LimitsHeading {
    fn from_arg_matches(_: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self)
    }

    fn update_from_arg_matches(&mut self, _: &ArgMatches) -> Result<(), clap::Error> {
        Ok(())
    }
}

#[derive(Args)]
pub(crate) struct LimitArgs {
    #[command(flatten)]
    _heading: LimitsHeading,
    /// The time for a move, such as 250ms or 2s
    #[arg(long, value_parser = units::time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// A clock: seconds, plus the seconds added after each move, as in 10+0.1; 40/60+0.5 gives 60 seconds for each 40 moves
    #[arg(long, value_parser = units::clock, allow_hyphen_values = true)]
    clock: Option<plyworks::Clock>,
    /// The plies to look ahead
    #[arg(long, value_parser = units::depth, allow_negative_numbers = true)]
    depth: Option<u32>,
    /// The positions to visit, or for mcts the simulations, such as 50000 or 2M
    #[arg(long, value_parser = units::nodes, allow_negative_numbers = true)]
    nodes: Option<u64>,
    /// The threads for each player [default: 1]
    #[arg(long, value_parser = units::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// The seed of every random choice [default: 0]
    #[arg(long, value_parser = units::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl LimitArgs {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::new();
        (limits.time, limits.clock, limits.depth) = (self.time, self.clock, self.depth);
        (limits.nodes, limits.threads, limits.seed) = (self.nodes, self.threads, self.seed);
        limits
    }

    /// The limits, with `default` applied if none of them ends a search.
    pub(crate) fn or(&self, default: impl FnOnce(Limits) -> Limits) -> Limits {
        let Self { time, clock, depth, nodes, .. } = self;
        let given = time.is_some() || clock.is_some() || depth.is_some() || nodes.is_some();
        if given { self.limits() } else { default(self.limits()) }
    }
}

/// Reads `first`, `second` … `eighth`.
pub(crate) fn seat(text: &str) -> Result<Seat, BadInput> {
    let seat = Seat::ALL.into_iter().find(|seat| seat.name().eq_ignore_ascii_case(text.trim()));
    seat.ok_or_else(|| BadInput::unknown("seat", text, Seat::ALL.map(Seat::name)))
}

/// Refuses a seat that a game lacks.
pub(crate) fn check_seat(game: &dyn AnyGame, seat: Seat) -> Result<Seat, BadInput> {
    let (spec, seats) = (game.spec(), game.seats());
    let lack = || BadInput::new(format!("{spec} has no {seat} seat: it has {seats}"));
    Some(seat).filter(|seat| seat.index() < seats).ok_or_else(lack)
}

pub(crate) fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
