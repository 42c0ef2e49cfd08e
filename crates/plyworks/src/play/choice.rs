//! Which search suits a game, by its nature and by what random games show of it.

use std::ops::RangeInclusive;

use crate::{AnyGame, Profile, Spec, USUAL_SCALE};

/// With fewer different moves, what one is worth depends too much on the position for its results
/// elsewhere to say anything. With more, it is played too seldom, and takes too long to look up.
const TELLING_MOVES: RangeInclusive<usize> = 20..=2500;
/// Points are worth judging by if they explain this share of what a position says of the result.
const TELLING_POINTS: f32 = 0.4;
/// Up to so many moves a turn, alpha-beta sees far enough to beat sampling.
const NARROW: f32 = 12.0;
/// Looking for a win at once pays if the few moves that can be one mostly are.
const FINAL: f32 = 0.5;
/// In a longer game, rollouts take most of the time, so threads seldom wait for a shared tree.
const LONG: f32 = 20.0;

/// The search that `strong` stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Its spec.
    pub search: Spec,
    /// The reason for it, as a clause that follows "because"; none if the game names it.
    pub reason: Option<String>,
}

impl Choice {
    pub(crate) fn new(search: &str, reasons: &[&str]) -> Self {
        let search = search.parse().expect("the spec for `strong` is well formed");
        Self { search, reason: (!reasons.is_empty()).then(|| reasons.join(", and ")) }
    }
}

impl dyn AnyGame + '_ {
    /// How it goes when it is played at random. The first call measures that, in a fraction of a second.
    pub fn profile(&self) -> &Profile {
        self.origin().measures.profile.get_or_init(|| self.measure())
    }

    /// The best search without a network. `has_estimator` is for a game with any rules.
    pub(crate) fn untrained(&self, has_estimator: bool) -> Choice {
        const POINTS: &str = "its points say much of who will win";
        let nature = self.nature();
        let by_points = nature.has_chance && nature.by_points.is_some_and(|it| it.is_telling());
        match nature.team_count() {
            _ if nature.is_hidden => self.tree_search(has_estimator),
            ..=2 if has_estimator => Choice::new("expectimax", &["it has an estimator"]),
            ..=2 if by_points => Choice::new("expectimax", &[POINTS]),
            _ if by_points && !has_estimator => Choice::new("paranoid", &[POINTS]),
            _ => match self.worth_of_a_point() {
                Some(worth) if self.info().is_two_sided && self.profile().branching <= NARROW => {
                    Choice::new(&format!("pvs:points={worth}"), &[POINTS, "a turn has few moves"])
                }
                _ => self.tree_search(has_estimator),
            },
        }
    }

    /// What a point of the lead adds to an evaluation, if points say much of who will win.
    pub fn worth_of_a_point(&self) -> Option<i32> {
        let points = self.profile().points.filter(|it| it.share_explained() >= TELLING_POINTS)?;
        let slope = if self.nature().fewer_points_win { -points.slope() } else { points.slope() };
        (slope > 0.0).then(|| ((USUAL_SCALE * slope) as i32).clamp(1, 1000))
    }

    /// The best `mcts` without a network.
    pub(crate) fn tree_search(&self, has_estimator: bool) -> Choice {
        let (nature, profile) = (self.nature(), self.profile());
        let (mut options, mut reasons) = (Vec::new(), Vec::new());
        let mut add = |option, reason: Option<&'static str>| {
            options.push(option);
            reasons.extend(reason);
        };
        if has_estimator {
            let options =
                if nature.is_hidden { "c=0.4,eval=heuristic" } else { "c=0.7,eval=heuristic" };
            add(options, Some("it has an estimator"));
        } else if nature.is_hidden {
            add("c=1", Some("it has hidden information"));
            if nature.by_points.is_some() {
                add("margin=0.5", Some("it has points"));
            }
        } else if self.worth_of_a_point().is_some() {
            add("c=0.2,cutoff=6", Some("its points say much of who will win"));
        } else if TELLING_MOVES.contains(&profile.distinct_moves) {
            add("c=0.08,rave=80,mast=0.5", Some("the same moves come up in many positions"));
            if profile.finality >= FINAL {
                add("anti_decisive=on", Some("certain moves win it at once"));
            }
        } else {
            add("c=0.4", Some("a move's results in one position say little of it in another"));
        }
        if !nature.is_hidden {
            add("transpositions=on", None);
        }
        if profile.plies >= LONG && !has_estimator {
            add("shared=on", None);
        }
        Choice::new(&format!("mcts:{}", options.join(",")), &reasons)
    }

    /// The searches that may play best with a network, the likeliest first.
    pub fn network_searches(&self, has_policy: bool) -> Vec<Spec> {
        let (nature, tree) = (self.nature(), self.tree_search(false).search);
        let specs: &[&str] = match nature.team_count() {
            _ if self.info().is_two_sided && has_policy => &[
                "pvs:reduction=90,late_moves=2,futility=120,reverse_futility=100",
                "mcts:c=0.3,eval=heuristic,priors=on,temperature=1.5,fpu=0,transpositions=on",
                "pvs:reduction=40",
            ],
            _ if self.info().is_two_sided => &["pvs", "mcts:c=0.3,eval=heuristic"],
            _ if nature.is_hidden => &["mcts:c=0.2,eval=heuristic"],
            ..=2 => &["expectimax", "mcts:c=0.3,eval=heuristic"],
            _ => &["mcts:c=0.3,eval=heuristic", "paranoid", "maxn"],
        };
        let guided = tree.with("c", "1").with("priors", "on").with("eval", "rollouts");
        let specs = specs.iter().map(|spec| Choice::new(spec, &[]).search);
        specs.chain(has_policy.then_some(guided)).collect()
    }
}
