//! Sharing a move's budget between an exact solver and the search that takes over if it fails.

use plyworks_core::{Game, Limits, Request};

/// The request's limits with a fixed time in place of a clock, whose target might have passed
/// before a second search began. Such a time counts from the start of the move.
pub(crate) fn fixed<G: Game>(request: &Request<G>) -> Limits {
    let mut limits = request.limits().clone().time(request.budget().target());
    limits.lines = limits.lines.or(limits.clock.take().map(|_| 1));
    limits
}

/// So many eighths of the time and the nodes.
pub(crate) fn eighths(limits: &Limits, eighths: u32) -> Limits {
    let mut share = limits.clone();
    share.time = limits.time.map(|time| time / 8 * eighths);
    share.nodes = limits.nodes.map(|nodes| nodes / 8 * u64::from(eighths));
    share
}
