//! The grammar that names a game or a player with its options.

use std::fmt;
use std::format;
use std::str::FromStr;
use std::string::String;
use std::vec::Vec;

use crate::BadInput;

const MAX_LENGTH: usize = 16 * 1024;

/// A name with options: `NAME[:[VALUE,]KEY=VALUE,…]`. It prints back as it was meant.
///
/// Keys and values may be quoted with `"` or `'`, and a quote inside its own kind is doubled.
/// A backslash is an ordinary character. The name is read in any letter case.
///
/// ```
/// # use plyworks_core::Spec;
/// let spec: Spec = r#"UCI: cmd='C:\my, dir\fish', option.Hash=64"#.parse()?;
/// assert_eq!((spec.name(), spec.get("cmd")), ("uci", Some(r"C:\my, dir\fish")));
/// assert_eq!(spec.to_string(), r#"uci:cmd="C:\my, dir\fish",option.Hash=64"#);
/// # Ok::<(), plyworks_core::BadInput>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    name: String,
    value: Option<String>,
    options: Vec<(String, String)>,
}

impl Spec {
    /// A name without options.
    pub fn new(name: &str) -> Self {
        Self { name: name.trim().to_lowercase(), value: None, options: Vec::new() }
    }

    /// The name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value that stands first without a key, as in `level:3`.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// The keys and values, in order.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The first value of a key, in any letter case.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.options().find(|(other, _)| other.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// The same spec, with `key` set to `value` in place of any that it had.
    #[must_use]
    pub fn with(self, key: &str, value: &str) -> Self {
        let mut spec = self.without(key);
        spec.options.push((key.into(), value.into()));
        spec
    }

    /// The name with which the text of a spec begins, even if the rest of it is malformed.
    pub fn name_in(text: &str) -> &str {
        text.split_once(':').map_or(text, |(name, _)| name)
    }

    /// The same spec without an option.
    #[must_use]
    pub fn without(mut self, key: &str) -> Self {
        self.options.retain(|(other, _)| !other.eq_ignore_ascii_case(key));
        self
    }
}

impl FromStr for Spec {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        if text.len() > MAX_LENGTH {
            return Err(BadInput::new(format!("it is longer than {MAX_LENGTH} bytes")));
        }
        let (name, mut rest) = text.split_once(':').unwrap_or((text, ""));
        let mut spec = Self::new(name);
        if spec.name.is_empty() {
            let cause = "the name is missing; write NAME or NAME:KEY=VALUE,KEY=VALUE";
            return Err(BadInput::new(cause));
        } else if spec.name.contains([',', '=']) {
            let cause = "options follow the name after a colon, as in NAME:KEY=VALUE,KEY=VALUE";
            return Err(BadInput::new(cause));
        }
        while !rest.trim().is_empty() {
            let key = field(&mut rest, &[',', '='])?;
            if let Some(after) = rest.strip_prefix('=') {
                rest = after;
                let key = key.ok_or_else(|| BadInput::new("a key is missing before `=`"))?;
                spec.options.push((key, field(&mut rest, &[','])?.unwrap_or_default()));
            } else if spec.value.is_none() && spec.options.is_empty() {
                spec.value = key;
            } else if let Some(key) = key.as_deref().map(BadInput::quote) {
                let cause = format!("{key} needs `=VALUE`; quote a value that holds a comma");
                return Err(BadInput::new(cause));
            }
            rest = rest.strip_prefix(',').unwrap_or(rest);
        }
        Ok(spec)
    }
}

/// Takes a key or value off the front of `rest`, up to one of `ends`. `None` if nothing is there.
fn field(rest: &mut &str, ends: &[char]) -> Result<Option<String>, BadInput> {
    let text = rest.trim_start();
    let Some(quote) = text.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        let (field, after) = text.split_at(text.find(ends).unwrap_or(text.len()));
        *rest = after;
        return Ok(Some(field.trim_end().into()).filter(|field: &String| !field.is_empty()));
    };
    let (mut field, mut after) = (String::new(), text);
    while let Some(inside) = after.strip_prefix(quote) {
        let unclosed = || {
            BadInput::new(format!("the quote that opens {} is not closed", BadInput::quote(text)))
        };
        let (part, tail) = inside.split_once(quote).ok_or_else(unclosed)?;
        field.push_str(part);
        field.extend(tail.starts_with(quote).then_some(quote));
        after = tail;
    }
    *rest = after.trim_start();
    if rest.is_empty() || rest.starts_with(ends) {
        return Ok(Some(field));
    }
    let stray = BadInput::quote(rest);
    Err(BadInput::new(format!("{stray} follows a closing quote; is a comma missing?")))
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str, ends: &[char]| {
            let plain = !text.is_empty()
                && text.trim() == text
                && !text.contains(ends)
                && !text.starts_with(['"', '\'']);
            if plain { text.into() } else { format!("\"{}\"", text.replace('"', "\"\"")) }
        };
        let value = self.value().map(|value| quoted(value, &[',', '=']));
        let options = self
            .options()
            .map(|(key, value)| format!("{}={}", quoted(key, &[',', '=']), quoted(value, &[','])));
        let fields: Vec<String> = value.into_iter().chain(options).collect();
        write!(f, "{}{}{}", self.name, if fields.is_empty() { "" } else { ":" }, fields.join(","))
    }
}
