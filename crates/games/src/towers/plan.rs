//! Towers, and plans as text.

use std::fmt;
use std::str::FromStr;

use plyworks_core::{BadInput, Gene, Options};

use super::map::{COLUMNS, ROWS};

const FORMAT: &str = "plyworks-plan";
const VERSION: &str = "1";
const MAX_ENTRIES: usize = 100_000;

/// A kind of tower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TowerKind {
    /// The cheapest.
    Slammer,
    /// Slow and heavy, at short range.
    Swinger,
    /// Quick and light, at long range.
    Thrower,
}

impl TowerKind {
    /// The three kinds.
    pub const ALL: [Self; 3] = [Self::Slammer, Self::Swinger, Self::Thrower];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["slammer", "swinger", "thrower"][self as usize]
    }

    /// The money that it takes to build.
    pub fn cost(self) -> i32 {
        [30, 50, 40][self as usize]
    }

    /// The health that a shot takes.
    pub fn damage(self) -> i32 {
        [15, 50, 10][self as usize]
    }

    /// How far it shoots, in pixels.
    pub fn range(self) -> i32 {
        [200, 125, 300][self as usize]
    }

    /// The ticks between its shots.
    pub fn reload(self) -> u32 {
        [45, 90, 37][self as usize]
    }
}

/// An entry of a plan: a kind of tower on a cell of the map. It prints as `slammer@12,4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tower {
    pub(super) kind: TowerKind,
    /// 18 x + y.
    pub(super) index: u16,
}

impl Tower {
    /// How many different entries there are.
    pub(super) const COUNT: usize = 3 * COLUMNS * ROWS;

    /// The entry, if x is below 26 and y below 18.
    pub fn new(kind: TowerKind, x: usize, y: usize) -> Option<Self> {
        (x < COLUMNS && y < ROWS).then(|| Self { kind, index: (ROWS * x + y) as u16 })
    }

    /// Its kind.
    pub fn kind(self) -> TowerKind {
        self.kind
    }

    /// Its cell's x and y.
    pub fn cell(self) -> (usize, usize) {
        (usize::from(self.index) / ROWS, usize::from(self.index) % ROWS)
    }

    pub(super) fn number(self) -> usize {
        3 * usize::from(self.index) + self.kind as usize
    }

    pub(super) fn with_number(number: usize) -> Self {
        Self { kind: TowerKind::ALL[number % 3], index: (number / 3) as u16 }
    }
}

impl Gene for Tower {
    fn to_word(&self) -> u64 {
        self.number() as u64
    }

    fn from_word(word: u64) -> Option<Self> {
        (word < Self::COUNT as u64).then(|| Self::with_number(word as usize))
    }
}

impl fmt::Display for Tower {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = self.cell();
        f.pad(&format!("{}@{x},{y}", self.kind.name()))
    }
}

/// The towers to build, in order. It prints as its entries, and parses from them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan(pub Vec<Tower>);

impl Plan {
    /// The plan as a file: a comment that names the format, and an entry on each line.
    pub fn to_file(&self) -> String {
        let lines: String = self.0.iter().map(|tower| format!("{tower}\n")).collect();
        format!("# {FORMAT} {VERSION}\n{lines}")
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Tower::to_string).collect::<Vec<_>>().join(" "))
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || "@,;|\"'`()[]".contains(c))
        .filter(|word| !word.is_empty())
}

fn kind(name: &str) -> Option<TowerKind> {
    TowerKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
}

impl FromStr for Plan {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let (mut towers, has_entries) = (Vec::new(), text.contains('@'));
        for (line, number) in text.lines().zip(1..) {
            let (line, comment) = line.split_once('#').unwrap_or((line, ""));
            if let [FORMAT, version] = words(comment).take(3).collect::<Vec<_>>()[..]
                && version != VERSION
            {
                let version = BadInput::quote(version);
                return Err(BadInput::new(format!(
                    "it is a plan of version {version}, and this Plyworks reads version {VERSION}"
                )));
            }
            let is_title = !line.contains('@') && words(line).all(|word| kind(word).is_none());
            let is_fence = line.trim_start().starts_with("```");
            if is_fence || (towers.is_empty() && has_entries && is_title) {
                continue;
            }
            let mut words = words(line).filter(|word| !matches!(*word, "-" | "*" | "•")).peekable();
            while let Some(name) = words.next() {
                let is_number = |word: &&str| !word.starts_with(char::is_alphabetic);
                let numbers: Vec<_> =
                    std::iter::from_fn(|| words.next_if(is_number)).take(3).collect();
                towers.push(entry(name, &numbers).map_err(|error| {
                    let entry = format!("{name}@{}", numbers.join(","));
                    let entry = BadInput::quote(entry.trim_end_matches('@'));
                    let has_lines = text.trim().contains('\n');
                    let line = if has_lines { format!("line {number}, ") } else { String::new() };
                    error.within(format!("{line}entry {}, {entry}", towers.len() + 1))
                })?);
                if towers.len() > MAX_ENTRIES {
                    return Err(BadInput::new(format!("a plan has at most {MAX_ENTRIES} entries")));
                }
            }
        }
        Ok(Self(towers))
    }
}

fn entry(name: &str, numbers: &[&str]) -> Result<Tower, BadInput> {
    let kind = kind(name)
        .ok_or_else(|| BadInput::unknown("tower", name, TowerKind::ALL.map(TowerKind::name)))?;
    let &[x, y] = numbers else {
        return Err(BadInput::new("write a tower and its cell, as in slammer@12,4"));
    };
    let line = |text, name, count: usize| {
        Options::parse_number(text, 0..=count - 1)
            .map_err(|error| error.within(format!("its {name} is off the map")))
    };
    Ok(Tower { kind, index: (ROWS * line(x, "x", COLUMNS)? + line(y, "y", ROWS)?) as u16 })
}
