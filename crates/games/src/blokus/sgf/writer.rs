//! Writing a transcript as SGF.

use plyworks_core::{BadInput, Notation, Options, Rewards, Spec, Step, Transcript};

use super::position::{PASS, Position};
use super::syntax::runs_into_a_property;
use super::{MARKS, MAX_DEPTH, RULES, player_properties};
use crate::blokus::{Blokus, Variant};

/// PGN's tags that SGF has under other names.
const RENAMED: [(&str, &str); 4] =
    [("Event", "EV"), ("Round", "RO"), ("Date", "DT"), ("Site", "PC")];

/// A game of Blokus as SGF, with its line ending. It fails if a move is illegal.
pub fn write(transcript: &Transcript) -> Result<String, BadInput> {
    let spec: Spec = transcript.game.parse()?;
    let variant = Variant::of(&spec).ok_or_else(|| {
        BadInput::new(format!("a .blksgf file holds blokus, not {}", BadInput::quote(spec.name())))
    })?;
    #[cfg(feature = "blokus-classic")]
    if variant.colours.len() > 2 {
        let opening = crate::blokus::four::BlokusClassic::opening(variant.spec.contains("teams"));
        return game(transcript, variant, opening, "");
    }
    let opening = Blokus::start(&Options::new(&spec, Blokus::SETTINGS)?)?;
    game(transcript, variant, opening, if opening.contest { "contest" } else { "" })
}

fn game(
    transcript: &Transcript,
    variant: &Variant,
    opening: impl Position,
    rules: &str,
) -> Result<String, BadInput> {
    let start = transcript.start.as_deref().map_or(Ok(opening), |text| opening.read(text))?;
    let mut moves = String::new();
    let end = line(&mut moves, variant, start, &transcript.steps, 1)?;

    let mut text = String::from("(\n;");
    let tags = transcript.tags.iter().map(|(name, value)| (property_name(name), value.clone()));
    let mut tags: Vec<_> = tags.collect();
    if let Some(result) = transcript.result.filter(|_| transcript.tag("RE").is_none()) {
        let stated = result_text(result, &end, transcript.tag("Termination"));
        tags.extend(stated.map(|text| ("RE".into(), text)));
    }
    let players =
        player_properties(variant).iter().zip(&transcript.players).take(end.standing().0.len());
    let own = [("GM", variant.name), ("CA", "UTF-8"), (RULES, rules)].into_iter();
    for (name, value) in
        own.chain(players.map(|(it, name)| (*it, &**name))).filter(|it| !it.1.is_empty())
    {
        property(&mut text, name, [value]);
    }
    properties(&mut text, &tags);
    if start != opening {
        set_up(&mut text, variant, &opening, &start);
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
fn result_text(result: Rewards, end: &impl Position, termination: Option<&str>) -> Option<String> {
    let (points, counted) = end.standing();
    let [first, second] = points[..] else {
        return (counted != Some(result))
            .then(|| Vec::from_iter(result.iter().map(f32::to_string)).join(" "));
    };
    let margin = match termination {
        _ if counted == Some(result) => &first.abs_diff(second).to_string(),
        Some("normal" | "resignation") => "R",
        Some("time forfeit") => "T",
        Some("rules infraction" | "abandoned") => "F",
        _ => "",
    };
    Some(
        result
            .winner()
            .map_or("0".into(), |seat| format!("{}+{margin}", ["B", "W"][seat.index() % 2])),
    )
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

fn set_up<P: Position>(text: &mut String, variant: &Variant, from: &P, to: &P) {
    let only_in = |this: &P, other: &P, seat| {
        let others = other.pieces_of(seat);
        this.pieces_of(seat).into_iter().filter(move |piece| !others.contains(piece))
    };
    let seats = 0..variant.colours.len();
    property(text, "AE", seats.clone().flat_map(|seat| only_in(from, to, seat)));
    for seat in seats {
        property(text, &format!("A{}", variant.colour(seat)), only_in(to, from, seat));
    }
    property(text, "PL", [variant.colour(to.seat())]);
}

/// Writes a line with its variations, and gives the position at its end.
fn line<P: Position>(
    text: &mut String,
    variant: &Variant,
    mut game: P,
    steps: &[Step],
    depth: usize,
) -> Result<P, BadInput> {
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
        let is_placement = |next: &Step| ![PASS, "0000"].contains(&&*next.mv.to_lowercase());
        let others = steps[place + 1..].iter().take(variant.colours.len() - 1);
        let is_followed = others.take_while(|next| next.leap.is_none()).any(is_placement);
        game = node(text, variant, game, step, is_plain && is_followed)?;
    }
    if depth + forks.len() > MAX_DEPTH {
        return Err(BadInput::new(format!("variations nest more than {MAX_DEPTH} deep")));
    }
    for (place, (game, variations)) in forks.into_iter().enumerate().rev() {
        *text += "\n)";
        for variation in variations.iter().filter(|variation| !variation.is_empty()) {
            *text += "\n(";
            line(text, variant, game, variation, depth + place + 1)?;
            *text += "\n)";
        }
    }
    Ok(game)
}

fn node<P: Position>(
    text: &mut String,
    variant: &Variant,
    game: P,
    step: &Step,
    may_be_implied: bool,
) -> Result<P, BadInput> {
    let place = |error: BadInput| error.within(format!("move {}", BadInput::quote(&step.mv)));
    let (mv, next) = match &step.leap {
        Some(leap) => (PASS.into(), game.read(leap)?),
        None => game.played(&step.mv).map_err(place)?,
    };
    let has_same_pieces = |seat| next.pieces_of(seat) == game.pieces_of(seat);
    if mv != PASS {
        *text += "\n;";
        property(text, variant.colour(game.seat()), [mv]);
    } else if !may_be_implied || !(0..variant.colours.len()).all(has_same_pieces) {
        *text += "\n;";
        set_up(text, variant, &game, &next);
    }
    if let Some((name, degree, _)) = MARKS.iter().find(|(.., glyph)| step.glyphs.contains(glyph)) {
        property(text, name, [degree]);
    }
    properties(text, &step.tags);
    comment(text, &step.comments);
    Ok(next)
}
