//! The board's side of the protocol, on a line whose time is scripted.

use std::collections::VecDeque;

use plyworks_contest::*;
use plyworks_core::Rng;

/// Each look at it takes a millisecond. `~` is a silence of over a second, and `.` of a millisecond.
struct Script {
    input: VecDeque<u8>,
    now: u32,
    last_byte: u32,
    replies: Vec<String>,
    slowest: u32,
}

impl Line for Script {
    fn receive(&mut self) -> Received {
        self.now += 1;
        match self.input.pop_front() {
            None => Received::Closed,
            Some(b'.') => Received::Nothing,
            Some(byte) => {
                self.last_byte = self.now;
                Received::Byte(byte)
            }
        }
    }

    fn send(&mut self, bytes: &[u8]) {
        self.slowest = self.slowest.max(self.now - self.last_byte);
        self.replies.push(String::from_utf8(bytes.into()).unwrap());
    }

    fn millis(&mut self) -> u16 {
        self.now as u16
    }
}

fn replies(input: &[u8]) -> Vec<String> {
    let spell = |&byte| if byte == b'~' { vec![b'.'; 1100] } else { vec![byte] };
    let input = input.iter().flat_map(spell).collect();
    // The timer wraps in the first move.
    let mut script = Script { input, now: 65_000, last_byte: 0, replies: Vec::new(), slowest: 0 };
    serve(&mut script, &mut Contestant::new(Style::Search));
    assert!(script.slowest < 950, "{}", script.slowest);
    script.replies
}

fn covers(reply: &str, square: Square) -> bool {
    Move::from_code(reply.as_bytes().try_into().unwrap()).unwrap().covers(square)
}

#[test]
fn it_names_itself_and_starts_on_the_square_that_it_is_given() {
    let said = replies(b"0~25~9~2A~35abu0~3A56u0~2a~");
    assert_eq!((said.len(), &*said[0]), (6, "1PW"));
    let squares = [Square::Five, Square::Ten, Square::Five, Square::Ten, Square::Ten];
    assert!(said[1..].iter().zip(squares).all(|(reply, square)| covers(reply, square)));
}

#[test]
fn every_message_reads_back() {
    let mv = Move::from_code(*b"92a0").unwrap();
    for message in [
        Message::Identify,
        Message::Open(Square::Ten),
        Message::Follow(Square::Five, mv),
        Message::Follow(Square::Ten, Move::PASS),
        Message::Answer(mv),
        Message::Answer(Move::PASS),
        Message::GameOver,
    ] {
        let mut reader = Reader::default();
        let read = |byte| {
            reader.push(byte);
            reader.next()
        };
        assert_eq!(message.bytes().filter_map(read).collect::<Vec<_>>(), [message]);
    }
}

#[test]
fn noise_within_and_between_messages_changes_nothing() {
    assert_eq!(replies(b"\xff\0zq2\r\n5~78 4a...b\x80U0~"), replies(b"25~4abu0~"));
}

#[test]
fn a_truncated_message_is_dropped() {
    let clean = replies(b"0~25~");
    for stump in ["2", "3", "35", "3A5", "4", "45", "456", "456u", "40", "4000"] {
        assert_eq!(replies(format!("{stump}~0~25~").as_bytes()), clean, "{stump}");
    }
    assert_eq!(replies(b"450~25~"), clean);
}

#[test]
fn an_illegal_move_counts_as_a_pass() {
    let after_a_pass = replies(b"25~40000~");
    for illegal in ["55a0", "11j0", "eea0"] {
        assert_eq!(replies(format!("25~4{illegal}~").as_bytes()), after_a_pass);
    }
}

#[test]
fn a_move_outside_a_game_gets_a_pass() {
    assert_eq!(replies(b"4abu0~"), ["0000"]);
    assert_eq!(replies(b"25~94abu0~")[1], "0000");
}

#[test]
fn a_new_message_ends_the_thinking() {
    assert_eq!(replies(b"2A.....9025~"), replies(b"0~25~"));
}

#[test]
fn after_any_bytes_the_next_game_starts_clean() {
    let clean = replies(b"0~3A56u0~");
    for seed in 0..100 {
        let (mut rng, alphabet) = (Rng::new(seed), b"0023344445559aAbu17.~\xff");
        let mut input: Vec<_> = (0..60).map(|_| alphabet[rng.below(alphabet.len())]).collect();
        input.extend(b"~0~3A56u0~");
        assert!(replies(&input).ends_with(&clean), "{}", input.escape_ascii());
    }
}
