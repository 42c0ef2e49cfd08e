//! Gathering one game's tokens, and finding where the next game begins.

use std::collections::BTreeSet;

use plyworks_core::{BadInput, Notation};

use super::lexer::{Gap, Lexeme, Token};
use super::{fault, words};
use crate::chess::Chess;

const MAX_TOKENS: usize = 1_000_000;
const MAX_GAME_BYTES: usize = 32 << 20;
const MAX_TAGS: usize = 1000;
/// The tags that programs give every game.
const ROSTER: [&str; 7] = ["event", "site", "date", "round", "white", "black", "result"];

/// The names of a game's tags, in lower case.
pub(super) type Names = BTreeSet<String>;

/// One game's tokens, without its move numbers.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) lexemes: Vec<Lexeme>,
    /// The line of its first token that is no comment, and whether that begins the line.
    pub(super) start: Option<(usize, bool)>,
    /// Whether its result has been read.
    pub(super) is_closed: bool,
    pub(super) excess: Option<BadInput>,
    pub(super) names: Names,
    has_movetext: bool,
    has_bad_tag: bool,
    /// The moves of its main line.
    plies: usize,
    /// How many of them follow the last move number, if it has had one.
    since_number: Option<usize>,
    depth: usize,
    /// Whether a variation has opened, and has no move yet.
    is_branching: bool,
    /// Which token follows the last empty line.
    paragraph: Option<usize>,
    bytes: usize,
}

impl Draft {
    /// If `next` belongs to another game: takes out the tokens of that game that came before it.
    pub(super) fn end_before(&mut self, next: &Lexeme) -> Option<Vec<Lexeme>> {
        let is_next_game = match &next.token {
            Token::Tag(..) | Token::BadTag(_) if self.has_movetext => return Some(Vec::new()),
            Token::Tag(name, _) => self.is_next_games_tag(name, next.gap),
            Token::Number(true) => self.is_next_games_number(next.gap),
            Token::Move(mv) if next.gap == Gap::EmptyLine => {
                let is_bare = self.names.is_empty() && self.since_number.is_none();
                is_bare && self.plies > 0 && Chess::default().read_move(mv).is_ok()
            }
            _ => false,
        };
        let is_preamble = |lexeme: &Lexeme| !lexeme.token.is_movetext();
        is_next_game.then(|| {
            let paragraph = self.paragraph.filter(|_| next.gap < Gap::EmptyLine);
            let preamble = paragraph.filter(|&first| self.lexemes[first..].iter().all(is_preamble));
            preamble.map_or(Vec::new(), |first| self.lexemes.split_off(first))
        })
    }

    /// A game without moves ends where a tag repeats. Within one block of tags, only such as
    /// `Annotator` may stand twice.
    fn is_next_games_tag(&self, name: &str, gap: Gap) -> bool {
        let name = name.to_lowercase();
        if !self.names.contains(&name) {
            return self.has_bad_tag && (gap == Gap::EmptyLine || name == "event");
        }
        let is_first = self.tags().next().is_some_and(|(first, _)| first.to_lowercase() == name);
        gap == Gap::EmptyLine || is_first || name == "fen" || ROSTER.contains(&&*name)
    }

    /// A game without a result ends where the moves are numbered from 1 again.
    fn is_next_games_number(&self, gap: Gap) -> bool {
        let is_tagged = !self.names.is_empty();
        // Some people give Black's first move the number `1.` too.
        let least_plies = if gap == Gap::Space || (gap == Gap::Line && is_tagged) { 2 } else { 1 };
        let is_faulty = matches!(self.lexemes.last(), Some(Lexeme { token: Token::Fault(_), .. }));
        if gap == Gap::Space && (is_tagged || self.depth > 0 || self.since_number.is_none()) {
            false
        } else if is_faulty {
            self.since_number.is_some()
        } else {
            let has_begun = self.since_number.is_some() || !is_tagged;
            has_begun && !self.is_branching && self.plies >= least_plies
        }
    }

