//! The genetic algorithm, on a fitness function in Python or on tower defence.

use plyworks::games::towers::{Battle, Defence, Plan, simulate};
use plyworks::{Breeding, Evolution, Evolve, Generation, Problem, Rng, Solution, Until, units};
use plyworks_lab::evolve_into;
use plyworks_lab::files::{Kind, Outputs};
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{Result, back, long};
use crate::settings::Settings;

const MOST: usize = Breeding::MAX_COUNT;

/// Each generation's evaluations, best, mean and diversity.
type History = Vec<(u64, f64, f64, f64)>;

/// A gene is a number below `choices`, and Python knows what it stands for.
struct Scripted {
    fitness: Py<PyAny>,
    name: String,
    /// A digest of the function.
    code: String,
    length: usize,
    choices: u64,
    /// Whether genes that are near each other stand for things that are.
    is_ordered: bool,
    is_noisy: bool,
}

impl Problem for Scripted {
    type Gene = u64;

    fn length(&self) -> usize {
        self.length
    }

    fn random_gene(&self, _: usize, rng: &mut Rng) -> u64 {
        ((u128::from(rng.bits()) * u128::from(self.choices)) >> 64) as u64
    }

    fn fitness(&self, genes: &[u64], seed: u64) -> f64 {
        back(|py| self.fitness.call1(py, (genes, seed))?.extract(py))
    }

    fn is_noisy(&self) -> bool {
        self.is_noisy
    }

    fn inputs(&self) -> Vec<String> {
        vec![format!("the Python code {}", self.code)]
    }

    fn name(&self) -> String {
        format!("{}, {} of {}", self.name, self.length, self.choices)
    }

    /// Nudges one gene, by anything from a thousandth of its range to a half, or else replaces it.
    fn mutate(&self, genes: &mut Vec<u64>, rng: &mut Rng) {
        let (place, fresh) = (rng.below(genes.len()), self.random_gene(0, rng));
        let step = fresh >> (1 + rng.below(10));
        genes[place] = match rng.below(2) {
            _ if !self.is_ordered => fresh,
            0 => genes[place].saturating_sub(step),
            _ => (genes[place] + step).min(self.choices - 1),
        };
    }
}

fn breeding(settings: &Settings, mut preset: Breeding) -> Result<Breeding> {
    macro_rules! change {
        ($($field:ident: $method:ident($how:expr)),*) => {
            $(preset.$field = settings.$method(stringify!($field), $how)?.unwrap_or(preset.$field);)*
        };
    }
    change!(
        population: number(1..=MOST), elites: number(0..=MOST), islands: number(1..=MOST),
        local_search: number(0..=MOST), migration: number(0..=u64::from(u32::MAX)),
        crossover_rate: number(0.0..=1.0), mutation_rate: number(0.0..=1.0),
        selection: read(str::parse), crossover: read(str::parse),
        mutations: read(str::parse), seed: read(units::seed)
    );
    preset.restart = settings.number("restart", 0..=u64::from(u32::MAX))?.or(preset.restart);
    Ok(preset.checked()?)
}

pub(crate) fn run<P: Problem>(
    problem: P,
    preset: Breeding,
    settings: &Settings,
    stop: impl Fn() -> bool + Send + Sync + 'static,
) -> Result<(Solution<P::Gene>, Evolution<P>)> {
    let mut until = Until::new().stop_when(stop);
    (until.time, until.threads) =
        (settings.read("time", units::time)?, settings.read("threads", units::threads)?);
    until.generations = settings.read("generations", units::nodes)?;
    until.evaluations = settings.read("evaluations", units::nodes)?;
    until.stagnation = settings.read("stagnation", units::nodes)?;
    until.target = settings.number("target", f64::MIN..=f64::MAX)?;
    let mut evolution = Evolution::new(problem, breeding(settings, preset)?);
    let best = match settings.text("checkpoint") {
        Some(path) => {
            let mut outputs = Outputs::new(settings.text("force").is_some());
            let checkpoint = outputs.open(path.as_ref(), Kind::Checkpoint)?;
            evolve_into(&mut evolution, &until, &checkpoint, |_| {})?
        }
        None => evolution.run(&until),
    };
    Ok((best, evolution))
}

fn history(evolution: &Evolution<impl Problem>) -> History {
    let figures = |each: &Generation| (each.evaluations, each.best, each.mean, each.diversity);
    evolution.history().iter().map(figures).collect()
}

#[pyfunction]
pub(crate) fn evolve(
    py: Python,
    fitness: Py<PyAny>,
    settings: Settings,
) -> Result<(Vec<u64>, f64, History)> {
    let problem = Scripted {
        fitness,
        name: settings.text("name").unwrap_or_default().into(),
        code: settings.text("code").unwrap_or_default().into(),
        length: settings.number("length", 1..=MOST)?.unwrap_or(1),
        choices: settings.number("choices", 1..=1 << 62)?.unwrap_or(1),
        is_ordered: settings.text("ordered").is_some(),
        is_noisy: settings.text("noisy").is_some(),
    };
    let mut preset = Breeding::default();
    preset.mutations = "own".parse()?;
    long(py, |watch| run(problem, preset, &settings, watch.check()))
        .map(|(best, evolution)| (best.genes, best.fitness, history(&evolution)))
}

#[pyfunction]
pub(crate) fn evolve_towers(py: Python, settings: Settings) -> Result<(Vec<String>, f64, History)> {
    let (best, evolution) =
        long(py, |watch| run(Defence::default(), Defence::breeding(), &settings, watch.check()))?;
    let battle = Battle::finished(&best.genes);
    let towers = battle.built().0.iter().map(ToString::to_string).collect();
    Ok((towers, battle.tally().score().into(), history(&evolution)))
}

#[pyfunction]
pub(crate) fn score_towers(py: Python, plan: &str) -> Result<String> {
    let tally = long(py, |_| Ok(simulate(&plan.parse::<Plan>()?.0)))?;
    Ok(json!({"score": tally.score(), "wave": tally.wave, "kills": tally.kills, "ticks": tally.ticks}).to_string())
}
