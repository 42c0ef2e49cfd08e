//! [`Trainable`] for a game in progress.

use super::index::Indexed;
use super::{Family, InProgress};
use crate::nnue::{BoardInputs, Views};
use crate::{
    AnyGame, BadInput, FeatureSet, Handicap, Indexable, Network, Rules, Sample, Trainable,
};

impl<F: Family> Trainable for InProgress<F> {
    fn has_evaluator(&self) -> bool {
        self.family.has_evaluator()
    }

    fn network(&self) -> Result<Option<Network>, BadInput> {
        self.origin.network.get()
    }

    fn read_network(&self, file: &[u8]) -> Result<Network, BadInput> {
        let network = self.origin.network.read(file)?;
        (self as &dyn AnyGame).check_size(&network).map(|()| network)
    }

    fn levels(&self) -> [Handicap; 10] {
        self.origin.levels
    }

    #[cfg(not(target_family = "wasm"))]
    fn feature_set(&self, inputs: Option<BoardInputs>) -> FeatureSet {
        if const { F::HAS_FACTS } {
            return F::own_facts().expect("it has facts");
        }
        let nature = (self as &dyn AnyGame).nature();
        let views = match nature.is_zero_sum && !nature.is_hidden {
            _ if self.origin.info.is_two_sided => Views::Sides,
            true => Views::Mover,
            false => Views::EachSeat,
        };
        let inputs = inputs.unwrap_or_else(|| match <F::Rules as Rules>::FACTS {
            0 => BoardInputs::survey(&self.opening, views),
            _ => BoardInputs::listed(&self.opening, views),
        });
        let (facts, move_facts) = (inputs.facts(), inputs.move_facts());
        FeatureSet {
            facts,
            move_facts,
            planes: 0,
            symmetries: inputs.symmetries(&self.opening),
            inputs: Some(inputs),
        }
    }

    #[cfg(not(target_family = "wasm"))]
    fn samples(
        &self,
        features: &FeatureSet,
        start: Option<&str>,
        places: &[u32],
        learn: &mut dyn FnMut(Sample),
    ) -> Result<Option<Vec<u8>>, BadInput> {
        let mut game = self.at(start.unwrap_or(""))?.game;
        let mut sample = self.family.sampler(features, &self.opening);
        for (ply, &place) in places.iter().enumerate() {
            let legal = game.legal_moves();
            let Some(&mv) = legal.get(place as usize) else { return Ok(None) };
            sample(ply, &game, (mv, legal.len()), learn);
            game = game.after(mv);
        }
        Ok(Some(Indexed::<F>(game, self.origin.info.name).encode()))
    }
}

impl dyn AnyGame + '_ {
    /// Refuses a network that reads a board of another size, or is for another number of seats.
    pub(crate) fn check_size(&self, network: &Network) -> Result<(), BadInput> {
        let Some((seats, places)) = network.file().inputs.as_ref().map(BoardInputs::size) else {
            return Ok(());
        };
        let own_places = self.board().map_or(0, |board| board.places.len());
        let (what, trained, own) = match places {
            _ if seats != self.seats() => ("seats", seats, self.seats()),
            Some(places) if places != own_places => ("places on the board", places, own_places),
            _ => return Ok(()),
        };
        Err(BadInput::new(format!(
            "the network was trained with {trained} {what}, and this game has {own}; give the game the same options, or train a new network in an empty folder"
        )))
    }
}
