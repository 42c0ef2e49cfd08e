//! Any of our players on the board's side of the protocol.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use plyworks::{AnyGame, AnyPlayer, BadInput, Limits, Registry, Side};
use plyworks_contest::{BoardPlayer, Line, Move, Received, Square, serve};

use super::{POLL, coded, text};

/// Plays Blokus as a contest's board would, on a serial port or else on standard input and output,
/// until that closes.
pub fn play_as_board(
    registry: &Registry,
    player: &str,
    limits: &Limits,
    port: Option<&str>,
) -> Result<(), BadInput> {
    let game = registry.game("blokus:rules=contest")?;
    let player = game.player(player)?;
    if player.outside().is_some() {
        return Err(BadInput::new("only one of our own players can be told its square"));
    }
    let mut streams = match port.map(super::open).transpose()? {
        Some(mut port) => {
            port.set_timeout(Duration::from_secs(1)).map_err(BadInput::new)?;
            Streams::new(port.try_clone().map_err(BadInput::new)?, port)
        }
        None => Streams::new(io::stdin(), io::stdout()),
    };
    let limits = limits.clone();
    serve(&mut streams, &mut Desktop { game, player, limits, uncovered: [None; 2] });
    Ok(())
}

struct Streams {
    input: Receiver<u8>,
    /// `None` once no one listens.
    output: Option<Box<dyn Write>>,
    start: Instant,
}

impl Streams {
    fn new(input: impl Read + Send + 'static, output: impl Write + 'static) -> Self {
        let (sender, receiver) = mpsc::sync_channel(1024);
        std::thread::spawn(move || {
            let is_idle = |byte: &io::Result<u8>| {
                byte.as_ref().is_err_and(|error| error.kind() == ErrorKind::TimedOut)
            };
            let bytes = io::BufReader::new(input).bytes().filter(|byte| !is_idle(byte));
            bytes.map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });
        Self { input: receiver, output: Some(Box::new(output)), start: Instant::now() }
    }
}

impl Line for Streams {
    fn receive(&mut self) -> Received {
        match self.input.recv_timeout(POLL) {
            _ if self.output.is_none() => Received::Closed,
            Ok(byte) => Received::Byte(byte),
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::Closed,
        }
    }

    fn send(&mut self, bytes: &[u8]) {
        self.output.take_if(|out| out.write_all(bytes).and_then(|()| out.flush()).is_err());
    }

    fn millis(&mut self) -> u16 {
        self.start.elapsed().as_millis() as u16
    }
}

struct Desktop {
    game: Box<dyn AnyGame>,
    player: AnyPlayer,
    limits: Limits,
    /// Each side's square, until it has placed a piece. The game alone would allow either.
    uncovered: [Option<Square>; 2],
}

impl Desktop {
    /// Plays a move, or a pass if it is illegal, and says which. A finished game takes neither.
    fn play(&mut self, mv: Move) -> Move {
        let uncovered = &mut self.uncovered[self.game.side().index()];
        let is_allowed = uncovered.is_none_or(|square| mv.covers(square));
        if is_allowed && self.game.play(&text(&mv.code())).is_ok() {
            *uncovered = None;
            return mv;
        }
        _ = self.game.replay("pass");
        Move::PASS
    }
}

impl BoardPlayer for Desktop {
    fn begin(&mut self, side: Side, square: Square) {
        while self.game.take_back() {}
        _ = self.player.new_game(&*self.game);
        self.uncovered[side.index()] = Some(square);
        self.uncovered[(!side).index()] = Some(!square);
    }

    fn hear(&mut self, mv: Move) {
        self.play(mv);
    }

    /// The player keeps to its own limits.
    fn reply(&mut self, _: impl FnMut() -> bool) -> Move {
        let mut among = self.game.legal_moves();
        // A pass could end the game in its favour, but not every host would agree.
        among.retain(|mv| mv != "pass");
        if let Some(square) = self.uncovered[self.game.side().index()] {
            let start = if square == Square::Five { "e10" } else { "j5" };
            among.retain(|mv| mv.split(',').any(|cell| cell == start));
        }
        let report = self.game.think_aloud(&mut self.player, &self.limits, &among, &|_| {});
        self.play(report.ok().and_then(|report| coded(&report.mv)).unwrap_or(Move::PASS))
    }
}
