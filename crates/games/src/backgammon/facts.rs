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
const MIDPOINT: u8 = 13;
const OF_MEN: usize = 3 * 64;
const OF_CONTACT: usize = 4 + 7 + 26 + 7 + 6 + 6 + 18 + 20 + 12;
const OF_RACE: usize = MEN as usize + 40 + 48;
const OF_GAMMONS: usize = 1 + 32;
const OF_OUTLOOK: usize = 32 + 18 + 18 + 24 + 9;
pub(super) const COUNT: usize = 2 * OF_MEN + OF_CONTACT + OF_RACE + OF_GAMMONS + OF_OUTLOOK;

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
    let mover = Mover::new(men, other);
    let [shots, pips_lost, double_shots] = if has_contact { shots(&mover) } else { [0; 3] };
    add_contact(&mover, [shots, pips_lost], has_contact, facts);

    let (pips, other_pips) = (men.pips() as usize, other.pips() as usize);
    facts.add_count(men.on(OFF).into(), MEN.into());
    facts.add_count(pips / 5, 40);
    let lead = other_pips.saturating_sub(pips);
    facts.add_count(if has_contact { lead.div_ceil(4) } else { 0 }, 16);
    facts.add_count(if has_contact { 0 } else { lead }, 32);

    facts.add(game.counts_gammons);
    let risks_gammon = game.counts_gammons && men.on(OFF) == 0;
    facts.add_count(if risks_gammon { 1 + pips_to_home(men).div_ceil(3) } else { 0 }, 32);

    let [behind, contained, if_hit, mobility] =
        if has_contact { outlook(&mover, other.rearmost()) } else { [0; 4] };
    facts.add_count(behind.div_ceil(5), 32);
    facts.add_count(contained.div_ceil(2), 18);
    facts.add_count(if_hit.div_ceil(2), 18);
    facts.add_count(mobility.div_ceil(150), 24);
    facts.add_count(double_shots.div_ceil(2) as usize, 9);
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
fn add_contact(mover: &Mover, [shots, pips_lost]: [u32; 2], has_contact: bool, facts: &mut Facts) {
    let (men, made) = (mover.men, mover.men.made());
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
    facts.add_count(count(escapes(mover, men.rearmost()) as u32).div_ceil(3), 12);
}

/// The pips until its men have passed the enemy's last one; the rolls that do not free its rear men
/// at the worst place ahead of them, and a man that is hit; and the pips that it can play freely.
#[inline(always)]
fn outlook(mover: &Mover, enemy_rearmost: u8) -> [usize; 4] {
    let (men, last_contact) = (mover.men, opposite(enemy_rearmost));
    let (mut behind, mut mobility, mut blocked) = (0, 0, [0; 2]);
    for point in 1..=BAR {
        let (count, escapes) = (usize::from(men.on(point)), escapes(mover, point));
        behind += count * usize::from((point + 1).saturating_sub(last_contact));
        mobility += count * usize::from(point.saturating_sub(HOME)) * escapes;
        if point > MIDPOINT {
            blocked[0] = blocked[0].max(if point <= men.rearmost() { 36 - escapes } else { 0 });
            blocked[1] = blocked[1].max(36 - escapes);
        }
    }
    [behind, blocked[0], blocked[1], mobility]
}

/// The rolls with which a man on a point can move by both dice.
#[inline(always)]
fn escapes(mover: &Mover, point: u8) -> usize {
    /// By the twelve points ahead of the man that are closed, with the nearest in the highest bit.
    static ESCAPES: [u8; 1 << 12] = {
        let (mut table, mut case) = ([0; _], 0);
        while case < 36 << 12 {
            let (closed, first, second) = (case / 36, case % 6 + 1, case / 6 % 6 + 1);
            let stops = closed >> (12 - first) & closed >> (12 - second);
            table[closed] += (!(stops | closed >> (12 - first - second)) & 1) as u8;
            case += 1;
        }
        table
    };
    // Bearing off is no escape.
    let closed = u64::from(mover.closed) << 12 | 0x1fff;
    ESCAPES[(closed >> point & 0xfff) as usize].into()
}

/// Of the 36 rolls: those that can hit, the pips that they cost the enemy, and those that reach two blots.
#[inline(always)]
fn shots(mover: &Mover) -> [u32; 3] {
    let mut sums = [0; 3];
    for high in 1..=6 {
        for low in 1..=high {
            let ways = if high == low { 1 } else { 2 };
            let hit = landings(mover, high, low) & mover.blots;
            sums[0] += ways * u32::from(hit != 0);
            sums[1] += ways * (hit | 1).ilog2();
            sums[2] += ways * u32::from(hit.count_ones() > 1);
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
    fn escapes_are_the_rolls_that_a_lone_man_can_play() {
        let mut rng = Rng::new(6);
        for _ in 0..2000 {
            let (closed, point) = (rng.bits() as u32 & POINTS, 1 + rng.below(BAR.into()) as u8);
            let mover = Mover { men: Men::new([(point, 1)]).unwrap(), closed, blots: 0 };
            let plays = |first, second| {
                let next = mover.steps(first, BAR).map(|step| mover.after(step));
                next.flat_map(|it| it.steps(second, BAR)).any(|step| step.to() != OFF)
            };
            let rolls = (1..=6).flat_map(|a| (1..=6).filter(move |&b| plays(a, b) || plays(b, a)));
            assert_eq!(escapes(&mover, point), rolls.count(), "{closed:b} from {point}");
        }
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
