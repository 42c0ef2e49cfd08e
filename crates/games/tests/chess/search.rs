use std::time::Duration;

use plyworks_core::*;
use plyworks_games::chess::{Chess, Classical};

use crate::common::{after, think};
use crate::{at, random_positions};

fn pvs() -> Pvs<Chess, Classical> {
    Pvs::new(Classical::new())
}

#[test]
fn without_pruning_the_value_is_alphabetas() {
    let (mut exact, limits) =
        (Pvs::with_options(Classical::new(), PvsOptions::exact()), Limits::new().depth(3));
    for game in random_positions(10).step_by(9) {
        let expected = think(&mut AlphaBeta::new(Classical::new()), &game, &limits).score;
        assert_eq!(think(&mut exact, &game, &limits).score, expected, "{game}");
    }
}

#[test]
fn no_search_takes_a_guarded_pawn_with_its_queen() {
    let game = at("4k3/8/2p5/3p4/8/8/8/3QK3 w - - 0 1");
    let players: [&mut dyn Player<Chess>; 3] =
        [&mut pvs(), &mut AlphaBeta::new(Classical::new()), &mut Minimax::new(Classical::new())];
    for player in players {
        for depth in 2..5 {
            let report = think(player, &game, &Limits::new().depth(depth));
            assert_ne!(game.show_move(report.mv), "Qxd5");
        }
    }
}

#[test]
fn a_mate_in_the_table_keeps_its_distance_and_minds_the_fifty_moves() {
    let (mut player, limits) = (pvs(), Limits::new().depth(12));
    let game = at("7k/8/8/5K2/8/8/8/R7 w - - 0 1");
    assert_eq!(think(&mut player, &game, &limits).score, Score::win_in(3));
    assert_eq!(think(&mut player, &after(&game, "Kg6 Kg8"), &limits).score, Score::win_in(1));
    for (idle, score) in [(97, Score::win_in(3)), (98, Score::ZERO)] {
        let late = at(&format!("7k/8/8/5K2/8/8/8/R7 w - - {idle} 90"));
        assert_eq!(think(&mut player, &late, &limits).score, score);
    }
}

#[test]
fn a_mate_that_a_third_repetition_forestalls_is_no_proof() {
    let players: [&mut dyn Player<Chess>; 3] =
        [&mut pvs(), &mut Mcts::new(), &mut AlphaBeta::new(Blind)];
    for player in players {
        let (mut game, mut keys) = (at("k7/8/1K6/8/8/8/8/7R b"), Vec::new());
        let limits = Limits::new().nodes(20_000).seed(2).lines(30);
        let mut reports = Vec::new();
        // It thinks at each turn, so that its table or tree holds the mate from the first time round.
        for mv in game.read_moves("Kb8 Kc6 Ka8 Kb6 Kb8 Kc6 Ka8").unwrap() {
            keys.push(game.key());
            game.play(mv);
            let request = Request::new(&game, &limits, &|| Duration::ZERO).unwrap();
            reports.push(player.think(&request.with_history(&keys)));
        }
        let (report, drawing) = (reports.pop().unwrap(), game.read_move("Kb6").unwrap());
        let candidate = report.candidates.iter().find(|each| each.mv == drawing).unwrap();
        assert_eq!(candidate.score, Score::ZERO);
    }
}

#[test]
fn the_basic_mates_are_given_within_fifty_moves() {
    for men in ["R3K3", "1Q2K3", "2B1KB2", "1N2KB2"] {
        let (mut game, mut keys) = (at(&format!("8/8/8/4k3/8/8/8/{men} w")), Vec::new());
        let (mut player, limits) = (pvs(), Limits::new().nodes(60_000));
        while game.outcome().is_none() {
            let request = Request::new(&game, &limits, &|| Duration::ZERO).unwrap();
            let mv = player.think(&request.with_history(&keys)).mv;
            keys.push(game.key());
            game.play(mv);
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Side::First)), "{men}: {game}");
    }
}

#[test]
fn a_locked_ending_is_searched_to_full_depth_on_a_small_stack() {
    let game = at("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1");
    // Learned corrections keep a dead position's score restless, and its search wide.
    let (mut options, mut pruning) = (PvsOptions::default(), Classical::new().pruning());
    (pruning.correction, pruning.singular) = (0, 0);
    options.pruning = Some(pruning);
    let limits = Limits::new().depth(Limits::MAX_DEPTH).nodes(5_000_000);
    let search =
        move || think(&mut Pvs::with_options(Classical::new(), options), &game, &limits).depth;
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), Limits::MAX_DEPTH);
}

#[test]
fn a_tiny_table_leaves_every_line_legal() {
    let mut options = PvsOptions::default();
    options.memory = 256;
    let mut player = Pvs::with_options(Classical::new(), options);
    for game in random_positions(4) {
        let report = think(&mut player, &game, &Limits::new().nodes(1000));
        report.line.iter().fold(game, |game, mv| {
            assert!(game.legal_moves().contains(mv));
            game.after(*mv)
        });
    }
}

#[test]
fn forcing_moves_are_legal_quiet_checks() {
    let (evaluator, mut found) = (Classical::new(), 0);
    for game in random_positions(20) {
        let mut forcing = Vec::new();
        evaluator.forcing_moves(&game, |mv| forcing.push(mv));
        found += forcing.len();
        for mv in forcing {
            assert!(game.legal_moves().contains(&mv), "{game}");
            assert!(game.after(mv).in_check() && !evaluator.is_noisy(&game, mv), "{game}");
        }
    }
    assert!(found > 100);
}
