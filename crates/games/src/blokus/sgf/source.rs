//! Lines as a stream of characters, in which a reader can go back.

use plyworks_core::BadInput;

use super::at;

/// A place in the stream.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The bytes before it.
    pub(super) offset: usize,
    /// Its line, from 1.
    pub(super) line: usize,
    /// Whether only spaces stand before it on that line.
    pub(super) begins_line: bool,
}

pub(super) struct Source<L> {
    lines: L,
    /// The lines that may still be gone back to, and the bytes that came before them.
    text: String,
    forgotten: usize,
    pub(super) place: Place,
    /// Why a line could not be read. A character that SGF has no use for stands in its place.
    pub(super) unreadable: Option<BadInput>,
}

impl<L: Iterator<Item = Result<String, BadInput>>> Source<L> {
    pub(super) fn new(lines: L) -> Self {
        let place = Place { offset: 0, line: 1, begins_line: true };
        Self { lines, text: String::new(), forgotten: 0, place, unreadable: None }
    }

    /// What has been fetched and not yet taken, which is at least the rest of the line.
    pub(super) fn rest(&self) -> &str {
        &self.text[self.place.offset - self.forgotten..]
    }

    pub(super) fn peek(&mut self) -> Option<char> {
        if self.rest().is_empty() {
            match self.lines.next()? {
                Ok(line) => self.text += &line,
                Err(error) => {
                    self.unreadable.get_or_insert(at(self.place.line, error));
                    self.text.push(char::REPLACEMENT_CHARACTER);
                }
            }
            self.text.push('\n');
        }
        self.rest().chars().next()
    }

    pub(super) fn take(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.place = Place {
            offset: self.place.offset + next.len_utf8(),
            line: self.place.line + usize::from(next == '\n'),
            begins_line: next == '\n' || (self.place.begins_line && next.is_whitespace()),
        };
        Some(next)
    }

    pub(super) fn peek_past_spaces(&mut self) -> Option<char> {
        while self.peek()?.is_whitespace() {
            self.take();
        }
        self.peek()
    }

    /// Gives up going back to anywhere before `place`.
    pub(super) fn forget_before(&mut self, place: Place) {
        let length = place.offset - self.forgotten;
        // A long line is not moved for each of its games.
        if 2 * length >= self.text.len() {
            self.text.drain(..length);
            self.forgotten = place.offset;
        }
    }
}
