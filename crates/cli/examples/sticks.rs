//! The least that a game needs for the command line: no grid, no evaluator and no facts.
//! `cargo run --release --example sticks -- play sticks`

use plyworks::{BadInput, Game, Kit, Notation, Options, Outcome, Registry, Setting, Side};

/// Take one to three sticks; the last one wins.
#[derive(Clone, Hash)]
struct Sticks {
    left: u8,
    turn: Side,
}

impl Game for Sticks {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        (1..=self.left.min(3)).for_each(emit);
    }

    fn play(&mut self, take: u8) {
        (self.left, self.turn) = (self.left - take, !self.turn);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::Win(!self.turn))
    }
}

impl Notation for Sticks {
    const NAME: &str = "sticks";
    const SETTINGS: &[Setting] = &[Setting::new("count", "21", "the sticks at the start")];

    fn start(options: &Options) -> Result<Self, BadInput> {
        Ok(Self { left: options.number("count", 1..=40)?.unwrap_or(21), turn: Side::First })
    }

    fn write_move(&self, take: u8) -> String {
        format!("take-{take}")
    }

    fn diagram(&self) -> String {
        format!("{} {}", "|".repeat(self.left.into()), self.left)
    }
}

fn main() -> std::process::ExitCode {
    plyworks_cli::run(&Registry::default().with(Kit::<Sticks>::new()))
}
