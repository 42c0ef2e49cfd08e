//! Where games start. Without variety, two players would play the same two games over and over.

use std::borrow::Cow;
use std::path::Path;

use plyworks::archive::Letters;
use plyworks::{AnyGame, BadInput, Outcome, Rng, Spec, Transcript};
use serde_json::{Value, json};

use crate::files;
use crate::files::games::{Games, sniff};

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_OPENINGS: usize = 1_000_000;

/// A position and moves from it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The position, unless it is the opening one.
    pub position: Option<String>,
    /// The moves.
    pub moves: Vec<String>,
}

impl Opening {
    /// `game`, which is at its opening position, after this opening.
    pub(super) fn apply(&self, game: &dyn AnyGame) -> Result<Box<dyn AnyGame>, BadInput> {
        let mut game = game.boxed_clone();
        self.position.iter().try_for_each(|position| game.set_position(position))?;
        self.moves.iter().try_for_each(|mv| game.play(mv))?;
        game.rewards().map_or(Ok(game), |_| Err(BadInput::game_over()))
    }

    /// Where `game` stands, or where it stood before the move that ended it.
    fn reached(mut game: Box<dyn AnyGame>) -> Result<Self, BadInput> {
        if game.is_over() {
            game.take_back();
        }
        let opening = Self { position: game.start(), moves: game.played() };
        game.rewards().map_or(Ok(opening), |_| Err(BadInput::game_over()))
    }

    /// Reads a line of moves, or else a position, without what else the line says.
    fn read(line: &str, opening: &dyn AnyGame) -> Result<Self, BadInput> {
        let after = |moves: &str| {
            let mut game = opening.boxed_clone();
            game.play_moves(moves).map(|()| game)
        };
        let line = line.split(" #").next().unwrap_or(line);
        let text = line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        // If the first column holds several moves by itself, as in `4453 -2`, the rest is not moves.
        let first_column = match files::first_column(line) {
            Ok(moves) => after(&moves).ok().filter(|game| game.played().len() > 1),
            Err(error) if after(text).is_ok() => return Err(error),
            Err(_) => None,
        };
        let error = match first_column.map_or_else(|| after(text), Ok) {
            Ok(game) => return Self::reached(game),
            Err(error) => error,
        };
        let mut game = opening.boxed_clone();
        for mv in text.split_whitespace() {
            if game.is_over() || game.play_moves(mv).is_err() {
                break;
            }
        }
        if !is_unclaimed_draw(&*game) {
            // Positions have rows, or are UCI's.
            let is_position = text.contains('/') || text.contains("startpos");
            let is_position = is_position && game.played().is_empty();
            game.set_position(text).map_err(|other| if is_position { other } else { error })?;
        }
        Self::reached(game).or_else(|error| Self::before_last_move(text, opening).ok_or(error))
    }

    /// Moves that a position's text includes, as in `FEN 1. Ra8# 1-0`, cannot be taken back, so
    /// the text is cut instead.
    fn before_last_move(text: &str, opening: &dyn AnyGame) -> Option<Self> {
        // The move, its number, a mark and the result.
        let mut cuts = text.rmatch_indices(char::is_whitespace).take(4);
        cuts.find_map(|(end, _)| {
            let mut game = opening.boxed_clone();
            game.set_position(&text[..end]).and_then(|()| Self::reached(game)).ok()
        })
    }

    /// The main line of a stored game, from its last set-up position, up to the move that ends it.
    fn of(stored: Transcript, game: &dyn AnyGame) -> Result<Self, BadInput> {
        let spec: Spec = stored.game.parse()?;
        if spec.name() != game.info().name {
            let (ours, theirs) = (game.info().name, BadInput::quote(spec.name()));
            return Err(BadInput::new(format!("this is a game of {theirs}, not of {ours}")));
        } else if stored.players.len() != game.seats() {
            let (theirs, ours) = (stored.players.len(), game.seats());
            return Err(BadInput::new(format!("this game has {theirs} seats, not {ours}")));
        }
        let mut game = game.boxed_clone();
        stored.start.iter().try_for_each(|start| game.set_position(start))?;
        for step in &stored.steps {
            match &step.leap {
                _ if is_unclaimed_draw(&*game) => break,
                Some(position) => game.set_position(position)?,
                None => game.play(&step.mv)?,
            }
        }
        Self::reached(game)
    }
}

