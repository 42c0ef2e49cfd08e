//! The players that every two-sided game has. Reading their options knows no game's type; only `build` does.

use std::sync::Arc;

use super::tree;
use crate::eval::{Evaluation, NET, Shareable, WEIGHTS, no_evaluator};
use crate::{
    AlphaBeta, BadInput, ByPriors, Evaluator, Knob, Leaf, Mcts, MctsOptions, Minimax, Notation,
    Options, Player, PlayerKind, Pruning, Pvs, PvsOptions, Random, Rollouts, Setting, Ties,
};

pub(super) const DEFAULT_ROLLOUTS: u32 = 16;
pub(super) const MAX_ROLLOUTS: u32 = 10_000;
const MAX_MARGIN: i32 = 10_000;

pub(super) const ROLLOUTS: Setting = Setting::new(
    "rollouts",
    "16",
    "with eval=rollouts, the random games from each leaf; 0 sees only ends",
);
const POINTS: Setting =
    Setting::new("points", "0", "judges a leaf by its lead in points, each worth this; 0 does not");
const TIES: Setting =
    Setting::new("ties", "random", "among moves of equal value: random (by the seed) or first");

const RANDOM: [Setting; 3] = [
    Setting::new("priors", "off", "whether each move is as likely as the game's priors say"),
    WEIGHTS,
    NET,
];

const PVS: [Setting; 5] = [
    Setting::new("memory", "16MiB", "the size of the transposition table"),
    Setting::new("aspiration", "10", "half the width of the first window; 0 for a full one"),
    Setting::new(
        "continuations",
        "on",
        "whether moves are ordered by how they answer earlier ones",
    ),
    Setting::new("pruning", "on", "off gives exactly minimax's value"),
    Setting::new("quiescence", "as pruning", "whether to follow noisy moves past the horizon"),
];

type Margin = fn(&mut Pruning) -> &mut i32;

/// The options of `pvs` whose defaults are the game's.
const PRUNING: [(&str, &str, Margin); 11] = [
    ("reduction", "late-move reductions, in hundredths; 0 for none", |all| &mut all.reduction),
    ("late_moves", "the moves tried before quiet ones are skipped; 0 for all", |all| {
        &mut all.late_moves
    }),
    ("futility", "the margin a ply for skipping quiet moves; 0 for none", |all| &mut all.futility),
    ("reverse_futility", "the margin a ply for cutting off a node; 0 for none", |all| {
        &mut all.reverse_futility
    }),
    ("null_move", "the reduction after a null move; 0 for none", |all| &mut all.null_move),
    ("exchange", "the loss a ply, by SEE, at which a move is skipped; 0 for none", |all| {
        &mut all.exchange
    }),
    ("check_extension", "1 searches a check a ply deeper; 0 does not", |all| {
        &mut all.check_extension
    }),
    ("singular", "the lead, in tenths a ply, that extends a move; 0 for none", |all| {
        &mut all.singular
    }),
    ("correction", "the percentage of learned errors that is applied; 0 for none", |all| {
        &mut all.correction
    }),
    ("probcut", "the margin by which a shallow search cuts off a node; 0 for none", |all| {
        &mut all.probcut
    }),
    ("mop_up", "the lead beyond which a side looks for a forced win; 0 for none", |all| {
        &mut all.mop_up
    }),
];

const MCTS: [Setting; 5] = [
    Setting::new(
        "eval",
        "rollouts, unless a net is given",
        "how a leaf is judged: rollouts, guided (rollouts) or heuristic",
    ),
    Setting::new("priors", "off", "whether the game's move priors steer exploration"),
    Setting::new("temperature", "1", "above 1, it evens out the priors"),
    Setting::new("fpu", "0.1", "how much worse than its position an untried move is taken to be"),
    Setting::new("widening", "0", "the likeliest moves that a new node is given; 0 for all"),
];

/// What a player's options may rest on.
struct Context {
    game: &'static str,
    /// Whether it has an evaluator or a network.
    can_judge: bool,
    pruning: Pruning,
}

impl Context {
    fn needs_evaluator(&self, option: &str) -> Result<(), BadInput> {
        if self.can_judge { Ok(()) } else { Err(no_evaluator(self.game, option)) }
    }
}

enum Search {
    Random,
    ByPriors,
    Minimax(Ties),
    AlphaBeta(Ties),
    Pvs(PvsOptions),
    Mcts(MctsOptions),
}

/// What takes the evaluator's place in a search.
enum StandIn {
    Rollouts(u32),
    Points(i32),
}

