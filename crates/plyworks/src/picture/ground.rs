//! Drawing what lies under a board's pieces: its cells, lines, edges and coordinates.

use super::element::Element;
use super::pieces::{Painter, fitting};
use crate::{Board, Ground};

const HEXAGON: &str = "M0-58 50-29V29L0 58-50 29V-29z";
const WOOD: &str = "#e2c48c";
const ENGRAVED: &str = "#5c4524";
const RACK_HOLE: i32 = 40;

/// Where a board's places lie in a picture. The nearest are 100 apart, and the cells begin at 0.
pub(super) struct Layout<'a> {
    board: &'a Board,
    scale: [f32; 2],
    corner: [f32; 2],
    /// The width and the height of the cells.
    pub(super) size: [i32; 2],
}

impl<'a> Layout<'a> {
    pub(super) fn new(board: &'a Board, is_flipped: bool) -> Self {
        let unit = match board.ground {
            // Lines must show between the pieces.
            Ground::Points => 125.0 / board.spacing(),
            _ => 100.0,
        } * if is_flipped { -1.0 } else { 1.0 };
        let scale = [unit, -unit * if board.ground == Ground::Hexagons { 0.87 } else { 1.0 }];
        let extreme = |axis: usize, pick: fn(f32, f32) -> f32| {
            board
                .places
                .iter()
                .map(|place| place.at[axis] * scale[axis])
                .reduce(pick)
                .unwrap_or(0.0)
        };
        let corner = [0, 1].map(|axis| extreme(axis, f32::min) - 50.0);
        let size = [0, 1]
            .map(|axis| (extreme(axis, f32::max) + 50.0 - corner[axis]).round().min(1e6) as i32);
        Self { board, scale, corner, size }
    }

    pub(super) fn point(&self, at: [f32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| (at[axis] * self.scale[axis] - self.corner[axis]).round() as i32)
    }

    /// The room round the cells: at the top, the right, the bottom and the left.
    pub(super) fn margins(&self) -> [i32; 4] {
        let has_labels = !self.board.labels.is_empty();
        match self.board.ground {
            Ground::Rack => [100, 14, 44, 14],
            Ground::Chequered if self.board.edges.is_empty() => [0; 4],
            Ground::Hexagons if has_labels => [64; 4],
            Ground::Points if has_labels => [24, 24, 70, 70],
            _ if has_labels && self.board.edges.is_empty() => [8, 8, 52, 58],
            _ if has_labels => [24, 24, 70, 70],
            _ => [24; 4],
        }
    }

