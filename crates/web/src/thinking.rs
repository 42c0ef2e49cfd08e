//! The requests that take time, kept within the host's limits.

use std::slice;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use plyworks::{AnyGame, AnyPlayer, BadInput, Clock, Limits, Options, Report, report_to_json};
use plyworks::{Luck, Review, ReviewedMove, Seat, Spec, Step, Transcript, Verdict};
use serde_json::{Value, json};
use web_time::Instant;

use crate::Host;
use crate::request::Think;
use crate::thought::{Reason, Thought};

/// Both sides and an analyst keep their tables from move to move.
const PLAYERS_KEPT: usize = 3;
const REVIEW_TIME: Duration = Duration::from_millis(150);
/// A search's first iterations come faster than anyone can read them.
pub(crate) const PROGRESS_PERIOD: Duration = Duration::from_millis(100);
const QUIET_START: Duration = Duration::from_millis(2);

/// The players that thought last, each under its game's spec and its own.
#[derive(Default)]
pub(crate) struct Players(Mutex<Vec<(String, AnyPlayer)>>);

impl Players {
    fn take(&self, key: &str) -> Option<AnyPlayer> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = kept.iter().position(|(other, _)| other == key)?;
        Some(kept.remove(place).1)
    }

    fn keep(&self, key: String, player: AnyPlayer) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.insert(0, (key, player));
        kept.truncate(PLAYERS_KEPT);
    }
}

/// One request's surroundings.
pub(crate) struct Job<'a> {
    pub(crate) host: &'a Host,
    pub(crate) players: &'a Players,
    pub(crate) stop: &'a Limits,
    pub(crate) tell: &'a (dyn Fn(Value) + Sync),
}

