//! No output destroys a user's work.

use super::*;

const MANY: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[ECO \"C20\"]\n\n1. e4 {mine} e5 (1... c5) 1-0\n\n\
    [White \"Cy\"]\n[Black \"Di\"]\n\n1. d4 d5 *\n";
const WEIGHTS: &[u8] = include_bytes!("../samples/weights-1.txt");

/// Every way to name an output, with `OUT` for the name.
const WRITERS: [&str; 18] = [
    "export a.pgn OUT",
    "db export games.db OUT",
    "show chess --moves g3 --out OUT",
    "best connect4 --nodes 9 --tree OUT",
    "best connect4 --nodes 9 --log OUT",
    "review a.pgn --nodes 9 --out OUT",
    "review a.pgn --nodes 9 --plot OUT",
    "match chess random random --games 2 --max-plies 9 --out OUT",
    "match connect4 mcts random --games 2 --nodes 9 --sweep c=1,2 --csv OUT",
    "match connect4 mcts random --games 2 --nodes 9 --sweep c=1,2 --plot OUT",
    "fit connect4 --games 20 --nodes 9 --out OUT",
    "fit connect4 --games 20 --nodes 9 --keep OUT",
    "towers score slammer@9,16 --map OUT",
    "towers score slammer@9,16 --frames OUT",
    "towers evolve --evaluations 9 --genes 2 --out OUT",
    "towers evolve --evaluations 9 --genes 2 --csv OUT",
    "towers evolve --evaluations 9 --genes 2 --checkpoint OUT",
    "tune connect4 pvs --nodes 9 --generations 1 --games 2 --confirm 2 --population 3 --weights-out OUT",
];

fn folder() -> Folder {
    let folder = Folder::with(&[("a.pgn", b"1. c4 {English} 1-0"), ("thesis", b"Chapter 1")]);
    folder.write("many.pgn", MANY);
    folder.json("db import games.db a.pgn");
    folder.json("db import other.db many.pgn");
    folder
}

#[test]
fn no_writer_replaces_games_a_database_or_a_strangers_file() {
    let folder = folder();
    for writer in WRITERS {
        for victim in ["many.pgn", "other.db", "thesis"] {
            folder.assert_refused(&writer.replace("OUT", victim), victim);
        }
    }
}

#[test]
fn every_writer_can_be_run_again_and_forced() {
    for writer in WRITERS {
        let folder = folder();
        for args in [writer.replace("OUT", "new"), writer.replace("OUT", "new")] {
            let run = folder.run(&args);
            assert_eq!(run.status, 0, "{args}: {}", run.err);
        }
        let run = folder.run(&writer.replace("OUT", "thesis --force"));
        assert_eq!(run.status, 0, "{writer}: {}", run.err);
        // A log is written only by an engine.
        assert_eq!(folder.bytes("thesis") == b"Chapter 1", writer.contains("--log"), "{writer}");
    }
}

#[test]
fn an_input_is_not_replaced_under_any_of_its_names() {
    let folder = folder();
    folder.write("w.txt", WEIGHTS);
    std::fs::hard_link(folder.path("w.txt"), folder.path("twin.txt")).unwrap();
    for args in [
        "export many.pgn ./many.pgn",
        "best chess --player strong:db=games.db --tree games.db",
        "db export games.db games.db",
        "fit connect4 --weights w.txt --out w.txt",
        "fit connect4 --player pvs:WEIGHTS=\"w.txt\" --out w.txt",
        "tune connect4 pvs --against pvs:weights=w.txt --weights-out w.txt",
        "match chess random random --openings many.pgn --out many.pgn",
        "match connect4 pvs random --sweep weights=w.txt --csv w.txt",
    ] {
        folder.assert_refused(args, "the command reads it");
    }
    #[cfg(unix)]
    folder.assert_refused("fit connect4 --weights w.txt --out twin.txt", "the command reads it");
    folder.assert_refused("review a.pgn --out x --plot ./x", "two purposes");
}

#[test]
fn a_file_that_is_read_only_or_being_written_is_refused() {
    let (folder, plot) = (folder(), "towers score slammer@9,16 --map map.svg");
    folder.json(plot);
    let file = std::fs::File::open(folder.path("map.svg")).unwrap();
    file.lock().unwrap();
    folder.assert_complains(&format!("{plot} --force"), &["another command is writing"]);
    file.unlock().unwrap();
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("map.svg"), permissions).unwrap();
    folder.assert_refused(plot, "read-only");
}

