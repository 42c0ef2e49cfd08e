//! Asking a player for a move, by the system's clock.

use web_time::Instant;

use crate::{Fault, Limits, Player, Position, Report, Request, Thinking};

/// Why a player gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ThinkError {
    /// There is no move to choose.
    #[error("the game is already over")]
    GameOver,
    /// It is no seat's turn.
    #[error("chance is to move, not a player; give its move first")]
    ChanceMoves,
    /// It was asked about a view that is not that of the seat to move.
    #[error("only the seat to move knows its moves")]
    OtherSeat,
    /// The game's rules are wrong.
    #[error("the rules give no move, yet do not end the game; `check` finds such mistakes")]
    NoMoves,
    /// The player was made for another game.
    #[error("the player was made for another game")]
    WrongGame,
    /// An outside player failed.
    #[error("the player failed: {0}")]
    Fault(#[from] Fault),
}

pub(crate) type Answer<M> = Result<Report<M>, ThinkError>;
pub(super) type Listener<'a, M> = Option<&'a (dyn Fn(Report<M>) + Sync)>;

/// The usual ways to use a [`Player`]. Every player has them.
pub trait Think<G: Position>: Player<G> + Sized {
    /// Chooses a move.
    fn best(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, ThinkError> {
        think(game, limits, &mut |request| Ok(self.think(&request)))
    }

    /// Starts to choose a move on another thread.
    fn best_in_background(self, game: &G, limits: &Limits) -> Thinking<Self, G::Move>
    where
        Self: Send + 'static,
        G: Position<Move: Send> + Send + 'static,
    {
        let game = game.clone();
        Thinking::start(self, limits, move |player, limits, listener| {
            think(&game, limits, &mut |request| Ok(player.think(&request.with_listener(listener))))
        })
    }
}

impl<G: Position, P: Player<G>> Think<G> for P {}

/// Starts the clock, and has `answer` choose a move.
pub(super) fn think<G: Position>(
    game: &G,
    limits: &Limits,
    answer: &mut dyn FnMut(Request<G>) -> Answer<G::Move>,
) -> Answer<G::Move> {
    let start = Instant::now();
    let timer = || start.elapsed();
    let request = Request::new(game, limits, &timer)
        .ok_or_else(|| if game.is_over() { ThinkError::GameOver } else { ThinkError::NoMoves })?;
    let mut report = answer(request)?;
    report.elapsed = timer();
    Ok(report)
}
