//! Peg solitaire on a triangle of 15 holes: jump one peg over another, until one is left.

use plyworks::{BadInput, Board, Options, Piece, Rules, RulesNotation, Seat, Turn};

/// The straight lines of three holes, which are counted row by row from the top.
#[rustfmt::skip]
const LINES: [[u8; 3]; 18] = [
    [0, 1, 3], [1, 3, 6], [3, 6, 10], [2, 4, 7], [4, 7, 11], [5, 8, 12],
    [0, 2, 5], [2, 5, 9], [5, 9, 14], [1, 4, 8], [4, 8, 13], [3, 7, 12],
    [3, 4, 5], [6, 7, 8], [7, 8, 9], [10, 11, 12], [11, 12, 13], [12, 13, 14],
];

/// A bit for each hole that has a peg.
#[derive(Clone, Hash)]
pub struct Pegs(u16);

impl Pegs {
    fn has(&self, hole: u8) -> bool {
        self.0 >> hole & 1 == 1
    }

    fn jumps(&self) -> impl Iterator<Item = [u8; 3]> {
        let both_ways = LINES.into_iter().flat_map(|[a, b, c]| [[a, b, c], [c, b, a]]);
        both_ways.filter(|&[from, over, to]| self.has(from) && self.has(over) && !self.has(to))
    }
}

impl Rules for Pegs {
    type Move = [u8; 3]; // From, over and to.
    fn seats(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.jumps().next().is_some() { Turn::Seat(Seat::First) } else { Turn::Over }
    }
    fn moves(&self, emit: impl FnMut([u8; 3])) {
        self.jumps().for_each(emit);
    }
    fn play(&mut self, holes: [u8; 3]) {
        holes.into_iter().for_each(|hole| self.0 ^= 1 << hole);
    }
    fn reward(&self, _: Seat) -> f32 {
        1.0 / self.0.count_ones() as f32
    }
    fn fewer_points_win(&self) -> bool {
        true
    }
    fn points(&self, _: Seat) -> Option<i32> {
        Some(self.0.count_ones() as i32)
    }
}

fn letter(hole: u8) -> char {
    char::from(b'a' + hole)
}

impl RulesNotation for Pegs {
    const NAME: &str = "pegs";
    const ABOUT: &str = "Jump one peg over another, until only one is left";
    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self(0x7ffe))
    }
    fn write_move(&self, [from, _, to]: [u8; 3]) -> String {
        format!("{}-{}", letter(from), letter(to))
    }
    fn board(&self) -> Option<Board> {
        let mut board = Board::default();
        let holes = (0..5).flat_map(|row| (0..=row).map(move |place| (row as f32, place as f32)));
        for (hole, (row, place)) in (0..).zip(holes) {
            let peg = self.has(hole).then(|| Piece::man(Seat::First, letter(hole)));
            board.place(letter(hole), [place - row / 2.0, -0.87 * row], peg);
        }
        for [from, _, to] in LINES.map(|holes| holes.map(|hole| letter(hole).to_string())) {
            board.line(&from, &to);
        }
        Some(board)
    }
    fn end_reason(&self) -> Option<String> {
        Some(if self.0.count_ones() == 1 { "one peg is left" } else { "no peg can jump" }.into())
    }
    fn diagram(&self) -> String {
        let row = |row: u8| {
            let holes = row * (row + 1) / 2..=row * (row + 3) / 2;
            let glyph = |hole| [if self.has(hole) { 'O' } else { '.' }, ' '];
            let pegs: String = holes.clone().flat_map(glyph).collect();
            let names: String = holes.flat_map(|hole| [letter(hole), ' ']).collect();
            format!("{pegs:^10}  {names:^10}\n")
        };
        (0..5).map(row).collect()
    }
}
