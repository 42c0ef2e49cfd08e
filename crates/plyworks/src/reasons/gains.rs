//! What a line gains in points, or in the terms of the game's evaluator.

use std::cmp::Reverse;

use super::Reason;
use super::variation::{Variation, count};
use crate::{AnyGame, Seat, Term};

const KIND: &str = "terms";
/// A gain must last for as long as the line does, up to this.
const PLIES: usize = 6;
/// A smaller change in a term is not worth a word.
const LEAST_GAIN: i32 = 10;
const TERMS_NAMED: usize = 2;

fn is_noisy(line: &Variation, ply: usize) -> bool {
    line.positions[ply].in_danger() || line.positions[ply].is_noisy(&line.moves[ply])
}

/// The plies at which a gain is measured. The same seat is to move at each, so no tempo counts, and no
/// exchange is half done.
fn checkpoints(line: &Variation) -> Vec<usize> {
    let is_quiet = |&ply: &usize| !is_noisy(line, ply.min(line.moves.len() - 1));
    line.turns().take_while(|&ply| ply <= PLIES).filter(is_quiet).collect()
}

/// A seat's lead over its best rival.
fn lead(game: &dyn AnyGame, seat: Seat) -> Option<i64> {
    let (points, nature) = (game.points()?, game.nature());
    let merit =
        |seat: Seat| i64::from(points[seat.index()]) * if nature.fewer_points_win { -1 } else { 1 };
    let rivals =
        Seat::all(game.seats()).filter(|&it| nature.teams[..][it] != nature.teams[..][seat]);
    Some(merit(seat) - rivals.map(merit).max().unwrap_or(0))
}

pub(super) fn in_points(line: &Variation) -> Option<Reason> {
    let plies = if line.start().nature().has_chance { vec![1] } else { checkpoints(line) };
    let (before, &last) = (lead(line.start(), line.seat)?, plies.last()?);
    let gain = |ply: usize| Some(lead(&**line.positions.get(ply)?, line.seat)? - before);
    plies.iter().all(|&ply| gain(ply) > Some(0)).then_some(())?;
    let when = if last > 1 { format!(" in the next {last} plies") } else { String::new() };
    let text = format!("{} gains {}{when}.", line.shown[0], count(gain(last)? as usize, "point"));
    Some(line.reason(KIND, text, 0, last).hinted("There are points to gain."))
}

/// The terms after so many plies, for the line's seat.
fn terms(line: &Variation, ply: usize) -> Vec<Term> {
    let game = &line.positions[ply];
    let sign = if game.mover() == Some(line.seat) { 1 } else { -1 };
    game.own_terms()
        .into_iter()
        .map(|term| Term::new(term.name, term.value.saturating_mul(sign)))
        .collect()
}

/// The terms that are higher in `to` than in `from`, each by how much, the most first. There are none
/// if other terms fall by more.
fn rises(from: &[Term], to: &[Term]) -> Vec<Term> {
    let sum = |terms: &[Term]| terms.iter().map(|term| i64::from(term.value)).sum::<i64>();
    if sum(to) < sum(from) {
        return Vec::new();
    }
    let old = |name| from.iter().find(|old| old.name == name).map_or(0, |old| old.value);
    let rises = to.iter().map(|new| Term::new(new.name, new.value.saturating_sub(old(new.name))));
    let mut rises = Vec::from_iter(rises.filter(|rise| rise.value >= LEAST_GAIN));
    rises.sort_by_key(|rise| Reverse(rise.value));
    rises
}

fn listed(terms: &[Term], sign: i32) -> String {
    let name = |term: &Term| format!("{} ({:+})", term.name, sign * term.value);
    Vec::from_iter(terms.iter().take(TERMS_NAMED).map(name)).join(" and ")
}

/// The terms that a quiet first move raises, and that stay up.
pub(super) fn in_terms(line: &Variation) -> Option<Reason> {
    let (mut plies, before) = (checkpoints(line), terms(line, 0));
    let last = plies.pop().filter(|_| !is_noisy(line, 0))?;
    let mut gains = rises(&before, &terms(line, last));
    for ply in plies.into_iter().chain([1]) {
        let earlier = rises(&before, &terms(line, ply));
        gains.retain(|gain| earlier.iter().any(|it| it.name == gain.name));
    }
    let idea = format!("Try to gain in {}.", gains.first()?.name);
    let text = format!("{} gains in {}.", line.shown[0], listed(&gains, 1));
    Some(line.reason(KIND, text, 0, last).hinted(&idea))
}

/// The terms in which one line ends worse than another of the same length.
pub(super) fn forgone(played: &Variation, best: &Variation) -> Option<Reason> {
    let last = checkpoints(played).into_iter().rfind(|ply| checkpoints(best).contains(ply))?;
    let losses =
        Some(rises(&terms(played, last), &terms(best, last))).filter(|it| !it.is_empty())?;
    let text = format!(
        "{} does worse than {} in {}.",
        played.shown[0],
        best.shown[0],
        listed(&losses, -1)
    );
    Some(played.reason(KIND, text, 0, last).naming_better_move())
}
