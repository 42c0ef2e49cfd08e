use super::*;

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
    serde_json::from_str::<Value>(&explored).unwrap()["games"].as_u64().unwrap()
}

#[test]
fn games_come_back_whole() {
    let folder = Folder::with(&[("a.pgn", ANNOTATED.as_bytes()), ("b.blksgf", SGF.as_bytes())]);
    folder.json("match inverse random random --games 2 --out c.jsonl --db games.db");
    let counts = json!({"imported": 2, "duplicates": 2, "rejected": 0});
    assert_eq!(folder.json("db import games.db ."), [counts]);
    for (name, file, end) in
        [("chess", "a", "pgn"), ("blokus", "b", "blksgf"), ("inverse", "c", "jsonl")]
    {
        folder.json(&format!("export {file}.{end} direct.{end}"));
        let exported = folder.run(&format!("db export games.db --only {name}")).out;
        assert_eq!(exported, folder.read(&format!("direct.{end}")));
    }
    folder.json("db export games.db forward.pgn --only inverse");
    assert_eq!(folder.report("db import games.db .")["imported"], 0);
    folder.write("mixed.jsonl", folder.run("db export games.db").out);
    folder.json("db import again.db mixed.jsonl");
    for (name, file) in [("chess", "direct.pgn"), ("inverse", "direct.jsonl")] {
        let ending = &file[6..];
        folder.json(&format!("db export again.db again{ending} --only {name}"));
        assert_eq!(folder.read(&format!("again{ending}")), folder.read(file));
    }
    assert_eq!(folder.report("db stats games.db")["games"], 4);
}

#[test]
fn transpositions_meet_and_bad_games_are_named() {
    let games = b"1. e4 e5 2. Nf3 Nc6 1-0\n\n1. e4 e4 1-0\n\n1. Nf3 e5 2. e4 Nc6 3. Bb5 0-1\n\n1. e4 e5 2. Nf3 d6 *\n";
    let record = br#"{"format":"plyworks-game","version":1,"game":"inverse:pgn=a.pgn","start":null,"players":["",""],"moves":[],"result":"draw","reason":"rules"}"#;
    let folder = Folder::with(&[("a.pgn", games), ("b.jsonl", record)]);
    let run = folder.run("db import games.db a.pgn b.jsonl --json");
    assert_eq!((run.status, run.out.trim()), (2, r#"{"imported":3,"duplicates":0,"rejected":2}"#));
    assert_contains(&run.err, &["a.pgn, line 3", "no file can be read"]);
    let explored = &folder.report("db explore games.db chess --moves e4,e5,Nf3");
    let first = json!({"move": "b8c6", "wins": 1, "draws": 0, "losses": 1, "unfinished": 0, "quickest_win": 2, "slowest_loss": 1});
    assert_eq!([&explored["games"], &explored["moves"][1]["unfinished"]], [3, 1]);
    assert_eq!(explored["moves"][0], first);
    for player in ["strong:", "uci:cmd=SELF,"] {
        let best =
            format!("best chess --moves e4,e5,Nf3 --nodes 4000 --player {player}db=games.db");
        assert_fields(&folder.report(&best), json!({"move": "b8c6", "source": "db"}));
    }
}

#[test]
fn packed_files_are_read_and_a_cut_one_is_named() {
    let gzip = texts::gzip(many(3).as_bytes());
    let zstd = zstd::encode_all(many(5).as_bytes(), 1).unwrap();
    let cut = &gzip[..gzip.len() - 20];
    let folder = Folder::with(&[("a.PGN.gz", &gzip), ("b.pgn.zst", &zstd.repeat(2)), ("cut", cut)]);
    let counts = json!({"imported": 5, "duplicates": 8, "rejected": 0});
    assert_eq!(folder.json("db import games.db ."), [counts]);
    let piped = folder.feed("db import piped.db", &zstd);
    assert_eq!(piped.out, "5 imported, 0 there already, 0 rejected\n");
    assert!(folder.run("db import games.db cut").err.contains("cannot read it"));
}

#[test]
fn a_killed_import_can_be_read_meanwhile_and_completed() {
    let folder =
        Folder::with(&[("old.pgn", many(10).as_bytes()), ("all.pgn", many(500).as_bytes())]);
    folder.json("db import games.db old.pgn");
    let mut import = folder.spawn("db import games.db -");
    import.stdin.as_mut().unwrap().write_all(many(300).as_bytes()).unwrap();
    while folder.report("db stats games.db")["unindexed"] != 290 {
        assert_eq!((opening_games(&folder), import.try_wait().unwrap()), (10, None));
    }
    kill(import);
    let left = ["games.db", "games.db-wal"].map(|name| folder.bytes(name));
    let copy = Folder::with(&[("games.db", &left[0]), ("games.db-wal", &left[1])]);
    assert_eq!(opening_games(&copy), 300);
    assert_eq!(folder.report("db import games.db all.pgn")["imported"], 200);
    assert_eq!(opening_games(&folder), 500);
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    let folder =
        Folder::with(&[("old.pgn", many(10).as_bytes()), ("all.pgn", many(5000).as_bytes())]);
    folder.json("db import games.db old.pgn");
    let script = "trap '' XFSZ; ulimit -f 400; exec \"$0\" db import games.db all.pgn";
    let args = ["-c", script, env!("CARGO_BIN_EXE_plyworks")];
    let cramped = Command::new("sh").args(args).current_dir(&folder.0).output().unwrap();
    assert_eq!((cramped.status.code(), opening_games(&folder)), (Some(1), 10));
    folder.json("db import games.db all.pgn");
    assert_eq!(opening_games(&folder), 5000);
}

#[test]
fn other_files_are_refused_and_left_untouched() {
    let folder = Folder::with(&[("a.pgn", many(1).as_bytes())]);
    folder.json("db import games.db a.pgn");
    let ours = folder.bytes("games.db");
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
            folder.assert_complains(args, &[complaint]);
        }
        assert_eq!(folder.bytes("x.db"), bytes);
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
    }
}

