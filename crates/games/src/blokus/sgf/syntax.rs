//! SGF's syntax: trees of nodes of properties.

use plyworks_core::BadInput;

use super::source::{Place, Source};
use super::{MAX_DEPTH, at};

const MAX_VALUE_BYTES: usize = 1 << 20;
pub(super) const MAX_GAME_BYTES: usize = 32 << 20;
const MAX_PARTS: usize = 1_000_000;
const MAX_NAME_BYTES: usize = 64;
/// The properties that mean something to us.
const KNOWN: [&str; 18] = [
    "B", "W", "C", "AB", "AW", "AE", "PL", "GM", "FF", "CA", "PB", "PW", "RE", "RU", "TE", "BM",
    "IT", "DO",
];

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

pub(super) enum Fault {
    /// The lines ran out.
    CutShort,
    Damaged(BadInput),
}

/// Reads the game whose `(` is next, up to its `)` or its first fault.
pub(super) fn game<L: Iterator<Item = Result<String, BadInput>>>(
    source: &mut Source<L>,
) -> Result<Tree, Fault> {
    Parser { start: source.place, source, parts: 0 }.tree(1)
}

/// Reads a property's name, in upper case. Old SGF pads names with small letters, as in `AddBlack`.
pub(super) fn name<L: Iterator<Item = Result<String, BadInput>>>(source: &mut Source<L>) -> String {
    let mut name = String::new();
    while name.len() < MAX_NAME_BYTES && source.peek().is_some_and(|c| c.is_ascii_alphanumeric()) {
        name.extend(source.take());
    }
    let capitals = name.replace(|c: char| c.is_ascii_lowercase(), "");
    if name.len() > 2 && KNOWN.contains(&&*capitals) { capitals } else { name.to_ascii_uppercase() }
}

/// Whether a value ends as in `;W[j5`, so that the `]` after it would be another property's.
pub(super) fn runs_into_a_property(value: &str) -> bool {
    value.rsplit_once('[').is_some_and(|(before, after)| {
        before.ends_with(|c: char| c.is_ascii_uppercase()) && !after.contains(']')
    })
}

struct Parser<'a, L> {
    source: &'a mut Source<L>,
    start: Place,
    /// The nodes and values so far.
    parts: usize,
}

fn damage(line: usize, cause: impl std::fmt::Display) -> Fault {
    Fault::Damaged(at(line, cause))
}

impl<L: Iterator<Item = Result<String, BadInput>>> Parser<'_, L> {
    /// The first character of the next part, if the game has room for one.
    fn next_part(&mut self) -> Result<char, Fault> {
        let next = self.source.peek_past_spaces().ok_or(Fault::CutShort)?;
        if self.parts > MAX_PARTS || self.source.place.offset - self.start.offset > MAX_GAME_BYTES {
            return Err(self.here(format_args!(
                "the game has more than {MAX_PARTS} nodes and values, or {MAX_GAME_BYTES} bytes"
            )));
        }
        Ok(next)
    }

    /// Takes the character that begins a tree, a node or a value.
    fn begin_part(&mut self) {
        self.source.take();
        self.parts += 1;
    }

    fn here(&self, cause: impl std::fmt::Display) -> Fault {
        damage(self.source.place.line, cause)
    }

    fn tree(&mut self, depth: usize) -> Result<Tree, Fault> {
        if depth > MAX_DEPTH {
            return Err(self.here(format_args!("variations nest more than {MAX_DEPTH} deep")));
        }
        let mut tree = Tree::default();
        self.begin_part();
        loop {
            match self.next_part()? {
                '(' => tree.branches.push(self.tree(depth + 1)?),
                ')' => break,
                ';' if !tree.branches.is_empty() => {
                    return Err(self.here("a node follows a variation without a `(`"));
                }
                ';' => tree.nodes.push(self.node(depth)?),
                other if other == '[' || other.is_ascii_alphanumeric() => {
                    let cause = "a value stands outside a property; a node begins as in `;B[`";
                    return Err(self.here(cause));
                }
                other => {
                    let quoted = BadInput::quote(&other.to_string());
                    return Err(self.here(format_args!("{quoted} stands outside a value")));
                }
            }
        }
        self.source.take();
        Ok(tree)
    }

    fn node(&mut self, depth: usize) -> Result<Node, Fault> {
        let mut node = Node { line: self.source.place.line, properties: Vec::new() };
        self.begin_part();
        while self.next_part()?.is_ascii_alphanumeric() {
            let name = name(self.source);
            if self.next_part()? != '[' {
                let quoted = BadInput::quote(&name);
                return Err(self.here(format_args!("{quoted} has no value in square brackets")));
            } else if name == "GM" && depth > 1 {
                let cause = format!(
                    "the game that begins here is not closed with `)` before the next, on line {}",
                    node.line
                );
                return Err(damage(self.start.line, cause));
            }
            while self.next_part()? == '[' {
                node.properties.push((name.clone(), self.value()?));
            }
        }
        Ok(node)
    }

    fn value(&mut self) -> Result<String, Fault> {
        let (mut value, line, mut escapes_bracket) = (String::new(), self.source.place.line, false);
        self.begin_part();
        while value.len() <= MAX_VALUE_BYTES {
            match self.source.take().ok_or(Fault::CutShort)? {
                ']' if !escapes_bracket && runs_into_a_property(&value) => {
                    return Err(damage(line, "the value that begins here is not closed with `]`"));
                }
                ']' => return Ok(value),
                '\\' => {
                    let escaped = self.source.take().filter(|&escaped| escaped != '\n');
                    escapes_bracket |= escaped == Some('[');
                    value.extend(escaped);
                }
                plain => {
                    escapes_bracket &= plain != '[';
                    value.push(plain);
                }
            }
        }
        Err(damage(line, format_args!("a value is longer than {MAX_VALUE_BYTES} bytes")))
    }
}
