//! Patterns: sets of piece-on-square facts whose games end unlike the rest, beyond what chance allows.

use std::collections::BTreeMap;

use plyworks::{AnyGame, BadInput, Grid, Registry, Transcript};

use super::Database;
use super::entry::Entry;
use super::mining::{Occurrence, both, frequent_sets};
use super::writer::Rules;
use crate::Error;

/// The chance of claiming any pattern at all where results are random.
const FALSE_ALARM: f64 = 0.01;
const Z_95: f64 = 1.96;
/// A longer game is sampled evenly.
const POSITIONS_A_GAME: usize = u128::BITS as usize;
const MIN_SUPPORT: usize = 10;
/// By default a pattern must hold in one game in this many.
const RARITY: usize = 20;
/// Only the sets with most evidence are compared with each other.
const SHORTLIST: usize = 5000;

/// What to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mining {
    /// The most facts in a pattern.
    pub size: usize,
    /// The fewest games in which it must hold; by default, one in twenty.
    pub support: Option<usize>,
    /// The most games to read; the newest are taken.
    pub games: usize,
    /// The most patterns to give.
    pub top: usize,
}

impl Mining {
    /// The largest size that users may ask for.
    pub const MAX_SIZE: usize = 6;
}

impl Default for Mining {
    fn default() -> Self {
        Self { size: 3, support: None, games: 10_000, top: 10 }
    }
}

/// Facts that held together at some point in many games.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pattern {
    /// A board with nothing but those facts.
    pub board: Grid,
    /// The games in which they held.
    pub support: usize,
    /// The first side's score in those, from 0 to 1.
    pub score: f64,
    /// That score's 95% interval.
    pub interval: [f64; 2],
}

/// What was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patterns {
    /// The finished games that were read.
    pub games: usize,
    /// The first side's score in them.
    pub average: f64,
    /// The sets of facts that were frequent enough to test.
    pub tested: u64,
    /// The patterns, the furthest from the average first.
    pub patterns: Vec<Pattern>,
}

/// A square and what stands on it.
type Fact = (usize, char);

#[derive(Default)]
struct Sample {
    /// The first side's reward in each game.
    rewards: Vec<f64>,
    facts: BTreeMap<Fact, Vec<Occurrence>>,
}

impl Sample {
    /// Adds a game, unless it is unfinished or on a board of another size.
    fn add(
        &mut self,
        opening: &dyn AnyGame,
        transcript: &Transcript,
        board: &Grid,
    ) -> Result<(), BadInput> {
        let mut game = opening.boxed_clone();
        transcript.start.iter().try_for_each(|start| game.set_position(start))?;
        let fits = |grid: &Grid| (grid.width(), grid.height()) == (board.width(), board.height());
        let is_comparable = game.grid().is_some_and(|grid| fits(&grid));
        let Some(result) = transcript.result.filter(|_| is_comparable) else { return Ok(()) };
        let mut squares = vec![Vec::<(char, u128)>::new(); board.cells().len()];
        let stride = (transcript.steps.len() + 1).div_ceil(POSITIONS_A_GAME);
        for ply in 0..=transcript.steps.len() {
            let grid = (ply % stride == 0).then(|| game.grid()).flatten();
            for (seen, glyph) in squares.iter_mut().zip(grid.iter().flat_map(Grid::cells)) {
                let (&Some(glyph), bit) = (glyph, 1 << (ply / stride)) else { continue };
                match seen.iter_mut().find(|(other, _)| *other == glyph) {
                    Some((_, positions)) => *positions |= bit,
                    None => seen.push((glyph, bit)),
                }
            }
            if let Some(step) = transcript.steps.get(ply) {
                game.follow(step)?;
            }
        }
        let number = self.rewards.len() as u32;
        for (cell, seen) in squares.into_iter().enumerate() {
            for (glyph, positions) in seen {
                self.facts.entry((cell, glyph)).or_default().push((number, positions));
            }
        }
        self.rewards.push(result[0].into());
        Ok(())
    }

