//! The threads that play a match. Each takes the next pair of games and has players of its own.

use std::sync::Mutex;

use plyworks::{AnyGame, AnyPlayer, BadInput, Fixture, Record, Rng, Spec};

use super::results::Results;
use super::{Schedule, Shard, Standings};
use crate::referee::{Dealer, Referee, Seat, share_among_threads};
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
    let (plan, pairings) = (schedule.plan, schedule.pairs.len() as u64);
    let mut dealer = Dealer::new(&plan.starts, &*schedule.game, plan.limits.seed.unwrap_or(0))?;
    let mut players: Vec<_> = schedule.specs.iter().map(|_| None).collect();
    for job in jobs {
        let (Shard { part, of }, pairing) = (plan.shard, job % pairings);
        let round = (job / pairings).saturating_mul(of).saturating_add(part - 1);
        if round >= plan.rounds() {
            return Ok(());
        }
        let (first, [a, b]) = (2 * (round * pairings + pairing), schedule.pairs[pairing as usize]);
        let mut games = vec![(first, [a, b]), (first + 1, [b, a])];
        {
            let standings = &lock(shared).results.standings;
            games.retain(|&(number, _)| !standings.has_game(number));
            // Once the test has ended, only the pairs that an earlier run left half done are played.
            let has_ended = standings.decision().is_some() || standings.has_stalled();
            let is_needless = has_ended && games.len() == 2;
            if is_needless && !standings.has_half_pair_after(first) {
                return Ok(());
            } else if is_needless || games.is_empty() {
                continue;
            }
        }
        let start = dealer.deal(round)?;
        start_players(schedule, &*start, &mut players)?;
        for (number, seats) in games {
            let fixture = Fixture::new(schedule.field.clone(), number, seats);
            let record = play(schedule, &*start, fixture, &mut players);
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
    players: &mut [Option<AnyPlayer>],
) -> Result<(), BadInput> {
    for (player, spec) in players.iter_mut().zip(&schedule.specs) {
        if player.is_none() {
            let mut spec: Spec = spec.parse()?;
            if let (Some(threads), None) = (schedule.plan.limits.threads, spec.get("threads")) {
                spec = spec.with("threads", &threads.to_string());
            }
            *player = Some(start.player(&spec.to_string())?);
        }
    }
    Ok(())
}

fn play(
    schedule: &Schedule,
    start: &dyn AnyGame,
    fixture: Fixture,
    players: &mut [Option<AnyPlayer>],
) -> Record {
    let (plan, specs) = (schedule.plan, fixture.seats.map(|seat| &schedule.specs[seat]));
    let mut seeds = Rng::stream(plan.limits.seed.unwrap_or(0), fixture.number);
    let [first, second] = players.get_disjoint_mut(fixture.seats).expect("no player meets itself");
    let mut seats = [(specs[0], first), (specs[1], second)]
        .map(|(spec, player)| Seat::new(spec, player, &plan.limits, seeds.bits()));
    let (takes, mut start) = (fixture.seats.map(|at| schedule.takes_openings[at]), start);
    if takes.contains(&false) {
        for (seat, takes) in seats.iter_mut().zip(takes) {
            seat.random_moves = if takes { start.places().len().div_ceil(2) as u32 } else { 0 };
        }
        start = &*schedule.game;
    }
    let adjudicate = &|plies: &_| plan.adjudication.verdict(plies);
    let finished =
        Referee { seats: &mut seats, adjudicate, exploration: None }.play(start.boxed_clone());
    let mut record = finished.into_record(specs.map(String::as_str));
    record.fixture = Some(fixture);
    record
}
