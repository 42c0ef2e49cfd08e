//! The accumulators of the positions on a search's path, each updated from a near one.

use std::vec;
use std::vec::Vec;

use super::convolution::{CELLS, MAX_PLANES, MAX_SORTS, ROLES};
use super::layers::Layers;
use super::{BoardInputs, Network};
use crate::machine::Cpu;
use crate::machine::simd::{self, Block, LANES};
use crate::{Facts, Game, Plane, Side};

/// Deeper plies use the slots again.
const SLOTS: usize = 64;
/// Both sides' accumulators take at most so many blocks, unless a network is very wide.
const USUAL_WIDTH: usize = 16;

/// What each fact adds to a move's policy logit; with planes, each sort of move and each cell.
pub(super) type Logits = [Block; (MAX_SORTS + ROLES * CELLS) / LANES];
const _: () = assert!(size_of::<Logits>() >= Facts::MAX_OF_MOVES * size_of::<i16>());

/// Sets the bits of a board's facts.
type Lister<'a> = &'a mut dyn FnMut(&BoardInputs, &mut [u64]);

/// A slot for each ply, holding some facts and their accumulators. A position's are those of a slot,
/// updated for the facts that differ. Any slot would do; `push` and `pop` only find a near one.
#[derive(Clone, Debug)]
pub(crate) struct AccumulatorStack {
    pub(super) network: Network,
    cpu: Cpu,
    facts: Vec<u64>,
    /// After those of the slots, there is room to add a convolution to them.
    accumulators: Vec<Block>,
    /// Room for the facts of the position in hand.
    listed: Vec<u64>,
    ply: usize,
    /// For each slot, whether it holds the position that is on the path.
    is_fresh: [bool; SLOTS],
}

/// The facts of a slot, and those that take their place.
struct Change<'a> {
    before: &'a [u64],
    now: &'a [u64],
    /// A bit for each word that differs.
    words: u128,
}

impl AccumulatorStack {
    pub(crate) fn new(network: Network, cpu: Cpu) -> Self {
        let words = 2 * network.0.shape.facts.div_ceil(64);
        Self {
            cpu,
            facts: vec![0; SLOTS * words],
            accumulators: network.0.biases.repeat(SLOTS + 1),
            listed: vec![0; words],
            ply: 0,
            is_fresh: [false; SLOTS],
            network,
        }
    }

    pub(super) fn start(&mut self) {
        (self.ply, self.is_fresh) = (0, [false; SLOTS]);
    }

    #[inline]
    pub(super) fn push(&mut self) {
        self.ply = (self.ply + 1) % SLOTS;
        self.is_fresh[self.ply] = false;
    }

    #[inline]
    pub(super) fn pop(&mut self) {
        self.ply = self.ply.wrapping_sub(1) % SLOTS;
    }

    /// The value head's output for the side to move, unless the position lists no facts.
    #[inline(always)]
    pub(super) fn log_odds<G: Game>(&mut self, game: &G) -> Option<f32> {
        let (words, ply, near) = (2 * G::FACTS.div_ceil(64), self.ply, self.near());
        let (before, now) = (&self.facts[near * words..][..words], &mut self.listed[..words]);
        let change = Change::list(self.cpu, game, before, now)?;
        let slots = (&mut self.accumulators[..], near, ply);
        let log_odds = if const { G::PLANES > 0 } && self.network.0.convolution.is_some() {
            self.network.0.value_with_planes(self.cpu, slots, (&change, &planes(game)), game.turn())
        } else {
            self.network.0.value(self.cpu, slots, &change, game.turn())
        };
        self.facts[ply * words..][..words].copy_from_slice(&self.listed[..words]);
        self.is_fresh[ply] = true;
        Some(log_odds)
    }

    /// The same where `list` gives the facts of a board.
    pub(crate) fn log_odds_of_board(&mut self, turn: Side, list: Lister) -> f32 {
        let (words, near) = (self.listed.len(), self.near());
        let before = &self.facts[near * words..][..words];
        let words = Change::of_board(&self.network, before, &mut self.listed, list).words;
        self.log_odds_of_listed(near, words, turn)
    }

    /// The same where `fill` gives both sides' facts, and the side to judge for.
    pub(crate) fn log_odds_of_words(
        &mut self,
        fill: &mut dyn FnMut(&mut [u64]) -> Option<Side>,
    ) -> Option<f32> {
        let (turn, near) = (fill(&mut self.listed)?, self.near());
        let words = differences(&self.facts[near * self.listed.len()..], &self.listed);
        Some(self.log_odds_of_listed(near, words, turn))
    }

    /// The log-odds of the facts in hand, of which these `words` differ from those of the slot `near`.
    #[inline]
    fn log_odds_of_listed(&mut self, near: usize, words: u128, turn: Side) -> f32 {
        let (length, ply) = (self.listed.len(), self.ply);
        let before = &self.facts[near * length..][..length];
        let change = Change { before, now: &self.listed, words };
        let slots = (&mut self.accumulators[..], near, ply);
        let log_odds = self.network.0.value(self.cpu, slots, &change, turn);
        self.facts[ply * length..][..length].copy_from_slice(&self.listed);
        self.is_fresh[ply] = true;
        log_odds
    }

