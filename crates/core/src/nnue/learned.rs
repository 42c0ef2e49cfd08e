//! The one wrapper of an evaluator. It changes the value and the policy, and nothing else.

use std::vec::Vec;

use super::accumulator::{AccumulatorStack, Logits};
use super::board_inputs::{NoBoard, ReadsBoard};
use super::convolution::{MAX_SORTS, logit_place};
use super::quantisation::LOGIT_UNIT;
use super::{Network, Offer};
use crate::machine::{Cpu, simd};
use crate::search::report::each_term;
use crate::{Evaluator, Facts, Game, Rollouts, rough_exp};

/// The term for what the network adds to the evaluator's.
const TERM: &str = "network";
/// What [`Evaluator::order`] gives a move for being e times as likely as another.
const ORDER_UNIT: i32 = 8192;

/// An evaluator whose evaluation a [`Network`] corrects or replaces, and whose priors it sharpens.
/// All other advice is the evaluator's own. A game without one uses [`Blind`](crate::Blind).
#[derive(Clone, Debug)]
pub struct Learned<E, B = NoBoard> {
    inner: E,
    board: B,
    stack: Option<AccumulatorStack>,
    scale: f32,
    /// If there are any, the value is the sum of the terms, each scaled by its own.
    percentages: Vec<(&'static str, i32)>,
    stand_in: Option<StandIn>,
    cpu: Cpu,
}

/// What judges any game, in place of its evaluator.
#[derive(Clone, Copy, Debug)]
enum StandIn {
    Rollouts(Rollouts),
    /// The worth of each point of the lead.
    Points(i32),
}

impl<E> Learned<E> {
    /// Without a network it is just `evaluator`.
    ///
    /// # Panics
    /// If the network was read for a game with other facts, or reads the board.
    pub fn new<G: Game>(evaluator: E, network: impl Into<Option<Network>>) -> Self
    where
        E: Evaluator<G>,
    {
        let network = network.into();
        let reads_board = network.as_ref().is_some_and(|it| it.file().inputs.is_some());
        assert!(!reads_board, "the network reads the board; use `Learned::with_board`");
        Self::of(evaluator, NoBoard, network)
    }
}

impl<E, B> Learned<E, B> {
    pub(crate) fn of<G: Game>(evaluator: E, board: B, network: Option<Network>) -> Self
    where
        E: Evaluator<G>,
    {
        let cpu = Cpu::detect();
        let stack = network.map(|network| {
            assert!(network.suits(Offer::of::<G>()), "the network is for another game");
            AccumulatorStack::new(network, cpu)
        });
        let reward = evaluator.expected_reward(100);
        let scale = 100.0 / libm::logf(reward / (1.0 - reward));
        let scale = if scale.is_normal() { scale.abs() } else { 100.0 };
        Self { inner: evaluator, board, stack, scale, percentages: Vec::new(), stand_in: None, cpu }
    }

