//! One simulation: select a leaf, expand it, judge it, and carry the result back up.

use alloc::vec::Vec;

use super::tree::{Extra, Node, ROOT, Tree, has_extras};
use super::{Leaf, MctsOptions};
use crate::game::side_and_move_index;
use crate::rollouts::roll_out;
use crate::{Evaluator, Game, Outcome, Proof, Request, Rng, Side, Verdict};

/// Added to every mean, so that only a proven loss has no appeal at all.
const BASE_APPEAL: f32 = 1.0;
/// Under UCT each move is tried once before any is tried twice.
const UNTRIED_APPEAL: f32 = 4096.0;

pub(super) struct Simulator<'a, G: Game, E> {
    pub(super) tree: Tree<G>,
    root: &'a G,
    evaluator: E,
    options: MctsOptions,
    rng: Rng,
    /// The nodes of this simulation below the root, each with the side that played its move.
    path: Vec<(usize, Side)>,
    moves: Vec<G::Move>,
    urgencies: Urgencies,
    played: Played,
}

impl<'a, G: Game, E: Evaluator<G>> Simulator<'a, G, E> {
    pub(super) fn new(
        request: &Request<'a, G>,
        tree: Tree<G>,
        evaluator: E,
        options: MctsOptions,
        rng: Rng,
    ) -> Self {
        let root = request.game();
        let mut this = Self {
            tree,
            root,
            evaluator,
            options,
            rng,
            path: Vec::new(),
            moves: request.moves().to_vec(),
            urgencies: Urgencies::new(&options),
            played: Played::new(if options.rave > 0 { G::MOVE_INDICES } else { 0 }),
        };
        if !(options.reuse && this.tree.reuse(root, request.moves())) {
            this.tree.clear();
            this.tree.nodes.push(Node::new(this.moves[0], 0.0, 0.0));
            this.tree.extras.extend(has_extras(&options).then(Extra::default));
            if this.add_children(ROOT, root) {
                this.settle(ROOT, root.turn(), root.turn());
            }
        }
        this.tree.position = Some(root.clone());
        this
    }

    #[inline(always)]
    pub(super) fn can_go_on(&self) -> bool {
        !self.tree.is_solved() && self.tree.nodes[ROOT].visits < u32::MAX
    }

    #[inline(always)]
    pub(super) fn simulate(&mut self) {
        let mut game = self.root.clone();
        self.path.clear();
        self.played.restart();
        let mut at = ROOT;
        let first_reward = loop {
            let mover = game.turn();
            at = self.select(at);
            self.path.push((at, mover));
            let Node { mv, visits, .. } = self.tree.nodes[at];
            self.played.note(&game, mv, self.path.len());
            let child = game.after(mv);
            self.evaluator.push(&game, Some(mv), &child);
            game = child;

            // A leaf gets children on its second visit, since most never get one.
            let is_leaf = |this: &Self| this.tree.nodes[at].children().is_empty();
            if visits > 0 && is_leaf(self) && self.tree.nodes[at].proof().is_none() {
                self.expand(at, &game);
            }
            if let Some(proof) = self.tree.nodes[at].proof() {
                break reward_of(mover, proof.verdict as u8 as f32 / 2.0);
            } else if is_leaf(self) {
                break self.judge(&game);
            }
        };
        self.back_up(first_reward);
    }

    #[inline(always)]
    fn select(&self, parent: usize) -> usize {
        let parent = &self.tree.nodes[parent];
        let urgency = self.urgencies.get(parent.visits);
        // Positive floats order as their bits do, so one integer holds the value and the index,
        // and the best is found without a branch to mispredict.
        let children = self.tree.nodes[parent.children()].iter().zip(parent.children());
        let keys = children.map(|(child, index)| {
            u64::from((child.appeal + urgency * child.doubt).to_bits()) << 32 | index as u64
        });
        keys.fold(0, u64::max) as u32 as usize
    }

    #[inline(always)]
    fn expand(&mut self, leaf: usize, game: &G) {
        if self.tree.is_full() {
            return;
        }
        self.moves.clear();
        game.moves(|mv| self.moves.push(mv));
        if self.tree.make_room(self.moves.len()) && self.add_children(leaf, game) {
            self.propagate_proof(game.turn());
        }
    }

