//! Games and reports written down.

#[cfg(feature = "archive")]
pub mod archive;
mod dot;
mod json;
mod record;

pub use dot::tree_to_dot;
pub(crate) use json::reasons_to_json;
pub use json::report_to_json;
pub use record::{Field, Fixture, Record, RecordedMove};
