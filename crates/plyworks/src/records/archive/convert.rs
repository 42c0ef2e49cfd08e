//! Records as transcripts and back, so that a match in PGN or SGF can be resumed and reported on.
//!
//! What a player reported of a move is its comment, as in `+0.35 0.012345s 40960n`. The tag
//! `Plyworks` holds the record without its moves, with `'` for `"`.

use serde_json::{Map, Value, json};

use super::{Format, notes};
use crate::{BadInput, Notation, Options, Outcome, Record, RecordedMove, Score, Side, Termination};
use crate::{Fixture, Spec, Step, Transcript};

pub(super) const MATCH_EVENT: &str = "Plyworks match";
const TAG: &str = "Plyworks";
const NOTES: &str = "notes";

pub(super) fn transcript(record: &Record) -> Transcript {
    let mut transcript = Transcript::new(&record.game);
    (transcript.start, transcript.result) = (record.start.clone(), Some(record.result));
    let name = |seat: usize| {
        let fixture = record.fixture.as_ref()?;
        fixture.field.names.get(*fixture.seats.get(seat)?)
    };
    let players = record.players.iter().enumerate();
    transcript.players = players.map(|(seat, spec)| name(seat).unwrap_or(spec).clone()).collect();
    transcript.steps = record.moves.iter().map(step).collect();
    transcript.comments.clone_from(&record.comments);
    if let Some(tags) = &record.tags {
        // A report that was read from a comment is not written a second time.
        for (step, mv) in transcript.steps.iter_mut().zip(&record.moves) {
            let mut bare = Step::new(&mv.mv);
            bare.comments.clone_from(&mv.comments);
            if recorded_move(bare.clone(), None).seconds.is_some() {
                *step = bare;
            }
        }
        transcript.tags.clone_from(tags);
        return transcript;
    }

    let mut rest = record.clone();
    // Inverse chess is written forwards, without its players' reports, so its tag holds them too.
    if !is_inverse(&record.game) {
        (rest.moves, rest.comments) = Default::default();
    }
    let mut tags = vec![
        ("Event", MATCH_EVENT.into()),
        ("Termination", termination(record.reason, &record.game).into()),
        (TAG, rest.to_json().replace('\'', "\\u0027").replace('"', "'")),
    ];
    if let Some(fixture) = &record.fixture {
        tags.push(("Round", fixture.number.saturating_add(1).to_string()));
    }
    transcript.tags = tags.into_iter().map(|(name, value)| (name.into(), value)).collect();
    transcript
}

/// PGN calls a resignation normal. That will do only where a reader can play the game through to tell.
pub(super) fn termination(reason: Termination, game: &str) -> &'static str {
    match reason {
        Termination::Resignation if !has_own_format(game) => "resignation",
        Termination::Rules | Termination::Resignation => "normal",
        Termination::Adjudication => "adjudication",
        Termination::Time => "time forfeit",
        Termination::Illegal => "rules infraction",
        Termination::Crash | Termination::Flood | Termination::Forfeit => "abandoned",
    }
}

/// Why a game from another program ended: as SGF's `RE` or PGN's `Termination` says, or as its board shows.
pub(super) fn reason(transcript: &Transcript) -> Termination {
    let margin = transcript.tag("RE").and_then(|result| Some(result.split_once('+')?.1));
    let stated = margin.or(transcript.tag("Termination")).unwrap_or_default().trim().to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| stated.contains(word));
    let is_draw = transcript.result == Some(Outcome::Draw.into());
    match &*stated {
        "r" => Termination::Resignation,
        "t" => Termination::Time,
        "f" => Termination::Forfeit,
        "" | "normal" if !has_own_format(&transcript.game) => Termination::Rules,
        _ if ends_by_the_rules(transcript) => Termination::Rules,
        _ if says(&["time"]) && !says(&["adjudicat"]) => Termination::Time,
        _ if is_draw || says(&["adjudicat"]) => Termination::Adjudication,
        _ if says(&["resign"]) => Termination::Resignation,
        _ if says(&["illegal"]) => Termination::Illegal,
        _ if says(&["forfeit", "abandon", "infraction", "stalled"]) => Termination::Forfeit,
        // SGF would have said so.
        _ if margin.is_some() => Termination::Adjudication,
        _ => Termination::Resignation,
    }
}

fn has_own_format(game: &str) -> bool {
    Format::of_game(Spec::name_in(game)).is_some()
}

/// Whether the rules can be seen to give a game its result, as they can if it has a format of its own.
fn ends_by_the_rules(transcript: &Transcript) -> bool {
    #[allow(unused, reason = "it serves only games whose features are on")]
    fn agrees<G: Notation>(spec: &Spec, transcript: &Transcript) -> Option<bool> {
        let mut game = G::start(&Options::new(spec, G::SETTINGS).ok()?).ok()?;
        if let Some(start) = &transcript.start {
            game = game.read_position(start)?.ok()?;
        }
        let mut keys = Vec::new();
        for step in &transcript.steps {
            keys.push(game.key());
            game.play(game.read_recorded_move(&step.mv).ok()?);
        }
        let repetitions = keys.iter().filter(|&&key| key == game.key()).count();
        let outcome = game.outcome().or((repetitions >= 2).then_some(Outcome::Draw));
        Some(outcome.map(Into::into) == transcript.result)
    }
    let Ok(spec) = transcript.game.parse::<Spec>() else { return false };
    match spec.name() {
        #[cfg(feature = "chess")]
        "chess" => agrees::<crate::games::chess::Chess>(&spec, transcript) == Some(true),
        #[cfg(feature = "blokus")]
        "blokus" => agrees::<crate::games::blokus::Blokus>(&spec, transcript) == Some(true),
        _ => false,
    }
}

