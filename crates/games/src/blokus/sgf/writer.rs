//! Writing a transcript as SGF.

use plyworks_core::{BadInput, Game, Notation, Options, Outcome, Spec, Step, Transcript};

use super::syntax::runs_into_a_property;
use super::{MARKS, MAX_DEPTH, RULES, VARIANT};
use crate::blokus::rules::SIDES;
use crate::blokus::{Blokus, Move};

const COLOURS: [&str; 2] = ["B", "W"];
/// PGN's tags that SGF has under other names.
const RENAMED: [(&str, &str); 4] =
    [("Event", "EV"), ("Round", "RO"), ("Date", "DT"), ("Site", "PC")];

/// A game of Blokus as SGF, with its line ending. It fails if a move is illegal.
pub fn write(transcript: &Transcript) -> Result<String, BadInput> {
    let spec: Spec = transcript.game.parse()?;
    if spec.name() != Blokus::NAME {
        let quoted = BadInput::quote(spec.name());
        return Err(BadInput::new(format!("a .blksgf file holds blokus, not {quoted}")));
    }
    let opening = Blokus::start(&Options::new(&spec, Blokus::SETTINGS)?)?;
    let start = transcript.start.as_deref().map_or(Ok(opening), |text| opening.read_any(text))?;
    let mut moves = String::new();
    let end = line(&mut moves, start, &transcript.steps, 1)?;

    let mut text = String::from("(\n;");
    let tags = transcript.tags.iter().map(|(name, value)| (property_name(name), value.clone()));
    let mut tags: Vec<_> = tags.collect();
    if let Some(result) = transcript.outcome().filter(|_| transcript.tag("RE").is_none()) {
        tags.push(("RE".into(), result_text(result, &end, transcript.tag("Termination"))));
    }
    let [black, white] = transcript.sides();
    let rules = if opening.contest { "contest" } else { "" };
    let own = [("GM", VARIANT), ("CA", "UTF-8"), (RULES, rules), ("PB", black), ("PW", white)];
    for (name, value) in own.into_iter().filter(|(_, value)| !value.is_empty()) {
        property(&mut text, name, [value]);
    }
    properties(&mut text, &tags);
    if start != opening {
        set_up(&mut text, &opening, &start);
    }
    comment(&mut text, &transcript.comments);
    Ok(text + &moves + "\n)\n")
}

/// The name under which a tag is written.
pub fn property_name(tag: &str) -> String {
    let renamed = RENAMED.iter().find(|(pgn, _)| *pgn == tag).map_or(tag, |(_, sgf)| sgf);
    renamed.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect()
}

/// `termination` is why the game ended, in PGN's words.
fn result_text(result: Outcome, end: &Blokus, termination: Option<&str>) -> String {
    let margin = match termination {
        _ if end.outcome() == Some(result) => &end.lead().abs().to_string(),
        Some("normal") => "R",
        Some("time forfeit") => "T",
        Some("rules infraction" | "abandoned") => "F",
        _ => "",
    };
    match result {
        Outcome::Win(side) => format!("{}+{margin}", COLOURS[side.index()]),
        Outcome::Draw => "0".into(),
    }
}

fn property(text: &mut String, name: &str, values: impl IntoIterator<Item = impl ToString>) {
    for (place, value) in values.into_iter().enumerate() {
        let plain = value.to_string();
        let mut value = plain.replace('\\', r"\\").replace(']', r"\]");
        if runs_into_a_property(&plain) {
            value = value.replace('[', r"\[");
        }
        *text += &format!("{}[{value}]", if place == 0 { name } else { "" });
    }
}

fn properties(text: &mut String, tags: &[(String, String)]) {
    for same in tags.chunk_by(|a, b| a.0 == b.0).filter(|same| !same[0].0.is_empty()) {
        property(text, &same[0].0, same.iter().map(|(_, value)| value));
    }
}

fn comment(text: &mut String, comments: &[String]) {
    property(text, "C", (!comments.is_empty()).then(|| comments.join("\n")));
}

fn set_up(text: &mut String, from: &Blokus, to: &Blokus) {
    let only_in = |this: &Blokus, other: &Blokus, side| {
        let others = other.pieces(side);
        this.pieces(side).into_iter().filter(move |piece| !others.contains(piece))
    };
    property(text, "AE", SIDES.into_iter().flat_map(|side| only_in(from, to, side)));
    for (side, name) in SIDES.into_iter().zip(["AB", "AW"]) {
        property(text, name, only_in(to, from, side));
    }
    property(text, "PL", [COLOURS[to.turn.index()]]);
}

/// Writes a line with its variations, and gives the position at its end.
fn line(
    text: &mut String,
    mut game: Blokus,
    steps: &[Step],
    depth: usize,
) -> Result<Blokus, BadInput> {
    let mut forks = Vec::new();
    for (place, step) in steps.iter().enumerate() {
        if !step.variations.is_empty() {
            *text += "\n(";
            forks.push((game, &step.variations));
        }
        if !step.preface.is_empty() {
            *text += "\n;";
            comment(text, &step.preface);
        }
        // The next move implies a pass, unless it has more to say or is the last.
        let is_plain = step.comments.is_empty()
            && step.glyphs.is_empty()
            && step.tags.is_empty()
            && step.variations.is_empty();
        let is_followed = |next: &Step| next.leap.is_none() && next.mv.parse() != Ok(Move::PASS);
        game = node(text, game, step, is_plain && steps.get(place + 1).is_some_and(is_followed))?;
    }
    if depth + forks.len() > MAX_DEPTH {
        return Err(BadInput::new(format!("variations nest more than {MAX_DEPTH} deep")));
    }
    for (place, (game, variations)) in forks.into_iter().enumerate().rev() {
        *text += "\n)";
        for variation in variations.iter().filter(|variation| !variation.is_empty()) {
            *text += "\n(";
            line(text, game, variation, depth + place + 1)?;
            *text += "\n)";
        }
    }
    Ok(game)
}

fn node(
    text: &mut String,
    game: Blokus,
    step: &Step,
    may_be_implied: bool,
) -> Result<Blokus, BadInput> {
    let (mv, next) = match &step.leap {
        Some(leap) => (Move::PASS, game.read_any(leap)?),
        None => {
            let place = || format!("move {}", BadInput::quote(&step.mv));
            let mv = game.read_recorded_move(&step.mv).map_err(|error| error.within(place()))?;
            (mv, game.after(mv))
        }
    };
    if mv != Move::PASS {
        *text += "\n;";
        property(text, COLOURS[game.turn.index()], [mv]);
    } else if !may_be_implied || next.placed != game.placed {
        *text += "\n;";
        set_up(text, &game, &next);
    }
    if let Some((name, degree, _)) = MARKS.iter().find(|(.., glyph)| step.glyphs.contains(glyph)) {
        property(text, name, [degree]);
    }
    properties(text, &step.tags);
    comment(text, &step.comments);
    Ok(next)
}
