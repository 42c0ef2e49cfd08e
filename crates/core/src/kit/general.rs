//! All that a game with any [`Rules`](crate::Rules) hands to a registry.

use std::vec::Vec;

use crate::{Blind, Definition, Estimator, Handicap, InfoSet, PlayerKind, RulesNotation, Wrapper};

/// [`Kit`](crate::Kit) for a game with chance, hidden information or any number of seats.
#[non_exhaustive]
pub struct RulesKit<R, E = Blind> {
    /// What judges its positions; without one, random games do.
    pub estimator: Option<E>,
    /// The file of the network that its players use unless they are told otherwise.
    pub network: Option<&'static [u8]>,
    /// The players that only this game has. One named `strong` becomes the default player.
    pub players: Vec<PlayerKind<InfoSet<R>>>,
    /// Failing that, the spec that `strong` stands for.
    pub strong: Option<&'static str>,
    /// What `level:1` to `level:10` stand for.
    pub levels: [Handicap; 10],
    /// What is put round each of its players, the first innermost.
    pub wrappers: Vec<Wrapper<InfoSet<R>>>,
    /// Its names and its opening position, in place of those that its [`RulesNotation`] gives.
    pub definition: Option<Definition<R>>,
    /// Whether it is one of the games that Plyworks ships.
    pub is_standard: bool,
}

impl<R: RulesNotation> RulesKit<R> {
    /// A game with nothing but its rules and notation.
    pub fn new() -> Self {
        Self {
            estimator: None,
            network: None,
            players: Vec::new(),
            strong: None,
            levels: Handicap::LEVELS,
            wrappers: Vec::new(),
            definition: None,
            is_standard: false,
        }
    }
}

impl<R: RulesNotation> Default for RulesKit<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: RulesNotation, E> RulesKit<R, E> {
    /// Gives the searches an estimator.
    pub fn estimator<F: Estimator<R>>(self, estimator: F) -> RulesKit<R, F> {
        let Self { network, players, strong, levels, wrappers, definition, is_standard, .. } = self;
        let estimator = Some(estimator);
        RulesKit { estimator, network, players, strong, levels, wrappers, definition, is_standard }
    }

    /// Gives them a network, as in `.network(include_bytes!("champion.net"))`.
    #[must_use]
    pub fn network(self, file: &'static [u8]) -> Self {
        Self { network: Some(file), ..self }
    }

    /// Makes `strong` stand for a spec of one of the game's players, such as `mcts:c=0.3`.
    /// Otherwise it chooses what suits the game.
    #[must_use]
    pub fn strong(self, spec: &'static str) -> Self {
        Self { strong: Some(spec), ..self }
    }

    /// Gives the game levels of its own, in place of [`Handicap::LEVELS`].
    #[must_use]
    pub fn levels(self, levels: [Handicap; 10]) -> Self {
        Self { levels, ..self }
    }

    /// Adds a player of this game alone.
    #[must_use]
    pub fn player(mut self, kind: PlayerKind<InfoSet<R>>) -> Self {
        self.players.push(kind);
        self
    }
}
