//! A file of each version of each stored format. A sample is never changed or removed: whatever
//! a release wrote must open, whole, in every later one.

use super::*;

#[test]
fn matches_are_resumed_in_each_format() {
    let folder = Folder::copy_of("samples");
    for (file, settings) in [
        ("records-1.jsonl", "connect4 pvs mcts --nodes 50"),
        ("match-1.pgn", "chess pvs random --nodes 200 --max-plies 12"),
        ("match-1.blksgf", "blokus random random --max-plies 8"),
        ("inverse-1.pgn", "inverse random random --max-plies 10"),
    ] {
        let (stored, command) = (folder.read(file), format!("match {settings} --out {file}"));
        let resumed = folder.json(&format!("{command} --games 2"));
        assert_eq!(resumed, folder.json(&format!("report {file}")));
        assert_eq!(folder.read(file), stored);
        assert_eq!(folder.report(&format!("{command} --games 4"))["games"], 4);
        assert!(folder.read(file).starts_with(&stored));
    }
}

#[test]
fn a_database_gives_back_its_games_and_its_index() {
    let folder = Folder::copy_of("samples");
    assert_fields(&folder.report("db stats database-1.db"), json!({"games": 11, "positions": 120}));
    let export = |game: &str| folder.run(&format!("db export database-1.db --only {game}")).out;
    assert_eq!(export("connect4"), folder.read("records-1.jsonl"));
    assert_eq!(export("blokus"), folder.read("match-1.blksgf"));
    assert!(export("chess").starts_with(&folder.read("match-1.pgn")));
    assert!(export("chess").contains("1. e4 {the usual} 1... e5 (1... c5 $1) *"));
    for (game, games) in [("chess", 3), ("connect4", 2), ("blokus", 2)] {
        assert_eq!(folder.report(&format!("db explore database-1.db {game}"))["games"], games);
    }
    let added = &folder.report("db import database-1.db records-1.jsonl inverse-1.pgn");
    assert_eq!(added["duplicates"], 4);
}

#[test]
fn a_database_is_whole_once_it_has_been_written_to() {
    for name in ["database-1.db", "database-2.db"] {
        let folder = Folder::copy_of("samples");
        let games = ["blokus", "chess", "connect4", "inverse"];
        let export = |game| folder.run(&format!("db export {name} --only {game}")).out;
        let before = games.map(export);
        assert!(before.iter().all(|games| !games.is_empty()));
        for text in &before {
            folder.write("again", text);
            assert_eq!(folder.report(&format!("db import {name} again"))["imported"], 0);
        }
        folder.json(&format!("match connect4 pvs mcts --nodes 50 --games 2 --db {name}"));
        assert_eq!(games.map(export), before);
    }
}

#[test]
fn weights_and_networks_judge_as_they_did() {
    let folder = Folder::copy_of("samples");
    let best = |player: &str| folder.report(&format!("best connect4 {player} --nodes 1"));
    let network = json!({"name": "network", "value": 62});
    assert_eq!(best("--player pvs:net=network-1.net")["terms"][5], network);
    assert_eq!(best("--player pvs:net=network-2.net")["terms"][5]["value"], 15);
    let lines = |option: &str| {
        best(&format!("--moves 4 --player pvs:{option}"))["terms"][0]["value"].as_i64()
    };
    assert_eq!(lines("weights=weights-1.txt"), lines("net=off").map(|value| value * 116 / 100));
}

#[test]
fn plans_score_as_they_did_and_evolutions_go_on() {
    let folder = Folder::copy_of("samples");
    assert_eq!(folder.report("towers score plan-1.txt")["score"], 79);
    // A run that did not resume would stop after one generation.
    let evolve = "towers evolve --preset classic --genes 3 --population 4 --generations 1";
    let evolved = &folder.report(&format!("{evolve} --checkpoint checkpoint-1.bin"));
    assert_eq!((&evolved["generations"], &evolved["score"]), (&json!(3), &json!(79)));
    let tune = "tune connect4 mcts --nodes 20 --generations 1 --games 2 --confirm 2 --population 3";
    let tuned = folder.report(&format!("{tune} --checkpoint tuning-1.bin"));
    assert_eq!(tuned["player"], "mcts:c=1.43");
}

#[test]
fn a_training_goes_on_from_its_rounds_and_its_shard() {
    let folder = Folder::copy_of("samples");
    std::fs::rename(folder.path("rounds-1.json"), folder.path("rounds.json")).unwrap();
    let train = "train connect4 --games 0 --match-games 2";
    let second = &folder.report(&format!("{train} games-2.shard --out second"))["rounds"][0];
    assert_eq!(second["positions"], 1163);
    std::fs::remove_file(folder.path("games-2.shard")).unwrap();
    let round = &folder.report(&format!("{train} --out ."))["rounds"][0];
    assert_eq!((&round["number"], &round["positions"]), (&json!(2), &json!(1695)));
}

#[test]
fn records_of_version_2_are_written_again_as_they_are() {
    let folder = Folder::copy_of("samples");
    folder.json("export notes-2.jsonl again.jsonl");
    assert_eq!(folder.read("again.jsonl"), folder.read("notes-2.jsonl"));
    folder.json("export notes-2.jsonl notes.pgn");
    assert!(
        folder
            .read("notes.pgn")
            .contains("1. e4 $1 {the usual} ({or} 1. d4 d5 (1... Nf6)) 1... e5 2. -- Nc6 0-1")
    );
    for line in folder.read("seats-2.jsonl").lines() {
        let record = plyworks::Record::from_json(line).unwrap();
        assert_eq!((record.result.len(), record.to_json()), (3, line.into()));
    }
}
