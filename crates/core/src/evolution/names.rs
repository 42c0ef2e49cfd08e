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
        match (spec.name(), spec.value(), spec.options().count()) {
            ("rank", None, 0) => Ok(Self::Rank),
            ("roulette", None, 0) => Ok(Self::Roulette),
            ("tournament", size, 0) => size
                .map_or(Ok(3), |size| Options::parse_number(size, 1..=Breeding::MAX_COUNT))
                .map(Self::Tournament),
            _ => Err(BadInput::unknown(
                "selection",
                text,
                ["rank", "roulette", "tournament", "tournament:SIZE"],
            )),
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
        let weighed = text
            .split(',')
            .map(|part| if part.contains('=') { part.into() } else { format!("{part}=1") });
        let spec: Spec = format!("mutations:{}", weighed.collect::<Vec<_>>().join(",")).parse()?;
        let options = Options::new(
            &spec,
            &["swap", "reverse", "replace", "own"].map(|key| Setting::new(key, "", "")),
        )?;
        let (weight, mut all) =
            (|key| options.number(key, 0.0..=1e6).map(Option::unwrap_or_default), Self::default());
        (all.swap, all.reverse, all.replace, all.own) =
            (weight("swap")?, weight("reverse")?, weight("replace")?, weight("own")?);
        if all == Self::default() {
            Err(BadInput::new("give some mutation a weight, or make the rate of mutation 0"))
        } else {
            Ok(all)
        }
    }
}
