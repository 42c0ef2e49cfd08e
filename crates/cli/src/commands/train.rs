//! `plyworks train`

use std::path::PathBuf;
use std::time::Duration;

use plyworks::{Limits, Network, Options, Registry, Spec, units};
use plyworks_lab::{Match, Round, Stage, Training, Versus};
use serde_json::json;

use crate::args::all_cores;
use crate::failure::Failure;
use crate::file_args::ForceArgs;
use crate::output::{Output, count, progress};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// More games to learn from: shards from other machines, folders of them, or records, PGN or SGF
    #[arg(value_name = "FILE")]
    shards: Vec<PathBuf>,
    /// The folder for its games, networks and plot; a run goes on from what is there [default: GAME-training]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// The time for this run, such as 90s or 2h [default: 10min]
    #[arg(long, value_parser = units::time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// The rounds of self-play, learning and a match [default: 4, or without an evaluator up to 30; 1 with --games 0]
    #[arg(long, value_name = "N", value_parser = |text: &str| Options::parse_number(text, 1..=100_u32))]
    rounds: Option<u32>,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = units::threads)]
    threads: Option<usize>,
    /// The seed of every random choice; give each machine its own
    #[arg(long, value_parser = units::seed, default_value = "0")]
    seed: u64,
    #[command(flatten)]
    force: ForceArgs,

    /// Only play, into a shard for a training elsewhere
    #[arg(long, help_heading = "Self-play", conflicts_with_all = ["shards", "rounds", "hidden", "second", "buckets", "role", "epochs", "foresight", "margin", "rate", "memory", "match_time", "match_games"])]
    only_play: bool,
    /// The nodes for a move [default: 1000, or without an evaluator from 8 to a few hundred]
    #[arg(long, help_heading = "Self-play", value_parser = units::nodes)]
    nodes: Option<u64>,
    /// The most games in a round; with 0 it learns from the shards that there are
    #[arg(long, value_name = "N", help_heading = "Self-play")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0..=Match::MAX_GAMES))]
    games: Option<u64>,
    /// The search that plays, and that the network is for [default: pvs:memory=1MiB, or without an evaluator the best of several]
    #[arg(long, help_heading = "Self-play")]
    player: Option<String>,
    /// Judge every outcome of each roll: far fewer games, from which a network learns without the luck of the dice
    #[arg(long, help_heading = "Self-play")]
    weigh_luck: bool,

    /// The network's hidden units for each side, a multiple of 16 [default: by the number of positions]
    #[arg(long, value_name = "N", help_heading = "Learning")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, Network::MIN_HIDDEN..=Network::MAX_HIDDEN))]
    hidden: Option<usize>,
    /// The units of its second layer [default: none, or without an evaluator by the number of positions]
    #[arg(long, value_name = "N", help_heading = "Learning")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0..=Network::MAX_SECOND))]
    second: Option<usize>,
    /// Its output buckets, each for a phase of the game [default: one, or without an evaluator by the number of positions]
    #[arg(long, value_name = "N", help_heading = "Learning")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 1..=Network::MAX_BUCKETS))]
    buckets: Option<usize>,
    /// What it does with the game's evaluator [default: as the game's own network, or corrects]
    #[arg(long, help_heading = "Learning", ignore_case = true)]
    role: Option<Role>,
    /// The most passes over the positions [default: 20]
    #[arg(long, value_name = "N", help_heading = "Learning")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 1..=10_000_u32))]
    epochs: Option<u32>,
    /// How much of a position's target is the next one's: 0 is its own score, 1 the result [default: 0.7, or 0.9 without an evaluator]
    #[arg(long, value_name = "SHARE", help_heading = "Learning")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0.0..=1.0_f32))]
    foresight: Option<f32>,
    /// Go on from the last network's weights, at this share of the full learning rate [default: only if most of its games are missing]
    #[arg(long, value_name = "SHARE", help_heading = "Learning")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0.0..=1.0_f32))]
    rate: Option<f32>,
    /// How much of a game's result is its final lead in points [default: 0]
    #[arg(long, value_name = "SHARE", help_heading = "Learning")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0.0..=1.0_f32))]
    margin: Option<f32>,
    /// The most that the positions take; the oldest make room [default: 2GiB]
    #[arg(long, value_name = "SIZE", help_heading = "Learning", value_parser = Options::parse_memory)]
    memory: Option<usize>,

    /// The time for a move [default: 3ms]
    #[arg(long, value_name = "TIME", help_heading = "Match", value_parser = units::time, allow_hyphen_values = true)]
    match_time: Option<Duration>,
    /// The most games [default: 1000]
    #[arg(long, value_name = "N", help_heading = "Match")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 2..=Match::MAX_GAMES))]
    match_games: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Role {
    Corrects,
    Replaces,
}

