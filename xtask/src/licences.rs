//! Whether what we link can be shipped under MIT or Apache-2.0.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Result, ensure};
use spdx::{Expression, Licensee, ParseMode};

use crate::{output, root};

/// MPL-2.0 binds only its own files, which we do not change.
const ALLOWED: [&str; 11] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "bzip2-1.0.6",
    "ISC",
    "MIT",
    "MPL-2.0",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

fn is_allowed(licence: &str) -> bool {
    let allowed = || ALLOWED.iter().filter_map(|name| Licensee::parse(name).ok());
    // An exception only adds permissions.
    let licence = licence.replace(" WITH LLVM-exception", "");
    Expression::parse_mode(&licence, ParseMode::LAX)
        .is_ok_and(|terms| terms.evaluate(|term| allowed().any(|ours| ours.satisfies(term))))
}

pub(crate) fn check() -> Result<()> {
    let args =
        "tree --locked --workspace --target all --edges no-dev --prefix none --format {l}|{p}";
    let mut tree = String::new();
    for workspace in ["", "firmware"] {
        let manifest = root().join(workspace).join("Cargo.toml");
        let mut command = Command::new("cargo");
        tree += &output(command.args(args.split(' ')).arg("--manifest-path").arg(manifest))?;
    }
    let packages: BTreeSet<_> =
        tree.lines().filter_map(|line| line.trim_end_matches(" (*)").split_once('|')).collect();
    let refused: Vec<_> = packages.iter().filter(|(licence, _)| !is_allowed(licence)).collect();
    ensure!(refused.is_empty(), "these licences are not allowed: {refused:#?}");
    println!("The licences of {} packages are allowed.", packages.len());
    Ok(())
}

#[test]
fn a_licence_is_allowed_if_some_choice_of_its_terms_is() {
    assert!(["MIT/Apache-2.0", "GPL-3.0-only OR MIT", "MIT AND Zlib"].into_iter().all(is_allowed));
    assert!(!["GPL-3.0-or-later", "MIT AND AGPL-3.0-only", ""].into_iter().any(is_allowed));
}
