//! Games and players by name.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::eval::{Evaluation, OwnNetwork};
use crate::play::{InProgress, Origin};
use crate::players::{COMMON_SETTINGS, Kind, Services, built_in, levels};
use crate::{AnyGame, BadInput, Evaluator, Experience, GameInfo, Kit, Loader, Notation, Options};
use crate::{OutsideKind, PlayerInfo, Setting, Spec};

const STRONG: &str = "strong";

/// Whether a spec can name it.
const fn is_name(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && !name.is_empty()
}

type Start = dyn Fn(&Options, Origin) -> Result<Box<dyn AnyGame>, BadInput> + Send + Sync;

/// A game with all its own players.
struct Entry {
    info: Arc<GameInfo>,
    kinds: Vec<Kind>,
    network: Arc<OwnNetwork>,
    start: Box<Start>,
}

impl Entry {
    fn start(
        self: &Arc<Self>,
        spec: &Spec,
        services: &Services,
    ) -> Result<Box<dyn AnyGame>, BadInput> {
        let options =
            Options::new(spec, self.info.settings)?.with_loader(services.loader.as_deref());
        let (entry, services) = (self.clone(), services.clone());
        let origin = Origin {
            spec: spec.clone(),
            info: self.info.clone(),
            network: self.network.clone(),
            make_player: Box::new(move |text, game| {
                services.player(text, game, &entry.kinds, &entry.network)
            }),
        };
        let game = (self.start)(&options, origin)?;
        if game.diagram().is_empty() {
            return Err(BadInput::new("its `Notation` needs a `grid` or a `diagram`"));
        }
        Ok(game)
    }
}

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
        registry
    }

    /// Adds a game, in place of any of the same name, and gives it the built-in players.
    ///
    /// # Panics
    /// If the kit's spec for `strong` names none of the game's players.
    #[must_use]
    #[inline(never)]
    pub fn with<G, E>(self, kit: Kit<G, E>) -> Self
    where
        G: Notation,
        E: Evaluator<G> + Clone + Send + Sync + 'static,
    {
        const { assert!(is_name(G::NAME), "a game's NAME has only a-z, 0-9, `-` and `_`") };
        let Kit { evaluator, has_evaluator, opening, .. } = kit;
        let is_blind = !has_evaluator && kit.network.is_none();
        let evaluation =
            Arc::new(Evaluation { evaluator, has_evaluator, is_blind, game: PhantomData::<G> });
        let mut kinds = built_in::kinds(&evaluation);
        kinds.retain(|generic| kit.players.iter().all(|own| own.name != generic.name));
        kinds.extend(kit.players);
        for wrapper in &kit.wrappers {
            kinds = kinds.into_iter().map(|kind| wrapper.around(kind)).collect();
        }
        let text = kit.strong.unwrap_or(if is_blind { "mcts" } else { "pvs" });
        let spec: Spec = text.parse().expect("the spec for `strong` is well formed");
        let search = kinds.iter().find(|kind| kind.name == spec.name());
        let search = search.expect("`strong` names a player").clone().preset(STRONG, text, spec);
        for kind in [levels::kind(search.clone(), kit.levels), search] {
            if kinds.iter().all(|own| own.name != kind.name) {
                kinds.push(kind);
            }
        }
        let start = move |options: &Options, mut origin: Origin| {
            let opening = opening.clone().map_or_else(|| G::start(options), Ok)?;
            origin.spec = opening.self_contained(&origin.spec).unwrap_or(origin.spec);
            Ok(Box::new(InProgress::new(Arc::new(origin), evaluation.clone(), opening)) as _)
        };
        let (name, about, sides, settings) = (G::NAME, G::ABOUT, G::SIDES, G::SETTINGS);
        let info = GameInfo { name, about, sides, settings, players: Vec::new() };
        let kinds = kinds.into_iter().map(Kind::from).collect();
        self.add(info, kinds, OwnNetwork::of::<G>(kit.network), Box::new(start))
    }

    fn add(
        mut self,
        mut info: GameInfo,
        kinds: Vec<Kind>,
        network: OwnNetwork,
        start: Box<Start>,
    ) -> Self {
        info.players = kinds.iter().map(|kind| kind.info.clone()).collect();
        self.games.retain(|game| game.info.name != info.name);
        let entry = Entry { info: info.into(), kinds, network: network.into(), start };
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

    /// Gives a game that has no network one, for the players that are made from now on. In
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
