//! The evaluation: a sum of weights, one for each fact that is true of a side.
//!
//! The facts are found by one piece of code, which hands them to a [`Tally`]. So the search's
//! score, a report's terms and the features that `plyworks fit` sees cannot disagree.

mod endgame;
mod pawns;
mod pieces;
mod pressure;
mod rows;
mod view;

use std::collections::BTreeMap;

use cozy_chess::{BitBoard, Board, Piece, Square};

use self::endgame::FULL_SCALE;
pub(super) use self::rows::Table;
use self::rows::{Pair, Row, TERMS};
use self::view::{View, count};

/// The phase with all the pieces on the board; with none it is 0.
const FULL_PHASE: i32 = 24;
const CACHE_BITS: u32 = 13;

/// Takes the facts of one side.
trait Tally {
    /// The weight at `index` in `row` counts so many times.
    fn add(&mut self, row: Row, index: usize, times: i32);
}

struct Sum<'a>(&'a Table, Pair);

impl Tally for Sum<'_> {
    #[inline]
    fn add(&mut self, row: Row, index: usize, times: i32) {
        self.1 += self.0.get(row, index) * times;
    }
}

impl Tally for Vec<(Row, usize, i32)> {
    fn add(&mut self, row: Row, index: usize, times: i32) {
        self.push((row, index, times));
    }
}

/// Tallies all but what [`pawns::structure`] does.
#[inline(always)]
fn tally_pieces(
    [white, black]: &[View; 2],
    passed: [BitBoard; 2],
    [for_white, for_black]: &mut [impl Tally; 2],
) {
    let reaches = [pieces::pieces(white, for_white), pieces::pieces(black, for_black)];
    pressure::pressure(white, &reaches[0], &reaches[1], passed[0], for_white);
    pressure::pressure(black, &reaches[1], &reaches[0], passed[1], for_black);
}

/// How White's lead becomes a score for the side to move.
struct Blend {
    sign: i32,
    phase: i32,
    scale: i32,
    drive: i32,
}

impl Blend {
    #[inline(always)]
    fn of(views: &[View; 2], lead: Pair) -> Self {
        let all = |piece| count(views[0].all(piece));
        let phase =
            all(Piece::Knight) + all(Piece::Bishop) + 2 * all(Piece::Rook) + 4 * all(Piece::Queen);
        let sign = if views[0].to_move { 1 } else { -1 };
        // A tie goes to the side to move, so that neither colour is favoured.
        let leader = &views[usize::from(2 * lead.ending() + sign < 0)];
        let drive = endgame::mating_drive(leader) * if leader.to_move { 1 } else { -1 };
        Self { sign, phase: phase.min(FULL_PHASE), scale: endgame::scale(leader), drive }
    }

    #[inline]
    fn taper(&self, lead: Pair, scale: i32) -> i32 {
        let ending = i64::from(lead.ending()) * i64::from(scale) / i64::from(FULL_SCALE);
        let blended = i64::from(lead.middle()) * i64::from(self.phase)
            + ending * i64::from(FULL_PHASE - self.phase);
        self.sign * (blended / i64::from(FULL_PHASE)) as i32
    }

    #[inline(always)]
    fn score(&self, lead: Pair) -> i32 {
        self.taper(lead, self.scale) + self.drive
    }
}

/// What the pawns and kings of recent positions were worth.
#[derive(Clone, Debug, Default)]
pub(super) struct PawnCache(Vec<Structure>);

#[derive(Clone, Copy, Debug, Default)]
struct Structure {
    pawns: [BitBoard; 2],
    kings: Option<[Square; 2]>,
    lead: Pair,
    passed: [BitBoard; 2],
}

