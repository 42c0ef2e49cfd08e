//! The default policy: trust results as far as their number warrants, and only if a search agrees.

use super::Played;
use crate::play::{Answer, Guide, MoveSearch};
use crate::{Forced, Report, Source};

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

pub(super) fn choose(search: &mut MoveSearch, guide: Guide, past: &[Played]) -> Answer<String> {
    let ranked = ranked(past);
    let first: Vec<_> = ranked.iter().map(|played| played.mv.clone()).collect();
    let guide = Guide { first: &first, ..guide };
    let favourite = ranked.first().filter(|played| is_worth_repeating(played));
    let Some(&played) = favourite.filter(|_| !search.is_analysis()) else {
        return search.run(guide);
    };

    let best = search.glance(guide, CHECK_SHARE)?;
    let (best_chances, wins) = (best.chances, is_proven(&best, Forced::Win));
    let has_opinion = !best.candidates.is_empty();
    let mut report =
        if best.mv == played.mv { best } else { search.glance_at(&played.mv, CHECK_SHARE)? };
    let games = played.finished() as f64;
    let [least, most] = TOLERANCE;
    let tolerance = least + (most - least) * games / (games + HALF_TRUST_GAMES);
    let is_refuted =
        f64::from(best_chances - report.chances) > tolerance || is_proven(&report, Forced::Loss);
    let is_unchecked = report.source == Source::Search && report.depth == 0;
    // A win that has been seen needs no experience, and must not be put off.
    if wins || is_unchecked || (has_opinion && is_refuted) {
        return search.run(guide);
    }
    let Played { wins, draws, losses, .. } = played;
    report.note = Some(format!("in past games it won {wins}, drew {draws} and lost {losses}"));
    (report.source, report.nodes) = (Source::Experience, search.nodes);
    Ok(report)
}

/// The moves that have results, the best first.
fn ranked(past: &[Played]) -> Vec<&Played> {
    let mut all = Played::default();
    past.iter().for_each(|played| all.add(played));
    let average = (all.points() + 1.0) / (all.finished() as f64 + 2.0);
    let mean = |played: &Played| {
        (played.points() + PRIOR_GAMES * average) / (played.finished() as f64 + PRIOR_GAMES)
    };
    let mut ranked: Vec<_> = past.iter().filter(|played| played.finished() > 0).collect();
    // Positive floats order as their bits do.
    crate::sort_descending(&mut ranked, |played| mean(played).to_bits() as i64);
    ranked
}

fn is_worth_repeating(played: &Played) -> bool {
    played.wins >= played.losses
        || (played.finished() >= GAMES_TO_ACCEPT_A_BAD_RECORD && played.points() > 0.0)
}

fn is_proven(report: &Report<String>, forced: Forced) -> bool {
    report.proven.is_some_and(|proof| proof.outcome == forced)
}
