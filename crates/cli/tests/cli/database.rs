use std::io::Write;

use serde_json::json;

use crate::{Folder, command, finish};

const ANNOTATED: &str = "[Event \"Ünï\"]\n[White \"A\"]\n[Annotator \"\\\"B\\\"\"]\n\n\
    {Start} 1. e4 $1 {good} (1. d4 d5 (1... Nf6 {or} 2. c4 (2. Nf3)) (1... f5) 2. c4) ({else} 1. c4) 1... -- 2. d4 1-0\n\n";
const SGF: &str = "(;GM[Blokus Duo]PB[me]AB[e10]PL[W]C[set up](;W[j5]C[main];B[f9,g9])(;W[j5,j6]))";

/// So many different games of chess.
fn many(games: usize) -> String {
    (0..games)
        .map(|round| format!("[Round \"{round}\"]\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0\n\n"))
        .collect()
}

fn opening_games(folder: &Folder) -> u64 {
    let explored = folder.run("db explore games.db chess --json").out;
    serde_json::from_str::<serde_json::Value>(&explored).unwrap()["games"].as_u64().unwrap()
}

#[test]
fn games_come_back_whole() {
    let folder = Folder::with(&[("a.pgn", ANNOTATED.as_bytes()), ("b.blksgf", SGF.as_bytes())]);
    folder.json("match inverse random random --games 2 --out c.jsonl --db games.db");
    assert_eq!(
        folder.json("db import games.db ."),
        [json!({"imported": 2, "duplicates": 2, "rejected": 0})]
    );
    for (name, file, end) in
        [("chess", "a", "pgn"), ("blokus", "b", "blksgf"), ("inverse", "c", "jsonl")]
    {
        folder.json(&format!("export {file}.{end} direct.{end}"));
        assert_eq!(
            folder.run(&format!("db export games.db --only {name}")).out,
            folder.read(&format!("direct.{end}"))
        );
    }
    folder.json("db export games.db forward.pgn --only inverse");
    assert_eq!(folder.json("db import games.db .")[0]["imported"], 0);
    assert!(
        folder
            .run("db export games.db")
            .err
            .contains("choose with --only from blokus, chess, inverse")
    );
    assert_eq!(folder.json("db stats games.db")[0]["games"], 4);
}

