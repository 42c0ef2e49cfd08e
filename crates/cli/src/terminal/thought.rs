//! What a player thinks, or thought, of a position.

use plyworks::{AnyGame, Grid, Hint, Reason, Report};

use crate::output::{show_move, worth};

const REASONS: usize = 2;

pub(super) struct Thought {
    pub(super) game: Box<dyn AnyGame>,
    pub(super) report: Report<String>,
    pub(super) is_hint: bool,
    pub(super) reasons: Vec<Reason>,
    /// The steps of a hint that still hide its move. The first is shown.
    hints: Vec<Hint>,
}

impl Thought {
    /// The thinking so far about a move.
    pub(super) fn passing(game: Box<dyn AnyGame>, report: Report<String>) -> Self {
        Self { game, report, is_hint: false, reasons: Vec::new(), hints: Vec::new() }
    }

    pub(super) fn finished(game: Box<dyn AnyGame>, report: Report<String>, is_hint: bool) -> Self {
        let mut reasons = game.reasons(&report);
        let hints = if is_hint { game.hints(&report.mv, &reasons) } else { Vec::new() };
        reasons.truncate(REASONS);
        Self { game, report, is_hint, reasons, hints }
    }

    /// Whether a hint has yet to give its move.
    pub(super) fn is_veiled(&self) -> bool {
        !self.hints.is_empty()
    }

    pub(super) fn next_step(&mut self) {
        self.hints.drain(..self.hints.len().min(1));
    }

    /// The move and then its reasons, a line each. `is_final` says that the thinking has ended.
    pub(super) fn sentences(&self, is_final: bool) -> Vec<String> {
        if let Some(hint) = self.hints.first() {
            return vec![format!("Hint: {}", hint.text), "Ask again for more.".into()];
        }
        let Self { game, report, .. } = self;
        let side = game.mover().map_or("", |seat| game.seat_name(seat));
        let mv = show_move(&**game, &report.mv);
        let worth = report
            .candidates
            .first()
            .map_or(report.source.to_string(), |best| worth(&**game, best));
        let verdict = match (self.is_hint, is_final) {
            (true, _) => format!("Hint: {mv} ({worth})"),
            (false, true) => format!("{side} plays {mv} ({worth})"),
            (false, false) => format!("{side} thinks of {mv} ({worth})"),
        };
        [verdict].into_iter().chain(self.reasons.iter().map(|reason| reason.text.clone())).collect()
    }

    /// The squares to mark. A move that has been played is marked already.
    pub(super) fn marks(&self, grid: &Grid) -> Vec<usize> {
        let named = |names: &[String]| grid.named_in(&names.join(" "));
        if let Some(hint) = self.hints.first() {
            return named(&hint.squares);
        }
        let own = self.game.squares(&self.report.mv);
        let mut marks = self.reasons.first().map_or_else(Vec::new, |reason| named(&reason.squares));
        marks.retain(|square| !own.contains(square));
        marks.extend(own.into_iter().filter(|_| self.is_hint));
        marks
    }
}
