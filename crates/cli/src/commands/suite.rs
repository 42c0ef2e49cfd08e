//! `plyworks suite`

use std::path::PathBuf;

use plyworks::games::chess::Epd;
use plyworks::{AnyGame, AnyPlayer, BadInput, Limits, Notation, Options, Registry, Score, perft};
use plyworks_lab::files::{self, Lines};
use serde_json::json;

use crate::args::LimitArgs;
use crate::failure::{Failure, Skipped};
use crate::file_args::{ForceArgs, LogArgs};
use crate::output::{self, Output, cells, printable, progress, show_move, table};

const MAX_LINE_BYTES: usize = 64 << 10;
const MAX_TESTS: usize = 200_000;
const MAX_PERFT_DEPTH: u32 = 15;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Chess positions in EPD, each with `bm`, `am`, `dm` or perft counts (`D1`, `D2`…)
    #[arg(value_name = "FILE.epd")]
    file: PathBuf,
    /// The player that is tested
    #[arg(long, default_value = "strong")]
    player: String,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// A position, and what is expected there. Moves are in SAN.
struct Test {
    epd: Epd,
    best: Vec<String>,
    avoid: Vec<String>,
    /// The moves to mate; negative if the side to move is mated.
    mate: Option<i32>,
    /// The depths and their counts.
    perft: Vec<(u32, u64)>,
}

impl Test {
    fn read(line: &str) -> Result<Self, BadInput> {
        let epd: Epd = line.parse()?;
        let moves = |opcode| -> Result<Vec<String>, BadInput> {
            Ok(epd.moves(opcode)?.into_iter().map(|mv| epd.position().show_move(mv)).collect())
        };
        let counts = (1..=MAX_PERFT_DEPTH).filter_map(|depth| {
            let opcode = format!("D{depth}");
            let leaves = Options::parse_number(&epd.text(&opcode)?, 0..=u64::MAX);
            Some(leaves.map(|leaves| (depth, leaves)).map_err(|error| error.within(opcode)))
        });
        let (best, avoid, mate, perft) =
            (moves("bm")?, moves("am")?, epd.mate()?, counts.collect::<Result<_, _>>()?);
        let test = Self { epd, best, avoid, mate, perft };
        if test.perft.is_empty() && !test.needs_move() {
            return Err(BadInput::new("it has nothing to test; give it `bm`, `am`, `dm` or `D1`"));
        }
        Ok(test)
    }

    fn needs_move(&self) -> bool {
        !self.best.is_empty() || !self.avoid.is_empty() || self.mate.is_some()
    }

    fn expectation(&self) -> String {
        let best = (!self.best.is_empty()).then(|| self.best.join(" or "));
        let avoid = (!self.avoid.is_empty()).then(|| format!("not {}", self.avoid.join(" or ")));
        let mate = self.mate.map(|moves| {
            format!("{} in {}", if moves > 0 { "mate" } else { "mated" }, moves.abs())
        });
        [best, avoid, mate].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The perft counts that are no deeper than the depth limit.
    fn counts(&self, limits: &Limits) -> impl Iterator<Item = &(u32, u64)> {
        self.perft.iter().filter(|(depth, _)| limits.depth.is_none_or(|most| *depth <= most))
    }

    /// What was expected and what was found, if they differ.
    fn run(
        &self,
        game: &dyn AnyGame,
        player: &mut AnyPlayer,
        limits: &Limits,
        nodes: &mut u64,
    ) -> Result<Option<[String; 2]>, Failure> {
        for &(depth, expected) in self.counts(limits) {
            let found = perft(self.epd.position(), depth);
            *nodes += found;
            if found != expected {
                let expected = format!("{expected} leaves at depth {depth}");
                return Ok(Some([expected, found.to_string()]));
            }
        }
        if !self.needs_move() {
            return Ok(None);
        }
        player.new_game(game).map_err(plyworks::ThinkError::from)?;
        let report = game.think(player, limits)?;
        *nodes += report.nodes;
        let mv = show_move(game, &report.mv);
        let mates = self.mate.is_none_or(|moves| match 2 * moves.unsigned_abs() {
            plies if moves > 0 => report.score >= Score::win_in(plies),
            plies => report.score <= Score::loss_in(plies),
        });
        let right =
            mates && (self.best.is_empty() || self.best.contains(&mv)) && !self.avoid.contains(&mv);
        Ok((!right).then(|| [self.expectation(), format!("{mv} ({})", report.score)]))
    }
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let mut outputs = args.force.outputs().reading([&args.file]).reading_specs([&args.player]);
    let opening = args.log.with_engines(registry, &mut outputs)?.game("chess")?;
    let (mut player, limits) = (opening.player(&args.player)?, args.limits.limits());
    let set_up = |test: &Test| {
        let mut game = opening.clone();
        game.set_position(&test.epd.position().to_string())?;
        if test.needs_move() && game.outcome().is_some() {
            return Err(BadInput::game_over());
        }
        Ok(game)
    };

    let (mut tests, mut bad_lines) = (Vec::new(), Skipped::default());
    let read = |line: &str| Test::read(line).and_then(|test| set_up(&test).map(|_| test));
    for (line, test) in files::items(Lines::open(&args.file, MAX_LINE_BYTES)?, read) {
        let at_line = |error| files::at_line(&args.file, line, error);
        tests.extend(bad_lines.note(test.map_err(at_line)).map(|test| (line, test)));
        if tests.len() > MAX_TESTS {
            let error = BadInput::new(format!("there are more than {MAX_TESTS} positions"));
            return Err(at_line(error).into());
        }
    }
    if tests.is_empty() {
        return Err(Failure::input(format!("{} holds no test positions", args.file.display())));
    }

    let listed = tests.len();
    tests.retain(|(_, test)| test.needs_move() || test.counts(&limits).next().is_some());
    let skipped = listed - tests.len();

    let (mut misses, mut nodes, start) = (Vec::new(), 0, std::time::Instant::now());
    let bar = progress(Some(tests.len() as u64), "{bar:16} {pos}/{len} ({eta} left)  {msg}");
    for (line, test) in bar.wrap_iter(tests.iter()) {
        if let Some(miss) = test.run(&*set_up(test)?, &mut player, &limits, &mut nodes)? {
            misses.push((line, test.epd.text("id"), test.epd.position().to_string(), miss));
            bar.set_message(format!("{} missed", misses.len()));
        }
    }
    drop(bar);
    let (total, solved, seconds) =
        (tests.len(), tests.len() - misses.len(), start.elapsed().as_secs_f64());
    out.result(
        || {
            let misses = misses.iter().map(|(line, id, position, [expected, found])| json!({"line": line, "id": id, "position": position, "expected": expected, "found": found}));
            json!({"positions": total, "solved": solved, "skipped": skipped, "misses": misses.collect::<Vec<_>>(), "nodes": nodes, "seconds": seconds})
        },
        || {
            let rows = misses.iter().map(|(line, id, position, [expected, found])| vec![line.to_string(), id.clone().unwrap_or_default(), expected.clone(), found.clone(), position.clone()]);
            let header = (solved < total).then(|| cells(&["line", "id", "expected", "found", "position"]));
            let rows: Vec<_> = header.into_iter().chain(rows).collect();
            let skipped = if skipped > 0 { format!("; skipped {skipped} with no count within --depth") } else { String::new() };
            printable(&format!("{}Solved {solved} of {total}, with {} in {seconds:.1} s{skipped}", table("", "><<<<", rows), output::nodes(nodes)))
        },
    )?;
    bad_lines.finish("line")
}
