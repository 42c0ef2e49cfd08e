//! The kinds of player that users can ask for by name, and their options.

use std::boxed::Box;
use std::ops::RangeInclusive;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use crate::{BadInput, Options, Player, Position, Setting, Spec};

type Built<G> = Result<Box<dyn Player<G> + Send>, BadInput>;
type Build<G> = dyn Fn(&Options) -> Built<G> + Send + Sync;

/// A numeric option that `plyworks tune` may vary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Knob {
    /// The option's key.
    pub key: String,
    /// Its value.
    pub value: f64,
    /// The values worth trying.
    pub range: RangeInclusive<f64>,
    /// Whether it takes only whole numbers.
    pub whole: bool,
}

impl Knob {
    /// An option that takes any number.
    pub fn new(key: &str, value: f64, range: RangeInclusive<f64>) -> Self {
        Self { key: key.into(), value, range, whole: false }
    }

    /// The same option for whole numbers.
    #[must_use]
    pub fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    /// The same option with the value that a spec gives it, if that gives one.
    #[must_use]
    pub fn as_in(self, spec: &Spec) -> Self {
        let value =
            spec.get(&self.key).and_then(|text| text.trim().parse().ok()).unwrap_or(self.value);
        Self { value, range: self.range.start().min(value)..=self.range.end().max(value), ..self }
    }
}

/// A player that users can ask for by name.
#[derive(Clone)]
#[non_exhaustive]
pub struct PlayerKind<G> {
    /// The name, in lower case.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// Its options.
    pub settings: Vec<Setting>,
    /// Those that are worth tuning, with their defaults.
    pub knobs: Vec<Knob>,
    build: Arc<Build<G>>,
}

impl<G: Position> PlayerKind<G> {
    /// A kind of player that `build` makes from the options that `settings` describes.
    pub fn new(
        name: &'static str,
        about: &'static str,
        settings: &[Setting],
        build: impl Fn(&Options) -> Built<G> + Send + Sync + 'static,
    ) -> Self {
        Self { name, about, settings: settings.to_vec(), knobs: Vec::new(), build: Arc::new(build) }
    }

    /// Names the options that are worth tuning.
    #[must_use]
    pub fn with_knobs(self, knobs: impl IntoIterator<Item = Knob>) -> Self {
        Self { knobs: knobs.into_iter().collect(), ..self }
    }

    /// The same kind under another name, with the options of `defaults` unless a spec gives others.
    #[must_use]
    pub fn preset(self, name: &'static str, about: &'static str, defaults: Spec) -> Self
    where
        G: 'static,
    {
        let settings = self.settings.clone();
        let knobs: Vec<_> = self.knobs.iter().map(|knob| knob.clone().as_in(&defaults)).collect();
        Self::new(name, about, &settings, move |options| {
            options.with_defaults(&defaults, |options| self.build(options))
        })
        .with_knobs(knobs)
    }

    /// Makes a player.
    pub fn build(&self, options: &Options) -> Built<G> {
        (self.build)(options)
    }
}

type Wrap<G> = dyn Fn(&Options, Box<dyn Player<G> + Send>) -> Built<G> + Send + Sync;

/// Options that every player of a game takes, such as an opening book.
#[derive(Clone)]
#[non_exhaustive]
pub struct Wrapper<G> {
    /// The options.
    pub settings: Vec<Setting>,
    wrap: Arc<Wrap<G>>,
}

impl<G: Position + 'static> Wrapper<G> {
    /// `wrap` is given each player that is made, and gives it back as it is or inside another.
    pub fn new(
        settings: &[Setting],
        wrap: impl Fn(&Options, Box<dyn Player<G> + Send>) -> Built<G> + Send + Sync + 'static,
    ) -> Self {
        Self { settings: settings.to_vec(), wrap: Arc::new(wrap) }
    }

    /// A kind of player with these options added.
    pub fn around(&self, kind: PlayerKind<G>) -> PlayerKind<G> {
        let (wrap, settings) = (self.wrap.clone(), [&kind.settings[..], &self.settings].concat());
        let knobs = kind.knobs.clone();
        PlayerKind::new(kind.name, kind.about, &settings, move |options| {
            wrap(options, kind.build(options)?)
        })
        .with_knobs(knobs)
    }
}
