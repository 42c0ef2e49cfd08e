//! Running programs, and timing them on a machine whose speed drifts.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use plyworks::{Limits, Registry};
use plyworks_lab::{Match, Standings};
use serde_json::Value;

pub type Trial<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

/// Each trial's median. They take turns, so that a drift touches them all alike.
pub fn medians(rounds: usize, trials: &mut [Trial]) -> Result<Vec<f64>> {
    let mut results = vec![Vec::new(); trials.len()];
    for _ in 0..rounds {
        for (trial, results) in trials.iter_mut().zip(&mut results) {
            results.push(trial()?);
        }
    }
    results.iter_mut().for_each(|results| results.sort_by(f64::total_cmp));
    Ok(results.iter().map(|results| results[rounds / 2]).collect())
}

/// What `work` gives, and the seconds that it takes.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// What a program prints for a short input.
pub fn output(command: &mut Command, input: &str) -> Result<String> {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {command:?}"))?;
    child.stdin.take().context("no standard input")?.write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// The result of a `plyworks` command.
pub fn json(command: &mut Command) -> Result<Value> {
    Ok(serde_json::from_str(&output(command.arg("--json"), "")?)?)
}

pub fn figure(report: &Value, key: &str) -> Result<f64> {
    report[key].as_f64().with_context(|| format!("no {key} in {report}"))
}

/// Plays matches of two players, and prints a row for each with its settings.
pub fn print_matches<'a>(matches: impl IntoIterator<Item = (&'a str, Command)>) -> Result<()> {
    println!("| players | settings | wins, draws, losses | score | Elo | time a move | forfeits |");
    println!("|---|---|---|---|---|---|---|");
    for (settings, mut command) in matches {
        let report = json(&mut command)?;
        let both = |cell: fn(&Value) -> Result<String>| {
            Ok::<_, anyhow::Error>(
                [cell(&report["players"][0])?, cell(&report["players"][1])?].join(", "),
            )
        };
        println!(
            "| {} | `{settings}` | {}, {}, {} | {:.1}% | {:+.0} ± {:.0} | {} | {} |",
            both(|player| Ok(player["name"].as_str().unwrap_or_default().into()))?,
            report["wins"],
            report["draws"],
            report["losses"],
            100.0 * figure(&report, "score")?,
            figure(&report, "elo")?,
            figure(&report, "elo_error")?,
            both(|player| Ok(format!("{:.1} ms", 1e3 * figure(player, "seconds_per_move")?)))?,
            both(|player| Ok(player["forfeits"].to_string()))?,
        );
    }
    Ok(())
}

/// A match of two players in this process, with a time for each move.
pub fn duel(game: &str, players: [&str; 2], time: Duration, games: u64) -> Match {
    let mut plan = Match::new(game, &players);
    (plan.games, plan.concurrency, plan.limits) = (games, 2, Limits::new().time(time).seed(100));
    plan
}

/// Plays a match, in which nobody may forfeit.
pub fn play(plan: &Match, registry: &Registry) -> Result<Standings> {
    let standings = plan.run(registry, |_| {})?;
    let forfeits = [0, 1].map(|player| &standings.totals(player).forfeits);
    ensure!(forfeits.iter().all(|forfeits| forfeits.is_empty()), "forfeits: {forfeits:?}");
    Ok(standings)
}

/// The headings of the [`result_cells`].
pub const RESULT: &str = "wins, draws, losses | score | Elo";

/// The first player's result, as cells of a table.
pub fn result_cells(standings: &Standings) -> Result<String> {
    let result = standings.versus(0, 1);
    let estimate = result.estimate().context("no game was played")?;
    Ok(format!(
        "{}, {}, {} | {:.1}% ± {:.1} | {:+.0} ± {:.0}",
        result.wins,
        result.draws,
        result.losses,
        100.0 * estimate.score,
        100.0 * estimate.score_error,
        estimate.elo,
        estimate.elo_error
    ))
}

/// Runs a program, and gives the most memory that Linux saw it hold.
pub fn peak_kibibytes(command: &mut Command) -> Result<f64> {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn()?, None);
    while child.try_wait()?.is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok()).or(peak);
        std::thread::sleep(Duration::from_millis(20));
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    peak.context("this suite needs Linux's /proc")
}

/// The processor time of all the programs that this one has run and waited for.
pub fn processor_seconds() -> Result<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").context("this suite needs Linux")?;
    // Fields 16 and 17 are the children's hundredths of a second, as users and in the kernel.
    let ticks = stat.split(' ').skip(15).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
}
