//! What every player is asked, and answers.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::time::Duration;

use crate::search::budget::Timer;
use crate::{Budget, Forced, Limits, Position, Report, Rng, Score};

/// Anything that chooses moves. It may remember one search to speed up the next.
pub trait Player<G: Position> {
    /// Chooses one of the request's moves, within its limits.
    fn think(&mut self, request: &Request<G>) -> Report<G::Move>;

    /// Forgets earlier searches, so that the next gives what a new player's would. Call it before
    /// a clock starts, even on a new player: it also has the system provide a table's memory.
    fn forget(&mut self) {}
}

impl<G: Position, P: Player<G> + ?Sized> Player<G> for Box<P> {
    fn think(&mut self, request: &Request<G>) -> Report<G::Move> {
        (**self).think(request)
    }

    fn forget(&mut self) {
        (**self).forget();
    }
}

type Listener<'a, M> = &'a (dyn Fn(Report<M>) + Sync);
type Probe<'a, G> = &'a (dyn Fn(&G) -> Option<Score> + Sync);
type Tablebase<'a, G> = &'a (dyn Fn(&G) -> Option<Forced> + Sync);

/// A probe is slow beside a node, so it is asked only this near the root.
const PROBED_PLIES: usize = 2;

/// A position that has a move to be chosen, with the limits for choosing it.
#[derive(Clone)]
pub struct Request<'a, G: Position> {
    game: &'a G,
    moves: Vec<G::Move>,
    /// How many of them, at the front, are to be searched first.
    favoured: usize,
    probe: Option<Probe<'a, G>>,
    tablebase: Option<Tablebase<'a, G>>,
    history: &'a [u64],
    limits: &'a Limits,
    timer: Timer<'a>,
    listener: Option<Listener<'a, G::Move>>,
}

impl<'a, G: Position> Request<'a, G> {
    /// A request, or `None` if the game is over. `timer` gives the time since thinking began.
    pub fn new(
        game: &'a G,
        limits: &'a Limits,
        timer: &'a (dyn Fn() -> Duration + Sync),
    ) -> Option<Self> {
        let request = Self {
            game,
            moves: game.choices(),
            favoured: 0,
            probe: None,
            tablebase: None,
            history: &[],
            limits,
            timer,
            listener: None,
        };
        (!request.moves.is_empty()).then_some(request)
    }

    /// Adds the [keys](crate::Game::key) of the positions before this one, oldest first, for repetitions.
    #[must_use]
    pub fn with_history(self, history: &'a [u64]) -> Self {
        Self { history, ..self }
    }

    /// Has `listener` told of the best move so far, as the search goes on.
    #[must_use]
    pub fn with_listener(self, listener: &'a (dyn Fn(Report<G::Move>) + Sync)) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// The same request with other limits. The timer runs on.
    #[must_use]
    pub fn with_limits(self, limits: &'a Limits) -> Self {
        Self { limits, ..self }
    }

    /// Leaves only the moves that `keep` accepts, unless it accepts none.
    #[must_use]
    pub fn among(mut self, keep: impl Fn(G::Move) -> bool) -> Self {
        if self.moves.iter().any(|&mv| keep(mv)) {
            self.favoured = self.moves[..self.favoured].iter().filter(|&&mv| keep(mv)).count();
            self.moves.retain(|&mv| keep(mv));
        }
        self
    }

    /// Has the depth-first searches try these moves first, in this order.
    #[must_use]
    pub fn favouring(mut self, first: &[G::Move]) -> Self {
        self.favoured = 0;
        for mv in first {
            let rest = &mut self.moves[self.favoured..];
            if let Some(place) = rest.iter().position(|other| other == mv) {
                rest[..=place].rotate_right(1);
                self.favoured += 1;
            }
        }
        self
    }

    /// Has the searches ask `probe` about the positions one and two plies ahead. An estimate from
    /// it, for the side to move there, ends the line.
    #[must_use]
    pub fn with_probe(self, probe: &'a (dyn Fn(&G) -> Option<Score> + Sync)) -> Self {
        Self { probe: Some(probe), ..self }
    }

    /// Has the searches ask `tablebase` about every position that they reach. A result from it, for the
    /// side to move there, ends the line.
    #[must_use]
    pub fn with_tablebase(self, tablebase: &'a (dyn Fn(&G) -> Option<Forced> + Sync)) -> Self {
        Self { tablebase: Some(tablebase), ..self }
    }

    /// The position.
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// The moves to choose from; never empty.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The keys of the positions before this one, oldest first.
    pub fn history(&self) -> &'a [u64] {
        self.history
    }

    /// The limits.
    pub fn limits(&self) -> &'a Limits {
        self.limits
    }

    /// The time and nodes that the limits allow.
    pub fn budget(&self) -> Budget<'a> {
        Budget::new(self.limits, self.timer)
    }

    /// A generator that follows from the seed and the position.
    pub fn rng(&self) -> Rng {
        Rng::stream(self.seed(), self.game.digest())
    }

    /// Tells the listener, if there is one, of the best move so far.
    pub fn tell(&self, report: impl FnOnce() -> Report<G::Move>) {
        if let Some(listener) = self.listener {
            listener(report());
        }
    }

    pub(crate) fn favoured(&self) -> usize {
        self.favoured
    }

    pub(crate) fn oracle(&self) -> Oracle<'a, G> {
        let near = if self.probe.is_some() { PROBED_PLIES } else { 0 };
        let reach = if self.tablebase.is_some() { usize::MAX } else { near };
        Oracle { reach, probe: self.probe, tablebase: self.tablebase }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.limits.seed.unwrap_or(0)
    }
}

/// A search's way to the request's probe and tablebase.
pub(crate) struct Oracle<'a, G> {
    /// The last ply at which either is asked.
    reach: usize,
    probe: Option<Probe<'a, G>>,
    tablebase: Option<Tablebase<'a, G>>,
}

impl<G> Oracle<'_, G> {
    #[inline(always)]
    pub(crate) fn score(&self, game: &G, ply: usize) -> Option<Score> {
        if ply.wrapping_sub(1) < self.reach { self.ask(game, ply) } else { None }
    }

    #[inline(never)]
    fn ask(&self, game: &G, ply: usize) -> Option<Score> {
        if let Some(result) = self.tablebase.and_then(|tablebase| tablebase(game)) {
            return Some(Score::of_tablebase(result, ply));
        }
        let probe = self.probe.filter(|_| ply <= PROBED_PLIES)?;
        probe(game).map(|score| Score::estimate(score.value()))
    }
}
