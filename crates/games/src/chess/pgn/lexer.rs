//! Cutting lines into tokens.

use plyworks_core::{BadInput, Outcome, Side};

use crate::chess::text::without_number;

/// Our own tag holds a whole game of inverse chess, at up to 70 bytes a ply.
const MAX_TAG_BYTES: usize = 1 << 20;
const MAX_COMMENT_BYTES: usize = 1 << 20;
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The marks that stand for numeric annotation glyphs.
const GLYPHS: [(&[&str], u8); 16] = [
    (&["!"], 1),
    (&["?"], 2),
    (&["!!", "‼"], 3),
    (&["??", "⁇"], 4),
    (&["!?", "⁉"], 5),
    (&["?!", "⁈"], 6),
    (&["□"], 7),
    (&["="], 10),
    (&["∞", "~"], 13),
    (&["+=", "+/=", "⩲"], 14),
    (&["=+", "=/+", "⩱"], 15),
    (&["+/-", "±"], 16),
    (&["-/+", "∓"], 17),
    (&["+-", "+−"], 18),
    (&["-+", "−+"], 19),
    (&["N"], 146),
];

pub(super) enum Token {
    Tag(String, String),
    Comment(String),
    Move(String),
    Glyph(u8),
    Open,
    Close,
    /// The end of a game; `None` if it is unfinished.
    Result(Option<Outcome>),
    /// Text that cannot be read, and whether it stands where a tag would.
    Fault(BadInput, bool),
}

pub(super) struct Lexer<L> {
    lines: L,
    line: String,
    /// How much of the line has been read.
    at: usize,
    pub(super) line_number: usize,
}

impl<L: Iterator<Item = Result<String, BadInput>>> Lexer<L> {
    pub(super) fn new(lines: L) -> Self {
        Self { lines, line: String::new(), at: 0, line_number: 0 }
    }

    fn next_line(&mut self) -> Option<Result<(), BadInput>> {
        self.at = self.line.len();
        let line = self.lines.next()?;
        self.line_number += 1;
        Some(line.map(|line| (self.line, self.at) = (line, 0)))
    }

    fn rest(&self) -> &str {
        &self.line[self.at..]
    }

    fn take(&mut self, bytes: usize) -> &str {
        self.at += bytes;
        &self.line[self.at - bytes..self.at]
    }

    fn skip_space(&mut self) {
        let is_space = |c: char| c.is_whitespace() || ",\u{feff}\u{1a}\0".contains(c);
        self.at = self.line.len() - self.rest().trim_start_matches(is_space).len();
    }

    /// The next token, with the line on which it begins. Between games, a line that is no PGN, such
    /// as a title, is passed over.
    pub(super) fn next(&mut self, between_games: bool) -> Option<(usize, Token)> {
        loop {
            self.skip_space();
            let escaped =
                self.rest().starts_with("```") || (self.at == 0 && self.line.starts_with('%'));
            if self.rest().is_empty() || escaped || (between_games && is_prose(self.rest())) {
                if let Err(error) = self.next_line()? {
                    return Some((self.line_number, Token::Fault(error, false)));
                }
                continue;
            }
            let line_number = self.line_number;
            if let Some(token) = self.token() {
                return Some((line_number, token));
            }
        }
    }

    /// The comment that follows on the same line, if one does.
    pub(super) fn comment_on_this_line(&mut self) -> Option<Token> {
        self.skip_space();
        self.rest().starts_with(['{', ';']).then(|| self.token()).flatten()
    }

    /// Reads something. It may be no token, as a move number is not.
    fn token(&mut self) -> Option<Token> {
        let first = self.rest().chars().next()?;
        if !"[{;()*".contains(first) {
            return self.word(first);
        }
        self.take(1);
        Some(match first {
            '[' => self.tag().unwrap_or_else(|error| Token::Fault(error, true)),
            '{' => self.comment().unwrap_or_else(|error| Token::Fault(error, false)),
            ';' => comment(self.take(self.rest().len()))
                .unwrap_or_else(|error| Token::Fault(error, false)),
            '(' => Token::Open,
            ')' => Token::Close,
            _ => Token::Result(None),
        })
    }

    fn word(&mut self, first: char) -> Option<Token> {
        let after_first = &self.rest()[first.len_utf8()..];
        // A move ends where its marks begin.
        let ends = |c: char| {
            c.is_whitespace()
                || "[{;()*$,\u{feff}".contains(c)
                || (!"!?".contains(first) && "!?".contains(c))
        };
        let word =
            self.take(first.len_utf8() + after_first.find(ends).unwrap_or(after_first.len()));
        if let Some(number) = word.strip_prefix('$') {
            let unread = |_| {
                Token::Fault(
                    BadInput::new(format!(
                        "{} is not a glyph from $0 to $255",
                        BadInput::quote(word)
                    )),
                    false,
                )
            };
            return Some(number.parse().map_or_else(unread, Token::Glyph));
        }
        if let Some(outcome) = read_result(word) {
            return Some(Token::Result(Some(outcome)));
        }
        let word = without_number(word);
        let is_number = word != super::NULL_MOVE && word.bytes().all(|byte| byte.is_ascii_digit());
        if is_number || matches!(word, "e.p." | "ep" | "+" | "#") {
            None
        } else if let Some(&(_, glyph)) = GLYPHS.iter().find(|(marks, _)| marks.contains(&word)) {
            Some(Token::Glyph(glyph))
        } else if "!?".contains(first) {
            Some(Token::Glyph(if first == '!' { 3 } else { 4 }))
        } else {
            Some(Token::Move(word.into()))
        }
    }

