//! The host's messages, and finding them in a stream of bytes.

use crate::{Move, Square};

const LONGEST: usize = 6;

/// What the host says to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    /// `0`: answer `1` and a team code of two characters.
    Identify,
    /// `25` or `2A`: open, on this square.
    Open(Square),
    /// `35` or `3A` and a move: answer the opponent's first move, on this square.
    Follow(Square, Move),
    /// `4` and a move: answer the opponent's move.
    Answer(Move),
    /// `9`: the game is over.
    GameOver,
}

impl Message {
    /// The message as the host sends it.
    pub fn bytes(self) -> impl Iterator<Item = u8> {
        let (kind, square, mv) = match self {
            Self::Identify => (b'0', None, None),
            Self::Open(square) => (b'2', Some(square), None),
            Self::Follow(square, mv) => (b'3', Some(square), Some(mv)),
            Self::Answer(mv) => (b'4', None, Some(mv)),
            Self::GameOver => (b'9', None, None),
        };
        let square = square.map(|square| if square == Square::Five { b'5' } else { b'A' });
        [kind].into_iter().chain(square).chain(mv.into_iter().flat_map(Move::code))
    }
}

/// Why some bytes do not begin with a message.
enum Flaw {
    Unfinished,
    Wrong,
}

/// The message at the front of `bytes`, and its length.
fn parse(bytes: &[u8]) -> Result<(Message, usize), Flaw> {
    let square = || match bytes.get(1).ok_or(Flaw::Unfinished)? {
        b'5' => Ok(Square::Five),
        b'a' | b'A' => Ok(Square::Ten),
        _ => Err(Flaw::Wrong),
    };
    match bytes.first().ok_or(Flaw::Unfinished)? {
        b'0' => Ok((Message::Identify, 1)),
        b'2' => Ok((Message::Open(square()?), 2)),
        b'3' => Ok((Message::Follow(square()?, parse_move(&bytes[2..])?), 6)),
        b'4' => Ok((Message::Answer(parse_move(&bytes[1..])?), 5)),
        b'9' => Ok((Message::GameOver, 1)),
        _ => Err(Flaw::Wrong),
    }
}

fn parse_move(bytes: &[u8]) -> Result<Move, Flaw> {
    // The start of a code is sound if the rest of a sound one completes it.
    let mut code = if bytes.first() == Some(&b'0') { *b"0000" } else { *b"11a0" };
    code.iter_mut().zip(bytes).for_each(|(place, &byte)| *place = byte);
    let mv = Move::from_code(code).ok_or(Flaw::Wrong)?;
    if bytes.len() < code.len() { Err(Flaw::Unfinished) } else { Ok(mv) }
}

/// Takes bytes, and as an iterator gives the messages among them.
///
/// It passes over a byte that no message has, wherever that stands. If a message goes wrong, it
/// looks for the next from the second byte on.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    bytes: [u8; LONGEST],
    len: usize,
}

impl Reader {
    /// Takes a byte. Take out the messages before giving it the next.
    pub fn push(&mut self, byte: u8) {
        let is_used = matches!(byte.to_ascii_lowercase(), b'0'..=b'9' | b'a'..=b'u');
        if is_used && self.len < LONGEST {
            self.bytes[self.len] = byte;
            self.len += 1;
        }
    }

    fn discard(&mut self, count: usize) {
        self.bytes.copy_within(count.., 0);
        self.len -= count;
    }
}

impl Iterator for Reader {
    type Item = Message;

    fn next(&mut self) -> Option<Message> {
        loop {
            match parse(&self.bytes[..self.len]) {
                Ok((message, len)) => {
                    self.discard(len);
                    return Some(message);
                }
                Err(Flaw::Unfinished) => return None,
                Err(Flaw::Wrong) => self.discard(1),
            }
        }
    }
}