    /// Gives `parent` a child for each of `self.moves`, and says whether any ends the game.
    #[inline(always)]
    fn add_children(&mut self, parent: usize, game: &G) -> bool {
        self.rng.shuffle(&mut self.moves);
        let first = self.tree.nodes.len();
        let mut any_end = false;
        for &mv in &self.moves {
            let mut node = Node::new(mv, UNTRIED_APPEAL, 0.0);
            if let Some(outcome) = game.after(mv).outcome() {
                let verdict = match outcome {
                    Outcome::Draw => Verdict::Draw,
                    Outcome::Win(side) if side == game.turn() => Verdict::Win,
                    Outcome::Win(_) => Verdict::Loss,
                };
                node.prove(Proof { verdict, plies: 1 });
                any_end = true;
            }
            self.tree.nodes.push(node);
        }
        self.tree.adopt(parent, first);
        if has_extras(&self.options) {
            let weigh = |&mv| Extra {
                prior: self.evaluator.prior(game, mv).max(1e-9),
                later_mean: 0.5,
                later_visits: 0,
            };
            self.tree.extras.extend(self.moves.iter().map(weigh));
            let total: f32 = self.tree.extras[first..].iter().map(|extra| extra.prior).sum();
            for index in first..self.tree.nodes.len() {
                self.tree.extras[index].prior /= total;
                self.refresh(index);
            }
        }
        any_end
    }

    /// Proves as much of the path as follows from its end, where `turn` is to move.
    fn propagate_proof(&mut self, mut turn: Side) {
        for step in (0..self.path.len()).rev() {
            let (index, mover) = self.path[step];
            if !self.settle(index, mover, turn) {
                return;
            }
            turn = mover;
        }
        self.settle(ROOT, turn, turn);
    }

    /// Proves a node if a child wins or all are proven. `mover` played its move, and `turn` plays next.
    fn settle(&mut self, index: usize, mover: Side, turn: Side) -> bool {
        let children = &self.tree.nodes[self.tree.nodes[index].children()];
        let best = children.iter().filter_map(Node::proof).max_by_key(|proof| proof.score());
        let all_proven = children.iter().all(|child| child.proof().is_some());
        let Some(best) = best.filter(|best| best.verdict == Verdict::Win || all_proven) else {
            return false;
        };
        let verdict = if mover == turn { best.verdict } else { !best.verdict };
        self.tree.nodes[index].prove(Proof { verdict, plies: best.plies + 1 });
        true
    }

    /// The first side's expected reward at a leaf.
    #[inline(always)]
    fn judge(&mut self, game: &G) -> f32 {
        if self.options.leaf == Leaf::Evaluation {
            let evaluation = self.evaluator.evaluate(game);
            return reward_of(
                game.turn(),
                self.evaluator.expected_reward(evaluation).clamp(0.0, 1.0),
            );
        }
        let (guided, rollouts) =
            (self.options.leaf == Leaf::GuidedRollouts, self.options.rollouts.max(1));
        // A local generator stays in registers.
        let mut rng = self.rng.clone();
        let mut total = 0.0;
        for _ in 0..rollouts {
            let outcome = if guided || self.played.is_on() {
                roll_out(
                    game.clone(),
                    #[inline(always)]
                    |game| {
                        let mv = if guided {
                            self.evaluator.rollout_move(game, &mut rng)
                        } else {
                            game.random_move(&mut rng)
                        }?;
                        self.played.note(game, mv, usize::MAX);
                        Some(mv)
                    },
                )
            } else {
                roll_out(
                    game.clone(),
                    #[inline(always)]
                    |game| game.random_move(&mut rng),
                )
            };
            total += outcome.reward(Side::First);
        }
        self.rng = rng;
        total / rollouts as f32
    }

    #[inline(always)]
    fn back_up(&mut self, first_reward: f32) {
        self.tree.nodes[ROOT].visits += 1;
        for step in 0..self.path.len() {
            let (index, mover) = self.path[step];
            let node = &mut self.tree.nodes[index];
            node.visits += 1;
            node.rewards += f64::from(reward_of(mover, first_reward));
            self.refresh(index);
            self.evaluator.pop();
        }
        if self.played.is_on() {
            self.share_among_siblings(first_reward);
        }
    }

