//! Bacteria by name: its options, its text and its picture.

use std::fmt;
use std::str::FromStr;

use plyworks_core::{
    BadInput, Board, Grid, Ground, Motif, Notation, Options, Piece, Setting, Side,
};

use super::board::Facing;
use super::rules::{MAX_LENGTH, MIN_LENGTH};
use super::{Bacteria, Stone};

/// The neutral, the green and the red stones, by facing.
const GLYPHS: [(Option<Side>, &str); 3] =
    [(None, ">^<v"), (Some(Side::First), "RULD"), (Some(Side::Second), "ruld")];
const MAX_PLIES: u32 = 10_000;

impl Notation for Bacteria {
    const NAME: &'static str = "bacteria";
    const ABOUT: &'static str = "Bacteria: turn a stone, and take all that it links up with";
    const SIDES: [&'static str; 2] = ["green", "red"];
    const SETTINGS: &'static [Setting] = &[
        Setting::new("width", "12", "the columns, from 4 to 26"),
        Setting::new("height", "10", "the rows, from 4 to 26"),
        Setting::new(
            "seed",
            "0",
            "chooses the board; without it, a match deals one for each pair of games",
        ),
    ];

    fn start(options: &Options) -> Result<Self, BadInput> {
        let length = |key| options.number(key, MIN_LENGTH..=MAX_LENGTH);
        let seed = options.number("seed", 0..=u64::MAX)?.unwrap_or(0);
        Ok(Self::dealt(length("width")?.unwrap_or(12), length("height")?.unwrap_or(10), seed))
    }

    fn deal(&self, options: &Options, seed: u64) -> Option<Self> {
        options.text("seed").is_none().then(|| Self::dealt(self.width(), self.height(), seed))
    }

    fn write_move(&self, stone: Stone) -> String {
        square_name(stone.0.into(), self.width())
    }

    fn read_move(&self, text: &str) -> Result<Stone, BadInput> {
        let (width, last) = (self.width(), self.write_move(Stone(self.cells() as u16 - 1)));
        let cell = text.split_at_checked(1).and_then(|(column, row)| {
            let column = usize::from(column.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?);
            let row = usize::from(row.parse::<u8>().ok()?.checked_sub(1)?);
            Some(row * width + column).filter(|&cell| column < width && cell < self.cells())
        });
        let unread = || BadInput::new(format!("a move is a stone's square, from a1 to {last}"));
        let cell = cell.ok_or_else(unread)?;
        let name = |side: Side| Self::SIDES[side.index()];
        match self.stone(cell).1 {
            Some(side) if side == self.turn => Ok(Stone(cell as u16)),
            owner => Err(BadInput::new(format!(
                "that stone is {}, and {} may turn only its own",
                owner.map_or("neutral", name),
                name(self.turn)
            ))),
        }
    }

    fn split_moves(text: &str) -> Vec<&str> {
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|mv| !mv.is_empty()).collect()
    }

    fn diagram(&self) -> String {
        let key = format!("green is R U L D, and red r u l d; {} plies are left", self.plies_left);
        format!("{}\n\n{key}", self.glyphs())
    }

    fn write_position(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn grid(&self) -> Option<Grid> {
        Some(self.glyphs())
    }

    fn board(&self) -> Option<Board> {
        let (width, height) = (self.width(), self.height());
        let mut board = Board::squares(width, height, |column, row| {
            let (facing, owner) = self.stone(row * width + column);
            let piece = match owner {
                Some(Side::First) => Piece::stone(Side::First),
                Some(Side::Second) => Piece::block(Side::Second),
                None => Piece::neutral(),
            };
            Some(piece.facing(facing as u8))
        });
        for cell in 0..self.cells() {
            let ((facing, owner), column, row) = (self.stone(cell), cell % width, cell / width);
            let steps = [
                (column + 1 < width, 1),
                (row + 1 < height, width as isize),
                (column > 0, -1),
                (row > 0, -(width as isize)),
            ];
            if let (true, step) = steps[facing] {
                board.lines.push(([cell, cell.wrapping_add_signed(step)], owner.map(Into::into)));
            }
        }
        Some(board.on(Ground::Tiles).coloured(&[0x12805c, 0xee6a55]))
    }

    fn motifs(&self, line: &[Stone], _: &[Self]) -> Vec<Motif> {
        super::motifs::find(self, line[0])
    }

    fn end_reason(&self) -> Option<String> {
        let is_wiped_out = self.stones().contains(&0);
        Some(
            if is_wiped_out {
                "it took every enemy stone"
            } else {
                "the plies ran out, so the stones are counted"
            }
            .into(),
        )
    }

    fn swapped(&self) -> Option<Self> {
        let stones = (0..self.cells()).map(|cell| self.stone(cell));
        let stones: Stones =
            stones.map(|(facing, owner)| (facing, owner.map(|side| !side))).collect();
        Some(Self::new(self.width(), &stones, !self.turn, self.plies_left))
    }

    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        text.contains('/').then(|| text.parse())
    }
}

