//! Ratings for a field of players: the Bradley–Terry model, fitted to all their results at once.
//!
//! A game of several players counts as a meeting of each two, which the better ranked one wins.

use std::collections::BTreeMap;

use super::{ELO_PER_LOGIT, UNIT, Z95, expected_score, least_variance};

/// Each pairing is given this many drawn pairs, so that a player who wins all has a finite rating.
const PRIOR_PAIRS: f64 = 0.5;

/// A player's Elo against the mean of the field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The rating.
    pub elo: f64,
    /// Half its 95% interval.
    pub error: f64,
}

/// How the players of one table have ranked, deal by deal. A player's score in a deal is the number
/// of the others that it beat, on average over the rotations; a tie counts half.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ranks {
    deals: u64,
    sums: Vec<u64>,
    /// For each two players, the sum of the products of their scores.
    products: Vec<u128>,
}

impl Ranks {
    pub(crate) fn add(&mut self, scores: &[f64]) {
        let scores: Vec<_> = scores.iter().map(|score| (score * UNIT).round() as u64).collect();
        self.deals += 1;
        self.sums.resize(scores.len(), 0);
        self.products.resize(scores.len().pow(2), 0);
        self.sums.iter_mut().zip(&scores).for_each(|(sum, score)| *sum += score);
        let products = scores.iter().flat_map(|one| scores.iter().map(move |other| one * other));
        self.products.iter_mut().zip(products).for_each(|(sum, it)| *sum += u128::from(it));
    }

    /// The variance of a weighted sum of the players' total scores.
    fn variance(&self, weights: &[f64]) -> f64 {
        let (count, players) = (self.deals as f64, weights.len());
        let (mut variance, mut least) = (0.0, 0.0);
        for (place, &product) in self.products.iter().enumerate() {
            let (a, b) = (place / players, place % players);
            let centred = product as f64 - self.sums[a] as f64 * self.sums[b] as f64 / count;
            variance += weights[a] * weights[b] * centred / (UNIT * UNIT);
            least += (weights[a] - weights[b]).powi(2) / 2.0 * count * least_variance(count);
        }
        variance.max(least)
    }
}

/// The ratings of `players` players, from the ranks at each table of some of them.
/// `None` until results link every player with every other.
pub(crate) fn ratings(players: usize, tables: &BTreeMap<Vec<usize>, Ranks>) -> Option<Vec<Rating>> {
    let (mut meetings, mut scores) = (vec![vec![0.0; players]; players], vec![0.0; players]);
    for (table, ranks) in tables {
        for (&player, &sum) in table.iter().zip(&ranks.sums) {
            scores[player] += sum as f64 / UNIT;
            let others = table.iter().filter(|&&other| other != player);
            others.for_each(|&other| meetings[player][other] += ranks.deals as f64);
        }
    }
    let (mut elos, mut inverse) = (vec![0.0; players], Vec::new());
    // Newton's method. Adding 1 throughout the information matrix pins the mean at zero.
    for _ in 0..50 {
        let (mut information, mut surplus) = (vec![vec![1.0; players]; players], scores.clone());
        for (player, row) in meetings.iter().enumerate() {
            for (opponent, met) in row.iter().enumerate().filter(|(_, met)| **met > 0.0) {
                let (count, expected) =
                    (met + PRIOR_PAIRS, expected_score(elos[player] - elos[opponent]));
                surplus[player] += PRIOR_PAIRS / 2.0 - count * expected;
                information[player][player] += count * expected * (1.0 - expected);
                information[player][opponent] -= count * expected * (1.0 - expected);
            }
        }
        inverse = invert(information)?;
        for (elo, row) in elos.iter_mut().zip(&inverse) {
            *elo += ELO_PER_LOGIT
                * row.iter().zip(&surplus).map(|(entry, surplus)| entry * surplus).sum::<f64>();
        }
    }
    // Each table's own spread is carried through the fit. So draws and shared deals count, and so
    // does it that the meetings within one game are not independent.
    let rating = |(elo, row): (f64, Vec<f64>)| {
        let weights = |table: &[usize]| table.iter().map(|&player| row[player]).collect::<Vec<_>>();
        let variance: f64 =
            tables.iter().map(|(table, ranks)| ranks.variance(&weights(table))).sum();
        Rating { elo, error: Z95 * ELO_PER_LOGIT * variance.sqrt() }
    };
    Some(elos.into_iter().zip(inverse).map(rating).collect())
}

/// Gauss–Jordan elimination in place, for a positive definite matrix; `None` for a singular one.
fn invert(mut rows: Vec<Vec<f64>>) -> Option<Vec<Vec<f64>>> {
    for index in 0..rows.len() {
        let pivot =
            Some(std::mem::replace(&mut rows[index][index], 1.0)).filter(|&pivot| pivot > 1e-7)?;
        rows[index].iter_mut().for_each(|entry| *entry /= pivot);
        let pivot_row = rows[index].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|&(other, _)| other != index) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    Some(rows)
}

#[cfg(test)]
mod tests {
    use plyworks::Rng;

    use super::*;

    const TRUTH: [f64; 4] = [150.0, 20.0, -50.0, -120.0];

    /// How many of 2,000 ratings are within their errors of the truth.
    fn covered(tables: &[&[usize]], games_a_deal: usize) -> usize {
        let (mut rng, mut covered) = (Rng::new(1), 0);
        for _ in 0..500 {
            let mut all = BTreeMap::<_, Ranks>::new();
            for table in tables.iter().cycle().take(60 * tables.len()) {
                let mut scores = vec![0.0; table.len()];
                for _ in 0..games_a_deal {
                    // With Gumbel's noise, each two rank as Bradley and Terry have it.
                    let form =
                        |&at: &usize| TRUTH[at] / ELO_PER_LOGIT - (-rng.fraction().ln()).ln();
                    let forms: Vec<_> = table.iter().map(form).collect();
                    for (score, own) in scores.iter_mut().zip(&forms) {
                        *score += forms.iter().filter(|&it| it < own).count() as f64
                            / games_a_deal as f64;
                    }
                }
                all.entry(table.to_vec()).or_default().add(&scores);
            }
            let covers =
                |(rating, truth): &(Rating, f64)| (rating.elo - truth).abs() < rating.error;
            covered += ratings(4, &all).unwrap().into_iter().zip(TRUTH).filter(covers).count();
        }
        covered
    }

    #[test]
    fn intervals_cover_the_true_ratings_at_tables_of_any_size() {
        let counts = [
            covered(&[&[0, 1], &[0, 2], &[1, 2], &[2, 3]], 4),
            covered(&[&[0, 1, 2], &[1, 2, 3]], 3),
            covered(&[&[0, 1, 2, 3]], 1),
        ];
        assert!(counts.iter().all(|count| (1860..1940).contains(count)), "{counts:?} of 2000");
    }

    #[test]
    fn a_clean_sweep_is_finite_and_a_split_field_has_no_ratings() {
        let mut sweep = Ranks::default();
        (0..100_000).for_each(|_| sweep.add(&[1.0, 0.0]));
        let swept =
            |pairs: &[[usize; 2]]| pairs.iter().map(|it| (it.to_vec(), sweep.clone())).collect();
        let found = ratings(3, &swept(&[[0, 1], [1, 2], [0, 2]])).unwrap();
        assert!(found[0].elo > 1000.0);
        assert!(found.iter().all(|rating| rating.elo.is_finite() && rating.error > 0.0));
        assert_eq!(ratings(4, &swept(&[[0, 1], [2, 3]])), None);
    }
}
