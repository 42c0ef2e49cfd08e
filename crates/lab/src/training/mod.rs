//! Training a network by self-play.
//!
//! In each round the best player plays itself into a `shard` (`self_play`). A challenger learns from
//! the games so far (`sources`, `corpus`, `targets`, `learning`), and takes the champion's place if it wins their match
//! (`contest`). At the end, the champion gets its search and its `levels`. `course` runs all that, by
//! the `recipe` that suits the game.

mod contest;
mod corpus;
mod course;
mod folder;
mod learning;
mod levels;
mod plot;
mod recipe;
mod self_play;
pub(crate) mod shard;
pub(crate) mod sources;
mod targets;
mod workers;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use plyworks::{BadInput, Limits, Registry};
use serde::{Deserialize, Serialize};

use self::course::Course;
pub(crate) use self::folder::shards;
use self::folder::{CHAMPION, PLOT};
pub use self::workers::{Workers, play_parcel};
use crate::files::Disk;
use crate::{Error, Versus};

/// The settings of a training. All that it makes is kept in its folder, and another run goes on from there.
///
/// ```no_run
/// let rounds = plyworks_lab::Training::new("connect4", "my-folder").run(&plyworks::Registry::standard(), |_| {})?;
/// # Ok::<(), plyworks_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Training {
    /// The game's spec.
    pub game: String,
    /// The folder, which is made if need be.
    pub folder: PathBuf,
    /// More shards to learn from, folders of them, or files of records, PGN or SGF.
    pub shards: Vec<PathBuf>,
    /// The time for this run.
    pub time: Duration,
    /// The rounds among which it is shared; by default more in a game without an evaluator.
    pub rounds: Option<u32>,
    /// The most games of self-play in a round. With 0, it learns from the shards that there are.
    pub games: Option<u64>,
    /// The nodes for each of their moves; by default fewer in a game without an evaluator.
    pub nodes: Option<u64>,
    /// The spec of the search that plays; by default the one that suits the game.
    pub player: Option<String>,
    /// Whether self-play judges every outcome of each roll, so that no target holds the luck of the dice.
    pub weighs_luck: bool,
    /// The network's hidden units for each side; by default as many as the positions can support.
    pub hidden: Option<usize>,
    /// The units of its second layer; by default some, if the game has no evaluator and there are positions enough.
    pub second: Option<usize>,
    /// Its output buckets; by default likewise.
    pub buckets: Option<usize>,
    /// Whether it corrects the evaluator or takes its place; by default as the game's own network does.
    pub corrects: Option<bool>,
    /// The most passes over the positions.
    pub epochs: u32,
    /// How much of a position's target is the next one's, from 0 (its own score) to 1 (the game's result);
    /// by default more in a game without an evaluator.
    #[doc(alias = "lambda")]
    pub foresight: Option<f32>,
    /// Has the challenger go on from the last network's weights, at this share of the full learning rate.
    pub rate: Option<f32>,
    /// How much of a game's result is its final lead in points, from 0 to 1; by default none.
    pub margin: Option<f32>,
    /// The most bytes that the positions take. The oldest make room.
    pub memory: usize,
    /// The limits of a move in a match.
    pub match_limits: Limits,
    /// The most games in a match.
    pub match_games: u64,
    /// The threads to use.
    pub threads: usize,
    /// The seed of every random choice. Each machine that makes shards needs its own.
    pub seed: u64,
    /// Whether files of other kinds that have the names of its own are replaced.
    pub force: bool,
    /// Who plays the games of self-play, in place of this process.
    pub workers: Option<Arc<dyn Workers>>,
    /// Its [check](Limits::stop_when) ends the run with an error. The games and the finished rounds are kept.
    pub stop: Limits,
}

