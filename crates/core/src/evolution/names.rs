//! The operators by the names that users type.

use std::format;
use std::str::FromStr;
use std::vec::Vec;

use super::{Breeding, Crossover, Mutations, Selection};
use crate::{BadInput, Options, Setting, Spec};

/// Reads `rank`, `roulette`, `tournament` or `tournament:5`.
impl FromStr for Selection {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let spec: Spec = text.parse()?;
        let names = ["rank", "roulette", "tournament", "tournament:SIZE"];
        match (spec.name(), spec.value(), spec.options().count()) {
            ("rank", None, 0) => Ok(Self::Rank),
            ("roulette", None, 0) => Ok(Self::Roulette),
            ("tournament", size, 0) => size
                .map_or(Ok(3), |size| Options::parse_number(size, 1..=Breeding::MAX_COUNT))
                .map(Self::Tournament),
            _ => Err(BadInput::unknown("selection", text, names)),
        }
    }
}

/// Reads `alternating`, `one-point`, `uniform` or `own`.
impl FromStr for Crossover {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let kinds = [
            ("alternating", Self::Alternating),
            ("one-point", Self::OnePoint),
            ("uniform", Self::Uniform),
            ("own", Self::Own),
        ];
        let found = kinds.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found
            .map(|&(_, kind)| kind)
            .ok_or_else(|| BadInput::unknown("crossover", text, kinds.map(|(name, _)| name)))
    }
}

/// Reads mutations and their weights, as in `swap=1,replace=3`.
impl FromStr for Mutations {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let weighed = |part: &str| format!("{part}{}", if part.contains('=') { "" } else { "=1" });
        let parts: Vec<_> = text.split(',').map(weighed).collect();
        let spec: Spec = format!("mutations:{}", parts.join(",")).parse()?;
        let keys = ["swap", "reverse", "replace", "own"];
        let options = Options::new(&spec, &keys.map(|key| Setting::new(key, "", "")))?;
        let [swap, reverse, replace, own] =
            keys.map(|key| options.number(key, 0.0..=1e6).map(Option::unwrap_or_default));
        let all = Self { swap: swap?, reverse: reverse?, replace: replace?, own: own? };
        if all == Self::default() {
            let cause = "give some mutation a weight, or make the rate of mutation 0";
            return Err(BadInput::new(cause));
        }
        Ok(all)
    }
}
