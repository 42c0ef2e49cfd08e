//! Inverse chess against independent counts, and against the rules of chess.

mod common;

use common::*;
use plyworks_core::{Game, Notation, Options, Outcome, Rng, Side, Step, Transcript, check_game};
use plyworks_games::chess::Chess;
use plyworks_games::inverse::{Homeward, Inverse, forward};

/// Starts that are rich in promoted men, pawns on the sixth rank and castled kings.
const SPECIAL: [&str; 3] = [
    "1QN1k2B/Q7/2P2P2/8/8/1p2p3/8/qn2K1br b - -",
    "2kr3r/8/1P3P2/8/8/2p3p1/8/R4RK1 w - -",
    "r4rk1/8/4P3/8/8/3p4/8/2KR3R b - -",
];

fn starts() -> impl Iterator<Item = Inverse> {
    let special = SPECIAL.iter().cycle().take(240).map(|fen| fen.parse().unwrap());
    (0..256).map(|seed| start(&format!("inverse:seed={seed}"))).chain(special)
}

fn after(game: &str, moves: &str) -> Inverse {
    common::after(&game.parse().unwrap(), moves)
}

#[test]
#[ignore = "it needs the public data that PLYWORKS_TEST_DATA names"]
fn independent_counts_hold() {
    for row in table("inverse/perft.tsv") {
        let game: Inverse = row["position"].parse().unwrap();
        assert_eq!(move_names(&game).join(" "), row["moves"]);
        assert_counts(&game, &row, 4);
    }
}

#[test]
fn every_game_is_legal_chess_read_backwards() {
    let men_and_side = |position: String| position.split(' ').take(2).collect::<Vec<_>>().join(" ");
    let rights = |game: Inverse| game.to_string().split(' ').nth(2).map(String::from);
    let mut special = [0; 4];
    for (first, seed) in starts().zip(0..) {
        let (mut game, mut rng, mut transcript) =
            (first, Rng::new(seed), Transcript::new("inverse"));
        transcript.start = Some(first.to_string());
        while game.outcome().is_none() {
            let mv = game.random_move(&mut rng).unwrap();
            let (text, next) = (mv.to_string(), game.after(mv));
            let castles = rights(game) != rights(next);
            let kinds = [text.contains('@'), text.ends_with('p'), text.ends_with('e'), castles];
            special.iter_mut().zip(kinds).for_each(|(count, is)| *count += usize::from(is));
            transcript.steps.push(Step::new(text));
            game = next;
        }
        let chess = forward(&transcript).unwrap();
        let unmoves = transcript.steps.iter().filter(|step| !step.mv.contains('@')).count();
        assert!(unmoves - chess.steps.len() <= 1);
        let mut position: Chess = chess.start.unwrap().parse().unwrap();
        chess.steps.iter().for_each(|step| position.play(position.read_move(&step.mv).unwrap()));
        assert_eq!(men_and_side(position.to_string()), men_and_side(first.to_string()));
    }
    assert!(special.iter().all(|&count| count >= 10), "{special:?}");
}

#[test]
fn every_move_of_chess_can_be_taken_back() {
    let can_promote = |game: &Chess| move_names(game).iter().any(|name| name.len() == 5);
    for seed in 0..40 {
        let line = random_game(Chess::default(), seed);
        for pair in line.windows(2).take(150) {
            let board = |position: String| position.split(' ').next().unwrap().to_string();
            let (game, wanted) =
                (pair[1].to_string().parse::<Inverse>().unwrap(), board(pair[0].to_string()));
            let mut reached = Vec::new();
            game.moves(|mv| reached.push(game.after(mv)));
            for next in reached.clone() {
                next.moves(|mv| {
                    reached.extend(mv.to_string().contains('@').then(|| next.after(mv)))
                });
            }
            // A promoted piece that stands in for a lost one is no surplus, which the rules do not undo.
            let promoted = line.iter().take_while(|game| *game != &pair[1]).any(can_promote);
            let is_reached = reached.iter().any(|game| board(game.to_string()) == wanted);
            assert!(promoted || is_reached, "{} from {}", pair[0], pair[1]);
        }
    }
}

