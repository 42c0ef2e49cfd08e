//! What the guide promises of games with dice, hidden cards and any number of seats.

mod boards;
mod commands;
mod matches;
mod perfect;
mod rules;
mod secrets;
mod training;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use plyworks::{Options, Record, RulesNotation};
use serde_json::Value;

fn start<R: RulesNotation>(spec: &str) -> R {
    R::start(&Options::new(&spec.parse().unwrap(), R::SETTINGS).unwrap()).unwrap()
}

/// The program, in a folder of its own. In its arguments, `_` stands for a space.
struct Program(tempfile::TempDir);

impl Program {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, args: &str, input: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabletop"));
        command.current_dir(&self.0).args(args.split(' ').map(|arg| arg.replace('_', " ")));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap()
    }

    fn typed(&self, args: &str, input: &str) -> String {
        let output = self.run(args, input);
        assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn json(&self, args: &str) -> Value {
        serde_json::from_str(self.typed(&format!("{args} --json"), "").lines().next().unwrap())
            .unwrap()
    }

    fn refusal(&self, args: &str) -> String {
        let output = self.run(args, "");
        assert_eq!(output.status.code(), Some(2), "{args}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn records(&self, name: &str) -> Vec<Record> {
        self.read(name).lines().map(|line| Record::from_json(line).unwrap()).collect()
    }
}
