//! The syntax of a tag, as in `[White "Name"]`.

use plyworks_core::BadInput;

/// Our own tag holds a whole game of inverse chess, at up to 70 bytes a ply.
const MAX_TAG_BYTES: usize = 1 << 20;
pub(super) const QUOTES: [char; 4] = ['"', '“', '”', '„'];

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '+' | '#' | '=' | ':' | '.')
}

/// The name that follows a `[`, and the text after it.
fn name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c| !is_in_name(c))?);
    (!name.is_empty()).then(|| (name, rest.trim_start()))
}

/// Whether text begins as a tag does, up to the quote.
pub(super) fn begins(text: &str) -> bool {
    name(text).is_some_and(|(_, rest)| rest.starts_with(QUOTES))
}

/// Whether a line is a tag but for its first bracket.
pub(super) fn lacks_bracket(line: &str) -> bool {
    line.trim_end().ends_with("\"]")
        && !line.starts_with(['[', '{', ';'])
        && line.split_once(' ').is_some_and(|(_, value)| value.starts_with('"'))
}

/// The name and value that a line begins with, and the rest of the line. After a bad tag, that is
/// from the next tag on.
pub(super) fn read(line: &str) -> (Result<(String, String), BadInput>, &str) {
    if let Some((name, rest)) = name(line)
        && let Some((value, rest)) = value(rest)
        && line.len() - rest.len() <= MAX_TAG_BYTES
    {
        return (Ok((name.into(), value)), rest);
    }
    let next_tag = line.match_indices('[').find(|&(at, _)| at > 0 && begins(&line[at..]));
    let (bad, rest) = line.split_at(next_tag.map_or(line.len(), |(at, _)| at));
    let cause = match bad.len() {
        ..=MAX_TAG_BYTES => {
            format!("{} is not a tag such as [White \"Name\"]", BadInput::quote(bad))
        }
        _ => format!("a tag is longer than {MAX_TAG_BYTES} bytes"),
    };
    (Err(BadInput::new(cause)), rest)
}

/// A tag's value, and what follows its `]`. Many programs do not escape quotes or backslashes.
fn value(text: &str) -> Option<(String, &str)> {
    let Some(inside) = text.strip_prefix(QUOTES) else {
        let (value, rest) = text.split_at(text.find(['[', ']'])?);
        let lost_a_quote = value.matches(QUOTES).count() % 2 == 1;
        let rest = rest.strip_prefix(']').filter(|_| !lost_a_quote)?;
        return Some((value.trim().trim_matches('\'').into(), rest));
    };
    let read = |escapes: bool| {
        let (mut value, mut chars) = (String::new(), inside.chars());
        while let Some(c) = chars.next().filter(|_| value.len() <= MAX_TAG_BYTES) {
            if escapes && c == '\\' && chars.as_str().starts_with(['\\', '"']) {
                value.extend(chars.next());
            } else if !QUOTES.contains(&c) {
                value.push(c);
            } else if let Some(rest) = chars.as_str().trim_start().strip_prefix(']') {
                return Some((value, rest));
            } else if c == '"' && runs_into_a_tag(&value) {
                return None;
            } else {
                value.push(c);
            }
        }
        None
    };
    read(true).or_else(|| read(false))
}

/// Whether the text before a quote ends as in `[Black `, so that the quote opens another tag's value.
fn runs_into_a_tag(value: &str) -> bool {
    let named = value.strip_suffix(' ').filter(|named| named.ends_with(is_in_name));
    named.is_some_and(|named| named.trim_end_matches(is_in_name).ends_with('['))
}
