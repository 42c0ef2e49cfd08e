//! A game as a row of `games`, and back.

use plyworks::archive::{Format, Reader, Stored, notes};
use plyworks::{BadInput, Outcome, Record, Side, Spec, Step, Transcript};
use rusqlite::{Connection, Row, params};

use super::entry::{Entry, as_pgn};
use super::merge::{merge, merge_records};
use super::{Trouble, json};

pub(super) const SELECT: &str =
    "SELECT id, kind, spec, first, second, result, start, moves, tags, notes, record FROM games";

/// What became of a game that was offered.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Added {
    /// It is new, and has this id.
    Game(i64),
    /// It was there, but without some of its comments or variations.
    Notes,
    Nothing,
}

pub(super) fn insert(connection: &Connection, kind: i64, entry: &Entry) -> Result<Added, Trouble> {
    let Transcript { game, start, steps, result, .. } = &entry.played;
    let (moves, annotated) = (entry.moves(), entry.annotated());
    let (digest, notes) = (entry.digest(&moves), annotated.and_then(notes::list));
    let [first, second] = entry.played.sides();
    let record = entry.record.as_ref().map(Record::to_json).or_else(|| seats(&entry.played));
    let added = connection
        .prepare_cached(
            "INSERT OR IGNORE INTO games
             (kind, digest, spec, first, second, result, plies, start, moves, tags, notes, record, match_id)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?
        .execute(params![
            kind,
            digest,
            game,
            first,
            second,
            result.map(|result| result.to_string()),
            steps.len() as i64,
            start,
            moves,
            annotated.map(|game| json(&game.tags)),
            notes,
            record,
            entry.fixture.as_ref().map(|(id, _)| id)
        ])?;
    if added > 0 {
        return Ok(Added::Game(connection.last_insert_rowid()));
    }
    let has_comments = |record: &Record| {
        !record.comments.is_empty() || record.moves.iter().any(|mv| !mv.comments.is_empty())
    };
    if notes.is_none() && !entry.record.as_ref().is_some_and(has_comments) {
        return Ok(Added::Nothing);
    }
    let query = format!("{SELECT} WHERE digest = ?1 AND (notes = ?2) IS NOT TRUE");
    let mut query = connection.prepare_cached(&query)?;
    let stored = query.query(params![digest, notes])?.next()?.map(read).transpose()?;
    stored.map_or(Ok(Added::Nothing), |stored| add_notes(connection, stored, entry))
}

/// The players and their rewards as a record without moves, if the columns have no room for them.
fn seats(game: &Transcript) -> Option<String> {
    let fits = game.players.len() == 2 && game.result.is_none_or(|it| it.outcome().is_some());
    let mut seats = (!fits).then(|| Transcript::new(&game.game))?;
    (seats.players, seats.result) = (game.players.clone(), game.result);
    Format::Records.write_transcript(&seats).ok()
}

/// Gives a stored game what another copy of it says.
fn add_notes(connection: &Connection, stored: Stored, copy: &Entry) -> Result<Added, Trouble> {
    let (id, stored) = (stored.line as i64, Entry::of(stored));
    let mut record = stored.record.clone();
    record.iter_mut().zip(&copy.record).for_each(|(record, copy)| merge_records(record, copy));
    let mut annotated = stored.annotated().cloned();
    if annotated.is_some() || copy.annotated().is_some() {
        let before = stored.written();
        let mut after = before.clone().into_owned();
        merge(&mut after, &copy.written());
        if (&after.comments, &after.steps) != (&before.comments, &before.steps) {
            annotated = Some(after);
            // Tags and notes say all that a record did, but for the moves of inverse chess.
            record.take_if(|_| copy.record.is_none());
        }
    }
    if (&record, annotated.as_ref()) == (&stored.record, stored.annotated()) {
        return Ok(Added::Nothing);
    }
    let record = record.as_ref().map(Record::to_json).or_else(|| seats(&stored.played));
    let (tags, notes) = annotated.map(|game| (json(&game.tags), notes::list(&game))).unzip();
    connection
        .prepare_cached("UPDATE games SET tags = ?, notes = ?, record = ? WHERE id = ?")?
        .execute(params![tags, notes.flatten(), record, id])?;
    Ok(Added::Notes)
}

/// The game in a row of [`SELECT`]. Its line is its id.
pub(super) fn read(row: &Row) -> Result<Stored, Trouble> {
    let id = row.get::<_, i64>("id")? as usize;
    let text = |column| row.get::<_, Option<String>>(column);
    let damaged = || Trouble::Input(BadInput::new(format!("game {id} of the database is damaged")));
    let (mut record, tags) = (text("record")?, text("tags")?);
    let is_inverse =
        row.get::<_, String>("spec")?.parse::<Spec>().is_ok_and(|it| it.name() == "inverse");
    let seats = record.take_if(|_| tags.is_some() && !is_inverse);
    let record = record.map(|record| Record::from_json(&record).map_err(|_| damaged()));
    let mut transcript = match record.transpose()? {
        Some(record) if tags.is_none() => return Ok(Stored::of_record(id, record)),
        Some(inverse) => as_pgn(&inverse).ok_or_else(damaged)?,
        None => main_line(row)?,
    };
    transcript.players = vec![row.get("first")?, row.get("second")?];
    if let Some(line) = seats {
        let seats = Reader::of_text(&line).flatten().next().ok_or_else(damaged)?.into_transcript();
        (transcript.players, transcript.result) = (seats.players, seats.result);
    }
    transcript.tags =
        serde_json::from_str(tags.as_deref().unwrap_or("[]")).map_err(|_| damaged())?;
    if let Some(notes) = text("notes")? {
        notes::restore(&mut transcript, &notes).ok_or_else(damaged)?;
    }
    Ok(Stored::of_transcript(id, transcript))
}

fn main_line(row: &Row) -> rusqlite::Result<Transcript> {
    let mut transcript = Transcript::new(row.get::<_, String>("spec")?);
    let result: Option<String> = row.get("result")?;
    let outcomes = [Outcome::Win(Side::First), Outcome::Win(Side::Second), Outcome::Draw];
    transcript.result =
        outcomes.into_iter().find(|it| Some(it.to_string()) == result).map(Into::into);
    transcript.start = row.get("start")?;
    transcript.steps = row.get::<_, String>("moves")?.split_whitespace().map(Step::new).collect();
    Ok(transcript)
}

/// The game in such a row, as it was played.
pub(super) fn played(row: &Row) -> Result<Transcript, Trouble> {
    Ok(Entry::of(read(row)?).played)
}
