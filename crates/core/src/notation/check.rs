//! Finding mistakes in a game's notation, as well as in its rules.

use std::collections::{BTreeSet, HashMap};
use std::string::String;
use std::vec::Vec;

use super::Notation;
use crate::rules::check::{check_with, fingerprint, require};
use crate::rules::outlined::{after, outcome, random_move};
use crate::{BadInput, Flaw, Mistake, Rng};

/// The most positions whose encodings are remembered.
const MAX_ENCODINGS: usize = 200_000;
/// The moves of each position whose results are compared, since they differ least.
const SIBLINGS: usize = 4;
/// The plies, for each position, that may be spent on playing out those that look alike.
const PLIES_PER_POSITION: usize = 8;
const MAX_PLAYOUT: usize = 1000;

/// [`check_game`](crate::check_game) over so many positions, for a game that has text.
pub fn check_notation<G: Notation>(opening: &G, positions: usize) -> Result<(), Flaw> {
    let (seen, places) = (Vec::new(), HashMap::new());
    let mut encodings = Encodings { seen, places, rng: Rng::new(0), plies_left: MAX_PLAYOUT };
    check_with(opening, positions, &G::write_move, &mut |game, moves, mv| {
        let mut texts = BTreeSet::new();
        for text in move_names(game) {
            let is_word = !text.is_empty() && !text.contains(char::is_whitespace);
            let is_own = is_word && texts.insert(text.clone());
            require(is_own, || Mistake::WrongMoveText(BadInput::quote(&text)))?;
        }
        for text in [game.write_move(mv), game.show_move(mv)] {
            let is_read = game.read_move(&text) == Ok(mv);
            require(is_read, || Mistake::UnreadMove(BadInput::quote(&text)))?;
        }
        if let Some(text) = game.write_position() {
            let read = opening.read_position(&text).and_then(Result::ok);
            let is_same = read
                .is_some_and(|read| encode(&read) == encode(game) && read.legal_moves() == moves);
            require(is_same, || Mistake::UnreadPosition(BadInput::quote(&text)))?;
        }
        encodings.check_around(game, moves)
    })
}

#[inline(never)]
fn encode(game: &impl Notation) -> Vec<u8> {
    let mut bytes = Vec::new();
    game.encode(&mut bytes);
    bytes
}

#[inline(never)]
fn move_names(game: &impl Notation) -> Vec<String> {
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
    rng: Rng,
    plies_left: usize,
}

impl<G: Notation> Encodings<G> {
    /// Random games seldom meet, so this also tries where neighbouring lines lead.
    fn check_around(&mut self, game: &G, moves: &[G::Move]) -> Result<(), Mistake> {
        self.plies_left += PLIES_PER_POSITION;
        self.check(game.clone())?;
        let first = self.rng.below(moves.len());
        for &mv in moves.iter().cycle().skip(first).take(SIBLINGS.min(moves.len())) {
            self.check(after(game, mv))?;
        }
        self.transposition(game).into_iter().flatten().try_for_each(|end| self.check(end))
    }

    /// Where three random moves lead, and the same with the first and the last exchanged.
    fn transposition(&mut self, game: &G) -> Option<[G; 2]> {
        let (mut one, mut other, mut line) = (game.clone(), game.clone(), Vec::new());
        for _ in 0..3 {
            let mv = outcome(&one).is_none().then(|| random_move(&one, &mut self.rng))??;
            one = after(&one, mv);
            line.push(mv);
        }
        for mv in line.into_iter().rev() {
            other = other.legal_moves().contains(&mv).then(|| after(&other, mv))?;
        }
        Some([one, other])
    }

    fn check(&mut self, game: G) -> Result<(), Mistake> {
        // No move is ever looked up in a finished game.
        if outcome(&game).is_some() {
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
            // The count of idle plies is history, as repetitions are, and no part of a position.
            if games.iter().any(|game| game.plies_to_draw() == 0) {
                break;
            }
            let [one, other] = games.each_ref().map(|game| (outcome(game), game.points()));
            let names = games.each_ref().map(move_names);
            let is_same_turn = one.0.is_some() || games[0].turn() == games[1].turn();
            let is_alike = one == other && is_same_turn && sorted(&names[0]) == sorted(&names[1]);
            require(is_alike, || Mistake::EncodingTooCoarse)?;
            let name = sorted(&names[0]).into_iter().nth(self.rng.below(names[0].len()));
            let Some(name) = name.filter(|_| self.plies_left > 0) else { break };
            for (game, names) in games.iter_mut().zip(&names) {
                let place = names.iter().take_while(|each| *each != name).count();
                *game = after(game, game.legal_moves()[place]);
            }
            self.plies_left -= 1;
        }
        Ok(())
    }
}
