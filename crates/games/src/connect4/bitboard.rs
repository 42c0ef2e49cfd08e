//! Sets of cells as bits. A column is a byte, with the bottom row in its lowest bit; the two spare
//! bits on top keep lines from wrapping round, and let a mirror be a byte swap.

pub(super) const WIDTH: usize = 7;
pub(super) const HEIGHT: usize = 6;
pub(super) const CELLS: i32 = (WIDTH * HEIGHT) as i32;

pub(super) const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub(super) const BOARD: u64 = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5. If the columns fill up in turn, these go to the first side.
pub(super) const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub(super) const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

/// The shifts that step along a line: up, down-right, right and up-right.
const DIRECTIONS: [u32; 4] = [1, 7, 8, 9];

#[inline]
pub(super) const fn column(index: usize) -> u64 {
    0b11_1111 << (8 * index)
}

#[inline]
pub(super) fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

#[inline]
pub(super) fn mirror(cells: u64) -> u64 {
    cells.swap_bytes() >> 8
}

/// All ones if `condition` holds. Masking instead of branching lets loops become vector code.
#[inline]
pub(super) fn mask_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

/// The lowest empty cell of each column.
#[inline]
pub(super) fn playable(filled: u64) -> u64 {
    (filled + BOTTOM) & BOARD
}

/// In each column, the lowest of `cells` and all above it.
#[inline]
pub(super) fn upwards(cells: u64) -> u64 {
    let capped = cells | BOTTOM << HEIGHT;
    (!(capped - BOTTOM) | cells) & BOARD
}

/// For each direction, the first cell of every four in a row within `cells`.
#[inline]
pub(super) fn fours(cells: u64) -> [u64; 4] {
    let starts = |step: u32| {
        let pairs = cells & (cells >> step);
        pairs & (pairs >> (2 * step))
    };
    [starts(DIRECTIONS[0]), starts(DIRECTIONS[1]), starts(DIRECTIONS[2]), starts(DIRECTIONS[3])]
}

#[inline]
pub(super) fn has_four(cells: u64) -> bool {
    let [a, b, c, d] = fours(cells);
    (a | b | c | d) != 0
}

/// How many of some [`fours`] pass through `cell`.
#[inline(always)]
pub(super) fn fours_through(fours: [u64; 4], cell: u64) -> i32 {
    let mut total = 0;
    for (starts, step) in fours.into_iter().zip(DIRECTIONS) {
        let pair = cell | cell >> step;
        total += count(starts & (pair | pair >> (2 * step)));
    }
    total
}

/// The empty cells that would give `stones` four in a row.
#[inline(always)]
pub(super) fn threats(stones: u64, filled: u64) -> u64 {
    let mut cells = (stones << 1) & (stones << 2) & (stones << 3);
    for &step in &DIRECTIONS[1..] {
        let pairs = stones & (stones << step);
        cells |= (pairs << step) & (stones << (3 * step) | stones >> step);
        cells |= (pairs >> (2 * step)) & (stones >> (3 * step) | stones << step);
    }
    cells & BOARD & !filled
}

/// The moves that do not let the opponent win at once, given the opponent's [`threats`].
#[inline]
pub(super) fn safe_moves(filled: u64, threats: u64) -> u64 {
    let playable = playable(filled);
    let forced = playable & threats;
    let at_most_one = mask_if(forced & forced.wrapping_sub(1) == 0);
    (forced | (playable & mask_if(forced == 0))) & at_most_one & !(threats >> 1)
}
