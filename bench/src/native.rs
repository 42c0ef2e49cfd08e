//! The default build beside one compiled for this very processor.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::measure::{Trial, medians, output, timed};
use crate::{Args, root};

const WORK: [(&str, &str); 5] = [
    ("bench chess", ""),
    ("bench connect4", ""),
    ("best connect4 --player mcts --nodes 1M", ""),
    ("perft connect4 10", ""),
    ("solve connect4 --no-book --threads 1", "4453\n"),
];

pub fn run(args: &Args) -> Result<()> {
    let mut build = Command::new("cargo");
    build.args(["build", "--release", "--bin", "plyworks", "--target-dir", "target/native"]);
    output(build.current_dir(root()).env("RUSTFLAGS", "-C target-cpu=native"), "")?;
    let programs = [args.plyworks.clone(), root().join("target/native/release/plyworks")];

    println!(
        "| command | default build | `target-cpu=native` | default takes |\n|---|---|---|---|"
    );
    for (work, input) in WORK {
        let [default, native] = compare(&programs, work, input)?;
        println!("| `{work}` | {default:.2} s | {native:.2} s | {:.2} of it |", default / native);
    }
    Ok(())
}

/// The median seconds that two programs take for one command.
pub fn compare(programs: &[PathBuf; 2], work: &str, input: &str) -> Result<[f64; 2]> {
    let trial = |program| -> Trial {
        let mut command = Command::new(program);
        command.args(work.split(' '));
        Box::new(move || {
            let (result, seconds) = timed(|| output(&mut command, input));
            result.map(|_| seconds)
        })
    };
    let seconds = medians(15, &mut programs.each_ref().map(trial))?;
    Ok([seconds[0], seconds[1]])
}
