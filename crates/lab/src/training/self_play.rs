//! Self-play into a shard.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use plyworks::{AnyGame, BadInput, Limits, Outcome, Rng, Side};

use super::shard::{self, Played, Writer};
use super::{Stage, Training};
use crate::referee::{Choice, Dealer, Finished, Ply, Referee, SeatedPlayer, share_among_threads};
use crate::{Error, Starts, lock};

const STARTS: Starts = Starts::Random { plies: 8, balance: 250 };
/// One move in so many is random, since a search meets many positions that good play never reaches.
const PLIES_PER_EXPLORATION: usize = 50;
const MAX_PLIES: usize = 400;
/// A game has no more to teach after so many plies at odds beyond these, or at odds this even.
const DECIDED: (usize, f32) = (8, 6.0);
const DEAD: (usize, f32) = (20, 0.04);
const FIRST_DEAD_PLY: usize = 80;

/// Plays until `deadline` or for the games of a round, and gives the shard.
pub(super) fn play(
    plan: &Training,
    game: &dyn AnyGame,
    player: &str,
    deadline: Instant,
    progress: &(dyn Fn(Stage) + Sync),
) -> Result<(PathBuf, u64), Error> {
    game.player(player)?;
    let (writer, number) = Writer::create(&plan.folder, &game.spec().to_string(), plan.seed)?;
    let (seed, path) = (Rng::stream(plan.seed, number).bits(), writer.path.clone());
    let tally = Mutex::new((writer, 0, 0));
    let limits = Limits::new().nodes(plan.nodes).abandon_when(move || Instant::now() >= deadline);
    share_among_threads(0..plan.games.unwrap_or(u64::MAX), plan.threads, |numbers| {
        let (mut dealer, mut running) = (Dealer::new(&STARTS, game, seed)?.lifelike(), None);
        for index in numbers {
            let seats = &mut [SeatedPlayer::new(player, &mut running, &limits, 0)];
            let exploration = Some((PLIES_PER_EXPLORATION, Rng::stream(seed, index)));
            let dice = &dealer.dice(index);
            let finished = Referee { seats, dice, adjudicate: &cut_short, exploration }
                .play(dealer.deal(index)?);
            if limits.stop_raised() {
                break;
            }
            let played = for_shard(finished)?;
            let (writer, games, positions) = &mut *lock(&tally);
            writer.add(&played)?;
            (*games, *positions) = (*games + 1, *positions + played.scores.len() as u64);
            progress(Stage::Playing { games: *games, positions: *positions });
        }
        Ok(())
    })?;
    Ok((path, lock(&tally).1))
}

/// The search's score for the first side, as a shard holds it.
fn score(ply: &Ply) -> Option<i16> {
    let Choice { seat, decision } = ply.choice?;
    Some(shard::score(decision.chances) * if seat.side() == Side::First { 1 } else { -1 })
}

/// Ends a game that has no more to teach. The shard leaves its result open.
fn cut_short(plies: &[Ply]) -> Option<Outcome> {
    let lasts = |count, holds: &dyn Fn(f32) -> bool| {
        let recent = plies.iter().rev().take(count).map_while(score);
        recent.take_while(|&score| holds(shard::log_odds(score).abs())).count() == count
    };
    let is_exhausted = plies.len() >= MAX_PLIES
        || lasts(DECIDED.0, &|odds| odds > DECIDED.1)
        || (plies.len() >= FIRST_DEAD_PLY && lasts(DEAD.0, &|odds| odds < DEAD.1));
    is_exhausted.then_some(Outcome::Draw)
}

fn for_shard(Finished { game, plies, detail, .. }: Finished) -> Result<Played, BadInput> {
    if let Some(detail) = detail {
        return Err(BadInput::new(format!("the player failed: {detail}")));
    }
    let explorations = (0..).zip(&plies).filter(|(_, ply)| ply.is_exploration);
    Ok(Played {
        start: game.start(),
        moves: game.places(),
        scores: plies.iter().filter_map(score).collect(),
        explorations: explorations.map(|(at, _)| at).collect(),
        result: game.outcome().map(|outcome| (2.0 * outcome.reward(Side::First)) as u8),
        ending: shard::checksum(&game.encode()),
    })
}
