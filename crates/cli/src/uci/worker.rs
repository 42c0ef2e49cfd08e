//! The thread that owns the player, and does one job after another.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use plyworks::{AnyGame, AnyPlayer, Limits, Outcome, Report, Score};

use super::go::Go;
use super::info::{best_move, info};
use super::{say, say_error};

/// The place of that field in a FEN.
const HALF_MOVE_CLOCK: usize = 4;

pub(super) enum Job {
    /// Use the player of this spec from now on.
    Player(String),
    NewGame,
    Say(&'static str),
    Search(Box<(Box<dyn AnyGame>, Go)>, Arc<Signal>),
}

/// What the two threads tell each other of one search.
#[derive(Default)]
pub(super) struct Signal {
    infinite: bool,
    pondering: AtomicBool,
    stopped: AtomicBool,
    done: AtomicBool,
    changed: (Mutex<()>, Condvar),
}

impl Signal {
    pub(super) fn new(go: &Go) -> Self {
        Self { infinite: go.infinite, pondering: go.ponder.into(), ..Self::default() }
    }

    pub(super) fn stop(&self) {
        self.set(&self.stopped, true);
    }

    /// The opponent has played the move that was pondered.
    pub(super) fn hit(&self) {
        self.set(&self.pondering, false);
    }

    pub(super) fn is_done(&self) -> bool {
        self.done.load(Relaxed)
    }

    /// Whether it may not answer until it is told to.
    pub(super) fn is_open_ended(&self) -> bool {
        !self.stopped.load(Relaxed) && (self.infinite || self.pondering.load(Relaxed))
    }

    fn is_pondering(&self) -> bool {
        !self.stopped.load(Relaxed) && self.pondering.load(Relaxed)
    }

    fn set(&self, flag: &AtomicBool, value: bool) {
        let _guard = self.changed.0.lock();
        flag.store(value, Relaxed);
        self.changed.1.notify_all();
    }

    fn wait_while(&self, holds: fn(&Self) -> bool) {
        let guard = self.changed.0.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.1.wait_while(guard, |()| holds(self)));
    }
}

pub(super) fn run(opening: &dyn AnyGame, jobs: &Receiver<Job>) {
    // The seed only varies the book's moves from game to game.
    let (mut player, mut seed) = (None::<AnyPlayer>, RandomState::new().hash_one(0));
    // This touches the table's memory, off the clock. Only an outside player can fail to get ready.
    let get_ready =
        |player: &mut Option<AnyPlayer>| _ = player.as_mut().map(|player| player.new_game(opening));
    for job in jobs {
        match job {
            Job::Player(spec) => {
                player = opening.player(&spec).inspect_err(say_error).ok().or(player);
                get_ready(&mut player);
            }
            Job::NewGame => {
                seed = seed.wrapping_add(1);
                get_ready(&mut player);
            }
            Job::Say(line) => say(line),
            Job::Search(asked, signal) => {
                let (game, mut go) = *asked;
                go.limits.seed = Some(seed);
                let is_claimable = game.outcome() == Some(Outcome::Draw);
                let game = unclaimed(game);
                let vet = if is_claimable { without_mates } else { std::convert::identity };
                let think = |player| search(&*game, player, &go, &signal, vet);
                let report = player.as_mut().and_then(think).map(vet);
                signal.wait_while(Signal::is_open_ended);
                // An `isready` that follows the answer must wait for the jobs before it.
                signal.done.store(true, Relaxed);
                say(match report {
                    Some(report) => info(&report, &go) + "\n" + &best_move(&report),
                    None => last_words(&*game),
                });
            }
        }
    }
}

/// The game without a draw by repetition or by the fifty-move rule, which no one has claimed.
fn unclaimed(mut game: Box<dyn AnyGame>) -> Box<dyn AnyGame> {
    let fen = game.position();
    let mut fields: Vec<_> = fen.split(' ').collect();
    fields[HALF_MOVE_CLOCK] = "90";
    for position in [fen.clone(), fields.join(" ")] {
        if game.outcome() == Some(Outcome::Draw) {
            let _ = game.set_position(&position);
        }
    }
    game
}

/// Where a draw can be claimed, only a mate at once is sure: the search was not told of the draw.
fn without_mates(mut report: Report<String>) -> Report<String> {
    let others = report.candidates.iter_mut().map(|candidate| &mut candidate.score);
    for score in others.chain([&mut report.score]).filter(|score| **score != Score::win_in(1)) {
        *score = Score::estimate(score.value());
    }
    report
}

/// The answer when the game is over: in a dead position any move, and otherwise none.
fn last_words(game: &dyn AnyGame) -> String {
    let score = if matches!(game.outcome(), Some(Outcome::Win(_))) { "mate 0" } else { "cp 0" };
    match game.perft(1).first() {
        Some((mv, _)) => format!("info depth 1 score {score} pv {mv}\nbestmove {mv}"),
        None => format!("info depth 0 score {score}\nbestmove 0000"),
    }
}

fn search(
    game: &dyn AnyGame,
    player: &mut AnyPlayer,
    go: &Go,
    signal: &Arc<Signal>,
    vet: fn(Report<String>) -> Report<String>,
) -> Option<Report<String>> {
    let mate_found = Arc::new(AtomicBool::new(false));
    let listener = |report: Report<String>| {
        let report = vet(report);
        say(info(&report, go));
        let is_mate = go.mate_plies.is_some_and(|plies| report.score >= Score::win_in(plies));
        mate_found.fetch_or(is_mate, Relaxed);
    };
    let mut think = |limits: Limits| game.think_aloud(player, &limits, &go.among, &listener).ok();
    // Pondering has no clock. On a hit the search starts again with one, from all that the table holds.
    if go.ponder {
        let (mut limits, watched) = (go.limits.clone().time(Duration::MAX), signal.clone());
        limits.clock = None;
        let pondered = think(limits.stop_when(move || !watched.is_pondering()));
        signal.wait_while(Signal::is_pondering);
        if signal.stopped.load(Relaxed) {
            return pondered;
        }
    }
    let (watched, found) = (signal.clone(), mate_found.clone());
    found.store(false, Relaxed);
    think(go.limits.clone().stop_when(move || watched.stopped.load(Relaxed) || found.load(Relaxed)))
}
