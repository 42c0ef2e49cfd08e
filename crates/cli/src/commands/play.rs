//! `plyworks play`

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use plyworks::{AnyGame, BadInput, Registry, Seat};

use crate::args::{LimitArgs, PositionArgs, check_seat};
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
    #[command(flatten)]
    others: OtherSeats,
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

/// Who has the seats after the second. By default it is the computer that has the second.
#[derive(clap::Args)]
struct OtherSeats {
    /// Who has the third, in a game that has one; likewise --fourth to --eighth [default: the computer]
    #[arg(long, value_name = "PLAYER")]
    third: Option<String>,
    #[arg(long, hide = true)]
    fourth: Option<String>,
    #[arg(long, hide = true)]
    fifth: Option<String>,
    #[arg(long, hide = true)]
    sixth: Option<String>,
    #[arg(long, hide = true)]
    seventh: Option<String>,
    #[arg(long, hide = true)]
    eighth: Option<String>,
}

impl Args {
    /// Each seat's spec.
    fn seats(&self, game: &dyn AnyGame) -> Result<Vec<String>, BadInput> {
        let is_human = |spec: &String| spec.trim().eq_ignore_ascii_case(HUMAN);
        let level = format!("level:{}", self.level.as_deref().unwrap_or("3"));
        let computer = self.second.clone().filter(|spec| !is_human(spec)).unwrap_or(level);
        let OtherSeats { third, fourth, fifth, sixth, seventh, eighth } = &self.others;
        let others = [third, fourth, fifth, sixth, seventh, eighth];
        let mut given = vec![Some(&self.first), self.second.as_ref()];
        given.extend(others.map(Option::as_ref));
        let human = HUMAN.to_string();
        if self.level.is_none() && !given.iter().flatten().any(|spec| is_human(spec)) {
            given[1].get_or_insert(&human);
        }
        for (spec, seat) in [&self.second].into_iter().chain(others).zip(&Seat::ALL[1..]) {
            spec.iter().try_for_each(|_| check_seat(game, *seat).map(drop))?;
        }
        Ok(given[..game.seats()].iter().map(|spec| spec.unwrap_or(&computer).clone()).collect())
    }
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
    let seats = args.seats(&*game)?;
    let mut state = PlayState::new(registry, game, &seats, limits)?;
    (state.force, state.letters) = (args.force.force, args.letters.letters);
    args.load.iter().try_for_each(|path| state.load(path))?;
    if terminal::is_available() { terminal::app::run(state) } else { terminal::lines::run(state) }
}
