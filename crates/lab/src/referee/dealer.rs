//! Giving each round its start.

use std::borrow::Cow;

use plyworks::{AnyGame, AnyPlayer, BadInput, Dice, Limits, Rng};

use super::{Adjudication, Starts};

/// A quick look, which gives the same answer everywhere.
const JUDGE: &str = "pvs:depth=4,nodes=2000,memory=2KiB,net=off,eval=heuristic";
/// Without an evaluator it looks only for an end, since rollouts are slow and noisy.
const BLIND_JUDGE: &str = "pvs:depth=2,nodes=2000,memory=2KiB,rollouts=0";
/// The random starts that are tried before the least lopsided is taken.
const ATTEMPTS: usize = 20;
/// With so many first moves, a few plies give variety enough, and the opening can be learned too.
const WIDE_OPENING: usize = 100;
const FEW_PLIES: u32 = 2;
/// Sharp priors would repeat such short starts, so one of their plies in so many ignores them.
const PLIES_PER_WHIM: usize = 3;
/// Self-play's games are so quick that a longer look would slow them.
const LIFELIKE_NODES: u64 = 400;
const JUDGE_BY_POINTS: &str = "pvs:depth=4,nodes=2000,memory=2KiB,points=";

pub(crate) struct Dealer<'a> {
    starts: Cow<'a, Starts>,
    game: &'a dyn AnyGame,
    /// Only a game for two sides has one.
    judge: Option<AnyPlayer>,
    /// Draws the random moves, unless each is to be as likely as any other.
    chooser: Option<AnyPlayer>,
    /// Whether there is a chooser, and a wide opening.
    is_wide: bool,
    seed: u64,
}

impl<'a> Dealer<'a> {
    pub(crate) fn new(
        starts: &'a Starts,
        game: &'a dyn AnyGame,
        seed: u64,
    ) -> Result<Self, BadInput> {
        let judge = || game.player(JUDGE).or_else(|_| game.player(&plain_judge(game)));
        let judge = game.info().is_two_sided.then(judge).transpose()?;
        Ok(Self { starts: starts.for_game(game), game, judge, chooser: None, is_wide: false, seed })
    }

    /// Has random moves drawn by the game's priors, if it has any, so that games look like real ones.
    pub(crate) fn lifelike(self) -> Self {
        let chooser = self.game.player("random:priors=on,net=off").ok();
        let is_wide = chooser.is_some() && self.game.move_count() >= WIDE_OPENING;
        Self { chooser, is_wide, ..self }
    }

    /// The dice of all the games of a round.
    pub(crate) fn dice(&self, round: u64) -> Dice {
        Dice::new(self.seed).numbered(round)
    }

    /// The game at a round's start.
    pub(crate) fn deal(&mut self, round: u64) -> Result<Box<dyn AnyGame>, BadInput> {
        let (mut plies, balance) = match &*self.starts {
            Starts::Openings(all) => {
                return all[(round % all.len() as u64) as usize].apply(self.game);
            }
            Starts::Random { plies, balance } => (*plies, *balance),
            Starts::Usual => (0, 0),
        };
        let (mut board, mut rng) = (self.game.boxed_clone(), Rng::stream(self.seed, !round));
        if let Some(dealt) = self.game.deal(rng.clone().bits()) {
            board.set_position(&dealt)?;
        }
        if self.is_wide && plies > FEW_PLIES {
            // Short starts are the likelier, since only they lead to the openings of real games.
            let mut more = || rng.below((plies - FEW_PLIES + 1) as usize) as u32;
            plies = FEW_PLIES + more().min(more());
        }
        for plies in (1..=plies).rev() {
            let mut best = None;
            for _ in 0..ATTEMPTS {
                let attempt = self.attempt(board.clone(), plies, &self.dice(round), &mut rng);
                best = best.into_iter().chain(attempt).min_by_key(|(lead, _)| *lead);
                if best.as_ref().is_some_and(|best| best.0 <= balance) {
                    break;
                }
            }
            if let Some((_, game)) = best {
                return Ok(game);
            }
        }
        board.rewards().map_or(Ok(board), |_| Err(BadInput::game_over()))
    }

    /// Plays random moves, and gives how lopsided they leave the game, unless they decide it.
    fn attempt(
        &mut self,
        mut game: Box<dyn AnyGame>,
        plies: u32,
        dice: &Dice,
        rng: &mut Rng,
    ) -> Option<(i32, Box<dyn AnyGame>)> {
        for _ in 0..plies {
            (0..Adjudication::MAX_PLIES).all(|_| dice.roll(&mut *game));
            let is_whim = self.is_wide && rng.below(PLIES_PER_WHIM) == 0;
            let place = match self.chooser.as_mut().filter(|_| !is_whim) {
                Some(chooser) => game.decide(chooser, &Limits::new().seed(rng.bits())).ok()?.place,
                None => rng.below(game.move_count()),
            };
            game.play_place(place).then_some(())?;
        }
        let Some(judge) = &mut self.judge else { return (!game.is_over()).then_some((0, game)) };
        judge.new_game(&*game).ok()?;
        let mut limits = Limits::new();
        limits.nodes = self.is_wide.then_some(LIFELIKE_NODES);
        let verdict = game.decide(judge, &limits).ok()?;
        (!verdict.is_proven).then_some((verdict.score?.value().abs(), game))
    }
}

/// The judge of a game without an evaluator: by its points, if those say much of who will win.
fn plain_judge(game: &dyn AnyGame) -> String {
    let worth = game.points().and_then(|_| game.worth_of_a_point());
    worth.map_or(BLIND_JUDGE.into(), |worth| format!("{JUDGE_BY_POINTS}{worth}"))
}
