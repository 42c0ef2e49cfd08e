//! The text of moves and positions. A position is its columns in the order played, as in `4453`.

use std::fmt;
use std::str::FromStr;

use plyworks_core::{BadInput, Board, Game, Grid, Ground, Motif, Notation, Options, Outcome, Side};

use super::bitboard::{HEIGHT, WIDTH};
use super::{Column, Connect4, motifs};

impl Notation for Connect4 {
    const NAME: &'static str = "connect4";
    const ABOUT: &'static str =
        "Connect Four: drop stones into seven columns to make four in a row";
    const SIDES: [&'static str; 2] = ["X", "O"];
    const MOVE_SEPARATOR: &'static str = "";

    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self::default())
    }

    const ACTIONS: usize = Column::ALL.len();

    fn action(&self, column: Column) -> usize {
        column.0.into()
    }

    fn write_move(&self, column: Column) -> String {
        char::from(b'0' + column.number()).into()
    }

    fn read_move(&self, text: &str) -> Result<Column, BadInput> {
        let column = text.parse().ok().and_then(Column::new);
        let column = column.ok_or_else(|| BadInput::new("a move is a column from 1 to 7"))?;
        if self.landing(column) == 0 {
            return Err(BadInput::new(format!("column {column} is full")));
        }
        Ok(column)
    }

    /// Each character is a move; spaces and commas between them do no harm.
    fn split_moves(text: &str) -> Vec<&str> {
        text.matches(|c: char| !c.is_whitespace() && c != ',').collect()
    }

    fn diagram(&self) -> String {
        let cell =
            |column, row| self.stone(column, row).map_or(".", |side| Self::SIDES[side.index()]);
        let line = |row| Column::ALL.map(|column| cell(column, row)).join(" ") + "\n";
        (0..HEIGHT).rev().map(line).chain(["1 2 3 4 5 6 7".into()]).collect()
    }

    fn grid(&self) -> Option<Grid> {
        let stone = |column: usize, row| self.stone(Column::ALL[column], row);
        let glyph = |side: Side| ['X', 'O'][side.index()];
        Some(Grid::new(WIDTH, HEIGHT, |column, row| stone(column, row).map(glyph)))
    }

    fn board(&self) -> Option<Board> {
        Some(Board::from(self.grid()?).on(Ground::Rack).coloured(&[0xf7c92b, 0xd8382e]))
    }

    fn end_reason(&self) -> Option<String> {
        Some(
            if self.outcome()? == Outcome::Draw { "the board is full" } else { "four in a row" }
                .into(),
        )
    }

    fn motifs(&self, line: &[Column], _: &[Self]) -> Vec<Motif> {
        Vec::from_iter(motifs::find(self, line[0]))
    }

    /// A byte for each column: the stones of the side to move, and a bit above the top stone.
    fn encode(&self, bytes: &mut Vec<u8>) {
        let (own, filled) = (self.own.to_le_bytes(), self.filled.to_le_bytes());
        bytes.extend((0..WIDTH).map(|column| own[column] | (filled[column] + 1)));
    }
}

impl FromStr for Connect4 {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let mut game = Self::default();
        game.read_moves(text)?.into_iter().for_each(|column| game.play(column));
        Ok(game)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
