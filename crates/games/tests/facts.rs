//! The facts that networks are told, against positions that are turned or swapped by other code.

mod common;

use std::collections::BTreeSet;

use common::*;
use plyworks_core::{Evaluator, Facts, Game, Notation, Plane, Rng, Side};
use plyworks_games::bacteria::{Bacteria, Groups};
use plyworks_games::blokus::{Blokus, Territory};
use plyworks_games::chess::{Chess, Classical};
use plyworks_games::connect4::{Connect4, Threats};
use plyworks_games::inverse::{Homeward, Inverse};
use sha2::{Digest, Sha256};

fn of_side<G: Game>(game: &G, side: Side) -> BTreeSet<usize> {
    let mut words = [0; Facts::MAX / 64];
    game.facts(side, &mut Facts::new(&mut words));
    (0..Facts::MAX).filter(|fact| words[fact / 64] >> (fact % 64) & 1 == 1).collect()
}

/// The mover's and the other's.
fn facts<G: Game>(game: &G) -> [BTreeSet<usize>; 2] {
    [of_side(game, game.turn()), of_side(game, !game.turn())]
}

fn mirrored<G: Game>(game: &G) -> [BTreeSet<usize>; 2] {
    facts(game).map(|facts| facts.into_iter().map(|fact| G::symmetric_fact(1, fact)).collect())
}

#[test]
fn a_side_has_the_same_facts_in_either_colour() {
    fn check<G: Notation>() {
        assert!(!facts(&start::<G>(G::NAME))[0].is_empty());
        for game in (0..5).flat_map(|seed| random_game(start::<G>(G::NAME), seed)) {
            assert_eq!(facts(&game.swapped().unwrap()), facts(&game), "{}", game.diagram());
        }
    }
    check::<Chess>();
    check::<Blokus>();
    check::<Bacteria>();
    check::<Inverse>();
}

#[test]
fn mirrored_positions_have_mirrored_facts() {
    for game in random_game(Connect4::default(), 1) {
        assert_eq!(facts(&game.mirrored()), mirrored(&game));
    }
    let [left, right] =
        ["8/1k3p2/8/2r5/8/8/PP3N2/6K1 w - - 0 1", "8/2p3k1/8/5r2/8/8/2N3PP/1K6 w - - 0 1"];
    assert_eq!(facts(&left.parse::<Chess>().unwrap()), facts(&right.parse::<Chess>().unwrap()));
}

#[test]
fn a_blokus_move_concerns_the_facts_that_it_changes() {
    let (mut game, mut twin, mut rng) = (Blokus::default(), Blokus::default(), Rng::new(3));
    let mirror = |cell: &str| match cell[1..].parse::<u8>() {
        Ok(row) => format!("{}{}", char::from(b'o' - row), b'o' - cell.as_bytes()[0]),
        Err(_) => cell.into(),
    };
    while game.outcome().is_none() {
        let (mv, side, mut concerned) =
            (game.random_move(&mut rng).unwrap(), game.turn(), BTreeSet::new());
        game.move_facts(mv, |fact| _ = concerned.insert(fact));
        let changed = &of_side(&game, side) ^ &of_side(&game.after(mv), side);
        assert!(changed.range(..Blokus::MOVE_FACTS).eq(&concerned));

        let cells: Vec<_> = game.write_move(mv).split(',').map(mirror).collect();
        twin.play(twin.read_move(&cells.join(",")).unwrap());
        game.play(mv);
        assert_eq!(facts(&twin), mirrored(&game));
    }
}

fn planes(game: &Blokus) -> [Plane; Blokus::PLANES] {
    let mut planes = [Plane::default(); _];
    game.planes(&mut planes);
    planes
}

#[test]
fn the_planes_of_blokus_hold_what_the_next_move_can_cover() {
    let (mut pinned, games) = (0, (0..3).flat_map(|seed| random_game(Blokus::default(), seed)));
    for game in games.filter(|game| game.outcome().is_none()) {
        assert_eq!(planes(&game.swapped().unwrap()), planes(&game));
        let [mut covered, mut by_large] = [Plane::default(); 2];
        for mv in game.legal_moves() {
            for cell in game.write_move(mv).split(',').filter(|&cell| cell != "pass") {
                let place = [cell[1..].parse().unwrap(), cell.as_bytes()[0] - b'a' + 1];
                let turned = |line| if game.turn() == Side::First { line } else { 15 - line };
                let (row, bit) = (usize::from(turned(place[0])), 1 << turned(place[1]));
                covered[row] |= bit;
                by_large[row] |= if game.write_move(mv).split(',').count() >= 4 { bit } else { 0 };
            }
        }
        let [next, _, near, .., large, _] = planes(&game);
        assert_eq!(next, covered);
        for row in 0..16 {
            // At a corner or beside one, the plane of the large pieces is exact.
            let exact = near[row] & next[row];
            assert_eq!(large[row] & exact, by_large[row] & exact);
        }
        pinned = planes(&game)
            .as_flattened()
            .iter()
            .fold(pinned, |seed, &row| Rng::stream(seed, row.into()).bits());
    }
    assert_eq!(pinned as u32, 2_465_483_915, "users' networks rest on the planes");
}

