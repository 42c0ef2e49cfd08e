//! A chess engine that speaks the Universal Chess Interface, as a player.

mod offer;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use plyworks::games::chess::Chess;
use plyworks::{
    AnyGame, BadInput, Bound, Candidate, Fault, Limits, Notation, Options, OutsideKind,
    OutsidePlayer, Report, Score, Setting, Source, Termination, units,
};

use self::offer::Offer;
use super::{Log, Patience, Process};

pub(super) fn kind(log: Option<Log>) -> OutsideKind {
    let option =
        Setting::new("option.", "", "sets one of the engine's options, as in option.Hash=64");
    let settings = [&super::SETTINGS[..], &[option]].concat();
    OutsideKind::new("uci", "a chess engine that speaks UCI", &settings, move |options, game| {
        if game.info().name != Chess::NAME {
            return Err(BadInput::new(format!("UCI engines play chess, not {}", game.info().name)));
        }
        let wanted =
            options.prefixed("option.").map(|(name, value)| (name.into(), value.into())).collect();
        let threads = options.read("threads", units::threads)?.unwrap_or(1);
        let lines = options.read("lines", units::lines)?.unwrap_or(1);
        let (mut process, patience) = super::start(options, log.clone())?;
        let (offers, sent) = (greet(&mut process, patience.start), BTreeMap::new());
        let engine =
            Uci { process, patience, offers, wanted, threads, lines, sent, in_step: false };
        // An engine that did not answer is not badly set up: it has failed, and forfeits.
        if let Ok(offers) = &engine.offers {
            engine.settings(offers, game)?;
        }
        Ok(Box::new(engine))
    })
}

fn greet(process: &mut Process, patience: Duration) -> Result<Vec<Offer>, Fault> {
    let mut offers = Vec::new();
    process.send("uci");
    process.expect(patience, &Limits::new(), |line| {
        offers.extend(Offer::read(line));
        (line == "uciok").then_some(())
    })?;
    Ok(offers)
}

struct Uci {
    process: Process,
    patience: Patience,
    /// The engine's options, or why it never listed them.
    offers: Result<Vec<Offer>, Fault>,
    /// The options that the spec sets.
    wanted: Vec<(String, String)>,
    /// As the latest limits have them.
    threads: usize,
    lines: usize,
    /// The command last sent for each option.
    sent: BTreeMap<String, String>,
    /// Whether every `go` has been answered.
    in_step: bool,
}

impl Uci {
    fn wants(&self, name: &str) -> bool {
        self.wanted.iter().any(|(wanted, _)| wanted.eq_ignore_ascii_case(name))
    }

    /// Each option to set, with its command: ours where the spec leaves them alone, then the spec's.
    fn settings(
        &self,
        offers: &[Offer],
        game: &dyn AnyGame,
    ) -> Result<Vec<(String, String)>, BadInput> {
        let find = |name: &str| offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name));
        let chess960 = start(game)?.is_chess960();
        if chess960 && find("UCI_Chess960").is_none() {
            return Err(BadInput::new("it does not play Chess960"));
        } else if self.threads > 1 && find("Threads").is_none() {
            return Err(BadInput::new("it has no option `Threads`, so give it threads=1"));
        }
        let ours = [
            ("Ponder", false.to_string()),
            ("OwnBook", false.to_string()),
            ("UCI_Chess960", chess960.to_string()),
            ("Threads", self.threads.to_string()),
            ("MultiPV", self.lines.to_string()),
        ];
        // Without this switch, an engine ignores the rating.
        let handicap = self.wants("UCI_Elo").then(|| ("UCI_LimitStrength", true.to_string()));
        let ours = ours.iter().chain(&handicap).filter(|(name, _)| !self.wants(name));
        let ours = ours.filter_map(|(name, value)| Some(Ok((find(name)?, value))));
        let wanted = self.wanted.iter().map(|(name, value)| {
            let known = offers.iter().map(|offer| offer.name.as_str());
            Ok((find(name).ok_or_else(|| BadInput::unknown("engine option", name, known))?, value))
        });
        let command = |setting: Result<(&Offer, &String), BadInput>| {
            setting.and_then(|(offer, value)| Ok((offer.name.clone(), offer.command(value)?)))
        };
        ours.chain(wanted).map(command).collect()
    }

    /// Sends the settings that have changed, and says whether any had.
    fn set_options(&mut self, game: &dyn AnyGame) -> Result<bool, Fault> {
        let offers = self.offers.as_ref().map_err(Fault::clone)?;
        let mut changes = self.settings(offers, game).map_err(Fault::crash)?;
        changes.retain(|(name, command)| self.sent.get(name) != Some(command));
        changes.iter().for_each(|(_, command)| self.process.send(command));
        let has_changed = !changes.is_empty();
        self.sent.extend(changes);
        Ok(has_changed)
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
        self.set_options(game)?;
        self.process.send("ucinewgame");
        self.await_ready()?;
        self.in_step = true;
        Ok(())
    }

    fn think(&mut self, game: &dyn AnyGame, limits: &Limits) -> Result<Report<String>, Fault> {
        if !self.in_step {
            self.new_game(game)?;
        }
        (self.threads, self.lines) = (limits.threads.unwrap_or(1), limits.lines.unwrap_or(1));
        if self.set_options(game)? {
            self.await_ready()?;
        }
        let (start, played) = (start(game).map_err(Fault::crash)?, game.played());
        let position =
            if start == Chess::default() { "startpos".into() } else { format!("fen {start}") };
        let keyword = if played.is_empty() { "" } else { " moves " };
        self.process.send(&format!("position {position}{keyword}{}", played.join(" ")));
        self.in_step = false;
        let (began, mut heard) = (Instant::now(), Heard::default());
        self.process.send(&go(limits));
        let wait = self.patience.for_move(limits);
        let mv = match self.process.expect(wait, limits, |line| heard.read(line)) {
            Err(fault) if fault.reason == Termination::Time => {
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
    let time = limits.move_time().map(|time| match time {
        Duration::MAX => " infinite".into(),
        _ => format!(" movetime {}", millis(time)),
    });
    let depth = limits.depth.map(|depth| format!(" depth {depth}"));
    let nodes = limits.nodes.map(|nodes| format!(" nodes {nodes}"));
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
        let bound = bounds.into_iter().find(|(word, _)| words.contains(word));
        let bound = bound.map_or(Bound::Exact, |(_, bound)| bound);
        self.depth = number("depth").map_or(self.depth, |depth| depth.clamp(0, 10_000) as u32);
        let line = after("pv").iter().map(|&mv| mv.into()).collect();
        self.lines.insert(number("multipv").unwrap_or(1) as u32, (score, bound, line));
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
        let best = best.unwrap_or_else(|| Candidate::new(mv, score, bound));
        let mut report = Report::new(Source::Engine, best, others);
        (report.depth, report.nodes) = (self.depth, self.nodes);
        if top.is_none() {
            report.candidates.clear();
        }
        report
    }
}
