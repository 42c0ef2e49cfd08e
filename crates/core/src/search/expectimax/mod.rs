//! Depth-first searches for games with chance or any number of seats. A depth counts the seats'
//! moves; chance's are averaged by their weights, and cost none.
//!
//! They are meant for games that hide nothing. Otherwise they search one fresh deal, as if it were open.

mod table;

use alloc::vec::Vec;
use core::ops::Range;

use self::table::{Entry, Table};
use super::trail::MAX_PLY;
use crate::base::hash::fingerprint;
use crate::eval::estimator::reward_for;
use crate::eval::rollouts::{reward_of, thousandths};
use crate::{Bound, Candidate, Estimator, InfoSet, Meter, Player, Report, Request, Rewards, Rng};
use crate::{Rules, Score, Seat, Source, Stopped, Turn, sort_descending};

/// At each depth from 1, the root of a beam search keeps so many times as many moves as other nodes.
const ROOT_WIDTHS: [usize; 4] = [usize::MAX, 8, 4, 3];

/// The paranoid search: alpha-beta, as if all the other teams had joined against the seat to move.
/// See Sturtevant and Korf, "On pruning techniques for multi-player games" (2000).
///
/// Chance nodes are pruned by Star1. See Ballard, "The *-minimax search procedure for trees
/// containing chance nodes" (1983).
#[derive(Clone, Debug)]
pub struct Paranoid<E>(Parts<E>);

/// Expectimax with Star1 pruning. With one or two teams, that is just what the paranoid search is.
#[doc(alias("expectiminimax", "Star1"))]
pub type Expectimax<E> = Paranoid<E>;

/// Max-n: each seat plays what is best for itself, or the first such move.
/// See Luckhardt and Irani, "An algorithmic solution of N-person games" (1986).
#[derive(Clone, Debug)]
pub struct MaxN<E>(Parts<E>);

#[derive(Clone, Debug)]
struct Parts<E> {
    estimator: E,
    table: Table,
    width: usize,
}

impl<E> Parts<E> {
    fn new(estimator: E) -> Self {
        Self { estimator, table: Table::default(), width: usize::MAX }
    }
}

impl<E> Paranoid<E> {
    /// A player whose leaves `estimator` judges.
    pub fn new(estimator: E) -> Self {
        Self(Parts::new(estimator))
    }

    /// Makes it a beam search: a seat tries only so many moves, those that the estimator likes best
    /// for it. The root starts with all of its own, and drops the worse ones as it deepens.
    #[doc(alias = "move filter")]
    #[must_use]
    pub fn width(self, width: usize) -> Self {
        Self(Parts { width: width.max(1), ..self.0 })
    }
}

impl<E> MaxN<E> {
    /// A player whose leaves `estimator` judges.
    pub fn new(estimator: E) -> Self {
        Self(Parts::new(estimator))
    }

    /// Makes it a beam search, as [`Paranoid::width`] does.
    #[must_use]
    pub fn width(self, width: usize) -> Self {
        Self(Parts { width: width.max(1), ..self.0 })
    }
}

impl<R: Rules, E: Estimator<R>> Player<InfoSet<R>> for Paranoid<E> {
    fn think(&mut self, request: &Request<InfoSet<R>>) -> Report<R::Move> {
        deepen(&mut self.0, request, |search, game, node, alpha| {
            search.paranoid(game, node, alpha, f32::INFINITY)
        })
    }

    fn forget(&mut self) {
        self.0.table.clear();
    }
}

impl<R: Rules, E: Estimator<R>> Player<InfoSet<R>> for MaxN<E> {
    fn think(&mut self, request: &Request<InfoSet<R>>) -> Report<R::Move> {
        deepen(&mut self.0, request, |search, game, node, _| {
            Ok(search.max_n(game, node)?[search.seat])
        })
    }

    fn forget(&mut self) {
        self.0.table.clear();
    }
}

#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    depth: usize,
}

impl Node {
    fn below(self, turn: Turn) -> Self {
        Self { ply: self.ply + 1, depth: self.depth - usize::from(turn != Turn::Chance) }
    }
}

