//! The reasons for the move that a player has chosen.

use super::analyst::{Analyst, WIDE};
use super::variation::{Variation, is_legal, percent, spread};
use super::{Reason, gains, threats};
use crate::{AnyGame, Bound, Candidate, Forced, Proof, Report, Source};

/// A shorter line, as from a book or a low level, is continued by the analyst.
const SHORT_LINE: usize = 3;
const DEEP_NODES: u64 = 1000;
/// The visits from which a move's chances are worth telling.
const VISITS: u64 = 10;

/// `game` is as the seat to move sees it.
pub(super) fn reasons(game: &dyn AnyGame, report: &Report<String>) -> Option<Vec<Reason>> {
    let mut line = Variation::new(game, &report.line)?;
    // Another program's word is no proof, and with dice or cards a reason is a chance.
    let is_trusted = game.nature().is_certain() && report.source != Source::Engine;
    let mut proof = report.proven.filter(|_| is_trusted);
    let mut analyst = line.win(proof).map_or_else(|| Analyst::new(game, report.nodes), |_| None);
    let is_deep = is_trusted && is_deep(report);
    let reply = analyst.as_mut().filter(|_| !is_deep);
    let reply = reply.and_then(|analyst| analyst.search(line.for_rival()?, &[]));
    if let Some((reply, analyst)) = reply.as_ref().zip(analyst.as_ref()) {
        let found = reply.proven.filter(|_| proof.is_none());
        if found.is_some() || (line.moves.len() < SHORT_LINE && !analyst.is_blind) {
            line = Variation::new(game, &[&line.moves[..1], &reply.line].concat())?;
        }
        proof = proof.or(found.map(|it| Proof { outcome: !it.outcome, plies: it.plies + 1 }));
    }

    let (mv, win) = (&line.shown[0], line.win(proof));
    let (tactics, remarks): (Vec<_>, _) = line.motifs().into_iter().partition(|it| it.is_tactic);
    let mut reasons = Vec::from_iter(win.iter().map(|win| line.achieves(win)));
    if game.move_count() == 1 {
        let forced = line.remark("forced", format!("{mv} is the only legal move."));
        reasons.insert(0, forced.hinted("There is only one legal move."));
    }
    if proof.is_some_and(|proof| proof.outcome == Forced::Loss) {
        return Some(reasons);
    }
    let is_settled = !reasons.is_empty();
    let candidates = if is_trusted { &report.candidates[..] } else { &[] };
    reasons.extend((!is_settled).then(|| only_defence(&line, candidates, &mut analyst)).flatten());
    reasons.extend(tactics.iter().map(|tactic| line.achieves(tactic)));
    if is_settled {
        return Some(reasons);
    }
    let reply = reply.map(|it| it.line).or_else(|| is_deep.then(|| report.line[1..].to_vec()));
    reasons.extend(reply.and_then(|reply| threats::parried(&line, &reply, analyst.as_mut()?)));
    reasons.extend(remarks.iter().map(|remark| line.achieves(remark)));
    if tactics.is_empty() {
        reasons.extend(analyst.and_then(|mut analyst| threats::made(&line, &mut analyst)));
    }
    if tactics.is_empty() && remarks.is_empty() {
        reasons.extend(gains::in_points(&line).or_else(|| gains::in_terms(&line)));
    }
    if !game.info().is_two_sided {
        reasons.splice(..0, chance(&line, report));
        reasons.sort_by_key(|reason| reason.kind != "avoids-loss");
    }
    reasons.extend(reasons.is_empty().then(|| preparation(&line)).flatten());
    Some(reasons)
}

/// Whether a depth-first search has seen all that the analyst would find after its move.
fn is_deep(report: &Report<String>) -> bool {
    report.source == Source::Search
        && report.candidates.iter().all(|candidate| candidate.visits.is_none())
        && report.nodes >= DEEP_NODES
        && report.line.len() >= SHORT_LINE
}

fn only_defence(
    line: &Variation,
    candidates: &[Candidate<String>],
    analyst: &mut Option<Analyst>,
) -> Option<Reason> {
    let is_lost = |proof: Option<Proof>| proof.is_some_and(|proof| proof.outcome == Forced::Loss);
    // Among many moves, one that does not lose is quickly found.
    if line.start().move_count() > WIDE {
        let mut others = spread(line.start(), 2).filter(|(mv, _)| *mv != line.moves[0]);
        let (other, _) = others.next()?;
        is_lost(analyst.as_mut()?.search(line.start(), &[other])?.proven).then_some(())?;
    }
    let mut open = line.start().legal_moves();
    open.retain(|mv| {
        *mv != line.moves[0] && !candidates.iter().any(|it| it.mv == *mv && is_lost(it.proven))
    });
    (open.is_empty() || is_lost(analyst.as_mut()?.search(line.start(), &open)?.proven)).then(|| {
        let reason = line.remark("avoids-loss", format!("Every move but {} loses.", line.shown[0]));
        reason.hinted("Every move but one loses.")
    })
}

fn chance(line: &Variation, report: &Report<String>) -> Option<Reason> {
    let (game, mut others) = (line.start(), report.candidates.iter());
    others.next().filter(|_| report.source == Source::Search && report.depth > 0)?;
    let (nature, seat) = (game.nature(), game.seat_name(line.seat));
    let worth = match nature.in_points(report.chances) {
        Some(points) => format!("{points} points on average"),
        None if nature.is_zero_sum => format!("chances of {}", percent(report.chances)),
        None => format!("an expected reward of {}", percent(report.chances)),
    };
    let mut text = format!("{} gives {seat} {worth}", line.shown[0]);
    // A mean of a few visits is noise, a bound may be far above the truth, and a move that seems
    // better is no reason for this one.
    let other = others.find(|it| it.visits.is_none_or(|visits| visits >= VISITS));
    if let Some(other) = other.filter(|it| it.bound == Bound::Exact && it.chances <= report.chances)
    {
        let worth = nature.in_points(other.chances).unwrap_or_else(|| percent(other.chances));
        text += &format!(", against {worth} for {}", game.show_line(&other.line[..1]).concat());
    }
    Some(line.remark("chance", text + "."))
}

/// The seat's next move in the line. The first move prepares it only if it makes it legal.
fn preparation(line: &Variation) -> Option<Reason> {
    let (game, ply) = (line.start(), line.turns().find(|&ply| ply < line.moves.len())?);
    let (mv, next) = (&line.shown[0], &line.shown[ply]);
    let text = match is_legal(game, &line.moves[ply]) {
        false => format!("{mv} prepares {next}."),
        true => format!("After {mv}, {} plans {next}.", game.seat_name(line.seat)),
    };
    Some(line.reason("prepares", text, ply, ply + 1))
}
