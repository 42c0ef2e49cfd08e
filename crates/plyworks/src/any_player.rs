//! A player whose game and kind are known only at run time.

use std::any::Any;

use crate::{BadInput, Game, Limits, Options, Player, Setting, Spec, units};

/// The options that every player takes.
pub(crate) const COMMON_SETTINGS: [Setting; 7] = [
    Setting::new("time", "", "the time for a move, such as 250ms"),
    Setting::new("depth", "", "the plies to look ahead"),
    Setting::new("nodes", "", "the positions to visit; for mcts, the simulations"),
    Setting::new("threads", "", "the threads to use"),
    Setting::new("seed", "", "the seed of its random choices"),
    Setting::new("lines", "", "how many of the best moves get an exact score and a line"),
    Setting::new("name", "", "what reports call it"),
];

type Boxed<G> = Box<dyn Player<G> + Send>;

trait Erased: Any + Send {
    fn forget(&mut self);
}

impl<G: Game + 'static> Erased for Boxed<G> {
    fn forget(&mut self) {
        Player::forget(self);
    }
}

/// A player made from a spec, by [`AnyGame::player`](crate::AnyGame::player).
pub struct AnyPlayer {
    spec: Spec,
    own_limits: Limits,
    player: Box<dyn Erased>,
}

impl AnyPlayer {
    pub(crate) fn new<G: Game + 'static>(
        spec: &Spec,
        options: &Options,
        player: Boxed<G>,
    ) -> Result<Self, BadInput> {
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
        Ok(Self { spec: spec.clone(), own_limits, player: Box::new(player) })
    }

    /// The spec that it was made from.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Its `name=`, or else its spec.
    pub fn name(&self) -> String {
        self.spec.get("name").map_or_else(|| self.spec.to_string(), String::from)
    }

    /// Forgets earlier searches, as before a new game.
    pub fn forget(&mut self) {
        self.player.forget();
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

    pub(crate) fn of_game<G: Game + 'static>(&mut self) -> Option<&mut Boxed<G>> {
        (&mut *self.player as &mut dyn Any).downcast_mut()
    }
}
