use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use plyworks_core::*;

use crate::games::{Maze, Ring, Stones};

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    OverAtStart,
    ForgetsTheEnd,
    RepeatsAMove,
    ShufflesMoves,
    RollsDice,
    PlaysOnACopy,
    SharesState,
    HashLacksTurn,
    KeyDrifts,
    KeepsTheTurn,
    WrongWinner,
    WrongCount,
    WrongRandom,
    WrongIndex,
    WrongByIndex,
    EndsEarly,
    TakesTooMany,
    ExtraFact,
    ForgottenSide,
    StrayMoveFact,
}

/// Nim with one or two stones a move, and one bug.
#[derive(Clone)]
struct Buggy {
    bug: Bug,
    left: u8,
    turn: Side,
    plies: u64,
    counter: Rc<Cell<u8>>,
}

impl Buggy {
    fn has(&self, bug: Bug) -> bool {
        self.bug == bug
    }

    fn flips(&self, bug: Bug) -> bool {
        self.has(bug) && self.counter.replace(self.counter.get() ^ 1) == 1
    }
}

impl Hash for Buggy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let shared = self.has(Bug::SharesState).then(|| self.counter.get());
        (self.left, (!self.has(Bug::HashLacksTurn)).then_some(self.turn), shared).hash(state);
    }
}

impl Game for Buggy {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        let mut moves = if self.flips(Bug::ShufflesMoves) { vec![2, 1] } else { vec![1, 2] };
        moves.retain(|&take| take <= self.left || self.has(Bug::TakesTooMany));
        moves.extend(self.has(Bug::RepeatsAMove).then_some(1));
        moves.into_iter().for_each(emit);
    }

    fn play(&mut self, take: u8) {
        if !self.has(Bug::PlaysOnACopy) {
            let take = take + u8::from(self.flips(Bug::RollsDice));
            self.left = self.left.checked_sub(take).expect("too few stones");
            self.turn = if self.has(Bug::KeepsTheTurn) { self.turn } else { !self.turn };
            self.plies += 1;
            self.flips(Bug::SharesState);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let over = self.has(Bug::OverAtStart) || (self.left == 0 && !self.has(Bug::ForgetsTheEnd));
        over.then_some(Outcome::Win(!self.turn))
    }

    fn quick_outcome(&self) -> Option<Outcome> {
        self.outcome().or((self.has(Bug::EndsEarly) && self.left == 1).then_some(Outcome::Draw))
    }

    fn key(&self) -> u64 {
        let turn = if self.has(Bug::HashLacksTurn) { 0 } else { self.turn as u64 };
        let drift = if self.has(Bug::KeyDrifts) { 1000 * self.plies } else { 0 };
        u64::from(self.left) + 100 * turn + drift
    }

    fn points(&self) -> Option<[i32; 2]> {
        self.has(Bug::WrongWinner).then_some([1, 0])
    }

    fn move_count(&self) -> usize {
        self.legal_moves().len() + usize::from(self.has(Bug::WrongCount))
    }

    fn random_move(&self, _: &mut Rng) -> Option<u8> {
        Some(if self.has(Bug::WrongRandom) { 2 } else { 1 })
    }

    const MOVE_INDICES: usize = 3;

    fn move_index(&self, take: u8) -> usize {
        if self.has(Bug::WrongIndex) { 0 } else { take.into() }
    }

    fn move_with_index(&self, index: usize) -> Option<u8> {
        let take = index as u8;
        let is_offered = take > 0 && (take <= self.left || self.has(Bug::TakesTooMany));
        (is_offered || self.has(Bug::WrongByIndex)).then_some(take)
    }

    const FACTS: usize = 10;
    const MOVE_FACTS: usize = 3;

    fn facts(&self, _: Side, facts: &mut Facts) {
        facts.add_count(self.left.into(), 10 + usize::from(self.has(Bug::ExtraFact)));
    }

    fn facts_of_both(&self, first: &mut Facts, second: &mut Facts) {
        self.facts(Side::First, first);
        if !self.has(Bug::ForgottenSide) {
            self.facts(Side::Second, second);
        }
    }

    fn move_facts(&self, take: u8, mut emit: impl FnMut(usize)) {
        emit(usize::from(take) + usize::from(self.has(Bug::StrayMoveFact)));
    }
}

fn check(bug: Bug) -> Result<(), Flaw> {
    check_game(&Buggy { bug, left: 10, turn: Side::First, plies: 0, counter: Rc::default() })
}

#[test]
fn sound_games_pass() {
    assert_eq!(check(Bug::None), Ok(()));
    assert_eq!(check_game(&Stones::new(20)), Ok(()));
    assert_eq!(check_game(&Maze::new(1, 20)), Ok(()));
    assert_eq!(check_game(&Ring::<true>::ENDLESS), Ok(()));
}

#[test]
fn each_mistake_is_named() {
    for (bug, name) in [
        (Bug::OverAtStart, "OverAtStart"),
        (Bug::ForgetsTheEnd, "NoMoves"),
        (Bug::RepeatsAMove, "RepeatedMove(\"1\")"),
        (Bug::ShufflesMoves, "UnsteadyMoves"),
        (Bug::RollsDice, "UnsteadyPlay"),
        (Bug::PlaysOnACopy, "IdleMove"),
        (Bug::SharesState, "SharedState"),
        (Bug::HashLacksTurn, "KeyTooCoarse"),
        (Bug::KeyDrifts, "KeyTooFine"),
        (Bug::KeepsTheTurn, "TurnNeverPasses"),
        (Bug::WrongWinner, "PointsDisagree"),
        (Bug::WrongCount, "WrongMoveCount"),
        (Bug::WrongRandom, "WrongRandomMove"),
        (Bug::WrongIndex, "WrongMoveIndex"),
        (Bug::WrongByIndex, "WrongIndexedMove"),
        (Bug::EndsEarly, "WrongQuickOutcome"),
        (Bug::ExtraFact, "WrongFactCount(11, 10)"),
        (Bug::ForgottenSide, "WrongFactsOfBoth"),
        (Bug::StrayMoveFact, "WrongMoveFact"),
        (Bug::TakesTooMany, "Panic(\"too few stones\")"),
    ] {
        let found = format!("{:?}", check(bug).unwrap_err().mistake);
        assert!(found.starts_with(name), "{found} instead of {name}");
    }
    let endless = check_game(&Ring::<false>::ENDLESS).unwrap_err();
    assert!(endless.mistake == Mistake::NeverEnds && endless.to_string().len() < 1000);
}

#[test]
fn a_flaw_gives_the_moves_that_lead_to_it() {
    let flaw = check(Bug::ForgetsTheEnd).unwrap_err();
    assert_eq!(flaw.moves.iter().map(|take| take.parse::<u8>().unwrap()).sum::<u8>(), 10);
    assert!(flaw.to_string().contains("give a pass as a move"));
}
