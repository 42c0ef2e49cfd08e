//! What the games of a match add up to, in whatever order they come and in bounded memory.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::Duration;

use plyworks::{BadInput, Field, Fixture, Outcome, Reason, Record, Side};

use super::Match;
use super::journal;
use super::results::is_program;
use crate::files::Digests;
use crate::stats::{Seen, Trial};
use crate::{Counts, Decision, Estimate, Games, Rating, Sprt, stats};

/// Distinct games are counted exactly up to this many, and beyond that to about 0.6%.
const HASHES_KEPT: usize = 100_000;

/// One player's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Versus {
    /// Its wins.
    pub wins: u64,
    /// The draws.
    pub draws: u64,
    /// Its losses.
    pub losses: u64,
    /// The finished pairs in which it scored 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    /// The same, with each pair counted once however often it was repeated. Only these are evidence.
    pub distinct_pairs: [u64; 5],
    /// Those of the distinct pairs in which the opponent forfeited no game.
    pub(crate) earned_pairs: [u64; 5],
}

impl Versus {
    /// The games played.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The points: 1 for a win and ½ for a draw.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The finished pairs that only repeated another.
    pub fn repeated_pairs(&self) -> u64 {
        self.pairs.iter().sum::<u64>() - self.distinct_pairs.iter().sum::<u64>()
    }

    /// How much stronger it is, by the distinct pairs; `None` before the first.
    pub fn estimate(&self) -> Option<Estimate> {
        Estimate::of(Counts::Pairs(self.distinct_pairs))
    }

    /// The same without the pairs in which the opponent forfeited a game.
    pub fn earned_estimate(&self) -> Option<Estimate> {
        Estimate::of(Counts::Pairs(self.earned_pairs))
    }
}

/// What a pair needs to know of one of its games.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
struct Half {
    /// Of the game's start and moves.
    hash: u64,
    /// The half points of the lower-numbered player.
    half_points: usize,
    /// The player who forfeited it.
    forfeiter: Option<usize>,
}

/// What one player spent and forfeited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerTotals {
    /// The moves that it chose.
    pub moves: u64,
    /// The time that they took.
    pub time: Duration,
    /// The nodes that they took.
    pub nodes: u64,
    /// For each reason, the games that it forfeited, and what happened in the first of them.
    pub forfeits: BTreeMap<Reason, (u64, String)>,
}

impl PlayerTotals {
    /// The mean time for a move.
    pub fn seconds_per_move(&self) -> f64 {
        self.time.as_secs_f64() / self.moves.max(1) as f64
    }

    /// The mean nodes for a move.
    pub fn nodes_per_move(&self) -> f64 {
        self.nodes as f64 / self.moves.max(1) as f64
    }

    /// The games that it forfeited.
    pub fn forfeit_count(&self) -> u64 {
        self.forfeits.values().map(|(count, _)| count).sum()
    }
}

/// The results of a match so far. Players are numbered as in [`Field::names`].
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    game: String,
    field: Field,
    /// A row for each player, and a column for each opponent.
    table: Vec<Vec<Versus>>,
    totals: Vec<PlayerTotals>,
    /// The number of the game that each player's forfeit of each kind is told from.
    first_forfeits: BTreeMap<(usize, Reason), u64>,
    games: u64,
    adjudicated: u64,
    /// A bit for each game number.
    played: Vec<u64>,
    /// The one game that is in, of each pair that lacks the other.
    half_pairs: BTreeMap<u64, Half>,
    pairs_seen: Seen,
    /// The smallest hashes of games. How small the last is tells how many there are.
    hashes: BTreeSet<u64>,
    hashes_dropped: bool,
    trial: Option<Trial>,
}

impl Standings {
    pub(super) fn new(game: String, field: Field, sprt: Option<Sprt>) -> Self {
        let players = field.names.len();
        Self {
            game,
            field,
            table: vec![vec![Versus::default(); players]; players],
            totals: vec![PlayerTotals::default(); players],
            first_forfeits: BTreeMap::new(),
            games: 0,
            adjudicated: 0,
            played: Vec::new(),
            half_pairs: BTreeMap::new(),
            pairs_seen: Seen::default(),
            hashes: BTreeSet::new(),
            hashes_dropped: false,
            trial: sprt.map(Trial::new),
        }
    }

    /// Merges the files of one match, such as its shards. A game that stands twice counts once, and
    /// a last line that was cut short is left out.
    pub fn read(paths: &[impl AsRef<Path>], sprt: Option<Sprt>) -> Result<Self, BadInput> {
        let mut first = None;
        let standings = Self::read_on(paths, sprt, |error| _ = first.get_or_insert(error));
        first.map_or(standings, Err)
    }