struct Search<'a, R: Rules, E> {
    estimator: &'a mut E,
    table: &'a mut Table,
    meter: Meter<'a>,
    seat: Seat,
    seed: u64,
    /// The move lists of all the nodes on the path, end to end.
    moves: Vec<Listed<R::Move>>,
    width: usize,
    /// Whether every line so far has reached the game's end.
    is_exhaustive: bool,
    /// Whether the width has left any move out.
    has_narrowed: bool,
}

#[derive(Clone, Copy)]
struct Listed<M> {
    mv: M,
    /// Its place among the legal moves.
    place: u16,
    /// The mover's estimate after it, if the moves are too many to try.
    promise: f32,
}

/// The root's reward in a position below it, or a bound on that if it is no more than some alpha.
type Value<R, E> = fn(&mut Search<R, E>, &R, Node, f32) -> Result<f32, Stopped>;

fn deepen<R: Rules, E: Estimator<R>>(
    Parts { estimator, table, width }: &mut Parts<E>,
    request: &Request<InfoSet<R>>,
    value: Value<R, E>,
) -> Report<R::Move> {
    let game = &request.game().sample(&mut request.rng());
    let (limits, budget) = (request.limits(), request.budget());
    table.clear();
    let (seat, seed, noise) = (request.game().seat(), request.seed(), estimator.error());
    let mut search = Search {
        estimator,
        table,
        meter: budget.meter(1),
        seat,
        seed,
        moves: Vec::new(),
        width: *width,
        is_exhaustive: true,
        has_narrowed: false,
    };
    let mut moves: Vec<(_, f32, _)> =
        request.moves().iter().map(|&mv| (mv, 0.5, Bound::Exact)).collect();
    let lines = limits.lines.unwrap_or(1).max(1);
    let mut report = Report::unscored(Source::Search, moves[0].0);

    let is_one_pass = limits.is_depth_only() && search.width == usize::MAX;
    let (first, mut is_stale) = (if is_one_pass { limits.max_depth() } else { 1 }, false);
    for depth in first..=limits.max_depth() {
        if core::mem::take(&mut is_stale) {
            search.table.clear();
        }
        search.is_exhaustive = true;
        let (mut scored, kept): (Vec<(_, f32, _)>, _) =
            (Vec::new(), search.root_width(depth).max(lines));
        search.has_narrowed |= kept < moves.len();
        for &(mv, ..) in moves.iter().take(kept) {
            let (child, node) = (game.after(mv), Node { ply: 1, depth: depth - 1 });
            // A beam keeps the best moves, and Star1's bounds say nothing of which those are.
            let needs_value = search.width < usize::MAX && child.turn() == Turn::Chance;
            let rival = scored.get(lines - 1).filter(|_| !needs_value);
            let alpha = rival.map_or(f32::NEG_INFINITY, |line| line.1);
            let Ok(reward) = value(&mut search, &child, node, alpha) else { break };
            scored.push((mv, reward, if reward > alpha { Bound::Exact } else { Bound::Upper }));
            // Floats that are not negative order as their bits do.
            sort_descending(&mut scored, |line| line.1.max(0.0).to_bits().into());
        }
        if scored.len() < kept.min(moves.len()) {
            break;
        }
        // The moves that were left out are given no more than those that were tried.
        let least = scored[scored.len() - 1].1;
        scored.extend(moves.iter().skip(kept).map(|it| (it.0, it.1.min(least), Bound::Upper)));
        moves = scored;
        if search.is_exhaustive && search.has_narrowed {
            // Every line has ended, so only a wider search can find more.
            search.width = search.width.saturating_mul(2);
            (search.is_exhaustive, search.has_narrowed, is_stale) = (false, false, true);
        }
        let mut candidates = moves.iter().map(|&(mv, reward, bound)| {
            let candidate = Candidate::new(mv, Score::estimate(thousandths(reward)), bound);
            Candidate { line: search.line(game, mv, depth), ..candidate }
        });
        let best = candidates.next().expect("a request has a move");
        report = Report::new(Source::Search, best, candidates)
            .rated(&reward_of, if search.is_exhaustive { 0.0 } else { noise });
        (report.depth, report.nodes, report.elapsed) =
            (depth as u32, search.meter.nodes(), budget.elapsed());
        request.tell(|| report.clone());
        if search.is_exhaustive || budget.has_used(40, report.elapsed) {
            break;
        }
    }
    Report { nodes: search.meter.nodes(), elapsed: budget.elapsed(), ..report }
}

