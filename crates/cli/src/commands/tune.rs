//! `plyworks tune`

use std::path::PathBuf;
use std::time::Duration;

use plyworks::{
    AnyGame, AnyPlayer, BadInput, Evolution, Knob, Limits, Options, Registry, Rng, Until, Weights,
    units,
};
use plyworks_lab::files::{self, Kind};
use plyworks_lab::{Match, Starts, Tuning};
use serde_json::json;

use super::breeding::BreedingArgs;
use crate::args::{LimitArgs, all_cores};
use crate::failure::Failure;
use crate::file_args::LettersArgs;
use crate::output::{Output, cells, count, table};

const DEFAULT_NODES: u64 = 500;
const DEFAULT_GENERATIONS: u64 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// The player, with the values to start from
    player: String,
    /// Tune this option, within a range if it has none of its own [default: all that the player offers]
    #[arg(long, value_name = "KEY[=LOW..HIGH]")]
    vary: Vec<String>,
    /// Tune the evaluator's weights instead, and write them to this file
    #[arg(long, value_name = "FILE", conflicts_with = "vary")]
    weights_out: Option<PathBuf>,
    /// The opponent [default: the player as it starts]
    #[arg(long, value_name = "PLAYER")]
    against: Option<String>,
    /// The games that one fitness takes
    #[arg(long, value_name = "N", default_value = "20", value_parser = games)]
    games: u64,
    /// The fresh games on which the champion is confirmed
    #[arg(long, value_name = "N", default_value = "400", value_parser = games)]
    confirm: u64,
    /// Stop evolving after this time [default: after 20 generations]
    #[arg(long = "for", value_name = "TIME", value_parser = units::time)]
    duration: Option<Duration>,
    /// Start the games from those of this file, as `match` does
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The matches to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = units::threads)]
    concurrency: Option<usize>,
    #[command(flatten)]
    letters: LettersArgs,
    #[command(flatten)]
    breeding: BreedingArgs,
    #[command(flatten, next_help_heading = "Limits (500 nodes a move if none is given)")]
    limits: LimitArgs,
}

fn games(text: &str) -> Result<u64, BadInput> {
    Options::parse_number(text, 2..=Match::MAX_GAMES)
}

/// The value that a player has for an option before it is tuned, unless it keeps that to itself.
fn own_value(key: &str, player: &AnyPlayer, game: &dyn AnyGame, limits: &Limits) -> Option<f64> {
    let (spec, limits) = (player.spec(), player.limits(limits));
    let number = |text: &str| Options::parse_number(text, f64::MIN..=f64::MAX).ok();
    match &*key.to_ascii_lowercase() {
        "nodes" | "simulations" => return limits.nodes.map(|nodes| nodes as f64),
        "depth" => return limits.depth.map(f64::from),
        "threads" => return Some(limits.threads.unwrap_or(1) as f64),
        _ => {}
    }
    if let Some(text) = spec.get(key) {
        return number(text);
    } else if let Some(knob) = player.knobs().iter().find(|own| own.key.eq_ignore_ascii_case(key)) {
        return Some(knob.value);
    }
    let preset = player.choice().map(|choice| &choice.search).filter(|_| spec.name() == "strong");
    let kind =
        game.info().players.iter().find(|kind| kind.name == preset.unwrap_or(spec).name())?;
    let setting = kind.settings.iter().find(|setting| setting.key.eq_ignore_ascii_case(key))?;
    number(preset.and_then(|preset| preset.get(key)).unwrap_or(setting.default))
}

impl Args {
    fn tuning(&self, registry: Registry, game: &dyn AnyGame) -> Result<Tuning, BadInput> {
        let player = game.player(&self.player)?;
        let mut as_it_starts = self.player.clone();
        // Tuned weights play without the game's network, and so must their twin.
        if self.weights_out.is_some() && player.spec().get("net").is_none() {
            as_it_starts = player.spec().clone().with("net", "off").to_string();
        }
        let mut trial =
            Match::new(&self.game, &[&self.player, self.against.as_ref().unwrap_or(&as_it_starts)]);
        (trial.games, trial.limits) =
            (self.games, self.limits.or(|limits| limits.nodes(DEFAULT_NODES)));
        if let Some(path) = &self.openings {
            trial.starts = Starts::read_in(path, game, self.letters.letters)?;
        }
        if self.weights_out.is_some() {
            let mut weights = game.weights().ok_or_else(|| {
                BadInput::new(format!("{} has no weights to tune", game.info().name))
            })?;
            if let Some(path) = player.spec().get("weights") {
                weights = weights.read(&files::read_text(path.as_ref(), Weights::MAX_FILE)?)?;
            }
            return Tuning::of_weights(registry, trial, weights);
        }
        let knobs =
            Tuning::read_knobs(&self.vary, &player).map_err(|error| error.within("--vary"))?;
        Tuning::of_options(registry, trial, knobs)
    }

