//! How an evaluator gets at the board of a game that lists no facts.

use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

use super::survey::named_places;
use crate::nnue::board_inputs::{BoardInputs, ReadsBoard};
use crate::rules::move_list::MoveList;
use crate::{Board, Evaluator, Game, Learned, Network, Notation, TwoSides};

/// Lets [`Learned`] use a network that was trained on a game's board.
#[derive(Debug)]
pub struct BoardReader<G: Game>(Mutex<Known<G::Move>>);

/// The facts of the moves that have been met. Finding them takes a move's text, which is slow.
#[derive(Clone, Debug)]
struct Known<M> {
    board: Option<Board>,
    by_side: [(MoveList<M>, Vec<Vec<usize>>); 2],
    /// The number of the last move that was asked about, with its side.
    last: (usize, usize),
}

impl<G: Notation, E: Evaluator<G>> Learned<E, BoardReader<G>> {
    /// The same as [`new`](Learned::new), for a network that may also have been trained on the board.
    pub fn with_board(evaluator: E, network: impl Into<Option<Network>>) -> Self {
        Self::of(evaluator, BoardReader::default(), network.into())
    }
}

impl<G: Game> Default for BoardReader<G> {
    fn default() -> Self {
        Self(Mutex::new(Known { board: None, by_side: Default::default(), last: (0, 0) }))
    }
}

impl<G: Game> Clone for BoardReader<G> {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

impl<G: Notation> ReadsBoard<G> for BoardReader<G> {
    const READS: bool = G::FACTS == 0;

    fn list(&self, inputs: &BoardInputs, game: &G, words: &mut [u64]) {
        inputs.list(&TwoSides(game.clone()), game.turn().into(), words);
    }

    #[inline]
    fn move_facts(&self, inputs: &BoardInputs, game: &G, mv: G::Move, emit: impl FnMut(usize)) {
        let known = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let side = game.turn().index();
        let (list, facts) = &mut known.by_side[side];
        let number = list.number(mv, if known.last.1 == side { known.last.0 } else { 0 });
        known.last = (number, side);
        if number > facts.len() {
            let (seat, game) = (game.turn().into(), TwoSides(game.clone()));
            let board = known.board.get_or_insert_with(|| named_places(&game));
            facts.push(inputs.facts_of_move(&game, board, seat, mv).collect());
        }
        facts.get(number.wrapping_sub(1)).into_iter().flatten().copied().for_each(emit);
    }
}
