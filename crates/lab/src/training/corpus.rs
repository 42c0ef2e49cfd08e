//! The positions to learn from: shards played over again, as facts with a target each.

use std::collections::{HashSet, VecDeque};
use std::hash::Hasher;
use std::ops::Range;
use std::path::Path;

use plyworks::machine::in_parallel;
use plyworks::nnue::{END_OF_MOVE, Example, logistic};
use plyworks::{BadInput, Registry, Sample, Side, Trainable};

use super::Training;
use super::shard::{self, Played, Reader};

const GAMES_PER_PART: usize = 500;
/// One game in so many is held out.
const HELD_OUT: u64 = 20;

#[derive(Clone, Copy, Default)]
struct Entry {
    evaluation: f32,
    target: f32,
    words_end: u32,
    moves_end: u32,
}

#[derive(Default)]
struct Part {
    entries: Vec<Entry>,
    words: Vec<u64>,
    places: Vec<u8>,
    moves: Vec<u16>,
    /// The entries of the games that are held out.
    held_out: Vec<Range<usize>>,
}

/// A part, and an entry in it.
pub(super) type Place = (u32, u32);

#[derive(Default)]
pub(super) struct Corpus {
    parts: VecDeque<Part>,
    /// A hash of each game, so that none counts twice.
    seen: HashSet<u64>,
    pub(super) duplicates: u64,
}

impl Corpus {
    /// Adds a shard's games, and drops the oldest that the memory has no room for.
    pub(super) fn add(
        &mut self,
        path: &Path,
        plan: &Training,
        registry: &Registry,
    ) -> Result<(), BadInput> {
        let Some(mut reader) = Reader::open(path)? else { return Ok(()) };
        let game = plan.game_of_shard(&reader.game, registry);
        let game = game.map_err(|error| error.within(path.display()))?;
        let blame =
            |number, error: BadInput| error.within(format!("{}, game {number}", path.display()));
        let mut games = (1_u64..).map_while(|number| {
            let played = reader.next_game().map_err(|error| blame(number, error)).transpose()?;
            Some(played.map(|played| (number, hash(&played), played)))
        });
        loop {
            let batch = games.by_ref().take(GAMES_PER_PART * plan.threads);
            let mut batch = batch.collect::<Result<Vec<_>, _>>()?;
            let read = batch.len();
            if read == 0 {
                return Ok(());
            }
            batch.retain(|(_, hash, _)| self.seen.insert(*hash));
            self.duplicates += (read - batch.len()) as u64;
            let parts = batch.chunks(GAMES_PER_PART);
            let mut work: Vec<_> = parts.map(|games| (games, Part::default(), Ok(()))).collect();
            in_parallel(&mut work, |_, (games, part, result)| {
                *result = games.iter().try_for_each(|(number, hash, played)| {
                    part.add(game.trainable()?, played, hash % HELD_OUT == 0, plan.foresight)
                        .map_err(|error| blame(*number, error))
                });
                part.shrink();
            });
            for (_, part, result) in work {
                result.map(|()| self.parts.push_back(part))?;
            }
            while self.parts.len() > 1 && self.bytes() > plan.memory {
                self.parts.pop_front();
            }
        }
    }

    fn bytes(&self) -> usize {
        self.parts.iter().map(Part::bytes).sum()
    }

    pub(super) fn games(&self) -> usize {
        self.seen.len()
    }

    /// The positions to train on, and those that are held out.
    pub(super) fn places(&self) -> [Vec<Place>; 2] {
        let mut places = [Vec::new(), Vec::new()];
        for (number, part) in (0..).zip(&self.parts) {
            let (mut next, end) = (0, part.entries.len()..0);
            for held_out in part.held_out.iter().cloned().chain([end]) {
                places[0].extend((next..held_out.start).map(|entry| (number, entry as u32)));
                next = held_out.end;
                places[1].extend(held_out.map(|entry| (number, entry as u32)));
            }
        }
        places
    }

    #[inline(always)]
    pub(super) fn get(&self, (part, entry): Place) -> Example<'_> {
        let (part, entry) = (&self.parts[part as usize], entry as usize);
        let before =
            entry.checked_sub(1).map_or_else(Entry::default, |before| part.entries[before]);
        let Entry { evaluation, target, words_end, moves_end } = part.entries[entry];
        let words = before.words_end as usize..words_end as usize;
        Example {
            evaluation,
            target,
            words: &part.words[words.clone()],
            places: &part.places[words],
            moves: &part.moves[before.moves_end as usize..moves_end as usize],
        }
    }
}

impl Part {
    fn add(
        &mut self,
        game: &dyn Trainable,
        played: &Played,
        is_held_out: bool,
        foresight: f32,
    ) -> Result<(), BadInput> {
        let (first, targets) = (self.entries.len(), targets(played, foresight));
        let ending = game.samples(played.start.as_deref(), &played.moves, &mut |sample| {
            if let Some(target) = targets[sample.ply] {
                self.push(sample, if sample.turn == Side::First { target } else { 1.0 - target });
            }
        })?;
        self.held_out.extend(is_held_out.then_some(first..self.entries.len()));
        if ending.is_some_and(|key| shard::checksum(&key) == played.ending) {
            return Ok(());
        }
        Err(BadInput::new("it was played under other rules, or with the moves in another order"))
    }

    fn push(&mut self, sample: Sample, target: f32) {
        for (place, &word) in sample.facts.iter().enumerate().filter(|(_, word)| **word != 0) {
            self.words.push(word);
            self.places.push(place as u8);
        }
        for facts in sample.moves {
            self.moves.extend(facts.iter().map(|&fact| fact as u16).chain([END_OF_MOVE]));
        }
        let (words_end, moves_end) = (self.words.len() as u32, self.moves.len() as u32);
        self.entries.push(Entry { evaluation: sample.evaluation, target, words_end, moves_end });
    }

    fn shrink(&mut self) {
        self.entries.shrink_to_fit();
        self.words.shrink_to_fit();
        self.places.shrink_to_fit();
        self.moves.shrink_to_fit();
    }

    fn bytes(&self) -> usize {
        self.entries.len() * (size_of::<Entry>() + size_of::<Place>())
            + size_of_val(&self.words[..])
            + self.places.len()
            + size_of_val(&self.moves[..])
    }
}

fn hash(played: &Played) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(played.start.as_deref().unwrap_or_default().as_bytes());
    played.moves.iter().for_each(|place| hasher.write(&place.to_le_bytes()));
    // The low bits of this hash are its weakest.
    hasher.finish() >> 8
}

/// For each ply at which the search's move was played, the reward that the first side can expect:
/// the search's own chances, mixed with the next ply's target and at last the result.
/// That is TD(λ); see Sutton, "Learning to predict by the methods of temporal differences" (1988).
fn targets(played: &Played, foresight: f32) -> Vec<Option<f32>> {
    let mut targets = vec![None; played.moves.len()];
    let mut later = played.result.map(|half_points| f32::from(half_points) / 2.0);
    for (ply, &score) in (0..targets.len()).rev().zip(played.scores.iter().rev()) {
        let own = logistic(shard::log_odds(score));
        if played.explorations.contains(&(ply as u32)) {
            // What follows a random move says nothing of the position before it.
            later = Some(own);
        } else {
            later = Some(own + foresight * (later.unwrap_or(own) - own));
            targets[ply] = later;
        }
    }
    targets
}
