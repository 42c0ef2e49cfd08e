//! A chess engine that speaks the Universal Chess Interface, as a player.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use plyworks::games::chess::Chess;
use plyworks::{
    AnyGame, BadInput, Bound, Candidate, Fault, Limits, Notation, Options, OutsideKind,
    OutsidePlayer, Reason, Report, Score, Setting, Source,
};

use super::{Log, Patience, Process, crash};

/// An engine that has not greeted us by then has its options checked when it does.
const FIRST_WAIT: Duration = Duration::from_secs(1);

pub(super) fn kind(log: Option<Log>) -> OutsideKind {
    let option =
        Setting::new("option.", "", "sets one of the engine's options, as in option.Hash=64");
    let settings = [&super::SETTINGS[..], &[option]].concat();
    OutsideKind::new("uci", "a chess engine that speaks UCI", &settings, move |options, game| {
        if game.info().name != Chess::NAME {
            return Err(BadInput::new(format!("UCI engines play chess, not {}", game.info().name)));
        }
        let wanted: Vec<(String, String)> =
            options.prefixed("option.").map(|(name, value)| (name.into(), value.into())).collect();
        if let Some((name, _)) = wanted
            .iter()
            .find(|(name, value)| name.contains(['\n', '\r']) || value.contains(['\n', '\r']))
        {
            return Err(BadInput::new(format!(
                "option {} holds a line break",
                BadInput::quote(name)
            )));
        }
        let (mut process, patience) = super::start(options, log.clone())?;
        process.send("uci");
        let mut engine = Uci {
            process,
            patience,
            offered: Vec::new(),
            wanted,
            sent: BTreeMap::new(),
            greeted: false,
            in_step: false,
        };
        if engine.await_greeting(FIRST_WAIT.min(engine.patience.start)).is_ok() {
            engine.check_options()?;
        }
        Ok(Box::new(engine))
    })
}

struct Uci {
    process: Process,
    patience: Patience,
    /// The names of the engine's options.
    offered: Vec<String>,
    /// The options that the spec sets.
    wanted: Vec<(String, String)>,
    /// The value last sent for each option.
    sent: BTreeMap<String, String>,
    greeted: bool,
    /// Whether every `go` has been answered.
    in_step: bool,
}

impl Uci {
    fn await_greeting(&mut self, patience: Duration) -> Result<(), Fault> {
        if !self.greeted {
            self.process.expect(patience, &Limits::new(), |line| {
                let words: Vec<_> =
                    line.split_whitespace().take_while(|&word| word != "type").collect();
                if let ["option", "name", name @ ..] = &words[..] {
                    self.offered.push(name.join(" "));
                }
                (line == "uciok").then_some(())
            })?;
        }
        self.greeted = true;
        Ok(())
    }

    fn offers(&self, name: &str) -> Option<&String> {
        self.offered.iter().find(|offered| offered.eq_ignore_ascii_case(name))
    }

    fn check_options(&self) -> Result<(), BadInput> {
        match self.wanted.iter().find(|(name, _)| self.offers(name).is_none()) {
            Some((name, _)) => Err(BadInput::unknown(
                "engine option",
                name,
                self.offered.iter().map(String::as_str),
            )),
            None => Ok(()),
        }
    }

    /// Sets the spec's options, and any of `defaults` that it leaves alone and the engine has.
    fn set_options(&mut self, defaults: &[(&str, String)]) -> bool {
        let is_wanted =
            |name: &str| self.wanted.iter().any(|(wanted, _)| wanted.eq_ignore_ascii_case(name));
        let defaults = defaults
            .iter()
            .filter(|(name, _)| !is_wanted(name))
            .map(|(name, value)| (*name, value));
        let all = defaults.chain(self.wanted.iter().map(|(name, value)| (&**name, value)));
        let mut changes: Vec<_> = all
            .filter_map(|(name, value)| Some((self.offers(name)?.clone(), value.clone())))
            .collect();
        changes.retain(|(name, value)| self.sent.get(name) != Some(value));
        for (name, value) in &changes {
            self.process.send(&format!(
                "setoption name {name}{}{value}",
                if value.is_empty() { "" } else { " value " }
            ));
        }
        self.sent.extend(changes.iter().cloned());
        !changes.is_empty()
    }

    fn await_ready(&mut self) -> Result<(), Fault> {
        self.process.send("isready");
        self.process
            .expect(self.patience.start, &Limits::new(), |line| (line == "readyok").then_some(()))
    }
}

/// The position from which the game's moves were played.
fn start(game: &dyn AnyGame) -> Result<Chess, BadInput> {
    let opening = Chess::start(&Options::new(game.spec(), Chess::SETTINGS)?)?;
    game.start().and_then(|fen| opening.read_position(&fen)).unwrap_or(Ok(opening))
}

impl OutsidePlayer for Uci {
    fn new_game(&mut self, game: &dyn AnyGame) -> Result<(), Fault> {
        self.await_greeting(self.patience.start)?;
        self.check_options().map_err(crash)?;
        let chess960 = start(game).map_err(crash)?.is_chess960();
        if chess960 && self.offers("UCI_Chess960").is_none() {
            return Err(crash("it does not play Chess960"));
        }
        let defaults = [("Ponder", false), ("OwnBook", false), ("UCI_Chess960", chess960)]
            .map(|(name, on)| (name, on.to_string()));
        self.set_options(&defaults);
        if !self.sent.keys().any(|name| name.eq_ignore_ascii_case("Threads")) {
            self.set_options(&[("Threads", "1".into())]);
        }
        self.process.send("ucinewgame");
        self.await_ready()?;
        self.in_step = true;
        Ok(())
    }

