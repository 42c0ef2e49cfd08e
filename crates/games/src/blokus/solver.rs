//! The exact end of the game: alpha-beta on the final margin, with null windows and a table.

use std::cmp::Reverse;

use plyworks_core::Cpu;
use plyworks_core::{Game, Meter, Side, Stopped};

use super::cells::Cells;
use super::pieces::{Hand, Piece, Shapes};
use super::placements::{Fitter, Room};
use super::rules::{ALL_PLACED_BONUS, SINGLE_LAST_BONUS};
use super::{Blokus, Move};

const TABLE_BITS: u32 = 19;
/// More than any margin.
const UNBOUNDED: i8 = 120;

/// What is known of a position's final margin, for the side to move.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    lower: i8,
    upper: i8,
    best: Move,
}

const UNKNOWN: Entry = Entry { key: 0, lower: -UNBOUNDED, upper: UNBOUNDED, best: Move::PASS };

/// All that a side might still do, if nothing got in its way.
pub(super) struct Prospect {
    cells: Cells,
    pub(super) pieces: u32,
    points: i32,
}

impl Prospect {
    #[inline(always)]
    pub(super) fn new(game: &Blokus, side: Side) -> Self {
        let (room, hand, shapes) = (game.room(side), game.hand(side), Shapes::get());
        let cells = room.corners.flood(room.free, Cells::around);
        let fitter = Fitter::new(Room { free: cells, corners: cells });
        let (mut pieces, mut squares) = (0, 0);
        for piece in hand {
            if fitter.fits(shapes, piece) {
                (pieces, squares) = (pieces + 1, squares + piece.size());
            }
        }
        let may_finish = hand != Hand::EMPTY && pieces as usize == hand.len();
        let bonus = ALL_PLACED_BONUS + SINGLE_LAST_BONUS * i32::from(hand.has(Piece::SINGLE));
        Self {
            cells,
            pieces,
            points: squares.min(cells.count() as i32) + bonus * i32::from(may_finish),
        }
    }
}

/// Its table takes 8 MiB once it is first used.
#[derive(Default)]
pub(super) struct Solver {
    table: Vec<Entry>,
    /// The moves of all the positions on the path, each with its rank.
    moves: Vec<(Move, i32)>,
}

impl Solver {
    pub(super) fn forget(&mut self) {
        self.table.fill(UNKNOWN);
    }

    /// Whether the side to move can force a final margin of at least `goal`.
    pub(super) fn reaches(
        &mut self,
        game: &Blokus,
        goal: i32,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        self.table.resize(1 << TABLE_BITS, UNKNOWN);
        self.moves.clear();
        self.search(Cpu::detect(), game, goal, meter)
    }

    fn search(
        &mut self,
        cpu: Cpu,
        game: &Blokus,
        goal: i32,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        cpu.run(
            #[inline(always)]
            || {
                meter.tick()?;
                let (key, lead) = (game.key(), game.lead());
                let slot = (key >> (64 - TABLE_BITS)) as usize;
                let mut entry = if self.table[slot].key == key {
                    self.table[slot]
                } else {
                    Entry { key, ..UNKNOWN }
                };
                if goal <= entry.lower.into() || goal > entry.upper.into() {
                    return Ok(goal <= entry.lower.into());
                }
                let theirs = Prospect::new(game, !game.turn);
                if lead - theirs.points >= goal {
                    return Ok(true);
                } else if lead + Prospect::new(game, game.turn).points < goal {
                    return Ok(false);
                } else if game.outcome().is_some() {
                    return Ok(lead >= goal);
                }

                let first = self.list(game, theirs.cells, entry.best);
                let mut found = None;
                for place in first..self.moves.len() {
                    let mv = self.moves[place].0;
                    if !self.search(cpu, &game.after(mv), 1 - goal, meter)? {
                        found = Some(mv);
                        break;
                    }
                }
                self.moves.truncate(first);
                match found {
                    Some(mv) => (entry.lower, entry.best) = (goal as i8, mv),
                    None => entry.upper = (goal - 1) as i8,
                }
                self.table[slot] = entry;
                Ok(found.is_some())
            },
        )
    }

    /// Adds a position's moves, and gives the place of the first. Large pieces that take the
    /// opponent's room and make corners come first.
    #[inline(always)]
    fn list(&mut self, game: &Blokus, contested: Cells, remembered: Move) -> usize {
        let (first, own, their_corners) =
            (self.moves.len(), game.room(game.turn), game.room(!game.turn).corners);
        game.moves(
            #[inline(always)]
            |mv| {
                let cells = mv.cells();
                let corners = (cells.diagonal() - cells.beside() - own.corners) & own.free;
                let rank = 3 * mv.size() as u32
                    + 2 * (cells & contested).count()
                    + 4 * (cells & their_corners).count()
                    + corners.count();
                self.moves.push((
                    mv,
                    if mv == remembered && mv != Move::PASS { i32::MAX } else { rank as i32 },
                ));
            },
        );
        self.moves[first..].sort_unstable_by_key(|&(mv, rank)| (Reverse(rank), mv.index()));
        first
    }
}
