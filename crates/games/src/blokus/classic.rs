//! The two players of the 2018 contest's beginners' class.

use plyworks_core::{
    Bound, Candidate, Game, Limits, Meter, Player, PlayerKind, Report, Request, Score, Source,
    Stopped, sort_descending,
};

use super::move_text::Code;
use super::pieces::Hand;
use super::{Blokus, Move};

const OPENINGS: [&str; 2] = ["56u0", "abu0"];
const CODES_TRIED: usize = 32;

pub(super) fn kinds() -> [PlayerKind<Blokus>; 2] {
    let corners = "the most squares and free corners, among 32 moves";
    let greedy = "large pieces near the middle, ignoring the opponent";
    [
        PlayerKind::new("corners", corners, &[], |_| Ok(Box::new(Corners))),
        PlayerKind::new("greedy", greedy, &[], |_| Ok(Box::new(Greedy))),
    ]
}

/// Reports the first of the moves with the highest score. There must be one.
fn report(scored: &[(Move, i32)]) -> Report<Move> {
    let candidate = |&(mv, score)| Candidate::new(mv, Score::estimate(score), Bound::Exact);
    let mut candidates: Vec<_> = scored.iter().map(candidate).collect();
    sort_descending(&mut candidates, |candidate| candidate.score.value().into());
    Report::new(Source::Search, candidates.remove(0), candidates)
}

/// Opens with the X. Later it takes the first 32 legal codes, largest piece first, and plays the
/// one with the most squares and free corners.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corners;

impl Player<Blokus> for Corners {
    fn think(&mut self, request: &Request<Blokus>) -> Report<Move> {
        let (game, side) = (request.game(), request.game().turn);
        let (room, offered) = (game.room(side), |mv: &Move| request.moves().contains(mv));
        let opening = OPENINGS.iter().filter_map(|code| code.parse().ok()).find(offered);
        let moves: Vec<_> = match opening.filter(|_| game.hand(side) == Hand::FULL) {
            Some(opening) => vec![opening],
            None => (game.hand(side).flat_map(Code::all).filter_map(Code::cells))
                .filter(|&cells| room.admits(cells))
                .filter_map(Move::covering)
                .filter(offered)
                .take(CODES_TRIED)
                .collect(),
        };
        let mut scored = Vec::new();
        for &mv in if moves.is_empty() { &request.moves()[..1] } else { &moves } {
            let score = (mv, mv.size() + game.after(mv).room(side).corners.count() as i32);
            scored.extend((!scored.contains(&score)).then_some(score));
        }
        let mut report = report(&scored);
        (report.depth, report.nodes) = (1, moves.len() as u64);
        report
    }
}

/// Plays large pieces near the middle. It adds to each move the best of its own next moves, deeper
/// and deeper until its time is nearly up, as if the opponent never moved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

fn greed(mv: Move) -> i32 {
    let mut nearest = i32::MAX;
    mv.cells().each(|cell| nearest = nearest.min(cell.ring() as i32));
    if mv == Move::PASS { 0 } else { 10 * mv.size() - nearest }
}

struct Solitaire<'a> {
    meter: Meter<'a>,
    /// Whether any line was cut off by the depth.
    goes_deeper: bool,
}

impl Solitaire<'_> {
    /// The score of a move and of the best `depth - 1` that its side can follow it with.
    fn total(&mut self, game: &Blokus, mv: Move, depth: u32) -> Result<i32, Stopped> {
        self.meter.tick()?;
        let mut best = Ok(0);
        if depth > 1 && mv != Move::PASS {
            let next = game.after(mv).with_turn(game.turn);
            next.moves(|mv| {
                best = best.and_then(|best| Ok(self.total(&next, mv, depth - 1)?.max(best)))
            });
        } else {
            self.goes_deeper |= mv != Move::PASS;
        }
        Ok(greed(mv) + best?)
    }
}

impl Player<Blokus> for Greedy {
    fn think(&mut self, request: &Request<Blokus>) -> Report<Move> {
        let limits = crate::share::fixed(request);
        let budget = request.clone().with_limits(&limits).budget();
        let mut solitaire = Solitaire { meter: budget.meter(1), goes_deeper: true };
        let mut totals: Vec<_> = request.moves().iter().map(|&mv| (mv, greed(mv))).collect();
        let mut depth = 1;
        while std::mem::take(&mut solitaire.goes_deeper)
            && depth < limits.depth.unwrap_or(Limits::MAX_DEPTH)
        {
            // With the best so far first, even a depth that is cut short has something to say.
            sort_descending(&mut totals, |&(_, total)| total.into());
            let deepen =
                |&(mv, _): &_| Some((mv, solitaire.total(request.game(), mv, depth + 1).ok()?));
            let deeper: Vec<_> = totals.iter().map_while(deepen).collect();
            solitaire.goes_deeper &= deeper.len() == totals.len();
            if !deeper.is_empty() {
                (totals, depth) = (deeper, depth + 1);
            }
        }
        let mut report = report(&totals);
        (report.depth, report.nodes) = (depth, solitaire.meter.nodes());
        report.elapsed = budget.elapsed();
        report
    }
}
