//! A report in the protocol's words.

use plyworks::{Bound, Forced, Limits, Report, Score};

/// An `info` line for each of the best moves that the limits ask for.
pub(super) fn info(report: &Report<String>, limits: &Limits) -> String {
    let (depth, nodes, millis) = (report.depth, report.nodes, report.elapsed.as_millis());
    let rate = (nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64;
    let line = |number, value, bound, line: &[String]| {
        let bound = match bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        format!(
            "info depth {depth} multipv {number} score {}{bound} nodes {nodes} nps {rate} time {millis} pv {}",
            score(value),
            line.join(" ")
        )
    };
    let mut text: Vec<_> = report.note.iter().map(|note| format!("info string {note}")).collect();
    text.push(line(1, report.score, Bound::Exact, &report.line));
    let others = report.candidates.iter().zip(1..).take(limits.lines.unwrap_or(1)).skip(1);
    text.extend(others.map(|(candidate, number)| {
        line(number, candidate.score, candidate.bound, &candidate.line)
    }));
    text.join("\n")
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
