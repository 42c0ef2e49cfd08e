//! What each position of a game is taken to be worth: the search's own chances, mixed with the next
//! ply's target and at last the result.
//! That is TD(λ); see Sutton, "Learning to predict by the methods of temporal differences" (1988).

use plyworks::Seat;
use plyworks::nnue::logistic;

use super::course::Course;
use super::shard::{self, NO_SCORE, Played};

/// Log-odds beyond these come from a proof, which says nothing of the margin.
const PROVEN: f32 = 12.0;

/// For each ply, the reward that each seat can expect, unless the ply has nothing to teach.
pub(super) fn targets(played: &Played, course: &Course) -> Vec<Option<[f32; Seat::MAX]>> {
    let (teams, foresight) = (&course.game.nature().teams, course.recipe.foresight);
    let (mut later, has_margin) = results(played, course);
    // What each seat's search expected at its next score, or else the result.
    let mut expected = later;
    // A weighed roll is kept as a random move is, but that must teach no policy, nor a seat what
    // its rival would have played.
    let keeps_random = course.game.nature().has_chance && played.owners.is_empty();
    let mut targets = vec![None; played.moves.len()];
    for (ply, at) in (0..targets.len()).rev().zip((0..played.scores.len()).rev()) {
        let (odds, is_random) =
            (shard::log_odds(played.scores[at]), played.explorations.contains(&(ply as u32)));
        if played.scores[at] != NO_SCORE && (is_random || !has_margin || odds.abs() < PROVEN) {
            let (own, owner) =
                (logistic(odds), played.owners.get(at).map(|&seat| usize::from(seat)));
            for (seat, later) in later.iter_mut().enumerate().take(teams.len()) {
                let own = match owner {
                    Some(owner) if owner != seat => continue,
                    None if teams[seat] != teams[0] => 1.0 - own,
                    _ => own,
                };
                let next = later.unwrap_or(own);
                // What a random move or a roll changed is not due to the position before it, so only
                // the later surprises count. With an evaluator and no dice, the search knows enough.
                let surprise = match is_random {
                    true if course.recipe.has_evaluator && !keeps_random => 0.0,
                    true => next - expected[seat].unwrap_or(next),
                    false => next - own,
                };
                *later = Some((own + foresight * surprise).clamp(0.0, 1.0));
                expected[seat] = Some(own);
            }
        }
        let is_known = later[..teams.len()].iter().all(Option::is_some);
        targets[ply] = (is_known && (keeps_random || !is_random))
            .then(|| later.map(Option::unwrap_or_default));
    }
    targets
}

/// What each seat earned, and whether that is in part its lead in points.
fn results(played: &Played, course: &Course) -> ([Option<f32>; Seat::MAX], bool) {
    let mut results = std::array::from_fn(|seat| played.rewards.get(seat).copied());
    let (margin, nature) = (course.recipe.margin, course.game.nature());
    let (&[first, second], true) = (&played.points[..], margin > 0.0 && nature.teams == [0, 1])
    else {
        return (results, false);
    };
    let sign = if nature.fewer_points_win { -1.0 } else { 1.0 };
    let lead = sign * (first as f32 - second as f32) / course.game.profile().final_lead.max(1.0);
    for (result, lead) in results.iter_mut().flatten().zip([lead, -lead]) {
        *result += margin * (logistic(lead) - *result);
    }
    (results, true)
}