impl Job<'_> {
    pub(crate) fn new_player(&self, game: &dyn AnyGame, text: &str) -> Result<AnyPlayer, BadInput> {
        let (host, mut spec) = (self.host, text.parse::<Spec>()?);
        let too_much = |key, most| BadInput::new(format!("`{key}` may be at most {most} here"));
        let kind = game.info().players.iter().find(|kind| kind.name == spec.name());
        let has_memory =
            kind.is_some_and(|kind| kind.settings.iter().any(|each| each.key == "memory"));
        match (spec.get("memory").map(Options::parse_memory).transpose()?, host.default_memory) {
            (Some(bytes), _) if bytes > host.memory => {
                return Err(too_much("memory", format!("{} MiB", host.memory >> 20)));
            }
            (None, Some(bytes)) if has_memory => spec = spec.with("memory", &format!("{bytes}B")),
            _ => {}
        }
        let player = game.player(&spec.to_string())?;
        let own = player.limits(&Limits::new());
        if own.time > Some(host.time) {
            Err(too_much("time", format!("{} s", host.time.as_secs())))
        } else if own.threads > Some(host.threads) {
            Err(too_much("threads", host.threads.to_string()))
        } else {
            Ok(player)
        }
    }

    pub(crate) fn think(&self, game: &dyn AnyGame, think: &Think) -> Result<Value, BadInput> {
        let (kind, workers) = (think.player.parse::<Spec>()?, think.workers.is_some());
        let thought = |report: &Report<String>| Thought::new(game, report, kind.name(), workers);
        let report = self.search(game, think, &|report| json!(thought(report)))?;
        Ok(json!(thought(&report).explained(game, &report)))
    }

    /// Its reports are JSON inside text.
    pub(crate) fn best(&self, game: &dyn AnyGame, think: &Think) -> Result<Value, BadInput> {
        let report = self.search(game, think, &|report| report_to_json(report, &[]).into())?;
        Ok(report_to_json(&report, &game.reasons(&report)).into())
    }

    fn search(
        &self,
        game: &dyn AnyGame,
        think: &Think,
        describe: &(dyn Fn(&Report<String>) -> Value + Sync),
    ) -> Result<Report<String>, BadInput> {
        let spec = share(&think.player, think.workers)?;
        // No two seats share a player where one may know what the other does not.
        let seat = game.mover().filter(|_| game.nature().is_hidden);
        let key = format!("{} {spec} {seat:?}", game.spec());
        let mut player =
            self.players.take(&key).map_or_else(|| self.new_player(game, &spec), Ok)?;
        let mut limits = self.stop.clone().seed(think.seed);
        let time = |seconds: f64| Duration::from_secs_f64(seconds.clamp(0.0, 1e6));
        limits.clock = think.clock.map(|[left, added]| Clock::new(time(left), time(added)));
        limits.time = player.limits(&limits).move_time().or(Some(self.host.time));
        let tell = |report: Report<String>| {
            if report.elapsed >= QUIET_START {
                (self.tell)(describe(&report));
            }
        };
        let report = game.think_aloud(&mut player, &limits, &[], &tell).map_err(BadInput::new)?;
        self.players.keep(key, player);
        Ok(report)
    }

    /// Judges a move that is tried in place of an error. `best` is the one that the review gave.
    pub(crate) fn judge(
        &self,
        game: &dyn AnyGame,
        mv: &str,
        best: &str,
    ) -> Result<Value, BadInput> {
        let (mut player, limits) =
            (self.new_player(game, "strong")?, self.stop.clone().time(REVIEW_TIME));
        let mut judged =
            ReviewedMove::new(game, mv, &mut player, &limits).map_err(BadInput::new)?;
        if judged.mv == best {
            (judged.verdict, judged.loss) = (Verdict::Best, 0.0);
        }
        if !judged.verdict.is_error() {
            let report =
                game.think_aloud(&mut player, &limits, slice::from_ref(&judged.mv), &|_| {});
            judged.reasons = game.reasons(&report.map_err(BadInput::new)?);
        }
        Ok(describe(&judged, &Step::default()))
    }

    /// Tells of the share of the moves that is done. `opening` is a new game of its kind.
    pub(crate) fn review(
        &self,
        game: &Transcript,
        opening: &dyn AnyGame,
    ) -> Result<Value, BadInput> {
        let (plies, mut player) = (game.steps.len(), self.new_player(opening, "strong")?);
        // A move takes a second search unless it is the reviewer's own, and with dice a third.
        let searches = if opening.info().is_two_sided { 2 } else { 3 };
        let time = REVIEW_TIME.min(self.host.time / (searches * plies as u32 + 1));
        let limits = self.stop.clone().time(time);
        let (mut done, mut told) = (0.0, Instant::now());
        let progress = || {
            done += 1.0;
            if told.elapsed() >= PROGRESS_PERIOD {
                told = Instant::now();
                (self.tell)(json!(done / plies as f64));
            }
        };
        let review = Review::new(game, opening, &mut player, &limits, progress);
        let review = review.map_err(BadInput::new)?;
        let mut notes = Transcript::new(&game.game);
        notes.steps = game.steps.iter().map(|step| Step::new(&step.mv)).collect();
        review.annotate(&mut notes);
        let judged = |mv: &ReviewedMove| describe(mv, &notes.steps[mv.ply - 1]);
        let luck =
            |luck: &Luck| json!({"ply": luck.ply + luck.moves.len() - 1, "gains": luck.gains});
        Ok(json!({
            "moves": review.moves.iter().map(judged).collect::<Vec<_>>(),
            "luck": review.luck.iter().map(luck).collect::<Vec<_>>(),
            "accuracy": Seat::all(opening.seats()).map(|seat| review.accuracy(seat)).collect::<Vec<_>>(),
        }))
    }
}

/// A judged move, with the notes that a file gets for it.
fn describe(mv: &ReviewedMove, Step { glyphs, comments, .. }: &Step) -> Value {
    let reasons = Vec::from_iter(mv.reasons.iter().map(Reason::new));
    json!({"ply": mv.ply, "move": mv.mv, "shown": mv.shown, "verdict": mv.verdict.to_string(), "loss": mv.loss,
        "chances": mv.chances, "best": mv.best.shown, "reply": mv.reply.shown, "reasons": reasons,
        "glyphs": glyphs, "comments": comments, "line": mv.best.moves})
}

/// A player's spec for one of several workers, which share its nodes.
fn share(player: &str, workers: Option<u64>) -> Result<String, BadInput> {
    let (mut spec, Some(workers)) = (player.parse::<Spec>()?, workers) else {
        return Ok(player.into());
    };
    for key in ["nodes", "simulations"] {
        if let Some(nodes) = spec.get(key).map(plyworks::units::nodes).transpose()? {
            spec = spec.with(key, &nodes.div_ceil(workers.max(1)).to_string());
        }
    }
    Ok(spec.to_string())
}
