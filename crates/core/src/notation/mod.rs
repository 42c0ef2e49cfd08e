//! Games as text: their moves, their boards, the specs that name them, and their files of weights.

mod check;
mod game;
mod general;
mod grid;
mod midway;
mod motif;
mod options;
mod reading;
mod spec;
mod transcript;
mod weights;

pub use check::{check_notation, check_rules_notation};
pub use game::Notation;
pub use general::{RulesNotation, UNSEEN, USUAL_INACCURACY};
pub use grid::Grid;
pub use midway::Midway;
pub use motif::{Motif, Phase};
pub use options::{Loader, Mapped, Options, Setting};
pub use spec::Spec;
pub use transcript::{Step, Transcript};
pub use weights::Weights;
