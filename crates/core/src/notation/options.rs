//! Reading a spec's options as the types that they stand for.

use std::boxed::Box;
use std::fmt::{self, Display};
use std::format;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::string::String;
use std::vec::Vec;

use super::{Notation, RulesNotation, Spec};
use crate::nnue::Offer;
use crate::{BadInput, Network};

const MIN_MEMORY: u64 = 256;
/// The limit where the machine does not say how much it has.
const MAX_MEMORY: u64 = 1 << 40;

/// An option that a game or a player takes, as `plyworks games` lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The key, in lower case. One that ends in `.` stands for all that begin so.
    pub key: &'static str,
    /// What holds when the option is not given.
    pub default: &'static str,
    /// What it does.
    pub about: &'static str,
    /// Whether its value names a file.
    pub is_file: bool,
    repeats: bool,
    is_bare: bool,
}

impl Setting {
    /// Describes an option.
    pub const fn new(key: &'static str, default: &'static str, about: &'static str) -> Self {
        Self { key, default, about, is_file: false, repeats: false, is_bare: false }
    }

    /// The same option, which may now be given several times.
    #[must_use]
    pub const fn repeated(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// The same option, whose value names a file.
    #[must_use]
    pub const fn file(self) -> Self {
        Self { is_file: true, ..self }
    }

    /// The same option, which may now be given first without its key, as in `level:3`.
    #[must_use]
    pub const fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    fn covers(&self, key: &str) -> bool {
        match self.key.ends_with('.') {
            true => after_prefix(key, self.key).is_some(),
            false => self.key.eq_ignore_ascii_case(key),
        }
    }
}

fn after_prefix<'a>(key: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = key.split_at_checked(prefix.len())?;
    (start.eq_ignore_ascii_case(prefix) && !rest.is_empty()).then_some(rest)
}

/// Gets the files that options name. Without one, such options are refused.
pub trait Loader: Send + Sync {
    /// A file's contents, unless it is larger than `max_bytes`.
    fn bytes(&self, name: &str, max_bytes: usize) -> Result<Vec<u8>, BadInput>;

    /// The same for a text file, in whatever encoding it was saved.
    fn text(&self, name: &str, max_bytes: usize) -> Result<String, BadInput>;

    /// A file's contents, however large. Only the parts that are used need be read.
    fn mapped(&self, name: &str) -> Result<Mapped, BadInput> {
        Ok(Box::new(self.bytes(name, isize::MAX as usize)?))
    }

    /// The files in a folder, by the names that the other methods take.
    fn list(&self, _folder: &str) -> Result<Vec<String>, BadInput> {
        Err(BadInput::new("no folder can be read here"))
    }
}

/// The bytes of a file that may be [mapped](Loader::mapped) into memory.
pub type Mapped = Box<dyn AsRef<[u8]> + Send + Sync>;

impl Network {
    /// Reads a file that `plyworks train` wrote for this game.
    pub fn read<G: Notation>(bytes: &[u8]) -> Result<Self, BadInput> {
        Self::read_named::<G>(bytes, G::NAME)
    }

    /// The same for a game that goes by this name.
    pub fn read_named<G: Notation>(bytes: &[u8], name: &str) -> Result<Self, BadInput> {
        Self::parse(bytes, name, Offer::of::<G>())
    }

    /// The same for a game with any rules.
    pub fn read_for_rules<R: RulesNotation>(bytes: &[u8], name: &str) -> Result<Self, BadInput> {
        Self::parse(bytes, name, Offer::of_rules::<R>())
    }
}

type OwnNetwork<'a> = dyn Fn() -> Result<Option<Network>, BadInput> + Sync + 'a;

/// A spec whose keys are all known. Each reader gives `None` for an option that was left out.
///
/// ```
/// # use plyworks_core::{Options, Setting};
/// let spec = "go:size=9".parse()?;
/// let options = Options::new(&spec, &[Setting::new("size", "19", "the board's width")])?;
/// assert_eq!(options.number("size", 5..=25)?.unwrap_or(19), 9);
/// # Ok::<(), plyworks_core::BadInput>(())
/// ```
#[derive(Clone, Copy)]
pub struct Options<'a> {
    spec: &'a Spec,
    /// The key of the spec's bare value.
    bare: Option<&'static str>,
    loader: Option<&'a dyn Loader>,
    own_network: &'a OwnNetwork<'a>,
    game: Option<&'static str>,
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.spec, f)
    }
}

