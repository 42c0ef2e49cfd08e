//! What a player chose, and why.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use crate::eval::evaluator::usual_reward;
use crate::{Bound, Evaluator, Game, Proof, Rules, Score};

/// Where a move came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// It was picked at random.
    Random,
    /// A search chose it.
    Search,
    /// An exact solver proved it.
    Solver,
    /// An endgame tablebase gave its result, and a search chose it among those as good.
    Tablebase,
    /// An opening book holds it.
    Book,
    /// Another program gave it.
    Engine,
    /// Past games speak for it, and a short search agrees.
    Experience,
    /// It led to the quickest win among past games.
    PastWin,
    /// No past game was won from here, and it led to the slowest loss.
    PastLoss,
    /// It was played in a past game that no one won.
    PastUndecided,
    /// With the colours swapped, it led to the opponent's quickest win.
    OpponentsWin,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Random => "random",
            Self::Search => "search",
            Self::Solver => "solver",
            Self::Tablebase => "tablebase",
            Self::Book => "book",
            Self::Engine => "engine",
            Self::Experience => "db",
            Self::PastWin => "db-win",
            Self::PastLoss => "db-loss",
            Self::PastUndecided => "db-undecided",
            Self::OpponentsWin => "db-opponent",
        })
    }
}

/// A player's move with its reasons. Scores are for the side that moves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The chosen move.
    pub mv: M,
    /// Where it came from.
    pub source: Source,
    /// What it is worth.
    pub score: Score,
    /// The reward that the score promises: 1 for a sure win, ½ for an even game, 0 for a sure loss.
    pub chances: f32,
    /// Where random games gave the chances: the most that their standard error can be. Otherwise 0.
    pub noise: f32,
    /// The result that it forces, if one was proven.
    pub proven: Option<Proof>,
    /// The play expected, beginning with the chosen move.
    #[doc(alias("PV", "principal variation"))]
    pub line: Vec<M>,
    /// The moves that were weighed, the chosen one first.
    pub candidates: Vec<Candidate<M>>,
    /// The parts of the evaluation of the position before the move.
    pub terms: Vec<Term>,
    /// The plies searched in full; for `mcts`, the length of the line.
    pub depth: u32,
    /// The positions visited; for `mcts`, the simulations.
    pub nodes: u64,
    /// The positions whose result a tablebase gave.
    pub tablebase_hits: u64,
    /// The time spent thinking.
    pub elapsed: Duration,
    /// Anything else that the player has to say, in a sentence.
    pub note: Option<String>,
    /// The top of the search, if [`Limits::tree_depth`](field@crate::Limits::tree_depth) asked for it.
    pub tree: Vec<Branch<M>>,
}

impl<M: Clone> Report<M> {
    /// A report of the best candidate, to which a player adds what else it knows.
    pub fn new(
        source: Source,
        best: Candidate<M>,
        others: impl IntoIterator<Item = Candidate<M>>,
    ) -> Self {
        Self {
            mv: best.mv.clone(),
            source,
            score: best.score,
            chances: best.chances,
            noise: 0.0,
            proven: best.proven,
            line: best.line.clone(),
            candidates: core::iter::once(best).chain(others).collect(),
            terms: Vec::new(),
            depth: 0,
            nodes: 0,
            tablebase_hits: 0,
            elapsed: Duration::ZERO,
            note: None,
            tree: Vec::new(),
        }
    }

    /// A report of a move that has no score, as from a book. It has no candidates.
    pub fn unscored(source: Source, mv: M) -> Self {
        let mut report = Self::new(source, Candidate::new(mv, Score::ZERO, Bound::Exact), []);
        report.candidates.clear();
        report
    }

    /// Makes the candidate in this place the chosen one. Without such a candidate, nothing changes.
    pub fn choose(&mut self, place: usize) {
        let Some(front) = self.candidates.get_mut(..=place).filter(|_| place > 0) else { return };
        front.rotate_right(1);
        let Candidate { mv, score, chances, proven, line, .. } = front[0].clone();
        (self.mv, self.score, self.chances) = (mv, score, chances);
        (self.proven, self.line) = (proven, line);
    }

    /// Works out all the chances, from the reward that an estimate promises and its noise.
    pub(crate) fn rated(mut self, reward: &dyn Fn(i32) -> f32, noise: f32) -> Self {
        self.candidates.iter_mut().for_each(|each| each.chances = each.score.chances(reward));
        let noise = if self.proven.is_some() { 0.0 } else { noise };
        Self { chances: self.score.chances(reward), noise, ..self }
    }
}

