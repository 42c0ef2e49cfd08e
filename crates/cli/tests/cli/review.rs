use super::*;

const MATE: &str = "[White \"Zoë <&>\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {oh} 4. Qxf7# 1-0\n";

#[test]
fn a_blunder_gets_a_better_move_and_a_refutation() {
    let folder = Folder::with(&[("game.pgn", MATE.as_bytes())]);
    let review = folder.report("review game.pgn --depth 6 --out notes.pgn --plot graph.svg");
    let [blunder, mate] = [5, 6].map(|index| &review["moves"][index]);
    assert_fields(blunder, json!({"ply": 6, "move": "g8f6", "verdict": "blunder"}));
    assert!(blunder["loss"].as_f64().unwrap() > 0.3 && blunder["refutation"] == json!(["h5f7"]));
    assert!(["g7g6", "d8e7", "d8f6"].contains(&blunder["best"].as_str().unwrap()));
    assert_eq!((&mate["verdict"], &mate["loss"]), (&json!("best"), &json!(0.0)));
    assert!(review["accuracy"][0].as_f64() > review["accuracy"][1].as_f64());
    assert!(folder.read("notes.pgn").replace('\n', " ").contains("Nf6 $4 {oh} {A loss of"));
    assert!(folder.read("graph.svg").contains("Zoë &lt;&amp;&gt;"));
    assert_eq!(folder.report("review notes.pgn --depth 6")["moves"], review["moves"]);
}

#[test]
fn a_move_that_allows_the_mate_is_a_blunder_however_little_is_searched() {
    let folder = Folder::with(&[("game.pgn", MATE.as_bytes())]);
    for limits in [
        "--nodes 5",
        "--time 1ms",
        "--depth 1",
        "--player strong:nodes=1",
        "--player mcts --nodes 5",
        "--player alphabeta --depth 1",
    ] {
        let moves = folder.report(&format!("review game.pgn {limits}"))["moves"].take();
        let verdicts = [&moves[5]["verdict"], &moves[6]["verdict"]];
        assert_eq!(verdicts, ["blunder", "best"], "{limits}");
        // These are all the moves that stop the mate.
        let defences = ["g7g6", "d8e7", "d8f6", "g8h6", "d7d5", "d8g5", "d8h4", "f8b4", "e8e7"];
        assert!(defences.contains(&moves[5]["best"].as_str().unwrap()), "{limits}: {}", moves[5]);
    }
}

