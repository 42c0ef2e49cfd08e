//! Blokus for four by name: its option, its moves as text, and its picture.

use plyworks_core::{
    BadInput, Board, Grid, Ground, Notation, Options, Piece, RulesNotation, Seat, Setting,
};

use super::rules::{Cells, SEATS, STARTS};
use super::{BlokusClassic, Move};
use crate::blokus::wording::{NO_CORNER, NO_PASS, NO_SUCH_SHAPE, cell_name, holding};
use crate::blokus::{Blokus, pieces};

pub(super) const GLYPHS: [char; SEATS] = ['B', 'Y', 'R', 'G'];

impl RulesNotation for BlokusClassic {
    const NAME: &'static str = "blokus-classic";
    const ABOUT: &'static str =
        "Blokus for four: place the most squares, each piece corner to corner";
    const SIDES: &'static [&'static str] = &["Blue", "Yellow", "Red", "Green"];
    const SETTINGS: &'static [Setting] =
        &[Setting::new("teams", "off", "whether blue and red add their points against the others")];

    fn start(options: &Options) -> Result<Self, BadInput> {
        Ok(Self::opening(options.switch("teams")?.unwrap_or(false)))
    }

    const ACTIONS: usize = Move::PASS.index() + 1;

    fn action(&self, mv: Move) -> usize {
        mv.index()
    }

    fn write_move(&self, mv: Move) -> String {
        mv.cells().write()
    }

    fn read_move(&self, text: &str) -> Result<Move, BadInput> {
        let (text, seat) = (text.trim().to_ascii_lowercase(), self.next);
        if text == "pass" {
            return self.is_blocked().then_some(Move::PASS).ok_or_else(|| BadInput::new(NO_PASS));
        }
        let (mv, piece) = read_piece(&text)?;
        let cells = mv.cells();
        cells.check(piece, self.hands[seat], [self.placed[seat], self.filled()])?;
        let (name, start) = (Self::SIDES[seat], cell_name(STARTS[seat]));
        match (self.room(seat).admits(cells), self.placed[seat].any()) {
            (true, _) => Ok(mv),
            (false, true) => Err(BadInput::new(NO_CORNER)),
            (false, false) => {
                Err(BadInput::new(format!("{name}'s first piece must cover {start}")))
            }
        }
    }

    fn split_moves(text: &str) -> Vec<&str> {
        <Blokus as Notation>::split_moves(text)
    }

    /// A pass may be left out.
    fn implied_move(&self, next: &str) -> Option<Move> {
        (self.is_blocked() && self.read_move(next).is_err()).then_some(Move::PASS)
    }

    fn diagram(&self) -> String {
        let glyph = |place| self.glyph(place).or(STARTS.contains(&place).then_some('+'));
        let hands = GLYPHS.into_iter().zip(self.hands).map(|(glyph, hand)| holding(glyph, hand));
        format!("{}\n{}", grid(glyph), String::from_iter(hands))
    }

    fn grid(&self) -> Option<Grid> {
        Some(grid(|place| self.glyph(place)))
    }

    fn board(&self) -> Option<Board> {
        let block = |column, row| self.owner([column + 1, row + 1]).map(Piece::block);
        let mut board = Board::squares(Cells::SIZE, Cells::SIZE, block);
        for (seat, [column, row]) in Seat::all(SEATS).zip(STARTS) {
            board.places[(row - 1) * Cells::SIZE + column - 1].goal = Some(Piece::block(seat));
        }
        Some(board.on(Ground::Tiles))
    }

    fn end_reason(&self) -> Option<String> {
        Some("no more pieces fit, so the points decide".into())
    }

    fn write_position(&self) -> Option<String> {
        Some(self.to_string())
    }

    /// Text without rows is a list of moves.
    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        text.contains('/').then(|| self.read_rows(text))
    }

    /// Each seat's cells, and a byte for the rest.
    fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.placed.iter().flat_map(|cells| cells.0).flat_map(u64::to_le_bytes));
        let flags = self.single_last.into_iter().chain([self.has_teams]);
        bytes.push(flags.fold(self.next.index() as u8, |byte, flag| byte << 1 | u8::from(flag)));
    }
}

pub(super) fn read_piece(text: &str) -> Result<(Move, pieces::Piece), BadInput> {
    let cells = Cells::read(&text.to_ascii_lowercase(), "write cells as in a19,a20,b20, or pass")?;
    let found = Move::covering(cells).and_then(|mv| Some((mv, mv.shape()?.piece)));
    found.ok_or_else(|| BadInput::new(NO_SUCH_SHAPE))
}

fn grid(glyph: impl Fn([usize; 2]) -> Option<char>) -> Grid {
    Grid::new(Cells::SIZE, Cells::SIZE, |column, row| glyph([column + 1, row + 1]))
}

impl BlokusClassic {
    fn owner(&self, place: [usize; 2]) -> Option<Seat> {
        Seat::all(SEATS).find(|&seat| (self.placed[seat] & Cells::at(place)).any())
    }

    fn glyph(&self, place: [usize; 2]) -> Option<char> {
        self.owner(place).map(|seat| GLYPHS[seat])
    }
}
