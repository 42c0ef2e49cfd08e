//! The board's side of the protocol.

use plyworks_core::Side;

use crate::{Message, Move, Reader, Square};

const IDENTITY: &[u8] = b"1PW";
/// The contest allows a second. The rest is for the last node, the wire and a host's own delays.
const THINKING_MILLIS: u16 = 925;
/// A message that stays unfinished for this long is dropped.
const SILENCE_MILLIS: u16 = 200;

/// What a [`Line`] has for us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    /// The next byte.
    Byte(u8),
    /// Nothing yet.
    Nothing,
    /// Nothing ever again.
    Closed,
}

/// A serial line and a timer.
pub trait Line {
    /// The next byte, without waiting for one for more than a millisecond or so.
    fn receive(&mut self) -> Received;

    /// Sends some bytes.
    fn send(&mut self, bytes: &[u8]);

    /// A count of milliseconds, which may wrap.
    fn millis(&mut self) -> u16;
}

/// What keeps the game and chooses the moves.
pub trait BoardPlayer {
    /// A new game begins, in which it plays this side from this square.
    fn begin(&mut self, side: Side, square: Square);

    /// The opponent has moved. An illegal move counts as a pass.
    fn hear(&mut self, mv: Move);

    /// Chooses a move and plays it. `stop` says when the time is up, or the host has spoken again.
    fn reply(&mut self, stop: impl FnMut() -> bool) -> Move;
}

/// Plays games until the line closes.
pub fn serve(line: &mut impl Line, player: &mut impl BoardPlayer) {
    let (mut listener, mut is_playing) = (Listener::default(), false);
    while let Some(message) = listener.wait(line) {
        let asked = line.millis();
        match message {
            Message::Open(square) => player.begin(Side::First, square),
            Message::Follow(square, mv) => {
                player.begin(Side::Second, square);
                player.hear(mv);
            }
            Message::Answer(mv) if is_playing => player.hear(mv),
            Message::Answer(_) => line.send(&Move::PASS.code()),
            Message::Identify => line.send(IDENTITY),
            Message::GameOver => {}
        }
        is_playing = match message {
            Message::Open(_) | Message::Follow(..) => true,
            Message::Answer(_) => is_playing,
            Message::Identify | Message::GameOver => false,
        };
        if is_playing {
            let mv = player.reply(|| {
                listener.poll(line) || line.millis().wrapping_sub(asked) >= THINKING_MILLIS
            });
            // A host that has spoken again no longer waits for this move.
            if listener.heard.is_none() {
                line.send(&mv.code());
            }
        }
    }
}

#[derive(Default)]
struct Listener {
    reader: Reader,
    heard: Option<Message>,
    /// When the last byte came.
    last_byte: u16,
    is_closed: bool,
}

impl Listener {
    /// Reads what has come, up to the end of a message, and says whether it has one.
    #[inline(never)]
    fn poll(&mut self, line: &mut impl Line) -> bool {
        // A line that babbles must not keep the caller from its timer.
        for _ in 0..u8::MAX {
            self.heard = self.heard.or_else(|| self.reader.next());
            if self.heard.is_some() {
                break;
            }
            match line.receive() {
                Received::Byte(byte) => {
                    self.reader.push(byte);
                    self.last_byte = line.millis();
                }
                received => {
                    self.is_closed = received == Received::Closed;
                    if line.millis().wrapping_sub(self.last_byte) >= SILENCE_MILLIS {
                        self.reader = Reader::default();
                    }
                    break;
                }
            }
        }
        self.heard.is_some()
    }

    fn wait(&mut self, line: &mut impl Line) -> Option<Message> {
        while !self.poll(line) && !self.is_closed {}
        self.heard.take()
    }
}
