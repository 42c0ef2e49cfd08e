//! `plyworks review`

use std::path::{Path, PathBuf};
use std::time::Duration;

use plyworks::archive::Format;
use plyworks::{
    AnyGame, AnyPlayer, BadInput, Options, Outcome, Registry, Review, ReviewError, ReviewedMove,
    Side, Transcript, Verdict,
};
use plyworks_lab::{Games, files, review_graph};
use serde_json::{Value, json};

use crate::args::{LimitArgs, LogArgs};
use crate::failure::{Failure, Skipped, complain};
use crate::output::{Output, printable, progress, table};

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
    /// Write the games with their errors annotated: chess as PGN, and Blokus as SGF
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw each game's winning chances, move by move
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten, next_help_heading = "Limits (100 ms a move if none is given)")]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &mut Output) -> Result<(), Failure> {
    let written: Vec<_> = [&args.out, &args.plot, &args.log.log].into_iter().flatten().collect();
    written.iter().try_for_each(|path| files::check_writable(path))?;
    files::check_distinct(&written, std::slice::from_ref(&args.file))?;
    let (registry, limits) =
        (args.log.with_engines(registry)?, args.limits.or(|limits| limits.time(DEFAULT_TIME)));
    let (mut games, mut bad_games, mut number) = (Games::open(&args.file)?, Skipped::default(), 0);
    let (mut annotated, mut graphs, mut first_side) = (String::new(), Vec::new(), "");
    let mut reviewer: Option<(&str, AnyPlayer)> = None;

    while args.game != Some(number)
        && let Some(stored) = games.next()
    {
        number += 1;
        let Some(stored) = args
            .game
            .is_none_or(|wanted| wanted == number)
            .then(|| bad_games.note(stored))
            .flatten()
        else {
            continue;
        };
        let (line, mut transcript) = (stored.line, stored.into_transcript());
        let Some(game) = bad_games
            .note(registry.game(&transcript.game).map_err(|error| games.blame(line, error)))
        else {
            continue;
        };
        let name = game.info().name;
        let format = args.out.as_deref().map(|path| annotated_format(path, name)).transpose()?;
        let player = match reviewer.take() {
            Some((known, player)) if known == name => player,
            _ => game.player(&args.player)?,
        };
        let bar = progress(
            Some(transcript.steps.len() as u64),
            &format!("{{bar:16}} game {number}, ply {{pos}}/{{len}}"),
        );
        let review = match Review::new(
            &transcript,
            &*game,
            &mut reviewer.insert((name, player)).1,
            &limits,
            move || bar.inc(1),
        ) {
            Ok(review) => review,
            Err(ReviewError::Input(error)) => {
                bad_games.note::<()>(Err(games.blame(line, error)));
                continue;
            }
            Err(error) => return Err(Failure::Other(error.to_string())),
        };
        let title = title(number, &transcript, &*game);
        out.result(
            || json(number, &transcript, &review),
            || printable(&text(&title, &review, &*game)),
        )?;
        if let Some(format) = format {
            review.annotate(&mut transcript);
            annotated += &format.write_transcript(&transcript)?;
        }
        if args.plot.is_some() && graphs.len() <= MAX_GRAPHS {
            graphs.push((title, review));
            first_side = game.info().sides[0];
        }
    }

    if number < args.game.unwrap_or(1) {
        return Err(BadInput::new(format!(
            "{} holds {number} games, as PGN, SGF or our records",
            args.file.display()
        ))
        .into());
    }
    if let Some(path) = args.out.as_ref().filter(|_| !annotated.is_empty()) {
        files::replace(path, annotated.as_bytes())?;
    }
    if let Some(path) = args.plot.as_ref().filter(|_| !graphs.is_empty()) {
        if graphs.drain(graphs.len().min(MAX_GRAPHS)..).len() > 0 {
            complain(format_args!(
                "note: only the first {MAX_GRAPHS} games are drawn; --game picks another"
            ));
        }
        files::replace(path, review_graph(&graphs, first_side).as_bytes())?;
    }
    bad_games.finish("game")
}

fn annotated_format(path: &Path, game: &str) -> Result<Format, BadInput> {
    let own = Format::of_game(game)
        .filter(|&own| [own, Format::Records].contains(&Format::of_name(path)));
    own.ok_or_else(|| {
        BadInput::new(format!(
            "--out writes chess as .pgn and blokus as .blksgf, not {game} as {}",
            path.display()
        ))
    })
}

fn title(number: usize, transcript: &Transcript, game: &dyn AnyGame) -> String {
    let sides = game.info().sides;
    let [first, second] = [0, 1].map(|side| {
        if transcript.players[side].is_empty() {
            sides[side]
        } else {
            transcript.players[side].trim()
        }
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
    let header = ["ply", "side", "move", sides[0], "loss", "verdict", "better", "refutation"]
        .map(String::from)
        .to_vec();
    let row = |mv: &ReviewedMove| {
        let mut row = vec![
            mv.ply.to_string(),
            sides[mv.side.index()].into(),
            mv.shown.clone(),
            percent(mv.chances[1]),
            percent(mv.loss),
            mv.verdict.to_string(),
        ];
        if mv.verdict.is_error() {
            row.extend([mv.best.shown[0].clone(), mv.reply.shown.join(" ")]);
        }
        row
    };
    let summary = |side: Side| {
        let accuracy =
            review.accuracy(side).map_or("-".into(), |accuracy| percent(accuracy / 100.0));
        [sides[side.index()].into(), accuracy]
            .into_iter()
            .chain(ERRORS.map(|(verdict, _)| review.count(side, verdict).to_string()))
            .collect()
    };
    let moves: Vec<_> = std::iter::once(header).chain(review.moves.iter().map(row)).collect();
    let headings = ["", "accuracy"]
        .into_iter()
        .chain(ERRORS.map(|(_, plural)| plural))
        .map(String::from)
        .collect();
    format!(
        "{title}\n{}\n{}",
        table("  ", "><<>><<<", &moves),
        table("  ", "<>>>>", &[headings, summary(Side::First), summary(Side::Second)])
    )
}
