//! Finding the mistakes in a game.
//!
//! `reviewer` judges a move by the `assessment`s of a player, and `notes` writes that into a transcript.
//! `general` does the judging in games with chance, hidden information or any number of seats.

mod assessment;
mod general;
mod json;
mod notes;
mod reviewer;

use std::fmt;

use self::reviewer::Reviewer;
use crate::{
    AnyGame, AnyPlayer, BadInput, Limits, Outcome, Reason, Score, Seat, Spec, ThinkError,
    Transcript,
};

/// The plies of a better line or a refutation that are kept.
const LINE_PLIES: usize = 8;
/// A move that loses this much of the winning chances has an accuracy of 1/e.
const ACCURACY_SCALE: f32 = 0.2;

/// What a review thinks of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// The reviewer would have played it.
    Best,
    /// It loses less than 5% of the winning chances.
    Good,
    /// It loses less than 10%.
    Inaccuracy,
    /// It loses less than 20%.
    Mistake,
    /// It loses more.
    Blunder,
}

impl Verdict {
    fn of_loss(loss: f32, game: &dyn AnyGame) -> Self {
        match loss / game.nature().inaccuracy {
            ..1.0 => Self::Good,
            ..2.0 => Self::Inaccuracy,
            ..4.0 => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_error(self) -> bool {
        self > Self::Good
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["best", "good", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// Some moves, written both ways.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// In the game's notation.
    pub moves: Vec<String>,
    /// As people like to read them.
    pub shown: Vec<String>,
}

impl Line {
    fn new(game: &dyn AnyGame, moves: &[String]) -> Self {
        let shown = game.show_line(&moves[..moves.len().min(LINE_PLIES)]);
        Self { moves: moves[..shown.len()].to_vec(), shown }
    }
}

/// A move that has been judged.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// Who played it.
    pub side: Seat,
    /// The move, in the game's notation.
    pub mv: String,
    /// The move as people like to read it.
    pub shown: String,
    /// The reviewer's line instead of it; or beginning with it, if it was best. Never empty.
    pub best: Line,
    /// The reviewer's line after it, which refutes it if it is an error.
    pub reply: Line,
    /// The winning chances that it gave away, from 0 to 1. A draw counts half.
    pub loss: f32,
    /// The verdict.
    pub verdict: Verdict,
    /// For an error: what it allows or misses, the most important first.
    pub reasons: Vec<Reason>,
    /// The first seat's chances before it and after it.
    pub chances: [f32; 2],
    /// In a game for two sides, the first one's score after it, unless the game is over.
    pub score: Option<Score>,
    /// The moves with which the transcript's variations begin here, each written both ways.
    alternatives: Vec<Line>,
}

impl ReviewedMove {
    /// Has `player` judge one move in a game's present position, as a [`Review`] would.
    pub fn new(
        game: &dyn AnyGame,
        mv: &str,
        player: &mut AnyPlayer,
        limits: &Limits,
    ) -> Result<Self, ReviewError> {
        let seat = game.mover().ok_or(ThinkError::ChanceMoves);
        let mut reviewer = Reviewer::new(game.boxed_clone(), player, limits);
        reviewer.game.play(mv)?;
        let ply = game.played().len() + 1;
        if !game.info().is_two_sided {
            return reviewer.judge_alone(game, seat?, ply);
        }
        let mut after = reviewer.last_position()?;
        reviewer.take_back(ply, &mut after)
    }

    /// Judges a move in place of this one, in the position before it. This move and the reviewer's
    /// keep their verdicts, whatever a second search would say.
    pub fn retry(
        &self,
        game: &dyn AnyGame,
        mv: &str,
        player: &mut AnyPlayer,
        limits: &Limits,
    ) -> Result<Self, ReviewError> {
        let mut judged = Self::new(game, mv, player, limits)?;
        if judged.mv == self.mv {
            return Ok(self.clone());
        } else if judged.mv == self.best.moves[0] {
            (judged.loss, judged.verdict, judged.reasons) = (0.0, Verdict::Best, Vec::new());
        }
        Ok(judged)
    }
}

/// What chance did between two of the seats' moves: a roll, or a whole deal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Luck {
    /// The place in the game of its first move, from 1.
    pub ply: usize,
    /// Its moves, in the game's notation.
    pub moves: Vec<String>,
    /// For each seat, how much more it could expect than if chance had done as it does on average.
    pub gains: Vec<f32>,
    /// The first seat's chances before it and after it.
    pub chances: [f32; 2],
}

/// A game's moves, judged. A step that is no move by the rules is left out.
///
/// ```
/// use plyworks::{Verdict, Limits, Registry, Review, Step, Transcript};
///
/// let mut transcript = Transcript::new("chess");
/// transcript.steps = ["f3", "e5", "g4", "Qh4#"].map(Step::new).into();
/// let game = Registry::standard().game("chess")?;
/// let review = Review::new(&transcript, &*game, &mut game.player("strong")?, &Limits::new().depth(4), || {})?;
/// assert_eq!((review.moves[2].verdict, &*review.moves[2].reply.shown[0]), (Verdict::Blunder, "Qh4#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The seats' moves, in the order played.
    pub moves: Vec<ReviewedMove>,
    /// Chance's.
    pub luck: Vec<Luck>,
}

/// Why a game could not be reviewed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// A position or a move of the game is wrong.
    #[error(transparent)]
    Input(#[from] BadInput),
    /// The reviewer failed.
    #[error(transparent)]
    Player(#[from] ThinkError),
    /// The [check](Limits::stop_when) of the limits said to stop.
    #[error("the review was stopped")]
    Stopped,
}

impl Review {
    /// Has `player` judge each move of a game. `opening` is a new game of the transcript's
    /// spec, and `progress` is called after each move.
    pub fn new(
        transcript: &Transcript,
        opening: &dyn AnyGame,
        player: &mut AnyPlayer,
        limits: &Limits,
        mut progress: impl FnMut(),
    ) -> Result<Self, ReviewError> {
        let mut game = opening.boxed_clone();
        transcript.start.iter().try_for_each(|start| game.set_position(start))?;
        if !game.info().is_two_sided {
            return general::review(transcript, Reviewer::new(game, player, limits), &mut progress);
        }
        // A take-back cannot cross a position that was set, so the game is cut into stretches there.
        let mut stretches = Vec::new();
        for (index, step) in transcript.steps.iter().enumerate() {
            let place = |error: BadInput| error.within(format!("ply {}", index + 1));
            if let Some(position) = step.leap.clone().or_else(|| without_history(&*game)) {
                stretches.push((game.clone(), index));
                game.set_position(&position).map_err(place)?;
            }
            if step.leap.is_none() {
                game.replay(&step.mv).map_err(place)?;
            }
        }
        stretches.push((game, transcript.steps.len()));

        // Going backwards, what each move led to is known, and the player's table holds it.
        player.new_game(opening).map_err(ThinkError::from)?;
        let mut moves = Vec::new();
        for (game, end) in stretches.into_iter().rev() {
            let mut reviewer = Reviewer::new(game, player, limits);
            let mut after = reviewer.last_position()?;
            for ply in (1..=end).rev().take(reviewer.game.played().len()) {
                let mut mv = reviewer.take_back(ply, &mut after)?;
                let variations = &transcript.steps[ply - 1].variations;
                mv.alternatives = notes::alternatives(&*reviewer.game, variations);
                moves.push(mv);
                progress();
            }
        }
        moves.reverse();
        Ok(Self { moves, luck: Vec::new() })
    }

    /// How well a seat played, from 0 to 100: the mean of e^(−5 × loss). `None` if it never moved.
    pub fn accuracy(&self, seat: impl Into<Seat>) -> Option<f32> {
        let each: Vec<_> =
            self.moves_of(seat.into()).map(|mv| (-mv.loss / ACCURACY_SCALE).exp()).collect();
        (!each.is_empty()).then(|| 100.0 * each.iter().sum::<f32>() / each.len() as f32)
    }

    /// How many of a seat's moves got a verdict.
    pub fn count(&self, seat: impl Into<Seat>, verdict: Verdict) -> usize {
        self.moves_of(seat.into()).filter(|mv| mv.verdict == verdict).count()
    }

    /// The chances that a seat's moves gave away, all told.
    pub fn loss(&self, seat: Seat) -> f32 {
        self.moves_of(seat).fold(0.0, |sum, mv| sum + mv.loss)
    }

    /// The chances that luck gave a seat, all told.
    pub fn total_luck(&self, seat: Seat) -> f32 {
        self.luck.iter().fold(0.0, |sum, luck| sum + luck.gains[seat.index()])
    }

    fn moves_of(&self, seat: Seat) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |mv| mv.side == seat)
    }

    /// Adds to each error in the transcript a glyph, a comment with its refutation, and the better
    /// line as a variation. These replace an earlier review's; all else that it says is kept.
    pub fn annotate(&self, transcript: &mut Transcript) {
        let may_be_joined = ["chess", "blokus"].contains(&Spec::name_in(&transcript.game));
        for mv in &self.moves {
            if let Some(step) = transcript.steps.get_mut(mv.ply - 1) {
                notes::remove(step, mv, may_be_joined);
                notes::add(step, mv);
            }
        }
    }
}

/// The position of a game that only its history has drawn, and whose players went on.
fn without_history(game: &dyn AnyGame) -> Option<String> {
    let position = (game.outcome() == Some(Outcome::Draw)).then(|| game.position())?;
    let mut fresh = game.boxed_clone();
    (fresh.set_position(&position).is_ok() && fresh.outcome().is_none()).then_some(position)
}
