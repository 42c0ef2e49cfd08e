//! What a few random games show of a game, by which to choose a search for it.

use alloc::collections::BTreeMap;

use super::rollouts::{MAX_ROLLOUT_PLIES, SLOWNESS};
use crate::rules::move_list::MoveList;
use crate::{ByPoints, Rng, Rules, Seat, Turn};

/// Work is counted in the moves that are listed, so that a game of many moves is given few games.
const MOVES_LISTED: usize = 300_000;
const GAMES: usize = 40;

/// How a game goes when it is played at random. The same opening always gives the same figures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// The mean number of moves that the seats make in a game.
    pub plies: f32,
    /// The mean number of moves that a seat has to choose from.
    pub branching: f32,
    /// The most different moves that any seat had in all the games; at most 4,096.
    pub distinct_moves: usize,
    /// How surely a move wins at once, if it ever has: near 1 where a man must reach a goal, and
    /// near 0 where any move may complete a pattern.
    pub finality: f32,
    /// The mean number of points between the first two seats at the end.
    pub final_lead: f32,
    /// What the points say of the result, if there are any.
    pub points: Option<ByPoints>,
}

impl Profile {
    /// Measures the game that opens so.
    pub fn of<R: Rules>(opening: &R) -> Self {
        let (mut met, mut rng) = (alloc::vec![MoveList::default(); opening.seats()], Rng::new(0));
        // By seat and move: how often it was played, and how often it won at once.
        let mut tallies = BTreeMap::<_, [usize; 2]>::new();
        let [mut games, mut plies, mut listed, mut leads] = [0; 4];
        let most = if R::SLOW { MOVES_LISTED / SLOWNESS } else { MOVES_LISTED };
        while games < GAMES && listed < most {
            let mut game = opening.clone();
            for _ in 0..MAX_ROLLOUT_PLIES {
                let turn = game.turn();
                let Some(mv) = (turn != Turn::Over).then(|| game.random_move(&mut rng)).flatten()
                else {
                    break;
                };
                let next = game.after(mv);
                let before = core::mem::replace(&mut game, next);
                let Turn::Seat(seat) = turn else { continue };
                let (moves, met) = (before.legal_moves(), &mut met[seat.index()]);
                if met.moves().len() < MoveList::<R::Move>::MAX {
                    moves.iter().fold(0, |before, &mv| met.number(mv, before));
                }
                (plies, listed) = (plies + 1, listed + moves.len());
                let [played, won] =
                    tallies.entry((seat.index(), met.find_or_add(mv, 0))).or_default();
                *played += 1;
                *won += usize::from(game.turn() == Turn::Over && game.reward(seat) >= 1.0);
            }
            let points = Seat::all(game.seats().min(2)).filter_map(|seat| game.points(seat));
            leads += points.reduce(i32::wrapping_sub).unwrap_or(0).unsigned_abs() as usize;
            games += 1;
        }
        let finishers = tallies.values().filter(|tally| tally[1] > 0);
        let [played, won] = [0, 1].map(|at| finishers.clone().map(|tally| tally[at]).sum());
        let mean = |total: usize, count: usize| total as f32 / count.max(1) as f32;
        Self {
            plies: mean(plies, games),
            branching: mean(listed, plies),
            distinct_moves: met.iter().map(|list| list.moves().len()).max().unwrap_or(0),
            finality: mean(won, played.max(games)),
            final_lead: mean(leads, games),
            points: ByPoints::fit_within(opening, most * games / listed.max(1)),
        }
    }
}
