//! The evaluator of inverse chess: who will have more men home when the un-moves run out.

use cozy_chess::{Color, Piece, Square, get_knight_moves};
use plyworks_core::{Evaluator, Pruning};

use super::Inverse;
use super::homing::{FAR, Homing};
use super::men::{KINDS, PAWNS};
use super::moves::{Unmove, Way};
use crate::chess::moves::attacks;
use crate::fitted;
use crate::linear::{Linear, ONE, Rows, linear_hooks};

/// The facts are those of the side that acts, less its opponent's. A row has their weights for
/// when no un-move is left, for when [`STAGE`] are, and for when three times as many are.
const ROWS: &Rows = &[
    ("home", "men at home", 3 * HOME),
    ("distance", "distance from home", 3 * DISTANCE),
    ("missing", "missing men", 3 * MISSING),
    ("files", "pawns on the wrong file", 3 * FILES),
    ("vacated", "vacated square", 3 * VACATED),
];
const HOME: usize = 4;
const DISTANCE: usize = Piece::NUM * FAR + 2;
const MISSING: usize = 6;
const FILES: usize = 3;
const VACATED: usize = 6;
const FACTS: usize = 3 * (HOME + DISTANCE + MISSING + FILES + VACATED);
const STAGE: i32 = 16;

/// The evaluator of inverse chess. Its terms are men at home, distance from home, missing men,
/// pawns on the wrong file, and the vacated square.
#[derive(Clone, Debug)]
pub struct Homeward(Linear<FACTS>);

impl Homeward {
    /// The evaluator, with the weights that were fitted on its own games.
    pub fn new() -> Self {
        fitted(Self(Linear::new(ROWS)), include_str!("weights.txt"))
    }

    #[inline(never)]
    fn counted(game: &Inverse) -> [i32; FACTS] {
        facts(game)
    }
}

impl Default for Homeward {
    fn default() -> Self {
        Self::new()
    }
}

pub(super) struct Tally {
    pub(super) home: [i32; HOME],
    pub(super) distance: [i32; DISTANCE],
    pub(super) missing: [i32; MISSING],
    pub(super) files: [i32; FILES],
}

impl Tally {
    #[inline(always)]
    pub(super) fn new(game: &Inverse, side: Color, homing: &Homing, mut moves: i32) -> Self {
        let (home, goals) = (game.men.at_home(&game.target, side), game.target.side(side));
        // The men that could get home in time, nearest first.
        let (mut distance, mut in_time) = ([0; DISTANCE], 0);
        distance[..Piece::NUM * FAR].copy_from_slice(homing.distances.as_flattened());
        for steps in 1..FAR as i32 {
            let men: i32 = homing.distances.iter().map(|counts| counts[steps as usize - 1]).sum();
            let arriving = men.min(moves / steps);
            (in_time, moves) = (in_time + arriving, moves - arriving * steps);
        }
        (distance[DISTANCE - 2], distance[DISTANCE - 1]) = (in_time, moves.min(8));
        let [knights, light, dark, rooks, queens, pawns] =
            game.missing[side as usize].map(i32::from);
        let surplus =
            [knights, light, dark, rooks, queens].map(|count| (-count).max(0)).into_iter().sum();
        Self {
            home: [
                home.len() as i32,
                (home & game.men.get(side, Piece::Pawn)).len() as i32,
                (goals & game.men.side(!side)).len() as i32,
                ((goals & game.men.side(side)) - home).len() as i32,
            ],
            distance,
            missing: [
                pawns,
                knights.max(0),
                light.max(0) + dark.max(0),
                rooks.max(0),
                queens.max(0),
                surplus,
            ],
            files: [
                homing.wrong_file[0],
                homing.wrong_file[1],
                homing
                    .bare_files
                    .0
                    .to_le_bytes()
                    .into_iter()
                    .fold(0, |all, rank| all | rank)
                    .count_ones() as i32,
            ],
        }
    }
}

