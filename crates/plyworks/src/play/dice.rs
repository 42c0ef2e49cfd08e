//! The referee's dice, which also deal the cards.

use std::hash::Hasher;

use siphasher::sip::SipHasher;

use crate::{AnyGame, Turn};

/// Makes chance's moves in one game. Its nth roll follows from its seed and n alone, so taking a
/// move back gives no new roll, and two games from one seed get the same dice.
///
/// Rolls and players' seeds both come from a keyed hash, so neither tells anything of the other.
#[derive(Clone, Debug)]
pub struct Dice {
    seed: u64,
    /// The rolls that a game had when these dice took it over, by their numbers.
    known: Vec<(usize, f64)>,
}

impl Dice {
    /// The dice of a seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, known: Vec::new() }
    }

    /// The same for a game that has begun. They give the rolls that it has had again, if those are taken back.
    pub fn after(seed: u64, game: &dyn AnyGame) -> Self {
        let (mut game, mut known) = (game.boxed_clone(), Vec::new());
        for place in game.places().into_iter().rev().map(|place| place as usize) {
            game.take_back();
            let odds = game.odds();
            let middle = |own: &f64| odds[..place].iter().sum::<f64>() + own / 2.0;
            known.extend(odds.get(place).map(|own| (game.roll_count(), middle(own))));
        }
        Self { seed, known }
    }

    /// Other dice, one set of many, as for each deal of a match.
    #[must_use]
    pub fn numbered(&self, number: u64) -> Self {
        Self::new(self.hash(0, number))
    }

    /// A seed that a player may be given, one of many.
    pub fn seed_for_player(&self, number: u64) -> u64 {
        self.hash(1, number)
    }

    /// Makes chance's move if it is its turn, and says whether it was.
    pub fn roll(&self, game: &mut dyn AnyGame) -> bool {
        if game.turn() != Turn::Chance {
            return false;
        }
        let (number, odds) = (game.roll_count(), game.odds());
        let fresh = (self.hash(2, number as u64) >> 11) as f64 / (1_u64 << 53) as f64;
        let known = self.known.iter().find(|known| known.0 == number);
        let mut left = known.map_or(fresh, |known| known.1);
        let passed = odds.iter().take_while(|&&odds| (left -= odds, left >= 0.0).1).count();
        game.play_place(passed.min(odds.len().saturating_sub(1)))
    }

    /// Resumed matches rest on this, so it never changes.
    fn hash(&self, purpose: u64, number: u64) -> u64 {
        let mut hasher = SipHasher::new_with_keys(self.seed, purpose);
        hasher.write(&number.to_le_bytes());
        hasher.finish()
    }
}
