//! Outside engines, played by shell scripts that misbehave.

use std::io::Read;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{command, finish};

/// Plays the first legal move, but does `misdeed` instead in the first game of the match.
fn engine(misdeed: &str) -> TempDir {
    let script = format!(
        r#"while read -r line; do case "$line" in
  *'"ready"'*) echo hello; echo ready ;;
  *) if [ ! -e done ]; then : > done; {misdeed}; fi
     moves=${{line#*'"moves":["'}}; printf 'MOVE %s score -7 nodes 5\r\n' "${{moves%%\"*}}" ;;
esac; done
"#
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my engine"), script).unwrap();
    folder
}

fn with_engine(folder: &TempDir, args: &str, grace: &str) -> Command {
    let mut command = command(args);
    command
        .arg(format!("pipe:cmd=sh,arg=my engine,arg=$(touch shell),name=bot,grace={grace}"))
        .current_dir(folder);
    command
}

#[test]
fn an_engine_that_misbehaves_forfeits_and_plays_the_next_game() {
    for (misdeed, reason, detail) in [
        ("sleep 600", "time", "no answer"),
        ("echo oh no >&2; exit 3", "crash", "3), saying `oh no`"),
        ("sleep 600 & exit 0", "crash", "it ended"),
        ("exec >&-; sleep 600", "crash", "closed its output"),
        ("yes", "flood", "without an answer"),
        ("yes >&2", "flood", "without an answer"),
        ("cat /dev/zero", "flood", "without an answer"),
        ("echo move 9", "illegal", "`9`: a move is a column"),
        ("echo move", "illegal", "``"),
    ] {
        let (folder, grace) = (engine(misdeed), if reason == "time" { "2s" } else { "60s" });
        let run = finish(
            &mut with_engine(&folder, "match connect4 --games 4 --time 1ms --json random", grace),
            b"",
        );
        let report: Value = serde_json::from_str(&run.out).unwrap();
        let bot = &report["players"][1];
        assert!(
            run.status == 0
                && report["games"] == 4
                && report["forfeits"] == 1
                && bot["nodes_per_move"] == 5.0,
            "{misdeed}: {report}"
        );
        assert!(
            bot["forfeit_reasons"][reason]["first"]
                .as_str()
                .is_some_and(|text| text.contains(detail)),
            "{misdeed}: {bot}"
        );
        assert!(!folder.path().join("shell").exists());
    }
}

#[test]
fn best_asks_an_engine_and_the_log_keeps_the_dialogue() {
    let folder = engine("echo thinking >&2; sleep 0.2");
    let run = finish(
        &mut with_engine(&folder, "best connect4 --moves 44 --log log --player", "60s"),
        b"",
    );
    assert!(
        run.out.contains("X (first): 4\nWhy: the engine gave a score of -7"),
        "{}{}",
        run.out,
        run.err
    );
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(
        [r#"> {"ask":"move","position":"44""#, "] < MOVE 4", "] ! thinking"]
            .iter()
            .all(|part| log.contains(part)),
        "{log}"
    );
}

#[test]
fn not_even_a_helper_of_an_engine_outlives_a_killed_match() {
    let folder = engine("(trap '' TERM HUP INT; exec sleep 600) > alive & wait");
    assert!(Command::new("mkfifo").arg("alive").current_dir(&folder).status().unwrap().success());
    let mut child = with_engine(&folder, "match connect4 random", "600s").spawn().unwrap();
    // The pipe opens when the helper starts, and ends when it dies.
    let mut alive = std::fs::File::open(folder.path().join("alive")).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(alive.read(&mut [0]).ok()));
    assert_eq!(ended.recv_timeout(std::time::Duration::from_secs(60)), Ok(Some(0)));
}
