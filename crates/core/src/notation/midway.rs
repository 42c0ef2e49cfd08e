//! A move that a person makes in parts.

use std::string::String;
use std::vec::Vec;

use crate::Board;

/// How far a person has got with a move that is made in parts, as a play of backgammon is made a
/// man at a time. Parts can be taken back until the whole move is played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Midway {
    /// The board, with the parts so far made on it.
    pub board: Board,
    /// The same in plain text.
    pub diagram: String,
    /// The parts that may come next: the text of each, and the places that are picked for it.
    pub parts: Vec<(String, Vec<String>)>,
    /// The legal move that the parts make up, once they do.
    pub whole: Option<String>,
}
