//! Positions in few bytes: those of chess, the vacated square, the un-moves left, and any target
//! but the usual one.

use std::sync::LazyLock;

use cozy_chess::{BitBoard, Color, Square};

use super::Inverse;
use super::men::Men;
use super::position::{self, DEFAULT_MOVES};
use crate::chess::Encoding;
use crate::chess::packing::{Layout, unpack};

const NO_SQUARE: u8 = 0x40;
const MUST_SPAWN: u8 = 0x80;
static OPENING_ARRAY: LazyLock<Men> = LazyLock::new(position::opening_array);

fn layout(men: &Men) -> Layout {
    let Men { kinds, sides } = *men;
    Layout { kinds, sides, turn: Color::White, castling: BitBoard::EMPTY, en_passant: None }
}

impl Inverse {
    /// Adds the position to `bytes`.
    pub fn pack(&self, encoding: Encoding, bytes: &mut Vec<u8>) {
        let (castling, en_passant) = (self.castling, self.en_passant.map(Square::file));
        Layout { turn: !self.actor, castling, en_passant, ..layout(&self.men) }
            .pack(encoding, bytes);
        let vacated = self.vacated.map_or(NO_SQUARE, |square| square as u8);
        bytes.push(vacated | if self.must_spawn { MUST_SPAWN } else { 0 });
        bytes.extend(self.left.to_le_bytes());
        if self.target != *OPENING_ARRAY {
            layout(&self.target).pack(encoding, bytes);
        }
    }

    /// The position that [`pack`](Self::pack) wrote.
    pub fn unpack(encoding: Encoding, mut bytes: &[u8]) -> Option<Self> {
        let setup = unpack(encoding, &mut bytes)?;
        let (&[vacated, low, high], mut bytes) = bytes.split_first_chunk()?;
        let target =
            if bytes.is_empty() { *OPENING_ARRAY } else { Men::of(&unpack(encoding, &mut bytes)?) };
        let game = Self {
            vacated: Square::try_index(usize::from(vacated & !MUST_SPAWN)),
            must_spawn: vacated & MUST_SPAWN != 0,
            left: u16::from_le_bytes([low, high]),
            ..position::set_up(&setup, target, DEFAULT_MOVES).ok()?
        };
        let is_sound = |men: &Men| Color::ALL.into_iter().all(|side| men.is_army(side));
        (bytes.is_empty() && is_sound(&game.men) && is_sound(&target)).then_some(game)
    }

    /// The same position with the ranks reversed and the colours swapped.
    pub(super) fn mirrored(&self) -> Self {
        let flip = |men: Men| Men {
            kinds: men.kinds.map(BitBoard::flip_ranks),
            sides: [men.sides[1].flip_ranks(), men.sides[0].flip_ranks()],
        };
        let (men, target) = (flip(self.men), flip(self.target));
        Self {
            men,
            target,
            missing: Color::ALL.map(|side| men.missing(&target, side)),
            actor: !self.actor,
            castling: self.castling.flip_ranks(),
            en_passant: self.en_passant.map(Square::flip_rank),
            vacated: self.vacated.map(Square::flip_rank),
            ..*self
        }
    }
}
