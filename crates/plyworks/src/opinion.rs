//! What judges a game's positions: its evaluator and its network, as a player's options want them.

use std::sync::{Arc, OnceLock};

use crate::lessons::{self, Lesson, Syllabus};
use crate::weighted::Weighted;
use crate::{
    BadInput, Evaluator, Game, Learned, Network, Notation, Options, Sample, Setting, Term, Weights,
};

pub(crate) const WEIGHTS: Setting =
    Setting::new("weights", "the game's", "a file of the evaluator's weights, as `fit` writes")
        .file();
pub(crate) const NET: Setting = Setting::new(
    "net",
    "the game's, unless weights are given",
    "a network, as `train` writes; or off",
)
.file();

/// What the generic players ask of an evaluator.
pub(crate) trait Shareable<G: Game>: Evaluator<G> + Clone + Send + Sync + 'static {}
impl<G: Game, E: Evaluator<G> + Clone + Send + Sync + 'static> Shareable<G> for E {}

#[derive(Clone)]
pub(crate) struct Opinion<E> {
    evaluator: Weighted<E>,
    has_evaluator: bool,
    file: Option<&'static [u8]>,
    /// That file, read when it is first wanted, or one that was supplied.
    network: Arc<OnceLock<Result<Network, BadInput>>>,
}

/// The evaluator of one player.
pub(crate) struct Judge<E> {
    pub(crate) evaluator: Learned<Weighted<E>>,
    /// Whether there is neither an evaluator nor a network behind it.
    pub(crate) is_blind: bool,
}

impl<E> Judge<E> {
    /// The evaluator, for an option that cannot do without.
    pub(crate) fn needed_by<G: Notation>(
        self,
        option: &str,
    ) -> Result<Learned<Weighted<E>>, BadInput> {
        if self.is_blind { Err(no_evaluator::<G>(option)) } else { Ok(self.evaluator) }
    }
}

fn no_evaluator<G: Notation>(option: &str) -> BadInput {
    BadInput::new(format!("{option} needs an evaluator, and {} has none", G::NAME))
}

/// Whether `net=` names a file, rather than being a switch or left out.
pub(crate) fn names_network(options: &Options) -> bool {
    options.text(NET.key).is_some_and(|text| Options::parse_switch(text).is_err())
}

impl<E: Clone> Opinion<E> {
    pub(crate) fn new(evaluator: E, has_evaluator: bool, file: Option<&'static [u8]>) -> Self {
        Self { evaluator: Weighted::new(evaluator), has_evaluator, file, network: Arc::default() }
    }

    pub(crate) fn is_blind(&self) -> bool {
        !self.has_evaluator && self.file.is_none()
    }

    pub(crate) fn evaluator(&self) -> &Weighted<E> {
        &self.evaluator
    }

    pub(crate) fn as_given<G: Notation>(&self, options: &Options) -> Result<Judge<E>, BadInput>
    where
        E: Evaluator<G>,
    {
        let has_weights = options.text(WEIGHTS.key).is_some();
        if has_weights && !self.has_evaluator {
            return Err(no_evaluator::<G>("`weights`"));
        }
        // The game's network has learned to mend the game's own weights, and no others.
        let wants_network = !has_weights || options.text(NET.key).is_some();
        let network = if wants_network { options.network::<G>(NET.key)? } else { None };
        Ok(Judge {
            is_blind: !self.has_evaluator && network.is_none(),
            evaluator: Learned::new(self.evaluator.as_given(options)?, network),
        })
    }
}

/// What a game in progress asks of its opinion, whose type it does not know.
pub(crate) trait Model<G: Game>: Send + Sync {
    fn own_network(&self) -> Result<Option<Network>, BadInput>;
    fn supply_network(&self, file: &[u8]) -> Result<(), BadInput>;
    fn weights(&self) -> Option<Weights>;
    fn chances(&self, evaluation: i32) -> Option<f32>;
    fn explain(&self, game: &G) -> Vec<Term>;
    fn samples(&self, weights: &Weights, line: &[(G, G::Move)]) -> Vec<Sample>;
    fn syllabus(&self) -> Syllabus;
    fn teach(&self, game: G, moves: &[u32], learn: &mut dyn FnMut(Lesson)) -> Option<G>;
}

impl<G: Notation, E: Shareable<G>> Model<G> for Opinion<E> {
    fn own_network(&self) -> Result<Option<Network>, BadInput> {
        let read =
            |file| Network::read::<G>(file).map_err(|error| error.within("the game's own network"));
        let network = self.file.map(|file| self.network.get_or_init(|| read(file)));
        network.or(self.network.get()).cloned().transpose()
    }

    fn supply_network(&self, file: &[u8]) -> Result<(), BadInput> {
        let network = Network::read::<G>(file)?;
        self.network.set(Ok(network)).map_err(|_| BadInput::new("the game has its network already"))
    }

    fn weights(&self) -> Option<Weights> {
        let weights = self.has_evaluator.then(|| Weights::of(&self.evaluator.tunable()));
        weights.filter(|weights| !weights.values().is_empty())
    }

    fn chances(&self, evaluation: i32) -> Option<f32> {
        (!self.is_blind()).then(|| self.evaluator.expected_reward(evaluation))
    }

    fn explain(&self, game: &G) -> Vec<Term> {
        let network = self.own_network().unwrap_or_default();
        let mut evaluator = Learned::new(self.evaluator.clone(), network);
        evaluator.start(game, 0);
        Term::list(&mut evaluator, game)
    }

    fn samples(&self, weights: &Weights, line: &[(G, G::Move)]) -> Vec<Sample> {
        if self.has_evaluator { self.evaluator.samples(weights, line) } else { Vec::new() }
    }

    fn syllabus(&self) -> Syllabus {
        Syllabus::of::<G>(self.has_evaluator, self.own_network().unwrap_or_default())
    }

    fn teach(&self, game: G, moves: &[u32], learn: &mut dyn FnMut(Lesson)) -> Option<G> {
        lessons::teach(Learned::new(self.evaluator.clone(), None), game, moves, learn)
    }
}
