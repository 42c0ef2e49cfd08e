//! The lines that `plyworks solve` reads, as people type them and spreadsheets save them.

use plyworks::games::connect4::Connect4;
use plyworks::{BadInput, Game};
use plyworks_lab::files::{Lines, fields, is_title};

pub(super) struct Position {
    pub(super) text: String,
    pub(super) game: Connect4,
}

/// The positions of a file with their line numbers, without its empty lines, comments and title.
pub(super) fn positions(lines: Lines) -> impl Iterator<Item = (usize, Result<Position, BadInput>)> {
    let mut in_title = true;
    lines.filter_map(move |(number, line)| {
        let line = match line {
            Ok(line) => line,
            Err(error) => return Some((number, Err(error))),
        };
        let fields = fields(&line);
        if fields.is_empty() {
            return None;
        }
        in_title &= is_title(&fields);
        if line.trim_start().starts_with([',', ';']) && !in_title {
            return Some((
                number,
                Err(BadInput::new("the first column is empty; write `-` for the empty board")),
            ));
        }
        (!in_title).then(|| (number, position(first_column(&fields))))
    })
}

/// The moves, which may have been typed with separators or saved as a number in thousands.
fn first_column(fields: &[&str]) -> String {
    let digits = |field: &str, length| {
        field.len() == length && field.bytes().all(|byte| byte.is_ascii_digit())
    };
    // Two single digits are a position and its score.
    if fields.len() > 2 && fields.iter().all(|field| digits(field, 1)) {
        return fields.concat();
    }
    let is_group = |field: &&&str| {
        fields[0].len() <= 3 && digits(field, 3) && !field.contains(['0', '8', '9'])
    };
    fields[..=fields[1..].iter().take_while(is_group).count()].concat()
}

fn position(text: String) -> Result<Position, BadInput> {
    let text = if text == "-" || text.eq_ignore_ascii_case("start") { String::new() } else { text };
    let read = text
        .parse()
        .and_then(|game: Connect4| game.outcome().map_or(Ok(game), |_| Err(BadInput::game_over())));
    let game = read.map_err(|error| error.within(BadInput::quote(&text)))?;
    Ok(Position { text, game })
}