/// Whether a step has more than its move and its comments.
pub(super) fn has_notes(step: &Step) -> bool {
    let is_bare = step.leap.is_none() && step.variations.is_empty() && step.preface.is_empty();
    !(is_bare && step.glyphs.is_empty() && step.tags.is_empty())
}

/// The players, the moves and the comments alone.
pub(super) fn plain_record(transcript: &Transcript) -> Record {
    let mut record = Record::new(transcript.game.clone(), transcript.players.clone());
    (record.start, record.comments) = (transcript.start.clone(), transcript.comments.clone());
    let recorded = |step: &Step| RecordedMove {
        comments: step.comments.clone(),
        ..RecordedMove::new(step.mv.clone())
    };
    record.moves = transcript.steps.iter().map(recorded).collect();
    record
}

/// A game with any set-up before its first move as its start.
fn without_set_ups(mut transcript: Transcript) -> Transcript {
    let is_set_up = |step: &&Step| step.leap.is_some() && step.variations.is_empty();
    let set_ups = transcript.steps.iter().take_while(is_set_up).count();
    for step in transcript.steps.drain(..set_ups) {
        transcript.start = step.leap;
        transcript.comments.extend(step.comments);
    }
    transcript
}

/// A line of a file of records that says all that a transcript does. An unfinished game has null
/// for its result and its reason, and `notes` has what a [`Record`] has no room for.
pub(super) fn whole_record(transcript: Transcript) -> String {
    let mut game = without_set_ups(transcript);
    let is_inverse_played_forwards = inverse_record(&game).is_some();
    let mut record =
        record(game.clone()).filter(|_| !is_inverse_played_forwards).unwrap_or_else(|| {
            let tags =
                Some(game.tags.clone()).filter(|tags| !tags.is_empty() || game.result.is_some());
            let record = Record { tags, reason: reason(&game), ..plain_record(&game) };
            Record { result: game.result.unwrap_or(record.result), ..record }
        });
    if record.tags.is_none() {
        let implied = self::transcript(&record).tags;
        record.tags =
            Some(game.tags.clone()).filter(|tags| tags.iter().any(|it| !implied.contains(it)));
    }
    let mut json: Map<_, _> = serde_json::from_str(&record.to_json()).expect("it is an object");
    if game.result.is_none() {
        (json["result"], json["reason"]) = (Value::Null, Value::Null);
        json.shift_remove("rewards");
    }
    // The record has the main line's comments.
    game.comments.clear();
    game.steps.iter_mut().for_each(|step| step.comments.clear());
    if let Some(notes) = notes::list(&game) {
        json["version"] = Record::VERSION.into();
        json.insert(NOTES.into(), serde_json::from_str(&notes).expect("it is JSON"));
    }
    Value::from(json).to_string()
}

/// Reads such a line, if it is more than a [`Record`].
pub(super) fn read_whole_record(text: &str) -> Option<Result<Transcript, BadInput>> {
    let mut json: Map<_, _> = serde_json::from_str(text).ok()?;
    let (notes, is_finished) = (json.shift_remove(NOTES), !json.get("result")?.is_null());
    if !is_finished {
        json.extend([("result".into(), json!("draw")), ("reason".into(), json!("rules"))]);
    } else if notes.is_none() {
        return None;
    }
    Some(Record::from_json(&Value::from(json).to_string()).and_then(|record| {
        let mut game = transcript(&record);
        if !is_finished {
            (game.result, game.tags) = (None, record.tags.unwrap_or_default());
        }
        let plain = game.steps.clone();
        let fits = notes
            .is_none_or(|notes| notes::restore(&mut game, &notes.to_string()).is_some())
            && game.steps.iter().zip(&plain).all(|(step, plain)| step.mv == plain.mv);
        game.steps.iter_mut().zip(plain).for_each(|(step, plain)| step.comments = plain.comments);
        fits.then_some(game).ok_or_else(|| BadInput::new("its `notes` do not fit its moves"))
    }))
}

pub(super) fn is_inverse(game: &str) -> bool {
    game.parse::<Spec>().is_ok_and(|spec| spec.name() == "inverse")
}

fn step(mv: &RecordedMove) -> Step {
    let mut step = Step::new(&mv.mv);
    step.comments = report(mv).into_iter().chain(mv.comments.iter().cloned()).collect();
    step
}

