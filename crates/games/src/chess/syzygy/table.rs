//! One file: the results (WDL) or the distances (DTZ) of the positions with certain men.
//!
//! It has a part for each side to move, and with pawns for each file of the leading one.

use std::cmp::Reverse;

use cozy_chess::{BitBoard, Board, Color, Piece};
use plyworks_core::Mapped;

use super::cursor::{Cursor, u16_at};
use super::layout::{Layout, precedence};
use super::material::{MAX_MEN, Man, Material};
use super::values::Values;

/// Flags of a part of distances: whose move it is for, whether its values are places in lists of the
/// distances, whether wins and losses are counted in plies, and whether the lists are of 16 bits.
const IS_FOR_BLACK: u8 = 1;
const HAS_LISTS: u8 = 2;
const IN_PLIES: [u8; 2] = [4, 8];
const HAS_WIDE_LISTS: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Wdl,
    Dtz,
}

impl Kind {
    pub(super) const ALL: [Self; 2] = [Self::Wdl, Self::Dtz];

    pub(super) fn extension(self) -> &'static str {
        ["rtbw", "rtbz"][self as usize]
    }

    pub(super) fn magic(self) -> [u8; 4] {
        [0x5d23_e871_u32, 0xa50c_66d7][self as usize].to_le_bytes()
    }
}

struct Part {
    layout: Layout,
    values: Values,
    /// Where the lists of distances begin: of wins, losses, and those of each that take too long.
    lists: [usize; 4],
}

pub(super) struct Table {
    bytes: Mapped,
    /// With the colours that the file has.
    material: Material,
    sides: usize,
    parts: Vec<Part>,
}

impl Table {
    /// `None` if the header is damaged, or the file is shorter than the header says.
    pub(super) fn read(bytes: Mapped, named: Material, kind: Kind) -> Option<Self> {
        let file = &mut Cursor { bytes: (*bytes).as_ref(), at: kind.magic().len() + 1 };
        let sides = if kind == Kind::Wdl && !named.is_symmetric() { 2 } else { 1 };
        let layouts = read_layouts(file, named, sides)?;
        let material = Material::of(&layouts[0].men);
        file.align(2);
        let part = |layout: Layout| {
            Some(Part { values: Values::read(file, layout.positions)?, layout, lists: [0; 4] })
        };
        let mut parts = layouts.into_iter().map(part).collect::<Option<Vec<_>>>()?;
        if kind == Kind::Dtz {
            parts.iter_mut().try_for_each(|part| part.find_lists(file))?;
            file.align(2);
        }
        for (section, alignment) in [1, 1, 64].into_iter().enumerate() {
            for Part { values, .. } in &mut parts {
                file.align(alignment);
                values.starts[section] = file.skip(values.sizes[section])?;
            }
        }
        Some(Self { bytes, material, sides, parts })
    }

    /// The stored result for the side to move, from −2 to 2. A capture may do better.
    pub(super) fn wdl(&self, board: &Board) -> Option<i32> {
        let value = self.value(self.part(board)?.0, board).filter(|&value| value <= 4)?;
        Some(value as i32 - 2)
    }

    /// Whether it has the distances for the side that is to move. A file keeps only one side's.
    pub(super) fn has_dtz(&self, board: &Board) -> bool {
        let is_for_both = self.material.is_symmetric() && self.material.sides_with_pawns() == 0;
        let is_for_mover =
            |(part, is_black): (&Part, bool)| (part.values.flags & IS_FOR_BLACK != 0) == is_black;
        is_for_both || self.part(board).is_some_and(is_for_mover)
    }

