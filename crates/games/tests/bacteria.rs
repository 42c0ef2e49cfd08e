//! Bacteria against a literal twin and independent counts.

mod common;

use std::collections::BTreeSet;

use common::*;
use plyworks_core::{Game, Limits, Notation, Options, Outcome, Side, check_game};
use plyworks_games::bacteria::{self, Bacteria, Groups};

const GLYPHS: [&str; 3] = ["RULD", "ruld", ">^<v"];
const NEUTRAL: usize = 2;
type Cell = (i32, i32);

/// Each stone's owner and facing, by column and row from the bottom left.
#[derive(Clone, Debug, PartialEq)]
struct Twin(std::collections::BTreeMap<Cell, (usize, usize)>);

impl Twin {
    fn of(game: &Bacteria) -> Self {
        let text = game.to_string();
        let stone =
            |glyph| (0..3).find_map(|owner| Some((owner, GLYPHS[owner].find(glyph)?))).unwrap();
        let rows = (0..).zip(text.split(' ').next().unwrap().rsplit('/'));
        let stones = rows.flat_map(|(y, row)| {
            (0..).zip(row.chars()).map(move |(x, glyph)| ((x, y), stone(glyph)))
        });
        Self(stones.collect())
    }

    fn faces(&self, (x, y): Cell, turns: usize) -> Cell {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)][(self.0[&(x, y)].1 + turns) % 4]
    }

    fn group(&self, cell: Cell) -> BTreeSet<Cell> {
        let (mut group, mut open) = (BTreeSet::from([cell]), vec![cell]);
        while let Some(cell) = open.pop() {
            let neighbours = (0..4).map(|turns| self.faces(cell, turns));
            for other in neighbours.filter(|other| self.0.contains_key(other)) {
                let is_linked = self.faces(cell, 0) == other || self.faces(other, 0) == cell;
                if is_linked && group.insert(other) {
                    open.push(other);
                }
            }
        }
        group
    }

    fn turned(&self, cell: Cell, turns: usize) -> Self {
        let mut next = self.clone();
        next.0.entry(cell).and_modify(|stone| stone.1 = (stone.1 + turns) % 4);
        next
    }

    fn gain(&self, cell: Cell, turns: usize) -> f32 {
        let worth = |other: &Cell| match self.0[other].0 {
            NEUTRAL => 1.0,
            owner => 5.0 * f32::from(owner != self.0[&cell].0),
        };
        self.turned(cell, turns).group(cell).iter().map(worth).sum()
    }

    fn hard_value(&self, cell: Cell) -> f32 {
        let (next, enemy) = (self.turned(cell, 1), 1 - self.0[&cell].0);
        let group = next.group(cell);
        let exposed = next.0.iter().any(|(other, stone)| {
            stone.0 == enemy && !group.contains(other) && group.contains(&next.faces(*other, 1))
        });
        let best = self.gain(cell, 1).max(self.gain(cell, 2) / 3.0).max(self.gain(cell, 3) / 9.0);
        best - 2.5 * group.len() as f32 * f32::from(exposed)
    }
}

fn cell(name: &str) -> Cell {
    (i32::from(name.as_bytes()[0] - b'a'), name[1..].parse::<i32>().unwrap() - 1)
}

/// Unfinished positions on boards of both representations.
fn positions() -> impl Iterator<Item = Bacteria> {
    let sizes = [(4, 4), (5, 7), (12, 10), (16, 8), (13, 10), (26, 4), (4, 26), (26, 26)];
    sizes.into_iter().zip(0..).flat_map(|((width, height), seed)| {
        let first: Bacteria = start(&format!("bacteria:width={width},height={height},seed={seed}"));
        let line = random_game(first, seed);
        line.into_iter().filter(|game| game.outcome().is_none()).take(120).step_by(6)
    })
}

