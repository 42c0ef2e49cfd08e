//! The suites of the page, and of the Python and npm packages. Scripts in those languages measure most of them.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::Args;
use crate::measure::output;

fn run(mut command: Command, script: &str, args: &Args) -> Result<()> {
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(script)).env("PLYWORKS", &args.plyworks);
    print!("{}", output(&mut command, "")?);
    Ok(())
}

pub fn python(args: &Args, script: &str) -> Result<()> {
    run(Command::new(args.python.as_ref().context("give --python")?), script, args)
}

pub fn node(args: &Args, script: &str) -> Result<()> {
    run(Command::new("node"), script, args)
}

pub fn site(args: &Args) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let game = folder.path().join("five");
    output(Command::new(&args.plyworks).arg("new").arg(&game), "")?;
    output(Command::new("cargo").args(["run", "--release", "--", "site"]).current_dir(&game), "")?;
    // A host packs each file by itself.
    let packed = Command::new("gzip").args(["-9", "-r", "-c"]).arg(game.join("site")).output()?;
    println!("The site takes {} KB, gzipped.", packed.stdout.len() / 1000);
    Ok(())
}
