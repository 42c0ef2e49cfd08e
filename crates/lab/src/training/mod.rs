//! Training a network by self-play.
//!
//! In each round the champion plays itself into a `shard` (`self_play`). A challenger is trained on all
//! the games so far (`corpus`, `learning`, `gradient`), and takes the champion's place if it wins their match.

mod corpus;
mod folder;
mod learning;
mod plot;
mod self_play;
mod shard;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use plyworks::{AnyGame, BadInput, FeatureSet, Limits, Mistake, Network, Registry, Rng, Spec};
use serde::{Deserialize, Serialize};

use self::corpus::Corpus;
use self::folder::{CHALLENGER, CHAMPION, Folder, PLOT};
use self::learning::Learned;
use crate::files::Disk;
use crate::{Error, Match, Versus};

/// The shares of a round's time by which self-play ends, and then learning. The match has the rest.
const STAGES: [f64; 2] = [0.7, 0.87];
/// Each round has this much more time than the one before, since its player's games are worth more.
const GROWTH: f64 = 1.6;
const MAX_MATCH_GAMES: u64 = 1000;
/// A match goes on past its time until it has this many games.
const MIN_MATCH_GAMES: u64 = 20;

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
    /// More shards to learn from, or folders of them.
    pub shards: Vec<PathBuf>,
    /// The time for this run.
    pub time: Duration,
    /// The rounds among which it is shared.
    pub rounds: u32,
    /// The most games of self-play in a round. With 0, it learns from the shards that there are.
    pub games: Option<u64>,
    /// The nodes for each of their moves.
    pub nodes: u64,
    /// The spec of the search that plays, without `net=`.
    pub player: String,
    /// The network's hidden units for each side; by default as many as the positions can support.
    pub hidden: Option<usize>,
    /// Whether it corrects the evaluator or takes its place; by default as the game's own network does.
    pub corrects: Option<bool>,
    /// The most passes over the positions.
    pub epochs: u32,
    /// How much of a position's target is the next one's, from 0 (its own score) to 1 (the game's result).
    #[doc(alias = "lambda")]
    pub foresight: f32,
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
    /// A round is over.
    #[non_exhaustive]
    Finished { round: Round },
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
    /// Whether it became the champion, by scoring over half.
    pub promoted: bool,
}

impl Training {
    /// Ten minutes in four rounds, on one thread.
    pub fn new(game: &str, folder: impl Into<PathBuf>) -> Self {
        Self {
            game: game.into(),
            folder: folder.into(),
            shards: Vec::new(),
            time: Duration::from_secs(600),
            rounds: 4,
            games: None,
            nodes: 1000,
            player: "pvs:memory=1MiB".into(),
            hidden: None,
            corrects: None,
            epochs: 20,
            foresight: 0.7,
            memory: 2 << 30,
            match_limits: Limits::new().time(Duration::from_millis(3)),
            match_games: MAX_MATCH_GAMES,
            threads: 1,
            seed: 0,
            force: false,
        }
    }

    /// The champion's file, if a challenger has won.
    pub fn champion(&self) -> Option<PathBuf> {
        Some(self.folder.join(CHAMPION)).filter(|path| path.exists())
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
        let (game, features) = self.prepare(&registry.clone().with_loader(Disk))?;
        let champion = self.present_best(&features)?;
        self_play::play(self, &*game, &champion, Instant::now() + self.time, &progress)
    }

    /// Runs the rounds, and gives them. One that has too few games to learn from leaves them to the next.
    pub fn run(
        &self,
        registry: &Registry,
        progress: impl Fn(Stage) + Sync,
    ) -> Result<Vec<Round>, Error> {
        let (registry, end) = (&registry.clone().with_loader(Disk), Instant::now() + self.time);
        let (game, features) = self.prepare(registry)?;
        let mut folder = Folder::open(self, game.info().name)?;
        let (mut corpus, earlier) = (Corpus::default(), folder.rounds.len());
        for path in self.shards.iter().chain([&self.folder]) {
            for path in folder::shards(path)? {
                progress(Stage::Reading { path: path.clone() });
                corpus.add(&path, self, registry)?;
            }
        }
        let like_own = features.network.as_ref().is_none_or(Network::corrects);
        let corrects = features.has_evaluator && self.corrects.unwrap_or(like_own);

        for rounds_left in (1..=self.rounds).rev() {
            let (start, champion) = (Instant::now(), self.present_best(&features)?);
            let share = (GROWTH - 1.0) / (GROWTH.powf(rounds_left.into()) - 1.0);
            let by =
                |stage: f64| start + end.saturating_duration_since(start).mul_f64(share * stage);
            if self.games != Some(0) {
                let (path, _) = self_play::play(self, &*game, &champion, by(STAGES[0]), &progress)?;
                progress(Stage::Reading { path: path.clone() });
                corpus.add(&path, self, registry)?;
            }
            let deadline = by(STAGES[1]).max(Instant::now() + (by(1.0) - by(STAGES[1])));
            let learned = learning::learn(self, &features, &corpus, corrects, deadline, &progress);
            let Some(learned) = learned else { continue };
            let (file, number) =
                (learned.model.quantise(game.info().name), folder.rounds.len() + 1);
            folder.challenger.write(&file)?;
            let deadline = by(1.0).max(Instant::now() + (by(1.0) - by(STAGES[1])));
            let result = self.hold_match(registry, &champion, number, deadline, &progress)?;
            let round = Round::new(number, start.elapsed(), &learned, result);
            if round.promoted {
                folder.champion.write(&file)?;
            }
            folder.add(round.clone())?;
            progress(Stage::Finished { round });
        }
        if folder.rounds.len() == earlier {
            let cause = format!(
                "{} are too few games to learn from, with one in 20 held out; give it more time, fewer nodes, or some shards",
                corpus.games()
            );
            return Err(BadInput::new(cause).into());
        }
        Ok(folder.rounds.split_off(earlier))
    }