    /// Failing the parent, the last position at this ply is likely to be a sibling.
    #[inline(always)]
    fn near(&self) -> usize {
        let parent = self.ply.wrapping_sub(1) % SLOTS;
        if self.is_fresh[parent] { parent } else { self.ply }
    }

    /// The policy head's output, where `list` gives the facts of a board.
    pub(super) fn logits_of_board(&self, turn: Side, list: Lister) -> Logits {
        let (layers, words) = (&*self.network.0, self.listed.len());
        let (mut logits, mut now) = ([Block::ZERO; _], [0; 2 * Facts::MAX / 64]);
        let (before, width) = (&self.facts[self.ply * words..][..words], layers.biases.len());
        let change = Change::of_board(&self.network, before, &mut now[..words], list);
        let near = &self.accumulators[self.ply * width..][..width];
        layers.policy(self.cpu, near, (&change, None), turn, &mut logits);
        logits
    }

    /// The policy head's output, for a game whose moves have facts.
    #[inline(never)]
    pub(super) fn logits<G: Game>(&self, game: &G) -> Logits {
        let (layers, words) = (&*self.network.0, 2 * G::FACTS.div_ceil(64));
        let (mut logits, mut now) = ([Block::ZERO; _], [0; 2 * Facts::MAX / 64]);
        let (before, width) = (&self.facts[self.ply * words..][..words], layers.biases.len());
        if let Some(change) = Change::list(self.cpu, game, before, &mut now[..words]) {
            let near = &self.accumulators[self.ply * width..][..width];
            let planes = (G::PLANES > 0 && layers.shape.planes > 0).then(|| planes(game));
            layers.policy(self.cpu, near, (&change, planes.as_ref()), game.turn(), &mut logits);
        }
        logits
    }
}

type Planes = [Plane; MAX_PLANES];

#[inline(always)]
fn planes<G: Game>(game: &G) -> Planes {
    let mut planes = Planes::default();
    game.planes(&mut planes[..G::PLANES]);
    planes
}

impl<'a> Change<'a> {
    fn of_board(network: &Network, before: &'a [u64], now: &'a mut [u64], list: Lister) -> Self {
        let half = now.len() / 2;
        network.file().inputs.iter().for_each(|inputs| list(inputs, &mut now[..half]));
        Self { words: differences(before, &now[..half]), before, now }
    }

    /// Lists both sides' facts in `now`, unless the position has none.
    #[inline(always)]
    fn list<G: Game>(cpu: Cpu, game: &G, before: &'a [u64], now: &'a mut [u64]) -> Option<Self> {
        let words = cpu.run_wide(
            #[inline(always)]
            || list_facts(game, before, now),
        )?;
        Some(Self { before, now, words })
    }
}

/// A bit for each of the words `now` that differs.
#[inline]
fn differences(before: &[u64], now: &[u64]) -> u128 {
    before.iter().zip(now).rfold(0, |words, (before, now)| words << 1 | u128::from(before != now))
}

/// Gives a bit for each word that differs. As a function's arguments, the slices are known not to overlap `game`.
#[inline(always)]
fn list_facts<G: Game>(game: &G, before: &[u64], now: &mut [u64]) -> Option<u128> {
    let half = G::FACTS.div_ceil(64);
    let (before, now) = (&before[..2 * half], &mut now[..2 * half]);
    let (first, second) = now.split_at_mut(half);
    let (mut first, mut second) = (Facts::new(first), Facts::new(second));
    game.facts_of_both(&mut first, &mut second);
    let (has_facts, mut words) = (first.count() > 0, 0);
    // Few words change, and a branch for each would often be mispredicted.
    for word in 0..2 * half {
        words |= u128::from(before[word] != now[word]) << word;
    }
    has_facts.then_some(words)
}

impl Layers {
    /// Makes the accumulators of slot `to` from those of slot `from`, and gives their log-odds.
    fn value(
        &self,
        cpu: Cpu,
        slots: (&mut [Block], usize, usize),
        change: &Change,
        turn: Side,
    ) -> f32 {
        let ((slots, from, to), width) = (slots, self.biases.len());
        cpu.run_wide(
            #[inline(always)]
            || {
                self.update(cpu, slots, from * width, to * width, change);
                let accumulators = &slots[to * width..][..width];
                if self.shape.second > 0 {
                    return self.deep_value(cpu, accumulators, change.now, turn);
                }
                // A single sum needs neither a call nor a loop.
                let heads = &self.file.weights.heads;
                let bucket = if heads.len() > 1 { self.bucket(change.now) } else { 0 };
                let weights = &self.outputs[turn.index()][bucket * width..];
                heads[bucket].of(simd::total(cpu, accumulators, weights))
            },
        )
    }

