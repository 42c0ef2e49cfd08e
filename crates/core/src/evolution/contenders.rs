//! Who is best under noisy fitness. The score that got a solution noticed was probably lucky, so
//! only its later ones count.

use std::vec::Vec;

use super::judging::words;
use super::{Gene, Solution};

const MAX_CONTENDERS: usize = 4;
/// The fresh scores that each gets in each generation.
pub(super) const RETESTS: usize = 2;
/// A champion's mean must stand up to so many standard errors.
const CAUTION: f64 = 2.0;

/// A solution with the mean of its fresh scores, their number, and their squared deviations.
#[derive(Clone)]
pub(super) struct Contender<G> {
    pub(super) solution: Solution<G>,
    pub(super) scores: u64,
    pub(super) squares: f64,
}

impl<G> Contender<G> {
    pub(super) fn add(&mut self, score: f64) {
        let (mean, score) = (&mut self.solution.fitness, score.clamp(-1e150, 1e150));
        self.scores += 1;
        let step = score - *mean;
        *mean += step / self.scores as f64;
        self.squares += step * (score - *mean);
    }
}

/// Sorts the contenders by what they can be trusted to be worth, best first.
pub(super) fn rank<G>(contenders: &mut [Contender<G>]) {
    let freedom: u64 = contenders.iter().map(|contender| contender.scores.saturating_sub(1)).sum();
    let variance =
        contenders.iter().map(|contender| contender.squares).sum::<f64>() / freedom.max(1) as f64;
    let trusted = |contender: &Contender<G>| {
        contender.solution.fitness - CAUTION * (variance / contender.scores.max(1) as f64).sqrt()
    };
    contenders.sort_by(|a, b| trusted(b).total_cmp(&trusted(a)));
}

/// Lets a challenger in, in place of the one with the lowest mean but for the champion.
pub(super) fn admit<G: Gene>(contenders: &mut Vec<Contender<G>>, challenger: &[G]) {
    if contenders.iter().any(|contender| words(&contender.solution.genes) == words(challenger)) {
        return;
    }
    let mean = |&place: &usize| contenders[place].solution.fitness;
    if let Some(weakest) = (1..contenders.len()).min_by(|a, b| mean(a).total_cmp(&mean(b)))
        && contenders.len() >= MAX_CONTENDERS
    {
        contenders.remove(weakest);
    }
    let solution = Solution { genes: challenger.to_vec(), fitness: 0.0 };
    contenders.push(Contender { solution, scores: 0, squares: 0.0 });
}
