//! Choosing games by their players, result, date and positions.

use std::str::FromStr;

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Played, Registry, Seat, Transcript};

use super::block::{DRAWN, LOST, UNFINISHED, WON};
use super::visits::{Visits, ending};
use super::{Database, Explored};
use crate::Error;

const DATE_TAGS: [&str; 4] = ["Date", "UTCDate", "DT", "EventDate"];
const DAYS: [u16; 12] = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const RESULTS: [(&str, usize); 4] =
    [("win", WON), ("draw", DRAWN), ("loss", LOST), ("unfinished", UNFINISHED)];
/// PGN's results, for the first seat.
const SCORES: [(&str, usize); 4] =
    [("1-0", WON), ("1/2-1/2", DRAWN), ("0-1", LOST), ("*", UNFINISHED)];

/// A year, a month or a day, as in `2024`, `2024-03` or `2024.03.15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    first: [u16; 3],
    last: [u16; 3],
}

impl FromStr for Period {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let parts = text.trim().split(['-', '.', '/']).take_while(|part| !part.starts_with('?'));
        let (first, last) = match parts
            .map(|part| part.parse().ok())
            .collect::<Option<Vec<u16>>>()
            .as_deref()
        {
            Some(&[year @ 1000..=9999]) => ([year, 1, 1], [year, 12, 31]),
            Some(&[year @ 1000..=9999, month @ 1..=12]) => ([year, month, 1], [year, month, 31]),
            Some(&[year @ 1000..=9999, month @ 1..=12, day])
                if (1..=DAYS[usize::from(month) - 1]).contains(&day) =>
            {
                ([year, month, day], [year, month, day])
            }
            _ => {
                return Err(BadInput::new(
                    "a date begins with its year, and is on the calendar, as in 2024, 2024-03 or 2024-03-15",
                ));
            }
        };
        Ok(Self { first, last })
    }
}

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
}

impl Found {
    /// Its date, as its file gave it.
    pub fn date(&self) -> Option<&str> {
        let mut dates = DATE_TAGS.iter().filter_map(|tag| self.played.tag(tag));
        dates.find(|date| date.parse::<Period>().is_ok())
    }

    /// Its game's name, without the options.
    pub fn game(&self) -> &str {
        self.played.game.split(':').next().unwrap_or_default()
    }

    pub(super) fn ending(&self, seat: Seat) -> usize {
        self.played.result.map_or(UNFINISHED, |rewards| ending(rewards, seat, rewards.len() == 1))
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

    /// The seat that the colour is in each game that has it.
    fn seats(
        &self,
        database: &Database,
        registry: &Registry,
    ) -> Result<Vec<(&'static str, Seat)>, Error> {
        let Some(colour) = &self.colour else { return Ok(Vec::new()) };
        if self.player.is_none() && self.result.is_none() {
            return Err(BadInput::new(
                "a colour needs a player or a result, since every game has each colour",
            )
            .into());
        }
        let games =
            registry.games().filter(|game| self.name().is_none_or(|name| name == game.name));
        let held = database.holdings()?;
        let games = Vec::from_iter(games.filter(|game| held.iter().any(|it| it.game == game.name)));
        let seats = Vec::from_iter(
            games.iter().filter_map(|it| Some((it.name, it.seat_named(colour).ok()?))),
        );
        match games.first() {
            Some(game) if seats.is_empty() => Ok(game.seat_named(colour).map(|_| seats)?),
            _ => Ok(seats),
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
        if filter.since.zip(filter.until).is_some_and(|(since, until)| since.first > until.last) {
            return Err(BadInput::new("`since` is later than `until`").into());
        }
        let (wanted, seats) = (filter.ending()?, filter.seats(self, registry)?);
        let (player, games) = (filter.player.as_deref().map(folded), registry.games_only());
        let key = filter.position.as_ref().map(|game| game.encode());
        let (mut is_known, mut similar, mut opening) =
            (player.is_none(), None, None::<(String, Box<dyn AnyGame>)>);
        let mut reaches = |game: &Transcript, key: &[u8]| {
            if opening.as_ref().is_none_or(|(spec, _)| *spec != game.game) {
                opening = games.game(&game.game).ok().map(|start| (game.game.clone(), start));
            }
            let mut is_reached = false;
            let visit = &mut |position: &[u8], _| is_reached |= position == key;
            opening.iter().for_each(|(_, start)| _ = start.indexable().walk(game, visit));
            is_reached
        };
        let order = if newest_first { "DESC" } else { "ASC" };
        self.games_in_order(filter.name().as_deref(), order, |stored| {
            let mut found =
                Found { played: stored.clone().into_parts().0, stored, seat: Seat::First };
            let mut is_wanted = |&(seat, name): &(Seat, &String)| {
                if let Some(player) = &player {
                    let folded = folded(name);
                    is_known |= folded == *player;
                    if folded != *player {
                        similar = similar.take().or_else(|| {
                            player
                                .split(' ')
                                .all(|word| folded.contains(word))
                                .then(|| name.clone())
                        });
                        return false;
                    }
                }
                (filter.colour.is_none() || seats.contains(&(found.game(), seat)))
                    && wanted.is_none_or(|(ending, is_firsts)| {
                        found.ending(if is_firsts { Seat::First } else { seat }) == ending
                    })
            };
            let mut seated = Seat::ALL.into_iter().zip(&found.played.players);
            let Some((seat, _)) = seated.find(&mut is_wanted) else { return true };
            found.seat = seat;
            !(filter.has_date(&found) && key.as_ref().is_none_or(|key| reaches(&found.played, key)))
                || take(found)
        })?;
        let Some(player) = filter.player.as_ref().filter(|_| !is_known) else { return Ok(()) };
        let guess = similar.map(|name| format!("; did you mean {}?", BadInput::quote(&name)));
        let (path, player) = (self.path.display(), BadInput::quote(player));
        Err(BadInput::new(format!("{path} has no player {player}{}", guess.unwrap_or_default()))
            .into())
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
        let filter = Filter { position: Some(game.boxed_clone()), ..filter.clone() };
        let (key, mut explored) = (game.encode(), Explored { games: 0, moves: Vec::new() });
        self.select(&filter, registry, false, |Found { played, .. }| {
            let visits = registry.game(&played.game).and_then(|start| Visits::of(&*start, &played));
            let mut counted = vec![&b""[..]];
            for visit in visits.iter().flat_map(|visits| visits.each(&played)) {
                if visit.position == key && !counted.contains(&visit.mv) {
                    counted.push(visit.mv);
                    tally(
                        &mut explored.moves,
                        &String::from_utf8_lossy(visit.mv),
                        visit.ending,
                        visit.plies_left,
                    );
                }
            }
            explored.games += 1;
            true
        })?;
        explored.moves.sort_by(|a, b| b.games().cmp(&a.games()).then(a.mv.cmp(&b.mv)));
        Ok(explored)
    }
}

fn tally(moves: &mut Vec<Played>, mv: &str, ending: usize, plies_left: u32) {
    let place = moves.iter().position(|played| played.mv == mv).unwrap_or(moves.len());
    moves.resize_with(moves.len().max(place + 1), Played::default);
    let played = &mut moves[place];
    played.mv = mv.into();
    *[&mut played.wins, &mut played.draws, &mut played.losses, &mut played.unfinished][ending] += 1;
    match ending {
        WON => {
            played.quickest_win =
                Some(played.quickest_win.map_or(plies_left, |it| it.min(plies_left)))
        }
        LOST => played.slowest_loss = played.slowest_loss.max(Some(plies_left)),
        _ => {}
    }
}