pub(super) fn square_name(cell: usize, width: usize) -> String {
    format!("{}{}", char::from(b'a' + (cell % width) as u8), cell / width + 1)
}

impl Bacteria {
    fn glyph(&self, cell: usize) -> char {
        let (facing, owner) = self.stone(cell);
        char::from(GLYPHS[owner.map_or(0, |side| side.index() + 1)].1.as_bytes()[facing])
    }

    fn height(&self) -> usize {
        self.cells() / self.width()
    }

    fn glyphs(&self) -> Grid {
        let width = self.width();
        Grid::new(width, self.height(), |column, row| Some(self.glyph(row * width + column)))
    }

    /// From the top.
    fn rows(&self) -> Vec<String> {
        let glyph = |cell| self.glyph(cell);
        let firsts = (0..self.cells()).step_by(self.width()).rev();
        firsts.map(|first| (first..first + self.width()).map(glyph).collect()).collect()
    }
}

impl fmt::Display for Bacteria {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.rows().join("/"), ["g", "r"][self.turn.index()], self.plies_left)
    }
}

/// The side to move and the plies left may be left out.
impl FromStr for Bacteria {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let mut fields = text.split_whitespace();
        let (width, stones) = read_rows(fields.next().unwrap_or_default())?;
        let turn = match &*fields.next().unwrap_or("g").to_lowercase() {
            "g" | "green" => Side::First,
            "r" | "red" => Side::Second,
            other => {
                let quoted = BadInput::quote(other);
                return Err(BadInput::new(format!("the side to move is `g` or `r`, not {quoted}")));
            }
        };
        let read = |text| Options::parse_number(text, 0..=MAX_PLIES);
        let plies = fields.next().map_or(Ok(2 * stones.len() as u32), read);
        let plies = plies.map_err(|error| error.within("the plies left"))?;
        if let Some(extra) = fields.next().map(BadInput::quote) {
            return Err(BadInput::new(format!("{extra} follows the plies left")));
        }
        let game = Self::new(width, &stones, turn, plies);
        match game.stones().iter().position(|&count| count == 0) {
            Some(side) => Err(BadInput::new(format!("{} has no stones", Self::SIDES[side]))),
            None => Ok(game),
        }
    }
}

type Stones = Vec<(Facing, Option<Side>)>;

/// The width, and the stones from the bottom left.
fn read_rows(text: &str) -> Result<(usize, Stones), BadInput> {
    let rows = || text.trim_end_matches('/').split('/');
    let (width, height) = (rows().next().map_or(0, |row| row.chars().count()), rows().count());
    let mut lengths = rows().map(|row| row.chars().count()).zip((1..=height).rev());
    if let Some((length, number)) = lengths.find(|&(length, _)| length != width) {
        return Err(BadInput::new(format!(
            "the rows are ragged: row {number} has {length} stones, and the top row {width}"
        )));
    } else if [width, height].iter().any(|length| !(MIN_LENGTH..=MAX_LENGTH).contains(length)) {
        return Err(BadInput::new(format!(
            "the board is {width} × {height}, and each must be from {MIN_LENGTH} to {MAX_LENGTH}"
        )));
    }
    let stone = |(cell, glyph): (usize, char)| {
        let found = GLYPHS.iter().find_map(|&(owner, glyphs)| Some((glyphs.find(glyph)?, owner)));
        found.ok_or_else(|| {
            let (quoted, square) = (BadInput::quote(&glyph.to_string()), square_name(cell, width));
            BadInput::new(format!(
                "unknown glyph {quoted} at {square}; a stone is one of >^<v, RULD or ruld"
            ))
        })
    };
    Ok((width, rows().rev().flat_map(str::chars).enumerate().map(stone).collect::<Result<_, _>>()?))
}
