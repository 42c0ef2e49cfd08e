//! The root: a position with what is known so far of some of its moves.

use plyworks_core::sort_descending;

use plyworks_core::Game;

use super::position::{Position, win_score};
use super::search::{Search, Unwind};
use super::table::{Bounds, Hash};
use crate::connect4::{Column, Connect4};

/// The question of which of some moves is best, and what it scores.
#[derive(Clone)]
pub(in crate::connect4) struct Problem {
    game: Connect4,
    /// The most promising first. The order never changes, so neither does the move that is chosen.
    moves: Vec<(Column, Bounds)>,
}

impl Problem {
    /// The problem of choosing among some legal moves, of which there must be one.
    pub(in crate::connect4) fn new(game: &Connect4, columns: &[Column]) -> Self {
        let quickest = |plies| win_score(game.stones() as i32 + plies).max(0);
        let bounds = |column| match Position::new(&game.after(column)) {
            Err(score) => Bounds { lower: -score, upper: -score },
            Ok(_) => Bounds { lower: -quickest(4), upper: quickest(5) },
        };
        let mut moves: Vec<_> = columns.iter().map(|&column| (column, bounds(column))).collect();
        if let Ok(position) = Position::new(game) {
            let drops = position.drops();
            let rank = position.ranker(&drops);
            sort_descending(&mut moves, |&(column, _)| rank(game.landing(column)).into());
        }
        Self { game: *game, moves }
    }

    /// The first of the moves that are sure of most, and the bounds of the best score of all.
    pub(in crate::connect4) fn best(&self) -> (Column, Bounds) {
        let surest = self.moves.iter().min_by_key(|(_, bounds)| -bounds.lower);
        let &(column, Bounds { lower, .. }) = surest.expect("a problem has a move");
        (
            column,
            Bounds {
                lower,
                upper: self.moves.iter().map(|(_, bounds)| bounds.upper).fold(lower, i32::max),
            },
        )
    }

    /// Whether nothing proven so far keeps `column` from scoring `target`.
    pub(in crate::connect4) fn may_reach(&self, column: Column, target: i32) -> bool {
        self.moves.iter().any(|&(other, bounds)| other == column && bounds.upper >= target)
    }

    /// A problem for each of the other moves by itself.
    pub(in crate::connect4) fn each_move_but(&self, column: Column) -> Vec<Self> {
        let others = self.moves.iter().filter(|(other, _)| *other != column);
        others.map(|&other| Self { game: self.game, moves: vec![other] }).collect()
    }

    /// Tests the moves in turn until one scores at least `target`.
    pub(super) fn reach(&mut self, search: &mut Search, target: i32) -> Result<(), Unwind> {
        for (column, bounds) in &mut self.moves {
            let child = self.game.after(*column);
            if let (None, Ok(position)) = (bounds.decide(target), Position::new(&child)) {
                bounds.learn(target, -search.test(&position, Hash::of(child.key()), 1 - target)?);
            }
            if bounds.lower >= target {
                break;
            }
        }
        Ok(())
    }

    /// Adds what another thread has learned of the same problem.
    pub(super) fn merge(&mut self, copy: &Self) {
        for ((_, bounds), (_, learned)) in self.moves.iter_mut().zip(&copy.moves) {
            *bounds = Bounds {
                lower: bounds.lower.max(learned.lower),
                upper: bounds.upper.min(learned.upper),
            };
        }
    }
}
