//! The games of one deal, and what they say of each two of its players.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};

use plyworks::{Fixture, Record, Turn};

use crate::stats::{Duel, UNIT};

/// What a deal needs to know of one of its games.
#[derive(Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rotation {
    /// Each seat's player and reward.
    seats: Vec<(usize, u64)>,
    points: Option<Vec<i32>>,
    is_plain: bool,
    /// Of the game's start and moves.
    hash: u64,
    pub(super) forfeiter: Option<usize>,
}

impl Rotation {
    pub(super) fn of(record: &Record, fixture: &Fixture) -> Self {
        let rewards = record.result.iter().map(|&reward| (f64::from(reward) * UNIT).round() as u64);
        let seats: Vec<_> = fixture.seats.iter().copied().zip(rewards).collect();
        // A flag that falls against a side that cannot win leaves no seat without a reward.
        let loser = seats.iter().find(|seat| seat.1 == 0).map(|seat| seat.0);
        Self {
            forfeiter: loser.filter(|_| record.reason.is_forfeit()),
            seats,
            points: record.points.clone(),
            is_plain: record.result.outcome().is_some(),
            hash: hash_of_play(record, fixture),
        }
    }

    fn rewards(&self, player: usize) -> impl Iterator<Item = u64> + Clone {
        self.seats.iter().filter(move |seat| seat.0 == player).map(|seat| seat.1)
    }
}

/// Some or all of the games of a deal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Deal(pub(super) Vec<Rotation>);

impl Deal {
    /// Its players, in the order of their numbers.
    pub(super) fn players(&self) -> Vec<usize> {
        let mut players: Vec<_> =
            self.0.iter().flat_map(|game| &game.seats).map(|it| it.0).collect();
        players.sort_unstable();
        players.dedup();
        players
    }

    /// Whether its players take turns to play alone, so that only the whole deal compares them.
    pub(super) fn is_solitary(&self) -> bool {
        self.0.iter().all(|game| game.seats.iter().all(|seat| seat.0 == game.seats[0].0))
    }

    /// The same for deals that were played alike, whatever the order of their games.
    pub(super) fn identity(&mut self) -> u64 {
        self.0.sort_unstable();
        // Games from before points were recorded are repeats too.
        hash_of(Vec::from_iter(self.0.iter().map(|game| (&game.seats, game.hash, game.forfeiter))))
    }

    fn rewards(&self, player: usize) -> impl Iterator<Item = u64> + Clone {
        self.0.iter().flat_map(move |game| game.rewards(player))
    }

    /// Whether a player's seats earned more than another's, on average.
    pub(super) fn compare(&self, player: usize, opponent: usize) -> Ordering {
        compare(&self.0, player, opponent)
    }

    pub(super) fn duel(&self, player: usize, opponent: usize) -> Duel {
        Duel {
            rewards: [player, opponent].map(|player| self.rewards(player).sum()),
            games: self.0.len() as u64,
            is_plain: !self.is_solitary() && self.0.iter().all(|game| game.is_plain),
        }
    }

    /// How many more points a player has than another, by the seat, if every game has points.
    pub(super) fn lead(&self, player: usize, opponent: usize) -> Option<f64> {
        let mean = |player| {
            let mut own = Vec::new();
            for game in &self.0 {
                let points = game.seats.iter().zip(game.points.as_ref()?);
                own.extend(points.filter(|(seat, _)| seat.0 == player).map(|it| f64::from(*it.1)));
            }
            Some(own.iter().sum::<f64>() / own.len() as f64)
        };
        Some(mean(player)? - mean(opponent)?)
    }

    /// How often a player ranked above another in the same game, from 0 to 1. A tie counts half.
    pub(super) fn rank_score(&self, player: usize, opponent: usize) -> f64 {
        let score =
            |games: &[Rotation]| f64::from(compare(games, player, opponent) as i8 + 1) / 2.0;
        let meetings = self.0.chunks(if self.is_solitary() { self.0.len() } else { 1 });
        meetings.clone().map(score).sum::<f64>() / meetings.len() as f64
    }
}

/// Whether a player's seats in some games earned more than another's, on average.
fn compare(games: &[Rotation], player: usize, opponent: usize) -> Ordering {
    let [own, other] =
        [player, opponent].map(|player| games.iter().flat_map(move |game| game.rewards(player)));
    let [own_seats, other_seats] = [&own, &other].map(|it| it.clone().count() as u64);
    (own.sum::<u64>() * other_seats).cmp(&(other.sum::<u64>() * own_seats))
}

pub(super) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Each side's opening moves may come in any order: a transposition with the same sequel is a repeat.
///
/// A game in which the referee rolled is never one. Its dice came as often as they are likely, so
/// leaving out those that came twice would favour the rare ones.
fn hash_of_play(record: &Record, fixture: &Fixture) -> u64 {
    let (mut hasher, mut opening) = (DefaultHasher::new(), 0_u64);
    for (ply, mv) in record.moves.iter().enumerate() {
        match mv.side {
            Some(Turn::Chance) => return hash_of(fixture.number),
            Some(_) => mv.mv.hash(&mut hasher),
            None => opening = opening.wrapping_add(hash_of((ply % record.players.len(), &mv.mv))),
        }
    }
    (&record.start, opening).hash(&mut hasher);
    hasher.finish()
}
