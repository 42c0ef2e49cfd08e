//! `plyworks review`

use std::path::PathBuf;
use std::time::Duration;

use plyworks::{
    AnyGame, AnyPlayer, BadInput, Limits, Options, Outcome, Registry, Review, ReviewError,
    ReviewedMove, Side, Transcript, Verdict,
};
use plyworks_lab::files::{self, Kind};
use plyworks_lab::review_graph;
use serde_json::{Value, json};

use super::annotated::Annotated;
use crate::args::LimitArgs;
use crate::failure::{Failure, Skipped, complain};
use crate::file_args::{ForceArgs, LettersArgs, LogArgs};
use crate::interrupt::stoppable;
use crate::output::{Output, cells, printable, progress, table};

const DEFAULT_TIME: Duration = Duration::from_millis(100);
const MAX_GRAPHS: usize = 100;
const SIDES: [Side; 2] = [Side::First, Side::Second];
const ERRORS: [(Verdict, &str); 3] = [
    (Verdict::Inaccuracy, "inaccuracies"),
    (Verdict::Mistake, "mistakes"),
    (Verdict::Blunder, "blunders"),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The games: PGN, .blksgf, or the records that `match --out` writes; - for standard input
    file: PathBuf,
    /// The player that judges
    #[arg(long, default_value = "strong")]
    player: String,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N", value_parser = |text: &str| Options::parse_number(text, 1..=usize::MAX))]
    game: Option<usize>,
    /// Write the games with their errors annotated: chess as PGN, and Blokus as SGF; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw each game's winning chances, move by move
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    letters: LettersArgs,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten, next_help_heading = "Limits (100 ms a move if none is given)")]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let limits = args.limits.or(|limits| limits.time(DEFAULT_TIME));
    match args.out.is_some() || args.plot.is_some() {
        true => stoppable(limits, |limits| review_games(args, registry, &limits, out))?,
        false => review_games(args, registry, &limits, out),
    }
}

fn review_games(
    args: &Args,
    registry: &Registry,
    limits: &Limits,
    out: &Output,
) -> Result<(), Failure> {
    let mut outputs = args.force.outputs().reading([&args.file]).reading_specs([&args.player]);
    let (file, plot) =
        (outputs.open_some(&args.out, Kind::Journal)?, outputs.open_some(&args.plot, Kind::Plot)?);
    if args.game.is_some() && file.as_ref().is_some_and(files::Output::is_input) {
        return Err(Failure::input("with --game, --out must be another file than the games'"));
    }
    let registry = args.log.with_engines(registry, &mut outputs)?;
    let (mut games, mut bad_games, mut number) =
        (args.letters.games(&args.file)?, Skipped::default(), 0);
    let open = |file| Annotated::open(file, settings(&args.player, limits, &registry)?);
    let (mut annotated, mut graphs, mut first_side) =
        (file.as_ref().map(open).transpose()?, Vec::new(), "");
    // These give every game that is asked for, so those that the file has are reviewed again.
    let (needs_all, mut printed) = (out.json || plot.is_some() || args.game.is_some(), Ok(()));
    let mut reviewer: Option<(&str, AnyPlayer)> = None;

    while args.game != Some(number)
        && printed.is_ok()
        && let Some(stored) = games.next()
    {
        number += 1;
        if args.game.is_some_and(|wanted| wanted != number) {
            continue;
        }
        let Some(stored) = bad_games.note(stored) else { continue };
        let (line, transcript) = (stored.line, stored.into_transcript());
        let game = registry.game(&transcript.game).map_err(|error| games.blame(line, error));
        let Some(game) = bad_games.note(game) else { continue };
        let name = game.info().name;
        // A game with an illegal move was left out of the file, and is named again below.
        let is_legal = game.indexable().walk(&transcript, &mut |_, _| {}).is_ok();
        let is_done =
            is_legal && annotated.as_mut().map_or(Ok(false), |file| file.has(&transcript))?;
        if is_done && !needs_all {
            continue;
        }
        let player = match reviewer.take() {
            Some((known, player)) if known == name => player,
            _ => game.player(&args.player)?,
        };
        let (_, player) = reviewer.insert((name, player));
        let template = format!("{{bar:16}} game {number}, ply {{pos}}/{{len}}");
        let bar = progress(Some(transcript.steps.len() as u64), &template);
        let review = match Review::new(&transcript, &*game, player, limits, move || bar.inc(1)) {
            Ok(review) => review,
            Err(ReviewError::Input(error)) => {
                bad_games.note::<()>(Err(games.blame(line, error)));
                continue;
            }
            // Ctrl-C ends the program once the games that were done are written.
            Err(_) if limits.stop_raised() => break,
            Err(error) => return Err(Failure::Other(error.to_string())),
        };
        let title = title(number, &transcript, &*game);
        if let Some(file) = annotated.as_mut().filter(|_| !is_done) {
            let mut game = transcript.clone();
            review.annotate(&mut game);
            file.add(game)?;
        }
        let shown = || printable(&text(&title, &review, &*game));
        printed = out.result(|| json(number, &transcript, &review), shown);
        if args.plot.is_some() && graphs.len() <= MAX_GRAPHS {
            graphs.push((title, review));
            first_side = game.info().sides[0];
        }
    }

    if number < args.game.unwrap_or(1) {
        let cause =
            format!("{} holds {number} games, as PGN, SGF or our records", args.file.display());
        return Err(Failure::input(cause));
    }
    if let Some((file, path)) = annotated.zip(args.out.as_ref()) {
        let is_cut_short = printed.is_err() || limits.stop_raised();
        if is_cut_short {
            complain(format_args!(
                "note: the review stopped at game {number}; the same command goes on"
            ));
        } else if file.resumed > 0 && !needs_all {
            let (path, games) = (path.display(), file.resumed);
            complain(format_args!(
                "note: {path} had {games} of the games already; --force reviews all again"
            ));
        }
        file.finish(!is_cut_short && bad_games.is_empty())?;
    }
    if let Some(plot) = plot.filter(|_| !graphs.is_empty()) {
        if graphs.len() > MAX_GRAPHS {
            graphs.truncate(MAX_GRAPHS);
            complain(format_args!(
                "note: only the first {MAX_GRAPHS} games are drawn; --game picks another"
            ));
        }
        plot.write(review_graph(&graphs, first_side))?;
    }
    printed?;
    bad_games.finish("game")
}

