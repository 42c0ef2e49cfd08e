//! Rollouts that learn. They need nothing but the rules.
//!
//! | technique | a rollout | see |
//! |---|---|---|
//! | MAST | favours the moves that have done best anywhere | Finnsson and Björnsson, "Simulation-based approach to general game playing" (2008) |
//! | NST | also those that have done best after the last move | Tak, Winands and Björnsson, "N-grams and the last-good-reply policy applied in general game playing" (2012) |
//! | decisive moves | takes a win at once, and avoids a loss at once | Teytaud and Teytaud, "On the huge benefit of decisive moves in Monte-Carlo tree search algorithms" (2010) |
//! | margin | earns more for a win by more points | Pepels et al., "Quality-based rewards for Monte-Carlo tree search simulations" (2014) |
//! | cutoff | ends early, and is judged by the points | Lorentz, "Using evaluation functions in Monte-Carlo tree search" (2016) |

use alloc::vec::Vec;
use core::ops::Range;

use super::MctsOptions;
use super::move_ids::{Mean, MoveIds};
use super::simulated::Simulated;
use crate::base::hash::GOLDEN;
use crate::eval::rollouts::{MAX_ROLLOUT_PLIES, PLIES_PER_STEP};
use crate::{Cpu, Rng, Seat, Turn};

/// In the next search, a mean counts for at most so many games.
const KEPT_GAMES: f32 = 50.0;
const PAIR_BITS: u32 = 14;
/// A pair of moves counts once it has been played so often.
const MIN_PAIR_GAMES: f32 = 8.0;
/// Trying every move for a win would cost many rollouts, so a move that has won at once is tried
/// until it has failed so many times.
const TRIES_AFTER_A_WIN: u8 = 12;

/// Gives a move when the rollout has no better idea.
pub(super) type Fallback<'a, G, M> = &'a mut dyn FnMut(&G, &mut Rng) -> Option<M>;

/// The moves of one simulation.
pub(super) struct Played<G: Simulated> {
    /// Those in the tree, and then those of each rollout, with who played them.
    moves: Vec<(u32, Seat)>,
    in_tree: usize,
    rollouts: Vec<(Range<usize>, G::Payoff)>,
}

impl<G: Simulated> Played<G> {
    pub(super) const fn new() -> Self {
        Self { moves: Vec::new(), in_tree: 0, rollouts: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.moves.clear();
        self.rollouts.clear();
        self.in_tree = 0;
    }
}

/// What one thread's rollouts have learnt, and the moves of its present simulation.
pub(super) struct Playouts<G: Simulated> {
    pub(super) ids: MoveIds<G::Move>,
    /// By move id.
    singles: Vec<Mean>,
    tries_left: Vec<u8>,
    /// By a hash of two.
    pairs: Vec<Mean>,
    /// The running mean of how far the points are apart.
    usual_lead: Mean,
    pub(super) played: Played<G>,
    moves: Vec<G::Move>,
    listed_ids: Vec<u32>,
}

impl<G: Simulated> Playouts<G> {
    pub(super) const fn new() -> Self {
        Self {
            ids: MoveIds::new(),
            singles: Vec::new(),
            tries_left: Vec::new(),
            pairs: Vec::new(),
            usual_lead: Mean::UNKNOWN,
            played: Played::new(),
            moves: Vec::new(),
            listed_ids: Vec::new(),
        }
    }

    pub(super) fn begin_search(&mut self, root: &G, options: &MctsOptions) {
        self.ids.seat(root);
        self.pairs.resize(usize::from(options.nst) << PAIR_BITS, Mean::UNKNOWN);
        let means = self.singles.iter_mut().chain(&mut self.pairs).chain([&mut self.usual_lead]);
        means.for_each(|mean| *mean = mean.faded(KEPT_GAMES));
    }

    /// Notes a move in the tree. `seat` has it, or moved last if it is chance's.
    #[inline(never)]
    pub(super) fn descend(&mut self, game: &G, seat: Seat, mv: G::Move) {
        let id = if game.mover() == Turn::Chance { 0 } else { self.ids.of(game, seat, mv) };
        self.played.moves.push((id, seat));
        self.played.in_tree += 1;
    }

