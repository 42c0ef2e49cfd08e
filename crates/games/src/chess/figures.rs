//! The chessmen's drawings, and the board that they stand on.

use cozy_chess::{Color, Square};
use plyworks_core::{Board, Figure, Ground, Piece, Seat};

const FOOT: &str = "M25 88v-4a6 6 0 0 1 6-6h38a6 6 0 0 1 6 6v4z";

static MEN: [Figure; cozy_chess::Piece::NUM] = [
    Figure {
        name: "pawn",
        letter: 'P',
        parts: &[
            "M43 50c0 12-3 20-10 28h34c-7-8-10-16-10-28z",
            "M38 34a12 12 0 1 0 24 0a12 12 0 1 0-24 0z",
            "M40 45h20a3.5 3.5 0 0 1 0 7H40a3.5 3.5 0 0 1 0-7z",
            FOOT,
        ],
        lines: "",
    },
    Figure {
        name: "knight",
        letter: 'N',
        parts: &[
            "M32 78c0-14 13-19 17-32-5 4-10 4-14 7-3 3-5 6-9 5-4-1-9-5-8-10 3-7 9-11 12-18 2-4 5-7 9-9l1-10 9 8c20 1 27 25 22 59z",
            FOOT,
        ],
        lines: "M38 33l2-1M25 49h.5M55 27c9 5 12 18 11 38",
    },
    Figure {
        name: "bishop",
        letter: 'B',
        parts: &[
            "M43 60c-1 8-4 13-9 18h32c-5-5-8-10-9-18z",
            "M50 19c12 9 19 19 16 29-1 4-4 7-7 9H41c-3-2-6-5-7-9-3-10 4-20 16-29z",
            "M45.5 15a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
            "M39 56h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z",
            FOOT,
        ],
        lines: "M56 33l-8 12",
    },
    Figure {
        name: "rook",
        letter: 'R',
        parts: &["M36 40l-3 38h34l-3-38z", "M28 17h10v8h7v-8h10v8h7v-8h10v17l-7 7H35l-7-7z", FOOT],
        lines: "M36 34h28M39 71h22",
    },
    Figure {
        name: "queen",
        letter: 'Q',
        parts: &[
            "M32 78l2-11-15-36 17 20-1-29 11 27 4-31 4 31 11-27-1 29 17-20-15 36 2 11z",
            "M13.5 29a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
            "M30 20a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
            "M45.5 16a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
            "M61 20a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
            "M77.5 29a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
            FOOT,
        ],
        lines: "M39 67q11-4 22 0",
    },
    Figure {
        name: "king",
        letter: 'K',
        parts: &[
            "M47 27v-7h-6v-6h6V8h6v6h6v6h-6v7z",
            "M50 26c8 0 11 8 8 16l-8 16-8-16c-3-8 0-16 8-16z",
            "M32 78l2-10C23 59 16 50 20 42c5-9 22-7 30 10 8-17 25-19 30-10 4 8-3 17-14 26l2 10z",
            FOOT,
        ],
        lines: "M50 54v10M39 68q11-4 22 0",
    },
];

pub(crate) fn figure((kind, colour): (cozy_chess::Piece, Color)) -> Piece {
    Piece::figure(Seat::ALL[colour as usize], &MEN[kind as usize])
}

pub(crate) fn board(man: impl Fn(Square) -> Option<(cozy_chess::Piece, Color)>) -> Board {
    Board::squares(8, 8, |file, rank| man(Square::index(8 * rank + file)).map(figure))
        .on(Ground::Chequered)
}
