//! The settings of a training that depend on the game.
//!
//! With an evaluator, self-play is good from the start, so a few long rounds each learn from all of
//! it. From the rules alone, each network teaches the next, so there are many short ones.

use plyworks::Mistake::{WrongFactCount, WrongFactsOfBoth, WrongMoveFact, WrongSymmetry};
use plyworks::nnue::BoardInputs;
use plyworks::{AnyGame, BadInput, FeatureSet, Network, Spec};

use super::{Round, Training};

/// A small table is cleared sooner, and short searches need no more.
const SMALL_MEMORY: [(&str, &str); 2] = [("pvs", "1MiB"), ("mcts", "16MiB")];

const FIRST_EPOCHS: u32 = 4;
/// The held-out error is at least, and at most, so many times the error in training.
const OVERFIT: f64 = 1.4;
const WELL_FIT: f64 = 1.15;

/// The largest sizes that learning chooses by itself.
pub(super) struct Sizes {
    pub(super) batch: usize,
    /// Neighbouring positions are learnt together, which is faster.
    pub(super) run: usize,
    pub(super) hidden: usize,
}

const USUAL: Sizes = Sizes { batch: 4096, run: 8, hidden: Network::MAX_HIDDEN };
/// A convolution needs many steps and few units after it, and runs do not make it faster.
const WITH_PLANES: Sizes = Sizes { batch: 1024, run: 2, hidden: 32 };

pub(super) struct Recipe {
    pub(super) has_evaluator: bool,
    pub(super) rounds: u32,
    /// Each round has this much more time than the one before, since its player's games are worth more.
    pub(super) growth: f64,
    /// The shares of a round's time for self-play, learning and the match.
    pub(super) stages: [f64; 3],
    /// The shares of the whole time for choosing the search, and for measuring the levels.
    pub(super) finish: [f64; 2],
    pub(super) nodes: u64,
    /// One move in so many is random, since a search meets many positions that good play never reaches.
    pub(super) plies_per_exploration: usize,
    pub(super) foresight: f32,
    pub(super) margin: f32,
    /// A larger miss counts no more. With an evaluator, most are tactics, which are the search's to find.
    pub(super) huber_delta: f32,
    pub(super) most: Sizes,
    /// The search of self-play, with any `net=` that the user gave.
    pub(super) search: Spec,
    /// What takes its place in self-play and in a round's match, if a network needs no search to learn.
    pub(super) quick: Option<Spec>,
    /// The searches that the champion may get; none if that is settled.
    pub(super) candidates: Vec<Spec>,
}

impl Recipe {
    pub(super) fn new(
        plan: &Training,
        game: &dyn AnyGame,
        features: &FeatureSet,
    ) -> Result<Self, BadInput> {
        let has_evaluator = game.trainable().has_evaluator();
        check(plan, game, features, has_evaluator)?;
        let given = plan.player.as_deref().map(str::parse::<Spec>).transpose()?;
        let most = if features.planes > 0 { WITH_PLANES } else { USUAL };
        if has_evaluator {
            // A convolution sees more than the evaluator, so it learns most from how games go on.
            let (nodes, foresight, huber_delta) =
                if features.planes > 0 { (300, 0.9, 1.0) } else { (1000, 0.7, 0.04) };
            return Ok(Self {
                has_evaluator,
                rounds: plan.rounds.unwrap_or(4),
                growth: 1.6,
                stages: [0.7, 0.17, 0.13],
                finish: [0.0, 0.03],
                nodes: plan.nodes.unwrap_or(nodes),
                plies_per_exploration: 50,
                foresight: plan.foresight.unwrap_or(foresight),
                margin: plan.margin.unwrap_or(0.0),
                huber_delta,
                most,
                search: given.unwrap_or_else(|| frugal(Spec::new("pvs"))),
                quick: None,
                candidates: Vec::new(),
            });
        }
        // `strong` and `level` stand for whatever search the training chooses.
        let given = given.filter(|given| !["strong", "level"].contains(&given.name()));
        // Facts that were made for the game tell moves apart at one ply, as in Tesauro's TD-Gammon.
        let has_facts = features.inputs.as_ref().is_some_and(BoardInputs::are_listed);
        let quick =
            (has_facts && given.is_none() && plan.nodes.is_none()).then(|| Spec::new("greedy"));
        let (search, candidates) = match given {
            Some(given) => (given, Vec::new()),
            None => {
                let mut candidates = game.network_searches(features.move_facts > 0);
                candidates.splice(..0, has_facts.then(|| looking_ahead(game)));
                (frugal(candidates[0].clone()), candidates)
            }
        };
        let nodes = match game.nature().has_chance {
            _ if game.nature().is_hidden => (2.0 * game.profile().branching).max(8.0) as u64,
            true => 40,
            false => (4.0 * game.profile().branching).max(150.0) as u64,
        };
        Ok(Self {
            has_evaluator,
            rounds: plan
                .rounds
                .unwrap_or((plan.time.as_secs_f32().sqrt() / 1.5).clamp(4.0, 30.0) as u32),
            growth: 1.15,
            // Greedy games are played almost as fast as they are learnt.
            stages: if quick.is_some() { [0.5, 0.45, 0.05] } else { [0.68, 0.24, 0.08] },
            finish: [0.06, 0.03],
            nodes: plan.nodes.unwrap_or(nodes),
            plies_per_exploration: 15,
            foresight: plan.foresight.unwrap_or(0.9),
            margin: plan.margin.unwrap_or(0.0),
            huber_delta: 1.0,
            most,
            search,
            quick,
            candidates,
        })
    }

