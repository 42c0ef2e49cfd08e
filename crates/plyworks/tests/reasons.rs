//! No reason is false: each claim is replayed, in positions from careless play.
//! `tests/peers` has python-chess check the tactics of chess.
#![cfg(all(feature = "chess", feature = "connect4", feature = "blokus", feature = "bacteria"))]

use std::collections::BTreeSet;

use plyworks::*;

fn after(game: &dyn AnyGame, line: &[String]) -> Box<dyn AnyGame> {
    let mut game = game.boxed_clone();
    line.iter().for_each(|mv| game.play(mv).unwrap());
    game
}

fn children(game: &dyn AnyGame) -> impl Iterator<Item = Box<dyn AnyGame>> {
    game.legal_moves().into_iter().map(|mv| after(game, &[mv]))
}

/// Whether a seat can force a win in so many plies, by trying every line.
fn wins(game: &dyn AnyGame, seat: Seat, plies: usize) -> bool {
    match game.turn() {
        Turn::Over => game.rewards().unwrap()[seat.index()] == 1.0,
        _ if plies == 0 => false,
        Turn::Seat(mover) if mover == seat => children(game).any(|it| wins(&*it, seat, plies - 1)),
        _ => children(game).all(|it| wins(&*it, seat, plies - 1)),
    }
}

/// The same for a win of any length, by a search that is far longer than the one under test.
fn is_won(game: &dyn AnyGame, seat: Seat) -> bool {
    let Some(mover) = game.turn().seat() else { return wins(game, seat, 0) };
    let report =
        game.think(&mut game.player("strong:memory=4MiB").unwrap(), &Limits::new().nodes(500_000));
    let outcome = report.unwrap().proven.map(|proof| proof.outcome);
    outcome == Some(if mover == seat { Forced::Win } else { Forced::Loss })
}

/// The whole numbers among a sentence's words.
fn numbers(text: &str) -> Vec<i32> {
    text.split([' ', '(', ')'])
        .skip(1)
        .filter_map(|word| word.trim_end_matches([',', '.']).parse().ok())
        .collect()
}

fn term(game: &dyn AnyGame, name: &str) -> i32 {
    game.terms().iter().find(|term| term.name == name).unwrap().value
}

