//! The slow checks of the Python package: installing it as users do, and a cluster.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{output, root, run, target};

/// A new virtual environment with some packages. Gives its folder of programs.
pub(crate) fn environment(folder: &Path, packages: &[String]) -> Result<PathBuf> {
    run(Command::new("python3").args(["-m", "venv", "--clear"]).arg(folder))?;
    let programs = folder.join("bin");
    run(Command::new(programs.join("pip"))
        .args(["install", "--quiet"])
        .args(packages)
        .env("CARGO_TARGET_DIR", target()))?;
    Ok(programs)
}

fn try_out(programs: &Path) -> Result<()> {
    let script = "import plyworks; print(plyworks.Solver().score('4455'))";
    let score =
        output(Command::new(programs.join("python")).args(["-c", script]).current_dir(programs))?;
    let leaves = output(Command::new(programs.join("plyworks")).args(["perft", "chess", "3"]))?;
    ensure!(score == "18\n" && leaves.ends_with("8902\n"), "the installed package is wrong");
    Ok(())
}

pub(crate) fn check() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [builder, wheels, from_wheel, from_git] =
        ["builder", "wheels", "from-wheel", "from-git"].map(|name| folder.path().join(name));
    let maturin = environment(&builder, &["maturin".into()])?.join("maturin");
    run(Command::new(maturin)
        .current_dir(root())
        .args(["build", "--release", "--out"])
        .arg(&wheels))?;
    let wheel = std::fs::read_dir(&wheels)?.next().context("maturin built no wheel")??.path();
    let programs =
        environment(&from_wheel, &[format!("{}[ray]", wheel.display()), "pytest".into()])?;
    try_out(&programs)?;
    run(Command::new(programs.join("pytest")).arg(root().join("tests/python/slow_cluster.py")))?;
    try_out(&environment(&from_git, &[format!("git+file://{}", root().display())])?)
}
