//! Keyword arguments as text, read by the command line's own parsers.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use plyworks::{BadInput, Limits, Options, units};
use pyo3::prelude::*;

use crate::call::Result;

#[derive(FromPyObject)]
pub(crate) struct Settings(BTreeMap<String, String>);

impl Settings {
    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub(crate) fn read<T>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, BadInput>,
    ) -> Result<Option<T>> {
        self.text(key).map(parse).transpose().map_err(|error| error.within(key).into())
    }

    pub(crate) fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.read(key, |text| Options::parse_number(text, range))
    }

    pub(crate) fn limits(&self) -> Result<Limits> {
        let time = |text: &str| {
            if text == "inf" { Ok(Duration::MAX) } else { units::time(text) }
        };
        let mut limits = Limits::new();
        (limits.time, limits.clock) = (self.read("time", time)?, self.read("clock", units::clock)?);
        limits.depth = self.read("depth", units::depth)?;
        limits.nodes = self.read("nodes", units::nodes)?;
        limits.threads = self.read("threads", units::threads)?;
        limits.seed = self.read("seed", units::seed)?;
        limits.lines = self.read("lines", units::lines)?;
        Ok(limits)
    }
}
