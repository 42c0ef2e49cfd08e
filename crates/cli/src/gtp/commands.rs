//! What each command of GTP does. Either colour may move at any time, and no one passes.

use std::path::Path;
use std::time::Duration;

use plyworks::archive::{Format, Stored};
use plyworks::games::blokus::{Blokus, Move, read_colour};
use plyworks::{
    AnyGame, AnyPlayer, BadInput, Game, Limits, Notation, Options, Setting, Side, Spec, Step,
    Transcript, units,
};
use plyworks_lab::Games;
use plyworks_lab::files::Outputs;

use crate::saving::Saves;

/// Each command with its arguments.
const COMMANDS: [(&str, &str); 20] = [
    ("all_legal", "COLOUR"),
    ("clear_board", ""),
    ("cputime", ""),
    ("final_score", ""),
    ("genmove", "COLOUR"),
    ("known_command", "COMMAND"),
    ("limits", "KEY=VALUE,…"),
    ("list_commands", ""),
    ("loadsgf", "FILE [MOVE_NUMBER]"),
    ("name", ""),
    ("param", "[fixed_simulations N]"),
    ("play", "COLOUR MOVE"),
    ("protocol_version", ""),
    ("quit", ""),
    ("reg_genmove", "COLOUR"),
    ("savesgf", "FILE"),
    ("set_game", "Blokus Duo"),
    ("showboard", ""),
    ("undo", ""),
    ("version", ""),
];

pub(super) struct Engine {
    game: Box<dyn AnyGame>,
    player: AnyPlayer,
    limits: Limits,
    thinking_time: Duration,
    /// The game so far, for `savesgf`.
    transcript: Transcript,
    position: Blokus,
    /// The position before each move, with the number of steps that led to it.
    past: Vec<(Blokus, usize)>,
    outputs: Outputs,
    saves: Saves,
}

fn side(colour: &str) -> Result<Side, BadInput> {
    read_colour(colour).ok_or_else(|| BadInput::unknown("colour", colour, ["b", "w"]))
}

impl Engine {
    pub(super) fn new(
        game: Box<dyn AnyGame>,
        player: &str,
        limits: Limits,
        outputs: Outputs,
    ) -> Result<Self, BadInput> {
        Ok(Self {
            outputs,
            saves: Saves::default(),
            player: game.player(player)?,
            game,
            limits,
            thinking_time: Duration::ZERO,
            transcript: Transcript::new(Blokus::NAME),
            position: Blokus::default(),
            past: Vec::new(),
        })
    }

    /// A command that fails changes nothing.
    pub(super) fn obey(&mut self, command: &str, arguments: &[&str]) -> Result<String, BadInput> {
        let names = COMMANDS.map(|(name, _)| name);
        Ok(match (command, arguments) {
            ("all_legal", [colour]) => {
                self.placements(side(colour)?).iter().map(|mv| format!("{mv}\n")).collect()
            }
            ("cputime", []) => format!("{:.6}", self.thinking_time.as_secs_f64()),
            ("final_score", []) => self.score(),
            ("genmove" | "reg_genmove", [colour]) => {
                let mv = self.choose(side(colour)?)?;
                if mv != Move::PASS && command == "genmove" {
                    self.play(side(colour)?, &mv.to_string())?;
                }
                mv.to_string()
            }
            ("known_command", [name]) => names.contains(name).to_string(),
            ("list_commands", []) => names.join("\n"),
            ("name", []) => "Plyworks".into(),
            ("param", []) => format!("fixed_simulations {}", self.limits.nodes.unwrap_or(0)),
            ("protocol_version", []) => "2".into(),
            ("showboard", []) => format!("\n{}", self.position.diagram()),
            ("version", []) => env!("CARGO_PKG_VERSION").into(),
            _ => self.obey_silently(command, arguments).map(|()| String::new())?,
        })
    }

    /// The commands that have nothing to answer.
    fn obey_silently(&mut self, command: &str, arguments: &[&str]) -> Result<(), BadInput> {
        match (command, arguments) {
            ("clear_board", []) => self.load(Transcript::new(Blokus::NAME), usize::MAX)?,
            ("limits", _) => self.limits = read_limits(&arguments.join(","))?,
            ("loadsgf", [path]) => self.load(read_game(path)?, usize::MAX)?,
            ("loadsgf", [path, number]) => {
                self.load(read_game(path)?, Options::parse_number(number, 1..=usize::MAX)? - 1)?
            }
            ("param", ["fixed_simulations", "0"]) => self.limits.nodes = None,
            ("param", ["fixed_simulations", count]) => {
                self.limits.nodes = Some(units::nodes(count)?)
            }
            ("play", [colour, cells @ ..]) if !cells.is_empty() => {
                self.play(side(colour)?, &cells.join(" "))?
            }
            ("quit", _) => {}
            ("savesgf", [path]) => self.save(Path::new(path))?,
            ("set_game", [_, ..]) if arguments.join(" ").eq_ignore_ascii_case("Blokus Duo") => {
                self.load(Transcript::new(Blokus::NAME), usize::MAX)?
            }
            ("set_game", [_, ..]) => {
                let other = BadInput::quote(&arguments.join(" "));
                return Err(BadInput::new(format!("only Blokus Duo is played here, not {other}")));
            }
            ("undo", []) => {
                let (position, steps) =
                    self.past.pop().ok_or_else(|| BadInput::new("there is no move to undo"))?;
                self.position = position;
                self.transcript.steps.truncate(steps);
            }
            _ => {
                let known = COMMANDS.iter().find(|(name, _)| *name == command);
                let unknown =
                    || BadInput::unknown("command", command, COMMANDS.map(|(name, _)| name));
                let usage = format!("{command} {}", known.ok_or_else(unknown)?.1);
                return Err(BadInput::new(format!("write `{}`", usage.trim_end())));
            }
        }
        Ok(())
    }