type Recipe = (Search, Option<StandIn>);
type Read = fn(&Options, &Context) -> Result<Recipe, BadInput>;
type Description = (&'static str, &'static str, Vec<Setting>, Vec<Knob>, Read);

pub(crate) fn kinds<G: Notation, E: Shareable<G>>(
    evaluation: &Arc<Evaluation<G, E>>,
) -> Vec<PlayerKind<G>> {
    let kind = |(name, about, settings, knobs, read): Description| {
        let evaluation = evaluation.clone();
        PlayerKind::new(name, about, &settings, move |options| build(&evaluation, options, read))
            .with_knobs(knobs)
    };
    describe(evaluation.is_blind, evaluation.evaluator.pruning()).into_iter().map(kind).collect()
}

fn build<G: Notation, E: Shareable<G>>(
    evaluation: &Evaluation<G, E>,
    options: &Options,
    read: Read,
) -> Result<Box<dyn Player<G> + Send>, BadInput> {
    let (evaluator, can_judge) = evaluation.for_player(options)?;
    let pruning = evaluator.pruning();
    let game = options.game_or(G::NAME);
    let (search, stand_in) = read(options, &Context { game, can_judge, pruning })?;
    let evaluator = match stand_in {
        Some(StandIn::Rollouts(count)) => evaluator.replaced_by(Rollouts::new(count)),
        Some(StandIn::Points(worth)) => evaluator.by_points(worth),
        None => evaluator,
    };
    Ok(match search {
        Search::Random => Box::new(Random),
        Search::ByPriors => Box::new(ByPriors(evaluator)),
        Search::Minimax(ties) => Box::new(Minimax::new(evaluator).ties(ties)),
        Search::AlphaBeta(ties) => Box::new(AlphaBeta::new(evaluator).ties(ties)),
        Search::Pvs(options) => Box::new(Pvs::with_options(evaluator, options)),
        Search::Mcts(options) => Box::new(Mcts::with_options(evaluator, options)),
    })
}

fn describe(is_blind: bool, mut pruning: Pruning) -> Vec<Description> {
    let default = if is_blind { "rollouts" } else { "heuristic" };
    let eval = Setting::new("eval", default, "how a leaf is judged: heuristic or rollouts");
    let depth_first = |own: &[Setting]| [&[eval, ROLLOUTS, POINTS, WEIGHTS, NET], own].concat();
    let margins = PRUNING.map(|(key, about, _)| Setting::new(key, "the game's", about));
    let knobs = PRUNING.into_iter().map(|(key, _, margin)| {
        let value = f64::from(*margin(&mut pruning));
        Knob::new(key, value, 1.0..=(3.0 * value).min(MAX_MARGIN.into())).whole()
    });
    let knobs = knobs.filter(|knob| knob.value > 1.0).collect();
    let pvs_settings = depth_first(&[&PVS[..], &margins].concat());
    let mcts_settings = [&MCTS[..], &tree::SETTINGS, &[WEIGHTS, NET]].concat();
    let about_alphabeta = "minimax's answer, without the lines that cannot change it";
    vec![
        ("random", "any legal move", RANDOM.into(), vec![], random),
        ("minimax", "every line to a fixed depth", depth_first(&[TIES]), vec![], minimax),
        ("alphabeta", about_alphabeta, depth_first(&[TIES]), vec![], alphabeta),
        ("pvs", "alpha-beta with a table, move ordering and pruning", pvs_settings, knobs, pvs),
        ("mcts", "Monte Carlo tree search", mcts_settings, vec![tree::exploration()], mcts),
    ]
}

fn random(options: &Options, context: &Context) -> Result<Recipe, BadInput> {
    match options.switch("priors")? {
        Some(true) => context.needs_evaluator("`priors`").map(|()| (Search::ByPriors, None)),
        _ => no_files(options).map(|()| (Search::Random, None)),
    }
}

/// Whether `net=` names a file, rather than being a switch or left out.
pub(crate) fn names_network(options: &Options) -> bool {
    options.text(NET.key).is_some_and(|text| Options::parse_switch(text).is_err())
}

/// Refuses weights or a network for a player that evaluates nothing.
pub(super) fn no_files(options: &Options) -> Result<(), BadInput> {
    let key = match (options.text(WEIGHTS.key), names_network(options)) {
        (Some(_), _) => WEIGHTS.key,
        (None, true) => NET.key,
        (None, false) => return Ok(()),
    };
    let cause = format!("option `{key}` has no effect on a player that does not ask the evaluator");
    Err(BadInput::new(cause))
}

