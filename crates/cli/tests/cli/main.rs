//! The binary, as a user runs it.

mod blokus;
mod chess;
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
mod solve;
mod starts;
mod texts;
mod train;
mod tune;
mod uci;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyworks"));
    command
        .args(args.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

/// The standard output of a run that must go well.
fn out(args: &str) -> String {
    let run = finish(&mut command(args), b"");
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{args}");
    run.out
}

/// A folder with files in it, in which to run commands.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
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
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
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

    /// Runs a command that must be refused, and must change no file.
    fn assert_refused(&self, args: &str, complaint: &str) {
        let (before, run) = (self.files(), self.run(args));
        assert!(run.status == 2 && run.err.contains(complaint), "{args}: {}", run.err);
        assert!(self.files() == before, "{args} changed a file");
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn json(args: &str) -> Value {
    serde_json::from_str(&out(&format!("{args} --json"))).unwrap()
}

fn assert_refused(args: &str, complaint: &str) {
    let run = finish(&mut command(args), b"");
    assert!(
        run.status == 2 && run.out.is_empty() && run.err.contains(complaint),
        "{args}: {}",
        run.err
    );
}