impl Args {
    fn plan(&self, name: &str) -> Training {
        let folder = self.out.clone().unwrap_or_else(|| format!("{name}-training").into());
        let mut plan = Training::new(&self.game, folder);
        (plan.shards, plan.seed, plan.games, plan.hidden) =
            (self.shards.clone(), self.seed, self.games, self.hidden);
        plan.time = self.time.unwrap_or(plan.time);
        plan.rounds = self.rounds.or((self.games == Some(0)).then_some(1));
        plan.threads = self.threads.unwrap_or_else(all_cores);
        (plan.nodes, plan.player) = (self.nodes, self.player.clone());
        (plan.second, plan.buckets, plan.margin) = (self.second, self.buckets, self.margin);
        plan.corrects = self.role.map(|role| role == Role::Corrects);
        (plan.force, plan.weighs_luck) = (self.force.force, self.weigh_luck);
        plan.epochs = self.epochs.unwrap_or(plan.epochs);
        (plan.foresight, plan.rate) = (self.foresight, self.rate);
        plan.memory = self.memory.unwrap_or(plan.memory);
        plan.match_limits =
            self.match_time.map_or(plan.match_limits, |time| Limits::new().time(time));
        plan.match_games = self.match_games.unwrap_or(plan.match_games);
        plan
    }
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let game = registry.game(&args.game)?;
    let plan = args.plan(game.info().name);
    let has_evaluator = game.trainable().has_evaluator();
    let rival = if has_evaluator { "the evaluator" } else { "an even guess" };
    let bar = progress(None, "{spinner} {elapsed_precise} {msg}");
    let watch = |stage| match stage {
        // A reader that has gone is no reason to give up hours of work.
        Stage::Finished { round, .. } => _ = bar.suspend(|| out.aside(|| describe(&round, rival))),
        Stage::Compared { search, result, is_chosen, .. } if result.games() > 0 => {
            _ = bar.suspend(|| out.aside(|| compare(&search, &result, is_chosen)));
        }
        stage if !bar.is_hidden() => bar.set_message(status(&stage)),
        _ => {}
    };
    if args.only_play {
        let (shard, games) = plan.self_play(registry, watch)?;
        bar.finish_and_clear();
        let shard = shard.display().to_string();
        let text = || format!("Wrote {} games to {shard}", count(games));
        return out.result(|| json!({"shard": shard, "games": games}), text);
    }
    let rounds = plan.run(registry, watch)?;
    bar.finish_and_clear();
    let champion = plan.champion().map(|path| path.display().to_string());
    let plot = plan.plot().display().to_string();
    let player = Spec::new("strong").with("net", champion.as_deref().unwrap_or_default());
    let mut advice = format!("Try the champion with the player {player}");
    let file = plan.champion().and_then(|path| std::fs::read(path).ok());
    let network = file.and_then(|file| game.trainable().read_network(&file).ok());
    let more = match plan.games {
        Some(0) => "Give it more games to learn from.",
        _ => "Run it again to go on with more games.",
    };
    if network.is_some_and(|it| it.file().search.as_deref() == Some("strong")) {
        advice +=
            &format!("\nThat is still the untrained player, which no network has beaten. {more}");
    } else if !rounds.iter().any(|round| round.promoted) {
        advice += &format!("\nNo challenger has won a round of this run. {more}");
    }
    out.result(
        || json!({"champion": champion, "plot": plot, "rounds": rounds}),
        || format!("The plot is {plot}\n{advice}"),
    )
}

fn status(stage: &Stage) -> String {
    match stage {
        Stage::Reading { path, .. } => format!("reading {}", path.display()),
        Stage::Playing { games, positions, .. } => {
            format!("self-play: {} games, {} positions", count(*games), count(*positions))
        }
        Stage::Learning { done, error, .. } => {
            format!("learning: {:.0}%, error {error:.5}", 100.0 * done)
        }
        Stage::Matching { result, .. } => {
            format!("match: won {}, drew {}, lost {}", result.wins, result.draws, result.losses)
        }
        Stage::Levelling { level, .. } => format!("measuring level {level}"),
        _ => String::new(),
    }
}

fn compare(search: &str, result: &Versus, is_chosen: bool) -> String {
    let rival = if search == "strong" {
        "The untrained player".into()
    } else {
        format!("The search {search}")
    };
    let verdict = match result.games() {
        _ if is_chosen => "it is the champion now",
        ..Stage::LEAST_COMPARED => "too few games to tell, so the champion stays",
        _ if result.wins > result.losses => "no clear lead, so the champion stays",
        _ => "the champion stays",
    };
    format!(
        "{rival}\n  won {}, drew {}, lost {}: {verdict}",
        result.wins, result.draws, result.losses
    )
}

fn describe(round: &Round, rival: &str) -> String {
    let Round { number, hidden, error, held_out_error, evaluator_error, .. } = round;
    let [wins, draws, losses] = round.result;
    let duplicates = match round.duplicates {
        0 => String::new(),
        games => format!(", without {} repeated games", count(games)),
    };
    let cross_entropy = round
        .surprise
        .map(|[before, after]| format!("; cross-entropy of moves from {before:.3} to {after:.3}"));
    let elo =
        round.elo.map(|[elo, error]| format!(", {elo:+.0} ± {error:.0} Elo in its distinct games"));
    format!(
        "Round {number}: {hidden} hidden units a side, from {} positions{duplicates}\n  \
         error {error:.5}; held out {held_out_error:.5}, where {rival} has {evaluator_error:.5}{}\n  \
         won {wins}, drew {draws}, lost {losses}{}: {}",
        count(round.positions as u64),
        cross_entropy.unwrap_or_default(),
        elo.unwrap_or_default(),
        if round.promoted { "a new champion" } else { "the champion stays" }
    )
}
