//! Timing on a machine whose speed drifts.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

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
