//! Self-play into a shard.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use plyworks::{AnyGame, BadInput, Limits, Nature, Outcome, Rng, Spec};
use serde::{Deserialize, Serialize};

use super::Stage;
use super::course::Course;
use super::shard::{self, NO_SCORE, Played, Writer};
use crate::referee::{Choice, Dealer, Finished, Ply, Referee, SeatedPlayer, share_among_threads};
use crate::{Error, Starts, lock};

const RANDOM_PLIES: u32 = 8;
const BALANCE: i32 = 250;
/// Without an evaluator, a move gets no more time than leaves room for so many games.
const LEAST_GAMES: f32 = 100.0;
const MAX_PLIES: usize = 400;
/// Without an evaluator, a game may last so many times as long as a random one.
const MAX_LENGTH: f32 = 4.0;
/// A game has no more to teach after so many plies at odds beyond these, or at odds this even.
const DECIDED: (usize, f32) = (8, 6.0);
const DEAD: (usize, f32) = (20, 0.04);
const FIRST_DEAD_PLY: usize = 80;

/// All that decides some self-play.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Order {
    pub(super) game: String,
    pub(super) player: String,
    /// The positions that the player's network has learnt from.
    experience: u64,
    has_evaluator: bool,
    nodes: u64,
    move_time: Option<Duration>,
    plies_per_exploration: usize,
    weighs_luck: bool,
    seed: u64,
    pub(super) games: Range<u64>,
    pub(super) time: Duration,
}

/// Plays until `deadline` or for the games of a round, and gives the shard. The player's network has
/// learnt from `experience` positions.
pub(super) fn play(
    course: &Course,
    (player, experience): (Spec, u64),
    deadline: Instant,
) -> Result<(PathBuf, u64), Error> {
    let Course { plan, recipe, progress, game, .. } = course;
    let (spec, player) = (game.spec().to_string(), player.to_string());
    game.player(&player)?;
    let (writer, number) = Writer::create(&plan.folder, &spec, plan.seed)?;
    let cores = plan.workers.as_ref().map_or(plan.threads, |workers| workers.count());
    let plies = (!recipe.has_evaluator).then(|| LEAST_GAMES * game.profile().plies.max(1.0));
    let time = deadline.saturating_duration_since(Instant::now());
    let order = Order {
        game: spec,
        player,
        experience,
        has_evaluator: recipe.has_evaluator,
        // One ply is as many nodes as there are moves.
        nodes: if recipe.quick.is_some() && experience > 0 { u64::MAX } else { recipe.nodes },
        move_time: plies.map(|plies| time.mul_f32(cores as f32 / plies)),
        plies_per_exploration: recipe.plies_per_exploration,
        weighs_luck: plan.weighs_luck,
        seed: Rng::stream(plan.seed, number).bits(),
        games: 0..plan.games.unwrap_or(u64::MAX),
        time,
    };
    let (path, tally) = (writer.path.clone(), Mutex::new((writer, 0, 0)));
    let keep = |played: Played| {
        let (writer, games, positions) = &mut *lock(&tally);
        writer.add(&played)?;
        (*games, *positions) = (*games + 1, *positions + played.scores.len() as u64);
        progress(Stage::Playing { games: *games, positions: *positions });
        Ok(())
    };
    match &plan.workers {
        Some(workers) => super::workers::share(&order, &**workers, &keep)?,
        None => order.play(&**game, plan.threads, &plan.stop, &keep)?,
    }
    Ok((path, lock(&tally).1))
}

pub(super) type Keep<'a> = &'a (dyn Fn(Played) -> Result<(), Error> + Sync);

