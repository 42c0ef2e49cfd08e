//! `new` and `site`, short of building anything. `cargo xtask full templates` does that.
#![allow(dead_code, reason = "each template has a `main`")]

// These bring the templates' own tests.
#[path = "../../templates/board.rs"]
mod board;
#[path = "../../templates/cards.rs"]
mod cards;
#[path = "../../templates/dice.rs"]
mod dice;

use plyworks_site::{Listing, site_files};

use super::*;

#[test]
fn a_new_crate_has_its_own_name_and_finds_plyworks() {
    let folder = Folder::new();
    assert_eq!(folder.feed("new games/Sea-War --template dice", "").status, 0);
    let root = folder.0.path().join("games/Sea-War");
    for file in ["Cargo.toml", "README.md", "src/main.rs"] {
        let text = std::fs::read_to_string(root.join(file)).unwrap();
        assert!(text.contains("sea-war") && !text.contains("my-game"), "{file}");
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--no-deps", "--format-version", "1"]).current_dir(&root);
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let path = &metadata["packages"][0]["dependencies"][1]["path"];
    assert_eq!(path, env!("CARGO_MANIFEST_DIR"));

    assert_eq!(folder.feed("new other --git file:///a\"b", "").status, 0);
    let manifest = std::fs::read_to_string(folder.0.path().join("other/Cargo.toml")).unwrap();
    assert!(manifest.contains(r#"plyworks = { git = "file:///a\"b", default-features = false }"#));
}

#[test]
fn nothing_of_a_users_is_written_over() {
    let folder = Folder::with(&[("index.html", b"mine")]);
    assert_eq!(folder.feed("new mine", "").status, 0);
    for (args, complaint) in [
        ("new mine", "there already"),
        ("new 4x4", "begins with a letter"),
        ("new test", "has a use for that name"),
        ("new yours --git /a/folder", "takes a URL"),
        ("new yours --path .", "no checkout"),
        ("site --out .", "something other than a site"),
        ("site --out index.html --force", "it is a file"),
        ("site --net index.html", "not a network"),
        ("site", "run this in the folder of its crate"),
        ("site --manifest-path mine/Cargo.toml", "--bin mine -- site"),
    ] {
        assert!(folder.feed(args, "").complains(complaint), "{args}");
    }
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_missing_tool_is_named_with_its_command() {
    let run = finish(command("site --out nowhere").env("PATH", ""), b"");
    assert!(run.err.contains("cannot start cargo") && run.err.contains("sh.rustup.rs"), "{run:?}");
}

#[test]
fn a_users_site_has_every_module_that_it_imports_and_none_of_our_games() {
    let files = site_files(&Listing { kinds: vec!["mine"], ..Listing::default() });
    let has = |path: &std::path::Path| files.iter().any(|(other, _)| *other == path);
    for (path, contents) in &files {
        let text = str::from_utf8(contents).unwrap();
        assert!(!text.contains("ChessBoard") && !text.contains("content=\"served\""), "{path:?}");
        for line in text.lines().filter(|line| line.starts_with("import {")) {
            let mut imported = path.parent().unwrap().to_owned();
            for part in line.split('\'').nth(1).unwrap().split('/') {
                if part == ".." { _ = imported.pop() } else { imported.push(part) }
            }
            assert!(has(&imported), "{path:?}: {line}");
        }
    }
    assert!(has("js/main.js".as_ref()));
}
