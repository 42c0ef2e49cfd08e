//! Running `fuzz/` under libFuzzer. Its coverage counters need no nightly compiler.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use crate::{cargo, output, root, run, target};

const SECONDS: u32 = 300;
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(Default, clap::Args)]
pub(crate) struct Args {
    /// Only these [default: all that fuzz/src/main.rs lists]
    parsers: Vec<String>,
    /// The time for each [default: 300]
    #[arg(long)]
    seconds: Option<u32>,
}

impl Args {
    pub(crate) fn run(&self) -> Result<()> {
        let (folder, fuzzer) = (target().join("fuzz"), build()?);
        let all = output(Command::new(&fuzzer).env_remove("PARSER"))?;
        let chosen = self.parsers.iter().map(String::as_str);
        let queue = Mutex::new(chosen.chain(all.lines().filter(|_| self.parsers.is_empty())));
        let next = || queue.lock().ok()?.next();
        let work = || {
            let fuzz = |parser| self.fuzz(&fuzzer, parser, &folder.join(parser)).err();
            std::iter::from_fn(next)
                .filter_map(fuzz)
                .inspect(|error| eprintln!("{error:#}"))
                .count()
        };
        let cores = std::thread::available_parallelism()?.get();
        let faults: usize = std::thread::scope(|scope| {
            let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            threads.into_iter().map(|thread| thread.join().unwrap_or(1)).sum()
        });
        ensure!(faults == 0, "{faults} parsers failed");
        Ok(())
    }

    /// Its inputs stay in `folder` for the next run, beside its log and any input that failed.
    fn fuzz(&self, fuzzer: &Path, parser: &str, folder: &Path) -> Result<()> {
        let log = folder.join("log");
        std::fs::create_dir_all(folder.join("inputs"))?;
        let status = Command::new(fuzzer)
            .env("PARSER", parser)
            .current_dir(folder)
            .arg(format!("-max_total_time={}", self.seconds.unwrap_or(SECONDS)))
            .arg(format!("-dict={}", root().join("fuzz/words.txt").display()))
            .args(["-timeout=20", "-rss_limit_mb=2048", "-close_fd_mask=1", "-max_len=16384"])
            .arg("inputs")
            .args(["fuzz/seeds", "crates/cli/tests/samples"].map(|seeds| root().join(seeds)))
            .stderr(File::create(&log)?)
            .status()?;
        ensure!(status.success(), "{parser} failed; see {}", log.display());
        println!("{parser}: {}", std::fs::read_to_string(log)?.lines().last().unwrap_or_default());
        Ok(())
    }
}

fn build() -> Result<std::path::PathBuf> {
    // With a target named, build scripts are spared the flags.
    let host = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let folder = target().join("fuzz");
    run(cargo("build", "fuzz")
        .args(["--target", host.trim(), "--target-dir"])
        .arg(&folder)
        .env("RUSTFLAGS", COVERAGE))
    .context("cannot build the fuzzer")?;
    Ok(folder.join(host.trim()).join("release/plyworks-fuzz"))
}
