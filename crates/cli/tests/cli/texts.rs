//! A file reads the same however it was encoded or packed.

use super::*;

const GAME: &str = "[White \"Петров, Иван\"]\n[Black \"Müller\"]\n\n1. e4 {a comment} *\n\n";

/// The games of a file as we write them.
fn exported(bytes: &[u8], ending: &str) -> String {
    let folder = Folder::with(&[("in", bytes)]);
    folder.json(&format!("export in out.{ending}"));
    folder.read(&format!("out.{ending}"))
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(bytes).and_then(|()| gzip.finish()).unwrap()
}

#[test]
fn marks_endings_and_packings_change_nothing() {
    let (twice, marked) = (GAME.repeat(2), format!("\u{feff}{GAME}").repeat(2));
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(if usize::BITS == 64 { 28 } else { 27 }).unwrap();
    long.write_all(twice.as_bytes()).unwrap();
    let skipped = b"\x50\x2a\x4d\x18\x04\0\0\0\0\0\0\0";
    let variants: [Vec<u8>; _] = [
        marked.clone().into(),
        (twice.replace('\n', "\r\n") + "\u{1a}").into(),
        twice.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [gzip(GAME.as_bytes()), gzip(GAME.as_bytes()), vec![0; 700]].concat(),
        gzip(&utf16(u16::to_le_bytes)),
        long.finish().unwrap(),
        [&skipped[..], &zstd::encode_all(twice.as_bytes(), 1).unwrap()].concat(),
    ];
    let clean = exported(twice.as_bytes(), "pgn");
    assert_eq!(clean.matches("Петров").count(), 2);
    for (number, variant) in variants.iter().enumerate() {
        assert_eq!(exported(variant, "pgn"), clean, "variant {number}");
    }
}

#[test]
fn an_old_encoding_is_judged_from_where_it_begins() {
    let russian = include_bytes!("../formats/windows-1251.pgn");
    let padding = format!("%{}\n", "-".repeat(999)).repeat(3000);
    for before in ["", &padding, GAME] {
        let text = exported(&[before.as_bytes(), russian, GAME.as_bytes()].concat(), "pgn");
        assert!(text.contains("Сидорова, Анна") && text.ends_with("*\n\n"), "{text}");
        assert!(text.contains("Müller"));
    }
    for (bytes, name) in
        [(&b"H\xfcbner"[..], "Hübner"), (b"Troms\xf8", "Tromsø"), (b"\xa3\xf3d\x9f", "Łódź")]
    {
        assert!(exported(&[b"[Site \"", bytes, b"\"]\n1. e4 *"].concat(), "pgn").contains(name));
    }
}

#[test]
fn each_game_of_sgf_may_name_its_encoding() {
    let games = b"(;GM[Blokus Duo]\nPB[\xe1\xe2]\nCA[ISO-8859-7];B[e10])\n(;CA[KOI8-R]GM[Blokus Duo]\nPB[\xe1\xe2];B[e10])";
    let games = [&games[..], "\n(;GM[Blokus Duo]CA[UTF-8]PB[Ünï];B[e10])".as_bytes()].concat();
    let on_one_line = games.iter().copied().filter(|&byte| byte != b'\n').collect();
    for games in [games, on_one_line] {
        assert_contains(&exported(&games, "blksgf"), &["PB[αβ]", "PB[АБ]", "PB[Ünï]"]);
    }
}

#[test]
fn a_zip_gives_its_games_to_every_reader() {
    let zip = include_bytes!("../formats/games.zip");
    let folder = Folder::with(&[("games.zip", zip), ("cut.zip", &zip[..200])]);
    assert_eq!(folder.report("db import games.db games.zip")["imported"], 2);
    let piped = folder.feed("db import games.db", zip);
    assert_eq!(piped.out, "0 imported, 2 there already, 0 rejected\n");
    assert_eq!(folder.json("review games.zip --nodes 9").len(), 2);
    folder.json("match chess random random --games 2 --max-plies 9 --openings games.zip");
    folder.assert_refused("export cut.zip a.pgn", "cannot read cut.zip");
}

#[test]
fn another_languages_letters_are_read_when_it_is_named() {
    let folder = Folder::with(&[("a.pgn", b"1. e4 e5 2. Pf3 Pc6 *")]);
    for args in [
        "export a.pgn b.pgn",
        "review a.pgn --nodes 9",
        "db import games.db a.pgn",
        "match chess random random --games 2 --max-plies 9 --openings a.pgn",
    ] {
        assert!(folder.run(args).err.contains("--letters dutch"), "{args}");
        folder.json(&format!("{args} --letters dutch"));
    }
    assert!(folder.read("b.pgn").contains("2. Nf3 Nc6 *"));
}

#[test]
fn what_is_not_text_is_named() {
    let unmarked: Vec<_> = GAME.encode_utf16().flat_map(u16::to_le_bytes).collect();
    Folder::with(&[("a.pgn", &unmarked)]).assert_refused("export a.pgn b.pgn", "save it as UTF-8");
}
