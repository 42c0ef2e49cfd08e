//! `policy=ladder`: take past games at their word, and search only where they say nothing.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::{Experience, Played, recall, unreadable, unsearched};
use crate::asking::Asking;
use crate::think::Guide;
use crate::{Notation, Report, Score, Source, ThinkError};

/// What a past win is worth in a search: more than any evaluation, and less than a proof.
const PAST_WIN: i32 = 15_000;
const MAX_PLIES: u32 = 1000;

pub(super) fn choose<G: Notation>(
    asking: &mut Asking<G>,
    guide: Guide<G>,
    past: &[(G::Move, Played)],
    store: &dyn Experience,
) -> Result<Report<String>, ThinkError> {
    let game = asking.position();
    let report = |source, mv, note| Ok(unsearched(source, game.write_move(mv), note));
    if let Some((mv, plies)) = quickest_win(past) {
        return report(Source::PastWin, mv, format!("plies to that win: {plies}"));
    } else if let Some((mv, plies)) = slowest_loss(past) {
        return report(Source::PastLoss, mv, format!("plies to that loss: {plies}"));
    } else if let Some((mv, played)) = past.first() {
        return report(
            Source::PastUndecided,
            *mv,
            format!("past games with it: {}", played.games()),
        );
    } else if let Some(swapped) = game.swapped()
        && let Some((his, plies)) = quickest_win(&recall(store, &swapped).map_err(unreadable)?)
        && let Some(mv) = counterpart(game, &swapped.after(his))
        && (guide.among.is_empty() || guide.among.contains(&mv))
        && !asking.draws(mv)
    {
        return report(Source::OpponentsWin, mv, format!("plies to the other side's win: {plies}"));
    }

    // Each iteration of a search meets the same positions again.
    let seen = Mutex::new(HashMap::new());
    let probe = |game: &G| {
        let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
        *seen.entry(game.key()).or_insert_with(|| worth(&recall(store, game).ok()?))
    };
    asking.search(Guide { probe: Some(&probe), ..guide })
}

fn quickest_win<M: Copy>(past: &[(M, Played)]) -> Option<(M, u32)> {
    let wins = past.iter().filter_map(|(mv, played)| Some((*mv, played.quickest_win?)));
    wins.min_by_key(|&(_, plies)| plies)
}

fn slowest_loss<M: Copy>(past: &[(M, Played)]) -> Option<(M, u32)> {
    let losses = past.iter().filter_map(|(mv, played)| Some((*mv, played.slowest_loss?)));
    losses.rev().max_by_key(|&(_, plies)| plies)
}

fn worth<M: Copy>(past: &[(M, Played)]) -> Option<Score> {
    let win_in = |(_, plies): (M, u32)| Score::estimate(PAST_WIN - plies.min(MAX_PLIES) as i32);
    quickest_win(past).map(win_in).or_else(|| slowest_loss(past).map(|loss| -win_in(loss)))
}

/// The move after which the position, with its colours swapped, is `wanted`.
fn counterpart<G: Notation>(game: &G, wanted: &G) -> Option<G::Move> {
    let key = |game: &G| {
        let mut key = Vec::new();
        game.encode(&mut key);
        key
    };
    let wanted = key(&wanted.swapped()?);
    game.legal_moves().into_iter().find(|&mv| key(&game.after(mv)) == wanted)
}