    /// The same, with each of these terms of the evaluator scaled by a percentage.
    #[must_use]
    pub fn with_percentages(self, percentages: Vec<(&'static str, i32)>) -> Self {
        Self { percentages, ..self }
    }

    /// Sets the evaluator and the network aside, and does just what `rollouts` does. A program that
    /// offers both ways to judge then compiles each search once.
    #[must_use]
    pub fn replaced_by(self, rollouts: Rollouts) -> Self {
        Self { stand_in: Some(StandIn::Rollouts(rollouts)), stack: None, ..self }
    }

    /// Sets them aside for the lead in [points](Game::points), each of which is worth so much.
    #[must_use]
    pub fn by_points(self, worth: i32) -> Self {
        Self { stand_in: Some(StandIn::Points(worth)), stack: None, ..self }
    }

    fn rollouts(&self) -> Option<&Rollouts> {
        let Some(StandIn::Rollouts(rollouts)) = &self.stand_in else { return None };
        Some(rollouts)
    }

    /// The same with other instructions than the processor's best, which give the same numbers.
    #[must_use]
    #[doc(hidden)]
    pub fn on(self, cpu: Cpu) -> Self {
        Self {
            stack: self.stack.map(|stack| AccumulatorStack::new(stack.network, cpu)),
            cpu,
            ..self
        }
    }

    /// The evaluation that stands for odds of e to 1.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Whether the policy is a convolution's, which stands alone.
    #[inline(always)]
    fn ranks_cells<G: Game>(&self) -> bool {
        let shape = self.stack.as_ref().map(|stack| &stack.network.0.shape);
        G::MOVE_SORTS > 0 && shape.is_some_and(|shape| shape.planes > 0 && shape.move_facts > 0)
    }

    #[inline(always)]
    fn logits<G: Game>(&self, game: &G) -> Option<Logits>
    where
        B: ReadsBoard<G>,
    {
        if const { !has_policy::<G, B>() } {
            return None;
        }
        let stack = self.stack.as_ref().filter(|stack| stack.network.0.shape.move_facts > 0)?;
        if const { B::READS } {
            let list = &mut |inputs: &_, words: &mut _| self.board.list(inputs, game, words);
            return Some(stack.logits_of_board(game.turn(), list));
        }
        Some(stack.logits(game))
    }

    #[inline(always)]
    fn logit<G: Game>(&self, logits: &Logits, game: &G, mv: G::Move) -> i32
    where
        B: ReadsBoard<G>,
    {
        let mut sum = 0;
        if self.ranks_cells::<G>() {
            let sort = game.move_cells(
                mv,
                #[inline(always)]
                |cell, role| sum += i32::from(simd::get(logits, logit_place(cell, role))),
            );
            sum += i32::from(simd::get(logits, sort % MAX_SORTS));
        } else if const { B::READS } {
            let inputs = self.stack.as_ref().and_then(|it| it.network.file().inputs.as_ref());
            let Some(inputs) = inputs else { return 0 };
            let add = |fact| sum += i32::from(simd::get(logits, fact % Facts::MAX_OF_MOVES));
            self.board.move_facts(inputs, game, mv, add);
        } else {
            game.move_facts(
                mv,
                #[inline(always)]
                |fact| sum += i32::from(simd::get(logits, fact % Facts::MAX_OF_MOVES)),
            );
        }
        sum
    }

    /// The network's output, if there is one and the position has facts.
    #[inline(always)]
    fn log_odds<G: Game>(&mut self, game: &G) -> Option<f32>
    where
        B: ReadsBoard<G>,
    {
        let stack = self.stack.as_mut()?;
        if const { B::READS } {
            let list = &mut |inputs: &_, words: &mut _| self.board.list(inputs, game, words);
            Some(stack.log_odds_of_board(game.turn(), list))
        } else if const { G::FACTS > 0 } {
            stack.log_odds(game)
        } else {
            None
        }
    }

    /// `stop` has no type of its own, so that every search shares one copy of this.
    #[inline(always)]
    fn value<G: Game>(&mut self, game: &G, stop: &mut dyn FnMut() -> bool) -> Option<i32>
    where
        E: Evaluator<G>,
        B: ReadsBoard<G>,
    {
        self.cpu.run(
            #[inline(always)]
            || self.sum_of_parts(game, stop),
        )
    }

    #[inline(always)]
    fn sum_of_parts<G: Game>(&mut self, game: &G, stop: &mut dyn FnMut() -> bool) -> Option<i32>
    where
        E: Evaluator<G>,
        B: ReadsBoard<G>,
    {
        let mut value = 0_i32;
        if let Some(log_odds) = self.log_odds(game) {
            value = (log_odds * self.scale) as i32;
            if self.stack.as_ref().is_some_and(|stack| !stack.network.corrects()) {
                return Some(value);
            }
        }
        if let Some(stand_in) = &mut self.stand_in {
            match stand_in {
                StandIn::Rollouts(rollouts) => rollouts.evaluate_until(game, stop),
                StandIn::Points(worth) => Some(lead(game).saturating_mul(*worth)),
            }
        } else if self.percentages.is_empty() {
            Some(value.saturating_add(self.inner.evaluate_until(game, stop)?))
        } else {
            Some(value.saturating_add(self.scaled_terms(game, &mut |_, _| {})))
        }
    }

    /// Gives the evaluator's terms, and then their sum.
    #[inline(never)]
    fn scaled_terms<G: Game>(&mut self, game: &G, emit: &mut dyn FnMut(&'static str, i32)) -> i32
    where
        E: Evaluator<G>,
    {
        let mut sum = 0_i32;
        each_term(&mut self.inner, game, &mut |name, value| {
            let scaled = self.percentages.iter().find(|term| term.0 == name);
            let value = scaled.map_or(value, |term| value.saturating_mul(term.1) / 100);
            sum = sum.saturating_add(value);
            emit(name, value);
        });
        sum
    }
}

const fn has_policy<G: Game, B: ReadsBoard<G>>() -> bool {
    G::MOVE_FACTS > 0 || G::MOVE_SORTS > 0 || B::READS
}

#[inline(never)]
fn lead<G: Game>(game: &G) -> i32 {
    let (points, turn) = (game.points().unwrap_or_default(), game.turn());
    points[turn.index()].saturating_sub(points[(!turn).index()])
}

impl<G: Game, E: Evaluator<G>, B: ReadsBoard<G>> Evaluator<G> for Learned<E, B> {
    fn evaluate(&mut self, game: &G) -> i32 {
        self.evaluate_until(game, || false).unwrap_or(0)
    }

    #[inline(always)]
    fn evaluate_until(&mut self, game: &G, mut stop: impl FnMut() -> bool) -> Option<i32> {
        if self.stack.is_none() && self.stand_in.is_none() && self.percentages.is_empty() {
            return self.inner.evaluate_until(game, stop);
        }
        self.value(game, &mut stop)
    }

    fn terms(&mut self, game: &G, mut emit: impl FnMut(&'static str, i32)) {
        let explained =
            if self.stand_in.is_none() { self.scaled_terms(game, &mut emit) } else { 0 };
        if let Some(StandIn::Points(_)) = self.stand_in {
            emit("points", self.evaluate(game));
        } else if self.stack.is_some() {
            emit(TERM, self.evaluate(game).saturating_sub(explained));
        }
    }

    fn expected_reward(&self, evaluation: i32) -> f32 {
        match self.rollouts() {
            Some(rollouts) => Evaluator::<G>::expected_reward(rollouts, evaluation),
            None => self.inner.expected_reward(evaluation),
        }
    }

    fn noise(&self) -> f32 {
        self.rollouts().map_or_else(|| self.inner.noise(), Evaluator::<G>::noise)
    }

    fn start(&mut self, root: &G, seed: u64) {
        self.stack.iter_mut().for_each(AccumulatorStack::start);
        if let Some(StandIn::Rollouts(rollouts)) = &mut self.stand_in {
            rollouts.start(root, seed);
        }
        self.inner.start(root, seed);
    }

    #[inline]
    fn push(&mut self, before: &G, mv: Option<G::Move>, after: &G) {
        self.stack.iter_mut().for_each(AccumulatorStack::push);
        self.inner.push(before, mv, after);
    }

    #[inline]
    fn pop(&mut self) {
        self.stack.iter_mut().for_each(AccumulatorStack::pop);
        self.inner.pop();
    }

    fn weights(&self, emit: impl FnMut(&'static str, &[i32])) {
        self.inner.weights(emit);
    }

    fn set_weights(&mut self, weights: &[i32]) {
        self.inner.set_weights(weights);
    }

    fn features(&mut self, game: &G, emit: impl FnMut(usize, f32)) {
        self.inner.features(game, emit);
    }

    #[inline]
    fn advisor(&self) -> Option<&(impl Evaluator<G> + '_)> {
        self.stand_in.is_none().then_some(&self.inner)
    }

    #[inline(always)]
    fn order(&self, game: &G) -> impl Fn(G::Move) -> i32 {
        let asks = self.stand_in.is_none() && !(G::POLICY_ORDERS && self.ranks_cells::<G>());
        let order = if asks { Some(self.inner.order(game)) } else { None };
        let logits = if const { G::POLICY_ORDERS } { self.logits(game) } else { None };
        #[inline(always)]
        move |mv| {
            let own = if let Some(order) = &order { order(mv) } else { 0 };
            match &logits {
                Some(logits) if const { G::POLICY_ORDERS && has_policy::<G, B>() } => own
                    .saturating_add(
                        self.logit(logits, game, mv).saturating_mul(ORDER_UNIT / LOGIT_UNIT),
                    ),
                _ => own,
            }
        }
    }

    #[inline(always)]
    fn priors(&self, game: &G) -> impl Fn(G::Move) -> f32 {
        let asks = self.stand_in.is_none() && !self.ranks_cells::<G>();
        let prior = if asks { Some(self.inner.priors(game)) } else { None };
        let logits = self.logits(game);
        #[inline(always)]
        move |mv| {
            let own = if let Some(prior) = &prior { prior(mv) } else { 1.0 };
            match &logits {
                Some(logits) if const { has_policy::<G, B>() } => {
                    let logit = self.logit(logits, game, mv) as f32 / LOGIT_UNIT as f32;
                    own * rough_exp(logit.clamp(-20.0, 20.0))
                }
                _ => own,
            }
        }
    }
}
