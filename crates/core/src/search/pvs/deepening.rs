//! Iterative deepening: the root is searched one ply deeper at a time, until the budget is spent.
//! See Slate and Atkin, "Chess 4.5" (1977).

use alloc::vec::Vec;

use super::node::{Frame, Node, Plan, Search};
use crate::search::score::Window;
use crate::{Bound, Branch, Budget, Candidate, Evaluator, Game, Pruning, Report, Request, Score};
use crate::{Source, Stopped, sort_descending};

/// Before this depth scores swing too much for a narrow window to pay.
const MIN_ASPIRATION_DEPTH: usize = 4;
const MAX_FAIL_HIGH_REDUCTION: usize = 2;
/// On a clock, no iteration starts after this percentage of the target time: the first entry for a
/// best move that has just changed, the last for one that has stood for three iterations.
const PATIENCE: [u32; 4] = [144, 96, 78, 60];
/// Each unit by which the score has fallen from the last two iterations adds this share of the time.
const TIME_PER_FALL: f32 = 0.008;
/// The share of the nodes that the best move usually takes. If it takes less, its rivals are hard to
/// refute, and the time grows by so many times the difference.
const USUAL_SHARE: f32 = 0.65;
const TIME_PER_SHARE: f32 = 1.3;

/// A move of the root, with its latest result.
#[derive(Clone)]
struct RootMove<M> {
    mv: M,
    score: Score,
    bound: Bound,
    /// Its principal variation; empty if it failed low.
    line: Vec<M>,
    /// The nodes that all iterations have spent on it.
    nodes: u64,
}

/// The moves that an iteration searched, best first.
struct Iteration<M> {
    depth: usize,
    moves: Vec<RootMove<M>>,
    /// Whether it saw the end of every line.
    is_exhaustive: bool,
    tree: Vec<Branch<M>>,
}

