//! Games and players by name: what a registry needs to know of them.

mod check;
mod error;
mod grid;
mod kit;
mod notation;
mod options;
mod spec;
mod transcript;
mod weights;

pub use check::check_notation;
pub use error::BadInput;
pub use grid::Grid;
pub use kit::{Kit, Knob, PlayerKind, Wrapper};
pub use notation::Notation;
pub use options::{Loader, Options, Setting};
pub use spec::Spec;
pub use transcript::{Step, Transcript};
pub use weights::Weights;