    /// The same with a convolution, which is worked out afresh and left out of the slot.
    fn value_with_planes(
        &self,
        cpu: Cpu,
        (slots, from, to): (&mut [Block], usize, usize),
        (change, planes): (&Change, &Planes),
        turn: Side,
    ) -> f32 {
        let width = self.biases.len();
        cpu.run_wide(
            #[inline(always)]
            || {
                self.update(cpu, slots, from * width, to * width, change);
                slots.copy_within(to * width..(to + 1) * width, SLOTS * width);
                if let Some(convolution) = &self.convolution {
                    convolution.add_to(&mut slots[SLOTS * width..], (planes, turn), |_, _| {});
                }
            },
        );
        self.deep_value(cpu, &slots[SLOTS * width..], change.now, turn)
    }

    /// The log-odds by the bucket of these facts, with any second layer.
    #[inline(never)]
    fn deep_value(&self, cpu: Cpu, accumulators: &[Block], facts: &[u64], turn: Side) -> f32 {
        cpu.run_wide(
            #[inline(always)]
            || {
                let (first, mut log_odds) = (self.bucket(facts) * self.shape.heads(), 0.0);
                for (at, head) in
                    (first..).zip(&self.file.weights.heads[first..][..self.shape.heads()])
                {
                    let weights = &self.outputs[turn.index()][at * accumulators.len()..];
                    let sum = head.of(simd::total(cpu, accumulators, weights));
                    log_odds += if at == first { sum } else { head.mix * sum.max(0.0) };
                }
                log_odds
            },
        )
    }

    #[inline(always)]
    fn bucket(&self, facts: &[u64]) -> usize {
        self.shape.bucket(facts.iter().map(|word| word.count_ones() as usize).sum())
    }

    /// Fills `logits` for the position that `change` makes of the one with the accumulators `near`.
    fn policy(
        &self,
        cpu: Cpu,
        near: &[Block],
        (change, planes): (&Change, Option<&Planes>),
        turn: Side,
        logits: &mut Logits,
    ) {
        let (hidden, width) = (self.shape.hidden, self.shape.move_facts.div_ceil(LANES));
        let (mut on_stack, mut on_heap) = ([Block::ZERO; USUAL_WIDTH], Vec::new());
        on_heap.resize(if near.len() > USUAL_WIDTH { near.len() } else { 0 }, Block::ZERO);
        let values = on_stack.get_mut(..near.len()).unwrap_or(&mut on_heap);
        values.copy_from_slice(near);
        let row = |place: usize| &self.policy[place * width..][..width];
        logits[..width].copy_from_slice(row(2 * hidden));
        cpu.run_wide(
            #[inline(always)]
            || {
                self.update(cpu, values, 0, 0, change);
                if let Some((convolution, planes)) = self.convolution.as_ref().zip(planes) {
                    let bucket = self.bucket(change.now);
                    convolution.add_to(
                        values,
                        (planes, turn),
                        #[inline(always)]
                        |cell, vector| convolution.rank(bucket, cell, vector, logits),
                    );
                }
                for place in 0..2 * hidden {
                    let mut at = place + turn.index() * hidden;
                    at -= if at >= 2 * hidden { 2 * hidden } else { 0 };
                    let activation = simd::activation(simd::get(values, at));
                    if activation > 0 {
                        simd::add_share(logits, row(place), activation);
                    }
                }
            },
        );
    }

    /// The incremental update, from the blocks at `from` to those at `to`.
    #[inline(always)]
    fn update(&self, cpu: Cpu, blocks: &mut [Block], from: usize, to: usize, change: &Change) {
        let (mut done, is_wide) = (0, cfg!(target_arch = "x86_64") && cpu.wide);
        loop {
            done += match self.biases.len() - done {
                0 => break,
                1 => self.update_tile::<1>(blocks, (from, to), done, change),
                2 | 3 => self.update_tile::<2>(blocks, (from, to), done, change),
                12.. if is_wide => self.update_tile::<12>(blocks, (from, to), done, change),
                8.. if is_wide => self.update_tile::<8>(blocks, (from, to), done, change),
                _ => self.update_tile::<4>(blocks, (from, to), done, change),
            };
        }
    }

    /// Updates `N` blocks, few enough to stay in registers while every row is added. Gives `N`.
    #[inline(always)]
    fn update_tile<const N: usize>(
        &self,
        blocks: &mut [Block],
        (from, to): (usize, usize),
        offset: usize,
        &Change { before, now, mut words }: &Change,
    ) -> usize {
        let (mut tile, width) = ([Block::ZERO; N], self.biases.len());
        tile.copy_from_slice(&blocks[from + offset..][..N]);
        let rows = &self.rows[offset..];
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let mut changed = before[word] ^ now[word];
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                let row = &rows[(64 * word + bit) * width..][..N];
                simd::add_or_subtract(&mut tile, row, before[word] >> bit & 1 != 0);
                changed &= changed - 1;
            }
            words &= words - 1;
        }
        blocks[to + offset..][..N].copy_from_slice(&tile);
        N
    }
}