    fn placements(&self, side: Side) -> Vec<Move> {
        let moves = self.position.with_turn(side).legal_moves();
        moves.into_iter().filter(|&mv| mv != Move::PASS).collect()
    }

    fn score(&self) -> String {
        let [black, white] = self.position.points().unwrap_or_default();
        match black - white {
            0 => "0".into(),
            lead => format!("{}+{}", if lead > 0 { 'B' } else { 'W' }, lead.abs()),
        }
    }

    fn choose(&mut self, side: Side) -> Result<Move, BadInput> {
        if self.placements(side).is_empty() {
            return Ok(Move::PASS);
        }
        self.game.set_position(&self.position.with_turn(side).to_string())?;
        let report = self.game.think(&mut self.player, &self.limits).map_err(BadInput::new)?;
        self.thinking_time += report.elapsed;
        report.mv.parse()
    }

    fn play(&mut self, side: Side, text: &str) -> Result<(), BadInput> {
        let before = self.position.with_turn(side);
        let blame = |error: BadInput| error.within(format!("move {}", BadInput::quote(text)));
        let mv = before.read_move(text).map_err(blame)?;
        if mv == Move::PASS {
            return Ok(());
        }
        self.past.push((self.position, self.transcript.steps.len()));
        if before != self.position {
            let mut pass = Step::new(Move::PASS.to_string());
            pass.leap = (!self.placements(!side).is_empty()).then(|| before.to_string());
            self.transcript.steps.push(pass);
        }
        self.transcript.steps.push(Step::new(mv.to_string()));
        self.position = before.after(mv);
        Ok(())
    }

    /// Starts afresh from a game after at most so many placements.
    fn load(&mut self, mut transcript: Transcript, placements: usize) -> Result<(), BadInput> {
        let mut position: Blokus = transcript.start.as_deref().unwrap_or_default().parse()?;
        let (mut past, mut kept) = (Vec::new(), 0);
        for step in &transcript.steps {
            match &step.leap {
                Some(leap) => position = leap.parse()?,
                None if step.mv.parse() == Ok(Move::PASS) => position.play(Move::PASS),
                None if past.len() == placements => break,
                None => {
                    past.push((position, kept));
                    position.play(step.mv.parse()?);
                }
            }
            kept += 1;
        }
        self.player.new_game(&*self.game).map_err(BadInput::new)?;
        self.saves = Saves::default();
        transcript.steps.truncate(kept);
        transcript.tags.retain(|(name, _)| name != "RE");
        (self.transcript, self.position, self.past) = (transcript, position, past);
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<(), BadInput> {
        self.transcript.result = self.position.outcome().map(Into::into);
        let game = Stored::of_transcript(0, self.transcript.clone());
        self.saves.save(game, path, Format::Sgf, self.outputs.clone())
    }
}

fn read_game(path: &str) -> Result<Transcript, BadInput> {
    // `-` would be our own input.
    let path = if path == "-" { "./-" } else { path };
    let first = Games::open(Path::new(path))?.next();
    let transcript =
        first.ok_or_else(|| BadInput::new(format!("{path} holds no game")))??.into_transcript();
    if transcript.game != Blokus::NAME {
        let game = BadInput::quote(&transcript.game);
        return Err(BadInput::new(format!("{path} holds a game of {game}")));
    }
    Ok(transcript)
}

fn read_limits(text: &str) -> Result<Limits, BadInput> {
    let spec: Spec = format!("limits:{text}").parse()?;
    let settings =
        ["time", "clock", "depth", "nodes", "threads", "seed"].map(|key| Setting::new(key, "", ""));
    let (options, mut limits) = (Options::new(&spec, &settings)?, Limits::new());
    limits.time = options.read("time", units::time)?;
    limits.clock = options.read("clock", units::clock)?;
    limits.depth = options.read("depth", units::depth)?;
    limits.nodes = options.read("nodes", units::nodes)?;
    limits.threads = options.read("threads", units::threads)?;
    limits.seed = options.read("seed", units::seed)?;
    Ok(limits)
}
