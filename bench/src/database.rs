//! The database: importing beside pgn-extract, looking up, the encodings, and what experience is worth.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use plyworks::games::chess::{Chess, Encoding, pgn};
use plyworks::games::inverse::Inverse;
use plyworks::{Experience, Game, Notation, Options, Outcome, Rng, Side, Step, Transcript};
use plyworks_lab::Database;

use crate::Args;
use crate::measure::{Trial, json, medians, output, peak_kibibytes, print_matches, timed};

/// About as long as the games that people play.
const PLIES: usize = 80;
const LOOK_UPS: usize = 100_000;
const LOGGED_POSITIONS: usize = 200_000;

/// Each position of a random game, with the move played there. Such games share almost no positions,
/// which is the worst case for an index.
fn random_game<G: Game>(mut game: G, seed: u64) -> impl Iterator<Item = (G, G::Move)> {
    let mut rng = Rng::new(seed);
    let next = move || {
        let mv = game.outcome().is_none().then(|| game.random_move(&mut rng))??;
        let next = game.after(mv);
        Some((std::mem::replace(&mut game, next), mv))
    };
    std::iter::from_fn(next).take(PLIES)
}

fn write_pgn(path: &Path, games: u64) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for seed in 0..games {
        let mut transcript = Transcript::new("chess");
        let moves = random_game(Chess::default(), seed);
        transcript.steps = moves.map(|(game, mv)| Step::new(game.write_move(mv))).collect();
        transcript.players =
            vec![format!("Player {}", seed % 997), format!("Player {}", seed % 991)];
        let mover = [Side::Second, Side::First][transcript.steps.len() % 2];
        transcript.result = Some(Outcome::Win(mover).into());
        file.write_all(pgn::write(&transcript)?.as_bytes())?;
    }
    Ok(file.flush()?)
}

pub fn import(args: &Args) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (games_file, db) = (folder.path().join("games.pgn"), folder.path().join("games.db"));
    println!(
        "| games | `db import` | `pgn-extract -s -r` | ours takes | peak memory | file |\n|---|---|---|---|---|---|"
    );
    for (games, rounds) in [(20_000, 5), (200_000, 1)] {
        write_pgn(&games_file, games)?;
        let mut peak = 0_f64;
        let ours: Trial = Box::new(|| {
            _ = std::fs::remove_file(&db);
            let mut import = Command::new(&args.plyworks);
            let (kibibytes, seconds) =
                timed(|| peak_kibibytes(import.args(["db", "import"]).args([&db, &games_file])));
            peak = peak.max(kibibytes?);
            Ok(seconds)
        });
        let theirs: Trial = Box::new(|| {
            let mut check = Command::new(args.engines.join("pgn-extract"));
            let (result, seconds) = timed(|| output(check.args(["-s", "-r"]).arg(&games_file), ""));
            result.map(|_| seconds)
        });
        let seconds = medians(rounds, &mut [ours, theirs])?;
        println!(
            "| {games} | {:.2} s | {:.2} s | {:.2}× | {:.0} MiB | {} MB |",
            seconds[0],
            seconds[1],
            seconds[0] / seconds[1],
            peak / 1024.0,
            db.metadata()?.len() / 1_000_000
        );
    }

    let (database, mut rng) = (Database::open(&db)?, Rng::new(0));
    let mut sample = || {
        let game: Vec<_> = random_game(Chess::default(), rng.below(200_000) as u64).collect();
        let mut key = Vec::new();
        game[rng.below(game.len())].0.encode(&mut key);
        key
    };
    let keys: Vec<_> = (0..LOOK_UPS).map(|_| sample()).collect();
    let is_found =
        |key: &Vec<u8>| database.recall("chess", key).is_ok_and(|moves| !moves.is_empty());
    let (found, seconds) = timed(|| keys.iter().all(is_found));
    ensure!(found, "a stored position was not found");
    println!(
        "\nA look-up among {} positions takes {:.1} µs.",
        database.positions()?,
        1e6 * seconds / LOOK_UPS as f64
    );
    Ok(())
}

/// Peak memory on ten times the games. They differ only in a name, so that they are quick to make.
pub fn memory(args: &Args) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let plyworks = |line: &str| {
        let mut command = Command::new(&args.plyworks);
        peak_kibibytes(command.args(line.split(' ')).current_dir(&folder))
    };
    plyworks("match connect4 mcts mcts --nodes 20 --games 20000 --out match.jsonl")?;
    let games = std::fs::read_to_string(folder.path().join("match.jsonl"))?;
    let commands = [
        "export games.jsonl out.jsonl --force",
        "db export games.db out.jsonl --force",
        "db stats games.db",
        "db patterns games.db connect4",
    ];
    println!(
        "| records | `export` | `db export` | `db stats` | `db patterns` |\n|---|---|---|---|---|"
    );
    for megabytes in [100, 1000] {
        let mut file = File::create(folder.path().join("games.jsonl"))?;
        for copy in 0..(megabytes * 1_000_000_usize).div_ceil(games.len()) {
            file.write_all(games.replace("mcts (2)", &format!("copy {copy}")).as_bytes())?;
        }
        plyworks("db import games.db games.jsonl")?;
        print!("| {} MB |", file.metadata()?.len() / 1_000_000);
        for command in commands {
            print!(" {:.0} MiB |", plyworks(command)? / 1024.0);
        }
        println!();
    }
    Ok(())
}

