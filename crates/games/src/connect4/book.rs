//! The opening book: the positions that `strong` can meet and cannot solve in a moment.

use std::collections::HashMap;
use std::sync::LazyLock;

use plyworks_core::Game;

use super::{Column, Connect4};

/// A header with the format's version, then `MOVES COLUMN SCORE` on each line. `cargo xtask book`
/// writes it.
const TEXT: &str = include_str!("book.txt");

static BOOK: LazyLock<HashMap<u64, (Column, i32)>> =
    LazyLock::new(|| TEXT.lines().skip(1).filter_map(entry).collect());

fn entry(line: &str) -> Option<(u64, (Column, i32))> {
    let (moves, answer) = line.split_once(' ')?;
    let (column, score) = answer.split_once(' ')?;
    let mut game = Connect4::default();
    for digit in moves.trim_start_matches('-').bytes() {
        game.play(Column::new(digit.checked_sub(b'0')?)?);
    }
    Some((game.key(), (Column::new(column.parse().ok()?)?, score.parse().ok()?)))
}

/// A best move and the exact score, as [`Solver::best_move`](super::Solver::best_move) gives them,
/// if the opening book holds the position or its mirror image.
pub fn book_move(game: &Connect4) -> Option<(Column, i32)> {
    let mirrored =
        || BOOK.get(&game.mirrored().key()).map(|&(column, score)| (column.mirrored(), score));
    BOOK.get(&game.key()).copied().or_else(mirrored)
}
