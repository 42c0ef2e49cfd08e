//! WebAssembly beside native code, which `browser.js` measures in Chromium.

use std::process::Command;

use anyhow::Result;

use crate::Args;
use crate::measure::output;

pub fn run(args: &Args) -> Result<()> {
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/browser.js")).env("PLYWORKS", &args.plyworks);
    print!("{}", output(&mut node, "")?);
    Ok(())
}
