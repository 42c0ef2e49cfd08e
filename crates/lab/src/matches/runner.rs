//! The threads that play a match. Each takes the next pair of games and has players of its own.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use plyworks::machine::in_parallel;
use plyworks::{AnyPlayer, Fixture, Record, Registry, Rng};

use super::journal::Journal;
use super::referee::{self, Seat};
use super::starts::{Dealer, Opening};
use super::{Schedule, Shard, Standings};
use crate::Error;
use crate::database::Writer;

/// The database that a match adds its games to.
pub(super) struct Archive {
    path: PathBuf,
    writer: Writer,
}

impl Archive {
    pub(super) fn open(path: &Path, registry: &Registry) -> Result<Self, Error> {
        let writer = Writer::open(path, registry).map_err(|trouble| trouble.at(path))?;
        Ok(Self { path: path.into(), writer })
    }

    fn add(&mut self, record: &Record) -> Result<(), Error> {
        self.writer.add_record(record).map_err(|trouble| trouble.at(&self.path))
    }

    fn index(&mut self) -> Result<(), Error> {
        self.writer.index(&mut |_| {}).map_err(|trouble| trouble.at(&self.path))
    }
}

/// What the threads write to.
struct Desk<F> {
    standings: Standings,
    journal: Option<Journal>,
    archive: Option<Archive>,
    progress: F,
    error: Option<Error>,
}

pub(super) fn run(
    schedule: &Schedule,
    mut archive: Option<Archive>,
    mut progress: impl FnMut(&Standings) + Send,
) -> Result<Standings, Error> {
    let plan = schedule.plan;
    let game = schedule.game.spec().to_string();
    let mut standings = Standings::new(game.clone(), schedule.field.clone(), plan.sprt);
    // A kill may have kept the journal's last game from the database.
    let mut stored = Ok(());
    let resume = |record: Record| {
        standings.add(&record)?;
        if let Some(archive) = archive.as_mut().filter(|_| stored.is_ok()) {
            stored = archive.add(&record);
        }
        Ok(())
    };
    let journal = plan.out.as_deref().map(|path| Journal::open(path, &game, resume)).transpose()?;
    stored?;
    archive.iter_mut().try_for_each(Archive::index)?;
    progress(&standings);
    let (desk, next) = (
        Mutex::new(Desk { standings, journal, archive, progress, error: None }),
        AtomicU64::new(0),
    );
    in_parallel(&mut vec![(); plan.concurrency.max(1)], |_, ()| {
        if let Err(error) = work(schedule, &desk, &next) {
            lock(&desk).error.get_or_insert(error);
        }
    });
    let desk = desk.into_inner().unwrap_or_else(PoisonError::into_inner);
    desk.error.map_or(Ok(desk.standings), Err)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn work(
    schedule: &Schedule,
    desk: &Mutex<Desk<impl FnMut(&Standings)>>,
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
            let desk = lock(desk);
            games.retain(|&(number, _)| !desk.standings.has_game(number));
            // Once the test has decided, only the pairs that an earlier run left half done are played.
            let decided = desk.standings.decision().is_some() && games.len() == 2;
            if desk.error.is_some() || (decided && !desk.standings.has_half_pair_after(first)) {
                return Ok(());
            } else if decided || games.is_empty() {
                continue;
            }
        }
        let opening = dealer.deal(round);
        for (number, seats) in games {
            let record = play(
                schedule,
                &opening,
                Fixture::new(schedule.field.clone(), number, seats),
                &mut players,
            )?;
            let desk = &mut *lock(desk);
            desk.journal.iter_mut().try_for_each(|journal| journal.append(&record))?;
            if let Some(archive) = &mut desk.archive {
                archive.add(&record).and_then(|()| archive.index())?;
            }
            desk.standings.add(&record)?;
            (desk.progress)(&desk.standings);
        }
    }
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
