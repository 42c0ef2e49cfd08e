//! The rules, on a board of either size.

use plyworks_core::{Facts, Game, Outcome, Rng, Side};

use super::bits::{Bits, Words};
use super::board::{Board, Facing};
use super::facts;
use crate::fast;

pub(super) const MIN_LENGTH: usize = 4;
pub(super) const MAX_LENGTH: usize = 26;
const MAX_CELLS: usize = MAX_LENGTH * MAX_LENGTH;

/// A position of Bacteria. It parses from its text and prints as it; the default is seed 0's board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bacteria {
    pub(super) board: Sized,
    pub(super) turn: Side,
    pub(super) plies_left: u32,
}

// A box would allocate at every node, and only the variant in use is copied.
#[allow(clippy::large_enum_variant)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sized {
    Small(Board<Words<2>>),
    Large(Board<Words<{ MAX_CELLS.div_ceil(64) }>>),
}

/// Evaluates an expression that holds for a board of either size.
macro_rules! on_board {
    ($sized:expr, |$board:ident| $body:expr) => {
        match $sized {
            $crate::bacteria::rules::Sized::Small($board) => $body,
            $crate::bacteria::rules::Sized::Large($board) => $body,
        }
    };
}
pub(super) use on_board;

/// The stone to turn. [`Notation`](plyworks_core::Notation) reads and writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stone(pub(super) u16);

impl Bacteria {
    /// A position from its stones, row by row from the bottom left.
    pub(super) fn new(
        width: usize,
        stones: &[(Facing, Option<Side>)],
        turn: Side,
        plies_left: u32,
    ) -> Self {
        let board = match stones.len() {
            ..=128 => Sized::Small(Board::new(width, stones)),
            _ => Sized::Large(Board::new(width, stones)),
        };
        Self { board, turn, plies_left }
    }

    /// The board that a seed gives: the same for both sides, turned half round.
    pub(super) fn dealt(width: usize, height: usize, seed: u64) -> Self {
        let (cells, mut rng) = (width * height, Rng::new(seed));
        loop {
            let mut stones = vec![(0, None); cells];
            for cell in 0..cells.div_ceil(2) {
                let facing = rng.below(4);
                (stones[cells - 1 - cell].0, stones[cell].0) = ((facing + 2) % 4, facing);
            }
            let mut game = Self::new(width, &stones, Side::First, 2 * cells as u32);
            on_board!(&mut game.board, |board| {
                board.give(Side::First, board.links().group(Bits::of(0)));
                board.give(Side::Second, board.links().group(Bits::of(cells - 1)));
            });
            if game.outcome().is_none() {
                return game;
            }
        }
    }

    pub(super) fn width(&self) -> usize {
        on_board!(&self.board, |board| board.width as usize)
    }

    pub(super) fn cells(&self) -> usize {
        on_board!(&self.board, |board| board.all.count() as usize)
    }

    pub(super) fn stone(&self, cell: usize) -> (Facing, Option<Side>) {
        on_board!(&self.board, |board| board.stone(cell))
    }

    #[inline(always)]
    pub(super) fn stones(&self) -> [i32; 2] {
        on_board!(&self.board, |board| [
            board.owned[0].count() as i32,
            board.owned[1].count() as i32
        ])
    }
}

impl Default for Bacteria {
    fn default() -> Self {
        Self::dealt(12, 10, 0)
    }
}

impl Game for Bacteria {
    type Move = Stone;

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self, mut emit: impl FnMut(Stone)) {
        on_board!(&self.board, |board| board.owned[self.turn.index()].each(
            #[inline(always)]
            |cell| emit(Stone(cell as u16))
        ));
    }

    fn play(&mut self, stone: Stone) {
        fast!(on_board!(&mut self.board, |board| {
            let group = board.rotate(stone.0.into());
            board.give(self.turn, group);
        }));
        (self.turn, self.plies_left) = (!self.turn, self.plies_left - 1);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let stones = self.stones();
        (self.plies_left == 0 || stones[0] == 0 || stones[1] == 0)
            .then(|| Outcome::by_points(stones))
    }

    fn points(&self) -> Option<[i32; 2]> {
        Some(self.stones())
    }

    #[inline(always)]
    fn move_count(&self) -> usize {
        self.stones()[self.turn.index()] as usize
    }

    const MOVE_INDICES: usize = MAX_CELLS;

    #[inline(always)]
    fn move_index(&self, stone: Stone) -> usize {
        stone.0.into()
    }

    #[inline(always)]
    fn move_with_index(&self, cell: usize) -> Option<Stone> {
        on_board!(&self.board, |board| board.owned[self.turn.index()].has(cell))
            .then_some(Stone(cell as u16))
    }

    const FACTS: usize = facts::COUNT;

    #[inline(always)]
    fn facts(&self, side: Side, list: &mut Facts) {
        facts::list(self, side, list);
    }
}
