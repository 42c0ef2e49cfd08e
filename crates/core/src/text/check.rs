//! Finding mistakes in a game's notation, as well as in its rules.

use std::collections::{BTreeSet, HashMap};
use std::vec::Vec;

use super::{BadInput, Notation};
use crate::check::{check_with, require};
use crate::{Flaw, Mistake};

/// [`check_game`](crate::check_game) over so many positions, for a game that has text.
#[doc(hidden)]
pub fn check_notation<G: Notation>(opening: &G, positions: usize) -> Result<(), Flaw> {
    let mut by_encoding = HashMap::new();
    check_with(opening, positions, &G::write_move, &mut |game, moves, mv| {
        let mut texts = BTreeSet::new();
        for text in moves.iter().map(|&mv| game.write_move(mv)) {
            let is_word = !text.is_empty() && !text.contains(char::is_whitespace);
            require(is_word && texts.insert(text.clone()), || {
                Mistake::WrongMoveText(BadInput::quote(&text))
            })?;
        }
        for text in [game.write_move(mv), game.show_move(mv)] {
            require(game.read_move(&text) == Ok(mv), || {
                Mistake::UnreadMove(BadInput::quote(&text))
            })?;
        }
        let encode = |game: &G| {
            let mut bytes = Vec::new();
            game.encode(&mut bytes);
            bytes
        };
        if let Some(text) = game.write_position() {
            let read = opening.read_position(&text).and_then(Result::ok);
            let is_same = read
                .is_some_and(|read| encode(&read) == encode(game) && read.legal_moves() == moves);
            require(is_same, || Mistake::UnreadPosition(BadInput::quote(&text)))?;
        }
        let digest = crate::hash::fingerprint(&texts);
        require(*by_encoding.entry(encode(game)).or_insert(digest) == digest, || {
            Mistake::EncodingTooCoarse
        })
    })
}