/// All that decides a review, as in `strong time=100ms`.
fn settings(player: &str, limits: &Limits, registry: &Registry) -> Result<String, BadInput> {
    let Limits { time, clock, depth, nodes, seed, .. } = limits;
    let limits = [
        time.map(|time| format!("time={time:?}")),
        clock.map(|clock| format!("clock={:?}+{:?}", clock.remaining, clock.increment)),
        depth.map(|depth| format!("depth={depth}")),
        nodes.map(|nodes| format!("nodes={nodes}")),
        seed.map(|seed| format!("seed={seed}")),
    ];
    let digests = files::digests([player], None, registry)?.into_values();
    let words =
        [player.trim().into()].into_iter().chain(limits.into_iter().flatten()).chain(digests);
    Ok(words.collect::<Vec<_>>().join(" "))
}

fn title(number: usize, transcript: &Transcript, game: &dyn AnyGame) -> String {
    let sides = game.info().sides;
    let [first, second] = [0, 1].map(|side| match &*transcript.players[side] {
        "" => sides[side],
        player => player.trim(),
    });
    let result = match transcript.result {
        Some(Outcome::Win(side)) => format!("{} won", sides[side.index()]),
        Some(Outcome::Draw) => "drawn".into(),
        None => "unfinished".into(),
    };
    format!("Game {number}: {first} against {second}, {result}")
}

fn json(number: usize, transcript: &Transcript, review: &Review) -> Value {
    let rounded = |value: f32| (f64::from(value) * 1e4).round() / 1e4;
    let mv = |mv: &ReviewedMove| {
        json!({
            "ply": mv.ply,
            "side": mv.side.to_string(),
            "move": mv.mv,
            "best": mv.best.moves[0],
            "loss": rounded(mv.loss),
            "verdict": mv.verdict.to_string(),
            "line": mv.best.moves,
            "refutation": mv.verdict.is_error().then_some(&mv.reply.moves),
            "chances": rounded(mv.chances[1]),
            "score": mv.score.map(|score| score.value()),
        })
    };
    let mut json = json!({
        "number": number,
        "game": transcript.game,
        "players": transcript.players,
        "result": transcript.result.map(|result| result.to_string()),
        "accuracy": SIDES.map(|side| review.accuracy(side).map(rounded)),
    });
    for (verdict, plural) in ERRORS {
        json[plural] = json!(SIDES.map(|side| review.count(side, verdict)));
    }
    json["moves"] = review.moves.iter().map(mv).collect();
    json
}

fn text(title: &str, review: &Review, game: &dyn AnyGame) -> String {
    let (sides, percent) = (game.info().sides, |share: f32| format!("{:.0}%", 100.0 * share));
    let header = ["ply", "side", "move", sides[0], "loss", "verdict", "better", "refutation"];
    let row = |mv: &ReviewedMove| {
        let mut row = cells(&[&mv.ply.to_string(), sides[mv.side.index()], &mv.shown]);
        row.extend([percent(mv.chances[1]), percent(mv.loss), mv.verdict.to_string()]);
        if mv.verdict.is_error() {
            row.extend([mv.best.shown[0].clone(), mv.reply.shown.join(" ")]);
        }
        row
    };
    let moves = std::iter::once(cells(&header)).chain(review.moves.iter().map(row)).collect();
    let mut totals = vec![cells(&["", "accuracy"])];
    totals[0].extend(ERRORS.map(|(_, plural)| plural.to_string()));
    for side in SIDES {
        let accuracy = review.accuracy(side).map(|accuracy| percent(accuracy / 100.0));
        let mut row = cells(&[sides[side.index()], accuracy.as_deref().unwrap_or("-")]);
        row.extend(ERRORS.map(|(verdict, _)| review.count(side, verdict).to_string()));
        totals.push(row);
    }
    format!("{title}\n{}\n{}", table("  ", "><<>><<<", moves), table("  ", "<>>>>", totals))
}