#[test]
fn a_quiet_chess_move_concerns_the_squares_that_change() {
    const MEN: usize = 6 * 64;
    let men = |game: &Chess, side| -> BTreeSet<_> {
        of_side(game, side).range(..2 * MEN).map(|fact| fact % MEN).collect()
    };
    let (evaluator, mut compared) = (Classical::new(), 0);
    for game in (0..3).flat_map(|seed| random_game(Chess::default(), seed)) {
        for mv in game.legal_moves() {
            let mut concerned = Vec::new();
            game.move_facts(mv, |fact| concerned.push(fact));
            assert_eq!(concerned.is_empty(), evaluator.is_noisy(&game, mv));
            // A king's move may mirror the board, and a promotion changes the man.
            if concerned.is_empty() || game.show_move(mv).contains(['K', 'O', '=']) {
                continue;
            }
            let [before, after] = [&game, &game.after(mv)].map(|it| men(it, game.turn()));
            let left = before.difference(&after).map(|fact| MEN + fact % 64);
            let changed: Vec<_> = after.difference(&before).copied().chain(left).collect();
            assert!(before.is_empty() || changed == concerned, "{game} {mv:?}");
            compared += changed.len();
        }
    }
    assert!(compared > 1000);
}

#[test]
fn a_pawn_is_passed_if_no_enemy_pawn_is_ahead_on_its_file_or_beside_it() {
    let (first, mut passed) = (Chess::EARLIER_FACTS[0], 0);
    for game in (0..5).flat_map(|seed| random_game(Chess::default(), seed)) {
        let rows = game.to_string().split(' ').next().unwrap().replace('/', "");
        let run = |man: char| vec![man; man.to_digit(10).unwrap_or(1) as usize];
        let board: Vec<_> = rows.chars().flat_map(run).collect();
        let all = |man| (0..64).filter(|square| board[square ^ 56] == man).collect::<Vec<usize>>();
        let stops =
            |enemy: usize, pawn: usize| enemy / 8 > pawn / 8 && (enemy % 8).abs_diff(pawn % 8) < 2;
        let mirror = if all('K')[0] % 8 < 4 { 0 } else { 7 };
        let free = all('P').into_iter().filter(|&pawn| !all('p').iter().any(|&it| stops(it, pawn)));
        let expected: BTreeSet<_> = free.map(|pawn| first + (pawn ^ mirror) - 8).collect();
        assert!(of_side(&game, Side::First).range(first..first + 48).eq(&expected), "{game}");
        passed += expected.len();
    }
    assert!(passed > 100);
}

#[test]
fn unusual_games_are_left_to_their_evaluators() {
    let game: Inverse = start("inverse:target=nrbqkbrn/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR");
    assert!(facts(&game)[0].is_empty());
    assert!(facts(&"8/8/8/4k3/8/8/8/1N2KB2 w - - 0 1".parse::<Chess>().unwrap())[0].is_empty());
    assert!(facts(&start::<Inverse>("inverse:moves=16"))[0].is_empty());
    assert!(facts(&start::<Bacteria>("bacteria:width=13"))[0].is_empty());
}

/// Users' networks rest on the facts, their shards on the order of the moves, and their files of
/// weights on the rows. So none of these may change without a new version of that format.
#[test]
fn what_stored_files_rest_on_is_pinned() {
    fn digest<G: Notation>(spec: &str, evaluator: impl Evaluator<G>, known: usize) -> String {
        let (mut game, mut hasher) = (start::<G>(spec), Sha256::new());
        evaluator.weights(|name, row| hasher.update(format!("{name} {}", row.len())));
        for ply in 0..200 {
            let moves = game.legal_moves();
            let names: Vec<_> = moves.iter().map(|&mv| game.write_move(mv)).collect();
            let mut facts = facts(&game);
            facts.iter_mut().for_each(|facts| facts.retain(|&fact| fact < known));
            hasher.update(format!("{names:?} {facts:?}"));
            game = match moves.len() {
                0 => start(spec),
                count => game.after(moves[ply * ply % count]),
            };
        }
        hasher.finalize()[..4].iter().map(|byte| format!("{byte:02x}")).collect()
    }
    let digests = [
        digest("connect4", Threats, Facts::MAX),
        digest("chess", Classical::new(), Chess::EARLIER_FACTS[0]),
        digest("chess", Classical::new(), Facts::MAX),
        digest("blokus", Territory::new(), Facts::MAX),
        digest("bacteria:seed=1", Groups::new(), Facts::MAX),
        digest("inverse:seed=1", Homeward::new(), Facts::MAX),
    ];
    assert_eq!(digests, ["8ce9b84f", "d6ea4d71", "1afa7688", "608f9c02", "3b2a6feb", "60126335"]);
}
