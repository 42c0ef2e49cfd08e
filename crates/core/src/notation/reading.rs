//! Reading moves as people type them.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::{RulesNotation, UNSEEN};
use crate::{BadInput, Turn};

/// An error lists the legal moves if there are no more than this.
const MAX_MOVES_LISTED: usize = 52;

/// Reads a list of moves. An error names the first bad one.
pub(super) fn read_line<R: RulesNotation>(game: &R, text: &str) -> Result<Vec<R::Move>, BadInput> {
    let (mut game, mut moves) = (game.clone(), Vec::new());
    for (text, number) in R::split_moves(text).into_iter().zip(1..) {
        let place =
            |error: BadInput| error.within(format!("move {number}, {}", BadInput::quote(text)));
        if game.turn() == Turn::Over {
            return Err(place(BadInput::game_over()));
        }
        for _ in 1..game.seats().max(2) {
            let Some(implied) = game.implied_move(text) else { break };
            game = game.after(implied);
            moves.push(implied);
        }
        let mv = game.read_move(text).map_err(place)?;
        game = game.after(mv);
        moves.push(mv);
    }
    Ok(moves)
}

/// The place of the name that `text` is, or else of the only one that it is but for case and dashes.
pub(super) fn find_move(names: &[String], text: &str) -> Result<usize, BadInput> {
    let loosely = |text: &str| match text.starts_with(char::is_alphabetic) {
        true => text.to_lowercase().replace('-', ""),
        false => text.to_lowercase(),
    };
    let place = names.iter().position(|name| name == text).or_else(|| {
        let mut alike = (0..names.len()).filter(|&at| loosely(&names[at]) == loosely(text));
        alike.next().filter(|_| alike.next().is_none())
    });
    place.ok_or_else(|| {
        if text == UNSEEN {
            return BadInput::new("give any move that fits in place of one that was not seen; a player is shown only what its seat sees");
        }
        let legal = format!("; the legal moves are {}", names.join(" "));
        let legal = if names.len() <= MAX_MOVES_LISTED { &legal } else { "" };
        BadInput::new(format!("it is not legal here{legal}"))
    })
}
