//! Cards, and sets of them.

use std::fmt;
use std::str::FromStr;

use plyworks_core::BadInput;

pub(super) const RANKS: &str = "23456789TJQKA";
/// The colours alternate, as in a sorted hand.
const SUITS: [(char, &str, &str); 4] =
    [('C', "♣♧", "club"), ('D', "♦♢", "diamond"), ('S', "♠♤", "spade"), ('H', "♥♡", "heart")];

/// A set of cards, with 16 bits for each suit.
pub(super) type Cards = u64;

pub(super) const CLUBS: Cards = 0x1fff;
pub(super) const DIAMONDS: Cards = CLUBS << 16;
pub(super) const SPADES: Cards = CLUBS << 32;
pub(super) const HEARTS: Cards = CLUBS << 48;
pub(super) const PACK: Cards = CLUBS | DIAMONDS | SPADES | HEARTS;
pub(super) const TWO_OF_CLUBS: Cards = 1;
pub(super) const QUEEN_OF_SPADES: Cards = 1 << 42;
pub(super) const PENALTIES: Cards = HEARTS | QUEEN_OF_SPADES;

/// A playing card. It prints as its rank and suit, such as `TH`, and also parses from `10h` or `T♥`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of a suit with the rank that a letter names.
    pub(super) fn of(rank: char, suit: Cards) -> Option<Self> {
        each(suit).nth(RANKS.find(rank.to_ascii_uppercase())?)
    }

    #[inline]
    pub(super) fn bit(self) -> Cards {
        1 << self.0
    }

    /// All the cards of its suit.
    #[inline]
    pub(super) fn suit(self) -> Cards {
        CLUBS << (self.0 & 48)
    }

    pub(super) fn rank_letter(self) -> char {
        RANKS.as_bytes()[usize::from(self.0 % 16)].into()
    }

    pub(super) fn suit_name(self) -> &'static str {
        SUITS[usize::from(self.0 / 16)].2
    }
}

/// The cards of a set, by suit and then from the lowest.
#[inline]
pub(super) fn each(mut cards: Cards) -> impl Iterator<Item = Card> + Clone {
    std::iter::from_fn(move || {
        let card = (cards != 0).then(|| Card(cards.trailing_zeros() as u8))?;
        cards &= cards - 1;
        Some(card)
    })
}

#[inline]
pub(super) fn penalty(cards: Cards) -> u8 {
    (cards & HEARTS).count_ones() as u8 + 13 * u8::from(cards & QUEEN_OF_SPADES != 0)
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank_letter(), SUITS[usize::from(self.0 / 16)].0)
    }
}

impl FromStr for Card {
    type Err = BadInput;

    /// The suit may come first, as it does in bridge.
    fn from_str(text: &str) -> Result<Self, BadInput> {
        // A phone adds that selector to a suit's sign.
        let text = text.trim().to_uppercase().replace("10", "T").replace('\u{fe0f}', "");
        let read = |rank, suit: char| {
            let index = SUITS.iter().position(|it| it.0 == suit || it.1.contains(suit))?;
            Self::of(rank, CLUBS << (16 * index))
        };
        let card = match Vec::from_iter(text.chars())[..] {
            [one, other] => read(one, other).or_else(|| read(other, one)),
            _ => None,
        };
        card.ok_or_else(|| {
            BadInput::new("it is not a card; write a rank and a suit, as in 2C, TH or QS")
        })
    }
}
