//! What a move does, as players of Bacteria say it.

use plyworks_core::{Game, Motif, Side};

use super::text::square_name;
use super::{Bacteria, Stone};

/// Fewer stones change hands at almost every move.
const MANY: usize = 3;

/// The most stones that one move of `side` could take from the other.
fn greatest_capture(game: &Bacteria, side: Side) -> usize {
    let (game, mut most) = (Bacteria { turn: side, plies_left: 1, ..game.clone() }, 0);
    let left = |game: &Bacteria| game.stones()[(!side).index()] as usize;
    game.moves(|stone| most = most.max(left(&game) - left(&game.after(stone))));
    most
}

pub(super) fn find(game: &Bacteria, stone: Stone) -> Vec<Motif> {
    let (next, side, mut motifs) = (game.after(stone), game.turn, Vec::new());
    let taken_from = |owner| {
        let is_taken =
            |&cell: &usize| game.stone(cell).1 == owner && next.stone(cell).1 == Some(side);
        Vec::from_iter(
            (0..game.cells()).filter(is_taken).map(|cell| square_name(cell, game.width())),
        )
    };
    let (captured, neutral) = (taken_from(Some(!side)), taken_from(None));
    if captured.len() >= MANY {
        let motif =
            Motif::new("capture", format!("takes {} of the opponent's stones", captured.len()));
        motifs.push(
            motif.on(captured).hinted("There are stones to take from the opponent.").tactic(),
        );
    }
    let [before, after] = [game, &next].map(|game| greatest_capture(game, !side));
    if before >= after + MANY && next.outcome().is_none() {
        let does = format!("cuts the opponent's largest capture from {before} stones to {after}");
        motifs.push(Motif::new("cut", does).hinted("Cut off the group that is in danger."));
    }
    if neutral.len() >= MANY {
        let motif = Motif::new("growth", format!("takes {} neutral stones", neutral.len()));
        motifs.push(motif.on(neutral).hinted("There are neutral stones to take."));
    }
    motifs
}
