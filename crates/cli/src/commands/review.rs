//! `plyworks review`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use plyworks::{
    AnyGame, AnyPlayer, BadInput, Limits, Luck, Options, Registry, Review, ReviewError,
    ReviewedMove, Seat, Transcript, Verdict,
};
use plyworks_lab::files::{self, Kind};
use plyworks_lab::{ReviewPanel, review_graph};
use serde_json::{Value, json};

use super::annotated::Annotated;
use super::try_again::{Lesson, sentences};
use crate::args::LimitArgs;
use crate::failure::{Failure, Skipped, complain};
use crate::file_args::{ForceArgs, LettersArgs, LogArgs};
use crate::interrupt::stoppable;
use crate::output::{Output, cells, listed, printable, progress, reward, say, table};

const DEFAULT_TIME: Duration = Duration::from_millis(100);
const MAX_GRAPHS: usize = 100;
/// The text shows this many moves of a long run of chance, such as a deal.
const ROLLS_SHOWN: usize = 3;
const ERRORS: [(Verdict, &str); 3] = [
    (Verdict::Inaccuracy, "inaccuracies"),
    (Verdict::Mistake, "mistakes"),
    (Verdict::Blunder, "blunders"),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The games: PGN, .blksgf, .mat, .pbn, or the records that `match --out` writes; - for standard input
    file: PathBuf,
    /// The player that judges
    #[arg(long, default_value = "strong")]
    player: String,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N", value_parser = |text: &str| Options::parse_number(text, 1..=usize::MAX))]
    game: Option<usize>,
    /// Write the games with their errors annotated: chess as PGN, Blokus as SGF, and any game as .jsonl; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw each game's winning chances, move by move
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Set up each error, and judge the moves that you type for it
    #[arg(long, conflicts_with_all = ["out", "plot"])]
    try_again: bool,
    /// Try only this side's errors again, such as white or first
    #[arg(long, value_name = "SEAT", requires = "try_again")]
    side: Option<String>,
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
    if args.try_again && (out.json || args.file.as_os_str() == "-") {
        return Err(Failure::input(
            "--try-again reads typed moves; name a file, and leave out --json",
        ));
    }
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
    let (mut annotated, mut graphs) = (file.as_ref().map(open).transpose()?, Vec::new());
    // These give every game that is asked for, so those that the file has are reviewed again.
    let (needs_all, mut printed) = (out.json || plot.is_some() || args.game.is_some(), Ok(()));
    let mut lesson = args.try_again.then(|| Lesson::new(&registry, limits));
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
        let side = args.side.as_ref().map(|side| game.info().seat_named(side)).transpose()?;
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
        if let Some(lesson) = &mut lesson {
            // The table of moves would give the answers away.
            say(&format!("{title}\n{}", totals(&review, &*game)))?;
            if lesson.give((&transcript, &review), side, player)? { continue } else { break }
        }
        let shown = || printable(&text(&title, &review, &*game));
        printed = out.result(|| json(number, &transcript, &review, &*game), shown);
        if args.plot.is_some() && graphs.len() <= MAX_GRAPHS {
            graphs.push(ReviewPanel::new(title, review, &*game));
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
        plot.write(review_graph(&graphs))?;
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
        clock.and_then(|clock| Some(format!("moves={}", clock.moves_to_go?))),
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
    let name = |seat: Seat| match transcript.players.get(seat.index()).map_or("", |it| it.trim()) {
        "" => game.seat_name(seat),
        player => player,
    };
    let players = Vec::from_iter(Seat::all(game.seats()).map(name)).join(" against ");
    let result = match transcript.result {
        Some(rewards) if rewards.len() == 1 => format!("a reward of {}", reward(rewards[0])),
        Some(rewards) if rewards.winner().is_none() => "drawn".into(),
        Some(rewards) => {
            listed(&Vec::from_iter(rewards.winners().map(|seat| game.seat_name(seat).into())))
                + " won"
        }
        None => "unfinished".into(),
    };
    format!("Game {number}: {players}, {result}")
}

fn json(number: usize, transcript: &Transcript, review: &Review, game: &dyn AnyGame) -> Value {
    let by_seat =
        |value: &dyn Fn(Seat) -> Value| Seat::all(game.seats()).map(value).collect::<Value>();
    let rounded = |value: f32| (f64::from(value) * 1e4).round() / 1e4;
    let mv = |mv: &ReviewedMove| mv.to_json().parse::<Value>().unwrap_or_default();
    let mut json = json!({
        "number": number,
        "game": transcript.game,
        "players": transcript.players,
        "result": transcript.result.map(|result| result.to_string()),
        "accuracy": by_seat(&|seat| review.accuracy(seat).map(rounded).into()),
    });
    for (verdict, plural) in ERRORS {
        json[plural] = by_seat(&|seat| review.count(seat, verdict).into());
    }
    json["moves"] = review.moves.iter().map(mv).collect();
    if !game.info().is_two_sided {
        let roll = |luck: &Luck| {
            let gains: Vec<_> = luck.gains.iter().copied().map(rounded).collect();
            json!({"ply": luck.ply, "moves": luck.moves, "luck": gains, "chances": rounded(luck.chances[1])})
        };
        json["loss"] = by_seat(&|seat| rounded(review.loss(seat)).into());
        json["luck"] = by_seat(&|seat| rounded(review.total_luck(seat)).into());
        json["rolls"] = review.luck.iter().map(roll).collect();
    }
    json
}

fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// What a seat can expect.
fn prospects(game: &dyn AnyGame, reward: f32) -> String {
    game.nature().in_points(reward).unwrap_or_else(|| percent(reward))
}

fn loss(game: &dyn AnyGame, share: f32) -> String {
    game.nature().difference_in_points(share).unwrap_or_else(|| percent(share))
}

fn gain(game: &dyn AnyGame, share: f32) -> String {
    let size = loss(game, share.abs());
    format!("{}{size}", if share < 0.0 && size != loss(game, 0.0) { '-' } else { '+' })
}

fn text(title: &str, review: &Review, game: &dyn AnyGame) -> String {
    let first = game.seat_name(Seat::First);
    let header = ["ply", "side", "move", first, "loss", "verdict", "better", "refutation"];
    let of_move = |mv: &ReviewedMove| {
        let mut row = cells(&[&mv.ply.to_string(), game.seat_name(mv.side), &mv.shown]);
        row.extend([prospects(game, mv.chances[1]), loss(game, mv.loss), mv.verdict.to_string()]);
        if mv.verdict.is_error() {
            row.extend([mv.best.shown[0].clone(), mv.reply.shown.join(" ")]);
        }
        (mv.ply, row)
    };
    let of_luck = |Luck { ply, moves, gains, chances, .. }: &Luck| {
        let more = if moves.len() > ROLLS_SHOWN { " …" } else { "" };
        let moves = moves[..moves.len().min(ROLLS_SHOWN)].join(" ") + more;
        let luck =
            format!("luck {}", Vec::from_iter(gains.iter().map(|&it| gain(game, it))).join(" "));
        (
            *ply,
            cells(&[&ply.to_string(), "chance", &moves, &prospects(game, chances[1]), "", &luck]),
        )
    };
    let rows = review.moves.iter().map(of_move).chain(review.luck.iter().map(of_luck));
    let moves = std::iter::once(cells(&header)).chain(BTreeMap::from_iter(rows).into_values());
    let moves = table("  ", "><<>><<<", moves.collect());
    let unit =
        game.nature().stakes.map_or("", |_| "\nThe figures are in points. Luck above 0 is good.");
    format!("{title}{unit}\n{moves}\n{}{}", errors(review), totals(review, game))
}

/// The reasons against each error, and an empty line.
fn errors(review: &Review) -> String {
    let rows = review
        .moves
        .iter()
        .filter(|mv| mv.verdict.is_error())
        .map(|mv| cells(&[&mv.ply.to_string(), &sentences(&mv.reasons)]));
    let table = table("  ", "><", rows.collect());
    if table.is_empty() { table } else { table + "\n" }
}

fn totals(review: &Review, game: &dyn AnyGame) -> String {
    let mut rows = vec![cells(&["", "accuracy"])];
    rows[0].extend(ERRORS.map(|(_, plural)| plural.to_string()));
    if !review.luck.is_empty() {
        rows[0].extend(cells(&["lost by errors", "gained by luck"]));
    }
    for seat in Seat::all(game.seats()) {
        let accuracy = review.accuracy(seat).map(|accuracy| percent(accuracy / 100.0));
        let mut row = cells(&[game.seat_name(seat), accuracy.as_deref().unwrap_or("-")]);
        row.extend(ERRORS.map(|(verdict, _)| review.count(seat, verdict).to_string()));
        if !review.luck.is_empty() {
            row.extend([loss(game, review.loss(seat)), gain(game, review.total_luck(seat))]);
        }
        rows.push(row);
    }
    table("  ", "<>>>>>>", rows)
}
