//! `plyworks towers`

mod evolve;
mod score;

use crate::failure::Failure;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Score a plan, and say what became of each tower
    Score(score::Args),
    /// Breed a plan from random ones
    Evolve(Box<evolve::Args>),
}

impl Command {
    pub(crate) fn run(&self, out: &mut Output) -> Result<(), Failure> {
        match self {
            Self::Score(args) => score::run(args, out),
            Self::Evolve(args) => evolve::run(args, out),
        }
    }
}