    fn think(&mut self, game: &dyn AnyGame, limits: &Limits) -> Result<Report<String>, Fault> {
        if !self.in_step {
            self.new_game(game)?;
        }
        if self.set_options(
            &[("Threads", limits.threads), ("MultiPV", limits.lines)]
                .map(|(name, count)| (name, count.unwrap_or(1).to_string())),
        ) {
            self.await_ready()?;
        }
        let (start, played) = (start(game).map_err(crash)?, game.played());
        let position =
            if start == Chess::default() { "startpos".into() } else { format!("fen {start}") };
        self.process.send(&format!(
            "position {position}{}{}",
            if played.is_empty() { "" } else { " moves " },
            played.join(" ")
        ));
        self.in_step = false;
        let (began, mut heard) = (Instant::now(), Heard::default());
        self.process.send(&go(limits));
        let mv = match self
            .process
            .expect(self.patience.for_move(limits), limits, |line| heard.read(line))
        {
            Err(fault) if fault.reason == Reason::Time => {
                self.process.send("stop");
                let grace =
                    if limits.stop_raised() { self.patience.grace } else { return Err(fault) };
                self.process.expect(grace, &Limits::new(), |line| heard.read(line))?
            }
            answer => answer?,
        };
        self.in_step = true;
        let elapsed = began.elapsed();
        let mut report = heard.report(mv, game);
        report.elapsed = elapsed;
        Ok(report)
    }
}

impl Drop for Uci {
    fn drop(&mut self) {
        self.process.send("quit");
    }
}

fn go(limits: &Limits) -> String {
    // Some engines take a time of zero for no limit.
    let millis = |time: Duration| time.as_millis().max(1);
    let clock = limits.clock.map(|clock| {
        let (time, increment) = (millis(clock.remaining), clock.increment.as_millis());
        let moves =
            clock.moves_to_go.map(|moves| format!(" movestogo {moves}")).unwrap_or_default();
        format!(" wtime {time} btime {time} winc {increment} binc {increment}{moves}")
    });
    let time = limits.move_time().map(|time| {
        if time == Duration::MAX {
            " infinite".into()
        } else {
            format!(" movetime {}", millis(time))
        }
    });
    let (depth, nodes) = (
        limits.depth.map(|depth| format!(" depth {depth}")),
        limits.nodes.map(|nodes| format!(" nodes {nodes}")),
    );
    [Some("go".into()), clock, time, depth, nodes].into_iter().flatten().collect()
}

/// What an engine has said of one search.
#[derive(Default)]
struct Heard {
    depth: u32,
    nodes: u64,
    /// The latest score and line for each place in the order of moves.
    lines: BTreeMap<u32, (Score, Bound, Vec<String>)>,
}

impl Heard {
    /// Takes in a line, and gives the move if it is the answer.
    fn read(&mut self, line: &str) -> Option<String> {
        let words: Vec<_> = line.split_whitespace().take_while(|&word| word != "string").collect();
        let after = |key| {
            &words[words.iter().position(|&word| word == key).map_or(words.len(), |at| at + 1)..]
        };
        let number = |key| after(key).first()?.parse::<i64>().ok();
        match *words.first()? {
            "bestmove" => return Some(words.get(1).copied().unwrap_or_default().into()),
            "info" => self.nodes = number("nodes").map_or(self.nodes, |nodes| nodes.max(0) as u64),
            _ => return None,
        }
        let plies = |moves: i64| 2 * moves.unsigned_abs().min(10_000) as u32;
        let mate = number("mate").map(|moves| {
            if moves > 0 { Score::win_in(plies(moves) - 1) } else { Score::loss_in(plies(moves)) }
        });
        let score = mate
            .or(number("cp").map(|value| Score::estimate(value.clamp(-100_000, 100_000) as i32)))?;
        let bounds = [("lowerbound", Bound::Lower), ("upperbound", Bound::Upper)];
        let bound = bounds
            .into_iter()
            .find(|(word, _)| words.contains(word))
            .map_or(Bound::Exact, |(_, bound)| bound);
        self.depth = number("depth").map_or(self.depth, |depth| depth.clamp(0, 10_000) as u32);
        self.lines.insert(
            number("multipv").unwrap_or(1) as u32,
            (score, bound, after("pv").iter().map(|&mv| mv.into()).collect()),
        );
        None
    }

    fn report(self, mv: String, game: &dyn AnyGame) -> Report<String> {
        let mut others = Vec::new();
        let top = self.lines.values().next().map(|&(score, bound, _)| (score, bound));
        for (score, bound, mut line) in self.lines.into_values() {
            line.truncate(game.show_line(&line).len());
            if let Some(first) = line.first() {
                let mut candidate = Candidate::new(first.clone(), score, bound);
                candidate.line = line;
                others.push(candidate);
            }
        }
        let (score, bound) = top.unwrap_or((Score::ZERO, Bound::Exact));
        let best = others.iter().position(|other| other.mv == mv).map(|at| others.remove(at));
        let mut report = Report::new(
            Source::Engine,
            best.unwrap_or_else(|| Candidate::new(mv, score, bound)),
            others,
        );
        (report.depth, report.nodes) = (self.depth, self.nodes);
        if top.is_none() {
            report.candidates.clear();
        }
        report
    }
}
