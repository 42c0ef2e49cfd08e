//! What the generic searches are told of Blokus.

use std::sync::{Arc, LazyLock};

use plyworks_core::{Evaluator, Pruning, Rng, rough_exp};

use super::cells::Cells;
use super::pieces::Shapes;
use super::placements::{Fitter, Room};
use super::policy::{self, Policy};
use super::value::{self, Value};
use super::{Blokus, Move};
use crate::{fast, fitted};

/// What a unit of policy logit counts in `pvs`, beside its killers and history.
const ORDER_PER_LOGIT: i32 = 256;

/// The evaluator of Blokus. It weighs each empty cell by how soon either side can cover it.
/// Its terms are squares placed, live corners, territory, and pieces that no longer fit.
#[derive(Clone, Debug)]
pub struct Territory(Arc<Tables>);

#[derive(Debug)]
struct Tables {
    weights: Vec<i32>,
    value: Value,
    policy: Policy,
}

fn rows() -> impl Iterator<Item = (&'static str, usize)> {
    value::rows().chain(policy::rows())
}

impl Territory {
    /// The evaluator, with the weights that were fitted on its own games.
    pub fn new() -> Self {
        static FITTED: LazyLock<Territory> =
            LazyLock::new(|| fitted(Territory::with(&[]), include_str!("weights.txt")));
        FITTED.clone()
    }

    fn with(weights: &[i32]) -> Self {
        let mut weights = weights.to_vec();
        weights.resize(rows().map(|(_, length)| length).sum(), 0);
        let (value, policy) = (Value::new(&weights), Policy::new(&weights[value::WEIGHTS..]));
        Self(Arc::new(Tables { weights, value, policy }))
    }
}

impl Default for Territory {
    fn default() -> Self {
        Self::new()
    }
}

impl Evaluator<Blokus> for Territory {
    fn evaluate(&mut self, game: &Blokus) -> i32 {
        self.0.value.evaluate(game)
    }

    fn terms(&mut self, game: &Blokus, mut emit: impl FnMut(&'static str, i32)) {
        self.0.value.terms(game).into_iter().for_each(|(name, value)| emit(name, value));
    }

    fn weights(&self, mut emit: impl FnMut(&'static str, &[i32])) {
        let mut start = 0;
        for (name, length) in rows() {
            emit(name, &self.0.weights[start..][..length]);
            start += length;
        }
    }

    fn set_weights(&mut self, weights: &[i32]) {
        *self = Self::with(weights);
    }

    fn features(&mut self, game: &Blokus, emit: impl FnMut(usize, f32)) {
        value::features(game, emit);
    }

    fn move_features(
        &self,
        game: &Blokus,
        moves: &[Move],
        mut emit: impl FnMut(usize, usize, f32),
    ) {
        let amount = 1.0 / policy::UNIT as f32;
        policy::features(game, moves, |mv, place| emit(mv, value::WEIGHTS + place, amount));
    }

    /// There are too many moves to learn which answers which.
    const MOVE_CLASSES: usize = 0;

    #[inline]
    fn move_class(&self, _: &Blokus, _: Move) -> usize {
        0
    }

    #[inline(always)]
    fn order(&self, game: &Blokus) -> impl Fn(Move) -> i32 {
        let logit = self.0.policy.of(game);
        #[inline(always)]
        move |mv| logit(mv) * ORDER_PER_LOGIT
    }

    fn pruning(&self) -> Pruning {
        let mut pruning = Pruning::NONE;
        (pruning.reduction, pruning.late_moves, pruning.reverse_futility) = (75, 10, 70);
        (pruning.futility, pruning.singular) = (150, 25);
        pruning
    }

    #[inline(always)]
    fn priors(&self, game: &Blokus) -> impl Fn(Move) -> f32 {
        let logit = self.0.policy.of(game);
        #[inline(always)]
        move |mv| rough_exp(logit(mv) as f32 / policy::UNIT as f32)
    }

    fn rollout_move(&self, game: &Blokus, rng: &mut Rng) -> Option<Move> {
        Some(fast!(hasty_move(game, rng)))
    }
}

/// One of the largest pieces that fit; in three moves of four, onto a corner of the opponent's
/// if that piece can.
#[inline(always)]
fn hasty_move(game: &Blokus, rng: &mut Rng) -> Move {
    let (room, shapes) = (game.room(game.turn), Shapes::get());
    let targets = if rng.below(4) > 0 { game.room(!game.turn).corners } else { Cells::NONE };
    let (fitter, blocker) = (Fitter::new(room), Fitter::new(Room { corners: targets, ..room }));
    let mut best = (0, Move::PASS);
    for piece in game.hand(game.turn) {
        if piece.size() < best.1.size() {
            break;
        }
        for (number, shape) in shapes.of(piece) {
            let origins = fitter.origins(shape);
            if origins.any() {
                let blocks = origins & blocker.origins(shape);
                let lot = rng.bits() >> 1 | u64::from(blocks.any()) << 63;
                if lot >= best.0 {
                    let origins = if blocks.any() { blocks } else { origins };
                    best =
                        (lot, Move::new(number, origins.nth(rng.below(origins.count() as usize))));
                }
            }
        }
    }
    best.1
}
