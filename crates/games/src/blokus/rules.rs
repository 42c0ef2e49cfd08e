//! The rules.

use plyworks_core::{Facts, Game, Outcome, Plane, Rng, Side};

use super::cells::{Cell, Cells};
use super::pieces::{Hand, Move, PIECES};
use super::placements::{Placements, Room};
use super::{facts, planes};
use crate::fast;

pub(super) const SIDES: [Side; 2] = [Side::First, Side::Second];
/// e10 and j5.
pub(super) const STARTS: [Cell; 2] = [Cell(0xa5), Cell(0x5a)];
pub(super) const ALL_PLACED_BONUS: i32 = 15;
pub(super) const SINGLE_LAST_BONUS: i32 = 5;

/// A position of Blokus Duo. It parses from its text or from a list of moves, and prints as its
/// text; the default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blokus {
    pub(super) placed: [Cells; 2],
    pub(super) hands: [Hand; 2],
    /// For each side, whether it has placed everything and the single square came last.
    pub(super) single_last: [bool; 2],
    pub(super) turn: Side,
    pub(super) contest: bool,
    /// The passes in a row, which only the contest's rules count.
    pub(super) passes: u8,
}

impl Default for Blokus {
    fn default() -> Self {
        Self {
            placed: [Cells::NONE; 2],
            hands: [Hand::FULL; 2],
            single_last: [false; 2],
            turn: Side::First,
            contest: false,
            passes: 0,
        }
    }
}

impl Blokus {
    /// The opening position under the contest's rules.
    pub fn contest() -> Self {
        Self { contest: true, ..Self::default() }
    }

    /// The same position with `side` to move, for protocols in which no one passes.
    #[must_use]
    pub fn with_turn(self, side: Side) -> Self {
        Self { turn: side, ..self }
    }

    #[inline]
    pub(super) fn filled(&self) -> Cells {
        self.placed[0] | self.placed[1]
    }

    #[inline]
    pub(super) fn hand(&self, side: Side) -> Hand {
        self.hands[side.index()]
    }

    /// The pieces on the board.
    #[inline]
    pub(super) fn pieces_placed(&self) -> usize {
        2 * PIECES - self.hands[0].len() - self.hands[1].len()
    }

    #[inline(always)]
    pub(super) fn room(&self, side: Side) -> Room {
        let own = self.placed[side.index()];
        let free = Cells::BOARD - self.filled() - own.beside();
        let anchors = match self.hand(side) {
            Hand::FULL if self.contest => Cells::of(STARTS[0]) | Cells::of(STARTS[1]),
            Hand::FULL => Cells::of(STARTS[side.index()]),
            _ => own.diagonal(),
        };
        Room { free, corners: anchors & free }
    }

    /// The legal placements of the side to move.
    fn placements(&self) -> Placements {
        fast!(Placements::new(self.room(self.turn), self.hand(self.turn)))
    }

    #[inline(always)]
    pub(super) fn can_place(&self, side: Side) -> bool {
        self.room(side).can_take(self.hand(side))
    }

    /// Whether the side to move may pass though it could place, as in the contest after its first move.
    #[inline]
    fn may_decline(&self) -> bool {
        self.contest && self.hand(self.turn) != Hand::FULL
    }

    /// Whether a stored game may have this move. Some of the contest's have a pass as a first move.
    pub(super) fn is_recordable(&self, mv: Move) -> bool {
        self.is_legal(mv) || (self.contest && mv == Move::PASS)
    }

    #[inline(always)]
    pub(super) fn is_legal(&self, mv: Move) -> bool {
        let Some(shape) = mv.shape() else {
            return self.may_decline() || !self.can_place(self.turn);
        };
        let cells = mv.cells();
        self.hand(self.turn).has(shape.piece)
            && cells.count() as i32 == mv.size()
            && self.room(self.turn).admits(cells)
    }

    /// Puts a piece from a side's hand on the board, whatever the rules say.
    #[inline(always)]
    pub(super) fn put(&mut self, side: Side, mv: Move) {
        if let Some(shape) = mv.shape() {
            self.placed[side.index()] |= mv.cells();
            self.hands[side.index()].toggle(shape.piece);
        }
    }

    #[inline(always)]
    pub(super) fn score(&self, side: Side) -> i32 {
        self.placed[side.index()].count() as i32
            + ALL_PLACED_BONUS * i32::from(self.hand(side) == Hand::EMPTY)
            + SINGLE_LAST_BONUS * i32::from(self.single_last[side.index()])
    }

    /// The points by which the side to move leads.
    #[inline]
    pub(super) fn lead(&self) -> i32 {
        self.score(self.turn) - self.score(!self.turn)
    }
}

impl Game for Blokus {
    type Move = Move;

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self, mut emit: impl FnMut(Move)) {
        let placements = self.placements();
        placements.each(&mut emit);
        if self.may_decline() || placements.count == 0 {
            emit(Move::PASS);
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.put(self.turn, mv);
        if mv == Move::PASS {
            self.passes += u8::from(self.contest);
        } else {
            self.passes = 0;
            self.single_last[self.turn.index()] =
                self.hand(self.turn) == Hand::EMPTY && mv.size() == 1;
        }
        self.turn = !self.turn;
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let stopped = self.contest && (self.passes >= 2 || self.hands.contains(&Hand::EMPTY));
        let goes_on = !stopped && (self.can_place(self.turn) || self.can_place(!self.turn));
        (!goes_on).then(|| Outcome::by_points(SIDES.map(|side| self.score(side))))
    }

    /// The cells tell the pieces, since no two of one side share an edge.
    #[inline]
    fn key(&self) -> u64 {
        let [first, second] = [u64::from(self.single_last[0]), u64::from(self.single_last[1])];
        let rest =
            self.turn.index() as u64 | first << 1 | second << 2 | u64::from(self.passes) << 3;
        self.placed[0].mixed(self.placed[1].mixed(rest))
    }

    fn points(&self) -> Option<[i32; 2]> {
        Some(SIDES.map(|side| self.score(side)))
    }

    #[inline(always)]
    fn move_count(&self) -> usize {
        (self.placements().count + usize::from(self.may_decline())).max(1)
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let placements = self.placements();
        Some(placements.nth(rng.below(placements.count + usize::from(self.may_decline()))))
    }

    const MOVE_INDICES: usize = Move::INDICES;

    #[inline(always)]
    fn move_index(&self, mv: Move) -> usize {
        mv.index()
    }

    #[inline(always)]
    fn move_with_index(&self, index: usize) -> Option<Move> {
        let mv = Move::with_index(index);
        (index < Move::INDICES && self.is_legal(mv)).then_some(mv)
    }

    const FACTS: usize = facts::COUNT;

    #[inline(always)]
    fn facts(&self, side: Side, list: &mut Facts) {
        facts::list(self, side, list);
    }

    const SYMMETRIES: usize = 2;

    fn symmetric_fact(_: usize, fact: usize) -> usize {
        facts::mirrored(fact)
    }

    const MOVE_FACTS: usize = facts::OF_MOVES;

    #[inline(always)]
    fn move_facts(&self, mv: Move, emit: impl FnMut(usize)) {
        facts::of_move(self.turn, mv, emit);
    }

    const PLANES: usize = planes::COUNT;

    #[inline]
    fn planes(&self, planes: &mut [Plane]) {
        planes::list(self, planes);
    }

    /// The pieces, and a pass.
    const MOVE_SORTS: usize = PIECES + 1;

    #[inline(always)]
    fn move_cells(&self, mv: Move, emit: impl FnMut(u8, bool)) -> usize {
        facts::move_cells(self.turn, mv, emit)
    }
}
