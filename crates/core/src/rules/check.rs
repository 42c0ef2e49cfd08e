//! Finding mistakes in a game's rules, by playing it at random.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};

use super::outlined::{after, key, move_count, outcome, random_move};
use crate::{Facts, Game, Outcome, Rng, Seat, Side, Turn};

/// `check_game` plays games until it has seen about this many positions.
pub(super) const POSITIONS: usize = 20_000;
pub(super) const MAX_GAME_PLIES: usize = 10_000;
pub(super) const MAX_MOVES: usize = u16::MAX as usize;

/// A kind of mistake in a game's rules. Its words also suit a game in Python or JavaScript.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum Mistake {
    #[error("the game is over before the first move")]
    OverAtStart,
    #[error("`moves` gives no move, yet the game is not over; end it, or give a pass as a move")]
    NoMoves,
    #[error("`moves` gives more than {MAX_MOVES} moves")]
    TooManyMoves,
    #[error("`moves` gives {0} twice")]
    RepeatedMove(String),
    #[error(
        "`moves` gives another list when asked again; is it iterating over a set or a hash map?"
    )]
    UnsteadyMoves,
    #[error(
        "playing {0} gives another position each time; `play` may not use chance, which is a turn of its own in a game that has `seats`"
    )]
    UnsteadyPlay(String),
    #[error(
        "playing {0} changes nothing; `play` must at least change the turn, and the position's hash or `key` must cover it"
    )]
    IdleMove(String),
    #[error(
        "playing {0} also changes the position before it; is a copy too shallow, so that they share some state?"
    )]
    SharedState(String),
    #[error(
        "two positions with different {0} have the same `key`; the position's hash and `key` must cover all that matters, and its moves keep one order"
    )]
    KeyTooCoarse(&'static str),
    #[error("equal positions have different keys; is an incremental `key` out of step?")]
    KeyTooFine,
    #[error("one side makes every move; `play` must hand over the turn")]
    TurnNeverPasses,
    #[error(
        "a random game is not over after {MAX_GAME_PLIES} plies; add a limit on moves or a repetition rule"
    )]
    NeverEnds,
    #[error("in most games, `outcome` is not the one that `points` gives")]
    PointsDisagree,
    #[error("`move_count` is not the number of moves that `moves` gives")]
    WrongMoveCount,
    #[error("`random_move` does not give one of the legal moves")]
    WrongRandomMove,
    #[error("the `move_index` of {0} is not below `MOVE_INDICES`, or is another move's too")]
    WrongMoveIndex(String),
    #[error("`move_with_index` does not give the legal move with that index")]
    WrongIndexedMove,
    #[error("`quick_outcome` differs from `outcome`, other than by missing an end without moves")]
    WrongQuickOutcome,
    #[error("`facts` lists {0} facts, and `FACTS` is {1}; they must be equal, and at most {max}", max = Facts::MAX)]
    WrongFactCount(usize, usize),
    #[error("`facts_of_both` does not list what `facts` does for each side")]
    WrongFactsOfBoth,
    #[error(
        "`move_facts` gives a fact that is not below `MOVE_FACTS`, or that is over `FACTS` or {max}", max = Facts::MAX_OF_MOVES
    )]
    WrongMoveFact,
    #[error(
        "under symmetry {0}, `symmetric_fact` does not give each fact once, or mixes those of moves with others"
    )]
    WrongSymmetry(usize),
    #[error(
        "`write_move` gives {0} for two moves, or that text is empty, is `?` or has a space; each move needs one word of its own"
    )]
    WrongMoveText(String),
    #[error("`read_move` does not read {0} as the move that was written so")]
    UnreadMove(String),
    #[error("`read_position` does not read {0} as the position that was written so")]
    UnreadPosition(String),
    #[error(
        "two positions that play differently look the same to a database; `encode` must cover all that matters, and by default it is the position's text or else its diagram"
    )]
    EncodingTooCoarse,
    #[error("`board` has two places named {0}; give each a name of its own, or none")]
    RepeatedPlace(String),
    #[error("`picks` names {0}, which is no place of `board`")]
    UnknownPlace(String),
    #[error("`seats` is {0}; a game has from 1 to {max}", max = Seat::MAX)]
    WrongSeats(usize),
    #[error("`seats` or `team` changes during a game")]
    UnsteadyTable,
    #[error("`turn` gives the {0} seat, which `seats` says that the game does not have")]
    NoSuchSeat(Seat),
    #[error("the `weight` of {0} is {1}; each must be above 0, and their sum finite")]
    WrongWeight(String, String),
    #[error("`random_move` does not give {0} as often as its `weight` says")]
    UnfairRandomMove(String),
    #[error("the {0} seat's `reward` is {1}; it must be from 0 to 1")]
    WrongReward(Seat, String),
    #[error("the {0} seat's `reward` is not its partner's")]
    UnequalPartners(Seat),
    #[error("`hide` or `sees` hides something, so `HIDDEN` must be true")]
    NotMarkedHidden,
    #[error("`sees` says that the {0} seat does not see its own move")]
    OwnMoveUnseen(Seat),
    #[error("the {0} seat's view hides too much: it has another turn, or other moves of its own")]
    ViewTooPoor(Seat),
    #[error("hiding twice from the {0} seat gives another view than hiding once")]
    UnsteadyView(Seat),
    #[error(
        "the {0} seat's view depends on the last move, which `sees` says that it does not see; the view must blank out all that follows from that move"
    )]
    ViewLeaks(Seat),
    #[error(
        "the {0} seat's view hides the last move, yet `sees` says that it sees it, so the list of moves would give it away"
    )]
    SeesTooMuch(Seat),
    #[error(
        "`redeal` contradicts what the {0} seat has seen: it lets {1} play {2}, which the last move has ruled out"
    )]
    ImpossibleRedeal(Seat, Turn, String),
    #[error("`redeal` contradicts what the {0} seat has seen")]
    WrongRedeal(Seat),
    #[error("`redeal` for the {0} seat does not fill in all that its view blanks out")]
    IncompleteRedeal(Seat),
    #[error("the rules panic: {0}")]
    Panic(String),
}

