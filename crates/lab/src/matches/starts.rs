//! Where games start. Without variety, two players would play the same two games over and over.

use std::path::Path;

use plyworks::archive::Letters;
use plyworks::{AnyGame, AnyPlayer, BadInput, Limits, Outcome, Rng, Spec, Transcript};
use serde_json::{Value, json};

use crate::archive::{Games, sniff};
use crate::files;

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_OPENINGS: usize = 1_000_000;
/// A quick look, which gives the same answer everywhere.
const JUDGE: &str = "pvs:depth=4,nodes=2000,memory=2KiB,net=off,eval=heuristic";
/// Without an evaluator it looks only for an end, since rollouts are slow and noisy.
const BLIND_JUDGE: &str = "pvs:depth=2,nodes=2000,memory=2KiB,rollouts=0";
/// The random starts that are tried before the least lopsided is taken.
const ATTEMPTS: usize = 20;
const WIDE_OPENING: usize = 100;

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
        game.outcome().map_or(Ok(game), |_| Err(BadInput::game_over()))
    }

    /// Where `game` stands, unless it is over. A draw by rule that could be played past, such as a
    /// repetition, is taken back.
    fn reached(mut game: Box<dyn AnyGame>) -> Result<Self, BadInput> {
        if is_unclaimed_draw(&*game) {
            game.take_back();
        }
        let opening = Self { position: game.start(), moves: game.played() };
        game.outcome().map_or(Ok(opening), |_| Err(BadInput::game_over()))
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
        let mut words = text.split_whitespace();
        while game.outcome().is_none() && words.next().is_some_and(|mv| game.play_moves(mv).is_ok())
        {
        }
        if !is_unclaimed_draw(&*game) {
            // Positions have rows, or are UCI's.
            let is_position = text.contains('/') || text.contains("startpos");
            let is_position = is_position && game.played().is_empty();
            game.set_position(text).map_err(|other| if is_position { other } else { error })?;
        }
        Self::reached(game)
    }

    /// The main line of a stored game, from its last set-up position, up to the move that ends it.
    fn of(stored: Transcript, game: &dyn AnyGame) -> Result<Self, BadInput> {
        let spec: Spec = stored.game.parse()?;
        if spec.name() != game.info().name {
            return Err(BadInput::new(format!(
                "this is a game of {}, not of {}",
                BadInput::quote(spec.name()),
                game.info().name
            )));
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
        if game.outcome().is_some() {
            game.take_back();
        }
        Self::reached(game)
    }
}

fn is_unclaimed_draw(game: &dyn AnyGame) -> bool {
    game.outcome() == Some(Outcome::Draw) && !game.perft(1).is_empty()
}

/// Where the games of a match start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Starts {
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

impl Default for Starts {
    fn default() -> Self {
        Self::Random { plies: Self::DEFAULT_PLIES, balance: Self::DEFAULT_BALANCE }
    }
}

impl Starts {
    /// The random plies by default.
    pub const DEFAULT_PLIES: u32 = 6;
    /// The balance by default.
    pub const DEFAULT_BALANCE: i32 = 100;

    /// Reads a file of games, or one with a list of moves, a position or EPD on each line.
    /// `game` is at its opening position.
    pub fn read(path: &Path, game: &dyn AnyGame) -> Result<Self, BadInput> {
        Self::read_in(path, game, Letters::default())
    }

    /// The same, where PGN has the pieces' letters of some language.
    pub fn read_in(path: &Path, game: &dyn AnyGame, letters: Letters) -> Result<Self, BadInput> {
        let mut openings = Vec::new();
        let mut add = |opening| {
            openings.push(opening);
            if openings.len() > MAX_OPENINGS {
                Err(BadInput::new(format!("there are more than {MAX_OPENINGS} openings")))
            } else {
                Ok(())
            }
        };
        for part in files::parts(path, Default::default())? {
            let part = part?;
            let path = &part.path.clone();
            let (format, lines) = sniff(path, part.lines(MAX_LINE_BYTES));
            let Some(format) = format else {
                for (line, opening) in files::items(lines, |line| Opening::read(line, game)) {
                    opening
                        .and_then(&mut add)
                        .map_err(|error| files::at_line(path, line, error))?;
                }
                continue;
            };
            let mut games = Games::new(path, lines, format).letters(letters);
            while let Some(stored) = games.next().transpose()? {
                let line = stored.line;
                Opening::of(stored.into_transcript(), game)
                    .and_then(&mut add)
                    .map_err(|error| games.blame(line, error))?;
            }
        }
        if openings.is_empty() {
            return Err(BadInput::new(format!("{} holds no openings", path.display())));
        }
        Ok(Self::Openings(openings))
    }

