//! One run of a training: its rounds, and who teaches and who is champion in each.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use plyworks::{AnyGame, BadInput, FeatureSet, FloatNetwork, Loader, Network, NetworkFile};
use plyworks::{Options, Registry, Shape, Spec};

use super::contest::Contest;
use super::corpus::Corpus;
use super::folder::{self, CHALLENGER, CHAMPION, Folder};
use super::learning::{Learned, Learning};
use super::recipe::{Recipe, frugal, portable};
use super::self_play;
use super::{Round, Stage, Training};
use crate::files::Disk;
use crate::{Error, Versus};

/// The search of a champion that plays best without its network.
pub(super) const UNTRAINED: &str = "strong";
/// A network that does not say how many positions it has learnt from is taken to have had so many.
const UNKNOWN_EXPERIENCE: u64 = 10_000_000;

pub(super) struct Course<'a> {
    pub(super) plan: &'a Training,
    pub(super) registry: &'a Registry,
    pub(super) progress: &'a (dyn Fn(Stage) + Sync),
    pub(super) game: Box<dyn AnyGame>,
    pub(super) features: FeatureSet,
    pub(super) recipe: Recipe,
    /// The network that plays the next games, and that the next challenger starts from.
    teacher: Option<Held>,
}

/// A network, and the value of `net=` that gives it.
#[derive(Clone)]
pub(super) struct Held {
    pub(super) file: NetworkFile,
    pub(super) name: String,
}

impl Held {
    pub(super) fn is_trained(&self) -> bool {
        self.file.search.as_deref() != Some(UNTRAINED)
    }

    fn experience(&self) -> u64 {
        self.file.positions.unwrap_or(UNKNOWN_EXPERIENCE)
    }
}

impl<'a> Course<'a> {
    pub(super) fn new(
        plan: &'a Training,
        registry: &'a Registry,
        progress: &'a (dyn Fn(Stage) + Sync),
    ) -> Result<Self, Error> {
        let game = registry.game(&plan.game)?;
        plan.player.iter().try_for_each(|player| check_player(player, &*game))?;
        folder::rounds(&plan.folder, game.info().name)?;
        let teacher = first_teacher(plan, &*game)?;
        let inputs = teacher.as_ref().and_then(|teacher| teacher.file.inputs.clone());
        let features = game.trainable().feature_set(inputs);
        let recipe = Recipe::new(plan, &*game, &features)?;
        // A search that takes no network is refused before any time is spent.
        let mut kinds = game.info().players.iter().filter(|kind| kind.name == recipe.search.name());
        if !kinds.any(|kind| kind.settings.iter().any(|setting| setting.key == "net")) {
            let cause =
                format!("`{}` takes no network; name a search that does", recipe.search.name());
            return Err(BadInput::new(cause).into());
        }
        if plan.folder.is_file() {
            let cause = "it is a file, and a training needs a folder";
            return Err(BadInput::new(cause).within(plan.folder.display()).into());
        }
        std::fs::create_dir_all(&plan.folder).map_err(Error::writing(&plan.folder))?;
        Ok(Self { plan, registry, progress, game, features, recipe, teacher })
    }

    /// Plays a shard. A few games of the untrained player teach more than many random ones.
    pub(super) fn play(&self, deadline: Instant) -> Result<(PathBuf, u64), Error> {
        let search = self.recipe.quick.as_ref().unwrap_or(&self.recipe.search).clone();
        let teacher = match &self.teacher {
            Some(held) => (search.with("net", &held.name), held.experience()),
            None if self.recipe.has_evaluator => (search, 0),
            None => (self.untrained()?, 0),
        };
        self_play::play(self, teacher, deadline)
    }

    /// The best player without any network.
    pub(super) fn untrained(&self) -> Result<Spec, BadInput> {
        let player = self.game.player("strong:net=off").or_else(|_| self.game.player(UNTRAINED))?;
        Ok(player.spec().clone())
    }

