//! Extended Position Description: a position with operations, as in `… w - - bm Qg6; id "WAC.001";`.

use std::str::FromStr;

use plyworks_core::{BadInput, Notation};

use super::{Chess, Move, fen};

/// A line of EPD. A whole FEN may stand for its position.
///
/// ```
/// # use plyworks_games::chess::Epd;
/// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id "back; rank";"#.parse()?;
/// assert_eq!((epd.moves("bm")?.len(), epd.text("id").as_deref()), (1, Some("back; rank")));
/// # Ok::<(), plyworks_core::BadInput>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    position: Chess,
    /// Each opcode, followed by its operands.
    operations: Vec<Vec<String>>,
}

impl Epd {
    pub(super) fn read(text: &str, chess960: bool) -> Result<Self, BadInput> {
        let mut operations = operations(text);
        let mut fields = if operations.is_empty() { Vec::new() } else { operations.remove(0) };
        let is_counter = |field: &&String| !field.starts_with(char::is_alphabetic);
        let length = 4 + fields.iter().skip(4).take(2).take_while(is_counter).count();
        // A lone word after a FEN is a slip, not an operation.
        if fields.len() > length + usize::from(!text.contains(';'))
            && fields[length].starts_with(char::is_alphabetic)
        {
            operations.insert(0, fields.split_off(length));
        }
        let mut epd = Self { position: Chess::default(), operations };
        if fields.len() == 4 {
            fields.extend(["hmvc", "fmvn"].map(|opcode| epd.text(opcode).unwrap_or("0".into())));
        }
        epd.position = fen::read(&fields.join(" "), chess960)?;
        Ok(epd)
    }

    /// The position.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// An operation's operands, with a space between them. The opcode is read in any letter case.
    pub fn text(&self, opcode: &str) -> Option<String> {
        self.operations
            .iter()
            .find(|words| words[0].eq_ignore_ascii_case(opcode))
            .map(|words| words[1..].join(" "))
    }

    /// The moves that an operation such as `bm` or `am` names; none if it is not there.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, BadInput> {
        let read = |text| {
            self.position
                .read_move(text)
                .map_err(|error| error.within(format!("{opcode} {}", BadInput::quote(text))))
        };
        Chess::split_moves(&self.text(opcode).unwrap_or_default()).into_iter().map(read).collect()
    }
}

/// The words between semicolons. Quotes hold a word together.
fn operations(text: &str) -> Vec<Vec<String>> {
    let (mut operations, mut words, mut word, mut quoted) =
        (Vec::new(), Vec::new(), String::new(), false);
    for c in text.chars() {
        if "\"“”".contains(c) {
            quoted = !quoted;
        } else if quoted || !(c.is_whitespace() || c == ';') {
            word.push(c);
        } else {
            words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
            operations.extend((c == ';').then(|| std::mem::take(&mut words)));
        }
    }
    words.extend((!word.is_empty()).then_some(word));
    operations.into_iter().chain([words]).filter(|words| !words.is_empty()).collect()
}

impl FromStr for Epd {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        Self::read(text, false)
    }
}
