//! A network's input features, which we call facts.

/// Some cells of a board, for [`Game::planes`](crate::Game::planes): a bit for each column of each row.
pub type Plane = [u16; 16];

/// The list in which [`Game::facts`](crate::Game::facts) or [`Rules::facts`](crate::Rules::facts) says what is
/// true of one side. Each call adds to its end, so the same calls in the same order give each fact its number.
///
/// ```
/// # use plyworks_core::Facts;
/// fn facts(discs: u64, in_hand: usize, has_passed: bool, facts: &mut Facts) {
///     facts.add_bits(discs, 64); // facts 0 to 63
///     facts.add_count(in_hand, 10); // 64 to 73
///     facts.add(has_passed); // 74
/// }
/// ```
#[doc(alias = "input features")]
#[derive(Debug)]
pub struct Facts<'a> {
    words: &'a mut [u64],
    length: usize,
}

impl<'a> Facts<'a> {
    /// The most facts that a game may have.
    pub const MAX: usize = 4096;
    /// The most that its moves may concern.
    pub const MAX_OF_MOVES: usize = 512;

    /// An empty list, which sets bit n of `words` for fact n and drops what does not fit.
    #[inline]
    pub fn new(words: &'a mut [u64]) -> Self {
        words.fill(0);
        Self { words, length: 0 }
    }

    /// How many facts have been added, true or not.
    #[inline]
    pub fn count(&self) -> usize {
        self.length
    }

    /// Adds one fact.
    #[inline]
    pub fn add(&mut self, holds: bool) {
        self.add_bits(holds.into(), 1);
    }

    /// Adds a fact for each of the lowest `count` bits, such as the squares of a bitboard.
    #[inline(always)]
    pub fn add_bits(&mut self, bits: u64, count: usize) {
        let (bits, word, shift) = (bits & lowest(count), self.length / 64, self.length % 64);
        if let Some(word) = self.words.get_mut(word) {
            *word |= bits << shift;
        }
        if let Some(word) = self.words.get_mut(word + 1).filter(|_| shift > 0) {
            *word |= bits >> (64 - shift);
        }
        self.length += count;
    }

    /// Adds `most` facts: that `number` is at least 1, at least 2, and so on.
    #[inline(always)]
    pub fn add_count(&mut self, number: usize, most: usize) {
        let mut done = 0;
        while most - done > 64 {
            self.add_bits(lowest(number.saturating_sub(done)), 64);
            done += 64;
        }
        self.add_bits(lowest(number.saturating_sub(done)), most - done);
    }
}

#[inline]
fn lowest(bits: usize) -> u64 {
    if bits < 64 { (1 << bits) - 1 } else { u64::MAX }
}
