//! What the tests of several games need.
#![allow(dead_code, reason = "each test uses only some of it")]

pub(crate) mod any_rules;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use plyworks_core::*;

/// A file of the public data. A test that needs it is marked `#[ignore]`.
pub(crate) fn data(name: &str) -> String {
    let folder = std::env::var_os("PLYWORKS_TEST_DATA").expect("PLYWORKS_TEST_DATA is not set");
    std::fs::read_to_string(PathBuf::from(folder).join(name)).unwrap()
}

/// Its rows, each cell by its column's name.
pub(crate) fn table(name: &str) -> Vec<BTreeMap<String, String>> {
    let text = data(name);
    let cells = |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>();
    let header = cells(text.lines().next().unwrap());
    let row = |line| header.iter().cloned().zip(cells(line)).collect();
    let rows: Vec<_> = text.lines().skip(1).map(row).collect();
    assert!(!rows.is_empty());
    rows
}

/// Checks the row's counts of leaves, from one ply to `deepest`.
pub(crate) fn assert_counts(game: &impl Game, row: &BTreeMap<String, String>, deepest: u32) {
    for depth in 1..=deepest {
        assert_eq!(perft(game, depth).to_string(), row[&format!("depth{depth}")]);
    }
}

pub(crate) fn start<G: Notation>(spec: &str) -> G {
    G::start(&Options::new(&spec.parse().unwrap(), G::SETTINGS).unwrap()).unwrap()
}

pub(crate) fn after<G: Notation>(game: &G, moves: &str) -> G {
    game.read_moves(moves).unwrap().into_iter().fold(game.clone(), |game, mv| game.after(mv))
}

/// Thinks with a timer that stands still.
pub(crate) fn think<G: Game>(
    player: &mut dyn Player<G>,
    game: &G,
    limits: &Limits,
) -> Report<G::Move> {
    player.think(&Request::new(game, limits, &|| Duration::ZERO).unwrap())
}

/// The positions of a random game, its last included.
pub(crate) fn random_game<G: Game>(start: G, seed: u64) -> Vec<G> {
    let mut rng = Rng::new(seed);
    let next = |game: &G| {
        game.outcome().is_none().then(|| game.after(game.random_move(&mut rng).unwrap()))
    };
    std::iter::successors(Some(start), next).collect()
}

pub(crate) fn move_names<G: Notation>(game: &G) -> Vec<String> {
    let mut names: Vec<_> = game.legal_moves().into_iter().map(|mv| game.write_move(mv)).collect();
    names.sort();
    names
}

pub(crate) fn assert_refused<T: FromStr<Err: Display>>(text: &str, complaint: &str) {
    let error =
        text.parse::<T>().err().unwrap_or_else(|| panic!("{text} was accepted")).to_string();
    assert!(error.contains(complaint), "{text}: {error}");
}

/// The terms and the features must each add up to the evaluation, and a rollout's move be legal.
pub(crate) fn assert_consistent<G: Notation>(evaluator: &mut impl Evaluator<G>, game: &G) {
    let (value, weights, mut sum) = (evaluator.evaluate(game), Weights::of(evaluator), 0.0);
    assert_eq!(Term::list(evaluator, game).iter().map(|term| term.value).sum::<i32>(), value);
    evaluator.features(game, |place, amount| sum += amount * weights.values()[place] as f32);
    assert!((sum - value as f32).abs() < 1.5, "{sum} is not {value}");
    let mv = evaluator.rollout_move(game, &mut Rng::new(game.key())).unwrap();
    assert!(game.legal_moves().contains(&mv));
}
