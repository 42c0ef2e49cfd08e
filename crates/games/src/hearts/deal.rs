//! Deals as Portable Bridge Notation writes them.

use std::str::FromStr;

use plyworks_core::{BadInput, Rules, RulesNotation, Seat};

use super::Hearts;
use super::cards::{CLUBS, Card, Cards, DIAMONDS, HEARTS, PACK, SPADES, each};
use super::rules::{HAND, Phase, SEATS};

const SUITS: [Cards; 4] = [SPADES, HEARTS, DIAMONDS, CLUBS];
const COMPASS: &str = "NESW";
const UNKNOWN: &str = "-";

impl Hearts {
    /// The hands, if the first deal has just been made.
    pub(super) fn write_deal(&self) -> Option<String> {
        let first_phase = if self.has_pass() { Phase::Passing } else { Phase::Playing };
        let write = |hand: Cards| {
            let ranks = |suit| Vec::from_iter(each(hand & suit).map(Card::rank_letter));
            let suits = SUITS.map(|suit| String::from_iter(ranks(suit).iter().rev()));
            if hand == 0 { UNKNOWN.into() } else { suits.join(".") }
        };
        ((self.phase, self.count, self.totals) == (first_phase, 0, [0; SEATS]))
            .then(|| format!("N:{}", self.hands.map(write).join(" ")))
    }

    /// The first deal of a game with the same options. The text may be a whole `Deal` tag.
    pub(super) fn read_deal(&self, text: &str) -> Result<Self, BadInput> {
        if let Some((deal, moves)) = text.split_once(" moves ").filter(|it| !it.1.contains(':')) {
            let game = self.read_deal(deal)?;
            return Ok(game
                .read_moves(moves)?
                .into_iter()
                .fold(game, |game, card| game.after(card)));
        }
        let text = text.split('"').nth(1).unwrap_or(text).trim().to_uppercase().replace("10", "T");
        let (first, hands) = text.split_once(':').unwrap_or_default();
        let first =
            COMPASS.find(first.trim()).filter(|_| first.trim().len() == 1).ok_or_else(|| {
                BadInput::new("a deal begins with the seat of its first hand: N:, E:, S: or W:")
            })?;
        let hands: Vec<_> = hands.split_whitespace().collect();
        if hands.len() != SEATS {
            return Err(BadInput::new(format!("it has {} hands, not {SEATS}", hands.len())));
        }
        let mut game = Self { pass: self.pass, limit: self.limit, ..Self::default() };
        let seats = Seat::all(SEATS).cycle().skip(first);
        for (seat, hand) in seats.zip(hands).filter(|&(_, hand)| hand != UNKNOWN) {
            let place = |error: BadInput| error.within(format!("{}'s hand", Self::SIDES[seat]));
            game.hands[seat] = read_hand(hand, game.hands.iter().sum()).map_err(place)?;
        }
        let rest = PACK - game.hands.iter().sum::<Cards>();
        if rest.count_ones() > HAND.into() {
            return Err(BadInput::new(
                "only one hand may be left out; a seat's view is not a deal",
            ));
        }
        game.hands.iter_mut().filter(|hand| **hand == 0).for_each(|hand| *hand = rest);
        game.finish_dealing();
        Ok(game)
    }
}

fn read_hand(text: &str, dealt: Cards) -> Result<Cards, BadInput> {
    let (suits, mut hand) = (text.split('.'), 0);
    if suits.clone().count() != SUITS.len() {
        return Err(BadInput::new(
            "write its spades, hearts, diamonds and clubs, with dots between",
        ));
    }
    for (ranks, suit) in suits.zip(SUITS) {
        for rank in ranks.chars().filter(|&rank| rank != '-') {
            let card = Card::of(rank, suit).ok_or_else(|| {
                BadInput::new(format!("{} is not a rank", BadInput::quote(&rank.to_string())))
            })?;
            if (hand | dealt) & card.bit() != 0 {
                return Err(BadInput::new(format!("{card} is dealt twice")));
            }
            hand |= card.bit();
        }
    }
    match hand.count_ones() {
        count if count == u32::from(HAND) => Ok(hand),
        count => Err(BadInput::new(format!("it has {count} cards, not {HAND}"))),
    }
}

impl FromStr for Hearts {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        Self::default().read_deal(text)
    }
}
