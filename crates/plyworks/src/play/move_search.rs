//! The searches that one move takes, whether the player is our own or an outside one.

use std::slice;
use std::time::Duration;

use web_time::Instant;

use super::Engine;
use super::think::{Answer, Listener};
use crate::{AnyGame, AnyPlayer, BadInput, Bound, Budget, Candidate, Fault, Indexable, Limits};
use crate::{Report, Rng, Score, Source, Termination, ThinkError, Thinking, Turn};

/// `variety` chooses among this many of the best moves at most.
const VARIED_LINES: usize = 4;

/// A player's move as [its place among the legal ones](crate::ByPlace), with the figures of its report.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The move's place.
    pub place: usize,
    /// Its score, if the player has weighed it.
    pub score: Option<Score>,
    /// Whether the result is proven.
    pub is_proven: bool,
    /// The [reward](Report::chances) that the player expects.
    pub chances: f32,
    /// The nodes that it took.
    pub nodes: u64,
    /// The time that the player says it took.
    pub elapsed: Duration,
}

impl Decision {
    pub(super) fn of<M: PartialEq>(report: &Report<M>, legal: &[M]) -> Result<Self, ThinkError> {
        let illegal = || Fault::new(Termination::Illegal, "it chose a move that is not legal");
        let is_weighed = report.source != Source::Random && !report.candidates.is_empty();
        Ok(Self {
            place: legal.iter().position(|mv| *mv == report.mv).ok_or_else(illegal)?,
            score: is_weighed.then_some(report.score),
            is_proven: report.proven.is_some(),
            chances: report.chances,
            nodes: report.nodes,
            elapsed: report.elapsed,
        })
    }
}

impl dyn AnyGame + '_ {
    /// Makes a player for this game from a spec such as `mcts:c=1.0,nodes=50000`.
    pub fn player(&self, spec: &str) -> Result<AnyPlayer, BadInput> {
        (self.origin().make_player)(spec, &*self.public())
    }

    /// Has a player choose a move, without playing it. The player's own limits override `limits`.
    pub fn think(&self, player: &mut AnyPlayer, limits: &Limits) -> Answer<String> {
        self.ask(player.limits(limits), player, &[], None)
    }

    /// The same, telling `listener` of the best move so far as the search goes on.
    /// If `among` names any legal moves, one of our own players chooses among those alone.
    pub fn think_aloud(
        &self,
        player: &mut AnyPlayer,
        limits: &Limits,
        among: &[String],
        listener: &(dyn Fn(Report<String>) + Sync),
    ) -> Answer<String> {
        self.ask(player.limits(limits), player, among, Some(listener))
    }

    pub(crate) fn think_among(
        &self,
        player: &mut AnyPlayer,
        limits: &Limits,
        among: &[String],
    ) -> Answer<String> {
        self.ask(player.limits(limits), player, among, None)
    }

    /// Starts a player on another thread. The game is free to change meanwhile.
    pub fn think_in_background(
        &self,
        player: AnyPlayer,
        limits: &Limits,
    ) -> Thinking<AnyPlayer, String> {
        let game = self.boxed_clone();
        Thinking::start(player, limits, move |player, limits, listener| {
            game.ask(player.limits(limits), player, &[], Some(listener))
        })
    }

    /// Chooses as `think` does, for a referee. No move is written as text, unless the player is an
    /// outside one or has the option `db` or `variety`. The referee runs the player's clock, so that
    /// of `limits` holds.
    pub fn decide(&self, player: &mut AnyPlayer, limits: &Limits) -> Result<Decision, ThinkError> {
        let is_plain = player.strategy.is_none() && player.variety.is_none();
        let mut own_limits = player.limits(limits);
        own_limits.clock = limits.clock;
        match &mut player.engine {
            _ if self.is_over() => Err(ThinkError::GameOver),
            Engine::Native(engine) if is_plain => self.search_place(&mut **engine, &own_limits),
            _ => Decision::of(&self.ask(own_limits, player, &[], None)?, &self.legal_moves()),
        }
    }

    fn ask(
        &self,
        limits: Limits,
        player: &mut AnyPlayer,
        among: &[String],
        listener: Listener<String>,
    ) -> Answer<String> {
        match self.turn() {
            Turn::Over => return Err(ThinkError::GameOver),
            Turn::Chance => return Err(ThinkError::ChanceMoves),
            Turn::Seat(_) => {}
        }
        let among: Vec<_> =
            among.iter().filter_map(|mv| self.indexable().canonical(mv).ok()).collect();
        let (variety, engine) = (player.variety, &mut player.engine);
        let mut search =
            MoveSearch { game: self, engine, limits, variety, listener, start: None, nodes: 0 };
        match &player.strategy {
            Some(strategy) => strategy.choose(&mut search, &among),
            None => search.run(Guide { among: &among, ..Guide::default() }),
        }
    }
}