    /// RAVE: credits each move beside the path that its side went on to play later.
    fn share_among_siblings(&mut self, first_reward: f32) {
        let (mut game, mut parent) = (self.root.clone(), ROOT);
        for step in 0..self.path.len() {
            let (index, mover) = self.path[step];
            for sibling in self.tree.nodes[parent].children() {
                if self.played.is_after(&game, self.tree.nodes[sibling].mv, step) {
                    let extra = &mut self.tree.extras[sibling];
                    extra.later_visits += 1;
                    extra.later_mean += (reward_of(mover, first_reward) - extra.later_mean)
                        / extra.later_visits as f32;
                    self.refresh(sibling);
                }
            }
            game.play(self.tree.nodes[index].mv);
            parent = index;
        }
    }

    /// Works out a node's appeal and doubt from its results.
    #[inline(always)]
    fn refresh(&mut self, index: usize) {
        let node = &mut self.tree.nodes[index];
        if node.appeal == 0.0 {
            return;
        }
        let visits = node.visits as f32;
        let share = 1.0 / visits.max(1.0);
        let mean = node.rewards as f32 * share;
        (node.appeal, node.doubt) = (BASE_APPEAL + mean, libm::sqrtf(share));
        let Some(extra) = self.tree.extras.get(index) else { return };

        let rave = self.options.rave as f32;
        let weight = if node.visits == 0 { 1.0 } else { libm::sqrtf(rave / (3.0 * visits + rave)) };
        node.appeal += weight * (extra.later_mean - mean);
        if self.options.priors {
            node.doubt = extra.prior / (1.0 + visits);
        } else if node.visits == 0 {
            node.appeal += UNTRIED_APPEAL;
        }
    }
}

/// Turns the first side's reward into `side`'s, or back.
#[inline(always)]
fn reward_of(side: Side, reward: f32) -> f32 {
    (side.index() as f32 - reward).abs()
}

/// A parent's urge to explore, by its visits N: c × √(ln N) for UCT, and c × √N with priors.
///
/// It is tabled by the exponent and the top five bits of N as a float, which is exact to 64 visits.
struct Urgencies(Vec<f32>);

impl Urgencies {
    const DROPPED_BITS: u32 = f32::MANTISSA_DIGITS - 1 - 5;
    const FIRST: u32 = 1.0_f32.to_bits() >> Self::DROPPED_BITS;
    const LAST: u32 = (u32::MAX as f32).to_bits() >> Self::DROPPED_BITS;

    fn new(options: &MctsOptions) -> Self {
        let visits =
            (Self::FIRST..=Self::LAST).map(|bits| f32::from_bits(bits << Self::DROPPED_BITS));
        let urgency =
            |visits| libm::sqrtf(if options.priors { visits } else { libm::logf(visits) });
        Self(visits.map(|visits| options.exploration.max(0.0) * urgency(visits)).collect())
    }

    #[inline(always)]
    fn get(&self, visits: u32) -> f32 {
        self.0[(((visits.max(1) as f32).to_bits() >> Self::DROPPED_BITS) - Self::FIRST) as usize]
    }
}

/// For RAVE: when each side last played each move in this simulation.
struct Played {
    /// By side and move index, the simulation and the ply; empty without RAVE.
    stamps: Vec<(u64, usize)>,
    simulation: u64,
}

impl Played {
    fn new(move_indices: usize) -> Self {
        Self { stamps: alloc::vec![(0, 0); 2 * move_indices], simulation: 0 }
    }

    #[inline(always)]
    fn is_on(&self) -> bool {
        !self.stamps.is_empty()
    }

    #[inline(always)]
    fn restart(&mut self) {
        self.simulation += 1;
    }

    #[inline(always)]
    fn note<G: Game>(&mut self, game: &G, mv: G::Move, ply: usize) {
        if let Some(stamp) = self.stamps.get_mut(side_and_move_index(game, mv)) {
            *stamp = (self.simulation, ply);
        }
    }

    fn is_after<G: Game>(&self, game: &G, mv: G::Move, ply: usize) -> bool {
        self.stamps
            .get(side_and_move_index(game, mv))
            .is_some_and(|&stamp| stamp > (self.simulation, ply))
    }
}
