//! The rules, in under 80 bytes.

use core::ops::ControlFlow;

use plyworks_core::{Game, Outcome, Side};

use crate::pieces::{Move, PIECES, ROW, Square};
use crate::placements::Worths;
use crate::rows::{COLUMNS, INSIDE, Rows, sideways};

const FULL_HAND: u32 = (1 << PIECES) - 1;
const ALL_PLACED_BONUS: u8 = 15;
const SINGLE_LAST_BONUS: u8 = 5;

/// A position under the contest's rules, in which each side has been told its square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) placed: [Rows; 2],
    /// A bit for each piece.
    pub(crate) hands: [u32; 2],
    pub(crate) points: [u8; 2],
    pub(crate) turn: Side,
    first_square: Square,
    /// The passes in a row.
    passes: u8,
}

/// Where a side may put a piece: on free cells, of which one is a corner.
#[derive(Default)]
pub(crate) struct Room {
    pub(crate) free: Rows,
    pub(crate) corners: Rows,
}

impl Board {
    /// The empty board, on which the first side must cover this square and the second the other.
    pub fn new(first_square: Square) -> Self {
        Self {
            placed: Default::default(),
            hands: [FULL_HAND; 2],
            points: [0; 2],
            turn: Side::First,
            first_square,
            passes: 0,
        }
    }

    /// Whether the side to move may play this. It may pass on any move but its first.
    pub fn is_legal(&self, mv: Move) -> bool {
        if mv == Move::PASS {
            return self.may_pass();
        }
        let mut room = Room::default();
        self.find_room(self.turn, &mut room);
        self.hands[self.turn.index()] & 1 << mv.piece() != 0
            && mv.cells().all(|cell| room.free.has(cell))
            && mv.cells().any(|cell| room.corners.has(cell))
    }

    fn may_pass(&self) -> bool {
        self.hands[self.turn.index()] != FULL_HAND
    }

    #[inline(never)]
    pub(crate) fn find_room(&self, side: Side, room: &mut Room) {
        let [own, other] = [side, !side].map(|side| &self.placed[side.index()].0);
        for y in INSIDE {
            let upright = own[y - 1] | own[y + 1];
            let free = COLUMNS & !(own[y] | other[y] | upright | sideways(own[y]));
            (room.free.0[y], room.corners.0[y]) = (free, sideways(upright) & free);
        }
        let start = if side == Side::First { self.first_square } else { !self.first_square }.cell();
        if self.hands[side.index()] == FULL_HAND && room.free.has(start) {
            room.corners.add(start);
        }
    }

    /// Gives `visit` each placement of `side`'s, with the sum of what `worth` says of its cells.
    #[inline(always)]
    pub(crate) fn each_placement(
        &self,
        side: Side,
        worth: impl Fn(u8) -> u8,
        visit: impl FnMut(Move, u8) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut room, mut worths) = (Room::default(), Worths([0; 256]));
        self.find_room(side, &mut room);
        for y in INSIDE {
            let (mut row, mut cell) = (room.free.0[y], y as u8 * ROW);
            while row != 0 {
                if row & 1 != 0 {
                    worths.0[usize::from(cell)] = worth(cell);
                }
                (row, cell) = (row >> 1, cell + 1);
            }
        }
        worths.each_placement(&room.corners, self.hands[side.index()], visit)
    }

    fn can_place(&self, side: Side) -> bool {
        self.each_placement(side, |_| 1, |_, _| ControlFlow::Break(())).is_break()
    }

    /// Whether a side has placed everything, which stops the game.
    pub(crate) fn has_empty_hand(&self) -> bool {
        self.hands[0] == 0 || self.hands[1] == 0
    }

    pub(crate) fn outcome_by_points(&self) -> Outcome {
        Outcome::by_points(self.points.map(i32::from))
    }
}

impl Game for Board {
    type Move = Move;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, mut emit: impl FnMut(Move)) {
        let visit = |mv, _| {
            emit(mv);
            ControlFlow::Continue(())
        };
        _ = self.each_placement(self.turn, |_| 1, visit);
        if self.may_pass() {
            emit(Move::PASS);
        }
    }

    #[inline(never)]
    fn play(&mut self, mv: Move) {
        let side = self.turn.index();
        self.turn = !self.turn;
        if mv == Move::PASS {
            self.passes = self.passes.saturating_add(1);
            return;
        }
        self.passes = 0;
        for cell in mv.cells() {
            self.placed[side].add(cell);
            self.points[side] += 1;
        }
        self.hands[side] &= !(1 << mv.piece());
        if self.hands[side] == 0 {
            self.points[side] += ALL_PLACED_BONUS + SINGLE_LAST_BONUS * u8::from(mv.piece() == 0);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let stopped = self.passes >= 2 || self.has_empty_hand();
        let goes_on = !stopped && (self.can_place(self.turn) || self.can_place(!self.turn));
        (!goes_on).then(|| self.outcome_by_points())
    }

    fn points(&self) -> Option<[i32; 2]> {
        Some(self.points.map(i32::from))
    }
}
