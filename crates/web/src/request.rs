//! What the page asks. `page/js/engine/messages.js` has the answers' types.

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Outcome, Reason, Registry, Side};
use serde::Deserialize;

use crate::thought::Thought;

/// More than the longest possible game of chess.
const MAX_PLIES: usize = 20_000;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(crate) enum Request {
    /// The games, the players and the limits.
    Hello,
    /// A whole line, and the position after `ply` of its moves, or after all.
    View { line: Line, ply: Option<usize> },
    /// Whether a player can be made.
    Player { line: Line, player: String },
    /// A player's move, with its reasons.
    Think(Think),
    /// One thought from those of several workers' trees.
    Merge { thoughts: Vec<Thought> },
    /// A verdict on each move.
    Review { line: Line },
    /// The text of a file, whose bytes are in Base64.
    Decode { bytes: String },
    /// The game of this number, from 1, in the text of a file.
    Import { text: String, number: Option<usize> },
    /// A game as a file that ends so, or else in the game's own format.
    Export { played: GameWithPlayers, extension: Option<String> },
    /// What was played in past games after a line.
    Explore { line: Line },
    /// Adds a finished game to those.
    Store { played: GameWithPlayers },
    /// What becomes of a plan of towers.
    #[cfg(feature = "towers")]
    Battle { plan: String, frames: Option<bool> },
    /// The best plan that an evolution finds.
    #[cfg(feature = "towers")]
    Evolve { classic: bool, seed: u64, seconds: f64 },
}

#[derive(Deserialize)]
pub(crate) struct Think {
    pub(crate) line: Line,
    pub(crate) player: String,
    #[serde(default)]
    pub(crate) seed: u64,
    /// The seconds left, and those added after each move.
    pub(crate) clock: Option<[f64; 2]>,
    /// The workers that think about this position, each with a seed of its own.
    pub(crate) workers: Option<u64>,
}

/// A game's spec, its start and its moves.
#[derive(Deserialize)]
pub(crate) struct Line {
    game: String,
    start: Option<String>,
    #[serde(default)]
    pub(crate) moves: Vec<String>,
}

impl Line {
    /// The game before its first move.
    pub(crate) fn begin(&self, registry: &Registry) -> Result<Box<dyn AnyGame>, BadInput> {
        if self.moves.len() > MAX_PLIES {
            return Err(BadInput::new(format!("a game has at most {MAX_PLIES} plies")));
        }
        let mut game = registry.game(&self.game)?;
        if !game.info().is_two_sided {
            return Err(game.needs_two_sides("the page"));
        }
        self.start.iter().try_for_each(|start| game.set_position(start))?;
        Ok(game)
    }

    /// The game after its last.
    pub(crate) fn play(&self, registry: &Registry) -> Result<Box<dyn AnyGame>, BadInput> {
        let mut game = self.begin(registry)?;
        self.moves.iter().try_for_each(|mv| game.replay(mv))?;
        Ok(game)
    }
}

/// A line with its players, and how it ended if the rules did not end it.
#[derive(Deserialize)]
pub(crate) struct GameWithPlayers {
    line: Line,
    names: [String; 2],
    ending: Option<Ending>,
}

#[derive(Deserialize)]
struct Ending {
    result: Verdict,
    reason: Reason,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    First,
    Second,
    Draw,
}

impl GameWithPlayers {
    /// The game's name, whether it is finished, and the game to be written.
    pub(crate) fn stored(
        self,
        registry: &Registry,
    ) -> Result<(&'static str, bool, Stored), BadInput> {
        let ending = self.ending.map(|Ending { result, reason }| match result {
            Verdict::First => (Outcome::Win(Side::First).into(), reason),
            Verdict::Second => (Outcome::Win(Side::Second).into(), reason),
            Verdict::Draw => (Outcome::Draw.into(), reason),
        });
        let game = self.line.play(registry)?;
        let is_finished = ending.is_some() || game.outcome().is_some();
        Ok((game.info().name, is_finished, Stored::of_game(&*game, self.names, ending)))
    }
}
