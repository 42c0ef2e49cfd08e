//! Plyworks as a chess engine, in the Universal Chess Interface.
//!
//! This thread reads commands and never waits for a search. A worker owns the player.

mod go;
mod info;
mod settings;
mod worker;

use std::io::{IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use clap::Command;
use plyworks::games::chess::{Epd, Syzygy};
use plyworks::{AnyGame, BadInput, Registry};
use plyworks_lab::files::{Disk, Lines};
use plyworks_lab::with_engines;

use self::go::Go;
use self::settings::Settings;
use self::worker::{Job, Signal};
use crate::failure::{Failure, complain};
use crate::output::printable;

const MAX_LINE_BYTES: usize = 1 << 20;
/// Once the input has closed, a search with a limit may go on for this long, so that commands can
/// be piped in.
const LAST_SEARCH: Duration = Duration::from_secs(1);
const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// The lines of standard input.
pub(crate) fn input() -> impl Iterator<Item = Result<String, BadInput>> {
    Lines::typed(MAX_LINE_BYTES).map(|(_, line)| line)
}

/// Whether a line begins with one of the protocol's commands.
fn is_command(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| COMMANDS.contains(&&*word.to_lowercase()))
}

/// Writes a line. If no one reads it, our input is about to close too.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn say_error(error: &BadInput) {
    say(format_args!("info string error: {}", printable(&error.to_string()).replace('\n', " ")));
}

struct Engine {
    registry: Registry,
    settings: Settings,
    game: Box<dyn AnyGame>,
    /// Whether the last `position` was refused, so that `game` is not the one that is meant.
    is_lost: bool,
    jobs: Sender<Job>,
    /// The searches that have been asked for and may not have ended.
    searches: Vec<Arc<Signal>>,
}

/// Chess programs start an engine without arguments, and so do people who want to be told of them.
pub(crate) fn await_command(mut program: Command, registry: &Registry) -> Result<(), Failure> {
    let (help, by_hand) = (program.render_help(), std::io::stdin().is_terminal());
    if by_hand {
        complain(format_args!("{help}\nPress Enter to leave, or type `uci` for the chess engine."));
    }
    let is_uci = |line: &Result<String, _>| line.as_deref().is_ok_and(is_command);
    let mut lines = input().skip_while(|line| !by_hand && !is_uci(line)).peekable();
    if lines.peek().is_some_and(is_uci) {
        run(registry, lines)
    } else if by_hand {
        Ok(())
    } else {
        complain(help);
        Err(Failure::input("name a command"))
    }
}

pub(crate) fn run(
    registry: &Registry,
    lines: impl Iterator<Item = Result<String, BadInput>>,
) -> Result<(), Failure> {
    let registry = with_engines(registry.clone(), None);
    let (game, (jobs, queue)) = (registry.game("chess")?, mpsc::channel());
    let mut engine = Engine {
        registry,
        settings: Settings::default(),
        game: game.clone(),
        is_lost: false,
        jobs,
        searches: Vec::new(),
    };
    let worker = std::thread::spawn(move || worker::run(&*game, &queue));
    engine.send(Job::Player(engine.settings.player()));
    for line in lines {
        // Only a position can be too long to read.
        engine.is_lost |= line.is_err();
        match line.and_then(|line| engine.obey(&line)) {
            Ok(true) => {}
            Ok(false) => break,
            Err(error) => say_error(&error),
        }
    }
    engine.wind_up();
    worker.join().map_err(|_| Failure::Other("the search failed".into()))
}

