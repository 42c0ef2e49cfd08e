//! The best few of more moves than there is memory for.

use crate::pieces::Move;

/// At most `width` moves, the highest scores first; of equal ones, the first that was offered.
pub(crate) struct Shortlist<const ROOM: usize> {
    moves: [Move; ROOM],
    scores: [i16; ROOM],
    len: u8,
    width: u8,
    /// Whether a move has been left out.
    pub(crate) is_cut: bool,
}

impl<const ROOM: usize> Shortlist<ROOM> {
    #[inline(always)]
    pub(crate) fn new(width: u8) -> Self {
        let width = width.clamp(1, ROOM as u8);
        Self { moves: [Move::PASS; ROOM], scores: [0; ROOM], len: 0, width, is_cut: false }
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves[..self.len.into()]
    }

    /// The first move, or a pass.
    pub(crate) fn best(&self) -> Move {
        self.moves[0]
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, mv: Move, score: i16) {
        if self.len < self.width {
            self.len += 1;
        } else {
            self.is_cut = true;
            if score <= self.scores[usize::from(self.len - 1)] {
                return;
            }
        }
        self.settle((self.len - 1).into(), mv, score);
    }

    /// Gives the moves new scores in turn and sorts those, until `score` gives none. It is also told
    /// the old score.
    #[inline(always)]
    pub(crate) fn rescore(&mut self, mut score: impl FnMut(Move, i16) -> Option<i16>) {
        for place in 0..self.len.into() {
            let Some(score) = score(self.moves[place], self.scores[place]) else { break };
            self.settle(place, self.moves[place], score);
        }
    }

    pub(crate) fn put_first(&mut self, first: Move) {
        if let Some(place) = self.moves().iter().position(|&mv| mv == first) {
            self.scores[0] = self.scores[0].min(i16::MAX - 1);
            self.settle(place, first, self.scores[0] + 1);
        }
    }

    /// Overwrites a place, and moves its entry forward past the lower scores.
    #[inline(never)]
    fn settle(&mut self, mut place: usize, mv: Move, score: i16) {
        while place > 0 && self.scores[place - 1] < score {
            (self.moves[place], self.scores[place]) =
                (self.moves[place - 1], self.scores[place - 1]);
            place -= 1;
        }
        (self.moves[place], self.scores[place]) = (mv, score);
    }
}
