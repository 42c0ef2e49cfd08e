//! A game in progress whose type is known only at run time.

use crate::lessons::{Lesson, Syllabus};
use crate::{
    AnyPlayer, BadInput, Experience, GameInfo, Grid, Limits, Outcome, Played, Report, Sample, Side,
    Spec, Step, Term, ThinkError, Thinking, Transcript, Weights,
};

pub(crate) mod sealed {
    /// Keeps other crates from implementing `AnyGame`, so that it can gain methods.
    pub trait Sealed {}
}

/// A position as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The position as text.
    pub position: String,
    /// A picture of it, in lines of plain text.
    pub diagram: String,
    /// Who moves now.
    pub turn: Side,
    /// The legal moves; none if the game is over.
    pub moves: Vec<String>,
    /// How the game ended.
    pub outcome: Option<Outcome>,
    /// Each side's points, in a game that has them.
    pub points: Option<[i32; 2]>,
}

/// A game in progress, with its history, worked through text. A [`Registry`](crate::Registry)
/// starts one. A call that fails changes nothing.
pub trait AnyGame: Send + Sync + sealed::Sealed {
    /// What game this is, and which players it has.
    fn info(&self) -> &GameInfo;

    /// The spec that it was started from.
    fn spec(&self) -> &Spec;

    /// The position as plain data.
    fn view(&self) -> View;

    /// The position as text.
    fn position(&self) -> String;

    /// Who moves now.
    fn turn(&self) -> Side;

    /// How the game ended, or `None` while it goes on. A third repetition is a draw.
    fn outcome(&self) -> Option<Outcome>;

    /// How the game ends if the side to move runs out of time: it loses, unless the other side
    /// [cannot win](crate::Game::can_win).
    fn outcome_on_time(&self) -> Outcome;

    /// Each side's points, in a game that has them.
    fn points(&self) -> Option<[i32; 2]>;

    /// The legal moves; none if the game is over.
    fn legal_moves(&self) -> Vec<String>;

    /// The moves played since the start, or since [`set_position`](Self::set_position).
    fn played(&self) -> Vec<String>;

    /// The position from which those moves were played, unless it is the opening one.
    fn start(&self) -> Option<String>;

    /// The game so far, to be written down.
    fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::new(self.spec().to_string());
        (transcript.start, transcript.result) = (self.start(), self.outcome());
        transcript.steps = self.played().into_iter().map(Step::new).collect();
        transcript
    }

    /// A line from here as people like to read it, such as in SAN. It ends before any illegal move.
    fn show_line(&self, line: &[String]) -> Vec<String>;

    /// Starts afresh from a position, written as [`position`](Self::position) writes it.
    fn set_position(&mut self, position: &str) -> Result<(), BadInput>;

    /// The position as glyphs on a board, if it is one.
    fn grid(&self) -> Option<Grid>;

    /// The places in the grid that a legal move concerns: the squares that its text names, in that
    /// order, or else those that it changes.
    fn squares(&self, mv: &str) -> Vec<usize>;

    /// The parts of the evaluation, for the side to move.
    fn terms(&self) -> Vec<Term>;

    /// The position's [key in a database](crate::Notation::encode).
    fn encode(&self) -> Vec<u8>;

    /// The moves that past games have played here, the most played first.
    #[doc(hidden)]
    fn recall(&self, store: &dyn Experience) -> Result<Vec<Played>, BadInput>;

    /// Checks a transcript's main line, giving `visit` each position's key, turn and ply.
    #[doc(hidden)]
    fn walk(
        &self,
        transcript: &Transcript,
        visit: &mut dyn FnMut(&[u8], Side, usize),
    ) -> Result<(), BadInput>;

    /// In a game with many opening positions, such as seeded boards: the one that `seed` gives,
    /// unless the game's options have chosen one.
    fn deal(&self, seed: u64) -> Option<String>;

    /// Plays one move.
    fn play(&mut self, mv: &str) -> Result<(), BadInput>;

    /// Plays one move of a recorded game, which may go past a draw that no one claimed.
    fn replay(&mut self, mv: &str) -> Result<(), BadInput>;

    /// Plays a list of moves.
    fn play_moves(&mut self, moves: &str) -> Result<(), BadInput>;

    /// Takes back the last move, and says whether there was one.
    fn take_back(&mut self) -> bool;

    /// For each legal move, the number of ways to play `depth` plies that begin with it.
    fn perft(&self, depth: u32) -> Vec<(String, u64)>;

    /// Plays at random from the opening position until it has seen so many positions, and names the
    /// first mistake in the game's rules or notation.
    #[cfg(not(target_family = "wasm"))]
    fn check(&self, positions: usize) -> Result<(), crate::Flaw>;

    /// Makes a player for this game from a spec such as `mcts:c=1.0,nodes=50000`.
    fn player(&self, spec: &str) -> Result<AnyPlayer, BadInput>;

    /// Has a player choose a move, without playing it. The player's own limits override `limits`.
    fn think(&self, player: &mut AnyPlayer, limits: &Limits) -> Result<Report<String>, ThinkError>;

    /// [`think`](Self::think), telling `listener` of the best move so far as the search goes on.
    /// If `among` names any legal moves, one of our own players chooses among those alone.
    fn think_aloud(
        &self,
        player: &mut AnyPlayer,
        limits: &Limits,
        among: &[String],
        listener: &(dyn Fn(Report<String>) + Sync),
    ) -> Result<Report<String>, ThinkError>;

    /// Starts a player on another thread. The game is free to change meanwhile.
    fn think_in_background(
        &self,
        player: AnyPlayer,
        limits: &Limits,
    ) -> Thinking<AnyPlayer, String>;

    /// The evaluator's weights; for one that has none, a percentage for each of its terms.
    fn weights(&self) -> Option<Weights>;

    /// The reward, from 0 to 1, that the evaluator expects from an evaluation, if there is an evaluator.
    #[doc(hidden)]
    fn chances(&self, evaluation: i32) -> Option<f32>;

    /// The positions of the game so far in which no one was in danger and a quiet move was played,
    /// as the evaluator sees them with these weights.
    #[doc(hidden)]
    fn samples(&self, weights: &Weights) -> Vec<Sample>;

    /// What a network can learn of the game.
    #[doc(hidden)]
    fn syllabus(&self) -> Syllabus;

    /// Gives the lessons of some moves from here, each a place among the legal ones, and then the
    /// key of the last position. `None` if a place is past the last.
    #[doc(hidden)]
    fn teach(&self, moves: &[u32], learn: &mut dyn FnMut(Lesson)) -> Option<Vec<u8>>;

    /// A copy of the game, with its history.
    fn boxed_clone(&self) -> Box<dyn AnyGame>;
}

impl Clone for Box<dyn AnyGame> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
