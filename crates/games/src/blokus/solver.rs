//! The exact end of the game: alpha-beta on the final margin, with null windows and a table.

use std::cmp::Reverse;

use plyworks_core::Cpu;
use plyworks_core::{Game, Meter, Side, Stopped};

use super::cells::Cells;
use super::pieces::{Hand, Piece, Shapes};
use super::placements::{Cover, Fitter, Room};
use super::rules::{ALL_PLACED_BONUS, SINGLE_LAST_BONUS};
use super::{Blokus, Move};

const TABLE_BITS: u32 = 19;
/// More than any margin.
const UNBOUNDED: i8 = 120;

/// What is known of the points that the side to move will add to its lead.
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
    /// Of its cells, corners and pieces, without those that can no longer matter.
    key: u64,
}

impl Prospect {
    #[inline(always)]
    pub(super) fn new(game: &Blokus, side: Side) -> Self {
        let (room, hand, shapes) = (game.room(side), game.hand(side), Shapes::get());
        let mut cells = room.corners.flood(room.free, Cells::around);
        let fitter = Fitter::new(Room { free: cells, corners: cells });
        let (mut fitting, mut squares, mut cover) = (Hand::EMPTY, 0, Cover::new());
        // The single square covers any cell. Without it, the gaps that no piece fits cut regions off.
        let has_single = hand.has(Piece::SINGLE);
        for piece in hand {
            let fits = if has_single {
                fitter.fits(shapes, piece)
            } else {
                cover.add(&fitter, shapes, piece).any()
            };
            if fits {
                fitting.toggle(piece);
                squares += piece.size();
            }
        }
        if !has_single {
            let covered = cover.cells();
            cells = (room.corners & covered).flood(covered, Cells::around);
        }
        let may_finish = hand != Hand::EMPTY && fitting == hand;
        let bonus = ALL_PLACED_BONUS + SINGLE_LAST_BONUS * i32::from(has_single);
        Self {
            cells,
            pieces: fitting.len() as u32,
            points: squares.min(cells.count() as i32) + bonus * i32::from(may_finish),
            key: cells
                .mixed((room.corners & cells).mixed(2 * fitting.bits() + u64::from(may_finish))),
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
                let (need, theirs) = (goal - game.lead(), Prospect::new(game, !game.turn));
                if need <= -theirs.points {
                    return Ok(true);
                }
                let own = Prospect::new(game, game.turn);
                if need > own.points {
                    return Ok(false);
                } else if game.outcome().is_some() {
                    return Ok(need <= 0);
                }
                // Positions with the same prospects share an entry, unless passes can end the game.
                let key =
                    if game.contest { game.key() } else { own.key.wrapping_mul(3) ^ theirs.key };
                let slot = (key >> (64 - TABLE_BITS)) as usize;
                let mut entry = if self.table[slot].key == key {
                    self.table[slot]
                } else {
                    Entry { key, ..UNKNOWN }
                };
                if need <= entry.lower.into() || need > entry.upper.into() {
                    return Ok(need <= entry.lower.into());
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
                    Some(mv) => (entry.lower, entry.best) = (need as i8, mv),
                    None => entry.upper = (need - 1) as i8,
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
