//! A game's comments, glyphs and variations, as a record's `notes` and a database's list them.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Step, Transcript};

/// Twice what PGN and SGF may have. Deeper variations could overflow the stack.
const MAX_DEPTH: usize = 400;

/// What is said of a step, or with `ply` 0 of the game. Variations are listed flat, each step after
/// the one that it branches from, so that no depth of them can overflow a parser's stack.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Note<'a> {
    ply: usize,
    /// How many variations deep the step lies.
    #[serde(skip_serializing_if = "is_default")]
    depth: usize,
    /// Whether it is the first of its variation.
    #[serde(skip_serializing_if = "is_default")]
    branches: bool,
    #[serde(rename = "move", skip_serializing_if = "is_default")]
    mv: Cow<'a, str>,
    #[serde(skip_serializing_if = "is_default")]
    leap: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    preface: Cow<'a, [String]>,
    #[serde(skip_serializing_if = "is_default")]
    glyphs: Cow<'a, [u8]>,
    #[serde(skip_serializing_if = "is_default")]
    comments: Cow<'a, [String]>,
    #[serde(skip_serializing_if = "is_default")]
    tags: Cow<'a, [(String, String)]>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The list as JSON, unless nothing is said of the game.
pub fn list(transcript: &Transcript) -> Option<String> {
    let (comments, mut notes) = (&transcript.comments, Vec::new());
    notes.extend(
        (!comments.is_empty()).then(|| Note { comments: comments.into(), ..Note::default() }),
    );
    list_line(&transcript.steps, 1, 0, &mut notes);
    (!notes.is_empty()).then(|| serde_json::to_string(&notes).expect("its keys are all text"))
}

fn list_line<'a>(steps: &'a [Step], first_ply: usize, depth: usize, notes: &mut Vec<Note<'a>>) {
    for (ply, step) in (first_ply..).zip(steps) {
        let is_plain = step.leap.is_none()
            && step.preface.is_empty()
            && step.glyphs.is_empty()
            && step.comments.is_empty()
            && step.tags.is_empty()
            && step.variations.is_empty();
        if depth > 0 || !is_plain {
            notes.push(Note {
                ply,
                depth,
                branches: depth > 0 && ply == first_ply,
                mv: Cow::from(&step.mv),
                leap: step.leap.clone(),
                preface: Cow::from(&step.preface),
                glyphs: Cow::from(&step.glyphs),
                comments: Cow::from(&step.comments),
                tags: Cow::from(&step.tags),
            });
            step.variations.iter().for_each(|line| list_line(line, ply, depth + 1, notes));
        }
    }
}

/// Puts a list back on the bare moves of its game. `None` if it does not fit them.
pub fn restore(transcript: &mut Transcript, json: &str) -> Option<()> {
    let notes: Vec<Note> = serde_json::from_str(json).ok()?;
    let mut branched = 0;
    for Note { ply, depth, branches, mv, leap, preface, glyphs, comments, tags } in notes {
        if ply == 0 {
            transcript.comments = comments.into();
            continue;
        }
        let mut step = Step::new(mv);
        (step.leap, step.preface, step.glyphs) = (leap, preface.into(), glyphs.into());
        (step.comments, step.tags) = (comments.into(), tags.into());
        if depth == 0 {
            branched = ply - 1;
            *transcript.steps.get_mut(branched)? = step;
            continue;
        }
        let mut parent = transcript.steps.get_mut(branched).filter(|_| depth <= MAX_DEPTH)?;
        for _ in 1..depth {
            parent = parent.variations.last_mut()?.last_mut()?;
        }
        parent.variations.extend(branches.then(Vec::new));
        parent.variations.last_mut()?.push(step);
    }
    Some(())
}
