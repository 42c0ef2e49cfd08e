//! Finding the legal plays of a roll.
//!
//! Any play can be made with the rearmost of its men first, so only that order is tried.

use super::men::{BAR, HOME, Men, OFF, all_opposite};

/// No roll of two different numbers has more plays: each die can move one of 15 men.
const MAX_UNEVEN_PLAYS: usize = 15 * 15 + 15;

/// A man's move by one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) from: u8,
    pub(super) die: u8,
}

impl Step {
    #[inline]
    pub(super) fn to(self) -> u8 {
        self.from.saturating_sub(self.die)
    }
}

/// All that a side does with a roll: up to four steps, in a byte each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Play(u32);

impl Play {
    /// The play of a side that cannot move.
    pub const PASS: Self = Self(0);

    /// The sets of up to four points, with repeats, from 25.
    pub(super) const INDICES: usize = 29 * 28 * 27 * 26 / 24;

    /// A number for the points that the men leave, which with the dice are all of a play.
    pub(super) fn index(self, [high, low]: [u8; 2]) -> usize {
        let mut starts = [0; 4];
        for (place, Step { from, die }) in self.steps().enumerate() {
            starts[if high == low { place } else { usize::from(die == low) }] = usize::from(from);
        }
        if high != low {
            return 26 * starts[0] + starts[1];
        }
        // The combinatorial number system.
        starts.sort_unstable();
        let choose = |n: usize, k: usize| {
            (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
        };
        starts.into_iter().enumerate().map(|(place, from)| choose(from + place, place + 1)).sum()
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        4 - self.0.leading_zeros() as usize / 8
    }

    #[inline]
    fn then(self, Step { from, die }: Step) -> Self {
        Self(self.0 | u32::from(from << 3 | die) << (8 * self.len()))
    }

    #[inline]
    pub(super) fn steps(self) -> impl Iterator<Item = Step> + Clone {
        let bytes = self.0.to_le_bytes().into_iter().take_while(|&byte| byte != 0);
        bytes.map(|byte| Step { from: byte >> 3, die: byte & 7 })
    }
}

/// The board as the side that moves sees it, part of the way through a play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mover {
    pub(super) men: Men,
    /// The points that the other side has closed, and those on which it still has a lone man.
    pub(super) closed: u32,
    pub(super) blots: u32,
}

impl Mover {
    #[inline]
    pub(super) fn new(men: Men, other: Men) -> Self {
        let closed = all_opposite(other.made());
        Self { men, closed, blots: all_opposite(other.held()) & !closed }
    }

    /// The steps that a die allows, from a point no higher than `highest`, the rearmost first.
    #[inline]
    pub(super) fn steps(&self, die: u8, highest: u8) -> impl Iterator<Item = Step> + use<> {
        let (held, rearmost) = (self.men.held(), self.men.rearmost());
        let mut starts = held & !(self.closed << die) & (u32::MAX << (die + 1));
        if rearmost == BAR {
            starts &= 1 << BAR;
        } else if rearmost <= HOME {
            starts |= held & 1 << die.min(rearmost);
        }
        starts &= (2 << highest) - 1;
        std::iter::from_fn(move || {
            let from = starts.checked_ilog2()?;
            starts ^= 1 << from;
            Some(Step { from: from as u8, die })
        })
    }

    #[inline]
    pub(super) fn after(mut self, step: Step) -> Self {
        self.men.shift(step.from, step.to());
        self.blots &= !(1 << step.to());
        self
    }

    pub(super) fn hits(&self, step: Step) -> bool {
        step.to() != OFF && self.blots >> step.to() & 1 != 0
    }

    /// Gives one play for each position that a roll can lead to.
    #[inline]
    pub(super) fn plays(&self, [high, low]: [u8; 2], mut emit: impl FnMut(Play)) {
        if high != low {
            return self.uneven_plays(high, low, emit);
        }
        // One step never stops another, so any order shows how many can be made.
        let next = |mover: &Self| Some(mover.after(mover.steps(high, BAR).next()?));
        let count = std::iter::successors(Some(*self), next).skip(1).take(4).count();
        self.repeat(Step { from: BAR, die: high }, count, Play::PASS, &mut emit);
    }

    /// Adds `count` more steps of a double to a play.
    fn repeat(&self, last: Step, count: usize, play: Play, emit: &mut impl FnMut(Play)) {
        if count == 0 {
            return emit(play);
        }
        for step in self.steps(last.die, last.from) {
            self.after(step).repeat(step, count - 1, play.then(step), emit);
        }
    }

    #[inline]
    fn uneven_plays(&self, high: u8, low: u8, mut emit: impl FnMut(Play)) {
        let (mut seen, mut count) = ([0; MAX_UNEVEN_PLAYS], 0);
        for (one, other) in [(high, low), (low, high)] {
            for first in self.steps(one, BAR) {
                let between = self.after(first);
                for second in between.steps(other, first.from) {
                    let change = self.change(first, second);
                    if !seen[..count].contains(&change) {
                        (seen[count], count) = (change, count + 1);
                        emit(Play::PASS.then(first).then(second));
                    }
                }
            }
        }
        if count == 0 {
            let die = [high, low].into_iter().find(|&die| self.steps(die, BAR).next().is_some());
            match die {
                Some(die) => self.steps(die, BAR).for_each(|step| emit(Play::PASS.then(step))),
                None => emit(Play::PASS),
            }
        }
    }

    /// A number that two pairs of steps share just if they lead to the same position.
    #[inline]
    fn change(&self, first: Step, second: Step) -> u32 {
        let (one, other) = (first.to(), second.to());
        let points = match one == second.from && !self.hits(first) {
            true => [first.from, OFF, other, OFF],
            false => [first.from, second.from, one.max(other), one.min(other)],
        };
        u32::from_le_bytes(points)
    }
}
