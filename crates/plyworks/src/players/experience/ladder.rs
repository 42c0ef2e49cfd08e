//! `policy=ladder`: take past games at their word, and search only where they say nothing.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Experience, Played, draws};
use crate::play::{Answer, Guide, MoveSearch};
use crate::{Fault, Indexable, Report, Score, Source};

/// What a past win is worth in a search: more than any evaluation, and less than a proof.
const PAST_WIN: i32 = 15_000;
const MAX_PLIES: u32 = 1000;

pub(super) fn choose(
    search: &mut MoveSearch,
    guide: Guide,
    past: &[Played],
    store: &dyn Experience,
) -> Answer<String> {
    let unsearched = |source, mv: &str, note| {
        let mut report = Report::unscored(source, mv.into());
        report.note = Some(note);
        Ok(report)
    };
    if let Some((mv, plies)) = quickest_win(past) {
        return unsearched(Source::PastWin, mv, format!("plies to that win: {plies}"));
    } else if let Some((mv, plies)) = slowest_loss(past) {
        return unsearched(Source::PastLoss, mv, format!("plies to that loss: {plies}"));
    } else if let Some(played) = past.first() {
        let note = format!("past games with it: {}", played.games());
        return unsearched(Source::PastUndecided, &played.mv, note);
    } else if let Some(swapped) = search.game.indexable().swapped()
        && let Some((his, plies)) = quickest_win(&store.played_at(&*swapped).map_err(Fault::crash)?)
        && let Some(mv) = counterpart(search, &*swapped, his)
        && (guide.among.is_empty() || guide.among.contains(&mv))
        && !draws(search, &mv)
    {
        let note = format!("plies to the other side's win: {plies}");
        return unsearched(Source::OpponentsWin, &mv, note);
    }

    // Each iteration of a search meets the same positions again.
    let seen = Mutex::new(BTreeMap::new());
    let probe = |position: &dyn Indexable| {
        let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
        *seen.entry(position.encode()).or_insert_with(|| worth(&store.played_at(position).ok()?))
    };
    search.run(Guide { probe: Some(&probe), ..guide })
}

fn quickest_win(past: &[Played]) -> Option<(&str, u32)> {
    let wins = past.iter().filter_map(|played| Some((&*played.mv, played.quickest_win?)));
    wins.min_by_key(|&(_, plies)| plies)
}

fn slowest_loss(past: &[Played]) -> Option<(&str, u32)> {
    let losses = past.iter().filter_map(|played| Some((&*played.mv, played.slowest_loss?)));
    losses.rev().max_by_key(|&(_, plies)| plies)
}

fn worth(past: &[Played]) -> Option<Score> {
    let win_in = |(_, plies): (_, u32)| Score::estimate(PAST_WIN - plies.min(MAX_PLIES) as i32);
    quickest_win(past).map(win_in).or_else(|| slowest_loss(past).map(|loss| -win_in(loss)))
}

/// The move that does here what `his` does in the position with the sides swapped.
fn counterpart(search: &MoveSearch, swapped: &dyn Indexable, his: &str) -> Option<String> {
    let (position, wanted) = (search.game.indexable(), swapped.after(his)?.swapped()?.encode());
    let leads_there = |mv: &String| position.after(mv).is_some_and(|next| next.encode() == wanted);
    search.game.legal_moves().into_iter().find(leads_there)
}
