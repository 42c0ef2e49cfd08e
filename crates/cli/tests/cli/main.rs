//! The binary, as a user runs it.

mod blokus;
mod chess;
mod coaching;
mod database;
#[cfg(unix)]
mod engines;
mod evolution;
mod fit;
mod formats;
mod help;
mod matches;
mod outputs;
mod play;
mod positions;
mod resuming;
mod review;
mod samples;
mod serve;
mod shipping;
mod solve;
mod starts;
mod tabletop;
mod texts;
mod train;
mod tune;
mod uci;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    /// Whether it ended with the status for bad input, and said this.
    fn complains(&self, complaint: &str) -> bool {
        self.status == 2 && self.err.contains(complaint)
    }
}

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyworks"));
    command.args(args.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn feed(args: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(args), input.as_ref())
}

fn kill(mut child: Child) {
    child.kill().and_then(|()| child.wait()).unwrap();
}

/// The standard output of a run that must go well.
fn out(args: &str) -> String {
    let run = feed(args, "");
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{args}");
    run.out
}

/// A folder with files in it, in which to run commands.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    /// With the files of a folder in `tests`.
    fn copy_of(name: &str) -> Self {
        let folder = Self::new();
        let original = format!("{}/tests/{name}", env!("CARGO_MANIFEST_DIR"));
        for entry in std::fs::read_dir(original).unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder
    }

    fn spawn(&self, args: &str) -> Child {
        command(args).current_dir(&self.0).spawn().unwrap()
    }

    fn feed(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        finish(command(args).current_dir(&self.0), input.as_ref())
    }

    /// `SELF` stands for the binary.
    fn run(&self, args: &str) -> Run {
        let own =
            |arg: &str| arg.replace("SELF", &format!("\"{}\"", env!("CARGO_BIN_EXE_plyworks")));
        let (first, rest) = args.split_once(' ').unwrap();
        finish(command(first).args(rest.split(' ').map(own)).current_dir(&self.0), b"")
    }

    /// The lines of JSON from a run that must go well.
    fn json(&self, args: &str) -> Vec<Value> {
        let run = self.run(&format!("{args} --json"));
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{args}");
        lines_of_json(&run.out)
    }

    /// The first of those lines.
    fn report(&self, args: &str) -> Value {
        self.json(args).remove(0)
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Each file's name and contents.
    fn files(&self) -> std::collections::BTreeMap<String, Vec<u8>> {
        let names = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        let names = names.map(|name| name.into_string().unwrap());
        names.map(|name| (name.clone(), self.bytes(&name))).collect()
    }

    /// Runs a command that must complain of bad input.
    fn assert_complains(&self, args: &str, complaints: &[&str]) {
        let run = self.run(args);
        assert!(complaints.iter().all(|complaint| run.complains(complaint)), "{args}: {run:?}");
    }

    /// Runs a command that must be refused, and must change no file.
    fn assert_refused(&self, args: &str, complaint: &str) {
        let before = self.files();
        self.assert_complains(args, &[complaint]);
        assert!(self.files() == before, "{args} changed a file");
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

fn json(args: &str) -> Value {
    serde_json::from_str(&out(&format!("{args} --json"))).unwrap()
}

fn assert_refused(args: &str, complaint: &str) {
    let run = feed(args, "");
    assert!(run.complains(complaint) && run.out.is_empty(), "{args}: {run:?}");
}

fn lines_of_json(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_contains(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in {text}");
    }
}

/// The report must have these fields, and may have more.
#[track_caller]
fn assert_fields(report: &Value, fields: Value) {
    for (key, value) in fields.as_object().unwrap() {
        assert_eq!(&report[key], value, "`{key}` of {report}");
    }
}
