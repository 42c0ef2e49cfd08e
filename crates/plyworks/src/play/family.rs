//! What a game in progress does in one way for a [`Game`](crate::Game), and in another for any
//! [`Rules`]. The defaults and [`General`] are the latter; `two_sided` has the former.

use std::marker::PhantomData;

use super::any_player::Native;
use super::think::{Answer, Listener, think};
use super::{Guide, InProgress};
use crate::eval::{Sampler, sampler_of_rules};
use crate::{Estimator, Fittable, Flaw, InfoSet, Limits, Nature, Network, Options, Position};
use crate::{FeatureSet, LearnedRewards, Turn};
use crate::{Request, Rewards, Rng, Rollouts, Rules, RulesNotation, Seat, Term, ThinkError};

/// The random games by which a position is estimated, if the game has no estimator.
const ROLLOUTS: u32 = 256;

pub(crate) type Move<F> = <<F as Family>::Rules as Rules>::Move;

/// What a search is asked.
pub(crate) struct Question<'a, M> {
    /// The game's.
    pub(super) name: &'static str,
    pub(super) player: &'a mut dyn Native,
    pub(super) limits: &'a Limits,
    pub(super) guide: Guide<'a>,
    /// The guide's moves.
    pub(super) among: Vec<M>,
    pub(super) first: Vec<M>,
    pub(super) listener: Listener<'a, M>,
}

impl<M: Copy + Eq> Question<'_, M> {
    pub(super) fn put<P: Position<Move = M> + 'static>(
        &mut self,
        request: Request<P>,
    ) -> Answer<M> {
        let mut request = request.among(|mv| self.among.contains(&mv)).favouring(&self.first);
        if let Some(listener) = self.listener {
            request = request.with_listener(listener);
        }
        Ok(self.player.of_game::<P>().ok_or(ThinkError::WrongGame)?.think(&request))
    }
}

pub(crate) trait Family: Sized + Send + Sync + 'static {
    type Rules: RulesNotation;
    const PLAYS_PAST_DRAWS: bool = false;

    /// `keys` are those of the earlier positions.
    fn think(
        game: &Self::Rules,
        keys: &[u64],
        question: Question<Move<Self>>,
    ) -> Answer<Move<Self>>;
    fn nature(opening: &Self::Rules) -> Nature;
    fn check(opening: &Self::Rules, positions: usize) -> Result<(), Flaw>;
    /// A hash of what the seat to move knows.
    fn key(game: &Self::Rules) -> u64;
    fn perft(game: &Self::Rules, depth: u32) -> u64;

    fn mover(game: &Self::Rules) -> Option<Seat> {
        game.turn().seat()
    }
    fn repetition_window(_game: &Self::Rules) -> usize {
        0
    }
    fn can_win(_game: &Self::Rules, _seat: Seat) -> bool {
        true
    }
    fn deal(_opening: &Self::Rules, _options: &Options, _seed: u64) -> Option<Self::Rules> {
        None
    }
    fn swapped(_game: &Self::Rules) -> Option<Self::Rules> {
        None
    }
    fn terms(&self, _game: &Self::Rules, _network: Option<Network>) -> Vec<Term> {
        Vec::new()
    }
    fn in_danger(&self, _game: &Self::Rules) -> bool {
        false
    }
    fn is_noisy(&self, _game: &Self::Rules, _mv: Move<Self>) -> bool {
        false
    }
    fn null_move(&self, _game: &Self::Rules) -> Option<Self::Rules> {
        None
    }
    /// What each seat can expect, without a search, if the game can tell.
    fn estimate(&self, _game: &Self::Rules, _network: Option<Network>) -> Option<Rewards> {
        None
    }
    fn fittable(_game: &InProgress<Self>) -> Option<&dyn Fittable> {
        None
    }
    fn has_evaluator(&self) -> bool {
        false
    }
    /// Whether the game lists facts of its own, and those.
    const HAS_FACTS: bool = false;
    fn own_facts() -> Option<FeatureSet> {
        None
    }
    /// Gives the samples of a position in which a move was played.
    fn sampler<'a>(
        &'a self,
        features: &'a FeatureSet,
        opening: &Self::Rules,
    ) -> impl Sampler<Self::Rules>;
}

/// A game with any rules, and its estimator.
pub(crate) struct General<R, E>(pub(crate) Option<E>, pub(crate) PhantomData<R>);

impl<R, E> Family for General<R, E>
where
    R: RulesNotation,
    E: Estimator<R> + Clone + Send + Sync + 'static,
{
    type Rules = R;

    fn think(game: &R, keys: &[u64], mut question: Question<R::Move>) -> Answer<R::Move> {
        let known = InfoSet::of(game).ok_or(ThinkError::ChanceMoves)?;
        // With the same lots whenever a position comes again, two players could go round for ever.
        let seed = Rng::stream(question.limits.seed.unwrap_or(0), keys.len() as u64).bits();
        think(&known, &question.limits.clone().seed(seed), &mut |request| question.put(request))
    }

    fn nature(opening: &R) -> Nature {
        Nature::of(opening)
    }

    fn check(opening: &R, positions: usize) -> Result<(), Flaw> {
        crate::check_rules_notation(opening, positions)
    }

    fn key(game: &R) -> u64 {
        InfoSet::of(game).map_or(0, |known| known.digest())
    }

    fn perft(game: &R, depth: u32) -> u64 {
        let mut leaves = u64::from(depth == 0);
        if depth > 0 && game.turn() != Turn::Over {
            game.moves(|mv| leaves += Self::perft(&game.after(mv), depth - 1));
        }
        leaves
    }

    fn sampler<'a>(&'a self, features: &'a FeatureSet, _: &R) -> impl Sampler<R> {
        sampler_of_rules(features)
    }

    fn estimate(&self, game: &R, network: Option<Network>) -> Option<Rewards> {
        // The same random numbers for every position make their differences steadier.
        let rng = &mut Rng::new(0);
        match (network, self.0.clone()) {
            (Some(network), _) => LearnedRewards::new(network).estimate(game, rng, || false),
            (_, Some(mut estimator)) => estimator.estimate(game, rng, || false),
            _ => Rollouts::new(ROLLOUTS).estimate(game, rng, || false),
        }
    }
}
