//! `plyworks report`, and the options for a report that it shares with `match`.

use std::path::PathBuf;

use plyworks::{BadInput, Options};
use plyworks_lab::{EloModel, Sprt, Standings, Sweep, files};

use super::standings;
use crate::failure::Failure;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The files that `match --out` wrote: a whole match, or its shards
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    files::check_distinct(
        &[&args.report.csv, &args.report.plot].into_iter().flatten().collect::<Vec<_>>(),
        &args.files,
    )?;
    let standings = Standings::read(&args.files, args.report.sprt())?;
    args.report.check(standings.field().sweep.is_some())?;
    args.report.write(&standings, out)
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Model {
    #[value(alias = "normalized")]
    Normalised,
    Logistic,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Report")]
pub(crate) struct ReportArgs {
    /// Test whether the first player's lead is ELO0 or ELO1, and stop when that is decided
    #[arg(long, value_name = "ELO0,ELO1", value_parser = Sprt::parse_bounds, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// The kind of Elo that the test's bounds are in
    #[arg(long, value_name = "MODEL", default_value = "normalised", requires = "sprt")]
    sprt_model: Model,
    /// The test's chance of accepting ELO1 when ELO0 holds
    #[arg(long, value_name = "P", default_value = "0.05", value_parser = error_rate, requires = "sprt")]
    alpha: f64,
    /// The test's chance of accepting ELO0 when ELO1 holds
    #[arg(long, value_name = "P", default_value = "0.05", value_parser = error_rate, requires = "sprt")]
    beta: f64,
    /// Write a sweep's table to this file
    #[arg(long, value_name = "FILE.csv")]
    pub(super) csv: Option<PathBuf>,
    /// Draw a sweep, with error bars, in this file
    #[arg(long, value_name = "FILE.svg")]
    pub(super) plot: Option<PathBuf>,
}

fn error_rate(text: &str) -> Result<f64, BadInput> {
    Options::parse_number(text, 0.0001..=0.4)
}

impl ReportArgs {
    pub(super) fn sprt(&self) -> Option<Sprt> {
        let mut sprt = self.sprt.map(|(elo0, elo1)| Sprt::new(elo0, elo1))?;
        (sprt.alpha, sprt.beta) = (self.alpha, self.beta);
        sprt.model = match self.sprt_model {
            Model::Normalised => EloModel::Normalised,
            Model::Logistic => EloModel::Logistic,
        };
        Some(sprt)
    }

    /// Refuses what cannot be written, before a match is played for it.
    pub(super) fn check(&self, is_sweep: bool) -> Result<(), BadInput> {
        if !is_sweep && (self.csv.is_some() || self.plot.is_some()) {
            return Err(BadInput::new("--csv and --plot are for a match with --sweep"));
        }
        self.csv.iter().chain(&self.plot).try_for_each(|path| files::check_writable(path))
    }

    /// Neither the files nor the printed report is lost because the other cannot be written.
    pub(super) fn write(&self, standings: &Standings, out: &mut Output) -> Result<(), Failure> {
        let printed = out.result(|| standings.to_json(), || standings::text(standings));
        if let Some(sweep) = Sweep::of(standings) {
            self.csv.iter().try_for_each(|path| files::replace(path, sweep.to_csv().as_bytes()))?;
            self.plot
                .iter()
                .try_for_each(|path| files::replace(path, sweep.to_svg().as_bytes()))?;
        }
        printed
    }
}
