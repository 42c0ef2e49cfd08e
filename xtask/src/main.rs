//! The project's own tasks: `cargo xtask TASK`.

mod firmware;
mod full;
mod fuzz;
mod imports;
mod install;
mod licences;
mod npm;
mod python;
mod site;
mod wasm;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

use crate::full::Check;

const BOOK: &str = "crates/games/src/connect4/book.txt";

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure speed and strength beside the peers; `--help` lists the suites
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Rebuild Connect Four's opening book
    Book,
    /// Build the page as a static site; it needs Rust's target wasm32-unknown-unknown
    Site {
        /// The folder to write [default: target/site]
        #[arg(long, value_name = "FOLDER")]
        out: Option<PathBuf>,
    },
    /// Build the engines of the npm package in js/; it needs that target too
    Npm,
    /// Build the Arduino's firmware; it needs Rust's component rust-src, avr-gcc and avr-libc
    Firmware {
        /// With the classic greedy player in place of the search
        #[arg(long)]
        greedy: bool,
        /// Also build a program that runs it in simavr
        #[arg(long)]
        simulator: bool,
    },
    /// Check that imports follow the order of modules in docs/architecture.md
    Imports,
    /// Check that each dependency may be shipped under our licences
    Licences,
    /// Fuzz the parsers, one on each core; it needs a C++ compiler
    Fuzz(fuzz::Args),
    /// Run the checks that are too slow for CI; they need PLYWORKS_TEST_DATA
    Full {
        /// Only these [default: all]
        checks: Vec<Check>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench { args } => bench(&args),
        Task::Book => book(),
        Task::Site { out } => site::build(&out.unwrap_or_else(|| target().join("site"))),
        Task::Npm => npm::build(),
        Task::Firmware { greedy, simulator } => {
            firmware::build(greedy)?;
            if simulator { firmware::build_simulator() } else { Ok(()) }
        }
        Task::Imports => imports::check(root()),
        Task::Licences => licences::check(),
        Task::Fuzz(args) => args.run(),
        Task::Full { checks } if checks.is_empty() => {
            Check::value_variants().iter().try_for_each(Check::run)
        }
        Task::Full { checks } => checks.iter().try_for_each(Check::run),
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

fn target() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

/// A Cargo command on the release build of the workspace in `folder`.
fn cargo(verb: &str, folder: &str) -> Command {
    let mut command = Command::new("cargo");
    command
        .args([verb, "--release", "--quiet", "--manifest-path"])
        .arg(root().join(folder).join("Cargo.toml"));
    command
}

/// A Cargo command at the root, with only these arguments.
fn plain_cargo(args: &str) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root()).args(args.split(' '));
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

fn output(command: &mut Command) -> Result<String> {
    command.stderr(Stdio::inherit());
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the `plyworks` binary, and gives its path.
fn plyworks() -> Result<PathBuf> {
    run(cargo("build", "").args(["--bin", "plyworks"]))?;
    Ok(target().join("release/plyworks").with_extension(std::env::consts::EXE_EXTENSION))
}

fn bench(args: &[OsString]) -> Result<()> {
    run(cargo("run", "bench").args(["--", "--plyworks"]).arg(plyworks()?).args(args))
}

fn book() -> Result<()> {
    let example = ["--package", "plyworks-games", "--example", "connect4_book"];
    let text = output(cargo("run", "").args(example))?;
    let draft = root().join(BOOK).with_extension("new");
    std::fs::write(&draft, &text)?;
    std::fs::rename(draft, root().join(BOOK))?;
    println!("wrote {} bytes to {BOOK}", text.len());
    Ok(())
}
