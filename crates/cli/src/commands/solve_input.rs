//! The lines that `plyworks solve` reads, as people type them and spreadsheets save them.

use plyworks::games::connect4::Connect4;
use plyworks::{BadInput, Game};
use plyworks_lab::files::{Lines, first_column, items};

pub(super) struct Position {
    pub(super) text: String,
    pub(super) game: Connect4,
}

/// The positions of a file with their line numbers, without its empty lines, comments and title.
pub(super) fn positions(lines: Lines) -> impl Iterator<Item = (usize, Result<Position, BadInput>)> {
    items(lines, |line| position(first_column(line)?))
}

fn position(text: String) -> Result<Position, BadInput> {
    let text = if text == "-" || text.eq_ignore_ascii_case("start") { String::new() } else { text };
    let read = text
        .parse()
        .and_then(|game: Connect4| game.outcome().map_or(Ok(game), |_| Err(BadInput::game_over())));
    let game = read.map_err(|error| error.within(BadInput::quote(&text)))?;
    Ok(Position { text, game })
}
