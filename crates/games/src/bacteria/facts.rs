//! What a network is told of a side. Links matter and places hardly do, so the facts are counts:
//! of its stones, of what it could lose, and of what it could take.

use plyworks_core::{Facts, Side};

use super::Bacteria;
use super::bits::Bits;
use super::board::{Board, Links};
use super::rules::Sized;

pub(super) const COUNT: usize = 216 + 251 + 144;

#[inline(always)]
pub(super) fn list(game: &Bacteria, side: Side, facts: &mut Facts) {
    // On a larger board the counts run off their scales.
    let Sized::Small(board) = &game.board else { return };
    let (own, enemy) = (board.owned[side.index()], board.owned[(!side).index()]);
    let view = View { board, links: board.links(), own, enemy };
    view.holdings(game.plies_left, facts);
    view.dangers(facts);
    view.prospects(facts);
}

struct View<'a, B> {
    board: &'a Board<B>,
    links: Links<B>,
    own: B,
    enemy: B,
}

#[inline]
fn count(stones: impl Bits) -> usize {
    stones.count() as usize
}

/// A number of stones in steps that tell small ones apart better than large ones.
#[inline]
fn rough(stones: usize) -> usize {
    stones.min(stones / 3 + 8)
}

impl<B: Bits> View<'_, B> {
    #[inline(always)]
    fn holdings(&self, plies_left: u32, facts: &mut Facts) {
        let Self { board, ref links, own, enemy } = *self;
        let border = board.beside(enemy) & own;
        facts.add_count(count(own), 88);
        facts.add_count(links.count_trees(own) as usize, 24);
        facts.add_count(count(board.neutral()) / 4, 28);
        facts.add_count(32_usize.saturating_sub(plies_left as usize) / 4, 8);
        facts.add_count(count(border), 24);
        facts.add_count(rough(count(own & !links.group(border))), 32);
        facts.add_count(rough(count(own & !board.faced(own, 0))) / 2, 12);
    }

    #[inline(always)]
    fn dangers(&self, facts: &mut Facts) {
        let Self { board, ref links, own, enemy } = *self;
        let (mut threatened, mut groups, mut second) = (B::default(), 0, 0);
        // The largest group under threat that could be taken back by no stone, by one, and by more.
        let mut largest = [0; 3];
        links.each_group(
            board.faced(enemy, 1) & own,
            #[inline(always)]
            |group| {
                let takers = board.aimed_at(group) & enemy;
                let guards = count(board.aimed_at(group | takers) & own & !group);
                let guarded = &mut largest[(guards + 1).saturating_sub(count(takers)).min(2)];
                *guarded = count(group).max(*guarded);
                second = second.max(count(group).min(count(threatened)));
                (threatened, groups) = (threatened | group, groups + 1);
            },
        );
        for stones in largest {
            facts.add_count(rough(stones), 36);
        }
        facts.add_count(rough(second), 24);
        facts.add_count(rough(count(threatened)), 36);
        facts.add_count(groups, 6);
        facts.add_count(count(own & !threatened), 13);
        let soon = links.group(board.faced(enemy, 2) & own) & !threatened;
        facts.add_count(rough(count(soon)), 32);
        let later = links.group(board.faced(enemy, 3) & own) & !(threatened | soon);
        facts.add_count(rough(count(later)), 32);
    }

    #[inline(always)]
    fn prospects(&self, facts: &mut Facts) {
        let Self { board, ref links, own, enemy } = *self;
        let (neutral, mut next, mut largest) = (board.neutral(), B::default(), 0);
        links.each_group(
            board.faced(own, 1) & neutral,
            #[inline(always)]
            |group| (next, largest) = (next | group, count(group).max(largest)),
        );
        let later = links.group((board.faced(own, 2) | board.faced(own, 3)) & neutral) & !next;
        // A neutral group that faces the enemy is a bridge to it.
        let beyond = board.faced(next, 1);
        facts.add_count(rough(count(next)), 24);
        facts.add_count(rough(largest), 20);
        facts.add_count(rough(count(later)), 24);
        facts.add_count(count(board.aimed_at(neutral) & own), 12);
        facts.add_count(count(board.aimed_at(enemy) & own), 10);
        facts.add_count(count(board.faced(own, 2) & enemy), 10);
        facts.add_count(count(board.aimed_at(enemy) & own & !board.faced(own, 0)), 6);
        facts.add_count(count(beyond & enemy), 6);
        facts.add_count(count(beyond & neutral & !next), 12);
        facts.add_count(rough(count(next & board.faced(enemy, 1))), 4);
        facts.add_count(count(board.beside(neutral) & own), 16);
    }
}
