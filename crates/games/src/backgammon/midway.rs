//! A play as a person makes it: a man at a time, in any order.

use plyworks_core::{Midway, RulesNotation};

use super::men::BAR;
use super::move_text::point_name;
use super::picture::place_name;
use super::plays::{Mover, Play, Step};
use super::rules::Dice;
use super::{Backgammon, Move};

/// A position after some steps, with the dice that are left.
#[derive(Clone)]
struct Begun {
    game: Backgammon,
    dice: Vec<u8>,
    steps: usize,
}

/// One man's steps.
struct Run {
    text: String,
    ends: [u8; 2],
    after: Begun,
}

/// The legal plays, each with the board that it leaves.
struct Goals(Vec<(Play, Mover)>);

impl Backgammon {
    pub(super) fn after_parts(&self, made: &[String]) -> Option<Midway> {
        let Dice::Rolled([high, low]) = self.dice else { return None };
        let goal = |play: Play| (play, play.steps().fold(self.mover(), Mover::after));
        let goals = Goals(self.legal_plays().into_iter().map(goal).collect());
        let dice = if high == low { vec![high; 4] } else { vec![high, low] };
        let begun =
            made.iter().try_fold(Begun { game: *self, dice, steps: 0 }, |begun, text| {
                Some(goals.runs(&begun).into_iter().find(|run| run.text == *text)?.after)
            })?;
        let picks = |run: &Run| run.ends.map(|point| place_name(self.on_roll, point)).into();
        Some(Midway {
            board: begun.game.draw(&begun.dice),
            diagram: begun.game.print(&begun.dice),
            parts: goals.runs(&begun).iter().map(|run| (run.text.clone(), picks(run))).collect(),
            whole: goals.reached(&begun).map(|play| self.write_move(Move::Play(play))),
        })
    }
}

impl Begun {
    fn each_step(&self) -> impl Iterator<Item = (Step, Self)> {
        let (mover, mut dice) = (self.game.mover(), self.dice.clone());
        dice.dedup();
        dice.into_iter().flat_map(move |die| mover.steps(die, BAR)).map(|step| {
            let mut next = Self { steps: self.steps + 1, ..self.clone() };
            next.game.step(step);
            next.dice.remove(usize::from(self.dice[0] != step.die));
            (step, next)
        })
    }
}

impl Goals {
    /// The last man may go off with a die to spare.
    fn reached(&self, begun: &Begun) -> Option<Play> {
        let (end, is_won) = (begun.game.mover(), begun.game.winner().is_some());
        let is_it =
            |(play, goal): &&(Play, Mover)| *goal == end && (is_won || play.len() == begun.steps);
        self.0.iter().find(is_it).map(|goal| goal.0)
    }

    fn can_be_reached(&self, begun: &Begun) -> bool {
        self.reached(begun).is_some()
            || begun.each_step().any(|(_, next)| self.can_be_reached(&next))
    }

    /// The ways in which one man can go on towards a legal play, the shortest first.
    fn runs(&self, begun: &Begun) -> Vec<Run> {
        let mut runs = Vec::new();
        self.extend(&mut runs, begun, None);
        for longer in 0.. {
            let Some(Run { text, ends, after }) = runs.get(longer) else { break };
            let (begun, so_far) = (after.clone(), (text.clone(), *ends));
            self.extend(&mut runs, &begun, Some(so_far));
        }
        runs
    }

    /// Adds each step that follows a run, or else that begins one, unless another run does the same.
    fn extend(&self, runs: &mut Vec<Run>, begun: &Begun, so_far: Option<(String, [u8; 2])>) {
        for (step, after) in begun.each_step() {
            let (text, [from, at]) =
                so_far.clone().unwrap_or((point_name(step.from), [step.from; 2]));
            let ends = [from, step.to()];
            let is_new = runs.iter().all(|run| (run.ends, run.after.game) != (ends, after.game));
            if at == step.from && is_new && self.can_be_reached(&after) {
                let hit = if begun.game.mover().hits(step) { "*" } else { "" };
                runs.push(Run {
                    text: format!("{text}/{}{hit}", point_name(step.to())),
                    ends,
                    after,
                });
            }
        }
    }
}
