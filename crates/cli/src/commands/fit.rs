//! `plyworks fit`

use std::path::PathBuf;

use plyworks::{BadInput, Options, Registry, Spec, Weights, units};
use plyworks_lab::files::{self, Kind};
use plyworks_lab::{Fit, Fitted, Match, SelfPlay, holds_shards};
use serde_json::json;

use crate::args::{LimitArgs, all_cores};
use crate::failure::{Failure, Skipped};
use crate::file_args::{ForceArgs, LettersArgs, note_unchecked};
use crate::output::{Output, cells, count, progress, table};

const DEFAULT_GAMES: u64 = 1000;
/// The text lists the weights of an evaluator that has no more than this.
const MAX_WEIGHTS_SHOWN: usize = 40;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// Games to learn from, as our records, PGN, SGF, or the shards or folder of `train`; without any, it plays its own
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the weights to this file, for a player's `weights=`; otherwise they are printed
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Start from the weights in this file, instead of the game's own
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// How much of a position's target is its game's result, from 0 to 1; the rest is its search's score
    #[arg(long, value_name = "SHARE", default_value = "0.25", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0.0..=1.0_f32))]
    result_share: f32,
    #[command(flatten)]
    letters: LettersArgs,
    #[command(flatten)]
    force: ForceArgs,

    /// The games to play [default: 1000, or none if files are given]
    #[arg(long, value_name = "N", help_heading = "Self-play", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 1..=Match::MAX_GAMES))]
    games: Option<u64>,
    /// The player [default: pvs, with the weights that the fit starts from]
    #[arg(long, help_heading = "Self-play")]
    player: Option<String>,
    /// Keep the games in this file; the same command resumes from it
    #[arg(long, value_name = "FILE", help_heading = "Self-play")]
    keep: Option<PathBuf>,
    /// The games to play at once [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Self-play", value_parser = units::threads)]
    concurrency: Option<usize>,
    #[command(flatten, next_help_heading = "Limits (5,000 nodes a move if none is given)")]
    limits: LimitArgs,
}

impl Args {
    fn self_play(&self) -> Result<Option<SelfPlay>, BadInput> {
        let asked = self.files.is_empty() || self.player.is_some() || self.keep.is_some();
        let Some(games) = self.games.or(asked.then_some(DEFAULT_GAMES)) else { return Ok(None) };
        let mut pvs = Spec::new("pvs").with("memory", "1MiB").with("net", "off");
        if let Some(path) = &self.weights {
            pvs = pvs.with("weights", &path.to_string_lossy());
        }
        let mut plan = SelfPlay::new(self.player.as_ref().unwrap_or(&pvs.to_string()), games);
        plan.limits = self.limits.or(|limits| limits.nodes(SelfPlay::DEFAULT_NODES));
        (plan.concurrency, plan.out) =
            (self.concurrency.unwrap_or_else(all_cores), self.keep.clone());
        plan.force = self.force.force;
        Ok(Some(plan))
    }
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let game = registry.game(&args.game)?;
    let name = game.info().name;
    let mut start = game.fittable()?.weights().ok_or_else(|| {
        BadInput::new(format!("{name} has no evaluator with weights or named terms to fit"))
    })?;
    if let Some(path) = &args.weights {
        let text = files::read_text(path, Weights::MAX_FILE)?;
        start = start.read(&text).map_err(|error| error.within(path.display()))?;
    }
    let outputs = args.force.outputs().reading(args.files.iter().chain(&args.weights));
    let mut outputs = outputs.reading_specs(args.player.iter().chain([&args.game]));
    let weights = outputs.open_some(&args.out, Kind::Weights)?;
    outputs.open_some(&args.keep, Kind::Journal)?;
    args.keep.iter().for_each(|path| note_unchecked(path, "its limits and weights"));

    let (mut fit, mut bad_games) =
        (Fit::new(&*game, start.clone(), args.result_share), Skipped::default());
    let bar = progress(None, "{spinner} reading: {human_pos} games");
    for path in &args.files {
        if holds_shards(path) {
            fit.add_shards(path, registry)?;
            continue;
        }
        let mut games = args.letters.games(path)?;
        while let Some(stored) = games.next() {
            let Some(stored) = bad_games.note(stored) else { continue };
            let line = stored.line;
            let added = stored.into_record().map_or(Ok(()), |record| fit.add(&record, registry));
            bad_games.note(added.map_err(|error| games.blame(line, error)));
            bar.inc(1);
        }
    }
    drop(bar);
    if let Some(plan) = args.self_play()? {
        let template = "{bar:16} self-play: {human_pos}/{human_len} games ({eta} left)";
        let bar = progress(Some(plan.games), template);
        plan.run(&*game, registry, |record| fit.add(&record, registry).inspect(|()| bar.inc(1)))?;
    }
    let bar = progress(Some(100), "{bar:16} fitting: {percent}%");
    let fitted = fit.run(|share| bar.set_position((100.0 * share) as u64))?;
    drop(bar);

    weights.iter().try_for_each(|file| file.write(fitted.weights.to_string()))?;
    let Fitted { games, positions, error, held_out_error, held_out_surprise, .. } = fitted;
    out.result(
        || json!({"games": games, "positions": positions, "error": error, "held_out_error": held_out_error, "held_out_surprise": held_out_surprise, "weights": fitted.weights.to_string()}),
        || text(args, &start, &fitted),
    )?;
    bad_games.finish("game")
}

/// Without `--out` the text is itself a file of weights, with the figures as comments.
fn text(args: &Args, start: &Weights, fitted: &Fitted) -> String {
    let row = |name: &str, [before, after]: [f32; 2]| {
        vec![name.into(), format!("{before:.5}"), format!("{after:.5}")]
    };
    let mut rows = vec![
        cells(&["", "before", "after"]),
        row("error where fitted", fitted.error),
        row("error in held-out games", fitted.held_out_error),
    ];
    rows.extend(fitted.held_out_surprise.map(|pair| row("cross-entropy of their moves", pair)));
    let (old, new) = (start.values(), fitted.weights.values());
    let [weights, positions, games] =
        [new.len() as u64, fitted.positions as u64, fitted.games].map(count);
    let summary = format!("Fitted {weights} weights to {positions} positions of {games} games\n");
    let Some(path) = &args.out else {
        return format!("# {summary}{}{}", table("#   ", "<>>", rows), fitted.weights);
    };
    if new.len() <= MAX_WEIGHTS_SHOWN && new.len() == start.names().count() {
        for ((name, old), new) in start.names().zip(old).zip(new) {
            rows.push(vec![name.into(), old.to_string(), new.to_string()]);
        }
    }
    let table = table("  ", "<>>", rows);
    format!("{summary}{table}Try them with the player pvs:weights={}", path.display())
}