/// Having the move, and what the vacated square offers: any spawn, a forced one, a man at home, a
/// man one un-move from it, or a pawn for a bare file.
#[inline(always)]
pub(super) fn vacated(game: &Inverse, homing: &Homing) -> [i32; VACATED] {
    let Some(square) = game.vacated else { return [1, 0, 0, 0, 0, 0] };
    let (mut at_home, mut near) = (false, false);
    for (count, (piece, stands_on)) in game.missing[game.actor as usize].into_iter().zip(KINDS) {
        if count > 0 && stands_on.has(square) {
            at_home |= game.target.get(game.actor, piece).has(square);
            near |= piece != Piece::Pawn && is_one_from_home(game, piece, square);
        }
    }
    let fills_file = game.missing[game.actor as usize][PAWNS] > 0 && homing.bare_files.has(square);
    [true, true, game.must_spawn, at_home, near, fills_file].map(i32::from)
}

#[inline(always)]
fn is_one_from_home(game: &Inverse, piece: Piece, square: Square) -> bool {
    let occupied = game.men.occupied();
    let reach = if piece == Piece::Knight {
        get_knight_moves(square)
    } else {
        attacks(piece, square, occupied)
    };
    !reach.is_disjoint(game.target.get(game.actor, piece) - occupied)
}

#[inline(always)]
fn facts(game: &Inverse) -> [i32; FACTS] {
    let left = i32::from(game.left);
    let homings = [Homing::new(game, game.actor), Homing::new(game, !game.actor)];
    let own = Tally::new(game, game.actor, &homings[0], (left + 1) / 2);
    let other = Tally::new(game, !game.actor, &homings[1], left / 2);
    let (end, start) =
        (ONE * (STAGE - left).max(0) / STAGE, (ONE * (left - STAGE) / (2 * STAGE)).clamp(0, ONE));
    let (mut facts, mut at) = ([0; FACTS], 0);
    let mut add = |own: &[i32], other: &[i32]| {
        for share in [end, ONE - end - start, start] {
            for (fact, (own, other)) in facts[at..].iter_mut().zip(own.iter().zip(other)) {
                *fact = (own - other) * share;
            }
            at += own.len();
        }
    };
    add(&own.home, &other.home);
    add(&own.distance, &other.distance);
    add(&own.missing, &other.missing);
    add(&own.files, &other.files);
    add(&vacated(game, &homings[0]), &[0; VACATED]);
    facts
}

/// 1 for a move that brings a man home, and −1 for one that takes him away.
#[inline]
fn homecoming(game: &Inverse, mv: Unmove) -> i32 {
    let goals = game.target.get(game.actor, mv.piece);
    i32::from(goals.has(mv.to)) - i32::from(mv.way != Way::Spawn && goals.has(mv.from))
}

impl Evaluator<Inverse> for Homeward {
    linear_hooks!(Inverse, facts);

    #[inline(always)]
    fn noisy_moves(&self, game: &Inverse, emit: impl FnMut(Unmove)) {
        game.spawns(emit);
    }

    #[inline]
    fn is_noisy(&self, _: &Inverse, mv: Unmove) -> bool {
        mv.way == Way::Spawn
    }

    #[inline]
    fn in_danger(&self, game: &Inverse) -> bool {
        game.must_spawn || game.en_passant.is_some()
    }

    const MOVE_CLASSES: usize = Piece::NUM * 64;

    #[inline]
    fn move_class(&self, _: &Inverse, mv: Unmove) -> usize {
        mv.piece as usize * 64 + mv.to as usize
    }

    #[inline(always)]
    fn order(&self, game: &Inverse) -> impl Fn(Unmove) -> i32 {
        #[inline(always)]
        |mv| 4096 * homecoming(game, mv)
    }

    fn pruning(&self) -> Pruning {
        let mut pruning = Pruning::NONE;
        (pruning.reduction, pruning.late_moves, pruning.reverse_futility) = (40, 6, 150);
        pruning
    }

    #[inline(always)]
    fn priors(&self, game: &Inverse) -> impl Fn(Unmove) -> f32 {
        |mv| {
            [0.2, 1.0, 4.0][(homecoming(game, mv) + 1) as usize]
                * if mv.way == Way::Spawn { 4.0 } else { 1.0 }
        }
    }
}
