//! One move's worth of questions to a player, whether it is our own or an outside one.

use std::time::Duration;

use web_time::Instant;

use crate::any_player::Brain;
use crate::in_progress::InProgress;
use crate::think::{Guide, Listener, think};
use crate::{
    AnyGame, BadInput, Bound, Budget, Candidate, Fault, Limits, Notation, Outcome, Reason, Report,
    Rng, Score, Source, ThinkError,
};

/// `variety` chooses among this many of the best moves at most.
const VARIED_LINES: usize = 4;

pub(crate) struct Asking<'a, G: Notation> {
    game: &'a InProgress<G>,
    brain: &'a mut Brain,
    limits: Limits,
    variety: Option<i32>,
    listener: Listener<'a, String>,
    /// When it began, if the time since then counts against the limits.
    start: Option<Instant>,
    nodes_spent: u64,
}

impl<'a, G: Notation> Asking<'a, G> {
    pub(crate) fn new(
        game: &'a InProgress<G>,
        brain: &'a mut Brain,
        limits: Limits,
        variety: Option<i32>,
        listener: Listener<'a, String>,
    ) -> Self {
        Self { game, brain, limits, variety, listener, start: None, nodes_spent: 0 }
    }

    pub(crate) fn position(&self) -> &'a G {
        self.game.typed()
    }

    /// Whether a move ends the game in a draw, as a third repetition does.
    pub(crate) fn draws(&self, mv: G::Move) -> bool {
        self.game.after(mv).outcome() == Some(Outcome::Draw)
    }

    pub(crate) fn nodes_spent(&self) -> u64 {
        self.nodes_spent
    }

    /// Whether scores are wanted, rather than a move.
    pub(crate) fn is_analysis(&self) -> bool {
        self.limits.time == Some(Duration::MAX) || self.limits.lines > Some(1)
    }

    /// The player's choice, in what is left of the limits.
    pub(crate) fn search(&mut self, guide: Guide<G>) -> Result<Report<String>, ThinkError> {
        let mut limits = self.limits.clone();
        if let Some(spent) = self.start.map(|start| start.elapsed()) {
            limits.time = limits.move_time().map(|time| time.saturating_sub(spent));
            limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes_spent).max(1));
            if let Some(clock) = &mut limits.clock {
                clock.remaining = clock.remaining.saturating_sub(spent);
            }
        }
        if self.variety.is_some() {
            limits.lines = limits.lines.max(Some(VARIED_LINES));
        }
        let mut report = self.ask(self.game, &limits, guide, self.listener)?;
        report.nodes = self.nodes_spent;
        if let Some(margin) = self.variety {
            let mut rng = Rng::stream(limits.seed.unwrap_or(0), self.position().key());
            vary(&mut report, margin, &mut rng);
        }
        Ok(report)
    }

    /// A short search, in one part in `share` of the limits.
    pub(crate) fn glance(
        &mut self,
        guide: Guide<G>,
        share: u32,
    ) -> Result<Report<String>, ThinkError> {
        let limits = self.part(share);
        self.ask(self.game, &limits, guide, None)
    }

    /// The same of one move.
    pub(crate) fn glance_at(
        &mut self,
        mv: G::Move,
        share: u32,
    ) -> Result<Report<String>, ThinkError> {
        if matches!(self.brain, Brain::Own(_)) {
            return self.glance(Guide { among: &[mv], ..Guide::default() }, share);
        }
        // An outside player chooses among all moves, so it is asked about the reply.
        let (next, side, limits) = (self.game.after(mv), self.game.turn(), self.part(share));
        let score = match next.outcome().map(|outcome| outcome.reward(side)) {
            Some(1.0) => Score::win_in(1),
            Some(0.0) => Score::loss_in(1),
            Some(_) => Score::ZERO,
            None => match self.ask(&next, &limits, Guide::default(), None)?.score {
                score if next.turn() == side => score.delayed(1),
                score => -score.delayed(1),
            },
        };
        let candidate = Candidate::new(self.position().write_move(mv), score, Bound::Exact);
        Ok(Report::new(Source::Engine, candidate, []))
    }

    fn part(&mut self, share: u32) -> Limits {
        self.start.get_or_insert_with(Instant::now);
        let mut limits = self.limits.clone();
        let is_timed = limits.move_time().is_some() || limits.clock.is_some();
        limits.time =
            is_timed.then(|| Budget::new(&self.limits, &|| Duration::ZERO).target() / share);
        limits.nodes = limits.nodes.map(|nodes| nodes.div_ceil(share.into()));
        // Two plies less, but never too few to see a reply.
        limits.depth = limits.depth.map(|depth| depth.saturating_sub(2).max(depth.min(2)));
        limits.clock = None;
        limits
    }

    fn ask(
        &mut self,
        game: &InProgress<G>,
        limits: &Limits,
        guide: Guide<G>,
        listener: Listener<String>,
    ) -> Result<Report<String>, ThinkError> {
        let position = game.typed();
        let report = if let Brain::Outside(player) = self.brain {
            vet(position, player.think(game, limits)?)?
        } else {
            let player = self.brain.of_game::<G>().ok_or(ThinkError::WrongGame)?;
            let write = |report: Report<G::Move>| report.map_moves(position, G::write_move);
            let tell = listener.map(|listener| move |report| listener(write(report)));
            let tell = tell.as_ref().map(|tell| tell as _);
            write(think(player, position, game.keys(), guide, limits, tell)?)
        };
        self.nodes_spent += report.nodes;
        Ok(report)
    }
}

/// Checks an outside player's move, and writes it as we do.
fn vet<G: Notation>(game: &G, mut report: Report<String>) -> Result<Report<String>, Fault> {
    let illegal = |error| {
        Fault::new(Reason::Illegal, format!("it played {}: {error}", BadInput::quote(&report.mv)))
    };
    let ours = game.write_move(game.read_move(&report.mv).map_err(illegal)?);
    let theirs = std::mem::replace(&mut report.mv, ours.clone());
    let candidates = report
        .candidates
        .iter_mut()
        .flat_map(|candidate| std::iter::once(&mut candidate.mv).chain(candidate.line.first_mut()));
    let mentions = report.line.first_mut().into_iter().chain(candidates);
    mentions.filter(|mv| **mv == theirs).for_each(|mv| mv.clone_from(&ours));
    Ok(report)
}

/// Chooses at random among the moves that are within `margin` of the best, unless that is proven.
fn vary(report: &mut Report<String>, margin: i32, rng: &mut Rng) {
    let is_near = |other: &&Candidate<String>| {
        other.bound == Bound::Exact
            && other.proven.is_none()
            && other.score.value() >= report.score.value() - margin
    };
    let near = report.candidates.iter().take(VARIED_LINES).take_while(is_near).count();
    if near > 1 && report.source == Source::Search {
        report.choose(rng.below(near));
    }
}
