//! The sums of the positions on a search's path.

use std::vec;
use std::vec::Vec;

use super::{Layers, Network};
use crate::machine::Cpu;
use crate::machine::lanes::{Block, LANES};
use crate::{Facts, Game, Side};

/// Deeper plies use the slots again.
const SLOTS: usize = 64;

/// What each fact adds to a move's promise.
pub(super) type Promises = [Block; Facts::MAX_OF_MOVES / LANES];

/// A slot for each ply, holding some facts and their sums. A position's sums are those of a slot,
/// updated for the facts that differ. Any slot would do; `push` and `pop` only find a near one.
#[derive(Clone, Debug)]
pub(super) struct Stack {
    pub(super) network: Network,
    cpu: Cpu,
    facts: Vec<u64>,
    sums: Vec<Block>,
    /// Room for the facts of the position in hand.
    listed: Vec<u64>,
    ply: usize,
    /// For each slot, whether it holds the position that is on the path.
    is_fresh: [bool; SLOTS],
}

/// Lists both sides' facts, and says whether there were any.
#[inline(always)]
fn list<G: Game>(game: &G, words: &mut [u64]) -> bool {
    let (first, second) = words.split_at_mut(G::FACTS.div_ceil(64));
    let (mut first, mut second) = (Facts::new(first), Facts::new(second));
    game.facts(Side::First, &mut first);
    game.facts(Side::Second, &mut second);
    first.count() > 0
}

const fn words<G: Game>() -> usize {
    2 * G::FACTS.div_ceil(64)
}

impl Stack {
    pub(super) fn new(network: Network, cpu: Cpu) -> Self {
        let words = 2 * network.0.shape.facts.div_ceil(64);
        Self {
            cpu,
            facts: vec![0; SLOTS * words],
            sums: network.0.biases.repeat(SLOTS),
            listed: vec![0; words],
            ply: 0,
            is_fresh: [false; SLOTS],
            network,
        }
    }

    pub(super) fn start(&mut self) {
        (self.ply, self.is_fresh) = (0, [false; SLOTS]);
    }

    #[inline(always)]
    pub(super) fn push(&mut self) {
        self.ply = (self.ply + 1) % SLOTS;
        self.is_fresh[self.ply] = false;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.ply = self.parent();
    }

    #[inline(always)]
    fn parent(&self) -> usize {
        self.ply.wrapping_sub(1) % SLOTS
    }

    /// The network's verdict for the side to move, unless the position lists no facts.
    #[inline(never)]
    pub(super) fn log_odds<G: Game>(&mut self, game: &G) -> Option<f32> {
        self.cpu.run_wide(
            #[inline(always)]
            || {
                let (layers, words, ply): (&Layers, _, _) =
                    (&self.network.0, words::<G>(), self.ply);
                let (width, parent) = (layers.biases.len(), self.parent());
                let now = &mut self.listed[..words];
                list(game, now).then_some(())?;
                // Failing the parent, the last position at this ply is likely to be a sibling.
                let near = if self.is_fresh[parent] { parent } else { ply };
                self.sums.copy_within(near * width..(near + 1) * width, ply * width);
                let sums = &mut self.sums[ply * width..][..width];
                layers.update(sums, &self.facts[near * words..][..words], now);
                self.facts[ply * words..][..words].copy_from_slice(now);
                self.is_fresh[ply] = true;
                Some(layers.log_odds(self.cpu, sums, game.turn()))
            },
        )
    }

    /// The promises in a position, for a game whose moves have facts.
    #[inline(never)]
    pub(super) fn promises<G: Game>(&self, game: &G) -> Promises {
        let (layers, words) = (&*self.network.0, words::<G>());
        let (mut table, width) = ([Block::ZERO; _], layers.biases.len());
        let (mut now, mut sums) =
            ([0; 2 * Facts::MAX / 64], [Block::ZERO; 2 * Network::MAX_HIDDEN / LANES]);
        let (now, sums) = (&mut now[..words], &mut sums[..width]);
        self.cpu.run_wide(
            #[inline(always)]
            || {
                if list(game, now) {
                    sums.copy_from_slice(&self.sums[self.ply * width..][..width]);
                    layers.update(sums, &self.facts[self.ply * words..][..words], now);
                    layers.promise(sums, game.turn(), &mut table[..G::MOVE_FACTS.div_ceil(LANES)]);
                }
            },
        );
        table
    }
}
