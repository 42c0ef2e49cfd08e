//! Matches and self-play.

use std::path::PathBuf;
use std::sync::Arc;

use plyworks::archive::Format;
use plyworks::{AnyGame, BadInput, Record, units};
use plyworks_lab::files::{Digests, Kind, Outputs};
use plyworks_lab::{
    Adjudication, Agreement, Match, Pairings, SelfPlay, Shard, Sprt, Standings, Starts, Tablebases,
};
use pyo3::prelude::*;

use crate::call::{Error, Result, Watch, back, long, raise};
use crate::game::Position;
use crate::keeper::Remote;
use crate::players::with_functions;
use crate::settings::Settings;

fn starts(settings: &Settings, game: &dyn AnyGame, default: &Starts) -> Result<Starts> {
    let mut starts = match (settings.text("openings"), default.for_game(game).into_owned()) {
        (Some(path), _) => Starts::read(path.as_ref(), game)?,
        (None, Starts::Random { plies, balance }) => Starts::Random {
            plies: settings.number("random_plies", 0..=100)?.unwrap_or(plies),
            balance: settings.number("balance", 0..=Adjudication::MAX_SCORE)?.unwrap_or(balance),
        },
        (None, default) => default,
    };
    if let Some(plies) = settings.number("opening_plies", 0..=Adjudication::MAX_PLIES as usize)? {
        starts = starts.cut(plies);
    }
    let seed = settings.limits()?.seed.unwrap_or(0);
    Ok(if settings.text("shuffle_openings").is_some() { starts.shuffled(seed) } else { starts })
}

fn adjudicate(settings: &Settings, rules: &mut Adjudication) -> Result<()> {
    rules.resign = settings.read("resign", |text| Agreement::parse(text, 1))?.or(rules.resign);
    rules.draw = settings.read("draw", |text| Agreement::parse(text, 0))?.or(rules.draw);
    rules.max_plies =
        settings.number("max_plies", 1..=Adjudication::MAX_PLIES)?.unwrap_or(rules.max_plies);
    Ok(())
}

fn sprt(settings: &Settings) -> Result<Option<Sprt>> {
    settings.read("sprt", |text| Sprt::parse_bounds(text).map(|(low, high)| Sprt::new(low, high)))
}

/// The digest of the rules and players that are written in Python, if there are any.
fn code(settings: &Settings) -> Digests {
    let digest = settings.text("code");
    Digests::from_iter(digest.map(|digest| ("the Python code".into(), digest.into())))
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
    seated: (Vec<String>, Vec<Py<PyAny>>),
    settings: Settings,
    keeper: Option<Remote>,
    sweep: Option<(String, Vec<String>)>,
    elsewhere: Option<Py<PyAny>>,
) -> Result<String> {
    let (players, functions) = seated;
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
        plan.tablebases = settings
            .read("syzygy", |folders| Tablebases::open(folders, &*position.game).map(Arc::new))?;
        plan.concurrency = settings.read("concurrency", units::threads)?.unwrap_or(1);
        [plan.out, plan.db] = ["out", "db"].map(|key| settings.text(key).map(PathBuf::from));
        plan.keeper = keeper.map(|keeper| Arc::new(keeper) as _);
        (plan.force, plan.inputs) = (settings.text("force").is_some(), code(&settings));

        let registry = with_functions(&position.registry, functions);
        let of = settings.number("shards", 1..=Match::MAX_GAMES)?.unwrap_or(1);
        let standings = if let Some(elsewhere) = elsewhere {
            plan.gather(&registry, of, |shards| records_of(&elsewhere, shards))
        } else {
            plan.shard = Shard { part: settings.number("shard", 1..=of)?.unwrap_or(1), of };
            on(plan.concurrency, watch, || plan.run(&registry, |_| {}))
        };
        for fault in plan.tablebases.iter().flat_map(|tables| tables.faults()) {
            back(|py| py.import("warnings")?.call_method1("warn", (fault,)).map(drop));
        }
        Ok(standings?.to_json())
    })
}

fn records_of(play: &Py<PyAny>, shards: Vec<Shard>) -> impl Iterator<Item = Record> + use<> {
    let shards: Vec<_> = shards.iter().map(|shard| (shard.part, shard.of)).collect();
    let lines = back(|py| Ok(play.bind(py).call1((shards,))?.try_iter()?.unbind()));
    let next = move || {
        back(|py| lines.bind(py).clone().next().map(|line| line?.extract::<String>()).transpose())
    };
    let read = |line: String| Record::from_json(&line).map_err(Error::from);
    std::iter::from_fn(next).map(move |line| read(line).unwrap_or_else(|error| raise(error.into())))
}

/// Gives the report, and the errors of the games that could not be read.
#[pyfunction]
pub(crate) fn report(
    py: Python,
    paths: Vec<PathBuf>,
    settings: Settings,
) -> Result<(String, Vec<String>)> {
    long(py, |_| {
        let mut damaged = Vec::new();
        let note = |error: BadInput| damaged.push(error.to_string());
        Ok((Standings::read_on(&paths, sprt(&settings)?, note)?.to_json(), damaged))
    })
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
        let registry = with_functions(&position.registry, functions);
        let game = registry.game(&position.game.spec().to_string())?;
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
        (plan.force, plan.inputs) = (settings.text("force").is_some(), code(&settings));
        let mut records = Vec::new();
        let keep = |record: Record| {
            records.push(record.to_json());
            Ok(())
        };
        on(plan.concurrency, watch, || plan.run(&*game, &registry, keep))?;
        Ok(records)
    })
}

/// Adds records to a file that self-play has checked, in the format that its name asks for.
#[pyfunction]
pub(crate) fn append_records(path: PathBuf, records: Vec<String>, afresh: bool) -> Result<()> {
    let format = Format::of_name(&path);
    let mut file = Outputs::new(afresh).open(&path, Kind::Journal)?.appender()?;
    if afresh {
        file.start_afresh("it cannot be resumed")?;
    }
    for line in records {
        file.add(&format.write(&Record::from_json(&line)?)?)?;
    }
    Ok(())
}
