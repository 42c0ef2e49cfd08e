//! What a game in progress keeps of the registry that started it.

use std::sync::{Arc, OnceLock};

use crate::eval::OwnNetwork;
use crate::{AnyGame, AnyPlayer, BadInput, Handicap, Nature, Profile, Seat, Setting, Spec};

/// A registered game, as `plyworks games` lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name that users type.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// What the seats are called, as many as it has by default.
    pub sides: Vec<&'static str>,
    /// Whether it is a [`Game`](crate::Game): two sides, without chance or hidden information.
    pub is_two_sided: bool,
    /// Whether it is one of the games that Plyworks ships.
    pub is_standard: bool,
    /// Its options.
    pub settings: &'static [Setting],
    /// Its players.
    pub players: Vec<PlayerInfo>,
}

impl GameInfo {
    /// The seat that has a name, its own or one such as `first`, in any letter case.
    pub fn seat_named(&self, name: &str) -> Result<Seat, BadInput> {
        let own = Seat::ALL.into_iter().zip(self.sides.iter().copied());
        let mut names = own.chain(Seat::ALL.map(|seat| (seat, seat.name())));
        let found = names.find(|(_, other)| other.eq_ignore_ascii_case(name.trim()));
        found
            .map(|(seat, _)| seat)
            .ok_or_else(|| BadInput::unknown("seat", name, self.sides.iter().copied()))
    }
}

/// A kind of player that a game has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerInfo {
    /// The name that users type.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// Its options, besides [those of every player](crate::Registry::PLAYER_SETTINGS).
    pub settings: Vec<Setting>,
}

type MakePlayer = dyn Fn(&str, &dyn AnyGame) -> Result<AnyPlayer, BadInput> + Send + Sync;

/// What random games show. They take a while, so the games of one spec share this.
#[derive(Default)]
pub(crate) struct Measures {
    pub(super) nature: OnceLock<Nature>,
    pub(super) profile: OnceLock<Profile>,
}

pub struct Origin {
    pub(crate) spec: Spec,
    pub(crate) info: Arc<GameInfo>,
    pub(crate) measures: Arc<Measures>,
    pub(crate) levels: [Handicap; 10],
    pub(crate) network: Arc<OwnNetwork>,
    pub(crate) make_player: Box<MakePlayer>,
}
