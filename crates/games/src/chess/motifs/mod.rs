//! What a line of chess achieves. A tactic is named only on the way to mate, or to `material` that is kept.

mod material;
mod tactics;

use cozy_chess::{Board, Color, Piece, Square};
use plyworks_core::{Game, Motif, Outcome, Phase};

use super::{Chess, Move};

const NAMES: [&str; Piece::NUM] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
/// What players count, in pawns.
const VALUES: [i32; Piece::NUM] = [1, 3, 3, 5, 9, 100];
/// A tactic that comes later is too far off to explain the first move.
const LAST_TACTIC: usize = 4;

/// A line, with the position before each move and after the last. Even plies are those of `side`.
struct Line<'a> {
    positions: Vec<Chess>,
    moves: &'a [Move],
    side: Color,
}

impl Line<'_> {
    fn board(&self, ply: usize) -> &Board {
        &self.positions[ply].board
    }
}

fn name(board: &Board, square: Square) -> &'static str {
    board.piece_on(square).map_or("", |piece| NAMES[piece as usize])
}

fn value(board: &Board, square: Square) -> i32 {
    board.piece_on(square).map_or(0, |piece| VALUES[piece as usize])
}

/// As in `a, b and c`.
fn listed(mut words: Vec<String>) -> String {
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

pub(super) fn find(game: &Chess, moves: &[Move], earlier: &[Chess]) -> Vec<Motif> {
    let mut positions = vec![game.clone()];
    moves.iter().for_each(|&mv| positions.push(positions[positions.len() - 1].after(mv)));
    let line = Line { positions, moves, side: game.board.side_to_move() };
    let end = &line.positions[moves.len()];
    if end.outcome().is_some_and(|outcome| outcome != Outcome::Win(game.turn())) {
        return Vec::new();
    }
    let (is_mate, before_trade) = (end.outcome().is_some(), material::before_trade(game, earlier));
    let recapture = material::recapture(&line, earlier);
    let net_gain = material::gain(&line, before_trade).filter(|_| !is_mate);
    // A tactic may also win back what was just lost.
    let (last, plies) = match net_gain.or_else(|| material::gain(&line, &game.board)) {
        _ if is_mate => (moves.len() - 1, moves.len()),
        Some(gain) => (gain.ply, gain.plies),
        None => return Vec::from_iter(recapture.or_else(|| escape(game))),
    };
    let mut motifs = Vec::from_iter(tactics::back_rank(&line));
    motifs.extend(tactics::hanging(&line, before_trade, earlier.last().map(|it| &it.board)));
    let counted_from = if recapture.is_some() { before_trade } else { &game.board };
    let material = net_gain.map(|gain| gain.motif(&line, counted_from));
    let shown = Line { moves: &moves[..=last], ..line };
    for find in [tactics::fork, tactics::skewer, tactics::discovery, tactics::pin] {
        motifs.extend((0..=last.min(LAST_TACTIC)).step_by(2).find_map(|ply| find(&shown, ply)));
    }
    motifs.sort_by_key(|motif| motif.ply);
    let recapture = recapture.filter(|_| material.is_none() && !is_mate);
    let tactics = motifs.into_iter().chain(material).map(|motif| motif.within(plies).tactic());
    tactics.chain(recapture).collect()
}

fn escape(game: &Chess) -> Option<Motif> {
    game.in_check().then(|| Motif::new("escape", "gets out of check").hinted("Get out of check."))
}

/// By the pieces that are left, and the number of the move.
pub(super) fn phase(board: &Board) -> Phase {
    match (board.occupied() - board.pieces(Piece::Pawn) - board.pieces(Piece::King)).len() {
        ..=6 => Phase::Endgame,
        11.. if board.fullmove_number() <= 12 => Phase::Opening,
        _ => Phase::Middlegame,
    }
}
