//! A position's index in a table.
//!
//! The men form groups. The leading group, of pawns or else of two or three men, fixes how the board
//! is mirrored. Each other group holds like men, which choose among the squares that are left.
//! The groups' numbers are the digits of the index.

use std::ops::Range;
use std::sync::LazyLock;

use super::material::{Man, Material};

/// Below the diagonal a1–h8, and on it.
const BELOW: usize = 28;
const ON: usize = 4;
/// The squares b1, c1, d1, c2, d2 and d3, and then a1 to d4.
const TRIANGLE: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
/// The placings of three men in which the first, the second, the third or none is the first off the diagonal.
const TRIPLES: [usize; 4] = [6 * 63 * 62, ON * BELOW * 62, ON * 7 * BELOW, ON * 7 * 6];

/// The legal places of two kings, but for mirror images. Those with both on the diagonal come last.
static KING_PAIRS: LazyLock<Vec<[usize; 2]>> = LazyLock::new(|| {
    let pairs = TRIANGLE.into_iter().flat_map(|first| (0..64).map(move |second| [first, second]));
    let is_counted = |&[a, b]: &[usize; 2]| {
        (a % 8).abs_diff(b % 8).max((a / 8).abs_diff(b / 8)) > 1
            && (height(a) != 0 || height(b) <= 0)
    };
    let mut pairs: Vec<_> = pairs.filter(is_counted).collect();
    pairs.sort_by_key(|pair| pair.map(height) == [0, 0]);
    pairs
});

pub(super) struct Layout {
    /// The men, in the order in which their squares are given.
    pub(super) men: Vec<Man>,
    /// Each group's men, and what its number is multiplied by.
    groups: Vec<(Range<usize>, u64)>,
    /// The number of groups that are pawns. They come first.
    pawn_groups: usize,
    pub(super) positions: u64,
}

impl Layout {
    /// `places` says which digit each of the first groups is, and `file` where the leading pawn stands.
    pub(super) fn new(men: Vec<Man>, places: [usize; 2], file: usize) -> Option<Self> {
        let material = Material::of(&men);
        let pawn_groups = material.sides_with_pawns();
        let leading = if pawn_groups > 0 { 1 } else { 2 + usize::from(material.has_unique_man()) };
        let starts = (leading..men.len()).filter(|&at| men[at] != men[at - 1]);
        let bounds: Vec<_> = [0].into_iter().chain(starts).chain([men.len()]).collect();
        let mut groups: Vec<_> = bounds.windows(2).map(|pair| (pair[0]..pair[1], 0)).collect();

        let placed = &places[..pawn_groups.max(1)];
        let (mut others, mut positions) = (placed.len()..groups.len(), 1);
        for digit in 0..groups.len() {
            let number =
                placed.iter().position(|&place| place == digit).or_else(|| others.next())?;
            let (group, factor) = groups.get_mut(number)?;
            *factor = positions;
            positions *= match number {
                0 if pawn_groups > 0 => pawn_placings(file, 7, group.len()),
                0 if group.len() == 3 => TRIPLES.iter().sum::<usize>() as u64,
                0 => KING_PAIRS.len() as u64,
                _ => {
                    binomial(if number < pawn_groups { 48 } else { 64 } - group.start, group.len())
                }
            };
        }
        Some(Self { men, groups, pawn_groups, positions })
    }

    /// The index of the men on these squares. The leading pawn, if there is one, comes first.
    pub(super) fn index(&self, squares: &mut [usize]) -> Option<u64> {
        let (leading, factor) = self.groups[0].clone();
        if squares[0] % 8 > 3 {
            squares.iter_mut().for_each(|square| *square ^= 7);
        }
        let mut index = factor
            * match self.pawn_groups {
                0 => leading_pieces(squares, leading.len())? as u64,
                _ => leading_pawns(&mut squares[leading])?,
            };
        for (number, (group, factor)) in self.groups.iter().enumerate().skip(1) {
            let (earlier, own) = squares[..group.end].split_at_mut(group.start);
            own.sort_unstable();
            for (&square, count) in own.iter().zip(1..) {
                let taken = earlier.iter().filter(|&&other| other < square).count();
                let first_rank = if number < self.pawn_groups { 8 } else { 0 };
                index += factor * binomial(square.checked_sub(taken + first_rank)?, count);
            }
        }
        Some(index)
    }
}

/// A pawn's claim to lead: it is the greater, the nearer the pawn is to an edge and then to its home.
pub(super) fn precedence(square: usize) -> usize {
    let (file, rank) = (square % 8, square / 8);
    (49 - 12 * file.min(7 - file) - file / 4).saturating_sub(2 * rank)
}