type Probe<'a> = &'a (dyn Fn(&dyn Indexable) -> Option<Score> + Sync);

/// What a search is told besides the position. An outside player hears none of it.
#[derive(Clone, Copy, Default)]
pub struct Guide<'a> {
    /// The moves to choose from; all, if there are none.
    pub(crate) among: &'a [String],
    pub(crate) first: &'a [String],
    pub(crate) probe: Option<Probe<'a>>,
}

/// One move's searches, which share its limits.
pub(crate) struct MoveSearch<'a> {
    pub(crate) game: &'a dyn AnyGame,
    engine: &'a mut Engine,
    limits: Limits,
    variety: Option<i32>,
    listener: Listener<'a, String>,
    /// When it began, if the time since then counts against the limits.
    start: Option<Instant>,
    /// The nodes that it has spent.
    pub(crate) nodes: u64,
}

impl MoveSearch<'_> {
    /// The game after a legal move.
    pub(crate) fn after(&self, mv: &str) -> Box<dyn AnyGame> {
        let mut next = self.game.boxed_clone();
        _ = next.play(mv);
        next
    }

    /// Whether scores are wanted, rather than a move.
    pub(crate) fn is_analysis(&self) -> bool {
        self.limits.time == Some(Duration::MAX) || self.limits.lines > Some(1)
    }

    /// The engine's choice, in what is left of the limits.
    pub(crate) fn run(&mut self, guide: Guide) -> Answer<String> {
        let mut limits = self.limits.clone();
        if let Some(spent) = self.start.map(|start| start.elapsed()) {
            limits.time = limits.move_time().map(|time| time.saturating_sub(spent));
            limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes).max(1));
            if let Some(clock) = &mut limits.clock {
                clock.remaining = clock.remaining.saturating_sub(spent);
            }
        }
        if self.variety.is_some() {
            limits.lines = limits.lines.max(Some(VARIED_LINES));
        }
        let mut report = self.ask(self.game, &limits, guide, self.listener)?;
        report.nodes = self.nodes;
        if let Some(margin) = self.variety {
            // Only a game for two sides ends when its positions repeat.
            let plies = if self.game.info().is_two_sided { 0 } else { self.game.places().len() };
            let stream = self.game.key().wrapping_add(plies as u64);
            vary(&mut report, margin, &mut Rng::stream(limits.seed.unwrap_or(0), stream));
        }
        Ok(report)
    }

    /// A short search, in one part in `share` of the limits.
    pub(crate) fn glance(&mut self, guide: Guide, share: u32) -> Answer<String> {
        let limits = self.part(share);
        self.ask(self.game, &limits, guide, None)
    }

    /// The same of one move.
    pub(crate) fn glance_at(&mut self, mv: &String, share: u32) -> Answer<String> {
        if matches!(self.engine, Engine::Native(_)) {
            return self.glance(Guide { among: slice::from_ref(mv), ..Guide::default() }, share);
        }
        // An outside player chooses among all moves, so it is asked about the reply.
        let (next, side, limits) = (self.after(mv), self.game.side(), self.part(share));
        let score = match next.outcome().map(|outcome| outcome.reward(side)) {
            Some(1.0) => Score::win_in(1),
            Some(0.0) => Score::loss_in(1),
            Some(_) => Score::ZERO,
            None => match self.ask(&*next, &limits, Guide::default(), None)?.score {
                score if next.side() == side => score.delayed(1),
                score => -score.delayed(1),
            },
        };
        Ok(Report::new(Source::Engine, Candidate::new(mv.clone(), score, Bound::Exact), []))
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
        game: &dyn AnyGame,
        limits: &Limits,
        guide: Guide,
        listener: Listener<String>,
    ) -> Answer<String> {
        let report = match self.engine {
            Engine::Native(player) => game.search(&mut **player, limits, guide, listener)?,
            Engine::Outside(player) => {
                let view = game.seen_by(game.mover().ok_or(ThinkError::ChanceMoves)?);
                vet(game, player.think(&*view, limits)?)?
            }
        };
        self.nodes += report.nodes;
        Ok(report)
    }
}

/// Checks an outside player's move, and writes it as we do.
fn vet(game: &dyn AnyGame, mut report: Report<String>) -> Result<Report<String>, Fault> {
    let illegal = |error| {
        Fault::new(
            Termination::Illegal,
            format!("it played {}: {error}", BadInput::quote(&report.mv)),
        )
    };
    let ours = game.indexable().canonical(&report.mv).map_err(illegal)?;
    let theirs = std::mem::replace(&mut report.mv, ours.clone());
    let candidates = report.candidates.iter_mut();
    let candidates = candidates.flat_map(|Candidate { mv, line, .. }| [Some(mv), line.first_mut()]);
    let mentions = candidates.chain([report.line.first_mut()]).flatten();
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
