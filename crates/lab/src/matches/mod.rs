//! Matches: who plays whom from where, and the threads that play it.
//!
//! Everything about game n follows from the settings and n alone. That is what lets a match be
//! resumed, extended and cut into shards.

mod deal;
mod journal;
mod json;
mod results;
mod runner;
mod seating;
mod self_play;
mod standings;
mod sweep;
mod versus;

use std::hash::Hasher;
use std::path::PathBuf;
use std::sync::Arc;

use plyworks::{AnyGame, BadInput, Field, Limits, Record, Registry, Spec};

use self::results::Results;
use self::seating::Seating;
pub use self::self_play::SelfPlay;
pub use self::standings::{PlayerTotals, Standings};
pub use self::sweep::Sweep;
pub use self::versus::Versus;
use crate::files::{self, Digests, Kind, Outputs};
use crate::{Adjudication, Agreement, Archive, Error, Keeper, Sprt, Starts, Tablebases};

/// Who plays whom.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pairings {
    /// Each against each. In a game for more, every group that fills the table plays.
    RoundRobin,
    /// The first against each of the others.
    Gauntlet,
    /// The first, with each of some values of an option, against the second.
    Sweep {
        /// The option.
        key: String,
        /// Its values.
        values: Vec<String>,
    },
}

/// One of several equal parts of a match, which can be played anywhere and merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part, from 1.
    pub part: u64,
    /// Of how many.
    pub of: u64,
}

/// The settings of a match. Each start is played in every rotation of the seats, with the same dice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The game's spec.
    pub game: String,
    /// The players' specs.
    pub players: Vec<String>,
    /// Who plays whom.
    pub pairings: Pairings,
    /// The games for each pairing or table, rounded up to whole deals.
    pub games: u64,
    /// The limits of each move. The clock is each seat's at the start, unless its player has its own, and the seed is the match's.
    pub limits: Limits,
    /// Where games start.
    pub starts: Starts,
    /// When games are ended early.
    pub adjudication: Adjudication,
    /// The tablebases that end them too.
    pub tablebases: Option<Arc<Tablebases>>,
    /// A test of the first of two players, which ends the match when it decides.
    pub sprt: Option<Sprt>,
    /// The part to play.
    pub shard: Shard,
    /// How many games are played at once.
    pub concurrency: usize,
    /// The file that gets each game as it ends. The games already in it are not played again.
    pub out: Option<PathBuf>,
    /// The database that gets each game as it ends. It is made if need be. The games already in it
    /// are not played again.
    pub db: Option<PathBuf>,
    /// What reaches that database, if this process is not to open it.
    pub keeper: Option<Arc<dyn Keeper>>,
    /// Whether a file of games that cannot be resumed is replaced.
    pub force: bool,
    /// Digests of whatever else decides the games, such as a player's code.
    pub inputs: Digests,
}

impl Match {
    /// The most players in a match.
    pub const MAX_PLAYERS: usize = 64;
    /// The most games in a match, all pairings together.
    pub const MAX_GAMES: u64 = 100_000_000;

    /// A round robin of 100 games for each pairing, from random starts, at one second a move.
    pub fn new(game: &str, players: &[impl AsRef<str>]) -> Self {
        Self {
            game: game.into(),
            players: players.iter().map(|player| player.as_ref().into()).collect(),
            pairings: Pairings::RoundRobin,
            games: 100,
            limits: Limits::new(),
            starts: Starts::default(),
            adjudication: Adjudication::default(),
            tablebases: None,
            sprt: None,
            shard: Shard { part: 1, of: 1 },
            concurrency: 1,
            out: None,
            db: None,
            keeper: None,
            force: false,
            inputs: Digests::new(),
        }
    }

    /// Plays the match, calling `progress` with the standings after each game.
    /// The limits' "stop now?" check ends it early, without the games that are under way.
    pub fn run(
        &self,
        registry: &Registry,
        mut progress: impl FnMut(&Standings) + Send,
    ) -> Result<Standings, Error> {
        let (schedule, results) = self.prepare(registry)?;
        runner::run(&schedule, results, &mut progress)
    }

    /// Has the match played elsewhere, cut into so many shards, and takes their games as if it had
    /// played them. `play` is given the shards of which `out` lacks a game.
    pub fn gather<Games: IntoIterator<Item = Record>>(
        &self,
        registry: &Registry,
        shards: u64,
        play: impl FnOnce(Vec<Shard>) -> Games,
    ) -> Result<Standings, Error> {
        if self.sprt.is_some() {
            return Err(BadInput::new("shards cannot decide a sequential test").into());
        }
        let (schedule, mut results) = self.prepare(registry)?;
        let (of, per_round) =
            (shards.clamp(1, schedule.rounds()), schedule.seating.games_a_round());
        let lacks_a_game = |shard: &Shard| {
            let rounds = (shard.part - 1..schedule.rounds()).step_by(of as usize);
            let mut games = rounds.flat_map(|round| round * per_round..(round + 1) * per_round);
            games.any(|number| !results.standings.has_game(number))
        };
        let unfinished = (1..=of).map(|part| Shard { part, of }).filter(lacks_a_game).collect();
        play(unfinished).into_iter().try_for_each(|record| results.gather(record))?;
        Ok(results.standings)
    }

