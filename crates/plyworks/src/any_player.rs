//! A player whose game and kind are known only at run time.

use std::any::Any;

use crate::experience::{DB, Learning, POLICY};
use crate::{
    AnyGame, BadInput, Fault, Game, Knob, Limits, Options, OutsidePlayer, Player, Setting, Spec,
    units,
};

const MAX_VARIETY: i32 = 10_000;

/// The options that every player takes.
pub(crate) const COMMON_SETTINGS: [Setting; 10] = [
    Setting::new("time", "", "the time for a move, such as 250ms"),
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

type Boxed<G> = Box<dyn Player<G> + Send>;

pub(crate) trait Erased: Any + Send {
    fn forget(&mut self);
}

impl<G: Game + 'static> Erased for Boxed<G> {
    fn forget(&mut self) {
        Player::forget(self);
    }
}

pub(crate) enum Brain {
    Own(Box<dyn Erased>),
    Outside(Box<dyn OutsidePlayer>),
}

impl Brain {
    /// The player, if it is one of our own and for this game.
    pub(crate) fn of_game<G: Game + 'static>(&mut self) -> Option<&mut Boxed<G>> {
        let Self::Own(player) = self else { return None };
        (&mut **player as &mut dyn Any).downcast_mut()
    }
}

/// A player made from a spec, by [`AnyGame::player`](crate::AnyGame::player).
pub struct AnyPlayer {
    spec: Spec,
    pub(crate) own_limits: Limits,
    pub(crate) knobs: Vec<Knob>,
    pub(crate) brain: Brain,
    pub(crate) variety: Option<i32>,
    pub(crate) learning: Option<Learning>,
}

impl AnyPlayer {
    pub(crate) fn new(spec: &Spec, options: &Options, brain: Brain) -> Result<Self, BadInput> {
        let mut own_limits = Limits::new();
        own_limits.time = options.read("time", units::time)?;
        own_limits.depth = options.read("depth", units::depth)?;
        own_limits.nodes =
            options.read("nodes", units::nodes)?.or(options.read("simulations", units::nodes)?);
        own_limits.threads = options.read("threads", units::threads)?;
        own_limits.seed = options.read("seed", units::seed)?;
        own_limits.lines = options.read("lines", units::lines)?;
        if options.text("nodes").and(options.text("simulations")).is_some() {
            return Err(BadInput::new("`nodes` and `simulations` are the same limit; give one"));
        }
        let variety = options.number("variety", 0..=MAX_VARIETY)?;
        if variety.is_some() && matches!(brain, Brain::Outside(_)) {
            return Err(BadInput::new("option `variety` has no effect on an outside player"));
        }
        Ok(Self {
            spec: spec.clone(),
            own_limits,
            knobs: Vec::new(),
            brain,
            variety,
            learning: None,
        })
    }

    /// The spec that it was made from.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Its numeric options that are worth tuning, with their values.
    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    /// Its `name=`, or else its spec.
    pub fn name(&self) -> String {
        self.spec.get("name").map_or_else(|| self.spec.to_string(), String::from)
    }

    /// The player, if it is an outside one.
    pub fn outside(&self) -> Option<&dyn OutsidePlayer> {
        let Brain::Outside(player) = &self.brain else { return None };
        Some(&**player)
    }

    /// Gets ready for a new game, forgetting earlier searches and touching its table's memory, so
    /// call it before a clock starts. Only an outside player can fail to.
    pub fn new_game(&mut self, game: &dyn AnyGame) -> Result<(), Fault> {
        match &mut self.brain {
            Brain::Own(player) => player.forget(),
            Brain::Outside(player) => player.new_game(game)?,
        }
        Ok(())
    }

    /// The limits that it keeps to when given `limits`: each that its spec sets replaces theirs.
    pub fn limits(&self, limits: &Limits) -> Limits {
        let (own, mut limits) = (&self.own_limits, limits.clone());
        limits.time = own.time.or(limits.time);
        limits.depth = own.depth.or(limits.depth);
        limits.nodes = own.nodes.or(limits.nodes);
        limits.threads = own.threads.or(limits.threads);
        limits.seed = own.seed.or(limits.seed);
        limits.lines = own.lines.or(limits.lines);
        limits
    }
}
