//! An evaluator with a network on top.

use super::Network;
use super::file::PROMISE_UNIT;
use super::stack::{Promises, Stack};
use crate::machine::{Cpu, lanes};
use crate::{Evaluator, Game, Pruning, Rng};

/// The term for what the network adds to the evaluator's.
const TERM: &str = "network";
/// What [`Evaluator::order`] gives a move for being e times as likely as another.
const ORDER_UNIT: i32 = 8192;

/// An evaluator whose evaluation a [`Network`] corrects or replaces, and whose priors it sharpens.
/// All other advice is the evaluator's own. A game without one uses [`Blind`](crate::Blind).
#[derive(Clone, Debug)]
pub struct Learned<E> {
    inner: E,
    stack: Option<Stack>,
    scale: f32,
}

impl<E> Learned<E> {
    /// Without a network it is just `evaluator`.
    ///
    /// # Panics
    /// If the network was read for a game with other facts.
    pub fn new<G: Game>(evaluator: E, network: impl Into<Option<Network>>) -> Self
    where
        E: Evaluator<G>,
    {
        let stack = network.into().map(|network| {
            assert!(network.0.shape.suits::<G>(), "the network is for another game");
            Stack::new(network, Cpu::detect())
        });
        let reward = evaluator.expected_reward(100);
        let scale = 100.0 / libm::logf(reward / (1.0 - reward));
        Self { inner: evaluator, stack, scale: if scale.is_normal() { scale.abs() } else { 100.0 } }
    }

    /// The same with other instructions than the processor's best, which give the same numbers.
    #[must_use]
    #[doc(hidden)]
    pub fn on(self, cpu: Cpu) -> Self {
        Self { stack: self.stack.map(|stack| Stack::new(stack.network, cpu)), ..self }
    }

    /// The evaluation that stands for odds of e to 1.
    #[doc(hidden)]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    #[inline(always)]
    fn promises<G: Game>(&self, game: &G) -> Option<Promises> {
        let ranks_moves =
            |stack: &&Stack| G::MOVE_FACTS > 0 && stack.network.0.shape.move_facts > 0;
        self.stack.as_ref().filter(ranks_moves).map(|stack| stack.promises(game))
    }
}

#[inline(always)]
fn promise<G: Game>(promises: &Promises, game: &G, mv: G::Move) -> i32 {
    let mut sum = 0;
    game.move_facts(
        mv,
        #[inline(always)]
        |fact| sum += i32::from(lanes::get(promises, fact % crate::Facts::MAX_OF_MOVES)),
    );
    sum
}

// A hook that was not passed on would silently fall back to its default.
#[warn(clippy::missing_trait_methods)]
impl<G: Game, E: Evaluator<G>> Evaluator<G> for Learned<E> {
    #[inline(always)]
    fn evaluate(&mut self, game: &G) -> i32 {
        self.evaluate_until(game, || false).unwrap_or(0)
    }

    #[inline(always)]
    fn evaluate_until(&mut self, game: &G, stop: impl FnMut() -> bool) -> Option<i32> {
        let mut learned = 0;
        if G::FACTS > 0
            && let Some(stack) = &mut self.stack
            && let Some(log_odds) = stack.log_odds(game)
        {
            learned = (log_odds * self.scale) as i32;
            if !stack.network.corrects() {
                return Some(learned);
            }
        }
        Some(learned.saturating_add(self.inner.evaluate_until(game, stop)?))
    }

    fn terms(&mut self, game: &G, mut emit: impl FnMut(&'static str, i32)) {
        let mut explained = 0_i32;
        self.inner.terms(game, |name, value| {
            explained = explained.saturating_add(value);
            emit(name, value);
        });
        if self.stack.is_some() {
            emit(TERM, self.evaluate(game).saturating_sub(explained));
        }
    }

    #[inline(always)]
    fn order(&self, game: &G) -> impl Fn(G::Move) -> i32 {
        let (order, promises) = (self.inner.order(game), self.promises(game));
        #[inline(always)]
        move |mv| match &promises {
            Some(promises) if G::MOVE_FACTS > 0 => order(mv).saturating_add(
                promise(promises, game, mv).saturating_mul(ORDER_UNIT / PROMISE_UNIT),
            ),
            _ => order(mv),
        }
    }

    #[inline(always)]
    fn priors(&self, game: &G) -> impl Fn(G::Move) -> f32 {
        let (prior, promises) = (self.inner.priors(game), self.promises(game));
        #[inline(always)]
        move |mv| match &promises {
            Some(promises) if G::MOVE_FACTS > 0 => {
                let log_odds = promise(promises, game, mv) as f32 / PROMISE_UNIT as f32;
                prior(mv) * libm::expf(log_odds.clamp(-20.0, 20.0))
            }
            _ => prior(mv),
        }
    }

    fn start(&mut self, root: &G, seed: u64) {
        self.stack.iter_mut().for_each(Stack::start);
        self.inner.start(root, seed);
    }

    #[inline(always)]
    fn push(&mut self, before: &G, mv: Option<G::Move>, after: &G) {
        self.stack.iter_mut().for_each(Stack::push);
        self.inner.push(before, mv, after);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.stack.iter_mut().for_each(Stack::pop);
        self.inner.pop();
    }

    const MOVE_CLASSES: usize = E::MOVE_CLASSES;

    delegate::delegate! {
        #[inline(always)]
        to self.inner {
            fn expected_reward(&self, evaluation: i32) -> f32;
            fn noise(&self) -> f32;
            fn weights(&self, emit: impl FnMut(&'static str, &[i32]));
            fn set_weights(&mut self, weights: &[i32]);
            fn features(&mut self, game: &G, emit: impl FnMut(usize, f32));
            fn move_features(&self, game: &G, moves: &[G::Move], emit: impl FnMut(usize, usize, f32));
            fn noisy_moves(&self, game: &G, emit: impl FnMut(G::Move));
            fn forcing_moves(&self, game: &G, emit: impl FnMut(G::Move));
            fn is_noisy(&self, game: &G, mv: G::Move) -> bool;
            fn gains(&self, game: &G, mv: G::Move, threshold: i32) -> bool;
            fn move_class(&self, game: &G, mv: G::Move) -> usize;
            fn structures(&self, game: &G, emit: impl FnMut(u64));
            fn in_danger(&self, game: &G) -> bool;
            fn null_move(&self, game: &G) -> Option<G>;
            fn pruning(&self) -> Pruning;
            fn rollout_move(&self, game: &G, rng: &mut Rng) -> Option<G::Move>;
        }
    }
}
