//! The record of a finished game: one line of JSON, the same for every game.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{AnyGame, BadInput, Registry, Rewards, Seat, Termination, Turn};

const FORMAT: &str = "plyworks-game";
/// A record that needs nothing of version 2 is still written as version 1.
const VERSION: u64 = 2;

/// A finished game.
///
/// ```
/// # use plyworks::{Outcome, Record, Side};
/// let record = Record::from_json(
///     r#"{"format":"plyworks-game","version":1,"game":"connect4","start":null,
///         "players":["me","you"],"moves":[{"move":"4"}],"result":"first","reason":"time"}"#,
/// )?;
/// assert_eq!((record.result, record.moves[0].mv.as_str()), (Outcome::Win(Side::First).into(), "4"));
/// # Ok::<(), plyworks::BadInput>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The game's spec, with its options.
    pub game: String,
    /// The position before the first move, unless it is the opening one.
    pub start: Option<String>,
    /// The spec of each seat's player.
    pub players: Vec<String>,
    /// The moves, those that were given as the opening included.
    pub moves: Vec<RecordedMove>,
    /// What each seat earned. The field of this name holds only the winner, and `rewards` the rest.
    #[serde(serialize_with = "write_winner", deserialize_with = "read_winner")]
    pub result: Rewards,
    /// Why the game ended.
    pub reason: Termination,
    /// Each seat's points, if the game has them and was played to its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<i32>>,
    /// What exactly happened, for a forfeit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// If the game came as PGN or SGF from elsewhere: its tags, each a name and a value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tags: Option<Vec<(String, String)>>,
    /// The comments that belong to no move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// The game's place in a match.
    #[serde(rename = "match", default, skip_serializing_if = "Option::is_none")]
    pub fixture: Option<Fixture>,
    /// Digests of what decided the game beyond its specs, such as the file that `weights=` names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, String>,
}

/// A move, with what its player reported. A move that no player chose has nothing but its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordedMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: String,
    /// Its [value](crate::Score::value) to the seat that played it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// The time that it took, to the microsecond.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// The nodes that it took.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// The seat that chose it, or chance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "write_side", deserialize_with = "read_side")]
    pub side: Option<Turn>,
    /// What people have said of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
}

impl RecordedMove {
    /// A move that no player chose.
    pub fn new(mv: String) -> Self {
        Self { mv, score: None, seconds: None, nodes: None, side: None, comments: Vec::new() }
    }
}

/// A game's place in a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fixture {
    /// The game's number, from 0. The games of a [deal](Field::rotations) follow each other.
    pub number: u64,
    /// Which of the field's players had each seat.
    pub seats: Vec<usize>,
    /// The match.
    #[serde(flatten)]
    pub field: Field,
}

impl Fixture {
    /// A place in the match of `field`.
    pub fn new(field: Field, number: u64, seats: Vec<usize>) -> Self {
        Self { number, seats, field }
    }
}

/// Which match a game belongs to, and who is in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    /// A digest of all the settings that decide the games.
    pub id: String,
    /// Every player's name.
    pub names: Vec<String>,
    /// In a sweep, the option that is varied, and its value for each player but the last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<(String, Vec<String>)>,
    /// The games in which each deal is played, one for each player at its table, unless they are two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rotations: Option<usize>,
    /// Whether fewer points are better.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fewer_points_win: bool,
}

impl Record {
    /// The latest version.
    #[cfg(feature = "archive")]
    pub(crate) const VERSION: u64 = VERSION;

    /// How each line that [`to_json`](Self::to_json) writes begins.
    #[cfg(feature = "archive")]
    pub(crate) const PREFIX: &str = r#"{"format":"plyworks-game","#;

    /// A game without moves, drawn by the rules, for the caller to fill in.
    pub fn new(game: String, players: impl Into<Vec<String>>) -> Self {
        let players = players.into();
        Self {
            game,
            start: None,
            result: Rewards::even(players.len()),
            players,
            moves: Vec::new(),
            points: None,
            reason: Termination::Rules,
            detail: None,
            tags: None,
            comments: Vec::new(),
            fixture: None,
            inputs: BTreeMap::new(),
        }
    }

    /// A game of `registry` with the record's moves played.
    pub fn replay(&self, registry: &Registry) -> Result<Box<dyn AnyGame>, BadInput> {
        let mut game = registry.game(&self.game)?;
        self.start.iter().try_for_each(|start| game.set_position(start))?;
        for (mv, ply) in self.moves.iter().zip(1..) {
            game.replay(&mv.mv).map_err(|error| error.within(format!("ply {ply}")))?;
        }
        Ok(game)
    }

