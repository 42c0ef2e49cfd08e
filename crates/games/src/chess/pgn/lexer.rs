//! Cutting lines into tokens.

use std::collections::VecDeque;

use plyworks_core::{BadInput, Outcome};

use super::{NULL_MOVE, tag, words};
use crate::chess::text::{is_mark, is_shaped_like_a_move, without_number};

const MAX_COMMENT_BYTES: usize = 1 << 20;

pub(super) enum Token {
    Tag(String, String),
    /// Text that stands where a tag would, and cannot be read.
    BadTag(BadInput),
    Comment(String),
    /// A move number, and whether it is that of White's first move.
    Number(bool),
    Move(String),
    Glyph(u8),
    Open,
    Close,
    /// The end of a game; `None` if it is unfinished.
    Result(Option<Outcome>),
    /// Other text that cannot be read.
    Fault(BadInput),
}

impl Token {
    /// Whether it cannot stand before a game's moves, as tags and comments can.
    pub(super) fn is_movetext(&self) -> bool {
        !matches!(self, Self::Tag(..) | Self::BadTag(_) | Self::Comment(_))
    }
}

/// What parts a token from the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Line,
    EmptyLine,
}

/// A token and its place.
pub(super) struct Lexeme {
    pub(super) token: Token,
    pub(super) line: usize,
    pub(super) gap: Gap,
}

pub(super) struct Lexer<L> {
    lines: L,
    /// Lines that were taken for a comment, and are to be read again.
    put_back: VecDeque<Result<String, BadInput>>,
    line: String,
    /// How much of the line has been read.
    at: usize,
    line_number: usize,
    gap: Gap,
    /// Whether the lines ran out in a comment, before anything like the game's result.
    pub(super) ended_in_comment: bool,
}

impl<L: Iterator<Item = Result<String, BadInput>>> Lexer<L> {
    pub(super) fn new(lines: L) -> Self {
        Self {
            lines,
            put_back: VecDeque::new(),
            line: String::new(),
            at: 0,
            line_number: 0,
            gap: Gap::EmptyLine,
            ended_in_comment: false,
        }
    }

    fn next_line(&mut self) -> Option<Result<(), BadInput>> {
        self.at = self.line.len();
        let line = self.put_back.pop_front().or_else(|| self.lines.next())?;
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
        let rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        self.at = self.line.len() - rest.len();
    }

    /// The next token. Between games, a line that is no PGN, such as a title, is passed over.
    pub(super) fn next(&mut self, between_games: bool) -> Option<Lexeme> {
        loop {
            self.skip_space();
            let (rest, line, gap) = (self.rest(), self.line_number, self.gap);
            let escaped = rest.starts_with("```") || (self.at == 0 && rest.starts_with('%'));
            let is_passed_over =
                || rest.is_empty() || escaped || (between_games && words::is_prose(rest));
            let token = if !escaped && gap >= Gap::Line && tag::lacks_bracket(rest) {
                Some(self.tag())
            } else if !is_passed_over() {
                self.token()
            } else if let Some(start) = rest.find("[Event \"").filter(|_| !escaped) {
                // A game that was joined to a line without an ending.
                self.at += start;
                None
            } else {
                self.gap = if gap == Gap::Space { Gap::Line } else { Gap::EmptyLine };
                if let Err(error) = self.next_line()? {
                    let (token, gap) = (Token::Fault(error), self.gap);
                    self.gap = Gap::Space;
                    return Some(Lexeme { token, line: self.line_number, gap });
                }
                None
            };
            if let Some(token) = token {
                self.gap = Gap::Space;
                return Some(Lexeme { token, line, gap });
            }
        }
    }

    /// The comment that follows on the same line, if one does.
    pub(super) fn comment_on_this_line(&mut self) -> Option<Lexeme> {
        self.skip_space();
        self.rest().starts_with(['{', ';']).then(|| self.next(false))?
    }

    /// Reads something. It may be no token, as a full stop is not.
    fn token(&mut self) -> Option<Token> {
        let rest = self.rest();
        let first = rest.chars().next()?;
        if first == '[' {
            // Neither an empty tag nor the place of a diagram says anything.
            let empty = ["[]", "[ ]", "[#]"].into_iter().find(|empty| rest.starts_with(empty));
            self.at += empty.map_or(0, str::len);
            return empty.is_none().then(|| self.tag());
        } else if !matches!(first, '{' | ';' | '(' | ')' | '*') {
            return self.word(first);
        }
        self.take(1);
        Some(match first {
            '{' => self.comment().unwrap_or_else(Token::Fault),
            ';' => comment(self.take(self.rest().len())).unwrap_or_else(Token::Fault),
            '(' => Token::Open,
            ')' => Token::Close,
            _ => Token::Result(None),
        })
    }

    fn word(&mut self, first: char) -> Option<Token> {
        let word = &self.rest()[..word_length(self.rest(), first)];
        let bare = word.trim_end_matches(['.', '…']);
        if matches!(first, '0' | '1' | '½')
            && let Some(result) = words::result(bare)
        {
            self.at += word.len();
            return Some(Token::Result(result));
        }
        let is_number = word != NULL_MOVE && word.bytes().all(|byte| byte.is_ascii_digit());
        let number = if is_number { word.len() } else { word.len() - without_number(word).len() };
        if number > 0 {
            let is_one = matches!(self.take(number), "1" | "1.");
            let is_first = is_one && !self.rest().trim_start().starts_with(['.', '…']);
            return first.is_ascii_digit().then_some(Token::Number(is_first));
        }
        let token = if let Some(number) = bare.strip_prefix('$') {
            let cause = || format!("{} is not a glyph from $0 to $255", BadInput::quote(word));
            Some(number.parse().map_or_else(|_| Token::Fault(BadInput::new(cause())), Token::Glyph))
        } else if let Some(glyph) = words::glyph(bare) {
            Some(Token::Glyph(glyph))
        } else {
            (!is_mark(bare)).then(|| Token::Move(bare.into()))
        };
        self.at += word.len();
        token
    }

