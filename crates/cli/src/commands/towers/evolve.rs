//! `plyworks towers evolve`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use plyworks::games::towers::{Battle, Defence};
use plyworks::{Breeding, Evolution, Options, Until, units};
use plyworks_lab::files::Kind;
use plyworks_lab::tower_map;
use serde_json::json;

use super::score::summary;
use crate::commands::breeding::BreedingArgs;
use crate::failure::Failure;
use crate::output::{Output, count};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const CLASSIC_GENERATIONS: u64 = 200;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Preset {
    /// Our best: operators that know the map, for 10 seconds
    Default,
    /// The textbook's: 50 plans of 30 towers, for 200 generations
    Classic,
    /// Random search, with the textbook's plans and as many evaluations
    Random,
    /// A hill climb, with the textbook's plans and mutations and as many evaluations
    Climb,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The settings to start from
    #[arg(long, value_enum, ignore_case = true, default_value = "default")]
    preset: Preset,
    /// The towers in a plan
    #[arg(long, value_name = "N", value_parser = |text: &str| Options::parse_number(text, 1..=500_usize))]
    genes: Option<usize>,
    /// Write the best plan
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw it
    #[arg(long, value_name = "FILE.svg")]
    map: Option<PathBuf>,

    /// Stop after this time, such as 30s
    #[arg(long, help_heading = "Limits", value_parser = units::time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// Stop after this many plans have been judged
    #[arg(long, visible_alias = "nodes", value_name = "N", help_heading = "Limits", value_parser = units::nodes)]
    evaluations: Option<u64>,
    /// Stop at this score
    #[arg(long, value_name = "SCORE", help_heading = "Limits", value_parser = |text: &str| Options::parse_number(text, 0..=10_000_u32))]
    target: Option<u32>,
    /// The threads, which do not change the result [default: one for each core]
    #[arg(long, help_heading = "Limits", value_parser = units::threads)]
    threads: Option<usize>,
    /// The seed of every random choice
    #[arg(long, help_heading = "Limits", value_parser = units::seed, default_value = "0")]
    seed: u64,
    #[command(flatten)]
    breeding: BreedingArgs,
}

impl Args {
    fn preset(&self) -> (Defence, Breeding) {
        let (mut problem, mut breeding) = (Defence::classic(), Breeding::classic());
        match self.preset {
            Preset::Default => (problem, breeding) = (Defence::default(), Defence::breeding()),
            Preset::Classic => {}
            Preset::Random => breeding.restart = Some(0),
            Preset::Climb => {
                (breeding.population, breeding.local_search) = (1, breeding.population)
            }
        }
        (problem.entries, breeding.seed) = (self.genes.unwrap_or(problem.entries), self.seed);
        (problem, breeding)
    }

    fn until(&self) -> Until {
        let mut until = Until::new();
        (until.time, until.evaluations, until.threads) =
            (self.time, self.evaluations, self.threads);
        until.target = self.target.map(f64::from);
        // A target alone might never be reached, so it leaves the preset's limit in force.
        let counts = self.evaluations.or(self.breeding.generations).or(self.breeding.stagnation);
        match self.preset {
            _ if self.time.is_some() || counts.is_some() => until,
            Preset::Default => until.time(DEFAULT_TIME),
            _ => until.generations(CLASSIC_GENERATIONS),
        }
    }
}

pub(crate) fn run(args: &Args, out: &Output) -> Result<(), Failure> {
    let mut outputs = args.breeding.force.outputs();
    let files = args.breeding.files(&mut outputs)?;
    let (plan_file, map) =
        (outputs.open_some(&args.out, Kind::Plan)?, outputs.open_some(&args.map, Kind::Plot)?);
    let ((problem, preset), start) = (args.preset(), Instant::now());
    let mut evolution = Evolution::new(problem, args.breeding.breeding(preset)?);
    let best = args.breeding.run(&files, &mut evolution, args.until(), f64::floor)?;
    let (seconds, battle) = (start.elapsed().as_secs_f64(), Battle::finished(&best.genes));
    let plan = battle.built();

    files.write_history(evolution.history(), "Tower defence", f64::floor)?;
    plan_file.iter().try_for_each(|file| file.write(plan.to_file()))?;
    map.iter().try_for_each(|map| map.write(tower_map(&battle)))?;
    let (tally, evaluations, generations) =
        (battle.tally(), evolution.evaluations(), evolution.history().len());
    out.result(
        || json!({"score": tally.score(), "plan": plan.to_string(), "wave": tally.wave, "kills": tally.kills, "evaluations": evaluations, "generations": generations, "seconds": seconds}),
        || format!("{plan}\n\n{}\n{} generations and {} evaluations in {seconds:.1} s", summary(&battle), count(generations as u64), count(evaluations)),
    )
}
