//! The keys under which a database stores positions, and the colour swaps.

mod common;

use std::collections::HashMap;

use common::*;
use plyworks_core::{Notation, Outcome};
use plyworks_games::bacteria::Bacteria;
use plyworks_games::blokus::Blokus;
use plyworks_games::chess::{Chess, Encoding};
use plyworks_games::connect4::Connect4;
use plyworks_games::inverse::Inverse;

const ENCODINGS: [Encoding; 2] = [Encoding::ByPiece, Encoding::BySquare];
const ODD_TARGET: &str = "inverse:target=nrbqkbrn/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

fn key(game: &impl Notation) -> String {
    let mut bytes = Vec::new();
    game.encode(&mut bytes);
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn positions<G: Notation>(specs: &[&str], games: u64) -> Vec<G> {
    let of_spec = |spec| {
        (0..games).flat_map(move |seed| random_game(start::<G>(spec), seed).into_iter().take(300))
    };
    specs.iter().copied().flat_map(of_spec).collect()
}

/// Stored databases hold these bytes, so they never change.
#[test]
fn keys_are_pinned() {
    assert_eq!(key(&Chess::default()), "ffff00000000ffff312452130000000088888888b9acda9b208181");
    let inverse: Inverse = "4k3/8/8/3P4/8/8/8/4K3 b - -".parse().unwrap();
    assert_eq!(key(&inverse), "100000000800001050d010405000");
    assert_eq!(key(&"4453".parse::<Connect4>().unwrap()), "01010205030101");
    let blokus = format!("{}20{}01", "00".repeat(18), "00".repeat(37));
    assert_eq!(key(&"e10".parse::<Blokus>().unwrap()), blokus);
    let (text, mut bytes) = ("R>>>/^^^^/vvvv/<<<l r 9", Vec::new());
    text.parse::<Bacteria>().unwrap().encode(&mut bytes);
    assert_eq!(bytes, text.as_bytes());
}

#[test]
fn chess_round_trips_in_both_encodings() {
    let crowded = "QQQQQQQQ/QQQQQ3/8/8/8/7K/pp6/kb6 w - - 0 1".parse().unwrap();
    let fields = |game: &Chess| game.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ");
    for game in positions::<Chess>(&["chess", "chess:chess960=3"], 20).into_iter().chain([crowded])
    {
        for encoding in ENCODINGS {
            let mut bytes = Vec::new();
            game.pack(encoding, &mut bytes);
            assert_eq!(fields(&Chess::unpack(encoding, &bytes).unwrap()), fields(&game));
            assert_eq!(Chess::unpack(encoding, &bytes[..bytes.len() - 1]), None);
        }
    }
}

#[test]
fn inverse_chess_round_trips_in_both_encodings() {
    for game in positions::<Inverse>(&["inverse:seed=1", "inverse:seed=2", ODD_TARGET], 20) {
        for encoding in ENCODINGS {
            let mut bytes = Vec::new();
            game.pack(encoding, &mut bytes);
            assert_eq!(Inverse::unpack(encoding, &bytes), Some(game));
        }
    }
}

fn assert_keys_match<G: Notation>(positions: Vec<G>, identity: impl Fn(&G) -> String) {
    let (mut by_key, mut by_identity) = (HashMap::new(), HashMap::new());
    for game in positions {
        assert_eq!(*by_key.entry(key(&game)).or_insert(identity(&game)), identity(&game));
        assert_eq!(*by_identity.entry(identity(&game)).or_insert(key(&game)), key(&game));
    }
}

#[test]
fn keys_are_equal_for_equal_positions_alone() {
    assert_keys_match::<Connect4>(positions(&["connect4"], 2000), Notation::diagram);
    let blokus = positions::<Blokus>(&["blokus", "blokus:rules=contest"], 20);
    assert_keys_match(blokus, |game| format!("{game:?}"));
    assert_ne!(key(&start::<Inverse>("inverse")), key(&start::<Inverse>(ODD_TARGET)));
}

fn assert_swaps<G: Notation>(spec: &str) {
    for game in positions::<G>(&[spec], 2) {
        let swapped = game.swapped().unwrap();
        let other =
            |outcome| if let Outcome::Win(side) = outcome { Outcome::Win(!side) } else { outcome };
        assert_eq!((swapped.turn(), swapped.outcome()), (!game.turn(), game.outcome().map(other)));
        let children = |game: &G, swap: bool| {
            let after = |mv| if swap { game.after(mv).swapped() } else { Some(game.after(mv)) };
            let mut keys: Vec<_> =
                game.legal_moves().into_iter().map(|mv| key(&after(mv).unwrap())).collect();
            keys.sort();
            keys
        };
        assert_eq!(children(&game, true), children(&swapped, false), "{}", game.diagram());
    }
}

#[test]
fn swapping_the_colours_commutes_with_playing() {
    assert_swaps::<Chess>("chess");
    assert_swaps::<Inverse>("inverse");
    assert_swaps::<Inverse>(ODD_TARGET);
    assert_swaps::<Blokus>("blokus");
    assert_swaps::<Bacteria>("bacteria:width=6,height=5");
}
