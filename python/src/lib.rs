//! `plyworks._native`. It is private to the Python package, which gives it its types and its idiom.
//! Settings come in as text and results go out as JSON, except where a call is made for every move.

mod call;
mod database;
mod evolution;
mod game;
mod keeper;
mod matches;
mod players;
mod rules;
mod settings;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::LazyLock;

use plyworks::Registry;
use pyo3::prelude::*;
use serde_json::{Value, json};

/// The games that we ship, with the players that use files and other programs.
static STANDARD: LazyLock<Registry> = LazyLock::new(|| {
    plyworks_lab::with_engines(Registry::standard(), None).with_experience(keeper::experience)
});

#[pyfunction]
fn games() -> String {
    let describe = |game: &plyworks::GameInfo| {
        let players: Vec<_> = game.players.iter().map(|player| player.name).collect();
        json!({"name": game.name, "about": game.about, "sides": game.sides, "players": players})
    };
    STANDARD.games().map(describe).collect::<Value>().to_string()
}

#[pyfunction]
fn command(py: Python, args: Vec<OsString>) -> u8 {
    let status = py.detach(|| plyworks_cli::run_with(&Registry::standard(), args));
    (0..=2).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        command,
        database::{Store, match_records, read_records},
        evolution::{evolve, evolve_towers, score_towers},
        game::Position,
        games,
        matches::{append_records, play_match, report, self_play},
        players::{Thinker, review},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
