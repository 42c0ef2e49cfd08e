//! Finding the sets of facts that hold together in many games (Eclat).

/// A game, and a bit for each of its positions in which something holds.
pub(super) type Occurrence = (u32, u128);

/// A larger set is worth a test only if it is missing from this share of its parts' games.
const NARROWING: f64 = 0.1;

/// Where both hold at once.
pub(super) fn both(a: &[Occurrence], b: &[Occurrence]) -> Vec<Occurrence> {
    let (mut found, mut rest) = (Vec::new(), b);
    for &(game, positions) in a {
        rest = &rest[rest.iter().take_while(|other| other.0 < game).count()..];
        let theirs = rest.first().filter(|other| other.0 == game).map_or(0, |other| other.1);
        if theirs & positions != 0 {
            found.push((game, theirs & positions));
        }
    }
    found
}

/// Gives `take` each set of up to `size` facts, by their places, that holds in `least` games or more.
pub(super) fn frequent_sets(
    facts: &[Vec<Occurrence>],
    games: usize,
    size: usize,
    least: usize,
    take: &mut dyn FnMut(&[usize], &[Occurrence]),
) {
    let frequent = facts.iter().cloned().enumerate().filter(|(_, found)| found.len() >= least);
    let mut level: Vec<_> = frequent.collect();
    // With the rarest first, the lists that are joined most often are short.
    level.sort_by_key(|(_, found)| found.len());
    Miner { positions: vec![0; games], set: Vec::new(), size, least, take }.extend(&level);
}

struct Miner<'a> {
    /// For each game, where the present set holds.
    positions: Vec<u128>,
    set: Vec<usize>,
    size: usize,
    least: usize,
    take: &'a mut dyn FnMut(&[usize], &[Occurrence]),
}

impl Miner<'_> {
    /// `level` has each fact that can join the set, with where the two hold together.
    fn extend(&mut self, level: &[(usize, Vec<Occurrence>)]) {
        for (place, (fact, found)) in level.iter().enumerate() {
            self.set.push(*fact);
            (self.take)(&self.set, found);
            if self.set.len() < self.size {
                for &(game, positions) in found {
                    self.positions[game as usize] = positions;
                }
                let joined = level[place + 1..].iter().filter_map(|(other, theirs)| {
                    let shared = |&(game, positions): &Occurrence| {
                        (game, positions & self.positions[game as usize])
                    };
                    let count = theirs.iter().filter(|other| shared(other).1 != 0).count();
                    let most = (1.0 - NARROWING) * found.len().min(theirs.len()) as f64;
                    (count >= self.least && count as f64 <= most).then(|| {
                        (*other, theirs.iter().map(shared).filter(|found| found.1 != 0).collect())
                    })
                });
                let next: Vec<_> = joined.collect();
                found.iter().for_each(|&(game, _)| self.positions[game as usize] = 0);
                self.extend(&next);
            }
            self.set.pop();
        }
    }
}
