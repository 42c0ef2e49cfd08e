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

#[test]
fn the_runner_up_in_backgammon_is_the_one_that_a_search_of_every_line_finds() {
    for roll in ["65", "31", "42"] {
        let best =
            |more| Folder::new().json(&format!("best backgammon --moves {roll} --depth 2{more}"));
        let (usual, full) = (best("").remove(0), best(" --lines 30").remove(0));
        for field in ["move", "score"] {
            assert_eq!(usual["candidates"][1][field], full["candidates"][1][field], "{roll}");
        }
        assert_eq!(usual["reasons"][0]["text"], full["reasons"][0]["text"]);
    }
}

#[test]
fn where_a_reward_stands_for_points_a_reason_gives_the_points() {
    // White is off in two turns, before Black can bear a man off, and Black has none in White's home.
    let from = "XGID=-----------O--------a---a-:0:0:-1:21:0:0:0:0:10";
    let said = out(&format!("best backgammon:gammons=on --from {from} --depth 3"));
    assert!(said.contains("gives White +2.00 points on average"), "{said}");
    let mut candidates = said.lines().skip_while(|line| *line != "Candidates");
    assert!(candidates.nth(1).unwrap().contains(" +2.00"), "{said}");
}

#[test]
fn a_review_of_blokus_for_four_knows_the_result_once_the_search_sees_the_end() {
    let folder = Folder::new();
    folder.json("match blokus-classic level:2 level:3 --games 4 --out games.jsonl");
    for (game, number) in lines_of_json(&folder.read("games.jsonl")).iter().zip(1..) {
        let review = folder.json(&format!("review games.jsonl --game {number} --nodes 300"));
        let moves = review[0]["moves"].as_array().unwrap();
        let [before, last] = [2, 1].map(|back| &moves[moves.len() - back]["chances"]);
        assert_eq!(before, last, "{game}");
    }
}

#[test]
fn a_resigned_game_that_is_loaded_tells_its_result() {
    let folder = Folder::new();
    let path = folder.path("game.jsonl");
    let typed = format!("resign\nsave {0}\nnew\nload {0}\n", path.display());
    let run = feed("play hearts", typed);
    assert!(run.out.contains("ended here: East, South and West win"), "{}", run.out);
}

#[test]
fn the_last_two_men_are_borne_off_though_the_network_hopes_for_more() {
    for (black, roll) in [("-----------O---", 21), ("-----------O---", 51), ("---D-E-E-------", 51)]
    {
        let from = format!("XGID={black}--------aa-:0:0:-1:{roll}:0:0:0:0:10");
        for depth in 1..=3 {
            let args = format!("best backgammon:gammons=on --from {from} --depth {depth}");
            assert_eq!(Folder::new().json(&args)[0]["move"], "2/off,1/off", "{args}");
        }
    }
}
