use std::collections::HashMap;
use std::iter::from_fn;
use std::sync::Mutex;
use std::thread;

use plyworks_core::{Game, Outcome, Side, check_game, perft};
use plyworks_games::chess::{Chess, Epd};

use crate::at;
use crate::common::{after, data};

#[test]
fn the_rules_conform() {
    assert_eq!(check_game(&Chess::default()), Ok(()));
    assert_eq!(perft(&Chess::default(), 5), 4_865_609);
}

/// Perft that counts each position once. It is right only if keys are.
fn leaves(game: &Chess, depth: u32, known: &mut HashMap<(u64, u32), u64>) -> u64 {
    if let Some(&count) = known.get(&(game.key(), depth)) {
        return count;
    }
    let mut count = 0;
    match depth {
        ..=2 => count = perft(game, depth),
        _ => game.moves(|mv| count += leaves(&game.after(mv), depth - 1, known)),
    }
    known.insert((game.key(), depth), count);
    count
}

/// Checks the counts of one line up to `most`, and says how many those were.
fn check_counts(line: &str, most: u64) -> usize {
    let epd = match line.parse::<Epd>() {
        Err(error) if error.to_string().contains("no move can give") => return 0,
        epd => epd.unwrap(),
    };
    let count = |depth| Some((depth, epd.text(&format!("D{depth}"))?.parse::<u64>().unwrap()));
    let counts: Vec<_> = (1..10).filter_map(count).filter(|&(_, count)| count <= most).collect();
    for &(depth, count) in &counts {
        assert_eq!(leaves(epd.position(), depth, &mut HashMap::new()), count, "{line}");
    }
    counts.len()
}

fn check_public_counts(most: u64) {
    for name in ["chess/perft/standard.epd", "chess/perft/fischer.epd"] {
        let text = data(name);
        let lines = Mutex::new(text.lines());
        let next_line = || lines.lock().unwrap().next();
        let work = || from_fn(next_line).map(|line| check_counts(line, most)).sum::<usize>();
        let checked: usize = thread::scope(|scope| {
            let cores = thread::available_parallelism().unwrap().get();
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            workers.into_iter().map(|worker| worker.join().unwrap()).sum()
        });
        assert!(checked > 300, "{name}");
    }
}

#[test]
#[ignore = "it needs the public data that PLYWORKS_TEST_DATA names"]
fn the_smaller_public_counts_hold() {
    check_public_counts(1_000_000);
}

#[test]
#[ignore = "it counts 529 billion leaves; `cargo xtask full` runs it"]
fn every_public_count_holds() {
    check_public_counts(u64::MAX);
}

#[test]
fn games_end_by_mate_stalemate_fifty_moves_and_dead_material() {
    let (draw, white) = (Some(Outcome::Draw), Some(Outcome::Win(Side::First)));
    for (fen, outcome) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", white),
        ("7k/5Q2/8/8/8/8/8/4K3 b - - 0 1", draw),
        ("7k/8/8/8/8/8/8/R3K3 b - - 99 80", None),
        ("7k/8/8/8/8/8/8/R3K3 b - - 100 80", draw),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 100 80", white),
        ("7k/8/8/8/8/8/8/4K3 b - - 0 1", draw),
        ("7k/8/8/8/8/8/8/1N2K3 b - - 0 1", draw),
        ("5b1k/8/8/8/8/8/8/2B1K3 b - - 0 1", draw),
        ("4b2k/8/8/8/8/8/8/2B1K3 b - - 0 1", None),
        ("6nk/8/8/8/8/8/8/1N2K3 b - - 0 1", None),
        ("7k/8/8/8/8/8/8/NN2K3 b - - 0 1", None),
    ] {
        assert_eq!(at(fen).outcome(), outcome, "{fen}");
    }
}

#[test]
fn an_en_passant_square_counts_only_if_a_pawn_may_use_it() {
    for (fen, counts) in [
        ("4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1", true),
        ("4k3/8/8/8/p7/8/4P3/4K3 w - - 0 1", false),
        ("8/8/8/8/k2p3R/8/4P3/4K3 w - - 0 1", false),
        ("3k4/8/8/8/3p4/8/4P3/3RK3 w - - 0 1", false),
    ] {
        let pushed = after(&at(fen), "e4");
        let without = at(&pushed.to_string().replace(" e3 ", " - "));
        assert_eq!([pushed.key() != without.key(), pushed != without], [counts; 2], "{fen}");
        assert_eq!(at(&without.to_string().replace("- 0", "e3 0")).key(), pushed.key());
    }
}

#[test]
fn a_side_can_win_only_if_some_series_of_moves_mates() {
    // Each of these ends in mate by the fewest men, with the loser's help.
    for mate in ["kn6/2N5/1K6/8/8/8/8/8 b", "kb6/8/1K6/3B4/8/8/8/8 b", "kr6/2N5/K7/8/8/8/8/8 b"] {
        assert_eq!(at(mate).outcome(), Some(Outcome::Win(Side::First)), "{mate}");
    }
    for (fen, white, black) in [
        ("4k3/8/8/8/8/8/8/R3K3 w", true, false),
        ("4k3/p7/8/8/8/8/8/4K3 w", false, true),
        ("4k3/7n/8/8/8/8/8/N3K3 w", true, true),
        ("4k3/7r/8/8/8/8/8/N3K3 w", true, true),
        ("4k3/7q/8/8/8/8/8/N3K3 w", false, true),
        ("4k3/7r/8/8/8/8/8/B3K3 w", false, true),
        ("4k3/7p/8/8/8/8/8/B3K3 w", true, true),
        ("4k3/7b/8/8/8/8/8/B3K3 w", true, true),
        ("4k3/8/8/8/8/8/8/NN2K3 w", true, false),
        // White's only move takes the queen.
        ("7k/8/8/8/8/8/1q5P/K7 w", true, false),
    ] {
        let can_win = [Side::First, Side::Second].map(|side| at(fen).can_win(side));
        assert_eq!(can_win, [white, black], "{fen}");
    }
}