#[test]
fn the_noise_of_rollouts_makes_no_errors() {
    // Random games tell little between the sound moves of an opening.
    let opening = r#"{"format":"plyworks-game","version":1,"game":"connect4","players":["",""],"moves":[MOVES],"result":null}"#;
    let moves: Vec<_> =
        "4444435533".chars().map(|column| format!(r#"{{"move":"{column}"}}"#)).collect();
    let folder = Folder::with(&[("game", opening.replace("MOVES", &moves.join(",")).as_bytes())]);
    for player in ["pvs:rollouts=16 --depth 1", "pvs:rollouts=8 --depth 2", "mcts --nodes 100"] {
        let moves = folder.report(&format!("review game --player {player}"))["moves"].take();
        let moves = moves.as_array().unwrap();
        let errors = moves.iter().filter(|mv| mv["loss"].as_f64() >= Some(0.05)).count();
        let sign = |mv: &Value| if mv["side"] == "first" { -1.0 } else { 1.0 };
        let lead_of_mover = |mv| sign(mv) * (mv["chances"].as_f64().unwrap() - 0.5);
        let bias = moves.iter().map(lead_of_mover).sum::<f64>() / moves.len() as f64;
        assert!(errors <= 2 && bias.abs() < 0.08, "{player}: {errors} errors, bias {bias}");
    }
}

#[test]
fn a_review_of_its_own_output_replaces_its_notes_and_no_others() {
    let own = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 $4 $18 {oh} (3... g6) (3... Qe7 {mine}) 4. Qxf7# 1-0";
    let stale = own.replace("e5", "e5 $2 {Mine. A loss of 12% (mistake). c5 was best. Refutation: Nf3 O-O Sure?} (1... c5 2. Nf3)");
    let blokus = "(;GM[Blokus Duo];B[e10]C[small];W[j5];B[f9,g9];W[i6,h6])";
    let folder = Folder::with(&[
        ("own.pgn", own.as_bytes()),
        ("stale.pgn", stale.as_bytes()),
        ("own.blksgf", blokus.as_bytes()),
    ]);
    let review = |from: &str, to: &str| {
        folder.json(&format!("review {from} --depth 2 --player pvs:memory=1 --out {to}"));
        folder.read(to).replace('\n', " ")
    };
    let once = review("own.pgn", "once.pgn");
    assert_contains(&once, &["Nf6 $4 $18 {oh} {A loss of", "(3... g6) (3... Qe7 {mine}) (3..."]);
    assert_eq!(review("once.pgn", "twice.pgn"), once);
    assert_eq!(review("stale.pgn", "fresh.pgn").replace("{Mine. Sure?} ", ""), once);
    let once = review("own.blksgf", "once.blksgf");
    assert!(once.contains("small A loss of"), "{once}");
    assert_eq!(review("once.blksgf", "twice.blksgf"), once);
}

#[test]
fn the_help_gives_each_commands_own_default_limit() {
    for (command, default) in [
        ("review", "100 ms"),
        ("tune", "500 nodes"),
        ("fit", "5,000 nodes"),
        ("best", "one second"),
    ] {
        let help = out(&format!("{command} --help"));
        let limits = help.split_once(&format!("Limits ({default} a move")).expect(command).1;
        assert!(limits.contains("--time") && !limits.contains("Limits ("), "{help}");
    }
}

#[test]
fn every_encoding_reads_alike() {
    let utf16 = |order: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{}", MATE.replace('\n', "\r\n"));
    let review = |bytes: &[u8]| Folder::with(&[("game", bytes)]).json("review game --depth 1");
    let clean = review(MATE.as_bytes());
    for bytes in [
        marked.clone().into_bytes(),
        MATE.replace('\n', "\r").into_bytes(),
        MATE.chars().map(|c| c as u8).collect(),
        utf16(u16::to_le_bytes, &marked),
        utf16(u16::to_be_bytes, &marked),
    ] {
        assert_eq!(review(&bytes), clean);
    }
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_reviewed() {
    let dance = "Nf3 Nf6 Ng1 Ng8 ".repeat(3);
    let text = format!("{MATE}\n1. e4 e4 *\n\n1. e4 -- 2. d4 *\n\n{dance} 1. e4 *");
    let run =
        Folder::with(&[("games.pgn", text.as_bytes())]).run("review games.pgn --depth 2 --json");
    let counts: Vec<_> = run.out.lines().map(|line| line.matches("verdict").count()).collect();
    assert_eq!((run.status, counts), (2, vec![7, 2, 13]));
    assert!(run.err.contains("games.pgn, line 5: move 1... `e4`"), "{}", run.err);
}

#[test]
fn the_records_of_any_game_are_reviewed() {
    let folder = Folder::new();
    folder.json("match connect4 pvs random --games 2 --depth 6 --out games.jsonl");
    let reviews = folder.json("review games.jsonl --player pvs --depth 6");
    let blunders = |game: usize, side: usize| reviews[game]["blunders"][side].as_u64().unwrap();
    assert_eq!(reviews.len(), 2);
    assert!(blunders(0, 1) + blunders(1, 0) > blunders(0, 0) + blunders(1, 1));
}

#[test]
fn the_least_search_by_rollouts_is_bounded() {
    let folder = Folder::with(&[("a.blksgf", b"(;GM[Blokus Duo];B[e10])")]);
    // Two whole plies would take some hundred million random games.
    let reviews = folder.json("review a.blksgf --player pvs:rollouts=1000 --time 1ms");
    assert_eq!(reviews[0]["moves"][0]["move"], "e10");
}

#[test]
fn a_plot_of_hearts_is_in_points() {
    let folder = Folder::new();
    folder.report("match hearts random random --games 4 --out deals.jsonl");
    folder.report("review deals.jsonl --game 1 --nodes 20 --plot graph.svg");
    let graph = folder.read("graph.svg");
    assert!(graph.contains("expected points for") && graph.contains("25.0"), "{graph}");
}
