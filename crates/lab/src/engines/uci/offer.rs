//! An option as an engine announces it. Engines pass over a value that they cannot use without a
//! word, so each is checked before it is sent.

use std::ops::RangeInclusive;

use plyworks::{BadInput, Options};

pub(super) struct Offer {
    pub(super) name: String,
    kind: Kind,
}

enum Kind {
    Spin(RangeInclusive<i64>),
    Check,
    Combo(Vec<String>),
    Button,
    /// Also any type that the protocol does not have.
    String,
}

impl Offer {
    /// Reads `option name NAME type TYPE …`.
    pub(super) fn read(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let words = words.strip_prefix(&["option", "name"])?;
        let (name, details) =
            words.split_at(words.iter().position(|&word| word == "type").unwrap_or(words.len()));
        let bound = |key| details.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
        let kind = match details.get(1).map(|kind| kind.to_ascii_lowercase()).as_deref() {
            Some("spin") => {
                Kind::Spin(bound("min").unwrap_or(i64::MIN)..=bound("max").unwrap_or(i64::MAX))
            }
            Some("check") => Kind::Check,
            Some("combo") => Kind::Combo(choices(details)),
            Some("button") => Kind::Button,
            _ => Kind::String,
        };
        Some(Self { name: name.join(" "), kind })
    }

    /// The command that gives the option a value, spelled as the engine spells it.
    pub(super) fn command(&self, value: &str) -> Result<String, BadInput> {
        let option = format!("engine option {}", BadInput::quote(&self.name));
        let value = self.spell(value).map_err(|error| error.within(option))?;
        let keyword = if value.is_empty() { "" } else { " value " };
        Ok(format!("setoption name {}{keyword}{value}", self.name))
    }

    fn spell(&self, value: &str) -> Result<String, BadInput> {
        match &self.kind {
            Kind::Spin(range) => Ok(Options::parse_number(value, range.clone())?.to_string()),
            Kind::Check => Ok(Options::parse_switch(value)?.to_string()),
            Kind::Combo(choices) => {
                let chosen = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
                let known = choices.iter().map(String::as_str);
                chosen.cloned().ok_or_else(|| BadInput::unknown("value", value, known))
            }
            Kind::Button if value.is_empty() || Options::parse_switch(value) == Ok(true) => {
                Ok(String::new())
            }
            Kind::Button => Err(BadInput::new(format!(
                "it is a button, which `on` presses; it cannot be set to {}",
                BadInput::quote(value)
            ))),
            Kind::String if value.contains(['\n', '\r']) => {
                Err(BadInput::new("its value holds a line break"))
            }
            Kind::String => Ok(value.into()),
        }
    }
}

/// A combo's values, which follow each `var` and may have several words.
fn choices(details: &[&str]) -> Vec<String> {
    let choice = |words: &[&str]| {
        // The default may come last, and a value may itself be called `default`.
        let end = (1..words.len()).find(|&at| words[at] == "default").unwrap_or(words.len());
        words[..end].join(" ")
    };
    details.split(|&word| word == "var").skip(1).map(choice).collect()
}
