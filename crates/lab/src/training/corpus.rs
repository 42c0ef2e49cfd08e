//! The positions to learn from: shards played over again, as facts with a target each.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};
use std::hash::Hasher;
use std::ops::Range;
use std::path::Path;

use plyworks::machine::in_parallel;
use plyworks::nnue::{END_OF_MOVE, Example};
use plyworks::{AnyGame, BadInput, Plane, Sample};

use super::course::Course;
use super::shard::{NO_SCORE, Played};
use super::sources::{self, Found};
use super::targets::targets;

const GAMES_PER_PART: usize = 500;
/// One game in so many is held out.
const HELD_OUT: u64 = 20;
/// A window holds this share of the positions that a search has played, and at least so many of any.
const WINDOW: (f64, usize) = (0.6, 100_000);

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
    /// Each entry has as many.
    planes: Vec<Plane>,
    /// The entries of the games that are held out.
    held_out: Vec<Range<usize>>,
    /// The positions that its player had learnt from.
    experience: u64,
    /// The entries of the games in which a search played.
    searched: u64,
}

/// A part, and some entries that follow each other in it.
pub(super) type Run = (u32, Range<u32>);

/// The positions in some runs.
pub(super) fn count(runs: &[Run]) -> usize {
    runs.iter().map(|(_, entries)| entries.len()).sum()
}

/// The same positions in runs of at most so many.
pub(super) fn split(runs: &[Run], length: usize) -> Vec<Run> {
    let split = |(part, Range { start, end }): Run| {
        (start..end).step_by(length).map(move |at| (part, at..end.min(at + length as u32)))
    };
    runs.iter().cloned().flat_map(split).collect()
}

#[derive(Default)]
pub(super) struct Corpus {
    parts: VecDeque<Part>,
    /// A hash of each game, so that none counts twice.
    seen: HashSet<u64>,
    pub(super) duplicates: u64,
    /// The positions of the games in which a search played, even those that have been dropped.
    pub(super) searched: u64,
}

