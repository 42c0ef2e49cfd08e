//! Choosing games by their players, result, date and positions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Registry, Seat, Spec, Transcript};

use super::block::{DRAWN, LOST, Tally, UNFINISHED, WON};
use super::visits::{Visits, ending};
use super::{Database, Explored, Period};
use crate::Error;

const DATE_TAGS: [&str; 4] = ["Date", "UTCDate", "DT", "EventDate"];
const RESULTS: [(&str, usize); 4] =
    [("win", WON), ("draw", DRAWN), ("loss", LOST), ("unfinished", UNFINISHED)];
/// PGN's results, for the first seat.
const SCORES: [(&str, usize); 4] =
    [("1-0", WON), ("1/2-1/2", DRAWN), ("0-1", LOST), ("*", UNFINISHED)];

/// Which games are wanted. The default takes them all.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Filter {
    /// The game's name.
    pub game: Option<String>,
    /// A player's whole name, in any letter case.
    pub player: Option<String>,
    /// That player's seat, as `first` or as the game calls it.
    pub colour: Option<String>,
    /// `win` or `loss` for that player or seat; `draw`; `unfinished`; or a result as PGN writes it.
    pub result: Option<String>,
    /// The earliest date. A game without a date is left out.
    pub since: Option<Period>,
    /// The latest date.
    pub until: Option<Period>,
    /// A position that the main line reaches.
    pub position: Option<Box<dyn AnyGame>>,
}

/// A game that a [`Filter`] has let through.
#[non_exhaustive]
pub struct Found {
    /// The game as it is stored. Its [`line`](Stored::line) is its id.
    pub stored: Stored,
    /// The game as it was played.
    pub played: Transcript,
    /// The seat of the player or the colour that was asked for, or else the first.
    pub seat: Seat,
    /// Whether all the seats are one team.
    is_solitary: bool,
    /// A new game of its kind, if the registry has that.
    opening: Option<Arc<dyn AnyGame>>,
}

impl Found {
    /// Its date, as its file gave it.
    pub fn date(&self) -> Option<&str> {
        let mut dates = DATE_TAGS.iter().filter_map(|tag| self.played.tag(tag));
        dates.find(|date| date.parse::<Period>().is_ok())
    }

    /// Its game's name, without the options.
    pub fn game(&self) -> &str {
        Spec::name_in(&self.played.game)
    }

    pub(super) fn ending(&self, seat: Seat) -> usize {
        self.played.result.map_or(UNFINISHED, |rewards| ending(rewards, seat, self.is_solitary))
    }
}

fn folded(name: &str) -> String {
    Vec::from_iter(name.split([' ', ',']).filter(|word| !word.is_empty())).join(" ").to_lowercase()
}

impl Filter {
    /// Whether it takes every game of its name.
    pub fn is_open(&self) -> bool {
        let Self { player, colour, result, since, until, position, .. } = self;
        [player, colour, result].iter().all(|it| it.is_none())
            && since.or(*until).is_none()
            && position.is_none()
    }

    /// How a game must have ended, and whether that is for the first seat rather than the one asked for.
    fn ending(&self) -> Result<Option<(usize, bool)>, BadInput> {
        let Some(text) = self.result.as_deref().map(folded) else { return Ok(None) };
        let find = |names: [(&str, usize); 4]| Some(names.into_iter().find(|it| it.0 == text)?.1);
        match (find(RESULTS), find(SCORES)) {
            (Some(WON | LOST), _) if self.player.is_none() && self.colour.is_none() => {
                Err(BadInput::new(format!("the result `{text}` needs a player or a colour")))
            }
            (Some(ending), _) => Ok(Some((ending, false))),
            (_, Some(ending)) => Ok(Some((ending, true))),
            _ => Err(BadInput::unknown(
                "result",
                &text,
                RESULTS.iter().chain(&SCORES).map(|it| it.0),
            )),
        }
    }

    fn name(&self) -> Option<String> {
        let of_position = self.position.as_ref().map(|game| game.info().name.into());
        of_position.or(self.game.as_deref().map(folded))
    }

    fn has_date(&self, found: &Found) -> bool {
        let date = || found.date()?.parse::<Period>().ok();
        self.since.is_none_or(|since| date().is_some_and(|date| date.first >= since.first))
            && self.until.is_none_or(|until| date().is_some_and(|date| date.last <= until.last))
    }
}

/// A filter at work.
struct Sieve<'a> {
    filter: &'a Filter,
    games: Registry,
    player: Option<String>,
    ending: Option<(usize, bool)>,
    key: Option<Vec<u8>>,
    /// A new game for each spec, if the registry has it.
    openings: HashMap<String, Option<Arc<dyn AnyGame>>>,
    /// Whether any game has had the player, and else a name like that one.
    has_player: bool,
    similar: Option<String>,
    /// The colour's seat in a game that has it, or else what is wrong with it.
    colour: Option<Result<Seat, BadInput>>,
}

impl<'a> Sieve<'a> {
    fn new(filter: &'a Filter, registry: &Registry) -> Result<Self, BadInput> {
        if filter.since.zip(filter.until).is_some_and(|(since, until)| since.first > until.last) {
            return Err(BadInput::new("`since` is later than `until`"));
        } else if filter.colour.is_some() && filter.player.is_none() && filter.result.is_none() {
            let cause = "a colour needs a player or a result, since every game has each colour";
            return Err(BadInput::new(cause));
        }
        Ok(Self {
            filter,
            games: registry.games_only(),
            player: filter.player.as_deref().map(folded),
            ending: filter.ending()?,
            key: filter.position.as_ref().map(|game| game.encode()),
            openings: HashMap::new(),
            has_player: false,
            similar: None,
            colour: None,
        })
    }

