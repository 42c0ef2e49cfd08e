//! The one renderer of boards, for the page, SVG files and notebooks.

mod backgammon;
mod colours;
mod element;
mod felt;
mod ground;
mod pieces;

use std::fmt;

use serde::Serialize;

use self::colours::Colour;
use self::element::Element;
use self::ground::Layout;
use self::pieces::{CARD, Painter, fitting};
use crate::{AnyGame, Board, Ground, Piece, Place, Seat};

const LEAST_TRAY_WIDTH: i32 = 800;
const TRAY_LABEL_HEIGHT: i32 = 46;
const TRAY_HEIGHT: i32 = TRAY_LABEL_HEIGHT + CARD[1] + 14;
const TRAY_PADDING: i32 = 18;
const FELT: &str = "#2f6b4f";
/// The longer side of an SVG file, in pixels.
const PIXELS: i32 = 480;

/// A position's [`Board`], drawn. It prints as SVG.
///
/// ```
/// let game = plyworks::Registry::standard().game("chess")?;
/// let svg = plyworks::Picture::of(&*game, false).expect("chess has a board").to_string();
/// assert!(svg.starts_with("<svg "));
/// # Ok::<(), plyworks::BadInput>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Picture {
    /// Its left, top, width and height.
    frame: [i32; 4],
    colours: Vec<Colour>,
    back: Vec<Element>,
    places: Vec<DrawnPlace>,
    front: Vec<Element>,
    /// A stone and a block of each seat, for the page to show a move with before it is made.
    spares: Vec<[Element; 2]>,
}

#[derive(Clone, Debug, Serialize)]
struct DrawnPlace {
    name: String,
    at: [i32; 2],
    /// Its shape round that point, as a path.
    outline: String,
    /// What is on it, drawn and in words.
    stack: Option<Element>,
    words: String,
}

impl Picture {
    /// The picture of a game that has a board, which may be turned round for the other side.
    pub fn of(game: &dyn AnyGame, is_flipped: bool) -> Option<Self> {
        Some(Self::of_board(&game.board()?, game, is_flipped))
    }

    /// The same for another of the game's boards, such as one [midway](AnyGame::midway) through a move.
    pub fn of_board(board: &Board, game: &dyn AnyGame, is_flipped: bool) -> Self {
        let names = Vec::from_iter(Seat::all(game.seats()).map(|it| game.seat_name(it)));
        let colours = Colour::of_seats(board.colours, &names);
        let is_flipped = is_flipped && board.ground != Ground::Rack;
        let painter = Painter { colours: &colours, names: &names, is_flipped };
        let spares = |seat| [Piece::stone(seat), Piece::block(seat)].map(|it| painter.piece(&it));
        let mut picture = Self {
            frame: [0; 4],
            colours: colours.clone(),
            back: Vec::new(),
            places: Vec::new(),
            front: Vec::new(),
            spares: Seat::all(game.seats()).map(spares).collect(),
        };
        if board.ground == Ground::Backgammon {
            picture.add_backgammon(board, &painter);
        } else if board.ground == Ground::Felt {
            picture.add_felt(board, &painter);
        } else if !board.places.is_empty() {
            picture.add_board(board, &painter);
        }
        if !board.trays.is_empty() {
            picture.add_trays(board, &painter);
        }
        picture
    }

    fn add_board(&mut self, board: &Board, painter: &Painter) {
        let layout = Layout::new(board, painter.is_flipped);
        let ([width, height], [top, right, bottom, left]) = (layout.size, layout.margins());
        self.frame = [-left, -top, left + width + right, top + height + bottom];
        (self.back, self.front) = (layout.back(painter), layout.front());
        let ink = if board.ground == Ground::Squares { "#fff" } else { "#1c1c1e" };
        for place in &board.places {
            let at = layout.point(place.at);
            self.back.extend(painter.goal(place).map(|goal| Element::group([goal]).at(at)));
            self.add_place(place, at, layout.outline().into(), ink, painter);
        }
    }

    /// A tray keeps its height when it is empty, so that nothing jumps about during a game.
    fn add_trays(&mut self, board: &Board, painter: &Painter) {
        let [left, top, width, height] = self.frame;
        let (wider, gap) = ((LEAST_TRAY_WIDTH - width).max(0), if height > 0 { 10 } else { 0 });
        let (left, width, first) = (left - wider / 2, width + wider, top + height + gap);
        let depth = TRAY_HEIGHT * board.trays.len() as i32 + 8;
        self.frame = [left, top, width, height + gap + depth];
        self.back.push(Element::rectangle([left, first, width, depth], 16).fill(FELT));
        let (left, room) = (left + TRAY_PADDING, width - 2 * TRAY_PADDING);
        for ((label, places), top) in
            board.trays.iter().zip((first..).step_by(TRAY_HEIGHT as usize))
        {
            // A wide board is drawn small, above all on a phone.
            let size = (room / 32).clamp(28, 40);
            let label = Element::text(label, fitting(label, size, 7 * room / 4))
                .fill("#fff")
                .with("text-anchor", "start");
            self.back.push(
                label.with("class", "tray-label").at([left, top + TRAY_LABEL_HEIGHT / 2 + 2]),
            );
            let [width, height] = CARD;
            let step = ((room - width) / (places.len() as i32 - 1).max(1)).min(width + 10);
            for (place, index) in places.iter().zip(0..) {
                let at = [left + width / 2 + step * index, top + TRAY_LABEL_HEIGHT + height / 2];
                let seen = if index + 1 == places.len() as i32 { width } else { step.min(width) };
                let outline = format!("M{} {}h{seen}v{height}h-{seen}z", -width / 2, -height / 2);
                self.add_place(place, at, outline, "#fff", painter);
            }
        }
    }

    fn add_place(
        &mut self,
        place: &Place,
        at: [i32; 2],
        outline: String,
        ink: &str,
        painter: &Painter,
    ) {
        let stack = painter.stack(&place.pieces).map(|stack| stack.with("color", ink));
        let words = painter.words(&place.pieces);
        self.places.push(DrawnPlace { name: place.name.to_string(), at, outline, stack, words });
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, top, width, height] = self.frame;
        let pixels = |length: i32| length * PIXELS / width.max(height).max(1);
        let stacks =
            self.places.iter().filter_map(|it| Some(Element::group([it.stack.clone()?]).at(it.at)));
        let svg = Element::new("svg")
            .with("class", "plyworks-board")
            .with("xmlns", "http://www.w3.org/2000/svg")
            .with("viewBox", format!("{left} {top} {width} {height}"))
            .with("width", pixels(width))
            .with("height", pixels(height))
            .with("role", "img")
            .with("font-family", "sans-serif")
            .with("text-anchor", "middle")
            .with("stroke-linecap", "round")
            .with("stroke-linejoin", "round");
        svg.holding(self.back.iter().cloned().chain(stacks).chain(self.front.iter().cloned()))
            .fmt(f)
    }
}
