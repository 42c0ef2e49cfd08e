//! An evolution as bytes: a line that names the format, a line that names the problem, and then
//! little-endian 64-bit words, of which the last is the FNV-1a hash of all before it.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::contenders::Contender;
use super::judging::words;
use super::{Breeding, Crossover, Evolution, Gene, Generation, Island, Mutations, Problem};
use super::{Selection, Solution, State};
use crate::BadInput;
use crate::base::hash::stable_hash;

const FORMAT: &str = "plyworks-checkpoint ";
const VERSION: &str = "1";

/// All the settings, which a run must keep to give the same result.
fn settings(breeding: &Breeding) -> Vec<u64> {
    let Breeding {
        population,
        selection,
        elites,
        crossover,
        crossover_rate,
        mutation_rate,
        mutations: Mutations { swap, reverse, replace, own },
        replaced,
        islands,
        migration,
        restart,
        local_search,
        seed,
    } = *breeding;
    let selection = match selection {
        Selection::Rank => 0,
        Selection::Roulette => 1,
        Selection::Tournament(size) => size.saturating_add(2),
    };
    let crossover = match crossover {
        Crossover::Alternating => 0,
        Crossover::OnePoint => 1,
        Crossover::Uniform => 2,
        Crossover::Own => 3,
    };
    let counts = [population, selection, elites, crossover, replaced, islands, local_search];
    let mut all = counts.map(|count| count as u64).to_vec();
    all.extend([crossover_rate, mutation_rate].map(f64::to_bits));
    all.extend([swap, reverse, replace, own].map(|weight| f64::from(weight).to_bits()));
    all.extend([migration, restart.unwrap_or(u64::MAX), seed]);
    all
}

fn put<G: Gene>(out: &mut Vec<u64>, solution: &Solution<G>) {
    out.extend([solution.fitness.to_bits(), solution.genes.len() as u64]);
    out.extend(words(&solution.genes));
}

struct Words<I>(I);

impl<I: Iterator<Item = u64>> Words<I> {
    fn float(&mut self) -> Option<f64> {
        self.0.next().map(f64::from_bits)
    }

    /// A count, and then so many items.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.0.next()?).map(|_| item(self)).collect()
    }

    fn solution<G: Gene>(&mut self) -> Option<Solution<G>> {
        let fitness = self.float().filter(|fitness| !fitness.is_nan())?;
        Some(Solution { fitness, genes: self.list(|words| G::from_word(words.0.next()?))? })
    }

    fn state<G: Gene>(&mut self) -> Option<State<G>> {
        let small = |words: &mut Self| words.0.next().filter(|&count| count < 1 << 62);
        Some(State {
            stale: small(self)?,
            islands: self.list(|words| {
                Some(Island { stale: small(words)?, solutions: words.list(Self::solution)? })
            })?,
            contenders: self.list(|words| {
                let (scores, squares) = (small(words)?, words.float()?);
                Some(Contender { scores, squares, solution: words.solution()? })
            })?,
            history: self.list(|words| {
                let (evaluations, best, mean) = (small(words)?, words.float()?, words.float()?);
                Some(Generation { evaluations, best, mean, diversity: words.float()? })
            })?,
        })
    }
}

impl<P: Problem> Evolution<P> {
    fn problem_name(&self) -> String {
        self.problem.name().replace(['\n', '\t'], " ")
    }

    fn inputs(&self) -> impl Iterator<Item = String> {
        self.problem.inputs().into_iter().map(|input| input.replace(['\n', '\t'], " "))
    }

    /// The last whole generation and the history, for [`resume`](Self::resume).
    pub fn checkpoint(&self) -> Vec<u8> {
        let (state, mut out) = (&self.state, settings(&self.breeding));
        out.extend([state.stale, state.islands.len() as u64]);
        for island in &state.islands {
            out.extend([island.stale, island.solutions.len() as u64]);
            island.solutions.iter().for_each(|solution| put(&mut out, solution));
        }
        out.push(state.contenders.len() as u64);
        for contender in &state.contenders {
            out.extend([contender.scores, contender.squares.to_bits()]);
            put(&mut out, &contender.solution);
        }
        out.push(state.history.len() as u64);
        for Generation { evaluations, best, mean, diversity } in &state.history {
            out.extend([*evaluations, best.to_bits(), mean.to_bits(), diversity.to_bits()]);
        }
        let name = self.inputs().fold(self.problem_name(), |line, input| line + "\t" + &input);
        let mut bytes = format!("{FORMAT}{VERSION}\n{name}\n").into_bytes();
        bytes.extend(out.into_iter().flat_map(u64::to_le_bytes));
        bytes.extend(stable_hash(&bytes).to_le_bytes());
        bytes
    }

    /// Goes on from a checkpoint of the same problem with the same settings. A call that fails
    /// changes nothing.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), BadInput> {
        let mut parts = checkpoint.splitn(3, |&byte| byte == b'\n');
        let [header, name] =
            [(); 2].map(|()| String::from_utf8_lossy(parts.next().unwrap_or_default()));
        let is_whole = checkpoint
            .split_last_chunk()
            .is_some_and(|(body, hash)| stable_hash(body).to_le_bytes() == *hash);
        let (chunks, _) = parts.next().unwrap_or_default().as_chunks();
        let mut words = Words(chunks.iter().copied().map(u64::from_le_bytes));
        let damaged = || BadInput::new("the checkpoint is damaged");
        match header.strip_prefix(FORMAT).map(str::trim) {
            None => return Err(BadInput::new("it is not a checkpoint of ours")),
            Some(VERSION) if !is_whole => return Err(damaged()),
            Some(VERSION) => {}
            Some(version) => {
                let version = BadInput::quote(version);
                return Err(BadInput::new(format!(
                    "it is a checkpoint of version {version}, and this Plyworks reads version {VERSION}"
                )));
            }
        }
        let mut stored = name.split('\t');
        let name = stored.next().unwrap_or_default();
        let settings = settings(&self.breeding);
        if name != self.problem_name() {
            let name = BadInput::quote(name);
            return Err(BadInput::new(format!("it is a checkpoint of another problem: {name}")));
        } else if let Some((input, _)) = stored.zip(self.inputs()).find(|(then, now)| then != now) {
            let name = BadInput::quote(input.rsplit_once(' ').map_or(input, |(name, _)| name));
            return Err(BadInput::new(format!("{name} has changed since the checkpoint was made")));
        } else if !words.0.by_ref().take(settings.len()).eq(settings) {
            let cause = "the checkpoint was made with another seed or other settings";
            return Err(BadInput::new(cause));
        }
        let fits = |state: &State<P::Gene>| {
            let size = if state.history.is_empty() { 0 } else { self.breeding.population };
            state.islands.len() == self.breeding.islands
                && state.islands.iter().all(|island| island.solutions.len() == size)
                && state.contenders.is_empty() == state.history.is_empty()
        };
        (self.state, self.unfinished) = (words.state().filter(fits).ok_or_else(damaged)?, 0);
        Ok(())
    }
}
