//! The position, playing a move, and the end.

use std::hash::{Hash, Hasher};

use cozy_chess::{BitBoard, Color, Piece, Square};
use plyworks_core::{Facts, Game, Outcome, Side};

use super::facts;
use super::men::Men;
use super::moves::{Unmove, Way, behind};

/// A position of inverse chess. It parses from its text or a FEN, and prints as its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inverse {
    pub(super) men: Men,
    pub(super) target: Men,
    /// [`Men::missing`] for each side.
    pub(super) missing: [[i8; 6]; 2],
    /// The side that acts: the one that made the last move of chess.
    pub(super) actor: Color,
    /// The rooks that may castle.
    pub(super) castling: BitBoard,
    pub(super) en_passant: Option<Square>,
    pub(super) vacated: Option<Square>,
    pub(super) must_spawn: bool,
    /// The un-moves left to both sides together.
    pub(super) left: u16,
    /// What `left` is in a position that is given as a plain FEN.
    pub(super) allowance: u16,
}

impl Hash for Inverse {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let square = |square: Option<Square>| square.map_or(64, |square| square as u64);
        let rest = u64::from(self.left) << 16
            | square(self.en_passant) << 9
            | square(self.vacated) << 2
            | u64::from(self.must_spawn) << 1
            | self.actor as u64;
        self.men.packed().into_iter().for_each(|word| state.write_u64(word));
        // Only the corners of `castling` can be set.
        state.write_u64(rest << 8 | self.castling.0);
    }
}

pub(super) fn side(colour: Color) -> Side {
    if colour == Color::White { Side::First } else { Side::Second }
}

impl Inverse {
    #[inline]
    pub(super) fn is_home(&self, side: Color) -> bool {
        self.men.at_home(&self.target, side) == self.target.side(side)
    }

    /// A side's target squares that hold its own man of the right kind, or any enemy man.
    #[inline(always)]
    pub(super) fn score(&self, side: Color) -> i32 {
        (self.men.at_home(&self.target, side) | (self.target.side(side) & self.men.side(!side)))
            .len() as i32
    }

    fn count_missing(&mut self, side: Color) {
        self.missing[side as usize] = self.men.missing(&self.target, side);
    }

    #[inline]
    pub(super) fn spawn(&mut self, mv: Unmove) {
        self.men.toggle(self.actor, mv.piece, mv.to);
        self.missing[self.actor as usize][super::men::kind(mv.piece, mv.to)] -= 1;
        (self.vacated, self.must_spawn) = (None, false);
    }

    /// The end by the first two rules: a side is home, or the un-moves have run out.
    #[inline(always)]
    fn plain_outcome(&self) -> Option<Outcome> {
        match [self.is_home(Color::White), self.is_home(Color::Black)] {
            [true, true] => Some(Outcome::Draw),
            [false, false] => (self.left == 0)
                .then(|| Outcome::by_points(Color::ALL.map(|side| self.score(side)))),
            [white, _] => Some(Outcome::Win(if white { Side::First } else { Side::Second })),
        }
    }

    fn has_move(&self) -> bool {
        self.has_unmove() || {
            let mut any = false;
            self.spawns(|_| any = true);
            any
        }
    }
}

impl Game for Inverse {
    type Move = Unmove;

    #[inline]
    fn turn(&self) -> Side {
        side(self.actor)
    }

    #[inline(always)]
    fn moves(&self, mut emit: impl FnMut(Unmove)) {
        self.spawns(&mut emit);
        self.unmoves().each(emit);
    }

    fn play(&mut self, mv: Unmove) {
        let side = self.actor;
        if mv.way == Way::Spawn {
            return self.spawn(mv);
        }
        self.men.toggle(side, mv.piece, mv.from);
        self.men.toggle(
            side,
            if mv.way == Way::Unpromotion { Piece::Pawn } else { mv.piece },
            mv.to,
        );
        self.en_passant = None;
        match mv.way {
            Way::Unpromotion => self.count_missing(side),
            Way::EnPassant => {
                for taken in behind(mv.from.bitboard(), side) {
                    self.men.toggle(!side, Piece::Pawn, taken);
                }
                self.en_passant = Some(mv.from);
                self.count_missing(!side);
            }
            Way::Castling => {
                let [rook, corner] = mv.rook_squares();
                self.men.toggle(side, Piece::Rook, rook);
                self.men.toggle(side, Piece::Rook, corner);
                self.castling |= corner.bitboard();
            }
            Way::Plain | Way::Spawn => {}
        }
        let (may, must) = mv.uncaptures();
        self.vacated = (may && self.spawnable(!side).has(mv.from)).then_some(mv.from);
        self.must_spawn = must || (self.vacated.is_some() && !self.men.checkers(side).is_empty());
        (self.actor, self.left) = (!side, self.left - 1);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.plain_outcome().or_else(|| (!self.has_move()).then_some(Outcome::Win(self.turn())))
    }

    /// Nearly every position without a move has a check to take back, or a move that is forced.
    fn quick_outcome(&self) -> Option<Outcome> {
        let is_tied = self.must_spawn
            || self.en_passant.is_some()
            || !self.men.checkers(self.actor).is_empty();
        if is_tied { self.outcome() } else { self.plain_outcome() }
    }

    fn points(&self) -> Option<[i32; 2]> {
        Some(Color::ALL.map(|side| self.score(side)))
    }

    #[inline(always)]
    fn move_count(&self) -> usize {
        let mut count = 0;
        self.spawns(|_| count += 1);
        count + self.unmoves().count
    }

    /// Each pair of squares; then, by square, each spawn and the ways back of a pawn that a plain
    /// un-move between the same squares would clash with.
    const MOVE_INDICES: usize = 64 * 64 + 64 * 8;

    #[inline(always)]
    fn move_index(&self, mv: Unmove) -> usize {
        let special = |number: usize| 64 * 64 + 8 * mv.from as usize + number;
        match mv.way {
            Way::Plain | Way::Castling => 64 * mv.from as usize + mv.to as usize,
            Way::Spawn => special(mv.piece as usize),
            Way::Unpromotion | Way::EnPassant => {
                special(6 + mv.to.file() as usize - mv.from.file() as usize)
            }
        }
    }

    const FACTS: usize = facts::COUNT;

    #[inline(always)]
    fn facts(&self, side: Side, list: &mut Facts) {
        facts::list(self, side, list);
    }
}
