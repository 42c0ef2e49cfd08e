//! Summing up one player: results by opening, errors by phase, and the kinds of error.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use plyworks::{AnyGame, BadInput, Limits, Phase, Registry, Review, Seat, Transcript, Verdict};
use serde::Serialize;

use super::{Database, Filter, Found};
use crate::Error;

/// An opening without a name goes by so many of the seats' first moves.
const OPENING_PLIES: usize = 2;

/// How a player's games are reviewed for a [`Summary`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Coaching {
    /// How many of the newest games.
    pub reviews: usize,
    /// The player that judges.
    pub reviewer: String,
    /// Its limits for each search.
    pub limits: Limits,
}

impl Coaching {
    /// The time for each search, unless other limits are given.
    pub const TIME: Duration = Duration::from_millis(10);
}

impl Default for Coaching {
    fn default() -> Self {
        Self { reviews: 20, reviewer: "strong".into(), limits: Limits::new().time(Self::TIME) }
    }
}

/// A player's results in some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

/// The same in one opening, from one seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OpeningResults {
    /// What the game calls the seat.
    pub colour: &'static str,
    /// The name in the tag `Opening`, without its variation; or else the first two moves.
    pub opening: String,
    /// The results.
    #[serde(flatten)]
    pub tally: Tally,
}

/// A player's moves in one phase, and the errors among them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct PhaseErrors {
    pub phase: String,
    pub moves: u64,
    pub inaccuracies: u64,
    pub mistakes: u64,
    pub blunders: u64,
}

/// The errors whose main [reason](plyworks::Reason) is of one kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ErrorKind {
    /// That kind; `win` for `allows-win` and `misses-win`.
    pub kind: &'static str,
    /// The moves that allowed it.
    pub allowed: u64,
    /// The moves that missed it.
    pub missed: u64,
}

/// What a database says of one player, in one kind of game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The player's name.
    pub player: String,
    /// The game's name.
    pub game: String,
    /// The results of all the games.
    #[serde(flatten)]
    pub tally: Tally,
    /// The most played first.
    pub openings: Vec<OpeningResults>,
    /// The games that were reviewed for the errors.
    pub reviewed: usize,
    /// The opening, the middlegame and the endgame.
    pub phases: [PhaseErrors; 3],
    /// The commonest first.
    pub errors: Vec<ErrorKind>,
}

impl Tally {
    fn add(&mut self, found: &Found) {
        self.games += 1;
        let finished = [&mut self.wins, &mut self.draws, &mut self.losses];
        finished
            .into_iter()
            .nth(found.ending(found.seat))
            .into_iter()
            .for_each(|games| *games += 1);
    }
}

impl Summary {
    /// The summary as `plyworks db player --json` prints it.
    pub fn to_json(&self) -> String {
        super::json(self)
    }

    fn add_errors(&mut self, review: &Review, seat: Seat, phases: &[Phase]) {
        self.reviewed += 1;
        for mv in review.moves.iter().filter(|mv| mv.side == seat) {
            let phase = &mut self.phases[phases[mv.ply - 1] as usize];
            phase.moves += 1;
            phase.inaccuracies += u64::from(mv.verdict == Verdict::Inaccuracy);
            phase.mistakes += u64::from(mv.verdict == Verdict::Mistake);
            phase.blunders += u64::from(mv.verdict == Verdict::Blunder);
            let Some(reason) = mv.reasons.first() else { continue };
            let kind = if ["allows-win", "misses-win"].contains(&reason.kind) {
                "win"
            } else {
                reason.kind
            };
            if self.errors.iter().all(|it| it.kind != kind) {
                self.errors.push(ErrorKind { kind, ..ErrorKind::default() });
            }
            for errors in self.errors.iter_mut().filter(|it| it.kind == kind) {
                *if reason.line[0] == mv.mv { &mut errors.allowed } else { &mut errors.missed } +=
                    1;
            }
        }
    }
}

