//! A player whose game and kind are known only at run time.

use std::any::Any;

use super::{Answer, Choice, MoveSearch};
use crate::{AnyGame, BadInput, Fault, Knob, Limits, Options, OutsidePlayer, Player};
use crate::{Position, Spec, units};

const MAX_VARIETY: i32 = 10_000;

type Boxed<G> = Box<dyn Player<G> + Send>;

/// A player that works with some game's own types.
pub trait Native: Any + Send {
    fn forget(&mut self);
}

impl<G: Position + 'static> Native for Boxed<G> {
    fn forget(&mut self) {
        Player::forget(self);
    }
}

impl dyn Native {
    /// The player, if it is for this game.
    pub(super) fn of_game<G: Position + 'static>(&mut self) -> Option<&mut Boxed<G>> {
        (self as &mut dyn Any).downcast_mut()
    }
}

/// What does a player's searching.
pub(crate) enum Engine {
    Native(Box<dyn Native>),
    Outside(Box<dyn OutsidePlayer>),
}

/// A way to choose a move that puts an engine to use, such as by past games.
pub(crate) trait Strategy: Send + Sync {
    /// Chooses among some moves, or among all if there are none.
    fn choose(&self, search: &mut MoveSearch, among: &[String]) -> Answer<String>;
}

/// A player made from a spec, by the method `player` of an [`AnyGame`].
pub struct AnyPlayer {
    pub(crate) spec: Spec,
    pub(crate) choice: Option<Choice>,
    pub(crate) own_limits: Limits,
    pub(crate) knobs: Vec<Knob>,
    pub(super) engine: Engine,
    pub(super) variety: Option<i32>,
    pub(crate) strategy: Option<Box<dyn Strategy>>,
}

impl AnyPlayer {
    pub(crate) fn new(spec: &Spec, options: &Options, engine: Engine) -> Result<Self, BadInput> {
        let mut own_limits = Limits::new();
        own_limits.time = options.read("time", units::time)?;
        own_limits.clock = options.read("clock", units::clock)?;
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
        if variety.is_some() && matches!(engine, Engine::Outside(_)) {
            return Err(BadInput::new("option `variety` has no effect on an outside player"));
        }
        let (spec, knobs) = (spec.clone(), Vec::new());
        Ok(Self { spec, choice: None, own_limits, knobs, engine, variety, strategy: None })
    }

    /// The spec that it was made from.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The search that it rests on, if it is `strong` or `level` and those are not the game's own.
    pub fn choice(&self) -> Option<&Choice> {
        self.choice.as_ref()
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
        let Engine::Outside(player) = &self.engine else { return None };
        Some(&**player)
    }

    /// Gets ready for a new game, forgetting earlier searches and touching its table's memory, so
    /// call it before a clock starts. Only an outside player can fail to.
    pub fn new_game(&mut self, game: &dyn AnyGame) -> Result<(), Fault> {
        match &mut self.engine {
            Engine::Native(player) => player.forget(),
            Engine::Outside(player) => player.new_game(&*game.public())?,
        }
        Ok(())
    }

    /// The limits that it keeps to when given `limits`: each that its spec sets replaces theirs.
    pub fn limits(&self, limits: &Limits) -> Limits {
        let (own, mut limits) = (&self.own_limits, limits.clone());
        limits.time = own.time.or(limits.time);
        limits.clock = own.clock.or(limits.clock);
        limits.depth = own.depth.or(limits.depth);
        limits.nodes = own.nodes.or(limits.nodes);
        limits.threads = own.threads.or(limits.threads);
        limits.seed = own.seed.or(limits.seed);
        limits.lines = own.lines.or(limits.lines);
        limits
    }
}
