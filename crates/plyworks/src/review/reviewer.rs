//! Judging a move against the one that a player prefers.
//!
//! A search flatters the side that moves last in it, and rollouts flatter the side that may choose
//! among their results. So a move is not measured against the position before it: both moves are
//! played, and the positions that they lead to are searched alike.

use std::slice;
use std::time::Duration;

use super::assessment::Assessment;
use super::{Line, ReviewError, ReviewedMove, Verdict};
use crate::{AnyGame, AnyPlayer, Limits, Side, reasons};

/// Every search sees a move and its reply, whatever the time and the nodes allow.
const LEAST_DEPTH: u32 = 2;
/// By rollouts that could take hours, so such a search gets this much instead.
const LEAST_TIME: Duration = Duration::from_millis(10);
const LEAST_NODES: u64 = 100;
/// The most moves that are tried in turn for one that does not lose.
const MAX_RIVALS: usize = 64;

pub(super) type Result<T> = std::result::Result<T, ReviewError>;

/// What the reviewer makes of a position.
pub(super) struct Standing {
    /// What its search found, or a proof that the positions after it gave.
    pub(super) searched: Assessment,
    /// That, with the bias of rollouts towards the side to move averaged out.
    pub(super) steadied: Assessment,
}

impl Standing {
    /// `best` is what the search's move is worth by the position that it leads to.
    fn new(searched: Assessment, best: &Assessment) -> Self {
        let is_biased = searched.noise > 0.0 && !best.is_proven;
        let steadied = if is_biased { searched.averaged(best) } else { searched.clone() };
        Self { searched, steadied }
    }

    fn of(searched: Assessment) -> Self {
        Self { steadied: searched.clone(), searched }
    }
}

pub(super) struct Reviewer<'a> {
    /// The position under review.
    pub(super) game: Box<dyn AnyGame>,
    pub(super) player: &'a mut AnyPlayer,
    pub(super) limits: Limits,
    /// The limits of the player's spec, which are set aside meanwhile so that ours are the last word.
    own_limits: Limits,
}

impl Drop for Reviewer<'_> {
    fn drop(&mut self) {
        std::mem::swap(&mut self.player.own_limits, &mut self.own_limits);
    }
}

impl<'a> Reviewer<'a> {
    pub(super) fn new(game: Box<dyn AnyGame>, player: &'a mut AnyPlayer, limits: &Limits) -> Self {
        let mut limits = player.limits(limits);
        limits.time = limits.move_time();
        Self { game, limits, own_limits: std::mem::take(&mut player.own_limits), player }
    }

    /// A position from which no move was played.
    pub(super) fn last_position(&mut self) -> Result<Standing> {
        let searched = self.assess(&[], None)?;
        let Some(mv) = searched.line.first().filter(|_| searched.noise > 0.0) else {
            return Ok(Standing::of(searched));
        };
        let best = self.assess_move(mv, searched.horizon)?;
        Ok(Standing::new(searched, &best))
    }

    /// Takes back the last move, and judges it. `standing` goes from the position after it to the one before.
    pub(super) fn take_back(
        &mut self,
        ply: usize,
        standing: &mut Standing,
    ) -> Result<ReviewedMove> {
        let mv = self.game.played().pop().unwrap_or_default();
        let (reply, is_over) =
            (Line::new(&*self.game, &standing.searched.line), self.game.is_over());
        self.game.take_back();
        let (before, loss) = self.judge(&mv, standing)?;
        let (game, after) = (&*self.game, std::mem::replace(standing, before));
        let (played, best) = (after.searched.before(&mv, game.side()), &standing.searched);
        let verdict = loss.map_or(Verdict::Best, |loss| Verdict::of_loss(loss, game));
        let (loss, own) = (loss.unwrap_or(0.0), Line::new(game, slice::from_ref(&mv)));
        let [from, to] = [&*standing, &after].map(|each| each.steadied.seen_by(Side::First));
        // An outside player's word is no proof.
        let [played_outlook, best_outlook] =
            [&played, best].map(|it| it.outlook(self.player.outside().is_none()));
        let explain = || reasons::of_error(game, played_outlook, best_outlook, loss);
        Ok(ReviewedMove {
            ply,
            side: game.side().into(),
            mv,
            shown: own.shown.concat(),
            best: if best.line.is_empty() { own } else { Line::new(game, &best.line) },
            reply,
            loss,
            verdict,
            reasons: verdict.is_error().then(explain).unwrap_or_default(),
            chances: [from.chances, to.chances],
            score: (!is_over).then_some(to.score),
            alternatives: Vec::new(),
        })
    }

