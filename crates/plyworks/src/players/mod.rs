//! The players that a game has, and making one from a spec.

pub(crate) mod built_in;
mod experience;
pub(crate) mod general;
pub(crate) mod levels;
mod tree;

use std::sync::Arc;

use self::experience::{DB, Learning, POLICY};
pub use self::experience::{Experience, Played};
use crate::eval::OwnNetwork;
use crate::play::Engine;
use crate::{AnyGame, AnyPlayer, BadInput, Knob, Loader, Options, OutsidePlayer};
use crate::{PlayerInfo, PlayerKind, Position, Setting, Spec};

/// The options that every player takes.
pub(crate) const COMMON_SETTINGS: [Setting; 11] = [
    Setting::new("time", "", "the time for a move, such as 250ms"),
    Setting::new("clock", "", "its own clock in a match, such as 10+0.1"),
    Setting::new("depth", "", "the plies to look ahead"),
    Setting::new("nodes", "", "the positions to visit; for mcts, the simulations"),
    Setting::new("threads", "", "the threads to use"),
    Setting::new("seed", "", "the seed of its random choices"),
    Setting::new("lines", "", "how many of the best moves get an exact score and a line"),
    Setting::new(
        "variety",
        "",
        "plays any of the best four moves that score within this of the best",
    ),
    DB,
    POLICY,
    Setting::new("name", "", "what reports call it"),
];

/// What the searches for any rules come to, in a game for two sides without chance.
const PLAINER: [(&str, &str); 4] = [
    ("expectimax", "alphabeta"),
    ("paranoid", "alphabeta"),
    ("maxn", "minimax"),
    ("ismcts", "mcts"),
];

type Build = dyn Fn(&Options, &dyn AnyGame) -> Result<Engine, BadInput> + Send + Sync;
type Opener = dyn Fn(&str) -> Result<Box<dyn Experience>, BadInput> + Send + Sync;

/// A kind of player, whatever its game.
#[derive(Clone)]
pub(crate) struct Kind {
    pub(crate) info: PlayerInfo,
    knobs: Vec<Knob>,
    build: Arc<Build>,
}

impl<G: Position + 'static> From<PlayerKind<G>> for Kind {
    fn from(kind: PlayerKind<G>) -> Self {
        let (settings, knobs) = (kind.settings.clone(), kind.knobs.clone());
        let info = PlayerInfo { name: kind.name, about: kind.about, settings };
        let build: Arc<Build> =
            Arc::new(move |options, _| Ok(Engine::Native(Box::new(kind.build(options)?))));
        Self { info, knobs, build }
    }
}

/// A kind of [`OutsidePlayer`] that users can ask for by name, in any game.
#[derive(Clone)]
pub struct OutsideKind(pub(crate) Kind);

impl OutsideKind {
    /// A kind of player that `build` makes from the options that `settings` describes.
    pub fn new(
        name: &'static str,
        about: &'static str,
        settings: &[Setting],
        build: impl Fn(&Options, &dyn AnyGame) -> Result<Box<dyn OutsidePlayer>, BadInput>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self(Kind {
            info: PlayerInfo { name, about, settings: settings.to_vec() },
            knobs: Vec::new(),
            build: Arc::new(move |options, game| build(options, game).map(Engine::Outside)),
        })
    }
}

/// What a registry offers to the players of every game.
#[derive(Clone, Default)]
pub(crate) struct Services {
    pub(crate) outside: Vec<Kind>,
    pub(crate) loader: Option<Arc<dyn Loader>>,
    pub(crate) experience: Option<Arc<Opener>>,
}

impl Services {
    /// Makes a player of one of a game's own kinds, or else of an outside one. Errors quote `text`.
    pub(crate) fn player(
        &self,
        (text, spec): (&str, &Spec),
        game: &dyn AnyGame,
        own_kinds: &[Kind],
        network: &OwnNetwork,
    ) -> Result<AnyPlayer, BadInput> {
        let place = |error: BadInput| error.within(format!("player {}", BadInput::quote(text)));
        let kinds = own_kinds.iter().chain(&self.outside);
        let find = |name: &str| kinds.clone().find(|kind| kind.info.name == name);
        let is_two_sided = game.info().is_two_sided;
        let plainer = PLAINER.iter().find(|(name, _)| is_two_sided && *name == spec.name());
        let Some(kind) = find(spec.name()).or_else(|| find(plainer?.1)) else {
            if !is_two_sided && ["minimax", "alphabeta", "pvs"].contains(&spec.name()) {
                let other = game.untrained(false).search;
                let other = other.name();
                return Err(place(BadInput::new(format!(
                    "{}; try `{other}`",
                    game.needs_two_sides("it")
                ))));
            }
            return Err(BadInput::unknown("player", spec.name(), kinds.map(|kind| kind.info.name)));
        };
        let own_network = || network.get();
        let make = || {
            let options =
                Options::new(spec, &[&kind.info.settings[..], &COMMON_SETTINGS].concat())?;
            let options = options.with_loader(self.loader.as_deref()).with_network(&own_network);
            let options = options.for_game(game.info().name);
            if options.text(DB.key).is_some() && !is_two_sided {
                return Err(game.needs_two_sides("option `db`"));
            }
            let learning = Learning::new(&options, self.experience.as_deref())?;
            let mut player = AnyPlayer::new(spec, &options, (kind.build)(&options, game)?)?;
            player.strategy = learning.map(|learning| Box::new(learning) as _);
            player.knobs = kind.knobs.iter().map(|knob| knob.clone().as_in(spec)).collect();
            Ok(player)
        };
        make().map_err(place)
    }
}
