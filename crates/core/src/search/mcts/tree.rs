//! The tree: one vector, in which each node's children lie side by side.

use alloc::vec::Vec;
use core::ops::Range;

use super::MctsOptions;
use super::information_sets::Availability;
use super::rave::AmafTables;
use super::selection::QAndU;
use super::simulated::Simulated;
use super::transpositions::Transpositions;
use crate::machine::reserve_huge;
use crate::{Forced, Position, Proof, Request, Stopped};

pub(super) const ROOT: usize = 0;
/// How many of the old tree's most shallow nodes are looked through for the new root.
const REUSE_CANDIDATES: usize = 4096;
/// The families that are moved between looks at the time.
const COMPACTED_BETWEEN_CHECKS: usize = 4096;
/// An end of the game that is still the favourite after so many visits is where the main line ends.
const SETTLED_VISITS: u32 = 4096;

/// A move and its results, which are for the seat that plays it.
#[derive(Clone, Copy)]
pub(super) struct Node<M> {
    pub(super) rewards: f64,
    pub(super) visits: u32,
    first_child: u32,
    child_count: u16,
    /// The place of the child that the next simulation visits. It is chosen on the way back up,
    /// where no level has to wait for another.
    pub(super) next: u16,
    /// 0 if nothing is proven, or else the verdict in the low two bits and the plies above them.
    proof: u16,
    pub(super) mv: M,
}

impl<M> Node<M> {
    #[inline]
    pub(super) fn new(mv: M) -> Self {
        Self { rewards: 0.0, visits: 0, first_child: 0, child_count: 0, next: 0, proof: 0, mv }
    }

    #[inline]
    pub(super) fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    /// What the move forces, its own ply included.
    #[inline]
    pub(super) fn proof(&self) -> Option<Proof> {
        let forced = [None, Some(Forced::Loss), Some(Forced::Draw), Some(Forced::Win)]
            [usize::from(self.proof & 3)]?;
        Some(Proof { outcome: forced, plies: u32::from(self.proof >> 2) })
    }

    #[inline]
    fn prove(&mut self, proof: Proof) {
        self.proof =
            (proof.plies.min(u32::from(u16::MAX >> 2)) as u16) << 2 | (proof.outcome as u16 + 1);
    }
}

/// What a node needs only for priors, widening and RAVE.
#[derive(Clone, Copy, Default)]
pub(super) struct Extra {
    pub(super) prior: f32,
    /// What it is expected to earn until it has been tried.
    pub(super) urgency: f32,
    /// Under RAVE: its move's id, the share of Q that is its AMAF mean, and its own table, from 1.
    pub(super) id: u32,
    pub(super) amaf_weight: f32,
    pub(super) amaf_table: u32,
    /// Under widening, the visits at which it gets more children; 0 once it has them all.
    pub(super) widen_at: u32,
}

pub(super) struct Tree<G: Position> {
    /// The root's position; `None` for an empty tree.
    pub(super) position: Option<G>,
    /// The keys of the positions before it.
    pub(super) history: Vec<u64>,
    /// Whether the root was allowed only some of its moves.
    pub(super) restricted: bool,
    pub(super) nodes: Vec<Node<G::Move>>,
    pub(super) q_and_u: QAndU,
    /// One for each node, or none at all.
    pub(super) extras: Vec<Extra>,
    /// The same, where something is hidden.
    pub(super) availability: Vec<Availability>,
    pub(super) amaf: AmafTables,
    pub(super) transpositions: Transpositions,
    full: bool,
}

impl<G: Simulated> Tree<G> {
    pub(super) fn new(options: &MctsOptions, bytes: usize) -> Self {
        let for_tables = if options.rave > 0 { bytes / 4 } else { 0 };
        let count =
            ((bytes - for_tables) / Self::bytes_per_node(options)).min(u32::MAX as usize / 2);
        let extras = reserve_huge(if has_extras(options) { count } else { 0 });
        Self {
            position: None,
            history: Vec::new(),
            restricted: false,
            nodes: reserve_huge(count),
            q_and_u: QAndU::with_capacity(count),
            extras,
            availability: Vec::new(),
            amaf: AmafTables::new(for_tables),
            transpositions: Transpositions::default(),
            full: false,
        }
    }

