//! Matches and self-play.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use plyworks::archive::Format;
use plyworks::{AnyGame, BadInput, Record, units};
use plyworks_lab::{
    Adjudication, Agreement, Match, Pairings, SelfPlay, Shard, Sprt, Standings, Starts, files,
};
use pyo3::prelude::*;

use crate::call::{Result, Watch, back, long, raise};
use crate::game::Position;
use crate::players::with_functions;
use crate::settings::Settings;

fn starts(settings: &Settings, game: &dyn AnyGame, default: &Starts) -> Result<Starts> {
    Ok(match (settings.text("openings"), default) {
        (Some(path), _) => Starts::read(path.as_ref(), game)?,
        (None, &Starts::Random { plies, balance }) => Starts::Random {
            plies: settings.number("random_plies", 0..=100)?.unwrap_or(plies),
            balance: settings.number("balance", 0..=Adjudication::MAX_SCORE)?.unwrap_or(balance),
        },
        (None, _) => default.clone(),
    })
}

fn adjudicate(settings: &Settings, rules: &mut Adjudication) -> Result<()> {
    rules.resign = settings.read("resign", |text| Agreement::parse(text, 1))?.or(rules.resign);
    rules.draw = settings.read("draw", |text| Agreement::parse(text, 0))?.or(rules.draw);
    rules.max_plies =
        settings.number("max_plies", 1..=Adjudication::MAX_PLIES)?.unwrap_or(rules.max_plies);
    Ok(())
}

fn sprt(settings: &Settings) -> std::result::Result<Option<Sprt>, BadInput> {
    settings.read("sprt", |text| Sprt::parse_bounds(text).map(|(low, high)| Sprt::new(low, high)))
}

/// Several threads may leave the caller's with nothing to do but wait.
fn on<T: Send>(concurrency: usize, watch: &Watch, work: impl FnOnce() -> T + Send) -> T {
    if concurrency > 1 { watch.aside(work) } else { work() }
}

/// With `elsewhere`, it plays nothing: that is given the shards to play, and yields their records.
#[pyfunction]
pub(crate) fn play_match(
    py: Python,
    position: &Position,
    players: Vec<String>,
    functions: Vec<Py<PyAny>>,
    settings: Settings,
    sweep: Option<(String, Vec<String>)>,
    elsewhere: Option<Py<PyAny>>,
) -> Result<String> {
    long(py, |watch| {
        let mut plan = Match::new(&position.game.spec().to_string(), &players);
        plan.pairings = match sweep {
            Some((key, values)) => Pairings::Sweep { key, values },
            None if settings.text("gauntlet").is_some() => Pairings::Gauntlet,
            None => Pairings::RoundRobin,
        };
        plan.sprt = sprt(&settings)?;
        let games = plan.sprt.map_or(plan.games, |_| Match::MAX_GAMES);
        plan.games = settings.number("games", 1..=Match::MAX_GAMES)?.unwrap_or(games);
        plan.limits = settings.limits()?.stop_when(watch.check());
        plan.starts = starts(&settings, &*position.game, &plan.starts)?;
        adjudicate(&settings, &mut plan.adjudication)?;
        plan.concurrency = settings.read("concurrency", units::threads)?.unwrap_or(1);
        [plan.out, plan.db] = ["out", "db"].map(|key| settings.text(key).map(PathBuf::from));
        let read: Vec<_> = settings.text("openings").map(PathBuf::from).into_iter().collect();
        files::check_distinct(
            &[&plan.out, &plan.db].into_iter().flatten().collect::<Vec<_>>(),
            &read,
        )?;

        let registry = with_functions(&position.registry, functions);
        let of = settings.number("shards", 1..=Match::MAX_GAMES)?.unwrap_or(1);
        let standings = if let Some(elsewhere) = elsewhere {
            plan.gather(&registry, of, |shards| records_of(&elsewhere, shards))
        } else {
            plan.shard = Shard { part: settings.number("shard", 1..=of)?.unwrap_or(1), of };
            on(plan.concurrency, watch, || plan.run(&registry, |_| {}))
        };
        Ok(standings?.to_json())
    })
}

fn records_of(play: &Py<PyAny>, shards: Vec<Shard>) -> impl Iterator<Item = Record> + use<> {
    let shards: Vec<_> = shards.iter().map(|shard| (shard.part, shard.of)).collect();
    let lines = back(|py| Ok(play.bind(py).call1((shards,))?.try_iter()?.unbind()));
    let next = move || {
        back(|py| lines.bind(py).clone().next().map(|line| line?.extract::<String>()).transpose())
    };
    let read = |line: String| {
        Record::from_json(&line)
            .unwrap_or_else(|error| raise(crate::call::Error::from(error).into()))
    };
    std::iter::from_fn(next).map(read)
}

#[pyfunction]
pub(crate) fn report(py: Python, paths: Vec<PathBuf>, settings: Settings) -> Result<String> {
    long(py, |_| Ok(Standings::read(&paths, sprt(&settings)?)?.to_json()))
}

#[pyfunction]
pub(crate) fn self_play(
    py: Python,
    position: &Position,
    player: &str,
    functions: Vec<Py<PyAny>>,
    settings: Settings,
) -> Result<Vec<String>> {
    long(py, |watch| {
        let game = with_functions(&position.registry, functions)
            .game(&position.game.spec().to_string())?;
        let mut plan =
            SelfPlay::new(player, settings.number("games", 0..=Match::MAX_GAMES)?.unwrap_or(0));
        let mut limits = settings.limits()?;
        if limits.time.is_none() && limits.clock.is_none() && limits.depth.is_none() {
            limits.nodes = limits.nodes.or(plan.limits.nodes);
        }
        plan.limits = limits.stop_when(watch.check());
        plan.first = settings.number("first", 0..=Match::MAX_GAMES)?.unwrap_or(0);
        plan.starts = starts(&settings, &*game, &plan.starts)?;
        adjudicate(&settings, &mut plan.adjudication)?;
        plan.concurrency = settings.read("concurrency", units::threads)?.unwrap_or(1);
        plan.out = settings.text("out").map(PathBuf::from);
        let mut records = Vec::new();
        let keep = |record: Record| {
            records.push(record.to_json());
            Ok(())
        };
        on(plan.concurrency, watch, || plan.run(&*game, keep))?;
        Ok(records)
    })
}

/// Adds records to a file that self-play has checked, in the format that its name asks for.
#[pyfunction]
pub(crate) fn append_records(path: PathBuf, records: Vec<String>) -> Result<()> {
    let format = Format::of_name(&path);
    let mut file = File::options().append(true).open(&path).map_err(PyErr::from)?;
    for line in records {
        file.write_all(format.write(&Record::from_json(&line)?)?.as_bytes())
            .map_err(PyErr::from)?;
    }
    Ok(())
}
