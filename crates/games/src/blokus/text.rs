//! Blokus Duo by name: its options, its positions as text, and its picture.

use std::fmt;
use std::str::FromStr;

use plyworks_core::{
    BadInput, Board, Game, Grid, Ground, Motif, Notation, Options, Piece, Seat, Setting, Side,
};

use super::cells::{Cell, Cells, SIZE};
use super::pieces::Hand;
use super::rules::{SIDES, STARTS};
use super::wording::holding;
use super::{Blokus, Move, rows};

const GLYPHS: [char; 2] = ['X', 'O'];
const COLOURS: [char; 2] = ['b', 'w'];

impl Notation for Blokus {
    const NAME: &'static str = "blokus";
    const ABOUT: &'static str = "Blokus Duo: place the most squares, each piece corner to corner";
    const SIDES: [&'static str; 2] = ["X", "O"];
    const SETTINGS: &'static [Setting] = &[Setting::new(
        "rules",
        "standard",
        "standard, or contest for the serial contest's variant",
    )];

    fn start(options: &Options) -> Result<Self, BadInput> {
        let variants = [("standard", Self::default()), ("contest", Self::contest())];
        Ok(options.choice("rules", &variants)?.unwrap_or_default())
    }

    fn write_move(&self, mv: Move) -> String {
        mv.to_string()
    }

    /// The move may begin with its side's colour, as in `B:e10`.
    fn read_move(&self, text: &str) -> Result<Move, BadInput> {
        let named = text.split_once(':').and_then(|(colour, mv)| Some((read_colour(colour)?, mv)));
        let (side, text) = named.unwrap_or((self.turn, text));
        let mv = text.parse()?;
        if side != self.turn {
            return Err(BadInput::new("it is the other side's turn"));
        }
        self.check(mv).map(|()| mv)
    }

    fn read_recorded_move(&self, text: &str) -> Result<Move, BadInput> {
        let recorded = text.parse().ok().filter(|&mv| self.is_recordable(mv));
        recorded.map_or_else(|| self.read_move(text), Ok)
    }

    /// Spaces round the commas within a move do no harm.
    fn split_moves(text: &str) -> Vec<&str> {
        let is_by_comma = |at| {
            let (before, after) = text.split_at(at);
            before.trim_end().ends_with(',') || after.trim_start().starts_with(',')
        };
        let ends_move = |&(at, gap): &(usize, &str)| gap == ";" || !is_by_comma(at);
        let gaps = text.match_indices(|c: char| c.is_whitespace() || c == ';').filter(ends_move);
        let mut start = 0;
        let moves = gaps
            .chain([(text.len(), "")])
            .map(|(at, gap)| text[std::mem::replace(&mut start, at + gap.len())..at].trim());
        moves.filter(|mv| !mv.is_empty()).collect()
    }

    /// A pass that is forced may be left out.
    fn implied_move(&self, next: &str) -> Option<Move> {
        let stuck = !self.can_place(self.turn);
        (stuck && self.read_move(next).is_err()).then_some(Move::PASS)
    }

    fn diagram(&self) -> String {
        let glyph = |cell| self.glyph(cell).or(STARTS.contains(&cell).then_some('+'));
        let hands = GLYPHS.into_iter().zip(self.hands).map(|(glyph, hand)| holding(glyph, hand));
        format!("{}\n{}", grid(glyph), String::from_iter(hands))
    }

    fn write_position(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn grid(&self) -> Option<Grid> {
        Some(grid(|cell| self.glyph(cell)))
    }

    fn board(&self) -> Option<Board> {
        let cell = |column: usize, row: usize| Cell::new(column as i32 + 1, row as i32 + 1);
        let block = |side: usize| Piece::block(Seat::ALL[side]);
        let mut board = Board::squares(SIZE, SIZE, |column, row| {
            let cell = cell(column, row)?;
            self.placed.iter().position(|cells| cells.has(cell)).map(block)
        });
        for (index, place) in board.places.iter_mut().enumerate() {
            let is_here = |&start: &Cell| Some(start) == cell(index % SIZE, index / SIZE);
            place.goal = STARTS.iter().position(is_here).map(block);
        }
        Some(board.on(Ground::Tiles).coloured(&[0x7443c4, 0xf39a2b]))
    }

    fn motifs(&self, line: &[Move], _: &[Self]) -> Vec<Motif> {
        super::motifs::find(self, line[0])
    }

    fn end_reason(&self) -> Option<String> {
        let can_place = SIDES.iter().any(|&side| self.can_place(side));
        let cause = if can_place { "both sides passed" } else { "no more pieces fit" };
        Some(format!("{cause}, so the points decide"))
    }

    /// Each side's rows from the bottom, two bytes each, and a byte for the rest.
    fn encode(&self, bytes: &mut Vec<u8>) {
        for cells in self.placed {
            bytes.extend((1..=SIZE).flat_map(|row| cells.row(row).to_le_bytes()));
        }
        let [first, second] = self.single_last;
        let flags = [self.contest, second, first, self.turn == Side::Second];
        bytes.push(flags.into_iter().fold(self.passes, |byte, flag| byte << 1 | u8::from(flag)));
    }

    /// The board is turned half round, which swaps the starting squares.
    fn swapped(&self) -> Option<Self> {
        let opposite = |place: usize| (SIZE + 1 - place) as i32;
        let turned = |cell: Cell| Cell::new(opposite(cell.column()), opposite(cell.row()));
        let mut game = self.with_turn(!self.turn);
        game.placed =
            self.placed.map(|cells| cells.sorted().into_iter().filter_map(turned).collect());
        game.placed.reverse();
        game.hands.reverse();
        game.single_last.reverse();
        Some(game)
    }

    /// Text without rows is a list of moves.
    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        text.contains('/').then(|| read(text, self.contest))
    }
}

