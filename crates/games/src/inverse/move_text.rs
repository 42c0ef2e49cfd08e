//! Reading a move, and saying why one is illegal.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square, get_pawn_attacks};
use plyworks_core::{BadInput, Game};

use super::Inverse;
use super::men::{END_RANKS, PAWNS, kind};
use super::moves::{Unmove, Way, behind};
use crate::chess::fen::side_name;
use crate::chess::moves::attacks;

const NAMES: [&str; Piece::NUM] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

pub(super) fn read(game: &Inverse, text: &str) -> Result<Unmove, BadInput> {
    let mv = parse(game, &text.to_ascii_lowercase().replace('-', ""))?;
    let mut is_legal = false;
    game.moves(|legal| is_legal |= legal == mv);
    match mv.way {
        _ if is_legal => Ok(mv),
        Way::Spawn => Err(BadInput::new(spawn_fault(game, mv))),
        _ => Err(BadInput::new(unmove_fault(game, mv))),
    }
}

fn parse(game: &Inverse, text: &str) -> Result<Unmove, BadInput> {
    let unread =
        || BadInput::new("write an un-move as in f3g1, e8e7p or d6e5e, and a spawn as in N@e4");
    if let Some((piece, square)) = text.split_once('@') {
        let (piece, square) = piece.parse().ok().zip(square.parse().ok()).ok_or_else(unread)?;
        return Ok(Unmove { way: Way::Spawn, piece, from: square, to: square });
    }
    let square = |at: usize| text.get(at..at + 2)?.parse::<Square>().ok();
    let (from, to) = square(0).zip(square(2)).ok_or_else(unread)?;
    let Some((piece, _)) = game.men.on(from).filter(|&(_, side)| side == game.actor) else {
        let side = side_name(game.actor);
        return Err(BadInput::new(format!(
            "{side} acts, and has no man on {from}; an un-move begins with a man's present square"
        )));
    };
    let castles = piece == Piece::King
        && to == Square::new(File::E, from.rank())
        && matches!(from.file(), File::C | File::G);
    let way = match &text[4..] {
        "" if castles && from.rank() == Rank::First.relative_to(game.actor) => Way::Castling,
        "" => Way::Plain,
        "p" => Way::Unpromotion,
        "e" => Way::EnPassant,
        _ => return Err(unread()),
    };
    Ok(Unmove { way, piece, from, to })
}

fn spawn_fault(game: &Inverse, Unmove { piece, to, .. }: Unmove) -> String {
    let (side, name) = (side_name(game.actor), NAMES[piece as usize]);
    match game.vacated {
        None => "no square has just been vacated for a spawn".into(),
        Some(only) if only != to => format!("only the vacated square, {only}, may be spawned on"),
        _ if piece == Piece::Pawn && END_RANKS.has(to) => {
            "no pawn spawns on the first or the last rank".into()
        }
        _ if piece == Piece::King || game.missing[game.actor as usize][kind(piece, to)] <= 0 => {
            let colour = if piece == Piece::Bishop { " of that square's colour" } else { "" };
            format!("{side} is not missing a {name}{colour}")
        }
        _ => format!("it would leave {side} without an un-move"),
    }
}

/// Where a pawn could step back to on an open board.
fn steps_back(from: Square, side: Color, occupied: BitBoard) -> BitBoard {
    let one = behind(from.bitboard(), side);
    let two = behind((one & Rank::Third.relative_to(side).bitboard()) - occupied, side);
    (one | two | get_pawn_attacks(from, !side)) - END_RANKS
}

fn unmove_fault(game: &Inverse, mv: Unmove) -> String {
    let (Unmove { way, piece, from, to }, side, occupied) = (mv, game.actor, game.men.occupied());
    let (name, other, rank) =
        (NAMES[piece as usize], side_name(!side), from.rank().relative_to(side));
    let as_pawn = piece == Piece::Pawn || way == Way::Unpromotion;
    let reach =
        if as_pawn { steps_back(from, side, occupied) } else { attacks(piece, from, occupied) };
    let is_behind = |front: Square, back| behind(front.bitboard(), side).has(back);
    let double_step =
        |skipped| piece == Piece::Pawn && is_behind(from, skipped) && is_behind(skipped, to);
    let file_is_clear = [Rank::Fifth, Rank::Seventh]
        .iter()
        .all(|rank| !occupied.has(Square::new(from.file(), rank.relative_to(side))));
    match (way, game.vacated, game.en_passant) {
        (_, Some(square), _) if game.must_spawn => format!("a man must be spawned on {square} first"),
        (.., Some(skipped)) if !double_step(skipped) => format!("while the en-passant field is set, the only un-move is the pawn's double step back over {skipped}"),
        _ if occupied.has(to) => format!("{to} is not empty, and an un-move takes nothing"),
        _ if game.bound_to_castle().has(from) => format!("this {name} has a right to castle, so it has never moved"),
        (Way::Castling, ..) => "un-castling needs the rook beside the king, empty squares home, and castling to be legal chess afterwards".into(),
        (Way::Unpromotion, ..) if rank != Rank::Eighth || piece == Piece::King => "only a piece on its last rank is un-promoted".into(),
        (Way::Unpromotion, ..) if game.missing[side as usize][kind(piece, from)] >= 0 => format!("this {name} is not beyond the target's count, so it is no promoted pawn"),
        (Way::EnPassant, ..) if piece != Piece::Pawn || rank != Rank::Sixth || from.file() == to.file() || !file_is_clear => {
            "un-en-passant is a diagonal step back from the sixth rank, with the fifth and seventh of that file empty".into()
        }
        (Way::EnPassant, ..) if game.missing[!side as usize][PAWNS] <= 0 => format!("{other} is not missing a pawn"),
        _ if !reach.has(to) => format!("a {} cannot go back from {from} to {to}", if as_pawn { "pawn" } else { name }),
        _ if mv.uncaptures().1 && !game.spawnable(!side).has(from) => format!("a diagonal step back must be spawned behind, and {other} has no missing man that could stand on {from}"),
        _ => format!("it would leave {other}'s king attacked"),
    }
}