    fn tag(&mut self) -> Result<Token, BadInput> {
        let rest = self.rest();
        let (name, after) = rest.trim_start().split_at(
            rest.trim_start()
                .find(|c: char| !c.is_alphanumeric() && !"_-+#=:.".contains(c))
                .unwrap_or(0),
        );
        let read = tag_value(after.trim_start()).filter(|_| !name.is_empty());
        let length = rest.len() - read.as_ref().map_or(0, |(_, tail)| tail.len());
        let token = match read {
            _ if length > MAX_TAG_BYTES => {
                Err(BadInput::new(format!("a tag is longer than {MAX_TAG_BYTES} bytes")))
            }
            Some((value, _)) => Ok(Token::Tag(name.into(), value)),
            None => Err(BadInput::new(format!(
                "{} is not a tag such as [White \"Name\"]",
                BadInput::quote(&format!("[{rest}"))
            ))),
        };
        self.take(length);
        token
    }

    fn comment(&mut self) -> Result<Token, BadInput> {
        let (mut text, unclosed) = (String::new(), || {
            BadInput::new("the comment that begins here is not closed with `}`")
        });
        loop {
            let end = self.rest().find('}');
            let part = self.take(end.unwrap_or(self.rest().len()));
            if text.len() <= MAX_COMMENT_BYTES {
                text.extend([part, " "]);
            }
            if end.is_some() {
                self.take(1);
                return comment(&text);
            }
            // The next game's first tag shows that the brace was forgotten.
            let may_end_game = part
                .split_whitespace()
                .next_back()
                .is_none_or(|last| last == "*" || read_result(last).is_some());
            self.next_line().ok_or_else(unclosed)??;
            if may_end_game && self.line.trim_start().starts_with("[Event ") {
                return Err(unclosed());
            }
        }
    }
}

fn comment(text: &str) -> Result<Token, BadInput> {
    if text.len() > MAX_COMMENT_BYTES {
        return Err(BadInput::new(format!("a comment is longer than {MAX_COMMENT_BYTES} bytes")));
    }
    Ok(Token::Comment(text.split_whitespace().collect::<Vec<_>>().join(" ")))
}

/// A tag's value, and what follows its `]`. Many programs do not escape quotes or backslashes.
fn tag_value(text: &str) -> Option<(String, &str)> {
    let Some(inside) = text.strip_prefix(QUOTES) else {
        return text
            .split_once(']')
            .map(|(value, tail)| (value.trim().trim_matches('\'').into(), tail));
    };
    let read = |escapes: bool| {
        let (mut value, mut chars) = (String::new(), inside.chars());
        while let Some(c) = chars.next().filter(|_| value.len() <= MAX_TAG_BYTES) {
            if escapes && c == '\\' && chars.as_str().starts_with(['\\', '"']) {
                value.extend(chars.next());
            } else if QUOTES.contains(&c)
                && let Some(tail) = chars.as_str().trim_start().strip_prefix(']')
            {
                return Some((value, tail));
            } else {
                value.push(c);
            }
        }
        None
    };
    read(true).or_else(|| read(false))
}

pub(super) fn read_result(word: &str) -> Option<Outcome> {
    match word.split_once(['-', '–', '—', '−', ':']).unwrap_or((word, "")) {
        ("1", "0") => Some(Outcome::Win(Side::First)),
        ("0", "1") => Some(Outcome::Win(Side::Second)),
        ("1/2" | "½", "1/2" | "½" | "") | ("0.5", "0.5") => Some(Outcome::Draw),
        _ => None,
    }
}

/// Whether text begins with neither a tag, a comment nor something shaped like a move.
fn is_prose(text: &str) -> bool {
    let mut words = text
        .split_whitespace()
        .map(without_number)
        .filter(|word| word.parse::<u32>().is_err() && !word.is_empty());
    let is_move = |word: &str| {
        let letters = word.split(['{', '(', '$', ',', '*']).next().unwrap_or(word).to_lowercase();
        let has_square =
            letters.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'0'..=b'9']));
        (has_square && letters.chars().count() <= 10)
            || letters.starts_with("o-o")
            || letters.starts_with("0-0")
    };
    let is_tag = text.starts_with('[') && (text.contains(QUOTES) || !text.contains(']'));
    !is_tag && !text.starts_with(['{', ';']) && !words.next().is_some_and(is_move)
}
