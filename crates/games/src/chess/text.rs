//! Chess by name: its options, its notation and its picture.

use std::str::FromStr;

use cozy_chess::{Board, BoardBuilder};
use plyworks_core::{BadInput, Grid, Notation, Options, Setting};

use super::{Chess, Encoding, Epd, Move, fen, move_text, packing};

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
        if options
            .text("chess960")
            .is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit()))
        {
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

    /// Move numbers, commas and a result do no harm.
    fn split_moves(text: &str) -> Vec<&str> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',').map(without_number);
        words
            .filter(|word| !matches!(*word, "" | "e.p." | "*" | "1-0" | "0-1" | "1/2-1/2"))
            .collect()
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

    fn encode(&self, bytes: &mut Vec<u8>) {
        self.pack(Encoding::BySquare, bytes);
    }

    fn swapped(&self) -> Option<Self> {
        let board = packing::mirrored(&BoardBuilder::from_board(&self.board)).build().ok()?;
        Some(Self::new(board, self.is_chess960()))
    }

    /// A FEN, or a line of EPD.
    fn read_position(&self, text: &str) -> Option<Result<Self, BadInput>> {
        Some(if text.eq_ignore_ascii_case("startpos") {
            Ok(self.clone())
        } else {
            Epd::read(text, self.is_chess960()).map(|epd| epd.position().clone())
        })
    }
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