impl<R: Rules, E: Estimator<R>> Search<'_, R, E> {
    /// The moves of the root that an iteration tries.
    fn root_width(&self, depth: usize) -> usize {
        ROOT_WIDTHS[depth.min(ROOT_WIDTHS.len()) - 1].saturating_mul(self.width)
    }

    /// Counts a node, and gives its rewards if it is a leaf. Only those that are `wanted` need be right.
    #[inline]
    fn enter(
        &mut self,
        game: &R,
        node: Node,
        wanted: &dyn Fn(Seat) -> bool,
    ) -> Result<Option<Rewards>, Stopped> {
        self.meter.tick()?;
        let may_stop = |turn| turn != Turn::Chance || self.estimator.judges_before_chance();
        match game.turn() {
            Turn::Over => Ok(Some(game.rewards())),
            turn if node.ply >= MAX_PLY || (node.depth == 0 && may_stop(turn)) => {
                self.is_exhaustive = false;
                let (rng, stop) = (&mut self.rng_for(game), || self.meter.is_late());
                self.estimator.estimate_some(game, wanted, rng, stop).map(Some).ok_or(Stopped)
            }
            _ => Ok(None),
        }
    }

    /// A position has one value, however the search reaches it.
    #[inline]
    fn rng_for(&self, game: &R) -> Rng {
        let is_random = self.estimator.error() > 0.0;
        Rng::stream(self.seed, if is_random { fingerprint(game) } else { 0 })
    }

    /// Lists a node's moves, and gives their places and the sum of their weights.
    #[inline]
    fn list(&mut self, game: &R) -> Result<(Range<usize>, f32), Stopped> {
        let start = self.moves.len();
        game.moves(|mv| {
            let place = (self.moves.len() - start) as u16;
            self.moves.push(Listed { mv, place, promise: 0.0 });
        });
        let mut total = 0.0;
        match game.turn().seat() {
            Some(mover) if self.moves.len() - start > self.width => {
                self.narrow(game, mover, start)?
            }
            Some(_) => {}
            None => total = self.moves[start..].iter().map(|it| game.weight(it.mv)).sum(),
        }
        Ok((start..self.moves.len(), total))
    }

    /// Keeps the mover's most promising moves, of those from `start` on.
    #[inline(never)]
    fn narrow(&mut self, game: &R, mover: Seat, start: usize) -> Result<(), Stopped> {
        for at in start..self.moves.len() {
            self.meter.tick()?;
            let child = game.after(self.moves[at].mv);
            let (rng, stop) = (&mut self.rng_for(&child), || self.meter.is_late());
            let promise = reward_for(self.estimator, &child, mover, rng, stop).ok_or(Stopped)?;
            self.moves[at].promise = promise;
            // An insertion sort of just the moves that are kept.
            let kept = &mut self.moves[start..=at];
            let last = (at - start).min(self.width);
            kept.swap(last, at - start);
            let place = kept[..last].partition_point(|it| it.promise >= promise);
            kept[place..=last].rotate_right(1);
        }
        self.moves.truncate(start + self.width);
        self.has_narrowed = true;
        Ok(())
    }

    /// The play that the table expects after a move, until chance takes a hand.
    fn line(&self, root: &R, mv: R::Move, depth: usize) -> Vec<R::Move> {
        let (mut game, mut line) = (root.after(mv), alloc::vec![mv]);
        while !R::HIDDEN
            && game.turn().seat().is_some()
            && let Some(entry) = self.table.probe(fingerprint(&game), depth - line.len())
            && let Some(&mv) = game.legal_moves().get(usize::from(entry.best))
        {
            game.play(mv);
            line.push(mv);
        }
        line
    }

    fn paranoid(&mut self, game: &R, node: Node, alpha: f32, beta: f32) -> Result<f32, Stopped> {
        let seat = self.seat;
        if let Some(rewards) = self.enter(game, node, &|it| it == seat)? {
            return Ok(rewards[seat]);
        }
        let Turn::Seat(mover) = game.turn() else {
            return self.star1(game, node.below(Turn::Chance), alpha, beta);
        };
        let key = fingerprint(game);
        let mut entry = self.table.probe(key, node.depth).unwrap_or_else(|| Entry {
            best: self.table.probe(key, node.depth - 1).map_or(0, |shallower| shallower.best),
            ..Entry::UNKNOWN
        });
        if entry.lower < beta && entry.upper > alpha && entry.lower < entry.upper {
            let was_exhaustive = core::mem::replace(&mut self.is_exhaustive, true);
            let is_ours = game.team(mover) == game.team(self.seat);
            let value = self.alphabeta(game, node, [alpha, beta], is_ours, &mut entry.best)?;
            entry.lower = if value > alpha { value } else { entry.lower };
            entry.upper = if value < beta { value } else { entry.upper };
            entry.is_exhaustive &= self.is_exhaustive;
            self.table.store(key, node.depth, entry);
            self.is_exhaustive = was_exhaustive;
        }
        self.is_exhaustive &= entry.is_exhaustive;
        Ok(if entry.upper <= alpha { entry.upper } else { entry.lower.max(0.0) })
    }

    /// The value of a seat's best move. The one in the place `best` is tried first, and gives way to any better.
    fn alphabeta(
        &mut self,
        game: &R,
        node: Node,
        [mut alpha, mut beta]: [f32; 2],
        is_ours: bool,
        best: &mut u16,
    ) -> Result<f32, Stopped> {
        let ((places, _), below) = (self.list(game)?, node.below(game.turn()));
        let first = self.moves[places.clone()].iter().position(|it| it.place == *best).unwrap_or(0);
        let mut value: f32 = if is_ours { 0.0 } else { 1.0 };
        for at in (first..places.len()).chain(0..first) {
            let Listed { mv, place, .. } = self.moves[places.start + at];
            let reward = self.paranoid(&game.after(mv), below, alpha, beta)?;
            let is_better = if is_ours { reward > value } else { reward < value };
            if is_better {
                (value, *best) = (reward, place);
            }
            (alpha, beta) =
                if is_ours { (alpha.max(value), beta) } else { (alpha, beta.min(value)) };
            if alpha >= beta {
                break;
            }
        }
        self.moves.truncate(places.start);
        Ok(value)
    }

    /// The mean of chance's moves. It stops once those left, worth 0 to 1, cannot bring that into the window.
    fn star1(&mut self, game: &R, below: Node, alpha: f32, beta: f32) -> Result<f32, Stopped> {
        let (places, total) = self.list(game)?;
        let (mut mean, mut left) = (0.0, 1.0);
        for place in places.clone() {
            let mv = self.moves[place].mv;
            let chance = game.weight(mv) / total;
            left -= chance;
            let (low, high) = ((alpha - mean - left) / chance, (beta - mean) / chance);
            let reward = self.paranoid(&game.after(mv), below, low, high)?;
            mean += chance * reward;
            if reward <= low || reward >= high {
                // Rounding must not make a bound pass for an exact value.
                mean = if reward <= low { (mean + left).min(alpha) } else { mean.max(beta) };
                break;
            }
        }
        self.moves.truncate(places.start);
        Ok(mean)
    }

    fn max_n(&mut self, game: &R, node: Node) -> Result<Rewards, Stopped> {
        if let Some(rewards) = self.enter(game, node, &|_| true)? {
            return Ok(rewards);
        }
        let ((places, total), turn) = (self.list(game)?, game.turn());
        let (mut result, mut best) = (Rewards::new(game.seats(), |_| 0.0), 0);
        for at in places.clone() {
            let Listed { mv, place, .. } = self.moves[at];
            let rewards = self.max_n(&game.after(mv), node.below(turn))?;
            match turn.seat() {
                None => result = result + rewards * (game.weight(mv) / total),
                Some(mover) if at == places.start || rewards[mover] > result[mover] => {
                    (result, best) = (rewards, place);
                }
                Some(_) => {}
            }
        }
        self.moves.truncate(places.start);
        // Only the line needs the table.
        if turn != Turn::Chance {
            self.table.store(fingerprint(game), node.depth, Entry { best, ..Entry::UNKNOWN });
        }
        Ok(result)
    }
}
