//! What the guide promises, through the program itself.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

fn run(folder: &Path, args: &str) -> String {
    let mut othello = Command::new(env!("CARGO_BIN_EXE_othello"));
    let output =
        othello.current_dir(folder).args(args.split(' ')).stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(folder: &Path, args: &str) -> Value {
    serde_json::from_str(&run(folder, &format!("{args} --json"))).unwrap()
}

/// The published count of games nine plies long, which is the first to hold passes.
#[test]
fn the_rules_are_othellos() {
    assert_eq!(json(".".as_ref(), "perft othello 9")["leaves"], 3_005_288);
    run(".".as_ref(), "check othello");
}

#[test]
fn every_search_and_level_beats_random_play() {
    for player in ["minimax", "alphabeta", "pvs", "mcts", "strong", "level:5"] {
        let report =
            json(".".as_ref(), &format!("match othello {player} random --games 20 --nodes 300"));
        assert!(
            report["wins"].as_u64() >= Some(16) && report["forfeits"] == 0,
            "{player}: {report}"
        );
    }
}

#[test]
fn its_games_are_stored_reviewed_and_learned_from() {
    let folder = tempfile::tempdir().unwrap();
    let json = |args| json(folder.path(), args);
    json("match othello random pvs --games 40 --nodes 100 --out games.jsonl --db games.db");
    assert!(
        std::fs::read_to_string(folder.path().join("games.jsonl")).unwrap().contains("\"pass\"")
    );
    assert_eq!(json("db explore games.db othello")["games"], 40);
    assert!(json("db patterns games.db")["tested"].as_u64() > Some(0));
    assert!(json("review games.jsonl --game 1 --nodes 500")["moves"][20]["verdict"].is_string());
    assert!(json("fit othello games.jsonl")["weights"].as_str().unwrap().contains("mobility"));
    json("train othello --games 100 --rounds 1 --nodes 50 --match-games 2 --out nets");
    let report = json("best othello --player pvs:net=nets/challenger.net --nodes 100");
    assert_eq!(report["terms"][2]["name"], "network");
}

#[test]
fn the_program_speaks_of_its_own_game_alone() {
    let help =
        ["--help", "best --help", "match --help"].map(|args| run(".".as_ref(), args)).concat();
    assert!(help.contains("  othello best othello "));
    assert!(
        !help.contains("  towers") && !help.contains("  uci") && !help.contains("best connect4")
    );
    assert!(run(".".as_ref(), "play othello --first level:6 --second level:1").contains(" wins"));
}

#[test]
fn the_guide_shows_this_very_program() {
    let program = include_str!("../src/main.rs");
    assert!(program.lines().count() < 100);
    assert!(include_str!("../../../docs/your-own-game.md").contains(program));
}
