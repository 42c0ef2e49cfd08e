//! Boards that are no plain grids: their rules, their text and their pictures.

use std::collections::{BTreeMap, BTreeSet};

use plyworks::{Board, Piece, Rng, Seat};

use crate::Program;

type Men = BTreeMap<(i32, i32), Seat>;

fn name((x, y): (i32, i32)) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

/// The slow literal twin of Alquerque's moves. It goes by the lines that the board shows.
fn literal(board: &Board, men: &Men, from: (i32, i32), only_jumps: bool) -> Vec<(String, Men)> {
    let point = |index: usize| (index as i32 % 5, index as i32 / 5);
    let lines = Vec::from_iter(board.lines.iter().map(|line| line.0.map(point)));
    let is_line = |a, b| lines.contains(&[a, b]) || lines.contains(&[b, a]);
    let mut moves = Vec::new();
    for next in (0..25).map(point).filter(|&next| is_line(from, next)) {
        let (beyond, mut after) = ((2 * next.0 - from.0, 2 * next.1 - from.1), men.clone());
        let own = after.remove(&from).unwrap();
        match after.remove(&next) {
            None if !only_jumps => {
                after.insert(next, own);
                moves.push((format!("{}-{}", name(from), name(next)), after));
            }
            Some(other) if other != own && is_line(next, beyond) && !men.contains_key(&beyond) => {
                after.insert(beyond, own);
                let mut rests = literal(board, &after, beyond, true);
                rests.extend(rests.is_empty().then(|| (name(beyond), after)));
                moves.extend(
                    rests.into_iter().map(|(rest, end)| (format!("{}x{rest}", name(from)), end)),
                );
            }
            _ => {}
        }
    }
    moves
}

#[test]
fn alquerque_has_the_moves_of_its_literal_twin() {
    let (mut rng, mut longest) = (Rng::new(1), 0);
    let men_on = |board: &Board| {
        let man = |place: &plyworks::Place| {
            Some(((place.at[0] as i32, place.at[1] as i32), place.pieces.first()?.seat?))
        };
        Men::from_iter(board.places.iter().filter_map(man))
    };
    for _ in 0..60 {
        let mut game = tabletop::registry().game("alquerque").unwrap();
        while !game.is_over() {
            let board = game.board().unwrap();
            let men = men_on(&board);
            let own = men.iter().filter(|man| Some(*man.1) == game.mover());
            let mut moves =
                Vec::from_iter(own.flat_map(|man| literal(&board, &men, *man.0, false)));
            let must_jump = moves.iter().any(|mv| mv.0.contains('x'));
            moves.retain(|mv| mv.0.contains('x') == must_jump);
            assert_eq!(
                BTreeSet::from_iter(game.legal_moves()),
                moves.iter().map(|mv| mv.0.clone()).collect()
            );
            let (mv, after) = moves.swap_remove(rng.below(moves.len()));
            assert_eq!(game.picks(&board, &mv), Vec::from_iter(mv.split(['x', '-'])));
            game.play(&mv).unwrap();
            assert_eq!((men_on(&game.board().unwrap()), board.lines.len()), (after, 56));
            longest = longest.max(mv.matches('x').count());
        }
    }
    assert!(longest >= 3);
}

#[test]
fn a_board_is_its_own_diagram() {
    let diagram = Program::new().json("show havannah:size=3 --moves a1_c3")["diagram"].clone();
    let rows =
        ["  5 . . .", " 4 . . . .", "3 . . O . .", " 2 . . . . e", "  1 X . . d", "     a b c"];
    assert_eq!(diagram, rows.join("\n"));
    let stack = |column, _| vec![Piece::man(Seat::Second, 'K'); column];
    assert_eq!(Board::squares(3, 1, stack).to_string(), "1 . k k\n  a b c\nc1: k k");
}

#[test]
fn a_picture_shows_a_seat_only_its_own_cards() {
    let program = Program::new();
    let picture = |others: &str, seat: &str| {
        let game = format!("oh-hell:seats=3,tricks=1 --moves AS_{others}_7D");
        program.typed(&format!("show {game}{seat} --out board.svg"), "");
        program.read("board.svg")
    };
    assert_eq!(picture("2H_3H", " --seat first"), picture("KS_QS", " --seat first"));
    assert_ne!(picture("2H_3H", ""), picture("KS_QS", ""));
    assert_eq!(picture("2H_3H", " --seat first").matches("face-down").count(), 2);
    assert!(program.refusal("show oh-hell --seat first --out game.jsonl").contains("only .svg"));
}
