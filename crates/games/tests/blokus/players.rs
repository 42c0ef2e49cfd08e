use std::collections::HashMap;

use plyworks_core::*;
use plyworks_games::blokus::{Blokus, Corners, Endgame, Greedy, Move, Territory};

use crate::common::{assert_consistent, random_game, think};

fn open_positions(seed: u64) -> impl Iterator<Item = Blokus> {
    random_game(Blokus::default(), seed).into_iter().filter(|game| game.outcome().is_none())
}

fn literal_margin(game: &Blokus, known: &mut HashMap<Blokus, i32>) -> i32 {
    if let Some(&margin) = known.get(game) {
        return margin;
    }
    let (points, side) = (game.points().unwrap(), game.turn().index());
    let best =
        game.legal_moves().into_iter().map(|mv| -literal_margin(&game.after(mv), known)).max();
    *known.entry(*game).or_insert(best.unwrap_or(points[side] - points[1 - side]))
}

#[test]
fn the_solver_finds_the_widest_margin() {
    let is_small =
        |game: &Blokus| game.move_count() + game.with_turn(!game.turn()).move_count() <= 24;
    let (mut player, mut verdicts) = (Endgame::new(Random), std::collections::BTreeSet::new());
    for game in (0..40).flat_map(|seed| open_positions(seed).filter(is_small).take(3)) {
        let (report, mut known) =
            (think(&mut player, &game, &Limits::new().nodes(10_000_000)), HashMap::new());
        let (margin, proof) = (literal_margin(&game, &mut known), report.proven.unwrap());
        assert!(report.note.unwrap().ends_with(&format!("is {margin:+}")));
        assert_eq!(proof.outcome as i32 - 1, margin.signum());
        assert_eq!(-literal_margin(&game.after(report.mv), &mut known), margin);
        let end = report.line.iter().fold(game, |game, &mv| game.after(mv));
        assert_eq!(literal_margin(&end.with_turn(game.turn()), &mut known), margin);
        assert!(end.outcome().is_some() && report.line.len() as u32 <= proof.plies);
        verdicts.insert(proof.outcome);
    }
    assert!(verdicts.contains(&Forced::Win) && verdicts.contains(&Forced::Loss));
}

#[test]
fn terms_and_features_agree_with_the_evaluation_and_the_order() {
    let mut evaluator = Territory::new();
    let weights = Weights::of(&evaluator);
    for game in (0..4).flat_map(open_positions) {
        assert_consistent(&mut evaluator, &game);
        let moves: Vec<_> = game.legal_moves().into_iter().filter(|&mv| mv != Move::PASS).collect();
        let mut sums = vec![0.0; moves.len()];
        evaluator.move_features(&game, &moves, |mv, place, amount| {
            sums[mv] += amount * weights.values()[place] as f32
        });
        let prior = evaluator.priors(&game);
        for (&mv, sum) in moves.iter().zip(sums) {
            assert!((prior(mv).ln() - sum).abs() < 0.005, "{game}");
        }
    }
}

#[test]
fn the_classic_players_follow_their_recipes() {
    let (mut game, limits) = (Blokus::default(), Limits::new().depth(1));
    for code in ["56u0", "abu0"] {
        assert_eq!(think(&mut Corners, &game, &limits).mv.code(), code);
        game.play(code.parse().unwrap());
    }
    // Every one of the first 32 codes is of the F, which is `t`.
    let candidates = think(&mut Corners, &game, &limits).candidates;
    assert!(candidates.iter().all(|candidate| candidate.mv.code().contains('t')));

    let greedy = |depth| think(&mut Greedy, &Blokus::default(), &Limits::new().depth(depth));
    assert_eq!([greedy(1).score, greedy(2).score], [50, 100].map(Score::estimate));
    assert_eq!(think(&mut Greedy, &game, &Limits::new().nodes(1000)).nodes, 1000);
}

#[test]
fn the_searches_fit_a_small_stack() {
    let play = || {
        let mut options = MctsOptions::default();
        (options.priors, options.widening, options.rave, options.leaf) =
            (true, 4, 50, Leaf::GuidedRollouts);
        let mut pvs = Endgame::new(Pvs::new(Territory::new()));
        let mut mcts = Mcts::with_options(Territory::new(), options);
        let mut game = Blokus::default();
        while game.outcome().is_none() {
            game.play(match game.turn() {
                Side::First => think(&mut pvs, &game, &Limits::new().nodes(30_000)).mv,
                Side::Second => think(&mut mcts, &game, &Limits::new().nodes(50)).mv,
            });
        }
        game.outcome()
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(play).unwrap();
    assert_eq!(thread.join().unwrap(), Some(Outcome::Win(Side::First)));
}