fn is_unclaimed_draw(game: &dyn AnyGame) -> bool {
    game.outcome() == Some(Outcome::Draw) && !game.perft(1).is_empty()
}

/// Where the games of a match start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Starts {
    /// After [the usual number](Starts::usual_plies) of random moves.
    #[default]
    Usual,
    /// After seeded random moves, on a new board if the game deals them.
    Random {
        /// How many. A game too short for them gets fewer.
        plies: u32,
        /// A start is left out if a four-ply search scores it further from even than this.
        balance: i32,
    },
    /// From these in turn, and round again if they run out.
    Openings(Vec<Opening>),
}

impl Starts {
    /// The random plies by default.
    pub const DEFAULT_PLIES: u32 = 6;
    /// The balance by default.
    pub const DEFAULT_BALANCE: i32 = 100;

    /// The random plies that suit a game: none if chance gives it variety.
    pub fn usual_plies(game: &dyn AnyGame) -> u32 {
        if game.nature().has_chance { 0 } else { Self::DEFAULT_PLIES }
    }

    /// What these starts come to in a game.
    pub fn for_game(&self, game: &dyn AnyGame) -> Cow<'_, Self> {
        let usual = Self::Random { plies: Self::usual_plies(game), balance: Self::DEFAULT_BALANCE };
        if *self == Self::Usual { Cow::Owned(usual) } else { Cow::Borrowed(self) }
    }

    /// The same openings, each cut after so many of its moves.
    #[must_use]
    pub fn cut(mut self, plies: usize) -> Self {
        if let Self::Openings(openings) = &mut self {
            openings.iter_mut().for_each(|opening| opening.moves.truncate(plies));
        }
        self
    }

    /// The same openings, in an order that follows from a seed.
    #[must_use]
    pub fn shuffled(mut self, seed: u64) -> Self {
        if let Self::Openings(openings) = &mut self {
            Rng::new(seed).shuffle(openings);
        }
        self
    }

    /// Reads a file of games, or one with a list of moves, a position or EPD on each line.
    /// `game` is at its opening position.
    pub fn read(path: &Path, game: &dyn AnyGame) -> Result<Self, BadInput> {
        Self::read_in(path, game, Letters::default())
    }

    /// The same, where PGN has the pieces' letters of some language.
    pub fn read_in(path: &Path, game: &dyn AnyGame, letters: Letters) -> Result<Self, BadInput> {
        let mut openings = Vec::new();
        let mut add = |opening| {
            if openings.len() == MAX_OPENINGS {
                return Err(BadInput::new(format!("there are more than {MAX_OPENINGS} openings")));
            }
            openings.push(opening);
            Ok(())
        };
        for part in files::parts(path, Default::default())? {
            let part = part?;
            let path = &part.path.clone();
            let (format, lines) = sniff(path, part.lines(MAX_LINE_BYTES));
            let Some(format) = format else {
                for (line, opening) in files::items(lines, |line| Opening::read(line, game)) {
                    let added = opening.and_then(&mut add);
                    added.map_err(|error| files::at_line(path, line, error))?;
                }
                continue;
            };
            let mut games = Games::new(path, lines, format).letters(letters);
            while let Some(stored) = games.next().transpose()? {
                let (line, opening) = (stored.line, Opening::of(stored.into_transcript(), game));
                opening.and_then(&mut add).map_err(|error| games.blame(line, error))?;
            }
        }
        if openings.is_empty() {
            return Err(BadInput::new(format!("{} holds no openings", path.display())));
        }
        Ok(Self::Openings(openings))
    }

    pub(crate) fn encode(&self) -> Value {
        match self {
            Self::Usual => json!([Self::DEFAULT_PLIES, Self::DEFAULT_BALANCE]),
            Self::Random { plies, balance } => json!([plies, balance]),
            Self::Openings(openings) => {
                let line = |Opening { position, moves }: &Opening| {
                    format!("{}|{}\n", position.as_deref().unwrap_or(""), moves.join(" "))
                };
                openings.iter().map(line).collect::<String>().into()
            }
        }
    }
}
