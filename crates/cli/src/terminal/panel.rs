//! What stands beside the board: the players, the engine's thinking and the moves.

use plyworks::{Candidate, Seat, Turn};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::PlayState;
use super::sight::Sight;
use super::thought::Thought;
use crate::output::{nodes, printable, worth};

const CANDIDATES: usize = 4;
/// A longer run of chance's moves is listed as one.
const LONGEST_RUN: usize = 8;

/// The lines that fit in a height. They are cut at the right.
pub(super) fn lines(state: &PlayState, width: usize, height: usize) -> Vec<Line<'static>> {
    let (game, seats) = (state.shown(), Seat::all(state.shown().seats()));
    let indent = seats.clone().fold(5, |most, seat| game.seat_name(seat).chars().count().max(most));
    let mut lines = Vec::from_iter(seats.map(|seat| {
        let is_next = !state.is_over() && game.mover() == Some(seat);
        let (mark, name) = (if is_next { '>' } else { ' ' }, printable(state.name(seat)));
        Line::from(format!("{mark} {:indent$} {name}", game.seat_name(seat)))
    }));
    lines.extend(wrapped(&state.status(), width).into_iter().map(|line| Line::from(line).bold()));
    if game.info().name == "inverse" {
        lines.push(Line::from(unmoves(&game.position())));
    }
    lines.push(Line::default());
    if let Some(thought) = &state.thought {
        let is_final =
            !state.is_thinking() || thought.game.played().len() < state.sight.moves.len();
        for (place, sentence) in thought.sentences(is_final).iter().enumerate() {
            let parts = wrapped(sentence, width).into_iter().map(Line::from);
            lines.extend(parts.map(|line| if place == 0 { line.bold() } else { line }));
        }
        lines.extend((!thought.is_veiled()).then(|| figures(thought)).into_iter().flatten());
        lines.push(Line::default());
    }
    let moves = if game.info().is_two_sided {
        numbered(&state.sight)
    } else {
        by_turns(&state.sight, width)
    };
    let hidden = moves.len().saturating_sub(height.saturating_sub(lines.len()));
    lines.extend(moves.into_iter().skip(hidden).map(Line::from));
    lines
}

/// A diagram with its few long lines wrapped, such as a hand of cards. If most are too long they
/// are a board's rows, which wrapping would jumble.
pub(super) fn fitted(diagram: &str, width: usize) -> String {
    let is_long = |line: &str| line.chars().count() > width;
    let is_board =
        2 * diagram.lines().filter(|line| is_long(line)).count() > diagram.lines().count();
    let fit =
        |line| if is_long(line) && !is_board { wrapped(line, width) } else { vec![line.into()] };
    Vec::from_iter(diagram.lines().flat_map(fit)).join("\n")
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

fn numbered(sight: &Sight) -> Vec<String> {
    let line = |(pair, number): (&[(Turn, String)], u32)| {
        format!("{number:3}. {}", Vec::from_iter(pair.iter().map(|mv| &*mv.1)).join("  "))
    };
    sight.moves.chunks(2).zip(1..).map(line).collect()
}

/// A line or more for each seat's turn, with the rolls that fall within it.
fn by_turns(sight: &Sight, width: usize) -> Vec<String> {
    let (mut lines, mut last) = (Vec::<String>::new(), None);
    let deal = [(Turn::Chance, "the deal".to_string())];
    let runs = sight.moves.chunk_by(|a, b| a.0 == b.0);
    let is_deal = |run: &[(Turn, String)]| run[0].0 == Turn::Chance && run.len() > LONGEST_RUN;
    for (turn, mv) in runs.flat_map(|run| if is_deal(run) { &deal[..] } else { run }) {
        let seat = turn.seat().or(last);
        match lines.last_mut().filter(|_| seat == last) {
            Some(line) if line.chars().count() + mv.chars().count() < width => {
                *line += &format!(" {mv}")
            }
            Some(_) => lines.push(format!("  {mv}")),
            None => lines
                .push(format!("{}: {mv}", seat.map_or("chance", |it| sight.game.seat_name(it)))),
        }
        last = seat;
    }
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

fn figures(Thought { game, report, .. }: &Thought) -> Vec<Line<'static>> {
    let (nodes, seconds) = (nodes(report.nodes), report.elapsed.as_secs_f32());
    let effort = format!("depth {}, {nodes}, {seconds:.2} s", report.depth);
    let candidate = |candidate: &Candidate<String>| {
        let line = game.show_line(&candidate.line).join(" ");
        let visits = candidate.visits.map_or(String::new(), |visits| format!("{visits}× "));
        Line::from(format!("{:>6} {visits}{line}", worth(&**game, candidate)))
    };
    let terms = game.terms().into_iter().filter(|term| term.value != 0).take(5);
    let terms = terms.map(|term| Line::from(format!("{:>+6} {}", term.value, term.name)).dim());
    let candidates = report.candidates.iter().take(CANDIDATES).map(candidate);
    [Line::from(effort).dim()].into_iter().chain(candidates).chain(terms).collect()
}
