//! What a position is worth.

use core::fmt;
use core::ops::{Neg, Not};

use crate::{Outcome, Side};

/// A position's worth to the side to move: an estimate, or a win or loss counted in plies.
///
/// ```
/// # use plyworks_core::Score;
/// assert!(Score::win_in(1) > Score::win_in(3));
/// assert!(Score::win_in(3) > Score::estimate(i32::MAX));
/// assert_eq!(-Score::win_in(3), Score::loss_in(3));
/// assert_eq!(Score::loss_in(4).to_string(), "loss in 4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

const WIN: i32 = 30_000;
const MAX_ESTIMATE: i32 = 20_000;
const MAX_PLIES: u32 = (WIN - MAX_ESTIMATE - 1) as u32;

impl Score {
    /// A draw, or an even position.
    pub const ZERO: Self = Self(0);
    /// Above every real score.
    pub(crate) const INFINITY: Self = Self(WIN + 1);

    /// An evaluation, clamped to ±20,000 so that it never passes for a proof.
    #[inline]
    pub fn estimate(value: i32) -> Self {
        Self(value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE))
    }

    /// A win after so many plies.
    #[inline]
    pub fn win_in(plies: u32) -> Self {
        Self(WIN - plies.min(MAX_PLIES) as i32)
    }

    /// A loss after so many plies.
    #[inline]
    pub fn loss_in(plies: u32) -> Self {
        -Self::win_in(plies)
    }

    /// The score as a number: the estimate, or ±(30,000 − plies).
    #[inline]
    pub fn value(self) -> i32 {
        self.0
    }

    /// The win or loss that this score stands for, if it is not an estimate.
    #[inline]
    pub fn proof(self) -> Option<Proof> {
        let forced = if self.0 > 0 { Forced::Win } else { Forced::Loss };
        self.is_decisive()
            .then(|| Proof { outcome: forced, plies: (WIN - self.0.abs()).max(0) as u32 })
    }

    #[inline]
    pub(crate) fn is_decisive(self) -> bool {
        self.0.abs() > MAX_ESTIMATE
    }

    /// What an end of the game, `ply` plies from the root, is worth to `side`.
    #[inline]
    pub(crate) fn of_outcome(outcome: Outcome, side: Side, ply: usize) -> Self {
        match outcome {
            Outcome::Draw => Self::ZERO,
            Outcome::Win(winner) if winner == side => Self::win_in(ply as u32),
            Outcome::Win(_) => Self::loss_in(ply as u32),
        }
    }
}

#[cfg(feature = "alloc")]
impl Score {
    #[inline]
    pub(crate) fn is_win(self) -> bool {
        self.0 > MAX_ESTIMATE
    }

    #[inline]
    pub(crate) fn is_loss(self) -> bool {
        self.0 < -MAX_ESTIMATE
    }

    /// The reward that it promises, given what an estimate does.
    pub(crate) fn chances(self, of_estimate: impl Fn(i32) -> f32) -> f32 {
        if self.is_decisive() { f32::from(self.is_win()) } else { of_estimate(self.0) }
    }

    /// A result that a tablebase gives, so many plies away. It does not say when the game ends, so a
    /// win is no proof, but only beats every evaluation.
    #[inline]
    pub fn of_tablebase(result: Forced, plies: usize) -> Self {
        Self((result as i32 - 1) * (MAX_ESTIMATE - plies.min(1000) as i32))
    }

    /// The same score when a win or loss is `plies` further off.
    #[inline]
    #[must_use]
    pub fn delayed(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    #[inline]
    pub(crate) fn plus(self, margin: i32) -> Self {
        Self(self.0.saturating_add(margin).clamp(-Self::INFINITY.0, Self::INFINITY.0))
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.proof() {
            Some(proof) => proof.fmt(f),
            None if self.0 == 0 => f.write_str("0"),
            None => write!(f, "{:+}", self.0),
        }
    }
}

/// An outcome as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Forced {
    /// It loses.
    Loss,
    /// It draws.
    Draw,
    /// It wins.
    Win,
}

impl Forced {
    /// 0, ½ or 1.
    #[inline]
    pub fn reward(self) -> f32 {
        self as u8 as f32 / 2.0
    }
}

/// The outcome as the other side sees it.
impl Not for Forced {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Forced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// A result that best play forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Proof {
    /// The result, for the side to move.
    pub outcome: Forced,
    /// The plies to the end of the game. A search that prunes or is cut short may prove a win
    /// without finding the quickest, so a win or loss comes in at most this many.
    pub plies: u32,
}

impl Proof {
    /// The proof as a score.
    pub fn score(self) -> Score {
        match self.outcome {
            Forced::Loss => Score::loss_in(self.plies),
            Forced::Draw => Score::ZERO,
            Forced::Win => Score::win_in(self.plies),
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.outcome, self.plies)
    }
}

/// How a score relates to the true value. Alpha-beta stops at a bound when it needs no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The score is the value.
    Exact,
    /// The value is at least the score.
    Lower,
    /// The value is at most the score.
    Upper,
}

impl Bound {
    /// What is written before a score with this bound: nothing, `≥ ` or `≤ `.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Exact => "",
            Self::Lower => "≥ ",
            Self::Upper => "≤ ",
        }
    }
}

impl Neg for Bound {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Exact => Self::Exact,
            Self::Lower => Self::Upper,
            Self::Upper => Self::Lower,
        }
    }
}

/// The scores that matter to a search: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) const FULL: Self = Self { alpha: Score(-Score::INFINITY.0), beta: Score::INFINITY };

    /// What a score found with this window says of the true value.
    #[inline]
    pub(crate) fn bound(self, score: Score) -> Bound {
        if score <= self.alpha {
            Bound::Upper
        } else if score >= self.beta {
            Bound::Lower
        } else {
            Bound::Exact
        }
    }
}

/// The window as the other side sees it.
impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
