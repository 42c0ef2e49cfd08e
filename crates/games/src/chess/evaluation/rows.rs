//! The weights: what each is called and where it lies. Each has a middle-game and an ending value.

use std::ops::{AddAssign, Mul, Sub};

/// The parts of the evaluation that a report shows.
#[derive(Clone, Copy)]
pub(super) enum Term {
    Material,
    Placement,
    Mobility,
    Pawns,
    KingSafety,
    Threats,
}

pub(super) const TERMS: [&str; 6] =
    ["material", "placement", "mobility", "pawns", "king safety", "threats"];

/// The weights of one kind of fact.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) term: Term,
    pub(super) start: usize,
    pub(super) length: usize,
    names: [&'static str; 2],
}

macro_rules! rows {
    ($($row:ident: $term:ident, $name:literal, $length:expr;)*) => {
        const ROWS: &[Row] = &[$($row),*];
        rows!(@from 0; $($row: $term, $name, $length;)*);
    };
    (@from $start:expr; $row:ident: $term:ident, $name:literal, $length:expr; $($rest:tt)*) => {
        pub(super) const $row: Row = Row {
            term: Term::$term,
            start: $start,
            length: $length,
            names: [concat!($name, " middle"), concat!($name, " ending")],
        };
        rows!(@from $row.start + $row.length; $($rest)*);
    };
    (@from $start:expr;) => {
        const _: () = assert!($start <= CAPACITY);
    };
}

// Squares and ranks count from the side's own end. Pieces run pawn, knight, bishop, rook, queen, king.
rows! {
    PIECE: Material, "piece", 5;
    BISHOP_PAIR: Material, "bishop pair", 1;
    // For each knight, bishop, rook and queen, times the pawns of its side.
    PIECE_WITH_PAWNS: Material, "piece with pawns", 4;

    // By piece and square, mirrored so that the side's king is on the right.
    SQUARE: Placement, "square", 6 * 64;
    TEMPO: Placement, "tempo", 1;
    // A knight, then a bishop, that a pawn guards and none can chase.
    OUTPOST: Placement, "outpost", 2;
    MINOR_BEHIND_PAWN: Placement, "minor behind pawn", 1;
    // The pawns on a bishop's colour: all of them, then the blocked ones.
    BISHOP_PAWNS: Placement, "bishop pawns", 2;
    // On a half-open file, then an open one.
    ROOK_FILE: Placement, "rook file", 2;

    // By the squares within reach that no enemy pawn guards.
    KNIGHT_MOBILITY: Mobility, "knight mobility", 9;
    BISHOP_MOBILITY: Mobility, "bishop mobility", 14;
    ROOK_MOBILITY: Mobility, "rook mobility", 15;
    QUEEN_MOBILITY: Mobility, "queen mobility", 22;

    DOUBLED: Pawns, "doubled", 1;
    // Facing an enemy pawn, then on an open file.
    ISOLATED: Pawns, "isolated", 2;
    BACKWARD: Pawns, "backward", 2;
    // These five by rank.
    PHALANX: Pawns, "phalanx", 7;
    SUPPORTED: Pawns, "supported", 7;
    PASSED: Pawns, "passed", 7;
    PASSED_BLOCKED: Pawns, "passed and blocked", 7;
    PASSED_FREE: Pawns, "passed and free", 7;
    // By rank, times the king's distance from the square ahead.
    PASSED_OWN_KING: Pawns, "passed own king", 7;
    PASSED_ENEMY_KING: Pawns, "passed enemy king", 7;
    UNSTOPPABLE: Pawns, "unstoppable", 1;

    // For the three files at the king: by distance from the edge, and the nearest pawn's rank or 0.
    SHELTER: KingSafety, "shelter", 4 * 8;
    STORM: KingSafety, "storm", 4 * 8;
    BLOCKED_STORM: KingSafety, "blocked storm", 8;
    // For each piece, times the squares that it attacks round the enemy king.
    ZONE_ATTACK: KingSafety, "zone attack", 4;
    // These three without a queen, then with one.
    ATTACKERS: KingSafety, "attackers", 2 * 5;
    WEAK_SQUARES: KingSafety, "weak squares", 2 * 5;
    SAFE_CHECK: KingSafety, "safe check", 2 * 4;
    UNSAFE_CHECK: KingSafety, "unsafe check", 4;
    // By half the squares from which a queen would check, if there is one.
    OPEN_KING: KingSafety, "open king", 10;

    // These four by the victim: for the side that waits, then the side to move.
    PAWN_THREAT: Threats, "pawn threat", 2 * 5;
    MINOR_THREAT: Threats, "minor threat", 2 * 5;
    ROOK_THREAT: Threats, "rook threat", 2 * 5;
    HANGING: Threats, "hanging", 2 * 5;
    PUSH_THREAT: Threats, "push threat", 2;
    KING_THREAT: Threats, "king threat", 1;
    // The squares that both sides attack and no enemy pawn or pair of men guards.
    RESTRICTED: Threats, "restricted", 1;
}

/// A power of two, so that an index needs no check.
const CAPACITY: usize = 1024;

/// A middle-game and an ending value in one number, so that one addition serves both.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pair(i64);

impl Pair {
    fn new(middle: i32, ending: i32) -> Self {
        Self((i64::from(ending) << 32) + i64::from(middle))
    }

    #[inline(always)]
    pub(super) fn middle(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub(super) fn ending(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }
}

impl AddAssign for Pair {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Pair {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Pair {
    type Output = Self;

    #[inline]
    fn mul(self, count: i32) -> Self {
        Self(self.0 * i64::from(count))
    }
}

/// Every weight.
#[derive(Clone, Debug)]
pub(in crate::chess) struct Table(Box<[Pair; CAPACITY]>);

impl Default for Table {
    fn default() -> Self {
        Self(Box::new([Pair::default(); CAPACITY]))
    }
}

impl Row {
    /// Where the middle-game and the ending value of a weight lie when the rows are joined.
    pub(super) fn places(self, index: usize) -> [usize; 2] {
        [2 * self.start + index, 2 * self.start + self.length + index]
    }
}

impl Table {
    /// Takes the values in the order that [`rows`](Self::rows) gives them.
    pub(in crate::chess) fn new(values: &[i32]) -> Self {
        let mut table = Self::default();
        for row in ROWS {
            for index in 0..row.length {
                let [middle, ending] =
                    row.places(index).map(|place| values.get(place).copied().unwrap_or(0));
                table.0[row.start + index] = Pair::new(middle, ending);
            }
        }
        table
    }

    pub(in crate::chess) fn rows(&self, mut emit: impl FnMut(&'static str, &[i32])) {
        for row in ROWS {
            for (name, half) in row.names.into_iter().zip([Pair::middle, Pair::ending]) {
                emit(
                    name,
                    &self.0[row.start..][..row.length]
                        .iter()
                        .copied()
                        .map(half)
                        .collect::<Vec<_>>(),
                );
            }
        }
    }

    #[inline]
    pub(super) fn get(&self, row: Row, index: usize) -> Pair {
        debug_assert!(index < row.length);
        self.0[(row.start + index) % CAPACITY]
    }
}
