//! The one place where bytes become text. `encoding_rs` decodes, and `chardetng` judges.

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, BufRead, BufReader};
use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;
use memchr::memmem::Finder;

use crate::BadInput;

/// An old encoding is judged from this much text, which begins at the first line that needs one.
const SAMPLE_BYTES: usize = 1 << 20;

/// The tables of the other encodings would be a quarter of a site. One that has none of the games
/// with other programs' formats reads only our records, and JSON is UTF-8.
const ONLY_UTF_8: bool = cfg!(all(
    target_family = "wasm",
    not(any(feature = "backgammon", feature = "blokus", feature = "chess", feature = "hearts"))
));

static SGF_GAME: LazyLock<Finder> = LazyLock::new(|| Finder::new("GM["));
static SGF_CHARSET: LazyLock<Finder> = LazyLock::new(|| Finder::new("CA["));

/// The lines of a text in any encoding, with any line ending.
///
/// UTF-16 is known by its byte-order mark. Files get joined, so each other line is UTF-8 if it can
/// be; otherwise it is in the encoding that SGF's `CA` names, or that its letters suggest.
///
/// ```
/// use plyworks::archive::Lines;
///
/// let bytes = b"1. e4\r\n{\xcf\xe5\xf0\xe2\xfb\xe9 \xf5\xee\xe4}";
/// assert_eq!(Lines::new(&bytes[..], 80).text()?, "1. e4\n{Первый ход}\n");
/// # Ok::<(), plyworks::BadInput>(())
/// ```
pub struct Lines<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    max_bytes: usize,
    sample_bytes: usize,
    /// The lines that were read ahead, as a sample.
    ahead: VecDeque<io::Result<Vec<u8>>>,
    declared: Option<&'static Encoding>,
    detected: Option<&'static Encoding>,
    begun: bool,
    after_carriage_return: bool,
    broken: bool,
}

impl<'a> Lines<'a> {
    /// A line of over `max_bytes` is given as an error, and the rest follow it.
    pub fn new(source: impl BufRead + Send + 'a, max_bytes: usize) -> Self {
        Self {
            source: Box::new(source),
            max_bytes,
            sample_bytes: SAMPLE_BYTES,
            ahead: VecDeque::new(),
            declared: None,
            detected: None,
            begun: false,
            after_carriage_return: false,
            broken: false,
        }
    }

    /// The same for a dialogue, in which the next line comes only once this one is answered.
    #[must_use]
    pub fn interactive(self) -> Self {
        Self { sample_bytes: 0, ..self }
    }

    /// All the lines, each ended by `\n`.
    pub fn text(self) -> Result<String, BadInput> {
        let ended = |(line, number): (Result<String, BadInput>, usize)| {
            line.map(|line| line + "\n").map_err(|error| error.within(format!("line {number}")))
        };
        self.zip(1..).map(ended).collect()
    }

    fn obey_byte_order_mark(&mut self) -> io::Result<()> {
        if ONLY_UTF_8 {
            return Ok(());
        }
        match Encoding::for_bom(self.source.fill_buf()?) {
            Some((encoding, length)) if encoding == UTF_8 => self.source.consume(length),
            Some(_) => {
                let source = std::mem::replace(&mut self.source, Box::new(io::empty()));
                self.source = Box::new(BufReader::new(DecodeReaderBytes::new(source)));
            }
            None => {}
        }
        Ok(())
    }

