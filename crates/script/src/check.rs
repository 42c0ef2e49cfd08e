//! Finding mistakes in a script's rules and in its evaluation.

use plyworks::{BadInput, Rng, Seat, Turn, check_notation, check_rules_notation};

use crate::Scripted;
use crate::position::Table;
use crate::rules::Seated;

/// The plies of a random game at which the evaluation is tried.
const PLIES_JUDGED: usize = 200;

impl Scripted {
    /// Plays at random from here until it has seen so many positions, and names the first mistake.
    pub fn check(&self, positions: usize) -> Result<(), BadInput> {
        let mut start = self.clone();
        start.table = Table::new(self.table.traits.clone(), usize::MAX).into();
        match self.table.traits.teams {
            None => check_notation(&start, positions),
            Some(_) if self.table.traits.is_hidden => {
                check_rules_notation(&Seated::<true>(start), positions)
            }
            Some(_) => check_rules_notation(&Seated::<false>(start), positions),
        }
        .map_err(BadInput::new)?;
        if self.table.traits.has_evaluator { self.check_evaluation() } else { Ok(()) }
    }

    /// A search would silently keep an estimate within 0 and 1, even if it is a percentage.
    fn check_evaluation(&self) -> Result<(), BadInput> {
        let (mut game, mut line, rng) = (self.clone(), Vec::<String>::new(), &mut Rng::new(0));
        while game.end().is_none() && line.len() < PLIES_JUDGED {
            if game.table.traits.teams.is_none() {
                game.evaluation();
            } else if game.mover() != Turn::Chance {
                let mut all = Seat::all(game.table.seats()).map(|it| game.script().estimate(it));
                if let Some(wrong) = all.find(|estimate| !(0.0..=1.0).contains(estimate)) {
                    return Err(BadInput::new(format!(
                        "after the moves [{}]: `estimate` returned {wrong}, and not a number from 0 to 1",
                        line.join(", ")
                    )));
                }
            }
            let place = rng.below(game.count());
            line.push(game.names()[place].clone());
            game = game.after_place(place);
        }
        Ok(())
    }
}
