//! An evolution's files: its checkpoint, and its history as CSV and as a plot.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use plotters::prelude::*;
use plyworks::{Evolution, Evolve, Generation, Loader, Problem, Solution, Until};

use crate::Error;
use crate::charts::{Area, BLUE, Drawn, FONT, ORANGE, svg};
use crate::files::{Disk, Kind, Output, Outputs};

const MAX_CHECKPOINT_BYTES: usize = 1 << 30;
const CHECKPOINT_PERIOD: Duration = Duration::from_secs(1);
/// A plot shows no more generations than this, evenly spaced.
const MAX_POINTS: usize = 600;

/// Runs an evolution that a kill cannot undo. It goes on from `checkpoint` if that file exists, and
/// replaces the file about once a second. One that cannot be used is refused and left as it is.
pub fn evolve_with_checkpoint<P: Problem>(
    evolution: &mut Evolution<P>,
    until: &Until,
    checkpoint: &Path,
    watch: impl FnMut(&Evolution<P>),
) -> Result<Solution<P::Gene>, Error> {
    evolve_into(evolution, until, &Outputs::new(false).open(checkpoint, Kind::Checkpoint)?, watch)
}

/// The same for one of a command's outputs. If that is forced, one that cannot be used is replaced.
pub fn evolve_into<P: Problem>(
    evolution: &mut Evolution<P>,
    until: &Until,
    checkpoint: &Output,
    mut watch: impl FnMut(&Evolution<P>),
) -> Result<Solution<P::Gene>, Error> {
    if checkpoint.path().metadata().is_ok_and(|file| file.len() > 0) {
        let bytes = Disk.bytes(&checkpoint.path().to_string_lossy(), MAX_CHECKPOINT_BYTES);
        if let Err(error) = bytes.and_then(|bytes| evolution.resume(&bytes))
            && !checkpoint.is_forced()
        {
            return Err(checkpoint.refusal(error).into());
        }
    }
    let (failed, mut saved, mut due) = (Arc::new(AtomicBool::new(false)), Ok(()), Instant::now());
    let has_failed = failed.clone();
    let until = until.clone().stop_when(move || has_failed.load(Relaxed));
    let best = evolution.run_and_watch(&until, |evolution| {
        let now = Instant::now();
        if now >= due && saved.is_ok() {
            saved = checkpoint.write(evolution.checkpoint());
            failed.store(saved.is_err(), Relaxed);
            due = now + CHECKPOINT_PERIOD.max(20 * now.elapsed());
        }
        watch(evolution);
    });
    saved.and_then(|()| checkpoint.write(evolution.checkpoint())).map(|()| best)
}

/// A row for each generation, with a header.
pub fn history_csv(history: &[Generation]) -> String {
    let mut csv = String::from("generation,evaluations,best,mean,diversity\n");
    for (Generation { evaluations, best, mean, diversity, .. }, number) in history.iter().zip(1..) {
        csv += &format!("{number},{evaluations},{best},{mean:.4},{diversity:.4}\n");
    }
    csv
}

/// An SVG of the best and the mean fitness by generation, with the diversity below.
pub fn history_plot(history: &[Generation], title: &str) -> String {
    svg((760, 480), |area| draw(area, history, title))
}

type Curve = (&'static str, fn(&Generation) -> f64, RGBColor);

fn draw(area: &Area, history: &[Generation], title: &str) -> Drawn {
    let (upper, lower) = area.titled(title, ("sans-serif", 18))?.split_vertically(300);
    let fitness: [Curve; 2] =
        [("best", |each| each.best, BLUE), ("mean", |each| each.mean, ORANGE)];
    panel(&upper, history, "fitness", &fitness)?;
    let diversity: Curve = ("diversity", |each| each.diversity, RGBColor(0, 130, 100));
    panel(&lower, history, "diversity", &[diversity])
}

fn panel(area: &Area, history: &[Generation], label: &str, curves: &[Curve]) -> Drawn {
    let is_shown = |&(number, _): &(usize, _)| {
        (number - 1) % history.len().div_ceil(MAX_POINTS) == 0 || number == history.len()
    };
    let points = |value: fn(&Generation) -> f64| {
        let shown = (1..).zip(history).filter(is_shown);
        shown.map(move |(number, each)| (number, value(each))).filter(|point| point.1.is_finite())
    };
    let values = curves.iter().flat_map(|curve| points(curve.1)).map(|point| point.1);
    let (low, high) =
        values.fold((0.0_f64, 1.0_f64), |(low, high), value| (low.min(value), high.max(value)));
    let (label_height, y_labels, x_label) =
        if curves.len() == 1 { (40, 3, "generation") } else { (20, 8, "") };
    let mut chart = ChartBuilder::on(area)
        .margin(10)
        .margin_right(24)
        .x_label_area_size(label_height)
        .y_label_area_size(60)
        .build_cartesian_2d(0..history.len().max(2), low..high * 1.04)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.1));
    mesh.y_labels(y_labels).y_label_formatter(&|value| value.to_string()).label_style(FONT);
    mesh.x_desc(x_label).y_desc(label).draw()?;
    for (&(name, value, colour), width) in curves.iter().zip([2, 1]) {
        let style = colour.stroke_width(width);
        let key = move |(x, y)| PathElement::new([(x, y), (x + 16, y)], style);
        chart.draw_series(LineSeries::new(points(value), style))?.label(name).legend(key);
    }
    if curves.len() > 1 {
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::LowerRight).label_font(FONT).draw()?;
    }
    Ok(())
}