/// A mistake in a game's rules, and how to get to it.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("after the moves [{}]: {mistake}", shorten(.moves))]
#[non_exhaustive]
pub struct Flaw {
    /// What is wrong.
    pub mistake: Mistake,
    /// The moves from the start to where it shows, in the game's notation or else as `Debug` writes them.
    pub moves: Vec<String>,
}

/// The sentence, since that is what a test's `unwrap` should show.
impl Debug for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn shorten(moves: &[String]) -> String {
    const SHOWN: usize = 100;
    let more = if moves.len() > SHOWN { ", …" } else { "" };
    moves[..moves.len().min(SHOWN)].join(", ") + more
}

/// Plays random games from `start`, and names the first thing that would mislead a search.
/// Call it from a test of every new game.
pub fn check_game<G: Game<Move: Debug>>(start: &G) -> Result<(), Flaw> {
    check_with(start, POSITIONS, &|_, mv| format!("{mv:?}"), &mut |_, _, _| Ok(()))
}

/// A further check of a position, its moves, and the one that is to be played.
pub(super) type Further<'a, G, M> = &'a mut dyn FnMut(&G, &[M], M) -> Result<(), Mistake>;

pub(crate) fn check_with<'a, G: Game>(
    start: &G,
    positions: usize,
    name: &'a dyn Fn(&G, G::Move) -> String,
    further: Further<'a, G, G::Move>,
) -> Result<(), Flaw> {
    let (rng, by_key, keys) = (Rng::new(0), BTreeMap::new(), BTreeMap::new());
    let mut checker =
        Checker { name, further, rng, line: Vec::new(), seen: Vec::new(), by_key, keys };
    let result = catch_panic(|| checker.play_games(start, positions));
    result.map_err(|mistake| Flaw { mistake, moves: checker.line })
}