    /// A knob's own value is only where the search starts, which has to be within its range.
    fn values_before(
        &self,
        tuning: &Tuning,
        game: &dyn AnyGame,
    ) -> Result<Vec<Option<f64>>, BadInput> {
        let player = game.player(&self.player)?;
        let before = |knob: &Knob| match self.weights_out {
            Some(_) => Some(knob.value),
            None => own_value(&knob.key, &player, game, &tuning.trial().limits),
        };
        Ok(tuning.knobs().iter().map(before).collect())
    }
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let outputs = args.breeding.force.outputs().reading(&args.openings);
    let mut outputs =
        outputs.reading_specs([&args.game, &args.player].into_iter().chain(&args.against));
    let files = args.breeding.files(&mut outputs)?;
    let weights_file = outputs.open_some(&args.weights_out, Kind::Weights)?;
    let (registry, concurrency) = (registry.clone(), args.concurrency.unwrap_or_else(all_cores));
    let (game, mut breeding, mut until) =
        (registry.game(&args.game)?, Tuning::breeding(), Until::new().threads(concurrency));
    (breeding.seed, until.time) = (args.limits.limits().seed.unwrap_or(0), args.duration);
    until.generations = (args.duration.is_none() && args.breeding.stagnation.is_none())
        .then_some(DEFAULT_GENERATIONS);
    let tuning = args.tuning(registry, &*game)?;
    let until = until.stop_when(tuning.stop_check());
    let before = args.values_before(&tuning, &*game)?;
    let mut evolution = Evolution::new(tuning, args.breeding.breeding(breeding)?);
    let shown = |share: f64| (share * 1e3).round() / 1e3;
    let best = args.breeding.run(&files, &mut evolution, until, shown)?;
    let tuning = evolution.problem();
    tuning.check()?;
    if evolution.history().is_empty() {
        let cause = "no generation ended in time; give more with --for, or fewer --games";
        return Err(Failure::input(cause));
    }

    let fresh_seed = Rng::stream(breeding.seed, u64::MAX).bits();
    let confirmation = tuning.play(&best.genes, args.confirm, fresh_seed, concurrency)?;
    let (versus, gifts) = (confirmation.versus(0, 1), confirmation.totals(1).forfeit_count());
    let (elo, error) =
        versus.earned_estimate().map_or((0.0, 0.0), |estimate| (estimate.elo, estimate.elo_error));
    files.write_history(evolution.history(), "The share of the points", shown)?;
    let mut spec = tuning.spec(&best.genes);
    if let Some((file, weights)) = weights_file.zip(tuning.weights(&best.genes)) {
        file.write(weights.to_string())?;
        spec = spec.with("weights", &file.path().to_string_lossy());
    }
    let values: Vec<_> =
        tuning.knobs().iter().zip(before).zip(tuning.values(&best.genes)).collect();
    let (generations, opponent) = (evolution.history().len(), &tuning.trial().players[1]);
    let mut left_out = String::new();
    if gifts > 0 {
        left_out +=
            &format!("\nThe opponent forfeited {} of them, whose pairs are left out", count(gifts));
    }
    if versus.repeated_pairs() > 0 {
        let repeats = count(versus.repeated_pairs());
        left_out +=
            &format!("\nRepeats are no evidence, so that leaves out {repeats} of the pairs");
    }
    out.result(
        || {
            json!({
                "player": spec.to_string(), "against": opponent, "generations": generations, "evaluations": evolution.evaluations(),
                "values": values.iter().map(|((knob, before), value)| json!({"key": knob.key, "before": before, "after": value})).collect::<Vec<_>>(),
                "games": versus.games(), "wins": versus.wins, "draws": versus.draws, "losses": versus.losses,
                "opponent_forfeits": gifts, "repeated_pairs": versus.repeated_pairs(),
                "elo": elo, "elo_error": error, "confirmed": elo > error,
            })
        },
        || {
            let header = cells(&["", "before", "after"]);
            let shown = |before: Option<f64>| before.map_or("its own".into(), |before| (before as f32).to_string());
            let rows = values.iter().map(|((knob, before), value)| vec![knob.key.clone(), shown(*before), value.to_string()]);
            format!(
                "{generations} generations, {} games\n{}\nOn {} fresh games against {opponent}: {elo:+.0} ± {error:.0} Elo, which {}{left_out}\n\n{spec}",
                count(evolution.evaluations() * args.games.next_multiple_of(2)),
                table("  ", "<>>", std::iter::once(header).chain(rows).collect()),
                versus.games(),
                if elo > error { "confirms a lead" } else { "does not show a lead" },
            )
        },
    )
}
