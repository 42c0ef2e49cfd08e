//! Our players for Python, and Python's players for us.

use std::sync::{Arc, Mutex, TryLockError};

use plyworks::{
    AnyGame, AnyPlayer, BadInput, Bound as Exactness, Candidate, Fault, Limits, OutsideKind,
    OutsidePlayer, Registry, Report, Review, ReviewedMove, Score, Setting, Source,
};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{Result, back, long};
use crate::game::Position;
use crate::settings::Settings;

#[pyclass(frozen, module = "plyworks._native")]
pub(crate) struct Thinker(Mutex<AnyPlayer>);

#[pymethods]
impl Thinker {
    #[new]
    fn new(py: Python, position: &Position, spec: &str) -> Result<Self> {
        long(py, |_| Ok(Self(Mutex::new(position.game.player(spec)?))))
    }

    fn think(
        &self,
        py: Python,
        position: &Bound<Position>,
        limits: Settings,
        explains: bool,
    ) -> Result<String> {
        let game = position.borrow().game.clone();
        long(py, |watch| {
            let mut player = match self.0.try_lock() {
                Ok(player) => player,
                // An exception has cut its last search short.
                Err(TryLockError::Poisoned(player)) => {
                    let mut player = player.into_inner();
                    self.0.clear_poison();
                    _ = player.new_game(&*game);
                    player
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(PyRuntimeError::new_err("this player is already thinking").into());
                }
            };
            let report = game.think(&mut player, &limits.limits()?.stop_when(watch.check()))?;
            let reasons = if explains { game.reasons(&report) } else { Vec::new() };
            Ok(plyworks::report_to_json(&report, &reasons))
        })
    }
}

/// Each of a game's moves, judged, as JSON.
#[pyfunction]
pub(crate) fn review(
    py: Python,
    position: &Bound<Position>,
    player: &str,
    limits: Settings,
) -> Result<Vec<String>> {
    let mut game = position.borrow().game.clone();
    long(py, |watch| {
        let (transcript, limits) = (game.transcript(), limits.limits()?.stop_when(watch.check()));
        game.set_position("")?;
        let review = Review::new(&transcript, &*game, &mut game.player(player)?, &limits, || {});
        Ok(review.map_err(BadInput::new)?.moves.iter().map(ReviewedMove::to_json).collect())
    })
}

/// The registry with the player `python:N`, which asks the Nth of some functions.
pub(crate) fn with_functions(registry: &Arc<Registry>, functions: Vec<Py<PyAny>>) -> Registry {
    let (functions, games) = (Arc::new(functions), registry.clone());
    let settings = [Setting::new("function", "", "its place among the match's").bare()];
    let kind = OutsideKind::new("python", "a function in Python", &settings, move |options, _| {
        let place =
            options.number("function", 0..=usize::MAX)?.filter(|&place| place < functions.len());
        let place = place.ok_or_else(|| BadInput::new("pass the function itself as the player"))?;
        Ok(Box::new(Function { functions: functions.clone(), place, games: games.clone() }))
    });
    Registry::clone(registry).with_outside(kind)
}

struct Function {
    functions: Arc<Vec<Py<PyAny>>>,
    place: usize,
    games: Arc<Registry>,
}

impl OutsidePlayer for Function {
    fn new_game(&mut self, _: &dyn AnyGame) -> Result<(), Fault> {
        back(|py| self.functions[self.place].call_method0(py, "new_game").map(drop));
        Ok(())
    }

    fn think(&mut self, game: &dyn AnyGame, limits: &Limits) -> Result<Report<String>, Fault> {
        let position = Position { game: game.boxed_clone(), registry: self.games.clone() };
        let limits = json!({
            "time": limits.time.map(|time| time.as_secs_f64()),
            "clock": limits.clock.map(|clock| [clock.remaining, clock.increment].map(|time| time.as_secs_f64())),
            "depth": limits.depth,
            "nodes": limits.nodes,
            "seed": limits.seed,
        });
        let (mv, score, nodes): (String, Option<i32>, u64) = back(|py| {
            self.functions[self.place].call1(py, (position, limits.to_string()))?.extract(py)
        });
        let best = Candidate::new(mv, Score::estimate(score.unwrap_or(0)), Exactness::Exact);
        let mut report = Report::new(Source::Engine, best, []);
        report.nodes = nodes;
        report.candidates.retain(|_| score.is_some());
        Ok(report)
    }
}