    /// Learns from the simulation, which has this payoff if it made no rollout.
    #[inline(never)]
    pub(super) fn learn(&mut self, payoff: G::Payoff, options: &MctsOptions) {
        if self.played.rollouts.is_empty() {
            self.played.rollouts.push((0..0, payoff));
        }
        if options.mast > 0.0 {
            self.make_room();
            let (mut singles, mut pairs) =
                (core::mem::take(&mut self.singles), core::mem::take(&mut self.pairs));
            let mut last = 0;
            self.each_result(0, |id, reward| {
                singles.get_mut(id as usize).into_iter().for_each(|mean| mean.add(reward));
                pairs.get_mut(pair(last, id)).into_iter().for_each(|mean| mean.add(reward));
                last = id;
            });
            (self.singles, self.pairs) = (singles, pairs);
        }
    }

    /// Gives the id of each move from some depth on, with what it earned its seat.
    #[inline]
    pub(super) fn each_result(&self, depth: usize, mut credit: impl FnMut(u32, f32)) {
        for (rollout, payoff) in &self.played.rollouts {
            let moves = self.played.moves[depth..self.played.in_tree]
                .iter()
                .chain(&self.played.moves[rollout.clone()]);
            moves.for_each(|&(id, seat)| credit(id, G::reward(*payoff, seat)));
        }
    }

    #[inline]
    fn make_room(&mut self) {
        let bound = self.ids.bound::<G>();
        if bound > self.singles.len() {
            self.singles.resize(bound, Mean::UNKNOWN);
            self.tries_left.resize(bound, 0);
        }
    }

    /// Plays on from a leaf, unless `stop` says so first.
    #[inline(never)]
    pub(super) fn roll_out(
        &mut self,
        leaf: &G,
        options: &MctsOptions,
        rng: &mut Rng,
        stop: &mut dyn FnMut() -> bool,
        fallback: Fallback<G, G::Move>,
    ) -> Option<G::Payoff> {
        let (mut game, first) = (leaf.clone(), self.played.moves.len());
        let (mut end, mut last) =
            (game.end(), self.played.moves[..self.played.in_tree].last().map(|it| it.0));
        // The position before the last move, while that may still be taken back.
        let mut before: Option<G> = None;
        for ply in 0..MAX_ROLLOUT_PLIES {
            if end.is_some() {
                break;
            } else if (ply + 1) % PLIES_PER_STEP == 0 && stop() {
                return None;
            }
            let Turn::Seat(seat) = game.mover() else {
                let Some(mv) = fallback(&game, rng) else { break };
                (end, before) = (advance(&mut game, mv), None);
                continue;
            };
            if options.cutoff > 0 && ply >= options.cutoff as usize && game.lead(seat).is_some() {
                end = self.by_points(&game);
                break;
            }
            let is_greedy = options.mast > 0.0 && (rng.fraction() as f32) < options.mast;
            let (mut mv, mut id) = if is_greedy || options.decisive {
                list(&game, &mut self.moves);
                self.ids.of_all(&game, seat, &self.moves, &mut self.listed_ids);
                self.make_room();
                let place = if is_greedy { self.best(last) } else { rng.below(self.moves.len()) };
                let Some(&mv) = self.moves.get(place) else { break };
                (mv, self.listed_ids[place])
            } else {
                let Some(mv) = fallback(&game, rng) else { break };
                (mv, if options.numbers_moves() { self.ids.of(&game, seat, mv) } else { 0 })
            };
            if options.decisive
                && let Some(place) = self.decisive_move(&game, seat)
            {
                (mv, id) = (self.moves[place], self.listed_ids[place]);
                if let Some(before) = before.take()
                    && let Some(defended) = self.defend(&before, seat, mv, rng)
                {
                    (game, end) = defended;
                    last = self.played.moves.last().map(|it| it.0);
                    self.note_win(&game, end);
                    continue;
                }
            }
            before = options.anti_decisive.then(|| game.clone());
            self.played.moves.push((id, seat));
            (end, last) = (advance(&mut game, mv), Some(id));
            if options.decisive {
                self.note_win(&game, end);
            }
        }
        let mut payoff = end.unwrap_or_else(|| game.payoff(Seat::First, 0.5));
        if options.margin > 0.0
            && let Some(by_points) = self.by_points(&game)
        {
            payoff = payoff * (1.0 - options.margin) + by_points * options.margin;
        }
        self.played.rollouts.push((first..self.played.moves.len(), payoff));
        Some(payoff)
    }

