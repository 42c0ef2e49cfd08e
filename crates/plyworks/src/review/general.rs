//! Reviewing a game with chance, hidden information or any number of seats.
//!
//! A move is judged by what its seat knew: it and the reviewer's move are each searched alone, from
//! the position before them. So neither the dice that followed nor the cards that were hidden count
//! for or against it. Luck is judged apart, against all that chance might have done.

use std::slice;

use super::reviewer::{Result, Reviewer};
use super::{Line, Luck, Review, ReviewError, ReviewedMove, Verdict, notes};
use crate::reasons::{Outlook, of_error};
use crate::{AnyGame, BadInput, Dice, Limits, Report, Rewards, Seat, Transcript, Turn};

/// Chance's outcomes are all tried if there are at most so many, and otherwise so many are drawn.
const MAX_OUTCOMES: usize = 64;
const DRAWS: u64 = 32;
/// A run of chance's moves that is longer than this is cut short.
const MAX_RUN: usize = 1000;

/// A game, and how likely it is.
type Outcome = (f32, Box<dyn AnyGame>);

pub(super) fn review(
    transcript: &Transcript,
    mut reviewer: Reviewer,
    progress: &mut dyn FnMut(),
) -> Result<Review> {
    reviewer.refuse_outsider()?;
    let mut review = Review { moves: Vec::new(), luck: Vec::new() };
    // The game before the present run of chance's moves, and the ply of the first.
    let mut run: Option<(Box<dyn AnyGame>, usize)> = None;
    for (step, ply) in transcript.steps.iter().zip(1..) {
        let before = reviewer.game.clone();
        let place = |error: BadInput| error.within(format!("ply {ply}"));
        reviewer.game.play(&step.mv).map_err(place)?;
        match before.turn() {
            Turn::Seat(seat) => {
                let alternatives = notes::alternatives(&*before, &step.variations);
                review.moves.push(ReviewedMove {
                    alternatives,
                    ..reviewer.judge_alone(&*before, seat, ply)?
                });
            }
            _ => _ = run.get_or_insert((before, ply)),
        }
        let has_run_ended = reviewer.game.turn() != Turn::Chance || ply == transcript.steps.len();
        if let Some((before, first)) = run.take_if(|_| has_run_ended) {
            review.luck.push(reviewer.judge_luck(&*before, first)?);
        }
        progress();
    }
    // What follows a move says what it has led to.
    let last = reviewer.value(&*reviewer.game.clone(), 1)?[0];
    let starts = review.moves.iter().map(|mv| (mv.ply, mv.chances[0]));
    let starts: Vec<_> =
        starts.chain(review.luck.iter().map(|it| (it.ply, it.chances[0]))).collect();
    for mv in &mut review.moves {
        mv.chances[1] = starts.iter().find(|start| start.0 == mv.ply + 1).map_or(last, |it| it.1);
    }
    carry_proofs_back(&mut review, &*reviewer.game);
    Ok(review)
}

/// A move after which its team is sure of everything has lost nothing. A team that plays alone,
/// without dice, was also sure all along of what it went on to get.
fn carry_proofs_back(review: &mut Review, end: &dyn AnyGame) {
    let nature = end.nature();
    let is_puzzle = nature.team_count() == 1 && !nature.has_chance;
    let mut sure = end.rewards().filter(|_| is_puzzle).map_or(0.0, |rewards| rewards[0]);
    for mv in review.moves.iter_mut().rev().filter(|_| is_searchable(end)) {
        let [before, after] = mv.chances.map(|first| shared(end, Seat::First, first)[mv.side]);
        sure = if after >= 1.0 { 1.0 } else { sure * f32::from(is_puzzle) };
        if sure > 0.0 && mv.verdict != Verdict::Best {
            mv.loss = mv.loss.min((before - sure).max(0.0));
            mv.verdict = Verdict::of_loss(mv.loss, end);
            mv.reasons.retain(|_| mv.verdict.is_error());
        }
    }
}