    pub(super) fn run(mut self, start: Instant) -> Result<Vec<Round>, Error> {
        let (plan, name) = (self.plan, self.game.info().name);
        let mut folder = Folder::open(plan, name)?;
        let (mut corpus, earlier) = (Corpus::default(), folder.rounds.len());
        for path in plan.shards.iter().chain([&plan.folder]) {
            folder::shards(path)?.iter().try_for_each(|path| self.read(path, &mut corpus))?;
        }
        let mut champion = self.first_champion(&folder)?;
        // A search that makes no use of a network is refused before any game is played.
        self.game.player(&self.recipe.search.clone().with("net", &champion.name).to_string())?;
        if let Some(teacher) = self.teacher.as_mut().filter(|_| earlier > 0 && corpus.searched > 0)
        {
            teacher.file.positions.get_or_insert(corpus.searched);
        }

        let Recipe { rounds, growth, stages, finish, .. } = self.recipe;
        let end = start + plan.time.mul_f64(1.0 - finish.iter().sum::<f64>());
        for rounds_left in (1..=rounds).rev() {
            let (start, known) = (Instant::now(), corpus.searched);
            // A round's match has a least length, so a slow game may have used up the time.
            if start >= end && plan.rounds.is_none() && folder.rounds.len() > earlier {
                break;
            }
            let share = (growth - 1.0) / (growth.powf(rounds_left.into()) - 1.0);
            let [playing, learning, matching] =
                stages.map(|stage| end.saturating_duration_since(start).mul_f64(share * stage));
            if plan.games != Some(0) {
                self.read(&self.play(start + playing)?.0, &mut corpus)?;
            }
            let deadline = (start + playing + learning).max(Instant::now() + learning / 2);
            let (fresh, epochs) =
                (corpus.searched - known, self.recipe.epochs(plan, &folder.rounds));
            let learned = self.learn(&corpus, fresh, epochs, deadline);
            plan.check_stop()?;
            let Some((learned, mut file)) = learned else { continue };
            let search = self.search_of(&champion)?;
            file.search = (!self.recipe.has_evaluator).then(|| portable(&search, &*self.game));
            file.levels = champion.file.levels.filter(|_| champion.is_trained());
            folder.challenger.write(file.to_bytes(name))?;
            let challenger = Held { file, name: self.path(CHALLENGER) };

            let players = match self.recipe.quick.as_ref().filter(|_| champion.is_trained()) {
                Some(quick) => {
                    [&challenger, &champion].map(|it| quick.clone().with("net", &it.name))
                }
                None => [search.with("net", &challenger.name), self.player_of(&champion)?],
            };
            let number = folder.rounds.len() + 1;
            let result = Contest::of_round(&self, matching).hold(&players, number as u64)?;
            let promoted = self.is_won(&result, !champion.is_trained());
            let round = Round::new(number, start.elapsed(), &learned, result, promoted);
            if promoted {
                champion.file = challenger.file.clone();
                folder.champion.write(champion.file.to_bytes(name))?;
                self.teacher = Some(champion.clone());
            } else if !self.recipe.has_evaluator {
                // Even a loser has learnt from more games, and the champion may be no network at all.
                self.teacher = Some(challenger);
            }
            folder.add(round.clone(), self.recipe.has_evaluator)?;
            (self.progress)(Stage::Finished { round });
        }
        if folder.rounds.len() == earlier {
            let advice = match plan.games {
                Some(0) => "name shards or files of games, or let it play",
                _ => "give it more time, fewer nodes, or some shards",
            };
            let cause = format!(
                "{} are too few games to learn from, with one in 20 held out and repeats counted once; {advice}",
                corpus.games()
            );
            return Err(BadInput::new(cause).into());
        }

        let [choosing, levelling] =
            finish.map(|share| start.elapsed().min(plan.time).mul_f64(share));
        let last = self.teacher.clone().filter(|_| !champion.is_trained());
        self.choose_search(&mut champion, last, choosing)?;
        folder.champion.write(champion.file.to_bytes(name))?;
        champion.file.levels = self.measure_levels(&champion, levelling)?.or(champion.file.levels);
        folder.champion.write(champion.file.to_bytes(name))?;
        Ok(folder.rounds.split_off(earlier))
    }

    fn path(&self, file: &str) -> String {
        self.plan.folder.join(file).to_string_lossy().into()
    }

    fn read(&self, shard: &Path, corpus: &mut Corpus) -> Result<(), BadInput> {
        self.plan.check_stop()?;
        (self.progress)(Stage::Reading { path: shard.into() });
        corpus.add(shard, self)
    }

    /// The folder's champion. A new folder gets the network that the training starts from, or else
    /// one that stands for the player without any.
    fn first_champion(&self, folder: &Folder) -> Result<Held, Error> {
        let name = self.path(CHAMPION);
        if let Some(held) = load(&*self.game, &name, self.plan.force)? {
            return Ok(held);
        }
        let copy = |teacher: &Held| {
            let mut file = teacher.file.clone();
            file.positions = Some(teacher.experience());
            file
        };
        let file = self.teacher.as_ref().map(copy).unwrap_or_else(|| {
            let shape =
                Shape { corrects: self.recipe.has_evaluator, ..Shape::new(self.features.facts, 0) };
            let mut file = NetworkFile::new(FloatNetwork::zero(shape).quantise());
            file.inputs.clone_from(&self.features.inputs);
            (file.positions, file.search) = (Some(0), Some(UNTRAINED.into()));
            file
        });
        folder.champion.write(file.to_bytes(self.game.info().name))?;
        Ok(Held { file, name })
    }

