//! Adding what another copy of a game says to the stored one, so that each remark stands once.

use plyworks::{Record, Step, Transcript};

use super::entry::{MATCH_TAG, is_known, tag_name};

/// Adds the tags, comments, glyphs and variations that `stored` lacks. Both have the same moves.
pub(super) fn merge(stored: &mut Transcript, other: &Transcript) {
    for (name, value) in other.tags.iter().filter(|(_, value)| is_known(value)) {
        let is_same = |known: &str| tag_name(&other.game, known) == tag_name(&other.game, name);
        if !stored.tags.iter().any(|(known, _)| is_same(known)) {
            stored.tags.push((name.clone(), value.clone()));
        }
    }
    let has_reports = other.tag(MATCH_TAG).is_some();
    merge_comments(&mut stored.comments, &other.comments, has_reports);
    merge_line(&mut stored.steps, &other.steps, has_reports);
}

/// The same for two records, which have only comments.
pub(super) fn merge_records(stored: &mut Record, other: &Record) {
    merge_comments(&mut stored.comments, &other.comments, false);
    for (mv, other) in stored.moves.iter_mut().zip(&other.moves) {
        merge_comments(&mut mv.comments, &other.comments, false);
    }
}

fn add_missing<T: Clone + PartialEq>(stored: &mut Vec<T>, other: &[T]) {
    let missing: Vec<_> = other.iter().filter(|item| !stored.contains(item)).cloned().collect();
    stored.extend(missing);
}

/// `has_reports` is whether the players reported on their moves, with times that differ in each run.
fn merge_line(stored: &mut [Step], other: &[Step], has_reports: bool) {
    for (step, other) in stored.iter_mut().zip(other) {
        merge_comments(&mut step.preface, &other.preface, has_reports);
        merge_comments(&mut step.comments, &other.comments, has_reports);
        add_missing(&mut step.glyphs, &other.glyphs);
        add_missing(&mut step.tags, &other.tags);
        for line in &other.variations {
            // One line may be the start of the other.
            let is_same = |(a, b): (&Step, &Step)| (&a.mv, &a.leap) == (&b.mv, &b.leap);
            match step.variations.iter_mut().find(|it| it.iter().zip(line).all(is_same)) {
                Some(known) => {
                    merge_line(known, line, has_reports);
                    known.extend(line.iter().skip(known.len()).cloned());
                }
                None => step.variations.push(line.clone()),
            }
        }
    }
}

/// SGF joins a move's comments as lines, and PGN has no line breaks or braces in one.
fn merge_comments(stored: &mut Vec<String>, other: &[String], has_reports: bool) {
    let plain = |text: &str| {
        let words: Vec<_> = text.split_whitespace().collect();
        words.join(" ").replace('{', "(").replace('}', ")")
    };
    for comment in other {
        let known = || stored.iter().flat_map(|text| text.lines().chain([&**text]));
        let is_new = |text: &&str| {
            let is_twin = |known| has_reports && is_report(known) && is_report(text);
            !known().any(|known| plain(known) == plain(text) || is_twin(known))
        };
        let lines: Vec<_> = comment.lines().filter(is_new).collect();
        if is_new(&&**comment) && !lines.is_empty() {
            stored.push(lines.join("\n"));
        }
    }
}

/// As in `+0.35 0.012345s 40960n`.
fn is_report(comment: &str) -> bool {
    comment.ends_with(['s', 'n'])
        && comment.contains(|c: char| c.is_ascii_digit())
        && comment.chars().all(|c| c.is_ascii_digit() || "+-.Msn ".contains(c))
}
