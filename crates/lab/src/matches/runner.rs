//! The threads that play a match. Each takes the next pair of games and has players of its own.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use plyworks::machine::in_parallel;
use plyworks::{AnyPlayer, BadInput, Fixture, Record, Rng, Spec};

use super::desk::Desk;
use super::referee::{self, Seat};
use super::starts::{Dealer, Opening};
use super::{Schedule, Shard, Standings};
use crate::Error;

/// What the threads write to.
struct Shared<F> {
    desk: Desk,
    progress: F,
    error: Option<Error>,
}

pub(super) fn run(
    schedule: &Schedule,
    desk: Desk,
    mut progress: impl FnMut(&Standings) + Send,
) -> Result<Standings, Error> {
    progress(&desk.standings);
    let (shared, next) = (Mutex::new(Shared { desk, progress, error: None }), AtomicU64::new(0));
    in_parallel(&mut vec![(); schedule.plan.concurrency.max(1)], |_, ()| {
        if let Err(error) = work(schedule, &shared, &next) {
            lock(&shared).error.get_or_insert(error);
        }
    });
    let shared = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    shared.error.map_or(Ok(shared.desk.standings.finished()), Err)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn work(
    schedule: &Schedule,
    shared: &Mutex<Shared<impl FnMut(&Standings)>>,
    next: &AtomicU64,
) -> Result<(), Error> {
    let (plan, pairings) = (schedule.plan, schedule.pairs.len() as u64);
    let mut dealer = Dealer::new(&plan.starts, &*schedule.game, plan.limits.seed.unwrap_or(0))?;
    let mut players: Vec<_> = schedule.specs.iter().map(|_| None).collect();
    loop {
        let (job, Shard { part, of }) = (next.fetch_add(1, Relaxed), plan.shard);
        let (round, pairing) =
            ((job / pairings).saturating_mul(of).saturating_add(part - 1), job % pairings);
        if round >= plan.rounds() {
            return Ok(());
        }
        let (first, [a, b]) = (2 * (round * pairings + pairing), schedule.pairs[pairing as usize]);
        let mut games = vec![(first, [a, b]), (first + 1, [b, a])];
        {
            let Shared { desk, error, .. } = &*lock(shared);
            games.retain(|&(number, _)| !desk.standings.has_game(number));
            // Once the test has ended, only the pairs that an earlier run left half done are played.
            let has_ended = desk.standings.decision().is_some() || desk.standings.has_stalled();
            let is_needless = has_ended && games.len() == 2;
            if error.is_some() || (is_needless && !desk.standings.has_half_pair_after(first)) {
                return Ok(());
            } else if is_needless || games.is_empty() {
                continue;
            }
        }
        let opening = dealer.deal(round);
        start_players(schedule, &opening, &mut players)?;
        for (number, seats) in games {
            let record = play(
                schedule,
                &opening,
                Fixture::new(schedule.field.clone(), number, seats),
                &mut players,
            )?;
            // A game that was hurried is not one of the match's.
            if plan.limits.stop_raised() {
                return Ok(());
            }
            // A forfeit counts only if its player can start again; if not, the settings are at fault.
            start_players(schedule, &opening, &mut players)?;
            let Shared { desk, progress, .. } = &mut *lock(shared);
            desk.add(record)?;
            progress(&desk.standings);
        }
    }
}

/// Starts those that are not running. Each is shown the start and the match's threads, so that an
/// engine that cannot play so says it now, as an error.
fn start_players(
    schedule: &Schedule,
    opening: &Opening,
    players: &mut [Option<AnyPlayer>],
) -> Result<(), BadInput> {
    for (player, spec) in players.iter_mut().zip(&schedule.specs) {
        if player.is_none() {
            let mut spec: Spec = spec.parse()?;
            if let (Some(threads), None) = (schedule.plan.limits.threads, spec.get("threads")) {
                spec = spec.with("threads", &threads.to_string());
            }
            *player = Some(opening.apply(&*schedule.game)?.player(&spec.to_string())?);
        }
    }
    Ok(())
}

fn play(
    schedule: &Schedule,
    opening: &Opening,
    fixture: Fixture,
    players: &mut [Option<AnyPlayer>],
) -> Result<Record, Error> {
    let (plan, specs) = (schedule.plan, fixture.seats.map(|seat| &schedule.specs[seat]));
    let mut seeds = Rng::stream(plan.limits.seed.unwrap_or(0), fixture.number);
    let [first, second] = players.get_disjoint_mut(fixture.seats).expect("no player meets itself");
    let mut seats = [(specs[0], first), (specs[1], second)]
        .map(|(spec, player)| Seat::new(spec, player, &plan.limits, &mut seeds));
    let (takes, no_opening) =
        (fixture.seats.map(|at| schedule.takes_openings[at]), Opening::default());
    let mut opening = opening;
    if takes.contains(&false) {
        for (seat, takes) in seats.iter_mut().zip(takes) {
            seat.random_moves = if takes { opening.moves.len().div_ceil(2) as u32 } else { 0 };
        }
        opening = &no_opening;
    }
    let mut record = referee::play(&*schedule.game, opening, seats, &plan.adjudication)?;
    record.fixture = Some(fixture);
    Ok(record)
}
