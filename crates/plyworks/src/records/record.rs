//! The record of a finished game: one line of JSON, the same for every game.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{AnyGame, BadInput, Outcome, Reason, Registry, Side};

const FORMAT: &str = "plyworks-game";
const VERSION: u64 = 1;

/// A finished game.
///
/// ```
/// # use plyworks::{Outcome, Record, Side};
/// let record = Record::from_json(
///     r#"{"format":"plyworks-game","version":1,"game":"connect4","start":null,
///         "players":["me","you"],"moves":[{"move":"4"}],"result":"first","reason":"time"}"#,
/// )?;
/// assert_eq!((record.result, record.moves[0].mv.as_str()), (Outcome::Win(Side::First), "4"));
/// # Ok::<(), plyworks::BadInput>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The game's spec, with its options.
    pub game: String,
    /// The position before the first move, unless it is the opening one.
    pub start: Option<String>,
    /// The specs of the first and the second side.
    pub players: [String; 2],
    /// The moves, those that were given as the opening included.
    pub moves: Vec<RecordedMove>,
    /// Who won.
    #[serde(serialize_with = "write_outcome", deserialize_with = "read_outcome")]
    pub result: Outcome,
    /// Why the game ended.
    pub reason: Reason,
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
    /// Its [value](crate::Score::value) to the side that played it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// The time that it took, to the microsecond.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// The nodes that it took.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// The side that chose it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "write_side", deserialize_with = "read_side")]
    pub side: Option<Side>,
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
    /// The game's number, from 0. Games 2n and 2n + 1 share a start, with the sides swapped.
    pub number: u64,
    /// Which of the field's players had the first and the second side.
    pub seats: [usize; 2],
    /// The match.
    #[serde(flatten)]
    pub field: Field,
}

impl Fixture {
    /// A place in the match of `field`.
    pub fn new(field: Field, number: u64, seats: [usize; 2]) -> Self {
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
}

impl Record {
    /// How each line that [`to_json`](Self::to_json) writes begins.
    #[cfg(feature = "archive")]
    pub(crate) const PREFIX: &str = r#"{"format":"plyworks-game","#;

    /// A game without moves, drawn by the rules, for the caller to fill in.
    pub fn new(game: String, players: [String; 2]) -> Self {
        Self {
            game,
            start: None,
            players,
            moves: Vec::new(),
            result: Outcome::Draw,
            reason: Reason::Rules,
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
        }
        serde_json::to_string(&Versioned { format: FORMAT, version: VERSION, record: self })
            .expect("its keys are all text")
    }

    /// Reads a record. It does not check that the moves are legal.
    pub fn from_json(text: &str) -> Result<Self, BadInput> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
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
            Header { version: VERSION, .. } => serde_json::from_str(text).map_err(refuse),
            Header { version, .. } => Err(BadInput::new(format!(
                "it is a record of version {version}, and this Plyworks reads version {VERSION}"
            ))),
        }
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

fn write_outcome<S: Serializer>(outcome: &Outcome, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(outcome)
}

fn read_outcome<'de, D: Deserializer<'de>>(from: D) -> Result<Outcome, D::Error> {
    by_name([Outcome::Win(Side::First), Outcome::Win(Side::Second), Outcome::Draw], from)
}

fn write_side<S: Serializer>(side: &Option<Side>, to: S) -> Result<S::Ok, S::Error> {
    side.map(|side| side.to_string()).serialize(to)
}

fn read_side<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Side>, D::Error> {
    by_name([Side::First, Side::Second], from).map(Some)
}