#[test]
fn a_failed_command_leaves_its_outputs_as_they_were() {
    let folder = folder();
    folder.json("match connect4 random random --games 2 --db c4.db");
    folder.write("bad.pgn", "1. e4 *\n\n1. e5 *\n");
    for (args, complaint) in [
        ("db export c4.db many.pgn", "PGN holds chess"),
        ("db export c4.db many.pgn --force", "PGN holds chess"),
        ("db export c4.db new.pgn", "PGN holds chess"),
        ("export bad.pgn many.pgn --force", "left as it was"),
        ("export many.pgn a.pgn --game 3 --force", "holds 2 games"),
        ("review bad.pgn --nodes 9 --out bad.pgn --force", "left as it was"),
        ("review a.pgn --player nobody --out many.pgn --force --log log", "nobody"),
        ("match chess nobody random --out new.pgn --db new.db --log log", "nobody"),
        ("export a.pgn new.db", "not a .db file"),
        ("review a.pgn --plot graph.png", "not a .png file"),
    ] {
        folder.assert_refused(args, complaint);
    }
}

#[test]
fn an_export_may_grow() {
    let folder = folder();
    folder.json("db export games.db all.pgn");
    folder.json("db import games.db many.pgn");
    folder.json("db export games.db all.pgn");
    assert_eq!(folder.read("all.pgn").matches("[Event ").count(), 3);
    folder.assert_refused("export all.pgn many.pgn --game 2", "holds games");
    folder.json("export all.pgn copy.pgn");
    folder.assert_refused("export all.pgn copy.pgn --game 1", "holds games");
}

#[cfg(unix)]
#[test]
fn standard_output_is_added_to() {
    let folder = folder();
    folder.write("log", "earlier\n");
    for (name, lines) in [("/dev/stdout", 2), ("-", 3), ("/dev/fd/1", 4)] {
        let log = std::fs::File::options().append(true).open(folder.path("log")).unwrap();
        let mut export = command(&format!("export many.pgn {name} --game 2"));
        assert_eq!(finish(export.current_dir(&folder.0).stdout(log), b"").status, 0);
        assert_eq!(folder.read("log").lines().count(), lines);
    }
    assert!(folder.read("log").starts_with("earlier\n{\"format\""));
}

#[test]
fn the_name_decides_the_format_and_the_packing() {
    let folder = folder();
    folder.json("export many.pgn plain.pgn");
    let magic: [(_, &[u8]); _] = [
        ("gz", b"\x1f\x8b"),
        ("bz2", b"BZh"),
        ("xz", b"\xfd7zXZ"),
        ("ZST", b"(\xb5/"),
        ("zip", b"PK"),
    ];
    for (ending, magic) in magic {
        for _ in 0..2 {
            folder.json(&format!("export many.pgn b.pgn.{ending}"));
        }
        assert!(folder.bytes(&format!("b.pgn.{ending}")).starts_with(magic));
        folder.json(&format!("export b.pgn.{ending} {ending}.pgn"));
        assert_eq!(folder.read(&format!("{ending}.pgn")), folder.read("plain.pgn"));
        let play = format!("match chess random random --max-plies 9 --out m.pgn.{ending}");
        if ending == "zip" {
            folder.assert_refused(&play, "a zip cannot be added to");
        } else {
            folder.json(&format!("{play} --games 2"));
            folder.json(&format!("{play} --games 4"));
            assert_eq!(folder.report(&format!("report m.pgn.{ending}"))["games"], 4);
        }
    }
    let text =
        std::io::read_to_string(flate2::read::MultiGzDecoder::new(&folder.bytes("m.pgn.gz")[..]));
    assert_eq!(text.unwrap().matches("[Event ").count(), 4);
    ["many.pgn all.jsonl", "all.jsonl back.pgn", "many.pgn direct.pgn"]
        .into_iter()
        .for_each(|files| _ = folder.json(&format!("export {files}")));
    assert!(
        folder.read("back.pgn") == folder.read("direct.pgn")
            && folder.read("back.pgn").contains('(')
    );
}

