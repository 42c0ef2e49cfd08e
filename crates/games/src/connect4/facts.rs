//! What a network is told of a side: its stones, its threats, and where it could play.

use plyworks_core::{Facts, Game, Side};

use super::Connect4;
use super::bitboard::{WIDTH, playable, threats};

const BITS: usize = 8 * WIDTH;
pub(super) const COUNT: usize = 3 * BITS;

#[inline(always)]
pub(super) fn list(game: &Connect4, side: Side, facts: &mut Facts) {
    let stones = if side == game.turn() { game.own } else { game.other() };
    facts.add_bits(stones, BITS);
    facts.add_bits(threats(stones, game.filled), BITS);
    facts.add_bits(playable(game.filled), BITS);
}

pub(super) fn mirrored(fact: usize) -> usize {
    let (kind, column, row) = (fact / BITS, fact % BITS / 8, fact % 8);
    kind * BITS + (WIDTH - 1 - column) * 8 + row
}
