//! GTP from both ends, and SGF in matches and reviews.

use super::*;

/// The answers of `plyworks gtp` to some lines.
fn gtp(folder: &Folder, lines: &str) -> Vec<String> {
    let run = folder.feed("gtp --nodes 200", lines);
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out.split_terminator("\n\n").map(|answer| answer.trim_end().into()).collect()
}

#[test]
fn gtp_answers_each_command_and_carries_on_after_bad_ones() {
    let dialogue = [
        ("7 name # a comment", "=7 Plyworks"),
        ("set_game Blokus Trigon", "? this is a game of `Blokus Trigon`, and only these"),
        ("undo", "? there is no move to undo"),
        ("PLAY Black E10", "="),
        ("play b f11,g11", "="),
        ("play b pass", "? move `pass`: a side may pass only when it can place no piece"),
        ("8 play w", "?8 write `play COLOUR MOVE`"),
        ("play w \"j5", "? a quote is not closed"),
        ("genmove x y", "? write `genmove COLOUR`"),
        ("final_score", "= B+3"),
        ("savesgf \"my game.blksgf\"", "="),
        ("clear_board", "="),
        ("final_score", "= 0"),
        ("loadsgf \"my game.blksgf\"", "="),
        ("loadsgf missing", "? cannot read missing"),
        ("undo", "="),
        ("final_score", "= B+1"),
        ("loadsgf \"my game.blksgf\" 1", "="),
        ("final_score", "= 0"),
        ("known_command all_legal", "= true"),
        ("gnemove b", "? unknown command `gnemove`; did you mean `genmove`?"),
        ("quit", "="),
    ];
    let folder = Folder::new();
    let answers = gtp(&folder, &(dialogue.map(|(line, _)| line).join("\r\n\n") + "\nname\n"));
    assert_eq!(answers.len(), dialogue.len());
    for (answer, (line, expected)) in answers.iter().zip(dialogue) {
        assert!(answer.starts_with(expected), "{line}: {answer}");
    }
    assert_eq!(gtp(&folder, "all_legal w")[0].lines().count(), 414);

    let answers = gtp(&folder, &("genmove b\ngenmove w\n".repeat(22) + "final_score"));
    let moves: Vec<_> =
        answers[..44].iter().map(|answer| &answer[2..]).filter(|&mv| mv != "pass").collect();
    let end = json(&format!("show blokus --moves {}", moves.join(";")));
    let lead = end["points"][0].as_i64().unwrap() - end["points"][1].as_i64().unwrap();
    assert!(!end["outcome"].is_null() && answers[44].ends_with(&lead.abs().to_string()));
}

#[test]
fn a_gtp_engine_plays_a_match_that_is_kept_as_sgf_and_reviewed() {
    let top = format!("X13{} w", "/14".repeat(13));
    let folder = Folder::with(&[("starts.txt", format!("56u0 abu0\n{top}\n").as_bytes())]);
    let args = "match blokus gtp:cmd=SELF,arg=gtp corners --nodes 300 --openings starts.txt --out games.blksgf --games";
    folder.json(&format!("{args} 2"));
    let report = &folder.report(&format!("{args} 4"));
    assert_fields(report, json!({"games": 4, "forfeits": 0}));
    assert!(report["wins"].as_u64() >= Some(3));
    assert_eq!(folder.report("report games.blksgf")["wins"], report["wins"]);

    let review = &folder.report("review games.blksgf --game 1 --nodes 1000 --out notes.blksgf");
    assert_eq!(review["moves"][0]["move"], "e8,d9,e9,f9,e10");
    assert!(folder.read("notes.blksgf").contains("was best"));
    assert_eq!(folder.report("review notes.blksgf --nodes 1000")["moves"], review["moves"]);
}

#[cfg(unix)]
#[test]
fn a_gtp_engine_that_resigns_loses_without_a_forfeit() {
    let script = b"while read -r n c r; do case $c in genmove) echo \"=$n resign\";; *) echo \"=$n\";; esac; echo; done";
    let folder = Folder::with(&[("engine", script)]);
    let report = folder.report("match blokus gtp:cmd=sh,arg=engine random --games 2");
    assert_fields(&report, json!({"losses": 2, "forfeits": 0}));
}
