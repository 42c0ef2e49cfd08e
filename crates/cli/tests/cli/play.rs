//! `plyworks play`, piped.

use super::*;

fn play(folder: &Folder, args: &str, typed: &str) -> Run {
    folder.feed(&format!("play {args}"), typed)
}

fn last_board(run: &Run) -> &str {
    run.out.rsplit("\n\n").next().unwrap()
}

#[test]
fn typed_lines_play_and_a_bad_one_changes_nothing() {
    let typed =
        "\u{feff}4\r\n\r\n9\r\n1\r\n4\r\nUNDO\r\nredo\r\n1\r\n4\r\n1\r\nhint\r\nhint\r\n4\r\n2\r\n";
    let run = play(&Folder::new(), "connect4 --second human --nodes 10k", typed);
    assert!(run.out.contains("Hint: 4 (win in 1)") && run.out.ends_with("X wins\n"), "{}", run.out);
    assert!(run.out.contains("Hint: There is a forced win.\nAsk again for more."));
    assert!(run.err.starts_with("error: line 3: move `9`"));
    assert!(run.err.contains("line 14: the game is over"));
    assert_eq!((run.status, run.out.contains('\x1b')), (0, false));
}

#[test]
fn every_game_comes_back_from_its_file_after_an_odd_number_of_plies() {
    for (game, file) in [
        ("connect4", "a.jsonl"),
        ("chess", "a.pgn"),
        ("chess", "a.txt"),
        ("blokus", "a.blksgf"),
        ("bacteria:width=6,seed=4", "a.jsonl"),
        ("inverse:seed=3", "a.jsonl"),
    ] {
        let (folder, first) = (Folder::new(), json(&format!("show {game}"))["moves"][0].clone());
        let typed = format!("{}\nsave {file}\n", first.as_str().unwrap());
        let saved = play(&folder, &format!("{game} --second human"), &typed);
        let name = game.split(':').next().unwrap();
        let loaded = play(&folder, &format!("{name} --second human"), &format!("load {file}\n"));
        assert_eq!(last_board(&saved), format!("{}Saved {file}\n", last_board(&loaded)), "{game}");
        assert_eq!(folder.report(&format!("db import a.db {file}"))["imported"], 1);
        assert_eq!(folder.run("db export a.db again").status, 0);
        assert_eq!(folder.report("db import a.db again")["duplicates"], 1, "{game}");
    }
}

#[test]
fn another_games_file_is_refused() {
    let folder = Folder::with(&[("a.pgn", b"1. e4 *")]);
    assert!(folder.run("play connect4 --load a.pgn").err.contains("holds chess, not connect4"));
    assert_refused("play connect4 --level 11", "from 1 to 10");
}

#[test]
fn two_players_are_watched_to_the_end() {
    let text = out("play blokus --first level:1 --second level:6");
    assert!(text.contains("X plays ") && text.contains("Game over: O wins"), "{text}");
    let replay = out("towers replay slammer@13,5");
    assert!(replay.starts_with("wave 1, 0 kills") && replay.contains("\nScore "), "{replay}");
}
