//! A report in the protocol's words.

use plyworks::games::chess::WdlModel;
use plyworks::{Bound, Forced, Report, Score, Source};

use super::go::Go;
use crate::output::printable;

/// An `info` line for each of the best moves that the limits ask for.
pub(super) fn info(report: &Report<String>, go: &Go) -> String {
    let (depth, nodes, millis) = (report.depth, report.nodes, report.elapsed.as_millis());
    let rate = (nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64;
    let hits = Some(report.tablebase_hits).filter(|&hits| hits > 0);
    let hits = hits.map(|hits| format!(" tbhits {hits}")).unwrap_or_default();
    let line = |number, value, bound, line: &[String]| {
        let bound = match bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let wdl =
            wdl(report, value, go).map(|[win, draw, loss]| format!(" wdl {win} {draw} {loss}"));
        format!(
            "info depth {depth} multipv {number} score {}{bound}{} nodes {nodes} nps {rate}{hits} time {millis} pv {}",
            score(value),
            wdl.unwrap_or_default(),
            line.join(" ")
        )
    };
    let mut text: Vec<_> =
        report.note.iter().map(|note| format!("info string {}", printable(note))).collect();
    text.push(line(1, report.score, Bound::Exact, &report.line));
    let others = report.candidates.iter().zip(1..).take(go.limits.lines.unwrap_or(1)).skip(1);
    text.extend(others.map(|(candidate, number)| {
        line(number, candidate.score, candidate.bound, &candidate.line)
    }));
    text.join("\n")
}

/// The chances of a win, a draw and a loss, in thousandths.
fn wdl(report: &Report<String>, score: Score, go: &Go) -> Option<[u32; 3]> {
    let game = go.wdl_of.as_ref()?;
    let [win, _, loss] = WdlModel::FITTED.chances(game, score).map(|it| (1e3 * it).round() as u32);
    let is_known = report.proven.is_some() || report.source == Source::Tablebase;
    let is_sure_draw = score == Score::ZERO && is_known;
    Some(if is_sure_draw { [0, 1000, 0] } else { [win, 1000_u32.saturating_sub(win + loss), loss] })
}

fn score(score: Score) -> String {
    match score.proof() {
        Some(proof) if proof.outcome == Forced::Win => format!("mate {}", proof.plies.div_ceil(2)),
        Some(proof) => format!("mate -{}", proof.plies / 2),
        None => format!("cp {}", score.value()),
    }
}

pub(super) fn best_move(report: &Report<String>) -> String {
    let ponder = report.line.get(1).map(|reply| format!(" ponder {reply}"));
    format!("bestmove {}{}", report.mv, ponder.unwrap_or_default())
}