/// The placings of so many pawns, of which the leading one is on a file and below a rank.
fn pawn_placings(file: usize, below: usize, pawns: usize) -> u64 {
    (1..below).map(|rank| binomial(precedence(8 * rank + file), pawns - 1)).sum()
}

fn leading_pawns(squares: &mut [usize]) -> Option<u64> {
    let (&mut first, others) = squares.split_first_mut()?;
    others.sort_unstable_by_key(|&square| precedence(square));
    let choice = others.iter().zip(1..).map(|(&square, count)| binomial(precedence(square), count));
    Some(pawn_placings(first % 8, first / 8, others.len() + 1) + choice.sum::<u64>())
}

/// Mirrors the board until the first man is in the triangle, and numbers the first `count`.
fn leading_pieces(squares: &mut [usize], count: usize) -> Option<usize> {
    if squares[0] / 8 > 3 {
        squares.iter_mut().for_each(|square| *square ^= 56);
    }
    let first_off = squares[..count].iter().position(|&square| height(square) != 0);
    if first_off.is_some_and(|at| height(squares[at]) > 0) {
        squares.iter_mut().for_each(|square| *square = *square % 8 * 8 + *square / 8);
    }
    let &[a, b, c] = &squares[..count] else {
        return KING_PAIRS.iter().position(|pair| pair == &squares[..count]);
    };
    let (past_a, past_both) = (usize::from(b > a), usize::from(c > a) + usize::from(c > b));
    let below = |square: usize| (0..square).filter(|&other| height(other) < 0).count();
    let number = match first_off {
        Some(0) => {
            (TRIANGLE.iter().position(|&it| it == a)? * 63 + b - past_a) * 62 + c - past_both
        }
        Some(1) => (a / 8 * BELOW + below(b)) * 62 + c - past_both,
        Some(_) => (a / 8 * 7 + b / 8 - past_a) * BELOW + below(c),
        None => (a / 8 * 7 + b / 8 - past_a) * 6 + c / 8 - past_both,
    };
    Some(TRIPLES[..first_off.unwrap_or(3)].iter().sum::<usize>() + number)
}

/// How far a square is above the diagonal a1–h8.
fn height(square: usize) -> isize {
    (square / 8) as isize - (square % 8) as isize
}

fn binomial(from: usize, count: usize) -> u64 {
    (0..count as u64).fold(1, |ways, done| ways * (from as u64).saturating_sub(done) / (done + 1))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use cozy_chess::{Color, Piece};
    use plyworks_core::Rng;

    use super::*;

    /// The tables that tests can read have only four men.
    #[test]
    fn with_many_men_only_mirror_images_share_an_index() {
        let man = |letter: char| {
            let colour = if letter.is_uppercase() { Color::White } else { Color::Black };
            (colour, Piece::try_from(letter.to_ascii_lowercase()).unwrap())
        };
        // So few squares that placings often repeat. They include both long diagonals' middles.
        let mut crowd = [18, 21, 42, 45, 27, 28, 35, 36, 19, 20];
        for (men, pawns) in [("KkNNNrr", 0), ("KkQBBnn", 0), ("PPPppKk", 3), ("pPPKkRR", 1)] {
            let layout = Layout::new(men.chars().map(man).collect(), [1, 0], 2).unwrap();
            let (mut rng, mut seen) = (Rng::new(1), HashMap::new());
            for _ in 0..20_000 {
                rng.shuffle(&mut crowd);
                let mut squares = crowd[..7].to_vec();
                squares[..pawns].sort_by_key(|&square| std::cmp::Reverse(precedence(square)));
                let image = |turn: usize| {
                    let flip = |it: usize| it ^ [0, 7, 56, 63][turn % 4];
                    let turned = |it: usize| if turn < 4 { it } else { it % 8 * 8 + it / 8 };
                    let mut all: Vec<_> =
                        men.chars().zip(squares.iter().map(|&it| turned(flip(it)))).collect();
                    all.sort_unstable();
                    all
                };
                let least = (0..if pawns > 0 { 2 } else { 8 }).map(image).min();
                let is_of_this_part = pawns == 0 || [2, 5].contains(&(squares[0] % 8));
                if let Some(index) = layout.index(&mut squares).filter(|_| is_of_this_part) {
                    assert!(index < layout.positions, "{men}");
                    assert_eq!(*seen.entry(index).or_insert(least.clone()), least, "{men}");
                }
            }
            assert!(seen.len() > 1000, "{men}");
        }
    }
}