    fn prepare(&self, registry: &Registry) -> Result<(Box<dyn AnyGame>, FeatureSet), Error> {
        let game = registry.game(&self.game)?;
        let features = game.trainable()?.feature_set();
        self.check(&*game, &features)?;
        game.player(&self.player)?;
        game.player(&self.with_net("off")?)?;
        game.player(&self.present_best(&features)?)?;
        std::fs::create_dir_all(&self.folder).map_err(Error::writing(&self.folder))?;
        Ok((game, features))
    }

    fn check(&self, game: &dyn AnyGame, features: &FeatureSet) -> Result<(), BadInput> {
        use Mistake::{WrongFactCount, WrongMoveFact, WrongSymmetry};
        let (name, step, most) = (game.info().name, Network::MIN_HIDDEN, Network::MAX_HIDDEN);
        let is_width = |hidden: usize| (1..=most).contains(&hidden) && hidden.is_multiple_of(step);
        Err(BadInput::new(if features.facts == 0 {
            format!("{name} lists no facts for a network to learn from; see `Game::facts`")
        } else if let Err(mistake) = game.check(1).map_err(|flaw| flaw.mistake)
            && matches!(mistake, WrongFactCount(..) | WrongMoveFact | WrongSymmetry(_))
        {
            format!("{name}: {mistake}")
        } else if !self.hidden.is_none_or(is_width) {
            format!("the hidden units are a multiple of {step}, up to {most}")
        } else if self.corrects == Some(true) && !features.has_evaluator {
            format!("{name} has no evaluator to correct")
        } else if self.threads == 0 || self.epochs == 0 || !(0.0..=1.0).contains(&self.foresight) {
            "a training needs a thread, an epoch, and a foresight from 0 to 1".into()
        } else {
            return Ok(());
        }))
    }

    fn with_net(&self, net: &str) -> Result<String, BadInput> {
        Ok(self.player.parse::<Spec>()?.with("net", net).to_string())
    }

    /// The player with the champion, or else with what the game has: a network, an evaluator or rollouts.
    fn present_best(&self, features: &FeatureSet) -> Result<String, BadInput> {
        match self.champion() {
            Some(path) => self.with_net(&path.to_string_lossy()),
            None if features.has_evaluator || features.network.is_some() => Ok(self.player.clone()),
            None => Ok("mcts:memory=16MiB".into()),
        }
    }

    /// A shard may be of the same game with other options, but they may not name files.
    fn game_of_shard(&self, spec: &str, registry: &Registry) -> Result<Box<dyn AnyGame>, BadInput> {
        let (ours, theirs) = (self.game.parse::<Spec>()?, spec.parse::<Spec>()?);
        if ours.name() != theirs.name() {
            let (ours, theirs) = (ours.name(), BadInput::quote(theirs.name()));
            return Err(BadInput::new(format!("the shard is of {theirs}, not of {ours}")));
        }
        let own = registry.game(&self.game)?;
        if own.spec().to_string() == spec { Ok(own) } else { registry.games_only().game(spec) }
    }

    fn hold_match(
        &self,
        registry: &Registry,
        champion: &str,
        number: usize,
        deadline: Instant,
        progress: &(dyn Fn(Stage) + Sync),
    ) -> Result<Versus, Error> {
        let challenger = self.with_net(&self.folder.join(CHALLENGER).to_string_lossy())?;
        let mut plan = Match::new(&self.game, &[&challenger, champion]);
        let seed = Rng::stream(!self.seed, number as u64).bits();
        let games = Arc::new(AtomicU64::new(0));
        let played = games.clone();
        let is_over = move || played.load(Relaxed) >= MIN_MATCH_GAMES && Instant::now() >= deadline;
        plan.limits = self.match_limits.clone().seed(seed).stop_when(is_over);
        (plan.games, plan.concurrency) = (self.match_games, self.threads);
        let standings = plan.run(registry, |standings| {
            games.store(standings.games(), Relaxed);
            progress(Stage::Matching { result: standings.versus(0, 1).into() })
        })?;
        Ok(standings.versus(0, 1))
    }
}

impl Round {
    fn new(number: usize, time: Duration, learned: &Learned, result: Versus) -> Self {
        let [error, held_out_error, evaluator_error] = learned.errors;
        Self {
            number,
            seconds: time.as_secs_f64(),
            positions: learned.positions,
            duplicates: learned.duplicates,
            hidden: learned.model.shape.hidden,
            error,
            held_out_error,
            evaluator_error,
            surprise: learned.cross_entropy,
            result: [result.wins, result.draws, result.losses],
            elo: result.estimate().map(|estimate| [estimate.elo, estimate.elo_error]),
            promoted: result.estimate().is_some_and(|estimate| estimate.score > 0.5),
        }
    }
}
