//! A report as JSON.

use serde_json::{Value, json};

use crate::{Bound, Candidate, Proof, Reason, Report};

pub(crate) fn reasons_to_json(reasons: &[Reason]) -> Value {
    let reason = |it: &Reason| json!({"kind": it.kind, "text": it.text, "squares": it.squares, "line": it.line});
    reasons.iter().map(reason).collect()
}

/// A report and its reasons as `plyworks best --json` prints it.
pub fn report_to_json(report: &Report<String>, why: &[Reason]) -> String {
    let proof = |proof: Option<Proof>| {
        proof.map(|proof| json!({"outcome": proof.outcome.to_string(), "plies": proof.plies}))
    };
    let candidate = |candidate: &Candidate<String>| {
        let bound = match candidate.bound {
            Bound::Exact => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        };
        json!({
            "move": candidate.mv,
            "score": candidate.score.value(),
            "bound": bound,
            "proven": proof(candidate.proven),
            "visits": candidate.visits,
            "line": candidate.line,
        })
    };
    json!({
        "move": report.mv,
        "score": report.score.value(),
        "chances": report.chances,
        "proven": proof(report.proven),
        "source": report.source.to_string(),
        "reasons": reasons_to_json(why),
        "note": report.note,
        "line": report.line,
        "candidates": report.candidates.iter().map(candidate).collect::<Vec<_>>(),
        "terms": report.terms.iter().map(|term| json!({"name": term.name, "value": term.value})).collect::<Vec<_>>(),
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
    }).to_string()
}