    /// The shape of a place.
    pub(super) fn outline(&self) -> &'static str {
        match self.board.ground {
            Ground::Hexagons => HEXAGON,
            Ground::Points | Ground::Rack => "M-50 0a50 50 0 1 0 100 0a50 50 0 1 0-100 0",
            _ => "M-50-50h100v100h-100z",
        }
    }

    /// What lies behind the pieces.
    pub(super) fn back(&self, painter: &Painter) -> Vec<Element> {
        let (board, [width, height]) = (self.board, self.size);
        let through = |places: &[usize]| {
            let points =
                places.iter().chain(places.last()).filter_map(|&place| board.places.get(place));
            let points = points.map(|place| self.point(place.at)).map(|[x, y]| format!("{x} {y}"));
            Element::path(format!("M{}", Vec::from_iter(points).join("L"))).fill("none")
        };
        let is_wooden = board.ground == Ground::Points;
        let table = is_wooden
            .then(|| Element::rectangle([-20, -20, width + 40, height + 40], 16).fill(WOOD));
        let edges = board.edges.iter().map(|(run, seat)| {
            let width = if is_wooden { 70 } else { 140 };
            let band = [
                through(run).stroke("#8888", width + 4),
                through(run).stroke(painter.colour(*seat), width),
            ];
            Element::group(band).with("class", "edge")
        });
        let lines = board.lines.iter().map(|(ends, seat)| match seat {
            Some(seat) => through(ends).stroke(painter.colour(*seat), 16).with("opacity", 0.8),
            None if is_wooden => through(ends).stroke(ENGRAVED, 4),
            None => through(ends).stroke("#8886", 16),
        });
        let cells = board
            .places
            .iter()
            .filter_map(|place| Some(self.cell(place.at)?.at(self.point(place.at))));
        let labels = self.labels().chain(self.names());
        table.into_iter().chain(edges).chain(cells).chain(lines).chain(labels).collect()
    }

    /// Points that have no coordinates beside them show their names, since moves are told by those.
    fn names(&self) -> impl Iterator<Item = Element> {
        let is_bare = self.board.ground == Ground::Points && self.board.labels.is_empty();
        let named = self.board.places.iter().filter(move |it| is_bare && !it.name.is_empty());
        named.map(|place| {
            let ([x, y], name) = (self.point(place.at), &place.name);
            let text = Element::text(name, fitting(name, 20, 200)).fill(ENGRAVED);
            text.stroke(WOOD, 8).with("paint-order", "stroke").at([x, y + 56])
        })
    }

    fn cell(&self, [column, row]: [f32; 2]) -> Option<Element> {
        Some(match self.board.ground {
            Ground::Rack => return None,
            Ground::Points => Element::circle(10).fill(ENGRAVED),
            Ground::Hexagons => Element::path(HEXAGON).fill(WOOD).stroke(ENGRAVED, 3),
            Ground::Tiles => Element::square(94, 8).fill("#e4e1da").with("class", "tile"),
            Ground::Chequered => {
                let colour = if (column + row) % 2.0 == 0.0 { "#a98760" } else { "#ece0c4" };
                Element::square(100, 0).fill(colour).with("shape-rendering", "crispEdges")
            }
            _ => Element::square(100, 0).fill("#4f8f68").stroke("#0004", 3),
        })
    }

    /// On a rectangle they stay at the left and below, however it is turned.
    fn labels(&self) -> impl Iterator<Item = Element> {
        let (ground, [width, height], [_, _, bottom, left]) =
            (self.board.ground, self.size, self.margins());
        self.board.labels.iter().filter(move |_| ground != Ground::Rack).map(move |(text, at)| {
            let [x, y] = self.point(*at);
            let (is_row, label) = (
                x < 0 || x > width,
                Element::text(text, 30).fill("#77797e").with("class", "label"),
            );
            match ground {
                Ground::Hexagons => label.at([x, y]),
                Ground::Chequered if left == 0 => {
                    let label = Element::text(text, 17).fill("#3d2c14b0").with("font-weight", 700);
                    label.at(if is_row { [9, y - 37] } else { [x + 41, height - 12] })
                }
                _ => label.at(if is_row { [26 - left, y] } else { [x, height + bottom - 24] }),
            }
        })
    }

    /// What stands in front of the pieces: a rack, with its columns' numbers.
    pub(super) fn front(&self) -> Vec<Element> {
        let (Ground::Rack, [width, height]) = (self.board.ground, self.size) else {
            return Vec::new();
        };
        let hole = |[x, y]: [i32; 2]| {
            let (radius, across) = (RACK_HOLE, 2 * RACK_HOLE);
            format!(
                "M{} {y}a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0-{across} 0",
                x - radius
            )
        };
        let holes: String =
            self.board.places.iter().map(|place| hole(self.point(place.at))).collect();
        let frame = format!(
            "M6-8H{}q20 0 20 20V{}q0 20-20 20H6q-20 0-20-20V12q0-20 20-20z",
            width - 6,
            height + 24
        );
        let number = |column: i32| {
            Element::text(column + 1, 26)
                .fill("#fffc")
                .with("class", "column")
                .at([100 * column + 50, height + 18])
        };
        let rack = Element::path(frame + &holes).fill("#2260b5").with("fill-rule", "evenodd");
        [rack].into_iter().chain((0..width / 100).map(number)).collect()
    }
}
