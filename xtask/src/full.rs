//! The checks that are too slow for CI.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::wasm::GAMES;
use crate::{
    bench, cargo, fuzz, install, output, plain_cargo, plyworks, python, root, run, site, target,
};

const CONNECT4_SETS: [&str; 6] =
    ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1", "Test_L1_R2", "Test_L1_R3"];

const PORTABLE_TESTS: &str = "test --workspace --test core --test bacteria --test blokus --test blokus_classic \
    --test chess --test connect4 --test inverse --test towers \
    -- --include-ignored --skip every_public_count_holds";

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
    /// Each template's README, and its site in Chromium
    Templates,
    /// The npm package from its tarball, with the manual's examples
    Npm,
    /// The linter on the program with each game as its only feature
    Features,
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
    /// The page's tests in Firefox; FIREFOX names the program, if that is not `firefox`
    Firefox,
    /// Five minutes for each parser
    Fuzz,
}

impl Check {
    pub(crate) fn run(&self) -> Result<()> {
        match self {
            Self::Solver => solve_public_sets(),
            Self::Perft => {
                let args = "-p plyworks-games --test chess -- --ignored";
                run(cargo("test", "").args(args.split(' ')))
            }
            Self::Book => bench(&["book".into()]),
            Self::Python => python::check(),
            Self::Install => install::check(),
            Self::Templates => slow_script("templates"),
            Self::Npm => slow_script("npm"),
            Self::Features => GAMES.iter().chain(&["towers"]).try_for_each(|game| {
                let only = format!("-p plyworks-cli --no-default-features --features {game}");
                run(&mut plain_cargo(&format!("clippy {only} -- -D warnings")))
            }),
            Self::Portable => run(plain_cargo(PORTABLE_TESTS).env("PLYWORKS_PORTABLE", "1")),
            Self::Emulated => emulated(),
            Self::Limits => slow_tests("limits", plyworks()?),
            Self::Kills => slow_tests("kills", plyworks()?),
            Self::Manual => run(cargo("build", "").args(["-p", "othello", "-p", "tabletop"]))
                .and_then(|()| slow_tests("manual", plyworks()?)),
            // The tests' build has the debug checks, such as for overflow.
            Self::Soak => {
                run(&mut plain_cargo("build --profile test --workspace --bins --examples"))
                    .and_then(|()| slow_tests("soak", target().join("debug/plyworks")))
            }
            Self::Firefox => firefox(),
            Self::Fuzz => fuzz::Args::default().run(),
        }
    }
}

fn slow_tests(name: &str, plyworks: PathBuf) -> Result<()> {
    let programs = python::environment(&target().join("slow-tests"), &["pytest".into()])?;
    run(Command::new(programs.join("pytest"))
        .args(["--quiet", "-raP"])
        .arg(root().join(format!("tests/slow/test_{name}.py")))
        .env("PLYWORKS", plyworks))
}

fn slow_script(name: &str) -> Result<()> {
    run(Command::new("npm").arg("ci").current_dir(root()))?;
    let script = root().join(format!("tests/slow/{name}.test.js"));
    run(Command::new("node").arg("--test").arg(script).env("PLYWORKS", plyworks()?))
}

fn firefox() -> Result<()> {
    run(cargo("build", "").args(["-p", "plyworks-cli", "-p", "othello", "-p", "tabletop"]))?;
    site::build(&target().join("site"))?;
    crate::npm::build()?;
    let firefox = std::env::var_os("FIREFOX").unwrap_or("firefox".into());
    run(Command::new("npm").arg("ci").current_dir(root()))?;
    run(Command::new("npm").arg("test").current_dir(root()).env("FIREFOX", firefox))
}

fn emulated() -> Result<()> {
    let (plyworks, bench) = (plyworks()?, ["bench", "--json"]);
    let nodes = |command: &mut Command| {
        let report: serde_json::Value = serde_json::from_str(&output(command.args(bench))?)?;
        report["nodes"].as_u64().context("`plyworks bench` gave no count")
    };
    // This processor lacks even POPCNT, so a fast instruction on the portable path is fatal.
    let old = nodes(Command::new("qemu-x86_64").args(["-cpu", "qemu64"]).arg(&plyworks))?;
    ensure!(old == nodes(&mut Command::new(&plyworks))?, "an old processor searches otherwise");
    let runner = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
    run(plain_cargo(&format!("test -p plyworks-core --test core --target {ARM} network"))
        .env("CARGO_TARGET_DIR", target().join("arm"))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", runner))
    .with_context(|| format!("if the target is missing, run `rustup target add {ARM}`"))
}

fn solve_public_sets() -> Result<()> {
    let data = std::env::var_os("PLYWORKS_TEST_DATA").context("PLYWORKS_TEST_DATA is not set")?;
    let plyworks = plyworks()?;
    for name in CONNECT4_SETS {
        let (path, start) =
            (Path::new(&data).join("connect4").join(name), std::time::Instant::now());
        let expected = std::fs::read_to_string(&path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let solve = ["solve", "connect4", "--no-book"];
        let answers = output(Command::new(&plyworks).args(solve).arg(&path))?;
        ensure!(answers.lines().eq(expected.lines()), "a score in {name} is wrong");
        println!("{name}: {} positions right in {:.1?}", answers.lines().count(), start.elapsed());
    }
    Ok(())
}
