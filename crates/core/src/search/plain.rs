//! The players that run `negamax`: deepening until a limit is reached, and writing the report.

use alloc::vec::Vec;

use super::negamax::{Halt, Negamax, Observer};
use super::trail::{MAX_PLY, Trail};
use crate::search::player::Oracle;
use crate::search::score::Window;
use crate::{
    Bound, Candidate, Evaluator, Game, Meter, Player, Report, Request, Score, Source, Term,
    sort_descending,
};

/// How a player chooses among moves of equal value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// At random, by the seed.
    #[default]
    Random,
    /// The first that the game lists.
    First,
}

#[derive(Clone, Copy, PartialEq)]
enum Algorithm {
    Minimax,
    AlphaBeta,
}

macro_rules! plain_player {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name<E> {
            evaluator: E,
            ties: Ties,
        }

        impl<E> $name<E> {
            /// A player that judges the positions at its horizon with `evaluator`.
            pub fn new(evaluator: E) -> Self {
                Self { evaluator, ties: Ties::default() }
            }

            /// Sets how it chooses among moves of equal value.
            #[must_use]
            pub fn ties(self, ties: Ties) -> Self {
                Self { ties, ..self }
            }
        }

        impl<G: Game, E: Evaluator<G>> Player<G> for $name<E> {
            fn think(&mut self, request: &Request<G>) -> Report<G::Move> {
                deepen(Algorithm::$name, &mut self.evaluator, self.ties, request)
            }
        }
    };
}

plain_player! {
    /// Searches every line to a fixed depth, on one thread. Every candidate's score is exact.
    Minimax
}

plain_player! {
    /// Finds [`Minimax`]'s move and score, but skips the lines that cannot change them.
    AlphaBeta
}

fn deepen<G: Game, E: Evaluator<G>>(
    algorithm: Algorithm,
    evaluator: &mut E,
    ties: Ties,
    request: &Request<G>,
) -> Report<G::Move> {
    let (game, limits, budget) = (request.game(), request.limits(), request.budget());
    let mut log = Log::new(request, budget.meter(1));
    if ties == Ties::Random {
        // The first of the best in a shuffled list is any of them, with equal chances.
        request.rng().shuffle(&mut log.root_moves[request.favoured()..]);
    }
    evaluator.start(game, request.seed());
    let terms = Term::list(evaluator, game);
    let first_move = log.root_moves[0];
    let guess = evaluator.evaluate_until(game, || log.meter.is_late()).unwrap_or(0);
    let guess = Candidate::new(first_move, Score::estimate(guess), Bound::Exact);
    let mut report = Report::new(Source::Search, guess, []);
    let mut room = alloc::vec![first_move; 256];

    // When nothing can cut it short, one search will do, and its node count is the textbook's.
    let mut depth = if limits.is_depth_only() { limits.max_depth() } else { 1 };
    while depth <= limits.max_depth() {
        log.restart();
        evaluator.start(game, request.seed());
        let mut negamax = Negamax::new(evaluator, &mut log, depth);
        let result = match algorithm {
            Algorithm::Minimax => negamax.minimax(game, 0, &mut room),
            Algorithm::AlphaBeta => negamax.alphabeta(game, 0, Window::FULL, &mut room),
        };
        match result {
            Ok(_) => report = log.report(depth),
            Err(Halt::OutOfRoom) => {
                room.resize(room.len() * 2, first_move);
                continue;
            }
            Err(_) => break,
        }
        report.elapsed = budget.elapsed();
        request.tell(|| report.clone());
        if report.proven.is_some() || budget.has_used(40, report.elapsed) {
            break;
        }
        depth += 1;
    }
    let report = report.rated(&|score| evaluator.expected_reward(score), evaluator.noise());
    Report { terms, nodes: log.meter.nodes(), elapsed: budget.elapsed(), ..report }
}

struct Log<'a, G: Game> {
    meter: Meter<'a>,
    oracle: Oracle<'a, G>,
    root_moves: Vec<G::Move>,
    trail: Trail<G::Move>,
    /// The best score so far at each ply of the path.
    best: [Score; MAX_PLY],
    candidates: Vec<Candidate<G::Move>>,
    exhaustive: bool,
}

impl<'a, G: Game> Log<'a, G> {
    fn new(request: &Request<'a, G>, meter: Meter<'a>) -> Self {
        Self {
            meter,
            oracle: request.oracle(),
            root_moves: request.moves().to_vec(),
            trail: Trail::new(request, request.limits().tree_depth),
            best: [Score::ZERO; MAX_PLY],
            candidates: Vec::new(),
            exhaustive: true,
        }
    }

    fn restart(&mut self) {
        self.candidates.clear();
        self.exhaustive = true;
    }

    fn report(&mut self, depth: usize) -> Report<G::Move> {
        if self.exhaustive {
            self.candidates.iter_mut().for_each(Candidate::mark_exhaustive);
        }
        sort_descending(&mut self.candidates, |candidate| candidate.score.0.into());
        let best = self.candidates.remove(0);
        Report {
            depth: depth as u32,
            nodes: self.meter.nodes(),
            tree: self.trail.take_sketch(),
            ..Report::new(Source::Search, best, self.candidates.drain(..))
        }
    }
}

impl<G: Game> Observer<G> for Log<'_, G> {
    #[inline]
    fn enter(&mut self, game: &G, ply: usize) -> Result<Option<Score>, Halt> {
        self.meter.tick().map_err(|_| Halt::Stopped)?;
        self.trail.enter(ply);
        self.best[ply] = -Score::INFINITY;
        let repeats = self.trail.repetitions.repeats(game, ply);
        let score = if repeats { Some(Score::ZERO) } else { self.oracle.score(game, ply) };
        self.exhaustive &= score.is_none();
        Ok(score)
    }

    #[inline]
    fn is_late(&mut self) -> bool {
        self.meter.is_late()
    }

    fn root_moves(&self) -> Option<&[G::Move]> {
        Some(&self.root_moves)
    }

    #[inline]
    fn scored(&mut self, game: &G, ply: usize, mv: G::Move, score: Score, bound: Bound) {
        self.trail.sketch(game, ply, mv, score, bound);
        if ply == 0 {
            let line = self.trail.root_line(mv);
            self.candidates.push(Candidate { line, ..Candidate::new(mv, score, bound) });
        } else if score > self.best[ply] {
            self.best[ply] = score;
            self.trail.extend_line(ply, mv);
        }
    }

    #[inline]
    fn reached_horizon(&mut self) {
        self.exhaustive = false;
    }
}