impl<'a> Options<'a> {
    /// Checks that `spec` has no key but those of `settings`, and none twice that may not repeat.
    pub fn new(spec: &'a Spec, settings: &[Setting]) -> Result<Self, BadInput> {
        let keys = || settings.iter().map(|setting| setting.key);
        let bare = settings.iter().find(|setting| setting.is_bare).map(|setting| setting.key);
        if let Some(key) = bare.filter(|key| spec.value().and(spec.get(key)).is_some()) {
            return Err(BadInput::new(format!("option `{key}` is given twice")));
        } else if let Some(value) = spec.value().filter(|_| bare.is_none()) {
            let Some(key) = keys().find(|key| key.eq_ignore_ascii_case(value)) else {
                let unknown = BadInput::unknown("option", value, keys());
                return Err(unknown.within("options are written KEY=VALUE"));
            };
            let cause = format!("option `{key}` needs a value, as in `{key}=VALUE`");
            return Err(BadInput::new(cause));
        }
        for (place, (key, _)) in spec.options().enumerate() {
            let setting = settings.iter().find(|setting| setting.covers(key));
            let setting = setting.ok_or_else(|| BadInput::unknown("option", key, keys()))?;
            let mut earlier = spec.options().take(place);
            if !setting.repeats && earlier.any(|(earlier, _)| earlier.eq_ignore_ascii_case(key)) {
                return Err(BadInput::new(format!("option `{key}` is given twice")));
            }
        }
        Ok(Self { spec, bare, loader: None, own_network: &|| Ok(None), game: None })
    }

    /// The same options, which may now name files.
    #[must_use]
    pub fn with_loader(self, loader: Option<&'a dyn Loader>) -> Self {
        Self { loader, ..self }
    }

    /// The same options, for a game that may have a network of its own.
    #[must_use]
    pub fn with_network(self, own_network: &'a OwnNetwork<'a>) -> Self {
        Self { own_network, ..self }
    }

    /// The same options, for a player of the game that goes by this name.
    #[must_use]
    pub fn for_game(self, name: &'static str) -> Self {
        Self { game: Some(name), ..self }
    }

    /// That name, or else the one that the game's type gives.
    pub fn game_or(&self, name: &'static str) -> &'static str {
        self.game.unwrap_or(name)
    }

    /// Gives `read` these options with those of `defaults` that they leave out.
    pub(crate) fn with_defaults<T>(&self, defaults: &Spec, read: impl FnOnce(&Options) -> T) -> T {
        read(&Options { spec: &self.completed(defaults), ..*self })
    }

    fn completed(&self, defaults: &Spec) -> Spec {
        let missing = defaults.options().filter(|(key, _)| self.text(key).is_none());
        missing.fold(self.spec.clone(), |spec, (key, value)| spec.with(key, value))
    }

    /// An option that names a file, which `load` gets and reads.
    pub fn file<T>(
        &self,
        key: &str,
        load: impl FnOnce(&dyn Loader, &str) -> Result<T, BadInput>,
    ) -> Result<Option<T>, BadInput> {
        let missing = || BadInput::new("no file can be read here");
        self.read(key, |name| load(self.loader.ok_or_else(missing)?, name))
    }

    /// The network in the file that an option names, or none for `off`. If the option is `on` or
    /// left out, it is the game's own, from [`Kit::network`](crate::Kit::network).
    pub fn network<G: Notation>(&self, key: &str) -> Result<Option<Network>, BadInput> {
        self.network_for(key, self.game_or(G::NAME), Offer::of::<G>())
    }

    /// The same for a game with any rules.
    pub fn network_for_rules<R: RulesNotation>(
        &self,
        key: &str,
    ) -> Result<Option<Network>, BadInput> {
        self.network_for(key, self.game_or(R::NAME), Offer::of_rules::<R>())
    }

    fn network_for(
        &self,
        key: &str,
        game: &str,
        offer: Offer,
    ) -> Result<Option<Network>, BadInput> {
        let missing = || BadInput::new(format!("{game} has no network of its own; name a file"));
        match self.text(key).map(Self::parse_switch) {
            None => (self.own_network)(),
            Some(Ok(false)) => Ok(None),
            Some(Ok(true)) => self.read(key, |_| (self.own_network)()?.ok_or_else(missing)),
            Some(Err(_)) => self.file(key, |loader, name| {
                Network::parse(&loader.bytes(name, Network::MAX_FILE)?, game, offer)
                    .map_err(|error| error.within(name))
            }),
        }
    }

    /// The rest of each key that begins with `prefix`, and its value.
    pub fn prefixed(&self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let options = self.spec.options();
        options.filter_map(move |(key, value)| Some((after_prefix(key, prefix)?, value)))
    }

    /// An option as it was written.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.spec.get(key).or(self.spec.value().filter(|_| self.bare == Some(key)))
    }

