//! The flags that `towers evolve` and `tune` share, and running an evolution by them.

use std::path::PathBuf;

use plyworks::{
    BadInput, Breeding, Crossover, Evolution, Evolve, Generation, Mutations, Options, Problem,
    Selection, Solution, Until, units,
};
use plyworks_lab::files::{Kind, Output, Outputs};
use plyworks_lab::{evolve_into, history_csv, history_plot};

use crate::failure::Failure;
use crate::file_args::ForceArgs;
use crate::output::progress;

pub(crate) fn count<const LEAST: usize>(text: &str) -> Result<usize, BadInput> {
    Options::parse_number(text, LEAST..=Breeding::MAX_COUNT)
}

fn generations(text: &str) -> Result<u64, BadInput> {
    Options::parse_number(text, 0..=u64::from(u32::MAX))
}

fn rate(text: &str) -> Result<f64, BadInput> {
    Options::parse_number(text, 0.0..=1.0)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Evolution", allow_negative_numbers = true)]
pub(crate) struct BreedingArgs {
    /// Stop after this many generations
    #[arg(long, value_name = "N", value_parser = units::nodes)]
    pub(crate) generations: Option<u64>,
    /// Stop after this many generations without a new best
    #[arg(long, value_name = "N", value_parser = units::nodes)]
    pub(crate) stagnation: Option<u64>,
    /// The solutions on each island
    #[arg(long, value_name = "N", value_parser = count::<1>)]
    population: Option<usize>,
    /// How parents are chosen: rank, roulette or tournament[:SIZE]
    #[arg(long)]
    selection: Option<Selection>,
    /// How many of the best live on unchanged
    #[arg(long, value_name = "N", value_parser = count::<0>)]
    elites: Option<usize>,
    /// How parents are crossed: alternating, one-point, uniform, or the problem's own
    #[arg(long)]
    crossover: Option<Crossover>,
    /// The share of children that have two parents
    #[arg(long, value_name = "SHARE", value_parser = rate)]
    crossover_rate: Option<f64>,
    /// The mutations and their weights, as in swap=1,reverse=1,replace=3,own=0
    #[arg(long)]
    mutations: Option<Mutations>,
    /// The share of children that get a mutation
    #[arg(long, value_name = "SHARE", value_parser = rate)]
    mutation_rate: Option<f64>,
    /// The populations that evolve side by side
    #[arg(long, value_name = "N", value_parser = count::<1>)]
    islands: Option<usize>,
    /// The generations between migrations; 0 for none
    #[arg(long, value_name = "N", value_parser = generations)]
    migration: Option<u64>,
    /// Start an island afresh after this many generations without a gain
    #[arg(long, value_name = "N", value_parser = generations)]
    restart: Option<u64>,
    /// The mutations that each island's best tries in each generation
    #[arg(long, value_name = "N", value_parser = count::<0>)]
    local_search: Option<usize>,
    /// Keep the evolution in this file; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Write each generation's best, mean and diversity
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
    /// Draw them
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) force: ForceArgs,
}

/// What an evolution writes.
pub(crate) struct Files {
    checkpoint: Option<Output>,
    csv: Option<Output>,
    plot: Option<Output>,
}

impl BreedingArgs {
    /// `preset` with what the flags change.
    pub(crate) fn breeding(&self, mut preset: Breeding) -> Result<Breeding, BadInput> {
        preset.population = self.population.unwrap_or(preset.population);
        preset.selection = self.selection.unwrap_or(preset.selection);
        preset.elites = self.elites.unwrap_or(preset.elites);
        preset.crossover = self.crossover.unwrap_or(preset.crossover);
        preset.crossover_rate = self.crossover_rate.unwrap_or(preset.crossover_rate);
        preset.mutations = self.mutations.unwrap_or(preset.mutations);
        preset.mutation_rate = self.mutation_rate.unwrap_or(preset.mutation_rate);
        preset.islands = self.islands.unwrap_or(preset.islands);
        preset.migration = self.migration.unwrap_or(preset.migration);
        preset.local_search = self.local_search.unwrap_or(preset.local_search);
        preset.restart = self.restart.or(preset.restart);
        preset.checked()
    }

    pub(crate) fn files(&self, outputs: &mut Outputs) -> Result<Files, BadInput> {
        Ok(Files {
            checkpoint: outputs.open_some(&self.checkpoint, Kind::Checkpoint)?,
            csv: outputs.open_some(&self.csv, Kind::History)?,
            plot: outputs.open_some(&self.plot, Kind::Plot)?,
        })
    }

    /// Runs an evolution with its progress shown. `shown` turns a fitness into what users see.
    pub(crate) fn run<P: Problem>(
        &self,
        files: &Files,
        evolution: &mut Evolution<P>,
        mut until: Until,
        shown: fn(f64) -> f64,
    ) -> Result<Solution<P::Gene>, Failure> {
        (until.generations, until.stagnation) =
            (self.generations.or(until.generations), self.stagnation);
        let bar = progress(None, "{spinner} generation {human_pos} after {elapsed}  {wide_msg}");
        let watch = |evolution: &Evolution<P>| {
            if let Some(latest) = evolution.history().last().filter(|_| !bar.is_hidden()) {
                let (best, mean, diversity) = (shown(latest.best), latest.mean, latest.diversity);
                bar.set_position(evolution.history().len() as u64);
                bar.set_message(format!("best {best}, mean {mean:.2}, diversity {diversity:.2}"));
            }
        };
        Ok(match &files.checkpoint {
            Some(checkpoint) => evolve_into(evolution, &until, checkpoint, watch)?,
            None => evolution.run_and_watch(&until, watch),
        })
    }
}

impl Files {
    pub(crate) fn write_history(
        &self,
        history: &[Generation],
        title: &str,
        shown: fn(f64) -> f64,
    ) -> Result<(), Failure> {
        let mut history = history.to_vec();
        history.iter_mut().for_each(|generation| generation.best = shown(generation.best));
        self.csv.iter().try_for_each(|csv| csv.write(history_csv(&history)))?;
        Ok(self.plot.iter().try_for_each(|plot| plot.write(history_plot(&history, title)))?)
    }
}
