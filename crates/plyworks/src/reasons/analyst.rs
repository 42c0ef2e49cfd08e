//! The small searches that reasons need. They are not the player's, whose table and tree stay as they were.

use crate::{AnyGame, AnyPlayer, Limits, Report};

/// Each of up to five searches gets one part in so many of the player's nodes.
const SHARE: u64 = 70;
const LEAST_NODES: u64 = 250;
const MOST_NODES: u64 = 20_000;
/// With more moves than this, the least nodes do not reach a second ply.
pub(super) const WIDE: usize = 64;

pub(super) struct Analyst {
    player: AnyPlayer,
    /// Its share of the player's nodes.
    nodes: u64,
    /// Whether it sees only the ends of games, so that its other lines mean nothing.
    pub(super) is_blind: bool,
}

impl Analyst {
    /// `None` unless the game is for two sides. `nodes` are those that the player took.
    pub(super) fn new(game: &dyn AnyGame, nodes: u64) -> Option<Self> {
        game.info().is_two_sided.then_some(())?;
        let has_network = game.origin().network.get().is_ok_and(|network| network.is_some());
        let is_blind = !has_network && !game.trainable().has_evaluator();
        let sight = if is_blind { ",rollouts=0" } else { "" };
        let player = game.player(&format!("pvs:memory=256KiB,continuations=off{sight}")).ok()?;
        Some(Self { player, nodes: (nodes / SHARE).min(MOST_NODES), is_blind })
    }

    /// A search of some moves, or of all if none is named, provided that it has looked at each.
    pub(super) fn search(
        &mut self,
        game: &dyn AnyGame,
        among: &[String],
    ) -> Option<Report<String>> {
        let (moves, mut limits) =
            (game.move_count(), Limits::new().nodes(self.nodes.max(LEAST_NODES)));
        if moves > WIDE && self.nodes < LEAST_NODES.max(2 * moves as u64) {
            // Named moves are being tested, which takes the replies to them.
            limits = Limits::new().nodes(MOST_NODES).depth(if among.is_empty() { 1 } else { 2 });
        }
        let report = game.think_among(&mut self.player, &limits, among).ok();
        report.filter(|report| report.depth > 0)
    }
}
