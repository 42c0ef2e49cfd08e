//! Games and players by name.

use std::sync::Arc;

use crate::any_player::{Brain, COMMON_SETTINGS};
use crate::experience::{Learning, Opener};
use crate::in_progress::InProgress;
use crate::opinion::{Model, Opinion};
use crate::{
    AnyGame, AnyPlayer, BadInput, Evaluator, Experience, Kit, Loader, Notation, Options,
    OutsideKind, PlayerKind, Setting, Spec, generic_players, levels,
};

const STRONG: &str = "strong";

/// Whether a spec can name it.
const fn is_name(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && !name.is_empty()
}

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
struct Entry<G: Notation> {
    info: GameInfo,
    kinds: Vec<PlayerKind<G>>,
    model: Box<dyn Model<G>>,
    opening: Option<G>,
}

/// What a registry offers to the players of every game.
#[derive(Clone, Default)]
struct Services {
    outside: Vec<OutsideKind>,
    loader: Option<Arc<dyn Loader>>,
    experience: Option<Arc<Opener>>,
}

/// What a game in progress keeps of the registry that started it.
pub(crate) struct Origin<G: Notation> {
    pub(crate) spec: Spec,
    entry: Arc<Entry<G>>,
    services: Services,
}

impl<G: Notation> Origin<G> {
    pub(crate) fn info(&self) -> &GameInfo {
        &self.entry.info
    }

    pub(crate) fn model(&self) -> &dyn Model<G> {
        &*self.entry.model
    }

    pub(crate) fn player(&self, text: &str, game: &dyn AnyGame) -> Result<AnyPlayer, BadInput> {
        let place = |error: BadInput| error.within(format!("player {}", BadInput::quote(text)));
        let spec: Spec = text.parse().map_err(place)?;
        let Services { outside, loader, experience } = &self.services;
        let own_network = || self.model().own_network();
        let make = |settings: &[Setting], build: &dyn Fn(&Options) -> Result<Brain, BadInput>| {
            let options = Options::new(&spec, &[settings, &COMMON_SETTINGS].concat())?
                .with_loader(loader.as_deref())
                .with_network(&own_network);
            let learning = Learning::new(&options, experience.as_deref())?;
            let mut player = AnyPlayer::new(&spec, &options, build(&options)?)?;
            player.learning = learning;
            Ok::<_, BadInput>(player)
        };
        if let Some(kind) = self.entry.kinds.iter().find(|kind| kind.name == spec.name()) {
            let build = |options: &Options| Ok(Brain::Own(Box::new(kind.build(options)?)));
            let mut player = make(&kind.settings, &build).map_err(place)?;
            player.knobs = kind.knobs.iter().map(|knob| knob.clone().as_in(&spec)).collect();
            Ok(player)
        } else if let Some(kind) = outside.iter().find(|kind| kind.info.name == spec.name()) {
            make(&kind.info.settings, &|options| (kind.build)(options, game).map(Brain::Outside))
                .map_err(place)
        } else {
            let known = self.info().players.iter().chain(outside.iter().map(|kind| &kind.info));
            Err(BadInput::unknown("player", spec.name(), known.map(|player| player.name)))
        }
    }
}

trait Registered: Send + Sync {
    fn info(&self) -> &GameInfo;
    #[doc(hidden)]
    fn supply_network(&self, file: &[u8]) -> Result<(), BadInput>;
    fn start(self: Arc<Self>, spec: Spec, services: Services)
    -> Result<Box<dyn AnyGame>, BadInput>;
}

impl<G: Notation> Registered for Entry<G> {
    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn supply_network(&self, file: &[u8]) -> Result<(), BadInput> {
        self.model.supply_network(file)
    }

