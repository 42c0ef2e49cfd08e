//! What can be typed during a game.

use std::path::Path;

use plyworks::{BadInput, Seat};

pub(super) const HELP: &str = "\
MOVE                play it; `moves` lists the legal ones
hint                get the idea; ask again for the piece and the move
undo, redo          take back your last move, or play it again
stop, go            pause the computer; let it go on, or make it move now
level N             set the computer's level, from 1 to 10
first P, second P   seat `human`, or a player such as mcts:nodes=5000; third P …
save FILE           write the game: .pgn, .blksgf, .mat, .pbn, or else a record
save --force FILE   the same, even if other games in the file are lost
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
    Seat(Seat, &'a str),
    /// With whether it is forced.
    Save(&'a Path, bool),
    Load(&'a Path),
    New,
    Flip,
    Resign,
    Help,
    Quit,
}

impl<'a> Command<'a> {
    pub(super) fn read(line: &'a str) -> Result<Self, BadInput> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let value = |example: &str| match rest.trim() {
            "" => Err(BadInput::new(format!("write it as in `{word} {example}`"))),
            value => Ok(value),
        };
        let file = |name: &'a str| Path::new(name.trim().trim_matches(['"', '\'']));
        Ok(match word.to_lowercase().as_str() {
            "moves" => Self::Moves,
            "hint" | "?" => Self::Hint,
            "undo" | "back" | "takeback" => Self::Undo,
            "redo" => Self::Redo,
            "stop" | "pause" => Self::Stop,
            "go" => Self::Go,
            "level" => Self::Level(value("3")?),
            name if let Ok(seat) = crate::args::seat(name) => Self::Seat(seat, value("human")?),
            "save" => {
                let name = value("game.jsonl")?;
                match name.strip_prefix("--force ").or(name.strip_suffix(" --force")) {
                    None if name == "--force" => {
                        return Err(BadInput::new("write it as in `save --force game.jsonl`"));
                    }
                    forced => Self::Save(file(forced.unwrap_or(name)), forced.is_some()),
                }
            }
            "load" => Self::Load(file(value("game.jsonl")?)),
            "new" => Self::New,
            "flip" => Self::Flip,
            "resign" => Self::Resign,
            "help" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Play(line),
        })
    }
}
