//! Learning from past games. A store says what was played; a policy makes a move of that.

mod ladder;
mod weighing;

use web_time::Instant;

use super::Opener;
use crate::play::{Answer, Guide, MoveSearch, Strategy};
use crate::{BadInput, Fault, Indexable, Options, Outcome, Setting};

pub(super) const DB: Setting =
    Setting::new("db", "", "a database of past games to learn from").file();
pub(super) const POLICY: Setting =
    Setting::new("policy", "weighed", "how it learns from them: weighed or ladder");

/// What became of a move in past games, for the side that played it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The move.
    pub mv: String,
    /// The games that it won.
    pub wins: u64,
    /// The games that it drew.
    pub draws: u64,
    /// The games that it lost.
    pub losses: u64,
    /// The games without a result.
    pub unfinished: u64,
    /// The plies from here to the end of the shortest win.
    pub quickest_win: Option<u32>,
    /// The plies from here to the end of the longest loss.
    pub slowest_loss: Option<u32>,
}

impl Played {
    /// All its games.
    pub fn games(&self) -> u64 {
        self.finished().saturating_add(self.unfinished)
    }

    /// Adds more games of the same move.
    pub fn add(&mut self, other: &Self) {
        self.wins = self.wins.saturating_add(other.wins);
        self.draws = self.draws.saturating_add(other.draws);
        self.losses = self.losses.saturating_add(other.losses);
        self.unfinished = self.unfinished.saturating_add(other.unfinished);
        self.quickest_win = self.quickest_win.into_iter().chain(other.quickest_win).min();
        self.slowest_loss = self.slowest_loss.max(other.slowest_loss);
    }

    fn finished(&self) -> u64 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }

    fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

/// A store of past games, which the option `db=` names.
pub trait Experience: Send + Sync {
    /// The moves played in a position of the game of this name, as [`Indexable::encode`] writes it.
    fn recall(&self, game: &str, position: &[u8]) -> Result<Vec<Played>, BadInput>;

    /// A text that changes whenever its games do, by which a match knows that it cannot be resumed.
    fn digest(&self) -> Result<String, BadInput> {
        Ok(String::new())
    }

    /// The legal moves that were played in a position, each once, the most played first.
    fn played_at(&self, position: &dyn Indexable) -> Result<Vec<Played>, BadInput> {
        let mut moves = Vec::<Played>::new();
        for played in self.recall(position.game(), &position.encode())? {
            let Ok(mv) = position.canonical(&played.mv) else { continue };
            match moves.iter_mut().find(|other| other.mv == mv) {
                Some(earlier) => earlier.add(&played),
                None => moves.push(Played { mv, ..played }),
            }
        }
        crate::sort_descending(&mut moves, |played| played.games().try_into().unwrap_or(i64::MAX));
        Ok(moves)
    }
}

#[derive(Clone, Copy)]
enum Policy {
    Weighed,
    Ladder,
}

/// A player's store and policy.
pub(super) struct Learning {
    store: Box<dyn Experience>,
    policy: Policy,
}

impl Learning {
    pub(super) fn new(options: &Options, open: Option<&Opener>) -> Result<Option<Self>, BadInput> {
        let policy = options
            .choice("policy", &[("weighed", Policy::Weighed), ("ladder", Policy::Ladder)])?;
        let missing = || BadInput::new("no file can be read here");
        let store = options.read("db", |name| open.ok_or_else(missing)?(name))?;
        if store.is_none() && policy.is_some() {
            return Err(BadInput::new("option `policy` has no effect without `db`"));
        }
        Ok(store.map(|store| Self { store, policy: policy.unwrap_or(Policy::Weighed) }))
    }
}

impl Strategy for Learning {
    fn choose(&self, search: &mut MoveSearch, among: &[String]) -> Answer<String> {
        let start = Instant::now();
        let mut past = self.store.played_at(&*search.game.indexable()).map_err(Fault::crash)?;
        past.retain(|played| among.is_empty() || among.contains(&played.mv));
        // Games that were won after a move that would now draw say nothing of it.
        past.retain(|played| played.wins == 0 || !draws(search, &played.mv));
        let guide = Guide { among, ..Guide::default() };
        let mut report = match self.policy {
            Policy::Weighed => weighing::choose(search, guide, &past),
            Policy::Ladder => ladder::choose(search, guide, &past, &*self.store),
        }?;
        report.elapsed = start.elapsed();
        Ok(report)
    }
}

/// Whether a move ends the game in a draw, as a third repetition does.
fn draws(search: &MoveSearch, mv: &str) -> bool {
    search.after(mv).outcome() == Some(Outcome::Draw)
}
