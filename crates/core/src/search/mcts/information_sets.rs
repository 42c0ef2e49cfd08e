//! Information-set MCTS: one tree for all the positions that a seat might be in. Each simulation
//! deals afresh, and follows only the moves that are legal in its deal.
//! See Cowling, Powley and Whitehouse, "Information set Monte Carlo tree search" (2012).
//!
//! The moves that the searching seat cannot tell apart share a node, so that its own later choices
//! never rest on them.

use super::judge::Judge;
use super::simulated::Simulated;
use super::simulation::{Simulator, sqrt};
use super::tree::{Node, ROOT};
use crate::Turn;

/// What a node needs only where something is hidden.
#[derive(Clone, Copy, Default)]
pub(super) struct Availability {
    /// The visits to its parent in which its move was legal.
    visits: u32,
    /// Whether it stands for all the moves that are not seen.
    is_unseen: bool,
}

impl<G: Simulated, E: Judge<G>> Simulator<'_, G, E> {
    /// The child to visit in this deal, and its move: one that has not been tried, or else the best
    /// by UCB1, with a move's availability for its parent's visits. `None` if the tree ends here.
    #[inline(always)]
    pub(super) fn select_available(&mut self, parent: usize, game: &G) -> Option<(usize, G::Move)> {
        self.list_available(parent, game);
        let mut best = (f32::NEG_INFINITY, None);
        for child in self.tree.nodes[parent].children() {
            let (node, available) = (&self.tree.nodes[child], &mut self.tree.availability[child]);
            let is_same = |&mv: &G::Move| match available.is_unseen {
                true => !game.is_seen(mv),
                false => mv == node.mv && game.is_seen(mv),
            };
            let Some(place) = self.moves.iter().position(is_same) else { continue };
            available.visits += 1;
            let share = 1.0 / node.visits as f32;
            let bound = match node.visits {
                0 => f32::INFINITY,
                _ => node.rewards as f32 * share + self.rates.get(available.visits) * sqrt(share),
            };
            let mv = self.moves.swap_remove(place);
            best = if bound > best.0 { (bound, Some((child, mv))) } else { best };
        }
        let Some(&mv) = self.moves.get(self.rng.below(self.moves.len())) else { return best.1 };
        let available = Availability { visits: 1, is_unseen: !game.is_seen(mv) };
        Some((self.add_child(parent, mv, available)?, mv))
    }

    /// Lists the moves to choose from. Chance chooses for itself, and one unseen move stands for all.
    #[inline(always)]
    fn list_available(&mut self, parent: usize, game: &G) {
        self.moves.clear();
        match game.mover() {
            _ if parent == ROOT => self.moves.extend(&self.root_moves),
            Turn::Seat(_) => game.list(|mv| self.moves.push(mv)),
            Turn::Chance => self.moves.extend(game.draw(&mut self.rng)),
            Turn::Over => {}
        }
        if let unseen @ 2.. = self.moves.iter().filter(|&&mv| !game.is_seen(mv)).count() {
            let (kept, mut met) = (1 + self.rng.below(unseen), 0);
            self.moves.retain(|&mv| game.is_seen(mv) || (met += 1, met == kept).1);
        }
    }

    /// Adds a child, if there is room. A family has room for a power of two, and moves when that is full.
    fn add_child(&mut self, parent: usize, mv: G::Move, available: Availability) -> Option<usize> {
        let tree = &mut self.tree;
        let mut family = tree.nodes[parent].children();
        if family.is_empty() || family.len().is_power_of_two() {
            let (first, room) = (tree.nodes.len(), (2 * family.len()).max(1));
            (room <= u16::MAX.into() && tree.make_room(room)).then_some(())?;
            tree.nodes.extend_from_within(family.clone());
            tree.availability.extend_from_within(family.clone());
            tree.nodes.resize(first + room, Node::new(mv));
            tree.availability.resize(first + room, available);
            family = first..first + family.len();
        }
        (tree.nodes[family.end], tree.availability[family.end]) = (Node::new(mv), available);
        tree.adopt(parent, family.start..family.end + 1);
        Some(family.end)
    }
}
