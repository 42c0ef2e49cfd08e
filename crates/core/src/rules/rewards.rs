//! What each seat gets from a game.

use core::fmt;
use core::ops::{Add, Deref, Mul};

use crate::{Outcome, Seat};

/// What each seat has earned or can expect, from 0 to 1. It is a slice, which a [`Seat`] indexes.
///
/// ```
/// # use plyworks_core::{Outcome, Rewards, Seat};
/// let rewards = Rewards::new(3, |seat| [0.2, 0.4, 0.4][seat]);
/// assert!(rewards.winners().eq([Seat::Second, Seat::Third]));
/// assert_eq!(rewards.to_string(), "second");
/// assert_eq!(*Rewards::from(Outcome::Draw), [0.5, 0.5]);
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Rewards {
    values: [f32; Seat::MAX],
    seats: usize,
}

impl Rewards {
    /// The rewards of so many seats. Each is kept within 0 and 1.
    #[inline]
    pub fn new(seats: usize, mut reward: impl FnMut(Seat) -> f32) -> Self {
        let mut values = [0.0; Seat::MAX];
        for seat in Seat::all(seats) {
            // Unlike `clamp`, this leaves no NaN.
            values[seat] = Some(reward(seat)).filter(|&value| value > 0.0).unwrap_or(0.0).min(1.0);
        }
        Self { values, seats: seats.min(Seat::MAX) }
    }

    /// Equal shares, as of a game that was never finished. A lone seat then earns nothing.
    pub fn even(seats: usize) -> Self {
        Self::new(seats, |_| if seats == 1 { 0.0 } else { 1.0 / seats as f32 })
    }

    /// The seats that have the highest reward.
    pub fn winners(self) -> impl Iterator<Item = Seat> + Clone {
        let highest = self.iter().copied().fold(0.0, f32::max);
        Seat::all(self.seats).filter(move |&seat| self[seat] == highest)
    }

    /// The first of the winners, unless all the rewards are equal.
    pub fn winner(self) -> Option<Seat> {
        self.winners().next().filter(|_| self.winners().count() < self.seats)
    }

    /// The same as an outcome, if these are the rewards that one gives.
    pub fn outcome(self) -> Option<Outcome> {
        let outcome = self.winner().map_or(Outcome::Draw, |seat| Outcome::Win(seat.side()));
        (self == outcome.into()).then_some(outcome)
    }
}

impl Eq for Rewards {}

impl From<Outcome> for Rewards {
    fn from(outcome: Outcome) -> Self {
        Self::new(2, |seat| outcome.reward(seat.side()))
    }
}

impl Deref for Rewards {
    type Target = [f32];

    #[inline]
    fn deref(&self) -> &[f32] {
        &self.values[..self.seats]
    }
}

/// Seat by seat, as towards a mean.
impl Add for Rewards {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { values: core::array::from_fn(|at| self.values[at] + other.values[at]), ..self }
    }
}

impl Mul<f32> for Rewards {
    type Output = Self;

    #[inline]
    fn mul(self, weight: f32) -> Self {
        Self { values: self.values.map(|value| value * weight), ..self }
    }
}

impl fmt::Debug for Rewards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// The [winner](Rewards::winner), or `draw`.
impl fmt::Display for Rewards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.winner().map_or("draw", Seat::name))
    }
}
