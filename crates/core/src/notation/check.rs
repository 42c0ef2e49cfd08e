//! Finding mistakes in a game's notation, as well as in its rules.

use std::collections::{BTreeSet, HashMap};
use std::string::String;
use std::vec::Vec;

use super::{Notation, RulesNotation, UNSEEN};
use crate::rules::check::{check_with, fingerprint, require};
use crate::rules::check_general::check_rules_with;
use crate::{BadInput, Board, Flaw, Mistake, Rng, Seat, Turn, TwoSides};

/// The most positions whose encodings are remembered.
const MAX_ENCODINGS: usize = 200_000;
/// The moves of each position whose results are compared, since they differ least.
const SIBLINGS: usize = 4;
/// The plies, for each position, that may be spent on playing out those that look alike.
const PLIES_PER_POSITION: usize = 8;
const MAX_PLAYOUT: usize = 1000;

/// [`check_game`](crate::check_game) over so many positions, for a game that has text.
pub fn check_notation<G: Notation>(opening: &G, positions: usize) -> Result<(), Flaw> {
    // The count of idle plies is history, as repetitions are, and no part of a position.
    let mut encodings = Encodings::new(|game: &TwoSides<G>| game.0.plies_to_draw() > 0);
    let start = TwoSides(opening.clone());
    check_with(opening, positions, &G::write_move, &mut |game, moves, mv| {
        let game = &TwoSides(game.clone());
        check_text(&start, game, moves, mv).and_then(|()| encodings.check_around(game, moves))
    })
}

/// [`check_rules`](crate::check_rules) over so many positions, for a game that has text.
pub fn check_rules_notation<R: RulesNotation>(opening: &R, positions: usize) -> Result<(), Flaw> {
    let mut encodings = Encodings::new(|_| true);
    check_rules_with(opening, positions, &R::write_move, &mut |game, moves, mv| {
        check_text(opening, game, moves, mv)?;
        if !R::HIDDEN {
            return encodings.check_around(game, moves);
        }
        for (seat, view) in Seat::all(game.seats()).map(|seat| (seat, game.view(seat))) {
            // Drawing a view must not panic.
            _ = (view.diagram(), view.board(), view.write_position(), view.points(seat));
            let is_clear = game.turn() != Turn::Seat(seat) || move_names(&view) == move_names(game);
            require(is_clear, || Mistake::ViewTooPoor(seat))?;
        }
        Ok(())
    })
}

fn check_text<R: RulesNotation>(
    opening: &R,
    game: &R,
    moves: &[R::Move],
    mv: R::Move,
) -> Result<(), Mistake> {
    let mut texts = BTreeSet::new();
    for text in move_names(game) {
        let is_word = !text.is_empty() && !text.contains(char::is_whitespace);
        let is_own = is_word && !(R::HIDDEN && text == UNSEEN) && texts.insert(text.clone());
        require(is_own, || Mistake::WrongMoveText(BadInput::quote(&text)))?;
    }
    for text in [game.write_move(mv), game.show_move(mv)] {
        let is_read = game.read_move(&text) == Ok(mv);
        require(is_read, || Mistake::UnreadMove(BadInput::quote(&text)))?;
    }
    game.board()
        .iter()
        .try_for_each(|board| check_board(board, &game.picks(mv).unwrap_or_default()))?;
    let Some(text) = game.write_position() else { return Ok(()) };
    let read = opening.read_position(&text).and_then(Result::ok);
    let is_same =
        read.is_some_and(|read| encode(&read) == encode(game) && read.legal_moves() == moves);
    require(is_same, || Mistake::UnreadPosition(BadInput::quote(&text)))
}

fn check_board(board: &Board, picks: &[String]) -> Result<(), Mistake> {
    let mut names = BTreeSet::new();
    for name in board.all_places().map(|place| place.name.as_str()).filter(|name| !name.is_empty())
    {
        require(names.insert(name), || Mistake::RepeatedPlace(BadInput::quote(name)))?;
    }
    let unknown = picks.iter().find(|name| !names.contains(name.as_str()));
    unknown.map_or(Ok(()), |name| Err(Mistake::UnknownPlace(BadInput::quote(name))))
}

