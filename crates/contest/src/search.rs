//! The anytime search. It is the core's alpha-beta, over a game that offers only its best few moves.

use core::cell::Cell;

use plyworks_core::{Forced, Game, Outcome, Score, Side, alphabeta_aloud};

use crate::board::Board;
use crate::judgement::{evaluate, list_promising};
use crate::pieces::Move;
use crate::shortlist::Shortlist;

/// The most promising moves are evaluated, and the best of those searched.
const EVALUATED: u8 = 120;
const ROOT_WIDTH: u8 = 16;
/// The moves that are tried further down, at first and at most.
const WIDTH: u8 = 14;
const MOST_WIDTH: u8 = 56;
/// At the root, this much of a prior counts as one point of the evaluation.
const PRIOR_PER_POINT: i16 = 4;
/// These two bound the stack.
const MOST_DEPTH: u8 = 12;
const ROOM: usize = 224;

/// What a search has left out. One that left out nothing is exact.
#[derive(Default)]
struct Gaps {
    moves: Cell<bool>,
    plies: Cell<bool>,
}

#[derive(Clone)]
struct Narrowed<'a> {
    board: Board,
    /// The moves to try, at the root alone.
    given: &'a [Move],
    width: u8,
    /// Whether each side has been found to have no placement, which is for good.
    stuck: [bool; 2],
    gaps: &'a Gaps,
}

impl core::hash::Hash for Narrowed<'_> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}

impl Game for Narrowed<'_> {
    type Move = Move;

    fn turn(&self) -> Side {
        self.board.turn
    }

    /// Out of line, so that its list is not in each frame of the recursion.
    #[inline(never)]
    fn moves(&self, mut emit: impl FnMut(Move)) {
        let mut list = Shortlist::<{ MOST_WIDTH as usize }>::new(self.width);
        if self.given.is_empty() {
            list_promising(&self.board, &mut list);
            self.gaps.moves.set(self.gaps.moves.get() || list.is_cut);
        }
        match if self.given.is_empty() { list.moves() } else { self.given } {
            [] => emit(Move::PASS),
            moves => moves.iter().copied().for_each(emit),
        }
    }

    fn play(&mut self, mv: Move) {
        self.given = &[];
        self.stuck[self.board.turn.index()] = mv == Move::PASS;
        self.board.play(mv);
        if self.stuck[self.board.turn.index()] {
            self.board.turn = !self.board.turn;
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_over = self.stuck[0] && self.stuck[1] || self.board.has_empty_hand();
        is_over.then(|| self.board.outcome_by_points())
    }
}

/// The best move that it finds before `stop` says so, which is asked at each node.
#[inline(never)]
pub(crate) fn choose(board: &Board, mut stop: impl FnMut() -> bool) -> Move {
    let mut roots = Shortlist::<{ EVALUATED as usize }>::new(EVALUATED);
    list_promising(board, &mut roots);
    roots.rescore(|mv, prior| (!stop()).then(|| after(board, mv) + prior / PRIOR_PER_POINT));

    let (mut depth, mut root_width, mut width) = (2, ROOT_WIDTH, WIDTH);
    let mut room = [Move::PASS; ROOM];
    while roots.moves().len() > 1 {
        let (gaps, mut best) = (Gaps::default(), roots.best());
        let given = &roots.moves()[..roots.moves().len().min(root_width.into())];
        gaps.moves.set(roots.is_cut || given.len() < roots.moves().len());
        let game = Narrowed { board: board.clone(), given, width, stuck: [false; 2], gaps: &gaps };
        let mut judge = |game: &Narrowed| {
            game.gaps.plies.set(true);
            i32::from(evaluate(&game.board, game.board.turn))
        };
        // Where all is lost, the move that looked best leaves the opponent most to get wrong.
        let improved = |mv, score: Score| {
            if score.proof().is_none_or(|proof| proof.outcome == Forced::Win) {
                best = mv;
            }
        };
        let result =
            alphabeta_aloud(&game, depth.into(), &mut judge, &mut room, &mut stop, improved);
        roots.put_first(best);
        let Ok(score) = result else { break };
        if gaps.plies.get() && score.proof().is_none() && depth < MOST_DEPTH {
            depth += 1;
        } else if gaps.moves.get() && width < MOST_WIDTH {
            (root_width, width) = (2 * root_width, 2 * width);
        } else {
            break;
        }
    }
    roots.best()
}

#[inline(never)]
fn after(board: &Board, mv: Move) -> i16 {
    evaluate(&board.after(mv), board.turn)
}