fn play(folder: &Folder, args: &str, typed: &str) -> String {
    folder.feed(&format!("play {args} --second human"), typed).err
}

#[test]
fn a_save_replaces_only_what_it_holds_itself() {
    let folder = folder();
    let typed = "Nf3\nsave many.pgn\nsave one.pgn";
    assert!(play(&folder, "chess --load many.pgn", typed).contains("holds games"));
    assert_eq!(folder.read("many.pgn"), MANY);
    let typed = "Nc6\nsave one.pgn\nundo\nd6\nsave one.pgn";
    assert_eq!(play(&folder, "chess --load one.pgn", typed), "");
    let saved = folder.read("one.pgn");
    let parts = ["[White \"Ann\"]", "[ECO \"C20\"]", "1. e4 {mine} 1... e5 (1... c5) 2. Nf3 d6 *"];
    assert_contains(&saved, &parts);
    assert!(play(&folder, "chess --load one.pgn", "new\ne4\nsave one.pgn").contains("holds games"));
    assert_eq!(folder.read("one.pgn"), saved);
    assert_eq!(play(&folder, "chess", "h4\nsave --force one.pgn"), "");
    assert!(folder.read("one.pgn").contains("1. h4 *"));
    for (game, file, first, second) in
        [("connect4", "c.jsonl", "4", "5"), ("blokus", "b.blksgf", "e10", "j5")]
    {
        for (args, mv) in [(game, first), (&format!("{game} --load {file}"), second)] {
            assert_eq!(play(&folder, args, &format!("{mv}\nsave {file}")), "");
        }
        assert!(folder.read(file).contains(second));
    }
    let gtp = folder.feed("gtp", "play b e10\nsavesgf many.pgn\n");
    assert!(gtp.out.contains("? cannot write many.pgn") && folder.read("many.pgn") == MANY);
}

#[test]
fn no_save_drops_what_was_loaded_in_silence() {
    let folder = folder();
    folder.json("export many.pgn one.pgn --game 1");
    let loaded = folder.read("one.pgn");
    let typed = "save one.pgn\nsave one.jsonl\nundo\nsave one.pgn";
    assert!(play(&folder, "chess --load one.pgn", typed).contains("line 4: cannot write one.pgn"));
    assert_eq!(folder.read("one.pgn"), loaded);
    assert!(["mine", "C20"].iter().all(|part| folder.read("one.jsonl").contains(part)));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_even_to_a_new_file() {
    let folder = folder();
    std::os::unix::fs::symlink("real.pgn", folder.path("link.pgn")).unwrap();
    folder.json("export a.pgn link.pgn");
    assert!(folder.path("link.pgn").is_symlink() && folder.read("real.pgn").contains("1. c4"));
}

#[test]
fn a_plot_is_well_formed_whatever_the_names() {
    let folder = Folder::with(&[("a.pgn", b"[White \"A\x01<b>\"]\n\n1. e4 *")]);
    folder.json("review a.pgn --nodes 9 --plot a.svg");
    let plot = folder.read("a.svg");
    assert!(plot.contains("&lt;b&gt;") && !plot.contains('\x01'));
}

#[test]
fn a_format_that_cannot_hold_a_kind_of_game_says_so_once() {
    let folder = Folder::new();
    folder.json("match connect4 random random --games 4 --out c4.jsonl --db games.db");
    folder.json("match chess random random --games 2 --max-plies 9 --db games.db");
    let error = "error: PGN holds chess, not `connect4`, so 4 games were left out\n";
    for args in ["export c4.jsonl a.pgn", "db export games.db a.pgn"] {
        let run = folder.run(args);
        assert_eq!((run.status, &*run.err), (2, error));
    }
    assert_eq!(folder.read("a.pgn").matches("[Event").count(), 2);
}
