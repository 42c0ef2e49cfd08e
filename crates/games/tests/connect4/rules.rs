use plyworks_core::{Evaluator, Game, Notation, Outcome, Rng, Side, Term, check_game, perft};
use plyworks_games::connect4::{Column, Connect4, Threats};

use crate::random_positions;

/// The rules as they read on the box.
#[derive(Default)]
struct Grid([Vec<Side>; 7]);

impl Grid {
    fn outcome(&self) -> Option<Outcome> {
        let at = |x: i32, y: i32| self.0.get(x as usize)?.get(y as usize).copied();
        for (x, y) in (0..7).flat_map(|x| (0..6).map(move |y| (x, y))) {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let is_line = (1..4).all(|step| at(x + step * dx, y + step * dy) == at(x, y));
                if is_line && at(x, y).is_some() {
                    return at(x, y).map(Outcome::Win);
                }
            }
        }
        self.0.iter().all(|column| column.len() == 6).then_some(Outcome::Draw)
    }
}

#[test]
fn random_games_agree_with_a_literal_grid() {
    let (mut rng, mut draws) = (Rng::new(1), 0);
    for _ in 0..3000 {
        let (mut game, mut grid, mut side) = (Connect4::default(), Grid::default(), Side::First);
        while grid.outcome().is_none() {
            let is_open = |column: &Column| grid.0[usize::from(column.number()) - 1].len() < 6;
            let open: Vec<_> = Column::ALL.into_iter().filter(is_open).collect();
            let mut moves = game.legal_moves();
            moves.sort();
            assert_eq!((&moves, game.turn()), (&open, side));
            let column = open[rng.below(open.len())];
            let stack = &mut grid.0[usize::from(column.number()) - 1];
            stack.push(std::mem::replace(&mut side, !game.turn()));
            game.play(column);
            assert_eq!(game.stone(column, stack.len() - 1), Some(!side));
            assert_eq!(game.stone(column, stack.len()), None);
        }
        assert_eq!(game.outcome(), grid.outcome());
        draws += u32::from(game.outcome() == Some(Outcome::Draw));
    }
    assert!(draws > 0);
}

#[test]
fn perft_gives_the_known_counts() {
    let known = [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234, 39_394_572];
    assert!((1..=9).map(|depth| perft(&Connect4::default(), depth)).eq(known));
    assert_eq!(check_game(&Connect4::default()), Ok(()));
}

#[test]
fn random_moves_are_even_among_the_open_columns() {
    let (game, mut rng, mut counts) = ("444444".parse::<Connect4>().unwrap(), Rng::new(1), [0; 7]);
    for _ in 0..60_000 {
        counts[usize::from(game.random_move(&mut rng).unwrap().number()) - 1] += 1;
    }
    for (index, count) in counts.iter().enumerate() {
        assert!(if index == 3 { *count == 0 } else { (9600..10_400).contains(count) });
    }
}

#[test]
fn text_is_read_as_typed_and_faults_are_placed() {
    let game: Connect4 = "4453".parse().unwrap();
    assert_eq!(" 4 4, 5\t3 ".parse(), Ok(game));
    assert!(game.diagram().ends_with(". . . O . . .\n. . O X X . .\n1 2 3 4 5 6 7"));
    for (text, error) in [
        ("4444444", "move 7, `4`: column 4 is full"),
        ("12121212", "move 8, `2`: the game is already over"),
        ("480", "move 2, `8`: a move is a column from 1 to 7"),
        ("4é", "move 2, `é`: a move is a column from 1 to 7"),
    ] {
        assert_eq!(text.parse::<Connect4>().unwrap_err().to_string(), error);
    }
}

#[test]
fn the_evaluation_is_its_terms_and_ignores_left_and_right() {
    for game in (0..40).flat_map(|stones| random_positions(stones).take(50)) {
        let value = Threats.evaluate(&game);
        let terms = Term::list(&mut Threats, &game);
        assert_eq!(terms.iter().map(|term| term.value).sum::<i32>(), value);
        assert_eq!(Threats.evaluate(&game.mirrored()), value);
        let wins =
            |game: &Connect4, column| matches!(game.after(column).outcome(), Some(Outcome::Win(_)));
        for column in game.legal_moves() {
            assert_eq!(Threats.is_noisy(&game, column), wins(&game, column));
        }
        let guided = Threats.rollout_move(&game, &mut Rng::new(0)).unwrap();
        let can_win = game.legal_moves().iter().any(|&column| wins(&game, column));
        assert_eq!(wins(&game, guided), can_win);
    }
}

#[test]
fn a_threat_on_an_odd_row_is_worth_more_to_the_first_side() {
    let term = |moves: &str, name| {
        let game: Connect4 = moves.parse().unwrap();
        let value =
            Term::list(&mut Threats, &game).iter().find(|term| term.name == name).unwrap().value;
        if game.turn() == Side::First { value } else { -value }
    };
    // The first side has three of row 3, or three of row 2, and column 4 is empty.
    for (moves, odd) in [("11127223373", true), ("71122337", false)] {
        assert_eq!((term(moves, "threats") > 0, term(moves, "parity") > 0), (true, odd), "{moves}");
    }
}

#[test]
fn a_side_that_is_said_to_have_no_win_left_has_none() {
    fn wins(game: &Connect4, side: Side) -> bool {
        game.outcome() == Some(Outcome::Win(side))
            || game.legal_moves().into_iter().any(|mv| wins(&game.after(mv), side))
    }
    let cases =
        random_positions(38).take(100).flat_map(|game| [(game, Side::First), (game, Side::Second)]);
    let hopeless: Vec<_> = cases.filter(|(game, side)| !game.can_win(*side)).collect();
    assert!(hopeless.len() > 10 && hopeless.iter().all(|(game, side)| !wins(game, *side)));
}
