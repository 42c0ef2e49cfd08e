//! What any reader of games owes a file in which one game is damaged.

use plyworks_core::{BadInput, Rng, Transcript};

/// A game, and the line on which it begins if it is said to be cut short.
pub(crate) type Read = (Result<Transcript, BadInput>, Option<usize>);

/// Deletes each character of each game, and changes it to each of `marks` and to a seeded other.
pub(crate) fn assert_is_contained(games: &[String], marks: &str, read: impl Fn(&str) -> Vec<Read>) {
    let mut rng = Rng::new(1);
    for (number, game) in games.iter().enumerate() {
        // A mark in the place of the last line ending would stand on the next game's line.
        for at in 0..game.len() - 1 {
            let other = char::from(b' ' + rng.below(95) as u8);
            for new in marks.chars().chain([other]).map(String::from).chain([String::new()]) {
                read_with(games, number, &[&game[..at], &new, &game[at + 1..]].concat(), &read);
            }
        }
    }
}

/// Deletes each of `marks` in turn, which must give an error on one of its game's lines.
pub(crate) fn assert_is_named(games: &[String], marks: &str, read: impl Fn(&str) -> Vec<Read>) {
    for (number, game) in games.iter().enumerate() {
        let first = games[..number].concat().lines().count() + 1;
        // Within a comment a bracket means nothing.
        let is_syntax = |&(at, _): &(usize, _)| !game[..at].ends_with("0:30");
        for (at, _) in game.match_indices(|c| marks.contains(c)).filter(is_syntax) {
            let damaged = [&game[..at], &game[at + 1..]].concat();
            let found = read_with(games, number, &damaged, &read);
            let error = found.iter().find_map(|(game, _)| game.as_ref().err());
            let names = |line| {
                error.is_some_and(|error| error.to_string().starts_with(&format!("line {line}:")))
            };
            assert!((first..first + game.lines().count()).any(names), "{damaged}: {error:?}");
        }
    }
}

/// Cuts each game at each character. Only the last is cut short, on its own first line.
pub(crate) fn assert_cuts_are_found(games: &[String], read: impl Fn(&str) -> Vec<Read>) {
    for (number, game) in games.iter().enumerate() {
        let first = games[..number].concat().lines().count() + 1;
        for length in 1..game.trim_end().len() {
            for joint in ["\n", ""] {
                read_with(games, number, &[&game[..length], joint].concat(), &read);
            }
            let found = read_with(&games[..=number], number, &game[..length], &read);
            let cuts: Vec<_> = found.iter().map(|(_, cut)| *cut).collect();
            assert_eq!(cuts, [Some(first)], "{}", &game[..length]);
        }
    }
}

/// What is read in the place of game `number`, after checking that the others are as they were.
fn read_with(
    games: &[String],
    number: usize,
    damaged: &str,
    read: impl Fn(&str) -> Vec<Read>,
) -> Vec<Read> {
    let alone = |games: &[String]| games.iter().flat_map(|game| read(game)).collect::<Vec<_>>();
    let (before, after) = (alone(&games[..number]), alone(&games[number + 1..]));
    assert!(before.iter().chain(&after).all(|(game, cut)| game.is_ok() && cut.is_none()));
    let found = read(&[&games[..number].concat(), damaged, &games[number + 1..].concat()].concat());
    let own = found.strip_prefix(&before[..]).and_then(|rest| rest.strip_suffix(&after[..]));
    let own = own.unwrap_or_else(|| panic!("{damaged}\n{found:?}"));
    assert!(after.is_empty() || own.iter().all(|(_, cut)| cut.is_none()), "{damaged}");
    own.to_vec()
}
