//! A board as text: its rows from the top, each with a glyph for a covered cell and a count for empty ones.

use plyworks_core::BadInput;

use super::bitboard::Bitboard;

pub(super) fn write<const WORDS: usize>(placed: &[Bitboard<WORDS>], glyphs: &[char]) -> String {
    let lines = 1..=Bitboard::<WORDS>::SIZE;
    let glyph = |place| placed.iter().position(|&cells| (cells & Bitboard::at(place)).any());
    let row = |row| {
        let cells = Vec::from_iter(lines.clone().map(|column| glyph([column, row])));
        let run =
            |run: &[Option<usize>]| run[0].map_or(run.len().to_string(), |it| glyphs[it].into());
        String::from_iter(cells.chunk_by(|a, b| a.or(*b).is_none()).map(run))
    };
    Vec::from_iter(lines.clone().rev().map(row)).join("/")
}

/// The cells of each glyph.
pub(super) fn read<const WORDS: usize, const SEATS: usize>(
    text: &str,
    glyphs: [char; SEATS],
) -> Result<[Bitboard<WORDS>; SEATS], BadInput> {
    let (rows, size, mut placed) =
        (text.split('/'), Bitboard::<WORDS>::SIZE, [Bitboard::NONE; SEATS]);
    if rows.clone().count() != size {
        return Err(BadInput::new(format!("it has {} rows, not {size}", rows.count())));
    }
    for (text, row) in rows.zip((1..=size).rev()) {
        let (mut filled, mut gap) = (0_usize, 0_usize);
        for glyph in text.chars() {
            if let Some(digit) = glyph.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            filled = filled.saturating_add(std::mem::take(&mut gap)).saturating_add(1);
            match glyphs.iter().position(|other| other.eq_ignore_ascii_case(&glyph)) {
                Some(seat) if filled <= size => placed[seat] |= Bitboard::at([filled, row]),
                None if glyph != '.' => {
                    let quoted = BadInput::quote(&glyph.to_string());
                    let known = glyphs.map(String::from).join(", ");
                    return Err(BadInput::new(format!(
                        "row {row} has {quoted}; write {known}, or the number of empty cells"
                    )));
                }
                _ => {}
            }
        }
        let length = filled.saturating_add(gap);
        if length != size {
            return Err(BadInput::new(format!("row {row} has {length} cells, not {size}")));
        }
    }
    Ok(placed)
}

impl<const WORDS: usize> Bitboard<WORDS> {
    /// The parts of a set that hang together along edges, the lowest first.
    pub(super) fn groups(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = self.places().min_by_key(|&[column, row]| [row, column])?;
            let group = Self::at(first).flood(self, Self::beside);
            self = self - group;
            Some(group)
        })
    }
}
