//! The tactics that players name. Each is looked for at one of a line's own plies, and counts only if
//! the line goes on to use it.

use cozy_chess::{BitBoard, Board, Color, Piece, Rank, Square};
use cozy_chess::{get_between_rays, get_king_moves, get_line_rays, get_pawn_attacks};
use plyworks_core::{Game, Motif};

use super::material::{balance, settled};
use super::{Line, listed, name, value};
use crate::chess::moves;

/// The squares that the man on a square attacks.
fn attacks(board: &Board, from: Square) -> BitBoard {
    match board.piece_on(from).zip(board.color_on(from)) {
        Some((Piece::Pawn, side)) => get_pawn_attacks(from, side),
        Some((piece, _)) => moves::attacks(piece, from, board.occupied()),
        None => BitBoard::EMPTY,
    }
}

fn attackers(board: &Board, side: Color, square: Square) -> BitBoard {
    board.colors(side).into_iter().filter(|&from| attacks(board, from).has(square)).collect()
}

fn is_defended(board: &Board, square: Square) -> bool {
    board.color_on(square).is_some_and(|side| !attackers(board, side, square).is_empty())
}

fn slides(piece: Piece) -> bool {
    matches!(piece, Piece::Bishop | Piece::Rook | Piece::Queen)
}

impl Line<'_> {
    /// The ply at which the man on a square after `ply` is taken there, within two of the side's moves.
    fn capture_of(&self, square: Square, ply: usize) -> Option<usize> {
        let mut later = (ply + 1..self.moves.len()).take(4);
        let next = later.find(|&at| [self.moves[at].from(), self.moves[at].to()].contains(&square));
        next.filter(|&at| at % 2 == 0 && self.moves[at].captures())
    }

    /// Whether the man on a square answers `ply` by taking its attacker, and is lost for it.
    fn gives_itself_up(&self, square: Square, ply: usize) -> bool {
        let [attack, answer, capture, ..] = self.moves[ply..] else { return false };
        [answer.from(), answer.to(), capture.to()] == [square, attack.to(), attack.to()]
            && value(self.board(ply + 1), square) > value(self.board(ply + 1), attack.to())
    }
}

/// The first move takes a piece that nothing defends, and does more than take back.
pub(super) fn hanging(line: &Line, start: &Board, before: Option<&Board>) -> Option<Motif> {
    let (board, to) = (line.board(0), line.moves[0].to());
    let is_free = attackers(line.board(1), !line.side, to).is_empty();
    let kept = settled(&line.positions[1], line.side);
    let is_gain = before.into_iter().chain([start]).all(|it| kept > balance(it, line.side));
    (line.moves[0].captures() && value(board, to) > 1 && is_free && is_gain).then(|| {
        let motif = Motif::new("hanging", format!("takes the undefended {}", name(board, to)));
        motif.on([to]).hinted("A piece is undefended.")
    })
}

/// A man attacks two pieces that are worth more or are undefended, and takes one of them.
pub(super) fn fork(line: &Line, ply: usize) -> Option<Motif> {
    let (board, from) = (line.board(ply + 1), line.moves[ply].to());
    let is_target =
        |&square: &Square| value(board, square) > value(board, from) || !is_defended(board, square);
    let pieces = board.colors(!line.side) - board.pieces(Piece::Pawn);
    let mut targets = Vec::from_iter((attacks(board, from) & pieces).into_iter().filter(is_target));
    targets.sort_by_key(|&square| -value(board, square));
    let is_taken = |&square: &Square| {
        line.capture_of(square, ply).is_some_and(|at| line.moves[at].from() == from)
            || line.gives_itself_up(square, ply)
    };
    (targets.len() > 1 && targets.iter().any(is_taken)).then(|| {
        let mut names =
            Vec::from_iter(targets.iter().map(|&it| format!("the {}", name(board, it))));
        names.dedup_by(|second, first| (first == second).then(|| first.push('s')).is_some());
        let motif = Motif::new("fork", format!("forks {}", listed(names))).at(ply);
        motif.on([from].into_iter().chain(targets)).hinted("Look for a fork.")
    })
}

