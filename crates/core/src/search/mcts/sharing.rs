//! Threads that grow one tree. A thread holds the tree while it descends and backs up, and lets go
//! of it while it judges its leaves. Meanwhile their paths count as lost, so that others go elsewhere.
//! See Chaslot, Winands and van den Herik, "Parallel Monte-Carlo tree search" (2008).

use std::mem::swap;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::vec::Vec;

use super::Leaf;
use super::judge::Judge;
use super::move_ids::MoveIds;
use super::playouts::Played;
use super::simulated::Simulated;
use super::simulation::{Mover, Simulator};
use super::tree::{ROOT, Tree};
use crate::{Cpu, Meter, Seat};

/// Fetching the top of the tree from another core's cache takes as long as a rollout, so a thread
/// picks this many leaves each time.
const LEAVES: usize = 4;

/// What the threads take in turn.
pub(super) struct Shared<G: Simulated> {
    pub(super) tree: Tree<G>,
    pub(super) ids: MoveIds<G::Move>,
    pub(super) is_planted: bool,
}

/// One thread's part in that.
pub(super) struct Share<'a, G: Simulated> {
    shared: &'a Mutex<Shared<G>>,
    held: Option<MutexGuard<'a, Shared<G>>>,
    common_ids: [usize; Seat::MAX],
    /// Whether its next step needs the tree.
    is_waiting: bool,
    pending: Vec<Pending<G>>,
}

/// A simulation that has reached its leaf, and has not been backed up.
struct Pending<G: Simulated> {
    leaf: G,
    payoff: Option<G::Payoff>,
    /// Each node is given by its place in its family, since families may move.
    path: Vec<(usize, Mover)>,
    played: Played<G>,
}

impl<'a, G: Simulated, E: Judge<G>> Simulator<'a, G, E> {
    /// Joins in, and says whether it holds the tree, ready for simulations.
    pub(super) fn join(&mut self, shared: &'a Mutex<Shared<G>>, plant: impl Fn(&mut Self)) -> bool {
        let blank = |_| Pending {
            leaf: self.root.clone(),
            payoff: None,
            path: Vec::new(),
            played: Played::new(),
        };
        let pending = (0..self.batch()).map(blank).collect();
        self.share =
            Some(Share { shared, held: None, common_ids: [0; _], is_waiting: false, pending });
        self.take_tree() && {
            let held = self.share.as_mut().and_then(|share| share.held.as_mut());
            if held.is_some_and(|held| !std::mem::replace(&mut held.is_planted, true)) {
                plant(self);
            }
            true
        }
    }

    /// The simulations that it runs together. An evaluator follows only one path at a time.
    pub(super) fn batch(&self) -> usize {
        if self.options.leaf == Leaf::RandomRollouts { LEAVES } else { 1 }
    }

    /// Runs a batch of simulations, and says whether more may follow.
    #[inline(never)]
    pub(super) fn simulate_shared(&mut self, meter: &mut Meter) -> bool {
        let Some(share) = &mut self.share else { return false };
        let (mut all, mut count) = (std::mem::take(&mut share.pending), 0);
        let is_batch = all.len() > 1;
        while count < all.len() && self.may_simulate(meter) {
            let pending = &mut all[count];
            (pending.leaf, pending.payoff) = Cpu::detect().run(
                #[inline(always)]
                || self.descend(meter),
            );
            if is_batch {
                self.ascend();
            }
            self.add_virtual_loss();
            self.exchange(pending);
            count += 1;
        }
        self.leave_tree();
        for (pending, left) in all.iter_mut().zip((0..count).rev()) {
            self.share.iter_mut().for_each(|share| share.is_waiting = left == 0);
            self.exchange(pending);
            if pending.payoff.is_none() {
                pending.payoff = Cpu::detect().run(
                    #[inline(always)]
                    || self.evaluate_leaf(&pending.leaf, || meter.is_late()),
                );
            }
            if !is_batch {
                self.ascend();
            }
            self.exchange(pending);
        }
        if !self.take_tree() {
            return false;
        }
        for pending in &mut all[..count] {
            self.exchange(pending);
            self.remove_virtual_loss();
            self.back_up(&pending.leaf, pending.payoff);
        }
        let is_full = count == all.len();
        self.share.iter_mut().for_each(|share| swap(&mut share.pending, &mut all));
        is_full
    }

    /// Sets the present simulation aside, or takes it up again.
    fn exchange(&mut self, pending: &mut Pending<G>) {
        swap(&mut self.path, &mut pending.path);
        swap(&mut self.playouts.played, &mut pending.played);
    }

    fn add_virtual_loss(&mut self) {
        let mut parent = ROOT;
        for step in 0..self.path.len() {
            let index = self.path[step].0;
            self.path[step].0 -= self.tree.nodes[parent].children().start;
            self.tree.nodes[index].visits += 1;
            self.refresh(index);
            // With few visits, a move's value is nearly all its AMAF mean, so that must suffer too.
            if let Some(extra) = self.tree.extras.get_mut(index) {
                extra.amaf_weight *= 1.0 - 1.0 / (self.tree.nodes[index].visits + 1) as f32;
            }
            parent = index;
        }
    }

    fn remove_virtual_loss(&mut self) {
        let mut parent = ROOT;
        for (index, _) in &mut self.path {
            *index += self.tree.nodes[parent].children().start;
            self.tree.nodes[*index].visits -= 1;
            parent = *index;
        }
    }

    pub(super) fn leave_tree(&mut self) {
        if let Some(share) = &mut self.share
            && let Some(mut held) = share.held.take()
        {
            self.playouts.ids.unite(&mut held.ids, &mut share.common_ids);
            swap(&mut self.tree, &mut held.tree);
        }
    }

    /// Whether it needs the tree next, and another thread has that. If none has, it takes it.
    pub(super) fn must_wait(&mut self) -> bool {
        self.share.as_ref().is_some_and(|it| it.is_waiting) && self.try_to_take_tree() == Ok(false)
    }

    /// Takes the tree back unless another thread has it. It is an error if that one has panicked.
    #[inline(never)]
    fn try_to_take_tree(&mut self) -> Result<bool, ()> {
        let Some(share) = self.share.as_mut().filter(|it| it.held.is_none()) else {
            return Ok(true);
        };
        let held = match share.shared.try_lock() {
            Ok(held) => share.held.insert(held),
            Err(TryLockError::WouldBlock) => return Ok(false),
            Err(TryLockError::Poisoned(_)) => return Err(()),
        };
        swap(&mut self.tree, &mut held.tree);
        self.playouts.ids.unite(&mut held.ids, &mut share.common_ids);
        Ok(true)
    }

    /// Waits for the tree, and says whether it came. Sleeping would take longer than the wait.
    fn take_tree(&mut self) -> bool {
        loop {
            match self.try_to_take_tree() {
                Ok(false) => std::thread::yield_now(),
                taken => return taken.is_ok(),
            }
        }
    }
}