    fn start(
        self: Arc<Self>,
        spec: Spec,
        services: Services,
    ) -> Result<Box<dyn AnyGame>, BadInput> {
        let options = Options::new(&spec, G::SETTINGS)?.with_loader(services.loader.as_deref());
        let opening = self.opening.clone().map_or_else(|| G::start(&options), Ok)?;
        if opening.diagram().is_empty() {
            return Err(BadInput::new("its `Notation` needs a `grid` or a `diagram`"));
        }
        let spec = opening.self_contained(&spec).unwrap_or(spec);
        Ok(Box::new(InProgress::new(Arc::new(Origin { spec, entry: self, services }), opening)))
    }
}

/// The games that a program knows by name. The default has none.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<Arc<dyn Registered>>,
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
        registry
    }

    /// Adds a game, in place of any of the same name, and gives it the generic players.
    ///
    /// # Panics
    /// If the kit's spec for `strong` names none of the game's players.
    #[must_use]
    pub fn with<G, E>(mut self, kit: Kit<G, E>) -> Self
    where
        G: Notation,
        E: Evaluator<G> + Clone + Send + Sync + 'static,
    {
        const { assert!(is_name(G::NAME), "a game's NAME has only a-z, 0-9, `-` and `_`") };
        let opinion = Opinion::new(kit.evaluator, kit.has_evaluator, kit.network);
        let mut kinds = generic_players::kinds(&opinion);
        kinds.retain(|generic| kit.players.iter().all(|own| own.name != generic.name));
        kinds.extend(kit.players);
        for wrapper in &kit.wrappers {
            kinds = kinds.into_iter().map(|kind| wrapper.around(kind)).collect();
        }
        let text = kit.strong.unwrap_or(if opinion.is_blind() { "mcts" } else { "pvs" });
        let spec: Spec = text.parse().expect("the spec for `strong` is well formed");
        let search = kinds.iter().find(|kind| kind.name == spec.name());
        let search = search.expect("`strong` names a player").clone().preset(STRONG, text, spec);
        for kind in [levels::kind(search.clone(), kit.levels), search] {
            if kinds.iter().all(|own| own.name != kind.name) {
                kinds.push(kind);
            }
        }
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
        let model = Box::new(opinion);
        self.games.push(Arc::new(Entry { info, kinds, model, opening: kit.opening }));
        self
    }

    /// Adds a kind of player to every game, in place of any outside one of the same name.
    #[must_use]
    pub fn with_outside(mut self, kind: OutsideKind) -> Self {
        self.services.outside.retain(|other| other.info.name != kind.info.name);
        self.services.outside.push(kind);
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

    /// Gives a game that has no network one, for the players that are made from now on. In
    /// WebAssembly the standard games come without theirs, so that a page can fetch just one.
    pub fn supply_network(&self, game: &str, file: &[u8]) -> Result<(), BadInput> {
        self.find(game)?.supply_network(file)
    }

    fn find(&self, name: &str) -> Result<&Arc<dyn Registered>, BadInput> {
        let game = self.games.iter().find(|game| game.info().name == name);
        game.ok_or_else(|| BadInput::unknown("game", name, self.games().map(|game| game.name)))
    }

    /// The same games without outside players, files or databases, for specs that others have written.
    #[must_use]
    pub fn games_only(&self) -> Self {
        Self { services: Services::default(), ..self.clone() }
    }

    /// Whether the front ends offer tower defence, which comes with the standard games.
    #[doc(hidden)]
    pub fn has_towers(&self) -> bool {
        self.has_towers
    }

    /// The outside players, which every game has besides its own.
    pub fn outside_players(&self) -> impl Iterator<Item = &PlayerInfo> {
        self.services.outside.iter().map(|kind| &kind.info)
    }

    /// The games, in the order in which they were added.
    pub fn games(&self) -> impl Iterator<Item = &GameInfo> {
        self.games.iter().map(|game| game.info())
    }

    /// Starts a game from a spec: its name, with any options after a colon.
    pub fn game(&self, text: &str) -> Result<Box<dyn AnyGame>, BadInput> {
        let place = |error: BadInput| error.within(format!("game {}", BadInput::quote(text)));
        let spec: Spec = text.parse().map_err(place)?;
        self.find(spec.name())?.clone().start(spec, self.services.clone()).map_err(place)
    }
}
