//! The options that `setoption` sets.

use std::time::Duration;

use plyworks::{BadInput, Options, Spec, units};

pub(super) const CLEAR_HASH: &str = "Clear Hash";
pub(super) const SYZYGY_PATH: &str = "SyzygyPath";
const MAX_OVERHEAD_MS: u64 = 10_000;
/// A rough estimate of the rating of each of chess's levels.
const RATINGS: [u32; 10] = [400, 600, 800, 1000, 1200, 1400, 1630, 1720, 1810, 1910];

const OPTIONS: [(&str, &str); 13] = [
    ("Hash", "spin default 16 min 1 max 1048576"),
    (CLEAR_HASH, "button"),
    ("Threads", "spin default 1 min 1 max 256"),
    ("MultiPV", "spin default 1 min 1 max 256"),
    ("Ponder", "check default false"),
    ("Move Overhead", "spin default 10 min 0 max 10000"),
    ("UCI_Chess960", "check default false"),
    ("UCI_LimitStrength", "check default false"),
    ("UCI_Elo", "spin default 1500 min 400 max 1910"),
    ("UCI_ShowWDL", "check default false"),
    ("OwnBook", "check default true"),
    ("BookFile", "string default <empty>"),
    (SYZYGY_PATH, "string default <empty>"),
];

#[derive(Clone)]
pub(super) struct Settings {
    hash_bytes: usize,
    limit_strength: bool,
    elo: u32,
    own_book: bool,
    book: String,
    pub(super) syzygy: String,
    pub(super) shows_wdl: bool,
    pub(super) threads: usize,
    pub(super) lines: usize,
    pub(super) overhead: Duration,
    pub(super) chess960: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hash_bytes: 16 << 20,
            limit_strength: false,
            elo: 1500,
            own_book: true,
            book: String::new(),
            syzygy: String::new(),
            shows_wdl: false,
            threads: 1,
            lines: 1,
            overhead: Duration::from_millis(10),
            chess960: false,
        }
    }
}

impl Settings {
    pub(super) fn describe() -> String {
        OPTIONS.map(|(name, kind)| format!("option name {name} type {kind}\n")).concat()
    }

    /// Reads `name NAME [value VALUE]`, and gives the option's name.
    pub(super) fn set(&mut self, text: &str) -> Result<&'static str, BadInput> {
        let is_keyword = |at: usize| {
            text[..at].ends_with(char::is_whitespace)
                && !text[at + 5..].starts_with(|c: char| !c.is_whitespace())
        };
        let lower = text.to_ascii_lowercase();
        let keyword = lower.match_indices("value").map(|(at, _)| at).find(|&at| is_keyword(at));
        let (name, value) = keyword.map_or((text, ""), |at| (&text[..at], text[at + 5..].trim()));
        let mut words = name.split_whitespace();
        if !words.next().is_some_and(|word| word.eq_ignore_ascii_case("name")) {
            return Err(BadInput::new("write `setoption name NAME value VALUE`"));
        }
        let (name, names) = (words.collect::<Vec<_>>().join(" "), OPTIONS.map(|(name, _)| name));
        let unspaced = name.replace(' ', "");
        let is_meant = |known: &&str| known.replace(' ', "").eq_ignore_ascii_case(&unspaced);
        let known = names.into_iter().find(is_meant);
        let name = known.ok_or_else(|| BadInput::unknown("option", &name, names))?;
        self.assign(name, value).map_err(|error| error.within(format!("option {name}")))?;
        Ok(name)
    }

    fn assign(&mut self, name: &str, value: &str) -> Result<(), BadInput> {
        let path = || if value == "<empty>" { "" } else { value.trim_matches('"') }.into();
        match name {
            "Hash" => self.hash_bytes = Options::parse_memory(value)?,
            "Threads" => self.threads = units::threads(value)?,
            "MultiPV" => self.lines = units::lines(value)?,
            "Move Overhead" => {
                self.overhead =
                    Duration::from_millis(Options::parse_number(value, 0..=MAX_OVERHEAD_MS)?)
            }
            "UCI_Chess960" => self.chess960 = Options::parse_switch(value)?,
            "UCI_LimitStrength" => self.limit_strength = Options::parse_switch(value)?,
            "UCI_Elo" => self.elo = Options::parse_number(value, RATINGS[0]..=RATINGS[9])?,
            "OwnBook" => self.own_book = Options::parse_switch(value)?,
            "UCI_ShowWDL" => self.shows_wdl = Options::parse_switch(value)?,
            "BookFile" => self.book = path(),
            SYZYGY_PATH => self.syzygy = path(),
            // It only announces `go ponder`, which always works.
            "Ponder" => drop(Options::parse_switch(value)?),
            _ => {}
        }
        Ok(())
    }

    /// The spec of the player that these settings ask for.
    pub(super) fn player(&self) -> String {
        let spec = match self.limit_strength {
            true => Spec::new("level").with("level", &level(self.elo).to_string()),
            false if self.syzygy.is_empty() => Spec::new("strong"),
            false => Spec::new("strong").with("syzygy", &self.syzygy),
        };
        let spec = spec.with("memory", &format!("{}B", self.hash_bytes));
        if self.own_book && !self.book.is_empty() { spec.with("book", &self.book) } else { spec }
            .to_string()
    }
}

/// The level, with its fraction, that plays at a rating.
fn level(elo: u32) -> f64 {
    let below = RATINGS[1..9].partition_point(|&rating| rating <= elo);
    let step = RATINGS[below + 1] - RATINGS[below];
    below as f64 + 1.0 + f64::from(elo - RATINGS[below]) / f64::from(step)
}
