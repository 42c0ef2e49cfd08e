//! The best player that we have: the book, else the solver, else a search.

use plyworks_core::{
    Bound, Candidate, Forced, Learned, Limits, Network, Player, PlayerKind, Proof, Pvs, Report,
    Request, Score, Setting, Source, Term, sort_descending,
};

use super::bitboard::CELLS;
use super::solver::{Analysis, Bounds, Problem};
use super::{Column, Connect4, Solver, Threats, book_move};
use crate::share;

const DEFAULT_MEMORY: usize = 64 << 20;
/// The solver's share of the time and nodes, in eighths. The rest is kept for a search.
const SOLVER_EIGHTHS: u32 = 7;

/// Plays perfectly wherever it can prove a position within its limits, and otherwise searches.
///
/// With a depth limit short of the end of the game it only searches.
pub struct Strong {
    solver: Solver,
    search: Pvs<Connect4, Learned<Threats>>,
    use_book: bool,
}

impl Default for Strong {
    fn default() -> Self {
        Self::new()
    }
}

impl Strong {
    /// The player, with its book and its network.
    pub fn new() -> Self {
        let network = Network::read::<Connect4>(super::NETWORK).expect("the tests read this file");
        Self::with(DEFAULT_MEMORY, Some(network))
    }

    fn with(memory: usize, network: Option<Network>) -> Self {
        let search = Pvs::new(Learned::new::<Connect4>(Threats, network));
        Self { solver: Solver::with_memory(memory), search, use_book: true }
    }

    /// The same player without its book.
    #[must_use]
    pub fn without_book(self) -> Self {
        Self { use_book: false, ..self }
    }

    pub(super) fn kind() -> PlayerKind<Connect4> {
        let about = "the book, else the exact solver, else a search";
        let about_net = "a network for the search, as `train` writes; or off";
        let settings = [
            Setting::new("book", "on", "whether to use the opening book"),
            Setting::new("memory", "64MiB", "the most that the solver's table takes"),
            Setting::new("net", "the game's", about_net).file(),
        ];
        PlayerKind::new("strong", about, &settings, |options| {
            let memory = options.memory("memory")?.unwrap_or(DEFAULT_MEMORY);
            let use_book = options.switch("book")?.unwrap_or(true);
            let network = options.network::<Connect4>("net")?;
            Ok(Box::new(Self { use_book, ..Self::with(memory, network) }))
        })
    }

    /// The solver's report if it has found a move that keeps the result, or else the nodes that it
    /// spent. Either way, `problem` is left with all that it proved.
    fn solve(
        &mut self,
        request: &Request<Connect4>,
        problem: &mut Problem,
    ) -> Result<Report<Column>, u64> {
        let (game, limits, budget) = (request.game(), request.limits(), request.budget());
        let mut analysis = Analysis::new(&mut self.solver, &budget, limits.threads.unwrap_or(1));
        let exact = analysis.narrow(std::slice::from_mut(problem)).is_ok();
        let (column, bounds) = problem.best();
        if !exact && bounds.lower <= 0 {
            return Err(analysis.nodes());
        }
        let mut best =
            candidate(game, column, bounds.lower, if exact { Bound::Exact } else { Bound::Lower });
        let mut others = problem.each_move_but(column);
        if exact {
            best.line = analysis.line(game, column, bounds.lower);
            if limits.lines != Some(1) {
                // If time runs out, the bounds are worth showing too.
                let _ = analysis.narrow(&mut others);
            }
        }
        let mut others: Vec<_> = others.iter().map(Problem::best).collect();
        others.retain(|(_, other)| other.upper <= bounds.lower);
        sort_descending(&mut others, |(_, other)| other.upper.into());
        let describe = |(&(column, Bounds { lower, upper }), place): (&(Column, Bounds), usize)| {
            let bound = if lower == upper { Bound::Exact } else { Bound::Upper };
            let mut other = candidate(game, column, upper, bound);
            if lower == upper && place < limits.lines.unwrap_or(1) {
                other.line = analysis.line(game, column, lower);
            }
            other
        };
        let mut report = Report::new(Source::Solver, best, others.iter().zip(1..).map(describe));
        report.depth = report.proven.map_or(0, |proof| proof.plies);
        report.nodes = analysis.nodes();
        report.note = (!exact).then(|| "the win is proven, but there may be a quicker one".into());
        Ok(report)
    }

    fn solve_or_search(&mut self, request: &Request<Connect4>) -> Report<Column> {
        let mut limits = share::fixed(request);
        let share = share::eighths(&limits, SOLVER_EIGHTHS);

        let mut problem = Problem::new(request.game(), request.moves());
        let solver_nodes = match self.solve(&request.clone().with_limits(&share), &mut problem) {
            Ok(report) => return report,
            Err(nodes) => nodes,
        };
        limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(solver_nodes));
        let (_, Bounds { upper, .. }) = problem.best();
        let hopeful = |column| problem.may_reach(column, upper.min(0));
        let mut report = self.search.think(&request.clone().with_limits(&limits).among(hopeful));
        report.nodes += solver_nodes;
        if upper < 0 && report.proven.is_none() {
            let loss = proof(request.game(), upper);
            (report.score, report.chances, report.proven) = (loss.score(), 0.0, Some(loss));
        }
        report.note = Some(match upper {
            1.. => "the solver could not prove this position within the limits, so a search chose the move",
            0 => "the solver proved that there is no win, but not that there is a draw, so a search chose the move",
            _ => "the solver proved a loss, but not the longest defence, so a search chose the move",
        }.into());
        report
    }
}

impl Player<Connect4> for Strong {
    fn think(&mut self, request: &Request<Connect4>) -> Report<Column> {
        let (game, limits): (_, &Limits) = (request.game(), request.limits());
        if limits.depth.is_some_and(|depth| depth < CELLS as u32 - game.stones()) {
            return self.search.think(request);
        }
        let from_book = self.use_book.then(|| book_move(game)).flatten();
        let mut report = match from_book.filter(|(column, _)| request.moves().contains(column)) {
            Some((column, score)) => {
                Report::new(Source::Book, candidate(game, column, score, Bound::Exact), [])
            }
            None => self.solve_or_search(request),
        };
        if report.source != Source::Search {
            report.terms = Term::list(&mut Threats, game);
        }
        report.elapsed = request.budget().elapsed();
        report
    }

    fn forget(&mut self) {
        self.solver.reset();
        self.search.forget();
    }
}

/// What a solver's score means for the side to move.
fn proof(game: &Connect4, score: i32) -> Proof {
    let stones = game.stones() as i32;
    // The winner's last stone is its (22 − |score|)th, and the side to move has ⌊stones / 2⌋ now.
    let (forced, plies) = match score {
        0 => (Forced::Draw, CELLS - stones),
        1.. => (Forced::Win, 2 * (22 - score - stones / 2) - 1),
        _ => (Forced::Loss, 2 * (22 + score - (stones + 1) / 2)),
    };
    Proof { outcome: forced, plies: plies as u32 }
}

fn candidate(game: &Connect4, column: Column, score: i32, bound: Bound) -> Candidate<Column> {
    let proof = proof(game, score);
    let mut candidate = Candidate::new(column, proof.score(), bound);
    if candidate.score == Score::ZERO && bound == Bound::Exact {
        candidate.proven = Some(proof);
    }
    candidate
}
