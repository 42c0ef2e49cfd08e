//! The reasons against a move: what it allows, and what it misses.

use super::variation::{Variation, percent};
use super::{Reason, gains};
use crate::{AnyGame, Forced, Motif, Proof};

/// What a reviewer expects of a move.
pub(crate) struct Outlook<'a> {
    /// The move, and the play after it.
    pub(crate) line: &'a [String],
    /// For the seat that plays it.
    pub(crate) proof: Option<Proof>,
}

/// Why one move of a position is worse than another, by `loss`. There is always a reason.
pub(crate) fn of_error(
    game: &dyn AnyGame,
    played: Outlook,
    best: Outlook,
    loss: f32,
) -> Vec<Reason> {
    let reasons = |seat| {
        let game = game.seen_by(seat);
        let lines = [&played, &best].map(|outlook| Variation::new(&*game, outlook.line));
        let [Some(played_line), Some(best_line)] = lines else { return None };
        Some(compare((&played_line, played.proof), (&best_line, best.proof), loss))
    };
    game.turn().seat().and_then(reasons).unwrap_or_default()
}

type Line<'a> = (&'a Variation, Option<Proof>);

fn compare((played, proof): Line, (best, best_proof): Line, loss: f32) -> Vec<Reason> {
    let (mv, mut reasons) = (&played.shown[0], Vec::new());
    let reply = played.for_rival().and_then(|next| Variation::new(next, &played.moves[1..]));
    let allows = |kind, motif: &Motif| {
        let reply = reply.as_ref()?;
        let text = format!("{mv} allows {}", reply.clause(0, motif));
        Some(reply.about(motif, text).after(kind, &played.moves[..1]))
    };
    let misses = |kind, motif: &Motif| {
        best.about(motif, format!("{mv} misses {}", best.clause(0, motif)))
            .after(kind, &[])
            .naming_better_move()
    };

    let lost = proof.filter(|proof| proof.outcome == Forced::Loss);
    let for_rival =
        lost.map(|it| Proof { outcome: Forced::Win, plies: it.plies.saturating_sub(1) });
    let defeat = reply.as_ref().and_then(|reply| allows("allows-win", &reply.win(for_rival)?));
    let suicide = || {
        lost.map(|_| {
            played.reason("allows-win", format!("{mv} loses by force."), 0, played.moves.len())
        })
    };
    reasons.extend(defeat.or_else(suicide));
    let win = best.win(best_proof).filter(|_| played.win(proof).is_none());
    reasons.extend(win.map(|win| misses("misses-win", &win)));

    let (own, mut missed) = (played.motifs(), best.motifs());
    missed.retain(|motif| own.iter().all(|it| it.kind != motif.kind));
    let allowed = reply.as_ref().map(Variation::motifs).unwrap_or_default();
    reasons.extend(allowed.iter().filter(|it| it.is_tactic).filter_map(|it| allows(it.kind, it)));
    reasons.extend(missed.iter().filter(|it| it.is_tactic).map(|it| misses(it.kind, it)));
    if !reasons.is_empty() {
        return reasons;
    }
    // In danger every move answers that, so a remark on the better one tells nothing.
    let remark = missed.first().filter(|_| !played.start().in_danger());
    reasons.extend(remark.map(|remark| misses(remark.kind, remark)));
    reasons.extend(gains::forgone(played, best));
    if reasons.is_empty() {
        let nature = played.start().nature();
        let cost = match nature.difference_in_points(loss) {
            Some(points) => format!("costs {points} points"),
            None if nature.is_zero_sum => format!("gives up {} of the chances", percent(loss)),
            None => format!("gives up {} of the reward", percent(loss)),
        };
        let text = format!("{mv} {cost}, against {}.", best.shown[0]);
        reasons
            .push(played.reason("chance", text, 0, played.moves.len().min(2)).naming_better_move());
    }
    reasons
}
