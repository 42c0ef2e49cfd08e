//! The rules trait and the generic searches of Plyworks. Most programs use them through the
//! `plyworks` crate, which adds a clock, the games and a registry.
//!
//! | feature | adds |
//! |---|---|
//! | none | [`Game`], [`Evaluator`], [`perft`], and [`alphabeta`] over a caller's slice |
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

mod evaluator;
mod facts;
mod game;
mod hash;
#[doc(hidden)]
pub mod machine;
mod perft;
mod rng;
mod rollouts;
mod score;
mod search;

pub use evaluator::{Blind, ByTerms, Evaluator, Pruning};
pub use facts::Facts;
pub use game::{Game, Outcome, Side};
pub use machine::Cpu;
pub use perft::perft;
pub use rng::Rng;
pub use rollouts::Rollouts;
pub use score::{Bound, Forced, Proof, Score};
pub use search::negamax::{Halt, alphabeta, alphabeta_aloud};

#[cfg(feature = "alloc")]
mod budget;
#[cfg(feature = "alloc")]
mod check;
#[cfg(feature = "alloc")]
mod limits;
#[cfg(feature = "alloc")]
mod player;
#[cfg(feature = "alloc")]
mod report;

#[cfg(feature = "alloc")]
pub use {
    budget::{Budget, Meter, Stopped},
    check::{Flaw, Mistake, check_game},
    limits::{Clock, Limits},
    player::{Player, Request},
    report::{Branch, Candidate, Report, Source, Term},
    search::handicap::{Handicap, Handicapped},
    search::mcts::{Leaf, Mcts, MctsOptions},
    search::plain::{AlphaBeta, Minimax, Ties},
    search::pvs::{Pvs, PvsOptions},
    search::random::{ByPriors, Random},
};

#[cfg(feature = "std")]
mod evolution;
#[cfg(feature = "std")]
mod network;
#[cfg(feature = "std")]
mod text;

#[cfg(feature = "std")]
pub use evolution::{
    Breeding, Crossover, Evolution, Gene, Generation, Mutations, Problem, Selection, Solution,
    Until,
};
#[cfg(feature = "std")]
pub use network::{Blueprint, Learned, Network, Shape};
#[cfg(feature = "std")]
pub use text::{
    BadInput, Grid, Kit, Knob, Loader, Notation, Options, PlayerKind, Setting, Spec, Step,
    Transcript, Weights, Wrapper, check_notation,
};