impl Corpus {
    /// Adds a file's games, and drops the oldest that the memory has no room for.
    pub(super) fn add(&mut self, path: &Path, course: &Course) -> Result<(), BadInput> {
        let plan = course.plan;
        let mut games = sources::read(path, &*course.game, course.registry)?;
        loop {
            let batch = games.by_ref().take(GAMES_PER_PART * plan.threads);
            let mut batch = batch.collect::<Result<Vec<_>, _>>()?;
            let read = batch.len();
            if read == 0 {
                return Ok(());
            }
            batch.retain(|found| self.seen.insert(hash(&found.played)));
            self.duplicates += (read - batch.len()) as u64;
            let parts = batch.chunks(GAMES_PER_PART);
            let mut work: Vec<_> = parts.map(|games| (games, Part::default(), Ok(()))).collect();
            in_parallel(&mut work, |_, (games, part, result)| {
                *result = games.iter().try_for_each(|Found { rules, played, place }| {
                    part.add(&**rules, course, played).map_err(|error| error.within(place))
                });
                part.shrink();
            });
            for (_, part, result) in work {
                self.searched += part.searched;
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

    /// The positions to train on, and those that are held out. A window has only those of the most
    /// practised players, and all of the very best one's.
    pub(super) fn runs(&self, is_window: bool) -> [Vec<Run>; 2] {
        let (mut runs, mut parts) =
            ([Vec::new(), Vec::new()], Vec::from_iter((0..).zip(&self.parts)));
        parts.sort_by_key(|(_, part)| Reverse((part.searched > 0, part.experience)));
        let enough = ((self.searched as f64 * WINDOW.0) as usize).max(WINDOW.1);
        let (has_searched, mut taken) = (self.searched > 0, 0);
        let latest = parts.first().map(|(_, part)| (part.searched > 0, part.experience));
        for (number, part) in parts {
            let is_older = Some((part.searched > 0, part.experience)) != latest;
            if is_window && has_searched && taken >= enough && is_older {
                break;
            }
            let (mut next, end) = (0, part.entries.len()..0);
            for held_out in part.held_out.iter().cloned().chain([end]) {
                taken += held_out.start - next;
                runs[0].push((number, next as u32..held_out.start as u32));
                runs[1].push((number, held_out.start as u32..held_out.end as u32));
                next = held_out.end;
            }
        }
        runs
    }

    #[inline(always)]
    pub(super) fn examples(&self, runs: &[Run]) -> impl Iterator<Item = Example<'_>> {
        let of_run = move |(part, entries): Run| entries.map(move |entry| self.get(part, entry));
        runs.iter().cloned().flat_map(of_run)
    }

    #[inline(always)]
    fn get(&self, part: u32, entry: u32) -> Example<'_> {
        let (part, entry) = (&self.parts[part as usize], entry as usize);
        let before =
            entry.checked_sub(1).map_or_else(Entry::default, |before| part.entries[before]);
        let Entry { evaluation, target, words_end, moves_end } = part.entries[entry];
        let words = before.words_end as usize..words_end as usize;
        let planes =
            if part.planes.is_empty() { 0 } else { part.planes.len() / part.entries.len() };
        Example {
            evaluation,
            target,
            words: &part.words[words.clone()],
            places: &part.places[words],
            moves: &part.moves[before.moves_end as usize..moves_end as usize],
            planes: &part.planes[entry * planes..][..planes],
        }
    }
}

impl Part {
    fn add(
        &mut self,
        game: &dyn AnyGame,
        course: &Course,
        played: &Played,
    ) -> Result<(), BadInput> {
        check_board(game, course)?;
        let is_held_out = hash(played).is_multiple_of(HELD_OUT);
        let (first, targets) = (self.entries.len(), targets(played, course));
        // Neighbours are learnt fastest if they are alike, so each seat's own views stay together.
        let has_views = game.nature().is_hidden || !game.nature().is_zero_sum;
        let mut views = Vec::new();
        let learn = &mut |sample: Sample| match targets[sample.ply].map(|it| it[sample.seat]) {
            Some(target) if has_views => views.push((sample.seat, sample.facts.to_vec(), target)),
            Some(target) => {
                self.push_moves(sample);
                self.push(sample.facts, sample.evaluation, target);
            }
            None => {}
        };
        let ending = game.trainable().samples(
            &course.features,
            played.start.as_deref(),
            &played.moves,
            learn,
        )?;
        views.sort_by_key(|view| view.0.index());
        views.iter().for_each(|(_, facts, target)| self.push(facts, 0.0, *target));
        self.experience = self.experience.max(played.experience);
        if played.scores.iter().any(|&score| score != NO_SCORE) {
            self.searched += (self.entries.len() - first) as u64;
        }
        self.held_out.extend(is_held_out.then_some(first..self.entries.len()));
        played.check_ending(ending)
    }

    /// Adds the moves and the planes of the next entry.
    fn push_moves(&mut self, sample: Sample) {
        for facts in sample.moves {
            self.moves.extend(facts.iter().map(|&fact| fact as u16).chain([END_OF_MOVE]));
        }
        self.planes.extend(sample.planes);
    }

    fn push(&mut self, facts: &[u64], evaluation: f32, target: f32) {
        for (place, &word) in facts.iter().enumerate().filter(|(_, word)| **word != 0) {
            self.words.push(word);
            self.places.push(place as u8);
        }
        let (words_end, moves_end) = (self.words.len() as u32, self.moves.len() as u32);
        self.entries.push(Entry { evaluation, target, words_end, moves_end });
    }

    fn shrink(&mut self) {
        self.entries.shrink_to_fit();
        self.words.shrink_to_fit();
        self.places.shrink_to_fit();
        self.moves.shrink_to_fit();
        self.planes.shrink_to_fit();
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
            + size_of_val(&self.words[..])
            + self.places.len()
            + size_of_val(&self.moves[..])
            + size_of_val(&self.planes[..])
    }
}

fn hash(played: &Played) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(played.start.as_deref().unwrap_or_default().as_bytes());
    played.moves.iter().for_each(|place| hasher.write(&place.to_le_bytes()));
    // The low bits of this hash are its weakest.
    hasher.finish() >> 8
}

/// A network that reads the board cannot learn from another.
fn check_board(game: &dyn AnyGame, course: &Course) -> Result<(), BadInput> {
    let (ours, theirs) = (course.game.spec(), game.spec());
    let size = |game: &dyn AnyGame| (game.seats(), game.board().map(|board| board.places.len()));
    if course.features.inputs.is_none() || ours == theirs || size(game) == size(&*course.game) {
        return Ok(());
    }
    let theirs = BadInput::quote(&theirs.to_string());
    Err(BadInput::new(format!("it is of {theirs}, whose board or seats are not those of {ours}")))
}
