//! Asking a player for a move, by the system's clock.

use web_time::Instant;

use crate::{Fault, Game, Limits, Player, Report, Request, Score, Thinking};

/// Why a player gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ThinkError {
    /// There is no move to choose.
    #[error("the game is already over")]
    GameOver,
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

pub(crate) type Listener<'a, M> = Option<&'a (dyn Fn(Report<M>) + Sync)>;

type Probe<'a, G> = &'a (dyn Fn(&G) -> Option<Score> + Sync);

/// What a search is told besides the position. An outside player hears none of it.
pub(crate) struct Guide<'a, G: Game> {
    /// The moves to choose from; all, if there are none.
    pub(crate) among: &'a [G::Move],
    pub(crate) first: &'a [G::Move],
    pub(crate) probe: Option<Probe<'a, G>>,
}

impl<G: Game> Default for Guide<'_, G> {
    fn default() -> Self {
        Self { among: &[], first: &[], probe: None }
    }
}

impl<G: Game> Clone for Guide<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Guide<'_, G> {}

/// The usual ways to use a [`Player`]. Every player has them.
pub trait Think<G: Game>: Player<G> + Sized {
    /// Chooses a move.
    fn best(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, ThinkError> {
        think(self, game, &[], Guide::default(), limits, None)
    }

    /// Starts to choose a move on another thread.
    fn best_in_background(self, game: &G, limits: &Limits) -> Thinking<Self, G::Move>
    where
        Self: Send + 'static,
        G: Game<Move: Send> + Send + 'static,
    {
        let game = game.clone();
        Thinking::start(self, limits, move |player, limits, listener| {
            think(player, &game, &[], Guide::default(), limits, listener)
        })
    }
}

impl<G: Game, P: Player<G>> Think<G> for P {}

pub(crate) fn think<G: Game>(
    player: &mut impl Player<G>,
    game: &G,
    history: &[u64],
    guide: Guide<G>,
    limits: &Limits,
    listener: Listener<G::Move>,
) -> Result<Report<G::Move>, ThinkError> {
    let start = Instant::now();
    let timer = || start.elapsed();
    let request = Request::new(game, limits, &timer)
        .ok_or_else(|| game.outcome().map_or(ThinkError::NoMoves, |_| ThinkError::GameOver))?;
    let mut request =
        request.with_history(history).among(|mv| guide.among.contains(&mv)).favouring(guide.first);
    if let Some(probe) = guide.probe {
        request = request.with_probe(probe);
    }
    if let Some(listener) = listener {
        request = request.with_listener(listener);
    }
    let mut report = player.think(&request);
    report.elapsed = timer();
    Ok(report)
}
