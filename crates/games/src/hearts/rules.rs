//! The rules.

use plyworks_core::{Facts, Rng, Rules, Seat, Turn};

use super::cards::{Card, Cards, HEARTS, PACK, PENALTIES, TWO_OF_CLUBS, each, penalty};
use super::facts;

pub(super) const SEATS: usize = 4;
pub(super) const HAND: u8 = 13;
pub(super) const PASSED: u8 = 3;
pub(super) const ALL_POINTS: u8 = 26;
/// Left, right, across and none, as the seats that a pass goes round the table.
pub(super) const PASSES: [usize; 4] = [1, 3, 2, 0];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    #[default]
    Dealing,
    Passing,
    Playing,
    Over,
}

/// The cards on the table, by the seat that played each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Trick {
    pub(super) cards: [Option<Card>; SEATS],
    pub(super) leader: Seat,
}

impl Trick {
    #[inline]
    pub(super) fn led(&self) -> Option<Card> {
        self.cards[self.leader]
    }

    #[inline]
    pub(super) fn winner(&self) -> Seat {
        let suit = self.led().map_or(0, Card::suit);
        let power = |&seat: &Seat| self.cards[seat].map_or(0, Card::bit) & suit;
        Seat::all(SEATS).max_by_key(power).unwrap_or_default()
    }

    #[inline]
    pub(super) fn set(&self) -> Cards {
        self.cards.iter().flatten().map(|card| card.bit()).sum()
    }
}

/// A position of Hearts. It parses from a deal in PBN. The default is one deal with a pass to
/// the left, before any card is dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hearts {
    pub(super) hands: [Cards; SEATS],
    /// What each seat has passed, and has played, in this deal.
    pub(super) passed: [Cards; SEATS],
    pub(super) played: [Cards; SEATS],
    /// The cards that each seat's play has shown that it does not hold.
    pub(super) lacks: [Cards; SEATS],
    pub(super) phase: Phase,
    /// The cards that have been dealt, passed or played in this phase.
    pub(super) count: u8,
    /// The seat that is dealt to, passes or plays next.
    pub(super) next: Seat,
    pub(super) trick: Trick,
    pub(super) last_trick: Trick,
    /// The points of this deal's tricks, of the last one's, and of the finished deals.
    pub(super) taken: [u8; SEATS],
    pub(super) last_taken: [u8; SEATS],
    pub(super) totals: [u16; SEATS],
    /// This deal's place in [`PASSES`].
    pub(super) pass: u8,
    /// The total that ends the game; 0 for a single deal.
    pub(super) limit: u16,
    /// The seat whose view this is, if it is one.
    pub(super) viewer: Option<Seat>,
}

impl Hearts {
    /// The seat to which a seat passes.
    #[inline]
    pub(super) fn receiver(&self, seat: Seat) -> Seat {
        Seat::ALL[(seat.index() + PASSES[usize::from(self.pass)]) % SEATS]
    }

    #[inline]
    pub(super) fn has_pass(&self) -> bool {
        self.receiver(Seat::First) != Seat::First
    }

    #[inline]
    pub(super) fn gone(&self) -> Cards {
        self.played.iter().sum()
    }

    #[inline]
    pub(super) fn is_first_trick(&self) -> bool {
        usize::from(self.count) < SEATS
    }

    /// What the seat to play must choose from if it can, and failing that.
    #[inline]
    fn duties(&self) -> [Cards; 2] {
        match self.trick.led() {
            Some(led) if self.is_first_trick() => [led.suit(), PACK - PENALTIES],
            Some(led) => [led.suit(), PACK],
            None if self.is_first_trick() => [TWO_OF_CLUBS, PACK],
            None if self.gone() & PENALTIES == 0 => [PACK - HEARTS, PACK],
            None => [PACK; 2],
        }
    }

    #[inline]
    pub(super) fn choices(&self) -> Cards {
        let hand = self.hands[self.next];
        match self.phase {
            Phase::Dealing => PACK - self.hands.iter().sum::<Cards>(),
            Phase::Passing => hand,
            _ => self.duties().into_iter().map(|it| it & hand).find(|&it| it != 0).unwrap_or(hand),
        }
    }

    pub(super) fn finish_dealing(&mut self) {
        (self.phase, self.count, self.next) = (Phase::Passing, 0, Seat::First);
        if !self.has_pass() {
            self.begin_play();
        }
    }

