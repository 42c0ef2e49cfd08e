//! `plyworks towers`

mod evolve;
mod score;

use crate::failure::Failure;
use crate::output::Output;
use crate::terminal::replay;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Score a plan, and say what became of each tower
    Score(score::Args),
    /// Watch a plan's game
    Replay {
        /// The plan, or a file that holds it
        #[arg(required = true)]
        plan: Vec<String>,
    },
    /// Breed a plan from random ones
    Evolve(Box<evolve::Args>),
}

impl Command {
    pub(crate) fn run(&self, out: &Output) -> Result<(), Failure> {
        match self {
            Self::Score(args) => score::run(args, out),
            Self::Replay { plan } => {
                let battle = replay::run(&score::read_plan(&plan.join(" "))?.0)?;
                out.result(|| score::json(&battle), || score::summary(&battle))
            }
            Self::Evolve(args) => evolve::run(args, out),
        }
    }
}
