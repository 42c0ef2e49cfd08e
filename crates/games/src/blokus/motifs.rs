//! What a move does, as players of Blokus say it. A corner counts only if a piece in hand fits there.

use plyworks_core::{Game, Motif};

use super::reach::Reach;
use super::{Blokus, Move};

/// Nearly every move opens a few corners.
const MANY_CORNERS: u32 = 4;

pub(super) fn find(game: &Blokus, mv: Move) -> Vec<Motif> {
    let (next, mut motifs) = (game.after(mv), Vec::new());
    let [[own, new_own], [enemy, new_enemy]] =
        [game.turn, !game.turn].map(|side| [game, &next].map(|game| Reach::new(game, side)));

    let fitting = |reach: &Reach| reach.choice.iter().filter(|&&places| places > 0).count();
    if let shut_out @ 1.. = fitting(&enemy) - fitting(&new_enemy) {
        let does = format!("leaves no place for {shut_out} more of the opponent's pieces");
        motifs.push(
            Motif::new("shut-out", does).hinted("Take the room that the opponent's pieces need."),
        );
    }
    let blocked = enemy.layers[0] - new_enemy.layers[0];
    if blocked.count() > 0 {
        let does = format!("blocks {} of the opponent's corners", blocked.count());
        motifs.push(
            Motif::new("block", does).on(blocked.sorted()).hinted("Block the opponent's corners."),
        );
    }
    let opened = new_own.layers[0] - own.layers[0];
    if opened.count() >= MANY_CORNERS {
        let does = format!("opens {} new corners", opened.count());
        motifs.push(Motif::new("corners", does).on(opened.sorted()).hinted("Open new corners."));
    }
    motifs
}