#[cfg(feature = "std")]
pub(super) fn catch_panic(check: impl FnOnce() -> Result<(), Mistake>) -> Result<(), Mistake> {
    std::panic::catch_unwind(core::panic::AssertUnwindSafe(check)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        match formatted.or(payload.downcast_ref().copied()) {
            Some(message) => Err(Mistake::Panic(message.into())),
            // Anything but a message is meant for a caller, as an exception in Python is.
            None => std::panic::resume_unwind(payload),
        }
    })
}

#[cfg(not(feature = "std"))]
pub(super) fn catch_panic(check: impl FnOnce() -> Result<(), Mistake>) -> Result<(), Mistake> {
    check()
}

pub(crate) fn require(holds: bool, mistake: impl FnOnce() -> Mistake) -> Result<(), Mistake> {
    if holds { Ok(()) } else { Err(mistake()) }
}

#[inline(never)]
pub(crate) fn fingerprint(game: &impl core::hash::Hash) -> u64 {
    crate::base::hash::fingerprint(game)
}

#[inline(never)]
fn quick_outcome<G: Game>(game: &G) -> Option<Outcome> {
    game.quick_outcome()
}

pub(super) fn check_fact_count(
    stated: usize,
    list: impl FnOnce(&mut Facts),
) -> Result<(), Mistake> {
    let mut facts = Facts::new(&mut []);
    list(&mut facts);
    let count = facts.count();
    let sound = count == 0 || (count == stated && count <= Facts::MAX);
    require(sound, || Mistake::WrongFactCount(count, stated))
}

fn check_facts<G: Game>(game: &G, mv: G::Move) -> Result<(), Mistake> {
    let [mut first, mut second, mut alone] = [[0; Facts::MAX / 64]; 3];
    game.facts_of_both(&mut Facts::new(&mut first), &mut Facts::new(&mut second));
    for (side, together) in [(Side::First, first), (Side::Second, second)] {
        check_fact_count(G::FACTS, |facts| game.facts(side, facts))?;
        game.facts(side, &mut Facts::new(&mut alone));
        require(alone == together, || Mistake::WrongFactsOfBoth)?;
    }
    let mut sound = G::MOVE_FACTS <= G::FACTS.min(Facts::MAX_OF_MOVES);
    game.move_facts(mv, |fact| sound &= fact < G::MOVE_FACTS);
    require(sound, || Mistake::WrongMoveFact)
}

fn check_symmetries<G: Game>() -> Result<(), Mistake> {
    for symmetry in 1..G::SYMMETRIES {
        for facts in [0..G::MOVE_FACTS, G::MOVE_FACTS..G::FACTS] {
            let mut images: Vec<_> =
                facts.clone().map(|fact| G::symmetric_fact(symmetry, fact)).collect();
            images.sort_unstable();
            require(images.into_iter().eq(facts), || Mistake::WrongSymmetry(symmetry))?;
        }
    }
    Ok(())
}

struct Checker<'a, G: Game> {
    name: &'a dyn Fn(&G, G::Move) -> String,
    further: Further<'a, G, G::Move>,
    rng: Rng,
    /// The moves of the present game.
    line: Vec<String>,
    /// The turn and the moves of each unfinished position seen, and its place there by its key.
    seen: Vec<(Side, Vec<G::Move>)>,
    by_key: BTreeMap<u64, usize>,
    /// The key of each position seen, by its hash.
    keys: BTreeMap<u64, u64>,
}

