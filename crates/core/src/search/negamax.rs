//! Minimax and alpha-beta, as plain as they can be: the reference for every other search.
//! See Knuth and Moore, "An analysis of alpha-beta pruning" (1975).
//!
//! Both are written as negamax: a score is always for the side to move, and changes sign when the
//! turn changes. They allocate nothing. Each node lists its moves at the front of a slice and
//! hands the rest to its children.

use crate::machine::Cpu;
use crate::search::score::Window;
use crate::{Bound, Evaluator, Game, Score};

/// Why [`alphabeta`] gave no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// The game is over.
    #[error("the game is over")]
    GameOver,
    /// The "stop now?" check said so.
    #[error("the search was stopped")]
    Stopped,
    /// The slice cannot hold the moves of every position along a line.
    #[error("there is no room for more moves")]
    OutOfRoom,
}

/// The best move and its score, by alpha-beta to `depth` plies (at least one), without allocating.
///
/// `room` holds the moves of each position along a line, so it needs depth × the most moves that
/// a position has. `stop` is asked at every node. To keep to a time limit, call this with depth
/// 1, 2, 3… and play the last move that it gave. It takes `game` for a position without a history.
/// The [crate's front page](crate) has an example.
pub fn alphabeta<G: Game>(
    game: &G,
    depth: usize,
    evaluator: &mut impl Evaluator<G>,
    room: &mut [G::Move],
    stop: impl FnMut() -> bool,
) -> Result<(G::Move, Score), Halt> {
    let mut best = None;
    alphabeta_aloud(game, depth, evaluator, room, stop, |mv, score| best = Some((mv, score)))?;
    best.ok_or(Halt::GameOver)
}

/// [`alphabeta`], telling `improved` of the first move and of each that is better. If the last
/// depth's best move comes first, even a search that is stopped has something to say.
pub fn alphabeta_aloud<G: Game>(
    game: &G,
    depth: usize,
    evaluator: &mut impl Evaluator<G>,
    room: &mut [G::Move],
    stop: impl FnMut() -> bool,
    improved: impl FnMut(G::Move, Score),
) -> Result<Score, Halt> {
    evaluator.start(game, 0);
    let mut observer = BestMove { stop, improved };
    Negamax::new(evaluator, &mut observer, depth.max(1)).alphabeta(game, 0, Window::FULL, room)
}

pub(crate) struct Negamax<'a, E, O> {
    evaluator: &'a mut E,
    observer: &'a mut O,
    depth: usize,
    cpu: Cpu,
}

impl<'a, E, O> Negamax<'a, E, O> {
    pub(crate) fn new(evaluator: &'a mut E, observer: &'a mut O, depth: usize) -> Self {
        Self { evaluator, observer, depth, cpu: Cpu::detect() }
    }

    /// Tries every move, and takes the best.
    #[cfg(feature = "alloc")]
    pub(crate) fn minimax<G>(
        &mut self,
        game: &G,
        ply: usize,
        room: &mut [G::Move],
    ) -> Result<Score, Halt>
    where
        G: Game,
        E: Evaluator<G>,
        O: Observer<G>,
    {
        if let Some(score) = self.leaf(game, ply)? {
            return Ok(score);
        }
        let (moves, room) = self.list_moves(game, ply, room)?;
        let mut best = None;
        for &mut mv in moves {
            let child = game.after(mv);
            self.evaluator.push(game, Some(mv), &child);
            let score = self.minimax(&child, ply + 1, room)?;
            let score = if child.turn() == game.turn() { score } else { -score };
            self.evaluator.pop();
            self.observer.scored(game, ply, mv, score, Bound::Exact);
            best = best.max(Some(score));
        }
        Ok(best.unwrap_or(Score::ZERO))
    }

