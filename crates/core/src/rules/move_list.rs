//! Numbering moves that can only be compared, so that what is learnt of one can be found again.

use alloc::vec::Vec;

/// How many of the moves that have followed a move are remembered.
const FOLLOWERS: usize = 4;

/// The moves that have been met, numbered from 1 in that order.
///
/// A game lists its moves in a fixed order, so a move is mostly one of the few that have followed
/// the one before it. Trying those first spares a walk through them all.
#[derive(Clone, Debug)]
pub(crate) struct MoveList<M> {
    moves: Vec<M>,
    /// For no move and then for each: the places of those that last followed it.
    followers: Vec<[u16; FOLLOWERS]>,
}

impl<M> Default for MoveList<M> {
    fn default() -> Self {
        Self { moves: Vec::new(), followers: alloc::vec![[0; FOLLOWERS]] }
    }
}

impl<M: Copy + Eq> MoveList<M> {
    /// Any further moves share the number 0.
    pub(crate) const MAX: usize = 4096;

    pub(crate) fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The number of a move that was listed after the one numbered `before`, or first if that is 0.
    #[inline]
    pub(crate) fn number(&mut self, mv: M, before: usize) -> usize {
        match usize::from(self.followers[before][0]) {
            place if self.moves.get(place) == Some(&mv) => place + 1,
            _ => self.look_further(mv, before),
        }
    }

    #[inline(never)]
    fn look_further(&mut self, mv: M, before: usize) -> usize {
        let followers = self.followers[before].map(usize::from);
        let rank = followers.iter().position(|&place| self.moves.get(place) == Some(&mv));
        let number = rank.map_or_else(|| self.find_or_add(mv, before), |rank| followers[rank] + 1);
        let followers = &mut self.followers[before][..=rank.unwrap_or(FOLLOWERS - 1)];
        followers.rotate_right(1);
        followers[0] = number.saturating_sub(1) as u16;
        number
    }

    /// The number of a move, which is looked for from the one after `before` on.
    pub(crate) fn find_or_add(&mut self, mv: M, before: usize) -> usize {
        let (earlier, later) = self.moves.split_at(before);
        match find(later, mv).map(|place| before + place).or_else(|| find(earlier, mv)) {
            Some(place) => place + 1,
            None if self.moves.len() == Self::MAX => 0,
            None => {
                self.moves.push(mv);
                self.followers.push([self.moves.len() as u16; FOLLOWERS]);
                self.moves.len()
            }
        }
    }

    /// Makes this list and `other` the same. Their first `common` moves already are, and the other
    /// keeps its numbers.
    #[cfg(feature = "std")]
    pub(crate) fn unite(&mut self, other: &mut Self, common: usize) {
        self.moves.drain(common..).for_each(|mv| _ = other.find_or_add(mv, common));
        self.moves.extend(&other.moves[common..]);
        self.followers.resize(self.moves.len() + 1, [0; FOLLOWERS]);
    }
}

/// Small moves are compared many at a time.
#[inline]
fn find<M: Copy + Eq>(moves: &[M], mv: M) -> Option<usize> {
    let holds = |chunk: &[M; 16]| chunk.iter().fold(false, |any, &other| any | (other == mv));
    let passed = 16 * moves.as_chunks().0.iter().take_while(|chunk| !holds(chunk)).count();
    Some(passed + moves[passed..].iter().position(|&other| other == mv)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn a_move_keeps_the_number_of_its_first_sighting_until_the_list_is_full() {
        let (mut list, mut literal, mut rng) = (MoveList::default(), Vec::new(), Rng::new(1));
        let mut before = 0;
        for step in 0..30_000 {
            let mv = rng.below(2 + step / 3);
            if !literal.contains(&mv) && literal.len() < MoveList::<usize>::MAX {
                literal.push(mv);
            }
            before = list.number(mv, before);
            assert_eq!(before, literal.iter().position(|&it| it == mv).map_or(0, |at| at + 1));
        }
        assert_eq!(literal.len(), MoveList::<usize>::MAX);
    }
}
