//! Reading one game after another, and finding the next after one that is damaged.

use plyworks_core::{BadInput, Transcript};

use super::source::{Place, Source};
use super::syntax::{self, Fault, MAX_GAME_BYTES};
use super::{at, meaning};

/// The games in some lines of SGF. A bad game is an error that names its line; the rest follow it.
///
/// A value may have 1 MiB, and a game 32 MiB, a million nodes and values, and variations 200 deep.
pub struct Reader<L> {
    source: Source<L>,
    /// What follows the last game given.
    ahead: Option<Ahead>,
    first_line: usize,
    cut_short: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Ahead {
    /// A game, at whose `(` the source stands.
    Game,
    /// A game that lacks its `(;`, on this line.
    Headless(usize),
    /// A move outside any game, on this line.
    StrayMove(usize),
    End,
}

impl<L: Iterator<Item = Result<String, BadInput>>> Reader<L> {
    /// Reads lines, which have no line endings. One that could not be read spoils only its game.
    pub fn new(lines: L) -> Self {
        Self { source: Source::new(lines), ahead: None, first_line: 0, cut_short: false }
    }

    /// The line, from 1, on which the last game given began.
    pub fn first_line(&self) -> usize {
        self.first_line
    }

    /// Whether the lines ran out within that game, and from its first line on hold nothing else.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    fn game(&mut self) -> Result<Transcript, BadInput> {
        let start = self.source.place;
        self.first_line = start.line;
        let tree = syntax::game(&mut self.source);
        let unreadable = self.source.unreadable.take();
        let last_line = self.source.place.line.saturating_sub(1);
        let ahead = if tree.is_ok() { self.seek() } else { self.seek_after_damage(start) };
        self.ahead = Some(ahead);
        unreadable.map_or(Ok(()), Err)?;
        match (tree, ahead) {
            (Ok(_), Ahead::StrayMove(line)) => {
                self.ahead = Some(self.seek_named_game());
                Err(at(line, "this move follows a `)` that has closed its game"))
            }
            (Ok(tree), _) => meaning::transcript(&tree),
            (Err(Fault::CutShort), _) => {
                self.cut_short = ahead == Ahead::End && start.begins_line;
                Err(at(last_line, "the file ends before the game's last `)`"))
            }
            (Err(Fault::Damaged(error)), _) => Err(error),
        }
    }

    /// Passes over whatever stands between games, such as a title.
    fn seek(&mut self) -> Ahead {
        let (mut follows_semicolon, mut has_opened) = (false, false);
        loop {
            self.source.forget_before(self.source.place);
            let place = self.source.place;
            match self.landmark() {
                None => return Ahead::End,
                Some(Landmark::Opening) => {
                    self.source.place = place;
                    return Ahead::Game;
                }
                Some(Landmark::GameName) => return Ahead::Headless(place.line),
                Some(Landmark::Move) if follows_semicolon && has_opened => {
                    return Ahead::Headless(place.line);
                }
                Some(Landmark::Move) if follows_semicolon => return Ahead::StrayMove(place.line),
                Some(Landmark::Bracket) => has_opened = true,
                Some(other) => follows_semicolon = other == Landmark::Semicolon,
            }
        }
    }

    /// Brackets tell nothing in a damaged game, so the next is known by its `GM`.
    fn seek_after_damage(&mut self, start: Place) -> Ahead {
        self.source.place = start;
        self.landmark();
        match self.seek_named_game() {
            // That was the damaged game's own.
            Ahead::Headless(_) => self.seek_named_game(),
            ahead => ahead,
        }
    }

    fn seek_named_game(&mut self) -> Ahead {
        let mut opening: Option<Place> = None;
        loop {
            let place = self.source.place;
            opening = opening.filter(|opening| place.offset - opening.offset <= MAX_GAME_BYTES);
            self.source.forget_before(opening.unwrap_or(place));
            match (self.landmark(), opening) {
                (None, _) => return Ahead::End,
                (Some(Landmark::Opening), _) => opening = Some(place),
                (Some(Landmark::GameName), None) => return Ahead::Headless(place.line),
                (Some(Landmark::GameName), Some(opening)) => {
                    self.source.place = opening;
                    return Ahead::Game;
                }
                _ => {}
            }
        }
    }

    /// Takes a name or a character.
    fn landmark(&mut self) -> Option<Landmark> {
        let source = &mut self.source;
        if !source.peek()?.is_ascii_alphanumeric() {
            return Some(match source.take()? {
                '(' if matches!(source.peek_past_spaces(), None | Some(';')) => Landmark::Opening,
                '(' => Landmark::Bracket,
                ';' => Landmark::Semicolon,
                _ => Landmark::Other,
            });
        }
        let name = syntax::name(source);
        // A game that a comment quotes has `\]`.
        let has_value = source.peek_past_spaces() == Some('[')
            && source.rest()[1..].chars().find(|c| "[]\\\n".contains(*c)) == Some(']');
        Some(match &*name {
            "GM" if has_value => Landmark::GameName,
            "B" | "W" | "1" | "2" | "3" | "4" if has_value => Landmark::Move,
            _ => Landmark::Other,
        })
    }
}

/// What can be told of text without knowing whether it is within a value.
#[derive(PartialEq)]
enum Landmark {
    /// A `(` with a `;` after it.
    Opening,
    /// Any other `(`.
    Bracket,
    Semicolon,
    /// The property `GM`.
    GameName,
    Move,
    Other,
}

impl<L: Iterator<Item = Result<String, BadInput>>> Iterator for Reader<L> {
    type Item = Result<Transcript, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        self.cut_short = false;
        let ahead = self.ahead.unwrap_or_else(|| self.seek());
        self.ahead = Some(ahead);
        if let Some(error) = self.source.unreadable.take() {
            return Some(Err(error));
        }
        match ahead {
            Ahead::End => None,
            Ahead::Game => Some(self.game()),
            Ahead::Headless(line) | Ahead::StrayMove(line) => {
                (self.first_line, self.ahead) = (line, Some(self.seek_named_game()));
                Some(Err(at(line, "this game does not begin with `(;`")))
            }
        }
    }
}