impl Reviewer<'_> {
    fn refuse_outsider(&self) -> Result<()> {
        let refusal = || self.game.needs_two_sides("a review by an outside player").into();
        self.player.outside().map_or(Ok(()), |_| Err(refusal()))
    }

    /// Judges the last move, which was played in `game`.
    pub(super) fn judge_alone(
        &mut self,
        game: &dyn AnyGame,
        seat: Seat,
        ply: usize,
    ) -> Result<ReviewedMove> {
        self.refuse_outsider()?;
        let (mv, mut limits) = (self.game.played().pop().unwrap_or_default(), self.limits.clone());
        let found = self.search(game, &limits, &[])?;
        let chances = match is_searchable(game) {
            true => shared(game, seat, found.chances)[0],
            false => self.value(&*end_of(game, &found.line), 1)?[0],
        };
        let (mut loss, mut reply, mut reasons) = (None, Line::default(), Vec::new());
        if found.mv != mv {
            if found.candidates.iter().all(|candidate| candidate.visits.is_none()) {
                limits.depth = Some(found.depth.max(1));
            }
            let best = self.search(game, &limits, slice::from_ref(&found.mv))?;
            let played = self.search(game, &limits, slice::from_ref(&mv))?;
            let lost = (best.chances - played.chances - best.noise.hypot(played.noise)).max(0.0);
            if Verdict::of_loss(lost, game).is_error() {
                let is_certain = game.nature().is_certain();
                let [played, best] = [&played, &best]
                    .map(|it| Outlook { line: &it.line, proof: it.proven.filter(|_| is_certain) });
                reasons = of_error(game, played, best, lost);
            }
            loss = Some(lost);
            reply = Line::new(&*self.game, &played.line[1..]);
        }
        Ok(ReviewedMove {
            ply,
            side: seat,
            shown: Line::new(game, slice::from_ref(&mv)).shown.concat(),
            mv,
            best: Line::new(game, &found.line),
            reply,
            loss: loss.unwrap_or(0.0),
            verdict: loss.map_or(Verdict::Best, |loss| Verdict::of_loss(loss, game)),
            reasons,
            chances: [chances; 2],
            score: None,
            alternatives: Vec::new(),
        })
    }

    /// Judges chance's moves since `game`.
    fn judge_luck(&mut self, game: &dyn AnyGame, ply: usize) -> Result<Luck> {
        let outcomes = every_outcome(game).unwrap_or_else(|| some_outcomes(game, ply));
        let mut mean = Rewards::new(game.seats(), |_| 0.0);
        for (odds, outcome) in &outcomes {
            mean = mean + self.value(&**outcome, outcomes.len())? * *odds;
        }
        let actual = self.value(&*self.game.clone(), outcomes.len())?;
        Ok(Luck {
            ply,
            moves: self.game.played().split_off(game.played().len()),
            gains: actual.iter().zip(&*mean).map(|(actual, mean)| actual - mean).collect(),
            chances: [mean[0], actual[0]],
        })
    }

    /// What each seat can expect, to one who sees all. A search gets one part in `share` of the limits.
    fn value(&mut self, game: &dyn AnyGame, share: usize) -> Result<Rewards> {
        let Some(seat) = game.turn().seat().filter(|_| is_searchable(game)) else {
            return Ok(game
                .rewards()
                .or_else(|| game.estimate())
                .unwrap_or(Rewards::even(game.seats())));
        };
        let mut limits = self.limits.clone();
        limits.time = limits.time.map(|time| time / share as u32);
        limits.nodes = limits.nodes.map(|nodes| nodes.div_ceil(share as u64));
        Ok(shared(game, seat, self.search(game, &limits, &[])?.chances))
    }

    /// A search that looks at least one move ahead.
    fn search(
        &mut self,
        game: &dyn AnyGame,
        limits: &Limits,
        among: &[String],
    ) -> Result<Report<String>> {
        let mut report = game.think_aloud(self.player, limits, among, &|_| {})?;
        if report.depth == 0 && !limits.stop_raised() {
            let mut limits = limits.clone().depth(1);
            (limits.time, limits.clock, limits.nodes) = (None, None, None);
            report = game.think_aloud(self.player, &limits, among, &|_| {})?;
        }
        if limits.stop_raised() { Err(ReviewError::Stopped) } else { Ok(report) }
    }
}

/// Whether the search of the seat to move tells what every seat can expect.
fn is_searchable(game: &dyn AnyGame) -> bool {
    game.nature().is_zero_sum && !game.nature().is_hidden
}

/// Where a search's line leads, if the moves alone decide. That says more than a glance at its start.
fn end_of(game: &dyn AnyGame, line: &[String]) -> Box<dyn AnyGame> {
    let mut end = game.boxed_clone();
    if game.nature().is_certain() {
        _ = line.iter().try_for_each(|mv| end.replay(mv));
    }
    end
}

/// The rewards in a searchable game, from one seat's.
fn shared(game: &dyn AnyGame, seat: Seat, reward: f32) -> Rewards {
    let teams = &game.nature().teams[..];
    Rewards::new(game.seats(), |it| if teams[it] == teams[seat] { reward } else { 1.0 - reward })
}

/// All the ways in which chance can hand the turn back, unless they are too many.
fn every_outcome(game: &dyn AnyGame) -> Option<Vec<Outcome>> {
    let mut outcomes = vec![(1.0, game.boxed_clone())];
    for _ in 0..MAX_RUN {
        let Some(open) = outcomes.iter().position(|it| it.1.turn() == Turn::Chance) else { break };
        let (likelihood, game) = outcomes.swap_remove(open);
        (outcomes.len() + game.move_count() <= MAX_OUTCOMES).then_some(())?;
        for (place, odds) in game.odds().into_iter().enumerate() {
            let mut next = game.clone();
            next.play_place(place);
            outcomes.push((likelihood * odds as f32, next));
        }
    }
    Some(outcomes)
}

fn some_outcomes(game: &dyn AnyGame, ply: usize) -> Vec<Outcome> {
    let draw = |number| {
        let (dice, mut game) = (Dice::new(ply as u64).numbered(number), game.boxed_clone());
        (0..MAX_RUN).all(|_| dice.roll(&mut *game));
        (1.0 / DRAWS as f32, game)
    };
    (0..DRAWS).map(draw).collect()
}
