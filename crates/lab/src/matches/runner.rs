//! The threads that play a match. Each takes the next deal and has players of its own.

use std::sync::Mutex;

use plyworks::{AnyGame, AnyPlayer, BadInput, Dice, Fixture, Record, Spec};

use super::results::Results;
use super::{Schedule, Shard, Standings};
use crate::referee::{Dealer, Referee, SeatedPlayer, share_among_threads};
use crate::{Error, lock};

type Progress<'a> = &'a mut (dyn FnMut(&Standings) + Send);

/// What the threads write to.
struct Shared<'a> {
    results: &'a mut Results,
    progress: Progress<'a>,
}

pub(super) fn run(
    schedule: &Schedule,
    mut results: Results,
    progress: Progress,
) -> Result<Standings, Error> {
    progress(&results.standings);
    let shared = Mutex::new(Shared { results: &mut results, progress });
    let threads = schedule.plan.concurrency;
    share_among_threads(0..u64::MAX, threads, |jobs| work(schedule, &shared, jobs))?;
    Ok(results.standings.finished())
}

fn work(
    schedule: &Schedule,
    shared: &Mutex<Shared>,
    jobs: &mut dyn Iterator<Item = u64>,
) -> Result<(), Error> {
    let (plan, pairings) = (schedule.plan, schedule.seating.tables.len() as u64);
    let rotations = schedule.seating.rotations();
    let mut dealer = Dealer::new(&plan.starts, &*schedule.game, plan.limits.seed.unwrap_or(0))?;
    // For each player, those of its kind that are running. Each seat has its own, and so its own secrets.
    let mut players: Vec<_> = schedule.specs.iter().map(|_| Vec::new()).collect();
    for job in jobs {
        let (Shard { part, of }, pairing) = (plan.shard, job % pairings);
        let round = (job / pairings).saturating_mul(of).saturating_add(part - 1);
        if round >= schedule.rounds() {
            return Ok(());
        }
        let first = rotations * (round * pairings + pairing);
        let mut games: Vec<_> = (first..first + rotations).collect();
        {
            let standings = &lock(shared).results.standings;
            games.retain(|&number| !standings.has_game(number));
            // Once the test has ended, only the deals that an earlier run left half done are played.
            let has_ended = standings.decision().is_some() || standings.has_stalled();
            let is_needless = has_ended && games.len() as u64 == rotations;
            if is_needless && !standings.has_open_deal_after(first) {
                return Ok(());
            } else if is_needless || games.is_empty() {
                continue;
            }
        }
        let start = dealer.deal(round)?;
        start_players(schedule, &*start, &mut players)?;
        for number in games {
            let fixture =
                Fixture::new(schedule.field.clone(), number, schedule.seating.seats(number));
            let record = play(schedule, &*start, &dealer.dice(round), fixture, &mut players);
            // A game that was hurried is not one of the match's.
            if plan.limits.stop_raised() {
                return Ok(());
            }
            // A forfeit counts only if its player can start again; if not, the settings are at fault.
            start_players(schedule, &*start, &mut players)?;
            let Shared { results, progress } = &mut *lock(shared);
            results.add(record)?;
            progress(&results.standings);
        }
    }
    Ok(())
}

/// Starts those that are not running. Each is shown the start and the match's threads, so that an
/// engine that cannot play so says it now, as an error.
fn start_players(
    schedule: &Schedule,
    start: &dyn AnyGame,
    players: &mut [Vec<AnyPlayer>],
) -> Result<(), BadInput> {
    for (player, spec) in players.iter_mut().zip(&schedule.specs) {
        if player.is_empty() {
            let mut spec: Spec = spec.parse()?;
            if let (Some(threads), None) = (schedule.plan.limits.threads, spec.get("threads")) {
                spec = spec.with("threads", &threads.to_string());
            }
            player.push(start.player(&spec.to_string())?);
        }
    }
    Ok(())
}

fn play<'a>(
    schedule: &'a Schedule,
    mut start: &'a dyn AnyGame,
    dice: &Dice,
    fixture: Fixture,
    players: &mut [Vec<AnyPlayer>],
) -> Record {
    let (plan, entrants) = (schedule.plan, fixture.seats.iter().copied());
    let mut running: Vec<_> = entrants.clone().map(|entrant| players[entrant].pop()).collect();
    let specs: Vec<_> = entrants.clone().map(|entrant| schedule.specs[entrant].clone()).collect();
    let mut seats = SeatedPlayer::table(start, &specs, &mut running, &plan.limits, fixture.number);
    let is_from_opening = entrants.clone().any(|entrant| !schedule.takes_openings[entrant]);
    for (seat, entrant) in seats.iter_mut().zip(entrants.clone()) {
        seat.entrant = entrant;
        if is_from_opening && schedule.takes_openings[entrant] {
            seat.random_moves = start.places().len().div_ceil(2) as u32;
        }
    }
    if is_from_opening {
        start = &*schedule.game;
    }
    let adjudicate = &|game: &dyn AnyGame, plies: &_| {
        let known = plan.tablebases.as_ref().and_then(|tables| tables.verdict(game));
        known.or_else(|| plan.adjudication.verdict(plies))
    };
    let finished =
        Referee { seats: &mut seats, dice, adjudicate, exploration: None, weighs_luck: false }
            .play(start.boxed_clone());
    // The first to be taken goes back last, so that it is the first again.
    entrants.zip(running).rev().for_each(|(entrant, player)| players[entrant].extend(player));
    let mut record = finished.into_record(specs);
    record.fixture = Some(fixture);
    record
}
