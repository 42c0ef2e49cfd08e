//! Finding better numbers for a player: by evolution over matches, or by a fit to games.

mod by_matches;
mod evolving;
mod fit;

pub use by_matches::Tuning;
pub use evolving::{evolve_into, evolve_with_checkpoint, history_csv, history_plot};
pub use fit::{Fit, Fitted};