pub fn encodings() -> Result<()> {
    println!("| game | stored | bytes a position | look-up |\n|---|---|---|---|");
    compare(Chess::pack)?;
    compare(Inverse::pack)
}

fn compare<G: Notation>(pack: fn(&G, Encoding, &mut Vec<u8>)) -> Result<()> {
    let start = G::start(&Options::new(&G::NAME.parse()?, &[])?)?;
    let positions = (0..).flat_map(|seed| random_game(start.clone(), seed)).map(|(game, _)| game);
    let (positions, mut rng): (Vec<_>, _) =
        (positions.take(LOGGED_POSITIONS).collect(), Rng::new(0));
    let wanted: Vec<_> = (0..LOOK_UPS).map(|_| &positions[rng.below(positions.len())]).collect();
    let print = |name: &str, bytes: usize, seconds: f64| {
        println!(
            "| {} | {name} | {:.1} | {:.1} µs |",
            G::NAME,
            bytes as f64 / positions.len() as f64,
            1e6 * seconds
        );
    };

    // The log has a letter for each square, and then what a position's text says after the board.
    let line = |game: &G| {
        let (grid, text) =
            (game.grid().expect("it has a board"), game.write_position().unwrap_or_default());
        let squares = grid.cells().iter().map(|cell| cell.unwrap_or('.'));
        squares.chain(text.chars().skip_while(|&c| c != ' ')).collect::<String>()
    };
    let log: Vec<_> = positions.iter().map(line).collect();
    let is_logged = |wanted: String| {
        log.iter().any(|line| line.bytes().zip(wanted.bytes()).all(|(a, b)| a == b))
    };
    let (found, seconds) = timed(|| wanted[..200].iter().all(|game| is_logged(line(game))));
    ensure!(found, "a logged position was not found");
    print("text log", log.iter().map(|line| line.len() + 1).sum(), seconds / 200.0);

    for (name, encoding) in [("by piece", Encoding::ByPiece), ("by square", Encoding::BySquare)] {
        let key = |game: &G| {
            let mut key = Vec::new();
            pack(game, encoding, &mut key);
            key
        };
        let table = rusqlite::Connection::open_in_memory()?;
        table.execute("CREATE TABLE positions (key BLOB PRIMARY KEY) WITHOUT ROWID", [])?;
        let mut insert = table.prepare("INSERT OR IGNORE INTO positions VALUES (?)")?;
        positions.iter().try_for_each(|game| insert.execute([key(game)]).map(drop))?;
        let mut select = table.prepare("SELECT 1 FROM positions WHERE key = ?")?;
        let trial: Trial = Box::new(|| {
            let (found, seconds) =
                timed(|| wanted.iter().all(|game| select.exists([key(game)]) == Ok(true)));
            found.then_some(seconds / LOOK_UPS as f64).context("a stored position was not found")
        });
        print(
            name,
            positions.iter().map(|game| key(game).len()).sum(),
            medians(5, &mut [trial])?[0],
        );
    }
    Ok(())
}

pub fn experience(args: &Args) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let start = |seed| {
        Ok(plyworks::Registry::standard().game(&format!("inverse:seed={seed}"))?.position() + "\n")
    };
    std::fs::write(
        folder.path().join("starts.txt"),
        (0..20).map(start).collect::<Result<String>>()?,
    )?;
    let play = |players: [&str; 2], settings: &str| {
        let mut command = Command::new(&args.plyworks);
        command
            .current_dir(&folder)
            .args(["match", "inverse"])
            .args(players)
            .args(settings.split(' '));
        command.args(["--openings", "starts.txt", "--concurrency", "2"]);
        command
    };
    let twin = "strong:variety=10,net=off";
    let learner = &format!("{twin},db=past.db");
    let clock = "--clock 0.06+0.005";
    json(&mut play([twin, twin], &format!("--games 5000 {clock} --seed 1 --db past.db")))?;
    let settings = &format!("--games 400 {clock} --seed 2");
    print_matches(
        [learner, &format!("{learner},policy=ladder")]
            .map(|player| (settings.as_str(), play([player, twin], settings))),
    )
}
