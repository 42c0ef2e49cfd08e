//! Playing below full strength as people do: seeing less far, and trusting a move that looks natural.

use alloc::vec::Vec;

use crate::{Bound, Candidate, Forced, Player, Position, Report, Request};

/// Chances are kept this far from 0 and 1, so that their odds are finite.
const LEAST_CHANCE: f32 = 1e-6;

/// How a [`Handicapped`] player is held back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Handicap {
    /// The nodes for a move. It looks one ply ahead even if that takes more.
    pub nodes: u64,
    /// How many of the best moves it chooses among.
    pub choices: usize,
    /// A move is 1/e as likely as one whose log-odds of winning are this much higher.
    pub temperature: f32,
}

impl Handicap {
    /// Ten levels that suit most games, from a beginner's to a strong player's.
    pub const LEVELS: [Self; 10] = [
        Self::new(4, 1000, 2.5),
        Self::new(100, 16, 0.45),
        Self::new(290, 8, 0.26),
        Self::new(650, 6, 0.18),
        Self::new(1300, 5, 0.12),
        Self::new(2500, 4, 0.085),
        Self::new(4800, 3, 0.06),
        Self::new(11_000, 2, 0.04),
        Self::new(30_000, 2, 0.025),
        Self::new(80_000, 1, 0.0),
    ];

    /// The [intuition](Handicapped::with_intuition) that suits most games.
    pub const INTUITION: f32 = 1.0;

    /// A handicap of its three fields.
    pub const fn new(nodes: u64, choices: usize, temperature: f32) -> Self {
        Self { nodes, choices, temperature }
    }

    /// The handicap that lies a `share`, from 0 to 1, of the way from this one to another.
    #[must_use]
    pub fn towards(self, other: Self, share: f32) -> Self {
        let count = |from: f64, to: f64| libm::round(from * libm::pow(to / from, share.into()));
        Self {
            nodes: count(self.nodes as f64, other.nodes as f64) as u64,
            choices: count(self.choices as f64, other.choices as f64) as usize,
            temperature: self.temperature + (other.temperature - self.temperature) * share,
        }
    }

    /// How likely each candidate is, as far as they have exact scores. The first is the best.
    fn weights<M>(&self, candidates: &[Candidate<M>], intuition: f32) -> Vec<f32> {
        let log_odds = |candidate: &Candidate<M>| {
            let chances = candidate.chances.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
            libm::logf(chances / (1.0 - chances))
        };
        let logit = |candidate: &Candidate<M>| {
            let loss = (log_odds(&candidates[0]) - log_odds(candidate)).max(0.0);
            intuition * libm::logf(candidate.prior.unwrap_or(1.0)) - loss / self.temperature
        };
        let is_open = |each: &&Candidate<M>| each.bound == Bound::Exact && !each.score.is_loss();
        let logits = candidates.iter().take(self.choices).take_while(is_open).map(logit);
        let most = logits.clone().fold(f32::MIN, f32::max);
        logits.map(|logit| libm::expf(logit - most)).collect()
    }
}

/// A player that is held back. It never misses a win in one, or a win or loss that it has proven.
///
/// ```
/// # use plyworks_core::{Game, Handicap, Handicapped, Mcts};
/// fn easy<G: Game>() -> Handicapped<Mcts<G>> {
///     Handicapped::new(Mcts::new(), Handicap::LEVELS[2])
/// }
/// ```
pub struct Handicapped<P> {
    player: P,
    handicap: Handicap,
    intuition: f32,
}

impl<P> Handicapped<P> {
    /// `player` scores the moves, within the handicap's nodes and any other limits.
    pub fn new(player: P, handicap: Handicap) -> Self {
        Self { player, handicap, intuition: Handicap::INTUITION }
    }

    /// The same, with each move's chance multiplied by its [prior](Candidate::prior) to this power.
    /// The higher it is, the more often a natural move is played although it scores worse.
    #[must_use]
    pub fn with_intuition(self, intuition: f32) -> Self {
        Self { intuition, ..self }
    }
}

impl<G: Position, P: Player<G>> Player<G> for Handicapped<P> {
    fn think(&mut self, request: &Request<G>) -> Report<G::Move> {
        let (game, Handicap { nodes, choices, temperature }) = (request.game(), self.handicap);
        let request = request.clone().among(|mv| game.wins_with(mv));
        let mut limits = request.limits().clone();
        limits.nodes = Some(limits.nodes.map_or(nodes, |most| most.min(nodes)));
        limits.lines = limits.lines.max(Some(choices));
        let mut report = self.player.think(&request.clone().with_limits(&limits));
        if report.depth == 0 {
            (limits.nodes, limits.depth) = (None, Some(1));
            let spent = report.nodes;
            report = self.player.think(&request.clone().with_limits(&limits));
            report.nodes += spent;
        }
        if temperature > 0.0 && report.proven.is_none_or(|proof| proof.outcome == Forced::Draw) {
            let weights = self.handicap.weights(&report.candidates, self.intuition);
            let place = request.rng().weighted(weights.iter().copied());
            report.choose(place);
            if place > 0 {
                report.note = Some("its level lets it play a move that it rates lower".into());
            }
        }
        report
    }

    fn forget(&mut self) {
        self.player.forget();
    }
}