    pub(super) fn bytes_per_node(options: &MctsOptions) -> usize {
        size_of::<Node<G::Move>>()
            + QAndU::BYTES_PER_NODE
            + if has_extras(options) { size_of::<Extra>() } else { 0 }
            + if G::HIDDEN { size_of::<Availability>() } else { 0 }
    }

    pub(super) fn clear(&mut self) {
        self.position = None;
        self.nodes.clear();
        self.extras.clear();
        self.availability.clear();
        self.amaf.clear();
        self.full = false;
    }

    /// Whether `count` more nodes fit. Once some have not, the tree counts as full.
    #[inline]
    pub(super) fn make_room(&mut self, count: usize) -> bool {
        self.full |= self.nodes.len() + count > self.nodes.capacity();
        !self.full
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.full
    }

    #[inline]
    pub(super) fn is_solved(&self) -> bool {
        self.nodes.first().is_some_and(|root| root.proof != 0)
    }

    /// Records what a node's move forces. A proven loss is never selected again.
    #[inline]
    pub(super) fn prove(&mut self, index: usize, proof: Proof) {
        self.nodes[index].prove(proof);
        if proof.outcome == Forced::Loss {
            self.q_and_u.set(index, 0.0, 0.0);
            self.extras.get_mut(index).into_iter().for_each(|extra| extra.amaf_weight = 0.0);
        }
    }

    /// Whether widening has left out any of a node's moves.
    #[inline]
    pub(super) fn is_narrow(&self, index: usize) -> bool {
        self.extras.get(index).is_some_and(|extra| extra.widen_at > 0)
    }

    /// Copies a family to the end, where it has room to grow.
    pub(super) fn move_to_end(&mut self, family: Range<usize>) {
        let end = self.nodes.len();
        self.nodes.extend_from_within(family.clone());
        self.extras.extend_from_within(family.clone());
        self.q_and_u.add(end..self.nodes.len(), 0.0);
        self.q_and_u.copy_within(family, end);
    }

    /// Makes some nodes the children of `parent`.
    #[inline]
    pub(super) fn adopt(&mut self, parent: usize, family: Range<usize>) {
        let child_count = family.len().min(u16::MAX.into()) as u16;
        (self.nodes[parent].first_child, self.nodes[parent].child_count) =
            (family.start as u32, child_count);
    }

    /// The moves expected after a node.
    pub(super) fn line(&self, from: usize) -> impl Iterator<Item = G::Move> {
        self.main_line(from).map(|node| node.mv)
    }

    /// Whether the main line has so many plies, or will get no longer.
    pub(super) fn reaches(&self, depth: usize) -> bool {
        let is_end = |node: &Node<G::Move>| node.proof().is_some() || node.child_count == 0;
        let is_settled = |node: &Node<G::Move>| is_end(node) && node.visits >= SETTLED_VISITS;
        self.full || self.main_line(ROOT).count() >= depth || self.main_line(ROOT).any(is_settled)
    }

    fn main_line(&self, from: usize) -> impl Iterator<Item = &Node<G::Move>> {
        let best_child = |&parent: &usize| {
            let known =
                |&child: &usize| self.nodes[child].visits > 0 || self.nodes[child].proof != 0;
            let rank = |&child: &usize| {
                preference(self.nodes[child].proof(), self.nodes[child].visits.into())
            };
            self.nodes[parent].children().filter(known).max_by_key(rank)
        };
        core::iter::successors(Some(from), best_child).skip(1).map(|index| &self.nodes[index])
    }

    /// Keeps only the part of the tree below the request's position, if it has one. It gives up a
    /// part that would take more than half of the move's time to keep.
    pub(super) fn reuse(&mut self, request: &Request<G>) -> bool {
        let budget = request.budget();
        let is_late = || budget.is_spent() || budget.elapsed() > budget.target() / 2;
        match self.find(request.game(), request.history()) {
            None => false,
            Some(ROOT) => !self.restricted,
            Some(root) => self.compact(root, is_late).is_ok(),
        }
    }