    /// A position, and the chances that `mv` loses there unless it is the best.
    fn judge(&mut self, mv: &str, after: &Standing) -> Result<(Standing, Option<f32>)> {
        let mut played = after.searched.before(mv, self.game.side());
        let (searched, rival) = self.find_rival(&played)?;
        // A proven move is the least that the position is worth.
        if played.is_proven && !searched.line.is_empty() && played.score > searched.score {
            return Ok((Standing::of(played), None));
        } else if searched.line.first().is_none_or(|best| best == mv) {
            return Ok((Standing::new(searched, &played), None));
        }

        let standing = Standing::new(searched, &rival);
        let loss = if played.is_lost() {
            standing.steadied.chances
        } else if played.is_proven || rival.is_proven {
            // A proof has no bias that could cancel the other's.
            let (best, played) = (&standing.steadied, after.steadied.seen_by(self.game.side()));
            best.chances - played.chances - best.noise.hypot(played.noise)
        } else {
            if rival.horizon.is_some() && rival.horizon < played.horizon {
                played = self.assess_move(mv, rival.horizon)?;
            }
            rival.chances - played.chances - rival.noise.hypot(played.noise)
        };
        Ok((standing, Some(loss.max(0.0))))
    }

    /// The search of a position, and what its move is worth when judged as `played` was. A move
    /// that then proves to lose is set aside, and the search chooses again.
    fn find_rival(&mut self, played: &Assessment) -> Result<(Assessment, Assessment)> {
        let (mut open, mut lost) = (Vec::new(), Vec::<Assessment>::new());
        loop {
            let searched = self.assess(&open, None)?;
            let rival = match searched.line.first() {
                Some(mv) if !searched.is_proven && *mv == played.line[0] => played.clone(),
                Some(mv) if !searched.is_proven => self.assess_move(mv, played.horizon)?,
                _ => searched.clone(),
            };
            if rival.is_won() {
                return Ok((rival.clone(), rival));
            } else if !rival.is_lost() {
                return Ok((searched, rival));
            }
            lost.push(rival.clone());
            open = self.game.legal_moves();
            open.retain(|mv| lost.iter().all(|other| other.line[0] != *mv));
            if searched.is_proven || open.is_empty() {
                let longest = lost.into_iter().max_by_key(|each| each.score).unwrap_or(rival);
                return Ok((longest.clone(), longest));
            } else if self.player.outside().is_some() || lost.len() == MAX_RIVALS {
                // No better move can be named: an outside player cannot be asked to leave one out.
                return Ok((searched, rival));
            }
        }
    }

    /// What a move is worth by the position that it leads to.
    fn assess_move(&mut self, mv: &str, horizon: Option<u32>) -> Result<Assessment> {
        let mover = self.game.side();
        self.game.play(mv)?;
        let after = self.assess(&[], horizon)?;
        self.game.take_back();
        Ok(after.before(mv, mover))
    }

    /// Searches some moves of a position, or all if none is named, no further than to `horizon`.
    fn assess(&mut self, among: &[String], horizon: Option<u32>) -> Result<Assessment> {
        if let Some(outcome) = self.game.outcome() {
            return Ok(Assessment::of_outcome(outcome, self.game.side()));
        }
        let mut limits = self.limits.clone();
        limits.depth = horizon.or(limits.depth);
        let mut report = self.game.think_aloud(self.player, &limits, among, &|_| {})?;

        let least = limits.depth.map_or(LEAST_DEPTH, |depth| depth.min(LEAST_DEPTH));
        if self.player.outside().is_none() && report.proven.is_none() && report.depth < least {
            let first = (limits.time, limits.nodes);
            if report.noise == 0.0 {
                (limits.time, limits.clock, limits.nodes) = (None, None, None);
            } else {
                limits.time = limits.time.map(|time| time.max(LEAST_TIME));
                limits.nodes = limits.nodes.map(|nodes| nodes.max(LEAST_NODES));
            }
            if report.noise == 0.0 || first != (limits.time, limits.nodes) {
                // A book and past games give no scores, and stand aside when several lines are wanted.
                limits.lines = limits.lines.max(report.candidates.is_empty().then_some(2));
                report =
                    self.game.think_aloud(self.player, &limits.depth(least), among, &|_| {})?;
            }
        }
        if self.limits.stop_raised() {
            return Err(ReviewError::Stopped);
        }
        Ok(Assessment::of_report(report, self.game.side()))
    }
}
