//! What users store. A format with a checksum gets the right one, or no input would get past it.

use std::hash::Hasher;
use std::sync::LazyLock;
use std::time::Duration;

use plyworks::archive::{Format, Reader, Stored};
use plyworks::games::chess::{Chess, Epd, Syzygy};
use plyworks::games::towers::Defence;
use plyworks::{BadInput, Breeding, Evolution, Evolve, Game, Loader, Rng, Until};
use plyworks_lab::{Database, Games, Standings, Starts, Training};

use crate::{GAMES, SEARCH, TRUSTING, exercise, saved};

const DATABASE: &[u8] = include_bytes!("../../crates/cli/tests/samples/database-1.db");
/// The format's key of chess's opening position.
const POLYGLOT_OPENING: u64 = 0x463b_9618_1691_fc9c;

fn read(text: &str, format: Format) -> Reader {
    let lines: Vec<_> = text.lines().map(|line| Ok(line.into())).collect();
    Reader::new(lines.into_iter(), format)
}

/// A game that is written again must have the same moves.
fn games(data: &[u8], format: Format) {
    let ending = |game: Stored| game.resume(&GAMES).map(|game| (game.played(), game.position()));
    for game in read(&String::from_utf8_lossy(data), format).flatten() {
        _ = [Format::Records, Format::Pgn, Format::Sgf, Format::Mat, Format::Pbn]
            .map(|other| game.clone().write(other));
        // Writing makes spaces of control characters, which may mend our own tag.
        let tags = game.clone().into_transcript().tags;
        if tags.iter().all(|(_, value)| !value.contains(char::is_control))
            && let (Ok(end), Ok(text)) = (ending(game.clone()), game.write(format))
        {
            assert_eq!(ending(read(&text, format).next().unwrap().unwrap()), Ok(end), "{text}");
        }
    }
}

pub fn pgn(data: &[u8]) {
    games(data, Format::Pgn);
}

pub fn sgf(data: &[u8]) {
    games(data, Format::Sgf);
}

pub fn mat(data: &[u8]) {
    games(data, Format::Mat);
}

pub fn pbn(data: &[u8]) {
    games(data, Format::Pbn);
}

pub fn records(data: &[u8]) {
    games(data, Format::Records);
    _ = Standings::read(&[saved(data)], None).map(|standings| standings.to_json());
}

/// Openings and EPD, and the encodings and packings of every text file.
pub fn lists(data: &[u8]) {
    let path = saved(data);
    _ = Games::open(&path).map(|games| games.take(100).count());
    for name in ["connect4", "chess"] {
        _ = Starts::read(&path, &*GAMES.game(name).unwrap());
    }
    _ = String::from_utf8_lossy(data).parse::<Epd>().map(|epd| (epd.moves("bm"), epd.text("id")));
}

fn with_hash(data: &[u8]) -> Vec<u8> {
    let (contents, mut hasher) = (&data[..data.len().saturating_sub(8)], fnv::FnvHasher::default());
    hasher.write(contents);
    [contents, &hasher.finish().to_le_bytes()].concat()
}

pub fn networks(data: &[u8]) {
    saved(&with_hash(data));
    let game = TRUSTING.game("connect4").unwrap();
    for search in [SEARCH, "mcts:priors=on,memory=64KiB", "level:3,memory=1KiB"] {
        exercise(&*game, &format!("{search},net=input"));
    }
}

/// With the settings of the sample.
pub fn checkpoints(data: &[u8]) {
    let (mut problem, mut breeding) = (Defence::classic(), Breeding::classic());
    (problem.entries, breeding.population) = (3, 4);
    let mut evolution = Evolution::new(problem, breeding);
    if evolution.resume(&with_hash(data)).is_ok() {
        let generations = evolution.history().len() as u64 + 1;
        evolution.run(&Until::new().threads(1).generations(generations));
        plyworks_lab::history_plot(evolution.history(), "");
    }
}

/// The book as it is, and with each entry moved to the opening position.
pub fn books(data: &[u8]) {
    let rekeyed = |entry: &[u8; 16]| [&POLYGLOT_OPENING.to_be_bytes(), &entry[8..]].concat();
    for book in [data.to_vec(), data.as_chunks().0.iter().flat_map(rekeyed).collect()] {
        saved(&book);
        exercise(&*TRUSTING.game("chess").unwrap(), "random:book=input");
    }
}

