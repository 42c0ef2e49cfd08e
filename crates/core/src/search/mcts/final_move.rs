//! Final move selection: which move to play, and what to say of it.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::simulated::Simulated;
use super::tree::{ROOT, Tree, preference};
use crate::eval::rollouts::{reward_of, thousandths};
use crate::{
    Bound, Branch, Candidate, Forced, Proof, Report, Score, Seat, Source, sort_descending,
};

fn score(proof: Option<Proof>, rewards: f64, visits: u64) -> Score {
    let mean = if visits == 0 { 0.5 } else { rewards / visits as f64 };
    proof.map_or(Score::estimate(thousandths(mean as f32)), Proof::score)
}

/// The root's moves, with their results in all the trees added up. There must be a tree.
pub(super) fn candidates<G: Simulated>(trees: &[&Tree<G>]) -> Vec<Candidate<G::Move>> {
    // Under widening, the tree with the most moves has all those of the others.
    let mut trees = trees.to_vec();
    sort_descending(&mut trees, |tree| tree.nodes[ROOT].children().len() as i64);
    let merge = |first: usize| {
        let mv = trees[0].nodes[first].mv;
        let others = trees[1..].iter().filter_map(|&tree| {
            Some((tree, tree.nodes[ROOT].children().find(|&child| tree.nodes[child].mv == mv)?))
        });
        let (mut rewards, mut visits, mut surest) = (0.0, 0, (trees[0], first));
        for (tree, index) in core::iter::once(surest).chain(others) {
            let sureness = |(tree, index): (&Tree<G>, usize)| {
                let node = &tree.nodes[index];
                (node.proof().map(|proof| Reverse(proof.plies)), node.visits)
            };
            if sureness((tree, index)) > sureness(surest) {
                surest = (tree, index);
            }
            rewards += tree.nodes[index].rewards;
            visits += u64::from(tree.nodes[index].visits);
        }
        let (tree, index) = surest;
        let proven = tree.nodes[index].proof();
        let line = core::iter::once(mv).chain(tree.line(index)).collect();
        let candidate = Candidate::new(mv, score(proven, rewards, visits), Bound::Exact);
        Candidate { proven, visits: Some(visits), line, ..candidate }
    };
    trees[0].nodes[ROOT].children().map(merge).collect()
}

/// The report that plays the best of some candidates, of which there must be one, among `moves`.
/// `noise` is that of one simulation.
pub(super) fn report<M: Copy + Eq>(
    mut candidates: Vec<Candidate<M>>,
    moves: &[M],
    noise: f32,
    is_hidden: bool,
) -> Report<M> {
    // Where every move that widening has let in loses, any other is the better bet.
    if candidates.iter().all(|candidate| candidate.score.is_loss())
        && let Some(&mv) = moves.iter().find(|&&mv| candidates.iter().all(|tried| tried.mv != mv))
    {
        let untried = Candidate::new(mv, Score::ZERO, Bound::Exact);
        candidates.push(Candidate { visits: Some(0), ..untried });
    }
    sort_descending(&mut candidates, |each| each.score.0.into());
    sort_descending(&mut candidates, |each| preference(each.proven, each.visits.unwrap_or(0)));
    let all_proven =
        candidates.iter().filter(|candidate| candidate.proven.is_some()).count() == moves.len();
    let depth = candidates[0].line.len() as u32;
    if is_hidden {
        // A longer line would mix moves from different deals.
        candidates.iter_mut().for_each(|candidate| candidate.line.truncate(1));
    }
    let best = candidates.remove(0);
    // One drawing move does not make a drawn position.
    let proven = best.proven.filter(|proof| all_proven || proof.outcome == Forced::Win);
    let noise = noise / libm::sqrtf(best.visits.unwrap_or(0).max(1) as f32);
    Report { proven, depth, ..Report::new(Source::Search, best, candidates) }
        .rated(&reward_of, noise)
}

/// The top `depth` plies of a tree, or just the first where something is hidden.
pub(super) fn sketch<G: Simulated>(tree: &Tree<G>, root: &G, depth: usize) -> Vec<Branch<G::Move>> {
    let Some(seat) = root.mover().seat() else { return Vec::new() };
    let depth = depth.min(if G::HIDDEN { 1 } else { crate::search::trail::MAX_PLY });
    branches(tree, ROOT, root, [seat; 2], depth)
}

/// `viewer` moves at the root, and `last` moved before `game`.
fn branches<G: Simulated>(
    tree: &Tree<G>,
    parent: usize,
    game: &G,
    [viewer, last]: [Seat; 2],
    depth: usize,
) -> Vec<Branch<G::Move>> {
    let owner = game.mover().seat().unwrap_or(last);
    let is_opposed = game.has_proofs() && !game.are_partners(owner, viewer);
    let known =
        |&index: &usize| tree.nodes[index].visits > 0 || tree.nodes[index].proof().is_some();
    let branch = |index: usize| {
        let node = &tree.nodes[index];
        let score = score(node.proof(), node.rewards, node.visits.into());
        let (mut replies, mut skipped) = (Vec::new(), 0);
        if depth > 1 {
            let child = game.child(node.mv);
            replies = branches(tree, index, &child, [viewer, owner], depth - 1);
            skipped = if replies.is_empty() { 0 } else { child.choices().len() - replies.len() };
        }
        let score = if is_opposed { -score } else { score };
        let (bound, visits) = (Bound::Exact, Some(node.visits.into()));
        Branch { mv: node.mv, score, bound, visits, skipped, replies }
    };
    let children = tree.nodes[parent].children().filter(|index| depth > 0 && known(index));
    let mut branches: Vec<_> = children.map(branch).collect();
    sort_descending(&mut branches, |branch| branch.visits.unwrap_or(0) as i64);
    branches
}
