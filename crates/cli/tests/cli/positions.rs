use super::*;

#[test]
fn games_lists_players_and_their_options() {
    assert_contains(&out("games"), &["connect4", "mcts", "c=1.414", "strong"]);
    assert_eq!(json("games")["games"][0]["name"], "connect4");
}

#[test]
fn show_gives_the_position() {
    let moves = ["4", "3", "5", "2", "6", "1", "7"];
    let mut shown = json("show connect4 --from 44 --moves 5");
    let diagram = shown.as_object_mut().unwrap().remove("diagram").unwrap();
    assert!(diagram.as_str().unwrap().contains(". . . X X . ."));
    assert_eq!(
        shown,
        json!({"position": "445", "turn": "second", "moves": moves, "outcome": null})
    );
    assert_fields(
        &json("show connect4 --moves 1212121"),
        json!({"position": "1212121", "turn": "second", "moves": [], "outcome": "first", "rewards": [1.0, 0.0], "winners": ["first"]}),
    );
    assert!(out("show connect4 --moves 1212121").ends_with("Game over: X (first) wins\n"));
}

#[test]
fn perft_ends_with_the_number_alone() {
    assert!(out("perft connect4 7").ends_with("\n823536\n"));
    assert_eq!([out("perft connect4 0"), out("perft connect4 3 --moves 1212121")], ["1\n", "0\n"]);
}

#[test]
fn best_says_why() {
    let report = json("best connect4 --moves 4455 --nodes 100k");
    assert_fields(&report, json!({"move": "3", "source": "solver", "score": 29_997}));
    assert_eq!(report["proven"], json!({"outcome": "win", "plies": 3}));
    assert!(report["line"][0] == "3" && report["candidates"][0]["move"] == "3");
    assert!(report["seconds"].is_f64());
    let why = "Best move for X (first): 4\nWhy: 4 forces a win within 41 plies.\n     The opening book knows";
    assert_contains(&out("best connect4"), &[why]);
    let hasty = out("best connect4 --moves 4453 --nodes 1000");
    assert_contains(&hasty, &["Note: the solver could not prove"]);
}

const SIGNATURE: u64 = 11_064_547;

/// These hold on every platform. A change to a search changes them, and needs a match.
#[test]
fn seeded_searches_have_their_signatures() {
    assert_eq!(json("bench")["nodes"], SIGNATURE);
    let report = json("best connect4 --player mcts --nodes 10000 --seed 1");
    assert_eq!((&report["score"], &report["candidates"][0]["visits"]), (&json!(255), &json!(5003)));
}

#[test]
fn the_portable_code_searches_the_same_nodes() {
    let run = finish(command("bench").env("PLYWORKS_PORTABLE", "1"), b"");
    assert!(run.out.contains(&format!("\n{SIGNATURE} nodes")), "{}", run.out);
}

#[test]
fn every_game_passes_its_check() {
    for game in
        ["connect4", "chess:chess960=9", "blokus", "blokus:rules=contest", "bacteria", "inverse"]
    {
        assert!(out(&format!("check {game} --positions 2000")).contains("no mistake"));
    }
}

#[test]
fn the_tree_is_drawn_with_cut_offs_or_visits() {
    let folder = Folder::new();
    for (player, mark) in
        [("alphabeta", "cut off"), ("pvs", "cut off"), ("mcts", "visits"), ("strong", "4: ")]
    {
        let args = format!("best connect4 --player {player} --nodes 5000 --tree top.dot");
        assert_eq!(folder.run(&args).status, 0);
        let dot = folder.read("top.dot");
        assert!(dot.starts_with("digraph") && dot.contains(mark), "{dot}");
    }
}

#[test]
fn bad_input_is_named() {
    for (args, complaint) in [
        ("show conect4", "did you mean `connect4`?"),
        ("show connect4:width=8", "unknown option `width`"),
        ("show connect4 --moves 4444444", "move 7, `4`: column 4 is full"),
        ("show connect4 --from 12121212", "move 8, `2`: the game is already over"),
        ("best connect4 --moves 1212121", "the game is already over"),
        ("best connect4 --player mtcs", "did you mean `mcts`?"),
        ("best connect4 --player mcts:rolouts=2", "did you mean `rollouts`?"),
        ("best connect4 --player pvs:eval=rollout", "did you mean `rollouts`?"),
        ("best connect4 --player pvs:eval=heuristic,rollouts=3", "no effect"),
        ("best connect4 --player mcts:c=-1", "option `c`"),
        ("best connect4 --player pvs:depth=0", "from 1 to 100"),
        ("best connect4 --time 0ms", "above zero"),
        ("best connect4 --time 250", "with a unit"),
        ("best connect4 --nodes -5", "from 1 to"),
        ("best connect4 --threads 100000", "from 1 to 256"),
        ("best connect4 --tree no/such/folder.dot", "there is no folder"),
        ("perft connect4 999", "from 0 to 42"),
        ("solve connect4 no-such-file", "cannot read no-such-file"),
    ] {
        assert_refused(args, complaint);
    }
}
