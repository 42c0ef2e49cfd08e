//! Feeds one of our parsers, which the variable `PARSER` names, and uses what it accepts.
//! A panic, a hang, too much memory or a round trip that differs is a fault.
#![no_main]

mod files;
mod protocols;
mod text;

use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use plyworks::{AnyGame, Limits, Registry, Turn};

type Parser = fn(&[u8]);

const PARSERS: [(&str, Parser); 23] = [
    ("positions", text::positions),
    ("moves", text::moves),
    ("specs", text::specs),
    ("plans", text::plans),
    ("weights", text::weights),
    ("pgn", files::pgn),
    ("sgf", files::sgf),
    ("mat", files::mat),
    ("pbn", files::pbn),
    ("records", files::records),
    ("lists", files::lists),
    ("networks", files::networks),
    ("checkpoints", files::checkpoints),
    ("books", files::books),
    ("tables", files::tables),
    ("shards", files::shards),
    ("blocks", files::blocks),
    ("uci", protocols::uci),
    ("gtp", protocols::gtp),
    ("serial", protocols::serial),
    ("chip", protocols::chip),
    ("engines", protocols::engines),
    ("messages", protocols::messages),
];

static CHOSEN: OnceLock<Parser> = OnceLock::new();
/// It reads no file and starts no program, whatever a spec says.
static GAMES: LazyLock<Registry> = LazyLock::new(Registry::standard);
/// Only the specs that a target writes itself may go to this one.
static TRUSTING: LazyLock<Registry> =
    LazyLock::new(|| plyworks_lab::with_engines(Registry::standard(), None));

libfuzzer_sys::fuzz_target!(init: choose(), |data: &[u8]| CHOSEN.wait()(data));

/// Without a name, it lists them.
fn choose() {
    let Ok(wanted) = std::env::var("PARSER") else {
        PARSERS.iter().for_each(|(name, _)| println!("{name}"));
        std::process::exit(0);
    };
    let parser = PARSERS.iter().find(|(name, _)| *name == wanted).expect("there is no such parser");
    CHOSEN.get_or_init(|| parser.1);
    // Rust's own `main` would keep a closed pipe from ending the program.
    signal_hook::flag::register(signal_hook::consts::SIGPIPE, Default::default()).unwrap();
}

/// Saves the input in the working folder.
fn saved(data: &[u8]) -> PathBuf {
    std::fs::write("input", data).unwrap();
    "input".into()
}

/// The game once chance has had its turn.
fn after_chance(game: &dyn AnyGame) -> Box<dyn AnyGame> {
    let mut game = game.boxed_clone();
    while game.turn() == Turn::Chance && game.play_place(0) {}
    game
}

/// Whatever was accepted must be fit to show, to search and to play on.
fn exercise(game: &dyn AnyGame, player: &str) {
    _ = (plyworks::Picture::of(game, true), game.view(), game.terms(), game.encode());
    let mut game = after_chance(game);
    let view = game.view();
    // Dice, cards and more seats have no `pvs`.
    let player = if player == SEARCH && !game.info().is_two_sided { "greedy" } else { player };
    let Ok(mut player) = game.player(player) else { return };
    if view.rewards.is_none() {
        let report = game.think(&mut player, &Limits::new().nodes(30)).unwrap();
        assert!(view.moves.contains(&report.mv));
        game.play(&report.mv).unwrap();
    }
}

const SEARCH: &str = "pvs:memory=1KiB,continuations=off";
