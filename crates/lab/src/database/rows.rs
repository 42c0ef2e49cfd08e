//! A game as a row of `games`, and back.

use plyworks::archive::Stored;
use plyworks::{BadInput, Outcome, Record, Side, Step, Transcript};
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Trouble;

const DIGEST_BYTES: usize = 16;
pub(super) const COLUMNS: &str =
    "id, spec, first, second, result, start, moves, tags, notes, record";

/// What is said of a step, or with `ply` 0 of the game. Variations are listed flat, each step after
/// the one that it branches from, so that no depth of them can overflow a parser's stack.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Note {
    ply: usize,
    /// How many variations deep the step lies.
    #[serde(skip_serializing_if = "is_default")]
    depth: usize,
    /// Whether it is the first of its variation.
    #[serde(skip_serializing_if = "is_default")]
    branches: bool,
    #[serde(rename = "move", skip_serializing_if = "is_default")]
    mv: String,
    #[serde(skip_serializing_if = "is_default")]
    leap: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    preface: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "is_default")]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    tags: Vec<(String, String)>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn list_notes(steps: &[Step], first_ply: usize, depth: usize, notes: &mut Vec<Note>) {
    for (ply, step) in (first_ply..).zip(steps) {
        let is_plain = step.leap.is_none()
            && step.preface.is_empty()
            && step.glyphs.is_empty()
            && step.comments.is_empty()
            && step.tags.is_empty()
            && step.variations.is_empty();
        if depth > 0 || !is_plain {
            notes.push(Note {
                ply,
                depth,
                branches: depth > 0 && ply == first_ply,
                mv: step.mv.clone(),
                leap: step.leap.clone(),
                preface: step.preface.clone(),
                glyphs: step.glyphs.clone(),
                comments: step.comments.clone(),
                tags: step.tags.clone(),
            });
            step.variations.iter().for_each(|line| list_notes(line, ply, depth + 1, notes));
        }
    }
}

fn restore_notes(transcript: &mut Transcript, notes: Vec<Note>) -> Option<()> {
    let mut branched = 0;
    for Note { ply, depth, branches, mv, leap, preface, glyphs, comments, tags } in notes {
        if ply == 0 {
            transcript.comments = comments;
            continue;
        }
        let mut step = Step::new(mv);
        (step.leap, step.preface, step.glyphs, step.comments) = (leap, preface, glyphs, comments);
        step.tags = tags;
        if depth == 0 {
            branched = ply - 1;
            *transcript.steps.get_mut(branched)? = step;
            continue;
        }
        let mut parent = transcript.steps.get_mut(branched)?;
        for _ in 1..depth {
            parent = parent.variations.last_mut()?.last_mut()?;
        }
        parent.variations.extend(branches.then(Vec::new));
        parent.variations.last_mut()?.push(step);
    }
    Some(())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its keys are all text")
}

/// Adds a game, and gives its id unless it is there already.
pub(super) fn insert(
    connection: &Connection,
    kind: i64,
    transcript: &Transcript,
    record: Option<&Record>,
) -> rusqlite::Result<Option<i64>> {
    let Transcript { game, start, players, tags, comments, steps, .. } = transcript;
    let mut notes = Vec::new();
    notes.extend(
        (!comments.is_empty()).then(|| Note { comments: comments.clone(), ..Note::default() }),
    );
    list_notes(steps, 1, 0, &mut notes);
    let notes = (!notes.is_empty()).then(|| json(&notes));
    let moves = steps.iter().map(|step| word(&step.mv)).collect::<Vec<_>>().join(" ");
    let result = transcript.result.map(|result| result.to_string());

    // Writing a game and reading it again may reorder its tags, and add some that say nothing.
    let mut telling: Vec<_> = tags.iter().filter(|(name, value)| is_telling(name, value)).collect();
    telling.sort();
    let digest = Sha256::digest(json(&(game, start, players, &result, &moves, telling, &notes)));
    let (tags, notes) = match record {
        Some(_) => (None, None),
        None => (Some(json(tags)), notes),
    };
    let added = connection
        .prepare_cached(
            "INSERT OR IGNORE INTO games
             (kind, digest, spec, first, second, result, plies, start, moves, tags, notes, record)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?
        .execute(params![
            kind,
            &digest[..DIGEST_BYTES],
            game,
            players[0],
            players[1],
            result,
            steps.len() as i64,
            start,
            moves,
            tags,
            notes,
            record.map(Record::to_json)
        ])?;
    Ok((added > 0).then(|| connection.last_insert_rowid()))
}

/// A step that is no plain move is whole in its note, and only holds its place among the moves.
fn word(mv: &str) -> &str {
    if mv.is_empty() || mv.contains(' ') { "-" } else { mv }
}

fn is_telling(name: &str, value: &str) -> bool {
    !value.chars().all(|c| "?.".contains(c)) && !name.eq_ignore_ascii_case("variant")
}

/// The game in a row of [`COLUMNS`]. Its line is its id.
pub(super) fn read(row: &Row) -> Result<Stored, Trouble> {
    let id = row.get::<_, i64>("id")? as usize;
    let text = |column| row.get::<_, Option<String>>(column);
    let damaged = || Trouble::Input(BadInput::new(format!("game {id} of the database is damaged")));
    if let Some(record) = text("record")? {
        return Ok(Stored::of_record(id, Record::from_json(&record).map_err(|_| damaged())?));
    }
    let mut transcript = Transcript::new(row.get::<_, String>("spec")?);
    (transcript.players, transcript.start) =
        ([row.get("first")?, row.get("second")?], text("start")?);
    let (result, outcomes) =
        (text("result")?, [Outcome::Win(Side::First), Outcome::Win(Side::Second), Outcome::Draw]);
    transcript.result = outcomes.into_iter().find(|outcome| Some(outcome.to_string()) == result);
    transcript.steps =
        text("moves")?.unwrap_or_default().split_whitespace().map(Step::new).collect();
    let list = |column| text(column).map(|text| text.unwrap_or_else(|| "[]".into()));
    transcript.tags = serde_json::from_str(&list("tags")?).map_err(|_| damaged())?;
    let notes = serde_json::from_str(&list("notes")?).map_err(|_| damaged())?;
    restore_notes(&mut transcript, notes).ok_or_else(damaged)?;
    Ok(Stored::of_transcript(id, transcript))
}
