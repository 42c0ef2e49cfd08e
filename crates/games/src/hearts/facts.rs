//! What a network is told of a seat's view: its cards beside those still out, the trick, and the points.
//!
//! The other seats are counted from its left. A network knows only the present deal, so between two
//! deals it is told how the last one ended.

use plyworks_core::{Facts, Seat};

use super::cards::{CLUBS, Cards, DIAMONDS, HEARTS, PACK, PENALTIES, QUEEN_OF_SPADES, SPADES};
use super::rules::{HAND, Hearts, PASSED, Phase, SEATS};

/// So many of its lowest and its highest cards in a suit are compared with those that are out.
const LOWEST: usize = 4;
const HIGHEST: usize = 3;
const OF_SUIT: usize = 13 + 7 + 13 + 5 + 6 * LOWEST + 5 * HIGHEST + 3 * 5 + 3;
const OF_WINNER: usize = 3 + 4 + 8 + 6 + 3 + 1 + 3 + 1;
const OF_TRICK: usize = SEATS * SEATS + SEATS + 2 * OF_WINNER;
const OF_DEAL: usize = 3 * 3 + 13 + 1 + 3 + 7;
pub(super) const COUNT: usize = 4 * OF_SUIT + OF_TRICK + OF_DEAL + SEATS * 26 + 3;

#[inline(always)]
pub(super) fn list(game: &Hearts, seat: Seat, facts: &mut Facts) {
    let is_dealt = game.phase != Phase::Dealing;
    let (hand, gone) = if is_dealt { (game.hands[seat], game.gone()) } else { (0, PACK) };
    let (out, round) = (PACK & !(hand | gone), |steps| Seat::ALL[(seat.index() + steps) % SEATS]);
    let to_receiver = (game.receiver(seat).index() + SEATS - seat.index()) % SEATS;
    for suit in [CLUBS, DIAMONDS, SPADES, HEARTS] {
        let ranks = |cards: Cards| (cards & suit) >> suit.trailing_zeros();
        add_suit(ranks(hand), ranks(out), facts);
        let honours_passed = ranks(game.passed[seat] & out) >> 8;
        for other in 1..SEATS {
            facts.add_bits(if other == to_receiver { honours_passed } else { 0 }, 5);
        }
        (1..SEATS).for_each(|other| facts.add(game.lacks[round(other)] & suit == suit));
    }
    add_trick(game, seat, out, facts);

    let is_passing = game.phase == Phase::Passing;
    let left_to_pass = usize::from(PASSED - game.passing(seat)).min(2);
    facts.add_bits(u64::from(is_passing) << (3 * to_receiver + left_to_pass) >> 3, 3 * 3);
    let tricks = (gone.count_ones() as usize / SEATS).min(usize::from(HAND) - 1);
    facts.add_count(if is_passing { 0 } else { 1 + tricks }, 13);
    facts.add(gone & PENALTIES != 0);
    // Low spades are what keeps the queen, or the cards above it, from being forced out.
    let danger = SPADES & !(QUEEN_OF_SPADES - 1);
    let is_exposed = hand & danger != 0 && gone & QUEEN_OF_SPADES == 0;
    for cards in [hand, out, game.trick.set()] {
        facts.add(cards & QUEEN_OF_SPADES != 0);
    }
    let guards = (hand & SPADES & !danger).count_ones().min(6);
    facts.add_bits(u64::from(is_exposed) << guards, 7);

    let taken = if is_dealt { game.taken } else { game.last_taken };
    (0..SEATS).for_each(|other| facts.add_count(taken[round(other)].into(), 26));
    let takers = taken.iter().filter(|&&points| points > 0).count();
    facts.add_count(takers, 2);
    facts.add(takers == 1 && taken[seat] > 0);
}

/// The ranks that it holds of a suit, and those that the others do.
#[inline(always)]
fn add_suit(own: u64, out: u64, facts: &mut Facts) {
    facts.add_bits(own, 13);
    facts.add_count(own.count_ones() as usize, 7);
    facts.add_count(out.count_ones() as usize, 13);
    facts.add_bits(out >> 8, 5);
    let mut rest = own;
    for _ in 0..LOWEST {
        let below = out & (rest ^ rest.wrapping_sub(1));
        facts.add_count(if rest == 0 { 0 } else { 1 + below.count_ones() as usize }, 6);
        rest &= rest.wrapping_sub(1);
    }
    rest = own;
    for _ in 0..HIGHEST {
        let top = (rest | 1).ilog2();
        facts.add_count(if rest == 0 { 0 } else { 1 + (out >> top).count_ones() as usize }, 5);
        rest &= !(1 << top);
    }
}

/// Who has led and who is winning; and how safe that card is, apart for the seat's own and another's.
#[inline(always)]
fn add_trick(game: &Hearts, seat: Seat, out: Cards, facts: &mut Facts) {
    let (trick, from_seat) = (game.trick, |it: Seat| (it.index() + SEATS - seat.index()) % SEATS);
    let (table, winner) = (trick.set(), trick.winner());
    let played = table.count_ones() as usize;
    let is_playing = u64::from(game.phase == Phase::Playing);
    facts.add_bits(is_playing << (SEATS * played + from_seat(trick.leader)), SEATS * SEATS);
    facts.add_bits(u64::from(played > 0) << from_seat(winner), SEATS);

    let (suit, best) = trick.cards[winner].map_or((0, 1), |card| (card.suit(), card.bit()));
    let waiting = Seat::all(SEATS).filter(|&other| trick.cards[other].is_none() && other != seat);
    let voids = waiting.filter(|&other| game.lacks[other] & suit == suit).count();
    for applies in [winner == seat, winner != seat].map(|is_so| is_so && played > 0) {
        let count = |cards: Cards| usize::from(applies) * cards.count_ones() as usize;
        facts.add_count(count(table), 3);
        facts.add_bits(u64::from(applies) << (suit.trailing_zeros() / 16), 4);
        facts.add_count(count(out & suit & !(best - 1)), 8);
        facts.add_count(count(out & suit & (best - 1)), 6);
        facts.add_count(count(table & HEARTS), 3);
        facts.add(count(table & QUEEN_OF_SPADES) > 0);
        facts.add_count(usize::from(applies) * voids, 3);
        facts.add(applies && voids > 0 && out & QUEEN_OF_SPADES != 0);
    }
}
