//! The solver beside BitBully and c4: whole processes, without books, their answers checked.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Args;
use crate::measure::{Trial, medians, output, timed};

pub fn run(args: &Args) -> Result<()> {
    let head = |name: &str, count| -> Result<String> {
        let text = std::fs::read_to_string(args.data("connect4")?.join(name))
            .with_context(|| format!("cannot read {name}"))?;
        Ok(text.lines().take(count).flat_map(|line| [line, "\n"]).collect())
    };
    let ours = |threads: &str| {
        let mut command = Command::new(&args.plyworks);
        command.args(["solve", "connect4", "--no-book", "--threads", threads]);
        command
    };
    println!("| positions | one thread | two threads | BitBully | c4 |\n|---|---|---|---|---|");
    for (name, lines) in [
        ("first 200 of `Test_L1_R2`", head("Test_L1_R2", 200)?),
        ("first 20 of `Test_L1_R3`", head("Test_L1_R3", 20)?),
        ("the empty board", "- 1\n".into()),
    ] {
        let seconds = medians(5, &mut [trial(ours("1"), &lines), trial(ours("2"), &lines)])?;
        let (one, two) = (seconds[0], seconds[1]);
        let peer = |command: Option<Command>| -> Result<String> {
            let Some(command) = command else { return Ok("not run".into()) };
            let seconds = trial(command, &lines)()?;
            Ok(format!("{seconds:.1} s ({:.1}× ours)", seconds / one))
        };
        let (c4, bitbully) =
            (peer(args.c4.as_ref().map(Command::new))?, peer(args.python_peer("bitbully"))?);
        println!(
            "| {name} | {one:.2} s | {two:.2} s ({:.2}× as fast) | {bitbully} | {c4} |",
            one / two
        );
    }

    let easy = head("Test_L1_R1", 101)?;
    let launches: Result<Vec<_>> =
        easy.split_inclusive('\n').map(|line| trial(ours("1"), line)()).collect();
    let mut launches = launches?;
    launches.sort_by(f64::total_cmp);
    let [median, worst] = [launches[50], launches[100]].map(|seconds| seconds * 1e3);
    println!(
        "\nFrom launch to exit, for each of the first 101 of `Test_L1_R1`: median {median:.1} ms, slowest {worst:.1} ms."
    );
    Ok(())
}

/// Times a solver on lines of `MOVES SCORE`, which it must give back unchanged.
fn trial(mut command: Command, lines: &str) -> Trial<'_> {
    let positions: String =
        lines.lines().flat_map(|line| [line.split(' ').next().unwrap_or(line), "\n"]).collect();
    Box::new(move || {
        let (answers, seconds) = timed(|| output(&mut command, &positions));
        ensure!(answers? == lines, "{command:?} gave a wrong score");
        Ok(seconds)
    })
}
