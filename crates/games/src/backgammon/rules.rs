//! The rules.

use plyworks_core::{Facts, Rng, Rules, Seat, Side, Turn};

use super::facts;
use super::men::{BAR, HOME, MEN, Men, OFF, opposite};
use super::plays::{Mover, Play, Step};

/// A roll, or what a side does with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Two dice, the higher first.
    Roll([u8; 2]),
    /// The steps of the men.
    Play(Play),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Dice {
    /// The first roll is to come, which is never a double.
    Opening,
    Unrolled,
    Rolled([u8; 2]),
}

/// A position of backgammon. It parses from GNU Backgammon's ids or an XGID, and prints as the
/// former. The default is the opening position, in which the first seat has won the opening roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Backgammon {
    pub(super) men: [Men; 2],
    pub(super) on_roll: Side,
    pub(super) dice: Dice,
    pub(super) counts_gammons: bool,
}

impl Default for Backgammon {
    fn default() -> Self {
        let men = [Men::start(); 2];
        Self { men, on_roll: Side::First, dice: Dice::Opening, counts_gammons: false }
    }
}

impl Backgammon {
    /// The total of the dice that a seat needs to bear all its men off.
    pub fn pips(&self, seat: Seat) -> u32 {
        self.men[seat].pips()
    }

    #[inline]
    pub(super) fn of(&self, side: Side) -> Men {
        self.men[side.index()]
    }

    /// The roll that is to be played.
    pub(super) fn rolled(&self) -> Option<Move> {
        if let Dice::Rolled(dice) = self.dice { Some(Move::Roll(dice)) } else { None }
    }

    #[inline]
    pub(super) fn mover(&self) -> Mover {
        Mover::new(self.of(self.on_roll), self.of(!self.on_roll))
    }

    #[inline]
    pub(super) fn step(&mut self, step: Step) {
        let (own, other, to) = (self.on_roll.index(), (!self.on_roll).index(), step.to());
        self.men[own].shift(step.from, to);
        if to != OFF && self.men[other].on(opposite(to)) == 1 {
            self.men[other].shift(opposite(to), BAR);
        }
    }

    #[inline]
    pub(super) fn winner(&self) -> Option<Side> {
        [Side::First, Side::Second].into_iter().find(|&side| self.of(side).on(OFF) == MEN)
    }

    /// What a win is worth: 2 if the loser has borne nothing off, and 3 if it is also still on the
    /// bar or in the winner's home.
    pub(super) fn stake(&self, winner: Side) -> i32 {
        let loser = self.of(!winner);
        let is_gammon = self.counts_gammons && loser.on(OFF) == 0;
        1 + i32::from(is_gammon) + i32::from(is_gammon && loser.rearmost() >= opposite(HOME))
    }
}

impl Rules for Backgammon {
    type Move = Move;

    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.dice {
            _ if self.winner().is_some() => Turn::Over,
            Dice::Rolled(_) => self.on_roll.into(),
            _ => Turn::Chance,
        }
    }

    #[inline]
    fn moves(&self, mut emit: impl FnMut(Move)) {
        if let Dice::Rolled(dice) = self.dice {
            return self.mover().plays(dice, |play| emit(Move::Play(play)));
        }
        let rolls = (1..=6).flat_map(|high| (1..=high).map(move |low| [high, low]));
        let is_possible = |[high, low]: &[u8; 2]| high != low || self.dice != Dice::Opening;
        rolls.filter(is_possible).map(Move::Roll).for_each(emit);
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        match mv {
            Move::Roll(dice) => self.dice = Dice::Rolled(dice),
            Move::Play(play) => {
                play.steps().for_each(|step| self.step(step));
                (self.on_roll, self.dice) = (!self.on_roll, Dice::Unrolled);
            }
        }
    }

    #[inline]
    fn weight(&self, mv: Move) -> f32 {
        if matches!(mv, Move::Roll([high, low]) if high != low) { 2.0 } else { 1.0 }
    }

    /// It is in proportion to the points, so that a seat plays for the most that it can expect.
    fn reward(&self, seat: Seat) -> f32 {
        let Some(winner) = self.winner() else { return 0.5 };
        let share = self.stake(winner) as f32 / if self.counts_gammons { 6.0 } else { 2.0 };
        if seat.side() == winner { 0.5 + share } else { 0.5 - share }
    }

    fn points(&self, seat: Seat) -> Option<i32> {
        Some(self.winner().filter(|&it| it == seat.side()).map_or(0, |it| self.stake(it)))
    }

    const FACTS: usize = facts::COUNT;

    #[inline(always)]
    fn facts(&self, seat: Seat, facts: &mut Facts) {
        facts::list(self, seat.side(), facts);
    }

    #[inline]
    fn best_reward(&self, seat: Seat) -> f32 {
        let (side, loser) = (seat.side(), self.of(!seat.side()));
        // A man that is hit may yet be caught in the winner's home.
        let may_be_hit = self.of(side).rearmost() + loser.rearmost() > BAR;
        match self.counts_gammons && (loser.on(OFF) > 0 || !may_be_hit) {
            true => 0.5 + self.stake(side) as f32 / 6.0,
            false => 1.0,
        }
    }

    #[inline]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        if let Dice::Rolled(dice) = self.dice {
            let (mut chosen, mut count) = (Play::PASS, 0);
            self.mover().plays(dice, |play| {
                count += 1;
                chosen = std::hint::select_unpredictable(rng.below(count) == 0, play, chosen);
            });
            return Some(Move::Play(chosen));
        }
        loop {
            let [one, other] = [0; 2].map(|_| 1 + rng.below(6) as u8);
            if one != other || self.dice != Dice::Opening {
                return Some(Move::Roll([one.max(other), one.min(other)]));
            }
        }
    }
}
