//! A Blokus engine that speaks Pentobi's dialect of the Go Text Protocol, as a player.

use std::io::Write;
use std::time::{Duration, Instant};

use plyworks::games::blokus::{Variant, sgf};
use plyworks::{
    AnyGame, BadInput, Clock, Fault, Limits, OutsideKind, OutsidePlayer, Report, Source, Spec,
    Termination, Transcript, units,
};

use super::{Log, Patience, Process};

const PASS: &str = "pass";

pub(super) fn kind(log: Option<Log>) -> OutsideKind {
    let about = "a Blokus engine that speaks Pentobi's GTP";
    OutsideKind::new("gtp", about, &super::SETTINGS, move |options, game| {
        let (name, rules) = (game.info().name, game.spec().get("rules"));
        let variant = Variant::of(game.spec());
        let variant =
            variant.ok_or_else(|| BadInput::new(format!("GTP engines play blokus, not {name}")))?;
        if rules.is_some_and(|rules| !rules.eq_ignore_ascii_case("standard")) {
            return Err(BadInput::new("GTP engines know only the standard rules"));
        }
        let simulations = options.read("nodes", units::nodes)?;
        let (process, patience) = super::start(options, log.clone())?;
        let mut engine = Gtp {
            process,
            variant,
            patience,
            simulations,
            takes_limits: None,
            sent: 0,
            board: None,
        };
        engine.check_simulations().map_err(|error| error.within("option `nodes`"))?;
        Ok(Box::new(engine))
    })
}

struct Gtp {
    process: Process,
    variant: &'static Variant,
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
    fn set_up(&mut self, game: &dyn AnyGame) -> Result<(), Fault> {
        let (start, played) = (game.start(), game.played());
        let known =
            self.board.take().filter(|(known, moves)| *known == start && played.starts_with(moves));
        match &start {
            _ if known.is_some() => {}
            Some(position) => self.load(position)?,
            None => drop(self.order("clear_board")?),
        }
        let (mut earlier, mut commands) = (game.boxed_clone(), Vec::new());
        for mv in played[known.map_or(0, |(_, moves)| moves.len())..].iter().rev() {
            earlier.take_back();
            commands.extend((mv != PASS).then(|| format!("play {} {mv}", self.colour(&*earlier))));
        }
        commands.iter().rev().try_for_each(|command| self.order(command).map(drop))?;
        self.board = Some((start, played));
        Ok(())
    }

    fn colour(&self, game: &dyn AnyGame) -> String {
        self.variant.colour(game.mover().unwrap_or_default().index()).to_lowercase()
    }

    /// The protocol can set a position only from a file.
    fn load(&mut self, position: &str) -> Result<(), Fault> {
        let mut transcript = Transcript::new(self.variant.spec);
        transcript.start = Some(position.into());
        let mut file =
            tempfile::Builder::new().suffix(".blksgf").tempfile().map_err(Fault::crash)?;
        file.write_all(sgf::write(&transcript).map_err(Fault::crash)?.as_bytes())
            .map_err(Fault::crash)?;
        self.order(&format!("loadsgf \"{}\"", file.path().display())).map(drop)
    }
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
            let _ = self.ask(
                &format!("set_game {}", self.variant.name),
                self.patience.start,
                &Limits::new(),
            )?;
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
        self.set_up(game)?;
        let (mut mv, began) = (PASS.to_string(), Instant::now());
        if game.legal_moves() != [PASS] {
            let mut wait = self.patience.timeout;
            if self.takes_limits == Some(true) {
                self.order(&limits_command(limits))?;
                wait = self.patience.for_move(limits);
            }
            let (mut board, command) =
                (self.board.take(), format!("genmove {}", self.colour(game)));
            mv = self.ask(&command, wait, limits)?.map_err(|why| refusal(&command, &why))?;
            if mv.eq_ignore_ascii_case("resign") {
                return Err(Fault::new(Termination::Resignation, "it resigned"));
            }
            board.iter_mut().for_each(|(_, moves)| {
                moves.push(game.indexable().canonical(&mv).unwrap_or_default())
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
