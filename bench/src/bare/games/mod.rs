//! Games as a stranger would write them: rules and a board, with no evaluator and nothing for speed.

mod amazons;
mod breakthrough;
mod briscola;
mod einstein;
mod gomoku;
mod hex;
mod kalah;
mod othello;

use plyworks::{Grid, Kit, Registry, RulesKit, Side};
use tabletop::{alquerque::Alquerque, havannah::Havannah, oh_hell::OhHell, pig::Pig};

pub fn registry() -> Registry {
    Registry::default()
        .with(Kit::<hex::Hex>::new())
        .with(Kit::<Alquerque>::new())
        .with(Kit::<breakthrough::Breakthrough>::new())
        .with(Kit::<othello::Othello>::new())
        .with(Kit::<gomoku::Gomoku>::new())
        .with(Kit::<kalah::Kalah>::new())
        .with(Kit::<Havannah>::new())
        .with(Kit::<amazons::Amazons>::new())
        .with(RulesKit::<Pig>::new())
        .with(RulesKit::<einstein::EinStein>::new())
        .with(RulesKit::<OhHell>::new())
        .with(RulesKit::<briscola::Briscola>::new())
}

const WAYS: [[i8; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// The cells that lie one way from another on a square board, nearest first. They are counted from a1 along the rows.
fn ray(width: u8, from: u8, [right, up]: [i8; 2]) -> impl Iterator<Item = u8> + Clone {
    let (width, start) = (width as i8, [(from % width) as i8, (from / width) as i8]);
    (1..width)
        .map(move |steps| [start[0] + steps * right, start[1] + steps * up])
        .take_while(move |cell| cell.iter().all(|at| (0..width).contains(at)))
        .map(move |[column, row]| (row * width + column) as u8)
}

fn name(width: u8, cell: u8) -> String {
    format!("{}{}", char::from(b'a' + cell % width), cell / width + 1)
}

fn stones(width: u8, cells: &[Option<Side>]) -> Grid {
    let width = usize::from(width);
    Grid::new(width, width, |column, row| {
        cells[row * width + column].map(|it| ['X', 'O'][it.index()])
    })
}
