//! The help and the completions. `cargo xtask full manual` runs the examples.

use super::*;

/// The commands that a page of help lists, and theirs.
fn commands(parent: &str) -> Vec<String> {
    let help = out(&format!("{parent}--help"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names =
        listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let paths = names.map(|name| format!("{parent}{name} "));
    paths.flat_map(|path| commands(&path).into_iter().chain([path])).collect()
}

#[test]
fn every_command_has_examples_that_it_accepts() {
    let commands = commands("");
    assert!(commands.contains(&"db import ".into()));
    for path in commands {
        let help = out(&format!("{path}--help"));
        let examples: Vec<_> =
            help.lines().filter_map(|line| line.strip_prefix("  plyworks ")).collect();
        assert!(!examples.is_empty(), "{path}");
        for example in examples.into_iter().filter(|example| !example.contains(['"', '>'])) {
            out(&format!("{example} --help"));
        }
    }
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        assert!(out(&format!("completions {shell}")).contains("tree-depth"));
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_games_and_players() {
    for (typed, expected) in
        [("to", "towers"), ("best bl", "blokus"), ("best chess --player al", "alphabeta")]
    {
        let script = format!(
            "{}\nCOMP_WORDS=(plyworks {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _plyworks plyworks ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD-1]}}; echo $COMPREPLY",
            out("completions bash")
        );
        let mut bash = Command::new("bash");
        bash.stdin(Stdio::piped()).stdout(Stdio::piped());
        assert_eq!(finish(&mut bash, script.as_bytes()).out.trim(), expected);
    }
}
