//! Extended Position Description: a position with operations, as in `… w - - bm Qg6; id "WAC.001";`.

use std::str::FromStr;

use plyworks_core::{BadInput, Notation, Options};

use super::text::{is_shaped_like_a_move, without_number};
use super::{Chess, Move, fen};

const QUOTES: [char; 3] = ['"', '“', '”'];
const MAX_MATE: i32 = 1000;

/// A line of EPD. A whole FEN may stand for its position, and moves that follow it are played.
/// Castling rights and an en-passant square that cannot be used are dropped.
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
    /// Reads a line, and drops the castling rights and the en-passant square that cannot be used.
    /// Outside Chess960, `KQkq` are the rights of a king on the e-file and a rook in its corner.
    ///
    /// ```
    /// # use plyworks_games::chess::Epd;
    /// let epd = Epd::with_usable_rights("r3k3/8/8/8/8/8/8/R5K1 w KQkq e6", false)?;
    /// assert_eq!(epd.position().to_string(), "r3k3/8/8/8/8/8/8/R5K1 w q - 0 1");
    /// # Ok::<(), plyworks_core::BadInput>(())
    /// ```
    pub fn with_usable_rights(text: &str, chess960: bool) -> Result<Self, BadInput> {
        Self::read(text, |text| fen::read_usable(text, chess960))
    }

    pub(super) fn read(
        text: &str,
        read_fen: impl Fn(&str) -> Result<Chess, BadInput>,
    ) -> Result<Self, BadInput> {
        let mut operations = operations(text);
        let mut fields = if operations.is_empty() { Vec::new() } else { operations.remove(0) };
        let length = fen_length(&fields);
        if let Some(first) = fields.get(length) {
            // A lone word after a FEN is a slip, not an operation.
            let has_operands = fields.len() > length + 1 || text.contains(';');
            if (has_operands && first.starts_with(char::is_alphabetic)) || begins_moves(first) {
                operations.insert(0, fields.split_off(length));
            }
        }
        let mut epd = Self { position: Chess::default(), operations };
        if fields.len() == 4 {
            fields.extend(["hmvc", "fmvn"].map(|opcode| epd.text(opcode).unwrap_or("0".into())));
        }
        epd.position = read_fen(&fields.join(" "))?;
        epd.play_moves(text.contains(QUOTES))?;
        Ok(epd)
    }

    /// Plays the moves that follow the position, with the word `moves` or without.
    fn play_moves(&mut self, has_quotes: bool) -> Result<(), BadInput> {
        let first = self.operations.first().filter(|words| begins_moves(&words[0]));
        let Some(moves) = self.text("moves").or(first.map(|words| words.join(" "))) else {
            return Ok(());
        };
        // The comment `c4` and the perft count `D4` look like moves.
        let may_be_opcode = first.is_some_and(|words| {
            matches!(words[0].to_lowercase().as_bytes(), [b'c' | b'd', b'0'..=b'9'])
        });
        let is_a_line = moves.split(' ').filter(|word| begins_moves(word)).count() > 2;
        match self.position.after_moves(&moves) {
            _ if may_be_opcode && has_quotes => {}
            Err(_) if may_be_opcode && !is_a_line => {}
            next => self.position = next?,
        }
        Ok(())
    }

    /// The position.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// An operation's operands, with a space between them. The opcode is read in any letter case.
    pub fn text(&self, opcode: &str) -> Option<String> {
        self.named(opcode).next().map(|operands| operands.join(" "))
    }

    /// The moves that an operation such as `bm` or `am` names; none if it is not there.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, BadInput> {
        let read = |text| {
            let place = || format!("{opcode} {}", BadInput::quote(text));
            self.position.read_move(text).map_err(|error| error.within(place()))
        };
        let words = self.named(opcode).flatten().flat_map(|word| Chess::split_moves(word));
        words.filter(|word| !word.starts_with('#')).map(read).collect()
    }

    /// The moves to mate that `dm N` or `bm #N` gives. It is negative if the side to move is mated.
    pub fn mate(&self) -> Result<Option<i32>, BadInput> {
        let in_bm = self.named("bm").flatten().filter_map(|word| word.strip_prefix('#'));
        let read = |text: &str| match Options::parse_number(text, -MAX_MATE..=MAX_MATE)? {
            0 => Err(BadInput::new("a mate takes at least one move")),
            moves => Ok(moves),
        };
        let text = self.text("dm").or(in_bm.filter(|text| !text.is_empty()).last().map(Into::into));
        text.map(|text| read(&text).map_err(|error| error.within("the mate"))).transpose()
    }

    /// The operands of every operation with this opcode.
    fn named(&self, opcode: &str) -> impl Iterator<Item = &[String]> {
        let named = self.operations.iter().filter(|words| words[0].eq_ignore_ascii_case(opcode));
        named.map(|words| &words[1..])
    }
}

/// How many of a line's first words are its position.
fn fen_length(words: &[String]) -> usize {
    let is_in_fen = |&(place, word): &(usize, &String)| match place {
        0 | 1 => true,
        2 | 3 => !word.eq_ignore_ascii_case("moves") && without_number(word) == word,
        _ => !word.starts_with(char::is_alphabetic) && without_number(word) == word,
    };
    words.iter().enumerate().take(6).take_while(is_in_fen).count()
}

fn begins_moves(word: &str) -> bool {
    // Such as the opening `B20`, or the perft count `D10`.
    let is_code = matches!(word.as_bytes(), [_, b'0'..=b'9', b'0'..=b'9']);
    word.eq_ignore_ascii_case("moves")
        || without_number(word) != word
        || (is_shaped_like_a_move(word) && !is_code)
}

/// The words between semicolons. Quotes hold a word together.
fn operations(text: &str) -> Vec<Vec<String>> {
    let (mut operations, mut words) = (Vec::new(), Vec::new());
    let (mut word, mut quoted) = (String::new(), false);
    for c in text.chars() {
        if QUOTES.contains(&c) {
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
        Self::read(text, |text| fen::read(text, false).or_else(|_| fen::read_usable(text, false)))
    }
}