#[test]
fn another_copy_of_a_game_adds_what_it_says() {
    let folder = Folder::new();
    for (copy, imported) in [
        ("1. e4 {first} e5 (1... c5) *", 1),
        ("1. e4 e5 *", 0),
        ("1. e4 {second} e5 $2 (1... c5 {sharp} 2. Nf3) (1... e6) *", 1),
        ("1. e4 {second} {first} e5 (1... c5) *", 0),
    ] {
        folder.write("a.pgn", copy);
        assert_eq!(folder.report("db import games.db a.pgn")["imported"], imported, "{copy}");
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
        let folder = Folder::new();
        let play = format!("match {game} random random --games 2 --max-plies 9");
        folder.json(&format!("{play} --out {file} --db games.db"));
        folder.write(file, folder.read(file).replacen(old, new, 1));
        for (db, imported) in [("games.db", 1), ("games.db", 0), ("new.db", 2)] {
            let counts = folder.report(&format!("db import {db} {file}"));
            assert_eq!(counts["imported"], imported, "{game}");
            let exported = folder.run(&format!("db export {db}")).out;
            let original = folder.read(file);
            assert!(exported.split_whitespace().eq(original.split_whitespace()), "{exported}");
            let stats = folder.report(&format!("db stats {db}"));
            assert_fields(&stats["kinds"][0], json!({"game": game, "games": 2}));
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
    assert_eq!(folder.report("db import games.db all.jsonl")["duplicates"], 3);
    folder.json("export all.jsonl again.pgn");
    assert_eq!(folder.read("again.pgn"), folder.run("db export games.db").out);

    folder.json("match inverse random random --games 2 --max-plies 30 --out i.pgn --db i.db");
    folder.json("review i.pgn --nodes 9 --out reviewed.pgn");
    assert!(folder.read("reviewed.pgn").contains(" $"));
    folder.json("db import i.db reviewed.pgn");
    assert_eq!(folder.report("db stats i.db")["games"], 2);
    assert!(folder.run("db export i.db").out.contains(" $"));
}