    /// The record as one line, without its line ending.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Versioned<'a> {
            format: &'a str,
            version: u64,
            #[serde(flatten)]
            record: &'a Record,
            #[serde(skip_serializing_if = "Option::is_none")]
            rewards: Option<&'a [f32]>,
        }
        let has_chance = self.moves.iter().any(|mv| mv.side == Some(Turn::Chance));
        let rewards = (has_chance || self.result.outcome().is_none()).then_some(&*self.result);
        let version = if rewards.is_some() { VERSION } else { 1 };
        serde_json::to_string(&Versioned { format: FORMAT, version, record: self, rewards })
            .expect("its keys are all text")
    }

    /// Reads a record. It does not check that the moves are legal.
    pub fn from_json(text: &str) -> Result<Self, BadInput> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
            rewards: Option<Vec<f32>>,
        }
        let refuse = |error: serde_json::Error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            let cause: String = cause.chars().take(100).collect();
            let column = error.column();
            BadInput::new(format!("it is not a game record of ours: {cause}, at column {column}"))
        };
        match serde_json::from_str(text).map_err(refuse)? {
            Header { format, .. } if format != FORMAT => Err(BadInput::new(format!(
                "its format is {}, not `{FORMAT}`",
                BadInput::quote(&format)
            ))),
            Header { version: 1..=VERSION, rewards, .. } => {
                serde_json::from_str::<Self>(text).map_err(refuse)?.with_rewards(rewards)
            }
            Header { version, .. } => Err(BadInput::new(format!(
                "it is a record of version {version}, and this Plyworks reads up to version {VERSION}"
            ))),
        }
    }

    /// Completes a result that names only its winner.
    fn with_rewards(self, rewards: Option<Vec<f32>>) -> Result<Self, BadInput> {
        let (seats, winner) = (self.players.len(), self.result.winner());
        let result = match (&rewards, winner) {
            (Some(rewards), _) => Rewards::new(rewards.len(), |seat| rewards[..][seat]),
            (None, Some(winner)) => Rewards::new(seats, |seat| f32::from(seat == winner)),
            (None, None) => Rewards::even(seats),
        };
        let is_one_a_seat = |count: usize| count == seats;
        let cause = if !(1..=Seat::MAX).contains(&seats) {
            format!("it has {seats} players, and a game has from 1 to {}", Seat::MAX)
        } else if rewards.is_some_and(|rewards| rewards != *result || rewards.len() != seats) {
            "its `rewards` are not one number from 0 to 1 for each player".into()
        } else if result.winner() != winner {
            "its `result` does not fit its players and `rewards`".into()
        } else if !self.points.iter().map(Vec::len).all(is_one_a_seat) {
            "its `points` are not one number for each player".into()
        } else if !self.fixture.iter().map(|fixture| fixture.seats.len()).all(is_one_a_seat) {
            "its match's `seats` are not one for each player".into()
        } else {
            return Ok(Self { result, ..self });
        };
        Err(BadInput::new(cause))
    }
}

/// The one of `choices` that is written as the next string.
fn by_name<'de, T: ToString, D: Deserializer<'de>>(
    choices: impl IntoIterator<Item = T>,
    from: D,
) -> Result<T, D::Error> {
    let name = String::deserialize(from)?;
    let unknown = || serde::de::Error::custom(format!("{} names no side", BadInput::quote(&name)));
    choices.into_iter().find(|choice| choice.to_string() == name).ok_or_else(unknown)
}

fn write_winner<S: Serializer>(result: &Rewards, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(result)
}

fn read_winner<'de, D: Deserializer<'de>>(from: D) -> Result<Rewards, D::Error> {
    let won_by = |winner| Rewards::new(Seat::MAX, |seat| f32::from(seat == winner));
    by_name(Seat::ALL.into_iter().map(won_by).chain([Rewards::even(Seat::MAX)]), from)
}

fn write_side<S: Serializer>(side: &Option<Turn>, to: S) -> Result<S::Ok, S::Error> {
    side.map(|side| side.to_string()).serialize(to)
}

fn read_side<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Turn>, D::Error> {
    by_name(Seat::ALL.into_iter().map(Turn::Seat).chain([Turn::Chance]), from).map(Some)
}
