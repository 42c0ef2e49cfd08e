//! What a clock does to a game of chess, and what is done before it runs.

use std::time::Duration;

use plyworks::games::chess::{self, Chess, Move};
use plyworks::{Clock, Player, PlayerKind, Random, Registry, Report, Request};
use plyworks_lab::{Match, Starts};

struct Sleeper;

impl Player<Chess> for Sleeper {
    fn think(&mut self, request: &Request<Chess>) -> Report<Move> {
        std::thread::sleep(request.limits().clock.unwrap().remaining * 11 / 10);
        Random.think(request)
    }
}

#[test]
fn a_flag_that_falls_against_a_bare_king_draws() {
    let sleeper = PlayerKind::new("sleeper", "", &[], |_| Ok(Box::new(Sleeper)));
    let (folder, mut plan) =
        (tempfile::tempdir().unwrap(), Match::new("chess", &["sleeper", "random"]));
    let path = folder.path().join("start.epd");
    std::fs::write(&path, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1\n").unwrap();
    let registry = Registry::default().with(chess::kit().player(sleeper));
    (plan.games, plan.starts) =
        (2, Starts::read(&path, &*registry.game("chess").unwrap()).unwrap());
    plan.limits.clock = Some(Clock::new(Duration::from_millis(300), Duration::ZERO));
    let standings = plan.run(&registry, |_| {});
    // It runs out of time with the rook, and then with the bare king.
    let tally = standings.unwrap().versus(0, 1);
    assert_eq!((tally.draws, tally.losses), (1, 1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_costs_nothing_until_a_game_is_prepared_and_then_is_all_there() {
    let resident_mib = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let kib = status.split_once("VmRSS:").unwrap().1.split_whitespace().next();
        kib.unwrap().parse::<usize>().unwrap() >> 10
    };
    let game = Registry::standard().game("chess").unwrap();
    let mut player = game.player("level:10,memory=256MiB").unwrap();
    assert!(resident_mib() < 128);
    player.new_game(&*game).unwrap();
    assert!(resident_mib() >= 256);
}
