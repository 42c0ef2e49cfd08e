//! SGF's syntax: trees of nodes of properties.

use plyworks_core::{BadInput, Transcript};

use super::{MAX_DEPTH, meaning};

const MAX_VALUE_BYTES: usize = 1 << 20;
const MAX_GAME_BYTES: usize = 32 << 20;
const MAX_PARTS: usize = 1_000_000;

/// Each property's name, in upper case, with one of its values.
pub(super) struct Node {
    pub(super) line: usize,
    pub(super) properties: Vec<(String, String)>,
}

impl Node {
    pub(super) fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.properties.iter().filter(move |(other, _)| other == name).map(|(_, value)| &**value)
    }
}

#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) branches: Vec<Tree>,
}

/// The games in some lines of SGF. A bad game is an error that names its line; the rest follow it.
///
/// A value may have 1 MiB, and a game 32 MiB, a million nodes and values, and variations 200 deep.
pub struct Reader<L> {
    lines: L,
    /// The present line with its ending, and how much of it has been read.
    text: String,
    read: usize,
    line: usize,
    first_line: usize,
    cut_short: bool,
    /// The first fault of the present game. The rest of it is passed over.
    fault: Option<BadInput>,
    /// Its bytes, and its nodes and values.
    size: (usize, usize),
}

impl<L: Iterator<Item = Result<String, BadInput>>> Reader<L> {
    /// Reads lines, which have no line endings. One that could not be read spoils only its game.
    pub fn new(lines: L) -> Self {
        Self {
            lines,
            text: String::new(),
            read: 0,
            line: 0,
            first_line: 0,
            cut_short: false,
            fault: None,
            size: (0, 0),
        }
    }

    /// The line, from 1, on which the last game given began.
    #[doc(hidden)]
    pub fn first_line(&self) -> usize {
        self.first_line
    }

    /// Whether the lines ran out before that game's last bracket.
    #[doc(hidden)]
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    fn blame(&mut self, cause: impl std::fmt::Display) {
        self.fault.get_or_insert_with(|| BadInput::new(format!("line {}: {cause}", self.line)));
    }

    fn peek(&mut self) -> Option<char> {
        if self.read == self.text.len() {
            let line = self.lines.next()?;
            self.line += 1;
            self.text = line.unwrap_or_else(|error| (self.blame(error), String::new()).1) + "\n";
            self.read = 0;
        }
        self.text[self.read..].chars().next()
    }

    fn take(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.read += next.len_utf8();
        self.size.0 += next.len_utf8();
        Some(next)
    }

    fn peek_past_spaces(&mut self) -> Option<char> {
        while self.peek()?.is_whitespace() {
            self.take();
        }
        self.peek()
    }

    /// Counts a node or a value, and says whether the game is still worth keeping.
    fn has_room(&mut self) -> bool {
        self.size.1 += 1;
        if self.size.0 > MAX_GAME_BYTES || self.size.1 > MAX_PARTS {
            self.blame(format_args!(
                "the game has more than {MAX_PARTS} nodes and values, or {MAX_GAME_BYTES} bytes"
            ));
        }
        self.fault.is_none()
    }

    /// What follows a `[`.
    fn value(&mut self) -> Option<String> {
        let mut value = String::new();
        loop {
            let next = match self.take()? {
                ']' => return Some(value),
                '\\' => self.take().filter(|&escaped| escaped != '\n'),
                plain => Some(plain),
            };
            if value.len() >= MAX_VALUE_BYTES {
                self.blame(format_args!("a value is longer than {MAX_VALUE_BYTES} bytes"));
            } else {
                value.extend(next);
            }
        }
    }

    /// What follows a game's first bracket; `None` if the lines run out.
    fn tree(&mut self) -> Option<Tree> {
        let (mut open, mut depth, mut name) = (vec![Tree::default()], 1, String::new());
        loop {
            self.peek_past_spaces()?;
            match self.take()? {
                '(' => {
                    depth += 1;
                    if depth > MAX_DEPTH {
                        self.blame(format_args!("variations nest more than {MAX_DEPTH} deep"));
                    }
                    open.extend(self.has_room().then(Tree::default));
                }
                ')' if depth == 1 => return open.pop(),
                ')' => {
                    depth -= 1;
                    if self.fault.is_none() {
                        let branch = open.pop()?;
                        open.last_mut()?.branches.push(branch);
                    }
                }
                ';' if !open.last()?.branches.is_empty() => {
                    self.blame("a node follows a variation without a `(`")
                }
                ';' => {
                    name.clear();
                    let node = Node { line: self.line, properties: Vec::new() };
                    open.last_mut()?.nodes.extend(self.has_room().then_some(node));
                }
                '[' => {
                    let value = self.value()?;
                    match open.last_mut()?.nodes.last_mut().filter(|_| !name.is_empty()) {
                        None => self
                            .blame("a value stands outside a property; a node begins as in `;B[`"),
                        Some(node) => {
                            node.properties.extend(self.has_room().then(|| (name.clone(), value)))
                        }
                    }
                }
                letter if letter.is_ascii_alphanumeric() => name = self.name(letter)?,
                other => self.blame(format_args!(
                    "{} stands outside a value",
                    BadInput::quote(&other.to_string())
                )),
            }
        }
    }

    fn name(&mut self, first: char) -> Option<String> {
        let mut name = String::from(first);
        while self.peek()?.is_ascii_alphanumeric() && name.len() < 64 {
            name.extend(self.take());
        }
        if self.peek_past_spaces()? != '[' {
            self.blame(format_args!("{} has no value in square brackets", BadInput::quote(&name)));
        }
        Some(name.to_ascii_uppercase())
    }
}

impl<L: Iterator<Item = Result<String, BadInput>>> Iterator for Reader<L> {
    type Item = Result<Transcript, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        // Whatever stands between games is no part of them.
        loop {
            let Some(next) = self.take() else { return self.fault.take().map(Err) };
            self.first_line = self.line;
            if next == '(' && self.peek_past_spaces().is_none_or(|next| next == ';') {
                break;
            }
        }
        self.size = (0, 0);
        let tree = self.tree();
        self.cut_short = tree.is_none();
        if self.cut_short {
            self.blame("the file ends before the game's last `)`");
        }
        Some(self.fault.take().map_or_else(|| meaning::transcript(&tree.unwrap_or_default()), Err))
    }
}
