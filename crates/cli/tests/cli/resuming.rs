//! A command that is run again loses nothing, doubles nothing, and reports nothing stale.

use std::io::{BufRead, BufReader};

use super::*;

const WEIGHTS: &str = include_str!("../samples/weights-1.txt");

fn stored(folder: &Folder) -> Value {
    folder.report("db stats games.db")["games"].clone()
}

#[test]
fn damage_in_the_middle_is_named_and_cuts_nothing_off() {
    for (game, file, end) in
        [("blokus", "m.blksgf", "\n)\n"), ("chess", "m.pgn", "}"), ("connect4", "m.jsonl", "}}\n")]
    {
        let folder = Folder::new();
        let play = format!("match {game} random random --games 6 --max-plies 9 --out {file}");
        folder.json(&play);
        let whole = folder.read(file);
        // The second game loses the last of these marks that it has.
        let second = whole.match_indices("plyworks-game").nth(2).unwrap().0;
        let second = whole[..second].rfind(if game == "chess" { "[Event" } else { "" }).unwrap();
        let place = whole[..second].rfind(end).unwrap();
        folder.write(file, [&whole[..place], "\n", &whole[place + end.len()..]].concat());
        folder.assert_refused(&play, "line ");
        let report = folder.run(&format!("report {file} --json"));
        assert!(report.status == 2 && report.err.contains("line "), "{file}: {}", report.err);
        assert!(report.out.contains("\"games\":5,"), "{file}: {}", report.out);
        assert!(folder.run(&format!("db import games.db {file}")).out.starts_with("5 imported"));

        folder.write(file, &whole[..whole.len() - 12]);
        assert_eq!(folder.report(&play)["games"], 6);
        assert_eq!(folder.read(file).matches("plyworks-game").count(), 6);
    }
}

#[test]
fn a_damaged_packed_file_is_not_taken_for_a_short_one() {
    let (folder, play) =
        (Folder::new(), "match chess random random --games 6 --max-plies 9 --out m.pgn.gz");
    folder.json(play);
    let mut bytes = folder.bytes("m.pgn.gz");
    let middle = bytes.len() * 5 / 12;
    bytes[middle..][..8].fill(0xff);
    folder.write("m.pgn.gz", bytes);
    folder.assert_refused(play, "m.pgn.gz");
    folder.assert_refused("report m.pgn.gz", "cannot read it");
}

#[test]
fn a_packed_file_goes_on_after_a_last_game_that_was_cut_short() {
    for ending in ["gz", "bz2", "xz", "zst"] {
        let (folder, file) = (Folder::new(), format!("m.pgn.{ending}"));
        let play = format!("match chess random random --games 4 --max-plies 9 --out {file}");
        folder.json(&play);
        let whole = folder.bytes(&file);
        folder.write(&file, &whole[..whole.len() - 100]);
        folder.json(&play);
        assert_eq!(folder.report(&format!("db import games.db {file}"))["imported"], 4);
    }
}

#[test]
fn no_game_vanishes_where_files_were_joined() {
    let (pgn, sgf) =
        (include_str!("../samples/match-1.pgn"), include_str!("../samples/match-1.blksgf"));
    let records = include_str!("../samples/records-1.jsonl");
    for (joined, imported) in
        [([pgn, sgf], 2), ([sgf, pgn], 2), ([pgn, records], 2), ([&records[..99], records], 2)]
    {
        let folder = Folder::with(&[("all", joined.concat().as_bytes())]);
        let run = folder.run("db import games.db all");
        assert!(run.status == 2 && run.out.starts_with(&format!("{imported} imported")), "{run:?}");
    }
}

#[test]
fn games_without_digests_are_resumed_with_a_note() {
    let folder = Folder::with(&[("w.txt", WEIGHTS.as_bytes())]);
    let play = "match connect4 pvs:weights=w.txt random --nodes 20 --games 2 --out r.jsonl";
    folder.json(play);
    let text = folder.read("r.jsonl");
    let without =
        text.lines().map(|line| format!("{}}}\n", line.split(",\"inputs\"").next().unwrap()));
    folder.write("r.jsonl", without.collect::<String>());
    let run = folder.run(play);
    assert!(run.status == 0 && run.err.contains("does not record"), "{}", run.err);
}

