use plyworks_core::{Game, Notation};
use plyworks_games::chess::{Chess, Epd};

use crate::common::{after, assert_refused};
use crate::{at, random_positions};

#[test]
fn positions_and_moves_read_back() {
    for game in random_positions(30) {
        let again = game.read_position(&game.to_string()).unwrap().unwrap();
        assert_eq!((again.turn(), again.key()), (game.turn(), game.key()));
        assert_eq!(again.legal_moves(), game.legal_moves());
        for mv in game.legal_moves() {
            let written = game.write_move(mv);
            for text in [written.to_uppercase(), written, game.show_move(mv)] {
                assert_eq!(game.read_move(&text), Ok(mv), "{text} in {game}");
            }
        }
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    let game = at("r3k3/1P6/8/3pP3/8/2n5/1P1B4/4K1NR w Kq d6 0 1");
    for (texts, uci) in [
        ("Nf3 nf3 NF3 Ng1-f3 ♘f3 Ngf3 Nf3!? g1-f3", "g1f3"),
        ("bxc3 bc3 b2xc3", "b2c3"),
        ("Bxc3 B:c3 Bd2c3", "d2c3"),
        ("exd6 exd6e.p. ed6", "e5d6"),
        ("bxa8=N bxa8N bxa8(N) b7a8n bxa8=n", "b7a8n"),
    ] {
        for text in texts.split(' ') {
            let written = game.read_move(text).map(|mv| game.write_move(mv));
            assert_eq!(written, Ok(uci.into()), "{text}");
        }
    }
    let game = at("4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    for text in ["O-O", "0-0", "o-o", "OO", "O–O", "e1g1", "e1h1"] {
        assert_eq!(game.show_move(game.read_move(text).unwrap()), "O-O");
    }
}

#[test]
fn a_bad_move_says_why() {
    let game = at("4r1k1/P7/8/8/8/1N3N2/4B3/R3K2R w K - 0 1");
    for (text, why) in [
        ("Nd4", "it could be Nbd4 or Nfd4"),
        ("Bd3", "would leave White's king in check"),
        ("a8", "must become a queen"),
        ("O-O-O", "no right to castle"),
        ("c2c4", "has no man on c2"),
        ("Ra2=Q", "only a pawn"),
        ("Cxd4", "no such pawn"),
        ("hello", "it is not a move"),
        ("", "it is not a move"),
    ] {
        let error = game.read_move(text).unwrap_err().to_string();
        assert!(error.contains(why), "{text}: {error}");
    }
}

#[test]
fn a_bad_position_is_named() {
    for (fen, fault) in [
        ("4k3/8/8/8/8/8/8/4K3 w KQ - 0 1", "White has no rook to castle with"),
        ("4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "Black is in check, but it is White's move"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "Black has 0 kings"),
        ("8/8/8/8/8/8/8/3kK3 w - - 0 1", "is in check"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1", "9 pawns"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "a pawn on a8"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "this has 7"),
        ("4k3/8/8/8/8/8/8/4K4 w - - 0 1", "rank 1 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4K2X w - - 0 1", "`X` on rank 1"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "no pawn can just have stepped"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", "follows the six fields"),
    ] {
        assert_refused::<Chess>(fen, fault);
    }
}

#[test]
fn an_inner_castling_rook_is_named_by_its_file() {
    let game = at("4k3/8/8/8/8/8/8/RR2K2R w HB - 0 1");
    assert_eq!(game.to_string(), "4k3/8/8/8/8/8/8/RR2K2R w KB - 0 1");
    assert_eq!(game.write_move(game.read_move("O-O-O").unwrap()), "e1b1");
}

#[test]
fn a_halfmove_clock_counts_on_past_the_draw() {
    let game = at("7k/8/8/8/8/8/P7/R3K3 w - - 120 90");
    for (moves, counters) in [("", " 120 90"), ("Rb1 Kg8", " 122 91"), ("a3 Kg8", " 1 91")] {
        let play = |game: Chess, mv| game.after(game.read_move(mv).unwrap());
        let end = moves.split_whitespace().fold(game.clone(), play);
        assert!(end.to_string().ends_with(counters), "{moves}");
    }
}

#[test]
fn an_operation_that_looks_like_a_move_is_not_played() {
    let start = Chess::default();
    for rest in ["c4 \"e5\";", "c0 e4;", ";D4 197281", "; B20 Sicilian"] {
        assert_eq!(*format!("{start} {rest}").parse::<Epd>().unwrap().position(), start, "{rest}");
    }
    let played: Epd = format!("{start} c4 e5").parse().unwrap();
    assert_eq!(*played.position(), after(&start, "c4 e5"));
    assert!(format!("{start} c4 e5 Nf9").parse::<Epd>().is_err());
}

#[test]
fn epd_takes_its_counters_from_either_place() {
    for line in [
        "4k3/8/8/8/8/8/8/R3K3 w - - bm Ra8+ Ra7; hmvc 7; fmvn 9;",
        "4k3/8/8/8/8/8/8/R3K3 w - - 7 9 ;BM a1a8,Ra7",
    ] {
        let epd: Epd = line.parse().unwrap();
        assert!(epd.position().to_string().ends_with(" 7 9"));
        assert_eq!(epd.moves("bm").unwrap().len(), 2);
    }
}