impl Database {
    /// Sums up the filter's player, in its game or else in the one that the player has played most.
    /// `progress` is told of each game that has been reviewed.
    pub fn summary(
        &self,
        filter: &Filter,
        registry: &Registry,
        coaching: &Coaching,
        mut progress: impl FnMut(),
    ) -> Result<Summary, Error> {
        filter.player.as_ref().ok_or_else(|| BadInput::new("a summary needs a player"))?;
        let (games, mut kinds) = (registry.games_only(), BTreeMap::<String, Results>::new());
        self.select(filter, registry, true, |found| {
            let results = kinds.entry(found.game().into()).or_default();
            results.tally.add(&found);
            if let Ok(opening) = games.game(&found.played.game) {
                let key = (opening.seat_name(found.seat), opening_name(&found.played, opening));
                results.openings.entry(key).or_default().add(&found);
            }
            results
                .newest
                .extend((results.newest.len() < coaching.reviews.max(1)).then_some(found));
            true
        })?;
        let most = kinds.into_iter().max_by_key(|(_, results)| results.tally.games);
        let (game, Results { tally, openings, newest }) =
            most.ok_or_else(|| BadInput::new("none of that player's games passes the filters"))?;
        let player = newest[0].played.players[newest[0].seat.index()].clone();
        let mut summary = Summary { player, game, tally, ..Summary::default() };
        let describe = |((colour, opening), tally)| OpeningResults { colour, opening, tally };
        summary.openings = openings.into_iter().map(describe).collect();
        summary.openings.sort_by_key(|opening| Reverse(opening.tally.games));
        for (errors, phase) in summary.phases.iter_mut().zip(Phase::ALL) {
            errors.phase = phase.to_string();
        }
        let usual_plies =
            newest.iter().map(|it| it.played.steps.len()).sum::<usize>() / newest.len();
        for Found { stored, played, seat, .. } in newest.iter().take(coaching.reviews) {
            let place = |error: BadInput| error.within(format!("game {}", stored.line));
            let opening =
                registry.game(&games.game(&played.game).map_err(place)?.spec().to_string())?;
            let mut reviewer = opening.player(&coaching.reviewer)?;
            let review = Review::new(played, &*opening, &mut reviewer, &coaching.limits, || {});
            let review = review.map_err(|error| place(BadInput::new(error)))?;
            summary.add_errors(
                &review,
                *seat,
                &phases(played, opening, usual_plies).map_err(place)?,
            );
            progress();
        }
        summary.errors.sort_by_key(|errors| Reverse(errors.allowed + errors.missed));
        Ok(summary)
    }
}

#[derive(Default)]
struct Results {
    tally: Tally,
    openings: BTreeMap<(&'static str, String), Tally>,
    newest: Vec<Found>,
}

fn opening_name(played: &Transcript, mut game: Box<dyn AnyGame>) -> String {
    let name = played.tag("Opening").and_then(|name| name.split([':', ',']).next());
    if let Some(name) = name.map(str::trim).filter(|name| !["", "?"].contains(name)) {
        return name.into();
    } else if played.start.is_some() {
        return "a set-up position".into();
    }
    let mut moves = Vec::new();
    for step in &played.steps {
        moves.extend(game.mover().map(|_| game.show_line(std::slice::from_ref(&step.mv)).concat()));
        if moves.len() == OPENING_PLIES || game.replay(&step.mv).is_err() {
            break;
        }
    }
    if moves.is_empty() { "no moves".into() } else { moves.join(" ") }
}

/// The phase before each step. A game that cannot say is cut into thirds, and a short one lacks the last.
fn phases(
    played: &Transcript,
    mut game: Box<dyn AnyGame>,
    usual_plies: usize,
) -> Result<Vec<Phase>, BadInput> {
    played.start.iter().try_for_each(|start| game.set_position(start))?;
    let plies = played.steps.len().max(usual_plies);
    let phase = |(ply, step)| {
        let phase = game.phase().unwrap_or(Phase::ALL[3 * ply / plies]);
        game.follow(step).map(|()| phase)
    };
    played.steps.iter().enumerate().map(phase).collect()
}