    fn tag(&mut self) -> Token {
        let is_among_tags =
            self.line.trim_start().starts_with('[') && !self.rest().starts_with("[%");
        if !is_among_tags && self.rest().starts_with('[') && !tag::begins(self.rest()) {
            self.take(1);
            return Token::Fault(BadInput::new("this `[` begins no tag, and is in no comment"));
        }
        let (tag, rest) = tag::read(self.rest());
        self.at = self.line.len() - rest.len();
        tag.map_or_else(Token::BadTag, |(name, value)| Token::Tag(name, value))
    }

    /// What follows a `{`. If its `}` was lost, reading goes on from the next game.
    fn comment(&mut self) -> Result<Token, BadInput> {
        let unclosed = || BadInput::new("the comment that begins here is not closed with `}`");
        // No game begins in the first `searched` bytes of the text.
        let (mut text, mut searched, mut fault) = (String::new(), 0, None);
        loop {
            let rest = self.rest();
            let length = rest.bytes().position(|byte| matches!(byte, b'{' | b'}'));
            let brace = length.map(|at| rest.as_bytes()[at]);
            // Most comments end on their first line, and need not be gathered.
            if let (Some(length), Some(b'}'), "", None) = (length, brace, &*text, &fault) {
                return comment(&self.take(length + 1)[..length]);
            }
            text += self.take(length.unwrap_or(rest.len()));
            let game = || words::find_game(&text[searched..]).map(|at| searched + at);
            match brace {
                // A comment may quote a game, but not one that follows another's result.
                Some(b'}') => {
                    let game = text.contains('\n').then(game).flatten();
                    let is_next = |&at: &usize| {
                        text[at..].starts_with('[') && words::ends_with_result(&text[..at])
                    };
                    if let Some(at) = game.filter(is_next) {
                        self.read_again(&text, at);
                        return Err(unclosed());
                    }
                    self.take(1);
                    return fault.map_or_else(|| comment(&text), Err);
                }
                None if text.len() <= MAX_COMMENT_BYTES && self.has_next_line() => {}
                _ => {
                    if let Some(at) = game() {
                        self.read_again(&text, at);
                        return Err(unclosed());
                    } else if text.len() > MAX_COMMENT_BYTES {
                        fault = comment(&text).err();
                        text.clear();
                    } else if brace.is_some() && ends_in_movetext(&text[searched..]) {
                        fault = Some(unclosed());
                    }
                    searched = text.len();
                }
            }
            if brace.is_some() {
                text += self.take(1);
            } else if let Some(line) = self.next_line() {
                line?;
                text.push('\n');
            } else {
                self.ended_in_comment = fault.is_none() && !words::ends_with_result(&text);
                return Err(unclosed());
            }
        }
    }

    fn has_next_line(&mut self) -> bool {
        if self.put_back.is_empty() {
            self.put_back.extend(self.lines.next());
        }
        matches!(self.put_back.front(), Some(Ok(_)))
    }

    /// Goes back to a place in `text`, which is what was read last.
    fn read_again(&mut self, text: &str, at: usize) {
        let (before, again) = text.split_at(at);
        let begins_line = before.trim_end_matches(' ').ends_with('\n');
        if !begins_line && !again.contains('\n') {
            self.at -= again.len();
            return;
        }
        for line in format!("{again}{}", self.rest()).rsplit('\n') {
            self.put_back.push_front(Ok(line.into()));
            self.line_number -= 1;
        }
        self.at = self.line.len();
        if !begins_line {
            self.next_line();
        }
    }
}

/// A move ends where its marks begin, but `a8(Q)` is one word.
fn word_length(text: &str, first: char) -> usize {
    let is_mark =
        |c| matches!(c, '!' | '?' | '‼' | '⁇' | '⁉' | '⁈' | '±' | '∓' | '⩲' | '⩱' | '∞' | '□');
    let marks_end_it = !is_mark(first) && first != '=';
    let ends = |c: char| {
        matches!(c, '[' | '{' | ';' | '(' | ')' | '*' | '$' | ',')
            || c.is_whitespace()
            || (marks_end_it && is_mark(c))
    };
    let end = text.char_indices().skip(1).find(|&(_, c)| ends(c));
    let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    let promotion = rest.strip_prefix('(').and_then(|inside| {
        let piece = inside.chars().next()?;
        let promotes = matches!(first, 'a'..='h') && word.ends_with(['1', '8', '=']);
        (promotes && inside[piece.len_utf8()..].starts_with(')')).then(|| piece.len_utf8() + 2)
    });
    word.len() + promotion.unwrap_or(0)
}

/// Whether the text before a `{` ends as the moves before a comment do.
fn ends_in_movetext(text: &str) -> bool {
    let mut words = text.split_whitespace().rev();
    let last = words.find(|word| !word.starts_with('$') && !matches!(*word, "(" | ")"));
    last.map(without_number).is_some_and(is_shaped_like_a_move)
}

fn comment(text: &str) -> Result<Token, BadInput> {
    if text.len() > MAX_COMMENT_BYTES {
        return Err(BadInput::new(format!("a comment is longer than {MAX_COMMENT_BYTES} bytes")));
    }
    let mut spaced = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        spaced.extend([if spaced.is_empty() { "" } else { " " }, word]);
    }
    Ok(Token::Comment(spaced))
}
