//! A player's report as the page is told of it, and merging those of several workers.

use std::cmp::Reverse;

use plyworks::{AnyGame, Board, Bound, Forced, Hint, Report, Score};
use serde::{Deserialize, Serialize};

/// The candidates that the page shows.
const CANDIDATES: usize = 7;
/// The candidates of each worker's tree that are merged.
const CANDIDATES_MERGED: usize = 40;
const LINE_PLIES: usize = 12;
/// The players whose scores stand for winning chances.
const SEARCHES: [&str; 10] = [
    "strong",
    "level",
    "pvs",
    "alphabeta",
    "minimax",
    "mcts",
    "ismcts",
    "expectimax",
    "paranoid",
    "maxn",
];

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Move {
    #[serde(rename = "move")]
    pub(crate) mv: String,
    pub(crate) shown: String,
    picks: Vec<String>,
}

impl Move {
    pub(crate) fn new(game: &dyn AnyGame, board: Option<&Board>, mv: &str) -> Self {
        let shown = game.show_line(&[mv.into()]).concat();
        Self {
            mv: mv.into(),
            shown,
            picks: board.map(|board| game.picks(board, mv)).unwrap_or_default(),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Candidate {
    #[serde(flatten)]
    mv: Move,
    score: i32,
    /// The score in words, with its bound.
    worth: String,
    /// `None` from a player whose scores are on a scale of its own.
    chances: Option<f32>,
    exact: bool,
    proven: bool,
    visits: Option<u64>,
    line: Vec<String>,
}

/// A reason, or a step of a hint.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Reason {
    kind: String,
    text: String,
    squares: Vec<String>,
    arrow: Vec<String>,
    names_better_move: bool,
}

impl Reason {
    pub(crate) fn new(reason: &plyworks::Reason) -> Self {
        let plyworks::Reason { kind, text, squares, arrow, names_better_move, .. } = reason.clone();
        Self { kind: kind.into(), text, squares, arrow, names_better_move }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Thought {
    #[serde(flatten)]
    mv: Move,
    source: String,
    note: Option<String>,
    depth: u32,
    nodes: u64,
    seconds: f64,
    candidates: Vec<Candidate>,
    #[serde(default)]
    reasons: Vec<Reason>,
    #[serde(default)]
    hints: Vec<Reason>,
}

impl Thought {
    pub(crate) fn new(
        game: &dyn AnyGame,
        report: &Report<String>,
        player: &str,
        is_merged: bool,
    ) -> Self {
        let (board, has_chances) = (game.board(), SEARCHES.contains(&player));
        let describe = |candidate: &plyworks::Candidate<String>| {
            let worth =
                candidate.proven.map_or(candidate.score.to_string(), |proof| proof.to_string());
            Candidate {
                mv: Move::new(game, board.as_ref(), &candidate.mv),
                score: candidate.score.value(),
                worth: format!("{}{worth}", candidate.bound.sign()),
                chances: (has_chances || candidate.proven.is_some()).then_some(candidate.chances),
                exact: candidate.bound != Bound::Upper,
                proven: candidate.proven.is_some_and(|proof| proof.outcome != Forced::Draw),
                visits: candidate.visits,
                line: game.show_line(&candidate.line[..candidate.line.len().min(LINE_PLIES)]),
            }
        };
        let kept = if is_merged { CANDIDATES_MERGED } else { CANDIDATES };
        Self {
            mv: Move::new(game, board.as_ref(), &report.mv),
            source: report.source.to_string(),
            note: report.note.clone(),
            depth: report.depth,
            nodes: report.nodes,
            seconds: report.elapsed.as_secs_f64(),
            candidates: report.candidates.iter().take(kept).map(describe).collect(),
            reasons: Vec::new(),
            hints: Vec::new(),
        }
    }

    /// The same with its reasons, once the thinking has ended.
    pub(crate) fn explained(self, game: &dyn AnyGame, report: &Report<String>) -> Self {
        let reasons = game.reasons(report);
        let step = |Hint { text, squares, .. }| Reason { text, squares, ..Reason::default() };
        let hints = game.hints(&report.mv, &reasons).into_iter().map(step).collect();
        Self { reasons: reasons.iter().map(Reason::new).collect(), hints, ..self }
    }
}

impl Candidate {
    /// Adds another tree's simulations of the same move. A proof outweighs any number of them.
    fn add(&mut self, other: Self) {
        let [own, others] = [self.visits, other.visits].map(|visits| visits.unwrap_or(0));
        let visits = own.saturating_add(others);
        let share = others as f32 / visits.max(1) as f32;
        let chances =
            self.chances.zip(other.chances).map(|(own, other)| own + (other - own) * share);
        let score = self.score as f32 + (other.score as f32 - self.score as f32) * share;
        let sureness =
            |each: &Self| (each.proven.then_some(each.score.unsigned_abs()), each.visits);
        if sureness(&other) > sureness(self) {
            *self = other;
        }
        self.visits = Some(visits);
        if !self.proven {
            let score = Score::estimate(score.round() as i32);
            (self.chances, self.score, self.worth) = (chances, score.value(), score.to_string());
        }
    }
}

/// Adds up the trees at their roots, as `mcts` does those of its threads.
pub(crate) fn merge(thoughts: Vec<Thought>) -> Option<Thought> {
    let mut explained = Vec::from_iter(
        thoughts.iter().map(|it| (it.mv.mv.clone(), it.reasons.clone(), it.hints.clone())),
    );
    let mut merged = thoughts.into_iter().reduce(|mut merged, thought| {
        merged.nodes = merged.nodes.saturating_add(thought.nodes);
        merged.seconds = merged.seconds.max(thought.seconds);
        for candidate in thought.candidates.into_iter().take(CANDIDATES_MERGED) {
            let is_full = merged.candidates.len() >= 4 * CANDIDATES_MERGED;
            match merged.candidates.iter_mut().find(|other| other.mv.mv == candidate.mv.mv) {
                Some(other) => other.add(candidate),
                None if is_full => {}
                None => merged.candidates.push(candidate),
            }
        }
        merged
    })?;
    let rank = |each: &Candidate| Reverse((if each.proven { each.score } else { 0 }, each.visits));
    merged.candidates.sort_by_key(rank);
    merged.candidates.truncate(CANDIDATES);
    merged.mv = merged.candidates.first().map_or(merged.mv, |best| best.mv.clone());
    explained.retain(|(mv, ..)| *mv == merged.mv.mv);
    (_, merged.reasons, merged.hints) = explained.pop().unwrap_or_default();
    Some(merged)
}
