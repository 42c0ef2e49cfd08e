//! Finding mistakes in what a seat is shown, and in how what it is not shown is dealt afresh.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::check::require;
use crate::base::hash::fingerprint;
use crate::{Mistake, Rng, Rules, Seat, Turn};

/// The fresh deals in which common signs are looked for, and in how many of them one is common.
const DEALS: usize = 48;
const COMMON: usize = 6;
/// A common sign is called impossible once it is missing from so many deals that fit.
const WITNESSES: usize = 600;
/// The most deals that are tried in the search for those.
const MAX_TRIES: usize = 40_000;
/// The plies that a deal is played on for its signs.
const PLAYOUT: usize = 40;

/// A view must be enough to play by, and a fresh deal from it must look the same.
pub(super) fn check_view<R: Rules>(game: &R, seat: Seat, rng: &mut Rng) -> Result<(), Mistake> {
    let view = game.view(seat);
    require(R::HIDDEN || fingerprint(&view) == fingerprint(game), || Mistake::NotMarkedHidden)?;
    let has_turn = game.turn() == Turn::Seat(seat);
    let plays_alike = |other: &R| {
        other.turn() == game.turn() && (!has_turn || other.legal_moves() == game.legal_moves())
    };
    require(plays_alike(&view), || Mistake::ViewTooPoor(seat))?;
    require(sight(&view, seat) == fingerprint(&view), || Mistake::UnsteadyView(seat))?;
    let dealt = redealt(&view, seat, rng);
    let fits = sight(&dealt, seat) == fingerprint(&view) && plays_alike(&dealt);
    require(fits, || Mistake::WrongRedeal(seat))?;
    let is_blank =
        fingerprint(&dealt) == fingerprint(&view) && sight(game, seat) != fingerprint(game);
    require(!is_blank && !dealt.legal_moves().is_empty(), || Mistake::IncompleteRedeal(seat))
}

/// A seat's view must tell two moves apart just if `sees` says that it does.
pub(super) fn check_sight<R: Rules>(
    game: &R,
    seat: Seat,
    moves: [R::Move; 2],
) -> Result<(), Mistake> {
    let [one, other] = moves.map(|mv| game.after(mv));
    let is_seen = moves.iter().any(|&mv| game.sees(seat, mv));
    let looks_alike = sight(&one, seat) == sight(&other, seat);
    if is_seen {
        let is_alike = fingerprint(&one) == fingerprint(&other);
        return require(is_alike || !looks_alike, || Mistake::SeesTooMuch(seat));
    }
    require(R::HIDDEN, || Mistake::NotMarkedHidden)?;
    require(game.turn() != Turn::Seat(seat), || Mistake::OwnMoveUnseen(seat))?;
    // The end may show all, as a showdown does, and no view can hide whose turn it is.
    let may_differ = one.turn() == Turn::Over || one.turn() != other.turn();
    require(looks_alike || may_differ, || Mistake::ViewLeaks(seat))
}

/// A fresh deal after a move must be one that could have come from a fresh deal before it. Deals
/// are too many to compare, so this compares their signs: the moves that are played from them, and
/// the other seats' views. No sign may be common after the move, yet never follow from before it.
pub(super) fn check_redeal<R: Rules>(
    game: &R,
    seat: Seat,
    mv: R::Move,
    name: &dyn Fn(&R, R::Move) -> String,
    rng: &mut Rng,
) -> Result<(), Mistake> {
    let (before, after) = (game.view(seat), game.after(mv).view(seat));
    if after.turn() == Turn::Over {
        return Ok(());
    }
    let (mut known, mut counts) = (Vec::new(), BTreeMap::new());
    for _ in 0..DEALS {
        for sign in signs(redealt(&after, seat, rng), &mut known, rng) {
            *counts.entry(sign).or_insert(0) += 1;
        }
    }
    counts.retain(|_, count| *count >= COMMON);

    let (is_seen, mut witnesses) = (game.sees(seat, mv), 0);
    for _ in 0..MAX_TRIES {
        let Some(&sign) = counts.keys().next() else { break };
        if witnesses == WITNESSES {
            return Err(match sign {
                Sign::View(..) => Mistake::WrongRedeal(seat),
                Sign::Move(at) => {
                    let (position, mv) = &known[at];
                    Mistake::ImpossibleRedeal(seat, position.turn(), name(position, *mv))
                }
            });
        }
        let earlier = redealt(&before, seat, rng);
        let played = match is_seen {
            true => earlier.legal_moves().contains(&mv).then_some(mv),
            false => earlier.random_move(rng),
        };
        let later = played.map(|mv| earlier.after(mv));
        if let Some(later) = later.filter(|later| sight(later, seat) == fingerprint(&after)) {
            signs(later, &mut known, rng).iter().for_each(|sign| _ = counts.remove(sign));
            witnesses += 1;
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// A move and who played it, by their place among those that are known.
    Move(usize),
    View(Seat, u64),
}

/// `known` has each move that has been met, with a position in which its mover played it.
fn signs<R: Rules>(mut game: R, known: &mut Vec<(R, R::Move)>, rng: &mut Rng) -> BTreeSet<Sign> {
    let view = |seat| Sign::View(seat, sight(&game, seat));
    let mut signs: BTreeSet<_> = Seat::all(game.seats()).map(view).collect();
    for _ in 0..PLAYOUT {
        let turn = game.turn();
        let Some(mv) = (turn != Turn::Over).then(|| game.random_move(rng)).flatten() else { break };
        let place = known.iter().position(|(other, it)| *it == mv && other.turn() == turn);
        signs.insert(Sign::Move(place.unwrap_or(known.len())));
        known.extend(place.is_none().then(|| (game.clone(), mv)));
        game.play(mv);
    }
    signs
}

fn sight(game: &impl Rules, seat: Seat) -> u64 {
    fingerprint(&game.view(seat))
}

fn redealt<R: Rules>(view: &R, seat: Seat, rng: &mut Rng) -> R {
    let mut game = view.clone();
    game.redeal(seat, rng);
    game
}