    /// The same, but a game that cannot be read is given to `damaged`, and the rest are counted.
    pub fn read_on(
        paths: &[impl AsRef<Path>],
        sprt: Option<Sprt>,
        mut damaged: impl FnMut(BadInput),
    ) -> Result<Self, BadInput> {
        let (mut standings, mut inputs) = (None, Digests::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let add = |record: Record| {
                journal::check_inputs(&record, &inputs)?;
                // Each shard's machine may have its own build of an engine.
                inputs.extend(record.inputs.clone());
                inputs.retain(|key, _| !is_program(key));
                let fixture = record.fixture.as_ref().filter(|fixture| is_sound(&fixture.field));
                let field = &fixture.ok_or_else(|| BadInput::new(journal::NO_MATCH))?.field;
                if sprt.is_some() && field.names.len() > 2 {
                    return Err(BadInput::new("a sequential test needs just two players"));
                }
                let fresh = || Self::new(record.game.clone(), field.clone(), sprt);
                standings.get_or_insert_with(fresh).add(&record)
            };
            journal::read(Games::open(path)?, add, |error| {
                damaged(error);
                Ok(())
            })?;
        }
        standings.map(Self::finished).ok_or_else(|| BadInput::new("the files hold no games"))
    }

    /// The standings once no more games will come.
    pub(super) fn finished(mut self) -> Self {
        self.trial.iter_mut().for_each(Trial::finish);
        self
    }

    /// Counts a game, unless it has been counted.
    pub(super) fn add(&mut self, record: &Record) -> Result<(), BadInput> {
        let fixture = record.fixture.as_ref().filter(|fixture| fixture.field == self.field);
        let fixture = fixture.ok_or_else(|| {
            BadInput::new("this game is from a match with other players or settings")
        })?;
        let (number, [first, second]) = (fixture.number, fixture.seats);
        if number >= Match::MAX_GAMES || first == second || first.max(second) >= self.totals.len() {
            return Err(BadInput::new("this game's number or seats are impossible"));
        } else if self.has_game(number) {
            return Ok(());
        }
        let word = (number / 64) as usize;
        self.played.resize(self.played.len().max(word + 1), 0);
        self.played[word] |= 1 << (number % 64);
        self.games += 1;
        self.adjudicated += u64::from(record.reason == Reason::Adjudication);
        let forfeiter = match record.result {
            Outcome::Win(winner) if record.reason.is_forfeit() => {
                Some(fixture.seats[(!winner).index()])
            }
            _ => None,
        };
        self.add_result(fixture, record, forfeiter);
        self.add_totals(fixture.seats, record);
        if let Some(player) = forfeiter {
            self.add_forfeit(number, player, record);
        }
        self.add_hash(record);
        Ok(())
    }

    fn add_result(&mut self, fixture: &Fixture, record: &Record, forfeiter: Option<usize>) {
        let (number, [first, second]) = (fixture.number, fixture.seats);
        let (low, high) = (first.min(second), first.max(second));
        let low_side = if first < second { Side::First } else { Side::Second };
        let half_points = (2.0 * record.result.reward(low_side)) as usize;
        let sides = [(low, high, half_points), (high, low, 2 - half_points)];
        for (player, opponent, half_points) in sides {
            let Versus { wins, draws, losses, .. } = &mut self.table[player][opponent];
            *[losses, draws, wins][half_points] += 1;
        }
        let half = Half { hash: hash_of_play(record), half_points, forfeiter };
        match self.half_pairs.remove(&(number / 2)) {
            None => _ = self.half_pairs.insert(number / 2, half),
            Some(other) if first < second => self.add_pair(number / 2, [low, high], [half, other]),
            Some(other) => self.add_pair(number / 2, [low, high], [other, half]),
        }
    }

    fn add_pair(&mut self, number: u64, [low, high]: [usize; 2], games: [Half; 2]) {
        let hash = hash_of((low, high, games));
        let (is_new, half_points) =
            (self.pairs_seen.insert(hash), games[0].half_points + games[1].half_points);
        let sides = [(low, high, half_points), (high, low, 4 - half_points)];
        for (player, opponent, half_points) in sides {
            let is_earned = games.iter().all(|game| game.forfeiter != Some(opponent));
            let versus = &mut self.table[player][opponent];
            versus.pairs[half_points] += 1;
            versus.distinct_pairs[half_points] += u64::from(is_new);
            versus.earned_pairs[half_points] += u64::from(is_new && is_earned);
        }
        if let Some(trial) = &mut self.trial {
            trial.add(number, hash, half_points);
        }
    }