    /// The epochs for the next round. Where each network goes on from the last, it sees a game in
    /// many rounds, so it gets fewer passes while it learns its games by heart.
    pub(super) fn epochs(&self, plan: &Training, rounds: &[Round]) -> u32 {
        let adapt = |epochs: u32, round: &Round| match round.held_out_error / round.error {
            OVERFIT.. => epochs.div_ceil(2),
            ..WELL_FIT => (2 * epochs).min(plan.epochs),
            _ => epochs,
        };
        match self.has_evaluator {
            true => plan.epochs,
            false => rounds.iter().fold(plan.epochs.min(FIRST_EPOCHS), adapt),
        }
    }
}

/// The search that makes most of a network that plays well at one ply.
fn looking_ahead(game: &dyn AnyGame) -> Spec {
    match game.nature().team_count() {
        _ if game.nature().is_hidden => Spec::new("greedy").with("turns", "2"),
        ..=2 => Spec::new("expectimax").with("width", "1"),
        _ => Spec::new("mcts").with("c", "0.25").with("eval", "heuristic").with("priors", "on"),
    }
}

/// A search as a network carries it: without limits, files or a size of memory.
pub(super) fn portable(search: &Spec, game: &dyn AnyGame) -> String {
    let kinds = game.info().players.iter().filter(|kind| kind.name == search.name());
    let own = kinds
        .flat_map(|kind| &kind.settings)
        .filter(|setting| !setting.is_file && !["memory", "simulations"].contains(&setting.key));
    let options = own.filter_map(|setting| Some((setting.key, search.get(setting.key)?)));
    options.fold(Spec::new(search.name()), |spec, (key, value)| spec.with(key, value)).to_string()
}

/// The same search with little memory.
pub(super) fn frugal(search: Spec) -> Spec {
    let size = SMALL_MEMORY.into_iter().find(|(name, _)| *name == search.name());
    size.into_iter().fold(search, |search, (_, size)| search.with("memory", size))
}

fn check(
    plan: &Training,
    game: &dyn AnyGame,
    features: &FeatureSet,
    has_evaluator: bool,
) -> Result<(), BadInput> {
    let (name, step, most) = (game.info().name, Network::MIN_HIDDEN, Network::MAX_HIDDEN);
    let is_width = |hidden: usize| (1..=most).contains(&hidden) && hidden.is_multiple_of(step);
    let is_share = |share: f32| (0.0..=1.0).contains(&share);
    let (second, buckets, nature) = (Network::MAX_SECOND, Network::MAX_BUCKETS, game.nature());
    Err(BadInput::new(if features.facts <= features.move_facts && features.inputs.is_some() {
        format!(
            "the board of {name} shows nothing that changes, so a network has nothing to learn from"
        )
    } else if let Err(mistake) = game.check(1).map_err(|flaw| flaw.mistake)
        && matches!(
            mistake,
            WrongFactCount(..) | WrongFactsOfBoth | WrongMoveFact | WrongSymmetry(_)
        )
    {
        format!("{name}: {mistake}")
    } else if !plan.hidden.is_none_or(is_width) {
        format!("the hidden units are a multiple of {step}, up to {most}")
    } else if plan.second > Some(second) || plan.buckets.is_some_and(|it| it == 0 || it > buckets) {
        format!(
            "a network has at most {second} units in its second layer, and 1 to {buckets} buckets"
        )
    } else if plan.corrects == Some(true) && !has_evaluator {
        format!("{name} has no evaluator to correct")
    } else if plan.weighs_luck && !(nature.has_chance && nature.is_zero_sum && !nature.is_hidden) {
        format!(
            "luck can be weighed only in a game of chance for one or two sides that hides nothing, and {name} is not one"
        )
    } else if plan.threads == 0
        || plan.epochs == 0
        || ![plan.foresight, plan.margin, plan.rate].into_iter().flatten().all(is_share)
    {
        "a training needs a thread and an epoch, and a foresight, a margin and a rate from 0 to 1"
            .into()
    } else {
        return Ok(());
    }))
}