    /// Looks for a position with its history, on which its proofs rest, nearest first. It compares
    /// whole hashes, since a game's keys may collide.
    fn find(&self, game: &G, history: &[u64]) -> Option<usize> {
        let (wanted, window) = (game.identity(), game.window_of_repetition());
        // Each node with its position and its parent's place in this list.
        let (mut queue, mut place) =
            (alloc::vec![(ROOT, self.position.clone()?, None::<usize>)], 0);
        while let Some((index, position, parent)) = queue.get(place).cloned() {
            let path =
                core::iter::successors(parent, |&at| queue[at].2).map(|at| queue[at].1.digest());
            let earlier = path.chain(self.history.iter().rev().copied());
            if position.identity() == wanted
                && earlier.take(window).eq(history.iter().rev().copied().take(window))
            {
                return Some(index);
            }
            let expanded =
                self.nodes[index].children().filter(|&child| self.nodes[child].child_count > 0);
            for child in expanded.take(REUSE_CANDIDATES - queue.len()) {
                queue.push((child, position.child(self.nodes[child].mv), Some(place)));
            }
            place += 1;
        }
        None
    }

    /// Makes a node the root, and slides its descendants to the front. Moving each family in the
    /// order of its old place overwrites nothing that is still needed. If it is stopped, the tree
    /// must be cleared.
    fn compact(&mut self, root: usize, is_late: impl Fn() -> bool) -> Result<(), Stopped> {
        let check = |done: usize| {
            let is_due = (done + 1).is_multiple_of(COMPACTED_BETWEEN_CHECKS);
            if is_due && is_late() { Err(Stopped) } else { Ok(()) }
        };
        let (mut families, mut listed) = (alloc::vec![self.nodes[root].children()], 0);
        // With transpositions, several nodes may lead to a family.
        let mut is_listed =
            alloc::vec![false; if self.transpositions.is_on() { self.nodes.len() } else { 0 }];
        while let Some(family) = families.get(listed).cloned() {
            check(listed)?;
            let expanded = self.nodes[family].iter().filter(|node| node.child_count > 0);
            families.extend(expanded.map(Node::children).filter(|family| {
                is_listed.get_mut(family.start).is_none_or(|it| !core::mem::replace(it, true))
            }));
            listed += 1;
        }
        sort_by_start(&mut families);
        let (mut new_starts, mut end) = (Vec::new(), 0);
        let old_root = self.extras.first().copied().unwrap_or_default();
        for family in core::iter::once(root..root + 1).chain(families) {
            check(new_starts.len())?;
            self.nodes.copy_within(family.clone(), end);
            self.q_and_u.copy_within(family.clone(), end);
            if !self.extras.is_empty() {
                self.extras.copy_within(family.clone(), end);
            }
            new_starts.push((family.start as u32, end as u32));
            end += family.len();
        }
        self.nodes.truncate(end);
        self.extras.truncate(end);
        self.amaf.keep_for(&mut self.extras, old_root);
        let moved = &new_starts[1..];
        for (done, node) in self.nodes.iter_mut().filter(|node| node.child_count > 0).enumerate() {
            check(done)?;
            node.first_child = moved[moved.partition_point(|&(old, _)| old < node.first_child)].1;
        }
        self.full = false;
        Ok(())
    }
}

fn sort_by_start(families: &mut [Range<usize>]) {
    families.sort_unstable_by_key(|family| family.start);
}

#[inline]
pub(super) fn has_extras(options: &MctsOptions) -> bool {
    options.priors || options.rave > 0 || options.widening > 0
}

/// Orders moves for play: the quickest win, else the most visited, else the slowest loss.
pub(super) fn preference(proof: Option<Proof>, visits: u64) -> i64 {
    (i64::from(proof.map_or(0, |proof| proof.score().value())) << 48) + visits as i64
}
