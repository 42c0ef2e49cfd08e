//! The rules.

use plyworks_core::{Facts, Rng, Rules, Seat, Turn};

use super::facts;
use crate::blokus::bitboard::{Bitboard, CLASSIC};
use crate::blokus::pieces::{Hand, Piece, SHAPES, SPAN, Shape, Shapes};
use crate::blokus::placements::{Placements, Room};
use crate::blokus::rules::{ALL_PLACED_BONUS, SINGLE_LAST_BONUS};
use crate::fast;

pub(super) type Cells = Bitboard<CLASSIC>;

pub(super) const SEATS: usize = 4;
/// a20, t20, t1 and a1.
pub(super) const STARTS: [[usize; 2]; SEATS] = [[1, 20], [20, 20], [20, 1], [1, 1]];

/// A placement of a piece, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    shape: u8,
    origin: [u8; 2],
}

impl Move {
    /// The move of a seat that can place nothing.
    pub const PASS: Self = Self { shape: SHAPES as u8, origin: [0; 2] };

    #[inline]
    fn new(shape: usize, [column, row]: [usize; 2]) -> Self {
        Self { shape: shape as u8, origin: [column as u8, row as u8] }
    }

    pub(super) const fn index(self) -> usize {
        let [column, row] = self.origin;
        (self.shape as usize * Cells::SIZE + row as usize) * Cells::SIZE + column as usize
    }

    /// The placement that covers just these cells, if a piece has their shape.
    pub(super) fn covering(cells: Cells) -> Option<Self> {
        let least = |axis: usize| cells.places().map(|place| place[axis]).min();
        let origin = [least(0)?, least(1)?];
        let mut moves = (0..SHAPES).map(|shape| Self::new(shape, origin));
        moves.find(|mv| {
            mv.places().all(|[column, row]| column.max(row) <= Cells::SIZE) && mv.cells() == cells
        })
    }

    #[inline]
    pub(super) fn shape(self) -> Option<&'static Shape> {
        Shapes::get().all.get(usize::from(self.shape))
    }

    #[inline]
    fn places(self) -> impl Iterator<Item = [usize; 2]> {
        let [column, row] = self.origin.map(usize::from);
        let places = self.shape().into_iter().flat_map(|shape| shape.places.map(usize::from));
        places.map(move |place| [column + place % SPAN, row + place / SPAN])
    }

    #[inline]
    pub(super) fn cells(self) -> Cells {
        self.places().fold(Cells::NONE, |cells, place| cells | Cells::at(place))
    }
}

/// A position of Blokus for four. The default is the opening position, with each seat for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlokusClassic {
    pub(super) placed: [Cells; SEATS],
    pub(super) hands: [Hand; SEATS],
    /// For each seat, whether it has placed everything and the single square came last.
    pub(super) single_last: [bool; SEATS],
    /// For each seat, whether it can place nothing, which then stays so.
    pub(super) is_stuck: [bool; SEATS],
    pub(super) next: Seat,
    pub(super) has_teams: bool,
}

impl Default for BlokusClassic {
    fn default() -> Self {
        Self {
            placed: [Cells::NONE; SEATS],
            hands: [Hand::FULL; SEATS],
            single_last: [false; SEATS],
            is_stuck: [false; SEATS],
            next: Seat::First,
            has_teams: false,
        }
    }
}

impl BlokusClassic {
    pub(in crate::blokus) fn opening(has_teams: bool) -> Self {
        Self { has_teams, ..Self::default() }
    }

    /// The same position after pieces were set up or taken away, which may free a seat.
    pub(super) fn rearranged(self) -> Self {
        let is_stuck = |seat: usize| !self.room(Seat::ALL[seat]).can_take(self.hands[seat]);
        Self { is_stuck: std::array::from_fn(is_stuck), ..self }
    }

    #[inline(always)]
    pub(super) fn filled(&self) -> Cells {
        self.placed[0] | self.placed[1] | self.placed[2] | self.placed[3]
    }

    #[inline(always)]
    pub(super) fn room(&self, seat: Seat) -> Room<CLASSIC> {
        let own = self.placed[seat];
        let free = Cells::BOARD - self.filled() - own.beside();
        let anchors = if own.any() { own.diagonal() } else { Cells::at(STARTS[seat]) };
        Room { free, corners: anchors & free }
    }

    /// Whether the seat to move can only pass.
    #[inline]
    pub(super) fn is_blocked(&self) -> bool {
        self.is_stuck[self.next]
    }

    fn placements(&self) -> Placements<CLASSIC> {
        fast!(Placements::new(self.room(self.next), self.hands[self.next]))
    }

    fn place(&mut self, piece: Piece, cells: Cells) {
        let seat = self.next;
        self.placed[seat] |= cells;
        self.hands[seat].toggle(piece);
        self.single_last[seat] = self.hands[seat] == Hand::EMPTY && piece == Piece::SINGLE;
        for seat in Seat::all(SEATS) {
            self.is_stuck[seat] =
                self.is_stuck[seat] || !self.room(seat).can_take(self.hands[seat]);
        }
    }

    #[inline(always)]
    pub(super) fn score(&self, seat: Seat) -> i32 {
        self.placed[seat].count() as i32
            + ALL_PLACED_BONUS * i32::from(self.hands[seat] == Hand::EMPTY)
            + SINGLE_LAST_BONUS * i32::from(self.single_last[seat])
    }

    pub(super) fn team_score(&self, seat: Seat) -> i32 {
        let team = Seat::all(SEATS).filter(|&other| self.team(other) == self.team(seat));
        team.map(|seat| self.score(seat)).sum()
    }
}

impl Rules for BlokusClassic {
    type Move = Move;

    fn seats(&self) -> usize {
        SEATS
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.is_stuck == [true; SEATS] { Turn::Over } else { Turn::Seat(self.next) }
    }

    #[inline]
    fn moves(&self, mut emit: impl FnMut(Move)) {
        if self.is_blocked() {
            return emit(Move::PASS);
        }
        for (shape, origins) in self.placements().by_shape() {
            origins.places().for_each(|origin| emit(Move::new(shape, origin)));
        }
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        if let Some(shape) = mv.shape() {
            self.place(shape.piece, mv.cells());
        }
        self.next = self.next.next(SEATS);
    }

    /// The share of its rivals that a seat has beaten, with a half for each tie.
    fn reward(&self, seat: Seat) -> f32 {
        let rivals = Seat::all(SEATS).filter(|&other| self.team(other) != self.team(seat));
        let halves = |other| (self.team_score(seat) - self.team_score(other)).signum() + 1;
        rivals.clone().map(halves).sum::<i32>() as f32 / (2 * rivals.count()) as f32
    }

    #[inline]
    fn team(&self, seat: Seat) -> usize {
        if self.has_teams { seat.index() % 2 } else { seat.index() }
    }

    fn points(&self, seat: Seat) -> Option<i32> {
        Some(self.score(seat))
    }

    const FACTS: usize = facts::COUNT;

    #[inline(always)]
    fn facts(&self, seat: Seat, facts: &mut Facts) {
        facts::list(self, seat, facts);
    }

    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        if self.is_blocked() {
            return Some(Move::PASS);
        }
        let placements = self.placements();
        let (shape, origins, place) = placements.find(rng.below(placements.count))?;
        Some(Move::new(shape, origins.places().nth(place)?))
    }
}