#[test]
fn transpositions_meet_and_bad_games_are_named() {
    let games = b"1. e4 e5 2. Nf3 Nc6 1-0\n\n1. e4 e4 1-0\n\n1. Nf3 e5 2. e4 Nc6 3. Bb5 0-1\n\n1. e4 e5 2. Nf3 d6 *\n";
    let record = br#"{"format":"plyworks-game","version":1,"game":"inverse:pgn=a.pgn","start":null,"players":["",""],"moves":[],"result":"draw","reason":"rules"}"#;
    let folder = Folder::with(&[("a.pgn", games), ("b.jsonl", record)]);
    let run = folder.run("db import games.db a.pgn b.jsonl --json");
    assert_eq!((run.status, run.out.trim()), (2, r#"{"imported":3,"duplicates":0,"rejected":2}"#));
    assert!(
        run.err.contains("a.pgn, line 3") && run.err.contains("no file can be read"),
        "{}",
        run.err
    );
    let explored = &folder.json("db explore games.db chess --moves e4,e5,Nf3")[0];
    let first = json!({"move": "b8c6", "wins": 1, "draws": 0, "losses": 1, "unfinished": 0, "quickest_win": 2, "slowest_loss": 1});
    assert_eq!(
        (&explored["games"], &explored["moves"][0], &explored["moves"][1]["unfinished"]),
        (&json!(3), &first, &json!(1))
    );
    for player in ["strong:", "uci:cmd=SELF,"] {
        let best = &folder.json(&format!(
            "best chess --moves e4,e5,Nf3 --nodes 4000 --player {player}db=games.db"
        ))[0];
        assert_eq!((&best["move"], &best["source"]), (&json!("b8c6"), &json!("db")));
    }
}

#[test]
fn packed_files_are_read_and_a_cut_one_is_named() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(many(3).as_bytes()).unwrap();
    let (gzip, zstd) = (gzip.finish().unwrap(), zstd::encode_all(many(5).as_bytes(), 1).unwrap());
    let folder = Folder::with(&[
        ("a.PGN.gz", &gzip),
        ("b.pgn.zst", &zstd.repeat(2)),
        ("cut", &gzip[..gzip.len() - 20]),
    ]);
    assert_eq!(
        folder.json("db import games.db ."),
        [json!({"imported": 5, "duplicates": 8, "rejected": 0})]
    );
    assert_eq!(
        finish(command("db import piped.db").current_dir(&folder.0), &zstd).out,
        "5 imported, 0 there already, 0 rejected\n"
    );
    assert!(folder.run("db import games.db cut").err.contains("cannot read it"));
}

#[test]
fn a_killed_import_can_be_read_meanwhile_and_completed() {
    let folder =
        Folder::with(&[("old.pgn", many(10).as_bytes()), ("all.pgn", many(500).as_bytes())]);
    folder.json("db import games.db old.pgn");
    let mut import = command("db import games.db -").current_dir(&folder.0).spawn().unwrap();
    import.stdin.as_mut().unwrap().write_all(many(300).as_bytes()).unwrap();
    while folder.json("db stats games.db")[0]["unindexed"] != 290 {
        assert_eq!((opening_games(&folder), import.try_wait().unwrap()), (10, None));
    }
    import.kill().unwrap();
    import.wait().unwrap();
    assert_eq!(folder.json("db import games.db all.pgn")[0]["imported"], 200);
    assert_eq!(opening_games(&folder), 500);
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    let folder =
        Folder::with(&[("old.pgn", many(10).as_bytes()), ("all.pgn", many(5000).as_bytes())]);
    folder.json("db import games.db old.pgn");
    let cramped = std::process::Command::new("sh")
        .args([
            "-c",
            "trap '' XFSZ; ulimit -f 400; exec \"$0\" db import games.db all.pgn",
            env!("CARGO_BIN_EXE_plyworks"),
        ])
        .current_dir(&folder.0)
        .output()
        .unwrap();
    assert_eq!((cramped.status.code(), opening_games(&folder)), (Some(1), 10));
    folder.json("db import games.db all.pgn");
    assert_eq!(opening_games(&folder), 5000);
}

#[test]
fn other_files_are_refused_and_left_untouched() {
    let folder = Folder::with(&[("a.pgn", many(1).as_bytes())]);
    folder.json("db import games.db a.pgn");
    let ours = std::fs::read(folder.0.path().join("games.db")).unwrap();
    let patched = |place: usize| [&ours[..place], &[2], &ours[place + 1..]].concat();
    for (bytes, complaint) in [
        (many(9).into_bytes(), "not a database of Plyworks"),
        (patched(71), "not a database of Plyworks"),
        ([&ours[..63], &[9], &ours[64..]].concat(), "of version 9"),
        (ours[..9000].to_vec(), "is damaged"),
    ] {
        let folder = Folder::with(&[("a.pgn", many(2).as_bytes()), ("x.db", &bytes)]);
        for args in [
            "db import x.db a.pgn",
            "db stats x.db",
            "best chess --player pvs:db=x.db",
            "match chess random random --db x.db",
        ] {
            let run = folder.run(args);
            assert!(run.status == 2 && run.err.contains(complaint), "{args}: {}", run.err);
        }
        assert_eq!(std::fs::read(folder.0.path().join("x.db")).unwrap(), bytes);
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
    }
}

#[test]
fn another_copy_of_a_game_adds_what_it_says() {
    let folder = Folder::with(&[]);
    for (copy, imported) in [
        ("1. e4 {first} e5 (1... c5) *", 1),
        ("1. e4 e5 *", 0),
        ("1. e4 {second} e5 $2 (1... c5 {sharp} 2. Nf3) (1... e6) *", 1),
        ("1. e4 {second} {first} e5 (1... c5) *", 0),
    ] {
        folder.write("a.pgn", copy);
        assert_eq!(folder.json("db import games.db a.pgn")[0]["imported"], imported, "{copy}");
    }
    let all = "1. e4 {first} {second} 1... e5 $2 (1... c5 {sharp} 2. Nf3) (1... e6) *";
    assert!(folder.run("db export games.db").out.contains(all));
    assert_eq!(opening_games(&folder), 1);
}

#[test]
fn a_comment_added_to_a_matchs_game_is_kept() {
    for (game, file, old, new) in [
        ("inverse", "m.pgn", "\n\n1.", "\n\n{mine} 1."),
        ("chess", "m.pgn", "n}", "n} {mine}"),
        ("blokus", "m.blksgf", "0n]", "0n\nmine]"),
        ("blokus", "m.blksgf", "]C[", "]LB[e10:here]C["),
        ("connect4", "m.jsonl", "\"},", "\",\"comments\":[\"mine\"]},"),
    ] {
        let folder = Folder::with(&[]);
        folder.json(&format!(
            "match {game} random random --games 2 --max-plies 9 --out {file} --db games.db"
        ));
        folder.write(file, folder.read(file).replacen(old, new, 1));
        for (db, imported) in [("games.db", 1), ("games.db", 0), ("new.db", 2)] {
            assert_eq!(
                folder.json(&format!("db import {db} {file}"))[0]["imported"],
                imported,
                "{game}"
            );
            let exported = folder.run(&format!("db export {db}")).out;
            assert!(
                exported.split_whitespace().eq(folder.read(file).split_whitespace()),
                "{exported}"
            );
            let kinds = &folder.json(&format!("db stats {db}"))[0]["kinds"];
            assert_eq!((&kinds[0]["game"], &kinds[0]["games"]), (&json!(game), &json!(2)));
        }
    }
}

#[test]
fn sqlite_is_past_the_race_that_resets_its_log() {
    assert!(rusqlite::version_number() >= 3_051_003);
}

#[test]
fn a_game_is_the_same_as_a_record_and_once_it_is_reviewed() {
    let games = "[Event \"Cup\"]\n[ECO \"C20\"]\n1. e4 {+0.35/12 0.5s} e5 1-0\n\n1. d4 0-1\n\n[Site \"Here\"]\n1. c4 *";
    let folder = Folder::with(&[("a.pgn", games.as_bytes())]);
    folder.json("db import games.db a.pgn");
    folder.json("db export games.db all.jsonl");
    assert_eq!(folder.json("db import games.db all.jsonl")[0]["duplicates"], 3);
    folder.json("export all.jsonl again.pgn");
    assert_eq!(folder.read("again.pgn"), folder.run("db export games.db").out);

    folder.json("match inverse random random --games 2 --max-plies 30 --out i.pgn --db i.db");
    folder.json("review i.pgn --nodes 9 --out reviewed.pgn");
    assert!(folder.read("reviewed.pgn").contains(" $"));
    folder.json("db import i.db reviewed.pgn");
    assert_eq!(folder.json("db stats i.db")[0]["games"], 2);
    assert!(folder.run("db export i.db").out.contains(" $"));
}
