use serde_json::json;

use crate::Folder;

const MATE: &str = "[White \"Zoë <&>\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {oh} 4. Qxf7# 1-0\n";

#[test]
fn a_blunder_gets_a_better_move_and_a_refutation() {
    let folder = Folder::with(&[("game.pgn", MATE.as_bytes())]);
    let review =
        folder.json("review game.pgn --depth 6 --out notes.pgn --plot graph.svg").remove(0);
    let [blunder, mate] = [5, 6].map(|index| &review["moves"][index]);
    assert_eq!(
        [&blunder["ply"], &blunder["move"], &blunder["verdict"]],
        [&json!(6), &json!("g8f6"), &json!("blunder")]
    );
    assert!(blunder["loss"].as_f64().unwrap() > 0.3 && blunder["refutation"] == json!(["h5f7"]));
    assert!(["g7g6", "d8e7", "d8f6"].contains(&blunder["best"].as_str().unwrap()));
    assert_eq!((&mate["verdict"], &mate["loss"]), (&json!("best"), &json!(0.0)));
    assert!(review["accuracy"][0].as_f64() > review["accuracy"][1].as_f64());
    assert!(folder.read("notes.pgn").replace('\n', " ").contains("Nf6 $4 {oh} {A loss of"));
    assert!(folder.read("graph.svg").contains("Zoë &lt;&amp;&gt;"));
    assert_eq!(folder.json("review notes.pgn --depth 6")[0]["moves"], review["moves"]);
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
        utf16(u16::to_le_bytes, MATE),
    ] {
        assert_eq!(review(&bytes), clean);
    }
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_reviewed() {
    let text = format!(
        "{MATE}\n1. e4 e4 *\n\n1. e4 -- 2. d4 *\n\n{} 1. e4 *",
        "Nf3 Nf6 Ng1 Ng8 ".repeat(3)
    );
    let run =
        Folder::with(&[("games.pgn", text.as_bytes())]).run("review games.pgn --depth 2 --json");
    let counts: Vec<_> = run.out.lines().map(|line| line.matches("verdict").count()).collect();
    assert_eq!((run.status, counts), (2, vec![7, 2, 13]));
    assert!(run.err.contains("games.pgn, line 5: move 1... `e4`"), "{}", run.err);
}

#[test]
fn the_records_of_any_game_are_reviewed() {
    let folder = Folder::with(&[]);
    folder.json("match connect4 pvs random --games 2 --depth 6 --out games.jsonl");
    let reviews = folder.json("review games.jsonl --player pvs --depth 6");
    let blunders = |game: usize, side: usize| reviews[game]["blunders"][side].as_u64().unwrap();
    assert!(
        reviews.len() == 2 && blunders(0, 1) + blunders(1, 0) > blunders(0, 0) + blunders(1, 1)
    );
}
