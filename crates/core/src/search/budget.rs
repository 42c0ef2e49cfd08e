//! Time management: turning [`Limits`] into a deadline, and watching it cheaply.

use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use core::time::Duration;

use crate::{Clock, Limits};

pub(crate) type Timer<'a> = &'a (dyn Fn() -> Duration + Sync);

/// Kept on the clock, since the system may put us aside at any moment.
const CLOCK_RESERVE: Duration = Duration::from_millis(50);
/// Taken from a fixed time, for unwinding the search and writing its report.
const FINISHING_TIME: Duration = Duration::from_millis(5);
/// The moves that a clock is assumed to have to last for.
const MOVES_AHEAD: u32 = 24;
/// How often a meter aims to read the timer.
const CHECK_PERIOD: Duration = Duration::from_micros(50);
const MAX_NODES_BETWEEN_CHECKS: u64 = 1024;
const MAX_STEPS_BETWEEN_CHECKS: u64 = 256;

/// A limit was reached, and the search must unwind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The time and nodes that one search may spend, shared by its threads.
/// A player gets it from [`Request::budget`](crate::Request::budget).
pub struct Budget<'a> {
    limits: &'a Limits,
    timer: Timer<'a>,
    /// The time that a move of ordinary difficulty deserves.
    target: Duration,
    deadline: Duration,
    nodes: u64,
    halted: AtomicBool,
    /// The nodes of all the meters, in whole thousands, as of their last checks.
    thousands: AtomicUsize,
}

impl<'a> Budget<'a> {
    /// The budget that `limits` allow. `timer` gives the time since thinking began.
    pub fn new(limits: &'a Limits, timer: &'a (dyn Fn() -> Duration + Sync)) -> Self {
        let fixed = limits.move_time().unwrap_or(Duration::MAX);
        let fixed = fixed - FINISHING_TIME.min(fixed / 16);
        let (target, deadline) = limits.clock.map_or((Duration::MAX, fixed), allot);
        let nodes = limits.nodes.unwrap_or(u64::MAX);
        Self {
            limits,
            timer,
            target,
            deadline: deadline.min(fixed),
            nodes,
            halted: false.into(),
            thousands: 0.into(),
        }
    }

    /// The time that a move of ordinary difficulty deserves; [`Duration::MAX`] if there is no limit.
    pub fn target(&self) -> Duration {
        self.target.min(self.deadline)
    }

    /// Whether the deadline has passed or a stop was raised. In a hot loop, use a [`Meter`].
    pub fn is_spent(&self) -> bool {
        self.is_spent_at(self.elapsed())
    }

    fn is_spent_at(&self, now: Duration) -> bool {
        now >= self.deadline || self.halted.load(Relaxed) || self.limits.stop_raised()
    }

    /// The time that an ordinary move deserves, with no limit on nodes.
    pub(crate) fn unmetered(self) -> Self {
        Self { nodes: u64::MAX, deadline: self.target(), ..self }
    }

    /// A meter for one of `threads` threads, which share the node limit equally.
    pub fn meter(&self, threads: usize) -> Meter<'_> {
        let node_limit = (self.nodes / threads.max(1) as u64).max(1);
        Meter {
            budget: self,
            nodes: 0,
            node_limit,
            thousands: 0,
            next_check: 0,
            node_pace: Pace::FIRST,
            steps_left: 0,
            step_pace: Pace::FIRST,
        }
    }

    /// Makes every meter stop at its next check.
    pub(crate) fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    /// The time since thinking began.
    pub fn elapsed(&self) -> Duration {
        (self.timer)()
    }

    /// Whether, on a clock, `percent` of the time that an ordinary move deserves has passed by `now`.
    pub(crate) fn has_used(&self, percent: u32, now: Duration) -> bool {
        self.limits.clock.is_some() && now >= (self.target / 100).saturating_mul(percent)
    }
}

/// The target and the deadline for one move. The increment is not spent before it is earned.
fn allot(clock: Clock) -> (Duration, Duration) {
    let usable = clock.remaining - CLOCK_RESERVE.min(clock.remaining / 8 * 7);
    let moves = clock.moves_to_go.unwrap_or(MOVES_AHEAD).clamp(1, MOVES_AHEAD);
    let most = if moves == 1 { usable / 4 * 3 } else { usable / 2 };
    let target = (usable / moves).saturating_add(clock.increment / 4 * 3).min(most);
    (target, target.saturating_mul(4).min(most))
}

/// One thread's count of nodes. It reads the timer only every so often, whatever a node costs.
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    nodes: u64,
    node_limit: u64,
    /// What the budget has been told of them.
    thousands: usize,
    next_check: u64,
    node_pace: Pace,
    steps_left: u64,
    step_pace: Pace,
}

impl Meter<'_> {
    /// Counts a node, unless a limit has been reached.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Whether time is up, asked between the steps of a long node, such as its rollouts. It counts no node.
    #[inline]
    pub(crate) fn is_late(&mut self) -> bool {
        if self.steps_left == 0 {
            return self.check_step();
        }
        self.steps_left -= 1;
        false
    }

    /// The nodes counted so far.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Its own nodes, and roughly those of the budget's other meters.
    pub(crate) fn shared_nodes(&self) -> u64 {
        self.nodes + 1000 * (self.budget.thousands.load(Relaxed) - self.thousands) as u64
    }

    /// The time at the last check.
    #[inline]
    pub(crate) fn now(&self) -> Duration {
        self.node_pace.checked
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        let stride = self.node_pace.adapt(self.budget.elapsed(), MAX_NODES_BETWEEN_CHECKS);
        let told = core::mem::replace(&mut self.thousands, (self.nodes / 1000) as usize);
        if self.thousands > told {
            self.budget.thousands.fetch_add(self.thousands - told, Relaxed);
        }
        if self.nodes >= self.node_limit || self.budget.is_spent_at(self.now()) {
            return Err(Stopped);
        }
        self.next_check = self.nodes.saturating_add(stride).min(self.node_limit);
        Ok(())
    }

    #[cold]
    fn check_step(&mut self) -> bool {
        let now = self.budget.elapsed();
        if self.budget.is_spent_at(now) {
            self.next_check = 0; // The next node is refused too.
            return true;
        }
        self.steps_left = self.step_pace.adapt(now, MAX_STEPS_BETWEEN_CHECKS) - 1;
        false
    }
}

/// How much of some work fits between two readings of the timer.
struct Pace {
    stride: u64,
    checked: Duration,
}

impl Pace {
    const FIRST: Self = Self { stride: 1, checked: Duration::ZERO };

    /// The next stride. It grows by doubling, but shrinks at once by as much as the last was too slow.
    fn adapt(&mut self, now: Duration, most: u64) -> u64 {
        let taken = now.saturating_sub(core::mem::replace(&mut self.checked, now));
        self.stride = match taken.div_duration_f32(CHECK_PERIOD) as u64 {
            0 => (self.stride * 2).min(most),
            periods => self.stride.div_ceil(periods.max(2)),
        };
        self.stride
    }
}