/// What a training is doing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line documents its fields")]
pub enum Stage {
    /// Reading a shard.
    #[non_exhaustive]
    Reading { path: PathBuf },
    /// Self-play, with its games and positions so far.
    #[non_exhaustive]
    Playing { games: u64, positions: u64 },
    /// Training the challenger, with the share that is done and the error in this epoch.
    #[non_exhaustive]
    Learning { done: f32, error: f64 },
    /// The match, with the challenger's result so far.
    #[non_exhaustive]
    Matching { result: Box<Versus> },
    /// Another search has played the champion's, and has taken its place or not.
    #[non_exhaustive]
    Compared { search: String, result: Box<Versus>, is_chosen: bool },
    /// Measuring a level against the one below.
    #[non_exhaustive]
    Levelling { level: usize },
    /// A round is over.
    #[non_exhaustive]
    Finished { round: Round },
}

impl Stage {
    /// With fewer games than this, a search that is [compared](Self::Compared) cannot be chosen.
    pub const LEAST_COMPARED: u64 = 10;
}

/// How a round went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// Its number in the folder, from 1.
    pub number: usize,
    /// The time that it took.
    pub seconds: f64,
    /// The positions that the challenger was given, the held-out ones included.
    pub positions: usize,
    /// The games that were left out for being there already.
    pub duplicates: u64,
    /// The challenger's hidden units for each side.
    pub hidden: usize,
    /// The mean squared error of its expected reward, in the last epoch.
    pub error: f64,
    /// The same in the games that were held out.
    pub held_out_error: f64,
    /// The evaluator's in those; without one, that of calling every position even.
    pub evaluator_error: f64,
    /// If it has a policy: the cross-entropy of the held-out moves, without it and with it.
    #[doc(alias = "cross-entropy")]
    pub surprise: Option<[f64; 2]>,
    /// Its wins, draws and losses against the champion.
    pub result: [u64; 3],
    /// Its lead in Elo, and half of the 95% interval.
    pub elo: Option<[f64; 2]>,
    /// Whether it became the champion.
    pub promoted: bool,
}

impl Training {
    /// Ten minutes on one thread.
    pub fn new(game: &str, folder: impl Into<PathBuf>) -> Self {
        Self {
            game: game.into(),
            folder: folder.into(),
            shards: Vec::new(),
            time: Duration::from_secs(600),
            rounds: None,
            games: None,
            nodes: None,
            player: None,
            weighs_luck: false,
            hidden: None,
            second: None,
            buckets: None,
            corrects: None,
            epochs: 20,
            foresight: None,
            rate: None,
            margin: None,
            memory: 2 << 30,
            match_limits: Limits::new().time(Duration::from_millis(3)),
            match_games: 1000,
            threads: 1,
            seed: 0,
            force: false,
            workers: None,
            stop: Limits::new(),
        }
    }

    /// The champion's file, which is there as soon as a training has begun.
    pub fn champion(&self) -> Option<PathBuf> {
        Some(self.folder.join(CHAMPION)).filter(|path| path.exists())
    }

    fn check_stop(&self) -> Result<(), BadInput> {
        if self.stop.stop_raised() {
            Err(BadInput::new("the training was stopped"))
        } else {
            Ok(())
        }
    }

    /// The file of the plot.
    pub fn plot(&self) -> PathBuf {
        self.folder.join(PLOT)
    }

    /// Only plays, for the whole time, into a new shard. Gives its file and its number of games.
    pub fn self_play(
        &self,
        registry: &Registry,
        progress: impl Fn(Stage) + Sync,
    ) -> Result<(PathBuf, u64), Error> {
        let (registry, end) = (&registry.clone().with_loader(Disk), Instant::now() + self.time);
        Course::new(self, registry, &progress)?.play(end)
    }

    /// Runs the rounds, and gives them. One that has too few games to learn from leaves them to the next.
    pub fn run(
        &self,
        registry: &Registry,
        progress: impl Fn(Stage) + Sync,
    ) -> Result<Vec<Round>, Error> {
        let (registry, start) = (&registry.clone().with_loader(Disk), Instant::now());
        Course::new(self, registry, &progress)?.run(start)
    }
}
