//! The `pipe` protocol: a line of JSON out and a line of text back, for a program in any language
//! and any game. `docs/matches.md` describes it.

use std::time::{Duration, Instant};

use plyworks::{
    AnyGame, Bound, Candidate, Fault, Limits, OutsideKind, OutsidePlayer, Report, Score, Source,
};
use serde_json::json;

use super::{Log, Patience, Process};

const VERSION: u32 = 1;

pub(super) fn kind(log: Option<Log>) -> OutsideKind {
    let about = "another program, asked in lines of JSON";
    OutsideKind::new("pipe", about, &super::SETTINGS, move |options, _| {
        let (process, patience) = super::start(options, log.clone())?;
        Ok(Box::new(Pipe { process, patience, in_step: false }))
    })
}

struct Pipe {
    process: Process,
    patience: Patience,
    /// Whether every request has been answered. If not, a new greeting passes over late answers.
    in_step: bool,
}

impl OutsidePlayer for Pipe {
    fn new_game(&mut self, game: &dyn AnyGame) -> Result<(), Fault> {
        let request = json!({"ask": "ready", "version": VERSION, "game": game.spec().to_string()});
        self.process.send(&request.to_string());
        let is_ready = |line: &str| line.eq_ignore_ascii_case("ready").then_some(());
        self.process.expect(self.patience.start, &Limits::new(), is_ready)?;
        self.in_step = true;
        Ok(())
    }

    fn think(&mut self, game: &dyn AnyGame, limits: &Limits) -> Result<Report<String>, Fault> {
        if !self.in_step {
            self.new_game(game)?;
        }
        let seconds = |time: Duration| time.as_secs_f64();
        let mut request = json!({
            "ask": "move",
            "position": game.position(),
            "turn": game.turn().to_string(),
            "played": game.played(),
            "moves": game.legal_moves(),
            "time": limits.move_time().map(seconds),
            "clock": limits.clock.map(|clock| seconds(clock.remaining)),
            "increment": limits.clock.map(|clock| seconds(clock.increment)),
            "moves_to_go": limits.clock.and_then(|clock| clock.moves_to_go),
            "depth": limits.depth,
            "nodes": limits.nodes,
            "seed": limits.seed.unwrap_or(0),
        });
        if !game.info().is_two_sided {
            (request["diagram"], request["points"]) = (game.diagram().into(), game.points().into());
            // A program that draws lots by its seed must not draw the same ones throughout a game.
            let plies = game.played().len();
            request["seed"] =
                plyworks::Rng::stream(limits.seed.unwrap_or(0), plies as u64).bits().into();
        }
        self.in_step = false;
        let start = Instant::now();
        self.process.send(&request.to_string());
        let mut report =
            self.process.expect(self.patience.for_move(limits), limits, read_answer)?;
        self.in_step = true;
        report.elapsed = start.elapsed();
        Ok(report)
    }
}

/// Reads `move MOVE [score N] [nodes N]`.
fn read_answer(line: &str) -> Option<Report<String>> {
    let words: Vec<_> = line.split_whitespace().collect();
    words.first().filter(|word| word.eq_ignore_ascii_case("move"))?;
    let after = |key: &str| {
        words.chunks_exact(2).find(|pair| pair[0].eq_ignore_ascii_case(key)).map(|pair| pair[1])
    };
    let number = |key| after(key)?.parse::<f64>().ok();
    let score = Score::estimate(number("score").unwrap_or(0.0) as i32);
    let best = Candidate::new(after("move").unwrap_or("").into(), score, Bound::Exact);
    let mut report = Report::new(Source::Engine, best, []);
    report.nodes = number("nodes").unwrap_or(0.0) as u64;
    if number("score").is_none() {
        report.candidates.clear();
    }
    Some(report)
}
