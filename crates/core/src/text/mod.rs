//! Games and players by name: what a registry needs to know of them.

mod error;
mod kit;
mod notation;
mod options;
mod spec;

pub use error::BadInput;
pub use kit::{Kit, PlayerKind};
pub use notation::Notation;
pub use options::{Options, Setting};
pub use spec::Spec;
