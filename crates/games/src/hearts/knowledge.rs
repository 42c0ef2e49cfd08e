//! What a seat knows of the cards, and dealing the rest afresh.

use plyworks_core::{Rng, Seat, deal};

use super::Hearts;
use super::cards::{Card, Cards, PACK, TWO_OF_CLUBS, each};
use super::rules::{HAND, PASSED, Phase, SEATS};

impl Hearts {
    /// How many cards a seat has put aside to pass, while the others have yet to get them.
    pub(super) fn passing(&self, seat: Seat) -> u8 {
        let before = PASSED * seat.index() as u8;
        if self.phase == Phase::Passing { self.count.saturating_sub(before).min(PASSED) } else { 0 }
    }

    /// How many cards a seat holds. A view tells this too.
    fn hand_size(&self, seat: Seat) -> usize {
        match self.phase {
            Phase::Dealing => (usize::from(self.count) + SEATS - 1 - seat.index()) / SEATS,
            Phase::Over => 0,
            _ => usize::from(HAND - self.passing(seat)) - self.played[seat].count_ones() as usize,
        }
    }

    fn knows_pass(&self, seat: Seat, giver: Seat) -> bool {
        giver == seat || (self.phase == Phase::Playing && self.receiver(giver) == seat)
    }

    pub(super) fn keep_known(&mut self, seat: Seat) {
        self.viewer = Some(seat);
        for other in Seat::all(SEATS).filter(|&other| other != seat) {
            self.hands[other] = 0;
            self.passed[other] *= Cards::from(self.knows_pass(seat, other));
        }
    }

    pub(super) fn deal_unknown(&mut self, seat: Seat, rng: &mut Rng) {
        self.viewer = None;
        if self.phase == Phase::Over {
            return;
        } else if self.phase == Phase::Playing {
            let receiver = self.receiver(seat);
            self.hands[receiver] |= self.passed[seat] & !self.gone();
            self.hands[self.next] |= TWO_OF_CLUBS * Cards::from(self.count == 0);
        }
        // The piles are the hands, what each seat is passing, and the cards that are not yet dealt.
        let mut sizes = [0; 2 * SEATS + 1];
        for other in Seat::all(SEATS).filter(|&other| other != seat) {
            sizes[other] = self.hand_size(other) - self.hands[other].count_ones() as usize;
            sizes[SEATS + other.index()] = self.passing(other).into();
        }
        let unknown = PACK & !(self.hands.iter().sum::<Cards>() | self.passed[seat] | self.gone());
        sizes[2 * SEATS] = unknown.count_ones() as usize - sizes.iter().sum::<usize>();
        let piles = if self.phase == Phase::Playing { &sizes[..SEATS] } else { &sizes };
        let may_hold = |pile: usize, card: Card| {
            self.lacks.get(pile).is_none_or(|lacks| lacks & card.bit() == 0)
        };
        deal(each(unknown), piles, may_hold, rng, |pile, card| match pile / SEATS {
            0 => self.hands[pile] |= card.bit(),
            1 => self.passed[pile - SEATS] |= card.bit(),
            _ => {}
        });
        if self.phase == Phase::Playing && self.has_pass() {
            self.guess_passes(seat, rng);
        }
    }

    /// Any three of a seat's cards may be those that it was passed.
    fn guess_passes(&mut self, seat: Seat, rng: &mut Rng) {
        for giver in Seat::all(SEATS) {
            let receiver = self.receiver(giver);
            let mut cards = self.hands[receiver] | self.played[receiver];
            for taken in (0..PASSED).filter(|_| giver != seat && receiver != seat) {
                let card = each(cards).nth(rng.below((HAND - taken).into())).map_or(0, Card::bit);
                cards ^= card;
                self.passed[giver] |= card;
            }
        }
    }
}
