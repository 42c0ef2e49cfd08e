//! A training's matches: a challenger against the champion, and one search against another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use plyworks::{Limits, Rng, Spec};

use super::Stage;
use super::course::{Course, Held, UNTRAINED};
use super::recipe::{frugal, portable};
use crate::{Error, Match, Versus};

/// Fewer games decide nothing. A round's match goes on past its time until it has them.
pub(super) const MIN_GAMES: u64 = 20;
/// Searches differ in what they gain from time, so they are compared at this many times a round's.
const LONGER: u32 = 3;

pub(super) struct Contest<'a> {
    course: &'a Course<'a>,
    pub(super) limits: Limits,
    pub(super) games: u64,
    time: Duration,
    /// It plays so many games even if its time is up.
    least_games: u64,
    /// Whether it ends once the result is plain.
    ends_early: bool,
}

impl<'a> Contest<'a> {
    pub(super) fn new(course: &'a Course, time: Duration) -> Self {
        let (limits, games) = (course.plan.match_limits.clone(), course.plan.match_games);
        Self { course, limits, games, time, least_games: 0, ends_early: false }
    }

    pub(super) fn of_round(course: &'a Course, time: Duration) -> Self {
        Self {
            least_games: MIN_GAMES,
            ends_early: !course.recipe.has_evaluator,
            ..Self::new(course, time)
        }
    }

    /// The first player's result. Matches of different numbers have different starts.
    pub(super) fn hold(self, players: &[Spec; 2], number: u64) -> Result<Versus, Error> {
        let Course { plan, registry, progress, .. } = *self.course;
        // The two may be one player with different files, or with none.
        let players =
            [0, 1].map(|at| players[at].clone().with("name", &at.to_string()).to_string());
        let mut contest = Match::new(&plan.game, &players);
        let seed = Rng::stream(!plan.seed, number).bits();
        let state = Arc::new((AtomicU64::new(0), AtomicBool::new(false)));
        let (seen, least, deadline) = (state.clone(), self.least_games, Instant::now() + self.time);
        let is_over = move || {
            seen.0.load(Relaxed) >= least && (seen.1.load(Relaxed) || Instant::now() >= deadline)
        };
        let stop = plan.stop.clone();
        contest.limits = self.limits.seed(seed).stop_when(move || is_over() || stop.stop_raised());
        (contest.games, contest.concurrency) = (self.games, plan.threads);
        let standings = contest.run(registry, |standings| {
            let result = standings.versus(0, 1);
            let is_plain =
                result.estimate().is_some_and(|it| (it.score - 0.5).abs() > 1.5 * it.score_error);
            state.0.store(standings.games(), Relaxed);
            state.1.store(self.ends_early && is_plain && standings.games() >= MIN_GAMES, Relaxed);
            progress(Stage::Matching { result: result.into() });
        })?;
        plan.check_stop()?;
        Ok(standings.versus(0, 1))
    }
}

impl Course<'_> {
    /// Whether the first player scored over half. To be `sure`, it must do so by a standard error.
    pub(super) fn is_won(&self, result: &Versus, sure: bool) -> bool {
        // Shares of the points stay so near a half that a short match shows more by its wins.
        let counts_wins = self.game.nature().has_chance && !self.game.nature().is_zero_sum;
        let is_ahead = result.wins > result.losses + (result.wins + result.losses).isqrt();
        let needs_margin = sure && !(counts_wins && is_ahead);
        let least = |error: f64| 0.5 + if needs_margin { error / 2.0 } else { 0.0 };
        result.estimate().is_some_and(|it| it.score > least(it.score_error))
    }

    /// Lets each other search play the champion's, and last the untrained player. If the champion is
    /// that, they get the `last` network.
    pub(super) fn choose_search(
        &self,
        champion: &mut Held,
        last: Option<Held>,
        time: Duration,
    ) -> Result<(), Error> {
        if self.recipe.candidates.is_empty() {
            return Ok(());
        }
        let (network, end) = (last.unwrap_or_else(|| champion.clone()), Instant::now() + time);
        let mut best = self.player_of(champion)?;
        let with_network = |search: &Spec| {
            (portable(search, &*self.game), frugal(search.clone()).with("net", &network.name))
        };
        let mut rivals: Vec<_> = self.recipe.candidates.iter().map(with_network).collect();
        rivals.push((UNTRAINED.into(), self.untrained()?));
        rivals.retain(|(search, _)| Some(search) != champion.file.search.as_ref());
        if !champion.is_trained() {
            champion.file = network.file.clone();
            champion.file.search = Some(UNTRAINED.into());
        }
        for ((search, rival), left) in rivals.iter().zip((1..=rivals.len() as u32).rev()) {
            let time = end.saturating_duration_since(Instant::now()) / left;
            let mut contest = Contest { ends_early: true, ..Contest::new(self, time) };
            contest.limits.time = contest.limits.time.map(|time| LONGER * time);
            let result = contest.hold(&[rival.clone(), best.clone()], !u64::from(left))?;
            // The untrained player has the benefit of any doubt, and otherwise the holder has.
            let is_chosen = result.games() >= Stage::LEAST_COMPARED
                && self.is_won(&result, search != UNTRAINED);
            if is_chosen {
                (best, champion.file.search, champion.file.levels) =
                    (rival.clone(), Some(search.clone()), None);
            }
            (self.progress)(Stage::Compared {
                search: search.clone(),
                result: result.into(),
                is_chosen,
            });
        }
        Ok(())
    }
}