impl PawnCache {
    #[inline(always)]
    fn get(&mut self, views: &[View; 2], table: &Table) -> Structure {
        if self.0.is_empty() {
            self.0.resize(1 << CACHE_BITS, Structure::default());
        }
        let white = &views[0];
        let (pawns, kings) =
            ([white.ours(Piece::Pawn), white.theirs(Piece::Pawn)], [white.king, white.enemy_king]);
        let key = mix(pawns[0] | kings[1].bitboard(), pawns[1] | kings[0].bitboard());
        let slot = &mut self.0[(key >> (64 - CACHE_BITS)) as usize];
        if slot.pawns != pawns || slot.kings != Some(kings) {
            let mut sums = [Sum(table, Pair::default()), Sum(table, Pair::default())];
            let passed = [
                pawns::structure(&views[0], &mut sums[0]),
                pawns::structure(&views[1], &mut sums[1]),
            ];
            *slot = Structure { pawns, kings: Some(kings), lead: sums[0].1 - sums[1].1, passed };
        }
        *slot
    }
}

/// A key for two sets of squares, well mixed in its high bits.
#[inline]
pub(super) fn mix(a: BitBoard, b: BitBoard) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let sum = (a.0 ^ a.0 >> 29).wrapping_mul(ODD).wrapping_add(b.0);
    (sum ^ sum >> 32).wrapping_mul(ODD)
}

#[inline(always)]
pub(super) fn evaluate(board: &Board, table: &Table, cache: &mut PawnCache) -> i32 {
    let views = View::both(board);
    let structure = cache.get(&views, table);
    let mut sums = [Sum(table, structure.lead), Sum(table, Pair::default())];
    tally_pieces(&views, structure.passed, &mut sums);
    let lead = sums[0].1 - sums[1].1;
    Blend::of(&views, lead).score(lead)
}

/// Every fact, with how many more times it counts for White than for Black, and what they come to.
fn facts(board: &Board, table: &Table) -> (Vec<(Row, usize, i32)>, Pair, Blend) {
    let (views, mut lists) = (View::both(board), [Vec::new(), Vec::new()]);
    let passed = [0, 1].map(|side| pawns::structure(&views[side], &mut lists[side]));
    tally_pieces(&views, passed, &mut lists);
    let [mut facts, black] = lists;
    facts.extend(black.into_iter().map(|(row, index, times)| (row, index, -times)));
    facts.retain(|&(.., times)| times != 0);
    let mut sum = Sum(table, Pair::default());
    facts.iter().for_each(|&(row, index, times)| sum.add(row, index, times));
    (facts, sum.1, Blend::of(&views, sum.1))
}

pub(super) fn terms(board: &Board, table: &Table, mut emit: impl FnMut(&'static str, i32)) {
    let (facts, lead, blend) = facts(board, table);
    let mut leads = [Pair::default(); TERMS.len()];
    for (row, index, times) in facts {
        leads[row.term as usize] += table.get(row, index) * times;
    }
    let mut values = leads.map(|lead| blend.taper(lead, FULL_SCALE));
    let unscaled = blend.taper(lead, FULL_SCALE);
    // What rounding has left over.
    values[rows::Term::Placement as usize] += unscaled - values.iter().sum::<i32>();
    TERMS.into_iter().zip(values).for_each(|(name, value)| emit(name, value));
    emit("endgame", blend.score(lead) - unscaled);
}

pub(super) fn features(board: &Board, table: &Table, mut emit: impl FnMut(usize, f32)) {
    let (facts, _, blend) = facts(board, table);
    let middle = blend.phase as f32 / FULL_PHASE as f32;
    let shares = [middle, (1.0 - middle) * blend.scale as f32 / FULL_SCALE as f32];
    let mut net = BTreeMap::new();
    for (row, index, times) in facts {
        *net.entry(row.places(index)).or_insert(0) += blend.sign * times;
    }
    for (places, times) in net {
        let amounts =
            places.into_iter().zip(shares).map(|(place, share)| (place, share * times as f32));
        amounts
            .filter(|&(_, amount)| amount != 0.0)
            .for_each(|(place, amount)| emit(place, amount));
    }
}
