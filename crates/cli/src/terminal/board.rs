//! A grid drawn with the largest squares that fit, scrolled to the cursor if even the smallest do not.

use plyworks::{AnyGame, Grid};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::pointer::{Manner, Pointer};
use super::screen::has_colour;

/// The sizes of a square, in characters.
const SIZES: [(u16, u16); 5] = [(7, 3), (5, 2), (4, 2), (3, 1), (2, 1)];
const LABEL_WIDTH: u16 = 3;

const INK: Color = Color::Indexed(16);
const CURSOR: Color = Color::Indexed(39);
const MISPLACED: Color = Color::Indexed(160);
const PICKED: Color = Color::Indexed(71);
const LAST_MOVE: Color = Color::Indexed(143);
const SUGGESTED: Color = Color::Indexed(141);

pub(super) fn has_men(game: &dyn AnyGame) -> bool {
    matches!(game.info().name, "chess" | "inverse")
}

/// The symbol, its colour and the square's. A game that we do not know keeps its own glyphs.
fn look(game: &dyn AnyGame, glyph: Option<char>, is_dark: bool) -> (char, Color, Color) {
    let pick = |from: &str, to: &str| {
        from.chars().zip(to.chars()).find(|(from, _)| Some(*from) == glyph).map(|(_, to)| to)
    };
    let (symbol, ink, ground) = match (game.info().name, glyph) {
        _ if has_men(game) => {
            let man = pick("KQRBNPkqrbnp", "♚♛♜♝♞♟♚♛♜♝♞♟").unwrap_or(' ');
            let ink = if glyph.is_some_and(char::is_uppercase) { 231 } else { 16 };
            (man, ink, if is_dark { 94 } else { 137 })
        }
        ("connect4", Some('X')) => ('X', 16, 220),
        ("connect4", Some(_)) => ('O', 231, 160),
        ("connect4", None) => ('·', 111, if is_dark { 18 } else { 19 }),
        ("blokus", Some('X')) => ('X', 231, 91),
        ("blokus", Some('O')) => ('O', 16, 208),
        ("blokus-classic", Some('B')) => ('B', 231, 26),
        ("blokus-classic", Some('Y')) => ('Y', 16, 220),
        ("blokus-classic", Some('R')) => ('R', 231, 160),
        ("blokus-classic", Some('G')) => ('G', 231, 28),
        ("bacteria", Some(stone)) => {
            let arrow = pick(">^<vRULDruld", "→↑←↓▶▲◀▼▷△◁▽").unwrap_or(stone);
            match stone {
                'R' | 'U' | 'L' | 'D' => (arrow, 231, 28),
                'r' | 'u' | 'l' | 'd' => (arrow, 231, 124),
                _ => (arrow, 250, if is_dark { 236 } else { 237 }),
            }
        }
        (_, Some(stone @ ('X' | 'O' | '●' | '○'))) => {
            let white_opens = game.info().sides[0].eq_ignore_ascii_case("white");
            let is_white = matches!(stone, 'X' | '●') == white_opens;
            if is_white { (stone, 16, 255) } else { (stone, 231, 16) }
        }
        _ => (glyph.unwrap_or('·'), 250, if is_dark { 236 } else { 237 }),
    };
    (symbol, Color::Indexed(ink), Color::Indexed(ground))
}

pub(super) struct Board<'a> {
    pub(super) game: &'a dyn AnyGame,
    pub(super) grid: &'a Grid,
    /// The cursor, while a person is to move.
    pub(super) pointer: Option<&'a Pointer>,
    pub(super) last_move: &'a [usize],
    pub(super) suggested: &'a [usize],
    pub(super) flipped: bool,
}

