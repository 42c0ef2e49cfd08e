use std::path::Path;

use serde_json::{Value, json};

use crate::{Run, assert_refused, command, finish, json, out};

fn run_in(folder: &Path, args: &str) -> Run {
    finish(command(args).current_dir(folder), b"")
}

#[test]
fn the_report_has_its_figures() {
    let args = "match connect4 pvs random --games 10 --depth 6";
    let report = json(args);
    let counts = ["games", "wins", "draws", "losses", "forfeits", "distinct_games"]
        .map(|key| report[key].as_u64().unwrap());
    assert_eq!((counts, &report["pairs"]), ([10, 10, 0, 0, 0, 10], &json!([0, 0, 0, 0, 5])));
    assert!(
        ["elo", "elo_error", "nelo", "nelo_error", "los"]
            .iter()
            .all(|key| report[key].as_f64().unwrap() > 0.0)
    );
    assert!(out(args).contains("10 / 0 / 0"));
    assert!(out("match connect4 random pvs alphabeta --games 4 --depth 2").contains("v 3"));
    assert_eq!(json("match connect4 pvs random --depth 2 --sprt -5,20")["sprt"]["decision"], "H1");
}

#[test]
fn a_killed_match_resumes_and_its_file_gives_the_same_report() {
    let folder = tempfile::tempdir().unwrap();
    let (path, args) = (
        folder.path().join("games.jsonl"),
        "match connect4 mcts random --games 600 --nodes 300 --concurrency 2",
    );
    let resumable = format!("{args} --json --out games.jsonl");
    for size in [10_000, 100_000, 200_000] {
        let mut child = command(&resumable).current_dir(&folder).spawn().unwrap();
        while path.metadata().map_or(0, |file| file.len()) < size
            && child.try_wait().unwrap().is_none()
        {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let resumed = run_in(folder.path(), &resumable).out;
    assert_eq!(std::fs::read_to_string(path).unwrap().lines().count(), 600);
    assert_eq!(run_in(folder.path(), "report games.jsonl --json").out, resumed);
    let (resumed, whole): (Value, _) = (serde_json::from_str(&resumed).unwrap(), json(args));
    assert_eq!(
        (&resumed["pairings"], &resumed["players"][0]["nodes_per_move"]),
        (&whole["pairings"], &whole["players"][0]["nodes_per_move"])
    );
}

#[test]
fn openings_are_read_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let play = |text: &str| {
        std::fs::write(folder.path().join("starts"), text).unwrap();
        run_in(
            folder.path(),
            "match connect4 random random --games 6 --openings starts --out /dev/stdout",
        )
    };
    let starts = |run: Run| -> Vec<String> {
        let start = |line: &str| {
            serde_json::from_str::<Value>(line)
                .ok()
                .map(|game| game["moves"].as_array().unwrap().clone())
        };
        let given = |moves: Vec<Value>| {
            moves
                .iter()
                .filter(|mv| mv["side"].is_null())
                .map(|mv| mv["move"].as_str().unwrap())
                .collect()
        };
        run.out.lines().filter_map(start).map(given).collect()
    };
    if cfg!(unix) {
        for text in [
            "4453\n12\n",
            "\u{feff}My starts\r\n\r\n4 4 5 3\r\n# next\r\n1,2 # edge",
            "moves,score\n\"4453\",2\n12 -1\n",
        ] {
            assert_eq!(starts(play(text)), ["4453", "4453", "12", "12", "4453", "4453"], "{text}");
        }
    }
    for (text, complaint) in [
        ("44\n4444444\n", "starts, line 2"),
        ("1212121", "already over"),
        ("\n", "holds no openings"),
    ] {
        let run = play(text);
        assert!(run.status == 2 && run.err.contains(complaint), "{}", run.err);
    }
}

#[test]
fn a_sweep_gives_a_table_csv_and_a_plot_in_which_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let run = run_in(
        folder.path(),
        "match connect4 pvs random --games 4 --sweep depth=1,4 --csv s.csv --plot s.svg",
    );
    assert!(
        run.out.starts_with("connect4: pvs against random") && read("s.svg").contains("<circle")
    );
    assert!(
        read("s.csv").starts_with("depth,games,wins,")
            && read("s.csv").contains("\n4,4,4,0,0,1.0000,")
    );
    run_in(
        folder.path(),
        "match connect4 random random:name=<b> --games 2 --sweep name==1+1,<i> --csv s.csv --plot s.svg",
    );
    assert!(
        read("s.csv").contains("\n'=1+1,")
            && read("s.svg").contains("&lt;i&gt;")
            && !read("s.svg").contains("<b>")
    );
}

#[test]
fn bad_settings_are_named() {
    for (args, complaint) in [
        ("random", "2 values required"),
        ("random rondom", "did you mean `random`?"),
        ("random random --games 0", "from 1 to"),
        ("random random --clock 0+1", "not a clock"),
        ("random random --sprt 5,0", "the lower first"),
        ("random random random --sprt 0,5", "just two players"),
        ("random random --shard 3/2", "from 1 to 2"),
        ("random random --shard 1/2 --sprt 0,5", "one shard cannot"),
        ("mcts random --sweep cc=1,2", "unknown option `cc`"),
        ("mcts random --sweep c=1,x", "`x` is not a number"),
        ("mcts random --plot p.svg", "with --sweep"),
        ("mcts random --sweep c=1 --out a --csv ./a", "two purposes"),
        ("random pipe:cmd=no-such-program", "cannot start `no-such-program`"),
    ] {
        assert_refused(&format!("match connect4 {args}"), complaint);
    }
}
