//! The compact board and its players, against the fast board.

use std::collections::BTreeSet;

use plyworks_contest::{Board, BoardPlayer, Contestant, Move, Square, Style};
use plyworks_core::{Game, Rng, Side};
use plyworks_games::blokus::{self, Blokus};

const SQUARES: [Square; 2] = [Square::Five, Square::Ten];

fn fast(mv: Move) -> Option<blokus::Move> {
    str::from_utf8(&mv.code()).unwrap().parse().ok()
}

/// The fast board lets a first piece cover either square.
fn fast_moves(game: &Blokus, first_square: Square) -> Vec<blokus::Move> {
    let is_five = (game.turn() == Side::First) == (first_square == Square::Five);
    let has_begun = game.points().unwrap()[game.turn().index()] > 0;
    let allowed = |mv: &blokus::Move| {
        let covers = |cell| mv.to_string().split(',').any(|each| each == cell);
        has_begun || covers("pass") || covers(if is_five { "e10" } else { "j5" })
    };
    game.legal_moves().into_iter().filter(allowed).collect()
}

fn every_code() -> impl Iterator<Item = Move> {
    let lines = || b"123456789abcde".iter().copied();
    let shapes = || (b'a'..=b'u').flat_map(|piece| (b'0'..=b'7').map(move |turn| (piece, turn)));
    lines()
        .flat_map(move |x| lines().map(move |y| (x, y)))
        .flat_map(move |(x, y)| shapes().map(move |(piece, turn)| [x, y, piece, turn]))
        .map(|code| Move::from_code(code).inspect(|mv| assert_eq!(mv.code(), code)).unwrap())
}

#[test]
fn it_has_the_fast_boards_moves_points_and_ends() {
    let codes: Vec<_> = every_code().map(|mv| (mv, fast(mv))).collect();
    for seed in 0..60 {
        let (square, mut rng) = (SQUARES[seed as usize % 2], Rng::new(seed));
        let (mut board, mut game) = (Board::new(square), Blokus::contest());
        while game.outcome().is_none() {
            let (moves, expected) = (board.legal_moves(), fast_moves(&game, square));
            let text = |mv: &blokus::Move| mv.to_string();
            let found: BTreeSet<_> = moves.iter().map(|&mv| text(&fast(mv).unwrap())).collect();
            assert_eq!(found, expected.iter().map(text).collect(), "{game}");
            assert_eq!(moves.len(), expected.len(), "{game}");
            for (mv, twin) in codes.iter().skip(rng.below(31)).step_by(31) {
                let is_legal = twin.is_some_and(|twin| expected.contains(&twin));
                assert_eq!(board.is_legal(*mv), is_legal, "{twin:?} in {game}");
            }
            let mv = moves[rng.below(moves.len())];
            board.play(mv);
            game.play(fast(mv).unwrap());
            assert_eq!((board.points(), board.outcome()), (game.points(), game.outcome()));
        }
    }
}

/// A game against random moves, or against one such move and then passes.
fn play(
    style: Style,
    seed: u64,
    passive: bool,
    mut nodes: impl FnMut() -> u32,
) -> (Board, Blokus, Side) {
    let (side, square) =
        ([Side::First, Side::Second][seed as usize / 2 % 2], SQUARES[seed as usize % 2]);
    let (mut board, mut game, mut rng) = (Board::new(square), Blokus::contest(), Rng::new(seed));
    let mut player = Contestant::new(style);
    player.begin(side, if side == Side::First { square } else { !square });
    while game.outcome().is_none() {
        let mv = if game.turn() == side {
            let mut left = 0..nodes();
            let mv = player.reply(|| left.next().is_none());
            let legal = fast_moves(&game, square);
            assert!(legal.contains(&fast(mv).unwrap()), "{game}");
            assert_eq!(mv == Move::PASS, legal.len() == 1, "{game}");
            mv
        } else {
            let mut placements = board.legal_moves();
            placements.retain(|&mv| mv != Move::PASS);
            let passes = passive && board.is_legal(Move::PASS);
            let mv = placements.get(rng.below(placements.len())).filter(|_| !passes);
            let mv = mv.copied().unwrap_or(Move::PASS);
            player.hear(mv);
            mv
        };
        board.play(mv);
        game.play(fast(mv).unwrap());
    }
    (board, game, side)
}

#[test]
fn both_players_have_a_legal_move_whenever_they_are_stopped_and_beat_random_moves() {
    for style in [Style::Search, Style::Greedy] {
        let reward = |seed| {
            let mut rng = Rng::new(seed);
            let (_, game, side) = play(style, seed, false, || (1 << rng.below(11)) - 1);
            game.outcome().unwrap().reward(side)
        };
        assert!((0..20).map(reward).sum::<f32>() >= 17.0, "{style:?}");
    }
}

#[test]
fn placing_everything_earns_the_fast_boards_bonus() {
    let games = (0..4).map(|seed| play(Style::Search, seed, true, || 5000));
    let points = games.map(|(board, game, side)| {
        assert_eq!((board.points(), board.outcome()), (game.points(), game.outcome()));
        game.points().unwrap()[side.index()]
    });
    assert!(points.max() >= Some(89 + 15));
}

/// The reward that the side to move can force, if no one passes who can place.
fn solve(game: &Blokus) -> f32 {
    if let Some(outcome) = game.outcome() {
        return outcome.reward(game.turn());
    }
    let (moves, mut best) = (game.legal_moves(), 0.0_f32);
    for &mv in &moves[..(moves.len() - 1).max(1)] {
        best = best.max(1.0 - solve(&game.after(mv)));
        if best == 1.0 {
            break;
        }
    }
    best
}

#[test]
fn the_search_is_exact_at_the_end() {
    let is_late =
        |game: &Blokus| game.move_count() + game.with_turn(!game.turn()).move_count() < 22;
    let mut decisive = 0;
    for seed in 0..300 {
        // One hasty player on both sides keeps the game close, so that the last moves matter.
        let (mut game, mut rng) = (Blokus::contest(), Rng::new(seed));
        let mut player = Contestant::new(Style::Search);
        player.begin(Side::First, Square::Five);
        while game.outcome().is_none() {
            let mut nodes = 0..if is_late(&game) { 1_000_000 } else { rng.below(60) };
            let mv = fast(player.reply(|| nodes.next().is_none())).unwrap();
            if is_late(&game) {
                let worth = |mv| 1.0 - solve(&game.after(mv));
                assert_eq!(worth(mv), solve(&game), "{mv} in {game}");
                let placements = &game.legal_moves()[..game.move_count() - 1];
                decisive += usize::from(placements.iter().any(|&other| worth(other) < worth(mv)));
            }
            game.play(mv);
        }
    }
    assert!(decisive > 20, "{decisive}");
}
