use plyworks_core::{Game, Outcome};
use plyworks_games::connect4::{Column, Connect4, Solver};

use crate::common::data;
use crate::{open_positions, random_positions};

/// The score by plain alpha-beta over the rules alone.
fn literal(game: &Connect4, mut alpha: i32, beta: i32) -> i32 {
    match game.outcome() {
        Some(Outcome::Draw) => return 0,
        Some(Outcome::Win(_)) => return game.stones().div_ceil(2) as i32 - 22,
        None => {}
    }
    for column in game.legal_moves() {
        alpha = alpha.max(-literal(&game.after(column), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

#[test]
fn endings_agree_with_a_literal_search() {
    let mut solver = Solver::new();
    let open =
        (24..38).flat_map(|stones| open_positions(stones).take(if stones < 27 { 20 } else { 100 }));
    for game in open.chain((32..42).flat_map(|stones| random_positions(stones).take(100))) {
        let legal = |column| game.legal_moves().contains(&column);
        let columns =
            Column::ALL.map(|column| legal(column).then(|| -literal(&game.after(column), -99, 99)));
        let (best, score) = solver.best_move(&game).unwrap();
        assert_eq!(columns.into_iter().max().unwrap(), Some(score));
        assert_eq!(columns[usize::from(best.number()) - 1], Some(score));
        assert_eq!(solver.column_scores(&game), columns);
    }
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let (won, mut solver) = ("1212121".parse().unwrap(), Solver::new());
    assert_eq!((solver.score(&won), solver.column_scores(&won)), (-18, [None; 7]));
    let games = [won, "121212".parse().unwrap()];
    assert_eq!(solver.best_moves(&games), [None, Column::new(1).zip(Some(18))]);
}

#[test]
fn threads_and_table_size_change_no_answer() {
    let games: Vec<_> = (11..16).flat_map(|stones| open_positions(stones).take(8)).collect();
    let mut solver = Solver::new();
    let expected = solver.best_moves(&games);
    assert!(solver.nodes() > 1 << 20, "the table must have grown");
    assert_eq!(Solver::with_memory(0).best_moves(&games), expected);
    assert_eq!(Solver::new().threads(3).best_moves(&games), expected);
    let mut solver = Solver::with_memory(1 << 20).threads(4);
    assert!(games.iter().map(|game| solver.best_move(game)).eq(expected));
}

/// `cargo xtask full` solves all of each set.
#[test]
#[ignore = "it needs the public data that PLYWORKS_TEST_DATA names"]
fn public_positions_get_their_scores() {
    let mut solver = Solver::new().threads(2);
    for (name, count) in [
        ("L3_R1", 1000),
        ("L2_R1", 1000),
        ("L2_R2", 1000),
        ("L1_R1", 1000),
        ("L1_R2", 100),
        ("L1_R3", 10),
    ] {
        let text = data(&format!("connect4/Test_{name}"));
        assert_eq!(text.lines().count(), 1000);
        for (moves, score) in text.lines().take(count).map(|line| line.split_once(' ').unwrap()) {
            assert_eq!(solver.score(&moves.parse().unwrap()).to_string(), score, "{moves}");
        }
    }
}
