//! What the page asks. `crates/site/page/js/engine/messages.js` has the answers' types.

use plyworks::{AnyGame, BadInput, Registry};
use serde::Deserialize;

use crate::thought::Thought;
use crate::tree::Tree;

/// More than the longest possible game of chess.
pub(crate) const MAX_PLIES: usize = 20_000;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(crate) enum Request {
    /// The games' names, and whether there is an explorer.
    Hello,
    /// A game's options and players.
    Info { kind: String },
    /// The position after a line, as a seat sees it or as the referee does.
    View { line: Line, seat: Option<usize>, flipped: Option<bool> },
    /// The board after a line and some parts of the next move, and the parts that may follow.
    Midway { line: Line, made: Vec<String>, flipped: Option<bool> },
    /// Chance's move after a line. The rolls of `along`, a line that it has left, come again.
    Roll { line: Line, along: Line, dice: u64 },
    /// A game with each of its moves checked and described.
    Describe { game: Tree },
    /// Whether a player can be made.
    Player { line: Line, player: String },
    /// A player's move, with its reasons.
    Think(Think),
    /// The same as `plyworks best --json` prints it, for the npm package.
    Best(Think),
    /// The position after a line as plain data, as a seat sees it or as the referee does, for that package.
    Show { line: Line, seat: Option<usize> },
    /// One thought from those of several workers' trees.
    Merge { thoughts: Vec<Thought> },
    /// A verdict on each move of a game's main line.
    Review { game: Tree },
    /// A verdict on a move that is tried after a line, in place of an error.
    Judge {
        line: Line,
        #[serde(rename = "move")]
        mv: String,
        best: String,
    },
    /// The text of a file, whose bytes are in Base64.
    #[cfg(feature = "files")]
    Decode { bytes: String },
    /// Each game in such a file, summed up and written singly.
    #[cfg(feature = "files")]
    Import { bytes: String },
    /// The game in such a text.
    #[cfg(feature = "files")]
    Read { text: String },
    /// Some games as the text of a file that ends so.
    #[cfg(feature = "files")]
    Export { games: Vec<Written>, extension: String },
    /// What was played in past games after a line.
    Explore { line: Line },
    /// Adds a finished game to those.
    Store { game: Tree },
    /// The map of tower defence.
    #[cfg(feature = "towers")]
    Map,
    /// What becomes of a plan of towers.
    #[cfg(feature = "towers")]
    Battle { plan: String, frames: Option<bool> },
    /// The best plan that an evolution finds.
    #[cfg(feature = "towers")]
    Evolve { classic: bool, seed: u64, seconds: f64 },
}

/// A game as it was imported, or as the page has changed it.
#[cfg(feature = "files")]
#[derive(Deserialize)]
pub(crate) struct Written {
    pub(crate) text: Option<String>,
    pub(crate) game: Option<Tree>,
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
