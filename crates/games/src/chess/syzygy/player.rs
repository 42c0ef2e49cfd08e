//! A player that consults the tables: it searches only the moves that keep the best result, and
//! tells its search of the positions further on.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks_core::{
    Bound, Forced, Game, Player, Report, Request, Score, Setting, Source, Wrapper,
};

use super::probe::{Name, WIN, zeroes};
use super::{Syzygy, missing};
use crate::chess::rules::IDLE_PLIES;
use crate::chess::{Chess, Move};

const LIMIT: i32 = IDLE_PLIES as i32;
/// Above every distance.
const SURE: i32 = 10_000;

pub(in crate::chess) fn wrapper() -> Wrapper<Chess> {
    let about = "a folder of Syzygy tablebases, or several joined as in PATH";
    Wrapper::new(&[Setting::new("syzygy", "", about).file()], |options, player| {
        Ok(match options.file("syzygy", |loader, folders| Syzygy::open(folders, loader))? {
            Some(tables) => Box::new(Consulting { tables, player, has_complained: false }),
            None => player,
        })
    })
}

/// What the tables say of a move at the root.
#[derive(Clone, Copy)]
struct Ranked {
    mv: Move,
    result: Forced,
    /// The plies to a zeroing move or mate, if they are known.
    plies: Option<i32>,
    /// The search chooses among the moves that have the highest.
    rank: i32,
}

impl Syzygy {
    /// While a win is in no danger from the fifty-move rule or from repetition, all winning moves are
    /// equal, since the quickest way to a capture is often a strange one.
    fn rank_by_dtz(&self, request: &Request<Chess>) -> Result<Vec<Ranked>, Name> {
        let (game, history) = (request.game(), request.history());
        let recent = &history[history.len().saturating_sub(game.repetition_window())..];
        let times = |key: u64| recent.iter().filter(|&&other| other == key).count();
        let has_repeated = times(game.key()) > 0 || recent.iter().any(|&key| times(key) > 1);
        let rank = |&mv| {
            let dtz = if times(game.after(mv).key()) > 1 { 0 } else { self.dtz_of(game, mv)? };
            let idle = if zeroes(mv) { 0 } else { LIMIT - game.plies_to_draw() as i32 };
            let (plies, needed) = (dtz.abs(), dtz.abs() + idle);
            let is_at_ease =
                if dtz > 0 { needed < LIMIT && !has_repeated } else { needed + plies < LIMIT };
            Ok(Ranked {
                mv,
                result: forced(if needed <= LIMIT { WIN * dtz.signum() } else { 0 }),
                plies: Some(plies),
                rank: dtz.signum() * if is_at_ease { SURE } else { SURE - plies },
            })
        };
        request.moves().iter().map(rank).collect()
    }

    fn rank_by_wdl(&self, request: &Request<Chess>) -> Result<Vec<Ranked>, Name> {
        let rank = |&mv| {
            let wdl = -self.wdl(&request.game().after(mv))?;
            Ok(Ranked { mv, result: forced(wdl), plies: None, rank: wdl })
        };
        request.moves().iter().map(rank).collect()
    }

    /// The root's moves, best first, unless the tables do not know them all; and any table that is missing.
    fn rank(&self, request: &Request<Chess>) -> (Vec<Ranked>, Option<Name>) {
        if !self.covers(request.game()) {
            return (Vec::new(), None);
        }
        let (mut moves, lack) = match self.rank_by_dtz(request) {
            Ok(moves) => (moves, None),
            Err(name) => (self.rank_by_wdl(request).unwrap_or_default(), Some(name)),
        };
        moves.sort_by_key(|ranked| Reverse(ranked.rank));
        (moves, lack)
    }

    /// A result holds only if the last move zeroed.
    fn probe(&self, game: &Chess) -> Option<Forced> {
        (game.repetition_window() == 0 && self.covers(game))
            .then(|| self.wdl(game).ok())?
            .map(forced)
    }
}

fn forced(wdl: i32) -> Forced {
    [Forced::Loss, Forced::Draw, Forced::Win][(wdl / WIN + 1) as usize]
}

struct Consulting {
    tables: Syzygy,
    player: Box<dyn Player<Chess> + Send>,
    /// Whether a report of this game has named the damaged files.
    has_complained: bool,
}

impl Player<Chess> for Consulting {
    fn think(&mut self, request: &Request<Chess>) -> Report<Move> {
        let (ranked, lack) = self.tables.rank(request);
        let lines = request.limits().lines.unwrap_or(1).clamp(1, ranked.len().max(1));
        let is_wanted =
            |mv| ranked.iter().any(|it| it.mv == mv && it.rank >= ranked[lines - 1].rank);
        let hits = AtomicU64::new(ranked.len() as u64);
        let listener = |report| request.tell(|| corrected(report, &ranked, hits.load(Relaxed)));
        let probe =
            |game: &Chess| self.tables.probe(game).inspect(|_| _ = hits.fetch_add(1, Relaxed));
        let mut narrowed = request.clone().among(is_wanted).with_listener(&listener);
        // Where the distances make sure of progress, the search is left to look for a mate.
        if ranked.is_empty() || lack.is_some() {
            narrowed = narrowed.with_tablebase(&probe);
        }
        let mut report = corrected(self.player.think(&narrowed), &ranked, hits.load(Relaxed));

        let has_complained = std::mem::replace(&mut self.has_complained, true);
        let faults = self.tables.faults.iter().filter(|_| !has_complained).cloned();
        let faults = faults.chain(lack.map(missing)).map(|fault| fault.to_string());
        let verdict = ranked.iter().find(|it| it.mv == report.mv).map(verdict);
        let notes: Vec<_> = report.note.take().into_iter().chain(verdict).chain(faults).collect();
        report.note = (!notes.is_empty()).then(|| notes.join("; "));
        report
    }

    fn forget(&mut self) {
        self.has_complained = false;
        self.player.forget();
    }
}

fn verdict(ranked: &Ranked) -> String {
    let text = format!("the tablebases say that this is a {}", ranked.result);
    match ranked.plies.filter(|_| ranked.result != Forced::Draw) {
        Some(plies) => format!("{text} (DTZ {plies})"),
        None => text,
    }
}

/// Gives each move the tables' score, unless the search has found its mate, and puts the best first.
fn corrected(mut report: Report<Move>, ranked: &[Ranked], hits: u64) -> Report<Move> {
    report.tablebase_hits = hits;
    let of = |mv| ranked.iter().find(|it| it.mv == mv);
    if ranked.is_empty() || report.candidates.is_empty() {
        return report;
    }
    for candidate in report.candidates.iter_mut().filter(|it| it.proven.is_none()) {
        let Some(&Ranked { result, plies, .. }) = of(candidate.mv) else { continue };
        candidate.score = Score::of_tablebase(result, plies.unwrap_or(LIMIT) as usize);
        (candidate.chances, candidate.bound) = (result.reward(), Bound::Exact);
    }
    report.candidates.sort_by_key(|it| Reverse(of(it.mv).map(|it| it.rank)));
    let best = report.candidates[0].clone();
    (report.mv, report.score, report.chances) = (best.mv, best.score, best.chances);
    (report.proven, report.line, report.noise) = (best.proven, best.line, 0.0);
    report.source = Source::Tablebase;
    report
}
