//! The players of a game with chance, hidden information or any number of seats.

use super::built_in::{DEFAULT_ROLLOUTS, MAX_ROLLOUTS, ROLLOUTS, names_network, no_files};
use super::tree;
use crate::eval::NET;
use crate::{BadInput, ByPoints, Estimator, InfoSet, Leaf, MaxN, Mcts, Nature, Options, Paranoid};
use crate::{Greedy, LearnedRewards};
use crate::{Player, PlayerKind, Random, Rewards, Rng, Rollouts, RulesNotation, Seat, Setting};

const ABOUT_EVAL: &str =
    "how a leaf is judged: heuristic (by a network or the game's estimator), points or rollouts";
const WIDTH: Setting =
    Setting::new("width", "all", "the moves that a seat tries: those that look best for it");
const TURNS: Setting =
    Setting::new("turns", "0", "the further moves of its own for which it plays the best ones out");
const PRIORS: Setting =
    Setting::new("priors", "off", "whether each new move is judged, which then steers exploration");

#[derive(Clone, Copy, PartialEq)]
enum Search {
    Random,
    Mcts,
    Expectimax,
    Paranoid,
    MaxN,
    Greedy,
}

const SEARCHES: [(&str, &str, Search); 7] = [
    ("random", "any legal move", Search::Random),
    ("mcts", "Monte Carlo tree search, with a reward for each seat", Search::Mcts),
    ("ismcts", "another name for mcts, which deals what is hidden afresh", Search::Mcts),
    (
        "expectimax",
        "alpha-beta that averages over chance, for one or two teams",
        Search::Expectimax,
    ),
    ("paranoid", "expectimax, as if all the others had joined against it", Search::Paranoid),
    ("maxn", "every line to a fixed depth, with each seat playing for itself", Search::MaxN),
    ("greedy", "the move after which the position looks best", Search::Greedy),
];

pub(crate) fn kinds<R, E>(estimator: &Option<E>, nature: &Nature) -> Vec<PlayerKind<InfoSet<R>>>
where
    R: RulesNotation,
    E: Estimator<R> + Clone + Send + Sync + 'static,
{
    let kind = |(name, about, search): (&'static str, &'static str, Search)| {
        let (estimator, nature) = (estimator.clone(), nature.clone());
        let build = move |options: &Options| {
            check(search, options.game_or(R::NAME), &nature)?;
            let network = if search == Search::Random {
                None
            } else {
                options.network_for_rules::<R>(NET.key)?
            };
            let own = network.map(|it| Leaves::Network(LearnedRewards::new(it)));
            let own = own.or(estimator.clone().map(Leaves::Own));
            let leaves = Leaves::read(options, search, own, nature.by_points)?;
            if !matches!(leaves, Leaves::Network(_)) {
                no_files(options)?;
            }
            build(search, options, leaves)
        };
        let knobs = (search == Search::Mcts).then(tree::exploration);
        PlayerKind::new(name, about, &settings(search), build).with_knobs(knobs)
    };
    SEARCHES.into_iter().map(kind).collect()
}

fn settings(search: Search) -> Vec<Setting> {
    match search {
        Search::Random => Vec::new(),
        Search::Mcts => [
            &[Setting::new("eval", "rollouts, unless a net is given", ABOUT_EVAL), NET, PRIORS],
            &tree::SETTINGS[..],
        ]
        .concat(),
        _ => vec![
            Setting::new("eval", "the first that suits the game", ABOUT_EVAL),
            ROLLOUTS,
            NET,
            if search == Search::Greedy { TURNS } else { WIDTH },
        ],
    }
}

/// Refuses a search that cannot play a game.
fn check(search: Search, game: &str, nature: &Nature) -> Result<(), BadInput> {
    let cause = match (search, nature.team_count()) {
        (Search::Random | Search::Mcts | Search::Greedy, _) => return Ok(()),
        _ if nature.is_hidden => {
            format!("it must see the whole position, and {game} has hidden information; try `mcts`")
        }
        (Search::Expectimax, teams @ 3..) => format!(
            "it needs one or two teams, and {game} has {teams}; try `paranoid`, `maxn` or `mcts`"
        ),
        _ => return Ok(()),
    };
    Err(BadInput::new(cause))
}

