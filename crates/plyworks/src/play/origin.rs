//! What a game in progress keeps of the registry that started it.

use std::sync::{Arc, OnceLock};

use crate::eval::OwnNetwork;
use crate::{AnyGame, AnyPlayer, BadInput, Handicap, Nature, Profile, Setting, Spec};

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
    /// Its options.
    pub settings: &'static [Setting],
    /// Its players.
    pub players: Vec<PlayerInfo>,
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

pub struct Origin {
    pub(crate) spec: Spec,
    pub(crate) info: Arc<GameInfo>,
    pub(crate) nature: OnceLock<Nature>,
    pub(crate) profile: Arc<OnceLock<Profile>>,
    pub(crate) levels: [Handicap; 10],
    pub(crate) network: Arc<OwnNetwork>,
    pub(crate) make_player: Box<MakePlayer>,
}
