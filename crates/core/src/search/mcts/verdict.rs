//! Reading the trees: which move to play, and what to say of it.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::tree::{ROOT, Tree, preference};
use crate::rollouts::{reward_of, thousandths};
use crate::{
    Blind, Bound, Branch, Candidate, Forced, Game, Halt, Proof, Report, Request, Score, Source,
    alphabeta,
};

/// The most positions that the search for a quicker end visits.
const MAX_PROOF_POSITIONS: u64 = 1 << 22;
/// That search may spend the simulations left over, at this many positions each.
const POSITIONS_PER_SIMULATION: u64 = 64;

fn score(proof: Option<Proof>, rewards: f64, visits: u64) -> Score {
    let mean = if visits == 0 { 0.5 } else { rewards / visits as f64 };
    proof.map_or(Score::estimate(thousandths(mean as f32)), Proof::score)
}

/// The root's moves, with their results in all the trees added up. There must be a tree.
pub(super) fn candidates<G: Game>(trees: &[&Tree<G>]) -> Vec<Candidate<G::Move>> {
    // Under widening, the tree with the most moves has all those of the others.
    let mut trees = trees.to_vec();
    trees.sort_by_key(|tree| Reverse(tree.nodes[ROOT].children().len()));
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

/// The report that plays the best of some candidates, of which there must be one, among so many moves.
pub(super) fn report<M: Copy>(mut candidates: Vec<Candidate<M>>, moves: usize) -> Report<M> {
    candidates.sort_by_key(|candidate| {
        Reverse((preference(candidate.proven, candidate.visits.unwrap_or(0)), candidate.score))
    });
    let all_proven =
        candidates.iter().filter(|candidate| candidate.proven.is_some()).count() == moves;
    let best = candidates.remove(0);
    // One drawing move does not make a drawn position.
    let proven = best.proven.filter(|proof| all_proven || proof.outcome == Forced::Win);
    Report {
        proven,
        depth: best.line.len() as u32,
        ..Report::new(Source::Search, best, candidates)
    }
    .rated(reward_of)
}

/// In a position proven won or lost, looks for quicker ends than the trees happened to find, with
/// what is left of the budget. This makes the winner hurry and the loser hold out.
pub(super) fn find_quickest_end<G: Game>(
    candidates: &mut [Candidate<G::Move>],
    request: &Request<G>,
    simulations: u64,
) {
    let (game, budget) = (request.game(), request.budget().unmetered());
    let mut meter = budget.meter(1);
    let spare = request.limits().nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(simulations));
    let allowance = spare.saturating_mul(POSITIONS_PER_SIMULATION).min(MAX_PROOF_POSITIONS);
    let mut stop = || meter.tick().is_err() || meter.nodes() > allowance;
    let mut room = alloc::vec![request.moves()[0]; 256];
    let mut search = |position: &G, depth: u32| loop {
        match alphabeta(position, depth as usize, &mut Blind, &mut room, &mut stop) {
            Err(Halt::OutOfRoom) => room.resize(room.len() * 2, room[0]),
            result => break result.ok(),
        }
    };

    for plies in 2..crate::Limits::MAX_DEPTH {
        let best = candidates.iter().map(|candidate| candidate.score).max().and_then(Score::proof);
        if best.is_none_or(|best| best.plies <= plies) {
            return;
        }
        for candidate in candidates
            .iter_mut()
            .filter(|candidate| candidate.proven.is_none_or(|proof| proof.plies > plies))
        {
            let mut position = game.after(candidate.mv);
            let Some((_, score)) = search(&position, plies - 1) else { return };
            let score = if position.turn() == game.turn() { score } else { -score }.delayed(1);
            let Some(proof) = score.proof() else { continue };
            (candidate.score, candidate.proven) = (score, Some(proof));
            candidate.line.truncate(1);
            for depth in (1..proof.plies).rev() {
                let Some((mv, _)) = search(&position, depth) else { break };
                candidate.line.push(mv);
                position.play(mv);
            }
        }
    }
}

/// The top `depth` plies of a tree.
pub(super) fn sketch<G: Game>(tree: &Tree<G>, root: &G, depth: usize) -> Vec<Branch<G::Move>> {
    fn branches<G: Game>(
        tree: &Tree<G>,
        root: &G,
        parent: usize,
        game: &G,
        depth: usize,
    ) -> Vec<Branch<G::Move>> {
        let known =
            |&index: &usize| tree.nodes[index].visits > 0 || tree.nodes[index].proof().is_some();
        let branch = |index: usize| {
            let node = &tree.nodes[index];
            let score = score(node.proof(), node.rewards, node.visits.into());
            let replies = branches(tree, root, index, &game.after(node.mv), depth - 1);
            Branch {
                mv: node.mv,
                score: if game.turn() == root.turn() { score } else { -score },
                bound: Bound::Exact,
                visits: Some(node.visits.into()),
                skipped: if replies.is_empty() {
                    0
                } else {
                    game.after(node.mv).move_count() - replies.len()
                },
                replies,
            }
        };
        let mut branches: Vec<_> = tree.nodes[parent]
            .children()
            .filter(|index| depth > 0 && known(index))
            .map(branch)
            .collect();
        branches.sort_by_key(|branch| Reverse(branch.visits));
        branches
    }
    branches(tree, root, ROOT, root, depth.min(crate::search::trail::MAX_PLY))
}