#[test]
fn positions_read_back_and_terms_add_up() {
    let mut evaluator = Homeward::new();
    for game in starts().step_by(20).zip(0..).flat_map(|(first, seed)| random_game(first, seed)) {
        assert_eq!(game.to_string().parse(), Ok(game));
        if game.outcome().is_none() {
            assert_consistent(&mut evaluator, &game);
            for mv in game.legal_moves() {
                assert_eq!(game.read_move(&mv.to_string().to_uppercase()), Ok(mv));
            }
        }
    }
    assert_eq!(check_game(&start::<Inverse>("inverse")), Ok(()));
    assert_eq!(check_game(&SPECIAL[0].parse::<Inverse>().unwrap()), Ok(()));
}

#[test]
fn the_three_ends_come_in_their_order() {
    let knights = "r1bqkbnr/pppppppp/2n5/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - - 1";
    assert_eq!(after(knights, "c6b8").outcome(), Some(Outcome::Win(Side::Second)));
    assert_eq!(after(knights, "c6a5").outcome(), Some(Outcome::Draw));
    // An enemy man on a target square counts for its owner.
    assert_eq!(after("4k3/8/8/8/8/8/8/n3K3 w - - - 0", "").points(), Some([2, 1]));
    // No move of White's can have given two checks by knights.
    let checks = "8/8/2N3N1/3k4/8/8/8/4K3 w - - - 9";
    assert_eq!(after(checks, "d5e5").outcome(), Some(Outcome::Win(Side::First)));
    let own: Inverse = start("inverse:target=k7/8/8/8/8/8/8/7K,fen=1k6/8/8/8/8/8/8/K7 w,moves=3");
    assert_eq!(own.to_string(), "1k6/8/8/8/8/8/8/K7 w - - - 3");
    let home = own.after(own.read_move("b8a8").unwrap());
    assert_eq!(home.outcome(), Some(Outcome::Win(Side::Second)));
}

#[test]
fn bad_input_is_named() {
    for (text, complaint) in [
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "9 pawns"),
        ("8/8/8/8/8/8/8/4K3 w", "king is missing"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w", "White's men cannot fill the target"),
        ("4k3/8/8/8/8/8/8/K3R3 w - - e4 9", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K3 w - - e1 9", "not empty"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6 - 9", "no pawn can just have"),
        ("4k3/8/8/8/8/8/8/4K3 w - - - 99999", "the un-moves left"),
    ] {
        assert_refused::<Inverse>(text, complaint);
    }
    let spec = "inverse:target=4k3/8/8/8/P7/8/8/4K3,fen=4k3/8/8/8/8/8/P7/4K3 w".parse().unwrap();
    let error = Inverse::start(&Options::new(&spec, Inverse::SETTINGS).unwrap()).unwrap_err();
    assert!(error.to_string().contains("go forwards"));

    let middle = "rnbqkbnr/pppppppp/8/8/3P4/5N2/PPP1PPPP/RNBQKB1R b KQkq -";
    for (position, mv, complaint) in [
        (middle, "e4e2", "no man on e4"),
        (middle, "f3e1", "e1 is not empty"),
        (middle, "h1g1", "right to castle"),
        (middle, "d4d5", "a pawn cannot go back"),
        (middle, "d4c3", "Black has no missing man"),
        (middle, "d4c3e", "from the sixth rank"),
        (middle, "N@e4", "no square has just been vacated"),
        (middle, "Nf3", "write an un-move"),
        ("4k3/8/8/8/8/8/8/K2R4 b", "d1e1", "Black's king attacked"),
        ("Q7/8/4k3/8/8/8/8/4K3 b", "a8a7p", "no promoted pawn"),
        ("4k3/8/8/8/8/8/8/K3R3 w - - e4! 9", "e8d8", "must be spawned on e4"),
        ("4k3/8/8/8/8/8/8/K3R3 w - - e4! 9", "K@e4", "not missing a king"),
        ("4k3/8/8/8/8/8/8/K7 w - - h1 9", "P@h1", "first or the last rank"),
        ("4k3/8/8/8/4P3/8/8/4K3 b - e3", "e1d1", "double step back"),
        ("4k3/8/8/8/8/8/8/6K1 b", "g1e1", "un-castling needs"),
    ] {
        let error = position.parse::<Inverse>().unwrap().read_move(mv).unwrap_err().to_string();
        assert!(error.contains(complaint), "{mv}: {error}");
    }
}