    fn patterns(self, mining: &Mining, board: &Grid) -> Patterns {
        let (games, rewards) = (self.rewards.len(), self.rewards);
        let average = rewards.iter().sum::<f64>() / games.max(1) as f64;
        let (facts, occurrences): (Vec<_>, Vec<_>) = self.facts.into_iter().unzip();
        let evidence = |values: &[f64], found: &[Occurrence]| {
            significance(mean(values, found), found.len(), average, games)
        };

        let (mut tested, mut shortlist) = (0_u64, Vec::<(f64, Vec<usize>)>::new());
        let shorten = |list: &mut Vec<(f64, Vec<usize>)>| {
            list.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.len().cmp(&b.1.len())));
            list.truncate(SHORTLIST);
        };
        // Bonferroni's correction, for both tails.
        let needed = |tested: u64| libm::log(2.0 * tested as f64 / FALSE_ALARM);
        let least = mining.support.unwrap_or((games / RARITY).max(MIN_SUPPORT)).max(1);
        frequent_sets(&occurrences, games, mining.size, least, &mut |set, found| {
            tested += 1;
            let evidence = evidence(&rewards, found);
            if evidence >= needed(tested) {
                shortlist.push((evidence, set.to_vec()));
            }
            if shortlist.len() > 2 * SHORTLIST {
                shorten(&mut shortlist);
            }
        });
        shorten(&mut shortlist);

        // Each pattern's effect is taken out of the rewards, so that its near-copies claim nothing.
        let (mut unexplained, mut patterns) = (rewards.clone(), Vec::new());
        for (_, set) in shortlist.iter().take_while(|(evidence, _)| *evidence >= needed(tested)) {
            let first = occurrences[set[0]].clone();
            let found =
                set[1..].iter().fold(first, |found, &fact| both(&found, &occurrences[fact]));
            if evidence(&unexplained, &found) >= needed(tested) {
                explain(&mut unexplained, &found, average);
                let chosen: BTreeMap<usize, char> = set.iter().map(|&fact| facts[fact]).collect();
                let glyph = |column, row| chosen.get(&(row * board.width() + column)).copied();
                let board = Grid::new(board.width(), board.height(), glyph);
                let (score, support) = (mean(&rewards, &found), found.len());
                patterns.push(Pattern { board, support, score, interval: wilson(score, support) });
            }
        }
        let departure = |pattern: &Pattern| (pattern.score - average).abs();
        patterns.sort_by(|a, b| departure(b).total_cmp(&departure(a)));
        patterns.truncate(mining.top);
        Patterns { games, average, tested, patterns }
    }
}

fn mean(values: &[f64], found: &[Occurrence]) -> f64 {
    found.iter().map(|&(game, _)| values[game as usize]).sum::<f64>() / found.len() as f64
}

/// Brings the mean of the games in `found`, and so that of the rest, to the average.
fn explain(values: &mut [f64], found: &[Occurrence], average: f64) {
    let excess = mean(values, found) - average;
    let elsewhere = excess * found.len() as f64 / (values.len() - found.len()) as f64;
    values.iter_mut().for_each(|value| *value += elsewhere);
    found.iter().for_each(|&(game, _)| values[game as usize] -= excess + elsewhere);
}

/// Minus the logarithm of Chernoff's bound on the chance that `count` of `games`, drawn at random,
/// score this far from the average. The games left over bound the same event.
fn significance(score: f64, count: usize, average: f64, games: usize) -> f64 {
    if count == games || average <= 0.0 || average >= 1.0 {
        return 0.0;
    }
    let (inside, outside) = (count as f64, (games - count) as f64);
    let part = |p: f64, q: f64| if p > 0.0 { p * libm::log(p / q) } else { 0.0 };
    let divergence = |p: f64| part(p.min(1.0), average) + part((1.0 - p).min(1.0), 1.0 - average);
    (inside * divergence(score))
        .max(outside * divergence(average - (score - average) * inside / outside))
}

fn wilson(score: f64, games: usize) -> [f64; 2] {
    let spread = Z_95 * Z_95 / games as f64;
    let half = (spread * score * (1.0 - score) + spread * spread / 4.0).sqrt();
    [-half, half].map(|half| ((score + spread / 2.0 + half) / (1.0 + spread)).clamp(0.0, 1.0))
}

impl Database {
    /// The patterns in the finished games of one kind, on a board of the size that its spec gives.
    pub fn patterns(
        &self,
        game: &str,
        registry: &Registry,
        mining: &Mining,
    ) -> Result<Patterns, Error> {
        let game = registry.game(game)?;
        let name = game.info().name;
        let no_grid = || BadInput::new(format!("{name} has no grid, so it has no patterns"));
        let board = game.grid().ok_or_else(no_grid)?;
        let (mut sample, mut rules, mut read) = (Sample::default(), Rules::new(registry), Ok(()));
        self.games_in_order(Some(name), "DESC", |stored| {
            let (id, transcript) = (stored.line, Entry::of(stored).played);
            read = rules
                .of(&transcript.game)
                .and_then(|opening| sample.add(opening, &transcript, &board))
                .map_err(|error| error.within(format!("game {id} of the database")));
            read.is_ok() && sample.rewards.len() < mining.games
        })?;
        read?;
        Ok(sample.patterns(mining, &board))
    }
}
