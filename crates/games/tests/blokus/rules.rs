use std::collections::BTreeSet;

use plyworks_core::{Game, Notation, Outcome, Rng, Side, check_game, perft};
use plyworks_games::blokus::{Blokus, Move, read_colour};
use sha2::{Digest, Sha256};

use crate::common::{after, assert_refused, move_names, random_game, start, table};

/// Cells as (row, column), from 1.
type Cells = BTreeSet<(i32, i32)>;
const EDGES: [(i32, i32); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn cells(text: &str) -> Cells {
    let cell = |name: &str| (name[1..].parse().unwrap(), i32::from(name.as_bytes()[0] - b'a') + 1);
    text.split(',').map(cell).collect()
}

/// The same for every way that a piece can lie.
fn piece(cells: &Cells) -> Cells {
    let turned = |way: i32| {
        let turn = |&(y, x): &(i32, i32)| {
            let (y, x) = if way & 4 == 0 { (y, x) } else { (x, y) };
            (if way & 1 == 0 { y } else { -y }, if way & 2 == 0 { x } else { -x })
        };
        let cells: Cells = cells.iter().map(turn).collect();
        let (top, left) = *cells.first().unwrap();
        cells.iter().map(|(y, x)| (y - top, x - left)).collect::<Cells>()
    };
    (0..8).map(turned).min().unwrap()
}

/// Grows every connected set of up to five allowed cells from each corner.
fn literal_moves(own: &[Cells], other: &[Cells], first_cell: (i32, i32)) -> Vec<String> {
    let touches = |(y, x): (i32, i32), steps: [(i32, i32); 4]| {
        steps.iter().any(|(dy, dx)| own.iter().any(|piece| piece.contains(&(y + dy, x + dx))))
    };
    let board = (1..=14).flat_map(|y| (1..=14).map(move |x| (y, x)));
    let is_empty = |cell| own.iter().chain(other).all(|piece| !piece.contains(&cell));
    let allowed: Cells = board.filter(|&cell| is_empty(cell) && !touches(cell, EDGES)).collect();
    let is_corner = |&&cell: &&(i32, i32)| {
        if own.is_empty() { cell == first_cell } else { touches(cell, DIAGONALS) }
    };
    let mut grown: BTreeSet<Cells> =
        allowed.iter().filter(is_corner).map(|&cell| [cell].into()).collect();
    for _ in 0..4 {
        for set in grown.clone() {
            let next = set.iter().flat_map(|(y, x)| EDGES.map(|(dy, dx)| (y + dy, x + dx)));
            let next = next.filter(|cell| allowed.contains(cell));
            grown.extend(next.map(|cell| &set | &[cell].into()));
        }
    }
    let used: Vec<_> = own.iter().map(piece).collect();
    let cell_name = |&(y, x): &(i32, i32)| format!("{}{y}", char::from(b'a' + x as u8 - 1));
    let name = |set: &Cells| set.iter().map(cell_name).collect::<Vec<_>>().join(",");
    let names: BTreeSet<_> =
        grown.iter().filter(|set| !used.contains(&piece(set))).map(name).collect();
    names.into_iter().collect()
}

#[test]
fn moves_and_ends_are_the_literal_twins() {
    for seed in 0..3 {
        let (mut game, mut pieces, mut rng) = (Blokus::default(), [vec![], vec![]], Rng::new(seed));
        loop {
            let literal = [
                literal_moves(&pieces[0], &pieces[1], (10, 5)),
                literal_moves(&pieces[1], &pieces[0], (5, 10)),
            ];
            assert_eq!(game.outcome().is_some(), literal.iter().all(Vec::is_empty));
            if game.outcome().is_some() {
                break;
            }
            let (side, mv) = (game.turn().index(), game.random_move(&mut rng).unwrap());
            if literal[side].is_empty() {
                assert_eq!(move_names(&game), ["pass"]);
            } else {
                assert_eq!(move_names(&game), literal[side]);
                pieces[side].push(cells(&mv.to_string()));
            }
            game.play(mv);
        }
    }
}

#[test]
fn the_counts_from_the_start_hold() {
    assert_eq!([1, 2, 3].map(|depth| perft(&Blokus::default(), depth)), [414, 171_396, 89_204_762]);
    assert_eq!(check_game(&Blokus::default()), Ok(()));
    assert_eq!(check_game(&Blokus::contest()), Ok(()));
}

#[test]
#[ignore = "it needs the public data that PLYWORKS_TEST_DATA names"]
fn pentobis_counts_and_scores_hold() {
    let placements = |game: Blokus, side| {
        move_names(&game.with_turn(side)).into_iter().filter(|mv| mv != "pass").collect::<Vec<_>>()
    };
    for row in table("blokus/legal-counts.tsv") {
        let game: Blokus = row["moves"].trim_start_matches('-').parse().unwrap();
        let side = read_colour(&row["to_move"]).unwrap();
        let moves = placements(game, side);
        let hash: String =
            Sha256::digest(moves.join(" "))[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        let ours = [moves.len().to_string(), placements(game, !side).len().to_string(), hash];
        let theirs = ["legal", "legal_other", "legal_sha256_16"].map(|column| row[column].clone());
        assert_eq!(ours, theirs, "{row:?}");
    }
    for row in table("blokus/final-scores.tsv") {
        let game: Blokus = row["moves"].parse().unwrap();
        let points = ["points_B", "points_W"].map(|column| row[column].parse().unwrap());
        assert_eq!(game.points(), Some(points));
        assert_eq!(game.outcome(), Some(Outcome::by_points(points)));
        assert_eq!(game.to_string().parse(), Ok(game));
    }
}

#[test]
fn positions_moves_and_codes_read_back() {
    for (spec, seed) in [("blokus", 0), ("blokus", 1), ("blokus:rules=contest", 2)] {
        let opening: Blokus = start(spec);
        for game in random_game(opening, seed) {
            let again = opening.read_position(&game.to_string()).unwrap().unwrap();
            assert_eq!((again, again.key()), (game, game.key()));
            for mv in game.legal_moves().into_iter().step_by(37) {
                let backwards =
                    mv.to_string().rsplit(',').collect::<Vec<_>>().join(", ").to_uppercase();
                assert_eq!(game.read_move(&backwards), Ok(mv));
                assert_eq!(game.read_move(&mv.code()), Ok(mv));
            }
        }
    }
    for (code, cells) in [
        ("abu0", "j3,i4,j4,k4,j5"),
        ("66s0", "g8,e9,f9,g9,e10"),
        ("a4t3", "j10,j11,k11,i12,j12"),
        ("0000", "pass"),
    ] {
        assert_eq!(code.parse::<Move>().unwrap().to_string(), cells);
    }
    assert_eq!("E10, f10 ; j5".parse::<Blokus>(), "b:e10,f10 w:j5".parse());
}

#[test]
fn bad_moves_and_positions_name_the_rule() {
    for (moves, complaint) in [
        ("a1", "first piece must cover e10"),
        ("e10 j5 e10,f10", "overlaps a piece at e10"),
        ("e10 j5 f10,g10", "touches an edge of its own side's piece at f10"),
        ("e10 j5 a1,a2", "touches no corner"),
        ("e10 j5 f11", "already used its piece 1"),
        ("n14,o14", "`o14` is off the board"),
        ("11u0", "off the board"),
        ("e10,g10", "no piece has that shape"),
        ("e10,e10", "named twice"),
        ("pass", "only when it can place no piece"),
        ("W:j5", "other side's turn"),
        ("é", "is not a cell"),
        ("14/14 b", "2 rows"),
    ] {
        assert_refused::<Blokus>(moves, complaint);
    }
    for (top, complaint) in [
        ("13", "row 14 has 13 cells"),
        ("99999999999X", "cells, not 14"),
        ("Z13", "`Z`"),
        ("XXXXXX8", "no piece"),
        ("X1X11", "already used"),
    ] {
        assert_refused::<Blokus>(&format!("{top}{} b", "/14".repeat(13)), complaint);
    }
}

#[test]
fn the_contest_differs_in_three_ways() {
    let opening = Blokus::contest();
    assert_eq!(opening.move_count(), 2 * 414);
    assert!(opening.read_moves("pass").is_err() && opening.read_moves("abu0 pass").is_err());
    assert_eq!(after(&opening, "abu0 56u0").points(), Some([5, 5]));
    assert_eq!(after(&opening, "abu0 e10 pass pass").outcome(), Some(Outcome::Win(Side::First)));

    // Alone on the board, the first side can place everything.
    let finishes = |seed| {
        let (mut game, mut rng) = (opening, Rng::new(seed));
        for _ in 0..21 {
            let mut moves = game.legal_moves();
            rng.shuffle(&mut moves);
            game = game.after(moves.into_iter().max_by_key(|mv| {
                mv.to_string().matches(char::is_alphabetic).count() * usize::from(*mv != Move::PASS)
            })?);
            game = game.with_turn(Side::First);
        }
        let leaves_a_start = game.with_turn(Side::Second).read_move("j5").is_ok();
        game.points().is_some_and(|points| points[0] > 89 && leaves_a_start).then_some(game)
    };
    let game = (0..2000).find_map(finishes).unwrap();
    assert_eq!((game.points(), game.outcome()), (Some([109, 0]), Some(Outcome::Win(Side::First))));
    assert_eq!(game.to_string().parse::<Blokus>().unwrap().outcome(), None);
}
