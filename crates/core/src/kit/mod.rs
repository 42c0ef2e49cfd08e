//! All that a game hands to a registry.

mod definition;
mod general;
mod players;

use std::vec::Vec;

pub use self::definition::Definition;
pub use self::general::RulesKit;
pub use self::players::{Knob, PlayerKind, Wrapper};
use crate::{Blind, Evaluator, Handicap, Notation};

/// A game with its evaluator and its own players. A registry adds the generic players.
#[non_exhaustive]
pub struct Kit<G, E = Blind> {
    /// The evaluator.
    pub evaluator: E,
    /// Whether one was given. Without one or a network, the generic searches use rollouts.
    pub has_evaluator: bool,
    /// The file of the network that its players use unless they are told otherwise.
    pub network: Option<&'static [u8]>,
    /// The players that only this game has. One named `strong` becomes the default player.
    pub players: Vec<PlayerKind<G>>,
    /// Failing that, the spec that `strong` stands for.
    pub strong: Option<&'static str>,
    /// What is put round each of its players, the first innermost.
    pub wrappers: Vec<Wrapper<G>>,
    /// What `level:1` to `level:10` stand for.
    pub levels: [Handicap; 10],
    /// How far they [trust the policy](crate::Handicapped::with_intuition).
    pub intuition: f32,
    /// Its names and its opening position, in place of those that its [`Notation`] gives.
    pub definition: Option<Definition<G>>,
    /// Whether it is one of the games that Plyworks ships.
    pub is_standard: bool,
}

impl<G: Notation> Kit<G> {
    /// A game with nothing but its rules and notation.
    pub fn new() -> Self {
        Self {
            evaluator: Blind,
            has_evaluator: false,
            network: None,
            players: Vec::new(),
            strong: None,
            wrappers: Vec::new(),
            levels: Handicap::LEVELS,
            intuition: Handicap::INTUITION,
            definition: None,
            is_standard: false,
        }
    }
}

impl<G: Notation> Default for Kit<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Notation, E> Kit<G, E> {
    /// Gives the generic searches an evaluator.
    pub fn evaluator<F: Evaluator<G>>(self, evaluator: F) -> Kit<G, F> {
        let Self { network, players, strong, wrappers, levels, intuition, definition, .. } = self;
        Kit {
            evaluator,
            has_evaluator: true,
            network,
            players,
            strong,
            wrappers,
            levels,
            intuition,
            definition,
            is_standard: self.is_standard,
        }
    }

    /// Gives them a network, as in `.network(include_bytes!("champion.net"))`.
    #[must_use]
    pub fn network(self, file: &'static [u8]) -> Self {
        Self { network: Some(file), ..self }
    }

    /// Makes `strong` stand for a spec of one of the game's players, such as `mcts:priors=on`.
    /// Otherwise it is `pvs`, or with neither evaluator nor network `mcts`.
    #[must_use]
    pub fn strong(self, spec: &'static str) -> Self {
        Self { strong: Some(spec), ..self }
    }

    /// Gives the game levels of its own, in place of [`Handicap::LEVELS`].
    #[must_use]
    pub fn levels(self, levels: [Handicap; 10]) -> Self {
        Self { levels, ..self }
    }

    /// Sets how far its levels trust the policy, in place of [`Handicap::INTUITION`].
    #[must_use]
    pub fn intuition(self, intuition: f32) -> Self {
        Self { intuition, ..self }
    }

    /// Adds a player of this game alone.
    #[must_use]
    pub fn player(mut self, kind: PlayerKind<G>) -> Self {
        self.players.push(kind);
        self
    }

    /// Adds options to each of the game's players.
    #[must_use]
    pub fn wrapper(mut self, wrapper: Wrapper<G>) -> Self {
        self.wrappers.push(wrapper);
        self
    }
}
