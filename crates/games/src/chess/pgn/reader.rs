//! Finding where one game ends and the next begins.

use std::collections::BTreeSet;

use plyworks_core::{BadInput, Transcript};

use super::lexer::{Lexer, Token};
use super::tree;

const MAX_TOKENS: usize = 1_000_000;
const MAX_GAME_BYTES: usize = 32 << 20;
const MAX_TAGS: usize = 1000;

/// The games in some lines of PGN. A bad game is an error that names its line; the rest follow it.
///
/// A tag may have 64 KiB, a comment 1 MiB, and a game 32 MiB, 1,000 tags, a million moves and marks,
/// and variations 200 deep.
pub struct Reader<L> {
    lexer: Lexer<L>,
    /// The tag that showed the last game to be over.
    pending: Option<(usize, Token)>,
    first_line: usize,
    cut_short: bool,
}

/// One game's tokens, as they are gathered.
#[derive(Default)]
struct Draft {
    tokens: Vec<(usize, Token)>,
    /// Its tags' names, in lower case.
    names: BTreeSet<String>,
    begun: bool,
    has_moves: bool,
    depth: usize,
    bytes: usize,
    excess: Option<BadInput>,
}

impl<L: Iterator<Item = Result<String, BadInput>>> Reader<L> {
    /// Reads lines, which have no line endings. One that could not be read spoils only its game.
    pub fn new(lines: L) -> Self {
        Self { lexer: Lexer::new(lines), pending: None, first_line: 0, cut_short: false }
    }

    /// The line, from 1, on which the last game given began.
    #[doc(hidden)]
    pub fn first_line(&self) -> usize {
        self.first_line
    }

    /// Whether the lines ran out before that game's result.
    #[doc(hidden)]
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }
}

impl<L: Iterator<Item = Result<String, BadInput>>> Iterator for Reader<L> {
    type Item = Result<Transcript, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut draft = Draft::default();
        self.cut_short = true;
        while let Some((line, token)) =
            self.pending.take().or_else(|| self.lexer.next(!draft.begun))
        {
            if draft.is_ended_by(&token) {
                (self.pending, self.cut_short) = (Some((line, token)), false);
                break;
            }
            let is_last = matches!(token, Token::Result(_)) && draft.depth == 0;
            if !draft.begun {
                self.first_line = line;
            }
            draft.add(line, token);
            if is_last {
                self.lexer
                    .comment_on_this_line()
                    .into_iter()
                    .for_each(|comment| draft.add(line, comment));
                self.cut_short = false;
                break;
            }
        }
        draft.begun.then(|| draft.excess.map_or_else(|| tree::transcript(draft.tokens), Err))
    }
}

impl Draft {
    /// Whether a token is the next game's: a tag after the moves, or an event for the second time.
    fn is_ended_by(&self, token: &Token) -> bool {
        match token {
            Token::Tag(name, _) => {
                self.has_moves
                    || (name.eq_ignore_ascii_case("event") && self.names.contains("event"))
            }
            _ => false,
        }
    }

    fn add(&mut self, line: usize, token: Token) {
        match &token {
            Token::Tag(name, value) if self.excess.is_none() => {
                self.names.insert(name.to_lowercase());
                self.bytes += name.len() + value.len();
            }
            Token::Comment(text) | Token::Move(text) => self.bytes += text.len(),
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.has_moves |=
            !matches!(token, Token::Tag(..) | Token::Comment(_) | Token::Fault(_, true));
        self.begun |= !matches!(token, Token::Comment(_));
        if self.tokens.len() < MAX_TOKENS
            && self.bytes <= MAX_GAME_BYTES
            && self.names.len() <= MAX_TAGS
        {
            self.tokens.push((line, token));
        } else if self.excess.is_none() {
            let limits =
                format!("{MAX_TAGS} tags, {MAX_TOKENS} moves and marks, or {MAX_GAME_BYTES} bytes");
            self.excess =
                Some(BadInput::new(format!("line {line}: the game has more than {limits}")));
        }
    }
}