    /// Each value of an option that repeats.
    pub fn all(&self, key: &str) -> impl Iterator<Item = &'a str> {
        let options = self.spec.options();
        options.filter(move |(other, _)| other.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// An option read by `parse`, whose error is put in its place.
    pub fn read<T>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, BadInput>,
    ) -> Result<Option<T>, BadInput> {
        let value = self.text(key).map(parse).transpose();
        value.map_err(|error| error.within(format!("option `{key}`")))
    }

    /// A number within a range.
    pub fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, BadInput>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.read(key, |text| Self::parse_number(text, range))
    }

    /// Reads a number within a range, with or without `_` between its digits.
    pub fn parse_number<T>(text: &str, range: RangeInclusive<T>) -> Result<T, BadInput>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = text.trim().replace('_', "").parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
            let (quoted, least, most) = (BadInput::quote(text), range.start(), range.end());
            BadInput::new(format!("{quoted} is not a {kind} from {least} to {most}"))
        })
    }

    /// One of several named values.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, BadInput> {
        self.read(key, |text| {
            let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
            chosen.map(|&(_, value)| value).ok_or_else(|| {
                BadInput::unknown("value", text, choices.iter().map(|choice| choice.0))
            })
        })
    }

    /// A switch.
    pub fn switch(&self, key: &str) -> Result<Option<bool>, BadInput> {
        self.read(key, Self::parse_switch)
    }

    /// Reads `on` or `off`; also `true`, `yes` and `1`, and their opposites.
    pub fn parse_switch(text: &str) -> Result<bool, BadInput> {
        match text.to_ascii_lowercase().as_str() {
            "on" | "true" | "yes" | "1" => Ok(true),
            "off" | "false" | "no" | "0" => Ok(false),
            _ => Err(BadInput::unknown("value", text, ["on", "off"])),
        }
    }

    /// A size in bytes.
    pub fn memory(&self, key: &str) -> Result<Option<usize>, BadInput> {
        self.read(key, Self::parse_memory)
    }

    /// Reads a size such as `64MiB` or `1GB`. A bare number is in MiB. More than the machine has is refused.
    pub fn parse_memory(text: &str) -> Result<usize, BadInput> {
        let unit = if text.trim().parse::<f64>().is_ok() { "MiB" } else { "" };
        let size = format!("{}{unit}", text.trim()).parse::<bytesize::ByteSize>().ok();
        let most = crate::machine::installed_memory().unwrap_or(MAX_MEMORY);
        let bytes =
            size.map(|size| size.as_u64()).filter(|bytes| (MIN_MEMORY..=most).contains(bytes));
        bytes.and_then(|bytes| bytes.try_into().ok()).ok_or_else(|| {
            let (quoted, most) = (BadInput::quote(text), bytesize::ByteSize(most));
            BadInput::new(format!(
                "{quoted} is not a size from {MIN_MEMORY} B to {most}, such as 64MiB"
            ))
        })
    }
}
