//! The binary, as a user runs it.

#[cfg(unix)]
mod engines;
mod matches;
mod positions;
mod solve;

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