impl Engine {
    /// Carries out a command, and says whether to go on.
    fn obey(&mut self, line: &str) -> Result<bool, BadInput> {
        self.searches.retain(|search| !search.is_done());
        // The protocol has us pass over any unknown words before a command.
        let mut tails = std::iter::successors(Some(line.trim()), |rest| {
            Some(rest.split_once(char::is_whitespace)?.1.trim_start())
        });
        let Some(known) = tails.find(|rest| is_command(rest)) else {
            let word = line.split_whitespace().next();
            return word.map_or(Ok(true), |word| Err(BadInput::unknown("command", word, COMMANDS)));
        };
        let (command, rest) = known.split_once(char::is_whitespace).unwrap_or((known, ""));
        match &*command.to_lowercase() {
            "uci" => say(format_args!(
                "id name Plyworks {}\nid author the Plyworks developers\n{}uciok",
                env!("CARGO_PKG_VERSION"),
                Settings::describe()
            )),
            "isready" if self.searches.is_empty() => self.send(Job::Say("readyok")),
            "isready" => say("readyok"),
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.send(Job::NewGame),
            "position" => {
                let game = self.position(rest);
                self.is_lost = game.is_err();
                self.game = game?;
            }
            "go" => self.go(rest),
            "stop" => self.searches.iter().for_each(|search| search.stop()),
            "ponderhit" => self.searches.iter().for_each(|search| search.hit()),
            "quit" => {
                self.searches.iter().for_each(|search| search.stop());
                return Ok(false);
            }
            _ => {}
        }
        Ok(true)
    }

    fn send(&self, job: Job) {
        // The worker ends only after this sender is dropped, or by a panic that `run` reports.
        let _ = self.jobs.send(job);
    }

    fn set_option(&mut self, text: &str) -> Result<(), BadInput> {
        let mut settings = self.settings.clone();
        let name = settings.set(text)?;
        if name == settings::CLEAR_HASH {
            self.send(Job::NewGame);
        } else if name == settings::SYZYGY_PATH && !settings.syzygy.is_empty() {
            // The same path is read again, since its files may have been mended.
            let tables = Syzygy::open(&settings.syzygy, &Disk)?;
            tables.faults().iter().for_each(say_error);
            say(format_args!("info string found {tables}"));
            self.send(Job::Player(settings.player()));
        } else if settings.player() != self.settings.player() {
            // A book that cannot be read is refused now, and the last player stays.
            self.game.player(&settings.player())?;
            self.send(Job::Player(settings.player()));
        }
        self.settings = settings;
        Ok(())
    }

    fn position(&self, text: &str) -> Result<Box<dyn AnyGame>, BadInput> {
        let words: Vec<_> = text.split_whitespace().collect();
        let keyword = words.iter().position(|word| word.eq_ignore_ascii_case("moves"));
        let (start, moves) = words.split_at(keyword.unwrap_or(words.len()));
        let spec = if self.settings.chess960 { "chess:chess960=on" } else { "chess" };
        let mut game = self.registry.game(spec)?;
        match start {
            [word] if word.eq_ignore_ascii_case("startpos") => {}
            [word, fen @ ..] if word.eq_ignore_ascii_case("fen") && !fen.is_empty() => {
                let epd = Epd::with_usable_rights(&fen.join(" "), self.settings.chess960)?;
                game.set_position(&epd.position().to_string())?
            }
            _ => {
                let usage = "write `position startpos` or `position fen FEN`, and then any `moves`";
                return Err(BadInput::new(usage));
            }
        }
        for &mv in moves.iter().skip(1) {
            match mv {
                // No repetition reaches back past a null move, so the game starts afresh there.
                "0000" => game.set_position(&format!("{} moves {mv}", game.position()))?,
                _ => game.replay(mv)?,
            }
        }
        Ok(game)
    }

    fn go(&mut self, text: &str) {
        for search in self.searches.iter().filter(|search| search.is_open_ended()) {
            search.stop();
        }
        if self.is_lost {
            say_error(&BadInput::new("go: the last position was refused"));
            return self.send(Job::Say("bestmove 0000"));
        }
        let go = Go::read(text, &*self.game, &self.settings);
        let signal = Arc::new(Signal::new(&go));
        self.searches.push(signal.clone());
        self.send(Job::Search(Box::new((self.game.clone(), go)), signal));
    }

    fn wind_up(self) {
        let start = Instant::now();
        for search in &self.searches {
            while !search.is_done() && !search.is_open_ended() && start.elapsed() < LAST_SEARCH {
                std::thread::sleep(Duration::from_millis(1));
            }
            search.stop();
        }
    }
}
