//! What the games of a match add up to, in whatever order they come and in bounded memory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use plyworks::{BadInput, Field, Record, Termination, Turn};

use super::deal::{Deal, Rotation, hash_of};
use super::results::is_program;
use super::{Match, Versus, journal};
use crate::files::Digests;
use crate::stats::{Ranks, Seen, Trial};
use crate::{Decision, Games, Rating, Sprt, stats};

/// Distinct games are counted exactly up to this many, and beyond that to about 0.6%.
const HASHES_KEPT: usize = 100_000;

/// What one player spent and forfeited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerTotals {
    /// The games that it had a seat in.
    pub games: u64,
    /// The moves that it chose.
    pub moves: u64,
    /// The time that they took.
    pub time: Duration,
    /// The nodes that they took.
    pub nodes: u64,
    /// For each reason, the games that it forfeited, and what happened in the first of them.
    pub forfeits: BTreeMap<Termination, (u64, String)>,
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
    first_forfeits: BTreeMap<(usize, Termination), u64>,
    games: u64,
    adjudicated: u64,
    /// A bit for each game number.
    played: Vec<u64>,
    /// The games that are in, of each deal that lacks some.
    open_deals: BTreeMap<u64, Deal>,
    deals_seen: Seen,
    repeated_deals: u64,
    /// For the players of each table.
    ranks: BTreeMap<Vec<usize>, Ranks>,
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
            open_deals: BTreeMap::new(),
            deals_seen: Seen::default(),
            repeated_deals: 0,
            ranks: BTreeMap::new(),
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
        let (number, game) = (fixture.number, Deal(vec![Rotation::of(record, fixture)]));
        let players = game.players();
        let fills_table = players.len() == self.rotations()
            || (game.is_solitary() && self.field.rotations.is_some());
        if number >= Match::MAX_GAMES || !fills_table || players.last() >= Some(&self.totals.len())
        {
            return Err(BadInput::new("this game's number or seats are impossible"));
        } else if self.has_game(number) {
            return Ok(());
        }
        let word = (number / 64) as usize;
        self.played.resize(self.played.len().max(word + 1), 0);
        self.played[word] |= 1 << (number % 64);
        self.games += 1;
        self.adjudicated += u64::from(record.reason == Termination::Adjudication);
        players.iter().for_each(|&player| self.totals[player].games += 1);
        self.add_totals(&fixture.seats, record);
        if let Some(player) = game.0[0].forfeiter {
            self.add_forfeit(number, player, record);
        }
        self.add_hash(record);
        self.add_wins(&game);
        let (number, rotations) = (number / self.rotations() as u64, self.rotations());
        let deal = self.open_deals.entry(number).or_default();
        deal.0.extend(game.0);
        if deal.0.len() == rotations {
            self.open_deals
                .remove(&number)
                .into_iter()
                .for_each(|deal| self.add_deal(number, deal));
        }
        Ok(())
    }

    fn add_wins(&mut self, games: &Deal) {
        for [player, opponent] in meetings(&games.players()) {
            self.table[player][opponent].add_game(games.compare(player, opponent));
        }
    }

    fn add_deal(&mut self, number: u64, mut deal: Deal) {
        let (players, hash) = (deal.players(), deal.identity());
        let (is_new, sign) =
            (self.deals_seen.insert(hash), if self.field.fewer_points_win { -1.0 } else { 1.0 });
        if deal.is_solitary() {
            self.add_wins(&deal);
        }
        for [player, opponent] in meetings(&players) {
            let (versus, duel) = (&mut self.table[player][opponent], deal.duel(player, opponent));
            let is_earned = deal.0.iter().all(|game| game.forfeiter != Some(opponent));
            match is_new {
                true => versus.add_distinct(
                    &duel,
                    deal.lead(player, opponent).map(|it| sign * it),
                    is_earned,
                ),
                false => versus.add_repeat(&duel),
            }
        }
        if let Some(trial) = &mut self.trial {
            trial.add(number, hash, deal.duel(0, 1));
        }
        if is_new {
            let score = |&player: &usize| {
                let others = players.iter().filter(|&&other| other != player);
                others.map(|&other| deal.rank_score(player, other)).sum()
            };
            let scores: Vec<f64> = players.iter().map(score).collect();
            self.ranks.entry(players).or_default().add(&scores);
        } else {
            self.repeated_deals += 1;
        }
    }

    fn add_totals(&mut self, seats: &[usize], record: &Record) {
        for mv in &record.moves {
            let seat = mv.side.and_then(Turn::seat);
            let Some(&player) = seat.and_then(|seat| seats.get(seat.index())) else { continue };
            let totals = &mut self.totals[player];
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
        let moves: Vec<_> = record.moves.iter().map(|mv| &mv.mv).collect();
        self.hashes.insert(hash_of((&record.players, &record.start, moves)));
        if self.hashes.len() > HASHES_KEPT {
            self.hashes.pop_last();
            self.hashes_dropped = true;
        }
    }

    /// A player's points against all the others, and its games. At a table of several, each of the others counts as a game.
    pub fn points(&self, player: usize) -> (f64, u64) {
        let results = &self.table[player];
        (results.iter().map(Versus::points).sum(), results.iter().map(Versus::games).sum())
    }

    pub(super) fn has_game(&self, number: u64) -> bool {
        self.played.get((number / 64) as usize).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub(super) fn has_open_deal_after(&self, number: u64) -> bool {
        self.open_deals.range(number / self.rotations() as u64..).next().is_some()
    }

    /// The games in which each deal is played.
    pub fn rotations(&self) -> usize {
        self.field.rotations.unwrap_or(2)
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
        self.repeated_deals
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
        stats::ratings(self.table.len(), &self.ranks)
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

/// Each two of some players, both ways round.
fn meetings(players: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    let all = players.iter().flat_map(|&one| players.iter().map(move |&other| [one, other]));
    all.filter(|[one, other]| one != other)
}

fn is_sound(field: &Field) -> bool {
    let players = field.names.len();
    (2..=Match::MAX_PLAYERS).contains(&players)
        && field.rotations.is_none_or(|rotations| (2..=players).contains(&rotations))
        && field.sweep.as_ref().is_none_or(|(_, values)| values.len() + 1 == players)
}
