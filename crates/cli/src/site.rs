//! Building this program's own crate as WebAssembly, which is the engine of its static site.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use plyworks_site::wasm::{self, TARGET};
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

use crate::failure::Failure;

/// It builds on `dev`, since a crate's `release` may leave its dependencies unoptimised.
const PROFILE: [&str; 10] = [
    "inherits='dev'",
    "opt-level='z'",
    "debug=false",
    "debug-assertions=false",
    "overflow-checks=false",
    "incremental=false",
    "codegen-units=1",
    "lto=true",
    "panic='abort'",
    "package.plyworks-core.opt-level='s'",
];

/// A program of a crate.
pub(crate) struct Source {
    manifest: PathBuf,
    package: String,
    program: String,
    is_example: bool,
    target_folder: PathBuf,
}

fn run(command: &mut Command) -> Result<Output, Failure> {
    command.output().map_err(|error| {
        let tool = command.get_program().display();
        Failure::Other(format!(
            "cannot start {tool}: {error}. It comes with Rust, which this installs: curl --proto '=https' -sSf https://sh.rustup.rs | sh"
        ))
    })
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Source {
    /// The program of this name, in the crate that a manifest or else the present folder belongs to.
    pub(crate) fn find(program: &str, manifest: Option<&Path>) -> Result<Self, Failure> {
        let advice = "run this in the folder of its crate, or give --manifest-path";
        let mut command = Command::new("cargo");
        command.args(["metadata", "--no-deps", "--format-version", "1"]);
        let output = run(
            command.args(manifest.iter().flat_map(|path| ["--manifest-path".as_ref(), *path]))
        )?;
        let metadata: Value = serde_json::from_slice(&output.stdout).map_err(|_| {
            let said = String::from_utf8_lossy(&output.stderr);
            let said = said.trim().trim_start_matches("error: ");
            Failure::input(format!(
                "the source of {program} is needed, so {advice}; cargo says: {said}"
            ))
        })?;
        let mut others = Vec::new();
        for package in metadata["packages"].as_array().into_iter().flatten() {
            for target in package["targets"].as_array().into_iter().flatten() {
                let (name, kind) = (text(&target["name"]), text(&target["kind"][0]));
                if name == program && ["bin", "example"].contains(&kind) {
                    return Ok(Self {
                        manifest: text(&package["manifest_path"]).into(),
                        package: text(&package["name"]).into(),
                        program: program.into(),
                        is_example: kind == "example",
                        target_folder: Path::new(text(&metadata["target_directory"])).join("wasm"),
                    });
                }
                others.extend((kind == "bin").then_some(name));
            }
        }
        let other = others.first().map(|name| {
            format!(". For the games of {name}, run `cargo run --release --bin {name} -- site`")
        });
        Err(Failure::input(format!(
            "this crate has no program named {program}; {advice}{}",
            other.unwrap_or_default()
        )))
    }

    /// Writes the engine and its JavaScript into a folder.
    pub(crate) fn build(&self, folder: &Path) -> Result<(), Failure> {
        let mut command = Command::new("cargo");
        wasm::aim(command.args(["build", "--profile", "site"])).map_err(Failure::Other)?;
        command.args([if self.is_example { "--example" } else { "--bin" }, &self.program]);
        command
            .arg("--manifest-path")
            .arg(&self.manifest)
            .arg("--target-dir")
            .arg(&self.target_folder);
        // The searches are compiled with the game, which thus gets some speed too.
        let own = format!("package.{}.opt-level='s'", self.package);
        for setting in PROFILE.into_iter().chain([&*own]) {
            command.args(["--config", &format!("profile.site.{setting}")]);
        }
        if !run(command.stderr(Stdio::inherit()))?.status.success() {
            return Err(Failure::Other(format!(
                "{} does not build as WebAssembly; cargo says why above",
                self.program
            )));
        }
        let built = self.target_folder.join(TARGET).join(if self.is_example {
            "site/examples"
        } else {
            "site"
        });
        let mut bindgen = Bindgen::new();
        bindgen
            .input_path(built.join(format!("{}.wasm", self.program)))
            .out_name("all")
            .remove_name_section(true);
        let generated = bindgen.web(true).and_then(|bindgen| bindgen.generate(folder));
        generated.map_err(|error| {
            Failure::Other(format!("cannot bind the engine to JavaScript: {error:#}"))
        })
    }
}