    fn begin_play(&mut self) {
        for seat in Seat::all(SEATS) {
            let receiver = self.receiver(seat);
            self.hands[receiver] |= self.passed[seat];
        }
        let leader = Seat::all(SEATS).find(|&seat| self.hands[seat] & TWO_OF_CLUBS != 0);
        (self.phase, self.count, self.next) = (Phase::Playing, 0, leader.unwrap_or_default());
        (self.trick.leader, self.last_trick) = (self.next, Trick::default());
    }

    #[inline]
    fn play_to_trick(&mut self, seat: Seat, card: Card) {
        let shirked = self.duties().into_iter().take_while(|duty| duty & card.bit() == 0);
        self.lacks[seat] |= shirked.fold(0, |cards, duty| cards | duty);
        self.played[seat] |= card.bit();
        (self.trick.cards[seat], self.next) = (Some(card), seat.next(SEATS));
        self.count += 1;
        if self.next == self.trick.leader {
            self.next = self.trick.winner();
            self.taken[self.next] += penalty(self.trick.set());
            self.last_trick = self.trick;
            self.trick = Trick { cards: [None; SEATS], leader: self.next };
            if self.count == HAND * SEATS as u8 {
                self.finish_deal();
            }
        }
    }

    /// A seat that shoots the moon, by taking every point, gives them to each of the others.
    fn finish_deal(&mut self) {
        let is_moon = self.taken.contains(&ALL_POINTS);
        for (total, taken) in self.totals.iter_mut().zip(self.taken) {
            *total += u16::from(if is_moon { ALL_POINTS - taken } else { taken });
        }
        let Self { totals, limit, last_trick, taken: last_taken, .. } = *self;
        let is_over = totals.iter().any(|&total| total >= limit);
        let phase = if is_over { Phase::Over } else { Phase::Dealing };
        let pass = (self.pass + 1) % PASSES.len() as u8;
        *self = Self { totals, limit, last_trick, last_taken, phase, pass, ..Self::default() };
    }
}

impl Rules for Hearts {
    type Move = Card;

    fn seats(&self) -> usize {
        SEATS
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Dealing => Turn::Chance,
            Phase::Over => Turn::Over,
            _ => Turn::Seat(self.next),
        }
    }

    #[inline]
    fn moves(&self, emit: impl FnMut(Card)) {
        each(self.choices()).for_each(emit);
    }

    #[inline]
    fn play(&mut self, card: Card) {
        let seat = self.next;
        self.hands[seat] ^= card.bit();
        match self.phase {
            Phase::Dealing => {
                (self.count, self.next) = (self.count + 1, seat.next(SEATS));
                if self.count == HAND * SEATS as u8 {
                    self.finish_dealing();
                }
            }
            Phase::Passing => {
                self.passed[seat] |= card.bit();
                self.count += 1;
                self.next = Seat::ALL[usize::from(self.count / PASSED)];
                if self.next.index() == SEATS {
                    self.begin_play();
                }
            }
            _ => self.play_to_trick(seat, card),
        }
    }

    fn reward(&self, seat: Seat) -> f32 {
        let total = self.totals[seat];
        match self.limit {
            0 => 1.0 - f32::from(total) / f32::from(ALL_POINTS),
            _ if self.totals.iter().any(|&other| other < total) => 0.0,
            _ => 1.0 / self.totals.iter().filter(|&&other| other == total).count() as f32,
        }
    }

    fn fewer_points_win(&self) -> bool {
        true
    }

    fn points(&self, seat: Seat) -> Option<i32> {
        Some(i32::from(self.totals[seat]) + i32::from(self.taken[seat]))
    }

    const HIDDEN: bool = true;

    fn hide(&mut self, seat: Seat) {
        self.keep_known(seat);
    }

    fn redeal(&mut self, seat: Seat, rng: &mut Rng) {
        self.deal_unknown(seat, rng);
    }

    /// A seat looks at what it is passed once the last card has been passed.
    #[inline]
    fn sees(&self, seat: Seat, _: Card) -> bool {
        let is_last_pass = self.count + 1 == PASSED * SEATS as u8;
        match self.phase {
            Phase::Passing if is_last_pass && seat == self.receiver(self.next) => true,
            Phase::Dealing | Phase::Passing => seat == self.next,
            _ => true,
        }
    }

    const FACTS: usize = facts::COUNT;

    #[inline(always)]
    fn facts(&self, seat: Seat, facts: &mut Facts) {
        facts::list(self, seat, facts);
    }

    #[inline]
    fn random_move(&self, rng: &mut Rng) -> Option<Card> {
        let choices = self.choices();
        each(choices).nth(rng.below(choices.count_ones() as usize))
    }
}