impl Board<'_> {
    fn square_size(&self, area: Rect) -> (u16, u16) {
        let (columns, rows) = (self.grid.width() as u16, self.grid.height() as u16);
        let fits = |&(width, height): &(u16, u16)| {
            LABEL_WIDTH + width * columns <= area.width && height * rows < area.height
        };
        SIZES.into_iter().find(fits).unwrap_or((2, 1))
    }

    /// The width that it takes of an area.
    pub(super) fn width(&self, area: Rect) -> u16 {
        (LABEL_WIDTH + self.square_size(area).0 * self.grid.width() as u16).min(area.width)
    }

    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let (width, height) = self.square_size(area);
        let (columns, rows) = (self.grid.width() as i32, self.grid.height() as i32);
        let cursor = self.pointer.map_or((0, rows - 1), Pointer::cursor);
        let window = |count: i32, room: u16, focus: i32, is_reversed: bool| {
            let shown = count.min(room.into());
            let first = (focus - shown / 2).clamp(0, count - shown);
            let mut lines: Vec<_> = (first..first + shown).collect();
            lines.sort_by_key(|&line| if is_reversed { -line } else { line });
            lines
        };
        let across =
            window(columns, area.width.saturating_sub(LABEL_WIDTH) / width, cursor.0, self.flipped);
        let down = window(rows, area.height.saturating_sub(1) / height, cursor.1, !self.flipped);
        let mut put = |x: u16, y: u16, text: &str, style: Style| {
            if x < area.width && y < area.height {
                buffer.set_stringn(area.x + x, area.y + y, text, (area.width - x).into(), style);
            }
        };
        let (dim, marks) = (Style::new().dim(), Marks::of(self.pointer));
        let (left, middle) = (|place: u16| LABEL_WIDTH + place * width, usize::from(width - 1) / 2);
        for (&row, y) in down.iter().zip((0..).step_by(height.into())) {
            put(0, y + height / 2, &format!("{:2}", row + 1), dim);
            for (&column, x) in across.iter().zip((0..).map(left)) {
                let (symbol, style) = self.square((column, row), &marks);
                for line in 0..height {
                    let text =
                        format!("{:middle$}{}", "", if line == height / 2 { symbol } else { ' ' });
                    put(x, y + line, &format!("{text:<0$}", width.into()), style);
                }
            }
        }
        for (&column, x) in across.iter().zip((0..).map(left)) {
            let label = match self.game.info().name {
                "connect4" => (column + 1).to_string(),
                _ => self.grid.name(column as usize).replace('1', ""),
            };
            put(x + middle as u16, down.len() as u16 * height, &label, dim);
        }
    }

    fn square(&self, cell: (i32, i32), marks: &Marks) -> (char, Style) {
        let place = cell.1 as usize * self.grid.width() + cell.0 as usize;
        let glyph = self.grid.cells()[place];
        let (mut symbol, mut ink, mut ground) = look(self.game, glyph, (cell.0 + cell.1) % 2 == 0);
        let mut style = Style::new();
        if !has_colour() {
            symbol = glyph.unwrap_or('.');
        }
        if glyph.is_none() && marks.targets.contains(&cell) {
            (symbol, ink) = ('+', PICKED);
        }
        if self.last_move.contains(&place) {
            style = style.bold();
            match has_men(self.game) {
                true => ground = LAST_MOVE,
                false => style = style.underlined(),
            }
        }
        let lit = [
            (marks.covered.contains(&cell), if marks.is_misplaced { MISPLACED } else { CURSOR }),
            (self.pointer.is_some_and(|pointer| pointer.picked().contains(&cell)), PICKED),
            (self.suggested.contains(&place), SUGGESTED),
        ];
        let lit = lit.into_iter().find_map(|(is_lit, colour)| is_lit.then_some(colour));
        if let Some(colour) = lit {
            (ink, ground) = (if has_men(self.game) && glyph.is_some() { ink } else { INK }, colour);
        }
        match (has_colour(), lit) {
            (true, _) => (symbol, style.fg(ink).bg(ground)),
            (false, Some(SUGGESTED)) => (symbol, style.underlined()),
            (false, Some(_)) => (symbol, style.reversed()),
            (false, None) => (symbol, style),
        }
    }
}

/// What the cursor adds to the board.
#[derive(Default)]
struct Marks {
    covered: Vec<(i32, i32)>,
    targets: Vec<(i32, i32)>,
    is_misplaced: bool,
}

impl Marks {
    fn of(pointer: Option<&Pointer>) -> Self {
        pointer.map_or_else(Self::default, |pointer| Self {
            covered: pointer.covered(),
            targets: pointer.targets(),
            is_misplaced: pointer.manner() == Manner::Pieces && pointer.completed().is_empty(),
        })
    }
}
