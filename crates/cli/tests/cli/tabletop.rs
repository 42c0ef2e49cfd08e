//! Backgammon, Hearts and Blokus for four, with the files and protocols of their players.

use super::*;

#[test]
fn a_match_is_exported_and_its_games_are_imported_and_reviewed() {
    for (game, ending) in [("backgammon", "mat"), ("hearts", "pbn"), ("blokus-classic", "blksgf")] {
        let folder = Folder::new();
        folder.json(&format!("match {game} random mcts:nodes=3 --games 4 --out games.jsonl"));
        for args in [format!("games.jsonl games.{ending}"), format!("games.{ending} again.jsonl")] {
            assert_eq!(folder.run(&format!("export {args}")).status, 0, "{game}");
        }
        let results = |name| {
            Vec::from_iter(lines_of_json(&folder.read(name)).iter().map(|it| it["result"].clone()))
        };
        assert_eq!(results("again.jsonl"), results("games.jsonl"));
        folder.json(&format!("db import games.db games.{ending}"));
        folder.json(&format!("review games.{ending} --game 2 --nodes 5"));
        folder.json(&format!("match {game} random random --games 2 --openings games.{ending}"));
    }
    let args = "match backgammon random random --out games.mat";
    Folder::new().assert_refused(args, "write .jsonl, which `export` turns into that");
}

#[test]
fn a_gtp_engine_plays_blokus_for_four_in_a_match_that_is_resumed() {
    for game in ["blokus-classic", "blokus-classic:teams=on"] {
        let folder = Folder::new();
        let args = format!(
            "match {game} gtp:cmd=SELF,arg=gtp random --nodes 5 --out games.blksgf --games"
        );
        folder.json(&format!("{args} 2"));
        let first = folder.read("games.blksgf");
        assert_eq!(folder.report(&format!("{args} 4"))["games"], 4);
        let all = folder.read("games.blksgf");
        assert!(
            all.starts_with(&first) && all.matches("TERMINATION[normal]").count() == 4,
            "{all}"
        );
    }
    let dialogue = "play 3 t1,t2\nplay 1 a20\nfinal_score\nset_game Blokus Two-Player\nplay 2 t20\nfinal_score\n";
    assert_contains(&feed("gtp --game blokus-classic", dialogue).out, &["= 1 0 2 0", "= W+1"]);
}

#[test]
fn the_position_of_a_game_from_a_deal_can_be_set_again() {
    let deal = "N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83";
    let show =
        |args: &[&str]| lines_of_json(&finish(command("show hearts --json").args(args), b"").out);
    let shown = show(&["--from", deal, "--moves", "AS KS"]);
    assert_eq!(show(&["--from", shown[0]["position"].as_str().unwrap()]), shown);
}

#[test]
fn a_tag_or_a_comment_from_another_game_does_not_change_the_game() {
    let folder = Folder::new();
    let deal = "N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83";
    for other in ["inverse", "chess"] {
        let tag = format!(
            "{{'format':'plyworks-game','version':1,'game':'{other}','players':['a','b'],\
             'moves':[],'result':'draw','reason':'adjudication'}}"
        );
        let pbn = format!("[Deal \"{deal}\"]\n[HeartsRewards \"1 0 0 0\"]\n[Plyworks \"{tag}\"]\n");
        folder.write("deal.pbn", &pbn);
        assert_eq!(folder.run(&format!("export deal.pbn {other}.jsonl")).status, 0);
        assert_eq!(lines_of_json(&folder.read(&format!("{other}.jsonl")))[0]["game"], "hearts");
    }
    let mat = " 1 point match\n\n Game 1\n Ann : 0      Bob : 0\n  1) 31: 8/5 6/5\n# ;GM[Blokus]\n";
    folder.write("game.mat", mat);
    for args in ["game.mat again.mat", "again.mat game.jsonl"] {
        assert_eq!(folder.run(&format!("export {args}")).status, 0, "{args}");
    }
    assert!(folder.read("game.jsonl").contains(";GM[Blokus]"));
}
