//! Threats: wins and tactics that come unless the side to move does something about them.
//!
//! Few games let a side pass, so a threat is a line that works after most of its moves.

use std::slice;

use super::Reason;
use super::analyst::Analyst;
use super::variation::{Variation, WIN, spread};
use crate::{AnyGame, Motif, Proof, Report};

/// A threat is tried against so many of the moves, evenly spread.
const MOVES_TRIED: usize = 12;
/// A win at once is looked for after so many of those.
const MOVES_SEARCHED: usize = 3;
/// A longer line is no threat that a player would name.
const MAX_PLIES: usize = 5;

struct Threat {
    /// A move that ignores it.
    idle: String,
    /// What follows that.
    line: Variation,
    motif: Motif,
}

/// What the first move of a line threatens, unless that was there to be played already.
pub(super) fn made(played: &Variation, analyst: &mut Analyst) -> Option<Reason> {
    let Threat { idle, line, motif } = against(played.for_rival()?, analyst)?;
    works(played.start(), &line.moves, &motif).is_none().then_some(())?;
    let text = format!("{} threatens {}", played.shown[0], line.clause(0, &motif));
    let reason = line.about(&motif, text).after("threat", &[played.moves[0].clone(), idle]);
    Some(reason.hinted("Make a threat."))
}

/// The threat that it answers. `reply` is the best play after it, which is no proven win.
pub(super) fn parried(
    played: &Variation,
    reply: &[String],
    analyst: &mut Analyst,
) -> Option<Reason> {
    let next = played.for_rival()?;
    tactic(next, reply, None).is_none().then_some(())?;
    let Threat { idle, line, motif } = against(played.start(), analyst)?;
    works(next, &line.moves, &motif).is_none().then_some(())?;
    let text = format!("{} parries the threat of {}.", played.shown[0], line.shown[0]);
    Some(line.about(&motif, text).after("parries", &[idle]).hinted("The opponent has a threat."))
}

/// A threat against the side to move, unless it must answer one by the rules, as in check.
fn against(game: &dyn AnyGame, analyst: &mut Analyst) -> Option<Threat> {
    (!game.in_danger()).then_some(())?;
    let mut positions = Vec::from_iter(spread(game, MOVES_TRIED));
    let count = positions.len();
    positions.retain(|(_, next)| next.turn().seat().is_some_and(|it| Some(it) != game.mover()));
    let confirm = |(line, motif): (Variation, Motif)| {
        let moves = &line.moves[..motif.plies];
        let mut shown = positions.iter().filter_map(|(idle, next)| {
            works(&**next, moves, &motif).map(|line| Threat {
                idle: idle.clone(),
                line,
                motif: motif.clone(),
            })
        });
        shown.next().filter(|_| 2 * (1 + shown.count()) > count)
    };

    let passed = game.passed();
    let idle: Vec<&dyn AnyGame> = match &passed {
        Some(passed) => vec![&**passed],
        None => positions.iter().rev().take(MOVES_SEARCHED).map(|(_, next)| &**next).collect(),
    };
    let at_once = |next: &&dyn AnyGame| {
        let line = Variation::new(*next, slice::from_ref(&next.winning_move()?))?;
        line.win(None).and_then(|win| confirm((line, win)))
    };
    idle.iter().find_map(at_once).or_else(|| {
        let next = *idle.first()?;
        let report = analyst.search(next, &[])?;
        let found = tactic(next, &report.line, report.proven);
        let threat =
            confirm(found.filter(|(_, motif)| motif.ply == 0 && motif.plies <= MAX_PLIES)?)?;
        // Its line tries only one defence, so a win must be proven where it is shown.
        let is_won =
            |report: Report<String>| threat.line.win(report.proven).as_ref() == Some(&threat.motif);
        let is_true = threat.motif.kind != WIN
            || analyst.search(threat.line.start(), &threat.line.moves[..1]).is_some_and(is_won);
        is_true.then_some(threat)
    })
}

/// The win or the first tactic that a search has found.
fn tactic(game: &dyn AnyGame, line: &[String], proof: Option<Proof>) -> Option<(Variation, Motif)> {
    let line = Variation::new(game, line)?;
    let own = || line.motifs().into_iter().find(|motif| motif.is_tactic);
    line.win(proof).or_else(own).map(|motif| (line, motif))
}

/// Some moves from another position, if they achieve the same there.
fn works(game: &dyn AnyGame, moves: &[String], motif: &Motif) -> Option<Variation> {
    let line = Variation::new(game, moves).filter(|line| line.moves.len() == moves.len())?;
    let is_same = |other: &Motif| (other.kind, &other.does) == (motif.kind, &motif.does);
    let works = if motif.kind == WIN { line.is_won() } else { line.motifs().iter().any(is_same) };
    works.then_some(line)
}
