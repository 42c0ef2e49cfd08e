//! The checks that are too slow for CI.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::{bench, cargo, fuzz, install, output, plyworks, python, root, run, target};

const CONNECT4_SETS: [&str; 6] =
    ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1", "Test_L1_R2", "Test_L1_R3"];

const ARM: &str = "aarch64-unknown-linux-gnu";

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Check {
    /// Every public Connect Four position
    Solver,
    /// Every public count of chess's perft
    Perft,
    /// 200 games of the opening book
    Book,
    /// Installing the Python package from a wheel and from git, and a cluster of two nodes
    Python,
    /// Installing the program from git and from the packages
    Install,
    /// Core's and the games' tests with the fast instructions switched off
    Portable,
    /// The program on an old x86-64, and networks on ARM; it needs qemu-user and a cross compiler
    Emulated,
    /// Each limit of size, under a cap on memory
    Limits,
    /// Killing each long job, and resuming it
    Kills,
    /// 100,000 games among all players
    Soak,
    /// Every command that the manual and the help show
    Manual,
    /// Five minutes for each parser
    Fuzz,
}

impl Check {
    pub(crate) fn run(&self) -> Result<()> {
        match self {
            Self::Solver => solve_public_sets(),
            Self::Perft => {
                run(cargo("test", "")
                    .args("-p plyworks-games --test chess -- --ignored".split(' ')))
            }
            Self::Book => bench(&["book".into()]),
            Self::Python => python::check(),
            Self::Install => install::check(),
            Self::Portable => run(debug_cargo("test --workspace --test core --test bacteria")
                .args(
                    "--test blokus --test chess --test connect4 --test inverse --test towers"
                        .split(' '),
                )
                .args("-- --include-ignored --skip every_public_count_holds".split(' '))
                .env("PLYWORKS_PORTABLE", "1")),
            Self::Emulated => emulated(),
            Self::Limits => slow_tests("limits", plyworks()?),
            Self::Kills => slow_tests("kills", plyworks()?),
            Self::Manual => run(cargo("build", "").args(["--package", "othello"]))
                .and_then(|()| slow_tests("manual", plyworks()?)),
            // The tests' build has the debug checks, such as for overflow.
            Self::Soak => {
                run(&mut debug_cargo("build --profile test --workspace --bins --examples"))
                    .and_then(|()| slow_tests("soak", target().join("debug/plyworks")))
            }
            Self::Fuzz => fuzz::Args::default().run(),
        }
    }
}

fn debug_cargo(args: &str) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root()).args(args.split(' '));
    command
}

fn slow_tests(name: &str, plyworks: PathBuf) -> Result<()> {
    let programs = python::environment(&target().join("slow-tests"), &["pytest".into()])?;
    run(Command::new(programs.join("pytest"))
        .args(["--quiet", "-raP"])
        .arg(root().join(format!("tests/slow/test_{name}.py")))
        .env("PLYWORKS", plyworks))
}

fn emulated() -> Result<()> {
    let (plyworks, bench) = (plyworks()?, ["bench", "--json"]);
    let nodes = |command: &mut Command| {
        let report: serde_json::Value = serde_json::from_slice(&output(command.args(bench))?)?;
        report["nodes"].as_u64().context("`plyworks bench` gave no count")
    };
    // This processor lacks even POPCNT, so a fast instruction on the portable path is fatal.
    let old = nodes(Command::new("qemu-x86_64").args(["-cpu", "qemu64"]).arg(&plyworks))?;
    ensure!(old == nodes(&mut Command::new(&plyworks))?, "an old processor searches otherwise");
    run(debug_cargo(&format!("test -p plyworks-core --test core --target {ARM} network"))
        .env("CARGO_TARGET_DIR", target().join("arm"))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            "qemu-aarch64 -L /usr/aarch64-linux-gnu",
        ))
    .with_context(|| format!("if the target is missing, run `rustup target add {ARM}`"))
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
