//! Whether imports run one way: a module may use only those above it in `docs/architecture.md`.

use std::collections::HashMap;
use std::fs::read_to_string;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

pub(crate) fn check(root: &Path) -> Result<()> {
    let page = read_to_string(root.join("docs/architecture.md"))?;
    let (mut faults, mut crates) = (Vec::new(), 0);
    for section in page.split("\n### `").skip(1) {
        let (folder, text) = section.split_once('`').context("a heading names a crate's folder")?;
        let lines = text.lines().take_while(|line| !line.starts_with('#'));
        let cells = lines.filter_map(|line| line.strip_prefix("| `")?.split('|').next());
        let order: Vec<_> = cells.flat_map(|cell| cell.split('`').step_by(2)).collect();
        faults.extend(upward_imports(&root.join(folder).join("src"), &order)?);
        crates += 1;
    }
    ensure!(crates > 0, "docs/architecture.md lists no crate's modules");
    ensure!(faults.is_empty(), "see the order in docs/architecture.md:\n{}", faults.join("\n"));
    println!("The imports of {crates} crates run one way.");
    Ok(())
}

fn upward_imports(source: &Path, order: &[&str]) -> Result<Vec<String>> {
    let tokens = |path: &Path| -> Result<TokenStream> {
        read_to_string(path)?.parse().map_err(|error| anyhow!("{}: {error}", path.display()))
    };
    let mut homes = HashMap::new();
    find_homes(tokens(&source.join("lib.rs"))?, order, None, &mut homes);
    homes.extend(order.iter().enumerate().map(|(rank, module)| (module.to_string(), rank)));

    let mut faults = Vec::new();
    for entry in WalkDir::new(source).sort_by_file_name() {
        let path = entry?.into_path();
        let stem = path.strip_prefix(source)?.with_extension("");
        let modules: Vec<_> = stem.iter().filter(|part| *part != "mod").collect();
        if path.extension() != Some("rs".as_ref()) || modules == ["lib"] || modules == ["main"] {
            continue;
        }
        let Some(rank) = order.iter().position(|module| modules[0] == *module) else {
            faults.push(format!("{} is in no listed module", path.display()));
            continue;
        };
        for name in names_from_root(tokens(&path)?, modules.len()) {
            if let Some(&home) = homes.get(&name).filter(|&&home| home > rank) {
                faults.push(format!("{} uses {name}, of {}", path.display(), order[home]));
            }
        }
    }
    Ok(faults)
}

/// Notes the rank of the module from which the crate's root takes each name.
fn find_homes(
    tokens: TokenStream,
    order: &[&str],
    outer: Option<usize>,
    homes: &mut HashMap<String, usize>,
) {
    let mut home = outer;
    for token in tokens {
        match (token, home) {
            (TokenTree::Group(group), _) => find_homes(group.stream(), order, home, homes),
            (TokenTree::Ident(name), Some(rank)) => _ = homes.insert(name.to_string(), rank),
            (TokenTree::Ident(name), None) => home = order.iter().position(|module| name == module),
            (TokenTree::Punct(mark), _) if matches!(mark.as_char(), ',' | ';') => home = outer,
            _ => {}
        }
    }
}

/// The names that follow `crate::`, or as many `super::` as a module `depth` deep needs to get there.
fn names_from_root(tokens: TokenStream, depth: usize) -> Vec<String> {
    let (mut names, mut climbed, mut is_module) = (Vec::new(), 0, false);
    for token in tokens {
        climbed = match token {
            TokenTree::Ident(word) if word == "crate" => depth,
            TokenTree::Ident(word) if word == "super" => climbed + 1,
            TokenTree::Punct(mark) if mark.as_char() == ':' => climbed,
            TokenTree::Ident(word) => {
                is_module |= word == "mod";
                names.extend((climbed >= depth).then(|| word.to_string()));
                0
            }
            TokenTree::Group(group) if climbed >= depth => {
                let items: Vec<_> = group.stream().into_iter().map(|it| it.to_string()).collect();
                names.extend(items.split(|it| it == ",").filter_map(|path| path.first().cloned()));
                0
            }
            TokenTree::Group(group) => {
                let inner = depth + usize::from(std::mem::take(&mut is_module));
                names.extend(names_from_root(group.stream(), inner));
                0
            }
            _ => {
                is_module = false;
                0
            }
        };
    }
    names
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    let faults = |code: &str| {
        let folder = tempfile::tempdir().unwrap();
        let root = "mod low; mod high; pub use {high::{Top, Roof}, low::Floor};";
        for (name, text) in [("lib.rs", root), ("high.rs", "use crate::Floor;"), ("low.rs", code)] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        upward_imports(folder.path(), &["low", "high"]).unwrap().len()
    };
    for code in [
        "use crate::high::Top;",
        "use crate::{Floor, Roof};",
        "use super::Top;",
        "fn f() { println!(\"{}\", crate::Top::new()) }",
        "mod tests { use super::super::high; }",
    ] {
        assert_eq!(faults(code), 1, "{code}");
    }
    assert_eq!(faults("pub(crate) struct Top; // crate::high\nmod tests { use super::Top; }"), 0);
}
