//! The Arduino's firmware, and the simulator that runs it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{output, root, run, target};

/// The Mega's flash, less its bootloader, and its RAM.
const FLASH_BYTES: usize = 248 * 1024;
const RAM_BYTES: usize = 8 * 1024;

fn folder() -> PathBuf {
    target().join("firmware")
}

pub(crate) fn build(greedy: bool) -> Result<()> {
    run(Command::new("cargo")
        .current_dir(root().join("firmware"))
        .args(["build", "--quiet", "--release", "--locked", "--target-dir"])
        .arg(folder())
        .args(greedy.then_some("--features=greedy"))
        // Rust has no ready-made library for this chip, and building one is an unstable feature.
        .env("RUSTC_BOOTSTRAP", "1"))
    .context("the firmware needs `rustup component add rust-src`, avr-gcc and avr-libc")?;

    let elf = folder().join(if greedy { "greedy.elf" } else { "blokus.elf" });
    let hex = elf.with_extension("hex");
    std::fs::copy(folder().join("avr-none/release/plyworks-firmware.elf"), &elf)?;
    run(Command::new("avr-objcopy").args(["-O", "ihex", "-R", ".eeprom"]).args([&elf, &hex]))?;
    let [text, data, bss] = sizes(&elf)?;
    println!("{}", hex.display());
    let (flash, ram) = (text + data, data + bss);
    println!("flash: {flash} of {FLASH_BYTES} bytes");
    println!("RAM: {ram} of {RAM_BYTES} bytes, and the stack, which the simulator measures");
    Ok(())
}

fn sizes(elf: &Path) -> Result<[usize; 3]> {
    let table = output(Command::new("avr-size").arg(elf))?;
    let numbers: Vec<_> = table.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    numbers.first_chunk().copied().context("avr-size gave no sizes")
}

pub(crate) fn build_simulator() -> Result<()> {
    let simulator = folder().join("simulator");
    run(Command::new("cc")
        .args(["-O2", "-Wall", "-Wextra", "-o"])
        .args([&simulator, &root().join("firmware/simulator.c")])
        .args(["-lsimavr", "-lelf"]))
    .context("the simulator needs Debian's libsimavr-dev and libelf-dev")?;
    println!("{}", simulator.display());
    Ok(())
}
