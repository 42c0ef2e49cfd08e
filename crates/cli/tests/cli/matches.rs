use super::*;

#[test]
fn the_report_has_its_figures() {
    let args = "match connect4 pvs random --games 10 --depth 6";
    let report = json(args);
    let counts = ["games", "wins", "draws", "losses", "forfeits", "distinct_games"]
        .map(|key| report[key].as_u64().unwrap());
    assert_eq!((counts, &report["pairs"]), ([10, 10, 0, 0, 0, 10], &json!([0, 0, 0, 0, 5])));
    let figures = ["elo", "elo_error", "nelo", "nelo_error", "los"];
    assert!(figures.iter().all(|key| report[key].as_f64().unwrap() > 0.0));
    assert!(out(args).contains("10 / 0 / 0"));
    assert!(out("match connect4 random pvs alphabeta --games 4 --depth 2").contains("v 3"));
    assert_eq!(json("match connect4 pvs random --depth 2 --sprt -5,20")["sprt"]["decision"], "H1");
}

#[test]
fn a_killed_match_resumes_and_its_file_gives_the_same_report() {
    let folder = Folder::new();
    let args = "match connect4 mcts random --games 600 --nodes 300 --concurrency 2";
    let written = || folder.path("games.jsonl").metadata().map_or(0, |file| file.len());
    let resumable = format!("{args} --json --out games.jsonl");
    for size in [10_000, 100_000, 200_000] {
        let mut child = folder.spawn(&resumable);
        while written() < size && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        kill(child);
    }
    let resumed = folder.run(&resumable).out;
    assert_eq!(folder.read("games.jsonl").lines().count(), 600);
    assert_eq!(folder.run("report games.jsonl --json").out, resumed);
    let (resumed, whole): (Value, _) = (serde_json::from_str(&resumed).unwrap(), json(args));
    assert_eq!(resumed["pairings"], whole["pairings"]);
    assert_eq!(resumed["players"][0]["nodes_per_move"], whole["players"][0]["nodes_per_move"]);
}

#[test]
fn openings_are_read_as_people_save_them() {
    let folder = Folder::new();
    let play = |text: &str| {
        folder.write("starts", text);
        folder.run("match connect4 random random --games 6 --openings starts --out /dev/stdout")
    };
    let starts = |run: Run| -> Vec<String> {
        let games = run.out.lines().filter_map(|line| serde_json::from_str(line).ok());
        games.map(|game| formats::moves(&game).replace(' ', "")).collect()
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
        ("12121212", "already over"),
        ("\n", "holds no openings"),
    ] {
        let run = play(text);
        assert!(run.complains(complaint), "{run:?}");
    }
}

#[test]
fn a_sweep_gives_a_table_csv_and_a_plot_in_which_text_stays_text() {
    let folder = Folder::new();
    let sweep = |args| folder.run(&format!("match connect4 {args} --csv s.csv --plot s.svg"));
    let run = sweep("pvs random --games 4 --sweep depth=1,4");
    let (csv, svg) = (folder.read("s.csv"), folder.read("s.svg"));
    assert!(run.out.starts_with("connect4: pvs against random") && svg.contains("<circle"));
    assert!(csv.starts_with("depth,games,wins,") && csv.contains("\n4,4,4,0,0,1.0000,"));
    sweep("random random:name=<b> --games 2 --sweep name==1+1,<i>");
    let (csv, svg) = (folder.read("s.csv"), folder.read("s.svg"));
    assert!(csv.contains("\n'=1+1,") && svg.contains("&lt;i&gt;") && !svg.contains("<b>"));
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
