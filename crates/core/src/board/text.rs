//! A board as a diagram in plain text.

use std::collections::BTreeMap;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{fmt, format};

use super::{Board, Ground, Piece};

impl Board {
    /// The distance between its two nearest places.
    pub fn spacing(&self) -> f32 {
        if self.ground != Ground::Points {
            return 1.0;
        }
        let gaps = self.places.iter().enumerate().flat_map(|(index, one)| {
            let earlier = self.places[..index].iter();
            earlier.map(|other| libm::hypotf(one.at[0] - other.at[0], one.at[1] - other.at[1]))
        });
        gaps.filter(|&gap| gap > 0.0).reduce(f32::min).unwrap_or(1.0)
    }

    /// Its places, lines and labels, and below them each stack that one character cannot show.
    fn rows(&self) -> Vec<String> {
        let has_lines = self.ground == Ground::Points;
        let scale = if has_lines { 2.0 } else { 1.0 } / self.spacing();
        let cell = |[x, y]: [f32; 2]| {
            (-libm::roundf(y * scale) as i32, libm::roundf(2.0 * x * scale) as i32)
        };
        let (mut cells, mut stacks) = (BTreeMap::new(), Vec::new());
        for (ends, _) in self.lines.iter().filter(|_| has_lines) {
            let [from, to] = ends.map(|end| cell(self.places[end].at));
            let glyph = match ((to.0 - from.0).signum(), (to.1 - from.1).signum()) {
                (0, _) => '-',
                (_, 0) => '|',
                (down, right) => {
                    if down == right {
                        '\\'
                    } else {
                        '/'
                    }
                }
            };
            cells.insert(((from.0 + to.0).div_euclid(2), (from.1 + to.1).div_euclid(2)), glyph);
        }
        let bottom = self.places.iter().map(|place| cell(place.at).0).max().unwrap_or(0);
        for (text, at) in &self.labels {
            let (row, last) = cell(*at);
            cells.extend(
                text.chars()
                    .rev()
                    .zip(0..)
                    .map(|(glyph, back)| ((row.min(bottom + 1), last - back), glyph)),
            );
        }
        for place in &self.places {
            let stack = words(&place.pieces);
            let glyph = place.pieces.last().and_then(|top| top.to_string().chars().next());
            cells.insert(cell(place.at), glyph.unwrap_or('.'));
            stacks.extend((stack.chars().count() > 1).then(|| format!("{}: {stack}", place.name)));
        }
        let left = cells.keys().map(|cell| cell.1).min().unwrap_or(0);
        let mut rows = BTreeMap::<_, Vec<char>>::new();
        for ((row, column), glyph) in cells {
            let row = rows.entry(row).or_default();
            row.resize((column - left) as usize, ' ');
            row.push(glyph);
        }
        rows.into_values().map(String::from_iter).chain(stacks).collect()
    }
}

fn words<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> String {
    Vec::from_iter(pieces.into_iter().map(Piece::to_string)).join(" ")
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let trays = self.trays.iter().map(|(label, places)| match places.is_empty() {
            true => label.clone(),
            false => format!("{label}: {}", words(places.iter().flat_map(|place| &place.pieces))),
        });
        f.write_str(&Vec::from_iter(self.rows().into_iter().chain(trays)).join("\n"))
    }
}
