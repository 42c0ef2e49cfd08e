//! A review's notes in a transcript: a glyph, a comment and a variation for each error.
//!
//! The comment says enough to find the other two again, so that a later review takes out exactly
//! what an earlier one put in.

use std::ops::Range;

use super::{LINE_PLIES, Line, ReviewedMove, Verdict};
use crate::{AnyGame, Step};

/// Each error's numeric annotation glyph.
const GLYPHS: [(Verdict, u8); 3] =
    [(Verdict::Inaccuracy, 6), (Verdict::Mistake, 2), (Verdict::Blunder, 4)];
const OPENING: &str = "A loss of ";
/// Follows the verdict where its glyph was there before the note.
const AS_MARKED: &str = ", as marked";
const REASONS: usize = 2;
const REFUTATION: &str = " Refutation:";

/// The first move of each variation.
pub(super) fn alternatives(game: &dyn AnyGame, variations: &[Vec<Step>]) -> Vec<Line> {
    let firsts = variations.iter().filter_map(|variation| variation.first());
    firsts.map(|step| Line::new(game, std::slice::from_ref(&step.mv))).collect()
}

pub(super) fn add(step: &mut Step, mv: &ReviewedMove) {
    let Some(&(verdict, glyph)) = GLYPHS.iter().find(|(verdict, _)| *verdict == mv.verdict) else {
        return;
    };
    let marked = if step.glyphs.contains(&glyph) { AS_MARKED } else { "" };
    // A move has one mark from `!` to `?!`, and an annotator's stands.
    if !step.glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
        step.glyphs.insert(0, glyph);
    }
    let (percent, best) = (100.0 * mv.loss, &mv.best.shown[0]);
    let mut comment = format!("{OPENING}{percent:.0}% ({verdict}{marked}).");
    for reason in mv.reasons.iter().take(REASONS) {
        comment += &format!(" {}", reason.text);
    }
    comment += &format!(" {best} was best.");
    if !mv.reply.shown.is_empty() {
        comment += &format!("{REFUTATION} {}", mv.reply.shown.join(" "));
    }
    step.comments.push(comment);
    step.variations.push(mv.best.moves.iter().map(Step::new).collect());
}

/// Takes out the notes of earlier reviews, but for any variation that someone has added to.
/// SGF, and other programs' PGN, join a move's comments into one; records never do.
pub(super) fn remove(step: &mut Step, mv: &ReviewedMove, may_be_joined: bool) {
    step.comments.retain_mut(|comment| {
        while let Some(Note { span, glyph, best }) = Note::find(comment, &mv.shown, may_be_joined) {
            step.glyphs.retain(|&other| Some(other) != glyph);
            let is_best = |first: &Step| {
                let mut named = mv.alternatives.iter().filter(|line| line.shown == [best]);
                named.any(|line| line.moves == [&*first.mv])
            };
            let is_ours = |line: &Vec<Step>| {
                let is_bare = line.iter().all(|step| *step == Step::new(&step.mv));
                is_bare && line.len() <= LINE_PLIES && line.first().is_some_and(is_best)
            };
            if let Some(place) = step.variations.iter().rposition(is_ours) {
                step.variations.remove(place);
            }
            let rest = [comment[..span.start].trim_end(), &comment[span.end..]].concat();
            *comment = rest.trim().into();
        }
        !comment.is_empty()
    });
}

/// A note within a comment.
struct Note<'a> {
    span: Range<usize>,
    /// The glyph that came with it.
    glyph: Option<u8>,
    best: &'a str,
}

impl<'a> Note<'a> {
    fn find(comment: &'a str, mv: &str, may_be_joined: bool) -> Option<Self> {
        comment
            .match_indices(OPENING)
            .find_map(|(start, _)| Self::read(comment, start, mv, may_be_joined))
    }

    fn read(comment: &'a str, start: usize, mv: &str, may_be_joined: bool) -> Option<Self> {
        let (percent, rest) = comment[start + OPENING.len()..].split_once("% (")?;
        let (verdict, rest) = rest.split_once("). ")?;
        let (sentences, mut rest) = rest.split_once(" was best.")?;
        let mut sentences = sentences.rsplit(". ");
        let best = sentences.next()?;
        // Each reason begins with the move, so what someone has written among them is no part of a note.
        sentences.all(|reason| reason.split(' ').next() == Some(mv)).then_some(())?;
        let name = verdict.strip_suffix(AS_MARKED).unwrap_or(verdict);
        let (_, glyph) = GLYPHS.into_iter().find(|(verdict, _)| verdict.to_string() == name)?;
        if percent.parse::<u8>().is_err() || best.contains(char::is_whitespace) {
            return None;
        }
        if let Some(line) = rest.strip_prefix(REFUTATION) {
            rest = line;
            for _ in 0..LINE_PLIES {
                let Some(words) = rest.strip_prefix(' ') else { break };
                let (word, after) =
                    words.split_at(words.find(char::is_whitespace).unwrap_or(words.len()));
                rest = if !may_be_joined || is_move(word) { after } else { break };
            }
        }
        let span = start..comment.len() - rest.len();
        Some(Self { span, glyph: (name == verdict).then_some(glyph), best })
    }
}

/// Whether a word looks like a move of the games that have formats of their own: chess and Blokus.
fn is_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit();
    word.as_bytes().windows(2).any(is_square) || word.starts_with("O-O") || word == "pass"
}