#[test]
fn a_changed_file_is_a_changed_setting() {
    let folder = Folder::with(&[("w.txt", WEIGHTS.as_bytes())]);
    let play = "match connect4 pvs:weights=w.txt random --nodes 20 --games 4";
    let tune = "tune connect4 mcts --against pvs:weights=w.txt --nodes 9 --generations 1 --games 2 --confirm 2 --population 3 --checkpoint c.bin";
    let commands = [
        &format!("{play} --out r.jsonl"),
        "fit connect4 --weights w.txt --games 20 --nodes 9 --keep k.jsonl",
        tune,
    ];
    for command in commands {
        folder.json(command);
        folder.write("w.txt", WEIGHTS);
        folder.json(command);
    }
    folder.assert_refused(&commands[1].replace("nodes 9", "nodes 10"), "has changed");
    folder.json(&format!("{play} --shard 1/2 --out one.jsonl"));
    folder.write("w.txt", WEIGHTS.replace("116", "300"));
    commands.iter().for_each(|command| folder.assert_refused(command, "has changed"));
    folder.json(&format!("{play} --shard 2/2 --out two.jsonl"));
    folder.assert_refused("report one.jsonl two.jsonl", "`weights=w.txt` has changed");

    let before = folder.read("r.jsonl");
    folder.json(&format!("{play} --out r.jsonl --force"));
    assert!(folder.read("r.jsonl") != before && folder.read("r.jsonl").lines().count() == 4);
}

#[test]
fn a_database_that_a_player_learns_from_is_such_a_file() {
    let folder = Folder::new();
    let play = "match connect4 pvs:db=games.db random --nodes 20 --games 2";
    for _ in 0..2 {
        folder.json(&format!("{play} --db games.db --out own.jsonl"));
        folder.json(&format!("{play} --out r.jsonl"));
    }
    folder.json("match connect4 random random --games 2 --db games.db");
    folder.assert_refused(&format!("{play} --out r.jsonl"), "`db=games.db` has changed");
}

#[test]
fn a_match_is_stored_once() {
    for (game, file) in
        [("blokus", "m.blksgf"), ("chess", "m.pgn"), ("inverse", "m.pgn"), ("connect4", "m.jsonl")]
    {
        let folder = Folder::new();
        let play = format!("match {game} pvs random --time 1ms --max-plies 10");
        let first = folder.json(&format!("{play} --games 2 --db games.db"));
        assert_eq!(folder.json(&format!("{play} --games 2 --db games.db")), first);
        folder.json(&format!("{play} --games 4 --db games.db --out {file}"));
        assert_eq!(folder.report(&format!("db import games.db {file}"))["duplicates"], 4);
        assert_eq!(stored(&folder), 4);
        // The other way round, the database takes the file's games as its match's.
        folder.json(&format!("db import other.db {file}"));
        folder.json(&format!("{play} --games 4 --db other.db"));
        assert_eq!(folder.report("db stats other.db")["games"], 4);
    }
}

#[test]
fn a_match_is_not_played_into_a_database_twice_at_once() {
    let (folder, play) = (Folder::new(), "match connect4 mcts mcts --time 2ms --db games.db");
    folder.json(&format!("{play} --games 2"));
    let first = folder.spawn(&format!("{play} --games 99999 --shard 1/2"));
    while stored(&folder) == 2 {}
    let [again, other] =
        ["1/2", "2/2"].map(|shard| folder.run(&format!("{play} --games 4 --shard {shard}")));
    kill(first);
    assert!(again.complains("already being played") && other.status == 0, "{again:?} {other:?}");
    folder.json(&format!("{play} --games 4 --shard 1/2"));
    assert!(folder.files().keys().eq(["games.db"]));
}

#[test]
fn a_database_does_not_change_how_a_match_is_played() {
    let (folder, play) = (Folder::new(), "match connect4 alphabeta random --depth 3 --games 2");
    let nodes = |args: &str| folder.report(args)["players"][0]["nodes_per_move"].clone();
    assert_eq!(nodes(play), nodes(&format!("{play} --db games.db")));
}