/// The two Syzygy files of some men, each without its first four bytes.
struct Tables<'a> {
    men: &'a str,
    bodies: [&'a [u8]; 2],
}

impl Loader for Tables<'_> {
    fn list(&self, _folder: &str) -> Result<Vec<String>, BadInput> {
        Ok(["rtbw", "rtbz"].map(|extension| format!("{}.{extension}", self.men)).into())
    }

    /// Zeros make it too large for its checksum to be tested.
    fn bytes(&self, name: &str, _max_bytes: usize) -> Result<Vec<u8>, BadInput> {
        let kind = usize::from(name.ends_with('z'));
        let start =
            [&[0x5d23_e871_u32, 0xa50c_66d7][kind].to_le_bytes(), self.bodies[kind]].concat();
        let mut file = vec![0; (256 << 20) + 16];
        file[..start.len()].copy_from_slice(&start);
        Ok(file)
    }

    fn text(&self, _name: &str, _max_bytes: usize) -> Result<String, BadInput> {
        unreachable!("a table is not text")
    }
}

/// A byte that chooses the men, the length of the table of results, that table, and the one of distances.
pub fn tables(data: &[u8]) {
    const ENDINGS: [(&str, &str); 5] = [
        ("KRvK", "8/8/8/3k4/8/8/1R6/1K6 w - - 1 1"),
        ("KPvK", "8/8/8/3k4/8/8/1P6/1K6 w - - 1 1"),
        ("KNNvK", "8/8/8/3k4/8/8/1NN5/1K6 w - - 1 1"),
        ("KRvKR", "7r/8/8/3k4/8/8/1R6/1K6 w - - 1 1"),
        ("KPvKP", "8/5p2/8/3k4/8/8/1P6/1K6 w - - 1 1"),
    ];
    let [choice, length, rest @ ..] = data else { return };
    let (men, fen) = ENDINGS[usize::from(*choice) % ENDINGS.len()];
    let bodies = rest.split_at(rest.len().min(usize::from(*length))).into();
    let tables = Syzygy::open("folder", &Tables { men, bodies }).unwrap();
    let (mut game, mut rng): (Chess, _) = (fen.parse().unwrap(), Rng::new((*choice).into()));
    for _ in 0..8 {
        _ = tables.outcome(&game);
        game.random_move(&mut rng).into_iter().for_each(|mv| game.play(mv));
    }
}

/// A whole file, or else the first game of one.
pub fn shards(data: &[u8]) {
    let mut crc = flate2::Crc::new();
    crc.update(data);
    let frame = [data.len() as u32, crc.sum()].map(u32::to_le_bytes);
    let framed = [b"plyworks-shard 1 connect4\n", frame.as_flattened(), data].concat();
    let mut training = Training::new("connect4", "training");
    training.shards = vec![saved(if data.starts_with(b"plyworks") { data } else { &framed })];
    (training.games, training.rounds, training.time) = (Some(0), Some(1), Duration::ZERO);
    _ = training.run(&GAMES, |_| {});
    _ = std::fs::remove_dir_all("training");
}

/// A database whose index has a block that ends in the input.
pub fn blocks(data: &[u8]) {
    static BLOCK: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let database = rusqlite::Connection::open(saved(DATABASE)).unwrap();
        database.query_row("SELECT block FROM moves", [], |row| row.get(0)).unwrap()
    });
    let kept = data.first().map_or(0, |&share| BLOCK.len() * usize::from(share) / 255);
    let block = [&BLOCK[..kept], data.get(1..).unwrap_or_default()].concat();
    let path = saved(DATABASE);
    let damage = "PRAGMA synchronous = OFF; UPDATE moves SET block = x'HEX'";
    let hex: String = block.iter().map(|byte| format!("{byte:02x}")).collect();
    rusqlite::Connection::open(&path).unwrap().execute_batch(&damage.replace("HEX", &hex)).unwrap();
    let database = Database::open(&path).unwrap();
    _ = database.positions();
    for game in GAMES.games() {
        _ = database.explore(&*GAMES.game(game.name).unwrap());
    }
    _ = Database::add(&path, Reader::of_text("1. a3 a6 1-0").flatten(), &GAMES);
}
