//! What a network is told of a side: where its men stand, how far they are from home, and how many
//! un-moves it has for that. With another target, or fewer un-moves than usual, it is told nothing,
//! since the evaluator judges those games better.

use std::sync::LazyLock;

use cozy_chess::{Color, Piece};
use plyworks_core::{Facts, Side};

use super::Inverse;
use super::evaluator::{Tally, vacated};
use super::homing::{FAR, Homing};
use super::men::Men;
use super::position::{DEFAULT_MOVES, opening_array};

/// The most men of each kind that are counted at one distance.
const ALIKE: [usize; Piece::NUM] = [5, 2, 2, 2, 1, 1];
pub(super) const COUNT: usize = Piece::NUM * 64 + 13 * FAR + 40 + 20 + 32 + 16 + 14 + 6;

#[inline(always)]
pub(super) fn list(game: &Inverse, side: Side, facts: &mut Facts) {
    static USUAL: LazyLock<Men> = LazyLock::new(opening_array);
    if game.target != *USUAL || game.allowance < DEFAULT_MOVES {
        return;
    }
    let colour = Color::index(side.index());
    for piece in Piece::ALL {
        let men = game.men.get(colour, piece);
        facts.add_bits(if side == Side::First { men.0 } else { men.flip_ranks().0 }, 64);
    }
    let (acts, homing) = (colour == game.actor, Homing::new(game, colour));
    let moves = (i32::from(game.left) + i32::from(acts)) / 2;
    let tally = Tally::new(game, colour, &homing, moves);
    for (men, most) in homing.distances.iter().zip(ALIKE) {
        add_counts(men, [most; FAR], facts);
    }
    facts.add_count(moves as usize, 40);
    add_counts(&tally.distance[Piece::NUM * FAR..], [12, 8], facts);
    add_counts(&tally.home, [16, 8, 4, 4], facts);
    add_counts(&tally.missing, [7, 2, 2, 2, 1, 2], facts);
    add_counts(&tally.files, [4, 4, 6], facts);
    add_counts(&if acts { vacated(game, &homing) } else { [0; 6] }, [1; 6], facts);
}

/// [`Facts::add_count`] for several numbers, gathered in a register.
#[inline(always)]
fn add_counts<const N: usize>(numbers: &[i32], most: [usize; N], facts: &mut Facts) {
    let (mut bits, mut count) = (0, 0);
    for place in 0..N {
        bits |= ((1 << numbers[place].clamp(0, most[place] as i32)) - 1) << count;
        count += most[place];
    }
    facts.add_bits(bits, count);
}
