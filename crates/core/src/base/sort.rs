//! One sort for every game's moves. The standard one is large, and is compiled anew for each use.

use alloc::vec::Vec;

/// Sorts `items` by `rank`, the highest first. Equal ones keep their order.
///
/// ```
/// let mut words = ["to", "sort", "is", "slow"];
/// plyworks_core::sort_descending(&mut words, |word| word.len() as i64);
/// assert_eq!(words, ["sort", "slow", "to", "is"]);
/// ```
pub fn sort_descending<T>(items: &mut [T], mut rank: impl FnMut(&T) -> i64) {
    let sources = order(items.len(), &mut |place| rank(&items[place]));
    sources.into_iter().enumerate().for_each(|(place, (_, source))| items.swap(place, source));
}

/// For each place in turn, the one to swap it with.
fn order(count: usize, rank: &mut dyn FnMut(usize) -> i64) -> Vec<(i64, usize)> {
    let mut sources: Vec<_> = (0..count).map(|place| (!rank(place), place)).collect();
    sources.sort_unstable();
    for place in 0..count {
        // An earlier swap has moved the item on.
        while sources[place].1 < place {
            sources[place].1 = sources[sources[place].1].1;
        }
    }
    sources
}

#[test]
fn it_agrees_with_the_standard_sort() {
    let mut rng = crate::Rng::new(1);
    for count in 0..200 {
        let mut items: Vec<_> = (0..count).map(|id| (rng.below(20) as i64 - 9, id)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| -item.0);
        sort_descending(&mut items, |item| item.0);
        assert_eq!(items, expected);
    }
}