impl Order {
    /// Gives `keep` each game that ends in time.
    pub(super) fn play(
        &self,
        game: &dyn AnyGame,
        threads: usize,
        stop: &Limits,
        keep: Keep,
    ) -> Result<(), Error> {
        let Self { has_evaluator, experience, weighs_luck, seed, .. } = *self;
        // A network that has no evaluator to lean on must learn the first plies too, and may be sure and wrong.
        let plies = match has_evaluator {
            _ if game.nature().has_chance => 0..=0,
            true => RANDOM_PLIES..=RANDOM_PLIES,
            false => 1..=RANDOM_PLIES.min(1 + game.profile().plies as u32 / 4),
        };
        let starts: Vec<_> =
            plies.map(|plies| Starts::Random { plies, balance: BALANCE }).collect();
        let longest = if has_evaluator { 0 } else { (MAX_LENGTH * game.profile().plies) as usize };
        let adjudicate = |_: &dyn AnyGame, plies: &[Ply]| {
            let is_exhausted =
                plies.len() >= MAX_PLIES.max(longest) || (has_evaluator && is_settled(plies));
            is_exhausted.then_some(Outcome::Draw)
        };
        let (deadline, stop) = (Instant::now() + self.time, stop.clone());
        let is_over = move || Instant::now() >= deadline || stop.stop_raised();
        let mut limits = Limits::new().nodes(self.nodes).abandon_when(is_over);
        limits.time = self.move_time;
        share_among_threads(self.games.clone(), threads, |numbers| {
            let dealers =
                starts.iter().map(|starts| Ok(Dealer::new(starts, game, seed)?.lifelike()));
            let (mut dealers, mut running) = (dealers.collect::<Result<Vec<_>, BadInput>>()?, None);
            for index in numbers {
                let dealer = &mut dealers[index as usize % starts.len()];
                let seats = &mut [SeatedPlayer::new(&self.player, &mut running, &limits, 0)];
                let (dice, exploration) = (
                    &dealer.dice(index),
                    Some((self.plies_per_exploration, Rng::stream(seed, index))),
                );
                let finished =
                    Referee { seats, dice, adjudicate: &adjudicate, exploration, weighs_luck }
                        .play(dealer.deal(index)?);
                if limits.stop_raised() {
                    break;
                }
                keep(Played { experience, ..for_shard(finished, game.nature())? })?;
            }
            Ok(())
        })
    }
}

/// The search's score for the seat that moved, as a shard holds it.
fn score(ply: &Ply) -> Option<i16> {
    let decision = ply.choice?.decision;
    decision.score.map(|_| shard::score(decision.chances))
}

/// Whether a game has no more to teach. The shard leaves its result open.
fn is_settled(plies: &[Ply]) -> bool {
    let lasts = |count, holds: &dyn Fn(f32) -> bool| {
        let recent = plies.iter().rev().take(count).map_while(score);
        recent.take_while(|&score| holds(shard::log_odds(score).abs())).count() == count
    };
    lasts(DECIDED.0, &|odds| odds > DECIDED.1)
        || (plies.len() >= FIRST_DEAD_PLY && lasts(DEAD.0, &|odds| odds < DEAD.1))
}

fn for_shard(
    Finished { game, plies, detail, .. }: Finished,
    nature: &Nature,
) -> Result<Played, BadInput> {
    if let Some(detail) = detail {
        return Err(BadInput::new(format!("the player failed: {detail}")));
    }
    let is_random = |ply: &Ply| ply.is_exploration || ply.expected.is_some();
    let explorations = (0..).zip(&plies).filter(|(_, ply)| is_random(ply));
    let played = plies.iter().skip_while(|ply| ply.choice.is_none());
    let seat = |ply: &Ply| ply.choice.map_or(0, |Choice { seat, .. }| seat.index());
    let is_for_first = nature.is_zero_sum && !nature.is_hidden;
    let sign = |ply| if is_for_first && nature.teams[seat(ply)] != 0 { -1 } else { 1 };
    Ok(Played {
        start: game.start(),
        moves: game.places(),
        scores: played
            .clone()
            .map(|ply| score(ply).map(|it| it * sign(ply)).or(ply.expected.map(shard::score)))
            .map(|score| score.unwrap_or(NO_SCORE))
            .collect(),
        owners: played.filter(|_| !is_for_first).map(|ply| seat(ply) as u8).collect(),
        explorations: explorations.map(|(at, _)| at).collect(),
        rewards: game.rewards().map_or(Vec::new(), |rewards| rewards.to_vec()),
        points: game.points().filter(|_| game.is_over()).unwrap_or_default(),
        experience: 0,
        ending: shard::checksum(&game.encode()),
    })
}
