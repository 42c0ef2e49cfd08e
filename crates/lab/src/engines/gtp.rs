//! A Blokus engine that speaks Pentobi's dialect of the Go Text Protocol, as a player.

use std::io::Write;
use std::time::{Duration, Instant};

use plyworks::games::blokus::{Blokus, Move, sgf};
use plyworks::{
    AnyGame, BadInput, Clock, Fault, Game, Limits, Notation, OutsideKind, OutsidePlayer, Reason,
    Report, Source, Spec, Transcript, units,
};

use super::{Log, Patience, Process};

pub(super) fn kind(log: Option<Log>) -> OutsideKind {
    let about = "a Blokus engine that speaks Pentobi's GTP";
    OutsideKind::new("gtp", about, &super::SETTINGS, move |options, game| {
        let (name, rules) = (game.info().name, game.spec().get("rules"));
        if name != Blokus::NAME {
            return Err(BadInput::new(format!("GTP engines play blokus, not {name}")));
        } else if rules.is_some_and(|rules| !rules.eq_ignore_ascii_case("standard")) {
            return Err(BadInput::new("GTP engines know only the standard rules"));
        }
        let simulations = options.read("nodes", units::nodes)?;
        let (process, patience) = super::start(options, log.clone())?;
        let mut engine =
            Gtp { process, patience, simulations, takes_limits: None, sent: 0, board: None };
        engine.check_simulations().map_err(|error| error.within("option `nodes`"))?;
        Ok(Box::new(engine))
    })
}

struct Gtp {
    process: Process,
    patience: Patience,
    /// The spec's own `nodes`. A match's would override an engine's level unasked.
    simulations: Option<u64>,
    /// Whether the engine has our `limits` command, once it has been asked.
    takes_limits: Option<bool>,
    /// The number of the last command. An answer with another is a late one.
    sent: u64,
    /// The start and the moves that the engine has on its board, if that is known.
    board: Option<(Option<String>, Vec<String>)>,
}

impl Gtp {
    /// The first line of the engine's answer, or of its refusal.
    fn ask(
        &mut self,
        command: &str,
        wait: Duration,
        limits: &Limits,
    ) -> Result<Result<String, String>, Fault> {
        self.sent += 1;
        self.process.send(&format!("{} {command}", self.sent));
        self.process.expect(wait, limits, |line| {
            let rest = line.strip_prefix(['=', '?'])?;
            let text = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = &rest[..rest.len() - text.len()];
            let text = text.trim().into();
            let answer = if line.starts_with('=') { Ok(text) } else { Err(text) };
            (number.is_empty() || number.parse() == Ok(self.sent)).then_some(answer)
        })
    }

    fn simulations_command(&self) -> Option<String> {
        self.simulations.map(|simulations| format!("param fixed_simulations {simulations}"))
    }

    /// A refusal is the spec's fault, and must not cost a game. A failure to answer is the engine's.
    fn check_simulations(&mut self) -> Result<(), BadInput> {
        let Some(command) = self.simulations_command() else { return Ok(()) };
        match self.ask(&command, self.patience.start, &Limits::new()) {
            Ok(Err(why)) => Err(BadInput::new(refusal(&command, &why))),
            _ => Ok(()),
        }
    }

    /// Gives a command that must be obeyed.
    fn order(&mut self, command: &str) -> Result<String, Fault> {
        self.ask(command, self.patience.start, &Limits::new())?
            .map_err(|why| refusal(command, &why))
    }

    /// Brings the engine's board to the game's position. Passes are never sent.
    fn set_up(&mut self, game: &dyn AnyGame) -> Result<Blokus, Fault> {
        let (start, played) = (game.start(), game.played());
        let known =
            self.board.take().filter(|(known, moves)| *known == start && played.starts_with(moves));
        match &start {
            _ if known.is_some() => {}
            Some(position) => self.load(position)?,
            None => drop(self.order("clear_board")?),
        }
        let mut position: Blokus =
            start.as_deref().unwrap_or_default().parse().map_err(Fault::crash)?;
        for (place, text) in played.iter().enumerate() {
            let mv = text.parse().map_err(Fault::crash)?;
            if mv != Move::PASS && place >= known.as_ref().map_or(0, |(_, moves)| moves.len()) {
                self.order(&format!("play {} {mv}", colour(&position)))?;
            }
            position.play(mv);
        }
        self.board = Some((start, played));
        Ok(position)
    }