/// A piece steps out of an attack, and a lesser piece behind it is taken.
pub(super) fn skewer(line: &Line, ply: usize) -> Option<Motif> {
    let (&[attack, flight, capture, ..], board) = (&line.moves[ply..], line.board(ply + 1)) else {
        return None;
    };
    let (front, back) = (flight.from(), capture.to());
    let is_skewer = capture.captures()
        && capture.from() == attack.to()
        && flight.to() != back
        && get_between_rays(capture.from(), back).has(front)
        && (2..value(board, front)).contains(&value(board, back));
    is_skewer.then(|| {
        let does = format!("skewers the {} and the {}", name(board, front), name(board, back));
        Motif::new("skewer", does)
            .at(ply)
            .on([attack.to(), front, back])
            .hinted("Look for a skewer.")
    })
}

/// A move opens the line of another piece, which gives check or goes on to take.
pub(super) fn discovery(line: &Line, ply: usize) -> Option<Motif> {
    let (mv, board) = (line.moves[ply], line.board(ply + 1));
    let is_opened = |[from, to]: &[Square; 2]| {
        *from != mv.to()
            && get_between_rays(*from, *to).has(mv.from())
            && attacks(board, *from).has(*to)
    };
    let checks = board.checkers().into_iter().map(|from| [from, board.king(!line.side)]);
    let capture = line
        .moves
        .get(ply + 2)
        .filter(|next| slides(next.piece()) && line.capture_of(next.to(), ply) == Some(ply + 2));
    let mut lines = checks.chain(capture.map(|next| [next.from(), next.to()]));
    let [from, to] = lines.find(is_opened).filter(|_| !mv.castles(line.board(ply)))?;
    let does = format!("uncovers the {}'s attack on the {}", name(board, from), name(board, to));
    let motif = Motif::new("discovered-attack", does).at(ply).on([from, to]);
    Some(motif.hinted("Look for a discovered attack."))
}

/// A man that is pinned to its king cannot take the one that has moved, or cannot flee.
pub(super) fn pin(line: &Line, ply: usize) -> Option<Motif> {
    let (to, board) = (line.moves[ply].to(), line.board(ply + 1));
    let king = board.king(!line.side);
    (board.pinned() & board.colors(!line.side)).into_iter().find_map(|pinned| {
        let (ray, man) = (get_line_rays(king, pinned), name(board, pinned));
        let is_pinner = |&from: &Square| get_between_rays(from, king).has(pinned);
        let pinner = attackers(board, line.side, pinned).into_iter().find(is_pinner)?;
        let would_pay = value(board, to) > value(board, pinned) || !is_defended(board, to);
        let is_new = attacks(board, to).has(pinned) && value(board, pinned) > 1;
        let is_won =
            line.capture_of(pinned, ply).is_some_and(|at| line.board(at - 1).pinned().has(pinned));
        let does = if (attacks(board, pinned) - ray).has(to) && would_pay {
            format!("uses the pin on the {man}, which cannot take on {to}")
        } else if is_new && (is_won || line.gives_itself_up(pinned, ply)) {
            if to == pinner {
                format!("pins the {man} to the king")
            } else {
                format!("attacks the pinned {man}")
            }
        } else {
            return None;
        };
        Some(Motif::new("pin", does).at(ply).on([pinner, pinned, king]).hinted("Look for a pin."))
    })
}

/// The line ends in a mate along the back rank, where the king's own men alone shut it in.
pub(super) fn back_rank(line: &Line) -> Option<Motif> {
    let (end, rank) = (&line.positions[line.moves.len()], Rank::Eighth.relative_to(line.side));
    let (board, king) = (&end.board, end.board.king(!line.side));
    let checker = (board.checkers() & rank.bitboard()).next_square()?;
    // Where the winner attacks a square in front of the king, the man on it is not what keeps it in.
    let is_blocked = |square| {
        board.colors(!line.side).has(square) && attackers(board, line.side, square).is_empty()
    };
    let is_shut_in = (get_king_moves(king) - rank.bitboard()).into_iter().all(is_blocked);
    (end.move_count() == 0 && king.rank() == rank && is_shut_in).then(|| {
        let motif = Motif::new("back-rank", "mates on the back rank").at(line.moves.len() - 1);
        motif.on([checker, king]).hinted("The back rank is weak.")
    })
}
