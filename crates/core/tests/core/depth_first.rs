use std::collections::BTreeSet;
use std::time::Duration;

use plyworks_core::*;
use proptest::prelude::*;

use crate::games::*;
use crate::{cases, follow, searchers, think};

fn pvs<E: Evaluator<Maze>>(evaluator: E, mut options: PvsOptions, memory: usize) -> Pvs<Maze, E> {
    options.memory = memory;
    Pvs::with_options(evaluator, options)
}

fn assert_is_minimax(game: &Maze, report: &Report<u8>, depth: u32) {
    let value = textbook(game, game.turn(), 0, depth);
    assert_eq!((report.score, worth(game, report.mv, depth)), (value, value));
    assert_sound(report.proven, textbook(game, game.turn(), 0, 99));
    for candidate in &report.candidates {
        // A search that stops early, having proven its move, knows less of the others.
        let worth = worth(game, candidate.mv, report.depth);
        assert!(worth <= candidate.score);
        assert!(worth == candidate.score || candidate.bound != Bound::Exact);
    }
    let end = follow(game, &report.line);
    let plies = report.line.len() as u32;
    assert_eq!(textbook(&end, game.turn(), plies, plies), value, "the line must lead to the score");
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn every_search_finds_the_textbook_value(seed: u64, height in 3..12_u8, depth in 1..9_u32, stepwise: bool, threads in 1..3_usize) {
        let game = Maze::new(seed, height);
        let mut limits = Limits::new().depth(depth).seed(seed).threads(threads);
        limits.nodes = stepwise.then_some(u64::MAX);
        let minimax = think(&mut Minimax::new(Meddler::default()), &game, &limits);
        let alphabeta = think(&mut AlphaBeta::new(Meddler::default()), &game, &limits);
        assert_is_minimax(&game, &minimax, depth);
        assert_is_minimax(&game, &alphabeta, depth);
        prop_assert_eq!(minimax.mv, alphabeta.mv);
        for memory in [256, 1 << 16] {
            assert_is_minimax(&game, &think(&mut pvs(Meddler::default(), PvsOptions::exact(), memory), &game, &limits), depth);
        }
        let (mv, score) = plyworks_core::alphabeta(&game, depth as usize, &mut Maze::opinion, &mut [0; 64], || false).unwrap();
        prop_assert_eq!((score, worth(&game, mv, depth)), (minimax.score, minimax.score));
    }

    #[test]
    fn a_kept_table_changes_no_value_or_distance(seed: u64, depths in prop::collection::vec(1..10_u32, 12)) {
        let (mut game, mut player) = (Maze::new(seed, 11), pvs(Maze::opinion, PvsOptions::exact(), 1 << 16));
        for depth in depths {
            let report = think(&mut player, &game, &Limits::new().depth(depth));
            assert_is_minimax(&game, &report, depth);
            game = Some(game.after(report.mv)).filter(|next| next.outcome().is_none()).unwrap_or(Maze::new(seed, 11));
        }
    }

    #[test]
    fn several_lines_are_the_best_and_exact(seed: u64, lines in 2..5_usize) {
        let game = Maze::new(seed, 12);
        let report = think(&mut pvs(Maze::opinion, PvsOptions::exact(), 1 << 16), &game, &Limits::new().depth(5).lines(lines));
        let mut values: Vec<_> = game.legal_moves().into_iter().map(|mv| worth(&game, mv, 5)).collect();
        values.sort_by(|a, b| b.cmp(a));
        for (candidate, value) in report.candidates.iter().zip(values).take(lines) {
            prop_assert_eq!((candidate.score, candidate.bound, worth(&game, candidate.mv, 5)), (value, Bound::Exact, value));
        }
    }

    #[test]
    fn pruning_never_proves_a_falsehood(seed: u64, nodes in 1..3000_u64) {
        let game = Maze::new(seed, 10);
        let report = think(&mut pvs(Meddler::default(), PvsOptions::default(), 1 << 16), &game, &Limits::new().nodes(nodes));
        assert_sound(report.proven, textbook(&game, game.turn(), 0, 99));
        for candidate in &report.candidates {
            assert_sound(candidate.proven, worth(&game, candidate.mv, 99));
            follow(&game, &candidate.line);
        }
    }

    #[test]
    fn colliding_keys_leave_every_line_legal(seed: u64) {
        let mut mcts = MctsOptions::default();
        mcts.memory = 1 << 16;
        let players: [Box<dyn Player<Maze>>; 2] =
            [Box::new(pvs(Meddler::default(), PvsOptions::default(), 16 * 16)), Box::new(Mcts::with_options(Blind, mcts))];
        for mut player in players {
            let mut game = Maze::new(seed, 20).with_8_bit_keys();
            while game.outcome().is_none() {
                let report = think(&mut player, &game, &Limits::new().nodes(200));
                for candidate in &report.candidates {
                    follow(&game, &candidate.line);
                }
                game = follow(&game, &[report.mv]);
            }
        }
    }

    #[test]
    fn a_sketch_holds_true_values_and_counts_the_cut_offs(seed: u64) {
        fn check(game: &Maze, branches: &[Branch<u8>], ply: u32) {
            for branch in branches {
                let child = game.after(branch.mv);
                let truth = textbook(&child, Side::First, ply, 4);
                assert!(match branch.bound {
                    Bound::Exact => truth == branch.score,
                    Bound::Lower => truth >= branch.score,
                    Bound::Upper => truth <= branch.score,
                });
                assert!(branch.replies.is_empty() || branch.replies.len() + branch.skipped == child.move_count());
                check(&child, &branch.replies, ply + 1);
            }
        }
        let (game, limits) = (Maze::new(seed, 12), Limits::new().depth(4).tree_depth(3));
        let reports = [
            think(&mut AlphaBeta::new(Maze::opinion), &game, &limits),
            think(&mut pvs(Maze::opinion, PvsOptions::exact(), 1 << 16), &game, &limits),
        ];
        for report in reports.iter().filter(|report| report.depth == 4) {
            prop_assert_eq!(report.tree.len(), game.move_count());
            check(&game, &report.tree, 1);
        }
    }
}

