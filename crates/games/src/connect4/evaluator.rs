//! The evaluator of Connect Four, built on threats: empty cells that would complete a four.

use plyworks_core::{Evaluator, Game, Pruning, Rng, Side};

use super::bitboard::{
    BOARD, EVEN_ROWS, ODD_ROWS, count, fours, playable, safe_moves, threats, upwards,
};
use super::rules::random_column;
use super::{Column, Connect4};

const TERMS: [&str; 5] = ["open lines", "threats", "parity", "stacked threats", "forced win"];
const OPEN_LINE: i32 = 6;
const THREAT: i32 = 30;
const RIGHT_PARITY: i32 = 120;
const STACKED: i32 = 250;
const FORCED_WIN: i32 = 2000;

/// Connect Four's evaluator. Each term is the side to move's less the opponent's:
///
/// | term | counts |
/// |---|---|
/// | open lines | fours that no enemy stone blocks |
/// | threats | cells that complete a four, unless an enemy threat lies beneath |
/// | parity | having such a threat on a row that zugzwang gives: odd for the first side, even for the second |
/// | stacked threats | two such threats, one directly above the other |
/// | forced win | a win on this move, or the opponent's on the next |
#[derive(Clone, Copy, Debug, Default)]
pub struct Threats;

#[inline]
fn own_threats(game: &Connect4) -> u64 {
    threats(game.own, game.filled)
}

#[inline]
fn other_threats(game: &Connect4) -> u64 {
    threats(game.other(), game.filled)
}

#[inline]
fn winning_moves(game: &Connect4) -> u64 {
    own_threats(game) & playable(game.filled)
}

/// One side's share of each term but the last. A closure would not be inlined, and so would miss
/// the fast instructions.
#[inline(always)]
fn side_values(side: Side, threats: u64, enemy_threats: u64, enemy_stones: u64) -> [i32; 4] {
    let [a, b, c, d] = fours(BOARD ^ enemy_stones);
    let live = threats & !(upwards(enemy_threats) << 1);
    let rows = if side == Side::First { ODD_ROWS } else { EVEN_ROWS };
    [
        OPEN_LINE * (count(a) + count(b) + count(c) + count(d)),
        THREAT * count(live),
        RIGHT_PARITY * i32::from(live & rows != 0),
        STACKED * i32::from(live & (live >> 1) != 0),
    ]
}

#[inline(always)]
fn values(game: &Connect4) -> [i32; 5] {
    let (own, other, playable) = (own_threats(game), other_threats(game), playable(game.filled));
    // A threat that can be played now is blocked now, and so decides nothing later.
    let (own_later, other_later) = (own & !playable, other & !playable);
    let ours = side_values(game.turn(), own_later, other_later, game.other());
    let theirs = side_values(!game.turn(), other_later, own_later, game.own);
    let forced =
        if own & playable != 0 { 1 } else { -i32::from(safe_moves(game.filled, other) == 0) };
    [
        ours[0] - theirs[0],
        ours[1] - theirs[1],
        ours[2] - theirs[2],
        ours[3] - theirs[3],
        FORCED_WIN * forced,
    ]
}

impl Evaluator<Connect4> for Threats {
    #[inline(always)]
    fn evaluate(&mut self, game: &Connect4) -> i32 {
        values(game).iter().sum()
    }

    fn terms(&mut self, game: &Connect4, mut emit: impl FnMut(&'static str, i32)) {
        TERMS.into_iter().zip(values(game)).for_each(|(name, value)| emit(name, value));
    }

    #[inline(always)]
    fn noisy_moves(&self, game: &Connect4, mut emit: impl FnMut(Column)) {
        let wins = winning_moves(game);
        if wins != 0 {
            emit(Column::of(wins));
        }
    }

    #[inline]
    fn is_noisy(&self, game: &Connect4, column: Column) -> bool {
        own_threats(game) & game.landing(column) != 0
    }

    #[inline(always)]
    fn order(&self, game: &Connect4) -> impl Fn(Column) -> i32 {
        let (game, own, sensible) = (*game, own_threats(game), sensible_moves(game));
        #[inline(always)]
        move |column| {
            let cell = game.landing(column);
            if cell & sensible == 0 {
                return i32::MIN;
            }
            let spoils_own_threat = i32::from(own & (cell << 1) != 0);
            let threats = count(threats(game.own | cell, game.filled | cell));
            ((threats - spoils_own_threat) << 16) + (column.centrality() << 14)
        }
    }

    #[inline]
    fn in_danger(&self, game: &Connect4) -> bool {
        other_threats(game) & playable(game.filled) != 0
    }

    fn pruning(&self) -> Pruning {
        let mut pruning = Pruning::NONE;
        pruning.reduction = 50;
        pruning
    }

    #[inline(always)]
    fn priors(&self, game: &Connect4) -> impl Fn(Column) -> f32 {
        let sensible = sensible_moves(game);
        move |column| {
            if sensible & game.landing(column) != 0 {
                2.0 + column.centrality() as f32
            } else {
                0.05
            }
        }
    }

    #[inline(always)]
    fn rollout_move(&self, game: &Connect4, rng: &mut Rng) -> Option<Column> {
        match sensible_moves(game) {
            cell if cell.is_power_of_two() => Some(Column::of(cell)),
            cells => random_column(cells, rng),
        }
    }
}

/// The moves that win at once; failing that, those that do not lose at once; failing that, all.
#[inline(always)]
fn sensible_moves(game: &Connect4) -> u64 {
    let choices = [winning_moves(game), safe_moves(game.filled, other_threats(game))];
    choices.into_iter().find(|&cells| cells != 0).unwrap_or(playable(game.filled))
}
