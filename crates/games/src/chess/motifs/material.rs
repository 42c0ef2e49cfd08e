//! The material that a line wins and keeps.

use cozy_chess::{Board, Color, Piece};
use plyworks_core::{Game, Motif};

use super::{Line, NAMES, VALUES, listed};
use crate::chess::{Chess, moves, see};

/// The last ply whose capture counts as the first move's doing; for a mere pawn, after a check, the second.
const LAST_CAPTURE: [usize; 2] = [6, 2];
/// A gain must still be there so many plies later.
const KEPT_FOR: usize = 6;
const MAX_CAPTURES: u32 = 6;
const MEN: [Piece; 5] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn];

/// How many more of a man a side has than its enemy.
fn surplus(board: &Board, side: Color, piece: Piece) -> i32 {
    let count = |side| board.colored_pieces(side, piece).len() as i32;
    count(side) - count(!side)
}

pub(super) fn balance(board: &Board, side: Color) -> i32 {
    MEN.into_iter().map(|piece| VALUES[piece as usize] * surplus(board, side, piece)).sum()
}

/// A side's balance once the captures that pay have been made.
pub(super) fn settled(game: &Chess, side: Color) -> i32 {
    let sign = if game.board.side_to_move() == side { 1 } else { -1 };
    sign * quiescence(game, -i32::MAX, i32::MAX, MAX_CAPTURES)
}

fn quiescence(game: &Chess, mut alpha: i32, beta: i32, depth: u32) -> i32 {
    alpha = alpha.max(balance(&game.board, game.board.side_to_move()));
    if depth > 0 && alpha < beta {
        moves::noisy(&game.board, |mv| {
            if alpha < beta && see::at_least(&game.board, mv, 0) {
                alpha = -quiescence(&game.after(mv), -beta, -alpha, depth - 1);
            }
        });
    }
    alpha.min(beta)
}

/// The position from which a gain is counted. To take back what was just lost is to win nothing.
pub(super) fn before_trade<'a>(game: &'a Chess, earlier: &'a [Chess]) -> &'a Board {
    let mut start = &game.board;
    for before in earlier.iter().rev() {
        if before.board.occupied().len() == start.occupied().len() {
            break;
        }
        start = &before.board;
    }
    let side = game.board.side_to_move();
    if balance(start, side) > balance(&game.board, side) { start } else { &game.board }
}

#[derive(Clone, Copy)]
pub(super) struct Gain {
    /// That of the capture that makes it.
    pub(super) ply: usize,
    /// Those that show it.
    pub(super) plies: usize,
    /// Whether no capture is pending after them.
    is_settled: bool,
}

/// The greatest gain since `start` that forcing play leads to.
pub(super) fn gain(line: &Line, start: &Board) -> Option<Gain> {
    let (side, end) = (line.side, line.moves.len());
    let (base, mut quiet_moves, mut best) = (balance(start, side), 0, None);
    for ply in (0..end.min(LAST_CAPTURE[0] + 1)).step_by(2) {
        if !line.moves[ply].is_noisy() {
            quiet_moves +=
                usize::from(!line.positions[ply + 1].in_check() && !line.positions[ply].in_check());
            continue;
        }
        let kept =
            [ply + 1, end.min(ply + 1 + KEPT_FOR)].map(|at| settled(&line.positions[at], side));
        let kept = kept[0].min(kept[1]);
        let least = match best {
            Some((_, most)) => most + 2,
            None => base + 1 + i32::from(ply > LAST_CAPTURE[1] || quiet_moves > 0),
        };
        if kept >= least && quiet_moves <= 1 {
            best = Some((ply, kept));
        }
    }
    let (ply, kept) = best?;
    let is_settled = |&at: &usize| {
        balance(line.board(at), side) == kept && settled(&line.positions[at], side) >= kept
    };
    let settled_at = (ply + 1..=end).find(is_settled);
    Some(Gain { ply, plies: settled_at.unwrap_or(ply + 1), is_settled: settled_at.is_some() })
}

impl Gain {
    /// It names the men that have changed hands since `start`, if the line shows them all.
    pub(super) fn motif(self, line: &Line, start: &Board) -> Motif {
        let promotes = line.moves[..self.plies].iter().any(|mv| mv.promotion().is_some());
        let does = match self.is_settled && !promotes {
            true => format!("wins {}", trade(start, line.board(self.plies), line.side)),
            false => "wins material".into(),
        };
        let motif = Motif::new("material", does).at(self.ply).on([line.moves[self.ply].to()]);
        motif.hinted("There is material to win.")
    }
}

/// What a side has won between two positions, as in `a rook for a bishop`.
fn trade(from: &Board, to: &Board, side: Color) -> String {
    let mut gains = MEN.map(|piece| surplus(to, side, piece) - surplus(from, side, piece));
    // A bishop for a knight is an even trade.
    let [_, _, bishops, knights, _] = &mut gains;
    while *bishops * *knights < 0 {
        (*bishops, *knights) = (*bishops - bishops.signum(), *knights - knights.signum());
    }
    let men = |sign: i32| {
        let some = |(piece, gain): (Piece, i32)| match (sign * gain, NAMES[piece as usize]) {
            (..=0, _) => None,
            (1, name) => Some(format!("a {name}")),
            (count, name) => Some(format!("{count} {name}s")),
        };
        listed(MEN.into_iter().zip(gains).filter_map(some).collect())
    };
    if men(-1).is_empty() { men(1) } else { format!("{} for {}", men(1), men(-1)) }
}

/// The first move, if it takes the man that has just taken.
pub(super) fn recapture(line: &Line, earlier: &[Chess]) -> Option<Motif> {
    let (mv, before) = (line.moves[0], &earlier.last()?.board);
    (mv.captures() && before.colors(line.side).has(mv.to())).then(|| {
        let motif = Motif::new("recapture", format!("takes back on {}", mv.to()));
        motif.on([mv.to()]).hinted("Take back.")
    })
}
