//! `plyworks review --try-again`: each error's position is set up, and a new move is judged.

use plyworks::archive::Stored;
use plyworks::{AnyGame, AnyPlayer, Limits, Reason, Registry, Review, ReviewError, ReviewedMove};
use plyworks::{Seat, Transcript, Verdict};
use plyworks_lab::files::Lines;

use crate::failure::{Failure, complain};
use crate::output::say;

const MAX_LINE_BYTES: usize = 1 << 12;

pub(super) struct Lesson<'a> {
    registry: &'a Registry,
    limits: &'a Limits,
    input: Lines,
}

enum Attempt {
    Solved,
    Skipped,
    Quit,
}

impl<'a> Lesson<'a> {
    pub(super) fn new(registry: &'a Registry, limits: &'a Limits) -> Self {
        Self { registry, limits, input: Lines::typed(MAX_LINE_BYTES) }
    }

    /// Goes through the errors of one seat, or of all. It says whether the person wants to go on.
    pub(super) fn give(
        &mut self,
        (transcript, review): (&Transcript, &Review),
        seat: Option<Seat>,
        player: &mut AnyPlayer,
    ) -> Result<bool, Failure> {
        let is_asked =
            |mv: &&ReviewedMove| mv.verdict.is_error() && seat.is_none_or(|it| it == mv.side);
        let (errors, mut solved) = (Vec::from_iter(review.moves.iter().filter(is_asked)), 0);
        for (error, number) in errors.iter().zip(1..) {
            let mut earlier = transcript.clone();
            earlier.steps.truncate(error.ply - 1);
            let game = Stored::of_transcript(0, earlier).resume(self.registry)?;
            let (side, diagram) = (game.seat_name(error.side), game.seen_by(error.side).diagram());
            say(&format!(
                "\n{}\n\nError {number} of {}: {side} played {} ({}).\nType a better move, or hint, show or quit.",
                diagram.trim_end(),
                errors.len(),
                error.shown,
                error.verdict,
            ))?;
            match self.ask(&*game, error, player)? {
                Attempt::Solved => solved += 1,
                Attempt::Skipped => {}
                Attempt::Quit => return Ok(false),
            }
        }
        match errors.len() {
            0 => say("There is no error to try again.")?,
            all => say(&format!("\nYou corrected {solved} of {all}."))?,
        }
        Ok(true)
    }

    fn ask(
        &mut self,
        game: &dyn AnyGame,
        error: &ReviewedMove,
        player: &mut AnyPlayer,
    ) -> Result<Attempt, Failure> {
        let best = &error.best.moves[..1];
        let report = game.think_aloud(player, self.limits, best, &|_| {});
        // An outside player cannot be held to one move.
        let report = report.ok().filter(|report| report.mv == best[0]);
        let reasons = report.map(|report| game.reasons(&report)).unwrap_or_default();
        let mut hints = game.hints(&best[0], &reasons).into_iter();
        let no_more = match hints.len() {
            0 => "The only hint here is the move itself. Type a move, or `show` for the answer.",
            _ => "That is every hint. Type a move, or `show` for the answer.",
        };
        for (number, line) in self.input.by_ref() {
            let judged = match line.as_deref().map(str::trim) {
                Ok("") => continue,
                Ok(word) if word.eq_ignore_ascii_case("quit") => break,
                Ok(word) if word.eq_ignore_ascii_case("hint") => {
                    say(&hints.next().map_or(no_more.into(), |hint| hint.text))?;
                    continue;
                }
                Ok(word) if word.eq_ignore_ascii_case("show") => {
                    say(&format!("{} was best. {}", error.best.shown[0], sentences(&reasons)))?;
                    return Ok(Attempt::Skipped);
                }
                Ok(mv) => error.retry(game, mv, player, self.limits),
                Err(error) => Err(error.clone().into()),
            };
            match judged {
                Ok(mut mv) if mv.verdict.is_error() => {
                    mv.reasons.retain(|reason| !reason.names_better_move);
                    let (verdict, why) = (mv.verdict, sentences(&mv.reasons));
                    say(&format!("{} is an error too ({verdict}), so try again. {why}", mv.shown))?;
                }
                Ok(mv) => {
                    let why = if mv.mv == best[0] { sentences(&reasons) } else { String::new() };
                    let praise = if mv.verdict == Verdict::Best { "the best move" } else { "good" };
                    say(&format!("{} is {praise}. {why}", mv.shown))?;
                    return Ok(Attempt::Solved);
                }
                Err(ReviewError::Input(error)) => {
                    complain(format_args!("error: line {number}: {error}"))
                }
                Err(error) => return Err(Failure::Other(error.to_string())),
            }
        }
        Ok(Attempt::Quit)
    }
}

/// The main reasons, on one line.
pub(super) fn sentences(reasons: &[Reason]) -> String {
    Vec::from_iter(reasons.iter().take(2).map(|reason| &*reason.text)).join(" ")
}
