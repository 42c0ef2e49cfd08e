//! What a network is told of a seat and of each one after it: its pieces, its points, and how many
//! empty cells lie near its corners, by how near its rivals are to them.

use plyworks_core::{Facts, Seat};

use super::BlokusClassic;
use super::rules::{Cells, SEATS};
use crate::blokus::bitboard::CLASSIC;
use crate::blokus::pieces::{Hand, PIECES, Shapes};
use crate::blokus::placements::{Cover, Fitter, Room};
use crate::fast;

/// Its live corners; the cells one step from those; all that its next move can cover; and two rings
/// for its later moves.
const LAYERS: usize = 5;
/// With so many pieces some piece fits almost anywhere, and finding out would take long.
const LARGE_HAND: u32 = 15;
/// A count has a fact for each of these that it reaches.
const STEPS: [u8; 24] =
    [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 21, 24, 27, 31, 35, 40, 46, 53, 62, 74, 90];
const STEPS_REACHED: [u8; 128] = {
    let (mut table, mut count, mut reached) = ([0; 128], 0, 0);
    while count < table.len() {
        reached += (reached < STEPS.len() && STEPS[reached] as usize == count) as usize;
        (table[count], count) = (reached as u8, count + 1);
    }
    table
};
const MIDDLES: [Cells; 2] = [Cells::middle(6), Cells::middle(12)];
/// The largest lead or lag in points that is told apart.
const LEAD: usize = 20;
const OF_SEAT: usize = 2 * PIECES + 2 + (3 * LAYERS + MIDDLES.len()) * STEPS.len();
pub(super) const COUNT: usize = SEATS * OF_SEAT + (SEATS - 1) * 2 * LEAD + PIECES;

#[inline(always)]
pub(super) fn list(game: &BlokusClassic, viewer: Seat, facts: &mut Facts) {
    let (mut reaches, mut misfits) = ([[Cells::NONE; LAYERS]; SEATS], [0; SEATS]);
    for steps in 0..SEATS {
        (reaches[steps], misfits[steps]) =
            reach_of(game, Seat::ALL[(viewer.index() + steps) % SEATS]);
    }
    for (steps, reach) in reaches.iter().enumerate() {
        let seat = Seat::ALL[(viewer.index() + steps) % SEATS];
        facts.add_bits(game.hands[seat].bits(), PIECES);
        facts.add_bits(misfits[steps], PIECES);
        facts.add(game.next == seat);
        facts.add(game.is_stuck[seat]);
        let rival = |after: usize, layer: usize| reaches[(steps + after) % SEATS][layer];
        let hot = rival(1, 1) | rival(2, 1) | rival(3, 1);
        let warm = rival(1, 3) | rival(2, 3) | rival(3, 3);
        for layer in 0..LAYERS {
            let cells = if layer == 0 { reach[0] } else { reach[layer] - reach[layer - 1] };
            add_size(cells & hot, facts);
            add_size((cells & warm) - hot, facts);
            add_size(cells - warm, facts);
        }
        for middle in MIDDLES {
            add_size((reach[2] | game.placed[seat]) & middle, facts);
        }
        if steps > 0 {
            let lead = game.score(viewer) - game.score(seat) + LEAD as i32;
            facts.add_count(lead.max(0) as usize, 2 * LEAD);
        }
    }
    facts.add_count(game.filled().count() as usize / 16, PIECES);
}

#[inline(always)]
fn add_size(cells: Cells, facts: &mut Facts) {
    let count = (cells.count() as usize).min(STEPS_REACHED.len() - 1);
    facts.add_count(STEPS_REACHED[count].into(), STEPS.len());
}

/// Each layer with those before it, and a bit for each piece in hand that fits nowhere.
#[inline(always)]
fn reach_of(game: &BlokusClassic, seat: Seat) -> ([Cells; LAYERS], u64) {
    let (room, hand) = (game.room(seat), game.hands[seat]);
    let step = |cells: Cells| (cells | cells.beside()) & room.free;
    let (covered, misfits) = match hand.bits().count_ones() {
        _ if game.is_stuck[seat] => (Cells::NONE, hand.bits()),
        LARGE_HAND.. => (step(step(step(room.corners))), 0),
        _ => cover(room, hand),
    };
    let corners = room.corners & covered;
    let near = (covered.around() & room.free).around() & room.free;
    let far = (near.around() & room.free).around() & room.free;
    ([corners, step(corners) & covered, covered, near, far], misfits)
}

fn cover(room: Room<CLASSIC>, hand: Hand) -> (Cells, u64) {
    fast!({
        let (shapes, fitter) = (Shapes::get(), Fitter::new(room));
        let (mut cover, mut misfits) = (Cover::new(), 0);
        for piece in hand {
            let places = cover.add(&fitter, shapes, piece);
            misfits |= u64::from(!places.any()) << piece.index();
        }
        (cover.cells(), misfits)
    })
}
