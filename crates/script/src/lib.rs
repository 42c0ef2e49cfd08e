//! Games that are written in another language. It serves the Python and npm packages, and is not
//! part of the public API.
//!
//! A language implements [`Script`] for its positions. `position` asks those as seldom as it can,
//! `rules` makes them a `Game` or `Rules`, `rulebook` registers them, and `check` finds their mistakes.

mod check;
mod position;
mod rulebook;
mod rules;

use std::any::Any;

use plyworks::{Board, Grid, Rewards, Rng, Seat, Turn};

pub use position::Scripted;
pub use rulebook::{Rulebook, Traits};

/// A position in another language. A move is its place in the list of them, from 0.
/// An exception in the game's own code unwinds through these methods.
pub trait Script: Any + Send + Sync {
    /// A seat, or chance.
    fn turn(&self) -> Turn;
    /// What each seat has earned, if the game is over.
    fn rewards(&self) -> Option<Rewards>;
    /// The number of moves, in a game that is not over.
    fn count(&self) -> usize;
    /// A number that a move has in every position, and no other move does.
    fn id(&self, place: usize) -> u64;
    /// A move as text.
    fn name(&self, place: usize) -> String;
    /// The position after a move.
    fn after(&self, place: usize) -> Box<dyn Script>;
    /// The same in place, which may spare a copy. Nothing else holds this position.
    fn play(&mut self, place: usize);
    /// A hash that is equal for equal positions alone, in every process.
    fn identity(&self) -> u128;
    /// The position in plain text, if it has a better one than its board gives.
    fn diagram(&self) -> Option<String>;
    /// How good it is for the side to move, if the rulebook says that it can tell.
    fn evaluate(&self) -> i32;
    /// The reward that a seat can expect, likewise.
    fn estimate(&self, seat: Seat) -> f32;
    /// How likely each of chance's moves is, unless they are all alike.
    fn weights(&self) -> Option<Vec<f32>>;
    /// A seat's points, in a game that has them.
    fn points(&self, seat: Seat) -> Option<i32>;
    /// What a seat sees of it.
    fn view(&self, seat: Seat) -> Box<dyn Script>;
    /// A position that fits this view.
    fn redeal(&self, seat: Seat, seed: u64) -> Box<dyn Script>;
    /// Whether a seat sees which move is played.
    fn sees(&self, seat: Seat, place: usize) -> bool;
    /// Raises an exception for a mistake in the rules.
    fn refuse(&self, mistake: &str) -> !;

    /// [Plays](Script::play) any move, and says whether there was one.
    fn play_at_random(&mut self, rng: &mut Rng) -> bool {
        let count = self.count();
        (count > 0).then(|| self.play(rng.below(count))).is_some()
    }
    /// Its board, if it has one.
    fn picture(&self) -> Option<Picture> {
        None
    }
    /// The places that a person picks for a move, if its text does not name them.
    fn picks(&self, _place: usize) -> Option<Vec<String>> {
        None
    }
}

/// The two ways to describe a board.
pub enum Picture {
    /// Glyphs on squares.
    Grid(Grid),
    /// Places and pieces.
    Board(Board),
}