/// Whether a stone of `glyph` on an empty cell would make four in a row.
fn completes_four(grid: &Grid, square: &str, glyph: char) -> bool {
    let cell = grid.named_in(square)[0] as i32;
    let has = |x: i32, y: i32| {
        (0..7).contains(&x)
            && (0..6).contains(&y)
            && grid.cells()[(7 * y + x) as usize] == Some(glyph)
    };
    let run = |dx: i32, dy: i32| {
        (1..).take_while(|step| has(cell % 7 + step * dx, cell / 7 + step * dy)).count()
    };
    grid.cells()[cell as usize].is_none()
        && [(1, 0), (0, 1), (1, 1), (1, -1)]
            .into_iter()
            .any(|(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 3)
}

/// The cells of each placement that a side of Blokus has.
fn placements(game: &dyn AnyGame, side: Side) -> Vec<Vec<String>> {
    let game = game.position().parse::<games::blokus::Blokus>().unwrap().with_turn(side);
    let mut all = Vec::new();
    game.moves(|mv| all.push(game.write_move(mv).split(',').map(String::from).collect()));
    all
}

/// Checks what a game's own motif says of the move that leads from `game` to `next`.
fn check_motif(
    game: &dyn AnyGame,
    next: &dyn AnyGame,
    Reason { kind, text, squares, .. }: &Reason,
) -> bool {
    let (side, numbers) = (game.side(), numbers(text.split_once("which").map_or(text, |it| it.1)));
    let stones = |game: &dyn AnyGame, side: Side| game.points().unwrap()[side.index()];
    let covers = |game, side, cell: &String| placements(game, side).concat().contains(cell);
    match *kind {
        "double-threat" => wins(next, side.into(), 2),
        "stacked-threats" | "parity" => {
            let (grid, row) = (next.grid().unwrap(), |cell: &String| cell.as_bytes()[1] as usize);
            squares.iter().all(|cell| completes_four(&grid, cell, ['X', 'O'][side.index()]))
                && match *kind {
                    "parity" => squares.iter().all(|cell| row(cell) % 2 != side.index()),
                    _ => {
                        squares[0][..1] == squares[1][..1]
                            && row(&squares[0]) + 1 == row(&squares[1])
                    }
                }
        }
        "capture" => stones(game, !side) - stones(next, !side) == numbers[0],
        "growth" => {
            let total = |game| stones(game, side) + stones(game, !side);
            total(next) - total(game) == numbers[0]
        }
        "cut" => {
            children(next).map(|it| stones(next, side) - stones(&*it, side)).max()
                == Some(numbers[1])
        }
        "block" => {
            squares.len() as i32 == numbers[0]
                && squares.iter().all(|cell| covers(game, !side, cell))
        }
        "corners" => {
            squares.len() as i32 == numbers[0]
                && squares.iter().all(|cell| covers(next, side, cell))
        }
        "shut-out" => {
            placements(next, !side).concat().len() < placements(game, !side).concat().len() + 4
        }
        _ => game.info().name == "chess",
    }
}

fn check_choice(game: &dyn AnyGame, report: &Report<String>, reason: &Reason) -> bool {
    let (seat, Reason { kind, text, line, .. }) = (game.mover().unwrap(), reason);
    let shown = game.show_line(line);
    assert!(
        shown.len() == line.len() && (line[0] == report.mv) == (*kind != "parries"),
        "{reason:?}"
    );
    let figures = text.split([' ', '%']).filter(|word| word.contains('.')).flat_map(str::parse);
    let sign = if text.contains("points") && game.nature().fewer_points_win { -1.0 } else { 1.0 };
    let is_no_worse = |own: &f32, other: &f32| sign * own >= sign * other;
    assert!(*kind != "chance" || figures.is_sorted_by(is_no_worse), "{text}");
    if game.nature().is_hidden {
        return game.reasons(report) == game.seen_by(seat).reasons(report)
            && ["chance", "forced"].contains(kind);
    }
    let (next, end) = (after(game, std::slice::from_ref(&report.mv)), after(game, line));
    let has = |words: &str| text.contains(words);
    match *kind {
        "forced" => game.legal_moves().len() == 1,
        "win" if has("at once") => wins(&*next, seat, 0),
        "win" if has("in 2 moves") => wins(&*next, seat, 2),
        "win" => is_won(&*next, seat),
        "avoids-loss" => {
            let mut others = game.legal_moves().into_iter().filter(|mv| *mv != report.mv);
            others.all(|mv| is_won(&*after(game, &[mv]), (!seat.side()).into()))
        }
        "threat" => {
            let is_open = |reply: &dyn AnyGame| reply.legal_moves().contains(&line[2]);
            has(&format!("threatens {}", shown[2]))
                && (!has(" win ") && !has("at once") || is_won(&*after(game, &line[..3]), seat))
                && 3 * children(&*next).filter(|reply| is_open(&**reply)).count()
                    > next.move_count()
        }
        "parries" => has(&shown[1]) && !wins(&*next, (!seat.side()).into(), 1),
        "terms" if has(" point") => {
            let lead = |game: &dyn AnyGame| {
                let mut points = game.points().unwrap();
                points.remove(seat.index()) - points.into_iter().max().unwrap()
            };
            lead(&*end) - lead(game) == numbers(text)[0]
        }
        "terms" => text.split_once("gains in ").unwrap().1.split(" and ").zip(numbers(text)).all(
            |(part, gain)| {
                let name = part.split_once(" (").unwrap().0;
                end.mover() == Some(seat) && term(&*end, name) - term(game, name) == gain
            },
        ),
        "chance" => has(&format!("{:.1}%", 100.0 * report.chances)),
        "prepares" => {
            text.ends_with(&format!(" {}.", shown[line.len() - 1]))
                && has(" plans ") == game.legal_moves().contains(&line[line.len() - 1])
                && after(game, &line[..line.len() - 1]).mover() == Some(seat)
        }
        _ => check_motif(game, &*next, reason),
    }
}

fn check_error(game: &dyn AnyGame, mv: &ReviewedMove, reason: &Reason) -> bool {
    let Reason { kind, text, line, .. } = reason;
    assert!(game.show_line(line).len() == line.len() && text.starts_with(&mv.shown), "{reason:?}");
    let is_missed = text.contains(" misses ");
    assert_eq!(line[0], *if is_missed { &mv.best.moves[0] } else { &mv.mv }, "{reason:?}");
    match *kind {
        "allows-win" if game.seats() == 2 => {
            is_won(&*after(game, &line[..1]), (!mv.side.side()).into())
        }
        "misses-win" => is_won(&*after(game, &line[..1]), mv.side),
        "allows-win" | "chance" => text.contains(&mv.best.shown[0]) || line.len() > 1,
        "terms" => {
            let name = text.split_once(" in ").unwrap().1.split_once(" (").unwrap().0;
            let [played, best] =
                [line, &mv.best.moves[..line.len()]].map(|line| term(&*after(game, line), name));
            numbers(text).contains(&(played - best))
        }
        _ if is_missed => check_motif(game, &*after(game, &line[..1]), reason),
        _ => check_motif(&*after(game, &line[..1]), &*after(game, &line[..2]), reason),
    }
}

/// Plays some games, checks every reason, and gives the kinds that came up.
fn kinds_in(spec: &str, games: u64, plies: usize) -> BTreeSet<&'static str> {
    let mut kinds = BTreeSet::new();
    for seed in 0..games {
        let (mut game, dice) = (Registry::standard().game(spec).unwrap(), Dice::new(seed));
        let strong = if spec == "connect4" { "pvs:memory=1MiB" } else { "strong:memory=1MiB" };
        let [mut strong, mut careless] =
            [strong, "level:2,memory=1MiB"].map(|spec| game.player(spec).unwrap());
        let limits =
            Limits::new().nodes(if game.info().is_two_sided { 2000 } else { 100 }).seed(seed);
        for _ in 0..plies {
            while dice.roll(&mut *game) {}
            let Ok(report) = game.think(&mut strong, &limits) else { break };
            for reason in game.reasons(&report) {
                assert!(
                    check_choice(&*game, &report, &reason),
                    "{spec} at {}: {reason:?}",
                    game.position()
                );
                kinds.insert(reason.kind);
            }
            let mv = game.think(&mut careless, &limits).unwrap().mv;
            let judged = ReviewedMove::new(&*game, &mv, &mut strong, &limits).unwrap();
            assert_eq!(judged.reasons.is_empty(), !judged.verdict.is_error());
            for reason in &judged.reasons {
                assert!(
                    check_error(&*game, &judged, reason),
                    "{spec} at {}: {reason:?}",
                    game.position()
                );
                kinds.insert(reason.kind);
            }
            game.play(&mv).unwrap();
        }
    }
    kinds
}

