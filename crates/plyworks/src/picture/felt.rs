//! Drawing a card table: places for cards, and words, wherever the game puts them.

use super::element::Element;
use super::pieces::{CARD, Painter};
use super::{FELT, Picture};
use crate::Board;

const MARGINS: [i32; 2] = [110, 36];

impl Picture {
    pub(super) fn add_felt(&mut self, board: &Board, painter: &Painter) {
        let point =
            |[x, y]: [f32; 2]| [x, -y].map(|it| (100.0 * it).clamp(-1e6, 1e6).round() as i32);
        let [width, height] = CARD;
        let cards =
            board.places.iter().map(|place| (point(place.at), [width / 2 + 16, height / 2 + 16]));
        let boxes = cards.chain(board.labels.iter().map(|label| (point(label.1), MARGINS)));
        let least = |axis: usize, way: i32| {
            boxes.clone().map(|(at, half)| way * at[axis] - half[axis]).min()
        };
        let [left, top, right, bottom] = [(0, 1), (1, 1), (0, -1), (1, -1)]
            .map(|(axis, way)| way * least(axis, way).unwrap_or(0));
        self.frame = [left, top, right - left, bottom - top];
        self.back.push(Element::rectangle(self.frame, 16).fill(FELT));
        let label = |(text, at): &(_, _)| {
            Element::text(text, 28).fill("#fff").with("class", "tray-label").at(point(*at))
        };
        self.back.extend(board.labels.iter().map(label));
        let outline = format!("M{} {}h{width}v{height}h-{width}z", -width / 2, -height / 2);
        for place in &board.places {
            let slot =
                Element::rectangle([-width / 2, -height / 2, width, height], 9).fill("#285c44");
            self.back.push(slot.at(point(place.at)));
            self.add_place(place, point(place.at), outline.clone(), "#fff", painter);
        }
    }
}
