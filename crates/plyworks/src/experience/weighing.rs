//! The default policy: trust results as far as their number warrants, and only if a search agrees.

use super::Played;
use crate::asking::Asking;
use crate::think::Guide;
use crate::{Forced, Notation, Report, Source, ThinkError};

/// A move's results are mixed with this many games at the average of its position.
const PRIOR_GAMES: f64 = 8.0;
/// The games that a favourite needs if it has scored under half: by then it is the best of a bad lot.
const GAMES_TO_ACCEPT_A_BAD_RECORD: u64 = 4;
/// The chances that the check may find a move to lose, with one game behind it and with very many.
const TOLERANCE: [f64; 2] = [0.04, 0.2];
/// The games at which the tolerance is half way between those.
const HALF_TRUST_GAMES: f64 = 20.0;
/// Each of the check's two searches gets one part in this many of the limits.
const CHECK_SHARE: u32 = 8;

pub(super) fn choose<G: Notation>(
    asking: &mut Asking<G>,
    guide: Guide<G>,
    past: &[(G::Move, Played)],
) -> Result<Report<String>, ThinkError> {
    let ranked = ranked(past);
    let first: Vec<_> = ranked.iter().map(|(mv, _)| *mv).collect();
    let guide = Guide { first: &first, ..guide };
    let Some(&(mv, played)) = ranked.first().filter(|(_, played)| is_worth_repeating(played))
    else {
        return asking.search(guide);
    };
    if asking.is_analysis() {
        return asking.search(guide);
    }

    let best = asking.glance(guide, CHECK_SHARE)?;
    let (best_chances, wins) = (best.chances, is_proven(&best, Forced::Win));
    let has_opinion = !best.candidates.is_empty();
    let mut report = if best.mv == played.mv { best } else { asking.glance_at(mv, CHECK_SHARE)? };
    let games = played.finished() as f64;
    let [least, most] = TOLERANCE;
    let tolerance = least + (most - least) * games / (games + HALF_TRUST_GAMES);
    let is_refuted =
        f64::from(best_chances - report.chances) > tolerance || is_proven(&report, Forced::Loss);
    let is_unchecked = report.source == Source::Search && report.depth == 0;
    // A win that has been seen needs no experience, and must not be put off.
    if wins || is_unchecked || (has_opinion && is_refuted) {
        return asking.search(guide);
    }
    let Played { wins, draws, losses, .. } = played;
    report.note = Some(format!("in past games it won {wins}, drew {draws} and lost {losses}"));
    (report.source, report.nodes) = (Source::Experience, asking.nodes_spent());
    Ok(report)
}

/// The moves that have results, the most promising first.
fn ranked<M: Copy>(past: &[(M, Played)]) -> Vec<(M, &Played)> {
    let mut all = Played::default();
    past.iter().for_each(|(_, played)| all.add(played));
    let average = (all.points() + 1.0) / (all.finished() as f64 + 2.0);
    let promise = |played: &Played| {
        (played.points() + PRIOR_GAMES * average) / (played.finished() as f64 + PRIOR_GAMES)
    };
    let known = past.iter().filter(|(_, played)| played.finished() > 0);
    let mut ranked: Vec<_> = known.map(|(mv, played)| (*mv, played)).collect();
    ranked.sort_by(|a, b| promise(b.1).total_cmp(&promise(a.1)));
    ranked
}

fn is_worth_repeating(played: &Played) -> bool {
    played.wins >= played.losses
        || (played.finished() >= GAMES_TO_ACCEPT_A_BAD_RECORD && played.points() > 0.0)
}

fn is_proven(report: &Report<String>, forced: Forced) -> bool {
    report.proven.is_some_and(|proof| proof.outcome == forced)
}
