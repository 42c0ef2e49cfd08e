//! Reading limits as users type them, in flags and in player specs alike.
//!
//! ```
//! use plyworks::units;
//!
//! assert_eq!(units::time("1.5s")?.as_millis(), 1500);
//! assert_eq!(units::nodes("50k")?, 50_000);
//! assert!(units::depth("0").is_err());
//! # Ok::<(), plyworks::BadInput>(())
//! ```

use std::time::Duration;

use crate::{BadInput, Clock, Limits, Options};

const MAX_TIME: Duration = Duration::from_secs(7 * 24 * 3600);
const MAX_NODES: u64 = 1_000_000_000_000;
const MAX_THREADS: usize = 256;
const MAX_MOVES: u32 = 10_000;
const MAX_LINES: usize = 1000;

/// Cuts a quantity into its number and its unit, in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim().replace('_', "").to_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    Some((number.trim().parse().ok()?, unit.into()))
}

/// A time from zero to a week. A bare number is in `default_unit`, if there is one.
fn duration(text: &str, default_unit: Option<f64>) -> Option<Duration> {
    let (number, unit) = quantity(text)?;
    let seconds = match unit.as_str() {
        "" => default_unit?,
        "us" | "µs" => 1e-6,
        "ms" => 1e-3,
        "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(number * seconds).ok().filter(|&time| time <= MAX_TIME)
}

/// A time with its unit (`us`, `ms`, `s`, `min` or `h`), above zero and at most a week.
pub fn time(text: &str) -> Result<Duration, BadInput> {
    duration(text, None).filter(|time| !time.is_zero()).ok_or_else(|| {
        let quoted = BadInput::quote(text);
        BadInput::new(format!(
            "{quoted} is not a time above zero and up to a week, with a unit, such as 250ms or 2s"
        ))
    })
}

/// A clock: `[MOVES/]BASE[+INCREMENT]`, in seconds unless they have a unit. With `MOVES`, the base
/// is added again after each so many moves.
pub fn clock(text: &str) -> Result<Clock, BadInput> {
    let read = || {
        let (moves, rest) =
            text.split_once('/').map_or((None, text), |(moves, rest)| (Some(moves), rest));
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let base = duration(base, Some(1.0)).filter(|base| !base.is_zero())?;
        let mut clock = Clock::new(base, duration(increment, Some(1.0))?);
        clock.moves_to_go =
            moves.map(|moves| Options::parse_number(moves, 1..=MAX_MOVES)).transpose().ok()?;
        Some(clock)
    };
    read().ok_or_else(|| {
        let quoted = BadInput::quote(text);
        BadInput::new(format!("{quoted} is not a clock such as 10+0.1 or 40/60+0.5: seconds (above zero, up to a week), plus those added a move; 40/ gives those seconds for each 40 moves"))
    })
}

/// A number of nodes from 1 to 10¹², such as `50000`, `50k`, `2M` or `1e6`.
pub fn nodes(text: &str) -> Result<u64, BadInput> {
    let scaled = quantity(text).and_then(|(number, unit)| match unit.as_str() {
        "" => Some(number).filter(|number| number.fract() == 0.0),
        "k" => Some((number * 1e3).round()),
        "m" => Some((number * 1e6).round()),
        _ => None,
    });
    match scaled.filter(|nodes| (1.0..=MAX_NODES as f64).contains(nodes)) {
        Some(nodes) => Ok(nodes as u64),
        None => Options::parse_number(text, 1..=MAX_NODES),
    }
}

/// A depth from 1 to [`Limits::MAX_DEPTH`].
pub fn depth(text: &str) -> Result<u32, BadInput> {
    Options::parse_number(text, 1..=Limits::MAX_DEPTH)
}

/// A number of threads from 1 to 256.
pub fn threads(text: &str) -> Result<usize, BadInput> {
    Options::parse_number(text, 1..=MAX_THREADS)
}

/// A number of candidate lines from 1 to 1,000.
pub fn lines(text: &str) -> Result<usize, BadInput> {
    Options::parse_number(text, 1..=MAX_LINES)
}

/// A seed: any 64-bit number.
pub fn seed(text: &str) -> Result<u64, BadInput> {
    Options::parse_number(text, 0..=u64::MAX)
}
