//! `plyworks report`, and the options for a report that it shares with `match`.

use std::path::PathBuf;

use plyworks::{BadInput, Options};
use plyworks_lab::files::{self, Kind, Outputs};
use plyworks_lab::{EloModel, Sprt, Standings, Sweep};

use super::standings;
use crate::failure::{Failure, Skipped};
use crate::file_args::ForceArgs;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The files that `match --out` wrote: a whole match, or its shards
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

pub(crate) fn run(args: &Args, out: &Output) -> Result<(), Failure> {
    let mut damaged = Skipped::default();
    let note = |error| _ = damaged.note::<()>(Err(error));
    let standings = Standings::read_on(&args.files, args.report.sprt(), note)?;
    let mut outputs = args.report.force.outputs().reading(&args.files);
    args.report.open(standings.field().sweep.is_some(), &mut outputs)?.write(&standings, out)?;
    damaged.finish("game")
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
    csv: Option<PathBuf>,
    /// Draw a sweep, with error bars, in this file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    pub(super) force: ForceArgs,
}

/// Where a report goes, besides standard output.
pub(super) struct ReportFiles {
    csv: Option<files::Output>,
    plot: Option<files::Output>,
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
    pub(super) fn open(
        &self,
        is_sweep: bool,
        outputs: &mut Outputs,
    ) -> Result<ReportFiles, BadInput> {
        if !is_sweep && (self.csv.is_some() || self.plot.is_some()) {
            return Err(BadInput::new("--csv and --plot are for a match with --sweep"));
        }
        let csv = outputs.open_some(&self.csv, Kind::Sweep)?;
        Ok(ReportFiles { csv, plot: outputs.open_some(&self.plot, Kind::Plot)? })
    }
}

impl ReportFiles {
    /// Neither the files nor the printed report is lost because the other cannot be written.
    pub(super) fn write(&self, standings: &Standings, out: &Output) -> Result<(), Failure> {
        let printed = out.result(|| standings.to_json(), || standings::text(standings));
        if let Some(sweep) = Sweep::of(standings) {
            self.csv.iter().try_for_each(|csv| csv.write(sweep.to_csv()))?;
            self.plot.iter().try_for_each(|plot| plot.write(sweep.to_svg()))?;
        }
        printed
    }
}
