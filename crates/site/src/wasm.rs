//! Compiling an engine to WebAssembly.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// Rust's name for it.
pub const TARGET: &str = "wasm32-unknown-unknown";

/// Makes a Cargo command build for the browser, or says how to install what it lacks for that.
pub fn aim(cargo: &mut Command) -> Result<(), String> {
    let libraries =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    let libraries = libraries.map_err(|error| format!("cannot start rustc: {error}"))?.stdout;
    if !Path::new(String::from_utf8_lossy(&libraries).trim()).is_dir() {
        return Err(format!(
            "Rust's target for WebAssembly is missing. This installs it: rustup target add {TARGET}"
        ));
    }
    let mut flags = OsString::from("-Ctarget-feature=+simd128");
    // Panic messages would otherwise publish the builder's paths.
    for private in
        std::env::home_dir().into_iter().chain(std::env::var_os("CARGO_HOME").map(Into::into))
    {
        flags.extend(["\x1f--remap-path-prefix=".as_ref(), private.as_os_str(), "=".as_ref()]);
    }
    cargo.args(["--target", TARGET]).env("CARGO_ENCODED_RUSTFLAGS", flags);
    Ok(())
}
