//! The default build beside one compiled for this very processor.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::Args;
use crate::measure::{Trial, medians, output, timed};

const WORK: [(&str, &str); 5] = [
    ("bench chess", ""),
    ("bench connect4", ""),
    ("best connect4 --player mcts --nodes 1M", ""),
    ("perft connect4 10", ""),
    ("solve connect4 --no-book --threads 1", "4453\n"),
];

pub fn run(args: &Args) -> Result<()> {
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let mut build = Command::new("cargo");
    build.args(["build", "--release", "--bin", "plyworks", "--target-dir", "target/native"]);
    output(build.current_dir(root).env("RUSTFLAGS", "-C target-cpu=native"), "")?;
    let native = root.join("target/native/release/plyworks");

    println!(
        "| command | default build | `target-cpu=native` | default takes |\n|---|---|---|---|"
    );
    for (work, input) in WORK {
        let trial = |program: &Path| -> Trial {
            let mut command = Command::new(program);
            command.args(work.split(' '));
            Box::new(move || {
                let (result, seconds) = timed(|| output(&mut command, input));
                result.map(|_| seconds)
            })
        };
        let seconds = medians(15, &mut [trial(&args.plyworks), trial(&native)])?;
        println!(
            "| `{work}` | {:.2} s | {:.2} s | {:.2} of it |",
            seconds[0],
            seconds[1],
            seconds[0] / seconds[1]
        );
    }
    Ok(())
}
