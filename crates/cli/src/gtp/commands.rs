//! What each command of GTP does. Either colour may move at any time, and no one passes.

use std::path::Path;
use std::time::Duration;

use plyworks::archive::{Format, Stored};
use plyworks::games::blokus::{Variant, read_colour};
use plyworks::{
    AnyGame, AnyPlayer, BadInput, Limits, Options, Registry, Setting, Spec, Step, Transcript, units,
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
    ("set_game", "VARIANT"),
    ("showboard", ""),
    ("undo", ""),
    ("version", ""),
];

const PASS: &str = "pass";

pub(super) struct Engine {
    registry: Registry,
    variant: &'static Variant,
    /// The player's spec, from which one is made for each variant.
    spec: String,
    player: AnyPlayer,
    limits: Limits,
    thinking_time: Duration,
    /// The game so far, for `savesgf`.
    transcript: Transcript,
    position: Box<dyn AnyGame>,
    /// The position before each move, with the number of steps that led to it.
    past: Vec<(Box<dyn AnyGame>, usize)>,
    outputs: Outputs,
    saves: Saves,
}

impl Engine {
    pub(super) fn new(
        registry: &Registry,
        game: &str,
        player: &str,
        limits: Limits,
        outputs: Outputs,
    ) -> Result<Self, BadInput> {
        let variant = variant_of(game)?;
        let position = registry.game(variant.spec)?;
        Ok(Self {
            registry: registry.clone(),
            variant,
            outputs,
            saves: Saves::default(),
            spec: player.into(),
            player: position.player(player)?,
            limits,
            thinking_time: Duration::ZERO,
            transcript: Transcript::new(variant.spec),
            position,
            past: Vec::new(),
        })
    }

    /// The position with a colour to move.
    fn turned(&self, colour: &str) -> Result<Box<dyn AnyGame>, BadInput> {
        let colours = Vec::from_iter(self.variant.colours.iter().map(|it| it[0].to_lowercase()));
        let in_duo = read_colour(colour).map(|side| side.index()).filter(|_| colours.len() == 2);
        let unknown = || BadInput::unknown("colour", colour, colours.iter().map(String::as_str));
        let seat = self.variant.seat(colour).or(in_duo).ok_or_else(unknown)?;
        let (mut game, position) = (self.position.clone(), self.position.position());
        let mut fields = Vec::from_iter(position.split(' '));
        fields[1] = &colours[seat];
        game.set_position(&fields.join(" ")).map(|()| game)
    }

    /// A command that fails changes nothing.
    pub(super) fn obey(&mut self, command: &str, arguments: &[&str]) -> Result<String, BadInput> {
        let names = COMMANDS.map(|(name, _)| name);
        Ok(match (command, arguments) {
            ("all_legal", [colour]) => {
                placements(&*self.turned(colour)?).iter().map(|mv| format!("{mv}\n")).collect()
            }
            ("cputime", []) => format!("{:.6}", self.thinking_time.as_secs_f64()),
            ("final_score", []) => self.score(),
            ("genmove" | "reg_genmove", [colour]) => {
                let mv = self.choose(colour)?;
                if mv != PASS && command == "genmove" {
                    self.play(colour, &mv)?;
                }
                mv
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
            ("clear_board", []) => self.load(Transcript::new(self.variant.spec), usize::MAX)?,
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
                self.play(colour, &cells.join(" "))?
            }
            ("quit", _) => {}
            ("savesgf", [path]) => self.save(Path::new(path))?,
            ("set_game", [_, ..]) => {
                self.load(Transcript::new(Variant::named(&arguments.join(" "))?.spec), usize::MAX)?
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

    /// The lead of one of two players, or else each seat's points.
    fn score(&self) -> String {
        let points = self.position.points().unwrap_or_default();
        if self.position.nature().team_count() > 2 {
            return Vec::from_iter(points.iter().map(i32::to_string)).join(" ");
        }
        match points.chunks(2).map(|pair| pair[0] - pair[1]).sum::<i32>() {
            0 => "0".into(),
            lead => format!("{}+{}", if lead > 0 { 'B' } else { 'W' }, lead.abs()),
        }
    }

    fn choose(&mut self, colour: &str) -> Result<String, BadInput> {
        let game = self.turned(colour)?;
        if placements(&*game).is_empty() {
            return Ok(PASS.into());
        }
        let report = game.think(&mut self.player, &self.limits).map_err(BadInput::new)?;
        self.thinking_time += report.elapsed;
        Ok(report.mv)
    }

    fn play(&mut self, colour: &str, text: &str) -> Result<(), BadInput> {
        let mut game = self.turned(colour)?;
        if text.eq_ignore_ascii_case(PASS) && placements(&*game).is_empty() {
            return Ok(());
        }
        let (before, seat) = (game.position(), game.mover());
        game.play(text)?;
        self.past.push((self.position.clone(), self.transcript.steps.len()));
        while self.position.mover() != seat {
            let mut pass = Step::new(PASS);
            if self.position.play(PASS).is_err() {
                self.position.set_position(&before)?;
                pass.leap = Some(before.clone());
            }
            self.transcript.steps.push(pass);
        }
        self.transcript.steps.extend(game.played().into_iter().map(Step::new));
        self.position = game;
        Ok(())
    }

    /// Starts afresh from a game after at most so many placements.
    fn load(&mut self, mut transcript: Transcript, placements: usize) -> Result<(), BadInput> {
        let variant = variant_of(&transcript.game)?;
        let (mut position, mut past, mut kept) = (self.registry.game(variant.spec)?, Vec::new(), 0);
        transcript.start.iter().try_for_each(|start| position.set_position(start))?;
        for step in &transcript.steps {
            match &step.leap {
                Some(leap) => position.set_position(leap)?,
                None if step.mv == PASS => position.replay(PASS)?,
                None if past.len() == placements => break,
                None => {
                    past.push((position.clone(), kept));
                    position.replay(&step.mv)?;
                }
            }
            kept += 1;
        }
        if variant != self.variant {
            (self.player, self.variant) = (position.player(&self.spec)?, variant);
        }
        self.player.new_game(&*position).map_err(BadInput::new)?;
        self.saves = Saves::default();
        transcript.steps.truncate(kept);
        transcript.tags.retain(|(name, _)| name != "RE");
        (self.transcript, self.position, self.past) = (transcript, position, past);
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<(), BadInput> {
        self.transcript.result = self.position.rewards();
        let game = Stored::of_transcript(0, self.transcript.clone());
        self.saves.save(game, path, Format::Sgf, self.outputs.clone())
    }
}

fn placements(game: &dyn AnyGame) -> Vec<String> {
    game.legal_moves().into_iter().filter(|mv| mv != PASS).collect()
}

fn variant_of(game: &str) -> Result<&'static Variant, BadInput> {
    let spec: Spec = game.parse()?;
    let is_standard = spec.get("rules").is_none_or(|it| it.eq_ignore_ascii_case("standard"));
    let refusal =
        || format!("GTP is for Blokus by the standard rules, not {}", BadInput::quote(game));
    Variant::of(&spec).filter(|_| is_standard).ok_or_else(|| BadInput::new(refusal()))
}

fn read_game(path: &str) -> Result<Transcript, BadInput> {
    // `-` would be our own input.
    let path = if path == "-" { "./-" } else { path };
    let first = Games::open(Path::new(path))?.next();
    Ok(first.ok_or_else(|| BadInput::new(format!("{path} holds no game")))??.into_transcript())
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
