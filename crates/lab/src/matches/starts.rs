//! Where games start. Without variety, two players would play the same two games over and over.

use std::path::Path;

use plyworks::archive::Format;
use plyworks::{AnyGame, AnyPlayer, BadInput, Limits, Rng, Spec, Transcript};
use serde_json::{Value, json};

use crate::archive::{Games, sniff};
use crate::files::{self, Lines};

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

    /// Reads a line of moves, or else a position.
    fn read(text: &str, game: &dyn AnyGame) -> Result<Self, BadInput> {
        let moves = |text| {
            let mut game = game.boxed_clone();
            game.play_moves(text).map(|()| game.played())
        };
        // If the first column holds several moves by itself, as in `4453 -2`, the rest is not moves.
        let mut fields = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let first_column =
            fields.find(|field| !field.is_empty()).and_then(|field| moves(field).ok());
        let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let opening =
            match first_column.filter(|moves| moves.len() > 1).or_else(|| moves(text).ok()) {
                Some(moves) => Self { position: None, moves },
                None => Self { position: Some(text.into()), moves: Vec::new() },
            };
        // A position is kept as the game writes it, without what else its line said.
        opening
            .apply(game)
            .map(|game| Self { position: opening.position.and(game.start()), ..opening })
    }

    /// The main line of a stored game.
    fn of(stored: Transcript, game: &dyn AnyGame) -> Result<Self, BadInput> {
        let spec: Spec = stored.game.parse()?;
        if spec.name() != game.info().name {
            return Err(BadInput::new(format!(
                "this is a game of {}, not of {}",
                BadInput::quote(spec.name()),
                game.info().name
            )));
        }
        let opening = Self {
            position: stored.start,
            moves: stored.steps.into_iter().map(|step| step.mv).collect(),
        };
        opening.apply(game).map(|game| Self { moves: game.played(), ..opening })
    }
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

    /// Reads a file of PGN or SGF, or one with a list of moves, a position or EPD on each line.
    /// `game` is at its opening position.
    pub fn read(path: &Path, game: &dyn AnyGame) -> Result<Self, BadInput> {
        let (format, lines) = sniff(Lines::open(path, MAX_LINE_BYTES)?);
        let mut openings = Vec::new();
        let mut add = |opening| {
            openings.push(opening);
            if openings.len() > MAX_OPENINGS {
                Err(BadInput::new(format!("there are more than {MAX_OPENINGS} openings")))
            } else {
                Ok(())
            }
        };
        let format = format.unwrap_or(Format::of_name(path));
        if format != Format::Records {
            let mut games = Games::new(path, lines, format);
            while let Some(stored) = games.next().transpose()? {
                let line = stored.line;
                Opening::of(stored.into_transcript(), game)
                    .and_then(&mut add)
                    .map_err(|error| games.blame(line, error))?;
            }
        } else {
            files::for_each_item(
                path,
                lines,
                |line| Opening::read(line.split(" #").next().unwrap_or(line), game),
                |_, opening| opening.and_then(&mut add),
            )?;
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
