//! Games and players by name.

use std::sync::Arc;

use crate::any_player::{Brain, COMMON_SETTINGS};
use crate::in_progress::InProgress;
use crate::{
    AnyGame, AnyPlayer, BadInput, Evaluator, Kit, Notation, Options, OutsideKind, PlayerKind,
    Setting, Spec, generic_players,
};

/// A registered game, as `plyworks games` lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name that users type.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// What the first and the second side are called.
    pub sides: [&'static str; 2],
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
    /// Its options, besides [`Registry::PLAYER_SETTINGS`].
    pub settings: Vec<Setting>,
}

/// A game with all its own players.
struct Entry<G> {
    info: GameInfo,
    kinds: Vec<PlayerKind<G>>,
}

/// What a game in progress keeps of the registry that started it.
pub(crate) struct Origin<G> {
    pub(crate) spec: Spec,
    entry: Arc<Entry<G>>,
    outside: Vec<OutsideKind>,
}

impl<G: Notation> Origin<G> {
    pub(crate) fn info(&self) -> &GameInfo {
        &self.entry.info
    }

    pub(crate) fn player(&self, text: &str, game: &dyn AnyGame) -> Result<AnyPlayer, BadInput> {
        let place = |error: BadInput| error.within(format!("player {}", BadInput::quote(text)));
        let spec: Spec = text.parse().map_err(place)?;
        let make = |settings: &[Setting], build: &dyn Fn(&Options) -> Result<Brain, BadInput>| {
            let options = Options::new(&spec, &[settings, &COMMON_SETTINGS].concat())?;
            AnyPlayer::new(&spec, &options, build(&options)?)
        };
        if let Some(kind) = self.entry.kinds.iter().find(|kind| kind.name == spec.name()) {
            make(&kind.settings, &|options| Ok(Brain::Own(Box::new(kind.build(options)?))))
                .map_err(place)
        } else if let Some(kind) = self.outside.iter().find(|kind| kind.info.name == spec.name()) {
            make(&kind.info.settings, &|options| (kind.build)(options, game).map(Brain::Outside))
                .map_err(place)
        } else {
            let known =
                self.info().players.iter().chain(self.outside.iter().map(|kind| &kind.info));
            Err(BadInput::unknown("player", spec.name(), known.map(|player| player.name)))
        }
    }
}

trait Registered: Send + Sync {
    fn info(&self) -> &GameInfo;
    fn start(
        self: Arc<Self>,
        spec: Spec,
        outside: Vec<OutsideKind>,
    ) -> Result<Box<dyn AnyGame>, BadInput>;
}

impl<G: Notation> Registered for Entry<G> {
    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn start(
        self: Arc<Self>,
        spec: Spec,
        outside: Vec<OutsideKind>,
    ) -> Result<Box<dyn AnyGame>, BadInput> {
        let opening = G::start(&Options::new(&spec, G::SETTINGS)?)?;
        Ok(Box::new(InProgress::new(Arc::new(Origin { spec, entry: self, outside }), opening)))
    }
}

/// The games that a program knows by name. The default has none.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<Arc<dyn Registered>>,
    outside: Vec<OutsideKind>,
}

impl Registry {
    /// The options that every player takes: its limits and its name.
    pub const PLAYER_SETTINGS: &'static [Setting] = &COMMON_SETTINGS;

    /// The games that Plyworks ships, as far as their Cargo features are on.
    pub fn standard() -> Self {
        let registry = Self::default();
        #[cfg(feature = "connect4")]
        let registry = registry.with(crate::games::connect4::kit());
        registry
    }

    /// Adds a game, in place of any of the same name, and gives it the generic players.
    #[must_use]
    pub fn with<G, E>(mut self, kit: Kit<G, E>) -> Self
    where
        G: Notation,
        E: Evaluator<G> + Clone + Send + Sync + 'static,
    {
        let mut kinds = generic_players::kinds(kit.evaluator);
        kinds.retain(|generic| kit.players.iter().all(|own| own.name != generic.name));
        kinds.extend(kit.players);
        let describe = |kind: &PlayerKind<G>| PlayerInfo {
            name: kind.name,
            about: kind.about,
            settings: kind.settings.clone(),
        };
        let players = kinds.iter().map(describe).collect();
        let info = GameInfo {
            name: G::NAME,
            about: G::ABOUT,
            sides: G::SIDES,
            settings: G::SETTINGS,
            players,
        };
        self.games.retain(|game| game.info().name != G::NAME);
        self.games.push(Arc::new(Entry { info, kinds }));
        self
    }

    /// Adds a kind of player to every game, in place of any outside one of the same name.
    #[must_use]
    pub fn with_outside(mut self, kind: OutsideKind) -> Self {
        self.outside.retain(|other| other.info.name != kind.info.name);
        self.outside.push(kind);
        self
    }

    /// The outside players, which every game has besides its own.
    pub fn outside_players(&self) -> impl Iterator<Item = &PlayerInfo> {
        self.outside.iter().map(|kind| &kind.info)
    }

    /// The games, in the order in which they were added.
    pub fn games(&self) -> impl Iterator<Item = &GameInfo> {
        self.games.iter().map(|game| game.info())
    }

    /// Starts a game from a spec: its name, with any options after a colon.
    pub fn game(&self, text: &str) -> Result<Box<dyn AnyGame>, BadInput> {
        let place = |error: BadInput| error.within(format!("game {}", BadInput::quote(text)));
        let spec: Spec = text.parse().map_err(place)?;
        let game = self.games.iter().find(|game| game.info().name == spec.name());
        let game = game.ok_or_else(|| {
            BadInput::unknown("game", spec.name(), self.games().map(|game| game.name))
        })?;
        game.clone().start(spec, self.outside.clone()).map_err(place)
    }
}
