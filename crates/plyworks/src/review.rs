//! Finding the mistakes in a game.

use std::fmt;

use crate::{
    AnyGame, AnyPlayer, BadInput, Limits, Outcome, Report, Score, Side, Step, ThinkError,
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
    fn of_loss(loss: f32) -> Self {
        match loss {
            ..0.05 => Self::Good,
            ..0.10 => Self::Inaccuracy,
            ..0.20 => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_error(self) -> bool {
        self > Self::Good
    }

    /// Its numeric annotation glyph.
    fn glyph(self) -> Option<u8> {
        match self {
            Self::Best | Self::Good => None,
            Self::Inaccuracy => Some(6),
            Self::Mistake => Some(2),
            Self::Blunder => Some(4),
        }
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
    pub side: Side,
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
    /// The first side's chances before it and after it.
    pub chances: [f32; 2],
    /// The first side's score after it, unless the game is over.
    pub score: Option<Score>,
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
    /// The moves, in the order played.
    pub moves: Vec<ReviewedMove>,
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
}

/// What the reviewer makes of a position, for the first side.
#[derive(Clone)]
struct Opinion {
    chances: f32,
    score: Option<Score>,
    line: Line,
}

impl Opinion {
    fn of(game: &dyn AnyGame, player: &mut AnyPlayer, limits: &Limits) -> Result<Self, ThinkError> {
        if let Some(outcome) = game.outcome() {
            return Ok(Self {
                chances: outcome.reward(Side::First),
                score: None,
                line: Line::default(),
            });
        }
        let Report { chances, score, line, .. } = game.think(player, limits)?;
        let (chances, score) =
            if game.turn() == Side::First { (chances, score) } else { (1.0 - chances, -score) };
        Ok(Self { chances, score: Some(score), line: Line::new(game, &line) })
    }
}

impl Review {
    /// Has `player` search each position of a game once. `opening` is a new game of the transcript's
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

        // Going backwards, the player's table already holds what each move led to.
        player.new_game(opening).map_err(ThinkError::from)?;
        let mut moves = Vec::new();
        for (mut game, end) in stretches.into_iter().rev() {
            let mut after = Opinion::of(&*game, player, limits)?;
            for (mv, ply) in game.played().into_iter().rev().zip((1..=end).rev()) {
                game.take_back();
                let before = Opinion::of(&*game, player, limits)?;
                moves.push(judge(
                    &*game,
                    ply,
                    mv,
                    &before,
                    std::mem::replace(&mut after, before.clone()),
                ));
                progress();
            }
        }
        moves.reverse();
        Ok(Self { moves })
    }

    /// How well a side played, from 0 to 100: the mean of e^(−5 × loss). `None` if it never moved.
    pub fn accuracy(&self, side: Side) -> Option<f32> {
        let each: Vec<_> = self
            .moves
            .iter()
            .filter(|mv| mv.side == side)
            .map(|mv| (-mv.loss / ACCURACY_SCALE).exp())
            .collect();
        (!each.is_empty()).then(|| 100.0 * each.iter().sum::<f32>() / each.len() as f32)
    }

    /// How many of a side's moves got a verdict.
    pub fn count(&self, side: Side, verdict: Verdict) -> usize {
        self.moves.iter().filter(|mv| mv.side == side && mv.verdict == verdict).count()
    }

    /// Adds to each error in the transcript a glyph, a comment with its refutation, and the better
    /// line as a variation. What the transcript says already is kept.
    pub fn annotate(&self, transcript: &mut Transcript) {
        for mv in &self.moves {
            let (Some(glyph), Some(step)) =
                (mv.verdict.glyph(), transcript.steps.get_mut(mv.ply - 1))
            else {
                continue;
            };
            // A move has one mark from `!` to `?!`, and an annotator's stands.
            if !step.glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
                step.glyphs.insert(0, glyph);
            }
            let mut comment = format!(
                "A loss of {:.0}% ({}). {} was best.",
                100.0 * mv.loss,
                mv.verdict,
                mv.best.shown[0]
            );
            if !mv.reply.shown.is_empty() {
                comment += &format!(" Refutation: {}", mv.reply.shown.join(" "));
            }
            step.comments.push(comment);
            step.variations.push(mv.best.moves.iter().map(Step::new).collect());
        }
    }
}

/// The position of a game that only its history has drawn, and whose players went on.
fn without_history(game: &dyn AnyGame) -> Option<String> {
    let position = (game.outcome() == Some(Outcome::Draw)).then(|| game.position())?;
    let mut fresh = game.boxed_clone();
    (fresh.set_position(&position).is_ok() && fresh.outcome().is_none()).then_some(position)
}

fn judge(
    game: &dyn AnyGame,
    ply: usize,
    mv: String,
    before: &Opinion,
    after: Opinion,
) -> ReviewedMove {
    let (side, played) = (game.turn(), Line::new(game, std::slice::from_ref(&mv)));
    let shown = played.shown.concat();
    // Past a draw that no one claimed, there is nothing to choose.
    let best = if before.line.moves.is_empty() { played } else { before.line.clone() };
    let is_best = best.moves[0] == mv;
    let fall = (before.chances - after.chances) * if side == Side::First { 1.0 } else { -1.0 };
    let loss = if is_best || fall <= 0.0 { 0.0 } else { fall };
    let verdict = if is_best { Verdict::Best } else { Verdict::of_loss(loss) };
    ReviewedMove {
        ply,
        side,
        mv,
        shown,
        best,
        reply: after.line,
        loss,
        verdict,
        chances: [before.chances, after.chances],
        score: after.score,
    }
}