pub(super) struct Deepening<'a, G: Game, E> {
    search: Search<'a, G, E>,
    request: &'a Request<'a, G>,
    budget: &'a Budget<'a>,
    thread: usize,
    /// Best first.
    moves: Vec<RootMove<G::Move>>,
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
        let guess = search.evaluate(game).unwrap_or(Score::ZERO);
        let unsearched =
            |&mv| RootMove { mv, score: guess, bound: Bound::Exact, line: Vec::new(), nodes: 0 };
        let mut moves: Vec<_> = request.moves().iter().map(unsearched).collect();
        {
            let order = search.evaluator.order(game);
            sort_descending(&mut moves[request.favoured()..], |root| order(root.mv).into());
        }
        let lines = request.limits().lines.unwrap_or(1).clamp(1, moves.len());
        Self { search, request, budget, thread, moves, searched: 1, lines }
    }

    pub(super) fn run(mut self) -> Report<G::Move> {
        let mut last =
            Iteration { depth: 0, moves: Vec::new(), is_exhaustive: false, tree: Vec::new() };
        self.keep(&mut last, 0);
        let mut stability = 0;
        let mut scores = [self.moves[0].score; 3];
        for depth in self.depths() {
            let result = self.iterate(depth, next_score(scores));
            let (best, has_changed) = (&self.moves[0], self.moves[0].mv != last.moves[0].mv);
            let Ok(is_exhaustive) = result else {
                // A move that has beaten the old best at the new depth is the better bet.
                if self.lines == 1 && self.searched > 0 && has_changed && best.bound != Bound::Upper
                {
                    self.keep(&mut last, depth - 1);
                }
                break;
            };
            scores = [best.score, scores[0], scores[1]];
            stability = if has_changed { 0 } else { stability + 1 };
            (last.is_exhaustive, last.tree) = (is_exhaustive, self.search.trail.take_sketch());
            self.keep(&mut last, depth);
            if self.thread == 0 {
                self.request.tell(|| self.report(&last, self.search.meter.shared_nodes()));
                let share = self.moves[0].nodes as f32 / self.search.meter.nodes() as f32;
                let patience =
                    if self.moves.len() == 1 { 0 } else { patience(stability, scores, share) };
                if self.budget.has_used(patience, self.budget.elapsed()) {
                    break;
                }
            }
            if is_exhaustive || self.is_decided(depth) {
                break;
            }
        }
        self.report(&last, self.search.meter.nodes())
    }

    fn keep(&self, last: &mut Iteration<G::Move>, depth: usize) {
        last.depth = depth;
        last.moves.clear();
        last.moves.extend_from_slice(&self.moves[..self.searched]);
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
        let ends_in_reach = |line: &RootMove<_>| {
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
        self.search.root_depth = depth as i32;
        self.search.frames[..3].fill(Frame::default());
        // A move that fails high is good whatever its score, so that is found less deep.
        let mut reduction = 0;
        loop {
            let estimates_before = self.search.estimates;
            let score = self.pass(depth - reduction, window)?;
            margin = margin.saturating_add(margin / 2 + 1);
            match window.bound(score) {
                Bound::Exact => return Ok(self.search.estimates == estimates_before),
                Bound::Lower => {
                    let reduces = self.search.pruning.reduction > 0 && !score.is_decisive();
                    reduction = (reduction + usize::from(reduces)).min(MAX_FAIL_HIGH_REDUCTION);
                    window.beta = score.plus(margin);
                }
                Bound::Upper => {
                    window.beta = Score(window.alpha.0.midpoint(window.beta.0));
                    (window.alpha, reduction) = (score.plus(-margin), 0);
                }
            }
            self.search.trail.set_aside();
        }
    }

    /// Searches each move once, keeping those that beat the window sorted at the front.
    fn pass(&mut self, depth: usize, window: Window) -> Result<Score, Stopped> {
        let mut node = Node { ply: 0, depth: depth as i32, window, is_cut_node: false };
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
                Plan::Scout {
                    reduction: self.search.root_reduction(game, mv, node, index + 1),
                    best,
                }
            };
            let nodes_before = self.search.meter.nodes();
            let score = self.search.try_move(game, mv, node, plan)?;
            let nodes = self.moves[index].nodes + self.search.meter.nodes() - nodes_before;
            let bound = node.window.bound(score);
            best = best.max(score);
            self.moves[index] = RootMove { mv, score, bound, line: Vec::new(), nodes };
            self.searched += 1;
            if bound == Bound::Upper {
                continue;
            }
            self.moves[index].line = self.search.trail.root_line(mv);
            let better = |other: &RootMove<_>| other.bound != Bound::Upper && other.score >= score;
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

    #[inline(never)]
    fn report(&self, iteration: &Iteration<G::Move>, nodes: u64) -> Report<G::Move> {
        let candidate = |root: &RootMove<G::Move>| {
            let mut candidate = Candidate::new(root.mv, root.score, root.bound);
            candidate.line.extend(root.line.iter().skip(1));
            if iteration.is_exhaustive {
                candidate.mark_exhaustive();
            }
            candidate
        };
        let mut others: Vec<_> = iteration.moves.iter().map(candidate).collect();
        if self.lines > 1 {
            let prior = self.search.evaluator.priors(self.request.game());
            others.iter_mut().for_each(|candidate| candidate.prior = Some(prior(candidate.mv)));
        }
        sort_descending(&mut others[1..], |candidate| candidate.score.0.into());
        let mut report = Report::new(Source::Search, others.remove(0), others);
        (report.depth, report.nodes) = (iteration.depth as u32, nodes);
        (report.elapsed, report.tree) = (self.budget.elapsed(), iteration.tree.clone());
        let evaluator = &*self.search.evaluator;
        report.rated(&|score| evaluator.expected_reward(score), evaluator.noise())
    }
}

/// The percentage of the target time after which no iteration starts. The latest score comes first,
/// and the best move has had this `share` of the nodes.
fn patience(stability: usize, [last, second, third]: [Score; 3], share: f32) -> u32 {
    let fall = second.0 + third.0 - 2 * last.0;
    let worry = (1.0 + fall as f32 * TIME_PER_FALL).clamp(0.8, 1.5);
    let doubt = 1.0 + (USUAL_SHARE - share) * TIME_PER_SHARE;
    (PATIENCE[stability.min(3)] as f32 * worry * doubt) as u32
}

/// The score to expect after these, the latest first. In many games it swings with who moves last.
fn next_score([last, second, third]: [Score; 3]) -> Score {
    let swings = 2 * last.0.abs_diff(third.0) < last.0.abs_diff(second.0);
    if swings { second } else { last }
}

#[cfg(test)]
mod tests {
    use super::{Score, patience};

    #[test]
    fn each_kind_of_doubt_earns_more_time() {
        let (steady, fallen) = ([Score(20); 3], [Score(0), Score(20), Score(20)]);
        let settled = patience(3, steady, 0.9);
        assert!(patience(0, steady, 0.9) > settled, "the best move has just changed");
        assert!(patience(3, fallen, 0.9) > settled, "its score has fallen");
        assert!(patience(3, steady, 0.4) > settled, "its rivals took most of the nodes");
    }
}
