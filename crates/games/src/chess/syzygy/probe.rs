//! What the tables say of a position. A file may hold any value where a capture is best, and it
//! knows nothing of en passant, so the captures are always tried.
//!
//! A result is 2 for a win, 1 for a win that takes too long for the fifty-move rule (a cursed win), 0 for a
//! draw, and below that the same for losses. A zeroing move is a capture or a pawn's move.

use std::fmt;

use cozy_chess::{Color, Piece};
use plyworks_core::Game;

use super::Syzygy;
use super::material::Material;
use super::table::{Kind, Table};
use crate::chess::{Chess, Move};

pub(super) const WIN: i32 = 2;

/// A table's file. As an error, it is one that is needed and cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name(pub(super) Material, pub(super) Kind);

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1.extension())
    }
}

pub(super) fn zeroes(mv: Move) -> bool {
    mv.captures() || mv.piece() == Piece::Pawn
}

/// The distance of a position whose best move zeroes.
fn dtz_of_zeroing(wdl: i32) -> i32 {
    wdl.signum() * if wdl.abs() == WIN { 1 } else { 101 }
}

impl Syzygy {
    /// Whether a position has few enough men, and no right to castle.
    pub(super) fn covers(&self, game: &Chess) -> bool {
        let rights = Color::ALL.map(|colour| game.board.castle_rights(colour));
        game.board.occupied().len() as usize <= self.most_men
            && rights.iter().all(|rights| rights.short.or(rights.long).is_none())
    }

    /// The result for the side to move, if the last move zeroed.
    pub(super) fn wdl(&self, game: &Chess) -> Result<i32, Name> {
        Ok(self.resolve(game, Move::captures)?.0)
    }

    /// The plies to the next zeroing move or mate in best play: negative in a loss, and 0 in a draw.
    /// A win that is not at the very limit may take one more.
    pub(super) fn dtz(&self, game: &Chess) -> Result<i32, Name> {
        let (wdl, best_zeroes) = self.resolve(game, zeroes)?;
        if wdl == 0 || best_zeroes {
            return Ok(dtz_of_zeroing(wdl));
        }
        let (table, name) = self.table(game, Kind::Dtz)?;
        if table.has_dtz(&game.board) {
            return Ok(wdl.signum() * table.dtz(&game.board, wdl).ok_or(name)?);
        }
        let mut best = Ok(None::<i32>);
        game.moves(|mv| {
            best = best.and_then(|best| {
                // Only in a damaged table can the other side's distances be missing too.
                let is_stuck = !zeroes(mv) && !table.has_dtz(&game.after(mv).board);
                let dtz = if is_stuck { Err(name) } else { self.dtz_of(game, mv) }?;
                let keeps_result = dtz.signum() == wdl.signum();
                Ok(best.into_iter().chain(keeps_result.then_some(dtz)).min())
            });
        });
        Ok(best?.unwrap_or(-1))
    }

    /// The same if the side to move begins with `mv`.
    pub(super) fn dtz_of(&self, game: &Chess, mv: Move) -> Result<i32, Name> {
        let after = game.after(mv);
        if after.in_check() && after.move_count() == 0 {
            Ok(1)
        } else if zeroes(mv) {
            Ok(dtz_of_zeroing(-self.wdl(&after)?))
        } else {
            self.dtz(&after).map(|dtz| -dtz - dtz.signum())
        }
    }

    /// The result, and whether one of the moves that are `tried` is best.
    fn resolve(&self, game: &Chess, tried: fn(Move) -> bool) -> Result<(i32, bool), Name> {
        if game.is_dead() {
            return Ok((0, false));
        }
        let (mut best, mut has_others) = (Ok(None), false);
        game.moves(|mv| match best {
            _ if !tried(mv) => has_others = true,
            Ok(so_far) if so_far != Some(WIN) => {
                best = self.wdl(&game.after(mv)).map(|wdl| so_far.max(Some(-wdl)));
            }
            _ => {}
        });
        let best = best?;
        if let Some(best) = best.filter(|&best| best == WIN || !has_others) {
            return Ok((best, true));
        }
        let (table, name) = self.table(game, Kind::Wdl)?;
        let stored = table.wdl(&game.board).ok_or(name)?;
        Ok(best.filter(|&best| best >= stored).map_or((stored, false), |best| (best, best > 0)))
    }

    fn table(&self, game: &Chess, kind: Kind) -> Result<(&Table, Name), Name> {
        let name = Name(Material::on(&game.board).as_named(), kind);
        Ok((self.tables.get(&name).ok_or(name)?, name))
    }
}
