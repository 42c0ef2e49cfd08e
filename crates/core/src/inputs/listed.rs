//! The inputs of a game that [lists its own facts](Rules::facts), and of any other, as a network takes them.

use std::vec::Vec;

use crate::nnue::board_inputs::{BoardInputs, Source, Views};
use crate::nnue::side_of;
use crate::{Cpu, Facts, Rules, RulesNotation, Seat, Side, Turn};

impl BoardInputs {
    /// The facts that a game lists.
    pub fn listed<R: Rules>(opening: &R, views: Views) -> Self {
        let keys = Vec::from_iter(0..R::FACTS as u64);
        Self::new(Source::Facts, views, (opening.seats() as u8, 0), keys)
    }

    /// Whether the game lists them, so that no board is read.
    pub fn are_listed(&self) -> bool {
        self.source == Source::Facts
    }

    /// The seats for which a position is judged.
    pub fn viewers<R: Rules>(&self, game: &R) -> impl Iterator<Item = Seat> + use<R> {
        let only = (self.views != Views::EachSeat).then(|| self.mover(game));
        Seat::all(game.seats()).filter(move |&seat| only.is_none_or(|only| seat == only))
    }

    /// The seat to move. Listed facts need not say whose roll it is, so for them it is the seat that rolls.
    #[inline]
    pub(super) fn mover<R: Rules>(&self, game: &R) -> Seat {
        let mut turn = game.turn();
        if turn == Turn::Chance && self.are_listed() {
            let mut first = None;
            game.moves(|mv| _ = first.get_or_insert(mv));
            turn = first.map_or(turn, |mv| game.after(mv).turn());
        }
        turn.seat().unwrap_or(Seat::First)
    }

    /// Fills both sides' words for a viewer, and gives the side as which it is judged; `None` if the
    /// game lists no facts here. One list alone is the first side's.
    #[inline]
    pub fn fill<R: RulesNotation>(
        &self,
        game: &R,
        viewer: Seat,
        words: &mut [u64],
    ) -> Option<Side> {
        let (first, second) = words.split_at_mut(words.len() / 2);
        if const { R::FACTS == 0 } || !self.are_listed() {
            self.list(game, viewer, first);
            Some(side_of(viewer))
        } else if game.seats() == 2 && self.views == Views::Mover {
            let has_facts = list(game, Seat::First, first) && list(game, Seat::Second, second);
            has_facts.then_some(side_of(viewer))
        } else {
            let view = R::HIDDEN.then(|| game.view(viewer));
            list(view.as_ref().unwrap_or(game), viewer, first).then_some(Side::First)
        }
    }
}

#[inline(never)]
fn list<R: Rules>(game: &R, seat: Seat, words: &mut [u64]) -> bool {
    Cpu::detect().run(
        #[inline(always)]
        || {
            let mut facts = Facts::new(&mut words[..R::FACTS.div_ceil(64)]);
            game.facts(seat, &mut facts);
            facts.count() > 0
        },
    )
}