/// What the move's player reported, as a comment.
fn report(mv: &RecordedMove) -> Option<String> {
    let words = [
        mv.score.map(score_text),
        mv.seconds.map(|seconds| format!("{seconds}s")),
        mv.nodes.map(|nodes| format!("{nodes}n")),
    ];
    words.into_iter().flatten().reduce(|text, word| text + " " + &word)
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

/// The record in our tag, unless the tag was copied from a game of another kind.
fn tagged_record(transcript: &Transcript) -> Option<Record> {
    let record = Record::from_json(&transcript.tag(TAG)?.replace('\'', "\"")).ok()?;
    let (tagged, written) = (Spec::name_in(&record.game), Spec::name_in(&transcript.game));
    (tagged == written || (tagged, written) == ("inverse", "chess")).then_some(record)
}

/// The fixture that [`record`] would give, at a fraction of the cost. It leaves out inverse chess.
pub(super) fn fixture(transcript: &Transcript) -> Option<Fixture> {
    let mut leaps =
        transcript.steps.iter().map(|step| step.leap.is_some()).skip_while(|&leap| leap);
    let has_record = transcript.result.is_some() && !leaps.any(|leap| leap);
    tagged_record(transcript).filter(|record| has_record && !is_inverse(&record.game))?.fixture
}

/// The game of inverse chess that a game of chess was written from, with the comments that have
/// been added since. With a null move or more moves it has become a game of chess.
pub(super) fn inverse_record(transcript: &Transcript) -> Option<Record> {
    let mut record = tagged_record(transcript).filter(|record| is_inverse(&record.game))?;
    (!is_inverse(&transcript.game)).then_some(())?;
    let is_spawn = |mv: &&mut RecordedMove| mv.mv.contains('@');
    let unmoves: Vec<_> = record.moves.iter_mut().filter(|mv| !is_spawn(mv)).collect();
    let leaps = transcript.steps.iter().any(|step| step.leap.is_some());
    if leaps || transcript.steps.len() > unmoves.len() {
        return None;
    }
    let add = |comments: &mut Vec<String>, found: &[String]| {
        let added: Vec<_> = found.iter().filter(|text| !comments.contains(text)).cloned().collect();
        comments.extend(added);
    };
    for (unmove, step) in unmoves.into_iter().zip(transcript.steps.iter().rev()) {
        add(&mut unmove.comments, &step.comments);
    }
    add(&mut record.comments, &transcript.comments);
    Some(record)
}

pub(super) fn record(transcript: Transcript) -> Option<Record> {
    if let Some(record) = inverse_record(&transcript) {
        return Some(record);
    }
    let (result, transcript) = (transcript.result?, without_set_ups(transcript));
    if transcript.steps.iter().any(|step| step.leap.is_some()) {
        return None;
    }
    let ours = tagged_record(&transcript).filter(|record| !is_inverse(&record.game));
    let has_own_format = has_own_format(&transcript.game);
    let mut record = ours.unwrap_or_else(|| {
        let tags = Some(transcript.tags.clone()).filter(|tags| has_own_format || !tags.is_empty());
        Record { reason: reason(&transcript), tags, ..plain_record(&transcript) }
    });
    // In both games that have such files the sides take turns, and a position's second field says whose it is.
    let second = if transcript.game.starts_with("chess") { "b" } else { "w" };
    let second_starts =
        transcript.start.as_ref().is_some_and(|start| start.split(' ').nth(1) == Some(second));
    let sides = [Side::First, Side::Second].into_iter().cycle().skip(second_starts.into());
    let sides = sides.map(|side| has_own_format.then_some(side));
    (record.result, record.comments) = (result, transcript.comments);
    let recorded = |(step, side): (Step, Option<Side>)| match record.tags {
        Some(_) => RecordedMove { comments: step.comments.clone(), ..recorded_move(step, side) },
        None => recorded_move(step, side),
    };
    record.moves = transcript.steps.into_iter().zip(sides).map(recorded).collect();
    Some(record)
}

/// A step's first comment may be a report, ours or that of another referee: `+0.35/12 0.5s`.
fn recorded_move(step: Step, side: Option<Side>) -> RecordedMove {
    let mut mv = RecordedMove::new(step.mv);
    // SGF joins a move's comments by lines.
    let first = step.comments.first().map_or("", String::as_str);
    let (line, more) =
        first.split_once('\n').map_or((first, None), |(line, more)| (line, Some(more)));
    let mut words = line.split(' ').peekable();
    let score = words.next_if(|word| !word.ends_with('s') && read_score(word).is_some());
    let seconds = words.next().and_then(|word| word.strip_suffix('s')?.parse().ok());
    mv.seconds = seconds.filter(|seconds: &f64| seconds.is_finite());
    if mv.seconds.is_some() {
        mv.nodes = words.next().and_then(|word| word.strip_suffix('n')?.parse().ok());
        (mv.side, mv.score) = (side.map(Into::into), score.and_then(read_score));
    }
    mv.comments = match report(&mv).is_some_and(|report| report == line) {
        true => more.map(String::from).into_iter().chain(step.comments[1..].to_vec()).collect(),
        false => step.comments,
    };
    mv
}
