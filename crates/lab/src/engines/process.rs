//! A child process that is spoken to in lines, and that can neither block us nor outlive us.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};

use plyworks::{BadInput, Fault, Limits, Termination};

use super::Log;

const MAX_LINE_BYTES: usize = 1 << 20;
/// What an engine may write for one answer, on its two streams together.
const MAX_ANSWER_BYTES: usize = 16 << 20;
const MAX_ANSWER_LINES: usize = 100_000;
/// How often a wait looks at the "stop now?" check and at whether the child still lives.
const POLL: Duration = Duration::from_millis(20);
/// How long a child gets to exit by itself once its input is closed.
const FAREWELL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Output,
    Errors,
}

pub(super) struct Process {
    child: Child,
    guard: Option<Child>,
    /// To a thread that writes, since the child may never read.
    input: Option<Sender<String>>,
    /// From the threads that read. An empty piece is the end of its stream.
    pieces: Receiver<(Stream, Vec<u8>)>,
    /// For each stream, the line that has begun.
    begun: [Vec<u8>; 2],
    lines: VecDeque<String>,
    last_error: String,
    output_closed: bool,
    /// The bytes and lines since our last line.
    volume: (usize, usize),
    log: Option<(Log, String)>,
}

impl Process {
    pub(super) fn start<'a>(
        program: &str,
        args: impl Iterator<Item = &'a str>,
        name: &str,
        log: Option<Log>,
    ) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut guard = start_guard(&mut command);
        let mut child = command.spawn().inspect_err(|_| dismiss(&mut guard))?;

        let ((input, to_write), (read, pieces)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(256));
        if let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            std::thread::spawn(move || {
                to_write.into_iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
            });
            forward(stdout, Stream::Output, read.clone());
            forward(stderr, Stream::Errors, read);
        }
        Ok(Self {
            log: log.map(|log| (log, format!("{name} [{}]", child.id()))),
            child,
            guard,
            input: Some(input),
            pieces,
            begun: Default::default(),
            lines: VecDeque::new(),
            last_error: String::new(),
            output_closed: false,
            volume: (0, 0),
        })
    }

    /// Sends a line. A child that has gone is noticed when its answer is awaited.
    pub(super) fn send(&mut self, line: &str) {
        self.note('>', [line]);
        self.volume = (0, 0);
        if let Some(input) = &self.input {
            let _ = input.send(format!("{line}\n"));
        }
    }

    /// Waits for the first line that `answer` makes something of, and passes over the others.
    pub(super) fn expect<T>(
        &mut self,
        patience: Duration,
        limits: &Limits,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let start = Instant::now();
        let fault = loop {
            let mut lines = std::iter::from_fn(|| self.lines.pop_front());
            if let Some(answer) = lines.find_map(|line| answer(line.trim())) {
                return Ok(answer);
            }
            let waited = start.elapsed().min(patience);
            if self.output_closed {
                break self.post_mortem();
            } else if waited == patience || limits.stop_raised() {
                break Fault::new(Termination::Time, format!("it gave no answer in {waited:.1?}"));
            } else if let Err(flood) = self.receive(POLL.min(patience - waited)) {
                break flood;
            }
        };
        self.note('#', [fault.detail.as_str()]);
        Err(fault)
    }

    /// Takes in one piece of output, if it comes in time, and says whether one did.
    fn receive(&mut self, wait: Duration) -> Result<bool, Fault> {
        let (stream, piece) = match self.pieces.recv_timeout(wait) {
            Ok(received) => received,
            Err(error) => {
                // A helper of the child's may hold its output open after it has gone.
                self.output_closed |= error == RecvTimeoutError::Disconnected
                    || matches!(self.child.try_wait(), Ok(Some(_)));
                return Ok(false);
            }
        };
        let begun = &mut self.begun[stream as usize];
        let whole = piece.iter().rposition(|&byte| byte == b'\n').map(|end| begun.len() + end + 1);
        begun.extend_from_slice(&piece);
        let whole = if piece.is_empty() { begun.len() } else { whole.unwrap_or(0) };
        let text = String::from_utf8_lossy(begun.drain(..whole).as_slice()).into_owned();
        let (bytes, lines) = (self.volume.0 + piece.len(), self.volume.1 + text.lines().count());
        self.volume = (bytes, lines);
        if begun.len() > MAX_LINE_BYTES || bytes > MAX_ANSWER_BYTES || lines > MAX_ANSWER_LINES {
            let detail = format!("it wrote {bytes} bytes in {lines} lines without an answer");
            return Err(Fault::new(Termination::Flood, detail));
        }
        if stream == Stream::Output {
            self.note('<', text.lines());
            self.lines.extend(text.lines().map(String::from));
            self.output_closed |= piece.is_empty();
        } else {
            self.note('!', text.lines());
            if let Some(line) = text.lines().rfind(|line| !line.trim().is_empty()) {
                self.last_error = line.trim().into();
            }
        }
        Ok(true)
    }

    /// Why the child's output ended, with its last complaint.
    fn post_mortem(&mut self) -> Fault {
        let status = self.wait_briefly();
        let start = Instant::now();
        while start.elapsed() < FAREWELL && self.receive(POLL) == Ok(true) {}
        let mut detail =
            status.map_or("it closed its output".into(), |status| format!("it ended ({status})"));
        if !self.last_error.is_empty() {
            detail += &format!(", saying {}", BadInput::quote(&self.last_error));
        }
        Fault::new(Termination::Crash, detail)
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let start = Instant::now();
        while self.child.try_wait().ok()?.is_none() && start.elapsed() < FAREWELL {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.child.try_wait().ok()?
    }

    fn note<'a>(&self, mark: char, lines: impl IntoIterator<Item = &'a str>) {
        if let Some((log, name)) = &self.log {
            log.write(name, mark, lines);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        if self.wait_briefly().is_none() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
        dismiss(&mut self.guard);
    }
}

/// Passes on what a stream gives, from a thread of its own, until it ends or no one listens.
fn forward(
    mut source: impl Read + Send + 'static,
    stream: Stream,
    pieces: SyncSender<(Stream, Vec<u8>)>,
) {
    std::thread::spawn(move || {
        let mut buffer = [0; 8192];
        loop {
            let length = source.read(&mut buffer).unwrap_or(0);
            if pieces.send((stream, buffer[..length].to_vec())).is_err() || length == 0 {
                break;
            }
        }
    });
}

/// Starts a process that kills its own group when its input closes, and has `command` join that
/// group. The input closes however we end, so even `kill -9` leaves no engine or helper behind.
#[cfg(unix)]
fn start_guard(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    let mut guard = Command::new("/bin/sh");
    guard.args(["-c", "read _; kill -s KILL 0"]).process_group(0);
    let guard =
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    command.process_group(guard.id() as i32);
    Some(guard)
}

#[cfg(not(unix))]
fn start_guard(_: &mut Command) -> Option<Child> {
    None
}

/// Waiting closes the guard's input first.
fn dismiss(guard: &mut Option<Child>) {
    if let Some(guard) = guard {
        let _ = guard.wait();
    }
}
