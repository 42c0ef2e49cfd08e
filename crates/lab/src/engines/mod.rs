//! Other programs as players. `process` keeps a child in check; a protocol talks to it.

#[cfg(feature = "blokus")]
mod gtp;
mod log;
mod pipe;
mod process;
#[cfg(feature = "blokus")]
mod serial;
#[cfg(feature = "chess")]
mod uci;

use std::time::Duration;

use plyworks::{BadInput, Limits, Options, OutsideKind, Registry, Setting, units};

pub use self::log::Log;
use self::process::Process;
#[cfg(feature = "blokus")]
pub use self::serial::play_as_board;
use crate::Database;
use crate::files::Disk;

const DEFAULT_GRACE: Duration = Duration::from_secs(1);
const DEFAULT_STARTUP: Duration = Duration::from_secs(10);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

type Protocol = fn(Option<Log>) -> OutsideKind;

/// Each protocol, with its game if it serves only one.
const PROTOCOLS: &[(Option<&str>, Protocol)] = &[
    (None, pipe::kind),
    #[cfg(feature = "chess")]
    (Some("chess"), uci::kind),
    #[cfg(feature = "blokus")]
    (Some("blokus"), gtp::kind),
    #[cfg(feature = "blokus")]
    (Some("blokus"), serial::kind),
];

/// The options of every protocol.
const SETTINGS: [Setting; 5] = [
    Setting::new("cmd", "", "the program; no shell reads it"),
    Setting::new("arg", "", "an argument for it; give one arg= for each").repeated(),
    Setting::new("grace", "1s", "how long past its time it is waited for"),
    Setting::new("timeout", "60s", "how long it is waited for with no time limit"),
    Setting::new(
        "startup",
        "10s",
        "how long it is waited for before a game; `timeout`, if only that is given",
    ),
];

/// The registry with the players that start other programs, whose dialogue goes to `log`, and
/// with the options that name files.
///
/// Whoever writes a spec for these can run any program, so keep them from specs that others send.
pub fn with_engines(registry: Registry, log: Option<Log>) -> Registry {
    let games = registry.games_only();
    let has = |name| games.games().any(|game| game.name == name);
    let kinds = PROTOCOLS.iter().filter(|(game, _)| game.is_none_or(has));
    let registry = kinds.map(|(_, kind)| kind(log.clone())).fold(registry, Registry::with_outside);
    let open = move |name: &str| {
        Ok(Box::new(Database::open_for(name.as_ref(), &games).map_err(BadInput::new)?) as _)
    };
    registry.with_loader(Disk).with_experience(open)
}

/// How long an engine is waited for.
struct Patience {
    grace: Duration,
    timeout: Duration,
    start: Duration,
}

impl Patience {
    fn for_move(&self, limits: &Limits) -> Duration {
        let allowed =
            limits.move_time().into_iter().chain(limits.clock.map(|clock| clock.remaining)).min();
        allowed.map_or(self.timeout, |allowed| allowed.saturating_add(self.grace))
    }
}

/// Starts the program that a spec names.
fn start(options: &Options, log: Option<Log>) -> Result<(Process, Patience), BadInput> {
    let program =
        options.text("cmd").ok_or_else(|| BadInput::new("option `cmd` must name the program"))?;
    let timeout = options.read("timeout", units::time)?;
    let patience = Patience {
        grace: options.read("grace", units::time)?.unwrap_or(DEFAULT_GRACE),
        timeout: timeout.unwrap_or(DEFAULT_TIMEOUT),
        start: options.read("startup", units::time)?.or(timeout).unwrap_or(DEFAULT_STARTUP),
    };
    let name = options.text("name").unwrap_or(program);
    let process = Process::start(program, options.all("arg"), name, log).map_err(|error| {
        let hint = if program.contains(' ') { "; give its arguments as arg=…" } else { "" };
        BadInput::new(format!("cannot start {}: {error}{hint}", BadInput::quote(program)))
    })?;
    Ok((process, patience))
}