    /// Remembers the last move, if it has won.
    #[inline]
    fn note_win(&mut self, game: &G, end: Option<G::Payoff>) {
        if let Some(&(id, seat)) = self.played.moves.last()
            && wins(game, end, seat)
        {
            self.make_room();
            self.tries_left[id as usize] = TRIES_AFTER_A_WIN;
        }
    }

    /// The place of the listed move that has done best, after the `last` move if there is NST.
    #[inline]
    fn best(&self, last: Option<u32>) -> usize {
        let mut best = (f32::NEG_INFINITY, 0);
        for (place, &id) in self.listed_ids.iter().enumerate() {
            let single = self.singles[id as usize].reward;
            let value = match self.pairs.get(pair(last.unwrap_or(0), id)) {
                Some(pair) if pair.count >= MIN_PAIR_GAMES => 0.5 * (single + pair.reward),
                _ => single,
            };
            best = if value > best.0 { (value, place) } else { best };
        }
        best.1
    }

    /// The place of a listed move that wins at once, among those that lately have.
    #[inline]
    fn decisive_move(&mut self, game: &G, seat: Seat) -> Option<usize> {
        self.moves.iter().zip(&self.listed_ids).position(|(&mv, &id)| {
            let tries_left = &mut self.tries_left[id as usize];
            *tries_left > 0 && {
                let wins = is_winning(game, seat, mv);
                *tries_left = if wins { TRIES_AFTER_A_WIN } else { *tries_left - 1 };
                wins
            }
        })
    }

    /// Replaces the last move, made in `before`, by one after which `seat` cannot win by `threat`.
    fn defend(
        &mut self,
        before: &G,
        seat: Seat,
        threat: G::Move,
        rng: &mut Rng,
    ) -> Option<(G, Option<G::Payoff>)> {
        let defender = before.mover().seat().filter(|&other| !before.are_partners(seat, other))?;
        let mut defences = Vec::new();
        list(before, &mut defences);
        rng.shuffle(&mut defences);
        // Where stones are placed, the defence is to take the same point first.
        if let Some(place) = defences.iter().position(|&mv| mv == threat) {
            defences.swap(0, place);
        }
        defences.into_iter().find_map(|mv| {
            let mut game = before.clone();
            let end = advance(&mut game, mv);
            let loses = wins(&game, end, seat)
                || (end.is_none() && game.mover() == Turn::Seat(seat) && {
                    list(&game, &mut self.moves);
                    self.moves.contains(&threat) && is_winning(&game, seat, threat)
                });
            (!loses).then(|| {
                self.played.moves.pop();
                self.played.moves.push((self.ids.of(before, defender, mv), defender));
                (game, end)
            })
        })
    }

    /// What each seat's lead promises, beside the leads that are usual.
    fn by_points(&mut self, game: &G) -> Option<G::Payoff> {
        self.usual_lead.add(game.lead(Seat::First)?.abs());
        let usual = self.usual_lead.reward;
        Some(game.payoff_by(|seat| {
            let lead = game.lead(seat).unwrap_or(0.0);
            0.5 + 0.5 * lead / (lead.abs() + usual)
        }))
    }
}

#[inline]
fn pair(last: u32, id: u32) -> usize {
    ((u64::from(last) << 20 | u64::from(id)).wrapping_mul(GOLDEN) >> (64 - PAIR_BITS)) as usize
}

#[inline]
fn wins<G: Simulated>(game: &G, end: Option<G::Payoff>, seat: Seat) -> bool {
    let is_beaten = |end, other| game.are_partners(seat, other) || G::reward(end, other) < 1.0;
    end.is_some_and(|end| {
        G::reward(end, seat) >= 1.0 && Seat::all(game.seat_count()).all(|it| is_beaten(end, it))
    })
}

#[inline]
fn is_winning<G: Simulated>(game: &G, seat: Seat, mv: G::Move) -> bool {
    let mut next = game.clone();
    let end = advance(&mut next, mv);
    wins(&next, end, seat)
}

#[inline(never)]
fn list<G: Simulated>(game: &G, moves: &mut Vec<G::Move>) {
    moves.clear();
    Cpu::detect().run(
        #[inline(always)]
        || game.list(|mv| moves.push(mv)),
    );
}

/// Plays a move, and gives the payoff if it ends the game.
#[inline(never)]
fn advance<G: Simulated>(game: &mut G, mv: G::Move) -> Option<G::Payoff> {
    Cpu::detect().run(
        #[inline(always)]
        || {
            game.advance(mv);
            game.end()
        },
    )
}
