//! The evaluator of Bacteria: the stones that each side has, could lose, and could take.

use plyworks_core::{Evaluator, Game, Pruning, Rng, Side};

use super::bits::Bits;
use super::board::{Board, Links};
use super::rules::{Sized, on_board};
use super::{Bacteria, Stone};
use crate::linear::{Linear, ONE, Rows, linear_hooks};
use crate::{fast, fitted};

/// Each row has the side to move's facts, and then the same of its opponent.
const ROWS: &Rows = &[
    ("stones", "stones", 2 * 4),
    ("groups", "stones", 2 * 4),
    ("under threat", "groups under threat", 2 * 7),
    ("within reach", "groups within reach", 2 * 6),
];
const FACTS: usize = 42;
/// Over so many last plies the count of stones comes to decide the game.
const CLOSING_PLIES: i32 = 32;

/// Bacteria's evaluator. Its terms are stones, groups under threat, and groups within reach.
#[derive(Clone, Debug)]
pub struct Groups(Linear<FACTS>);

impl Groups {
    /// The evaluator, with the weights that were fitted on its own games.
    pub fn new() -> Self {
        fitted(Self(Linear::new(ROWS)), include_str!("weights.txt"))
    }

    #[inline(never)]
    fn counted(game: &Bacteria) -> [i32; FACTS] {
        facts(game)
    }
}

impl Default for Groups {
    fn default() -> Self {
        Self::new()
    }
}

#[inline(always)]
fn facts(game: &Bacteria) -> [i32; FACTS] {
    let mut facts = [0; FACTS];
    let closing = (CLOSING_PLIES - game.plies_left as i32).max(0);
    on_board!(&game.board, |board| {
        let links = board.links();
        for (who, side) in [game.turn, !game.turn].into_iter().enumerate() {
            let (stones, groups, threats, reach) = of_side(board, &links, side, closing);
            facts[4 * who..][..4].copy_from_slice(&stones);
            facts[8 + 4 * who..][..4].copy_from_slice(&groups);
            facts[16 + 7 * who..][..7].copy_from_slice(&threats);
            facts[30 + 6 * who..][..6].copy_from_slice(&reach);
        }
    });
    facts
}

#[inline(always)]
fn of_side<B: Bits>(
    board: &Board<B>,
    links: &Links<B>,
    side: Side,
    closing: i32,
) -> ([i32; 4], [i32; 4], [i32; 7], [i32; 6]) {
    let (own, enemy, neutral) =
        (board.owned[side.index()], board.owned[(!side).index()], board.neutral());
    let count = |stones: B| stones.count() as i32;
    let (held, groups) = (count(own).max(1), links.count_trees(own) as i32);
    let share = |stones: i32, of: i32| ONE * stones / of.max(1);

    let (mut threatened, mut largest, mut second) = (B::default(), 0, 0);
    links.each_group(
        board.faced(enemy, 1) & own,
        #[inline(always)]
        |group| {
            threatened = threatened | group;
            (largest, second) = (largest.max(count(group)), second.max(largest.min(count(group))));
        },
    );
    let soon = links.group(board.faced(enemy, 2) & own) & !threatened;
    let next = links.group(board.faced(own, 1) & neutral);
    let later = links.group((board.faced(own, 2) | board.faced(own, 3)) & neutral) & !next;
    // A neutral group that faces the enemy is a bridge to it.
    let beyond = board.faced(next, 1);
    (
        [
            ONE * held / 4,
            share(held, held + count(enemy)) * 4,
            ONE * (8 - held).max(0),
            held * closing / 2,
        ],
        [
            ONE * groups,
            ONE * i32::from(groups <= 1),
            ONE * i32::from(groups <= 2),
            ONE * i32::from(groups <= 4),
        ],
        [
            ONE * largest / 4,
            ONE * second / 4,
            ONE * count(threatened) / 4,
            4 * share(largest, held),
            4 * share(count(threatened), held),
            4 * ONE * i32::from(largest == held),
            ONE * count(soon) / 4,
        ],
        [
            ONE * count(next) / 4,
            ONE * count(later) / 4,
            ONE * count(board.aimed_at(neutral) & own),
            ONE * count(board.aimed_at(enemy) & own),
            ONE * count(beyond & enemy),
            ONE * count(beyond & neutral & !next),
        ],
    )
}

/// What turning a stone takes: 4 for each enemy stone, and 1 for a neutral one.
fn spoils(game: &Bacteria, stone: Stone) -> i32 {
    fast!(on_board!(&game.board, |board| {
        let faced = board.faced(Bits::of(stone.0.into()), 1) & !board.owned[game.turn.index()];
        let worth = if (faced & board.neutral()).any() { 1 } else { 4 };
        if faced.any() { worth * board.links().group(faced).count() as i32 } else { 0 }
    }))
}

impl Evaluator<Bacteria> for Groups {
    linear_hooks!(Bacteria, facts);

    #[inline(always)]
    fn order(&self, game: &Bacteria) -> impl Fn(Stone) -> i32 {
        // Most stones take nothing, and one look at the usual board finds them all.
        let takers = match &game.board {
            Sized::Small(board) => {
                Some(board.aimed_at(board.owned[(!game.turn).index()] | board.neutral()))
            }
            Sized::Large(_) => None,
        };
        #[inline(always)]
        move |stone| {
            let may_take = takers.is_none_or(|takers| takers.has(stone.0.into()));
            match if may_take { spoils(game, stone) } else { 0 } {
                0 => 0,
                spoils => 4096 + 1024 * spoils,
            }
        }
    }

    fn pruning(&self) -> Pruning {
        let mut pruning = Pruning::NONE;
        (pruning.reduction, pruning.late_moves) = (50, 8);
        pruning
    }

    #[inline(always)]
    fn priors(&self, game: &Bacteria) -> impl Fn(Stone) -> f32 {
        |stone| 1.0 + spoils(game, stone) as f32
    }

    /// A stone that takes enemy stones, or failing that neutral ones.
    fn rollout_move(&self, game: &Bacteria, rng: &mut Rng) -> Option<Stone> {
        let mut chosen = None;
        on_board!(&game.board, |board| {
            let prey = [board.owned[(!game.turn).index()], board.neutral()];
            let takers = prey.map(|prey| board.aimed_at(prey) & board.owned[game.turn.index()]);
            let takers = if takers[0].any() { takers[0] } else { takers[1] };
            let mut place = rng.below(takers.count() as usize);
            takers.each(|cell| {
                chosen = if place == 0 { Some(Stone(cell as u16)) } else { chosen };
                place = place.wrapping_sub(1);
            });
        });
        chosen.or_else(|| game.random_move(rng))
    }
}
