//! The way to a board: a serial port, or a simulator that counts its own time.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use plyworks::{BadInput, Fault, Limits, Options};
use serialport::{ClearBuffer, SerialPort};

use super::text;
use crate::engines::{Log, Process, start};

/// What a board sent, without CR and LF, and how long it took by its own time.
pub(super) struct Reply {
    pub(super) bytes: Vec<u8>,
    pub(super) taken: Duration,
}

pub(super) enum Link {
    Port { port: Box<dyn SerialPort>, log: Option<(Log, String)> },
    Simulator { process: Box<Process>, timeout: Duration },
}

impl Link {
    pub(super) fn new(options: &Options, log: Option<Log>) -> Result<Self, BadInput> {
        match (options.text("port"), options.text("cmd")) {
            (Some(name), None) => Ok(Self::Port {
                port: super::open(name)?,
                log: log.map(|log| (log, options.text("name").unwrap_or(name).into())),
            }),
            (None, Some(_)) => start(options, log).map(|(process, patience)| Self::Simulator {
                process: Box::new(process),
                timeout: patience.timeout,
            }),
            _ => Err(BadInput::new("give either port= for a board, or cmd= for a simulator")),
        }
    }

    /// Sends nothing for a while, and drops whatever comes.
    pub(super) fn keep_silent(&mut self, time: Duration) -> Result<(), Fault> {
        self.exchange([], 0, time, &Limits::new()).map(drop)
    }

    /// Sends a message, and waits for `wanted` bytes or until the time is up; for none, until then.
    pub(super) fn exchange(
        &mut self,
        message: impl IntoIterator<Item = u8>,
        wanted: usize,
        allowed: Duration,
        limits: &Limits,
    ) -> Result<Reply, Fault> {
        let message: Vec<_> = message.into_iter().collect();
        match self {
            Self::Port { port, log } => {
                let note = |mark, bytes: &[u8]| {
                    log.iter().for_each(|(log, name)| log.write(name, mark, text(bytes).lines()));
                };
                note('>', &message);
                let reply = over_port(&mut **port, &message, wanted, allowed, limits)
                    .map_err(|error| Fault::crash(format!("its port failed: {error}")))?;
                note('<', &reply.bytes);
                Ok(reply)
            }
            Self::Simulator { process, timeout } => {
                let hex: String = message.iter().map(|byte| format!("{byte:02x}")).collect();
                process.send(&format!("{wanted} {} {hex}", allowed.as_micros()));
                process.expect(*timeout, limits, read_simulator)
            }
        }
    }
}

fn over_port(
    port: &mut dyn SerialPort,
    message: &[u8],
    wanted: usize,
    allowed: Duration,
    limits: &Limits,
) -> std::io::Result<Reply> {
    port.clear(ClearBuffer::Input)?;
    let (start, mut bytes) = (Instant::now(), Vec::new());
    port.set_timeout(allowed)?;
    port.write_all(message)?;
    port.set_timeout(super::POLL)?;
    while (wanted == 0 || bytes.len() < wanted)
        && start.elapsed() < allowed
        && !limits.stop_raised()
    {
        let mut byte = [0];
        match port.read_exact(&mut byte) {
            Ok(()) => bytes.extend(byte.into_iter().filter(|byte| !b"\r\n".contains(byte))),
            Err(error) if error.kind() == ErrorKind::TimedOut => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Reply { bytes, taken: start.elapsed() })
}

/// Reads `MICROSECONDS RAM HEX`.
fn read_simulator(line: &str) -> Option<Reply> {
    let mut words = line.split_whitespace();
    let taken = Duration::from_micros(words.next()?.parse().ok()?);
    let hex = words.nth(1).unwrap_or_default();
    let byte = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
    Some(Reply { bytes: (0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?, taken })
}