    fn prepare(&self, registry: &Registry) -> Result<(Schedule<'_>, Results), Error> {
        registry.game(&self.game)?;
        let specs = self.specs()?;
        let mut outputs = Outputs::new(self.force).reading_specs(&specs);
        let out = outputs.open_some(&self.out, Kind::Journal)?;
        outputs.open_some(&self.db, Kind::Database)?;
        let open = || {
            let open =
                |path: &PathBuf| Ok::<_, Error>(Arc::new(Archive::open(path, registry)?) as _);
            self.keeper.clone().map(Ok).or_else(|| self.db.as_ref().map(open)).transpose()
        };
        // A player may learn from the database, which is otherwise made only if the settings are good.
        let learns =
            |spec: &String| spec.parse::<Spec>().is_ok_and(|spec| spec.get("db").is_some());
        let early = if specs.iter().any(learns) { open()? } else { None };
        let schedule = Schedule::new(self, registry)?;
        let keeper = early.map_or_else(open, |keeper| Ok(Some(keeper)))?;
        let is_kept = out.is_some() || keeper.is_some();
        let inputs = if is_kept { self.all_inputs(registry)? } else { Digests::new() };
        let results = Results::open(&schedule, inputs, out, keeper)?;
        Ok((schedule, results))
    }

    /// The specs of its game and of all its players, with each of a sweep's.
    pub fn specs(&self) -> Result<Vec<String>, BadInput> {
        Ok([self.game.clone()].into_iter().chain(self.entrants()?).collect())
    }

    /// Its inputs, with the digests of the files that its specs name.
    pub(crate) fn all_inputs(&self, registry: &Registry) -> Result<Digests, BadInput> {
        // A game's spec that names a file is recorded without, as what the file gave.
        let game = registry.game(&self.game)?.spec().to_string();
        let specs = [game].into_iter().chain(self.entrants()?);
        let files = files::digests(specs, self.db.as_deref(), registry)?;
        Ok(self.inputs.clone().into_iter().chain(files).collect())
    }

    /// The games in which each deal is played: one for each player at a table.
    pub fn rotations(&self, game: &dyn AnyGame) -> Result<u64, BadInput> {
        Ok(self.seating(game)?.rotations())
    }

    /// The number of games in the shard, unless a test ends it sooner.
    pub fn total_games(&self, game: &dyn AnyGame) -> Result<u64, BadInput> {
        let (Shard { part, of }, seating) = (self.shard, self.seating(game)?);
        let rounds = self.games.div_ceil(seating.rotations());
        Ok((rounds.saturating_add(of) - part) / of * seating.games_a_round())
    }