    fn add_totals(&mut self, seats: [usize; 2], record: &Record) {
        for mv in &record.moves {
            let Some(side) = mv.side else { continue };
            let totals = &mut self.totals[seats[side.index()]];
            totals.moves += 1;
            let micros = (mv.seconds.unwrap_or(0.0) * 1e6 + 0.5) as u64;
            totals.time = totals.time.saturating_add(Duration::from_micros(micros));
            totals.nodes = totals.nodes.saturating_add(mv.nodes.unwrap_or(0));
        }
    }

    fn add_forfeit(&mut self, number: u64, player: usize, record: &Record) {
        let (count, detail) = self.totals[player].forfeits.entry(record.reason).or_default();
        let first = self.first_forfeits.entry((player, record.reason)).or_insert(number);
        *count += 1;
        if number <= *first {
            (*first, *detail) = (number, record.detail.clone().unwrap_or_default());
        }
    }

    fn add_hash(&mut self, record: &Record) {
        let mut hasher = DefaultHasher::new();
        (&record.players, &record.start).hash(&mut hasher);
        record.moves.iter().for_each(|mv| mv.mv.hash(&mut hasher));
        self.hashes.insert(hasher.finish());
        if self.hashes.len() > HASHES_KEPT {
            self.hashes.pop_last();
            self.hashes_dropped = true;
        }
    }

    /// A player's points against all the others, and its games.
    pub fn points(&self, player: usize) -> (f64, u64) {
        let results = &self.table[player];
        (results.iter().map(Versus::points).sum(), results.iter().map(Versus::games).sum())
    }

    pub(super) fn has_game(&self, number: u64) -> bool {
        self.played.get((number / 64) as usize).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub(super) fn has_half_pair_after(&self, number: u64) -> bool {
        self.half_pairs.range(number / 2..).next().is_some()
    }

    /// The game's spec.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The players.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games that the referee ended.
    pub fn adjudicated(&self) -> u64 {
        self.adjudicated
    }

    /// The games that differ in their players, start or moves, and whether that count is exact, as it is up
    /// to 100,000.
    pub fn distinct_games(&self) -> (u64, bool) {
        let estimate = |last: u64| (HASHES_KEPT as f64 * u64::MAX as f64 / last as f64) as u64;
        match self.hashes.last().filter(|_| self.hashes_dropped) {
            None => (self.hashes.len() as u64, true),
            Some(&last) => (estimate(last).min(self.games), false),
        }
    }

    /// The pairs, of all the pairings, that only repeated another and so are no evidence.
    pub fn repeated_pairs(&self) -> u64 {
        self.table.iter().flatten().map(Versus::repeated_pairs).sum::<u64>() / 2
    }

    /// A player's results against an opponent.
    pub fn versus(&self, player: usize, opponent: usize) -> Versus {
        self.table[player][opponent]
    }

    /// What a player spent and forfeited.
    pub fn totals(&self, player: usize) -> &PlayerTotals {
        &self.totals[player]
    }

    /// Each player's rating, by the distinct pairs; `None` until finished pairs link them all.
    pub fn ratings(&self) -> Option<Vec<Rating>> {
        let players = self.table.len();
        let result = |a: usize, b: usize| (a, b, Counts::Pairs(self.table[a][b].distinct_pairs));
        let results: Vec<_> =
            (0..players).flat_map(|a| (a + 1..players).map(move |b| result(a, b))).collect();
        stats::ratings(players, &results)
    }

    /// The test, with its log-likelihood ratio: the latest, or the one at which it decided.
    pub fn sprt(&self) -> Option<(Sprt, f64)> {
        self.trial.as_ref().map(|trial| (trial.sprt, trial.llr))
    }

    /// What the test has decided.
    pub fn decision(&self) -> Option<Decision> {
        self.trial.as_ref()?.decision()
    }

    /// Whether the test has ended undecided, because it saw nothing but repeats for a long time.
    pub fn has_stalled(&self) -> bool {
        self.trial.as_ref().is_some_and(Trial::has_stalled)
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Each side's opening moves may come in any order: a transposition with the same sequel is a repeat.
fn hash_of_play(record: &Record) -> u64 {
    let (mut hasher, mut opening) = (DefaultHasher::new(), 0_u64);
    for (ply, mv) in record.moves.iter().enumerate() {
        match mv.side {
            Some(_) => mv.mv.hash(&mut hasher),
            None => opening = opening.wrapping_add(hash_of((ply % 2, &mv.mv))),
        }
    }
    (&record.start, opening).hash(&mut hasher);
    hasher.finish()
}

fn is_sound(field: &Field) -> bool {
    let players = field.names.len();
    (2..=Match::MAX_PLAYERS).contains(&players)
        && field.sweep.as_ref().is_none_or(|(_, values)| values.len() + 1 == players)
}
