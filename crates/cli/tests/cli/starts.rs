//! Games that deal their starts, and inverse chess's way to and from PGN.

use std::collections::BTreeSet;

use super::*;

#[test]
fn a_match_deals_a_start_for_each_pair_unless_one_is_chosen() {
    for (game, distinct) in [
        ("bacteria:width=6", 3),
        ("bacteria:seed=3", 1),
        ("inverse:moves=20", 3),
        ("inverse:seed=1", 1),
    ] {
        let folder = Folder::new();
        let flags = "--nodes 20 --games 6 --random-plies 0 --out games";
        folder.json(&format!("match {game} pvs mcts {flags}"));
        let records = lines_of_json(&folder.read("games"));
        let starts: Vec<_> = records.iter().map(|record| record["start"].to_string()).collect();
        assert!(starts.chunks(2).all(|pair| pair[0] == pair[1]));
        assert_eq!(BTreeSet::from_iter(starts).len(), distinct, "{game}");
        assert_eq!(folder.json("review games --game 6 --nodes 20").len(), 1);
    }
}

#[test]
fn inverse_chess_starts_from_pgn_and_is_written_as_pgn() {
    let folder = Folder::with(&[("two.pgn", b"1. d4 *\n\n1. e4 d5 2. exd5 Qxd5 *\n")]);
    let game = "inverse:pgn=two.pgn,game=2,ply=3,moves=10";
    let shown = &folder.report(&format!("show {game} --moves d5e4,P@d5,d5d7 --out line.pgn"));
    assert_eq!(shown["outcome"], "second");
    assert!(folder.read("line.pgn").ends_with("1... d5 2. exd5 *\n\n"));

    let args = format!("match {game} alphabeta random --depth 1 --games 2 --random-plies 0 --out");
    let report = folder.json(&format!("{args} games.jsonl"));
    folder.json(&format!("{args} games.pgn"));
    assert_eq!(folder.report("report games.pgn")["wins"], report[0]["wins"]);
    std::fs::remove_file(folder.path("two.pgn")).unwrap();
    folder.json("export games.jsonl forward.pgn");
    assert_eq!(folder.json("review forward.pgn --depth 1")[1]["game"], "chess");
}