    pub(super) fn add(&mut self, lexeme: Lexeme) {
        let Lexeme { ref token, line, gap } = lexeme;
        if gap == Gap::EmptyLine && self.start.is_some() {
            self.paragraph = Some(self.lexemes.len());
        } else if self.start.is_none() && !matches!(token, Token::Comment(_)) {
            self.start = Some((line, gap >= Gap::Line));
        }
        match token {
            Token::Tag(name, value) if self.excess.is_none() => {
                self.names.insert(name.to_lowercase());
                self.bytes += name.len() + value.len();
            }
            Token::BadTag(_) => self.has_bad_tag = true,
            Token::Comment(text) => self.bytes += text.len(),
            Token::Number(_) if self.depth > 0 => return,
            Token::Number(_) => return self.since_number = Some(0),
            Token::Move(text) => {
                (self.bytes, self.is_branching) = (self.bytes + text.len(), false);
                let plies = usize::from(self.depth == 0);
                self.plies += plies;
                self.since_number = self.since_number.map(|since| since + plies);
            }
            Token::Open => (self.depth, self.is_branching) = (self.depth + 1, true),
            Token::Close => (self.depth, self.is_branching) = (self.depth.saturating_sub(1), false),
            Token::Result(_) => (self.is_closed, self.is_branching) = (self.depth == 0, false),
            _ => {}
        }
        self.has_movetext |= token.is_movetext();
        let has_room = self.lexemes.len() < MAX_TOKENS && self.bytes <= MAX_GAME_BYTES;
        if has_room && self.names.len() <= MAX_TAGS {
            self.lexemes.push(lexeme);
        } else if self.excess.is_none() {
            let limits =
                format!("{MAX_TAGS} tags, {MAX_TOKENS} moves and marks, or {MAX_GAME_BYTES} bytes");
            self.excess = Some(fault(line, &format!("the game has more than {limits}")));
        }
    }

    /// Takes a last `0-0` for the result of a double forfeit, unless it may be castling.
    pub(super) fn close_if_forfeited(&mut self) {
        let stated = self.tag("result").unwrap_or_default();
        let is_result = match self.since_number {
            Some(1) => false,
            _ if words::is_double_forfeit(stated) => true,
            _ if words::tagged_result(stated).is_some() => false,
            // White's move would have had a number.
            Some(since) => since == 3,
            None => self.plies == 1 && !self.names.contains("fen"),
        };
        let mut tokens = self.lexemes.iter_mut().map(|lexeme| &mut lexeme.token);
        if let Some(last) = tokens.rfind(|token| !matches!(token, Token::Comment(_)))
            && matches!(last, Token::Move(text) if words::is_double_forfeit(text))
            && is_result
            && self.depth == 0
        {
            (*last, self.is_closed) = (Token::Result(None), true);
        }
    }

    /// Whether it lacks its result because its end is lost. People leave results out, but programs
    /// do not. `whole_neighbour` gives the tags' names of the game beside it, if that has its result.
    pub(super) fn is_torn(&self, whole_neighbour: impl FnOnce() -> Option<Names>) -> bool {
        if self.is_closed {
            return false;
        }
        let has_winner = self.tag("result").and_then(words::tagged_result).is_some();
        let has_roster = ROSTER.iter().all(|&name| self.names.contains(name));
        let has_same_writer = |names| has_roster || names == self.names;
        self.names.contains("plyworks")
            || (has_winner && self.since_number == Some(0))
            || (has_winner && self.plies > 0 && whole_neighbour().is_some_and(has_same_writer))
    }

    /// Whether it is the beginning of a game and nothing else, so that dropping its lines loses no more.
    pub(super) fn is_a_beginning(&self, ended_in_comment: bool) -> bool {
        let is_sound = |lexeme: &Lexeme| {
            !matches!(lexeme.token, Token::BadTag(_) | Token::Fault(_) | Token::Result(_))
        };
        let sound_up_to_the_cut = match self.lexemes.split_last() {
            Some((Lexeme { token: Token::BadTag(_), .. }, rest)) => rest,
            Some((_, rest)) if ended_in_comment => rest,
            _ => &self.lexemes,
        };
        let begins_its_line = matches!(self.start, Some((_, true)));
        begins_its_line && self.excess.is_none() && sound_up_to_the_cut.iter().all(is_sound)
    }

    fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.lexemes.iter().filter_map(|lexeme| match &lexeme.token {
            Token::Tag(name, value) => Some((&**name, &**value)),
            _ => None,
        })
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}