    /// The search in which a challenger meets the champion.
    fn search_of(&self, champion: &Held) -> Result<Spec, BadInput> {
        match &champion.file.search {
            Some(search) if champion.is_trained() && !self.recipe.candidates.is_empty() => {
                search.parse().map(frugal)
            }
            _ => Ok(self.recipe.search.clone().without("net")),
        }
    }

    pub(super) fn player_of(&self, champion: &Held) -> Result<Spec, BadInput> {
        Ok(match champion.is_trained() {
            true => self.search_of(champion)?.with("net", &champion.name),
            false if self.recipe.has_evaluator => self.recipe.search.clone().with("net", "off"),
            false => Spec::new(UNTRAINED).with("net", &champion.name),
        })
    }

    /// Trains a challenger. The corpus has so many `fresh` positions that the teacher has not seen.
    fn learn(
        &self,
        corpus: &Corpus,
        fresh: u64,
        epochs: u32,
        deadline: Instant,
    ) -> Option<(Learned, NetworkFile)> {
        let experience = self.teacher.as_ref().map_or(0, Held::experience);
        let teacher = self.teacher.as_ref().map(|teacher| &teacher.file.weights);
        let learned =
            Learning { course: self, corpus, teacher, experience, epochs }.run(deadline)?;
        let mut file = NetworkFile::new(learned.model.quantise());
        let inherited = if learned.has_inherited { experience + fresh } else { 0 };
        file.inputs.clone_from(&self.features.inputs);
        file.positions = Some(inherited.max(corpus.searched).max(1));
        Some((learned, file))
    }
}

/// Refuses a bad spec, but not for asking of a network that is still to be trained.
fn check_player(text: &str, game: &dyn AnyGame) -> Result<(), BadInput> {
    game.player(text).map(drop).or_else(|error| {
        let spec = text.parse::<Spec>().ok().filter(|it| it.get("net").is_none());
        let blind = spec.map(|it| it.without("eval").without("priors").to_string());
        blind.and_then(|blind| game.player(&blind).ok()).map(drop).ok_or(error)
    })
}

/// The folder's most practised network, or else the one that the player names, or else the game's own.
fn first_teacher(plan: &Training, game: &dyn AnyGame) -> Result<Option<Held>, BadInput> {
    let has_evaluator = game.trainable().has_evaluator();
    let [champion, challenger] =
        [CHAMPION, CHALLENGER].map(|file| plan.folder.join(file).to_string_lossy().into_owned());
    // A challenger that cannot be read is only replaced.
    let challenger =
        load(game, &challenger, true)?.filter(|it| !has_evaluator && it.file.positions.is_some());
    let in_folder = challenger.into_iter().chain(load(game, &champion, plan.force)?);
    if let Some(held) = in_folder.filter(|held| held.experience() > 0).max_by_key(Held::experience)
    {
        return Ok(Some(held));
    }
    let player = plan.player.as_deref().unwrap_or(UNTRAINED).parse::<Spec>()?;
    match player.get("net").map(|name| (name, Options::parse_switch(name))) {
        Some((name, Err(_))) => load(game, name, false),
        Some((_, Ok(false))) => Ok(None),
        None if player.get("weights").is_some() => Ok(None),
        _ => Ok(game
            .trainable()
            .network()?
            .map(|it| Held { file: it.file().clone(), name: "on".into() })),
    }
}

/// The network in a file, if there is one. With `skips_bad`, so it is if the file holds anything else.
fn load(game: &dyn AnyGame, name: &str, skips_bad: bool) -> Result<Option<Held>, BadInput> {
    let read = || {
        let bytes = Disk.bytes(name, Network::MAX_FILE)?;
        let network = game.trainable().read_network(&bytes).map_err(|error| error.within(name))?;
        Ok(Held { file: network.file().clone(), name: name.into() })
    };
    Path::new(name).exists().then(read).filter(|held| held.is_ok() || !skips_bad).transpose()
}

impl Round {
    fn new(
        number: usize,
        time: Duration,
        learned: &Learned,
        result: Versus,
        promoted: bool,
    ) -> Self {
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
            promoted,
        }
    }
}
