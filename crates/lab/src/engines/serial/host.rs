//! A board as a player: the host's side of the protocol.

use std::time::Duration;

use plyworks::games::blokus::Blokus;
use plyworks::{
    AnyGame, BadInput, Fault, Limits, Notation, OutsideKind, OutsidePlayer, Report, Rng, Setting,
    Source, Termination, units,
};
use plyworks_contest::{Message, Move, Square};

use super::link::Link;
use super::{coded, text};
use crate::engines::Log;

const SQUARES: [Square; 2] = [Square::Five, Square::Ten];
const CONTESTS_TIME: Duration = Duration::from_secs(1);
/// Opening its port resets an Arduino, whose bootloader then listens for a second. A byte in that
/// time holds it for eight more, and so does each further one.
const BOOT: Duration = Duration::from_secs(2);
/// Half of this outlasts a bootloader that is being held.
const STARTUP: Duration = Duration::from_secs(20);
const GREETING: Duration = Duration::from_millis(500);
/// The silence after a game, in which whatever the board still sends is dropped.
const REST: Duration = Duration::from_millis(20);

const SETTINGS: [Setting; 8] = [
    Setting::new("port", "", "the board's serial port, such as /dev/ttyACM0 or COM3"),
    Setting::new("cmd", "", "a simulator to run instead; no shell reads it"),
    Setting::new("arg", "", "an argument for it; give one arg= for each").repeated(),
    Setting::new("square", "seeded", "where it opens under the contest's rules: 5 or A"),
    Setting::new("limit", "1s", "the time for a reply; a later one loses"),
    Setting::new("boot", "2s", "the silence after its port is opened, for its bootloader to leave"),
    Setting::new("startup", "20s", "how long it is waited for before a game"),
    Setting::new("timeout", "60s", "how long a simulator is waited for, in real time"),
];

pub(in crate::engines) fn kind(log: Option<Log>) -> OutsideKind {
    let about = "a Blokus board that speaks the contest's serial protocol";
    OutsideKind::new("serial", about, &SETTINGS, move |options, game| {
        let name = game.info().name;
        if name != Blokus::NAME {
            return Err(BadInput::new(format!("serial boards play blokus, not {name}")));
        }
        let is_contest =
            game.spec().get("rules").is_some_and(|rules| rules.eq_ignore_ascii_case("contest"));
        let squares = [("seeded", None), ("5", Some(Square::Five)), ("a", Some(Square::Ten))];
        let square = options.choice("square", &squares)?.flatten();
        if !is_contest && square == Some(Square::Ten) {
            return Err(BadInput::new("only blokus:rules=contest can be opened on square A"));
        }
        Ok(Box::new(Host {
            square: if is_contest { square } else { Some(Square::Five) },
            limit: options.read("limit", units::time)?.unwrap_or(CONTESTS_TIME),
            startup: options.read("startup", units::time)?.unwrap_or(STARTUP),
            boot: Some(options.read("boot", units::time)?.unwrap_or(BOOT)),
            link: Link::new(options, log.clone())?,
            known: None,
            uncovered: None,
        }))
    })
}

struct Host {
    link: Link,
    /// Where it opens, unless the seed chooses.
    square: Option<Square>,
    limit: Duration,
    startup: Duration,
    /// The silence that it is still owed since its port was opened.
    boot: Option<Duration>,
    /// The moves that the board knows of, once it has answered a greeting.
    known: Option<Vec<Move>>,
    /// The square that it has been given, until it places a piece.
    uncovered: Option<Square>,
}

impl Host {
    /// What tells the board of the one move that it has not seen, if there is just one.
    fn message(&self, played: &[Move], seed: u64) -> Option<Message> {
        let opener = self.square.unwrap_or(SQUARES[Rng::new(seed).below(2)]);
        match *played {
            [] => Some(Message::Open(opener)),
            [first] => {
                let taken = SQUARES.into_iter().find(|&square| first.covers(square));
                Some(Message::Follow(!taken.unwrap_or(opener), first))
            }
            [ref before @ .., last] => {
                (self.known.as_deref() == Some(before)).then_some(Message::Answer(last))
            }
        }
    }

    fn check(&mut self, reply: &[u8]) -> Result<Move, Fault> {
        let illegal =
            |why| Fault::new(Termination::Illegal, format!("it sent `{}`, {why}", text(reply)));
        let mv = reply.try_into().ok().and_then(Move::from_code);
        let mv = mv.ok_or_else(|| illegal("which is not a move's code"))?;
        match self.uncovered.take_if(|_| mv != Move::PASS) {
            Some(square) if !mv.covers(square) => Err(illegal("which does not cover its square")),
            _ => Ok(mv),
        }
    }

    fn end_game(&mut self) -> Result<(), Fault> {
        self.known = None;
        self.link.exchange(Message::GameOver.bytes(), 0, REST, &Limits::new()).map(drop)
    }
}

impl OutsidePlayer for Host {
    fn new_game(&mut self, _: &dyn AnyGame) -> Result<(), Fault> {
        if let Some(boot) = self.boot.take() {
            self.link.keep_silent(boot)?;
        }
        let mut waited = Duration::ZERO;
        loop {
            self.end_game()?;
            let reply =
                self.link.exchange(Message::Identify.bytes(), 3, GREETING, &Limits::new())?;
            waited += REST + reply.taken;
            if let [b'1', _, _] = reply.bytes[..] {
                self.known = Some(Vec::new());
                return Ok(());
            } else if waited >= self.startup {
                let detail = match &reply.bytes[..] {
                    [] => format!("it gave no answer to `0` in {waited:.1?}"),
                    bytes => {
                        format!("it answered `0` with `{}`; is it at 115200 baud?", text(bytes))
                    }
                };
                return Err(Fault::new(Termination::Time, detail));
            } else if waited >= self.startup / 2 {
                // It may have been reset since, and then it is our greetings that hold it.
                self.link.keep_silent(self.startup / 2)?;
                waited += self.startup / 2;
            }
        }
    }

    fn think(&mut self, game: &dyn AnyGame, limits: &Limits) -> Result<Report<String>, Fault> {
        if self.known.is_none() {
            self.new_game(game)?;
        }
        let mut played: Vec<_> = game.played().iter().filter_map(|mv| coded(mv)).collect();
        let message = self.message(&played, limits.seed.unwrap_or(0));
        let message = message.filter(|_| game.start().is_none()).ok_or_else(|| {
            Fault::crash("the serial protocol cannot set a position: a board must play a game from its start")
        })?;
        if let Message::Open(square) | Message::Follow(square, _) = message {
            self.uncovered = Some(square);
        }
        self.known = None;
        let reply = self.link.exchange(message.bytes(), 4, self.limit, limits)?;
        if reply.bytes.len() < 4 {
            let detail =
                format!("it had sent {} of 4 bytes after {:.1?}", reply.bytes.len(), self.limit);
            return Err(Fault::new(Termination::Time, detail));
        } else if reply.taken > self.limit {
            return Err(Fault::new(Termination::Time, format!("it took {:.4?}", reply.taken)));
        }
        let code = text(&self.check(&reply.bytes)?.code());
        played.extend(coded(&code));
        self.known = Some(played);
        let mut report = Report::unscored(Source::Engine, code);
        report.elapsed = reply.taken;
        Ok(report)
    }

    fn takes_openings(&self) -> bool {
        false
    }

    fn keeps_time(&self) -> bool {
        true
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if self.known.is_some() {
            _ = self.end_game();
        }
    }
}
