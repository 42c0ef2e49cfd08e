//! Reading one game after another.

use std::collections::VecDeque;

use plyworks_core::{BadInput, Transcript};

use super::Letters;
use super::draft::{Draft, Names};
use super::lexer::{Lexeme, Lexer};
use super::meaning::{self, Spelling};

/// The games in some lines of PGN. A bad game is an error that names its line; the rest follow it.
///
/// A tag or a comment may have 1 MiB, and a game 32 MiB, 1,000 tags, a million moves and marks,
/// and variations 200 deep.
pub struct Reader<L> {
    drafts: Drafts<L>,
    /// The next game, if it has had to be looked at.
    ahead: Option<Draft>,
    /// Whether the last game ended with its result, and its tags' names.
    last: Option<(bool, Names)>,
    spelling: Spelling,
    first_line: usize,
    cut_short: bool,
}

impl<L: Iterator<Item = Result<String, BadInput>>> Reader<L> {
    /// Reads lines, which have no line endings. One that could not be read spoils only its game.
    pub fn new(lines: L) -> Self {
        Self {
            drafts: Drafts { lexer: Lexer::new(lines), pending: VecDeque::new(), ran_out: false },
            ahead: None,
            last: None,
            spelling: Spelling::default(),
            first_line: 0,
            cut_short: false,
        }
    }

    /// Reads the pieces' letters as those of a language other than English.
    #[must_use]
    pub fn letters(mut self, letters: Letters) -> Self {
        self.spelling.letters = letters;
        self
    }

    /// The line, from 1, on which the last game given began.
    pub fn first_line(&self) -> usize {
        self.first_line
    }

    /// Whether the lines ran out within that game, and from its first line on hold nothing else.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }
}

impl<L: Iterator<Item = Result<String, BadInput>>> Iterator for Reader<L> {
    type Item = Result<Transcript, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        self.cut_short = false;
        let draft = self.ahead.take().or_else(|| self.drafts.next())?;
        self.first_line = draft.start?.0;
        self.cut_short =
            self.drafts.ran_out && draft.is_a_beginning(self.drafts.lexer.ended_in_comment);
        let is_torn = draft.is_torn(|| match self.last.take() {
            Some((was_closed, names)) => was_closed.then_some(names),
            None => {
                self.ahead = self.drafts.next();
                self.ahead.as_ref().filter(|next| next.is_closed).map(|next| next.names.clone())
            }
        });
        // After a torn game, the file is still one that follows the standard.
        self.last = Some((draft.is_closed || is_torn, draft.names));
        Some(match draft.excess {
            Some(error) => Err(error),
            None => meaning::transcript(draft.lexemes, is_torn, &mut self.spelling),
        })
    }
}

/// The tokens of one game after another.
struct Drafts<L> {
    lexer: Lexer<L>,
    /// The tokens that showed the last game to be over.
    pending: VecDeque<Lexeme>,
    ran_out: bool,
}

impl<L: Iterator<Item = Result<String, BadInput>>> Iterator for Drafts<L> {
    type Item = Draft;

    fn next(&mut self) -> Option<Draft> {
        let mut draft = Draft::default();
        while !draft.is_closed {
            let next = self.pending.pop_front().or_else(|| self.lexer.next(draft.start.is_none()));
            let Some(next) = next else {
                self.ran_out = true;
                break;
            };
            if let Some(earlier) = draft.end_before(&next) {
                let first = earlier.into_iter().chain([next]);
                first.rev().for_each(|lexeme| self.pending.push_front(lexeme));
                break;
            }
            draft.add(next);
        }
        if draft.is_closed {
            self.lexer.comment_on_this_line().into_iter().for_each(|comment| draft.add(comment));
        } else {
            draft.close_if_forfeited();
        }
        draft.start.map(|_| draft)
    }
}