    fn pairs(&self) -> Vec<[usize; 2]> {
        let count = self.players.len();
        match &self.pairings {
            Pairings::RoundRobin => {
                (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect()
            }
            Pairings::Gauntlet => (1..count).map(|b| [0, b]).collect(),
            Pairings::Sweep { values, .. } => {
                (0..values.len()).map(|a| [a, values.len()]).collect()
            }
        }
    }

    /// The players' specs, with a sweep's first player once for each value.
    fn entrants(&self) -> Result<Vec<String>, BadInput> {
        let Pairings::Sweep { key, values } = &self.pairings else {
            return Ok(self.players.clone());
        };
        let [varied, opponent] = &self.players[..] else {
            let cause = "a sweep needs two players: the one to vary, and its opponent";
            return Err(BadInput::new(cause));
        };
        let blame = |error: BadInput| error.within(format!("player {}", BadInput::quote(varied)));
        let spec: Spec = varied.parse().map_err(blame)?;
        let variant = |value: &String| {
            let variant = spec.clone().with(key, value);
            match spec.get("name") {
                Some(name) => variant.with("name", &format!("{name} {key}={value}")).to_string(),
                None => variant.to_string(),
            }
        };
        Ok(values.iter().map(variant).chain([opponent.clone()]).collect())
    }

    fn seating(&self, game: &dyn AnyGame) -> Result<Seating, BadInput> {
        let (Shard { part, of }, entrants) = (self.shard, self.entrants()?.len());
        if !(2..=Self::MAX_PLAYERS).contains(&entrants) {
            let most = Self::MAX_PLAYERS;
            return Err(BadInput::new(format!(
                "a match needs 2 to {most} players, not {entrants}"
            )));
        }
        let (seating, Adjudication { resign, draw, .. }) =
            (Seating::new(self, game)?, self.adjudication);
        let games =
            self.games.div_ceil(seating.rotations()).saturating_mul(seating.games_a_round());
        let fault = if resign.or(draw).is_some() && game.seats() != 2 {
            format!(
                "players' scores can end only a game of two seats, and this has {}",
                game.seats()
            )
        } else if self.sprt.is_some() && self.pairs().len() > 1 {
            "a sequential test needs just two players".into()
        } else if !(1..=Self::MAX_GAMES).contains(&games) {
            format!("a match has from 1 to {} games in all", Self::MAX_GAMES)
        } else if !(1..=of).contains(&part) {
            format!("there is no shard {part} of {of}; they are numbered from 1")
        } else if self.sprt.is_some() && of > 1 {
            "one shard cannot decide a sequential test; test the merged shards instead".into()
        } else if matches!(&self.starts, Starts::Openings(openings) if openings.is_empty()) {
            "there are no openings".into()
        } else {
            return Ok(seating);
        };
        Err(BadInput::new(fault))
    }

    /// A digest of all that decides the games. It is stored, so its encoding never changes.
    pub(crate) fn id(&self, game: &str, specs: &[String], starts: &Starts) -> String {
        let (limits, Adjudication { resign, draw, max_plies }) = (&self.limits, self.adjudication);
        let micros = |time: std::time::Duration| time.as_micros().to_string();
        let agreement =
            |rule: Option<Agreement>| rule.map(|rule| (rule.score, rule.moves, rule.from_ply));
        let clock = limits.clock.map(|clock| {
            let moves = clock.moves_to_go.map(|moves| format!("{moves}/")).unwrap_or_default();
            (moves + &micros(clock.remaining), micros(clock.increment))
        });
        let (threads, seed) = (limits.threads.unwrap_or(1), limits.seed.unwrap_or(0));
        let settings = serde_json::json!([
            [game, specs, self.pairs()],
            [limits.time.map(micros), clock, limits.depth, limits.nodes, threads, seed],
            [starts.encode(), agreement(resign), agreement(draw), max_plies],
        ]);
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(settings.to_string().as_bytes());
        self.tablebases.iter().for_each(|_| hasher.write(b"syzygy"));
        format!("{:016x}", hasher.finish())
    }
}

/// A match whose settings have been checked.
struct Schedule<'a> {
    plan: &'a Match,
    /// The opening position.
    game: Box<dyn AnyGame>,
    specs: Vec<String>,
    /// For each player, whether it can go on from moves that it did not choose.
    takes_openings: Vec<bool>,
    seating: Seating,
    field: Field,
}

impl<'a> Schedule<'a> {
    fn new(plan: &'a Match, registry: &Registry) -> Result<Self, BadInput> {
        let (game, entrants) = (registry.game(&plan.game)?, plan.entrants()?);
        let seating = plan.seating(&*game)?;
        let (mut specs, mut takes_openings, mut field) = (Vec::new(), Vec::new(), Field::default());
        for entrant in &entrants {
            let player = game.player(entrant)?;
            let name = player.name();
            let takes = player.outside().is_none_or(|player| player.takes_openings());
            if !takes && matches!(plan.starts, Starts::Openings(_)) {
                let name = BadInput::quote(&name);
                return Err(BadInput::new(format!("{name} cannot be given an opening")));
            }
            takes_openings.push(takes);
            let mut names =
                std::iter::once(name.clone()).chain((2..).map(|copy| format!("{name} ({copy})")));
            field.names.extend(names.find(|name| !field.names.contains(name)));
            specs.push(player.spec().to_string());
        }
        field.id = plan.id(&game.spec().to_string(), &specs, &plan.starts.for_game(&*game));
        field.rotations = (game.nature().team_count() != 2).then_some(seating.rotations() as usize);
        field.fewer_points_win = game.nature().fewer_points_win;
        if let Pairings::Sweep { key, values } = &plan.pairings {
            field.sweep = Some((key.clone(), values.clone()));
        }
        Ok(Self { plan, game, specs, takes_openings, seating, field })
    }

    fn rounds(&self) -> u64 {
        self.plan.games.div_ceil(self.seating.rotations())
    }

    /// Whether the game of this number is one of the shard's.
    fn has_game(&self, number: u64) -> bool {
        let (round, Shard { part, of }) = (number / self.seating.games_a_round(), self.plan.shard);
        round < self.rounds() && round % of == part - 1
    }
}
