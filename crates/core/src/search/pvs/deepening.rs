//! The root: searching one ply deeper at a time, until the budget is spent.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::node::{Node, Plan, Search};
use crate::score::Window;
use crate::{
    Bound, Budget, Candidate, Evaluator, Game, Pruning, Report, Request, Score, Source, Stopped,
};

/// Before this depth scores swing too much for a narrow window to pay.
const MIN_ASPIRATION_DEPTH: usize = 4;
/// On a clock, no iteration starts after this percentage of the target time: the first entry for a
/// best move that has just changed, the last for one that has stood for three iterations.
const PATIENCE: [u32; 4] = [120, 80, 65, 50];

pub(super) struct Deepening<'a, G: Game, E> {
    search: Search<'a, G, E>,
    request: &'a Request<'a, G>,
    budget: &'a Budget<'a>,
    thread: usize,
    /// The root's moves, best first, each with its latest result.
    moves: Vec<Candidate<G::Move>>,
    /// How many of them the present pass has searched.
    searched: usize,
    /// How many of them need an exact score.
    lines: usize,
}

impl<'a, G: Game, E: Evaluator<G>> Deepening<'a, G, E> {
    pub(super) fn new(
        mut search: Search<'a, G, E>,
        request: &'a Request<'a, G>,
        budget: &'a Budget<'a>,
        thread: usize,
    ) -> Self {
        let game = request.game();
        let guess = search.evaluate(game, None).unwrap_or(Score::ZERO);
        let mut moves: Vec<_> =
            request.moves().iter().map(|&mv| Candidate::new(mv, guess, Bound::Exact)).collect();
        {
            let order = search.evaluator.order(game);
            moves[request.favoured()..]
                .sort_by_cached_key(|candidate| Reverse(order(candidate.mv)));
        }
        let lines = request.limits().lines.unwrap_or(1).clamp(1, moves.len());
        Self { search, request, budget, thread, moves, searched: 1, lines }
    }

    pub(super) fn run(mut self) -> Report<G::Move> {
        let mut report = self.report(0);
        let mut stability = 0;
        // The scores of the last even and odd depths: in many games they swing with who moves last.
        let mut scores = [report.score; 2];
        for depth in self.depths() {
            let Ok(exhaustive) = self.iterate(depth, scores[depth % 2]) else {
                // A move that has beaten the old best at the new depth is the better bet.
                let best = &self.moves[0];
                if self.lines == 1
                    && self.searched > 0
                    && best.mv != report.mv
                    && best.bound != Bound::Upper
                {
                    report = Report { tree: report.tree, ..self.report(depth - 1) };
                }
                break;
            };
            if exhaustive {
                self.moves.iter_mut().for_each(Candidate::mark_exhaustive);
            }
            scores[depth % 2] = self.moves[0].score;
            stability = if self.moves[0].mv == report.mv { stability + 1 } else { 0 };
            report = Report { tree: self.search.trail.take_sketch(), ..self.report(depth) };
            if self.thread == 0 {
                let nodes = self.search.meter.shared_nodes();
                self.request.tell(|| Report { nodes, ..report.clone() });
                let patience = if self.moves.len() == 1 { 0 } else { PATIENCE[stability.min(3)] };
                if self.budget.has_used(patience, report.elapsed) {
                    break;
                }
            }
            if exhaustive || self.is_decided(depth) {
                break;
            }
        }
        Report { nodes: self.search.meter.nodes(), ..report }
    }

    fn depths(&self) -> impl Iterator<Item = usize> + use<G, E> {
        let limits = self.request.limits();
        let last = limits.max_depth();
        if limits.is_depth_only() && self.search.pruning == Pruning::NONE {
            // Only the last result will be used, and every other depth orders moves well enough.
            (2 - last % 2..=last).step_by(2)
        } else {
            // Every other helper keeps a ply ahead, to fill the table with what the rest will need.
            (1 + self.thread % 2..=last).step_by(1)
        }
    }

    /// Whether every line wanted is a win or loss, and a deeper search would find no quicker one.
    fn is_decided(&self, depth: usize) -> bool {
        // Reductions can hide a quicker win, so a pruning search must go well past the end.
        let reach = if self.search.pruning == Pruning::NONE { depth } else { depth / 2 };
        let ends_in_reach = |line: &Candidate<_>| {
            line.score.proof().is_some_and(|proof| proof.plies as usize <= reach)
        };
        self.moves[..self.lines].iter().all(ends_in_reach)
    }

    /// Searches to `depth` in an aspiration window round `guess`, widening it until the score falls
    /// inside. Says whether the search saw the end of every line.
    fn iterate(&mut self, depth: usize, guess: Score) -> Result<bool, Stopped> {
        let mut margin = self.search.options.aspiration;
        let aspire =
            margin > 0 && self.lines == 1 && depth >= MIN_ASPIRATION_DEPTH && !guess.is_decisive();
        let mut window = if aspire {
            Window { alpha: guess.plus(-margin), beta: guess.plus(margin) }
        } else {
            Window::FULL
        };
        loop {
            let estimates_before = self.search.estimates;
            let score = self.pass(depth, window)?;
            margin = margin.saturating_mul(2);
            match window.bound(score) {
                Bound::Exact => return Ok(self.search.estimates == estimates_before),
                Bound::Lower => window.beta = score.plus(margin),
                Bound::Upper => window.alpha = score.plus(-margin),
            }
        }
    }

    /// Searches each move once, keeping those that beat the window sorted at the front.
    fn pass(&mut self, depth: usize, window: Window) -> Result<Score, Stopped> {
        let mut node = Node { ply: 0, depth: depth as i32, window, expects_cut: false };
        let mut best = -Score::INFINITY;
        self.searched = 0;
        self.search.meter.tick()?;
        self.search.trail.enter(0);
        let game = self.request.game();
        for index in 0..self.moves.len() {
            if index >= self.lines
                && !best.is_loss()
                && self.search.skips_at_root(node, index, self.moves.len())
            {
                self.search.estimates += 1;
                break;
            }
            let mv = self.moves[index].mv;
            let plan = if index < self.lines {
                Plan::Full { extension: 0 }
            } else {
                Plan::Scout { reduction: self.search.root_reduction(game, mv, node, index + 1) }
            };
            let score = self.search.try_move(game, mv, node, plan)?;
            let bound = node.window.bound(score);
            best = best.max(score);
            self.moves[index] = Candidate::new(mv, score, bound);
            self.searched += 1;
            if bound == Bound::Upper {
                continue;
            }
            self.moves[index].line = self.search.trail.root_line(mv);
            let better = |other: &Candidate<_>| other.bound != Bound::Upper && other.score >= score;
            let place = self.moves[..index].partition_point(better);
            self.moves[place..=index].rotate_right(1);
            if bound == Bound::Lower {
                break;
            } else if self.searched >= self.lines {
                node.window.alpha = self.moves[self.lines - 1].score;
            }
        }
        Ok(best)
    }

    fn report(&self, depth: usize) -> Report<G::Move> {
        let mut others = self.moves[1..self.searched].to_vec();
        others.sort_by_key(|candidate| Reverse(candidate.score));
        Report {
            depth: depth as u32,
            nodes: self.search.meter.nodes(),
            elapsed: self.budget.elapsed(),
            ..Report::new(Source::Search, self.moves[0].clone(), others)
        }
        .rated(|score| self.search.evaluator.expected_reward(score), self.search.evaluator.noise())
    }
}
