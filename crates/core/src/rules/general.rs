//! The rules of any game: with dice, hidden cards, teams, and one to eight seats.

use core::hash::Hash;
use core::hint::select_unpredictable;

use super::outlined;
use crate::{Facts, Game, Rewards, Rng, Seat, Turn};

/// The rules of any game. A value is a position. For two sides without chance or hidden
/// information, [`Game`] is simpler and has faster searches.
///
/// Chance is a player like any other: its moves are listed and played, so `play` is never random.
/// `check_rules` finds mistakes.
pub trait Rules: Clone + Hash {
    /// A seat's move, or something that chance may do.
    type Move: Copy + Eq;

    /// The number of seats, from 1 to 8.
    fn seats(&self) -> usize;

    /// Who moves now.
    fn turn(&self) -> Turn;

    /// Gives each legal move to `emit`, once and always in the same order.
    /// It is only asked of a game that is not over, and must then give at least one.
    fn moves(&self, emit: impl FnMut(Self::Move));

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// What a seat earns from a game that is over, from 0 to 1. Partners earn the same.
    fn reward(&self, seat: Seat) -> f32;

    /// How likely one of chance's moves is, beside its others. The weights need not add up to 1.
    #[inline]
    fn weight(&self, _mv: Self::Move) -> f32 {
        1.0
    }

    /// A number that partners share. By default, each seat plays for itself.
    #[inline]
    fn team(&self, seat: Seat) -> usize {
        seat.index()
    }

    /// A seat's points, as the game's players count them.
    fn points(&self, _seat: Seat) -> Option<i32> {
        None
    }

    /// Whether fewer points are better.
    #[inline]
    fn fewer_points_win(&self) -> bool {
        false
    }

    /// Whether [each call of the rules is slow](Game::SLOW).
    const SLOW: bool = false;

    /// Whether anything is hidden from a seat. If so, implement the next three methods.
    const HIDDEN: bool = false;

    /// Blanks out all that a seat cannot see. What is left is its view, from which `turn`, and
    /// on its own turn `moves`, must still be right. It must hold all that the seat has learnt,
    /// such as who has run out of a suit.
    #[inline]
    fn hide(&mut self, _seat: Seat) {}

    /// Fills a seat's view in at random, in a way that fits all that it has seen.
    /// [`deal`](crate::deal) does that for cards.
    #[doc(alias("determinize", "resample"))]
    #[inline]
    fn redeal(&mut self, _seat: Seat, _rng: &mut Rng) {}

    /// Whether a seat sees which move is played, rather than only that one is.
    #[inline]
    fn sees(&self, _seat: Seat, _mv: Self::Move) -> bool {
        true
    }

    /// The number of [`facts`](Rules::facts). With none, a network reads the board.
    const FACTS: usize = 0;

    /// Lists what a network is to know when it judges for a seat. It is asked of that seat's view.
    ///
    /// Two seats that hide nothing and share one reward between them each list only their own, since
    /// the network then gets both lists and whose turn or roll it is. A position that lists nothing,
    /// such as one whose dice have fallen, is judged by those after its moves.
    #[inline]
    fn facts(&self, _seat: Seat, _facts: &mut Facts) {}

    /// The most that a seat can still earn, by what it sees. A network's estimate is kept below that,
    /// so that no hope outranks a finished game that gives as much.
    #[inline]
    fn best_reward(&self, _seat: Seat) -> f32 {
        1.0
    }

    /// A legal move: any of a seat's, or one of chance's by its weight. Rollouts spend their time here.
    #[inline]
    fn random_move(&self, rng: &mut Rng) -> Option<Self::Move> {
        let (is_chance, mut count, mut is_even) = (self.turn() == Turn::Chance, 0, true);
        self.moves(|mv| {
            (count, is_even) = (count + 1, is_even && (!is_chance || self.weight(mv) == 1.0))
        });
        let mut chosen = None;
        if is_even {
            let (wanted, mut passed) = (rng.below(count), 0);
            self.moves(|mv| {
                chosen = select_unpredictable(passed <= wanted, Some(mv), chosen);
                passed += 1;
            });
        } else {
            let mut total = 0.0;
            self.moves(|mv| total += self.weight(mv));
            let (wanted, mut passed) = (rng.fraction() as f32 * total, 0.0);
            self.moves(|mv| {
                chosen = select_unpredictable(passed <= wanted, Some(mv), chosen);
                passed += self.weight(mv);
            });
        }
        chosen
    }

    /// The legal moves as a list; none if the game is over.
    #[cfg(feature = "alloc")]
    fn legal_moves(&self) -> alloc::vec::Vec<Self::Move> {
        let mut moves = alloc::vec::Vec::new();
        if self.turn() != Turn::Over {
            self.moves(|mv| moves.push(mv));
        }
        moves
    }

    /// The position after a legal move.
    #[inline]
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// Every seat's [`reward`](Rules::reward).
    #[inline]
    fn rewards(&self) -> Rewards {
        Rewards::new(self.seats(), |seat| self.reward(seat))
    }

    /// What a seat sees of the position.
    #[must_use]
    fn view(&self, seat: Seat) -> Self {
        let mut view = self.clone();
        view.hide(seat);
        view
    }
}

/// The number of teams, counting a seat that plays for itself as one.
#[cfg(feature = "alloc")]
pub(crate) fn team_count(game: &impl Rules) -> usize {
    let is_first =
        |&seat: &Seat| Seat::all(seat.index()).all(|it| game.team(it) != game.team(seat));
    Seat::all(game.seats()).filter(is_first).count()
}

/// A [`Game`] as the common case of [`Rules`]. It knows nothing of draws by repetition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TwoSides<G>(pub G);

impl<G: Game> Rules for TwoSides<G> {
    type Move = G::Move;
    const SLOW: bool = G::SLOW;

    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        outlined::outcome(&self.0).map_or(self.0.turn().into(), |_| Turn::Over)
    }

    #[inline]
    fn moves(&self, emit: impl FnMut(G::Move)) {
        self.0.moves(emit);
    }

    #[inline]
    fn play(&mut self, mv: G::Move) {
        self.0.play(mv);
    }

    fn reward(&self, seat: Seat) -> f32 {
        outlined::outcome(&self.0).map_or(0.5, |outcome| outcome.reward(seat.side()))
    }

    fn points(&self, seat: Seat) -> Option<i32> {
        Some(self.0.points()?[seat.index()])
    }

    fn random_move(&self, rng: &mut Rng) -> Option<G::Move> {
        outlined::random_move(&self.0, rng)
    }

    #[cfg(feature = "alloc")]
    fn legal_moves(&self) -> alloc::vec::Vec<G::Move> {
        self.0.legal_moves()
    }

    fn after(&self, mv: G::Move) -> Self {
        Self(outlined::after(&self.0, mv))
    }
}