    /// Finds minimax's value if it lies inside `window`, without trying moves that cannot matter.
    ///
    /// `alpha` is what the side to move is already sure of, and `beta` what the opponent can hold
    /// it to by playing otherwise earlier.
    pub(crate) fn alphabeta<G>(
        &mut self,
        game: &G,
        ply: usize,
        mut window: Window,
        room: &mut [G::Move],
    ) -> Result<Score, Halt>
    where
        G: Game,
        E: Evaluator<G>,
        O: Observer<G>,
    {
        if let Some(score) = self.leaf(game, ply)? {
            return Ok(score);
        }
        let (moves, room) = self.list_moves(game, ply, room)?;
        let mut best = None;
        for &mut mv in moves {
            let child = game.after(mv);
            self.evaluator.push(game, Some(mv), &child);
            let score = if child.turn() == game.turn() {
                self.alphabeta(&child, ply + 1, window, room)?
            } else {
                -self.alphabeta(&child, ply + 1, -window, room)?
            };
            self.evaluator.pop();
            self.observer.scored(game, ply, mv, score, window.bound(score));
            best = best.max(Some(score));
            if score >= window.beta {
                break; // The cut-off: the opponent will never allow this position.
            }
            window.alpha = window.alpha.max(score);
        }
        Ok(best.unwrap_or(Score::ZERO))
    }

    /// The score, if the search ends here: the game is over, repeats, is known, or has reached the depth.
    #[inline]
    fn leaf<G>(&mut self, game: &G, ply: usize) -> Result<Option<Score>, Halt>
    where
        G: Game,
        E: Evaluator<G>,
        O: Observer<G>,
    {
        let known = self.observer.enter(game, ply)?;
        Ok(if let Some(outcome) = game.outcome() {
            Some(Score::of_outcome(outcome, game.turn(), ply))
        } else if known.is_some() {
            known
        } else if ply == self.depth {
            self.observer.reached_horizon();
            let evaluation = self.cpu.run(
                #[inline(always)]
                || self.evaluator.evaluate_until(game, || self.observer.is_late()),
            );
            Some(Score::estimate(evaluation.ok_or(Halt::Stopped)?))
        } else {
            None
        })
    }

    /// Splits `room` into the position's moves and what is left.
    #[inline]
    fn list_moves<'r, G: Game<Move = M>, M: Copy>(
        &mut self,
        game: &G,
        ply: usize,
        room: &'r mut [M],
    ) -> Result<(&'r mut [M], &'r mut [M]), Halt>
    where
        O: Observer<G>,
    {
        let count = match self.observer.root_moves().filter(|_| ply == 0) {
            Some(moves) => {
                room.iter_mut().zip(moves).for_each(|(slot, mv)| *slot = *mv);
                moves.len()
            }
            None => fill(game, room),
        };
        room.split_at_mut_checked(count).ok_or(Halt::OutOfRoom)
    }
}

/// Puts as many of a position's moves in `room` as fit, and counts them all.
fn fill<G: Game>(game: &G, room: &mut [G::Move]) -> usize {
    let mut count = 0;
    game.moves(|mv| {
        if let Some(slot) = room.get_mut(count) {
            *slot = mv;
        }
        count += 1;
    });
    count
}

/// Does a search's book-keeping, so that the algorithms above need not.
pub(crate) trait Observer<G: Game> {
    /// The search enters a position. Gives its score, if it repeats an earlier one or is known.
    fn enter(&mut self, game: &G, ply: usize) -> Result<Option<Score>, Halt>;

    /// Whether a long evaluation should be given up.
    fn is_late(&mut self) -> bool;

    /// The moves to try at the root, unless those are all its moves in the game's order.
    fn root_moves(&self) -> Option<&[G::Move]> {
        None
    }

    /// A move there has been searched.
    fn scored(&mut self, game: &G, ply: usize, mv: G::Move, score: Score, bound: Bound);

    /// A position was estimated, so the result is not the game's true value.
    #[inline]
    fn reached_horizon(&mut self) {}
}

struct BestMove<S, I> {
    stop: S,
    improved: I,
}

impl<G: Game, S: FnMut() -> bool, I: FnMut(G::Move, Score)> Observer<G> for BestMove<S, I> {
    #[inline]
    fn enter(&mut self, _: &G, _: usize) -> Result<Option<Score>, Halt> {
        if (self.stop)() { Err(Halt::Stopped) } else { Ok(None) }
    }

    #[inline]
    fn is_late(&mut self) -> bool {
        (self.stop)()
    }

    #[inline]
    fn scored(&mut self, _: &G, ply: usize, mv: G::Move, score: Score, bound: Bound) {
        if ply == 0 && bound == Bound::Exact {
            (self.improved)(mv, score);
        }
    }
}
