//! The text of a game with chance, hidden information or any number of seats.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::reading::{find_move, read_line};
use super::{Grid, Midway, Motif, Notation, Options, Phase, Setting, Spec};
use crate::{BadInput, Board, Rules, TwoSides};

/// Stands for a move in the list of a seat that did not see it.
pub const UNSEEN: &str = "?";
/// The least loss of reward that is an error, unless a game [says otherwise](RulesNotation::inaccuracy).
pub const USUAL_INACCURACY: f32 = 0.05;

/// [`Notation`] for any [`Rules`]; its methods are explained there. With this a game can be registered.
///
/// Whatever writes or draws a position is also asked of a seat's [view](Rules::view).
pub trait RulesNotation: Rules<Move: Send + Sync> + Send + Sync + 'static {
    /// The name that users type, in lower case.
    const NAME: &'static str;
    /// What the game is, in a line.
    const ABOUT: &'static str = "";
    /// The options that [`start`](RulesNotation::start) reads.
    const SETTINGS: &'static [Setting] = &[];
    /// What the seats are called, if not `first`, `second` and so on.
    const SIDES: &'static [&'static str] = &[];
    /// What stands between moves when a position is written as the moves that led to it.
    const MOVE_SEPARATOR: &'static str = " ";

    /// The opening position, before any dice are rolled or cards dealt.
    fn start(options: &Options) -> Result<Self, BadInput>;

    /// A legal move, a seat's or chance's, as text without spaces.
    fn write_move(&self, mv: Self::Move) -> String;

    /// A legal move as people like to read it, if that differs.
    fn show_move(&self, mv: Self::Move) -> String {
        self.write_move(mv)
    }

    /// A picture of the position, in lines of plain text.
    fn diagram(&self) -> String {
        let grid = self.grid().map(|grid| grid.to_string());
        let board = || self.board().map(|board| board.to_string());
        grid.or_else(board).or_else(|| self.write_position()).unwrap_or_default()
    }

    /// The position as glyphs on a board, if it is one.
    fn grid(&self) -> Option<Grid> {
        None
    }

    /// The position as places and pieces: a board, hands of cards, dice.
    fn board(&self) -> Option<Board> {
        self.grid().map(Board::from)
    }

    /// The names of the places that a person picks to make a legal move, if its text does not give them.
    fn picks(&self, _mv: Self::Move) -> Option<Vec<String>> {
        None
    }

    /// If a person makes this move in parts: how things stand after some of them. It is `None`
    /// too if those do not begin a legal move.
    fn midway(&self, _made: &[String]) -> Option<Midway> {
        None
    }

    /// Why a finished game has ended, in a few words.
    fn end_reason(&self) -> Option<String> {
        None
    }

    /// What some legal moves from here achieve for the seat to move. The line ends before any move of
    /// chance. If anything is hidden, this is a view, the line has one move, and `earlier` is empty.
    fn motifs(&self, _line: &[Self::Move], _earlier: &[Self]) -> Vec<Motif> {
        Vec::new()
    }

    /// The stage that the game has reached.
    fn phase(&self) -> Option<Phase> {
        None
    }

    /// The least loss of reward that a review calls an inaccuracy. Twice that is a mistake, and
    /// four times a blunder.
    fn inaccuracy(&self) -> f32 {
        USUAL_INACCURACY
    }

    /// If a reward only stands for points, those of a reward of 0 and of 1. Reasons and reviews then
    /// speak of points.
    fn stakes(&self) -> Option<[f32; 2]> {
        None
    }

    /// The legal move that `text` names.
    fn read_move(&self, text: &str) -> Result<Self::Move, BadInput> {
        let moves = self.legal_moves();
        let names: Vec<_> = moves.iter().map(|&mv| self.write_move(mv)).collect();
        find_move(&names, text).map(|place| moves[place])
    }

    /// The same for a move of a stored game.
    fn read_recorded_move(&self, text: &str) -> Result<Self::Move, BadInput> {
        self.read_move(text)
    }

    /// Cuts a list of moves into single ones.
    fn split_moves(text: &str) -> Vec<&str> {
        text.split_whitespace().collect()
    }

    /// A forced move that a list of moves has left out before `next`. Each of the other seats may have one.
    fn implied_move(&self, _next: &str) -> Option<Self::Move> {
        None
    }

    /// Reads a list of moves played from here.
    fn read_moves(&self, text: &str) -> Result<Vec<Self::Move>, BadInput> {
        read_line(self, text)
    }

    /// The position as text, if the game has such a notation.
    fn write_position(&self) -> Option<String> {
        None
    }

    /// Reads what [`write_position`](RulesNotation::write_position) writes of a whole position.
    fn read_position(&self, _text: &str) -> Option<Result<Self, BadInput>> {
        None
    }

    /// If the spec that gave this opening position names a file: one that gives it without.
    fn self_contained(&self, _spec: &Spec) -> Option<Spec> {
        None
    }

    /// The number of values of [`action`](RulesNotation::action); 0 if the game has none.
    const ACTIONS: usize = 0;

    /// A seat's legal move as a number that means the same in every position.
    fn action(&self, _mv: Self::Move) -> usize {
        0
    }

    /// Adds the position's key in a database to `bytes`. It is asked of the view of the seat to move.
    fn encode(&self, bytes: &mut Vec<u8>) {
        let pictured = || format!("{}\n{}", self.diagram(), self.turn());
        bytes.extend(self.write_position().unwrap_or_else(pictured).bytes());
    }
}

/// Methods that a game's own [`Notation`] answers.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $name(&self, $($argument: $type),*) $(-> $result)? {
            self.0.$name($($argument),*)
        }
    )*};
}

impl<G: Notation> RulesNotation for TwoSides<G> {
    const NAME: &'static str = G::NAME;
    const ABOUT: &'static str = G::ABOUT;
    const SETTINGS: &'static [Setting] = G::SETTINGS;
    const SIDES: &'static [&'static str] = &G::SIDES;
    const MOVE_SEPARATOR: &'static str = G::MOVE_SEPARATOR;
    const ACTIONS: usize = G::ACTIONS;

    fn start(options: &Options) -> Result<Self, BadInput> {
        G::start(options).map(Self)
    }

    fn split_moves(text: &str) -> Vec<&str> {
        G::split_moves(text)
    }

    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        Some(self.0.read_position(text)?.map(Self))
    }

    fn motifs(&self, line: &[G::Move], earlier: &[Self]) -> Vec<Motif> {
        self.0.motifs(line, &Vec::from_iter(earlier.iter().map(|game| game.0.clone())))
    }

    forward! {
        fn phase() -> Option<Phase>;
        fn action(mv: G::Move) -> usize;
        fn write_move(mv: G::Move) -> String;
        fn show_move(mv: G::Move) -> String;
        fn diagram() -> String;
        fn grid() -> Option<Grid>;
        fn board() -> Option<Board>;
        fn picks(mv: G::Move) -> Option<Vec<String>>;
        fn end_reason() -> Option<String>;
        fn read_move(text: &str) -> Result<G::Move, BadInput>;
        fn read_recorded_move(text: &str) -> Result<G::Move, BadInput>;
        fn implied_move(next: &str) -> Option<G::Move>;
        fn read_moves(text: &str) -> Result<Vec<G::Move>, BadInput>;
        fn write_position() -> Option<String>;
        fn self_contained(spec: &Spec) -> Option<Spec>;
        fn encode(bytes: &mut Vec<u8>);
    }
}
