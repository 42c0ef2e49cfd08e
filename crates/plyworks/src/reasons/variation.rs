//! A line of play that has been replayed, what it achieves, and the sentences about it.

use super::Reason;
use crate::{AnyGame, Forced, Motif, Proof, Seat};

pub(super) const WIN: &str = "win";

pub(super) struct Variation {
    /// The position before each move and, unless the game hides anything, after the last.
    pub(super) positions: Vec<Box<dyn AnyGame>>,
    pub(super) moves: Vec<String>,
    pub(super) shown: Vec<String>,
    /// Who plays the first move.
    pub(super) seat: Seat,
}

impl Variation {
    /// As much of a line as is legal, and is left to no roll or hidden card. `None` if that is nothing.
    pub(super) fn new(game: &dyn AnyGame, line: &[String]) -> Option<Self> {
        let (seat, mut positions) = (game.turn().seat()?, vec![game.boxed_clone()]);
        let mut plies = 1;
        if !game.nature().is_hidden {
            let mut next = game.boxed_clone();
            let play = |mv: &String| {
                next.turn()
                    .seat()
                    .filter(|_| is_legal(&*next, mv))
                    .and_then(|_| next.play(mv).ok())
                    .map(|()| next.clone())
            };
            positions.extend(line.iter().map_while(play));
            plies = positions.len() - 1;
        }
        let shown = game.show_line(line.get(..plies)?);
        let moves = line[..shown.len()].to_vec();
        (!moves.is_empty()).then_some(Self { positions, moves, shown, seat })
    }

    pub(super) fn start(&self) -> &dyn AnyGame {
        &*self.positions[0]
    }

    /// The position after the first move, if a rival is to answer there.
    pub(super) fn for_rival(&self) -> Option<&dyn AnyGame> {
        let (next, teams) = (self.positions.get(1)?, &self.start().nature().teams[..]);
        (teams[next.turn().seat()?] != teams[self.seat]).then_some(&**next)
    }

    /// The later plies at which its seat is to move.
    pub(super) fn turns(&self) -> impl Iterator<Item = usize> {
        (1..self.positions.len())
            .filter(|&ply| self.positions[ply].turn().seat() == Some(self.seat))
    }

    /// Whether it ends the game, and its seat's team alone has won.
    pub(super) fn is_won(&self) -> bool {
        let teams = &self.start().nature().teams[..];
        self.positions[self.positions.len() - 1].rewards().is_some_and(|rewards| {
            let is_ours = |seat| teams[seat] == teams[self.seat];
            rewards[self.seat.index()] >= 1.0 && rewards.winners().all(is_ours)
        })
    }

    /// The win that it is, if that comes at once or a search has proven it.
    pub(super) fn win(&self, proof: Option<Proof>) -> Option<Motif> {
        let does = if self.moves.len() == 1 && self.is_won() {
            let how = self.positions[1].end_reason().map(|how| format!(": {how}"));
            format!("wins at once{}", how.unwrap_or_default())
        } else {
            let plies = proof.filter(|proof| proof.outcome == Forced::Win)?.plies as usize;
            match self.is_won() && plies == self.moves.len() && self.turns().all(|ply| ply % 2 == 0)
            {
                true => format!("forces a win in {}", count(1 + self.turns().count(), "move")),
                false => format!("forces a win within {}", count(plies, "ply")),
            }
        };
        Some(
            Motif::new(WIN, does)
                .within(self.moves.len())
                .hinted("There is a forced win.")
                .tactic(),
        )
    }

    /// What the game says that it achieves.
    pub(super) fn motifs(&self) -> Vec<Motif> {
        let mut motifs = self.start().own_motifs(&self.moves);
        motifs.retain(|motif| motif.ply < motif.plies && motif.plies <= self.moves.len());
        motifs
    }

    /// A motif as the end of a sentence, as in `Rxe7 Qxe7 Nc7+, which forks the king and the queen.`
    pub(super) fn clause(&self, from: usize, motif: &Motif) -> String {
        format!("{}, which {}.", self.shown[from..=motif.ply].join(" "), motif.does)
    }

    /// A motif as a reason for the first move.
    pub(super) fn achieves(&self, motif: &Motif) -> Reason {
        let text = match motif.ply {
            0 => format!("{} {}.", self.shown[0], motif.does),
            _ => format!("{} leads to {}", self.shown[0], self.clause(1, motif)),
        };
        self.about(motif, text).hinted(&motif.idea)
    }

    /// A reason that a motif shows.
    pub(super) fn about(&self, motif: &Motif, text: String) -> Reason {
        let mut reason = self.reason(motif.kind, text, motif.ply, motif.plies);
        if !motif.squares.is_empty() {
            reason.squares.clone_from(&motif.squares);
        }
        reason
    }

    /// A reason that concerns the move at `ply`, and that so many plies show.
    pub(super) fn reason(
        &self,
        kind: &'static str,
        text: String,
        ply: usize,
        plies: usize,
    ) -> Reason {
        let (arrow, line) =
            (picks(&*self.positions[ply], &self.moves[ply]), self.moves[..plies].into());
        Reason {
            kind,
            text,
            squares: arrow.clone(),
            line,
            arrow,
            names_better_move: false,
            idea: None,
        }
    }

    /// A reason that concerns the first move alone.
    pub(super) fn remark(&self, kind: &'static str, text: String) -> Reason {
        self.reason(kind, text, 0, 1)
    }
}

impl Reason {
    pub(super) fn hinted(self, idea: &str) -> Self {
        Self { idea: Some(idea.into()), ..self }
    }

    pub(super) fn naming_better_move(self) -> Self {
        Self { names_better_move: true, ..self }
    }

    /// The same as another kind, from an earlier position.
    pub(super) fn after(self, kind: &'static str, moves: &[String]) -> Self {
        Self { kind, line: [moves, &self.line].concat(), ..self }
    }
}

/// Whether a move, as the game writes it, is legal. Reading forgives, so `b7c6` might be taken for a bishop's.
pub(super) fn is_legal(game: &dyn AnyGame, mv: &str) -> bool {
    game.indexable().canonical(mv).is_ok_and(|written| written == mv)
}

/// Up to so many of the legal moves, evenly spread, each with the position after it.
pub(super) fn spread(
    game: &dyn AnyGame,
    most: usize,
) -> impl ExactSizeIterator<Item = (String, Box<dyn AnyGame>)> {
    let count = game.move_count();
    (0..count).step_by(count.div_ceil(most).max(1)).map(move |place| {
        let mut next = game.boxed_clone();
        next.play_place(place);
        (next.last_move().unwrap_or_default(), next)
    })
}

pub(super) fn picks(game: &dyn AnyGame, mv: &str) -> Vec<String> {
    game.board().map(|board| game.picks(&board, mv)).unwrap_or_default()
}

/// As in `1 move` and `3 plies`.
pub(super) fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ies"),
        _ => format!("{number} {noun}s"),
    }
}

/// An expected reward, or a difference of two.
pub(super) fn percent(share: f32) -> String {
    format!("{:.1}%", 100.0 * share)
}
