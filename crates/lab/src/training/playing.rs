//! Self-play into a shard.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use plyworks::{AnyGame, AnyPlayer, BadInput, Limits, Rng, Side};

use super::shard::{self, Played, Writer};
use super::{Stage, Training};
use crate::matches::Dealer;
use crate::{Error, Opening, Starts, crew};

const STARTS: Starts = Starts::Random { plies: 8, balance: 250 };
/// One move in so many is random, since a search meets many positions that good play never reaches.
const PLIES_PER_SLIP: usize = 50;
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
    let (tally, limits) = (Mutex::new((writer, 0, 0)), Limits::new().nodes(plan.nodes));
    crew::share(0..plan.games.unwrap_or(u64::MAX), plan.threads, |numbers| {
        let mut dealer = Dealer::new(&STARTS, game, seed)?.lifelike();
        let mut player = game.player(player)?;
        for index in numbers {
            let (opening, rng) = (dealer.deal(index), Rng::stream(seed, index));
            let Some(played) = play_game(game, opening, &mut player, &limits, deadline, rng)?
            else {
                break;
            };
            let (writer, games, positions) =
                &mut *tally.lock().unwrap_or_else(PoisonError::into_inner);
            writer.add(&played)?;
            (*games, *positions) = (*games + 1, *positions + played.scores.len() as u64);
            progress(Stage::Playing { games: *games, positions: *positions });
        }
        Ok(())
    })?;
    Ok((path, tally.into_inner().unwrap_or_else(PoisonError::into_inner).1))
}

/// `None` if the time ran out.
fn play_game(
    game: &dyn AnyGame,
    opening: Opening,
    player: &mut AnyPlayer,
    limits: &Limits,
    deadline: Instant,
    mut rng: Rng,
) -> Result<Option<Played>, BadInput> {
    let (mut game, mut opening_moves) = (game.boxed_clone(), opening.moves.into_iter());
    opening.position.iter().try_for_each(|position| game.set_position(position))?;
    player.new_game(&*game).map_err(BadInput::new)?;
    let mut played = Played { start: opening.position, ..Played::default() };
    while game.outcome().is_none() && !is_exhausted(&played) {
        let legal = game.legal_moves();
        let mv = match opening_moves.next() {
            Some(mv) => mv,
            None if Instant::now() >= deadline => return Ok(None),
            None => {
                let report =
                    game.think(player, &limits.clone().seed(rng.bits())).map_err(BadInput::new)?;
                let score = shard::score(report.chances);
                played.scores.push(if game.turn() == Side::First { score } else { -score });
                if rng.below(PLIES_PER_SLIP) > 0 {
                    report.mv
                } else {
                    played.slips.push(played.moves.len() as u32);
                    legal[rng.below(legal.len())].clone()
                }
            }
        };
        game.play(&mv)?;
        played.moves.push(legal.iter().position(|other| *other == mv).unwrap_or_default() as u32);
    }
    played.result = game.outcome().map(|outcome| (2.0 * outcome.reward(Side::First)) as u8);
    Ok(Some(Played { ending: shard::checksum(&game.encode()), ..played }))
}

fn is_exhausted(played: &Played) -> bool {
    let lasts = |plies, holds: &dyn Fn(f32) -> bool| {
        let recent = played.scores.iter().rev().map(|&score| shard::log_odds(score).abs());
        recent.take(plies).filter(|&odds| holds(odds)).count() == plies
    };
    played.moves.len() >= MAX_PLIES
        || lasts(DECIDED.0, &|odds| odds > DECIDED.1)
        || (played.moves.len() >= FIRST_DEAD_PLY && lasts(DEAD.0, &|odds| odds < DEAD.1))
}
