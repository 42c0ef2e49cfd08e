//! What a game is: the rules trait and its vocabulary.

use core::fmt;
use core::hash::Hash;
use core::ops::Not;

use crate::{Facts, Rng};

/// One of the two sides. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that opens the game.
    First,
    /// The side that answers.
    Second,
}

impl Side {
    /// 0 for the first side and 1 for the second, to index a pair.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// `first` or `second`.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["first", "second"][self.index()])
    }
}

/// How a game ended, whoever is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// That side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// The outcome of a game that more points win.
    ///
    /// ```
    /// # use plyworks_core::{Outcome, Side};
    /// assert_eq!(Outcome::by_points([20, 28]), Outcome::Win(Side::Second));
    /// ```
    pub fn by_points([first, second]: [i32; 2]) -> Self {
        match first.cmp(&second) {
            core::cmp::Ordering::Greater => Self::Win(Side::First),
            core::cmp::Ordering::Less => Self::Win(Side::Second),
            core::cmp::Ordering::Equal => Self::Draw,
        }
    }

    /// What `side` earns: 1 for a win, ½ for a draw and 0 for a loss.
    #[inline]
    pub fn reward(self, side: Side) -> f32 {
        match self {
            Self::Win(winner) => f32::from(u8::from(winner == side)),
            Self::Draw => 0.5,
        }
    }
}

/// The winner, `first` or `second`, or `draw`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(side) => side.fmt(f),
            Self::Draw => f.write_str("draw"),
        }
    }
}

/// The rules of a game for two sides, without chance or hidden information. A value is a position.
///
/// Four methods are enough for every search; the rest make a game faster or state a special rule.
/// Searches copy a position to play a move, so keep it small and free of history.
/// The [crate's front page](crate) has an example, and `check_game` finds mistakes.
pub trait Game: Clone + Hash {
    /// A move. A pass is a move too.
    type Move: Copy + Eq;

    /// Who moves now. A side may move several times running.
    fn turn(&self) -> Side;

    /// Gives each legal move to `emit`, once and always in the same order.
    /// It is only asked of a game that is not over, and must then give at least one.
    fn moves(&self, emit: impl FnMut(Self::Move));

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// [`outcome`](Game::outcome) for a search, which may leave out the ends that it is costly to
    /// test for: those where `moves` gives no move, such as checkmate.
    #[inline]
    fn quick_outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    /// Whether `moves` is right in every position, even one that a rule has drawn, as chess's
    /// fifty-move rule does. Then `perft` counts past such draws, and a recorded game may go on.
    const PLAYS_PAST_DRAWS: bool = false;

    /// Whether each call of the rules is slow, as when they are written in another language.
    /// `mcts` then plays no move before it tries it, and fewer random games measure the game.
    const SLOW: bool = false;

