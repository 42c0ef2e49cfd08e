//! The project's own tasks: `cargo xtask TASK`.

mod firmware;
mod python;
mod site;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

const BOOK: &str = "crates/games/src/connect4/book.txt";
const CONNECT4_SETS: [&str; 6] =
    ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1", "Test_L1_R2", "Test_L1_R3"];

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
    /// Build the Arduino's firmware; it needs Rust's component rust-src, avr-gcc and avr-libc
    Firmware {
        /// With the classic greedy player in place of the search
        #[arg(long)]
        greedy: bool,
        /// Also build a program that runs it in simavr
        #[arg(long)]
        simulator: bool,
    },
    /// Run the checks that are too slow for CI; they need PLYWORKS_TEST_DATA
    Full {
        /// Only these [default: all]
        checks: Vec<Check>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Check {
    /// Every public Connect Four position
    Solver,
    /// Every public count of chess's perft
    Perft,
    /// 200 games of the opening book
    Book,
    /// Installing the Python package from a wheel and from git, and a cluster of two nodes
    Python,
}

impl Check {
    fn run(&self) -> Result<()> {
        match self {
            Self::Solver => solve_public_sets(),
            Self::Perft => {
                run(cargo("test", "")
                    .args("-p plyworks-games --test chess -- --ignored".split(' ')))
            }
            Self::Book => bench(&["book".into()]),
            Self::Python => python::check(),
        }
    }
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench { args } => bench(&args),
        Task::Book => book(),
        Task::Site { out } => site::build(&out.unwrap_or_else(|| target().join("site"))),
        Task::Firmware { greedy, simulator } => {
            firmware::build(greedy)?;
            if simulator { firmware::build_simulator() } else { Ok(()) }
        }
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

fn run(command: &mut Command) -> Result<()> {
    ensure!(
        command.status().with_context(|| format!("cannot start {command:?}"))?.success(),
        "{command:?} failed"
    );
    Ok(())
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(output.stdout)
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
    let text = output(cargo("run", "").args([
        "--package",
        "plyworks-games",
        "--example",
        "connect4_book",
    ]))?;
    let draft = root().join(BOOK).with_extension("new");
    std::fs::write(&draft, &text)?;
    std::fs::rename(draft, root().join(BOOK))?;
    println!("wrote {} bytes to {BOOK}", text.len());
    Ok(())
}

fn solve_public_sets() -> Result<()> {
    let data = PathBuf::from(
        std::env::var_os("PLYWORKS_TEST_DATA").context("PLYWORKS_TEST_DATA is not set")?,
    );
    let plyworks = plyworks()?;
    for name in CONNECT4_SETS {
        let (path, start) = (data.join("connect4").join(name), std::time::Instant::now());
        let expected = std::fs::read_to_string(&path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let answers = String::from_utf8(output(
            Command::new(&plyworks).args(["solve", "connect4", "--no-book"]).arg(&path),
        )?)?;
        ensure!(answers.lines().eq(expected.lines()), "a score in {name} is wrong");
        println!("{name}: {} positions right in {:.1?}", answers.lines().count(), start.elapsed());
    }
    Ok(())
}
