//! What users type.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use plyworks::games::chess::{Chess, Encoding};
use plyworks::games::inverse::Inverse;
use plyworks::games::towers::{Plan, simulate};
use plyworks::{AnyGame, Limits, Mutations, Options, Selection, Spec, units};

use crate::{GAMES, SEARCH, after_chance, exercise};

static OPENINGS: LazyLock<[Box<dyn AnyGame>; 10]> = LazyLock::new(|| {
    [
        "connect4",
        "chess",
        "chess:chess960=5",
        "blokus",
        "blokus:rules=contest",
        "bacteria",
        "inverse",
        "backgammon",
        "blokus-classic",
        "hearts",
    ]
    .map(|spec| GAMES.game(spec).unwrap())
});

pub fn positions(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    for [mut game, mut twin] in OPENINGS.iter().map(|game| [game.clone(), game.clone()]) {
        if game.set_position(&text).is_ok() {
            twin.set_position(&game.position()).unwrap();
            assert_eq!((twin.view(), twin.encode()), (game.view(), game.encode()));
            exercise(&*game, SEARCH);
        }
    }
    for encoding in [Encoding::ByPiece, Encoding::BySquare] {
        _ = (Chess::unpack(encoding, data), Inverse::unpack(encoding, data));
    }
}

/// A first line may give the position.
pub fn moves(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (position, moves) = text.split_once('\n').unwrap_or(("", &text));
    for mut game in OPENINGS.iter().cloned() {
        _ = game.set_position(position);
        let (mut written, mut shown) = (game.clone(), game.clone());
        if game.play_moves(moves).is_ok() || game.play(moves).is_ok() {
            let played = game.played();
            played.iter().for_each(|mv| written.play(mv).unwrap());
            shown.show_line(&played).iter().for_each(|mv| shown.play(mv).unwrap());
            assert_eq!([written.position(), shown.position()], [game.position(), game.position()]);
        }
    }
}

pub fn specs(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    _ = (units::time(&text), units::clock(&text), units::nodes(&text));
    _ = (text.parse::<Selection>(), text.parse::<Mutations>());
    let Ok(spec) = text.parse::<Spec>() else { return };
    assert_eq!(spec.to_string().parse(), Ok(spec.clone()));
    if let Ok(game) = GAMES.game(&text) {
        exercise(&*game, SEARCH);
    }
    // A player may take all the memory that its spec allows it.
    if spec.get("memory").is_some_and(|size| Options::parse_memory(size).unwrap_or(0) > 64 << 20) {
        return;
    }
    for game in OPENINGS.iter().map(|game| after_chance(&**game)) {
        let Ok(mut player) = game.player(&text) else { continue };
        let end = Instant::now() + Duration::from_millis(1);
        let report =
            game.think(&mut player, &Limits::new().stop_when(move || Instant::now() > end));
        assert!(game.legal_moves().contains(&report.unwrap().mv));
    }
}

pub fn plans(data: &[u8]) {
    let Ok(plan) = String::from_utf8_lossy(data).parse::<Plan>() else { return };
    assert_eq!(
        [plan.to_string().parse(), plan.to_file().parse()],
        [Ok(plan.clone()), Ok(plan.clone())]
    );
    simulate(&plan.0[..plan.0.len().min(4)]);
}

pub fn weights(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    for game in OPENINGS.iter() {
        let Some(Ok(weights)) = game.weights().map(|own| own.read(&text)) else { continue };
        assert_eq!(weights.clone().read(&weights.to_string()).as_ref(), Ok(&weights));
        crate::saved(data);
        let game = crate::TRUSTING.game(&game.spec().to_string()).unwrap();
        exercise(&*game, &format!("{SEARCH},weights=input"));
    }
}