#[test]
fn every_move_is_the_literal_twins() {
    let mut evaluator = Groups::new();
    for game in positions() {
        let (twin, side) = (Twin::of(&game), game.turn().index());
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        assert_eq!(game.move_count(), twin.0.values().filter(|stone| stone.0 == side).count());
        assert_consistent(&mut evaluator, &game);
        for name in move_names(&game) {
            let mut next = twin.turned(cell(&name), 1);
            next.group(cell(&name))
                .into_iter()
                .for_each(|taken| next.0.get_mut(&taken).unwrap().0 = side);
            assert_eq!(Twin::of(&game.after(game.read_move(&name.to_uppercase()).unwrap())), next);
        }
    }
}

#[test]
fn the_classic_players_choose_as_the_twin_does() {
    let (kit, limits) = (bacteria::kit(), Limits::new());
    for game in positions().step_by(2) {
        let twin = Twin::of(&game);
        let cells: Vec<_> = move_names(&game).iter().map(|name| cell(name)).collect();
        let gains = |&turns: &usize| cells.iter().any(|&cell| twin.gain(cell, turns) > 0.0);
        let turns = (1..=3).find(gains).unwrap_or(1);
        for kind in &kit.players {
            let value = |&cell: &Cell| {
                if kind.name == "hard" { twin.hard_value(cell) } else { twin.gain(cell, turns) }
            };
            let mut player =
                kind.build(&Options::new(&kind.name.parse().unwrap(), &[]).unwrap()).unwrap();
            let mv = game.write_move(think(&mut player, &game, &limits).mv);
            assert_eq!(value(&cell(&mv)), cells.iter().map(value).fold(f32::MIN, f32::max));
        }
    }
}

#[test]
fn a_dealt_board_is_fair_and_fixed() {
    for seed in 0..50 {
        let twin = Twin::of(&start(&format!("bacteria:width=5,height=4,seed={seed}")));
        let opposite = |(owner, facing): (usize, usize)| ([1, 0, NEUTRAL][owner], (facing + 2) % 4);
        assert!(twin.0.iter().all(|(&(x, y), &stone)| twin.0[&(4 - x, 3 - y)] == opposite(stone)));
        let home = twin.group((0, 0));
        assert!(twin.0.iter().all(|(cell, stone)| (stone.0 == 0) == home.contains(cell)));
    }
    let dealt: Bacteria = start("bacteria:width=4,height=4,seed=3");
    assert_eq!(dealt.to_string(), "^^rl/><<>/<>></RLvv g 32");
    assert_eq!(check_game(&Bacteria::default()), Ok(()));
}

#[test]
#[ignore = "it needs the public data that PLYWORKS_TEST_DATA names"]
fn independent_counts_hold() {
    for row in table("bacteria/perft.tsv") {
        assert_counts(&row["position"].parse::<Bacteria>().unwrap(), &row, 3);
    }
}

#[test]
fn the_count_decides_when_the_plies_run_out() {
    let game: Bacteria = "<<<u/<<<^/^^^^/D>>v g 1".parse().unwrap();
    assert_eq!(game.after(game.legal_moves()[0]).outcome(), Some(Outcome::Win(Side::First)));
    let level: Bacteria = "<<<u/<<<^/^^^^/D>>v g 0".parse().unwrap();
    assert_eq!(level.outcome(), Some(Outcome::Draw));
}

#[test]
fn bad_input_is_named() {
    for (text, complaint) in [
        ("<<<u/<<</^^^^/D>>v", "ragged: row 3 has 3 stones"),
        ("<<<u/<<<^/^^x^/D>>v", "unknown glyph `x` at c2"),
        ("<<<</<<<^/^^^^/D>>v", "red has no stones"),
        ("<<u/<<^/D>>", "3 × 3"),
        ("<<<u/<<<^/^^^^/D>>v b", "`g` or `r`"),
        ("<<<u/<<<^/^^^^/D>>v g -1", "the plies left"),
    ] {
        assert_refused::<Bacteria>(text, complaint);
    }
    let game: Bacteria = "<<<u/<<<^/^^^^/D>>v".parse().unwrap();
    for (mv, complaint) in [
        ("d4", "is red"),
        ("b1", "is neutral"),
        ("e1", "a1 to d4"),
        ("a0", "a1 to d4"),
        ("é", "a1 to d4"),
    ] {
        assert!(game.read_move(mv).unwrap_err().to_string().contains(complaint));
    }
}
