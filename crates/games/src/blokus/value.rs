//! What a position is worth: counted facts, times weights that change as the board fills.

use std::ops::Range;

use super::Blokus;
use super::cells::Cells;
use super::pieces::PIECES;
use super::reach::{LAYERS, PLENTY, Reach};
use crate::fast;

/// The weights are given for so many numbers of pieces placed, and blended between them.
const STAGES: usize = 7;
const PIECES_PER_STAGE: usize = 6;
/// A weight counts a quarter for each cell, and so a fact that is no cell is counted as four.
const GRAIN: i32 = 4;
const MIDDLES: [Cells; 4] =
    [Cells::middle(2), Cells::middle(4), Cells::middle(6), Cells::middle(10)];

// Where each kind of fact lies. The side to move's come before the opponent's.
/// Empty cells, by the side to move's layer and then the opponent's.
const CELLS: Range<usize> = 0..LAYERS * LAYERS;
/// In each of the middles, the cells placed, and those that can be covered next.
const MIDDLE: Range<usize> = CELLS.end..CELLS.end + 4 * MIDDLES.len();
/// The pieces in hand.
const HELD: Range<usize> = MIDDLE.end..MIDDLE.end + 2 * PIECES;
/// The pieces with few places or none, by size.
const CRAMPED: Range<usize> = HELD.end..HELD.end + 2 * 5 * PLENTY;
/// The lead in points, and having the move.
const LEAD: Range<usize> = CRAMPED.end..CRAMPED.end + 2;
const FACTS: usize = LEAD.end;

/// Each row has its facts' weights for the first stage, then for the second, and so on.
const ROWS: [(&str, Range<usize>); 5] =
    [("cells", CELLS), ("middle", MIDDLE), ("held", HELD), ("cramped", CRAMPED), ("lead", LEAD)];
pub(super) const WEIGHTS: usize = STAGES * FACTS;

#[inline(always)]
fn facts(game: &Blokus) -> [i32; FACTS] {
    let sides = [game.turn, !game.turn];
    let reaches = [Reach::new(game, sides[0]), Reach::new(game, sides[1])];
    let mut facts = [0; FACTS];
    for own in 0..LAYERS {
        for other in 0..LAYERS {
            let cells = reaches[0].layers[own] & reaches[1].layers[other];
            facts[own * LAYERS + other] = cells.count() as i32;
        }
    }
    for (who, (side, reach)) in sides.into_iter().zip(&reaches).enumerate() {
        for (size, &middle) in MIDDLES.iter().enumerate() {
            let at = MIDDLE.start + 2 * who * MIDDLES.len() + size;
            facts[at] = (game.placed[side.index()] & middle).count() as i32;
            facts[at + MIDDLES.len()] = (reach.covered & middle).count() as i32;
        }
        for piece in game.hand(side) {
            facts[HELD.start + who * PIECES + piece.index()] = GRAIN;
            let choice = usize::from(reach.choice[piece.index()]);
            if choice < PLENTY {
                facts[CRAMPED.start + (who * PLENTY + choice) * 5 + piece.size() as usize - 1] +=
                    GRAIN;
            }
        }
    }
    (facts[LEAD.start], facts[LEAD.start + 1]) = (GRAIN * game.lead(), GRAIN);
    facts
}

/// The two weights of a fact when so many pieces are placed, each with its share in sixths.
fn blend(fact: usize, placed: usize) -> [(usize, usize); 2] {
    let row = ROWS.iter().map(|(_, row)| row).find(|row| row.contains(&fact)).unwrap_or(&LEAD);
    let stage = (placed / PIECES_PER_STAGE).min(STAGES - 2);
    let later = (placed - stage * PIECES_PER_STAGE).min(PIECES_PER_STAGE);
    let place = STAGES * row.start + stage * row.len() + fact - row.start;
    [(place, PIECES_PER_STAGE - later), (place + row.len(), later)]
}

pub(super) fn rows() -> impl Iterator<Item = (&'static str, usize)> {
    ROWS.into_iter().map(|(name, facts)| (name, STAGES * facts.len()))
}

pub(super) fn features(game: &Blokus, mut emit: impl FnMut(usize, f32)) {
    for (fact, count) in facts(game).into_iter().enumerate().filter(|&(_, count)| count != 0) {
        for (place, share) in
            blend(fact, game.pieces_placed()).into_iter().filter(|part| part.1 > 0)
        {
            emit(place, (count * share as i32) as f32 / Value::UNIT as f32);
        }
    }
}

/// The weights, blended for each number of pieces placed.
#[derive(Debug)]
pub(super) struct Value(Vec<[i32; FACTS]>);

impl Value {
    const UNIT: i32 = GRAIN * PIECES_PER_STAGE as i32;

    pub(super) fn new(weights: &[i32]) -> Self {
        let blended = |fact, placed| {
            blend(fact, placed)
                .into_iter()
                .map(|(place, share)| weights[place] * share as i32)
                .sum()
        };
        Self(
            (0..=2 * PIECES)
                .map(|placed| std::array::from_fn(|fact| blended(fact, placed)))
                .collect(),
        )
    }

    pub(super) fn evaluate(&self, game: &Blokus) -> i32 {
        fast!({
            let (facts, weights, mut sum) = (facts(game), &self.0[game.pieces_placed()], 0);
            for fact in 0..FACTS {
                sum += facts[fact] * weights[fact];
            }
            sum / Self::UNIT
        })
    }

    /// The terms. What rounding leaves over goes to the territory.
    pub(super) fn terms(&self, game: &Blokus) -> [(&'static str, i32); 4] {
        let (facts, weights) = (facts(game), &self.0[game.pieces_placed()]);
        let sum = |counts: &dyn Fn(usize) -> bool| {
            let chosen = (0..FACTS).filter(|&fact| counts(fact));
            chosen.map(|fact| facts[fact] * weights[fact]).sum::<i32>() / Self::UNIT
        };
        let placed = sum(&|fact| HELD.contains(&fact) || fact == LEAD.start);
        let corners = sum(&|fact| CELLS.contains(&fact) && (fact < LAYERS || fact % LAYERS == 0));
        let cramped = sum(&|fact| CRAMPED.contains(&fact));
        [
            ("squares placed", placed),
            ("live corners", corners),
            ("territory", self.evaluate(game) - placed - corners - cramped),
            ("pieces that no longer fit", cramped),
        ]
    }
}
