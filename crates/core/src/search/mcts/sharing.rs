//! Threads that grow one tree. A thread holds the tree while it descends and backs up, and lets go
//! of it while it judges its leaf. Meanwhile its path counts as lost, so that the others go elsewhere.
//! See Chaslot, Winands and van den Herik, "Parallel Monte-Carlo tree search" (2008).

use std::sync::{Mutex, MutexGuard, TryLockError};
use std::vec::Vec;

use super::judge::Judge;
use super::move_ids::MoveIds;
use super::simulated::Simulated;
use super::simulation::Simulator;
use super::tree::{ROOT, Tree};
use crate::Seat;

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
    /// Each node of the path by its place in its family, since families may move.
    places: Vec<usize>,
    common_ids: [usize; Seat::MAX],
}

impl<'a, G: Simulated, E: Judge<G>> Simulator<'a, G, E> {
    /// Joins in, and says whether it holds the tree, ready for simulations.
    pub(super) fn join(&mut self, shared: &'a Mutex<Shared<G>>, plant: impl Fn(&mut Self)) -> bool {
        self.share = Some(Share { shared, held: None, places: Vec::new(), common_ids: [0; _] });
        self.take_tree() && {
            let held = self.share.as_mut().and_then(|share| share.held.as_mut());
            if held.is_some_and(|held| !std::mem::replace(&mut held.is_planted, true)) {
                plant(self);
            }
            true
        }
    }

    /// Leaves the tree to the others, with a virtual loss along the path.
    #[inline(never)]
    pub(super) fn leave_tree(&mut self) {
        let Some(mut share) = self.share.take() else { return };
        if let Some(mut held) = share.held.take() {
            let mut parent = ROOT;
            for step in 0..self.path.len() {
                let index = self.path[step].0;
                share.places.push(index - self.tree.nodes[parent].children().start);
                self.tree.nodes[index].visits += 1;
                self.refresh(index);
                parent = index;
            }
            self.playouts.ids.unite(&mut held.ids, &mut share.common_ids);
            std::mem::swap(&mut self.tree, &mut held.tree);
        }
        self.share = Some(share);
    }

    /// Takes the tree back unless another thread has it. It is an error if that one has panicked.
    #[inline(never)]
    pub(super) fn try_to_take_tree(&mut self) -> Result<bool, ()> {
        let Some(share) = self.share.as_mut().filter(|it| it.held.is_none()) else {
            return Ok(true);
        };
        let held = match share.shared.try_lock() {
            Ok(held) => share.held.insert(held),
            Err(TryLockError::WouldBlock) => return Ok(false),
            Err(TryLockError::Poisoned(_)) => return Err(()),
        };
        std::mem::swap(&mut self.tree, &mut held.tree);
        self.playouts.ids.unite(&mut held.ids, &mut share.common_ids);
        let mut parent = ROOT;
        for (step, place) in self.path.iter_mut().zip(share.places.drain(..)) {
            parent = self.tree.nodes[parent].children().start + place;
            step.0 = parent;
            self.tree.nodes[parent].visits -= 1;
        }
        Ok(true)
    }

    /// Waits for the tree, and says whether it came. Sleeping would take longer than the wait.
    pub(super) fn take_tree(&mut self) -> bool {
        loop {
            match self.try_to_take_tree() {
                Ok(false) => std::thread::yield_now(),
                taken => return taken.is_ok(),
            }
        }
    }
}
