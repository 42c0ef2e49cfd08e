//! What a player expects before a roll, which tells the luck of that roll from good play.

use plyworks::{AnyGame, Fault};

use super::SeatedPlayer;

/// A roll with more outcomes would take too long to weigh.
const MAX_OUTCOMES: usize = 64;

impl SeatedPlayer<'_> {
    /// The first seat's chances before a roll of a zero-sum game: the mean over its outcomes.
    /// `None` if one of them has no score, as when chance moves again.
    pub(super) fn expect(&mut self, game: &mut dyn AnyGame) -> Result<Option<f32>, Fault> {
        let (odds, mut mean) = (game.odds(), 0.0);
        if odds.len() > MAX_OUTCOMES {
            return Ok(None);
        }
        for (place, odds) in odds.into_iter().enumerate() {
            game.play_place(place);
            let chances = self.chances(game);
            game.take_back();
            let Some(chances) = chances? else { return Ok(None) };
            mean += odds as f32 * chances;
        }
        Ok(Some(mean.clamp(0.0, 1.0)))
    }

    fn chances(&mut self, game: &dyn AnyGame) -> Result<Option<f32>, Fault> {
        let Some(seat) = game.mover() else { return Ok(game.rewards().map(|rewards| rewards[0])) };
        let (decision, is_rival) = (self.decide(game)?, game.nature().teams[seat.index()] != 0);
        Ok(decision.score.map(|_| if is_rival { 1.0 - decision.chances } else { decision.chances }))
    }
}
