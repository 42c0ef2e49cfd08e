//! Perfect play once the end is near, for the widest margin.

use plyworks_core::{
    Bound, Candidate, Evaluator, Forced, Game, Limits, Meter, Player, Proof, Report, Request,
    Setting, Source, Stopped, Term, Wrapper, sort_descending,
};

use super::solver::{Prospect, Solver};
use super::{Blokus, Move, Territory};
use crate::share;

/// The solver's share of the time and nodes, in eighths. The rest is kept for the other player.
const SOLVER_EIGHTHS: u32 = 4;
/// The solver is tried when the two sides have so many moves together for each doubling of its
/// nodes, beyond [`FEWEST_NODES`].
const MOVES_PER_DOUBLING: usize = 8;
const FEWEST_NODES: u64 = 32;
const NODES_PER_MICROSECOND: u128 = 2;
/// With no limit on time or nodes, it is tried as if it had this many.
const MOST_NODES: u64 = 1 << 26;

/// Solves the end of the game exactly, and leaves the rest to another player.
pub struct Endgame<P> {
    player: P,
    solver: Solver,
}

pub(super) fn wrapper() -> Wrapper<Blokus> {
    let setting = Setting::new("endgame", "off", "whether to solve the end of the game exactly");
    Wrapper::new(&[setting], |options, player| {
        let is_on = options.switch("endgame")?.unwrap_or(false);
        Ok(if is_on { Box::new(Endgame::new(player)) } else { player })
    })
}

/// The best move found, and what is proven of the final margin.
struct Finding {
    mv: Move,
    at_least: Option<i32>,
    exact: bool,
}

impl<P> Endgame<P> {
    /// `player` moves wherever the solver cannot prove the result within half of the limits.
    pub fn new(player: P) -> Self {
        Self { player, solver: Solver::default() }
    }

    /// The first of `moves` that forces a margin of `goal`.
    fn find(
        &mut self,
        game: &Blokus,
        moves: &[Move],
        goal: i32,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stopped> {
        for &mv in moves {
            if !self.solver.reaches(&game.after(mv), 1 - goal, meter)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Asks for a win, and then for one point more or less at a time.
    fn narrow(
        &mut self,
        game: &Blokus,
        mut moves: Vec<Move>,
        finding: &mut Finding,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (mut goal, mut falling) = (1, false);
        while !finding.exact {
            if let Some(mv) = self.find(game, &moves, goal, meter)? {
                // The moves before it have failed at a lower goal than the next.
                moves = moves.into_iter().skip_while(|&other| other != mv).collect();
                *finding = Finding { mv, at_least: Some(goal), exact: falling };
                goal += 1;
            } else {
                (goal, falling, finding.exact) = (goal - 1, true, finding.at_least.is_some());
            }
        }
        Ok(())
    }

    /// Best play after a move that gives exactly `margin`, as far as the limits allow.
    fn line(&mut self, game: &Blokus, mv: Move, mut margin: i32, meter: &mut Meter) -> Vec<Move> {
        let (mut game, mut line) = (game.after(mv), vec![mv]);
        while let Ok(Some(mv)) = self.find(&game, &game.legal_moves(), -margin, meter) {
            line.push(mv);
            (game, margin) = (game.after(mv), -margin);
        }
        line
    }

    /// The solver's report if it has proven the result, or else the nodes that it spent.
    fn solve(&mut self, request: &Request<Blokus>) -> Result<Report<Move>, u64> {
        let (game, budget, mut evaluator) = (request.game(), request.budget(), Territory::new());
        let (mut meter, mut moves) = (budget.meter(1), request.moves().to_vec());
        sort_descending(&mut moves, |&mv| {
            i64::from(mv.size()) - 8 * i64::from(evaluator.evaluate(&game.after(mv)))
        });
        let mut finding = Finding { mv: moves[0], at_least: None, exact: false };
        // If it is stopped, a proven win is worth playing even so.
        let _ = self.narrow(game, moves, &mut finding, &mut meter);
        let Some(margin) = finding.at_least else { return Err(meter.nodes()) };

        let forced = [Forced::Loss, Forced::Draw, Forced::Win][(margin.signum() + 1) as usize];
        let proof = Proof { outcome: forced, plies: most_plies(game) };
        let mut best = Candidate::new(finding.mv, proof.score(), Bound::Exact);
        best.proven = Some(proof);
        if finding.exact {
            best.line = self.line(game, finding.mv, margin, &mut meter);
        }
        let mut report = Report::new(Source::Solver, best, []);
        let at_least = if finding.exact { "" } else { "at least " };
        report.note = Some(format!("with best play the final margin is {at_least}{margin:+}"));
        (report.depth, report.nodes) = (proof.plies, meter.nodes());
        (report.terms, report.elapsed) = (Term::list(&mut evaluator, game), budget.elapsed());
        Ok(report)
    }
}

/// The game cannot last longer than this.
fn most_plies(game: &Blokus) -> u32 {
    let [own, other] = [game.turn, !game.turn].map(|side| Prospect::new(game, side).pieces);
    if game.contest { 2 * (own + other + 1) } else { (2 * own).saturating_sub(1).max(2 * other) }
}

fn is_worth_trying(game: &Blokus, limits: &Limits) -> bool {
    let by_time = limits.time.map(|time| time.as_micros() * NODES_PER_MICROSECOND);
    let by_time = by_time.and_then(|nodes| nodes.try_into().ok());
    let nodes = [by_time, limits.nodes].into_iter().flatten().fold(MOST_NODES, u64::min);
    let doublings = (nodes / FEWEST_NODES).max(1).ilog2() as usize;
    game.move_count() + game.with_turn(!game.turn).move_count() <= MOVES_PER_DOUBLING * doublings
        && limits.depth.is_none_or(|depth| depth >= most_plies(game))
        && limits.lines.is_none_or(|lines| lines == 1)
}

impl<P: Player<Blokus>> Player<Blokus> for Endgame<P> {
    fn think(&mut self, request: &Request<Blokus>) -> Report<Move> {
        let mut limits = share::fixed(request);
        let share = share::eighths(&limits, SOLVER_EIGHTHS);
        if !is_worth_trying(request.game(), &share) {
            return self.player.think(request);
        }
        self.solve(&request.clone().with_limits(&share)).unwrap_or_else(|spent| {
            limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(spent));
            let mut report = self.player.think(&request.clone().with_limits(&limits));
            report.nodes += spent;
            report
        })
    }

    fn forget(&mut self) {
        self.solver.forget();
        self.player.forget();
    }
}