    pub(super) fn encode(&self) -> Value {
        match self {
            Self::Random { plies, balance } => json!([plies, balance]),
            Self::Openings(openings) => {
                let line = |opening: &Opening| {
                    format!(
                        "{}|{}\n",
                        opening.position.as_deref().unwrap_or(""),
                        opening.moves.join(" ")
                    )
                };
                openings.iter().map(line).collect::<String>().into()
            }
        }
    }
}

/// Gives each round its start.
pub(crate) struct Dealer<'a> {
    starts: &'a Starts,
    game: &'a dyn AnyGame,
    judge: AnyPlayer,
    /// Draws the random moves, unless each is to be as likely as any other.
    chooser: Option<AnyPlayer>,
    seed: u64,
}

impl<'a> Dealer<'a> {
    pub(crate) fn new(
        starts: &'a Starts,
        game: &'a dyn AnyGame,
        seed: u64,
    ) -> Result<Self, BadInput> {
        let judge = game.player(JUDGE).or_else(|_| game.player(BLIND_JUDGE))?;
        Ok(Self { starts, game, judge, chooser: None, seed })
    }

    /// Has random moves drawn by the game's priors, if it has any, so that games look like real ones.
    pub(crate) fn lifelike(self) -> Self {
        Self { chooser: self.game.player("random:priors=on,net=off").ok(), ..self }
    }

    pub(crate) fn deal(&mut self, round: u64) -> Opening {
        let (plies, balance) = match self.starts {
            Starts::Openings(openings) => {
                return openings[(round % openings.len() as u64) as usize].clone();
            }
            Starts::Random { plies, balance } => (*plies, *balance),
        };
        let mut rng = Rng::stream(self.seed, !round);
        let board = Opening { position: self.game.deal(rng.clone().bits()), moves: Vec::new() };
        // Where a few plies give variety enough, some starts are short, so that the opening is learned too.
        let is_wide = || self.game.legal_moves().len() >= WIDE_OPENING;
        let plies = if self.chooser.is_some() && is_wide() {
            plies.min(1 + rng.below(plies as usize) as u32)
        } else {
            plies
        };
        for plies in (1..=plies).rev() {
            let mut best: Option<(i32, Vec<String>)> = None;
            for _ in 0..ATTEMPTS {
                best = best
                    .into_iter()
                    .chain(self.attempt(&board, plies, &mut rng))
                    .min_by_key(|attempt| attempt.0);
                if best.as_ref().is_some_and(|best| best.0 <= balance) {
                    break;
                }
            }
            if let Some((_, moves)) = best {
                return Opening { moves, ..board };
            }
        }
        board
    }

    /// Random moves and how lopsided they leave the game, unless they decide it.
    fn attempt(
        &mut self,
        board: &Opening,
        plies: u32,
        rng: &mut Rng,
    ) -> Option<(i32, Vec<String>)> {
        let mut game = board.apply(self.game).ok()?;
        for _ in 0..plies {
            let mv = match &mut self.chooser {
                Some(chooser) => game.think(chooser, &Limits::new().seed(rng.bits())).ok()?.mv,
                None => {
                    let moves = game.legal_moves();
                    moves.get(rng.below(moves.len()))?.clone()
                }
            };
            game.play(&mv).ok()?;
        }
        self.judge.new_game(&*game).ok()?;
        let report = game.think(&mut self.judge, &Limits::new()).ok()?;
        report.proven.is_none().then(|| (report.score.value().abs(), game.played()))
    }
}
