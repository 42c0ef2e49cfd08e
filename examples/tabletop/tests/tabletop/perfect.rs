//! Perfect play in Pig for two, by value iteration. See Neller and Presser, "Optimal play of the dice game Pig" (2004).

/// The chances of the player to move, by its points, the other's, and those at stake.
pub struct Perfect(Vec<f64>);

impl Perfect {
    pub fn new() -> Self {
        let mut table = Self(vec![0.5; 1_000_000]);
        // Banked points never fall, so each pair of scores rests only on itself and on higher ones.
        for high in (0..100).rev() {
            for low in (0..=high).rev() {
                for [own, other] in [[high, low], [low, high]].repeat(60) {
                    for stake in (0..100 - own).rev() {
                        let [roll, hold] = table.moves(own, other, stake);
                        table.0[(own * 100 + other) * 100 + stake] = roll.max(hold);
                    }
                }
            }
        }
        table
    }

    pub fn chances(&self, own: usize, other: usize, stake: usize) -> f64 {
        if own + stake >= 100 { 1.0 } else { self.0[(own * 100 + other) * 100 + stake] }
    }

    /// The chances after rolling, and after holding.
    pub fn moves(&self, own: usize, other: usize, stake: usize) -> [f64; 2] {
        if own + stake >= 100 {
            return [0.0, 1.0];
        }
        let gains: f64 = (2..=6).map(|pips| self.chances(own, other, stake + pips)).sum();
        [
            (gains + 1.0 - self.chances(other, own, 0)) / 6.0,
            1.0 - self.chances(other, own + stake, 0),
        ]
    }
}