    fn opening(&mut self, spec: &str) -> Option<Arc<dyn AnyGame>> {
        let start = || self.games.game(spec).ok().map(Arc::from);
        self.openings.entry(spec.into()).or_insert_with(start).clone()
    }

    fn pass(&mut self, stored: Stored) -> Option<Found> {
        let played = stored.clone().into_parts().0;
        let opening = self.opening(&played.game);
        let teams = opening.as_ref().map(|game| game.nature().team_count());
        let is_solitary = teams.unwrap_or(played.players.len()) == 1;
        let mut found = Found { stored, played, seat: Seat::First, is_solitary, opening };
        found.seat = Seat::all(found.played.players.len().min(Seat::MAX)).find(|&seat| {
            self.is_player(&found.played.players[seat.index()])
                && self.is_colour(&found.played, seat)
                && self.ending.is_none_or(|(ending, is_firsts)| {
                    found.ending(if is_firsts { Seat::First } else { seat }) == ending
                })
        })?;
        (self.filter.has_date(&found) && self.reaches(&found)).then_some(found)
    }

    fn is_player(&mut self, name: &str) -> bool {
        let Some(player) = &self.player else { return true };
        let other = folded(name);
        if self.similar.is_none() && player.split(' ').all(|word| other.contains(word)) {
            self.similar = Some(name.into());
        }
        self.has_player |= other == *player;
        other == *player
    }

    fn is_colour(&mut self, played: &Transcript, seat: Seat) -> bool {
        let Some(colour) = &self.filter.colour else { return true };
        let Some(game) = self.opening(&played.game) else { return false };
        let named = game.info().seat_named(colour);
        let is_seat = named.as_ref().is_ok_and(|named| *named == seat);
        self.colour = self.colour.take().filter(Result::is_ok).or(Some(named));
        is_seat
    }

    fn reaches(&self, Found { played, opening, .. }: &Found) -> bool {
        let (Some(key), Some(opening)) = (&self.key, opening) else { return self.key.is_none() };
        let mut is_reached = false;
        // A game that breaks off counts as far as it goes.
        _ = opening.indexable().walk(played, &mut |position, _| is_reached |= position == key);
        is_reached
    }

    /// Refuses a player or a colour that no game has had.
    fn finish(self, database: &Database) -> Result<(), BadInput> {
        self.colour.transpose()?;
        let Some(player) = self.filter.player.as_ref().filter(|_| !self.has_player) else {
            return Ok(());
        };
        let guess = self.similar.map(|name| format!("; did you mean {}?", BadInput::quote(&name)));
        let (path, player) = (database.path.display(), BadInput::quote(player));
        let among = self.filter.name().map(|name| format!(" in its games of {name}"));
        let [among, guess] = [among, guess].map(Option::unwrap_or_default);
        Err(BadInput::new(format!("{path} has no player {player}{among}{guess}")))
    }
}

impl Database {
    /// Gives `take` the games that a filter lets through, the oldest or the newest first, while it says to go
    /// on. It reads every game. A player who is in none is an error, which suggests a name.
    pub fn select(
        &self,
        filter: &Filter,
        registry: &Registry,
        newest_first: bool,
        mut take: impl FnMut(Found) -> bool,
    ) -> Result<(), Error> {
        let (mut sieve, order) =
            (Sieve::new(filter, registry)?, if newest_first { "DESC" } else { "ASC" });
        let sift = |stored| sieve.pass(stored).is_none_or(&mut take);
        self.games_in_order(filter.name().as_deref(), order, sift)?;
        Ok(sieve.finish(self)?)
    }

    /// [`explore`](Self::explore) among the games that a filter lets through.
    pub fn explore_among(
        &self,
        game: &dyn AnyGame,
        filter: &Filter,
        registry: &Registry,
    ) -> Result<Explored, Error> {
        if filter.is_open() {
            return self.explore(game);
        }
        let filter =
            Filter { game: Some(game.info().name.into()), position: None, ..filter.clone() };
        let (key, mut games, mut tallies) = (game.encode(), 0, BTreeMap::<_, Tally>::new());
        self.select(&filter, registry, false, |Found { played, opening, .. }| {
            let visits = opening.and_then(|start| Visits::of(&*start, &played).ok());
            let mut counted = Vec::new();
            for visit in
                visits.iter().flat_map(|it| it.each(&played)).filter(|it| it.position == key)
            {
                let numbers =
                    Tally::of_visit(visit.ending, visit.plies_left, !counted.contains(&visit.mv));
                tallies.entry(visit.mv.to_vec()).or_default().add(numbers);
                counted.push(visit.mv);
            }
            games += u64::from(!counted.is_empty());
            true
        })?;
        let moves = tallies.into_iter().filter(|(mv, _)| !mv.is_empty());
        let mut moves = Vec::from_iter(moves.map(|(mv, tally)| Tally { mv, ..tally }.played()));
        moves.sort_by_key(|played| Reverse(played.games()));
        Ok(Explored { games, moves })
    }
}
