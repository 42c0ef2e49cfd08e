//! What other programs say to us.

use std::fs::File;
use std::sync::LazyLock;
use std::time::Duration;

use plyworks::Limits;
use plyworks_contest::{Contestant, Line, Received, Style, serve};
use plyworks_web::{Engine, Host};

use crate::{GAMES, TRUSTING, saved};

/// Runs one of the program's commands, with `input` on its standard input.
fn run(command: &str, input: &[u8]) {
    std::io::copy(&mut std::io::stdin(), &mut std::io::sink()).unwrap();
    rustix::stdio::dup2_stdin(File::open(saved(input)).unwrap()).unwrap();
    plyworks_cli::run_with(&GAMES, command.split(' ').map(Into::into).collect());
}

/// The input as text, unless it has one of some words, which would touch files or take much memory.
fn without(data: &[u8], words: &[&str]) -> Option<String> {
    let text = String::from_utf8_lossy(data).replace('\0', " ");
    let letters = text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    words.iter().all(|word| !letters.contains(word)).then_some(text)
}

pub fn uci(data: &[u8]) {
    if let Some(text) = without(data, &["bookfile", "namehash"]) {
        run("plyworks uci", (text + "\nquit\n").as_bytes());
    }
}

pub fn gtp(data: &[u8]) {
    if let Some(text) = without(data, &["sgf"]) {
        run("plyworks gtp --player random", text.as_bytes());
    }
}

pub fn serial(data: &[u8]) {
    run("plyworks serial --player random", &data[..data.len().min(400)]);
}

/// A line on which time flies, so that a search ends at once.
struct Wire<'a>(std::slice::Iter<'a, u8>, u16);

impl Line for Wire<'_> {
    fn receive(&mut self) -> Received {
        self.0.next().map_or(Received::Closed, |&byte| Received::Byte(byte))
    }

    fn send(&mut self, bytes: &[u8]) {
        assert!(bytes.iter().all(u8::is_ascii_graphic));
    }

    fn millis(&mut self) -> u16 {
        self.1 = self.1.wrapping_add(if self.0.len().is_multiple_of(7) { 30 } else { 3 });
        self.1
    }
}

/// The firmware's side of the serial protocol.
pub fn chip(data: &[u8]) {
    let style = if data.len().is_multiple_of(2) { Style::Greedy } else { Style::Search };
    serve(&mut Wire(data[..data.len().min(200)].iter(), 0), &mut Contestant::new(style));
}

/// The answers of an outside engine, in the protocol that the first byte chooses.
pub fn engines(data: &[u8]) {
    let [choice, answers @ ..] = data else { return };
    let (kind, game, greeting) = [
        ("uci", "chess", "uciok\nreadyok\n"),
        ("gtp", "blokus", "=\n= false\n=\n"),
        ("pipe", "connect4", "ready\n"),
        ("serial", "blokus", "0 0\n0 0 315057\n"),
    ][usize::from(choice % 4)];
    saved(&[if choice & 4 == 0 { greeting } else { "" }.as_bytes(), answers].concat());
    let game = TRUSTING.game(game).unwrap();
    let Ok(mut engine) = game.player(&format!("{kind}:cmd=cat,arg=input")) else { return };
    if let Ok(report) = game.think(&mut engine, &Limits::new()) {
        assert!(game.legal_moves().contains(&report.mv));
        plyworks::report_to_json(&report, &game.reasons(&report));
    }
}

pub fn messages(data: &[u8]) {
    static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
        let mut host = Host::server(2);
        (host.time, host.memory, host.default_memory) =
            (Duration::from_millis(2), 1 << 20, Some(4096));
        Engine::new(&GAMES, host)
    });
    let answer = ENGINE.answer(&String::from_utf8_lossy(data), &Limits::new(), &|_| {});
    assert!(answer.starts_with(r#"{"done":"#) || answer.starts_with(r#"{"error":"#));
}
