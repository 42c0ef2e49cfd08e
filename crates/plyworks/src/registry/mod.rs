//! Games and players by name.

mod entry;
mod strong;

use std::sync::Arc;

pub use self::entry::AnyKit;
use self::entry::Entry;
use crate::players::{COMMON_SETTINGS, Services};
use crate::{
    AnyGame, BadInput, Experience, GameInfo, Loader, OutsideKind, PlayerInfo, Setting, Spec,
};

/// The games that a program knows by name. The default has none.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<Arc<Entry>>,
    services: Services,
    has_towers: bool,
}

impl Registry {
    /// The options that every player takes: its limits, its experience and its name.
    pub const PLAYER_SETTINGS: &'static [Setting] = &COMMON_SETTINGS;

    /// The games that Plyworks ships, as far as their Cargo features are on.
    pub fn standard() -> Self {
        let registry = Self { has_towers: cfg!(feature = "towers"), ..Self::default() };
        #[cfg(feature = "connect4")]
        let registry = registry.with(crate::games::connect4::kit());
        #[cfg(feature = "chess")]
        let registry = registry.with(crate::games::chess::kit());
        #[cfg(feature = "blokus")]
        let registry = registry.with(crate::games::blokus::kit());
        #[cfg(feature = "bacteria")]
        let registry = registry.with(crate::games::bacteria::kit());
        #[cfg(feature = "inverse")]
        let registry = registry.with(crate::games::inverse::kit());
        #[cfg(feature = "backgammon")]
        let registry = registry.with(crate::games::backgammon::kit());
        #[cfg(feature = "blokus-classic")]
        let registry = registry.with(crate::games::blokus::four::kit());
        #[cfg(feature = "hearts")]
        let registry = registry.with(crate::games::hearts::kit());
        registry
    }

    /// Adds a game by its [`Kit`](crate::Kit) or [`RulesKit`](crate::RulesKit), in place of any of
    /// the same name, and gives it the built-in players.
    ///
    /// # Panics
    /// If the kit's spec for `strong` names none of the game's players.
    #[must_use]
    pub fn with(self, kit: impl AnyKit) -> Self {
        self.add(kit.into_entry())
    }

    fn add(mut self, entry: Entry) -> Self {
        self.games.retain(|game| game.info.name != entry.info.name);
        self.games.push(Arc::new(entry));
        self
    }

    /// Adds a kind of player to every game, in place of any outside one of the same name.
    #[must_use]
    pub fn with_outside(mut self, kind: OutsideKind) -> Self {
        self.services.outside.retain(|other| other.info.name != kind.0.info.name);
        self.services.outside.push(kind.0);
        self
    }

    /// Lets options such as `weights=` and `book=` name files, which `loader` gets.
    #[must_use]
    pub fn with_loader(mut self, loader: impl Loader + 'static) -> Self {
        self.services.loader = Some(Arc::new(loader));
        self
    }

    /// Lets the option `db=` name a store of past games, which `open` gets.
    #[must_use]
    pub fn with_experience(
        mut self,
        open: impl Fn(&str) -> Result<Box<dyn Experience>, BadInput> + Send + Sync + 'static,
    ) -> Self {
        self.services.experience = Some(Arc::new(open));
        self
    }

    /// The store of past games that `db=` would give for this name.
    pub fn experience(&self, name: &str) -> Result<Box<dyn Experience>, BadInput> {
        let open = self.services.experience.as_deref();
        open.ok_or_else(|| BadInput::new("no database can be read here"))?(name)
    }

    /// Gives a game a network in place of any of its own, before its first player is made. In
    /// WebAssembly the standard games come without theirs, so that a page can fetch just one.
    pub fn supply_network(&self, game: &str, file: &[u8]) -> Result<(), BadInput> {
        self.find(game)?.network.supply(file)
    }

    fn find(&self, name: &str) -> Result<&Arc<Entry>, BadInput> {
        let game = self.games.iter().find(|game| game.info.name == name);
        game.ok_or_else(|| BadInput::unknown("game", name, self.games().map(|game| game.name)))
    }

    /// The same games without outside players, files or databases, for specs that others have written.
    #[must_use]
    pub fn games_only(&self) -> Self {
        Self { services: Services::default(), ..self.clone() }
    }

    /// Whether the front ends offer tower defence, which comes with the standard games.
    pub fn has_towers(&self) -> bool {
        self.has_towers
    }

    /// The outside players, which every game has besides its own.
    pub fn outside_players(&self) -> impl Iterator<Item = &PlayerInfo> {
        self.services.outside.iter().map(|kind| &kind.info)
    }

    /// The games, in the order in which they were added.
    pub fn games(&self) -> impl Iterator<Item = &GameInfo> {
        self.games.iter().map(|game| &*game.info)
    }

    /// Starts a game from a spec: its name, with any options after a colon.
    pub fn game(&self, text: &str) -> Result<Box<dyn AnyGame>, BadInput> {
        let place = |error: BadInput| error.within(format!("game {}", BadInput::quote(text)));
        let spec: Spec = text.parse().map_err(place)?;
        self.find(spec.name())?.start(&spec, &self.services).map_err(place)
    }
}