#[cfg(unix)]
fn interrupt(mut child: Child) {
    use std::os::unix::process::ExitStatusExt;
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let _input = child.stdin.take();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[cfg(unix)]
#[test]
fn after_ctrl_c_the_one_file_holds_everything() {
    let folder = Folder::new();
    let play = "match connect4 random random --games 99999 --db games.db --out m.jsonl";
    let child = folder.spawn(play);
    while folder.path("m.jsonl").metadata().map_or(0, |file| file.len()) < 9999 {}
    interrupt(child);
    assert!(folder.files().keys().eq(["games.db", "m.jsonl"]));
    let games = folder.read("m.jsonl").lines().count();
    assert_eq!(stored(&folder), games);

    let mut import = folder.spawn("db import games.db -");
    import.stdin.as_mut().unwrap().write_all(b"[White \"A\"]\n1. e4 *\n\n[White \"B\"]\n").unwrap();
    while stored(&folder) == games {}
    interrupt(import);
    assert!(folder.files().keys().eq(["games.db", "m.jsonl"]));
    assert_eq!(folder.report("db explore games.db chess")["games"], 1);
}

/// Kills a match whose games are still in the log of `games.db`.
fn leave_a_log(folder: &Folder) {
    let child = folder.spawn("match connect4 random random --games 99999 --db games.db");
    while folder.path("games.db-wal").metadata().map_or(0, |file| file.len()) < 200_000 {}
    kill(child);
}

fn health(folder: &Folder) -> String {
    let database = rusqlite::Connection::open(folder.path("games.db")).unwrap();
    database.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap()
}

#[test]
fn the_log_of_a_deleted_database_is_not_replayed() {
    let folder = Folder::with(&[("a.pgn", b"1. e4 *")]);
    leave_a_log(&folder);
    std::fs::remove_file(folder.path("games.db")).unwrap();
    folder.json("db import games.db a.pgn");
    assert_eq!((&*health(&folder), stored(&folder)), ("ok", 1.into()));
}

#[test]
fn a_log_is_replayed_only_into_the_file_that_it_continues() {
    let folder = Folder::with(&[("a.pgn", b"1. e4 *"), ("b.pgn", b"1. d4 *")]);
    folder.json("db import other.db b.pgn");
    folder.json("db import games.db a.pgn");
    let (other, backup) = (folder.bytes("other.db"), folder.bytes("games.db"));
    let unstamped = include_bytes!("../samples/database-1.db").to_vec();
    for (copy, games) in [(backup, 1), (other, 1), (unstamped, 11)] {
        folder.json("db import games.db b.pgn");
        leave_a_log(&folder);
        let moved = ["games.db", "games.db-wal"].map(|name| (name, folder.bytes(name)));
        let moved = Folder::with(&moved.each_ref().map(|(name, bytes)| (*name, &bytes[..])));
        assert!(stored(&moved).as_u64() > Some(2));

        folder.write("games.db", copy);
        assert_eq!((stored(&folder), &*health(&folder)), (games.into(), "ok"));
    }
}

#[test]
fn a_review_keeps_the_games_that_were_done_and_goes_on() {
    let games: String =
        (0..400).map(|round| format!("[Round \"{round}\"]\n1. f3 e5 *\n\n")).collect();
    let folder = Folder::with(&[("many.pgn", games.as_bytes())]);
    let review = "review many.pgn --nodes 9 --out a.pgn";
    // More is printed than a pipe holds, so it cannot have finished when the reader leaves.
    let mut child = folder.spawn(review);
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    child.wait().unwrap();
    let done = folder.read("a.pgn");
    let reviewed = done.matches("[Round").count();
    assert!((1..400).contains(&reviewed));

    folder.write("many.pgn", String::from_iter(games.split_inclusive("\n\n").take(reviewed + 2)));
    let rest = folder.run(review);
    assert_eq!((rest.status, rest.out.matches("Game ").count()), (0, 2));
    assert!(folder.read("a.pgn").starts_with(&done));
    assert_eq!(folder.read("a.pgn").matches("[Round").count(), reviewed + 2);
    folder.assert_refused(&review.replace("nodes 9", "nodes 10"), "a review by `strong nodes=9`");
}
