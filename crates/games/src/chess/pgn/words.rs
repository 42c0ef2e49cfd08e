//! What the words between a game's moves are: results, marks, and the beginning of a game.

use plyworks_core::{Outcome, Side};

use super::tag;
use crate::chess::text::{is_shaped_like_a_move, without_number};

const DASHES: [char; 5] = ['-', '–', '—', '−', ':'];

/// The numeric annotation glyph that a mark stands for.
pub(super) fn glyph(mark: &str) -> Option<u8> {
    Some(match mark {
        "!" => 1,
        "?" => 2,
        "!!" | "‼" => 3,
        "??" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" | "+−" | "+–" | "+--" => 18,
        "-+" | "−+" | "–+" | "--+" => 19,
        "⨀" => 22,
        "⟳" => 32,
        "↑" => 36,
        "→" => 40,
        "=∞" | "=/∞" => 44,
        "⇄" | "⇆" => 132,
        "∆" => 140,
        "⌓" => 142,
        "RR" => 145,
        "N" | "TN" => 146,
        "D" => 220,
        _ if mark.starts_with('!') => 3,
        _ if mark.starts_with('?') => 4,
        _ => return None,
    })
}

/// The result that a word is, which is `None` if it has no winner and is no draw.
/// `0-0` is left out, since it may be castling.
pub(super) fn result(word: &str) -> Option<Option<Outcome>> {
    Some(match word.split_once(DASHES).unwrap_or((word, "")) {
        ("1", "0") => Some(Outcome::Win(Side::First)),
        ("0", "1") => Some(Outcome::Win(Side::Second)),
        ("1/2" | "½", "1/2" | "½" | "") | ("0.5", "0.5") => Some(Outcome::Draw),
        ("*", "") | ("1/2" | "½", "0") | ("0", "1/2" | "½") => None,
        _ => return None,
    })
}

/// The winner that a `Result` tag names, as in `1-0`, `1 - 0` or `1-0 (forfeit)`.
pub(super) fn tagged_result(value: &str) -> Option<Outcome> {
    result(value.trim()).flatten().or_else(|| {
        let score = value.split(|c: char| c == '(' || c.is_alphabetic()).next()?;
        result(&score.replace(' ', "").replace(',', "."))?
    })
}

/// Whether a word is `0-0`, the result of a game that both sides forfeit.
pub(super) fn is_double_forfeit(word: &str) -> bool {
    word.trim().split_once(DASHES) == Some(("0", "0"))
}

pub(super) fn ends_with_result(text: &str) -> bool {
    text.split_whitespace().next_back().and_then(result).is_some()
}

/// Whether a line begins with neither a tag, a comment nor moves.
pub(super) fn is_prose(line: &str) -> bool {
    let is_tag = line.starts_with('[') && (line.contains(tag::QUOTES) || !line.contains(']'));
    if is_tag || line.starts_with(['{', ';']) {
        return false;
    }
    let words = line.split_whitespace().map(without_number);
    let words = words.filter(|word| word.parse::<u32>().is_err() && !word.is_empty());
    let mut are_moves = words.map(is_shaped_like_a_move);
    match [are_moves.next(), are_moves.next(), are_moves.next()] {
        [Some(true), ..] => false,
        // The first move has a slip in it.
        [_, Some(true), None | Some(true)] => !line.starts_with("1."),
        _ => true,
    }
}

/// Where the first game in some lines begins: at a tag, or at a line that begins with move 1.
pub(super) fn find_game(text: &str) -> Option<usize> {
    text.match_indices(['[', '\n']).find_map(|(at, found)| match found {
        "[" => tag::begins(&text[at..]).then_some(at),
        _ => {
            let line = text[at + 1..].lines().next()?.trim_start();
            let first_move = line.strip_prefix("1.").filter(|rest| !rest.starts_with('.'));
            first_move.filter(|_| !is_prose(line)).map(|_| at + 1)
        }
    })
}
