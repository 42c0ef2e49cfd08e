//! Saying in words why a move is good, or what is wrong with it.
//!
//! Each claim is found on a `variation` that has been replayed. `choice` explains a player's move and
//! `error` a move that a review has faulted, with the help of `threats` and `gains`.

mod analyst;
mod choice;
mod error;
mod gains;
mod threats;
mod variation;

pub(crate) use self::error::{Outlook, of_error};
use crate::{AnyGame, Report};

/// One thing that speaks for a move, or against it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// `forced`, `win`, `avoids-loss`, `threat`, `parries`, `terms`, `chance` or `prepares`; for an
    /// error also `allows-win` or `misses-win`; or the kind of one of the game's [motifs](crate::Motif).
    pub kind: &'static str,
    /// A short sentence.
    pub text: String,
    /// The names of the places to mark.
    pub squares: Vec<String>,
    /// The moves that show it, from the position before the move.
    pub line: Vec<String>,
    /// The places of the move that the sentence is about, such as the one that is threatened.
    pub arrow: Vec<String>,
    /// Whether it tells of a better move than the one played, and so gives an exercise away.
    pub names_better_move: bool,
    idea: Option<String>,
}

/// A step of a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// A short sentence.
    pub text: String,
    /// The names of the places to mark.
    pub squares: Vec<String>,
}

impl dyn AnyGame + '_ {
    /// What speaks for the move that a player has chosen here, the most important first. It takes a few
    /// small searches of its own, and uses only what the seat to move knows.
    ///
    /// ```
    /// # use plyworks::{Limits, Registry};
    /// let mut game = Registry::standard().game("chess")?;
    /// game.set_position("r3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1")?;
    /// let report = game.think(&mut game.player("strong")?, &Limits::new().depth(8))?;
    /// assert_eq!(game.reasons(&report)[0].text, "Nc7+ forks the king and the rook.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reasons(&self, report: &Report<String>) -> Vec<Reason> {
        let reasons = |seat| choice::reasons(&*self.seen_by(seat), report);
        self.turn().seat().and_then(reasons).unwrap_or_default()
    }

    /// The steps of a hint that come before the move itself: its idea and its piece, as far as it has them.
    pub fn hints(&self, mv: &str, reasons: &[Reason]) -> Vec<Hint> {
        let idea = reasons.iter().find_map(|reason| reason.idea.clone());
        let mut hints = Vec::from_iter(idea.map(|text| Hint { text, squares: Vec::new() }));
        if let [from, _, ..] = &variation::picks(self, mv)[..] {
            // A game may number its places from the mover's side, and only its moves show that.
            let start =
                mv.split(|c: char| !c.is_alphanumeric()).next().filter(|start| *start != mv);
            let name = start.filter(|_| !mv.contains(from.as_str())).unwrap_or(from);
            hints.push(Hint { text: format!("Look at {name}."), squares: vec![from.clone()] });
        }
        hints
    }
}
