//! Training a network, and tuning a player.

use std::path::PathBuf;
use std::sync::Arc;

use plyworks::{Limits, Network, Options, Rng, units};
use plyworks_lab::{Match, Stage, Training, Tuning, Workers, play_parcel};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;

use crate::call::{Result, back, long};
use crate::evolution;
use crate::game::Position;
use crate::settings::Settings;

/// The number of workers, and a function that is given a parcel and its parts, and yields their games.
#[derive(Debug, FromPyObject)]
pub(crate) struct Cluster(usize, Py<PyAny>);

impl Workers for Cluster {
    fn count(&self) -> usize {
        self.0
    }

    fn play(&self, parcel: &[u8], parts: usize) -> Box<dyn Iterator<Item = Vec<u8>> + '_> {
        let all = back(|py| {
            Ok(self.1.bind(py).call1((PyBytes::new(py, parcel), parts))?.try_iter()?.unbind())
        });
        Box::new(std::iter::from_fn(move || {
            back(|py| all.bind(py).clone().next().map(|games| games?.extract()).transpose())
        }))
    }
}

fn plan(position: &Position, settings: &Settings) -> Result<Training> {
    let usual = format!("{}-training", position.game.info().name);
    let mut plan =
        Training::new(&position.game.spec().to_string(), settings.text("out").unwrap_or(&usual));
    plan.time = settings.read("time", units::time)?.unwrap_or(plan.time);
    plan.games = settings.number("games", 0..=Match::MAX_GAMES)?;
    plan.rounds = settings.number("rounds", 1..=100)?.or((plan.games == Some(0)).then_some(1));
    plan.threads = settings.read("threads", units::threads)?.unwrap_or(plan.threads);
    plan.seed = settings.read("seed", units::seed)?.unwrap_or(plan.seed);
    plan.force = settings.text("force").is_some();
    plan.weighs_luck = settings.text("weigh_luck").is_some();
    plan.nodes = settings.read("nodes", units::nodes)?;
    plan.player = settings.text("player").map(String::from);
    plan.hidden = settings.number("hidden", Network::MIN_HIDDEN..=Network::MAX_HIDDEN)?;
    plan.second = settings.number("second", 0..=Network::MAX_SECOND)?;
    plan.buckets = settings.number("buckets", 1..=Network::MAX_BUCKETS)?;
    plan.epochs = settings.number("epochs", 1..=10_000)?.unwrap_or(plan.epochs);
    plan.foresight = settings.number("foresight", 0.0..=1.0)?;
    plan.rate = settings.number("rate", 0.0..=1.0)?;
    plan.margin = settings.number("margin", 0.0..=1.0)?;
    plan.memory = settings.read("memory", Options::parse_memory)?.unwrap_or(plan.memory);
    plan.match_limits.time = settings.read("match_time", units::time)?.or(plan.match_limits.time);
    plan.match_games =
        settings.number("match_games", 2..=Match::MAX_GAMES)?.unwrap_or(plan.match_games);
    Ok(plan)
}

/// Tells `finished` of each round as JSON, and gives the files of the champion and the plot.
#[pyfunction]
pub(crate) fn train(
    py: Python,
    position: &Position,
    shards: Vec<PathBuf>,
    settings: Settings,
    finished: Py<PyAny>,
    cluster: Option<Cluster>,
) -> Result<(Option<PathBuf>, PathBuf)> {
    long(py, |watch| {
        let mut plan = plan(position, &settings)?;
        (plan.shards, plan.stop) = (shards, Limits::new().stop_when(watch.check()));
        plan.workers = cluster.map(|cluster| Arc::new(cluster) as _);
        plan.run(&position.registry, |stage| {
            if let Stage::Finished { round, .. } = stage {
                back(|py| finished.call1(py, (json!(round).to_string(),)));
            }
        })?;
        Ok((plan.champion(), plan.plot()))
    })
}

#[pyfunction]
pub(crate) fn play_part(
    py: Python,
    position: &Position,
    parcel: &[u8],
    part: [u64; 2],
) -> Result<Vec<u8>> {
    long(py, |watch| {
        Ok(play_parcel(parcel, part, &position.registry, &Limits::new().stop_when(watch.check()))?)
    })
}

/// `trial` has the settings of the matches, and `breeding` those of the evolution.
#[pyfunction]
pub(crate) fn tune(
    py: Python,
    position: &Position,
    players: [String; 2],
    vary: Vec<String>,
    trial: Settings,
    breeding: Settings,
) -> Result<String> {
    long(py, |watch| {
        let mut plan = Match::new(&position.game.spec().to_string(), &players);
        let games = |key| {
            Ok::<_, crate::call::Error>(trial.number(key, 2..=Match::MAX_GAMES)?.unwrap_or(2))
        };
        (plan.games, plan.limits) = (games("games")?, trial.limits()?.abandon_when(watch.check()));
        let (confirming, seed) = (games("confirm")?, plan.limits.seed.unwrap_or(0));
        let knobs = Tuning::read_knobs(&vary, &position.game.player(&players[0])?)?;
        let tuning = Tuning::of_options((*position.registry).clone(), plan, knobs)?;
        let (failed, stop) = (tuning.stop_check(), watch.check());
        let (best, evolution) =
            evolution::run(tuning, Tuning::breeding(), &breeding, move || failed() || stop())?;
        let (tuning, threads) =
            (evolution.problem(), breeding.read("threads", units::threads)?.unwrap_or(1));
        tuning.check()?;
        let fresh_seed = Rng::stream(seed, u64::MAX).bits();
        let versus = tuning.play(&best.genes, confirming, fresh_seed, threads)?.versus(0, 1);
        let (elo, error) = versus.earned_estimate().map_or((0.0, 0.0), |it| (it.elo, it.elo_error));
        let values = tuning.knobs().iter().zip(tuning.values(&best.genes));
        Ok(json!({
            "player": tuning.spec(&best.genes).to_string(),
            "values": values.map(|(knob, value)| (knob.key.clone(), json!(value))).collect::<serde_json::Map<_, _>>(),
            "games": versus.games(), "elo": elo, "elo_error": error, "confirmed": elo > error,
        })
        .to_string())
    })
}
