//! A game's text: its name, start, moves and picture.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::reading::{find_move, read_line};
use super::{Grid, Motif, Options, Phase, Setting, Spec};
use crate::{BadInput, Board, Game, TwoSides};

/// How a game is named, started and written. With this a game can be registered.
pub trait Notation: Game<Move: Send + Sync> + Send + Sync + 'static {
    /// The name that users type, in lower case.
    const NAME: &'static str;
    /// What the game is, in a line.
    const ABOUT: &'static str = "";
    /// The options that [`start`](Notation::start) reads.
    const SETTINGS: &'static [Setting] = &[];
    /// What the first and the second side are called.
    const SIDES: [&'static str; 2] = ["first", "second"];
    /// What stands between moves when a position is written as the moves that led to it.
    const MOVE_SEPARATOR: &'static str = " ";

    /// The opening position.
    fn start(options: &Options) -> Result<Self, BadInput>;

    /// In a game with many opening positions: the one that `seed` gives, for a pair of games in a
    /// match, unless `options` have chosen one. `self` is the one that they give.
    fn deal(&self, _options: &Options, _seed: u64) -> Option<Self> {
        None
    }

    /// If the spec that gave this opening position names a file: one that gives it without, for records.
    fn self_contained(&self, _spec: &Spec) -> Option<Spec> {
        None
    }

    /// A legal move as text, without spaces.
    fn write_move(&self, mv: Self::Move) -> String;

    /// A legal move as people like to read it, if that differs. `read_move` must read it too.
    fn show_move(&self, mv: Self::Move) -> String {
        self.write_move(mv)
    }

    /// A picture of the position, in lines of plain text. A game needs this, a [`grid`](Notation::grid), a
    /// [`board`](Notation::board) or a [notation for positions](Notation::write_position).
    fn diagram(&self) -> String {
        let grid = self.grid().map(|grid| grid.to_string());
        let board = || self.board().map(|board| board.to_string());
        grid.or_else(board).or_else(|| self.write_position()).unwrap_or_default()
    }

    /// The legal move that `text` names. The default compares it with each, and reads `A2A3` as
    /// `a2-a3` if no other fits; override it to be faster, or to say which rule an illegal move breaks.
    fn read_move(&self, text: &str) -> Result<Self::Move, BadInput> {
        let moves = self.legal_moves();
        let names: Vec<_> = moves.iter().map(|&mv| self.write_move(mv)).collect();
        find_move(&names, text).map(|place| moves[place])
    }

    /// The same for a move of a stored game. Override it after making a rule stricter, so that the
    /// games that were played before still open.
    fn read_recorded_move(&self, text: &str) -> Result<Self::Move, BadInput> {
        self.read_move(text)
    }

    /// Cuts a list of moves into single ones. The default cuts at white space.
    fn split_moves(text: &str) -> Vec<&str> {
        text.split_whitespace().collect()
    }

    /// A forced move, such as a pass, that a list of moves has left out before `next`.
    fn implied_move(&self, _next: &str) -> Option<Self::Move> {
        None
    }

    /// Reads a list of moves played from here. An error names the first bad one.
    fn read_moves(&self, text: &str) -> Result<Vec<Self::Move>, BadInput> {
        read_line(&TwoSides(self.clone()), text)
    }

    /// The position as text, if the game has such a notation.
    /// Without one, a position is written as the moves that led to it.
    fn write_position(&self) -> Option<String> {
        None
    }

    /// Reads what [`write_position`](Notation::write_position) writes, keeping the options of
    /// `self`, the opening position. `None` if the game has no such notation.
    fn read_position(&self, _text: &str) -> Option<Result<Self, BadInput>> {
        None
    }

    /// The position as glyphs on a board, if it is one. It gives the game a board in the browser and
    /// the terminal, where `X` and `O` are the sides' stones, and patterns in a database.
    fn grid(&self) -> Option<Grid> {
        None
    }

    /// The position as places and pieces, for a game that a grid cannot show. It gives the game its
    /// picture and its clicks.
    fn board(&self) -> Option<Board> {
        self.grid().map(Board::from)
    }

    /// The names of the places that a person picks, in order, to make a legal move. By default
    /// they are those that its text names, or else the one or two that it changes. A move with none is a button.
    fn picks(&self, _mv: Self::Move) -> Option<Vec<String>> {
        None
    }

    /// Why a finished game has ended, in a few words, such as `checkmate`.
    fn end_reason(&self) -> Option<String> {
        None
    }

    /// What some legal moves from here achieve for the side to move, the most important first. Reasons
    /// then use the game's own words. There is at least one move, and `earlier` has the last few
    /// positions before this one, oldest first.
    fn motifs(&self, _line: &[Self::Move], _earlier: &[Self]) -> Vec<Motif> {
        Vec::new()
    }

    /// The stage that the game has reached, for a player's summary. By default, a game is cut into thirds.
    fn phase(&self) -> Option<Phase> {
        None
    }

    /// Adds the position's key in a database to `bytes`: equal for equal positions alone, and never
    /// to change once games are stored. The default is its text, or else its diagram and turn.
    fn encode(&self, bytes: &mut Vec<u8>) {
        let pictured = || format!("{}\n{}", self.diagram(), self.turn());
        bytes.extend(self.write_position().unwrap_or_else(pictured).bytes());
    }

    /// The number of values of [`action`](Notation::action); 0 if the game has none.
    const ACTIONS: usize = Self::MOVE_INDICES;

    /// A seat's legal move as a number, for reinforcement learning. It means the same in every
    /// position, and differs between the moves of one.
    fn action(&self, mv: Self::Move) -> usize {
        self.move_index(mv)
    }

    /// The position in which each side stands as the other does here, if the game has one.
    fn swapped(&self) -> Option<Self> {
        None
    }
}
