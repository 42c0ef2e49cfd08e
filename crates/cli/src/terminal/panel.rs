//! What stands beside the board: the players, the engine's thinking and the moves.

use plyworks::{Candidate, Side};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::PlayState;
use super::state::Thought;
use crate::output::{count, printable, show_move, worth};

const CANDIDATES: usize = 4;

/// A thought in one line. `is_final` says that the thinking has ended.
pub(super) fn verdict(Thought { game, report, is_hint }: &Thought, is_final: bool) -> String {
    let side = game.info().sides[game.turn().index()];
    let mv = show_move(&**game, &report.mv);
    let worth = report.candidates.first().map_or(report.source.to_string(), worth);
    match (is_hint, is_final) {
        (true, _) => format!("Hint: {mv} ({worth})"),
        (false, true) => format!("{side} plays {mv} ({worth})"),
        (false, false) => format!("{side} thinks of {mv} ({worth})"),
    }
}

/// The lines that fit in a height. They are cut at the right.
pub(super) fn lines(state: &PlayState, height: usize) -> Vec<Line<'static>> {
    let width = state.game.info().sides.iter().fold(5, |most, name| name.chars().count().max(most));
    let mut lines = Vec::from([Side::First, Side::Second].map(|side| {
        let is_next = state.outcome().is_none() && state.game.turn() == side;
        let (mark, name) = (if is_next { '>' } else { ' ' }, printable(state.name(side)));
        Line::from(format!("{mark} {:width$} {name}", state.side_name(side)))
    }));
    lines.push(Line::from(state.status()).bold());
    if state.game.info().name == "inverse" {
        lines.push(Line::from(unmoves(&state.game.position())));
    }
    lines.push(Line::default());
    if let Some(thought) = &state.thought {
        let is_final = !state.is_thinking() || thought.game.played().len() < state.shown.len();
        lines.push(Line::from(verdict(thought, is_final)).bold());
        lines.extend(reasons(thought));
        lines.push(Line::default());
    }
    let numbered = |(pair, number): (&[String], u32)| format!("{number:3}. {}", pair.join("  "));
    let moves: Vec<_> = state.shown.chunks(2).zip(1..).map(numbered).map(Line::from).collect();
    let hidden = moves.len().saturating_sub(height.saturating_sub(lines.len()));
    lines.extend(moves.into_iter().skip(hidden));
    lines
}

/// The last two fields of a position of inverse chess, in words.
fn unmoves(position: &str) -> String {
    let mut fields = position.rsplit(' ');
    let left = format!("{} un-moves left", fields.next().unwrap_or(""));
    match fields.next().filter(|vacated| *vacated != "-") {
        Some(vacated) if vacated.ends_with('!') => format!("{left}; spawn on {vacated}"),
        Some(vacated) => format!("{left}; {vacated} is vacated"),
        None => left,
    }
}

fn reasons(Thought { game, report, .. }: &Thought) -> Vec<Line<'static>> {
    let (nodes, seconds) = (count(report.nodes), report.elapsed.as_secs_f32());
    let effort = format!("depth {}, {nodes} nodes, {seconds:.2} s", report.depth);
    let candidate = |candidate: &Candidate<String>| {
        let line = game.show_line(&candidate.line).join(" ");
        let visits = candidate.visits.map_or(String::new(), |visits| format!("{visits}× "));
        Line::from(format!("{:>6} {visits}{line}", worth(candidate)))
    };
    let terms = game.terms().into_iter().filter(|term| term.value != 0).take(5);
    let terms = terms.map(|term| Line::from(format!("{:>+6} {}", term.value, term.name)).dim());
    let candidates = report.candidates.iter().take(CANDIDATES).map(candidate);
    [Line::from(effort).dim()].into_iter().chain(candidates).chain(terms).collect()
}
