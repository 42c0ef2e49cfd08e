//! `plyworks play`

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use plyworks::Registry;

use crate::args::{LimitArgs, PositionArgs};
use crate::failure::Failure;
use crate::file_args::{ForceArgs, LettersArgs};
use crate::terminal::{self, HUMAN, PlayState};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// Who has the first side: human, or a player such as level:7 or mcts:nodes=5000
    #[arg(long, value_name = "PLAYER", default_value = HUMAN)]
    first: String,
    /// Who has the second [default: the computer, or a human if the computer has the first]
    #[arg(long, value_name = "PLAYER", visible_alias = "player")]
    second: Option<String>,
    /// The computer's level, from 1 to 10 [default: 3]
    #[arg(long, value_name = "N", conflicts_with = "second")]
    level: Option<String>,
    /// Go on with the first game of a file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "moves"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    letters: LettersArgs,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry) -> Result<(), Failure> {
    let (mut game, mut limits) =
        (args.position.set_up(registry, &args.game)?, args.limits.limits());
    // A person wants another game each time, and a script the same.
    if terminal::is_available() {
        let seed = *limits.seed.get_or_insert_with(|| RandomState::new().hash_one(0));
        let is_untouched = game.start().is_none() && game.played().is_empty();
        if is_untouched && let Some(start) = game.deal(seed) {
            game.set_position(&start)?;
        }
    }
    let level = format!("level:{}", args.level.as_deref().unwrap_or("3"));
    let wants_computer = args.first.eq_ignore_ascii_case(HUMAN) || args.level.is_some();
    let second = args.second.as_deref().unwrap_or(if wants_computer { &level } else { HUMAN });
    let mut state = PlayState::new(registry, game, [&args.first, second], limits)?;
    (state.force, state.letters) = (args.force.force, args.letters.letters);
    args.load.iter().try_for_each(|path| state.load(path))?;
    if terminal::is_available() { terminal::app::run(state) } else { terminal::lines::run(state) }
}
