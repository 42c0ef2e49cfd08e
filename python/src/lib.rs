//! `plyworks._native`. It is private to the Python package, which gives it its types and its idiom.
//! Settings come in as text and results go out as JSON, except where a call is made for every move.

mod board;
mod call;
mod database;
mod evolution;
mod game;
mod identity;
mod interrupt;
mod keeper;
mod matches;
mod players;
mod rules;
mod settings;
mod training;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::LazyLock;

use plyworks::{BadInput, Limits, Registry, Rng};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::call::{Result, back, long, short};
use crate::rules::Book;

static STANDARD: LazyLock<Registry> = LazyLock::new(|| with_files(Registry::standard()));

/// Adds the players that use files and other programs.
fn with_files(registry: Registry) -> Registry {
    plyworks_lab::with_engines(registry, None).with_experience(keeper::experience)
}

/// Adds games that are written in Python.
fn with_books(py: Python, registry: Registry, books: Vec<Book>) -> Result<Registry> {
    books.into_iter().try_fold(registry, |registry, book| book.add_to(py, registry))
}

/// Those games alone, or with none the ones that we ship.
fn only(py: Python, books: Vec<Book>) -> Result<Registry> {
    if books.is_empty() {
        Ok(Registry::standard())
    } else {
        with_books(py, Registry::default(), books)
    }
}

#[pyfunction]
fn games() -> String {
    let describe = |game: &plyworks::GameInfo| {
        let players: Vec<_> = game.players.iter().map(|player| player.name).collect();
        json!({"name": game.name, "about": game.about, "sides": game.sides, "players": players})
    };
    STANDARD.games().map(describe).collect::<Value>().to_string()
}

#[pyfunction]
fn command(py: Python, args: Vec<OsString>, books: Vec<Book>) -> Result<u8> {
    let registry = only(py, books)?;
    let status = py.detach(|| short(|| Ok(plyworks_cli::run_with(&registry, args))))?;
    Ok((0..=2).find(|&number| ExitCode::from(number) == status).unwrap_or(1))
}

#[pyfunction]
fn serve(py: Python, books: Vec<Book>, port: Option<u16>, announce: Py<PyAny>) -> Result<()> {
    let registry = only(py, books)?;
    long(py, |watch| {
        let announce = |address: &str| _ = back(|py| announce.call1(py, (address,)));
        let stop = Limits::new().stop_when(watch.check());
        Ok(plyworks_cli::serve(&registry, port, announce, &stop).map_err(PyErr::from)?)
    })
}

/// The pile of each card, in the order in which they are dealt. `allowed` has each card's piles, as bits.
#[pyfunction]
fn deal(allowed: Vec<usize>, sizes: Vec<usize>, seed: u64) -> Result<Vec<(usize, usize)>> {
    // Hall's theorem: each set of piles must have room for the cards that can go nowhere else.
    let has_room = |set: usize| {
        let room = sizes.iter().enumerate().map(|(pile, size)| size * (set >> pile & 1));
        allowed.iter().filter(|&&piles| piles & !set == 0).count() <= room.sum()
    };
    if !(0..1 << sizes.len()).all(has_room) {
        return Err(BadInput::new("no deal fits what may_hold allows").into());
    }
    let (may_hold, mut dealt) = (|pile, card: usize| allowed[card] >> pile & 1 == 1, Vec::new());
    plyworks::deal(0..allowed.len(), &sizes, may_hold, &mut Rng::new(seed), |pile, card| {
        dealt.push((pile, card))
    });
    Ok(dealt)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        board::{Board, Piece},
        command,
        database::{Store, first_game, match_records, read_records},
        deal,
        evolution::{evolve, evolve_towers, score_towers},
        game::Position,
        games,
        matches::{append_records, play_match, report, self_play},
        players::{Thinker, review},
        serve,
        training::{play_part, train, tune},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