impl<M: Copy + Eq> Report<M> {
    /// The same report of `game` with each move rewritten, given the position where it is played.
    pub fn map_moves<G: Rules<Move = M>, T>(
        self,
        game: &G,
        write: impl Fn(&G, M) -> T,
    ) -> Report<T> {
        let write_line = |line: Vec<M>| -> Vec<T> {
            let (mut game, mut written) = (game.clone(), Vec::with_capacity(line.len()));
            for (mv, left) in line.iter().zip((0..line.len()).rev()) {
                written.push(write(&game, *mv));
                // A view may not be fit to play on, and its lines have only one move.
                if left > 0 {
                    game = game.after(*mv);
                }
            }
            written
        };
        let write_candidate =
            |Candidate { mv, score, chances, bound, proven, visits, line, prior }| Candidate {
                mv: write(game, mv),
                score,
                chances,
                bound,
                proven,
                visits,
                line: write_line(line),
                prior,
            };
        Report {
            mv: write(game, self.mv),
            source: self.source,
            score: self.score,
            chances: self.chances,
            noise: self.noise,
            proven: self.proven,
            line: write_line(self.line),
            candidates: self.candidates.into_iter().map(write_candidate).collect(),
            terms: self.terms,
            depth: self.depth,
            nodes: self.nodes,
            tablebase_hits: self.tablebase_hits,
            elapsed: self.elapsed,
            note: self.note,
            tree: map_branches(self.tree, game, &write),
        }
    }
}

fn map_branches<G: Rules, T>(
    branches: Vec<Branch<G::Move>>,
    game: &G,
    write: &impl Fn(&G, G::Move) -> T,
) -> Vec<Branch<T>> {
    let map = |Branch::<G::Move> { mv, score, bound, visits, skipped, replies }| Branch {
        mv: write(game, mv),
        score,
        bound,
        visits,
        skipped,
        replies: match replies.is_empty() {
            true => Vec::new(),
            false => map_branches(replies, &game.after(mv), write),
        },
    };
    branches.into_iter().map(map).collect()
}

/// One move that a player weighed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// What it is worth.
    pub score: Score,
    /// The reward that the score promises, from 0 to 1.
    pub chances: f32,
    /// Whether the score is exact, or the search only showed that the move is no better.
    pub bound: Bound,
    /// The result that it forces, if one was proven.
    pub proven: Option<Proof>,
    /// The simulations that began with it, for `mcts`.
    pub visits: Option<u64>,
    /// The play expected, beginning with this move.
    pub line: Vec<M>,
    /// Its weight in the policy, if `pvs` was asked for several lines.
    pub prior: Option<f32>,
}

impl<M: Clone> Candidate<M> {
    /// A move with a score, which is a proof if it is a win or loss that the bound vouches for.
    pub fn new(mv: M, score: Score, bound: Bound) -> Self {
        let unsure = if score > Score::ZERO { Bound::Upper } else { Bound::Lower };
        let proven = score.proof().filter(|_| bound != unsure);
        let chances = score.chances(usual_reward);
        Self {
            line: alloc::vec![mv.clone()],
            mv,
            score,
            chances,
            bound,
            proven,
            visits: None,
            prior: None,
        }
    }

    /// Takes an exact score as proven, because the search saw the end of every line.
    pub(crate) fn mark_exhaustive(&mut self) {
        if self.score == Score::ZERO && self.bound == Bound::Exact {
            self.proven =
                Some(Proof { outcome: crate::Forced::Draw, plies: self.line.len() as u32 });
        }
    }
}

/// A named part of an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// What is counted.
    pub name: &'static str,
    /// What it adds for the side to move.
    pub value: i32,
}

impl Term {
    /// A term of its two fields.
    pub fn new(name: &'static str, value: i32) -> Self {
        Self { name, value }
    }

    /// The terms that `evaluator` sees in a position.
    pub fn list<G: Game>(evaluator: &mut impl Evaluator<G>, game: &G) -> Vec<Self> {
        let mut terms = Vec::new();
        each_term(evaluator, game, &mut |name, value| terms.push(Self { name, value }));
        terms
    }
}

/// [`Evaluator::terms`], compiled once however many ask.
#[inline(never)]
pub(crate) fn each_term<G: Game>(
    evaluator: &mut impl Evaluator<G>,
    game: &G,
    emit: &mut dyn FnMut(&'static str, i32),
) {
    evaluator.terms(game, emit);
}

/// A move in the top of a search tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Branch<M> {
    /// The move.
    pub mv: M,
    /// What it is worth to the side that moves at the root, whoever plays it. Among more than two
    /// teams, it is what it is worth to the seat that plays it.
    pub score: Score,
    /// How the score relates to the true value.
    pub bound: Bound,
    /// The simulations that went through it, for `mcts`.
    pub visits: Option<u64>,
    /// How many replies were never tried: cut off, pruned or unvisited.
    pub skipped: usize,
    /// The replies that were tried.
    pub replies: Vec<Branch<M>>,
}
