//! Drawing a backgammon board: two rows of long points, with each stack laid out along its point.

use super::element::Element;
use super::pieces::Painter;
use super::{DrawnPlace, Picture};
use crate::{Board, Piece};

const BAR: i32 = 6;
const OFF: i32 = 13;
/// The most men of a stack that are drawn. The last of those has their number.
const STACK_SHOWN: usize = 5;
const MAN: i32 = 92;
const LENGTH: i32 = MAN * STACK_SHOWN as i32;
const HEIGHT: i32 = 2 * LENGTH + 60;
const RIM: i32 = 54;
const GAP: i32 = 20;
const WIDTH: i32 = 100 * (OFF + 1) + GAP;

const FRAME: &str = "#5c3d22";
const FIELD: &str = "#e8d7ae";
const TRAY: &str = "#a98760";
const POINTS: [&str; 2] = ["#a8473a", "#5f8468"];

/// The middle of a column.
fn across(column: i32) -> i32 {
    100 * column + 50 + if column == OFF { GAP } else { 0 }
}

impl Picture {
    /// For the other side the rows change places, so that each side's home is at its right.
    pub(super) fn add_backgammon(&mut self, board: &Board, painter: &Painter) {
        self.frame = [-GAP, -RIM, WIDTH + 2 * GAP, HEIGHT + 2 * RIM];
        self.back.push(Element::rectangle(self.frame, 16).fill(FRAME));
        for (column, columns, colour) in [(0, BAR, FIELD), (BAR + 1, BAR, FIELD), (OFF, 1, TRAY)] {
            let field = [across(column) - 50, 0, 100 * columns, HEIGHT];
            self.back.push(Element::rectangle(field, 0).fill(colour));
        }
        // 1 if a row reaches down from the top, and −1 if up from the bottom.
        let way = |row: f32| if (row > 0.0) == painter.is_flipped { -1 } else { 1 };
        let from_edge = |way: i32, depth: i32| HEIGHT / 2 - way * (HEIGHT / 2 - depth);
        for (text, [column, row]) in &board.labels {
            let at = [across(*column as i32), from_edge(way(*row), -RIM / 2)];
            self.back.push(Element::text(text, 34).fill(FIELD).at(at));
        }
        for place in &board.places {
            let (column, way) = (place.at[0] as i32, way(place.at[1]));
            let (at, half) = ([across(column), from_edge(way, LENGTH / 2)], way * LENGTH / 2);
            if column != BAR && column != OFF {
                let number = column - i32::from(column > BAR) + i32::from(place.at[1] > 0.0);
                let point = Element::path(format!("M-48 {}H48L0 {}z", -half, half * 9 / 10));
                self.back.push(point.fill(POINTS[number.rem_euclid(2) as usize]).at(at));
            }
            let words = match &place.pieces[..] {
                [top, _, ..] => {
                    format!("{} {}", place.pieces.len(), painter.words(std::slice::from_ref(top)))
                }
                few => painter.words(few),
            };
            let outline = format!("M-50 {}h100v{LENGTH}h-100z", -LENGTH / 2);
            let (name, stack) = (place.name.to_string(), stack(&place.pieces, way, painter));
            self.places.push(DrawnPlace { name, at, outline, stack, words });
        }
    }
}

fn stack(pieces: &[Piece], way: i32, painter: &Painter) -> Option<Element> {
    let at = |height: usize| [0, way * (MAN * height as i32 + (MAN - LENGTH) / 2)];
    let man = |(height, piece)| {
        let larger = Element::group([painter.piece(piece)]).with("transform", "scale(1.1)");
        Element::group([larger]).at(at(height))
    };
    let ink = pieces.last()?.seat.map_or("#1c1c1e", |seat| painter.colour(seat).ink());
    let count = Element::text(pieces.len(), 46).fill(ink).at(at(STACK_SHOWN - 1));
    let men = pieces.iter().take(STACK_SHOWN).enumerate().map(man);
    Some(Element::group(men.chain((pieces.len() > STACK_SHOWN).then_some(count))))
}
