//! A position as the solver sees it, and what can be said of its moves without searching.

use crate::connect4::Connect4;
use crate::connect4::bitboard::{
    BOARD, BOTTOM, CELLS, EVEN_ROWS, ODD_ROWS, column, count, fours, fours_through, has_four,
    mask_if, playable, safe_moves, threats, upwards,
};
use crate::connect4::rules::Column;

const COLUMNS: [u64; 8] =
    [column(0), column(1), column(2), column(3), column(4), column(5), column(6), 0];

/// The score of winning with the `stones`th stone on the board.
#[inline]
pub(super) fn win_score(stones: i32) -> i32 {
    (CELLS + 2 - stones) / 2
}

/// A position in which the side to move neither wins at once nor has to lose at once.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) own: u64,
    pub(super) filled: u64,
    pub(super) own_threats: u64,
    pub(super) other_threats: u64,
    /// The moves that do not lose at once; never none.
    pub(super) safe: u64,
}

/// For each column, what a stone dropped there leads to. The eighth fills the vector.
pub(super) struct Drops {
    /// The mover's threats afterwards.
    threats: [u64; 8],
    /// The opponent's safe moves afterwards.
    replies: [u64; 8],
    /// A cell of each safe move that leaves the opponent no safe reply.
    pub(super) winning: u64,
    /// A cell of each safe move after which [`follow_up`] keeps the opponent from winning.
    pub(super) holding: u64,
}

impl Position {
    /// The position, or its score if that is plain.
    pub(super) fn new(game: &Connect4) -> Result<Self, i32> {
        let (own, filled, stones) = (game.own, game.filled, count(game.filled));
        let (own_threats, other_threats) = (threats(own, filled), threats(game.other(), filled));
        let safe = safe_moves(filled, other_threats);
        if has_four(game.other()) {
            Err(-win_score(stones))
        } else if own_threats & playable(filled) != 0 {
            Err(win_score(stones + 1))
        } else if stones >= CELLS - 1 {
            Err(0)
        } else if safe == 0 {
            Err(-win_score(stones + 2))
        } else {
            Ok(Self { own, filled, own_threats, other_threats, safe })
        }
    }

    /// Looks at all the columns at once. The loop has no branch, so that it becomes vector code.
    #[inline(always)]
    pub(super) fn drops(&self) -> Drops {
        let mut drops = Drops { threats: [0; 8], replies: [0; 8], winning: 0, holding: 0 };
        let mover_is_first = mask_if(count(self.filled) % 2 == 0);
        let mut open = [0; 8];
        for index in 0..8 {
            let cell = self.safe & COLUMNS[index];
            let filled = self.filled | cell;
            let threats = threats(self.own | cell, filled);
            let replies = safe_moves(filled, threats);
            let (claimed, frozen) = follow_up(filled, threats, mover_is_first);
            let opponent = BOARD & !(self.own | cell | claimed | frozen);
            (drops.threats[index], drops.replies[index]) = (threats, replies);
            let [a, b, c, d] = fours(opponent);
            open[index] = a | b | c | d;
        }
        for index in 0..8 {
            let cell = self.safe & COLUMNS[index];
            drops.winning |= cell & mask_if(drops.replies[index] == 0);
            drops.holding |= cell & mask_if(open[index] == 0);
        }
        drops
    }

    /// The position after a safe move that is not a winning one.
    #[inline(always)]
    pub(super) fn after(&self, cell: u64, drops: &Drops) -> Self {
        let index = Column::of(cell).index() % 8;
        Self {
            own: self.own ^ self.filled,
            filled: self.filled | cell,
            own_threats: self.other_threats & !cell,
            other_threats: drops.threats[index],
            safe: drops.replies[index],
        }
    }

    /// The key of the position after a move.
    #[inline]
    pub(super) fn key_after(&self, cell: u64) -> u64 {
        (self.own ^ self.filled) + self.filled + cell
    }

    /// The least that a holding move scores.
    #[inline(always)]
    pub(super) fn holding_score(&self, cell: u64, drops: &Drops) -> i32 {
        let mover_is_first = mask_if(count(self.filled) % 2 == 0);
        let threats = drops.threats[Column::of(cell).index() % 8];
        let (claimed, frozen) = follow_up(self.filled | cell, threats, mover_is_first);
        if frozen == 0 {
            return has_four(self.own | cell | claimed).into();
        }
        // At the latest, the opponent must play beneath a threat when all else is full.
        win_score(CELLS - count(frozen | (frozen >> 1) & BOARD) + 2)
    }

    /// Gives a function that says how promising a safe move is.
    /// The weights are those that searched fewest nodes on randomly played positions.
    #[inline(always)]
    pub(super) fn ranker<'a>(&'a self, drops: &'a Drops) -> impl Fn(u64) -> i32 + 'a {
        let open_lines = fours(BOARD & !(self.own ^ self.filled));
        let own_rows = if count(self.filled) % 2 == 0 { ODD_ROWS } else { EVEN_ROWS };
        let undercut = upwards(self.other_threats) << 1;
        #[inline(always)]
        move |cell| {
            let column = Column::of(cell);
            let (threats, replies) =
                (drops.threats[column.index() % 8], drops.replies[column.index() % 8]);
            let playable = playable(self.filled | cell);
            let live = threats & !undercut & !playable;
            60 * count(live)
                + 8 * count(live & own_rows)
                + 80 * count(threats & playable)
                + 60 * count(self.own_threats & (cell << 2))
                - 200 * count(self.own_threats & (cell << 1))
                - 11 * count(replies)
                - 6 * count(playable & EVEN_ROWS)
                + 5 * fours_through(open_lines, cell)
                + 9 * column.centrality()
                + 5 * (cell.trailing_zeros() % 8) as i32
        }
    }
}

/// Zugzwang: what the side that has just moved gets by always answering in the opponent's column.
///
/// For the second side that is every even cell (Allis's claimeven), but for those that can be played
/// now: there is an even number of them, and it answers one with another. The first side can do the
/// same if it has a threat on an odd row, taking the odd cells in that column.
///
/// Returns the cells claimed, and the cells from a claimed threat upwards, which the opponent never
/// reaches. If the opponent has no four in all the other cells, the opponent cannot win.
#[inline(always)]
fn follow_up(filled: u64, threats: u64, mover_is_first: u64) -> (u64, u64) {
    let later = BOARD & !filled & !playable(filled);
    let odd_threats = threats & later & ODD_ROWS & mover_is_first;
    let one_threat = odd_threats & odd_threats.wrapping_neg();
    let marker = (one_threat + BOTTOM * 0x7f) & (BOTTOM << 7);
    let its_column = marker - (marker >> 7);
    let possible = !mover_is_first | mask_if(odd_threats != 0);
    let claimed = (EVEN_ROWS ^ its_column) & later & possible;
    (claimed, upwards(threats & claimed))
}
