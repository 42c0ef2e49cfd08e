//! What a network is told of a side: where its men stand, the shots that it has, and how it is hemmed in.
//!
//! Only positions before a roll are judged. A race has facts of its own, since the men that block
//! or can be hit are worth something else there.

use plyworks_core::{Facts, Side};

use super::men::{BAR, HOME, MEN, Men, OFF, POINTS, opposite};
use super::plays::Mover;
use super::rules::{Backgammon, Dice};

/// The most men on a point that are counted.
const STACK: usize = 8;
const OF_MEN: usize = 3 * 64;
const OF_CONTACT: usize = 4 + 7 + 26 + 7 + 6 + 6 + 18 + 20 + 12;
const OF_RACE: usize = MEN as usize + 40 + 48;
const OF_GAMMONS: usize = 1 + 32;
pub(super) const COUNT: usize = 2 * OF_MEN + OF_CONTACT + OF_RACE + OF_GAMMONS;

#[inline(always)]
pub(super) fn list(game: &Backgammon, side: Side, facts: &mut Facts) {
    if let Dice::Rolled(_) = game.dice {
        return;
    }
    let (men, other) = (game.of(side), game.of(!side));
    let has_contact = men.rearmost() + other.rearmost() > BAR;
    let stacks = stacks(men);
    for applies in [has_contact, !has_contact] {
        for word in stacks {
            facts.add_bits(if applies { word } else { 0 }, 64);
        }
    }
    add_contact(men, other, has_contact, facts);

    let (pips, other_pips) = (men.pips() as usize, other.pips() as usize);
    facts.add_count(men.on(OFF).into(), MEN.into());
    facts.add_count(pips / 5, 40);
    let lead = other_pips.saturating_sub(pips);
    facts.add_count(if has_contact { lead.div_ceil(4) } else { 0 }, 16);
    facts.add_count(if has_contact { 0 } else { lead }, 32);

    facts.add(game.counts_gammons);
    let risks_gammon = game.counts_gammons && men.on(OFF) == 0;
    facts.add_count(if risks_gammon { 1 + pips_to_home(men).div_ceil(3) } else { 0 }, 32);
}

/// A byte for each point, with a bit for each man on it.
#[inline(always)]
fn stacks(men: Men) -> [u64; OF_MEN / 64] {
    let mut words = [0; _];
    for point in 0..usize::from(BAR) - 1 {
        let count = usize::from(men.on(point as u8 + 1)).min(STACK);
        words[point / 8] |= ((1 << count) - 1) << (point % 8 * STACK);
    }
    words
}

fn pips_to_home(men: Men) -> usize {
    (HOME + 1..=BAR).map(|point| usize::from(point - HOME) * usize::from(men.on(point))).sum()
}

#[inline(always)]
fn add_contact(men: Men, other: Men, has_contact: bool, facts: &mut Facts) {
    let (mover, made) = (Mover::new(men, other), men.made());
    let [shots, pips_lost, escapes] = if has_contact { rolls(&mover) } else { [0; 3] };
    let count = |number: u32| usize::from(has_contact) * number as usize;
    let one_of = |place: u32| u64::from(has_contact) << place;
    let entries_closed = (mover.closed >> opposite(HOME)).count_ones();
    let prime = std::iter::successors(Some(made), |run| Some(run & run >> 1));

    facts.add_count(men.on(BAR).into(), 4);
    facts.add_bits(u64::from(men.on(BAR) > 0) << entries_closed, 7);
    facts.add_bits(one_of(men.rearmost().into()), 26);
    facts.add_bits(one_of((made >> (opposite(HOME) - 1) | 1).ilog2()), 7);
    facts.add_count(count((made & ((2 << HOME) - 1)).count_ones()), 6);
    facts.add_count(count(prime.take_while(|&run| run != 0).count() as u32), 6);
    facts.add_count(shots.div_ceil(2) as usize, 18);
    facts.add_count(pips_lost.div_ceil(27) as usize, 20);
    facts.add_count(escapes.div_ceil(3) as usize, 12);
}

/// Of the 36 rolls: those that can hit, the pips that they cost the enemy, and those with which the
/// rearmost man can move by both dice.
#[inline(always)]
fn rolls(mover: &Mover) -> [u32; 3] {
    let (open, mut sums) = (POINTS & !mover.closed, [0; 3]);
    let last = 1_u32 << mover.men.rearmost();
    for high in 1..=6 {
        for low in 1..=high {
            let ways = if high == low { 1 } else { 2 };
            let hit = landings(mover, high, low) & mover.blots;
            let by_both = ((last >> high & open) >> low | (last >> low & open) >> high) & open;
            sums[0] += ways * u32::from(hit != 0);
            sums[1] += ways * (hit | 1).ilog2();
            sums[2] += ways * u32::from(by_both != 0);
        }
    }
    sums
}

/// The points on which a roll can land a man. It may be that the other die then has no use.
#[inline(always)]
fn landings(mover: &Mover, high: u8, low: u8) -> u32 {
    let (held, waiting) = (mover.men.held(), mover.men.on(BAR));
    let step = |from: u32, die: u8| from >> die & POINTS & !mover.closed;
    if high == low {
        let mut reached = if waiting > 0 { step(1 << BAR, high) } else { 0 };
        let may_move = waiting == 0 || reached != 0;
        for die in 0..4 {
            let starts = if may_move && die >= waiting { held & POINTS | reached } else { 0 };
            reached |= step(starts, high);
        }
        return reached;
    }
    let starts = if waiting > 0 { 1 << BAR } else { held };
    let then = |first: u32, die| match waiting {
        0 => step(first, die),
        1 if first != 0 => step(first | held & POINTS, die),
        _ => 0,
    };
    let (by_high, by_low) = (step(starts, high), step(starts, low));
    by_high | by_low | then(by_high, low) | then(by_low, high)
}

#[cfg(test)]
mod tests {
    use plyworks_core::{Rng, Rules, Turn};

    use super::super::Move;
    use super::*;

    /// Every point that some order of steps reaches, found a step at a time.
    fn reached(mover: Mover, dice: &[u8]) -> u32 {
        let Some((&die, rest)) = dice.split_first() else { return 0 };
        let points = mover.steps(die, BAR).map(|it| 1 << it.to() | reached(mover.after(it), rest));
        points.fold(0, |all, some| all | some) & POINTS
    }

    #[test]
    fn landings_are_those_of_the_steps() {
        let (mut game, mut rng, mut checked) = (Backgammon::default(), Rng::new(5), 0);
        while checked < 5000 {
            if let Some(Move::Roll([high, low])) = game.rolled() {
                let (mover, dice) = (game.mover(), if high == low { 4 } else { 2 });
                let orders = [[high, low, high, low], [low, high, low, high]];
                let expected = orders.iter().fold(0, |all, it| all | reached(mover, &it[..dice]));
                assert_eq!(landings(&mover, high, low), expected, "{game}");
                checked += 1;
            }
            game.play(game.random_move(&mut rng).unwrap());
            game = if game.turn() == Turn::Over { Backgammon::default() } else { game };
        }
    }
}