#[inline(never)]
fn encode(game: &impl RulesNotation) -> Vec<u8> {
    let mut bytes = Vec::new();
    game.encode(&mut bytes);
    bytes
}

#[inline(never)]
fn move_names(game: &impl RulesNotation) -> Vec<String> {
    game.legal_moves().into_iter().map(|mv| game.write_move(mv)).collect()
}

fn sorted(names: &[String]) -> BTreeSet<&String> {
    names.iter().collect()
}

/// Looks for positions that a database would merge although they play differently. What an encoding
/// leaves out may show only many moves later, or never, as a move's number does.
struct Encodings<G> {
    seen: Vec<G>,
    places: HashMap<Vec<u8>, usize>,
    is_comparable: fn(&G) -> bool,
    rng: Rng,
    plies_left: usize,
}

impl<G: RulesNotation> Encodings<G> {
    fn new(is_comparable: fn(&G) -> bool) -> Self {
        let (seen, places) = (Vec::new(), HashMap::new());
        Self { seen, places, is_comparable, rng: Rng::new(0), plies_left: MAX_PLAYOUT }
    }

    /// Random games seldom meet, so this also tries where neighbouring lines lead.
    fn check_around(&mut self, game: &G, moves: &[G::Move]) -> Result<(), Mistake> {
        self.plies_left += PLIES_PER_POSITION;
        self.check(game.clone())?;
        let first = self.rng.below(moves.len());
        for &mv in moves.iter().cycle().skip(first).take(SIBLINGS.min(moves.len())) {
            self.check(game.after(mv))?;
        }
        self.transposition(game).into_iter().flatten().try_for_each(|end| self.check(end))
    }

    /// Where three random moves lead, and the same with the first and the last exchanged.
    fn transposition(&mut self, game: &G) -> Option<[G; 2]> {
        let (mut one, mut other, mut line) = (game.clone(), game.clone(), Vec::new());
        for _ in 0..3 {
            let mv = (one.turn() != Turn::Over).then(|| one.random_move(&mut self.rng))??;
            one = one.after(mv);
            line.push(mv);
        }
        for mv in line.into_iter().rev() {
            other = other.legal_moves().contains(&mv).then(|| other.after(mv))?;
        }
        Some([one, other])
    }

    fn check(&mut self, game: G) -> Result<(), Mistake> {
        // No move is ever looked up in a finished game.
        if game.turn() == Turn::Over {
            return Ok(());
        }
        let encoding = encode(&game);
        match self.places.get(&encoding).map(|&place| &self.seen[place]) {
            Some(twin) if fingerprint(twin) != fingerprint(&game) => {
                return self.play_alike([game, twin.clone()]);
            }
            None if self.seen.len() < MAX_ENCODINGS => {
                self.places.insert(encoding, self.seen.len());
                self.seen.push(game);
            }
            _ => {}
        }
        Ok(())
    }

    /// Plays the same random moves in both, for as long as there are plies to spare.
    fn play_alike(&mut self, mut games: [G; 2]) -> Result<(), Mistake> {
        for _ in 0..MAX_PLAYOUT {
            if !games.iter().all(self.is_comparable) {
                break;
            }
            let [one, other] = games.each_ref().map(|game| {
                let points: Vec<_> = Seat::all(game.seats()).map(|it| game.points(it)).collect();
                (game.turn(), (game.turn() == Turn::Over).then(|| game.rewards()), points)
            });
            let names = games.each_ref().map(move_names);
            let is_alike = one == other && sorted(&names[0]) == sorted(&names[1]);
            require(is_alike, || Mistake::EncodingTooCoarse)?;
            let name = sorted(&names[0]).into_iter().nth(self.rng.below(names[0].len()));
            let Some(name) = name.filter(|_| self.plies_left > 0) else { break };
            for (game, names) in games.iter_mut().zip(&names) {
                let place = names.iter().take_while(|each| *each != name).count();
                *game = game.after(game.legal_moves()[place]);
            }
            self.plies_left -= 1;
        }
        Ok(())
    }
}
