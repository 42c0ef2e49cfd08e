//! RAVE: a move shares in the results of simulations that play it later, "all moves as first" (AMAF).
//! See Gelly and Silver, "Monte-Carlo tree search and rapid action value estimation in computer Go" (2011).
//!
//! Only a node with enough visits has a table of those results, and the others use the nearest
//! above them (GRAVE). See Cazenave, "Generalized rapid action value estimation" (2015).

use alloc::vec::Vec;

use super::judge::Judge;
use super::move_ids::Mean;
use super::simulated::Simulated;
use super::simulation::Simulator;
use super::tree::{Extra, ROOT};

/// A new table starts from the one above it, whose means count for at most so many games.
const INHERITED_GAMES: f32 = 10.0;

/// The AMAF tables of a tree's nodes, each with a mean for every move id.
#[derive(Default)]
pub(super) struct AmafTables {
    tables: Vec<Vec<Mean>>,
    /// The bytes that they may take.
    room: usize,
}

impl AmafTables {
    pub(super) fn new(room: usize) -> Self {
        Self { tables: Vec::new(), room }
    }

    pub(super) fn clear(&mut self) {
        self.tables.clear();
    }

    /// Gives a node a table that starts from another, if there is room. A root needs none.
    fn add(&mut self, node: &mut Extra, above: Option<usize>) {
        let above = above.map_or(&[][..], |above| &self.tables[above]);
        if above.is_empty() || (self.tables.len() + 1) * size_of_val(above) <= self.room {
            self.tables.push(above.iter().map(|mean| mean.faded(INHERITED_GAMES)).collect());
            node.amaf_table = self.tables.len() as u32;
        }
    }

    /// Drops the tables of nodes that are gone. The first node is the new root, and may inherit the old one's.
    pub(super) fn keep_for(&mut self, nodes: &mut [Extra], old_root: Extra) {
        if let Some(root) = nodes.first_mut().filter(|root| root.amaf_table == 0) {
            self.add(root, old_root.table());
        }
        let mut old = core::mem::take(&mut self.tables);
        for node in nodes {
            if let Some(table) = node.table() {
                self.tables.push(core::mem::take(&mut old[table]));
                node.amaf_table = self.tables.len() as u32;
            }
        }
    }
}

impl Extra {
    #[inline]
    fn table(&self) -> Option<usize> {
        (self.amaf_table as usize).checked_sub(1)
    }
}

impl<G: Simulated, E: Judge<G>> Simulator<'_, G, E> {
    /// The child with the highest Q + U, where Q is in part its AMAF mean.
    #[inline(never)]
    pub(super) fn select_by_amaf(&mut self, parent: usize) -> usize {
        let tree = &mut self.tree;
        let above = self.path.iter().rev().map(|step| step.0).chain([ROOT]);
        let nearest = above.filter_map(|index| tree.extras[index].table()).next();
        let (node, extra) = (&tree.nodes[parent], &mut tree.extras[parent]);
        if extra.amaf_table == 0 && (parent == ROOT || node.visits >= self.options.grave) {
            tree.amaf.add(extra, nearest);
        }
        let table = extra.table().or(nearest).map_or(&[][..], |table| &tree.amaf.tables[table]);
        let (rate, mut best) = (self.rates.get(node.visits), (f32::NEG_INFINITY, 0));
        for (child, extra) in node.children().zip(&tree.extras[node.children()]) {
            let amaf = table.get(extra.id as usize).unwrap_or(&Mean::UNKNOWN).reward;
            let value = tree.q_and_u.sum(child, rate) + extra.amaf_weight * amaf;
            best = if value > best.0 { (value, child) } else { best };
        }
        best.1
    }

    /// Credits each table on the path with the moves that were played below its node.
    #[inline(never)]
    pub(super) fn update_amaf(&mut self) {
        let (tree, bound) = (&mut self.tree, self.playouts.ids.bound::<G>());
        let nodes = core::iter::once(ROOT).chain(self.path.iter().map(|step| step.0));
        for (depth, index) in nodes.enumerate() {
            let Some(table) = tree.extras[index].table() else { continue };
            let table = &mut tree.amaf.tables[table];
            table.resize(bound.max(table.len()), Mean::UNKNOWN);
            self.playouts.each_result(depth, |id, reward| {
                table.get_mut(id as usize).into_iter().for_each(|mean| mean.add(reward));
            });
        }
    }
}
