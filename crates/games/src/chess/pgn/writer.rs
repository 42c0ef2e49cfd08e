//! Writing a transcript in PGN's export format.

use plyworks_core::{BadInput, Game, Notation, Options, Outcome, Side, Spec, Step, Transcript};

use super::{MAX_DEPTH, NULL_MOVE};
use crate::chess::{Chess, fen};

const LINE_LENGTH: usize = 79;
/// The first four of the seven tags that every game has, with what stands for an unknown value.
const ROSTER: [(&str, &str); 4] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];

/// A game of chess as PGN, ending in an empty line. It fails if a move is illegal.
pub fn write(transcript: &Transcript) -> Result<String, BadInput> {
    let spec: Spec = transcript.game.parse()?;
    if spec.name() != Chess::NAME {
        let quoted = BadInput::quote(spec.name());
        return Err(BadInput::new(format!("PGN holds chess, not {quoted}")));
    }
    let mut start = Chess::start(&Options::new(&spec, Chess::SETTINGS)?)?;
    if let Some(position) = &transcript.start {
        start = fen::read(position, start.is_chess960())?;
    }
    let result = result_text(transcript.outcome());
    let mut words = Vec::new();
    comments(&transcript.comments, &mut words);
    line(&transcript.steps, start.clone(), 0, &mut words)?;
    words.push(result.into());
    Ok(format!("{}\n{}\n\n", tags(transcript, &start, result), wrap(&words)))
}

pub(super) fn result_text(result: Option<Outcome>) -> &'static str {
    match result {
        Some(Outcome::Win(Side::First)) => "1-0",
        Some(Outcome::Win(Side::Second)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

fn tags(transcript: &Transcript, start: &Chess, result: &str) -> String {
    let [white, black] = transcript.sides().map(|name| if name.is_empty() { "?" } else { name });
    let mut tags =
        ROSTER.map(|(name, unknown)| (name, transcript.tag(name).unwrap_or(unknown))).to_vec();
    tags.extend([("White", white), ("Black", black), ("Result", result)]);
    let fen = start.to_string();
    if start.is_chess960() {
        tags.push(("Variant", "Chess960"));
    }
    if start.is_chess960() || *start != Chess::default() {
        tags.extend([("SetUp", "1"), ("FEN", &fen)]);
    }
    let fixed = tags.len();
    for (name, value) in &transcript.tags {
        if !tags[..fixed].iter().any(|(other, _)| other.eq_ignore_ascii_case(name)) {
            tags.push((name, value));
        }
    }
    let tag = |(name, value): (&str, &str)| {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        format!("[{name} \"{value}\"]\n")
    };
    tags.into_iter().map(tag).collect()
}

/// The number of the move that is to be played, as in `12.` or `12...`.
fn number(game: &Chess) -> String {
    let dots = if game.turn() == Side::First { "." } else { "..." };
    format!("{}{dots}", game.board.fullmove_number())
}

/// Puts a move and its number in front of an error.
pub(super) fn at_move(game: &Chess, text: &str, error: BadInput) -> BadInput {
    error.within(format!("move {} {}", number(game), BadInput::quote(text)))
}

fn line(
    steps: &[Step],
    mut game: Chess,
    depth: usize,
    words: &mut Vec<String>,
) -> Result<(), BadInput> {
    if depth > MAX_DEPTH {
        return Err(BadInput::new(format!("variations nest more than {MAX_DEPTH} deep")));
    }
    let mut interrupted = true;
    for step in steps {
        comments(&step.preface, words);
        let (text, next) = match game.passed().filter(|_| step.mv == NULL_MOVE) {
            Some(passed) => ("--".into(), passed),
            None => {
                let mv =
                    game.read_move(&step.mv).map_err(|error| at_move(&game, &step.mv, error))?;
                (game.show_move(mv), game.after(mv))
            }
        };
        let is_numbered = interrupted || game.turn() == Side::First;
        words.push(if is_numbered { format!("{} {text}", number(&game)) } else { text });
        words.extend(step.glyphs.iter().map(|glyph| format!("${glyph}")));
        comments(&step.comments, words);
        for variation in step.variations.iter().filter(|variation| !variation.is_empty()) {
            let first = words.len();
            line(variation, game.clone(), depth + 1, words)?;
            words[first].insert(0, '(');
            words.last_mut().into_iter().for_each(|last| last.push(')'));
        }
        (game, interrupted) = (next, !step.comments.is_empty() || !step.variations.is_empty());
    }
    Ok(())
}

/// A comment is one word, so that no line break changes it. PGN has no way to write a brace in one.
fn comments(comments: &[String], words: &mut Vec<String>) {
    let safe =
        |text: &String| text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
    words.extend(comments.iter().map(|text| format!("{{{}}}", safe(text))));
}

fn wrap(words: &[String]) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for word in words {
        if text.len() > line_start && text.len() - line_start + 1 + word.len() > LINE_LENGTH {
            text.push('\n');
            line_start = text.len();
        } else if !text.is_empty() {
            text.push(' ');
        }
        text += word;
    }
    text
}
