//! Chess by name: its options, its notation and its picture.

use std::str::FromStr;

use cozy_chess::{Board, BoardBuilder};
use plyworks_core::{BadInput, Game, Grid, Motif, Notation, Options, Phase, Setting};

use super::{Chess, Encoding, Epd, Move, fen, figures, motifs, move_text, packing};

impl Notation for Chess {
    const NAME: &'static str = "chess";
    const ABOUT: &'static str = "Chess and Chess960";
    const SIDES: [&'static str; 2] = ["White", "Black"];
    const SETTINGS: &'static [Setting] = &[Setting::new(
        "chess960",
        "off",
        "on for Chess960's castling text, or the number of a start from 0 to 959",
    )];

    fn start(options: &Options) -> Result<Self, BadInput> {
        let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        if options.text("chess960").is_some_and(is_number) {
            let number = options.number("chess960", 0..=959)?.unwrap_or_default();
            return Ok(Self::new(Board::chess960_startpos(number), true));
        }
        Ok(Self::new(Board::default(), options.switch("chess960")?.unwrap_or(false)))
    }

    fn write_move(&self, mv: Move) -> String {
        move_text::uci(self, mv)
    }

    fn show_move(&self, mv: Move) -> String {
        move_text::san(self, mv)
    }

    fn read_move(&self, text: &str) -> Result<Move, BadInput> {
        move_text::read(self, text)
    }

    /// Move numbers, commas, marks and a result do no harm.
    fn split_moves(text: &str) -> Vec<&str> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',').map(without_number);
        let is_result = |word| matches!(word, "*" | "1-0" | "0-1" | "1/2-1/2" | "½-½");
        words.filter(|word| !is_mark(word) && !is_result(word)).collect()
    }

    fn diagram(&self) -> String {
        fen::diagram(|square| self.board.piece_on(square).zip(self.board.color_on(square)))
    }

    fn write_position(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn grid(&self) -> Option<Grid> {
        Some(fen::grid(|square| self.board.piece_on(square).zip(self.board.color_on(square))))
    }

    fn board(&self) -> Option<plyworks_core::Board> {
        Some(figures::board(|square| self.board.piece_on(square).zip(self.board.color_on(square))))
    }

    fn end_reason(&self) -> Option<String> {
        let reason = match self.board.generate_moves(|_| true) {
            false if self.in_check() => "checkmate",
            false => "stalemate: the side to move has no legal move, and is not in check",
            true if self.is_dead() => "too few men are left to mate",
            true => "fifty moves passed without a capture or a pawn's move",
        };
        Some(reason.into())
    }

    fn motifs(&self, line: &[Move], earlier: &[Self]) -> Vec<Motif> {
        motifs::find(self, line, earlier)
    }

    fn phase(&self) -> Option<Phase> {
        Some(motifs::phase(&self.board))
    }

    fn encode(&self, bytes: &mut Vec<u8>) {
        self.pack(Encoding::BySquare, bytes);
    }

    fn swapped(&self) -> Option<Self> {
        let board = packing::mirrored(&BoardBuilder::from_board(&self.board)).build().ok()?;
        Some(Self::new(board, self.is_chess960()))
    }

    /// A FEN, a line of EPD or `startpos`, with any moves after it, as UCI's `position` has them.
    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        let text = without_word(text, "position").unwrap_or(text);
        let text = without_word(text, "fen").unwrap_or(text);
        Some(match without_word(text, "startpos") {
            Some(rest) => self.after_moves(without_word(rest, "moves").unwrap_or(rest)),
            None => Epd::read(text, |text| fen::read(text, self.is_chess960()))
                .map(|epd| epd.position().clone()),
        })
    }
}

impl Chess {
    /// The position after a list of moves, which may have null moves and go past a draw.
    pub(super) fn after_moves(&self, text: &str) -> Result<Self, BadInput> {
        let mut game = self.clone();
        for (text, number) in Self::split_moves(text).into_iter().zip(1..) {
            let next = match is_null_move(text) {
                true => game.after_null_move(),
                false => game.read_move(text).map(|mv| game.after(mv)),
            };
            let place = || format!("move {number}, {}", BadInput::quote(text));
            game = next.map_err(|error| error.within(place()))?;
        }
        Ok(game)
    }

    pub(super) fn after_null_move(&self) -> Result<Self, BadInput> {
        self.passed().ok_or_else(|| BadInput::new("a side that is in check cannot pass"))
    }
}

/// What follows `word`, if text begins with it in any letter case.
fn without_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    first.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}

pub(super) fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "z0" | "@@@@" | "0000")
}

/// Whether a word only remarks on the move before it, as `+` and `e.p.` do.
pub(super) fn is_mark(word: &str) -> bool {
    matches!(word, "e.p." | "e.p" | "ep") || word.bytes().all(|byte| b"+#!?".contains(&byte))
}

/// Whether a word is short and has something like a square in it, or is castling.
pub(super) fn is_shaped_like_a_move(word: &str) -> bool {
    let letters = word.split(['{', '(', '$', ',', '*']).next().unwrap_or(word).to_lowercase();
    let has_square =
        letters.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'0'..=b'9']));
    (has_square && letters.chars().count() <= 10) || matches!(letters.get(..3), Some("o-o" | "0-0"))
}

/// A word without the move number, such as `12.` or `12...`, that it may begin with.
pub(super) fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

impl FromStr for Chess {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        fen::read(text, false)
    }
}