fn expect(kinds: &BTreeSet<&str>, expected: &str) {
    assert!(expected.split(' ').all(|kind| kinds.contains(kind)), "only {kinds:?}");
}

#[test]
fn a_short_mate_is_found_however_far_ahead_a_side_is() {
    let mut game = Registry::standard().game("chess").unwrap();
    game.set_position("4Rk2/1Bp2p2/8/7p/p7/Pn4P1/1B3P1P/3R2K1 b - - 0 25").unwrap();
    let report = game.think(&mut game.player("strong").unwrap(), &Limits::new().nodes(30_000));
    assert_eq!(report.unwrap().proven.map(|proof| proof.outcome), Some(Forced::Loss));
}

#[test]
fn every_claim_holds_in_chess() {
    expect(
        &kinds_in("chess", 14, 200),
        "forced win threat parries terms prepares material hanging allows-win",
    );
}

#[test]
fn every_claim_holds_in_connect_four() {
    let expected =
        "win avoids-loss threat parries terms allows-win misses-win double-threat parity";
    expect(&kinds_in("connect4", 25, 42), expected);
}

#[test]
fn every_claim_holds_in_the_other_games_for_two_sides() {
    expect(&kinds_in("blokus", 1, 42), "block corners shut-out");
    expect(&kinds_in("bacteria", 3, 60), "capture cut growth terms threat");
    #[cfg(feature = "inverse")]
    expect(&kinds_in("inverse", 1, 40), "terms");
}

#[test]
#[cfg(all(feature = "backgammon", feature = "hearts", feature = "blokus-classic"))]
fn with_dice_cards_or_more_seats_the_reason_is_a_chance() {
    for (spec, plies) in [("backgammon", 60), ("hearts", 64), ("blokus-classic", 8)] {
        expect(&kinds_in(spec, 1, plies), "chance");
    }
}

#[test]
fn a_hint_gives_the_idea_and_then_the_piece() {
    let mut game = Registry::standard().game("chess").unwrap();
    game.set_position("r3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1").unwrap();
    let report = game.think(&mut game.player("strong").unwrap(), &Limits::new().depth(8)).unwrap();
    let hints = game.hints(&report.mv, &game.reasons(&report));
    assert_eq!(
        Vec::from_iter(hints.iter().map(|hint| &*hint.text)),
        ["Look for a fork.", "Look at d5."]
    );
}
