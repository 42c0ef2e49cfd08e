//! The engine, as a chess program drives it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
const MATE_IN_TWO: &str = "position fen 7k/8/8/5K2/8/8/8/R7 w - - 0 1";

struct Engine(Child, Receiver<String>);

impl Engine {
    /// Started without arguments, as chess programs do.
    fn new() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plyworks"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let ((sender, lines), output) = (channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        let mut engine = Self(child, lines);
        assert!(engine.ask("uci", "uciok").contains("option name Move Overhead type spin"));
        engine
    }

    /// Sends commands, and gives all that is said up to a line that begins with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        writeln!(self.0.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut said = String::new();
        while !said.lines().next_back().is_some_and(|line| line.starts_with(last)) {
            let line = self.1.recv_timeout(PATIENCE);
            said += &(line.unwrap_or_else(|_| panic!("{commands}: {said}")) + "\n");
        }
        said
    }

    fn best(&mut self, commands: &str) -> String {
        let said = self.ask(commands, "bestmove");
        said.lines().next_back().unwrap().split(' ').nth(1).unwrap().into()
    }
}

/// Closing its input must end it.
impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        while self.1.recv_timeout(PATIENCE).is_ok() {}
        let ended = self.1.try_recv() == Err(std::sync::mpsc::TryRecvError::Disconnected);
        if !ended {
            self.0.kill().unwrap();
        }
        assert!(self.0.wait().unwrap().success() || std::thread::panicking());
    }
}

#[test]
fn every_go_gets_a_legal_move() {
    let (mut engine, legal) =
        (Engine::new(), crate::json("show chess --moves e4")["moves"].clone());
    for limits in [
        "wtime 5000 btime -300",
        "wtime 0 btime 0",
        "wtime 1 btime 1 winc 900000000 binc 900000000 movestogo 1",
        "movetime 0",
        "depth 0",
        "nodes 1",
        "depth 2 nonsense nodes",
        "mate 1 nodes 1000",
        "depth 3 searchmoves z9z9",
    ] {
        let mv = engine.best(&format!("position startpos moves e2e4\ngo {limits}"));
        assert!(legal.as_array().unwrap().contains(&mv.into()), "{limits}");
    }
    assert_eq!(engine.best("go searchmoves a7a6 depth 3"), "a7a6");
    assert_eq!(engine.best("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 1"), "0000");
    let dance = "g1f3 g8f6 f3g1 f6g8 ".repeat(3);
    assert_ne!(engine.best(&format!("position startpos moves {dance}\ngo depth 1")), "0000");
    assert_ne!(engine.best("position fen 7k/8/8/8/8/8/8/R3K3 w - - 120 90\ngo depth 1"), "0000");
}

#[test]
fn infinite_and_ponder_answer_only_when_told_to() {
    let mut engine = Engine::new();
    for (go, release) in
        [("infinite", "stop"), ("ponder wtime 900 btime 900", "ponderhit"), ("ponder", "stop")]
    {
        let mut said = engine.ask(&format!("stop\n{MATE_IN_TWO}\ngo {go}"), "info depth 6");
        std::thread::sleep(Duration::from_millis(50));
        said += &engine.ask("isready", "readyok");
        assert!(said.contains("score mate 2") && !said.contains("bestmove"), "{said}");
        assert_eq!(engine.best(release), "f5g6");
        assert_eq!(engine.ask("stop\nponderhit\nisready", "readyok"), "readyok\n");
    }
    engine.ask("position startpos\ngo infinite", "info depth 3");
}

#[test]
fn options_take_effect() {
    let mut engine = Engine::new();
    let options = "setoption name multipv value 3\nsetoption name Threads value 2";
    let said = engine.ask(&format!("{options}\ngo depth 4"), "bestmove");
    assert!(said.contains("multipv 3 ") && !said.contains("multipv 4"), "{said}");
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves e1h1";
    assert_eq!(engine.best(castle), "e1g1");
    assert_eq!(engine.best(&format!("setoption name UCI_Chess960 value true\n{castle}")), "e1h1");
}

#[test]
fn no_move_is_given_for_a_position_that_was_refused() {
    let mut engine = Engine::new();
    for (command, fault) in [
        ("position fen 4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "Black is in check"),
        ("position startpos moves e2e5", "`e2e5`"),
        ("position startpos moves e2e4 f7f5 d1h5 0000", "cannot pass"),
    ] {
        let said = engine.ask(&format!("{command}\ngo depth 1"), "bestmove");
        assert!(said.contains(fault) && said.ends_with("bestmove 0000\n"), "{said}");
        assert_eq!(engine.best(&format!("{MATE_IN_TWO}\ngo mate 2")), "f5g6");
    }
}

#[test]
fn stale_rights_are_dropped_and_a_null_move_is_played() {
    let mut engine = Engine::new();
    for position in
        ["fen 7k/8/8/5K2/8/8/8/R7 w KQkq e6 0 1", "fen 7k/8/8/5K2/8/8/8/R7 b - - 0 1 moves 0000"]
    {
        assert_eq!(engine.best(&format!("position {position}\ngo mate 2")), "f5g6");
    }
    let castles = "position fen 7k/8/8/8/8/8/8/R5K1 w Q - 0 1\ngo depth 1 searchmoves g1a1";
    assert_ne!(engine.best(castles), "g1a1");
    assert_eq!(engine.best(&format!("setoption name UCI_Chess960 value true\n{castles}")), "g1a1");
}

#[test]
fn bad_commands_are_named_and_change_nothing() {
    let mut engine = Engine::new();
    engine.ask(&format!("{MATE_IN_TWO}\nisready"), "readyok");
    for (command, fault) in [
        ("setoption name Hash value lots", "option Hash"),
        ("setoption name Threads value 0", "option Threads"),
        ("setoption name BookFile value no such book", "no such book"),
        ("flip", "unknown command"),
    ] {
        let said = engine.ask(&format!("{command}\nisready"), "readyok");
        assert!(said.starts_with("info string error") && said.contains(fault), "{said}");
    }
    assert_eq!(engine.best("go mate 2"), "f5g6");
}
