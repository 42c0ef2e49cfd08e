//! Records as transcripts and back, so that a match in PGN or SGF can be resumed and reported on.
//!
//! What a player reported of a move is its comment, as in `+0.35 0.012345s 40960n`. The tag
//! `Plyworks` holds the record without its moves, with `'` for `"`.

use serde_json::{Value, json};

use crate::{BadInput, Reason, Record, RecordedMove, Score, Side, Spec, Step, Transcript};

pub(super) const MATCH_EVENT: &str = "Plyworks match";
const TAG: &str = "Plyworks";

pub(super) fn transcript(record: &Record) -> Transcript {
    let mut transcript = Transcript::new(&record.game);
    (transcript.start, transcript.result) = (record.start.clone(), Some(record.result));
    let name = |side: usize| {
        record.fixture.as_ref().and_then(|fixture| fixture.field.names.get(fixture.seats[side]))
    };
    transcript.players = [0, 1].map(|side| name(side).unwrap_or(&record.players[side]).clone());
    transcript.steps = record.moves.iter().map(step).collect();

    let mut rest = record.clone();
    // Inverse chess is written forwards, without its players' reports, so its tag holds them too.
    if !is_inverse(&record.game) {
        rest.moves.clear();
    }
    let mut tags = vec![
        ("Event", MATCH_EVENT.into()),
        ("Termination", termination(record.reason).into()),
        (TAG, rest.to_json().replace('\'', "\\u0027").replace('"', "'")),
    ];
    if let Some(fixture) = &record.fixture {
        tags.push(("Round", fixture.number.saturating_add(1).to_string()));
    }
    transcript.tags = tags.into_iter().map(|(name, value)| (name.into(), value)).collect();
    transcript
}

pub(super) fn termination(reason: Reason) -> &'static str {
    match reason {
        Reason::Rules | Reason::Resignation => "normal",
        Reason::Adjudication => "adjudication",
        Reason::Time => "time forfeit",
        Reason::Illegal => "rules infraction",
        Reason::Crash | Reason::Flood => "abandoned",
    }
}

/// Whether it has nothing but legal moves.
pub(super) fn is_bare(transcript: &Transcript) -> bool {
    transcript.comments.is_empty()
        && transcript.steps.iter().all(|step| *step == Step::new(&step.mv))
}

/// The players and the moves alone.
pub(super) fn plain_record(transcript: &Transcript) -> Record {
    let mut record = Record::new(transcript.game.clone(), transcript.players.clone());
    record.start.clone_from(&transcript.start);
    record.moves = transcript.steps.iter().map(|step| RecordedMove::new(step.mv.clone())).collect();
    record
}

/// A line of a file of records. An unfinished game has null for its result and its reason.
pub(super) fn bare_record(transcript: &Transcript) -> String {
    let record = plain_record(transcript);
    match transcript.result {
        Some(result) => Record { result, ..record }.to_json(),
        None => record
            .to_json()
            .replace(r#""result":"draw","reason":"rules""#, r#""result":null,"reason":null"#),
    }
}

/// Reads such a line, if its result is null.
pub(super) fn unfinished_record(text: &str) -> Option<Result<Transcript, BadInput>> {
    let mut json: Value = serde_json::from_str(text).ok()?;
    json.get("result")?.as_null()?;
    (json["result"], json["reason"]) = (json!("draw"), json!("rules"));
    Some(Record::from_json(&json.to_string()).map(|record| {
        let mut transcript = transcript(&record);
        (transcript.result, transcript.tags) = (None, Vec::new());
        transcript
    }))
}

pub(super) fn is_inverse(game: &str) -> bool {
    game.parse::<Spec>().is_ok_and(|spec| spec.name() == "inverse")
}

fn step(mv: &RecordedMove) -> Step {
    let mut step = Step::new(&mv.mv);
    let words = [
        mv.score.map(score_text),
        mv.seconds.map(|seconds| format!("{seconds}s")),
        mv.nodes.map(|nodes| format!("{nodes}n")),
    ];
    step.comments.extend(words.into_iter().flatten().reduce(|text, word| text + " " + &word));
    step
}

/// Pawns, or the moves to mate.
fn score_text(value: i32) -> String {
    let plies = Score::win_in(0).value().saturating_sub(value.saturating_abs()).max(0) as u32;
    match Score::estimate(value).value() == value {
        true => format!("{:+.2}", f64::from(value) / 100.0),
        false => format!("{}M{}", if value > 0 { '+' } else { '-' }, plies.div_ceil(2)),
    }
}

fn read_score(word: &str) -> Option<i32> {
    let score = match word.split('/').next()?.split_at_checked(2)? {
        ("+M", moves) => {
            Score::win_in(moves.parse::<u32>().ok()?.saturating_mul(2).saturating_sub(1))
        }
        ("-M", moves) => Score::loss_in(moves.parse::<u32>().ok()?.saturating_mul(2)),
        (start, rest) if word.contains('.') => {
            Score::estimate(([start, rest].concat().parse::<f64>().ok()? * 100.0).round() as i32)
        }
        _ => return None,
    };
    Some(score.value())
}

fn tagged_record(transcript: &Transcript) -> Option<Record> {
    Record::from_json(&transcript.tag(TAG)?.replace('\'', "\"")).ok()
}

/// The game of inverse chess that a game of chess was written from.
pub(super) fn inverse_record(transcript: &Transcript) -> Option<Record> {
    tagged_record(transcript).filter(|record| is_inverse(&record.game))
}

pub(super) fn record(transcript: Transcript) -> Option<Record> {
    if let Some(record) = inverse_record(&transcript) {
        return Some(record);
    }
    let ours = tagged_record(&transcript);
    // In both games that have such files the sides take turns, and a position's second field says whose it is.
    let second = if transcript.game.starts_with("chess") { "b" } else { "w" };
    let second_starts =
        transcript.start.as_ref().is_some_and(|start| start.split(' ').nth(1) == Some(second));
    let mut record = ours.unwrap_or_else(|| {
        let mut record = Record::new(transcript.game, transcript.players);
        record.start = transcript.start;
        record
    });
    record.result = transcript.result?;
    let sides = [Side::First, Side::Second].into_iter().cycle().skip(second_starts.into());
    let recorded = |(step, side): (Step, Side)| {
        let words = || step.comments.iter().take(1).flat_map(|comment| comment.split(' '));
        let mut mv = RecordedMove::new(step.mv.clone());
        mv.seconds = words()
            .find_map(|word| word.strip_suffix('s')?.parse().ok())
            .filter(|seconds: &f64| seconds.is_finite());
        mv.nodes = words().find_map(|word| word.strip_suffix('n')?.parse().ok());
        mv.side = mv.seconds.map(|_| side);
        mv.score = mv.side.and(words().next()).and_then(read_score);
        step.leap.is_none().then_some(mv)
    };
    record.moves = transcript.steps.into_iter().zip(sides).map(recorded).collect::<Option<_>>()?;
    Some(record)
}
