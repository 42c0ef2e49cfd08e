//! The players that every game has, and their options.

use crate::opinion::{Judge, NET, Opinion, Shareable, WEIGHTS, names_network};
use crate::{
    AlphaBeta, BadInput, ByPriors, Evaluator, Knob, Leaf, Mcts, MctsOptions, Minimax, Notation,
    Options, Player, PlayerKind, Pruning, Pvs, PvsOptions, Random, Rollouts, Setting, Ties,
};

type Built<G> = Result<Box<dyn Player<G> + Send>, BadInput>;

const DEFAULT_ROLLOUTS: u32 = 16;
const MAX_ROLLOUTS: u32 = 10_000;
const MAX_MARGIN: i32 = 10_000;

const ROLLOUTS: Setting = Setting::new(
    "rollouts",
    "16",
    "with eval=rollouts, the random games from each leaf; 0 sees only ends",
);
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
        "whether moves are ordered by how they answer the last two",
    ),
    Setting::new("pruning", "on", "off gives exactly minimax's value"),
    Setting::new("quiescence", "as pruning", "whether to follow noisy moves past the horizon"),
];

type Margin = fn(&mut Pruning) -> &mut i32;

/// The options of `pvs` whose defaults are the game's.
const PRUNING: [(&str, &str, Margin); 9] = [
    ("reduction", "late-move reductions, in hundredths; 0 for none", |all| &mut all.reduction),
    ("late_moves", "the moves tried before quiet ones are skipped; 0 for all", |all| {
        &mut all.late_moves
    }),
    ("futility", "the margin a ply for skipping quiet moves; 0 for none", |all| &mut all.futility),
    ("reverse_futility", "the margin a ply for cutting off a node; 0 for none", |all| {
        &mut all.reverse_futility
    }),
    ("null_move", "the reduction after a null move; 0 for none", |all| &mut all.null_move),
    ("exchange", "the loss a ply at which a move is skipped; 0 for none", |all| &mut all.exchange),
    ("check_extension", "1 searches a check a ply deeper; 0 does not", |all| {
        &mut all.check_extension
    }),
    ("singular", "the lead, in tenths a ply, that extends a move; 0 for none", |all| {
        &mut all.singular
    }),
    ("correction", "the percentage of learned errors that is applied; 0 for none", |all| {
        &mut all.correction
    }),
];

const MCTS: [Setting; 9] = [
    Setting::new("c", "1.414", "the weight of exploration"),
    Setting::new(
        "eval",
        "rollouts, unless a net is given",
        "how a leaf is judged: rollouts, guided (rollouts) or heuristic",
    ),
    Setting::new("rollouts", "1", "the games played from each leaf"),
    Setting::new("priors", "off", "whether the game's move priors steer exploration"),
    Setting::new("widening", "0", "the likeliest moves that a new node is given; 0 for all"),
    Setting::new("rave", "0", "the visits at which RAVE has half the weight; 0 for none"),
    Setting::new("memory", "256MiB", "the most that the tree takes"),
    Setting::new("reuse", "on", "whether to keep the tree from move to move"),
    Setting::new("simulations", "", "another name for nodes"),
];

#[derive(Clone, Copy)]
enum DepthFirst {
    Minimax,
    AlphaBeta,
    Pvs,
}

pub(crate) fn kinds<G: Notation>(opinion: &Opinion<impl Shareable<G>>) -> Vec<PlayerKind<G>> {
    let default_eval = if opinion.is_blind() { "rollouts" } else { "heuristic" };
    let eval = [
        Setting::new("eval", default_eval, "how a leaf is judged: heuristic or rollouts"),
        ROLLOUTS,
        WEIGHTS,
        NET,
    ];
    let pruning = PRUNING.map(|(key, about, _)| Setting::new(key, "the game's", about));
    let pvs = [&PVS[..], &pruning].concat();
    let depth_first_kind = |name, about, search, settings: &[Setting]| {
        let opinion = opinion.clone();
        PlayerKind::new(name, about, &[&eval, settings].concat(), move |options| {
            depth_first(search, opinion.as_given(options)?, options)
        })
    };
    let mut games_own = opinion.evaluator().pruning();
    let margins = PRUNING.into_iter().map(|(key, _, margin)| {
        let value = f64::from(*margin(&mut games_own));
        Knob::new(key, value, 1.0..=(3.0 * value).min(MAX_MARGIN.into())).whole()
    });
    let (for_random, for_mcts) = (opinion.clone(), opinion.clone());
    vec![
        PlayerKind::new("random", "any legal move", &RANDOM, move |options| {
            random(for_random.as_given(options)?, options)
        }),
        depth_first_kind("minimax", "every line to a fixed depth", DepthFirst::Minimax, &[TIES]),
        depth_first_kind(
            "alphabeta",
            "minimax's answer, without the lines that cannot change it",
            DepthFirst::AlphaBeta,
            &[TIES],
        ),
        depth_first_kind(
            "pvs",
            "alpha-beta with a table, move ordering and pruning",
            DepthFirst::Pvs,
            &pvs,
        )
        .with_knobs(margins.filter(|knob| knob.value > 1.0)),
        PlayerKind::new(
            "mcts",
            "Monte Carlo tree search",
            &[&MCTS[..], &[WEIGHTS, NET]].concat(),
            move |options| mcts(for_mcts.as_given(options)?, options),
        )
        .with_knobs([Knob::new(
            "c",
            MctsOptions::default().exploration.into(),
            0.05..=4.0,
        )]),
    ]
}

