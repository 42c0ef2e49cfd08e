//! Hidden cards: checking their rules, playing by a seat's view, and dealing afresh.

use std::collections::BTreeMap;

use plyworks_core::*;

use crate::any_rules::think;

/// Each of two seats is dealt a card of three unseen; the first may then bet that its own is higher.
/// `FAULT` plants a mistake.
#[derive(Clone, Hash, Debug, Default)]
struct Duel<const FAULT: u8> {
    cards: [Option<u8>; 2],
    dealt: usize,
    bets: Option<bool>,
}

impl<const FAULT: u8> Rules for Duel<FAULT> {
    type Move = u8;
    const HIDDEN: bool = FAULT != 1;
    fn seats(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match (self.dealt, self.bets) {
            (0 | 1, _) => Turn::Chance,
            (_, Some(_)) if FAULT != 2 => Turn::Over,
            _ => Turn::Seat(Seat::First),
        }
    }
    fn moves(&self, emit: impl FnMut(u8)) {
        let is_open =
            |&mv: &u8| if self.dealt < 2 { !self.cards.contains(&Some(mv)) } else { mv < 2 };
        (0..3).filter(is_open).for_each(emit);
    }
    fn play(&mut self, mv: u8) {
        match self.cards.get_mut(self.dealt) {
            Some(card) => (*card, self.dealt) = (Some(mv), self.dealt + 1),
            None => self.bets = Some(mv == 1),
        }
    }
    fn reward(&self, seat: Seat) -> f32 {
        let first =
            if self.bets == Some(true) { f32::from(self.cards[0] > self.cards[1]) } else { 0.4 };
        if seat == Seat::First { first } else { f32::from(FAULT != 3) - first }
    }
    fn weight(&self, mv: u8) -> f32 {
        if FAULT == 4 { mv.into() } else { 1.0 }
    }
    fn sees(&self, seat: Seat, _: u8) -> bool {
        self.dealt == 2 || self.dealt == seat.index() || FAULT == 7
    }
    fn hide(&mut self, seat: Seat) {
        if FAULT != 5 {
            self.cards[1 - seat.index()] = None;
        }
    }
    fn redeal(&mut self, seat: Seat, rng: &mut Rng) {
        let (own, other) = (self.cards[seat.index()], 1 - seat.index());
        let hand = usize::from(other < self.dealt);
        let unseen: Vec<_> = (0..3).filter(|&card| Some(card) != own || FAULT == 8).collect();
        let target = if FAULT == 6 { seat.index() } else { other };
        deal(
            unseen.clone(),
            &[hand, unseen.len() - hand],
            |_, _| true,
            rng,
            |pile, card| {
                if pile == 0 && FAULT != 5 && FAULT != 9 {
                    self.cards[target] = Some(card);
                }
            },
        );
    }
}

#[test]
fn check_names_a_newcomers_mistakes() {
    fn mistake<const FAULT: u8>() -> Mistake {
        check_rules(&Duel::<FAULT>::default()).unwrap_err().mistake
    }
    check_rules(&Duel::<0>::default()).unwrap();
    assert_eq!(mistake::<1>(), Mistake::NotMarkedHidden);
    assert_eq!(mistake::<2>(), Mistake::NeverEnds);
    assert!(matches!(mistake::<3>(), Mistake::WrongReward(Seat::Second, _)));
    assert_eq!(mistake::<4>(), Mistake::WrongWeight("0".into(), "0".into()));
    assert!(matches!(mistake::<5>(), Mistake::ViewLeaks(_)));
    assert!(matches!(mistake::<6>(), Mistake::WrongRedeal(_)));
    assert!(matches!(mistake::<7>(), Mistake::SeesTooMuch(_)));
    assert!(matches!(mistake::<8>(), Mistake::WrongRedeal(_)));
    assert!(matches!(mistake::<9>(), Mistake::IncompleteRedeal(_)));
}

#[test]
fn ismcts_judges_by_what_its_seat_sees_and_by_nothing_else() {
    let report = |own, other| {
        let duel = Duel::<0>::default().after(own).after(other);
        think(&mut Mcts::new(), &duel, &Limits::new().nodes(4000))
    };
    for (own, others, mv, chances) in
        [(0, [1, 2], 0, 0.4), (1, [0, 2], 1, 0.5), (2, [0, 1], 1, 1.0)]
    {
        let [one, other] = others.map(|other| report(own, other));
        assert_eq!(one, other);
        assert!(one.mv == mv && (one.chances - chances).abs() < 0.03, "{one:?}");
    }
}

/// How often each deal came, as the pile of each card.
fn count_deals(sizes: &[usize], allowed: &[usize], deals: usize) -> BTreeMap<Vec<usize>, usize> {
    let (mut counts, mut rng) = (BTreeMap::new(), Rng::new(1));
    for _ in 0..deals {
        let mut piles = vec![usize::MAX; allowed.len()];
        deal(
            0..allowed.len(),
            sizes,
            |pile, card| allowed[card] >> pile & 1 == 1,
            &mut rng,
            |pile, card| piles[card] = pile,
        );
        *counts.entry(piles).or_default() += 1;
    }
    counts
}

#[test]
fn deal_gives_just_the_deals_that_fit() {
    let mut rng = Rng::new(2);
    for _ in 0..100 {
        let truth: Vec<_> = (0..5).map(|_| rng.below(3)).collect();
        let sizes = [0, 1, 2].map(|pile| truth.iter().filter(|&&each| each == pile).count());
        let allowed: Vec<_> = truth.iter().map(|pile| 1 << pile | rng.below(8)).collect();
        let fits = |piles: &Vec<usize>| {
            (0..3).all(|pile| piles.iter().filter(|&&each| each == pile).count() == sizes[pile])
                && piles.iter().zip(&allowed).all(|(pile, set)| set >> pile & 1 == 1)
        };
        let every = (0..243).map(|code| [81, 27, 9, 3, 1].map(|unit| code / unit % 3).to_vec());
        assert!(
            count_deals(&sizes, &allowed, 600).into_keys().eq(every.filter(fits)),
            "{sizes:?} {allowed:?}"
        );
    }
}

#[test]
fn deal_is_fair_when_one_hand_has_a_void() {
    let counts = count_deals(&[2, 2, 1], &[6, 6, 7, 7, 7], 18_000);
    assert!(
        counts.len() == 9 && counts.values().all(|count| (1850..2150).contains(count)),
        "{counts:?}"
    );
}