    /// The protocol can set a position only from a file.
    fn load(&mut self, position: &str) -> Result<(), Fault> {
        let mut transcript = Transcript::new(Blokus::NAME);
        transcript.start = Some(position.into());
        let mut file =
            tempfile::Builder::new().suffix(".blksgf").tempfile().map_err(Fault::crash)?;
        file.write_all(sgf::write(&transcript).map_err(Fault::crash)?.as_bytes())
            .map_err(Fault::crash)?;
        self.order(&format!("loadsgf \"{}\"", file.path().display())).map(drop)
    }
}

fn colour(position: &Blokus) -> char {
    ['b', 'w'][position.turn().index()]
}

fn refusal(command: &str, why: &str) -> Fault {
    Fault::crash(format!("it refused {}: {}", BadInput::quote(command), BadInput::quote(why)))
}

fn limits_command(limits: &Limits) -> String {
    let micros = |time: Duration| format!("{}us", time.as_micros().max(1));
    let clock = |clock: Clock| format!("{}+{}", micros(clock.remaining), micros(clock.increment));
    let values = [
        ("time", limits.move_time().filter(|&time| time < Duration::MAX).map(micros)),
        ("clock", limits.clock.map(clock)),
        ("depth", limits.depth.map(|depth| depth.to_string())),
        ("nodes", limits.nodes.map(|nodes| nodes.to_string())),
        ("threads", limits.threads.map(|threads| threads.to_string())),
        ("seed", limits.seed.map(|seed| seed.to_string())),
    ];
    let given = values.into_iter().filter_map(|(key, value)| Some((key, value?)));
    let spec = given.fold(Spec::new("limits"), |spec, (key, value)| spec.with(key, &value));
    spec.to_string().replacen(':', " ", 1)
}

impl OutsidePlayer for Gtp {
    fn new_game(&mut self, _: &dyn AnyGame) -> Result<(), Fault> {
        if self.takes_limits.is_none() {
            // An engine of one game need not know this command.
            let _ = self.ask("set_game Blokus Duo", self.patience.start, &Limits::new())?;
            let known = self.ask("known_command limits", self.patience.start, &Limits::new())?;
            self.takes_limits = Some(known.is_ok_and(|known| known == "true"));
            if let Some(command) = self.simulations_command() {
                self.order(&command)?;
            }
        }
        self.order("clear_board")?;
        self.board = Some((None, Vec::new()));
        Ok(())
    }

    fn think(&mut self, game: &dyn AnyGame, limits: &Limits) -> Result<Report<String>, Fault> {
        if self.takes_limits.is_none() {
            self.new_game(game)?;
        }
        let (position, began) = (self.set_up(game)?, Instant::now());
        let mut mv = Move::PASS.to_string();
        if position.legal_moves() != [Move::PASS] {
            let mut wait = self.patience.timeout;
            if self.takes_limits == Some(true) {
                self.order(&limits_command(limits))?;
                wait = self.patience.for_move(limits);
            }
            let (mut board, command) =
                (self.board.take(), format!("genmove {}", colour(&position)));
            mv = self.ask(&command, wait, limits)?.map_err(|why| refusal(&command, &why))?;
            if mv.eq_ignore_ascii_case("resign") {
                return Err(Fault::new(Reason::Resignation, "it resigned"));
            }
            board.iter_mut().for_each(|(_, moves)| {
                moves.push(mv.parse().map_or(String::new(), |mv: Move| mv.to_string()))
            });
            self.board = board;
        }
        let mut report = Report::unscored(Source::Engine, mv);
        report.elapsed = began.elapsed();
        Ok(report)
    }
}

impl Drop for Gtp {
    fn drop(&mut self) {
        self.process.send("quit");
    }
}
