//! What can be typed during a game.

use std::path::Path;

use plyworks::{BadInput, Side};

pub(super) const HELP: &str = "\
MOVE                play it; `moves` lists the legal ones
hint                ask the strongest player
undo, redo          take back your last move, or play it again
stop, go            pause the computer; let it go on, or make it move now
level N             set the computer's level, from 1 to 10
first P, second P   seat `human`, or a player such as mcts:nodes=5000
save FILE           write the game: .pgn, .blksgf, or else a record
load FILE           go on with the first game of a file
new, flip, resign   start again, turn the board round, give up
quit                leave";

pub(super) enum Command<'a> {
    Play(&'a str),
    Moves,
    Hint,
    Undo,
    Redo,
    Stop,
    Go,
    Level(&'a str),
    Seat(Side, &'a str),
    Save(&'a Path),
    Load(&'a Path),
    New,
    Flip,
    Resign,
    Help,
    Quit,
}

impl<'a> Command<'a> {
    pub(super) fn read(line: &'a str) -> Result<Self, BadInput> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let value = |example: &str| match rest.trim() {
            "" => Err(BadInput::new(format!("write it as in `{word} {example}`"))),
            value => Ok(value),
        };
        let file = || value("game.jsonl").map(|name| Path::new(name.trim_matches(['"', '\''])));
        Ok(match word.to_lowercase().as_str() {
            "moves" => Self::Moves,
            "hint" | "?" => Self::Hint,
            "undo" | "back" | "takeback" => Self::Undo,
            "redo" => Self::Redo,
            "stop" | "pause" => Self::Stop,
            "go" => Self::Go,
            "level" => Self::Level(value("3")?),
            "first" => Self::Seat(Side::First, value("human")?),
            "second" => Self::Seat(Side::Second, value("level:5")?),
            "save" => Self::Save(file()?),
            "load" => Self::Load(file()?),
            "new" => Self::New,
            "flip" => Self::Flip,
            "resign" => Self::Resign,
            "help" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Play(line),
        })
    }
}
