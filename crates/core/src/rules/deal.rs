//! Dealing unseen cards afresh, without contradicting what has been seen.

use alloc::vec;
use alloc::vec::Vec;

use crate::Rng;

/// A hand for each seat, and a few piles.
const MAX_PILES: usize = 12;

/// Deals `cards` at random into hands or piles of the given `sizes`, by calling `give(pile, card)`.
/// `may_hold(pile, card)` rules out what is known not to be so, such as a suit that a seat did not follow.
///
/// Each deal that fits is equally likely if nothing is ruled out, or only for one pile. Otherwise
/// each is possible, and about as likely. A pile gets its cards in a random order.
///
/// ```
/// # use plyworks_core::{Rng, deal};
/// let mut hands = [vec![], vec![]];
/// let may_hold = |hand: usize, card: &str| hand == 1 || !card.ends_with('♥');
/// deal(["A♥", "K♥", "2♣"], &[1, 2], may_hold, &mut Rng::new(7), |hand, card| hands[hand].push(card));
/// assert_eq!(hands[0], ["2♣"]);
/// ```
///
/// # Panics
/// If no deal fits, or there are more than 12 piles.
pub fn deal<C: Copy>(
    cards: impl IntoIterator<Item = C>,
    sizes: &[usize],
    may_hold: impl Fn(usize, C) -> bool,
    rng: &mut Rng,
    mut give: impl FnMut(usize, C),
) {
    let piles_for = |card| {
        (0..sizes.len()).fold(0, |set, pile| set | usize::from(may_hold(pile, card)) << pile)
    };
    assert!(sizes.len() <= MAX_PILES, "`deal` takes at most {MAX_PILES} piles");
    let mut cards: Vec<_> = cards.into_iter().map(|card| (card, piles_for(card))).collect();
    rng.shuffle(&mut cards);
    let allowed: Vec<_> = cards.iter().map(|card| card.1).collect();
    for ((card, _), pile) in cards.into_iter().zip(assign(&allowed, sizes, rng)) {
        give(pile, card);
    }
}

/// A pile for each card, from the set of those that may hold it.
fn assign(allowed: &[usize], sizes: &[usize], rng: &mut Rng) -> Vec<usize> {
    let (places, all) = (sizes.iter().sum::<usize>(), (1 << sizes.len()) - 1);
    assert!(
        places == allowed.len(),
        "`deal` was given {} cards for {places} places",
        allowed.len()
    );
    let (mut room, mut piles) = (sizes.to_vec(), vec![0; allowed.len()]);
    let mut bound: Vec<_> = (0..allowed.len()).filter(|&card| allowed[card] != all).collect();
    // Taking the cards with the fewest choices first keeps the odds true.
    bound.sort_by_key(|&card| allowed[card].count_ones());

    // Hall's theorem: a deal fits if each set of piles has room for the cards that can go nowhere else.
    let spare_in = |set: usize| {
        let room: usize =
            (0..sizes.len()).filter(|pile| set >> pile & 1 == 1).map(|pile| sizes[pile]).sum();
        let needed = bound.iter().filter(|&&card| allowed[card] & !set == 0).count();
        room.checked_sub(needed).expect("no deal fits what `may_hold` allows")
    };
    let mut spare: Vec<_> = (0..if bound.is_empty() { 0 } else { all }).map(spare_in).collect();
    for &card in &bound {
        let could_avoid = |set: &usize| allowed[card] & !set != 0;
        let full = (0..all)
            .filter(could_avoid)
            .filter(|&set| spare[set] == 0)
            .fold(0, |full, set| full | set);
        let pile = take_place(&mut room, allowed[card] & !full, rng);
        (0..all).filter(could_avoid).for_each(|set| spare[set] -= set >> pile & 1);
        piles[card] = pile;
    }
    for card in (0..allowed.len()).filter(|&card| allowed[card] == all) {
        piles[card] = take_place(&mut room, all, rng);
    }
    piles
}

/// Takes any one of the free places in a set of piles, and gives its pile.
fn take_place(room: &mut [usize], set: usize, rng: &mut Rng) -> usize {
    let free = |pile: usize| room[pile] * (set >> pile & 1);
    let (mut place, mut pile) = (rng.below((0..room.len()).map(free).sum()), 0);
    while place >= free(pile) {
        (place, pile) = (place - free(pile), pile + 1);
    }
    room[pile] -= 1;
    pile
}
