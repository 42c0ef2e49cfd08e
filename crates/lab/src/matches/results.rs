//! Where a match's games go as they end: its standings, its file and its database.

use std::sync::Arc;

use plyworks::Record;

use super::journal::{Journal, check_inputs};
use super::{Schedule, Standings};
use crate::database::Claim;
use crate::files::{Digests, Output};
use crate::{Error, Keeper};

/// The games of a file go to the database so many at a time.
const BATCH: usize = 1000;

pub(super) struct Results {
    pub(super) standings: Standings,
    inputs: Digests,
    journal: Option<Journal>,
    keeper: Option<Arc<dyn Keeper>>,
    _claim: Option<Claim>,
}

impl Results {
    /// Takes in the games that the match's file or database already has, and gives each those that
    /// only the other has.
    pub(super) fn open(
        schedule: &Schedule,
        inputs: Digests,
        out: Option<Output>,
        keeper: Option<Arc<dyn Keeper>>,
    ) -> Result<Self, Error> {
        let (plan, game) = (schedule.plan, schedule.game.spec().to_string());
        let share = format!("{}-{}of{}", schedule.field.id, plan.shard.part, plan.shard.of);
        let claim = plan.db.as_ref().map(|db| Claim::new(db, &share)).transpose()?;
        let fresh = |sprt| Standings::new(game.clone(), schedule.field.clone(), sprt);
        let mut checked = fresh(None);
        let check = |record| check_inputs(&record, &inputs).and_then(|()| checked.add(&record));
        let journal = out.map(|out| Journal::open(&out, &game, check)).transpose()?;

        let (mut standings, mut batch) = (fresh(plan.sprt), Vec::new());
        let store = |batch: &mut Vec<_>| {
            keeper.iter().try_for_each(|keeper| keeper.add(batch)).map(|()| batch.clear())
        };
        let mut resume = |record| {
            standings.add(&record)?;
            batch.push(record);
            if batch.len() == BATCH { store(&mut batch) } else { Ok(()) }
        };
        journal.iter().try_for_each(|journal| journal.for_each_game(&mut resume))?;
        store(&mut batch)?;

        let mut results = Self { standings, inputs, journal, keeper: None, _claim: claim };
        let mut resume = |record: Record| {
            let is_wanted = record.fixture.as_ref().is_some_and(|fixture| {
                fixture.field == schedule.field && schedule.has_game(fixture.number)
            });
            let is_ours = is_wanted && check_inputs(&record, &results.inputs).is_ok();
            if is_ours { results.add(record) } else { Ok(()) }
        };
        keeper.iter().try_for_each(|keeper| keeper.games_of(&schedule.field.id, &mut resume))?;
        Ok(Self { keeper, ..results })
    }

    /// Adds a game that another machine played. Only its programs may be other builds than ours.
    pub(super) fn gather(&mut self, mut record: Record) -> Result<(), Error> {
        record.inputs.retain(|option, _| !is_program(option));
        check_inputs(&record, &self.inputs)?;
        self.add(record)
    }

    /// Adds a game of this match, unless it is there.
    pub(super) fn add(&mut self, mut record: Record) -> Result<(), Error> {
        let games = self.standings.games();
        self.standings.add(&record)?;
        if self.standings.games() > games {
            record.inputs.clone_from(&self.inputs);
            self.journal.iter_mut().try_for_each(|journal| journal.append(&record))?;
            self.keeper.iter().try_for_each(|keeper| keeper.add(std::slice::from_ref(&record)))?;
        }
        Ok(())
    }
}

pub(super) fn is_program(option: &str) -> bool {
    option.starts_with("cmd=")
}