#[test]
fn a_search_to_the_end_proves_a_draw() {
    let mazes = (0..).map(|seed| Maze::new(seed, 8));
    let drawn = mazes.filter(|game| textbook(game, Side::First, 0, 99) == Score::ZERO);
    for game in drawn.take(30) {
        for mut player in searchers() {
            let report = think(&mut player, &game, &Limits::new().nodes(1_000_000));
            assert_eq!(report.proven.map(|proof| proof.outcome), Some(Forced::Draw));
        }
    }
}

#[test]
fn an_extra_turn_wins_from_four_stones() {
    for mut player in searchers() {
        let report = think(&mut player, &Stones::new(4), &Limits::new().nodes(1000));
        assert_eq!(report.line, [3, 1]);
        assert_eq!(report.proven, Some(Proof { outcome: Forced::Win, plies: 2 }));
    }
}

#[test]
fn winners_hurry_and_losers_hold_out() {
    for game in (0..300).map(|seed| Maze::new(seed, 9)) {
        let truth = textbook(&game, Side::First, 0, 99);
        for mut player in searchers() {
            let report = think(&mut player, &game, &Limits::new().nodes(1_000_000));
            assert_eq!((report.score, worth(&game, report.mv, 99)), (truth, truth));
        }
    }
}

#[test]
fn ties_go_by_the_seed_or_to_the_first() {
    let (game, limits) = (Stones::new(40), |seed| Limits::new().depth(2).seed(seed));
    let chosen = |ties| -> BTreeSet<_> {
        let choose = |seed| think(&mut AlphaBeta::new(Blind).ties(ties), &game, &limits(seed)).mv;
        (0..30).map(choose).collect()
    };
    assert_eq!((chosen(Ties::Random), chosen(Ties::First)), ([1, 2, 3].into(), [1].into()));
}

#[test]
fn minimax_visits_the_whole_tree_and_alphabeta_less() {
    let (game, limits) = (Stones::new(40), Limits::new().depth(6));
    let whole: u64 = (0..=6).map(|depth| 3_u64.pow(depth)).sum();
    assert_eq!(think(&mut Minimax::new(Blind), &game, &limits).nodes, whole);
    assert!(think(&mut AlphaBeta::new(Blind), &game, &limits).nodes < 3_u64.pow(6) / 2);
    assert_eq!(perft(&game, 6), 3_u64.pow(6));
}

#[test]
fn alphabeta_over_a_slice_says_why_it_halts() {
    let search =
        |left, room: &mut [u8], stop| alphabeta(&Stones::new(left), 4, &mut Blind, room, || stop);
    assert_eq!(search(40, &mut [0; 11], false), Err(Halt::OutOfRoom));
    assert_eq!(search(40, &mut [0; 12], false), Ok((1, Score::ZERO)));
    assert_eq!(search(40, &mut [0; 12], true), Err(Halt::Stopped));
    assert_eq!(search(0, &mut [0; 12], false), Err(Halt::GameOver));
}

#[test]
fn a_repetition_of_the_game_so_far_is_a_draw() {
    let game = Ring::<true> { place: 0, may_resign: true, resigned: false };
    let first_is_better = |game: &Ring<true>| if game.turn() == Side::First { 50 } else { -50 };
    let twice = [game.after(false).key(); 2];
    let players: [Box<dyn Player<_>>; 2] =
        [Box::new(AlphaBeta::new(first_is_better)), Box::new(Pvs::new(first_is_better))];
    for mut player in players {
        let mut score = |depth, history| {
            let limits = Limits::new().depth(depth);
            let request = Request::new(&game, &limits, &|| Duration::ZERO).unwrap();
            player.think(&request.with_history(history)).score.value()
        };
        assert_eq!([score(3, &[]), score(4, &[])], [50, 0]);
        assert_eq!([score(1, &twice[..1]), score(1, &twice)], [50, 0]);
    }
}

#[test]
fn an_endless_game_is_searched_to_full_depth_on_a_small_stack() {
    let search = || {
        let (game, limits) = (Ring::<false>::ENDLESS, Limits::new().depth(Limits::MAX_DEPTH));
        searchers().iter_mut().map(|player| think(player, &game, &limits).depth).min()
    };
    let depth =
        std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap().join().unwrap();
    assert_eq!(depth, Some(Limits::MAX_DEPTH));
}