    /// The next line, cut one byte past the limit.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if !std::mem::replace(&mut self.begun, true) {
            self.obey_byte_order_mark()?;
        }
        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            let Some(&first) = buffer.first() else {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.source.consume(1);
                continue;
            }
            let length = memchr::memchr2(b'\r', b'\n', buffer).unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            line.extend_from_slice(&buffer[..length.min(self.max_bytes + 1 - line.len())]);
            self.source.consume(length + usize::from(ending.is_some()));
            if let Some(ending) = ending {
                self.after_carriage_return = ending == b'\r';
                return Ok(Some(line));
            }
        }
    }

    /// Nothing follows an error of the source.
    fn read(&mut self) -> Option<io::Result<Vec<u8>>> {
        let line = if self.broken { None } else { self.read_line().transpose() }?;
        self.broken = line.is_err();
        Some(line)
    }

    /// The encoding of the present text, which is not UTF-8.
    fn old_encoding(&self) -> &'static Encoding {
        // `CA` may stand after the players' names.
        let ahead = self.ahead.iter().flatten().take(16);
        let later = || {
            ahead.take_while(|line| SGF_GAME.find(line).is_none()).find_map(|line| charset(line))
        };
        self.declared.or_else(later).or(self.detected).unwrap_or(UTF_8)
    }

    fn detect(&mut self, line: &[u8]) -> &'static Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let mut letters = BTreeSet::<u8>::new();
        let mut feed = |line: &[u8]| {
            letters.extend(line.iter().filter(|byte| !byte.is_ascii()));
            _ = [line, b"\n"].map(|part| detector.feed(part, false));
        };
        feed(line);
        let mut sampled = line.len();
        while sampled < self.sample_bytes
            && let Some(next) = self.read()
        {
            next.iter().filter(|next| str::from_utf8(next).is_err()).for_each(|next| feed(next));
            sampled += 1 + next.as_ref().map_or(0, Vec::len);
            self.ahead.push_back(next);
        }
        // A letter or two, as in Tromsø, say little, and the standard of both PGN and SGF is Latin-1.
        let country = (letters.len() <= 2).then_some(&b"uk"[..]);
        detector.guess(country, Utf8Detection::Deny)
    }

    fn decode(&mut self, line: Vec<u8>) -> Result<String, BadInput> {
        if line.len() > self.max_bytes {
            return Err(BadInput::new(format!("it is longer than {} bytes", self.max_bytes)));
        }
        if ONLY_UTF_8 {
            let text = String::from_utf8(line).map(|text| text.replace('\u{feff}', ""));
            return text.map_err(|_| BadInput::new("it is not UTF-8; save it as that"));
        }
        let is_plain = memchr::memchr3(0, 0x1a, 0xef, &line).is_none();
        if !is_plain && line.contains(&0) {
            return Err(BadInput::new(
                "it has zero bytes, so it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8",
            ));
        }
        let text = match String::from_utf8(line) {
            Ok(text) => {
                sgf_trees(text.as_bytes()).for_each(|tree| self.follow_charset(tree));
                text
            }
            Err(error) => self.decode_old(error.as_bytes()),
        };
        // Files that were joined have byte-order marks in the middle, and old ones end in Ctrl-Z.
        Ok(if is_plain { text } else { text.replace(['\u{feff}', '\u{1a}'], "") })
    }

    /// Decodes a line that is not UTF-8. Each game of SGF on it may have an encoding of its own.
    fn decode_old(&mut self, line: &[u8]) -> String {
        if self.detected.is_none() {
            self.detected = Some(self.detect(line));
        }
        let decode = |tree| {
            self.follow_charset(tree);
            let is_utf8 = str::from_utf8(tree).is_ok();
            let encoding = if is_utf8 { UTF_8 } else { self.old_encoding() };
            encoding.decode_without_bom_handling(tree).0
        };
        sgf_trees(line).map(decode).collect()
    }

    /// A `CA` holds until the next game begins.
    fn follow_charset(&mut self, text: &[u8]) {
        let inherited = self.declared.filter(|_| SGF_GAME.find(text).is_none());
        self.declared = charset(text).or(inherited);
    }
}

/// A line in parts, cut before each `(;`, with which a game or a variation of SGF begins.
fn sgf_trees(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let begins_tree = |&at: &usize| line[at + 1..].trim_ascii_start().starts_with(b";");
    let ends = memchr::memchr_iter(b'(', line).filter(begins_tree).chain([line.len()]);
    ends.scan(0, |start, end| Some(&line[std::mem::replace(start, end)..end]))
}

/// The old encoding that SGF's `CA` names in this text.
fn charset(text: &[u8]) -> Option<&'static Encoding> {
    let value = &text[SGF_CHARSET.find(text)? + SGF_CHARSET.needle().len()..];
    let label = value.split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|named| named.is_ascii_compatible() && *named != UTF_8)
}

impl Iterator for Lines<'_> {
    type Item = Result<String, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.ahead.pop_front().or_else(|| self.read())?;
        let line = line.map_err(|error| BadInput::new(format!("cannot read it: {error}")));
        Some(line.and_then(|line| self.decode(line)))
    }
}