fn build<R: RulesNotation, E: Estimator<R> + Clone + Send + 'static>(
    search: Search,
    options: &Options,
    leaves: Leaves<E>,
) -> Result<Box<dyn Player<InfoSet<R>> + Send>, BadInput> {
    let width = || Ok::<_, BadInput>(options.number(WIDTH.key, 1..=1000)?.unwrap_or(usize::MAX));
    Ok(match search {
        Search::Random => Box::new(Random),
        Search::Greedy => {
            Box::new(Greedy::new(leaves, options.number(TURNS.key, 0..=1000)?.unwrap_or(0)))
        }
        Search::Expectimax | Search::Paranoid => Box::new(Paranoid::new(leaves).width(width()?)),
        Search::MaxN => Box::new(MaxN::new(leaves).width(width()?)),
        Search::Mcts => {
            let mut settings = tree::read(options)?;
            settings.priors = options.switch(PRIORS.key)?.unwrap_or(false);
            if settings.priors && R::HIDDEN {
                return Err(BadInput::new("`priors` needs a game that hides nothing"));
            }
            match leaves {
                Leaves::Rollouts(_) if settings.priors => {
                    return Err(BadInput::new("`priors` needs `eval=heuristic` or `eval=points`"));
                }
                Leaves::Rollouts(count) => settings.rollouts = count,
                _ => settings.leaf = Leaf::Evaluation,
            }
            Box::new(Mcts::with_options(leaves, settings))
        }
    })
}

/// What judges a search's leaves. It is one type, so that each search is compiled once.
#[derive(Clone)]
enum Leaves<E> {
    Own(E),
    Network(LearnedRewards),
    Points(ByPoints),
    Rollouts(u32),
}

impl<E> Leaves<E> {
    fn read(
        options: &Options,
        search: Search,
        own: Option<Self>,
        points: Option<ByPoints>,
    ) -> Result<Self, BadInput> {
        let is_tree = search == Search::Mcts;
        let count = options.number("rollouts", u32::from(is_tree)..=MAX_ROLLOUTS)?;
        let suited = match points {
            _ if count.is_some() || (is_tree && !names_network(options)) => "rollouts",
            _ if own.is_some() => "heuristic",
            Some(points) if points.is_telling() => "points",
            _ => "rollouts",
        };
        let choices = ["heuristic", "points", "rollouts"].map(|name| (name, name));
        let (leaves, lack) = match options.choice("eval", &choices)?.unwrap_or(suited) {
            "rollouts" => {
                return Ok(Self::Rollouts(count.unwrap_or(if is_tree {
                    1
                } else {
                    DEFAULT_ROLLOUTS
                })));
            }
            _ if count.is_some() => {
                (None, "option `rollouts` has no effect without `eval=rollouts`")
            }
            "points" => (points.map(Self::Points), "`eval=points` needs a game that has points"),
            _ => (own, "`eval=heuristic` needs a game that has an estimator, or a network"),
        };
        leaves.ok_or_else(|| BadInput::new(lack))
    }
}

impl<R: RulesNotation, E: Estimator<R>> Estimator<R> for Leaves<E> {
    #[inline]
    fn estimate(&mut self, game: &R, rng: &mut Rng, stop: impl FnMut() -> bool) -> Option<Rewards> {
        match self {
            Self::Own(estimator) => estimator.estimate(game, rng, stop),
            Self::Network(network) => network.estimate(game, rng, stop),
            Self::Points(points) => points.estimate(game, rng, stop),
            Self::Rollouts(count) => Rollouts::new(*count).estimate(game, rng, stop),
        }
    }

    #[inline]
    fn estimate_some(
        &mut self,
        game: &R,
        wanted: &dyn Fn(Seat) -> bool,
        rng: &mut Rng,
        stop: impl FnMut() -> bool,
    ) -> Option<Rewards> {
        match self {
            Self::Own(estimator) => estimator.estimate_some(game, wanted, rng, stop),
            Self::Network(network) => network.estimate_some(game, wanted, rng, stop),
            _ => self.estimate(game, rng, stop),
        }
    }

    fn error(&self) -> f32 {
        match self {
            Self::Own(estimator) => estimator.error(),
            Self::Network(_) | Self::Points(_) => 0.0,
            Self::Rollouts(count) => Estimator::<R>::error(&Rollouts::new(*count)),
        }
    }

    fn judges_before_chance(&self) -> bool {
        match self {
            Self::Own(estimator) => estimator.judges_before_chance(),
            Self::Network(network) => Estimator::<R>::judges_before_chance(network),
            Self::Points(_) | Self::Rollouts(_) => false,
        }
    }
}
