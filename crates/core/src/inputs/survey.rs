//! Finding a game's facts and symmetries, by watching its board through random games.

use std::collections::{BTreeMap, BTreeSet};
use std::vec::Vec;

use super::keys::move_keys;
use super::symmetry::Symmetry;
use crate::eval::rollouts::MAX_ROLLOUT_PLIES;
use crate::nnue::board_inputs::{BoardInputs, Kind, Source, Views, is_of};
use crate::rules::move_list::MoveList;
use crate::{Board, Facts, Rng, RulesNotation, Seat, Turn};

const POSITIONS: u32 = 30_000;
/// With more different moves for a side, a policy would cost more than it saves.
const MAX_MOVES: usize = 2500;

impl BoardInputs {
    /// The facts of the game that opens so.
    pub fn survey<R: RulesNotation>(opening: &R, views: Views) -> Self {
        let (board, seats) = (opening.board(), opening.seats());
        let source = match (opening.grid().map(Board::from), &board) {
            (Some(grid), Some(board)) if grid == *board => Source::Grid,
            (_, Some(_)) => Source::Board,
            (_, None) => Source::Diagram,
        };
        let (reader, board) = (Self::new(source, views, (0, 0), Vec::new()), named_places(opening));
        let (mut counts, mut of_moves) = (BTreeMap::<u64, u32>::new(), BTreeSet::new());
        let (mut seen, mut places) = (0, board.places.len());
        let mut met = std::vec![MoveList::default(); seats];
        let (mut game, mut ply, mut rng) = (opening.clone(), 0, Rng::new(0));
        for _ in 0..POSITIONS {
            let mover = game.turn().seat();
            for viewer in reader.viewers(&game) {
                reader.each_key(&game, viewer, |key| *counts.entry(key).or_default() += 1);
                seen += 1;
            }
            let has_policy =
                views == Views::Sides && met.iter().all(|it| it.moves().len() <= MAX_MOVES);
            if let Some(seat) = mover.filter(|_| has_policy) {
                let (met, mut before) = (&mut met[seat.index()], 0);
                for mv in game.legal_moves() {
                    let known = met.moves().len();
                    before = met.number(mv, before);
                    of_moves.extend(
                        (before > known)
                            .then(|| move_keys(&game, &board, seat, mv))
                            .into_iter()
                            .flatten(),
                    );
                }
            }
            let Some(mv) = game.random_move(&mut rng) else { break };
            game.play(mv);
            ply += 1;
            if game.turn() == Turn::Over || ply == MAX_ROLLOUT_PLIES {
                places = if named_places(&game).places.len() == places { places } else { 0 };
                (game, ply) = (opening.clone(), 0);
            }
        }

        counts.retain(|_, count| *count < seen);
        for symmetry in Symmetry::all(opening, &reader) {
            for (key, count) in counts.clone() {
                counts.entry(symmetry.of(key)).or_insert(count);
            }
            of_moves.extend(of_moves.clone().into_iter().map(|key| symmetry.of(key)));
        }
        if met.iter().any(|it| it.moves().len() > MAX_MOVES) || of_moves.len() > Facts::MAX_OF_MOVES
        {
            of_moves.clear();
        }
        let mut commonest = Vec::from_iter(counts.keys().copied());
        commonest.sort_by_key(|key| std::cmp::Reverse(counts[key]));
        commonest.truncate(Facts::MAX - of_moves.len());
        // The facts of one place then share a word, so that a move changes few.
        commonest.sort_by_key(|&key| (is_of(key, Kind::Line), key));
        let keys = of_moves.into_iter().chain(commonest).collect();
        Self::new(source, views, (seats as u8, places as u16), keys)
    }

    /// For each way to turn or mirror the board that changes nothing in the game: what each fact
    /// becomes. The first leaves the board alone.
    pub fn symmetries<R: RulesNotation>(&self, opening: &R) -> Vec<Vec<usize>> {
        let reader = Self::new(self.source, self.views, (0, 0), Vec::new());
        let images = |symmetry: &Symmetry| -> Option<Vec<usize>> {
            self.keys().iter().map(|&key| self.fact(symmetry.of(key))).collect()
        };
        let mut symmetries = std::vec![Vec::from_iter(0..self.facts())];
        if !self.are_listed() {
            symmetries.extend(Symmetry::all(opening, &reader).iter().filter_map(images));
        }
        symmetries
    }

    /// Every key of a position, in order, as all the seats see it.
    pub(super) fn picture<R: RulesNotation>(&self, game: &R) -> Vec<u64> {
        let mut keys = Vec::new();
        let viewers = Seat::all(if R::HIDDEN { game.seats() } else { 1 });
        viewers.for_each(|viewer| self.each_key(game, viewer, |key| keys.push(key)));
        keys.sort_unstable();
        keys
    }
}

/// A game's board without its trays, whose pieces come and go.
pub fn named_places<R: RulesNotation>(game: &R) -> Board {
    Board { trays: Vec::new(), ..game.board().unwrap_or_default() }
}