    /// The legal moves as a list; none if the game is over.
    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn legal_moves(&self) -> alloc::vec::Vec<Self::Move> {
        // Room for a small game, so that its list is allocated once.
        let mut moves = alloc::vec::Vec::with_capacity(16);
        if self.outcome().is_none() {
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

    /// A number that is equal for equal positions, and almost never for others.
    /// The default hashes the whole position.
    #[doc(alias("hash", "Zobrist"))]
    #[inline]
    fn key(&self) -> u64 {
        crate::base::hash::fingerprint(self)
    }

    /// In a game that repetition draws: how many plies back this position could have stood before.
    /// The third occurrence ends the game. Depth-first searches score the second as a draw if they
    /// chose both.
    #[inline]
    fn repetition_window(&self) -> usize {
        0
    }

    /// In a game that is drawn after so many idle plies: how many are left. The key need not cover it.
    #[inline]
    fn plies_to_draw(&self) -> u32 {
        u32::MAX
    }

    /// Whether some series of legal moves could still end in a win for `side`; if in doubt, yes.
    /// If not, the game is drawn when the other side runs out of time.
    fn can_win(&self, _side: Side) -> bool {
        true
    }

    /// Each side's points, in a game that more points win unless another rule ends it.
    fn points(&self) -> Option<[i32; 2]> {
        None
    }

    /// The number of legal moves.
    #[inline]
    fn move_count(&self) -> usize {
        let mut count = 0;
        self.moves(|_| count += 1);
        count
    }

    /// A legal move, each as likely as any other. Rollouts spend their time here.
    #[inline]
    fn random_move(&self, rng: &mut Rng) -> Option<Self::Move> {
        let wanted = rng.below(self.move_count());
        let (mut seen, mut chosen) = (0, None);
        self.moves(|mv| {
            if seen == wanted {
                chosen = Some(mv);
            }
            seen += 1;
        });
        chosen
    }

    /// In a game that is [slow](Game::SLOW): how random moves end it, if it has a quicker way to play
    /// them than by `random_move` and `play`. It is given up as a draw once `stop`, which is asked at
    /// every ply, says so.
    fn random_outcome(&self, _rng: &mut Rng, _stop: &mut dyn FnMut() -> bool) -> Option<Outcome> {
        None
    }

    /// The number of values of [`move_index`](Game::move_index); 0 if the game has none.
    const MOVE_INDICES: usize = 0;

    /// A number that is the same for like moves in different positions, and differs between the
    /// moves of one position. It unlocks the history heuristic and RAVE.
    #[inline]
    fn move_index(&self, _mv: Self::Move) -> usize {
        0
    }

    /// The legal move that has this [`move_index`](Game::move_index), if one does.
    /// Override it to spare `pvs` from listing moves where its table knows the best.
    #[inline]
    fn move_with_index(&self, index: usize) -> Option<Self::Move> {
        let mut found = None;
        self.moves(|mv| found = found.or((self.move_index(mv) == index).then_some(mv)));
        found
    }

    /// How many [`facts`](Game::facts) a side has; 0 if the game lists none. They unlock training.
    const FACTS: usize = 0;

    /// What [`FACTS`](Game::FACTS) was before more were added at the end. A network of that time is
    /// still read, unless it has output buckets, and ignores the newer facts.
    const EARLIER_FACTS: &[usize] = &[];

    /// Lists what is true of one side, such as where its pieces stand, as seen from its own end of
    /// the board. A network sees both sides' lists, and whose turn it is. If a position lists
    /// nothing, the evaluator judges it alone.
    #[doc(alias = "input features")]
    #[inline]
    fn facts(&self, _side: Side, _facts: &mut Facts) {}

    /// Lists both sides' [`facts`](Game::facts), as the searches ask for them. A game whose two lists
    /// share work may do it once here.
    #[inline(always)]
    fn facts_of_both(&self, first: &mut Facts, second: &mut Facts) {
        self.facts(Side::First, first);
        self.facts(Side::Second, second);
    }

    /// The number of ways, leaving it alone included, to turn or mirror the board without changing
    /// what a position is worth.
    const SYMMETRIES: usize = 1;

    /// The fact that another becomes under one of those, which are counted from 1.
    fn symmetric_fact(_symmetry: usize, fact: usize) -> usize {
        fact
    }

    /// How many of the first facts a move can concern. Then a network learns a policy too:
    /// which moves are likely.
    const MOVE_FACTS: usize = 0;

    /// Whether that policy orders the moves of `pvs`, besides giving the priors. It costs as much as
    /// many evaluations, which pays where a position has hundreds of moves.
    const POLICY_ORDERS: bool = true;

    /// Gives the facts of the side to move that a legal move concerns, such as the squares that it takes.
    #[inline]
    fn move_facts(&self, _mv: Self::Move, _emit: impl FnMut(usize)) {}

    /// How many [`planes`](Game::planes) a network sees besides the facts, up to 8.
    const PLANES: usize = 0;

    /// Fills in sets of cells, such as those that each side can reach, as the side to move sees them.
    /// A network learns what a cell is worth beside its twelve nearest neighbours, wherever it lies and
    /// whichever way they are turned. That takes far fewer games than learning a fact for each cell.
    /// Put the four planes that matter most first.
    #[doc(alias = "convolution")]
    #[inline]
    fn planes(&self, _planes: &mut [crate::Plane]) {}

    /// How many sorts of move [`move_cells`](Game::move_cells) tells apart, up to 32. With any, a network
    /// learns a policy from the planes, which takes the place of the evaluator's.
    const MOVE_SORTS: usize = 0;

    /// Gives the sort of a legal move, such as its piece, and `emit` the cells of the planes that it concerns.
    /// A cell is 16 × its row + its column. The flag tells apart two roles that cells can have.
    #[inline]
    fn move_cells(&self, _mv: Self::Move, _emit: impl FnMut(u8, bool)) -> usize {
        0
    }
}

/// A number below 2 × [`Game::MOVE_INDICES`] for a move and the side that plays it.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn side_and_move_index<G: Game>(game: &G, mv: G::Move) -> usize {
    game.turn().index() * G::MOVE_INDICES + game.move_index(mv)
}
