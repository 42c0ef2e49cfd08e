//! What a position or a move is worth, and how surely.

use crate::reasons::Outlook;
use crate::{Outcome, Report, Score, Side, Source};

#[derive(Clone)]
pub(super) struct Assessment {
    /// The side whose chances and score these are.
    pub(super) side: Side,
    pub(super) chances: f32,
    pub(super) score: Score,
    pub(super) noise: f32,
    pub(super) is_proven: bool,
    /// The plies that a depth-first search looked ahead, if the chances are its estimate.
    pub(super) horizon: Option<u32>,
    /// The play expected; none if the game is over.
    pub(super) line: Vec<String>,
}

impl Assessment {
    pub(super) fn of_outcome(outcome: Outcome, side: Side) -> Self {
        let score = match outcome {
            Outcome::Draw => Score::ZERO,
            Outcome::Win(winner) if winner == side => Score::win_in(0),
            Outcome::Win(_) => Score::loss_in(0),
        };
        let chances = outcome.reward(side);
        Self { side, chances, score, noise: 0.0, is_proven: true, horizon: None, line: Vec::new() }
    }

    pub(super) fn of_report(report: Report<String>, side: Side) -> Self {
        let Report { chances, score, noise, line, .. } = report;
        let is_proven = report.proven.is_some();
        let is_depth_first = report.source == Source::Search
            && report.candidates.iter().all(|candidate| candidate.visits.is_none());
        let horizon = (is_depth_first && !is_proven).then_some(report.depth);
        Self { side, chances, score, noise, is_proven, horizon, line }
    }

    pub(super) fn seen_by(&self, side: Side) -> Self {
        if side == self.side {
            return self.clone();
        }
        Self { side, chances: 1.0 - self.chances, score: -self.score, ..self.clone() }
    }

    /// The worth, to the side that plays it, of a move that leads to this position.
    pub(super) fn before(&self, mv: &str, mover: Side) -> Self {
        let mut worth = self.seen_by(mover);
        worth.score = worth.score.delayed(1);
        worth.line.insert(0, mv.into());
        worth
    }

    /// The mean of this and another's worth for the same side.
    pub(super) fn averaged(&self, other: &Self) -> Self {
        let score = Score::estimate((self.score.value() + other.score.value()) / 2);
        Self { chances: self.chances.midpoint(other.chances), score, ..self.clone() }
    }

    pub(super) fn outlook(&self, trusts_proofs: bool) -> Outlook<'_> {
        Outlook {
            line: &self.line,
            proof: self.score.proof().filter(|_| self.is_proven && trusts_proofs),
        }
    }

    pub(super) fn is_won(&self) -> bool {
        self.is_proven && self.score > Score::ZERO
    }

    pub(super) fn is_lost(&self) -> bool {
        self.is_proven && self.score < Score::ZERO
    }
}