/// The number of rollouts, which it is a mistake to give to a player that makes none.
fn rollouts(options: &Options, least: u32, makes_rollouts: bool) -> Result<Option<u32>, BadInput> {
    match options.number("rollouts", least..=MAX_ROLLOUTS)? {
        Some(_) if !makes_rollouts => {
            Err(BadInput::new("option `rollouts` has no effect with `eval=heuristic`"))
        }
        count => Ok(count),
    }
}

/// What judges a depth-first search's leaves, unless the evaluator does.
fn stand_in(options: &Options, context: &Context) -> Result<Option<StandIn>, BadInput> {
    if let Some(worth @ 1..) = options.number(POINTS.key, 0..=MAX_MARGIN)? {
        if let Some(key) = ["eval", "rollouts"].into_iter().find(|key| options.text(key).is_some())
        {
            return Err(BadInput::new(format!("option `{key}` has no effect with `points`")));
        }
        return no_files(options).map(|()| Some(StandIn::Points(worth)));
    }
    let chosen = options.choice("eval", &[("heuristic", false), ("rollouts", true)])?;
    let by_rollouts = chosen.unwrap_or(!context.can_judge || options.text("rollouts").is_some());
    let count = rollouts(options, 0, by_rollouts)?.unwrap_or(DEFAULT_ROLLOUTS);
    match by_rollouts {
        true => no_files(options).map(|()| Some(StandIn::Rollouts(count))),
        false => context.needs_evaluator("`eval=heuristic`").map(|()| None),
    }
}

fn ties(options: &Options) -> Result<Ties, BadInput> {
    let chosen = options.choice("ties", &[("random", Ties::Random), ("first", Ties::First)])?;
    Ok(chosen.unwrap_or_default())
}

fn minimax(options: &Options, context: &Context) -> Result<Recipe, BadInput> {
    Ok((Search::Minimax(ties(options)?), stand_in(options, context)?))
}

fn alphabeta(options: &Options, context: &Context) -> Result<Recipe, BadInput> {
    Ok((Search::AlphaBeta(ties(options)?), stand_in(options, context)?))
}

fn pvs(options: &Options, context: &Context) -> Result<Recipe, BadInput> {
    let stand_in = stand_in(options, context)?;
    let prunes = options.switch("pruning")?.unwrap_or(true);
    let mut pruning = if prunes && stand_in.is_none() { context.pruning } else { Pruning::NONE };
    let mut settings = PvsOptions::default();
    for (key, _, margin) in PRUNING {
        let value = margin(&mut pruning);
        *value = options.number(key, 0..=MAX_MARGIN)?.unwrap_or(*value);
    }
    settings.aspiration =
        options.number("aspiration", 0..=MAX_MARGIN)?.unwrap_or(settings.aspiration);
    settings.continuations = options.switch("continuations")?.unwrap_or(settings.continuations);
    settings.pruning = Some(pruning);
    settings.quiescence = options.switch("quiescence")?.unwrap_or(prunes);
    settings.memory = options.memory("memory")?.unwrap_or(settings.memory);
    Ok((Search::Pvs(settings), stand_in))
}

fn mcts(options: &Options, context: &Context) -> Result<Recipe, BadInput> {
    let leaves = [
        ("rollouts", Leaf::RandomRollouts),
        ("guided", Leaf::GuidedRollouts),
        ("heuristic", Leaf::Evaluation),
    ];
    let mut settings = tree::read(options)?;
    let leaf = if names_network(options) { Leaf::Evaluation } else { settings.leaf };
    settings.leaf = options.choice("eval", &leaves)?.unwrap_or(leaf);
    settings.rollouts =
        rollouts(options, 1, settings.leaf != Leaf::Evaluation)?.unwrap_or(settings.rollouts);
    settings.priors = options.switch("priors")?.unwrap_or(settings.priors);
    settings.temperature =
        options.number("temperature", 0.5..=10.0)?.unwrap_or(settings.temperature);
    settings.fpu = options.number("fpu", -1.0..=1.0)?.unwrap_or(settings.fpu);
    settings.widening = options.number("widening", 0..=10_000)?.unwrap_or(settings.widening);
    if settings.leaf != Leaf::Evaluation && !settings.priors && settings.widening == 0 {
        no_files(options)?;
    }
    if settings.priors {
        context.needs_evaluator("`priors`")?;
    } else if settings.leaf != Leaf::RandomRollouts {
        context.needs_evaluator("any `eval` but `rollouts`")?;
    }
    Ok((Search::Mcts(settings), None))
}
