//! What judges a game's positions: its evaluator, with the weights and the network that a player asks for.

mod fitting;
mod training;

use std::marker::PhantomData;
use std::sync::OnceLock;

pub use self::fitting::{FitSample, Fittable};
pub use self::training::{FeatureSet, Sample, Trainable};
pub(crate) use self::training::{Sampler, sampler_of_rules};
use crate::{BadInput, Evaluator, Game, Learned, Network, Notation, Options, Rng, Setting};
use crate::{BoardReader, RulesNotation, Term, Weights};

pub(crate) const WEIGHTS: Setting =
    Setting::new("weights", "the game's", "a file of the evaluator's weights, as `fit` writes")
        .file();
pub(crate) const NET: Setting = Setting::new(
    "net",
    "the game's, unless weights are given",
    "a network, as `train` writes; or off",
)
.file();
/// The moves that a played one is told from, when a policy is learned.
const RIVALS: usize = 11;

/// What the built-in players ask of an evaluator.
pub(crate) trait Shareable<G: Game>: Evaluator<G> + Clone + Send + Sync + 'static {}
impl<G: Game, E: Evaluator<G> + Clone + Send + Sync + 'static> Shareable<G> for E {}

/// An evaluator with whatever a player's options put round it.
pub(crate) type Judge<G, E> = Learned<E, BoardReader<G>>;

/// A game's own network.
pub(crate) struct OwnNetwork {
    file: Option<&'static [u8]>,
    game: &'static str,
    read: fn(&[u8], &str) -> Result<Network, BadInput>,
    /// One that was supplied, or else that file, read when it is first wanted.
    network: OnceLock<Result<Network, BadInput>>,
}

impl OwnNetwork {
    pub(crate) fn of_rules<R: RulesNotation>(
        game: &'static str,
        file: Option<&'static [u8]>,
    ) -> Self {
        Self { file, game, read: Network::read_for_rules::<R>, network: OnceLock::new() }
    }

    pub(crate) fn of<G: Notation>(game: &'static str, file: Option<&'static [u8]>) -> Self {
        Self { file, game, read: Network::read_named::<G>, network: OnceLock::new() }
    }

    pub(crate) fn get(&self) -> Result<Option<Network>, BadInput> {
        let read = |file| self.read(file).map_err(|error| error.within("the game's own network"));
        let network = self.file.map(|file| self.network.get_or_init(|| read(file)));
        network.or(self.network.get()).cloned().transpose()
    }

    /// Reads any file for the same game.
    pub(crate) fn read(&self, file: &[u8]) -> Result<Network, BadInput> {
        (self.read)(file, self.game)
    }

    pub(crate) fn supply(&self, file: &[u8]) -> Result<(), BadInput> {
        let network = self.read(file)?;
        self.network.set(Ok(network)).map_err(|_| BadInput::new("the game has its network already"))
    }
}

/// A game's evaluator, as its kit gave it.
pub(crate) struct Evaluation<G, E> {
    pub(crate) evaluator: E,
    /// If not, that is `Blind`.
    pub(crate) has_evaluator: bool,
    /// Whether the kit had no network either.
    pub(crate) is_blind: bool,
    pub(crate) game: PhantomData<G>,
}

impl<G: Notation, E: Shareable<G>> Evaluation<G, E> {
    /// The evaluator that a player's options ask for, and whether it has anything to judge by.
    pub(crate) fn for_player(&self, options: &Options) -> Result<(Judge<G, E>, bool), BadInput> {
        let has_weights = options.text(WEIGHTS.key).is_some();
        if has_weights && !self.has_evaluator {
            return Err(no_evaluator(options.game_or(G::NAME), "`weights`"));
        }
        // The game's network has learned to mend the game's own weights, and no others.
        let wants_network = !has_weights || options.text(NET.key).is_some();
        let network = if wants_network { options.network::<G>(NET.key)? } else { None };
        let can_judge = self.has_evaluator || network.is_some();
        let weights = read_weights(options, &|| self.weights())?;
        Ok((self.learned(weights.as_ref(), network), can_judge))
    }

    /// The evaluator with other weights than its own, and with a network.
    fn learned(&self, weights: Option<&Weights>, network: Option<Network>) -> Judge<G, E> {
        let mut learned = Learned::with_board(self.evaluator.clone(), network);
        match weights {
            Some(weights) if self.has_own_weights() => learned.set_weights(weights.values()),
            Some(weights) => return learned.with_percentages(percentages(weights)),
            None => {}
        }
        learned
    }

    pub(crate) fn terms(&self, game: &G, network: Option<Network>) -> Vec<Term> {
        let mut evaluator = self.learned(None, network);
        evaluator.start(game, 0);
        Term::list(&mut evaluator, game)
    }
}

fn read_weights(options: &Options, own: &dyn Fn() -> Weights) -> Result<Option<Weights>, BadInput> {
    options.file(WEIGHTS.key, |loader, name| {
        own().read(&loader.text(name, Weights::MAX_FILE)?).map_err(|error| error.within(name))
    })
}

fn percentages(weights: &Weights) -> Vec<(&'static str, i32)> {
    weights.names().zip(weights.values().iter().copied()).collect()
}

pub(crate) fn no_evaluator(game: &str, option: &str) -> BadInput {
    BadInput::new(format!("{option} needs an evaluator, and {game} has none"))
}

/// Whether a position is fit to learn from: no one is in danger, and a quiet move was played.
#[inline(never)]
fn is_quiet<G: Game>(evaluator: &impl Evaluator<G>, game: &G, played: G::Move) -> bool {
    !evaluator.in_danger(game) && !evaluator.is_noisy(game, played)
}

/// A quiet move, and then some of the quiet ones, drawn by their priors, each with its chance of that.
/// A policy that is to stand alone must also see unlikely moves, and gets flatter priors.
#[inline(never)]
fn with_rivals<G: Game>(
    evaluator: &impl Evaluator<G>,
    game: &G,
    played: G::Move,
    flattens: bool,
) -> Vec<(G::Move, f32)> {
    let (mut legal, prior, mut rng) =
        (game.legal_moves(), evaluator.priors(game), Rng::new(crate::outlined::key(game)));
    legal.retain(|&mv| !evaluator.is_noisy(game, mv));
    let prior = |mv| if flattens { prior(mv).sqrt() } else { prior(mv) };
    let priors: Vec<_> = legal.iter().map(|&mv| prior(mv)).collect();
    let total: f32 = priors.iter().sum();
    let mut moves = vec![(played, prior(played) / total); 1 + RIVALS];
    moves[1..].fill_with(|| {
        let place = rng.weighted(priors.iter().copied());
        (legal[place], priors[place] / total)
    });
    moves
}