    /// The stored plies to a zeroing move, in a position with this result.
    pub(super) fn dtz(&self, board: &Board, wdl: i32) -> Option<i32> {
        let (bytes, part) = ((*self.bytes).as_ref(), self.part(board)?.0);
        let (value, flags) = (self.value(part, board)?, part.values.flags);
        let (is_loss, is_too_long) = (usize::from(wdl < 0), wdl.abs() == 1);
        let list = part.lists[is_loss + 2 * usize::from(is_too_long)];
        let distance = match (flags & HAS_LISTS != 0, flags & HAS_WIDE_LISTS != 0) {
            (false, _) => value,
            (true, false) => (*bytes.get(list + value)?).into(),
            (true, true) => u16_at(bytes, list + 2 * value)?,
        };
        let is_in_moves = is_too_long || flags & IN_PLIES[is_loss] == 0;
        Some(((distance as i32) << i32::from(is_in_moves)) + 1 + 100 * i32::from(is_too_long))
    }

    /// Whether the board's colours must be swapped to be the file's.
    fn is_swapped(&self, board: &Board) -> bool {
        match self.material.is_symmetric() {
            true => board.side_to_move() == Color::Black,
            false => Material::on(board) != self.material,
        }
    }

    /// A position's part, and whether the file's Black is to move.
    fn part(&self, board: &Board) -> Option<(&Part, bool)> {
        let (is_swapped, first) = (self.is_swapped(board), self.parts[0].layout.men[0]);
        let is_black = (board.side_to_move() == Color::Black) != is_swapped;
        let edge = |square| (square as usize % 8).min(7 - square as usize % 8);
        let pawns =
            squares_of(board, first, is_swapped).into_iter().filter(|_| first.1 == Piece::Pawn);
        let file = pawns.map(edge).min().unwrap_or(0);
        Some((self.parts.get(file * self.sides + usize::from(is_black) % self.sides)?, is_black))
    }

    fn value(&self, part: &Part, board: &Board) -> Option<usize> {
        let (men, is_swapped) = (&part.layout.men, self.is_swapped(board));
        let (mut squares, mut taken) = ([0; MAX_MEN], BitBoard::EMPTY);
        for (place, &man) in squares.iter_mut().zip(men) {
            let square = (squares_of(board, man, is_swapped) - taken).next_square()?;
            (*place, taken) = (square as usize, taken | square.bitboard());
        }
        let pawns = men.iter().take_while(|&&man| man == (men[0].0, Piece::Pawn)).count();
        squares[..pawns].sort_unstable_by_key(|&square| Reverse(precedence(square)));
        part.values.get((*self.bytes).as_ref(), part.layout.index(&mut squares[..men.len()])?)
    }
}

impl Part {
    fn find_lists(&mut self, file: &mut Cursor) -> Option<()> {
        let flags = self.values.flags;
        for list in self.lists.iter_mut().filter(|_| flags & HAS_LISTS != 0) {
            let size = if flags & HAS_WIDE_LISTS != 0 {
                file.align(2);
                2 * file.u16()?
            } else {
                file.take::<1>()?[0].into()
            };
            *list = file.skip(size)?;
        }
        Some(())
    }
}

fn squares_of(board: &Board, (colour, piece): Man, is_swapped: bool) -> BitBoard {
    match is_swapped {
        true => board.colored_pieces(!colour, piece).flip_ranks(),
        false => board.colored_pieces(colour, piece),
    }
}

/// Each byte here has White's half in its low bits, and Black's in the high ones.
fn read_layouts(file: &mut Cursor, named: Material, sides: usize) -> Option<Vec<Layout>> {
    let (mut layouts, with_pawns) = (Vec::new(), named.sides_with_pawns());
    for pawn_file in 0..if with_pawns > 0 { 4 } else { 1 } {
        let (places, men) = (file.skip(with_pawns.max(1))?, file.skip(named.men())?);
        for side in 0..sides {
            let half = |at: usize| usize::from(file.bytes[at] >> (4 * side) & 15);
            let man = |at| {
                Some((
                    Color::index(half(at) / 8),
                    Piece::try_index((half(at) % 8).checked_sub(1)?)?,
                ))
            };
            let men = (men..file.at).map(man).collect::<Option<Vec<_>>>()?;
            if Material::of(&men).as_named() != named {
                return None;
            }
            layouts.push(Layout::new(men, [half(places), half(places + 1)], pawn_file)?);
        }
    }
    Some(layouts)
}