fn random<G: Notation>(judge: Judge<impl Shareable<G>>, options: &Options) -> Built<G> {
    if options.switch("priors")? == Some(true) {
        Ok(Box::new(ByPriors(judge.needed_by::<G>("`priors`")?)))
    } else {
        no_files(options)?;
        Ok(Box::new(Random))
    }
}

/// Refuses weights or a network for a player that evaluates nothing.
fn no_files(options: &Options) -> Result<(), BadInput> {
    let key = match (options.text(WEIGHTS.key), names_network(options)) {
        (Some(_), _) => WEIGHTS.key,
        (None, true) => NET.key,
        (None, false) => return Ok(()),
    };
    Err(BadInput::new(format!(
        "option `{key}` has no effect on a player that does not ask the evaluator"
    )))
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

fn depth_first<G: Notation>(
    search: DepthFirst,
    judge: Judge<impl Shareable<G>>,
    options: &Options,
) -> Built<G> {
    let chosen = options.choice("eval", &[("heuristic", false), ("rollouts", true)])?;
    let by_rollouts = chosen.unwrap_or(judge.is_blind || options.text("rollouts").is_some());
    let count = rollouts(options, 0, by_rollouts)?.unwrap_or(DEFAULT_ROLLOUTS);
    if by_rollouts {
        no_files(options)?;
        depth_first_with(search, Rollouts::new(count), options)
    } else {
        depth_first_with(search, judge.needed_by::<G>("`eval=heuristic`")?, options)
    }
}

fn depth_first_with<G: Notation>(
    search: DepthFirst,
    evaluator: impl Shareable<G>,
    options: &Options,
) -> Built<G> {
    let ties = options
        .choice("ties", &[("random", Ties::Random), ("first", Ties::First)])?
        .unwrap_or_default();
    Ok(match search {
        DepthFirst::Minimax => Box::new(Minimax::new(evaluator).ties(ties)),
        DepthFirst::AlphaBeta => Box::new(AlphaBeta::new(evaluator).ties(ties)),
        DepthFirst::Pvs => {
            let settings = pvs_options(evaluator.pruning(), options)?;
            Box::new(Pvs::with_options(evaluator, settings))
        }
    })
}

fn pvs_options(games_own: Pruning, options: &Options) -> Result<PvsOptions, BadInput> {
    let prunes = options.switch("pruning")?.unwrap_or(true);
    let mut pruning = if prunes { games_own } else { Pruning::NONE };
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
    Ok(settings)
}

fn mcts<G: Notation>(judge: Judge<impl Shareable<G>>, options: &Options) -> Built<G> {
    let leaves = [
        ("rollouts", Leaf::RandomRollouts),
        ("guided", Leaf::GuidedRollouts),
        ("heuristic", Leaf::Evaluation),
    ];
    let mut settings = MctsOptions::default();
    settings.exploration = options.number("c", 0.0..=100.0)?.unwrap_or(settings.exploration);
    let leaf = if names_network(options) { Leaf::Evaluation } else { settings.leaf };
    settings.leaf = options.choice("eval", &leaves)?.unwrap_or(leaf);
    settings.rollouts =
        rollouts(options, 1, settings.leaf != Leaf::Evaluation)?.unwrap_or(settings.rollouts);
    settings.priors = options.switch("priors")?.unwrap_or(settings.priors);
    settings.rave = options.number("rave", 0..=1_000_000)?.unwrap_or(settings.rave);
    settings.widening = options.number("widening", 0..=10_000)?.unwrap_or(settings.widening);
    settings.memory = options.memory("memory")?.unwrap_or(settings.memory);
    settings.reuse = options.switch("reuse")?.unwrap_or(settings.reuse);
    if settings.leaf != Leaf::Evaluation && !settings.priors && settings.widening == 0 {
        no_files(options)?;
    }
    if settings.rave > 0 && G::MOVE_INDICES == 0 {
        return Err(BadInput::new(format!("`rave` needs a move index, and {} has none", G::NAME)));
    }
    let evaluator = if settings.priors {
        judge.needed_by::<G>("`priors`")?
    } else if settings.leaf != Leaf::RandomRollouts {
        judge.needed_by::<G>("any `eval` but `rollouts`")?
    } else {
        judge.evaluator
    };
    Ok(Box::new(Mcts::with_options(evaluator, settings)))
}
