use std::collections::HashSet;

use plyworks_core::{Bound, Forced, Game, Learned, Limits, Network, Outcome, Pvs, Source};
use plyworks_games::connect4::{Connect4, Solver, Strong, Threats, book_move};

use crate::common::think;
use crate::open_positions;

const BOOK: &str = include_str!("../../src/connect4/book.txt");

fn book() -> impl Iterator<Item = (&'static str, Connect4)> {
    let moves =
        BOOK.lines().skip(1).map(|line| line.split(' ').next().unwrap().trim_start_matches('-'));
    moves.map(|moves| (moves, moves.parse().unwrap()))
}

#[test]
fn the_book_holds_only_what_our_own_replies_lead_to() {
    assert!(BOOK.starts_with("plyworks-connect4-book 1\n") && BOOK.len() < 1_000_000);
    let mut seen = HashSet::new();
    for (moves, game) in book() {
        assert!(book_move(&game).is_some());
        assert!(!seen.contains(&game.mirrored()) && seen.insert(game));
        for ply in (moves.len() % 2..moves.len()).step_by(2) {
            if let Some((column, _)) = book_move(&moves[..ply].parse().unwrap()) {
                assert_eq!(column.to_string(), moves[ply..=ply], "{moves}");
            }
        }
    }
    // The known values of the openings.
    let score = |moves: &str| book_move(&moves.parse().unwrap()).unwrap().1;
    assert_eq!(["", "1", "2", "3", "4", "5", "6", "7"].map(score), [1, 2, 1, 0, -1, 0, 1, 2]);
}

#[test]
fn a_sample_of_the_book_is_what_the_solver_finds() {
    let mut solver = Solver::new().threads(2);
    for game in book().map(|(_, game)| game).filter(|game| game.stones() >= 7).step_by(50) {
        assert_eq!(book_move(&game), solver.best_move(&game));
        let (column, score) = book_move(&game.mirrored()).unwrap();
        assert_eq!(-solver.score(&game.mirrored().after(column)), score);
    }
}

#[test]
fn a_proof_comes_with_a_line_that_bears_it_out() {
    for game in (14..38).flat_map(|stones| open_positions(stones).take(4)) {
        let report = think(&mut Strong::new(), &game, &Limits::infinite().lines(7));
        assert_eq!((report.source, report.candidates.len()), (Source::Solver, game.move_count()));
        for candidate in report.candidates {
            let proof = candidate.proven.unwrap();
            let end = candidate.line.iter().fold(game, |game, &column| game.after(column));
            let outcome = match proof.outcome {
                Forced::Win => Outcome::Win(game.turn()),
                Forced::Draw => Outcome::Draw,
                Forced::Loss => Outcome::Win(!game.turn()),
            };
            assert_eq!((end.outcome(), candidate.bound), (Some(outcome), Bound::Exact));
            assert_eq!(candidate.line.len() as u32, proof.plies);
            assert!(candidate.score <= report.score);
        }
    }
}

#[test]
fn cut_short_it_searches_says_so_and_claims_nothing_false() {
    let mut sources = Vec::new();
    for game in open_positions(12).take(40) {
        let truth = think(&mut Strong::new(), &game, &Limits::infinite());
        for nodes in [1, 300, 3000, 30_000] {
            let report = think(&mut Strong::new(), &game, &Limits::new().nodes(nodes));
            assert!(report.nodes <= nodes + 1);
            assert!(report.source != Source::Search || report.note.is_some());
            let worth =
                truth.candidates.iter().find(|candidate| candidate.mv == report.mv).unwrap();
            if let Some(proof) = report.proven {
                let outcomes = [truth.proven, worth.proven].map(|proof| proof.unwrap().outcome);
                assert_eq!(outcomes, [proof.outcome; 2]);
                assert!(proof.plies >= worth.proven.unwrap().plies);
            }
            sources.push(report.source);
        }
    }
    assert!(sources.contains(&Source::Search) && sources.contains(&Source::Solver));
}

#[test]
fn the_book_can_be_switched_off_and_a_depth_is_kept_to() {
    let (game, limits) = (Connect4::default(), Limits::new().nodes(1000));
    assert_eq!(think(&mut Strong::new(), &game, &limits).source, Source::Book);
    assert_eq!(think(&mut Strong::new().without_book(), &game, &limits).source, Source::Search);
    assert_eq!(think(&mut Strong::new(), &game, &Limits::new().depth(3)).depth, 3);
}

#[test]
fn its_search_judges_by_the_network() {
    let network = Network::read::<Connect4>(include_bytes!("../../src/connect4/champion.net"));
    let learned = Learned::new::<Connect4>(Threats, network.unwrap());
    let limits = Limits::new().depth(4);
    for game in open_positions(8).take(10) {
        let expected = think(&mut Pvs::new(learned.clone()), &game, &limits).score;
        assert_eq!(think(&mut Strong::new(), &game, &limits).score, expected);
    }
}