/// The side that a colour names: `b` or `black` is the first, `w` or `white` the second.
pub fn read_colour(text: &str) -> Option<Side> {
    match &*text.trim().to_ascii_lowercase() {
        "b" | "black" | "x" | "1" => Some(Side::First),
        "w" | "white" | "o" | "2" => Some(Side::Second),
        _ => None,
    }
}

fn grid(glyph: impl Fn(Cell) -> Option<char>) -> Grid {
    Grid::new(SIZE, SIZE, |column, row| glyph(Cell::new(column as i32 + 1, row as i32 + 1)?))
}

impl Blokus {
    fn glyph(&self, cell: Cell) -> Option<char> {
        self.placed.iter().position(|cells| cells.has(cell)).map(|side| GLYPHS[side])
    }

    /// A position under the same rules, from its text or from the moves that lead to it from here.
    pub(super) fn read_any(self, text: &str) -> Result<Self, BadInput> {
        self.read_position(text).unwrap_or_else(|| {
            Ok(self.read_moves(text)?.into_iter().fold(self, |game, mv| game.after(mv)))
        })
    }
}

fn read(text: &str, contest: bool) -> Result<Blokus, BadInput> {
    let mut fields = text.split_whitespace();
    let placed: [Cells; 2] = rows::read(fields.next().unwrap_or_default(), GLYPHS)?;
    let mut game = Blokus { contest, ..Blokus::default() };
    for side in SIDES {
        for group in placed[side.index()].groups() {
            let mv = Move::covering(group).ok_or_else(|| BadInput::new("no piece has that shape"));
            let mv = mv.and_then(|mv| game.with_turn(side).check_set_up(mv).map(|()| mv));
            let place =
                || format!("the piece of {} at {}", GLYPHS[side.index()], group.sorted()[0]);
            game.put(side, mv.map_err(|error| error.within(place()))?);
        }
    }
    let turn = fields.next().and_then(read_colour);
    game.turn =
        turn.ok_or_else(|| BadInput::new("the side to move, b or w, must follow the rows"))?;
    for field in fields {
        match field.strip_suffix("+5").and_then(read_colour) {
            Some(side) if game.hand(side) == Hand::EMPTY => game.single_last[side.index()] = true,
            None if field.eq_ignore_ascii_case("pass") && contest && game.passes < 2 => {
                game.passes += 1
            }
            _ => {
                return Err(BadInput::new(format!(
                    "{} cannot follow here: b+5 and w+5 are for a side that has placed everything, and pass is for the contest's rules",
                    BadInput::quote(field)
                )));
            }
        }
    }
    Ok(game)
}

impl fmt::Display for Blokus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", rows::write(&self.placed, &GLYPHS), COLOURS[self.turn.index()])?;
        for (colour, _) in COLOURS.into_iter().zip(self.single_last).filter(|(_, last)| *last) {
            write!(f, " {colour}+5")?;
        }
        f.write_str(&" pass".repeat(self.passes.into()))
    }
}

impl FromStr for Blokus {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        Self::default().read_any(text)
    }
}
