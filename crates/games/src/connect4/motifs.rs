//! What a move does, as players of Connect Four say it.

use plyworks_core::{Game, Motif, Side};

use super::bitboard::{EVEN_ROWS, ODD_ROWS, playable, threats, upwards};
use super::{Column, Connect4};

/// The column and the row of each cell, from 1.
fn cells(mask: u64) -> impl Iterator<Item = (u8, u8)> + Clone {
    (0..64).filter(move |bit| mask >> bit & 1 != 0).map(|bit| (bit / 8 + 1, bit % 8 + 1))
}

fn marking(motif: Motif, mask: u64) -> Motif {
    motif.on(cells(mask).map(|(column, row)| format!("{}{row}", char::from(b'a' + column - 1))))
}

pub(super) fn find(game: &Connect4, column: Column) -> Option<Motif> {
    let next = Some(game.after(column)).filter(|next| next.outcome().is_none())?;
    let (open, enemy) = (playable(next.filled), threats(next.own, next.filled));
    // A threat above one of the enemy's is never reached.
    let own = threats(next.other(), next.filled) & !(upwards(enemy) << 1);
    let new = own & !threats(game.own, game.filled);
    let lower = own & own >> 1 & (new | new >> 1);
    let (parity, rows) =
        if game.turn() == Side::First { ("odd", ODD_ROWS) } else { ("even", EVEN_ROWS) };
    if enemy & open != 0 {
        None
    } else if (own & open).count_ones() > 1 {
        let motif = Motif::new("double-threat", "makes two threats at once");
        Some(marking(motif.hinted("Make two threats at once.").tactic(), own & open))
    } else if let Some((column, _)) = cells(lower).next() {
        let motif = Motif::new("stacked-threats", format!("stacks two threats in column {column}"));
        let pairs = lower | lower << 1;
        Some(marking(motif.hinted("Put one threat above another.").tactic(), pairs))
    } else {
        let lasting = new & rows & !open;
        let (column, row) = cells(lasting).next()?;
        let does = format!("makes an {parity} threat in column {column}, row {row}");
        let idea = format!("Make a threat in an {parity} row.");
        Some(marking(Motif::new("parity", does).hinted(idea), lasting))
    }
}
