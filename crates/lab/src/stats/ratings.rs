//! Ratings for a field of players: the Bradley–Terry model, fitted to all their results at once.

use super::{Counts, ELO_PER_LOGIT, Z95, expected_score};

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

/// The ratings of `players` players, from each pairing's players and the first one's results.
/// `None` until results link every player with every other.
pub(crate) fn ratings(players: usize, results: &[(usize, usize, Counts)]) -> Option<Vec<Rating>> {
    let results: Vec<_> =
        results.iter().filter_map(|(a, b, counts)| Some((*a, *b, counts.moments()?))).collect();
    let (mut elos, mut inverse) = (vec![0.0; players], Vec::new());
    // Newton's method. Adding 1 throughout the information matrix pins the mean at zero.
    for _ in 0..50 {
        let (mut information, mut surplus) =
            (vec![vec![1.0; players]; players], vec![0.0; players]);
        for &(a, b, moments) in &results {
            let (count, expected) =
                (moments.count + PRIOR_PAIRS, expected_score(elos[a] - elos[b]));
            let points = moments.count * moments.mean + PRIOR_PAIRS / 2.0;
            for (player, opponent, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                surplus[player] += sign * (points - count * expected);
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
    // Each pairing's own spread is carried through the fit, so draws and paired starts count.
    let rating = |(elo, row): (f64, Vec<f64>)| {
        let variance: f64 = results
            .iter()
            .map(|&(a, b, moments)| (row[a] - row[b]).powi(2) * moments.count * moments.variance)
            .sum();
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

    #[test]
    fn intervals_cover_the_true_ratings() {
        let (truth, mut rng, mut covered) = ([150.0, 20.0, -50.0, -120.0], Rng::new(1), 0);
        for _ in 0..500 {
            let mut play = |a: usize, b: usize| {
                let mut pairs = [0; 5];
                for _ in 0..60 {
                    let wins = (0..4).filter(|_| {
                        (rng.bits() as f64) < expected_score(truth[a] - truth[b]) * u64::MAX as f64
                    });
                    pairs[wins.count()] += 1;
                }
                (a, b, Counts::Pairs(pairs))
            };
            let found = ratings(4, &[play(0, 1), play(0, 2), play(1, 2), play(2, 3)]).unwrap();
            let covers =
                |(rating, truth): &(&Rating, f64)| (rating.elo - truth).abs() < rating.error;
            covered += found.iter().zip(truth).filter(covers).count();
        }
        assert!((1860..1940).contains(&covered), "{covered} of 2000");
    }

    #[test]
    fn a_clean_sweep_is_finite_and_a_split_field_has_no_ratings() {
        let sweep = Counts::Pairs([0, 0, 0, 0, 1_000_000]);
        let found = ratings(3, &[(0, 1, sweep), (1, 2, sweep), (0, 2, sweep)]).unwrap();
        assert!(found[0].elo > 1000.0);
        assert!(found.iter().all(|rating| rating.elo.is_finite() && rating.error > 0.0));
        assert_eq!(ratings(4, &[(0, 1, sweep), (2, 3, sweep)]), None);
    }
}
