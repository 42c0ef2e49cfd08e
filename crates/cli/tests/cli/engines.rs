//! Outside engines, played by shell scripts that misbehave.

use std::io::Read;

use super::*;

/// Plays the first legal move, but does `misdeed` instead in the first game of the match.
fn engine(misdeed: &str) -> Folder {
    let script = format!(
        r#"while read -r line; do case "$line" in
  *'"ready"'*) echo hello; echo ready ;;
  *) if [ ! -e done ]; then : > done; {misdeed}; fi
     moves=${{line#*'"moves":["'}}; printf 'MOVE %s score -7 nodes 5\r\n' "${{moves%%\"*}}" ;;
esac; done
"#
    );
    Folder::with(&[("my engine", script.as_bytes())])
}

fn with_engine(folder: &Folder, args: &str, grace: &str) -> Command {
    let mut command = command(args);
    let player = format!("pipe:cmd=sh,arg=my engine,arg=$(touch shell),name=bot,grace={grace}");
    command.arg(player).current_dir(&folder.0);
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
        let args = "match connect4 --games 4 --time 1ms --json random";
        let run = finish(&mut with_engine(&folder, args, grace), b"");
        let report: Value = serde_json::from_str(&run.out).unwrap();
        let bot = &report["players"][1];
        assert!(run.status == 0 && bot["nodes_per_move"] == 5.0, "{misdeed}: {report}");
        assert_eq!([&report["games"], &report["forfeits"]], [4, 1], "{misdeed}: {report}");
        let first = bot["forfeit_reasons"][reason]["first"].as_str();
        assert!(first.is_some_and(|text| text.contains(detail)), "{misdeed}: {bot}");
        assert!(!folder.path("shell").exists());
    }
}

#[test]
fn best_asks_an_engine_and_the_log_keeps_the_dialogue() {
    let folder = engine("echo thinking >&2; sleep 0.2");
    let args = "best connect4 --moves 44 --log log --player";
    let run = finish(&mut with_engine(&folder, args, "60s"), b"");
    assert!(run.out.contains(" The engine gave a score of -7"), "{run:?}");
    let dialogue = [r#"> {"ask":"move","position":"44""#, "] < MOVE 4", "] ! thinking"];
    assert_contains(&folder.read("log"), &dialogue);
}

#[test]
fn not_even_a_helper_of_an_engine_outlives_a_killed_match() {
    let folder = engine("(trap '' TERM HUP INT; exec sleep 600) > alive & wait");
    assert!(Command::new("mkfifo").arg("alive").current_dir(&folder.0).status().unwrap().success());
    let child = with_engine(&folder, "match connect4 random", "600s").spawn().unwrap();
    // The pipe opens when the helper starts, and ends when it dies.
    let mut alive = std::fs::File::open(folder.path("alive")).unwrap();
    kill(child);
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(alive.read(&mut [0]).ok()));
    assert_eq!(ended.recv_timeout(std::time::Duration::from_secs(60)), Ok(Some(0)));
}

/// Lists its options after `$1` seconds, and always plays e4 or e5.
const UCI_ENGINE: &[u8] = br#"while read -r line; do case "$line" in
  uci) sleep "${1:-0}"; cat <<END ;;
option name Threads type spin default 1 min 1 max 2
option name MultiPV type spin default 1 min 1 max 3
option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default 1350 min 1350 max 2850
option name Contempt type spin max 100 min -100 default 0
option name Style type combo default Solid var Solid var Very Risky
option name Clear Hash type button
option name Book File type string default <empty>
uciok
END
  isready) echo readyok ;;
  position*moves*) move=e7e5 ;;
  position*) move=e2e4 ;;
  go*) echo "bestmove $move" ;;
esac; done
"#;

/// A match of two short games against that engine, with the commands that it was sent.
fn meet_uci_engine(options: &str, flags: &str) -> (Run, String) {
    let chess960 = b"rk2r3/pp6/8/8/8/8/PP6/RK2R3 w KQkq -\n";
    let folder = Folder::with(&[("engine", UCI_ENGINE), ("960", chess960), ("log", b"")]);
    let mut command = command(&format!("match chess --games 2 --max-plies 2 --log log {flags}"));
    command.args(["random", &format!("uci:cmd=sh,arg=engine,{options}")]).current_dir(&folder.0);
    (finish(&mut command, b""), folder.read("log"))
}

#[test]
fn an_option_that_the_engine_would_ignore_is_refused_before_any_game() {
    let plain = "--random-plies 0";
    for (options, flags, complaint) in [
        ("option.UCI_Elo=2900", plain, "`UCI_Elo`: `2900` is not a whole number from 1350 to 2850"),
        ("option.UCI_Elo=2900,arg=1.5", plain, "from 1350 to 2850"),
        ("option.Contempt=-101", plain, "from -100 to 100"),
        ("option.Contempt=1.5", plain, "not a whole number"),
        ("option.UCI_LimitStrength=maybe", plain, "unknown value `maybe`"),
        ("option.Style=Risky", plain, "choices are Solid, Very Risky"),
        ("option.Clear Hash=64", plain, "it is a button"),
        ("threads=3", plain, "`Threads`: `3` is not"),
        ("name=bot", "--threads 3", "`Threads`: `3` is not"),
        ("lines=4", plain, "`MultiPV`: `4` is not"),
        ("name=bot", "--openings 960", "does not play Chess960"),
    ] {
        let (run, log) = meet_uci_engine(options, flags);
        assert!(run.complains(complaint) && run.out.is_empty(), "{options}: {run:?}");
        assert!(!log.contains("> setoption") && !log.contains("> go"), "{log}");
    }
}

#[test]
fn options_are_sent_as_the_engine_spells_them() {
    for (options, command) in [
        ("option.uci_limitstrength=on", "UCI_LimitStrength value true"),
        ("option.UCI_Elo=2_850", "UCI_Elo value 2850"),
        ("option.UCI_Elo=1350", "UCI_LimitStrength value true"),
        ("option.Contempt=-100", "Contempt value -100"),
        ("option.style=very risky", "Style value Very Risky"),
        ("option.Clear Hash=on", "Clear Hash"),
        ("option.Book File=on", "Book File value on"),
        ("threads=2", "Threads value 2"),
        ("option.Threads=2,threads=3", "Threads value 2"),
    ] {
        let (run, log) = meet_uci_engine(options, "--random-plies 0");
        assert!(run.status == 0 && !run.out.contains("forfeited"), "{}{}", run.out, run.err);
        assert_eq!(log.matches(&format!("> setoption name {command}\n")).count(), 1, "{log}");
    }
}

#[test]
fn a_gtp_engine_that_refuses_its_nodes_is_not_rated() {
    let script = b"while read -r number rest; do echo \"?$number unknown command\"; echo; done";
    let args = "match blokus gtp:cmd=sh,arg=engine,nodes=100 random --games 2";
    Folder::with(&[("engine", script)]).assert_complains(args, &["option `nodes`: it refused"]);
}