impl<G: Game> Checker<'_, G> {
    fn play_games(&mut self, start: &G, enough: usize) -> Result<(), Mistake> {
        require(outcome(start).is_none(), || Mistake::OverAtStart)?;
        check_symmetries::<G>()?;
        let (mut positions, mut longest, mut turn_passed) = (0, 0, false);
        let mut agreement = 0;
        while positions < enough {
            let mut game = start.clone();
            self.line.clear();
            while outcome(&game).is_none() {
                require(self.line.len() < MAX_GAME_PLIES, || Mistake::NeverEnds)?;
                require(quick_outcome(&game).is_none(), || Mistake::WrongQuickOutcome)?;
                let moves = self.check_moves(&game)?;
                self.check_key(&game, &moves)?;
                turn_passed |= game.turn() != start.turn();
                let mv = moves[self.rng.below(moves.len())];
                check_facts(&game, mv)?;
                (self.further)(&game, &moves, mv)?;
                game = self.check_play(&game, mv)?;
                if game.repetition_window() > 0 && self.line.len() == MAX_GAME_PLIES {
                    break;
                }
            }
            let (quick, end) = (quick_outcome(&game), outcome(&game));
            let missed = || quick.is_none() && move_count(&game) == 0;
            require(quick == end || missed(), || Mistake::WrongQuickOutcome)?;
            if let Some((points, outcome)) = game.points().zip(end) {
                agreement += if Outcome::by_points(points) == outcome { 1 } else { -1 };
            }
            positions += self.line.len();
            longest = longest.max(self.line.len());
        }
        // A rule may end some games whatever the points, as a knock-out does.
        require(agreement >= 0, || Mistake::PointsDisagree)?;
        require(turn_passed || longest == 1, || Mistake::TurnNeverPasses)
    }

    fn check_moves(&mut self, game: &G) -> Result<Vec<G::Move>, Mistake> {
        let moves = game.legal_moves();
        require(!moves.is_empty(), || Mistake::NoMoves)?;
        require(moves.len() <= MAX_MOVES, || Mistake::TooManyMoves)?;
        require(moves == game.legal_moves(), || Mistake::UnsteadyMoves)?;
        require(moves.len() == move_count(game), || Mistake::WrongMoveCount)?;
        let mut indices = alloc::collections::BTreeSet::new();
        for (place, &mv) in moves.iter().enumerate() {
            let name = || (self.name)(game, mv);
            require(!moves[..place].contains(&mv), || Mistake::RepeatedMove(name()))?;
            let index = game.move_index(mv);
            let sound = G::MOVE_INDICES == 0 || (index < G::MOVE_INDICES && indices.insert(index));
            require(sound, || Mistake::WrongMoveIndex(name()))?;
        }
        if G::MOVE_INDICES > 0 {
            let legal = game.move_index(moves[self.rng.below(moves.len())]);
            for index in [legal, self.rng.below(G::MOVE_INDICES)] {
                let expected = moves.iter().copied().find(|&mv| game.move_index(mv) == index);
                require(game.move_with_index(index) == expected, || Mistake::WrongIndexedMove)?;
            }
        }
        let random = random_move(game, &mut self.rng);
        require(random.is_some_and(|mv| moves.contains(&mv)), || Mistake::WrongRandomMove)?;
        Ok(moves)
    }

    fn check_key(&mut self, game: &G, moves: &[G::Move]) -> Result<(), Mistake> {
        let key = key(game);
        let place = *self.by_key.entry(key).or_insert(self.seen.len());
        if place == self.seen.len() {
            self.seen.push((game.turn(), moves.to_vec()));
        }
        let (turn, earlier_moves) = &self.seen[place];
        require(*turn == game.turn(), || Mistake::KeyTooCoarse("sides to move"))?;
        require(earlier_moves == moves, || Mistake::KeyTooCoarse("moves"))?;
        require(*self.keys.entry(fingerprint(game)).or_insert(key) == key, || Mistake::KeyTooFine)
    }

    fn check_play(&mut self, game: &G, mv: G::Move) -> Result<G, Mistake> {
        let name = || (self.name)(game, mv);
        self.line.push(name());
        let before = fingerprint(game);
        let next = after(game, mv);
        require(fingerprint(game) == before, || Mistake::SharedState(name()))?;
        require(fingerprint(&next) != before, || Mistake::IdleMove(name()))?;
        let is_steady = fingerprint(&after(game, mv)) == fingerprint(&next);
        require(is_steady, || Mistake::UnsteadyPlay(name()))?;
        Ok(next)
    }
}
