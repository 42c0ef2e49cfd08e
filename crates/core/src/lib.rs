//! The rules traits and the generic searches of Plyworks. Most programs use them through the
//! `plyworks` crate, which adds a clock, the games and a registry.
//!
//! | feature | adds |
//! |---|---|
//! | none | [`Game`], [`Rules`], [`Evaluator`], [`perft`], and [`alphabeta`] over a caller's slice |
//! | `alloc` | every player, `Limits`, `Report` and `check_game` |
//! | `std` (default) | threads, CPU detection, `Evolution`, `Network`, and text: `Notation`, `Spec`, `Kit` |
//!
//! This crate reads no clock, file or system randomness: callers pass a timer and a seed.
//!
//! ```
//! use plyworks_core::{Blind, Game, Outcome, Score, Side, alphabeta};
//!
//! /// Take one or two stones; whoever takes the last one wins.
//! #[derive(Clone, Hash)]
//! struct Nim { stones: u8, turn: Side }
//!
//! impl Game for Nim {
//!     type Move = u8;
//!     fn turn(&self) -> Side { self.turn }
//!     fn moves(&self, emit: impl FnMut(u8)) { (1..=self.stones.min(2)).for_each(emit) }
//!     fn play(&mut self, take: u8) { (self.stones, self.turn) = (self.stones - take, !self.turn) }
//!     fn outcome(&self) -> Option<Outcome> { (self.stones == 0).then_some(Outcome::Win(!self.turn)) }
//! }
//!
//! let game = Nim { stones: 5, turn: Side::First };
//! let best = alphabeta(&game, 5, &mut Blind, &mut [0; 16], || false);
//! assert_eq!(best, Ok((2, Score::win_in(3))));
//! ```
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod base;
#[cfg(feature = "std")]
mod board;
mod eval;
#[cfg(feature = "std")]
mod evolution;
#[cfg(feature = "std")]
mod inputs;
#[cfg(feature = "std")]
mod kit;
pub mod machine;
#[cfg(feature = "std")]
pub mod nnue;
#[cfg(feature = "std")]
mod notation;
mod rules;
mod search;

pub use base::exp::rough_exp;
pub use base::rng::Rng;
pub use eval::estimator::Estimator;
pub use eval::evaluator::{Blind, ByTerms, Evaluator, USUAL_SCALE};
pub use eval::pruning::Pruning;
pub use eval::rollouts::Rollouts;
pub use machine::Cpu;
pub use rules::facts::{Facts, Plane};
pub use rules::game::{Game, Outcome, Side};
pub use rules::general::{Rules, TwoSides};
pub use rules::outlined;
pub use rules::perft::perft;
pub use rules::rewards::Rewards;
pub use rules::seat::{Seat, Turn};
pub use search::negamax::{Halt, alphabeta, alphabeta_aloud};
pub use search::score::{Bound, Forced, Proof, Score};
#[cfg(feature = "std")]
pub use {
    base::error::BadInput,
    board::{Board, Figure, Ground, Look, Piece, Place},
    evolution::{Breeding, Crossover, Evolution, Gene, Generation, Mutations, Problem},
    evolution::{Selection, Solution, Until},
    inputs::{BoardReader, LearnedRewards, named_places},
    kit::{Definition, Kit, Knob, PlayerKind, RulesKit, Wrapper},
    nnue::{FloatNetwork, Learned, Network, NetworkFile, Shape},
    notation::{Grid, Loader, Mapped, Midway, Notation, Options, Setting, Spec},
    notation::{Motif, Phase, Step, Transcript, Weights, check_notation},
    notation::{RulesNotation, UNSEEN, USUAL_INACCURACY, check_rules_notation},
};
#[cfg(feature = "alloc")]
pub use {
    base::sort::sort_descending,
    eval::{by_points::ByPoints, profile::Profile},
    rules::check::{Flaw, Mistake, check_game},
    rules::position::{InfoSet, Position},
    rules::{check_general::check_rules, deal::deal},
    search::budget::{Budget, Meter, Stopped},
    search::expectimax::{Expectimax, MaxN, Paranoid},
    search::greedy::Greedy,
    search::handicap::{Handicap, Handicapped},
    search::limits::{Clock, Limits},
    search::mcts::{Leaf, Mcts, MctsOptions},
    search::plain::{AlphaBeta, Minimax, Ties},
    search::player::{Player, Request},
    search::pvs::{Pvs, PvsOptions},
    search::random::{ByPriors, Random},
    search::report::{Branch, Candidate, Report, Source, Term},
};
